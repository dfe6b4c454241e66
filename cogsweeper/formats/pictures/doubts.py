"""Which moves of an answer rest on a doubtful part of a screenshot's reading."""

from typing import TypeVar

from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import option
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.reading import PictureReading
from cogsweeper.trace.report import CheckReport

Answer = TypeVar("Answer", Explanation, CheckReport)
_TOTAL = "total"


def doubted(result: Answer, position: Position, reading: PictureReading) -> Answer:
    """The result with its `reading`, and with notes that come before all others."""
    changes: dict[str, object] = {}
    notes: list[str] = []
    if isinstance(result, Explanation):
        reading = reading.model_copy(update={"doubtful_moves": _doubtful_moves(result, position, reading)})
        notes = _warnings(reading.doubtful_moves, position) if result.consistent else [_self_suspicion(reading)]
    elif not result.consistent:
        changes["verdict"] = _self_suspicion(reading)
    return result.model_copy(update={"reading": reading, "notes": notes + result.notes, **changes})


def _doubtful_moves(explanation: Explanation, position: Position, reading: PictureReading) -> dict[str, list[str]]:
    """A step rests on its clues and all that they look at, on earlier steps, and with the total, on every square."""
    geometry, unsure = position.geometry, set(reading.unsure)
    in_total = unsure if reading.is_total_sure else unsure | {_TOTAL}
    order = {name: index for index, name in enumerate([*reading.unsure, _TOTAL])}
    doubts: dict[int, set[str]] = {}
    moves: dict[str, set[str]] = {}
    for step in explanation.steps:
        looked_at = [square for name in step.clues for square in position.clue(geometry.find_place(name)).looks_at]
        doubts[step.id] = unsure & {*step.clues, *step.safe, *step.mines, *map(geometry.name, looked_at)}
        doubts[step.id].update(*(doubts.get(earlier, ()) for earlier in step.after))
        if step.uses_total or step.rules:
            doubts[step.id] |= in_total if step.uses_total else unsure
        moves |= dict.fromkeys(step.safe + step.mines, doubts[step.id])
    if explanation.guess:
        moves[explanation.guess.square] = in_total
    return {name: sorted(squares, key=order.__getitem__) for name, squares in moves.items() if squares}


def _warnings(moves: dict[str, list[str]], position: Position) -> list[str]:
    notes = []
    on_squares = [name for name, doubts in moves.items() if doubts != [_TOTAL]]
    if on_squares:
        squares = [*dict.fromkeys(square for name in on_squares for square in moves[name] if square != _TOTAL)]
        notes.append(
            f"What is said of {listed(on_squares, most=8)} depends on {listed(squares, most=8)}, which may have been "
            "misread. Compare the board with the picture first."
        )
    on_total = [name for name, doubts in moves.items() if _TOTAL in doubts]
    if on_total and position.total is not None:
        notes.append(
            f"What is said of {listed(on_total, most=8)} depends on a total of {counted(position.total, 'mine')}, "
            f"which the picture does not confirm. If it is wrong, give {option('mines')}."
        )
    return notes


def _self_suspicion(reading: PictureReading) -> str:
    where = f", most likely at {listed(reading.suspects, 'or')}" if reading.suspects else ""
    return (
        f"The picture was probably misread{where}. Compare the board with it before you blame the game; "
        "`cogsweeper convert` writes the reading as text to correct."
    )
