"""What each square stands for. The network's view is weighed with likeness to other squares, and with the game's rules.

No picture says whether a plain square is covered or empty, nor what a skin's own drawings mean; the numbers round them
do.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.label_search import LabelSearch
from cogsweeper.formats.pictures.labels import COVERED, LABELS, ZERO
from cogsweeper.formats.pictures.neighbours import BROKEN, NeighbourRules
from cogsweeper.formats.pictures.networks import GLYPHS, Floats
from cogsweeper.formats.pictures.tiles import Looks, leaders_of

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
    rules = NeighbourRules(looks.of_square.shape, open_sides, is_classic)
    search = LabelSearch(looks, rules)
    of_groups = search.best_labels()
    labels = of_groups[search.group_of]
    rivals = search.rivals(of_groups)[search.group_of]

    names = np.array([*LABELS])
    glyphs = looks.glyphs[looks.of_square]
    is_plain = looks.is_plain[looks.of_square]
    support = np.where(np.array(GLYPHS) == names[labels, None], glyphs, 0).sum(axis=-1)
    is_drawn = ~is_plain | ~np.isin(labels, (ZERO, COVERED))
    inferred = is_drawn & (support < _WEAK_SUPPORT)
    shows_other_glyph = glyphs[..., GLYPHS.index("0") :].max(axis=-1) > _OTHER_GLYPH
    return Labelling(
        score=search.score(of_groups),
        labels=names[labels],
        seen=np.array(GLYPHS)[glyphs.argmax(axis=-1)],
        runners_up=names[rivals.argmax(axis=-1)],
        margins=-rivals.max(axis=-1),
        overruled=inferred & (is_plain | shows_other_glyph),
        inferred=inferred,
        broken=rules.scores(labels) <= BROKEN,
        looks=leaders_of(looks.sketches[looks.of_square.ravel()], 3 * looks.noise + 6, labels.ravel())[0].reshape(labels.shape),
    )
