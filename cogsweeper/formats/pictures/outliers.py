"""The squares that look unlike the others of their label, as under a pointer, a pen stroke or a tooltip.

A square is sound when other squares vouch for it by looking the same. The numbers here were set by hand, while
measuring on real and drawn screenshots and on damaged copies of them.
"""

import numpy as np

from cogsweeper.formats.pictures.appearance import CLEAR
from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.faces import is_scattered, on_other_faces
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, ZERO, is_number
from cogsweeper.formats.pictures.likeness import (
    LEAST_CONTRAST,
    glyph_contrasts,
    shape_distances,
)
from cogsweeper.formats.pictures.neighbours import count_around, forced_mines
from cogsweeper.formats.pictures.networks import Floats

_FEWEST_FOR_A_MEDIAN = 3
_SHAPE_TOLERANCE = 0.2
"""How far a square may differ from its label's template, as a share of the contrast of a glyph."""
_NOISE_FACTOR = 2.2
_MOST_SHAPE_TOLERANCE = 0.36
"""In a noisy picture the tolerance rises to this factor times the label's median difference, up to a limit."""
_CLEAR_NUMBER_TOLERANCE = 0.28
"""The tolerance for a number that the network sees clearly, away from any mark. Two digits differ by more."""

_FEWEST_WITNESSES = 4
"""So many like squares of a number or a plain label vouch for each other, even beside marks."""
_LONE_NUMBER_ERROR = 0.005
_LONE_NUMBER_FACTOR = 4
"""The network's chance of error on a lone number may reach the first, or the second times that on the usual number."""


def outliers_among(thumbnails: Floats, labels: Indices, support: Floats) -> Mask:
    """Which squares nothing else on the board vouches for. All the arrays are by row and column.

    `support` is the network's probability for each square's label.
    """
    is_clear = support > CLEAR
    is_marked = _has_other_shape(thumbnails, labels, support)
    is_marked |= on_other_faces(thumbnails, labels, ~is_marked)
    is_marked = _spread_over_rare_labels(labels, is_marked)
    return is_marked | _lone_and_implausible(labels, is_clear, is_marked) | _lone_and_faint(labels, support, is_marked)


def _has_other_shape(thumbnails: Floats, labels: Indices, support: Floats) -> Mask:
    """Which squares differ from the template of their label by more than noise and scaling account for."""
    is_clear = support > CLEAR
    contrasts = glyph_contrasts(thumbnails, labels)
    differences = np.zeros(labels.shape, np.float32)
    differs = np.zeros(labels.shape, bool)
    for label in np.unique(labels):
        members = labels == label
        template = _template(thumbnails[members], support[members])
        differences[members] = shape_distances(thumbnails[members], template) / contrasts[members]
        differs |= members & (differences > _tolerance(differences[members]))
    # A template can be dimmed until it fits a square with nothing on it.
    is_drawn = ~np.isin(labels, (ZERO, COVERED))
    differs |= is_drawn & (contrasts <= LEAST_CONTRAST) & ~is_clear

    odd_numbers = differs & is_number(labels) & is_clear
    is_slight = odd_numbers & (differences <= _CLEAR_NUMBER_TOLERANCE)
    is_excusable = is_slight | _recurring(thumbnails, labels, contrasts, odd_numbers)
    is_marked = differs & ~is_excusable
    return is_marked | (is_excusable & (count_around(is_marked) > 0))


def _template(thumbnails: Floats, support: Floats) -> Floats:
    """How one label's squares should look: the median of those that the network sees clearly, or else the clearest."""
    is_clear = support > CLEAR
    models = thumbnails[is_clear] if is_clear.any() else thumbnails
    if len(models) < _FEWEST_FOR_A_MEDIAN:
        models = thumbnails[[support.argmax()]]
    template: Floats = np.median(models, axis=0)
    return template


def _tolerance(differences: Floats) -> float:
    """The most that a square may differ from its template, given how much each square of its label does."""
    noise = np.median(differences) if len(differences) >= _FEWEST_FOR_A_MEDIAN else 0
    return float(np.clip(_NOISE_FACTOR * noise, _SHAPE_TOLERANCE, _MOST_SHAPE_TOLERANCE))


def _recurring(thumbnails: Floats, labels: Indices, contrasts: Floats, candidates: Mask) -> Mask:
    """Which candidates share their label and shape with others in several places apart.

    Scaling by a fraction draws one glyph in a few ways, according to where its square falls among the pixels.
    """
    recurs = np.zeros(labels.shape, bool)
    for row, column in np.argwhere(candidates):
        twins = candidates & (labels == labels[row, column])
        differences = shape_distances(thumbnails[twins], thumbnails[row, column]) / contrasts[twins]
        twins[twins] = differences <= _SHAPE_TOLERANCE
        recurs[row, column] = is_scattered(twins)
    return recurs


def _spread_over_rare_labels(labels: Indices, is_marked: Mask) -> Mask:
    """The marked squares, and those of each rare label that is met only beside them, as more of a mark."""
    is_marked = is_marked.copy()
    while True:
        is_away = ~is_marked & (count_around(is_marked) == 0)
        is_common = (labels <= COVERED) & (_sound_counts(labels, is_marked) >= _FEWEST_WITNESSES)
        is_unvouched = ~is_marked & ~is_common & ~np.isin(labels, labels[is_away])
        if not is_unvouched.any():
            return is_marked
        is_marked |= is_unvouched


def _lone_and_implausible(labels: Indices, is_clear: Mask, is_marked: Mask) -> Mask:
    """The squares that have no other of their label to be compared with, and cannot be believed on their own.

    A clear number or a clearly plain square can. The network readily takes a pointer for a flag and a click marker for
    a mine, so of the rest only a board's one flag is believed, and only where the numbers need a mine. Two unclear
    flags or mines do not vouch for each other either, since any two blots are much alike.
    """
    sound_counts = _sound_counts(labels, is_marked)
    is_lone = ~is_marked & (sound_counts == 1)
    flags = labels == FLAG
    is_needed_flag = flags & forced_mines(labels) & (flags.sum() == 1)
    is_plausible = is_clear & ((labels <= COVERED) | is_needed_flag)
    is_unclear_pair = ~is_marked & (sound_counts == 2) & (labels > COVERED) & ~is_clear
    is_implausible: Mask = (is_lone & ~is_plausible) | is_unclear_pair
    return is_implausible


def _lone_and_faint(labels: Indices, support: Floats, is_marked: Mask) -> Mask:
    """The numbers that are met only once, and that the network sees far less clearly than the board's other numbers.

    A pointer on a 1 can pass for a 3 or a 4, and there may be no real one to compare it with.
    """
    numbers = is_number(labels) & ~is_marked
    if not numbers.any():
        return numbers
    chance_of_error = 1 - support
    allowed = max(_LONE_NUMBER_ERROR, _LONE_NUMBER_FACTOR * float(np.median(chance_of_error[numbers])))
    is_faint: Mask = numbers & (_sound_counts(labels, is_marked) == 1) & (chance_of_error > allowed)
    return is_faint


def _sound_counts(labels: Indices, is_marked: Mask) -> Indices:
    """For each square, how many unmarked squares have its label."""
    return np.bincount(labels[~is_marked], minlength=len(LABELS))[labels]
