"""What to make of a screenshot when no layout fits it as it was read."""

from contextlib import suppress

import numpy as np

from cogsweeper.agent.advice import conflict_in
from cogsweeper.board.cells import Mark, parse_cell
from cogsweeper.board.doubts import doubted_sides, doubted_squares, weakened
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.solver.survey import fitting_layout

_SQUARES_TRIED = 12
_SUSPECTS_NAMED = 5
_CONFLICTS_FOLLOWED = 6
_CLUE_SUSPICION = 4
"""In log odds, how much more a clue of the conflict is suspected than a square beside one."""


def is_impossible(position: Position) -> bool:
    """False also when the work runs out."""
    with suppress(OverBudgetError):
        return fitting_layout(position) is None
    return False


def made_possible(position: Position, labelling: Labelling) -> Position | None:
    """An impossible position, read again with no claim about the doubts that make it so.

    The board goes on past its doubted sides, if that is enough. Otherwise the doubted squares in each conflict are
    taken as covered, and stay in doubt. A glyph that was clearly seen is never covered, so that a faulty game still
    shows its fault. None if the other doubts do not account for every conflict.
    """
    sides = doubted_sides(position)
    if sides and not position.why_not_cropped():
        piece = position.cropped([*position.cropped_sides, *sides])
        if not is_impossible(piece):
            return piece
    doubts = position.doubts
    # No picture shows clearly whether a plain square is empty or covered.
    is_clear_glyph = labelling.clear & (labelling.seen != "blank")
    unclear = {square for square in doubted_squares(position) if not is_clear_glyph.flat[square]}
    for _ in range(_CONFLICTS_FOLLOWED):
        misread = _in_or_beside(position, _clues_in_conflict(position)) & unclear
        if not misread:
            break
        position = position.showing(dict.fromkeys(misread, Mark.COVERED))
        if not is_impossible(position):
            return position.confirming("all").doubting(*doubts)
    return None


def suspects_in(position: Position, labelling: Labelling) -> list[int]:
    """Squares in or beside a conflict: first those whose second-best reading would end it, then the least sure."""
    clues = _clues_in_conflict(position).union(np.flatnonzero(labelling.broken).tolist())
    margins = labelling.margins.ravel()

    def sureness(square: int) -> tuple[float, int]:
        return margins[square] - _CLUE_SUSPICION * (square in clues), square

    def would_end_it(square: int) -> bool:
        runner_up = parse_cell(labelling.runners_up.flat[square])
        return not is_impossible(position.showing({square: runner_up}))

    least_sure = sorted(_in_or_beside(position, clues), key=sureness)[:_SQUARES_TRIED]
    likeliest = [*filter(would_end_it, least_sure), *(square for square in least_sure if square in clues), *least_sure]
    return list(dict.fromkeys(likeliest))[:_SUSPECTS_NAMED]


def doubting_each_conflict(position: Position) -> Position:
    """The position with enough in doubt that no conflict is left to blame on the game, as far as squares can do so."""
    for _ in range(_CONFLICTS_FOLLOWED):
        weak = weakened(position)
        if weak is None or not is_impossible(weak):
            return position
        clues = _clues_in_conflict(weak)
        if not clues:
            return position
        position = position.doubting(*position.geometry.names(_in_or_beside(position, clues)))
    return position.doubting(*position.geometry.names(position.geometry.squares))


def _clues_in_conflict(position: Position) -> set[int]:
    return set(map(position.geometry.find, conflict_in(position).squares))


def _in_or_beside(position: Position, clues: set[int]) -> set[int]:
    """The clues' own squares, and those of the board that they look at."""
    geometry = position.geometry
    beside = {square for clue in clues for square in geometry.neighbours(clue) if square < geometry.size}
    return clues | beside
