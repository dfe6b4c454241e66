"""Finding where a picture repeats itself, and at what pitch, from the autocorrelation of its edges.

The tuned numbers here were set by trial on drawn screens.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cogsweeper.formats.pictures.blobs import Indices
from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.formats.pictures.pixels import Box, Pixels, Pyramid, edges

_WINDOW = 128
"""The side of the windows in which a picture is searched, in pixels."""
_WINDOW_STEP = 0.6 * _WINDOW
_PITCHES = np.geomspace(5.6, 34, 150)
"""Those sought in a window. Larger ones are found in the picture at half its size, and so on."""
_NARROWEST_SEARCHED = 24
_MOST_SEARCHED = 3_000_000
_MOST_AT_FULL_SIZE = 1_000_000
"""In pixels. A larger level is passed over, and with it the squares that are too small to show in the next."""

_COMB_WEIGHTS = {1: 0.5, 2: 0.3, 3: 0.2}
"""How much the likeness at each multiple of a pitch counts."""
_SLOWEST_CHANGE = 0.07
"""In cycles a pixel. Slower changes say little of a pitch, and are faded out."""
_FINEST_FADE = 0.85
"""How far the finest changes, which are noise or dithering, are faded out; 1 would remove them."""
_NOISE_POWER = 40
"""Added to each window's power, so that the noise of a blank window does not count as a pattern."""
_LEAST_STRENGTH = 0.02
_PEAKS_IN_A_WINDOW = 2
_OBLONG_SHAPES = (0.4, 1.8)
"""The least and greatest width of a board's squares, as a share of their height."""
_OBLONG_DISCOUNT = 0.6
"""Most games have true squares, so a repeat with two different pitches counts for less."""

_SAME_PITCH = 0.06
_SAME_PLACE = 7
"""In squares."""
_MOST_OF_ONE_PITCH = 2

_MOST_LINES_MEASURED = 200
_LAGS_IN_A_PIXEL = 8
_PITCHES_MEASURED = 401


class Repeat(NamedTuple):
    """A place where the picture repeats, and the pitch each way."""

    strength: float
    """From 0 for no pattern, to 1 for edges that repeat perfectly."""
    x: float
    y: float
    across: float
    down: float


def repeats(pyramid: Pyramid, most: int) -> list[Repeat]:
    """The places and pitches likeliest to be a board's, strongest first and no two alike."""
    found: list[Repeat] = []
    for scale, pixels in pyramid.levels.items():
        height, width = pixels.shape[:2]
        most_pixels = _MOST_AT_FULL_SIZE if scale == 1 else _MOST_SEARCHED
        if min(height, width) >= _NARROWEST_SEARCHED and height * width <= most_pixels:
            found += _in_windows(pixels, scale)
    kept: list[Repeat] = []
    for repeat in sorted(found, reverse=True):
        alike = [other for other in kept if _is_same_pitch(repeat, other)]
        if len(alike) < _MOST_OF_ONE_PITCH and not any(_is_same_place(repeat, other) for other in alike):
            kept.append(repeat)
        if len(kept) == most:
            break
    return kept


def _is_same_pitch(first: Repeat, second: Repeat) -> bool:
    return abs(first.across / second.across - 1) < _SAME_PITCH and abs(first.down / second.down - 1) < _SAME_PITCH


def _is_same_place(first: Repeat, second: Repeat) -> bool:
    return math.hypot(first.x - second.x, first.y - second.y) < _SAME_PLACE * first.across


def _in_windows(pixels: Pixels, scale: int) -> Iterator[Repeat]:
    """The best repeats in each window of one level of a pyramid, measured in pixels of the full picture."""
    height, width = pixels.shape[:2]
    across, xs = _combs(edges(pixels[::2], 1), height)
    down, ys = _combs(edges(pixels[:, ::2], 0).T, width)
    down = down.swapaxes(0, 1)
    both_ways = np.sqrt(across.clip(0) * down.clip(0))
    has_pattern = (across.max(axis=2) > _LEAST_STRENGTH) & (down.max(axis=2) > _LEAST_STRENGTH)
    pitches = _PITCHES * scale
    for row, column in np.argwhere(has_pattern):
        x, y = xs[column] * scale, ys[row] * scale
        strengths = both_ways[row, column]
        for peak in _peaks(strengths)[:_PEAKS_IN_A_WINDOW]:
            yield Repeat(strengths[peak], x, y, pitches[peak], pitches[peak])
        best_across = pitches[across[row, column].argmax()]
        best_down = pitches[down[row, column].argmax()]
        if _OBLONG_SHAPES[0] < best_across / best_down < _OBLONG_SHAPES[1]:
            strength = math.sqrt(across[row, column].max() * down[row, column].max())
            yield Repeat(_OBLONG_DISCOUNT * strength, x, y, best_across, best_down)


def _peaks(values: Floats) -> Indices:
    """Where the local maxima are, the highest first."""
    inner = values[1:-1]
    peaks = 1 + np.flatnonzero((inner > values[:-2]) & (inner >= values[2:]))
    return peaks[np.argsort(-values[peaks], kind="stable")]


def _window_starts(length: int) -> list[int]:
    """Where evenly spread windows start, so as to cover the edges between so many pixels."""
    spare = max(0, length - 1 - _WINDOW)
    count = 1 + math.ceil(spare / _WINDOW_STEP)
    return [int(start) for start in np.linspace(0, spare, count)]


def _power_spectra(lines: Floats, size: int) -> Floats:
    """Along the last axis, padded to `size`, and without the mean."""
    spectra = np.fft.rfft(lines - lines.mean(axis=-1, keepdims=True), size)
    return (spectra.real**2 + spectra.imag**2).astype(np.float32, copy=False)


def _combs(lines: Floats, breadth: int) -> tuple[Floats, list[float]]:
    """How well edges repeat along `lines`, which are every other line of a picture that has `breadth` of them.

    The strengths are indexed by band of lines, by window along them, and by pitch. The windows' middles come with them.
    """
    length = min(_WINDOW, lines.shape[1])
    starts = _window_starts(lines.shape[1] + 1)
    pieces = sliding_window_view(lines, length, axis=1)[:, starts]
    power = _power_spectra(pieces, 2 * _WINDOW)
    bands = np.stack([power[start // 2 : (start + _WINDOW) // 2].mean(axis=0) for start in _window_starts(breadth)])
    frequencies = np.fft.rfftfreq(2 * _WINDOW)
    without_slow = np.minimum(1, frequencies / _SLOWEST_CHANGE) ** 2
    without_finest = np.cos(np.pi * frequencies * _FINEST_FADE) ** 2
    bands *= without_slow * without_finest
    # The autocorrelation at a lag is the sum of the power spectrum times a cosine.
    teeth = np.zeros((len(frequencies), len(_PITCHES)))
    for multiple, weight in _COMB_WEIGHTS.items():
        teeth += weight * np.cos(2 * np.pi * np.outer(frequencies, multiple * _PITCHES))
    strengths = bands @ teeth / (bands.sum(axis=2, keepdims=True) + _NOISE_POWER)
    return strengths, [start + length / 2 for start in starts]


def refined_pitch(pixels: Pixels, box: Box, axis: int, pitch: float, slack: float) -> float:
    """The pitch, within a fraction `slack` of the given one, at whose multiples the edges in a box repeat best.

    A box that holds fewer than two squares along the axis leaves the pitch as it is.
    """
    left, top, right, bottom = (max(0, round(side)) for side in box)
    part = pixels[top:bottom, left:right]
    if axis == 0:
        part = part.swapaxes(0, 1)
    if len(part) == 0 or part.shape[1] < 2 * pitch:
        return pitch
    lines = edges(part[:: 1 + len(part) // _MOST_LINES_MEASURED], 1)
    likeness = _autocorrelation(lines, pitch)
    pitches = pitch * np.linspace(1 - slack, 1 + slack, _PITCHES_MEASURED)
    multiples = np.arange(1, lines.shape[1] // pitches[-1] + 1)
    lags = np.outer(pitches, multiples) * _LAGS_IN_A_PIXEL
    scores = np.interp(lags, np.arange(len(likeness)), likeness).sum(axis=1)
    return float(pitches[scores.argmax()])


def _autocorrelation(lines: Floats, pitch: float) -> NDArray[np.float64]:
    """Summed over the lines, at `_LAGS_IN_A_PIXEL` lags to a pixel. Changes slower than the pitch are faded out."""
    size = 2 ** math.ceil(math.log2(2 * lines.shape[1]))
    frequencies = np.fft.rfftfreq(size)
    without_slow = np.minimum(1, frequencies * pitch) ** 2
    without_finest = np.cos(np.pi * frequencies) ** 2
    power = _power_spectra(lines, size).sum(axis=0) * without_slow * without_finest
    return np.fft.irfft(power, size * _LAGS_IN_A_PIXEL)
