"""Which moves of an answer rest on a doubtful part of a screenshot's reading."""

from collections.abc import Iterable
from typing import TypeVar

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import option
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.reading import PictureReading
from cogsweeper.trace.report import CheckReport

Answer = TypeVar("Answer", Explanation, CheckReport)
TOTAL = "total"
_FEW_UNSURE = 10
_READ_AS = {Mark.COVERED: "covered", Mark.FLAG: "a flag", Mark.QUESTION: "a question mark", Mark.MINE: "a mine"}


def doubted(result: Answer, position: Position, reading: PictureReading) -> Answer:
    """The result with its `reading`, and with notes that come before all others."""
    warning: str | None = _warning(position, reading, result.consistent)
    moves: dict[str, list[str]] = _doubtful_moves(result, position, reading) if isinstance(result, Explanation) else {}
    reading = reading.model_copy(update={"doubtful_moves": moves, "warning": warning})
    if isinstance(result, CheckReport) and not result.consistent:
        verdict = f"{warning} `cogsweeper convert` writes the reading as text to correct."
        return result.model_copy(update={"reading": reading, "verdict": verdict})
    notes = [*filter(None, [warning]), *_notes(position, reading), *result.notes]
    return result.model_copy(update={"reading": reading, "notes": notes})


def is_skin_unknown(position: Position, reading: PictureReading) -> bool:
    """Whether most of the squares with something drawn on them are unsure."""
    drawn = {square for square, cell in enumerate(position.cells) if cell not in (0, Mark.COVERED)}
    unsure = drawn.intersection(map(position.geometry.find, reading.unsure))
    return len(unsure) > max(len(drawn) / 2, _FEW_UNSURE)


def to_check(reading: PictureReading, moves: Iterable[str]) -> list[str]:
    """All that is doubtful behind these moves, the least sure first."""
    doubts = {doubt for move in moves for doubt in reading.doubtful_moves.get(move, ())}
    return [doubt for doubt in (*reading.unsure, TOTAL) if doubt in doubts]


def as_read(position: Position, doubts: Iterable[str], joiner: str = "and", most: int = 5) -> str:
    """`I8 (read as 3) and M7 (read as covered)`."""

    def one(doubt: str) -> str:
        if doubt == TOTAL:
            return f"the total (taken as {position.total})"
        cell = position.cells[position.geometry.find(doubt)]
        return f"{doubt} (read as {_READ_AS.get(cell, cell) if isinstance(cell, Mark) else cell})"

    return listed(map(one, doubts), joiner, most)


def _doubtful_moves(explanation: Explanation, position: Position, reading: PictureReading) -> dict[str, list[str]]:
    """A step rests on its clues and all that they look at, on earlier steps, and with the total, on every square."""
    geometry, unsure = position.geometry, set(reading.unsure)
    in_total = unsure if reading.is_total_sure or position.total is None else unsure | {TOTAL}
    order = {name: index for index, name in enumerate([*reading.unsure, TOTAL])}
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


def _notes(position: Position, reading: PictureReading) -> list[str]:
    notes, moves = [], reading.doubtful_moves
    on_squares = [name for name, doubts in moves.items() if doubts != [TOTAL]]
    if on_squares:
        squares = [doubt for doubt in to_check(reading, on_squares) if doubt != TOTAL]
        on_squares.sort(key=lambda name: squares.index(moves[name][0]))
        notes.append(
            f"What is said of {listed(on_squares, most=8)} depends on {as_read(position, squares)}, which may have "
            "been misread. Compare the board with the picture first."
        )
    on_total = [name for name, doubts in moves.items() if TOTAL in doubts]
    if on_total and position.total is not None:
        notes.append(
            f"What is said of {listed(on_total, most=8)} depends on a total of {counted(position.total, 'mine')}, "
            f"which the picture does not confirm. If it is wrong, give {option('mines')}."
        )
    return notes


def _warning(position: Position, reading: PictureReading, is_consistent: bool) -> str | None:
    if is_skin_unknown(position, reading):
        unknown = "This skin is not understood: most of its numbers and flags are unsure"
        if is_consistent:
            return f"{unknown}. Compare the board with the picture before you make any move."
        return f"{unknown}, and no layout fits them as they were read. Type or paste the board as text instead."
    if is_consistent:
        return None
    where = f", most likely at {as_read(position, reading.suspects, 'or')}" if reading.suspects else ""
    return f"The picture was probably misread{where}. Compare the board with it before you blame the game."
