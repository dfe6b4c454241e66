"""Why a position is impossible: the fewest clues that cannot all hold, and the contradiction in words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Origin
from cogsweeper.facts.packing import overdrawn
from cogsweeper.facts.problem import Problem, facts_by_square, propagated, split
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.fewest_clues.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.steps import quoted_rules, variants_behind
from cogsweeper.proof.view import View
from cogsweeper.sentences.arguments import told
from cogsweeper.sentences.conflicts import flags_may_be_wrong, no_mine_can_obey, opening
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.solver.survey import solve
from cogsweeper.trace.claims.arguments import NoneFits
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.report import Finding

_SHRUNK_TWICE = 60
"""Up to this many clues are shrunk in two orders."""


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
    is_minimal = not fails.was_undecided and len(facts) <= limits.CONFLICT_FACTS
    return _finding(problem, facts, with_total, is_minimal)


def _finding(problem: Problem, facts: list[Fact], with_total: bool, is_minimal: bool) -> Finding:
    """The conflict among these facts, with its argument."""
    position = problem.position
    view = View(position, problem.known, frozenset(position.flags + position.shown_mines))
    phrases = Phrases(position)
    sentences = [quote.text for quote in quoted_rules(position, facts)]
    argument: list[Claim] = []
    if any(fact.origin.rule for fact in facts) and _allows_no_mine(position):
        sentences.append(no_mine_can_obey(phrases))
        if position.total:
            facts, with_total = [fact for fact in problem.facts if fact.origin.rule], True
    else:
        cited = [*facts, Total(problem.unknown, problem.mines_left or 0)] if with_total else facts
        argument = _argument(view, cited)
        sentences.append(opening(view.subjects(cited), len(cited), variants_behind(position, facts), phrases))
        sentences += [sentence.text for sentence in told(argument, phrases)]
    if position.trust_flags:
        flags = {square for fact in facts for square in fact.scope}.intersection(position.flags)
        if flags or (with_total and position.flags):
            sentences.append(flags_may_be_wrong(view.names(flags or position.flags), phrases))
    if not is_minimal:
        sentences.append(position.wording.sentence(phrases.say("conflict.not_minimal")))
    return Finding(
        kind="conflict",
        squares=position.geometry.names(fact.origin.clue for fact in facts if fact.origin.clue is not None),
        uses_total=with_total or any(fact.origin.from_total for fact in facts),
        rules=variants_behind(position, facts),
        text=position.wording.paragraph(sentences),
        argument=tuple(argument),
        edition=position.rules.edition,
        is_minimal=is_minimal,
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
    refuter = Refuter(problem.position, problem.facts, problem.known)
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
    index = facts_by_square(problem.facts, problem.known)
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
    orders = [clues, clues[::-1]] if len(clues) <= _SHRUNK_TWICE and not rules else [clues]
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


def _argument(view: View, facts: list[Fact]) -> list[Claim]:
    """The claims that lead from these facts to a contradiction."""
    if len(facts) <= limits.CONFLICT_FACTS:
        with suppress(OverBudgetError):
            return Refuter(view.position, facts, view.known).refute({}).claims(view)
    return [NoneFits(subjects=view.subjects(facts))]
