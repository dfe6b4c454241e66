"""What each look stands for. The network's view is weighed with likeness to other looks, and with the game's rules.

No picture says whether a plain square is covered or empty, nor what a skin's own drawings mean; the numbers round them
do. Every term is a log probability, and the labels sought are those with the greatest sum.
"""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.blobs import Indices, patches_of
from cogsweeper.formats.pictures.networks import GLYPHS, Floats
from cogsweeper.formats.pictures.tiles import Looks, distances, leaders_of, rims

LABELS = "012345678#?F*"
_COVERED, _FLAG = LABELS.index("#"), LABELS.index("F")
_BLANK, _PICTURE = GLYPHS.index("blank"), GLYPHS.index("picture")
_BROKEN = -6.0
"""For a number that cannot be right. One does not outweigh a clear view, so a faulty game is read as it is."""
_MEANINGS = {
    "blank": {"#": 0.5, "0": 0.5},
    "picture": {"F": 0.45, "#": 0.2, "0": 0.2, "?": 0.03, "*": 0.02} | dict.fromkeys("1234", 0.01),
    "*": {"*": 1, "F": 0.02, "#": 0.004, "0": 0.004},
    "?": {"?": 1, "#": 0.004},
}
"""What a glyph may stand for, where that is not only itself."""
_RARITY = {"5": 0.6, "6": 0.3, "7": 0.1, "8": 0.05, "?": 0.2, "*": 0.3}


@dataclass(frozen=True)
class Labelling:
    """Each array is indexed by row and column."""

    score: float
    labels: NDArray[np.str_]
    seen: NDArray[np.str_]
    """The likeliest of `GLYPHS`."""
    runners_up: NDArray[np.str_]
    margins: Floats
    """By how much, in log odds, each label beats its runner-up."""
    overruled: NDArray[np.bool_]
    """Where the network saw one glyph, and the rest of the board spoke for another."""
    inferred: NDArray[np.bool_]
    """Where something is drawn, and its label comes from the rest of the board more than from its looks."""
    broken: NDArray[np.bool_]
    """The numbers that their own neighbours cannot satisfy."""
    looks: Indices
    """A number that squares share when they look alike."""


def labelled(looks: Looks, open_sides: list[bool], is_classic: bool = True) -> Labelling:
    """`open_sides` says whether the board may go on at the left, top, right and bottom."""
    judge = _Judge(looks, open_sides, is_classic)
    as_seen = judge.views.argmax(axis=1)
    # Empty squares are found from a start with every plain square covered, which breaks no rule.
    as_seen[judge.is_plain] = _COVERED
    labels = judge.climbed(as_seen)
    if (
        judge.sizes[(labels != as_seen) & ~judge.is_plain].sum() + judge.sizes[judge.is_obscure].sum()
        > 0.05 * judge.sizes.sum()
    ):
        labels = max([labels, judge.climbed(judge.annealed(as_seen))], key=lambda each: judge.scores(each[None])[0])
    rivals = np.full((len(labels), len(LABELS)), -np.inf)
    for groups in judge.moves:
        rivals[groups] = np.maximum(rivals[groups], judge.gains(labels, groups))
    rivals[np.arange(len(labels)), labels] = -np.inf
    names, group_of = np.array([*LABELS]), judge.group_of
    support = np.where(np.array(GLYPHS) == names[labels, None], judge.glyphs, 0).sum(axis=1)
    is_drawn = ~judge.is_plain | ~np.isin(labels, (0, _COVERED))
    inferred = is_drawn & (support < 0.4)
    overruled = inferred & (judge.is_plain | (judge.glyphs[:, _PICTURE + 1 :].max(axis=1) > 0.6))
    return Labelling(
        score=float(judge.scores(labels[None])[0]),
        labels=names[labels][group_of],
        seen=np.array(GLYPHS)[judge.glyphs.argmax(axis=1)][group_of],
        runners_up=names[rivals.argmax(axis=1)][group_of],
        margins=-rivals.max(axis=1).astype(np.float32)[group_of],
        overruled=overruled[group_of],
        inferred=inferred[group_of],
        broken=judge.fits(labels[group_of][None])[0] <= _BROKEN,
        looks=leaders_of(looks.sketches[judge.look_of], 3 * looks.noise + 6, labels)[0][group_of],
    )


class _Judge:
    """Scores labels for groups: the squares of one look, with plain ones parted into the patches that they form."""

    def __init__(self, looks: Looks, open_sides: list[bool], is_classic: bool) -> None:
        is_plain = looks.glyphs[:, _BLANK] > 0.5
        patches = patches_of(is_plain[looks.of_square])
        keys, group_of = np.unique(patches * len(is_plain) + looks.of_square, return_inverse=True)
        self.group_of = group_of.reshape(patches.shape)
        patch_of, look_of = np.divmod(keys, len(is_plain))
        self.look_of = look_of
        self.glyphs, self.is_plain, self.is_classic = looks.glyphs[look_of], is_plain[look_of], is_classic
        self.sizes = sizes = np.bincount(self.group_of.ravel())
        self.is_obscure = (self.glyphs.max(axis=1) < 0.8) | (self.glyphs[:, _PICTURE] > 0.5)
        # The network makes the same mistake on every square of a look, so many squares are little surer than one.
        self.views = _views(looks, is_plain)[look_of] * (1 + 0.3 * np.log(sizes))[:, None]
        # A plain square that is surely a mine suits its numbers as a flag would, and is none.
        self.views[:, _FLAG:] -= (4 * self.is_plain * sizes)[:, None]
        self.views[:, 1:_COVERED] -= (6 * self.is_plain * (sizes - 0.5))[:, None]
        self.views[:, LABELS.index("?")] -= 0.7 * (sizes - 8).clip(0)  # players leave few of them
        apart = distances(looks.sketches, looks.sketches)[np.ix_(look_of, look_of)]
        self.ties, families = _family_tree(apart)
        self.tie_strengths = 7 * np.exp(-apart[self.ties[0], self.ties[1]] / (6 + looks.noise))
        whole_patches = [np.flatnonzero(patch_of == patch) for patch in np.unique(patch_of[patch_of > 0])]
        singles = [np.array([group]) for group in range(len(keys))]
        moves = {tuple(sorted(groups)): groups for groups in [*families[::-1], *whole_patches, *singles]}
        kind_of = leaders_of(looks.sketches, 2.5 * looks.noise + 2, is_plain.astype(np.intp))[0][look_of]
        kinds = [np.flatnonzero(kind_of == kind) for kind in np.unique(kind_of)]
        self.kinds = sorted(kinds, key=lambda groups: -sizes[groups].sum())[:12]
        self.moves = [groups for groups in moves.values() if len(set(self.is_plain[groups])) == 1 or len(groups) < 4]
        beyond = np.pad(np.zeros(patches.shape, np.int8), 1, constant_values=1)
        for is_open, line in zip(open_sides, (beyond[:, 0], beyond[0], beyond[:, -1], beyond[-1]), strict=True):
            line &= is_open
        self.neighbours = self._around(np.ones((1, *patches.shape), bool))
        self.unseen = (_block_sums(beyond[None])[0]).astype(np.intp)

    def fits(self, boards: Indices) -> Floats:
        """How well each square of each board suits its neighbours."""
        if not self.is_classic:
            return np.where((boards == 0) & (self._around(boards >= _COVERED) > 0), -1.5, 0).astype(np.float32)
        marked, hidden = self._around(boards >= _FLAG), self._around(boards >= _COVERED)
        fits: Floats = _fit_table()[boards, marked, hidden - marked, self.unseen]
        fits[(boards == _FLAG) & (hidden == self.neighbours)] -= 1.5  # no number could have told the player of it
        return fits

    def _around(self, is_counted: NDArray[np.bool_]) -> NDArray[np.int8]:
        padded = np.zeros(np.add(is_counted.shape, (0, 2, 2)), np.int8)
        padded[:, 1:-1, 1:-1] = is_counted
        return _block_sums(padded) - is_counted

    def scores(self, trials: Indices) -> Floats:
        """For each row of labels, one to a group."""
        scores: Floats = self.views[np.arange(trials.shape[1]), trials].sum(axis=1)
        scores -= (trials[:, self.ties[0]] != trials[:, self.ties[1]]) @ self.tie_strengths
        scores += self.fits(trials[:, self.group_of]).sum(axis=(1, 2))
        return scores

    def gains(self, labels: Indices, groups: Indices) -> Floats:
        """For each label, how much better the whole would score if these groups all had it."""
        trials = np.tile(labels, (len(LABELS) + 1, 1))
        trials[:-1, groups] = np.arange(len(LABELS))[:, None]
        scores = self.scores(trials)
        gains: Floats = scores[:-1] - scores[-1]
        return gains

    def climbed(self, start: Indices) -> Indices:
        """The labels that no move betters. The best moves go first, or one would paper over what another mends."""
        labels = start.copy()
        for _ in range(12):
            promising = [(self.gains(labels, groups).max(), index) for index, groups in enumerate(self.moves)]
            if max(promising)[0] < 1e-3:
                break
            for promised, index in sorted((each for each in promising if each[0] >= 1e-3), reverse=True):
                gains = self.gains(labels, self.moves[index])
                if gains.max() > promised / 2:
                    labels[self.moves[index]] = gains.argmax()
        return labels

    def annealed(self, start: Indices) -> Indices:
        """The best of some cooling random walks, for a skin whose drawings make sense only all together."""
        chance, walks = np.random.default_rng(0), []
        for _ in range(max(1, min(10, 3000 // self.group_of.size))):
            labels = start.copy()
            for heat in np.geomspace(3, 0.15, 9):
                for groups in self.kinds:
                    noise = chance.gumbel(size=len(LABELS)) * heat * np.sqrt(self.sizes[groups].sum())
                    labels[groups] = (self.gains(labels, groups) + noise).argmax()
            walks.append(labels)
        return walks[int(self.scores(np.array(walks)).argmax())]


def _block_sums(padded: NDArray[np.int8]) -> NDArray[np.int8]:
    rows = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    sums: NDArray[np.int8] = rows[..., :-2] + rows[..., 1:-1] + rows[..., 2:]
    return sums


def _views(looks: Looks, is_plain: NDArray[np.bool_]) -> Floats:
    """For each look, how well each label suits its pixels."""
    meanings = [_MEANINGS.get(glyph, {glyph: 1}) for glyph in GLYPHS]
    table = np.array([[meaning.get(label, 0) for label in LABELS] for meaning in meanings])
    views: Floats = np.log((looks.glyphs @ table + 4e-4) * [_RARITY.get(label, 1) for label in LABELS])
    leaning = 0.25 * looks.covered.clip(-4, 4)
    has_number = looks.glyphs[:, GLYPHS.index("1") : GLYPHS.index("8") + 1].sum(axis=1) > 0.7
    if has_number.any():
        # An empty square has the face that the numbers have.
        faces = rims(looks.sketches)
        unlike = np.log(np.median(np.abs(faces[:, None] - faces[has_number]).max(axis=2), axis=2).min(axis=1) + 1.5)
        plain = unlike[looks.of_square[is_plain[looks.of_square]]]
        least, most = np.quantile(plain, [0.01, 0.9]) if len(plain) else (0, 0)
        if most - least > 0.9:
            leaning += (3 * (unlike - (least + most) / 2)).clip(-2.5, 1.5) * is_plain
        else:
            leaning += (unlike - np.log(6)).clip(-1, 1) * is_plain
    else:
        leaning += 1
    views[:, _COVERED] += np.minimum(leaning, 0)
    views[:, 0] -= np.maximum(leaning, 0)
    return views


@cache
def _fit_table() -> Floats:
    """By label, and by how many neighbours are flagged, covered and unseen: how likely that number is there."""

    def spread(count: int, chance: float) -> list[float]:
        return [comb(count, mines) * chance**mines * (1 - chance) ** (count - mines) for mines in range(count + 1)]

    table = np.zeros((len(LABELS), 9, 9, 9), np.float32)
    for marked, covered, unseen in np.ndindex(9, 9, 9):
        if marked + covered + unseen <= 8:
            # Covered squares are unknown ground, or mines that the player has not troubled to flag.
            left = 0.7 * np.array(spread(covered, 0.28)) + 0.3 * np.array(spread(covered, 0.9))
            chances = np.convolve(np.convolve(spread(marked, 0.98), left), spread(unseen, 0.2))
            chances = np.pad(chances, (0, 9 - len(chances)))
            # A number is weighed against being no number at all, and a 0 opens its neighbours in nearly every game.
            likely = np.log(chances[1:] / max(chances[1:].sum(), 1e-9) + 0.01) + 0.7
            table[1:9, marked, covered, unseen] = np.where(chances[1:] > 0, likely, _BROKEN)
            table[_FLAG:, marked, covered, unseen] = -0.7 * max(0, marked - 3)
            table[0, marked, covered, unseen] = -4 if marked else -2.5 if covered else 0
    return table


def _family_tree(apart: Floats) -> tuple[Indices, list[Indices]]:
    """The pairs of a minimum spanning tree, and each family that forms as they are joined, closest first."""
    family_of, ties, families = np.arange(len(apart)), [], []
    firsts, seconds = np.triu_indices(len(apart), 1)
    for pair in np.argsort(apart[firsts, seconds], kind="stable"):
        first, second = firsts[pair], seconds[pair]
        if family_of[first] != family_of[second]:
            family_of[family_of == family_of[second]] = family_of[first]
            ties.append((first, second))
            families.append(np.flatnonzero(family_of == family_of[first]))
            if len(ties) == len(apart) - 1:
                break
    return np.array(ties, np.intp).reshape(-1, 2).T, families
