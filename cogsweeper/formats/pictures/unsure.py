"""Which squares of a screenshot may have been misread."""

import numpy as np

from cogsweeper.formats.pictures.blobs import Mask, patches_of
from cogsweeper.formats.pictures.labelling import MOST_MARKED, Labelling
from cogsweeper.formats.pictures.likeness import rim_colours
from cogsweeper.formats.pictures.neighbours import count_around

SURE = 3.5
"""The log odds by which a label must beat every other."""
NUMBERS = [*"12345678"]
FEWEST_UNFLOODED = 2
"""So many empty squares beside covered ones show that the board is misplaced. One is more likely a misreading."""

_SURE_AGAINST_THE_NETWORK = 4 * SURE
_FEWEST_INFERRED_IN_A_STRANGE_SKIN = 5
_FEWEST_TROUBLED_DIGITS = 6
_MOST_TROUBLED = 2 / 3
"""One mark spoils fewer digits than the first, or else a smaller share of them than the second."""
_FEWEST_MINES_IN_A_LOST_GAME = 3
_PLAINLY_RED = 80
"""By how many levels of colour red must exceed green and blue."""


def unsure_squares(labelling: Labelling) -> Mask:
    """By row and column, whether a square may show something other than its label."""
    if labelling.outliers.mean() >= MOST_MARKED:
        # Where so little looks as it should, the squares that do agree may be wrong together.
        return np.ones_like(labelling.outliers)
    if labelling.is_untouched:
        # The only rival reading has every square empty, and that is no game.
        return labelling.outliers.copy()
    needed_margins = np.where(labelling.overruled, _SURE_AGAINST_THE_NETWORK, SURE)
    is_close_call = labelling.margins < needed_margins
    if _are_glyphs_misunderstood(labelling, is_close_call):
        return np.ones_like(labelling.outliers)
    is_odd = is_close_call | labelling.outliers
    is_odd &= ~_exploded_mine(labelling, is_odd)
    return is_odd | _in_a_strange_skin(labelling) | _ambiguous_mines(labelling)


def unflooded_squares(labelling: Labelling) -> Mask:
    """Each patch of blank squares that was read as empty, but has covered ones along it.

    A classic game would have opened those, so the patch may be the page beside the board.
    """
    is_blank_zero = (labelling.labels == "0") & (labelling.seen != "0")
    is_surely_covered = (labelling.labels == "#") & ~unsure_squares(labelling)
    patch_of = patches_of(is_blank_zero)
    beside_covered = patch_of[is_blank_zero & (count_around(is_surely_covered) > 0)]
    patches, contacts = np.unique(beside_covered, return_counts=True)
    return np.isin(patch_of, patches[contacts >= FEWEST_UNFLOODED])


def _exploded_mine(labelling: Labelling, is_odd: Mask) -> Mask:
    """The mine that lost the game, which looks odd because it is drawn on red. A game has only one."""
    mines = (labelling.labels == "*") & (labelling.seen == "*")
    red, green, blue = np.moveaxis(rim_colours(labelling.thumbnails), -1, 0)
    is_on_red = red - np.maximum(green, blue) > _PLAINLY_RED
    exploded: Mask = mines & is_on_red
    is_lost_game = (mines & ~is_odd).sum() >= _FEWEST_MINES_IN_A_LOST_GAME
    # Red on a second square is more likely a pen's or a click marker's.
    is_only_red = is_on_red.sum() == 1
    return exploded if is_lost_game and is_only_red else np.zeros_like(exploded)


def _are_glyphs_misunderstood(labelling: Labelling, is_close_call: Mask) -> bool:
    """Whether most of the digits that the network saw were doubted or called something else.

    That happens when the grid is a little off, and then a digit that falls between two squares is not seen at all.
    """
    digits = np.isin(labelling.seen, NUMBERS)
    troubled = digits & (is_close_call | labelling.outliers | labelling.overruled)
    return bool(troubled.sum() >= _FEWEST_TROUBLED_DIGITS and troubled.sum() > _MOST_TROUBLED * digits.sum())


def _in_a_strange_skin(labelling: Labelling) -> Mask:
    """Where many numbers were inferred, every drawn square, unless the skin was deciphered.

    Meanings that were inferred from each other can all be wrong together, whatever their margins.
    """
    inferred_numbers = labelling.inferred & np.isin(labelling.labels, NUMBERS) & ~labelling.outliers
    if labelling.is_deciphered or inferred_numbers.sum() < _FEWEST_INFERRED_IN_A_STRANGE_SKIN:
        return np.zeros_like(inferred_numbers)
    is_drawn: Mask = labelling.seen != "blank"
    return is_drawn


def _ambiguous_mines(labelling: Labelling) -> Mask:
    """The flags that may be covered squares, and the mines that may be flags. The numbers cannot tell these apart."""
    flags, mines, covered = (labelling.labels == label for label in "F*#")
    ambiguous = np.zeros(flags.shape, bool)
    has_seen_flags = (flags & ~labelling.inferred).any()
    if has_seen_flags or flags.sum() > covered.sum():
        # A second kind of flag, or too common a one, may be a covered square that is surely a mine.
        ambiguous |= flags & labelling.inferred
    if mines.sum() > covered.sum() and not flags.any():
        # Some games draw a flag as a mine.
        ambiguous |= mines
    return ambiguous
