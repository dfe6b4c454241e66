"""The red cross with which a lost game marks a wrong flag, often over a drawing of a mine."""

import numpy as np
from numpy.typing import NDArray

from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.networks import TILE_SIDE
from cogsweeper.formats.pictures.pixels import Pixels

_RADII = np.array([5, 6.5, 8, 9.5])
"""In pixels of a tile, the circles round its middle on which a cross is sought."""
_ARM_ANGLES = np.radians([33, 39, 45, 51, 57])
_GAP_ANGLES = np.radians([-8, 0, 8])
"""Where the first arm may cut a circle, and where the first gap must. The others follow at right angles."""
_REDDER = 15
"""The levels of colour by which each arm must be redder than the gaps. Scaling and JPEG leave a thin arm about this."""


def crossed_out(tiles: Pixels) -> Mask:
    """By row and column, whether a tile is red along both its diagonals and not between them."""
    arms = _redness(tiles, _ARM_ANGLES).max(axis=-1)
    gaps = _redness(tiles, _GAP_ANGLES).mean(axis=-1)
    # A bold red 3 has ink on its diagonals too, but crosses the gaps on some circle.
    reddest_gaps = gaps.max(axis=(-2, -1), keepdims=True).clip(0)
    leads = np.median(arms - reddest_gaps, axis=-1)
    is_crossed: Mask = leads.min(axis=-1) > _REDDER
    return is_crossed


def _redness(tiles: Pixels, angles: NDArray[np.float64]) -> NDArray[np.int16]:
    """How far red exceeds green and blue, by row, column, quarter turn, radius and angle."""
    turned = angles + np.pi / 2 * np.arange(4)[:, None, None]
    xs = (TILE_SIDE / 2 + _RADII[:, None] * np.cos(turned)).astype(int)
    ys = (TILE_SIDE / 2 + _RADII[:, None] * np.sin(turned)).astype(int)
    red, green, blue = np.moveaxis(tiles[:, :, ys, xs].astype(np.int16), -1, 0)
    return np.asarray(red - np.maximum(green, blue))
