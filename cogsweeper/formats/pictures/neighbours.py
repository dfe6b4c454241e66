"""How well the label of each square suits the labels round it, by the rules of the game.

Scores are log probabilities. The numbers here were set by hand, while measuring on real and drawn screenshots.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, ONE_TO_EIGHT, ZERO, is_number
from cogsweeper.formats.pictures.networks import Floats

BROKEN = -6.0
"""The score of a number that cannot be right. It does not outweigh a clear view, so a faulty game is read as it is."""

_ZERO_BESIDE_FLAG = -4
_ZERO_BESIDE_COVERED = -2.5
"""A 0 opens its neighbours in nearly every game."""
_VARIANT_ZERO_BESIDE_COVERED = -1.5
"""Under variant rules it does so less often, and nothing else is known."""
_UNPROMPTED_FLAG = -1.5
"""For a flag with no uncovered neighbour: no number could have told the player of it."""
_USUAL_CROWD = 3
_CROWDING = -0.7
"""For each flag or mine beside another, beyond the usual crowd."""

_FLAG_IS_MINE = 0.98
_UNSEEN_IS_MINE = 0.2
_COVERED_IS_MINE = 0.28
_LEFT_OVER_IS_MINE = 0.9
_LEFT_OVER_SHARE = 0.3
"""The covered squares beside a number are unknown ground, or, this often, mines that were left over and not flagged."""
_LEAST_NUMBER_CHANCE = 0.01
_NUMBER_BONUS = 0.7
"""A number is weighed against being no number at all, which scores 0. With this, a likely one comes out ahead."""

_MOST_NEIGHBOURS = 8


class NeighbourRules:
    """The rules for one board.

    `is_legible` says by row and column whose labels count. Any other square may or may not be a mine, as may those
    beyond the `open_sides`, which say whether the board may go on at the left, top, right and bottom.
    """

    def __init__(self, is_legible: Mask, open_sides: list[bool], is_classic: bool) -> None:
        self._is_legible = is_legible
        self.is_classic = is_classic
        self._seen_neighbours = count_around(is_legible)
        is_unseen = np.pad(~is_legible, 1, constant_values=True)
        outer_lines = (is_unseen[:, 0], is_unseen[0], is_unseen[:, -1], is_unseen[-1])
        for is_open, line in zip(open_sides, outer_lines, strict=True):
            line &= is_open
        self._unseen_neighbours = count_around(is_unseen)[1:-1, 1:-1].astype(np.intp)

    def scores(self, boards: Indices) -> Floats:
        """A score for each square of a board of labels, or of a stack of such boards."""
        hidden = count_around((boards >= COVERED) & self._is_legible)
        scores: Floats
        if self.is_classic:
            flagged = count_around((boards >= FLAG) & self._is_legible)
            scores = _score_table()[boards, flagged, hidden - flagged, self._unseen_neighbours]
            scores[(boards == FLAG) & (hidden == self._seen_neighbours)] += _UNPROMPTED_FLAG
        else:
            scores = np.where((boards == ZERO) & (hidden > 0), _VARIANT_ZERO_BESIDE_COVERED, 0).astype(np.float32)
        return scores * self._is_legible


def forced_mines(labels: Indices) -> Mask:
    """The hidden squares beside a number that has only as many hidden neighbours as it needs mines."""
    is_hidden = labels >= COVERED
    is_tight = is_number(labels) & (count_around(is_hidden) == labels)
    return is_hidden & (count_around(is_tight) > 0)


def count_around(is_counted: Mask) -> NDArray[np.int8]:
    """How many of each square's neighbours are counted. The last two axes are the row and the column."""
    *stack, rows, columns = is_counted.shape
    padded = np.zeros((*stack, rows + 2, columns + 2), np.int8)
    padded[..., 1:-1, 1:-1] = is_counted
    in_columns = padded[..., :-2, :] + padded[..., 1:-1, :] + padded[..., 2:, :]
    in_blocks: NDArray[np.int8] = in_columns[..., :-2] + in_columns[..., 1:-1] + in_columns[..., 2:]
    return in_blocks - is_counted


@cache
def _score_table() -> Floats:
    """By a square's label, and by how many of its neighbours are flagged, covered and unseen."""
    counts = (_MOST_NEIGHBOURS + 1,) * 3
    table = np.zeros((len(LABELS), *counts), np.float32)
    for flagged, covered, unseen in np.ndindex(counts):
        if flagged + covered + unseen > _MOST_NEIGHBOURS:
            continue
        scores = table[:, flagged, covered, unseen]
        scores[ONE_TO_EIGHT] = _number_scores(flagged, covered, unseen)
        scores[FLAG:] = _CROWDING * max(0, flagged - _USUAL_CROWD)
        if flagged:
            scores[ZERO] = _ZERO_BESIDE_FLAG
        elif covered:
            scores[ZERO] = _ZERO_BESIDE_COVERED
    return table


def _number_scores(flagged: int, covered: int, unseen: int) -> NDArray[np.float64]:
    """The score of each number from 1 to 8, on a square with such neighbours."""
    in_covered = (1 - _LEFT_OVER_SHARE) * _binomial(covered, _COVERED_IS_MINE)
    in_covered += _LEFT_OVER_SHARE * _binomial(covered, _LEFT_OVER_IS_MINE)
    in_seen = np.convolve(_binomial(flagged, _FLAG_IS_MINE), in_covered)
    in_all = np.convolve(in_seen, _binomial(unseen, _UNSEEN_IS_MINE))
    chances = np.pad(in_all[1:], (0, _MOST_NEIGHBOURS + 1 - len(in_all)))
    if not chances.any():
        return np.full(_MOST_NEIGHBOURS, BROKEN)
    scores = np.log(chances / chances.sum() + _LEAST_NUMBER_CHANCE) + _NUMBER_BONUS
    return np.where(chances > 0, scores, BROKEN)


def _binomial(squares: int, chance: float) -> NDArray[np.float64]:
    """The probability of each count of mines among some squares, each of which is a mine with this chance."""
    counts = range(squares + 1)
    return np.array([comb(squares, mines) * chance**mines * (1 - chance) ** (squares - mines) for mines in counts])
