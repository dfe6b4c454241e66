"""Which squares of a screenshot may have been misread."""

import numpy as np

from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.pixels import Lattice, Pixels

SURE = 3.5
"""The log odds by which a label must beat every other."""
NUMBERS = [*"12345678"]


def unsure_squares(pixels: Pixels, lattice: Lattice, labelling: Labelling) -> Mask:
    """By row and column, whether a square may show something other than its label."""
    unsure = (labelling.margins < SURE) | (labelling.overruled & (labelling.margins < 4 * SURE))
    if (labelling.inferred & np.isin(labelling.labels, NUMBERS)).sum() >= 5:
        # Meanings that were inferred from each other can all be wrong together, whatever their margins.
        unsure |= labelling.seen != "blank"
    flags, mines, covered = (labelling.labels == label for label in "F*#")
    if (flags & ~labelling.inferred).any() or flags.sum() > covered.sum():
        unsure |= flags & labelling.inferred  # a second kind of flag may be a covered square that is surely a mine
    if mines.sum() > covered.sum() and not flags.any():
        unsure |= mines  # some games draw a flag as a mine
    return unsure
