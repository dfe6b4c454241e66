"""The labels that a square of a screenshot can get. Arrays hold a label as its index in `LABELS`."""

from cogsweeper.formats.pictures.blobs import Indices, Mask

LABELS = "012345678#?F*"
"""As in board text. The order matters: uncovered squares, then covered ones, then those that stand for a mine."""
ZERO, COVERED, QUESTION, FLAG, MINE = (LABELS.index(label) for label in "0#?F*")
ONE_TO_EIGHT = slice(ZERO + 1, COVERED)


def is_number(labels: Indices) -> Mask:
    """Which labels are numbers from 1 to 8."""
    return (labels > ZERO) & (labels < COVERED)
