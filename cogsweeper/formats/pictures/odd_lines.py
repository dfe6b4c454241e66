"""The outer lines of a board, as it was placed, that are really a header, a margin or a cover.

Such a line can pass for covered or empty squares, but never shows a clear number or flag. Dropping a line that is the
board's after all costs only some moves, since that side is then in doubt.
"""

from itertools import takewhile

import numpy as np

from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.labelling import MOST_MARKED, Labelling
from cogsweeper.formats.pictures.neighbours import count_around
from cogsweeper.formats.pictures.pixels import SIDES
from cogsweeper.formats.pictures.totals import usual_total
from cogsweeper.formats.pictures.unsure import FEWEST_UNFLOODED, unsure_squares
from cogsweeper.trace.reading import Side

NEARLY_ALL = 0.75
"""The share of a line that must look like the other squares, or unlike them, for the line to be judged."""
_MOST = 0.5
"""The share that is enough where the board, with that line, has the size of no standard level."""


def odd_lines(labelling: Labelling, is_classic: bool) -> dict[Side, int]:
    """For each side, how many of its outermost lines are not the board's. None are, unless the rest is understood."""
    lines = {side: _unlike_the_rest(labelling, side) for side in SIDES}
    if is_classic:
        for side, count in _past_a_broken_flood(labelling).items():
            lines[side] = max(lines[side], count)
    is_kept = _within(lines, labelling)
    is_understood = labelling.outliers[is_kept].sum() < MOST_MARKED * is_kept.sum()
    return lines if is_understood else dict.fromkeys(SIDES, 0)


def _within(lines: dict[Side, int], labelling: Labelling) -> Mask:
    """The squares that are left when so many lines are taken off each side."""
    is_kept = np.ones(labelling.labels.shape, bool)
    for side in SIDES:
        _from_side(is_kept, side)[: lines[side]] = False  # The lines are a view into `is_kept`.
    return is_kept


def _from_side(squares: Mask, side: Side) -> Mask:
    """The same squares, as lines from this side inwards."""
    lines = {"left": squares.T, "top": squares, "right": squares.T[::-1], "bottom": squares[::-1]}
    return lines[side]


def _is_plain(labelling: Labelling) -> Mask:
    """Where a square is taken to be covered or empty."""
    return np.isin(labelling.labels, ["0", "#"])


def _unsure(labelling: Labelling) -> Mask:
    """The squares that may be misread. Where all may be, only those that stand out tell one line from another."""
    unsure = unsure_squares(labelling)
    return labelling.outliers if unsure.all() else unsure


def _bare_lines(labelling: Labelling, side: Side) -> int:
    """How many lines lie outside the first that shows a sure number, flag or mine."""
    is_bare = _is_plain(labelling) | _unsure(labelling)
    return len(list(takewhile(np.all, _from_side(is_bare, side))))


def _bare_lines_up_to_last(labelling: Labelling, side: Side, is_odd: Mask) -> int:
    """How many lines lie from this side up to and including the innermost bare one that is odd."""
    odd = np.flatnonzero(is_odd[: _bare_lines(labelling, side)])
    return int(odd[-1]) + 1 if len(odd) else 0


def _unlike_the_rest(labelling: Labelling, side: Side) -> int:
    """How many outer lines are not believed.

    A line that is plain and unsure for most of its length shows the board to be misplaced. It goes, with all that lie
    outside it, and so do the next ones inside it if they are so much as unclear.
    """
    unsure = _unsure(labelling)
    is_level = usual_total(*unsure.shape) is not None
    least_share = NEARLY_ALL if is_level else _MOST

    def holds_along_lines(squares: Mask) -> Mask:
        holds: Mask = _from_side(squares, side).mean(axis=1) >= least_share
        return holds

    dropped = _bare_lines_up_to_last(labelling, side, holds_along_lines(unsure & _is_plain(labelling)))
    if not dropped:
        return 0
    if labelling.is_deciphered:
        return dropped  # The network is clear about nothing in such a skin.
    are_unclear = holds_along_lines(unsure | ~labelling.clear)
    bare_lines_inside = are_unclear[dropped : _bare_lines(labelling, side)]
    return dropped + len(list(takewhile(bool, bare_lines_inside)))


def _past_a_broken_flood(labelling: Labelling) -> dict[Side, int]:
    """For each side, how many outer lines must go before every empty square has opened its neighbours.

    None must in a game that leaves covered squares beside empty ones elsewhere too.
    """
    is_empty = labelling.labels == "0"
    lines = {side: _empty_lines_beside_covered(labelling, side) for side in SIDES}
    is_beside_empty = count_around(_within(lines, labelling) & is_empty) > 0
    for side in SIDES:
        lines[side] = max(lines[side], _covered_lines_beside_empty(labelling, side, is_beside_empty))
    is_kept = _within(lines, labelling)
    is_kept_covered = is_kept & (labelling.labels == "#")
    is_still_unflooded = is_kept & is_empty & (count_around(is_kept_covered) > 0)
    return dict.fromkeys(SIDES, 0) if is_still_unflooded.any() else lines


def _empty_lines_beside_covered(labelling: Labelling, side: Side) -> int:
    """How many outer lines seem empty, although the squares just inside them are covered."""
    empty = _from_side(labelling.labels == "0", side)
    covered = _from_side(labelling.labels == "#", side)
    unflooded = empty[:-1] & covered[1:]
    return _bare_lines_up_to_last(labelling, side, unflooded.sum(axis=1) >= FEWEST_UNFLOODED)


def _covered_lines_beside_empty(labelling: Labelling, side: Side, is_beside_empty: Mask) -> int:
    """How many outer lines seem wholly covered or flagged, although empty squares touch the innermost of them."""
    is_unopened = _from_side(np.isin(labelling.labels, ["#", "F"]), side).all(axis=1)
    is_touched = _from_side(is_beside_empty, side).sum(axis=1) >= FEWEST_UNFLOODED
    return _bare_lines_up_to_last(labelling, side, is_unopened & is_touched)
