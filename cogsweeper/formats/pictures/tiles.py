"""What each square looks like: the glyph that the network sees on it, and which other squares it resembles."""

from dataclasses import dataclass

import numpy as np

from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.networks import GLYPHS, TILE_SIDE, Floats
from cogsweeper.formats.pictures.pixels import Lattice, Pixels, resampled

_MOST_LOOKS = 70
_BATCH = 128
_SKETCH = 8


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
    """Each look at a low resolution."""
    noise: float
    """How far apart two squares of one look may be."""


def looks_of(pixels: Pixels, lattice: Lattice) -> Looks:
    sketches, tiles = _cut_out(pixels, lattice)
    twin_of, twins = leaders_of(sketches, 0.8, np.zeros(len(sketches), int))
    batches = (tiles[twins[start : start + _BATCH]].astype(np.float32) for start in range(0, len(twins), _BATCH))
    outputs = np.concatenate([networks.run("glyphs", networks.tile_features(each))[:, 0, 0] for each in batches])
    outputs = outputs[twin_of]
    chances = np.exp(outputs[:, :-1] - outputs[:, :-1].max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    # Squares on which the network surely sees different things stay apart, however faint the difference.
    kinds = np.where(chances.max(axis=1) > 0.9, chances.argmax(axis=1), len(GLYPHS))
    noise = 2.0
    look_of, leaders = leaders_of(sketches, noise, kinds)
    while len(leaders) > _MOST_LOOKS:
        noise *= 1.4
        look_of, leaders = leaders_of(sketches, noise, kinds, _MOST_LOOKS)
    members = (look_of == np.arange(len(leaders))[:, None]).astype(np.float32)
    members /= members.sum(axis=1, keepdims=True)
    of_square = look_of.reshape(lattice.rows, lattice.columns)
    return Looks(of_square, members @ chances, members @ outputs[:, -1], members @ sketches, noise)


def _cut_out(pixels: Pixels, lattice: Lattice) -> tuple[Floats, Pixels]:
    """Each square's sketch and its pixels, a row at a time to spare memory."""
    # Rows of a blur that fades towards the border, where a neighbour or a pixel's misalignment shows most.
    middles = np.linspace(1.75, TILE_SIDE - 2.75, _SKETCH)
    blur = np.exp(-(((np.arange(TILE_SIDE) - middles[:, None]) / 2) ** 2)).astype(np.float32)
    blur /= blur.sum(axis=1, keepdims=True)
    sketches, tiles = [], []
    for row in range(lattice.rows):
        box = lattice.part(0, row, lattice.columns, row + 1).box
        strip = resampled(pixels, box, lattice.columns * TILE_SIDE, TILE_SIDE)
        squares = strip.reshape(TILE_SIDE, lattice.columns, TILE_SIDE, 3).swapaxes(0, 1)
        sketches.append((blur @ squares.transpose(0, 3, 1, 2) @ blur.T).reshape(lattice.columns, -1))
        tiles.append(squares.round().astype(np.uint8))
    return np.concatenate(sketches), np.concatenate(tiles)


def distances(first: Floats, second: Floats) -> Floats:
    """Between each of some sketches and each of others, in levels of colour."""
    apart: Floats = np.sqrt(np.square(first[:, None] - second[None]).mean(axis=2))
    return apart


def rims(sketches: Floats) -> Floats:
    """The outer ring of each sketch, by colour, which shows the square's face and not its glyph."""
    is_rim = np.ones((_SKETCH, _SKETCH), bool)
    is_rim[1:-1, 1:-1] = False
    return sketches.reshape(-1, 3, _SKETCH, _SKETCH)[:, :, is_rim]


def leaders_of(sketches: Floats, reach: float, kinds: Indices, most: int | None = None) -> tuple[Indices, list[int]]:
    """Groups each square with the first of its kind that is within reach. Stops once there are too many groups."""
    group_of = np.zeros(len(sketches), np.intp)
    leaders: list[int] = []
    left = np.arange(len(sketches))
    while len(left) and (most is None or len(leaders) <= most):
        is_near = (distances(sketches[left[:1]], sketches[left])[0] <= reach) & (kinds[left] == kinds[left[0]])
        group_of[left[is_near]] = len(leaders)
        leaders.append(int(left[0]))
        left = left[~is_near]
    return group_of, leaders
