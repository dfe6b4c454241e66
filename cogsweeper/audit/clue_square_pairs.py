"""What numbers were seen, as pairs of a number and a square that it might count; and what slips make of each pair."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from cogsweeper.audit.slips import ADDED, LEFT_OUT, NEAR, SIDES, TWICE, Slip

Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


class ClueSquarePairs:
    """One entry for each of the `clues` and each of the `squares` near it, across the edges too, board after board."""

    def __init__(self, boards: Iterable[tuple[int, int, Sequence[int], Iterable[int]]]) -> None:
        """Each board is its width, its height, its clues and its squares."""
        parts, self.clues = [np.zeros((9, 0), np.int64)], 0
        for width, height, clues, squares in boards:
            wanted = np.zeros(width * height, np.bool_)
            wanted[list(squares)] = True
            index, place = np.repeat([np.arange(len(clues)), clues], len(NEAR), axis=1).astype(np.int64)
            dx, dy = np.tile(np.transpose(NEAR), len(clues))
            clue_y, clue_x = np.divmod(place, width)
            square = (clue_y + dy) % height * width + (clue_x + dx) % width
            sizes = np.full_like(dx, width), np.full_like(dx, height)
            parts.append(
                np.stack([index + self.clues, square, place, clue_x, clue_y, dx, dy, *sizes])[:, wanted[square]]
            )
            self.clues += len(clues)
        self.clue, self.square, self.place, clue_x, clue_y, dx, dy, widths, heights = np.concatenate(parts, axis=1)
        self.measures: dict[str, Numbers] = {"dx": dx, "dy": dy}
        for lead, x, y in (("clue_", clue_x, clue_y), ("", self.square % widths, self.square // widths)):
            distances = y, heights - 1 - y, x, widths - 1 - x
            self.measures |= {lead + side: distance for side, distance in zip(SIDES, distances, strict=True)}
        past = clue_y + dy < 0, clue_y + dy >= heights, clue_x + dx < 0, clue_x + dx >= widths
        self._past = dict(zip(SIDES, past, strict=True))
        self._usual = np.maximum(abs(dx), abs(dy)) == 1
        self._masks: dict[Slip, Mask] = {}

    def touched_by(self, slip: Slip) -> Mask:
        if slip not in self._masks:
            masks = [self._past[side] for side in slip.crosses]
            masks += [
                np.all([self.measures[measure] == value for measure, value in case], axis=0) for case in slip.cases
            ]
            self._masks[slip] = np.any(masks, axis=0)
        return self._masks[slip]

    def weights(self, slips: Iterable[Slip]) -> Numbers:
        """What a mine adds to the number, for each pair."""
        touched = {weight: np.zeros_like(self._usual) for weight in (LEFT_OUT, ADDED, TWICE)}
        for slip in slips:
            if slip.cases:
                touched[slip.weight] |= self.touched_by(slip)
        for side in set(SIDES).difference(*(slip.crosses for slip in slips)):
            touched[LEFT_OUT] |= self._past[side]
        counted = (self._usual | touched[ADDED]) & ~touched[LEFT_OUT]
        return np.asarray(counted * (1 + touched[TWICE]), np.int64)
