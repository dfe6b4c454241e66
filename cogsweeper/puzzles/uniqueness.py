"""Whether a position has one solution: two of them if not, and if so, the clues that it can spare."""

from contextlib import suppress
from itertools import filterfalse, islice

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted, is_option, squares_among
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Problem, facts_by_square, propagated
from cogsweeper.progress import progress
from cogsweeper.puzzles.clues import Clues
from cogsweeper.puzzles.rivals import Rivals
from cogsweeper.puzzles.windows import within
from cogsweeper.solver.survey import solve, survey_problem
from cogsweeper.trace.report import CheckReport

_PLACES_TRIED = 8
_WINDOWS = (6, 24)  # squares
_DIFFERENCES_LISTED = 8
_SPARE_CLUES_LISTED = 12


def with_uniqueness(report: CheckReport, position: Position) -> CheckReport:
    """A possible position's report, with `unique`, `layouts`, `spare_clues`, and the words for them."""
    if not (report.consistent and report.complete) or position.is_cropped:
        return report
    words = position.wording
    if position.doubts:
        report.notes.append(words.say("doubt.no_uniqueness"))
        return report
    try:
        problem = problem_of(position)
        mines = solve(problem)
        if mines is None:
            return report
        other = rival_of(problem, mines)
        uncounted = _squares_with_open_counts(problem, mines) if other is None else []
    except OverBudgetError:
        report.notes.append(words.say("solutions.undecided"))
        return report
    names = position.geometry.names
    report.unique = other is None and not uncounted
    report.layouts = [names(squares_among(layout)) for layout in (mines, other) if layout is not None]
    if other is not None:
        several = words.say("solutions.more_than_one", difference=difference(position, mines, other))
        report.verdict = words.paragraph([report.verdict, several])
    elif uncounted:
        several = words.say("solutions.open_counts", squares=words.listed(uncounted, "or", _DIFFERENCES_LISTED))
        report.verdict = words.paragraph([report.verdict, several])
    else:
        report.verdict = words.paragraph([report.verdict, words.say("solutions.exactly_one")])
        _list_spare_clues(report, position, mines)
    return report


def _squares_with_open_counts(problem: Problem, mines: frozenset[int]) -> list[str]:
    """The names of the mined squares that may hold more mines or fewer, when just these squares are mined.

    Raises OverBudgetError if that is undecided.
    """
    unknowns = problem.position.geometry.unknowns
    if unknowns is None or not problem.position.rules.has_extra_mines:
        return []
    squares = {square: square in mines for square in filterfalse(is_option, problem.unknown)}
    rest = problem.knowing({**problem.known, **squares})
    found = survey_problem(rest)
    if not found.complete:
        raise OverBudgetError("the further mines are undecided")
    undecided = (option for option in rest.unknown if is_counted(option) and option not in found.certain)
    return list(dict.fromkeys(unknowns.options[option].unknown.place for option in undecided))


def difference(position: Position, mines: frozenset[int], other: frozenset[int]) -> str:
    """A clause that says on which squares two layouts differ, both of which fit the position."""
    words = position.wording
    removed = words.listed(position.geometry.names(squares_among(mines - other)), most=_DIFFERENCES_LISTED)
    added = words.listed(position.geometry.names(squares_among(other - mines)), most=_DIFFERENCES_LISTED)
    if removed and added:
        return words.say("solutions.swapped", added=added, removed=removed)
    return words.say("solutions.with_or_without", squares=added or removed)


def rival_of(problem: Problem, mines: frozenset[int]) -> frozenset[int] | None:
    """The mines of a layout other than `mines` that fits, as like it as a short search can find; None if none fits.

    Both hold their true options too, but a rival must differ in its mined squares. Raises OverBudgetError if that is
    undecided.
    """
    known = propagated(problem.facts, problem.known)
    assert known is not None
    problem = problem.knowing(known)
    if all(map(is_option, problem.unknown)):
        return None
    if (other := _nearby_rival(problem, mines)) is not None:
        return other
    found = survey_problem(problem)
    problem = problem.knowing({**known, **found.certain})
    if all(map(is_option, problem.unknown)):
        return None
    other = _nearby_rival(problem, mines) if found.certain else None
    for layout in (other, *found.witnesses):
        if layout is not None and squares_among(layout ^ mines):
            return layout
    square = problem.unknown[0]
    if (other := solve(problem.knowing({**problem.known, square: square not in mines}))) is None:
        raise OverBudgetError("no second layout was found, and none was ruled out")
    return other


def _nearby_rival(problem: Problem, mines: frozenset[int]) -> frozenset[int] | None:
    """Another layout that fits, and differs from `mines` only in a small window; None if a few tries find none."""
    facts_at = facts_by_square(problem.facts, problem.known)

    def is_in_sight(square: int) -> bool:
        return any(fact.origin.clue is not None for fact in facts_at.get(square, ()))

    unknown_squares = list(filterfalse(is_option, problem.unknown))
    squares = list(filter(is_in_sight, unknown_squares)) or unknown_squares
    for size in _WINDOWS:
        for square in squares[:: len(squares) // _PLACES_TRIED + 1]:
            window = _window_round(problem, facts_at, square, size)
            part = within(problem, facts_at, window, mines)
            with suppress(OverBudgetError):
                found = solve(part.knowing({**part.known, square: square not in mines}))
                if found is not None:
                    return mines.difference(window) | found
    return None


def _window_round(problem: Problem, facts_at: dict[int, list[Fact]], square: int, size: int) -> list[int]:
    """Up to `size` unknown squares: `square`, then those that facts tie most closely to it, then any."""
    window = [square]
    for each in window:
        tied = (other for fact in facts_at.get(each, ()) if not fact.is_global for other in fact.scope)
        window += [other for other in dict.fromkeys(tied) if other not in window and other not in problem.known]
        if len(window) >= size:
            return window[:size]
    return window + list(islice((other for other in problem.unknown if other not in window), size - len(window)))


def _list_spare_clues(report: CheckReport, position: Position, mines: frozenset[int]) -> None:
    """Add to the report the clues of which any one can go while `mines` stays the only solution, and say so."""
    words = position.wording
    if not position.clues or not position.in_question:
        return
    if position.geometry.size > limits.PUZZLE_BOARD:
        report.notes.append(words.say("solutions.spare.too_large"))
        return
    spare = []
    undecided = list(position.clues)
    with suppress(OverBudgetError), progress(words.say("solutions.spare.progress"), len(undecided)) as advance:
        rivals = Rivals(Clues(position, mines), limits.Budget(limits.SAT_CONFLICTS))
        for place in position.clues:
            is_spare = rivals.is_unique([other for other in position.clues if other != place])
            if is_spare is not None:
                undecided.remove(place)
            if is_spare:
                spare.append(place)
            advance()
    report.spare_clues = position.geometry.names(spare)
    names = [place_in_words(name, words) for name in report.spare_clues]
    if len(spare) == 1:
        report.notes.append(words.say("solutions.spare.single", clue=names[0]))
    elif spare:
        listed = words.listed(names, most=_SPARE_CLUES_LISTED)
        report.notes.append(words.say("solutions.spare.some", count=len(spare), all=len(position.clues), clues=listed))
    elif not undecided:
        report.notes.append(words.say("solutions.spare.no_clue"))
    if undecided:
        report.notes.append(words.plural("solutions.spare.undecided", len(undecided)))
