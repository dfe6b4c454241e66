"""What each square looks like: the glyph that the network sees on it, and which other squares it resembles.

A tile is a square's pixels at the size that the network takes. A sketch is a tile at a low resolution, as one vector.
A look is a set of squares whose sketches are nearly the same.
"""

from dataclasses import dataclass

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import Indices, Mask
from cogsweeper.formats.pictures.networks import GLYPHS, TILE_SIDE, Floats
from cogsweeper.formats.pictures.pixels import Lattice, Pixels, resampled

_SKETCH_SIDE = 8
_SKETCH_INSET = 1.75
_SKETCH_BLUR = 2
"""In pixels of a tile, how far inside its border a sketch's samples start, and the radius of each. A neighbour or a
pixel's misalignment shows most at the border."""
_TWIN_REACH = 0.8
"""Squares within this many levels of colour are shown to the network only once."""
_BATCH = 128
_SURE_GLYPH = 0.9
_LEAST_NOISE = 2.0
_NOISE_STEP = 1.4
_MOST_LOOKS = 70
"""The distance allowed within a look starts at the least noise, and grows by steps until there are few enough looks."""
_KIND_NOISE_FACTOR = 2.5
_KIND_REACH = 2
"""Looks are of one kind when they are within this factor times the noise, plus so many levels of colour."""


@dataclass(frozen=True)
class Looks:
    """The distinct looks among a board's squares."""

    of_square: Indices
    """Each square's look, by row and column."""
    glyphs: Floats
    """For each look, the probability of each of `GLYPHS`, as its squares vote."""
    covered: Floats
    """For each look, the log odds that it is a covered square's, from its own pixels alone."""
    sketches: Floats
    """The mean sketch of each look."""
    noise: float
    """How far apart two squares of one look may be."""
    tiles: Pixels
    """Each square's tile, by row and column."""

    @property
    def is_plain(self) -> Mask:
        """For each look, whether nothing is drawn on it."""
        return self.glyphs[:, GLYPHS.index("blank")] > 0.5


def looks_of(pixels: Pixels, lattice: Lattice) -> Looks:
    """The looks of the squares that a lattice cuts out of a picture."""
    sketches, tiles = _cut_out(pixels, lattice)
    twin_of, twins = leaders_of(sketches, _TWIN_REACH, np.zeros(len(sketches), np.intp))
    chances, covered = _network_view(tiles[twins])
    chances, covered = chances[twin_of], covered[twin_of]

    # Squares on which the network surely sees different things stay apart, however faint the difference.
    kinds = np.where(chances.max(axis=1) > _SURE_GLYPH, chances.argmax(axis=1), len(GLYPHS))
    noise = _LEAST_NOISE
    look_of, leaders = leaders_of(sketches, noise, kinds, _MOST_LOOKS)
    while len(leaders) > _MOST_LOOKS:
        noise *= _NOISE_STEP
        look_of, leaders = leaders_of(sketches, noise, kinds, _MOST_LOOKS)

    shares = (look_of == np.arange(len(leaders))[:, None]).astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True)
    shape = (lattice.rows, lattice.columns)
    return Looks(
        of_square=look_of.reshape(shape),
        glyphs=shares @ chances,
        covered=shares @ covered,
        sketches=shares @ sketches,
        noise=noise,
        tiles=tiles.reshape(*shape, *tiles.shape[1:]),
    )


def _cut_out(pixels: Pixels, lattice: Lattice) -> tuple[Floats, Pixels]:
    """Each square's sketch and its tile, made a row at a time to spare memory."""
    middles = np.linspace(_SKETCH_INSET, TILE_SIDE - 1 - _SKETCH_INSET, _SKETCH_SIDE)
    offsets = np.arange(TILE_SIDE) - middles[:, None]
    blur = np.exp(-((offsets / _SKETCH_BLUR) ** 2)).astype(np.float32)
    blur /= blur.sum(axis=1, keepdims=True)
    sketches, tiles = [], []
    for row in range(lattice.rows):
        box = lattice.part(0, row, lattice.columns, row + 1).box
        strip = resampled(pixels, box, lattice.columns * TILE_SIDE, TILE_SIDE)
        squares = strip.reshape(TILE_SIDE, lattice.columns, TILE_SIDE, 3).swapaxes(0, 1)
        by_colour = squares.transpose(0, 3, 1, 2)
        sketches.append((blur @ by_colour @ blur.T).reshape(lattice.columns, -1))
        tiles.append(squares.round().astype(np.uint8))
    return np.concatenate(sketches), np.concatenate(tiles)


def _network_view(tiles: Pixels) -> tuple[Floats, Floats]:
    """For each tile, the probability of each of `GLYPHS`, and the log odds that it is covered."""
    batches = []
    for start in range(0, len(tiles), _BATCH):
        features = networks.tile_features(tiles[start : start + _BATCH].astype(np.float32))
        batches.append(networks.run("glyphs", features)[:, 0, 0])
    outputs = np.concatenate(batches)
    logits, covered = outputs[:, :-1], outputs[:, -1]
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True), covered


def distances(first: Floats, second: Floats) -> Floats:
    """Between each of some sketches and each of others, in levels of colour."""
    apart: Floats = np.sqrt(np.square(first[:, None] - second[None]).mean(axis=2))
    return apart


def rims(sketches: Floats) -> Floats:
    """The outer ring of each sketch, by colour, which shows the square's face and not its glyph."""
    is_rim = np.ones((_SKETCH_SIDE, _SKETCH_SIDE), bool)
    is_rim[1:-1, 1:-1] = False
    return sketches.reshape(-1, 3, _SKETCH_SIDE, _SKETCH_SIDE)[:, :, is_rim]


def kinds_of(looks: Looks) -> Indices:
    """For each look, a number that it shares with those that differ from it by little more than noise."""
    reach = _KIND_NOISE_FACTOR * looks.noise + _KIND_REACH
    kind_of, _ = leaders_of(looks.sketches, reach, looks.is_plain.astype(np.intp))
    return kind_of


def leaders_of(sketches: Floats, reach: float, kinds: Indices, most: int | None = None) -> tuple[Indices, list[int]]:
    """Leader clustering: each sketch joins the first of its kind that is within reach.

    Returns each sketch's group and each group's first sketch. It stops, unfinished, with more than `most` groups.
    """
    group_of = np.zeros(len(sketches), np.intp)
    leaders: list[int] = []
    left = np.arange(len(sketches))
    while len(left) and (most is None or len(leaders) <= most):
        leader = int(left[0])
        is_near = distances(sketches[[leader]], sketches[left])[0] <= reach
        joins = is_near & (kinds[left] == kinds[leader])
        group_of[left[joins]] = len(leaders)
        leaders.append(leader)
        left = left[~joins]
    return group_of, leaders
