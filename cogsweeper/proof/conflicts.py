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
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.fewest_clues.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.steps import quoted_rules, variants_behind
from cogsweeper.proof.view import View
from cogsweeper.sentences.arguments import sentences_for
from cogsweeper.sentences.conflicts import flags_may_be_wrong, no_mine_can_obey, opening
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.solver.survey import solve
from cogsweeper.trace.claims.arguments import NoneFits
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.report import Finding

_SHRUNK_TWICE = 60
"""Up to this many clues are shrunk in two orders."""


def find_conflict(position: Position) -> Finding | None:
    """The finding of why no layout fits a position, or None if one does.

    It names as few clues as could be found within the work allowed. Raises OverBudgetError if it cannot be decided
    whether a layout fits.
    """
    problem = problem_of(position)
    if solve(problem) is not None:
        return None
    suspects = _suspects(replace(problem, total=None))
    with_total = suspects is None
    fails = ExactTest(problem, {}, with_total)
    facts = suspects
    if facts is None:
        facts = overdrawn(problem)
    if facts is None:
        facts = list(problem.facts)
    if len(facts) <= limits.CONFLICT_FACTS:
        rules = [fact for fact in problem.facts if fact.origin.rule]
        # Clues are minimal against the whole of the rules; only then are the rules' own facts cut down.
        clues = _fewest([fact for fact in facts if fact.origin.rule is None], fails, rules)
        facts = clues + _needed_rules(problem, clues, rules, with_total)
    is_minimal = not fails.was_undecided and len(facts) <= limits.CONFLICT_FACTS
    return _finding(problem, facts, with_total, is_minimal)


def _finding(problem: Problem, facts: list[Fact], with_total: bool, is_minimal: bool) -> Finding:
    """The finding that these facts cannot all hold, with the argument for that and its sentences."""
    position = problem.position
    view = View(position, problem.known, frozenset(position.flags + position.shown_mines))
    phrases = Phrases(position)
    sentences = [quote.text for quote in quoted_rules(position, facts)]
    argument: list[Claim] = []
    if any(fact.origin.rule for fact in facts) and _allows_no_mine(position):
        sentences.append(no_mine_can_obey(phrases))
        if position.total:
            facts = [fact for fact in problem.facts if fact.origin.rule]
            with_total = True
    else:
        cited = [*facts, MinesLeft(problem.unknown, problem.mines_left or 0)] if with_total else facts
        argument = _argument(view, cited)
        sentences.append(opening(view.subjects(cited), len(cited), variants_behind(position, facts), phrases))
        sentences += [sentence.text for sentence in sentences_for(argument, phrases)]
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
    if len(blank.unknown) > limits.CONFLICT_FACTS:
        return False
    some_mine = Count(Origin(), tuple(blank.unknown), tuple(range(1, len(blank.unknown) + 1)))
    fails = ExactTest(blank, {}, with_total=False)
    return fails([*blank.facts, some_mine])


def _suspects(problem: Problem) -> list[Fact] | None:
    """Some facts that cannot all hold, though perhaps not the fewest; None if no such facts are found.

    The problem has no total, so None means that the conflict needs it.
    """
    for fact in problem.facts:
        if fact.forced(problem.known) is None:
            return [fact]
    refuter = Refuter(problem.position, problem.facts, problem.known)
    known = propagated(problem.facts, problem.known)
    if known is None:
        branch = refuter.follow({}, dict(problem.known), afresh=True)
        return _around(problem, branch.failure) or _facts_leading_to_failure(refuter, problem)
    for part in split(problem.facts, known):
        with suppress(OverBudgetError):
            if solve(replace(problem, known=known, unknown=part.squares, facts=list(part.facts))) is None:
                return _around(problem, *part.facts) or list(problem.facts)
    return None


def _around(problem: Problem, *centre: Fact | None) -> list[Fact] | None:
    """Facts near those at `centre` that cannot all hold, nearest first; None if too many would be needed.

    Overlapping facts are added, ring by ring, until the set fails.
    """
    index = facts_by_square(problem.facts, problem.known)
    near = {fact: None for fact in centre if fact}
    fails = ExactTest(problem, {}, with_total=False)
    while not fails(list(near)):
        wider = near | {other: None for fact in near for square in fact.scope for other in index.get(square, ())}
        if len(wider) == len(near) or len(wider) > limits.CONFLICT_FACTS:
            return None
        near = wider
    return list(near)


def _facts_leading_to_failure(refuter: Refuter, problem: Problem) -> list[Fact]:
    """The facts in the chain by which single facts alone reach a contradiction. There must be such a chain."""
    branch = refuter.follow({}, dict(problem.known), afresh=True)
    refuter.trim(branch, problem.known)
    return list(dict.fromkeys(branch.facts()))


def _fewest(clues: list[Fact], fails: Callable[[list[Fact]], bool], rules: list[Fact]) -> list[Fact]:
    """Some of the `clues` that still fail together with the `rules`, and of which none can be left out.

    Such sets differ in size, so a second order is tried while that is cheap.
    """
    orders = [clues, clues[::-1]] if len(clues) <= _SHRUNK_TWICE and not rules else [clues]
    fewest = min((shrunk(order, fails, rules) for order in orders), key=len)
    return sorted(fewest, key=lambda fact: fact.origin.clue or 0)


def _needed_rules(problem: Problem, clues: list[Fact], rules: list[Fact], with_total: bool) -> list[Fact]:
    """Those facts of the `rules` without which the `clues` would not conflict; all of them if the work runs out."""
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
