"""How well each label suits the pixels of each look, whatever lies round its squares.

Scores are log probabilities. The numbers here were set by hand, while measuring on real and drawn screenshots.
"""

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.labels import COVERED, LABELS, ZERO
from cogsweeper.formats.pictures.networks import GLYPHS, Floats
from cogsweeper.formats.pictures.tiles import Looks, rims

CLEAR = 0.9
"""The network's probability for a label, above which it sees that label clearly."""

_MEANINGS = {
    "blank": {"#": 0.5, "0": 0.5},
    "picture": {"F": 0.45, "#": 0.2, "0": 0.2, "?": 0.03, "*": 0.02} | dict.fromkeys("1234", 0.01),
    "*": {"*": 1, "F": 0.02, "#": 0.004, "0": 0.004},
    "?": {"?": 1, "#": 0.004},
}
"""What a glyph may stand for, where that is not only itself."""
_RARITY = {"5": 0.6, "6": 0.3, "7": 0.1, "8": 0.05, "?": 0.2, "*": 0.3}
"""How much less often than the others these labels are met."""
_LEAST_CHANCE = 4e-4
"""What is left for a label that the network rules out, so that the rest of the board can still speak for it."""

_NETWORK_WEIGHT = 0.25
_MOST_NETWORK_ODDS = 4
"""One square says little about whether it is covered, so the network's log odds of that are capped and scaled down."""
_NUMBER_CHANCE = 0.7
"""A look is taken to show the face of an uncovered square when it is this likely to be a number."""
_FACE_NOISE = 1.5
"""Levels of colour that are added to each difference between faces, so that its logarithm ignores smaller ones."""
_NUMBERS_SHARE = 0.25
"""The share of the numbers that must have a face for it to be theirs. A few may be letters on a tooltip."""
_FACE_QUANTILES = (0.01, 0.9)
"""The plain squares that stand for the nearest face and the farthest. A few far ones may be under a pointer."""
_TWO_FACES = 0.9
"""Plain squares have two faces when their log distances from the numbers' face spread this widely."""
_TWO_FACES_WEIGHT = 3
_TWO_FACES_LIMITS = (-2.5, 1.5)
"""With two faces, how fast the log odds of being covered grow with the log distance, and their bounds."""
_SAME_FACE = 6
"""With one face, the levels of colour within which it is likelier to be the numbers' face than not."""
_NO_NUMBERS_ODDS = 1
"""The log odds that a plain square is covered on a board that shows no number."""
_ONLY_FACE_ODDS = 6
"""The same where every plain square has one face, and no classic rule can tell what it means. A game in progress has
covered squares, but need have no empty ones."""


def support_for(labels: Indices, looks: Looks) -> Floats:
    """By row and column, the network's probability for a glyph that is usual for the square's label."""
    is_usual = np.array(GLYPHS) == np.array([*LABELS])[:, None]
    is_usual[[ZERO, COVERED], GLYPHS.index("blank")] = True
    support: Floats = (looks.glyphs[looks.of_square] * is_usual[labels]).sum(axis=-1)
    return support


def appearance_scores(looks: Looks, is_classic: bool) -> Floats:
    """By look and label."""
    meanings = [_MEANINGS.get(glyph, {glyph: 1}) for glyph in GLYPHS]
    label_given_glyph = np.array([[meaning.get(label, 0) for label in LABELS] for meaning in meanings])
    rarities = [_RARITY.get(label, 1) for label in LABELS]
    scores: Floats = np.log((looks.glyphs @ label_given_glyph + _LEAST_CHANCE) * rarities)

    odds_of_covered = _NETWORK_WEIGHT * looks.covered.clip(-_MOST_NETWORK_ODDS, _MOST_NETWORK_ODDS)
    odds_of_covered += _odds_from_faces(looks, is_classic)
    scores[:, COVERED] += np.minimum(odds_of_covered, 0)
    scores[:, ZERO] -= np.maximum(odds_of_covered, 0)
    return scores


def _odds_from_faces(looks: Looks, is_classic: bool) -> Floats:
    """For each look, the log odds that it is covered and not empty. An empty square has the face of the numbers."""
    chance_of_number = looks.glyphs[:, GLYPHS.index("1") : GLYPHS.index("8") + 1].sum(axis=1)
    is_number = chance_of_number > _NUMBER_CHANCE
    if not is_number.any():
        return np.full(len(is_number), _NO_NUMBERS_ODDS, np.float32)

    faces = rims(looks.sketches)
    differences = np.abs(faces[:, None] - faces[is_number]).max(axis=2)
    to_number_looks = np.median(differences, axis=2)
    sizes = np.bincount(looks.of_square.ravel())
    to_numbers = np.repeat(to_number_looks, sizes[is_number], axis=1)
    log_distances = np.log(np.quantile(to_numbers, _NUMBERS_SHARE, axis=1, method="lower") + _FACE_NOISE)
    of_plain_squares = log_distances[looks.of_square[looks.is_plain[looks.of_square]]]
    nearest, farthest = np.quantile(of_plain_squares, _FACE_QUANTILES) if len(of_plain_squares) else (0, 0)
    if farthest - nearest > _TWO_FACES:
        midway = (nearest + farthest) / 2
        odds = (_TWO_FACES_WEIGHT * (log_distances - midway)).clip(*_TWO_FACES_LIMITS)
    elif is_classic:
        odds = (log_distances - np.log(_SAME_FACE)).clip(-1, 1)
    else:
        odds = np.full_like(log_distances, _ONLY_FACE_ODDS)
    of_plain_looks: Floats = odds * looks.is_plain
    return of_plain_looks
