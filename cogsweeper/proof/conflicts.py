"""Why a position is impossible: the fewest clues that cannot all hold, and the contradiction in words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.proof.arguing import BOUNDED_FACTS, too_long
from cogsweeper.proof.balance import Balance
from cogsweeper.proof.bounds import clashing_bounds, tell_bounds
from cogsweeper.proof.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.prover import quoted_rules, variants_behind
from cogsweeper.proof.suppose import Refuter, told
from cogsweeper.proof.wording.phrases import Phrases, as_sentences
from cogsweeper.solver.survey import solve
from cogsweeper.trace.report import Finding


def find_conflict(position: Position) -> Finding | None:
    """None if a layout fits. Raises OverBudgetError if that cannot be decided."""
    problem = problem_of(position)
    if solve(problem) is not None:
        return None
    suspects = _suspects(replace(problem, total=None))
    with_total = suspects is None
    fails = ExactTest(problem, {}, with_total)
    facts = next(each for each in (suspects, overdrawn(problem), list(problem.facts)) if each is not None)
    if len(facts) <= limits.CONFLICT_FACTS:
        rules = [fact for fact in problem.facts if fact.origin.rule]
        # Clues are minimal against the whole of the rules; only then are the rules' own facts cut down.
        clues = _fewest([fact for fact in facts if fact.origin.rule is None], fails, rules)
        facts = clues + _needed_rules(problem, clues, rules, with_total)
    phrases = Phrases(position, problem.known)
    sentences = [*quoted_rules(phrases, facts), *_argument(phrases, problem, facts, with_total)]
    flags = {square for fact in facts for square in fact.scope}.intersection(position.flags)
    if position.trust_flags and (flags or (with_total and position.flags)):
        sentences.append(phrases.phrase("conflict.trusted", flags=phrases.names(flags or position.flags, "or")))
    if fails.was_undecided or len(facts) > limits.CONFLICT_FACTS:
        sentences.append(phrases.phrase("conflict.not_minimal"))
    return Finding(
        kind="conflict",
        squares=position.geometry.names(fact.origin.clue for fact in facts if fact.origin.clue is not None),
        uses_total=with_total or any(fact.origin.from_total for fact in facts),
        rules=variants_behind(position, facts),
        text=as_sentences(" ".join(sentences)),
    )


def _suspects(problem: Problem) -> list[Fact] | None:
    """Some facts that fail without the total, or None if it takes the total."""
    for fact in problem.facts:
        if fact.forced(problem.known) is None:
            return [fact]
    refuter = Refuter(problem.facts, problem.known)
    known = propagated(problem.facts, problem.known)
    if known is None:
        branch = refuter.follow({}, dict(problem.known), afresh=True)
        return _around(problem, branch.failure) or _feeding(refuter, problem)
    for part in split(problem.facts, known):
        with suppress(OverBudgetError):
            if solve(replace(problem, known=known, unknown=part.squares, facts=list(part.facts))) is None:
                return _around(problem, *part.facts) or list(problem.facts)
    return None


def _around(problem: Problem, *centre: Fact | None) -> list[Fact] | None:
    """The facts within a few overlaps of a failure, nearest first, as soon as they fail by themselves."""
    index = Refuter(problem.facts, problem.known).index
    near = {fact: None for fact in centre if fact}
    fails = ExactTest(problem, {}, False)
    while not fails(list(near)):
        wider = near | {other: None for fact in near for square in fact.scope for other in index.get(square, ())}
        if len(wider) == len(near) or len(wider) > limits.CONFLICT_FACTS:
            return None
        near = wider
    return list(near)


def _feeding(refuter: Refuter, problem: Problem) -> list[Fact]:
    branch = refuter.follow({}, dict(problem.known), afresh=True)
    refuter.trim(branch, problem.known)
    return list(dict.fromkeys(branch.facts()))


def _fewest(clues: list[Fact], fails: Callable[[list[Fact]], bool], rules: list[Fact]) -> list[Fact]:
    """Minimal sets differ in size, so a second order is tried while that is cheap."""
    orders = [clues, clues[::-1]] if len(clues) <= 60 and not rules else [clues]
    fewest = min((shrunk(order, fails, rules) for order in orders), key=len)
    return sorted(fewest, key=lambda fact: fact.origin.clue or 0)


def _needed_rules(problem: Problem, clues: list[Fact], rules: list[Fact], with_total: bool) -> list[Fact]:
    if not rules or ExactTest(problem, {}, with_total)(clues):
        return []
    with suppress(OverBudgetError):
        finder = CoreFinder(replace(problem, facts=clues + rules), with_total, limits.Budget(limits.SAT_CONFLICTS))
        if (core := finder.core({})) is not None:
            return [fact for fact in finder.minimal(core, {}) if fact.origin.rule]
    return rules


def _argument(phrases: Phrases, problem: Problem, facts: list[Fact], with_total: bool) -> list[str]:
    clues = sum(fact.origin.clue is not None for fact in facts)
    opening = []
    if not clues and facts:
        total = (
            f" with {counted(problem.total or 0, 'mine')}"
            if with_total or any(fact.origin.from_total for fact in facts)
            else ""
        )
        opening = [
            phrases.phrase("conflict.rules", total=total, rules=" with ".join(variants_behind(problem.position, facts)))
        ]
    elif len(facts) + with_total > 1:
        key = "conflict.pair" if clues + (clues < len(facts)) + with_total == 2 else "conflict.start"
        opening = [phrases.phrase(key, subjects=phrases.subjects(facts, with_total))]
    cited = facts + ([Balance(problem.unknown, problem.mines_left or 0, facts)] if with_total else [])
    try:
        if len(facts) > limits.CONFLICT_FACTS:
            raise OverBudgetError("too many facts to argue from")
        branch = Refuter(cited, problem.known).refute({})
        clash = clashing_bounds(cited, problem.known) if branch.cases and len(cited) <= BOUNDED_FACTS else None
        return opening + ([tell_bounds(phrases, clash, {})] if clash else told(phrases, branch, dict(problem.known)))
    except OverBudgetError:
        return [*opening, too_long(phrases, cited)]
