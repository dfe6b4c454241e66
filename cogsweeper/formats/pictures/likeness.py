"""Measures of how alike squares are, which overlook what a skin itself varies from one square to the next.

A thumbnail is a tile at half its size. A face is the ground on which a glyph is drawn. Distances are in
levels of colour, of which a channel has 256.
"""

import numpy as np

from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.labels import COVERED, ZERO, is_number
from cogsweeper.formats.pictures.networks import TILE_SIDE, Floats
from cogsweeper.formats.pictures.pixels import Pixels

SIDE = TILE_SIDE // 2
"""The pixels to the side of a thumbnail."""
_BLUR = 1.8
"""In pixels of a tile. It evens out dithering, and the steps that scaling leaves."""
_LUMA_AND_CHROMA = np.array([[0.3, 0.59, 0.11], [0.35, -0.3, -0.05], [-0.1, -0.2, 0.3]], np.float32)
"""From red, green and blue. Hue counts for less than brightness, because JPEG smears it."""
_MARGIN = 2
"""The pixels on each side of a thumbnail that hold its rim: bevels, lines and the corners of joined tiles."""
_PEAK_PIXELS = 3
"""A difference is measured where it is greatest, over about as many pixels as tell one digit from another."""
_LEAST_COMPONENT = 8
"""A part of a template that is fainter than this, as a root sum of squares, is noise."""
_USUAL_CONTRAST = 70
LEAST_CONTRAST = 20
"""The contrast that is taken for the numbers of a board that has none, and the least that counts."""
_RIM_SHARE = 0.2
"""The share of a rim that must match. Where tiles are joined, most of its sides may lie on the edge of their patch."""
_SAME_LOOK = 0.12
"""How far the squares of one look may differ in shape, as a share of the contrast of a glyph."""


def thumbnails_of(tiles: Pixels) -> Floats:
    """Each tile at half its size, in luma and chroma. Both arrays are by the board's row and column."""
    middles = 2 * np.arange(SIDE) + 0.5
    offsets = np.arange(TILE_SIDE) - middles[:, None]
    blur = np.exp(-((offsets / _BLUR) ** 2)).astype(np.float32)
    blur /= blur.sum(axis=1, keepdims=True)
    rows = [blur @ row.transpose(0, 3, 1, 2) @ blur.T for row in tiles]
    thumbnails: Floats = np.moveaxis(np.array(rows), 2, -1) @ _LUMA_AND_CHROMA.T
    return thumbnails


def _middles_of(thumbnails: Floats) -> Floats:
    """The pixels inside the rim of each thumbnail, in one line."""
    inside = thumbnails[..., _MARGIN:-_MARGIN, _MARGIN:-_MARGIN, :]
    return inside.reshape(*inside.shape[:-3], (SIDE - 2 * _MARGIN) ** 2, inside.shape[-1])


def _rims_of(thumbnails: Floats) -> Floats:
    """The pixels on the rim of each thumbnail, in one line."""
    is_rim = np.ones((SIDE, SIDE), bool)
    is_rim[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = False
    return thumbnails[..., is_rim, :]


def _peak(differences: Floats) -> Floats:
    """The size of the largest few in each line of differences between colours."""
    sizes = np.sort(np.linalg.norm(differences, axis=-1), axis=-1)
    largest: Floats = sizes[..., -_PEAK_PIXELS:].mean(axis=-1)
    return largest


def glyph_contrasts(thumbnails: Floats, labels: Indices) -> Floats:
    """How far the drawing on each square stands out from its face. A plain square is given the numbers' contrast."""
    contrasts = _peak(_middles_of(thumbnails) - grounds_of(thumbnails)[..., None, :])
    numbers = is_number(labels)
    of_numbers = np.median(contrasts[numbers]) if numbers.any() else _USUAL_CONTRAST
    is_plain = np.isin(labels, (ZERO, COVERED))
    contrasts[is_plain] = contrasts[is_plain].clip(of_numbers)
    return contrasts.clip(LEAST_CONTRAST)


def shape_distances(thumbnails: Floats, template: Floats) -> Floats:
    """For each thumbnail, what is left in its middle once the template has been fitted to it and taken away.

    This is a tangent distance. The template may be recoloured, shaded and moved by about a pixel, so a chequered
    board, a gradient or a dimmed number leaves nothing, whereas a stroke or another glyph does.
    """
    _, _, colour_axes = np.linalg.svd(_centred(_middles_of(template)), full_matrices=False)
    inks = np.moveaxis(template @ colour_axes.T, -1, 0)
    slopes = np.gradient(inks[0])
    ramps = np.indices((SIDE, SIDE))
    components = np.stack([*inks, *slopes, *ramps], axis=-1, dtype=np.float32)
    basis, strengths, _ = np.linalg.svd(_centred(_middles_of(components)), full_matrices=False)
    basis = basis[:, strengths > _LEAST_COMPONENT]
    middles = _centred(_middles_of(thumbnails))
    return _peak(middles - basis @ (basis.T @ middles))


def _centred(lines: Floats) -> Floats:
    centred: Floats = lines - lines.mean(axis=-2, keepdims=True)
    return centred


def grounds_of(thumbnails: Floats) -> Floats:
    """The colour of each thumbnail's face."""
    grounds: Floats = np.median(_middles_of(thumbnails), axis=-2)
    return grounds


def rim_colours(thumbnails: Floats) -> Floats:
    """The usual red, green and blue of each thumbnail's rim, which shows its face even round a large drawing."""
    colours: Floats = np.median(_rims_of(thumbnails), axis=-2) @ np.linalg.inv(_LUMA_AND_CHROMA).T
    return colours


def rim_distances(thumbnails: Floats) -> Floats:
    """From the rim of each of some thumbnails to their usual rim, whatever the colour of their faces."""
    reliefs = _rims_of(thumbnails) - grounds_of(thumbnails)[:, None]
    differences = np.linalg.norm(reliefs - np.median(reliefs, axis=0), axis=-1)
    distances: Floats = np.quantile(differences, _RIM_SHARE, axis=-1)
    return distances


def alike_groups(thumbnails: Floats, labels: Indices) -> Indices:
    """By row and column, a number that squares share when they have one label and one shape.

    A user who corrects one square of a group corrects them all, so this is stricter than the search for outliers.
    """
    contrasts = glyph_contrasts(thumbnails, labels)
    group_of = np.full(labels.shape, -1)
    for square in np.ndindex(labels.shape):
        if group_of[square] >= 0:
            continue
        candidates = (labels == labels[square]) & (group_of < 0)
        differences = shape_distances(thumbnails[candidates], thumbnails[square]) / contrasts[candidates]
        group = group_of.max() + 1
        group_of[candidates] = np.where(differences <= _SAME_LOOK, group, -1)
        group_of[square] = group
    return group_of
