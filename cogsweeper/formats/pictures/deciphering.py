"""Reading a skin whose drawings the network does not know, as one solves a cryptogram.

Squares that look the same show one drawing. A key gives each drawing a label, and the best key is the one under which
the numbers suit their neighbours. Scores are log probabilities, and the costs here were set by hand.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from cogsweeper.formats.pictures.appearance import appearance_scores
from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, MINE, ONE_TO_EIGHT, QUESTION, ZERO, is_number
from cogsweeper.formats.pictures.likeness import alike_groups, glyph_contrasts, rim_colours, shape_distances
from cogsweeper.formats.pictures.margins import LIKE_COLOUR
from cogsweeper.formats.pictures.neighbours import BROKEN, NeighbourRules, count_around
from cogsweeper.formats.pictures.networks import Floats, strongest
from cogsweeper.formats.pictures.tiles import Looks, kinds_of

_MOST_DRAWINGS = 20
"""A skin has about a dozen. Many more mean that noise or scaling has drawn one thing in several ways."""
_DRAWINGS_TRIED_AS_HIDDEN = 6
"""The search starts from each choice of the covered square and the flag among so many of the commonest drawings."""
_ROUNDS = 3
_DISTINCT = 0.3
"""Drawings that differ by less, as a share of their contrast, may be one thing that is drawn on two grounds."""
_MISMATCH_COST = 2
"""For each square whose drawing shares the label of a commoner and distinct one, or lacks that of a like one."""
_QUESTION_COST = 1.5
"""For each question mark, since few players use them."""
_GAP_COST = 2
"""For each square of a number whose predecessor is missing from the board, as a 3 is where there is no 2."""
_RULED_OUT = -1e4
_FEWEST_SQUARES = 3
"""A rarer drawing can suit its neighbours by chance."""
_FAINT = 0.4
"""As a share of the contrast of the other squares with that number."""
_FEWEST_IN_AN_OPENING = 6
"""So many empty squares, none of which touches a hidden one, are seldom met in a grid that is no game."""


class Deciphered(NamedTuple):
    """Each array is by row and column."""

    score: float
    labels: Indices
    rivals: Floats
    """For each other label, by how much the score would change if the square's drawing had it."""
    is_proven: Mask
    """Where the drawing is common, has its label to itself and its like, and if it is a number can be no other."""


def deciphered(looks: Looks, thumbnails: Floats, rules: NeighbourRules) -> Deciphered | None:
    """The board under the best key, or None if that does not show it to be a game."""
    drawing_of = _drawings(looks, thumbnails)
    sizes = np.bincount(drawing_of.ravel())
    if len(sizes) > _MOST_DRAWINGS:
        return None
    cryptogram = _Cryptogram(drawing_of, looks, thumbnails, rules)
    key = cryptogram.best_key()
    labels = key[drawing_of]
    least_room = _least_room(drawing_of, key)
    proven_numbers = _proven_numbers(key, least_room)
    if not _is_a_game(labels, proven_numbers, rules) or _is_inside_out(labels, thumbnails):
        return None
    is_common = sizes >= _FEWEST_SQUARES
    # Blur can make a 2 much like a 1, so a second drawing of a number must be pinned by a square of its own.
    is_pinned = np.isin(key, proven_numbers) & (least_room == key)
    is_unproven_number = is_number(key) & ~is_pinned
    is_proven = is_common & ~is_unproven_number & ~cryptogram.mismatches(key)
    is_believed = is_proven[drawing_of] & ~_faint_numbers(labels, thumbnails)
    return Deciphered(cryptogram.score(key), labels, cryptogram.rivals(key)[drawing_of], is_believed)


def _is_a_game(labels: Indices, proven_numbers: list[int], rules: NeighbourRules) -> bool:
    """Whether every number fits, and by more than chance. Any grid may have one drawing that passes for a 1."""
    if (rules.scores(labels) <= BROKEN).any():
        return False
    is_empty = labels == ZERO
    touches_hidden = count_around(labels >= COVERED) > 0
    has_opening = is_empty.sum() >= _FEWEST_IN_AN_OPENING and not touches_hidden[is_empty].any()
    return 2 in proven_numbers or (1 in proven_numbers and bool(has_opening))


def _is_inside_out(labels: Indices, thumbnails: Floats) -> bool:
    """Whether the numbers have the face of the covered squares, and not that of the empty ones.

    A wall of 1s suits its neighbours about as well when those two are swapped.
    """
    kinds = (is_number(labels), labels == ZERO, labels == COVERED)
    if not all(kind.any() for kind in kinds):
        return False
    of_numbers, of_empty, of_covered = (np.median(rim_colours(thumbnails[kind]), axis=0) for kind in kinds)
    return bool(strongest(of_numbers - of_empty) > strongest(of_numbers - of_covered) + LIKE_COLOUR)


def _faint_numbers(labels: Indices, thumbnails: Floats) -> Mask:
    """The numbers that are far fainter than their like. Any drawing can be dimmed to fit a blank square."""
    contrasts = glyph_contrasts(thumbnails, labels)
    is_faint = np.zeros(labels.shape, bool)
    for number in np.unique(labels[is_number(labels)]):
        members = labels == number
        is_faint |= members & (contrasts < _FAINT * np.median(contrasts[members]))
    return is_faint


def _drawings(looks: Looks, thumbnails: Floats) -> Indices:
    """By row and column, the number of each square's drawing. The commonest is 0, the next 1, and so on.

    Plain squares have no shape to compare, so they are told apart by their colours.
    """
    is_plain = looks.is_plain[looks.of_square]
    shape_of = alike_groups(thumbnails, np.where(is_plain, COVERED, FLAG))
    unranked = np.where(is_plain, -1 - kinds_of(looks)[looks.of_square], shape_of)
    _, drawing_of, sizes = np.unique(unranked.ravel(), return_inverse=True, return_counts=True)
    rank_of = np.argsort(np.argsort(-sizes, kind="stable"))
    return rank_of[drawing_of].reshape(is_plain.shape)


def _least_room(drawing_of: Indices, key: Indices) -> Indices:
    """By drawing, the fewest neighbours that could be mines round any square that shows it.

    No side of the board has been confirmed yet, so there may be mines beyond each of them.
    """
    is_hidden = np.pad(key[drawing_of] >= COVERED, 1, constant_values=True)
    room = count_around(is_hidden)[1:-1, 1:-1]
    return np.array([room[drawing_of == drawing].min() for drawing in range(len(key))])


def _proven_numbers(key: Indices, least_room: Indices) -> list[int]:
    """The numbers that need neither chance nor the player's flags to be told from the others.

    A drawing that somewhere has just one hidden neighbour must be the 1. Another that somewhere has just two must then
    be the 2, and so on.
    """
    proven = []
    for number in range(ONE_TO_EIGHT.start, ONE_TO_EIGHT.stop):
        commonest_drawing = np.argmax(key == number)
        if number not in key or least_room[commonest_drawing] != number:
            break
        proven.append(number)
    return proven


def _distances(samples: Floats) -> Floats:
    """Between each two of some thumbnails, as a share of their contrast."""
    contrasts = glyph_contrasts(samples, np.full(len(samples), FLAG))
    from_each = np.array([shape_distances(samples, sample) / contrasts for sample in samples])
    apart: Floats = np.maximum(from_each, from_each.T)
    return apart


class _Cryptogram:
    """Scores and improves the keys for one board. A key is an array of labels, by drawing."""

    def __init__(self, drawing_of: Indices, looks: Looks, thumbnails: Floats, rules: NeighbourRules) -> None:
        self._drawing_of = drawing_of
        self._rules = rules
        sizes = np.bincount(drawing_of.ravel())
        members = drawing_of.ravel() == np.arange(len(sizes))[:, None]
        look_of = looks.of_square.ravel()
        first_squares = members.argmax(axis=1)
        self._sizes = sizes
        self._is_plain = looks.is_plain[look_of[first_squares]]

        # The network has shown that it does not know this skin, so it gets one vote on a drawing, however common.
        self._appearance = members @ appearance_scores(looks, rules.is_classic)[look_of] / sizes[:, None]
        self._appearance[:, QUESTION] -= _QUESTION_COST * sizes
        # A shown mine suits the numbers just as a flag does, and only the flag is safe to assume.
        self._appearance[:, MINE] = _RULED_OUT
        self._appearance[np.ix_(self._is_plain, ~np.isin(np.arange(len(LABELS)), (ZERO, COVERED)))] = _RULED_OUT

        samples = thumbnails[np.unravel_index(first_squares, drawing_of.shape)]
        self._are_distinct = _distances(samples) > _DISTINCT
        is_commoner = np.tri(len(sizes), k=-1, dtype=bool)
        self._are_compared = is_commoner & ~np.outer(self._is_plain, self._is_plain)

    def best_key(self) -> Indices:
        """The best key that is reached by giving each drawing in turn its best label, from several starts."""
        keys = self._starts()
        for _ in range(_ROUNDS):
            for drawing in range(keys.shape[1]):
                keys[:, drawing] = self._scores_by_label(keys, drawing).argmax(axis=1)
            keys = np.unique(keys, axis=0)
        best: Indices = keys[self._scores(keys).argmax()]
        return best

    def score(self, key: Indices) -> float:
        return float(self._scores(key))

    def rivals(self, key: Indices) -> Floats:
        """By drawing and label, the gain from giving the drawing that label; minus infinity for its own."""
        scores = [self._scores_by_label(key[None], drawing)[0] for drawing in range(len(key))]
        gains: Floats = np.array(scores) - self._scores(key)
        gains[np.arange(len(key)), key] = -np.inf
        return gains

    def mismatches(self, keys: Indices) -> Mask:
        """Whether each drawing has the label of a commoner one that is distinct, or lacks that of one that is not."""
        have_one_label = keys[..., :, None] == keys[..., None, :]
        is_mismatched: Mask = ((have_one_label == self._are_distinct) & self._are_compared).any(axis=-1)
        return is_mismatched

    def _starts(self) -> Indices:
        """A key for each choice of the covered square and the flag, if any.

        Every other drawing starts as an 8, which is uncovered and keeps no likelier number from being taken.
        """
        count = len(self._is_plain)
        commonest = range(min(count, _DRAWINGS_TRIED_AS_HIDDEN))
        choices = [*permutations(commonest, 2), *((drawing, drawing) for drawing in commonest)]
        keys = np.tile(np.where(self._is_plain, ZERO, LABELS.index("8")), (len(choices), 1))
        for key, (covered, flag) in zip(keys, choices, strict=True):
            key[flag] = FLAG
            key[covered] = COVERED
        return keys

    def _scores_by_label(self, keys: Indices, drawing: int) -> Floats:
        """By key and label, the key's score if one drawing had that label."""
        trials = np.repeat(keys[:, None], len(LABELS), axis=1)
        trials[..., drawing] = np.arange(len(LABELS))
        return self._scores(trials)

    def _scores(self, keys: Indices) -> Floats:
        """The score of each key. The last axis is the drawing."""
        scores: Floats = self._appearance[np.arange(keys.shape[-1]), keys].sum(axis=-1)
        scores -= _MISMATCH_COST * self.mismatches(keys) @ self._sizes
        has_predecessor = (keys[..., :, None] - 1 == keys[..., None, :]).any(axis=-1)
        is_after_gap = is_number(keys) & (keys > 1) & ~has_predecessor
        scores -= _GAP_COST * is_after_gap @ self._sizes
        scores += self._rules.scores(keys[..., self._drawing_of]).sum(axis=(-2, -1))
        return scores
