"""The squares that look unlike the others of their label, as under a pointer, a pen stroke or a tooltip.

A square is sound when other squares vouch for it by looking the same. The numbers here were set by hand, while
measuring on real and drawn screenshots and on damaged copies of them.
"""

import numpy as np

from cogsweeper.formats.pictures.appearance import CLEAR
from cogsweeper.formats.pictures.blobs import Indices, Mask, patches_of
from cogsweeper.formats.pictures.labels import COVERED, FLAG, ZERO, is_number
from cogsweeper.formats.pictures.likeness import face_distances, glyph_contrasts, shape_distances
from cogsweeper.formats.pictures.neighbours import count_around, forced_mines
from cogsweeper.formats.pictures.networks import Floats

_FEWEST_FOR_A_MEDIAN = 3
_SHAPE_TOLERANCE = 0.2
"""How far a square may differ from its label's template, as a share of the contrast of a glyph."""
_NOISE_FACTOR = 2.2
_MOST_SHAPE_TOLERANCE = 0.36
"""In a noisy picture the tolerance rises to this factor times the label's median difference, up to a limit."""

_FACE_STEP = 9
"""Faces within this many levels of colour are one face, and so are those that such steps join, as on a gradient."""
_FEWEST_IN_A_PATTERN = 3
_SHADE = 30
"""A mark lies in one place. A face belongs to the skin when so many squares have it on one colour of a chessboard, or
in places apart and within this many levels of colour of the commonest face."""


def outliers_among(thumbnails: Floats, labels: Indices, support: Floats) -> Mask:
    """Which squares nothing else on the board vouches for. All the arrays are by row and column.

    `support` is the network's probability for each square's label.
    """
    is_outlier = np.zeros(labels.shape, bool)
    contrasts = glyph_contrasts(thumbnails, labels)
    for label in np.unique(labels):
        members = labels == label
        is_outlier[members] = _has_other_shape(thumbnails[members], contrasts[members], support[members])

    sound_covered = (labels == COVERED) & ~is_outlier
    sound_empty = (labels == ZERO) & ~is_outlier
    sound_numbers = is_number(labels) & ~is_outlier
    is_outlier |= _has_other_face(thumbnails, sound_covered, vouchers=np.zeros_like(sound_covered))
    is_outlier |= _has_other_face(thumbnails, sound_empty, vouchers=sound_numbers)
    return is_outlier | _without_witness(labels, support, is_outlier)


def _has_other_shape(thumbnails: Floats, contrasts: Floats, support: Floats) -> Mask:
    """Which of one label's squares differ from its template: the median of those that the network sees clearly."""
    is_clear = support > CLEAR
    models = thumbnails[is_clear] if is_clear.any() else thumbnails
    if len(models) >= _FEWEST_FOR_A_MEDIAN:
        template = np.median(models, axis=0)
    else:
        template = thumbnails[support.argmax()]
    differences = shape_distances(thumbnails, template) / contrasts
    noise = np.median(differences) if len(differences) >= _FEWEST_FOR_A_MEDIAN else 0
    tolerance = np.clip(_NOISE_FACTOR * noise, _SHAPE_TOLERANCE, _MOST_SHAPE_TOLERANCE)
    differs: Mask = differences > tolerance
    return differs


def _has_other_face(thumbnails: Floats, members: Mask, vouchers: Mask) -> Mask:
    """Which members have a face that is not their commonest, nor a voucher's, nor part of the skin's pattern."""
    differs = np.zeros(members.shape, bool)
    if not members.any():
        return differs
    face_of = np.full(members.shape, -1)
    face_of[members | vouchers] = _faces_among(thumbnails[members | vouchers])
    commonest = np.bincount(face_of[members]).argmax()
    usual = np.median(thumbnails[members & (face_of == commonest)], axis=0)
    for face in np.setdiff1d(face_of[members], [commonest, *face_of[vouchers]]):
        squares = face_of == face
        is_scattered = patches_of(squares).max() >= _FEWEST_IN_A_PATTERN
        is_shade = np.median(face_distances(thumbnails[squares], usual)) <= _SHADE
        is_pattern = _is_chequered(squares) or (is_scattered and is_shade)
        if not is_pattern:
            differs |= squares
    return differs


def _faces_among(thumbnails: Floats) -> Indices:
    """A number for each thumbnail, shared by those that small steps of colour join."""
    leaders: list[int] = []
    leader_of = np.zeros(len(thumbnails), np.intp)
    left = np.arange(len(thumbnails))
    while len(left):
        is_near = face_distances(thumbnails[left], thumbnails[left[0]]) <= _FACE_STEP / 2
        leader_of[left[is_near]] = len(leaders)
        leaders.append(left[0])
        left = left[~is_near]

    face_of_leader = np.arange(len(leaders))
    for index, leader in enumerate(leaders):
        is_near = face_distances(thumbnails[leaders], thumbnails[leader]) <= _FACE_STEP
        joined = np.isin(face_of_leader, face_of_leader[is_near])
        face_of_leader[joined] = face_of_leader[index]
    return face_of_leader[leader_of]


def _is_chequered(squares: Mask) -> bool:
    """Whether there are several squares, all on one colour of a chessboard."""
    colours = np.argwhere(squares).sum(axis=1) % 2
    return len(colours) >= _FEWEST_IN_A_PATTERN and len(set(colours)) == 1


def _without_witness(labels: Indices, support: Floats, is_outlier: Mask) -> Mask:
    """The squares that match their label's template only because they are that template.

    When each square of a label lies beside a mark, the mark may run through them all. When a label has one square, it
    is believed only if it is a clear number, or a clear flag where the numbers need a mine: the network readily takes
    a pointer for a flag, and a click marker for a mine.
    """
    is_beside_mark = count_around(is_outlier) > 0
    is_plausible = is_number(labels) | (labels == ZERO) | (labels == COVERED)
    is_plausible |= (labels == FLAG) & forced_mines(labels)
    stands_alone = is_plausible & (support > CLEAR)
    unproven = np.zeros(labels.shape, bool)
    for label in np.unique(labels[~is_outlier]):
        members = (labels == label) & ~is_outlier
        if is_beside_mark[members].all():
            unproven |= members
        elif members.sum() == 1:
            unproven |= members & ~stands_alone
    return unproven
