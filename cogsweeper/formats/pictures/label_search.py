"""The search for the labels that best suit a board's pixels and the rules of the game.

Squares are labelled in groups. A group is the squares of one look, with plain ones parted into the patches that they
form. A labelling's score is a sum of log probabilities: for each group's appearance, for groups that look alike yet
differ in label, and for each square's neighbours. The numbers here were set by hand, while measuring on real and drawn
screenshots.
"""

import numpy as np

from cogsweeper.formats.pictures.appearance import appearance_scores
from cogsweeper.formats.pictures.blobs import Indices, patches_of
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, ONE_TO_EIGHT, QUESTION, ZERO
from cogsweeper.formats.pictures.neighbours import NeighbourRules
from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.formats.pictures.tiles import Looks, distances

_SIZE_WEIGHT = 0.3
"""The network makes one mistake on every square of a look, so a group's weight grows by this times its log size."""
_PLAIN_FLAG_COST = 4
"""For each plain square that is called a flag or a mine. One that must be a mine suits the numbers as a flag would."""
_PLAIN_NUMBER_COST = 6
"""For each plain square that is called a number. The first costs half, as one number may be hidden or faint."""
_USUAL_QUESTIONS = 8
_QUESTION_COST = 0.7
"""For each question mark beyond the usual few that players leave."""
_TIE_STRENGTH = 7
_TIE_REACH = 6
"""The cost of two labels for groups that look the same, and the levels of colour over which it falls e-fold."""

_LARGEST_MIXED_MOVE = 3
"""The most groups that are relabelled together when some are plain and some are not."""
_MOST_CLIMBS = 12
_LEAST_GAIN = 1e-3


class LabelSearch:
    """Scores and improves the labels of one board. Its arrays, and the labels that it takes and gives, are by group."""

    def __init__(self, looks: Looks, rules: NeighbourRules) -> None:
        look_count = len(looks.glyphs)
        patches = patches_of(looks.is_plain[looks.of_square])
        keys, group_of = np.unique(patches * look_count + looks.of_square, return_inverse=True)
        patch_of, look_of = np.divmod(keys, look_count)
        self.group_of = group_of.reshape(patches.shape)
        """By row and column, each square's group."""
        self._rules = rules
        self._is_plain = looks.is_plain[look_of]
        self._sizes = np.bincount(group_of.ravel())
        self._appearance = self._weighed_by_size(appearance_scores(looks, rules.is_classic)[look_of])

        apart = distances(looks.sketches, looks.sketches)[np.ix_(look_of, look_of)]
        self._ties, clusters = _single_linkage(apart)
        self._tie_strengths = _TIE_STRENGTH * np.exp(-apart[tuple(self._ties)] / (_TIE_REACH + looks.noise))
        self._moves = self._moves_from(clusters, patch_of)

    def best_labels(self) -> Indices:
        """The best labels that hill climbing finds."""
        as_seen = self._appearance.argmax(axis=1)
        # Empty squares are found from a start with every plain square covered, which breaks no rule.
        as_seen[self._is_plain] = COVERED
        labels = self._climbed(as_seen)
        # That start can trap the climb, when no one move uncovers all of a patch of empty squares.
        by_faces = np.where(self._appearance[:, ZERO] > self._appearance[:, COVERED], ZERO, COVERED)
        if (labels != by_faces)[self._is_plain].any():
            labels = max(labels, self._climbed(np.where(self._is_plain, by_faces, as_seen)), key=self.score)
        return labels

    def score(self, labels: Indices) -> float:
        return float(self._scores(labels[None])[0])

    def rivals(self, labels: Indices) -> Floats:
        """By group and label, the gain of the best move that gives the group that label; minus infinity for its own."""
        rivals = np.full((len(labels), len(LABELS)), -np.inf, np.float32)
        for groups in self._moves:
            rivals[groups] = np.maximum(rivals[groups], self._gains(labels, groups))
        rivals[np.arange(len(labels)), labels] = -np.inf
        return rivals

    def _weighed_by_size(self, appearance: Floats) -> Floats:
        sizes = self._sizes[:, None]
        is_plain = self._is_plain[:, None]
        scores = appearance.copy()
        scores *= 1 + _SIZE_WEIGHT * np.log(sizes)
        scores[:, FLAG:] -= _PLAIN_FLAG_COST * is_plain * sizes
        scores[:, ONE_TO_EIGHT] -= _PLAIN_NUMBER_COST * is_plain * (sizes - 0.5)
        scores[:, QUESTION] -= _QUESTION_COST * (self._sizes - _USUAL_QUESTIONS).clip(0)
        return scores

    def _moves_from(self, clusters: list[Indices], patch_of: Indices) -> list[Indices]:
        """The sets of groups that may be relabelled together: clusters of like groups, patches, and single groups."""
        patches = [np.flatnonzero(patch_of == patch) for patch in np.unique(patch_of[patch_of > 0])]
        singles = [np.array([group]) for group in range(len(patch_of))]
        distinct = {tuple(groups): groups for groups in [*reversed(clusters), *patches, *singles]}
        moves = []
        for groups in distinct.values():
            is_mixed = self._is_plain[groups].any() and not self._is_plain[groups].all()
            if not is_mixed or len(groups) <= _LARGEST_MIXED_MOVE:
                moves.append(groups)
        return moves

    def _scores(self, trials: Indices) -> Floats:
        """The score of each row of labels."""
        firsts, seconds = self._ties
        scores: Floats = self._appearance[np.arange(trials.shape[1]), trials].sum(axis=1)
        scores -= (trials[:, firsts] != trials[:, seconds]) @ self._tie_strengths
        scores += self._rules.scores(trials[:, self.group_of]).sum(axis=(1, 2))
        return scores

    def _gains(self, labels: Indices, groups: Indices) -> Floats:
        """For each label, how much better the whole would score if these groups all had it."""
        trials = np.tile(labels, (len(LABELS) + 1, 1))
        trials[:-1, groups] = np.arange(len(LABELS))[:, None]
        scores = self._scores(trials)
        gains: Floats = scores[:-1] - scores[-1]
        return gains

    def _climbed(self, start: Indices) -> Indices:
        """The labels that no move betters. The best moves go first, or one would paper over what another mends."""
        labels = start.copy()
        for _ in range(_MOST_CLIMBS):
            promises = [(self._gains(labels, groups).max(), index) for index, groups in enumerate(self._moves)]
            promising = [(promised, index) for promised, index in promises if promised >= _LEAST_GAIN]
            if not promising:
                break
            for promised, index in sorted(promising, reverse=True):
                gains = self._gains(labels, self._moves[index])
                # A move that an earlier one has robbed of most of its gain waits for the next round.
                if gains.max() > promised / 2:
                    labels[self._moves[index]] = gains.argmax()
        return labels


def _single_linkage(apart: Floats) -> tuple[Indices, list[Indices]]:
    """The two ends of each edge of a minimum spanning tree, and the cluster that each edge forms, closest first."""
    cluster_of = np.arange(len(apart))
    edges, clusters = [], []
    firsts, seconds = np.triu_indices(len(apart), 1)
    for pair in np.argsort(apart[firsts, seconds], kind="stable"):
        first, second = firsts[pair], seconds[pair]
        if cluster_of[first] == cluster_of[second]:
            continue
        cluster_of[cluster_of == cluster_of[second]] = cluster_of[first]
        edges.append((first, second))
        clusters.append(np.flatnonzero(cluster_of == cluster_of[first]))
        if len(edges) == len(apart) - 1:
            break
    return np.array(edges, np.intp).reshape(-1, 2).T, clusters
