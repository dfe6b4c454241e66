"""What each square stands for. The network's view is weighed with likeness to other squares, and with the game's rules.

No picture says whether a plain square is covered or empty, nor what a skin's own drawings mean; the numbers round them
do.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.appearance import CLEAR, support_for
from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.crosses import crossed_out
from cogsweeper.formats.pictures.label_search import LabelSearch
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS, ZERO
from cogsweeper.formats.pictures.likeness import alike_groups, thumbnails_of
from cogsweeper.formats.pictures.neighbours import BROKEN, NeighbourRules, confirmed_by_flags
from cogsweeper.formats.pictures.networks import GLYPHS, Floats
from cogsweeper.formats.pictures.outliers import outliers_among
from cogsweeper.formats.pictures.rereading import reread
from cogsweeper.formats.pictures.tiles import Looks

MOST_MARKED = 1 / 3
"""When this share of the squares are outliers, the cause is no mark: the picture as a whole is not understood."""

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
    confirmed: Mask
    """Where the meaning of a drawing is borne out by the flags round its squares."""
    thumbnails: Floats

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
        confirmed=confirmed_by_flags(labels, clear & (labels == FLAG)) & is_classic,
        thumbnails=thumbnails,
    )


def _searched(looks: Looks, thumbnails: Floats, rules: NeighbourRules, is_wrong_flag: Mask) -> _Found:
    search = LabelSearch(looks, rules)
    by_group = search.best_labels()
    labels = np.where(is_wrong_flag, FLAG, by_group[search.group_of])
    outliers = outliers_among(thumbnails, labels, support_for(labels, looks)) | is_wrong_flag
    return _Found(search.score(by_group), labels, search.rivals(by_group)[search.group_of], outliers)
