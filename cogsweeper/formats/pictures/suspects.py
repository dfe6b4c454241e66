"""When no layout fits what was read, the squares likeliest to have been misread."""

from contextlib import suppress

import numpy as np

from cogsweeper.board.cells import parse_cell
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.solver.survey import fitting_layout

_TRIED, _NAMED = 12, 5


def is_impossible(position: Position) -> bool:
    with suppress(OverBudgetError):
        return fitting_layout(position) is None
    return False


def suspects_in(position: Position, labelling: Labelling) -> list[int]:
    """Squares in or beside a conflict: first those whose second-best reading would end it, then the least sure."""
    if not is_impossible(position):
        return []
    from cogsweeper.agent.advice import conflict_in

    geometry, margins = position.geometry, labelling.margins.ravel()
    clues = {*map(geometry.find, conflict_in(position).squares), *np.flatnonzero(labelling.broken).tolist()}
    near = {square for clue in clues for square in geometry.neighbours(clue) if square < geometry.size} | clues
    least_sure = sorted(near, key=lambda square: (margins[square] - 4 * (square in clues), square))[:_TRIED]
    mending = [
        square
        for square in least_sure
        if not is_impossible(position.showing({square: parse_cell(labelling.runners_up.flat[square])}))
    ]
    likeliest = [*mending[:_NAMED], *(square for square in least_sure if square in clues), *least_sure]
    return [*dict.fromkeys(likeliest)][:_NAMED]
