"""Pairs of a number and a square that it might count, held as arrays so that a slip can be tried on all at once."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.audit.slips import COUNTED_TOO, COUNTED_TWICE, NEVER_COUNTED, OFFSETS_WITHIN_TWO, SIDES, Slip

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_VALUES_OF_A_PAIR = 7


class CluesAndSquares(NamedTuple):
    """A board's size, the squares on it that show numbers, and the squares to pair those with."""

    width: int
    height: int
    clues: Sequence[int]
    squares: Iterable[int]


class ClueSquarePairs:
    """A pair for each clue and each chosen square within two of it, across the edges too, board after board.

    Each array has one entry for each pair.
    """

    def __init__(self, boards: Iterable[CluesAndSquares]) -> None:
        self.clue_count = 0
        tables = [np.zeros((_VALUES_OF_A_PAIR, 0), np.int64)]
        for board in boards:
            tables.append(_pairs_on(board, first_index=self.clue_count))
            self.clue_count += len(board.clues)
        clue_index, clue_square, square, dx, dy, width, height = np.concatenate(tables, axis=1)

        self.clue_index: Numbers = clue_index
        """Which clue the pair is of, counting through all the boards."""
        self.clue_square: Numbers = clue_square
        self.square: Numbers = square

        clue_y, clue_x = np.divmod(clue_square, width)
        y, x = np.divmod(square, width)
        self.measures: dict[str, Numbers] = {
            "dx": dx,
            "dy": dy,
            "top": y,
            "bottom": height - 1 - y,
            "left": x,
            "right": width - 1 - x,
            "clue_top": clue_y,
            "clue_bottom": height - 1 - clue_y,
            "clue_left": clue_x,
            "clue_right": width - 1 - clue_x,
        }
        """What the conditions of a slip can depend on."""
        self._is_across: dict[str, Mask] = {
            "top": clue_y + dy < 0,
            "bottom": clue_y + dy >= height,
            "left": clue_x + dx < 0,
            "right": clue_x + dx >= width,
        }
        self._is_one_apart: Mask = np.maximum(abs(dx), abs(dy)) == 1
        self._affected: dict[Slip, Mask] = {}

    def affected_by(self, slip: Slip) -> Mask:
        """For each pair, whether the slip is about it: it meets one of the slip's conditions, or spans its edge."""
        if slip not in self._affected:
            masks = [self._is_across[side] for side in slip.crosses]
            for condition in slip.conditions:
                masks.append(np.all([self.measures[measure] == value for measure, value in condition], axis=0))
            self._affected[slip] = np.any(masks, axis=0)
        return self._affected[slip]

    def weights(self, slips: Collection[Slip]) -> Numbers:
        """For each pair, what a mine on its square adds to its number in an engine with these slips: 0, 1 or 2."""
        affected = {weight: np.zeros_like(self._is_one_apart) for weight in (NEVER_COUNTED, COUNTED_TOO, COUNTED_TWICE)}
        for slip in slips:
            if slip.conditions:
                affected[slip.weight] |= self.affected_by(slip)
        crossed = {side for slip in slips for side in slip.crosses}
        for side in SIDES:
            if side not in crossed:
                affected[NEVER_COUNTED] |= self._is_across[side]
        is_counted = (self._is_one_apart | affected[COUNTED_TOO]) & ~affected[NEVER_COUNTED]
        times = 1 + affected[COUNTED_TWICE]
        return np.asarray(is_counted * times, np.int64)


def _pairs_on(board: CluesAndSquares, first_index: int) -> Numbers:
    """One board's pairs, as the columns of a table. Its clues are numbered from `first_index`.

    The rows are the clue's number and square, the other square, the offset to it, and the board's width and height.
    """
    width, height, clues = board.width, board.height, board.clues
    offset_count = len(OFFSETS_WITHIN_TWO)
    clue_index = np.repeat(first_index + np.arange(len(clues)), offset_count)
    clue_square = np.repeat(np.array(clues, np.int64), offset_count)
    dx, dy = np.tile(np.transpose(OFFSETS_WITHIN_TWO), len(clues))

    clue_y, clue_x = np.divmod(clue_square, width)
    x = (clue_x + dx) % width
    y = (clue_y + dy) % height
    square = y * width + x

    is_chosen = np.zeros(width * height, np.bool_)
    is_chosen[list(board.squares)] = True
    table = np.stack([clue_index, clue_square, square, dx, dy, np.full_like(dx, width), np.full_like(dx, height)])
    return np.asarray(table[:, is_chosen[square]], np.int64)
