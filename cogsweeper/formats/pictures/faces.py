"""The squares whose face is wrong for their label, as under a tooltip, a tint or a stroke that passes for a digit.

The numbers here were set by hand, while measuring on real and drawn screenshots and on damaged copies of them.
"""

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices, Mask, patches_of
from cogsweeper.formats.pictures.labels import COVERED, ZERO, is_number
from cogsweeper.formats.pictures.likeness import grounds_of, rim_distances
from cogsweeper.formats.pictures.networks import Floats

_RIM_TOLERANCE = 12
"""In levels of colour. In some skins only a bevel tells a covered square from an empty one."""
_FACE_STEP = 9
"""Faces within this many levels of colour are one face, and so are those that such steps join, as on a gradient."""
_FEWEST_IN_A_PATTERN = 3
"""A mark lies in one place, so what recurs in this many places apart belongs to the skin or to its scaling."""
_SHADE = 30
"""The most levels of colour by which a skin shades its faces at random."""
_CLEARLY_NEARER = 15
"""By how many levels of colour a number's face must be nearer to the covered squares' than to its label's."""


def on_other_faces(thumbnails: Floats, labels: Indices, is_sound: Mask) -> Mask:
    """Which of the squares that seem sound have a face that does not suit their label. All are by row and column."""
    numbers = is_number(labels) & is_sound
    covered = (labels == COVERED) & is_sound
    empty = (labels == ZERO) & is_sound
    return (
        _has_other_face(thumbnails, covered, vouchers=np.zeros_like(covered))
        | _has_other_face(thumbnails, empty, vouchers=numbers)
        | _has_other_rim(thumbnails, covered, numbers)
        | _has_other_rim(thumbnails, empty, numbers)
        | _on_a_covered_face(thumbnails, labels, numbers, covered)
    )


def _has_other_face(thumbnails: Floats, members: Mask, vouchers: Mask) -> Mask:
    """Which members have a face that is not their commonest, nor a voucher's, nor part of the skin's pattern."""
    differs = np.zeros(members.shape, bool)
    if not members.any():
        return differs
    grounds = grounds_of(thumbnails)
    face_of = np.full(members.shape, -1)
    face_of[members | vouchers] = _faces_among(grounds[members | vouchers])
    commonest = np.bincount(face_of[members]).argmax()
    usual_ground = grounds[face_of == commonest].mean(axis=0)
    for face in np.setdiff1d(face_of[members], [commonest, *face_of[vouchers]]):
        squares = face_of == face
        is_shade = np.linalg.norm(grounds[squares].mean(axis=0) - usual_ground) <= _SHADE
        is_pattern = _is_chequered(squares) or (is_shade and is_scattered(squares))
        if not is_pattern:
            differs |= squares
    return differs


def _has_other_rim(thumbnails: Floats, members: Mask, numbers: Mask) -> Mask:
    """Which members have the colour of the numbers' face, so that only a rim can show what they are, and an odd rim."""
    differs = np.zeros(members.shape, bool)
    if not members.any() or not numbers.any():
        return differs
    ground_of_numbers = np.median(grounds_of(thumbnails[numbers]), axis=0)
    has_their_colour = np.linalg.norm(grounds_of(thumbnails[members]) - ground_of_numbers, axis=-1) <= _FACE_STEP
    differs[members] = has_their_colour & (rim_distances(thumbnails[members]) > _RIM_TOLERANCE)
    return differs


def _on_a_covered_face(thumbnails: Floats, labels: Indices, numbers: Mask, covered: Mask) -> Mask:
    """Which numbers lie on the colour of covered squares, unlike others of their label: a stroke may pass for a 1."""
    misplaced = np.zeros(labels.shape, bool)
    if not covered.any():
        return misplaced
    grounds = grounds_of(thumbnails)
    from_covered = np.linalg.norm(grounds - np.median(grounds[covered], axis=0), axis=-1)
    for label in np.unique(labels[numbers]):
        members = numbers & (labels == label)
        from_own = np.linalg.norm(grounds - np.median(grounds[members], axis=0), axis=-1)
        misplaced |= members & (from_own > from_covered + _CLEARLY_NEARER)
    return misplaced


def _faces_among(grounds: Floats) -> Indices:
    """A number for each colour, shared by those that small steps join."""
    colours, colour_of = np.unique(grounds.round(), axis=0, return_inverse=True)
    face_of_colour = np.arange(len(colours))
    for index, colour in enumerate(colours):
        is_near = np.linalg.norm(colours - colour, axis=1) <= _FACE_STEP
        joined = np.isin(face_of_colour, face_of_colour[is_near])
        face_of_colour[joined] = face_of_colour[index]
    return face_of_colour[colour_of.ravel()]


def is_scattered(squares: Mask) -> bool:
    """Whether the squares lie in too many places apart to be under one mark."""
    return bool(patches_of(squares).max() >= _FEWEST_IN_A_PATTERN)


def _is_chequered(squares: Mask) -> bool:
    """Whether there are several squares, all on one colour of a chessboard."""
    colours = np.argwhere(squares).sum(axis=1) % 2
    return len(colours) >= _FEWEST_IN_A_PATTERN and len(set(colours)) == 1
