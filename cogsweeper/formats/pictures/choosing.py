"""Choosing the game among the grids that a picture holds."""

from dataclasses import replace
from itertools import islice

import numpy as np

from cogsweeper.errors import InputError
from cogsweeper.formats.pictures.blobs import rims_of
from cogsweeper.formats.pictures.labelling import Labelling, labelled
from cogsweeper.formats.pictures.locating import SIDES, Placing, placings
from cogsweeper.formats.pictures.pixels import Pixels
from cogsweeper.formats.pictures.tiles import looks_of
from cogsweeper.formats.pictures.unsure import NUMBERS, SURE

_BOARDS_TRIED = 3
_NO_BOARD = (
    "no Minesweeper board was found in this picture: its skin may be unknown, or its squares slanted or under 12 "
    "pixels wide. Type or paste the board as text instead, a line for each row, as in 012F#: 0 is an empty square, "
    "F a flag and # a covered square"
)


def labelling_of(pixels: Pixels, placing: Placing, is_classic: bool) -> Labelling:
    open_sides = [side in placing.cut + placing.flush for side in SIDES]
    return labelled(looks_of(pixels, placing.lattice), open_sides, is_classic)


def _with_needed_lines(pixels: Pixels, placing: Placing, is_classic: bool) -> tuple[Placing, Labelling]:
    """Where the numbers make far better sense with one more line of squares on a side, the board has that line."""
    labelling = labelling_of(pixels, placing, is_classic)
    for index, side in enumerate(SIDES):
        lattice = placing.lattice
        if side in placing.loose or (rims_of(labelling.broken)[index].sum() >= 2 and lattice.room(pixels)[index] > 0.9):
            left, top, right, bottom = (int(each == side) for each in SIDES)
            wider = lattice.part(-left, -top, lattice.columns + right, lattice.rows + bottom)
            grown = replace(placing, lattice=wider, doubtful=tuple(dict.fromkeys([*placing.doubtful, side])))
            relabelled = labelling_of(pixels, grown, is_classic)
            if relabelled.score > labelling.score + 2.5 * SURE:
                placing, labelling = grown, relabelled
    return placing, labelling


def best_board(pixels: Pixels, is_classic: bool) -> tuple[Placing, Labelling]:
    """Other grids, such as tables and keypads, are told from a game by numbers that do not suit their neighbours."""
    boards = []
    for rank, found in enumerate(islice(placings(pixels), _BOARDS_TRIED)):
        placing, labelling = _with_needed_lines(pixels, found, is_classic)
        is_sure = labelling.margins >= SURE
        is_number = np.isin(labelling.labels, NUMBERS)
        fitting, broken = (is_number & is_sure & ~labelling.broken).sum(), labelling.broken.sum()
        # A table's numbers can be made to fit by calling enough of them flags.
        is_forced = (labelling.overruled & np.char.isdigit(labelling.seen)).sum() > is_number.sum() / 2
        is_played = fitting > 3 + 2 * broken and not is_forced
        is_square = 0.85 < placing.lattice.across / placing.lattice.down < 1.18
        is_begun = rank == 0 and is_square and is_sure.mean() > 0.9 and is_sure.size >= 20 and broken <= 1
        if is_played or (is_begun and not is_forced):
            boards.append((fitting - 2 * broken, placing, labelling))
            if (fitting >= 8 or is_begun) and not broken:
                break
    if not boards:
        raise InputError(_NO_BOARD)
    return max(boards, key=lambda board: board[0])[1:]
