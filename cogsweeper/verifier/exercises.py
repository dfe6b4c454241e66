"""Checking the worked solutions of puzzles and drills."""

from collections.abc import Callable

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.record import PositionRecord, position_of
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import DIFFICULTIES, Step, difficulty_of, mines_by, safe_by
from cogsweeper.verifier.checker import StepChecker, check_board
from cogsweeper.verifier.layouts import fits, has_layout
from cogsweeper.verifier.outcome import Outcome
from cogsweeper.verifier.played import check_play
from cogsweeper.verifier.rejection import require

PuzzleReader = Callable[[str], tuple[Position, Position]]
"""From a puzzle's text to the puzzle as it is set, and the same with every number that playing it would show."""


class StoredPuzzle(Result):
    text: str
    mines: tuple[str, ...]
    steps: tuple[Step, ...]
    difficulty: str | None = None
    minimal: bool = False


class _Drill(Result):
    goal: str
    rows: list[str]
    mines: int | None = None
    variants: tuple[VariantSpec, ...] = ()


class _Question(Result):
    drill: _Drill


class _Solution(Result):
    answers: tuple[str, ...]
    steps: tuple[Step, ...] = ()


class StoredExercise(Result):
    question: _Question
    solution: _Solution


def check_puzzle(puzzle: StoredPuzzle, read: PuzzleReader, outcome: Outcome) -> None:
    """Check that a puzzle's steps play it through to its mines, and that no other layout fits at the end."""
    start, end = read(puzzle.text)
    complaints = len(outcome.problems)
    reached = check_play(start, end, puzzle.steps, outcome)
    if len(outcome.problems) > complaints:
        return
    with outcome.checking("its solution", "solution"):
        mines = set(map(start.geometry.find, puzzle.mines))
        require(fits(reached, mines), "its mines do not fit the board")
        solution = {square: square in mines for square in reached.covered}
        require(not solution or not has_layout(reached, unless=solution), "another layout fits too")
    if puzzle.difficulty not in (None, DIFFICULTIES[difficulty_of(puzzle.steps) - 1]):
        outcome.complain(f"its hardest step is not {puzzle.difficulty}")
    if puzzle.minimal:
        outcome.skipped["that no clue is spare"] += 1


def check_exercise(exercise: StoredExercise, outcome: Outcome) -> None:
    """Check that a drill's answers are what its steps prove, with every flag taken as a mine."""
    drill = exercise.question.drill
    solution = exercise.solution
    flagged = position_of(PositionRecord(rows=drill.rows, mines=drill.mines, variants=list(drill.variants)))
    position = flagged.showing(dict.fromkeys(flagged.flags, Mark.MINE))
    StepChecker(position, outcome).check_all(solution.steps)
    check_board(position, outcome)
    if drill.goal not in ("safe", "mine"):
        outcome.skipped["the answers to drills about guessing"] += 1
        return
    proven = safe_by(solution.steps) if drill.goal == "safe" else mines_by(solution.steps)
    with outcome.checking("its answers", "solution"):
        require(solution.answers and set(solution.answers) <= set(proven), "they are not what its steps prove")
