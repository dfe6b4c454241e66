"""What each square stands for. The network's view is weighed with likeness to other squares, and with the game's rules.

No picture says whether a plain square is covered or empty, nor what a skin's own drawings mean; the numbers round them
do.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.appearance import CLEAR, support_for
from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.crosses import crossed_out
from cogsweeper.formats.pictures.deciphering import deciphered
from cogsweeper.formats.pictures.label_search import LabelSearch
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, ZERO
from cogsweeper.formats.pictures.likeness import alike_groups, thumbnails_of
from cogsweeper.formats.pictures.neighbours import BROKEN, NeighbourRules
from cogsweeper.formats.pictures.networks import GLYPHS, Floats
from cogsweeper.formats.pictures.outliers import outliers_among
from cogsweeper.formats.pictures.rereading import reread
from cogsweeper.formats.pictures.tiles import Looks

MOST_MARKED = 1 / 3
"""When this share of the squares are outliers, the cause is no mark: the picture as a whole is not understood."""

_MOST_UNCLEAR = 0.5
"""When the network is unclear about more than this share of the drawn squares, it does not know the skin."""
_WEAK_SUPPORT = 0.4
"""A label counts as inferred when the network gives its glyph less than this probability."""
_OTHER_GLYPH = 0.6
"""An inferred label overrules the network when that gives some digit, flag or mine more than this probability."""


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
    overruled: Mask
    """Where the network saw one glyph, and the rest of the board spoke for another."""
    inferred: Mask
    """Where something is drawn, and its label comes from the rest of the board more than from its looks."""
    broken: Mask
    """The numbers that their own neighbours cannot satisfy."""
    outliers: Mask
    """The squares that look unlike the others of their label."""
    clear: Mask
    """Where the network plainly sees the label, on a square that looks like the others of that label."""
    thumbnails: Floats
    is_deciphered: bool = False
    """Whether the labels come from the rules of the game, because the network does not know the skin."""

    @property
    def is_untouched(self) -> bool:
        """Whether every square is covered, with nothing drawn on it."""
        return bool((self.labels == "#").all() and (self.seen == "blank").all())

    @property
    def looks(self) -> Indices:
        """A number that squares share when they look alike."""
        return alike_groups(self.thumbnails, np.vectorize(LABELS.index)(self.labels))


class _Found(NamedTuple):
    """The result of one search, by row and column."""

    score: float
    labels: Indices
    rivals: Floats
    """For each other label, by how much the score would change if the square had it."""
    outliers: Mask


def labelled(looks: Looks, open_sides: list[bool], is_classic: bool = True) -> Labelling:
    """`open_sides` says whether the board may go on at the left, top, right and bottom."""
    labelling = _as_recognised(looks, open_sides, is_classic)
    if is_classic and _is_skin_strange(labelling):
        return _as_deciphered(labelling, looks, open_sides)
    return labelling


def _is_skin_strange(labelling: Labelling) -> bool:
    """Whether too many of the drawn squares are unclear for marks on the picture to be the cause."""
    is_drawn = labelling.seen != "blank"
    return bool((is_drawn & ~labelling.clear).sum() > _MOST_UNCLEAR * is_drawn.sum())


def _as_deciphered(labelling: Labelling, looks: Looks, open_sides: list[bool]) -> Labelling:
    """The labels that the rules of the game give to a skin's drawings; `labelling` itself if they give none."""
    every_square = np.ones(labelling.labels.shape, bool)
    found = deciphered(looks, labelling.thumbnails, NeighbourRules(every_square, open_sides, is_classic=True))
    if found is None:
        return labelling
    names = np.array([*LABELS])
    return replace(
        labelling,
        score=found.score,
        labels=names[found.labels],
        runners_up=names[found.rivals.argmax(axis=-1)],
        margins=-found.rivals.max(axis=-1),
        overruled=~every_square,
        inferred=labelling.seen != "blank",
        broken=~every_square,
        outliers=~found.is_proven,
        clear=~every_square,
        is_deciphered=True,
    )


def _as_recognised(looks: Looks, open_sides: list[bool], is_classic: bool) -> Labelling:
    """The labels that suit the network's view best, as far as the rules of the game allow."""
    thumbnails = thumbnails_of(looks.tiles)
    # A wrong flag is no mine, so it must not be held against the numbers beside it.
    is_wrong_flag = crossed_out(looks.tiles)
    rules = NeighbourRules(~is_wrong_flag, open_sides, is_classic)
    found = first = _searched(looks, thumbnails, rules, is_wrong_flag)
    labels = found.labels
    if 0 < first.outliers.mean() < MOST_MARKED:
        # A misread square leads the search astray on its neighbours, so they are read again without it.
        found = _searched(looks, thumbnails, NeighbourRules(~first.outliers, open_sides, is_classic), is_wrong_flag)
        labels = reread(thumbnails, found.labels, found.outliers, support_for(found.labels, looks) > CLEAR)
        labels[is_wrong_flag] = FLAG

    names = np.array([*LABELS])
    glyphs = looks.glyphs[looks.of_square]
    support = support_for(labels, looks)
    is_plain = looks.is_plain[looks.of_square]
    is_drawn = ~is_plain | ~np.isin(labels, (ZERO, COVERED))
    inferred = is_drawn & (support < _WEAK_SUPPORT)
    shows_other_glyph = glyphs[..., GLYPHS.index("0") :].max(axis=-1) > _OTHER_GLYPH
    clear = (support > CLEAR) & ~found.outliers
    return Labelling(
        score=first.score,
        labels=names[labels],
        seen=np.array(GLYPHS)[glyphs.argmax(axis=-1)],
        runners_up=names[found.rivals.argmax(axis=-1)],
        margins=-found.rivals.max(axis=-1),
        overruled=inferred & (is_plain | shows_other_glyph),
        inferred=inferred,
        broken=rules.scores(labels) <= BROKEN,
        outliers=found.outliers,
        clear=clear,
        thumbnails=thumbnails,
    )


def _searched(looks: Looks, thumbnails: Floats, rules: NeighbourRules, is_wrong_flag: Mask) -> _Found:
    search = LabelSearch(looks, rules)
    by_group = search.best_labels()
    labels = np.where(is_wrong_flag, FLAG, by_group[search.group_of])
    outliers = outliers_among(thumbnails, labels, support_for(labels, looks)) | is_wrong_flag
    return _Found(search.score(by_group), labels, search.rivals(by_group)[search.group_of], outliers)
