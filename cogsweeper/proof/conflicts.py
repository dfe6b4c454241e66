"""Why a position is impossible: the fewest clues that cannot all hold, and the contradiction in words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Origin
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, propagated, split
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.fewest_clues.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.prover import quoted_rules, variants_behind
from cogsweeper.proof.wording.lines import Statement, paragraph
from cogsweeper.proof.wording.phrases import Phrases, told
from cogsweeper.proof.wording.supposing import contradiction_lines, too_long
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
    sentences = quoted_rules(phrases, facts)
    if any(fact.origin.rule for fact in facts) and _allows_no_mine(position):
        sentences.append(Statement(phrases.say("conflict.no_mine", rules=" with ".join(position.rules.names))))
        if position.total:
            facts, with_total = [fact for fact in problem.facts if fact.origin.rule], True
    else:
        sentences += _argument(phrases, problem, facts, with_total)
    flags = {square for fact in facts for square in fact.scope}.intersection(position.flags)
    if position.trust_flags and (flags or (with_total and position.flags)):
        sentences.append(Statement(phrases.say("conflict.trusted", flags=phrases.names(flags or position.flags, "or"))))
    if fails.was_undecided or len(facts) > limits.CONFLICT_FACTS:
        sentences.append(Statement(phrases.say("conflict.not_minimal")))
    return Finding(
        kind="conflict",
        squares=position.geometry.names(fact.origin.clue for fact in facts if fact.origin.clue is not None),
        uses_total=with_total or any(fact.origin.from_total for fact in facts),
        rules=variants_behind(position, facts),
        text=paragraph(sentences),
    )


def _allows_no_mine(position: Position) -> bool:
    """Whether the rules leave no place for a mine even with nothing uncovered."""
    covered = position.without_clues(position.clues).showing(dict.fromkeys(position.geometry.squares, Mark.COVERED))
    blank = problem_of(replace(covered, total=None))
    some_mine = Count(Origin(), tuple(blank.unknown), tuple(range(1, len(blank.unknown) + 1)))
    return len(blank.unknown) <= limits.CONFLICT_FACTS and ExactTest(blank, {}, False)([*blank.facts, some_mine])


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


def _argument(phrases: Phrases, problem: Problem, facts: list[Fact], with_total: bool) -> list[Statement]:
    cited = [*facts, Total(problem.unknown, problem.mines_left or 0)] if with_total else facts
    lines = [too_long(phrases, cited)]
    if len(facts) <= limits.CONFLICT_FACTS:
        with suppress(OverBudgetError):
            lines = told(
                phrases.position, problem.known, partial(contradiction_lines, Refuter(cited, problem.known).refute({}))
            )
    return [*_opening(phrases, facts, with_total), *lines]


def _opening(phrases: Phrases, facts: list[Fact], with_total: bool) -> list[Statement]:
    clues = sum(fact.origin.clue is not None for fact in facts)
    if facts and not clues:
        total = ""
        if with_total or any(fact.origin.from_total for fact in facts):
            total = " " + phrases.say("conflict.with", mines=counted(phrases.position.total or 0, "mine"))
        rules = " with ".join(variants_behind(phrases.position, facts))
        return [Statement(phrases.say("conflict.rules", total=total, rules=rules))]
    if len(facts) + with_total > 1:
        key = "conflict.pair" if clues + (clues < len(facts)) + with_total == 2 else "conflict.start"
        return [Statement(phrases.say(key, subjects=phrases.subjects(facts, with_total)))]
    return []
