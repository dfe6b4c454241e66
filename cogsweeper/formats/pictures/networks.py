"""The three small networks, and what each is shown. They only see: all reasoning is done elsewhere.

training/screenshots builds them, from pictures that it draws.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("networks.npz")
GLYPHS = ("blank", "picture", *"012345678F?*")
"""What the glyph network can say of a square."""
LETTERS = "_0123456789/:-mta"
"""What the counter network can say of a slice of text: nothing new, a character, or a word or icon for `m`ines, for
`t`ime, or for `a`nything else."""
TILE_SIDE, BOARD_SIDE, TEXT_HEIGHT = 24, 16, 20
"""The pixels to a square, or to a line of text, that each network is shown."""

# The networks learned from features with these scales. To change one, train them anew.
_NOISE = 14
"""Added to a picture's contrast, out of 255, so that the noise on a plain square is not stretched into ink."""
_FULL_INK, _MOST_INK = 2, 3
"""What the strongest ink inside the margin is scaled to, and where stronger ink in the margin is clipped."""
_TILE_MARGIN = TILE_SIDE // 6
"""The pixels on each side of a tile that may hold its bevel or its lines."""
_RED_IN_GREY, _GREEN_IN_GREY, _BLUE_IN_GREY = 0.3, 0.6, 0.1
_MID_LEVEL = 128
_FAINT_CHANGE, _FAINT_SLOPE = 1.5, 6
"""In levels of colour. Larger changes and slopes are taken by their logarithm, so that faint ones count too."""
_CHANGE_SCALE, _SLOPE_SCALE = 2, 3
"""What those logarithms are divided by."""


class Layer(NamedTuple):
    """A convolution. Each but the last is followed by a rectifier."""

    channels: int
    kernel: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (1, 1)
    dilation: int = 1
    is_residual: bool = False


_HALVING = (2, 2)
LAYERS = {
    "glyphs": [
        Layer(24, (4, 4), _HALVING),
        Layer(40, stride=_HALVING),
        Layer(40, is_residual=True),
        Layer(64, stride=_HALVING),
        Layer(96, padding=(0, 0)),
        Layer(len(GLYPHS) + 1, (1, 1), padding=(0, 0)),  # the last says whether the square looks covered
    ],
    "board": [
        Layer(16, (2, 2), _HALVING, (0, 0)),
        Layer(32, (4, 4), _HALVING),
        Layer(40, (4, 4), _HALVING),
        Layer(40, is_residual=True),
        Layer(40, padding=(2, 2), dilation=2, is_residual=True),
        Layer(40, padding=(4, 4), dilation=4, is_residual=True),
        Layer(40, is_residual=True),
        Layer(6, (1, 1), padding=(0, 0)),  # on a board; at the right pitch; the cosine and sine of each phase
    ],
    "counter": [
        Layer(16, (4, 4), _HALVING),
        Layer(32, stride=(2, 1)),
        Layer(64, (5, 3), padding=(0, 1)),
        Layer(64, (1, 5), padding=(0, 2), is_residual=True),
        Layer(64, (1, 3), padding=(0, 2), dilation=2, is_residual=True),
        Layer(len(LETTERS), (1, 1), padding=(0, 0)),
    ],
}


@cache
def _weights(path: Path) -> dict[str, Floats]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def run(network: str, inputs: Floats) -> Floats:
    """A network's outputs. Both they and the inputs are indexed by picture, row, column and channel."""
    weights = _weights(WEIGHTS)
    values = inputs
    for index, layer in enumerate(LAYERS[network]):
        summed = _convolved(values, layer, weights[f"{network}.{index}.kernel"])
        summed += weights[f"{network}.{index}.bias"]
        is_last = index == len(LAYERS[network]) - 1
        if not is_last:
            np.maximum(summed, 0, out=summed)
        if layer.is_residual:
            summed += values
        values = summed
    return values


def _convolved(values: Floats, layer: Layer, kernel: Floats) -> Floats:
    """A convolution as one product of matrices. `kernel` has a row for each row, column and channel of a window."""
    down, across = layer.padding
    padded = np.pad(values, ((0, 0), (down, down), (across, across), (0, 0)))
    reach = tuple((size - 1) * layer.dilation + 1 for size in layer.kernel)
    # Windows are indexed by picture, row, column and channel, and then by row and column within the window.
    windows = sliding_window_view(padded, reach, (1, 2))
    windows = windows[:, :: layer.stride[0], :: layer.stride[1]]
    windows = windows[..., :: layer.dilation, :: layer.dilation]
    channels_last = np.moveaxis(windows, 3, -1)
    products = channels_last.reshape(-1, len(kernel)) @ kernel
    summed: Floats = products.reshape(*windows.shape[:3], -1)
    return summed


def strongest(colours: Floats) -> Floats:
    """The size of the largest of three channels; several times faster than a reduction over so short an axis."""
    sizes = np.abs(colours)
    largest: Floats = np.maximum(np.maximum(sizes[..., 0], sizes[..., 1]), sizes[..., 2])
    return largest


def ink_features(pictures: Floats, margin: int) -> Floats:
    """Each picture less its ground colour, at full contrast, with a fourth channel for ink of any colour.

    The ground is the median colour. Both it and the contrast are measured without `margin` pixels on every side.
    """
    height, width = pictures.shape[1:3]
    inner = np.s_[:, margin : height - margin, margin : width - margin]
    samples = pictures[inner][:, ::2, ::2].reshape(len(pictures), -1, 3)
    ground = np.sort(samples, axis=1)[:, samples.shape[1] // 2]
    ink = pictures - ground[:, None, None]
    amount = strongest(ink)
    contrast = amount[inner].max(axis=(1, 2)) + _NOISE
    features: Floats = np.concatenate([ink, amount[..., None]], axis=3)
    features *= (_FULL_INK / contrast)[:, None, None, None]
    np.clip(features, -_MOST_INK, _MOST_INK, out=features)
    return features


def tile_features(tiles: Floats) -> Floats:
    """What the glyph network is shown of some tiles."""
    return ink_features(tiles, _TILE_MARGIN)


def board_features(pixels: Floats, is_seen: NDArray[np.bool_]) -> Floats:
    """What the board network is shown of a picture with `BOARD_SIDE` pixels to a square, at half that size.

    The channels hold edges, how unlike the next square each place is, and colour. They are 0 where not `is_seen`.
    """
    small = _halved(pixels)
    edges = [_halved(_changes(pixels, 1, axis)) for axis in (0, 1)]
    square = BOARD_SIDE // 2
    # A chequered board repeats only at every second square.
    between_squares = [_changes(small, step, axis) for step in (square, 2 * square) for axis in (0, 1)]
    grey = small[..., 1] * _GREEN_IN_GREY + small[..., 0] * _RED_IN_GREY + small[..., 2] * _BLUE_IN_GREY
    # The slope of brightness towards the bottom right shows which way a bevel is lit.
    slope = np.zeros_like(grey)
    slope[1:-1, 1:-1] = grey[2:, 1:-1] - grey[:-2, 1:-1] + grey[1:-1, 2:] - grey[1:-1, :-2]

    # Each channel is brought to a size of about 1. The last tells the picture from what lies past its edges.
    channels = [np.log1p(each / _FAINT_CHANGE) / _CHANGE_SCALE for each in edges + between_squares]
    channels.append(np.arcsinh(slope / _FAINT_SLOPE) / _SLOPE_SCALE)
    channels += [small[..., colour] / _MID_LEVEL - 1 for colour in range(3)]
    channels.append(np.ones_like(grey))
    features: Floats = np.stack(channels, axis=-1) * is_seen[::2, ::2, None]
    return features


def _halved(values: Floats) -> Floats:
    """The mean of each block of two by two pixels."""
    pairs_of_rows = values[::2] + values[1::2]
    blocks = pairs_of_rows[:, ::2] + pairs_of_rows[:, 1::2]
    return np.asarray(blocks / 4, np.float32)


def _changes(pixels: Floats, step: int, axis: int) -> Floats:
    """At each place, how much the two pixels differ that lie `step` apart on either side of it; 0 near the ends."""
    along = pixels.swapaxes(0, axis)
    differences = strongest(along[step:] - along[:-step])
    changes = np.zeros(along.shape[:2], np.float32)
    start = step // 2
    changes[start : start + len(differences)] = differences
    return changes.swapaxes(0, axis)
