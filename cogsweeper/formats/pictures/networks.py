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
    weights, values = _weights(WEIGHTS), inputs
    for index, layer in enumerate(LAYERS[network]):
        (down, across), gap = layer.padding, layer.dilation
        padded = np.pad(values, ((0, 0), (down, down), (across, across), (0, 0)))
        reach = tuple((size - 1) * gap + 1 for size in layer.kernel)
        windows = sliding_window_view(padded, reach, (1, 2))
        windows = windows[:, :: layer.stride[0], :: layer.stride[1], :, ::gap, ::gap].transpose(0, 1, 2, 4, 5, 3)
        kernel = weights[f"{network}.{index}.kernel"]
        summed = (windows.reshape(-1, len(kernel)) @ kernel).reshape(*windows.shape[:3], -1)
        summed += weights[f"{network}.{index}.bias"]
        if index < len(LAYERS[network]) - 1:
            np.maximum(summed, 0, out=summed)
        values = summed + values if layer.is_residual else summed
    return values


def strongest(colours: Floats) -> Floats:
    """The size of the largest of three channels; several times faster than a reduction over so short an axis."""
    sizes = np.abs(colours)
    largest: Floats = np.maximum(np.maximum(sizes[..., 0], sizes[..., 1]), sizes[..., 2])
    return largest


def ink_features(pictures: Floats, margin: int) -> Floats:
    """Each picture less its ground colour, at full contrast, with a fourth channel for ink of any colour."""
    inner = pictures[:, margin : pictures.shape[1] - margin, margin : pictures.shape[2] - margin]
    samples = np.sort(inner[:, ::2, ::2].reshape(len(pictures), -1, 3), axis=1)
    ink = pictures - samples[:, samples.shape[1] // 2, None, None]
    amount = strongest(ink)
    contrast = amount[:, margin : amount.shape[1] - margin, margin : amount.shape[2] - margin].max(axis=(1, 2)) + 14
    features: Floats = np.concatenate([ink, amount[..., None]], axis=3) * (2 / contrast)[:, None, None, None]
    np.clip(features, -3, 3, out=features)
    return features


def tile_features(tiles: Floats) -> Floats:
    return ink_features(tiles, TILE_SIDE // 6)


def board_features(pixels: Floats, is_seen: NDArray[np.bool_]) -> Floats:
    """Colour, edges, and how unlike the next square each place is, at half the size. Faint differences count too."""

    def halved(values: Floats) -> Floats:
        rows = values[::2] + values[1::2]
        return np.asarray((rows[:, ::2] + rows[:, 1::2]) / 4, np.float32)

    def change(values: Floats, step: int, axis: int) -> Floats:
        """Centred on the places that it compares, and nothing past the ends."""
        along = values.swapaxes(0, axis)
        changes = np.zeros(along.shape[:2], np.float32)
        changes[step // 2 : len(along) - step + step // 2] = strongest(along[step:] - along[:-step])
        return changes.swapaxes(0, axis)

    small, square = halved(pixels), BOARD_SIDE // 2
    changes = [halved(change(pixels, 1, axis)) for axis in (0, 1)]
    changes += [change(small, step, axis) for step in (square, 2 * square) for axis in (0, 1)]
    grey = small[..., 1] * 0.6 + small[..., 0] * 0.3 + small[..., 2] * 0.1
    slope = np.zeros_like(grey)
    slope[1:-1, 1:-1] = grey[2:, 1:-1] - grey[:-2, 1:-1] + grey[1:-1, 2:] - grey[1:-1, :-2]
    channels = [np.log1p(each / 1.5) / 2 for each in changes] + [np.arcsinh(slope / 6) / 3]
    channels += [small[..., channel] / 128 - 1 for channel in range(3)] + [np.ones_like(grey)]
    features: Floats = np.stack(channels, axis=-1) * is_seen[::2, ::2, None]
    return features
