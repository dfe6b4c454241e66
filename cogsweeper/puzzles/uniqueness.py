"""Whether a position has one solution: two of them if not, and if so, the clues that it can spare."""

from contextlib import suppress
from itertools import islice

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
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


def with_uniqueness(report: CheckReport, position: Position) -> CheckReport:
    """A possible position's report, with `unique`, `layouts`, `spare_clues`, and the words for them."""
    if not (report.consistent and report.complete) or position.is_cropped:
        return report
    if position.doubts:
        report.notes.append(position.rules.say("doubt.no_uniqueness"))
        return report
    try:
        problem = problem_of(position)
        mines = solve(problem)
        if mines is None:
            return report
        other = rival_of(problem, mines)
    except OverBudgetError:
        report.notes.append("Whether it has just one solution is undecided: the work ran out.")
        return report
    names = position.geometry.names
    report.unique = other is None
    report.layouts = [names(mines)] if other is None else [names(mines), names(other)]
    if other is not None:
        report.verdict += f" It has more than one solution: {difference(position, mines, other)}."
    else:
        report.verdict += " It has exactly one solution."
        _list_spare_clues(report, position, mines)
    return report


def difference(position: Position, mines: frozenset[int], other: frozenset[int]) -> str:
    gone, added = (listed(position.geometry.names(squares), most=8) for squares in (mines - other, other - mines))
    if mines < other or other < mines:
        return f"the numbers fit both with and without {added if mines < other else gone} mined"
    return f"the numbers fit just as well with {added} mined in place of {gone}"


def rival_of(problem: Problem, mines: frozenset[int]) -> frozenset[int] | None:
    """Another layout that fits, as like this one as a short search can find. Raises OverBudgetError if undecided."""
    known = propagated(problem.facts, problem.known)
    assert known is not None
    problem = problem.knowing(known)
    if not problem.unknown:
        return None
    if (other := _nearby_rival(problem, mines)) is not None:
        return other
    found = survey_problem(problem)
    problem = problem.knowing({**known, **found.certain})
    if not problem.unknown:
        return None
    other = _nearby_rival(problem, mines) if found.certain else None
    for layout in (other, *found.witnesses):
        if layout is not None and layout != mines:
            return layout
    square = problem.unknown[0]
    if (other := solve(problem.knowing({**problem.known, square: square not in mines}))) is None:
        raise OverBudgetError("no second layout was found, and none was ruled out")
    return other


def _nearby_rival(problem: Problem, mines: frozenset[int]) -> frozenset[int] | None:
    """Change one square, and let only a few round it follow."""
    facts_at = facts_by_square(problem.facts, problem.known)
    in_sight = [s for s in problem.unknown if any(fact.origin.clue is not None for fact in facts_at.get(s, ()))]
    squares = in_sight or list(problem.unknown)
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
    """The square, then the unknown ones that facts tie most closely to it, then any."""
    window = [square]
    for each in window:
        tied = (other for fact in facts_at.get(each, ()) if not fact.is_global for other in fact.scope)
        window += [other for other in dict.fromkeys(tied) if other not in window and other not in problem.known]
        if len(window) >= size:
            return window[:size]
    return window + list(islice((other for other in problem.unknown if other not in window), size - len(window)))


def _list_spare_clues(report: CheckReport, position: Position, mines: frozenset[int]) -> None:
    if not position.clues or not position.in_question:
        return
    if position.geometry.size > limits.PUZZLE_BOARD:
        report.notes.append("The board is too large to look for spare clues.")
        return
    spare, undecided = [], list(position.clues)
    with suppress(OverBudgetError), progress("Looking for spare clues", len(undecided)) as advance:
        rivals = Rivals(Clues(position, mines), limits.Budget(limits.SAT_CONFLICTS))
        for place in position.clues:
            is_spare = rivals.is_unique([other for other in position.clues if other != place])
            if is_spare is not None:
                undecided.remove(place)
            if is_spare:
                spare.append(place)
            advance()
    report.spare_clues = position.geometry.names(spare)
    if len(spare) == 1:
        report.notes.append(f"One clue is spare: without {report.spare_clues[0]}, there is still one solution.")
    elif spare:
        report.notes.append(
            f"{len(spare)} of its {len(position.clues)} clues are spare: {listed(report.spare_clues, most=12)}. "
            "Any one of them can go, though perhaps not several together."
        )
    elif not undecided:
        report.notes.append("No clue is spare: each is needed for that.")
    if undecided:
        report.notes.append(f"The work ran out with {counted(len(undecided), 'clue')} undecided, which may be spare.")
