"""Finding where a picture repeats itself, and at what pitch, from the autocorrelation of its edges."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cogsweeper.formats.pictures.networks import Floats
from cogsweeper.formats.pictures.pixels import Box, Pixels, Pyramid, edges

_WINDOW = 128
_PITCHES = np.geomspace(5.6, 34, 150)
"""Those sought in a window. Larger ones are found in the picture at half its size, and so on."""
_MOST_SEARCHED, _MOST_AT_FULL_SIZE = 3_000_000, 1_000_000
"""In pixels. A larger level is passed over, and with it the squares that are too small to show in the next."""


class Repeat(NamedTuple):
    strength: float
    x: float
    y: float
    across: float
    down: float


def repeats(pyramid: Pyramid, most: int) -> list[Repeat]:
    """The places and pitches likeliest to be a board's, no two alike."""
    found: list[Repeat] = []
    for scale, pixels in pyramid.levels.items():
        if min(pixels.shape[:2]) >= 24 and pixels.size <= 3 * (_MOST_SEARCHED if scale > 1 else _MOST_AT_FULL_SIZE):
            found += _in_windows(pixels, scale)
    kept: list[Repeat] = []
    for repeat in sorted(found, reverse=True):
        alike = [other for other in kept if _is_same_pitch(repeat, other)]
        is_near = any(math.dist(repeat[1:3], other[1:3]) < 7 * repeat.across for other in alike)
        if len(alike) < 2 and not is_near:
            kept.append(repeat)
        if len(kept) == most:
            break
    return kept


def _is_same_pitch(first: Repeat, second: Repeat) -> bool:
    return abs(first.across / second.across - 1) < 0.06 and abs(first.down / second.down - 1) < 0.06


def _in_windows(pixels: Pixels, scale: int) -> Iterator[Repeat]:
    across, xs = _combs(edges(pixels[::2], 1), pixels.shape[0])
    down, ys = _combs(edges(pixels[:, ::2], 0).T, pixels.shape[1])
    down = down.swapaxes(0, 1)
    square = np.sqrt(across.clip(0) * down.clip(0))
    for row, column in np.argwhere((across.max(axis=2) > 0.02) & (down.max(axis=2) > 0.02)):
        x, y, both = xs[column] * scale, ys[row] * scale, square[row, column]
        peaks = 1 + np.flatnonzero((both[1:-1] > both[:-2]) & (both[1:-1] >= both[2:]))
        for peak in sorted(peaks, key=lambda peak: -both[peak])[:2]:
            yield Repeat(both[peak], x, y, _PITCHES[peak] * scale, _PITCHES[peak] * scale)
        wide, tall = across[row, column], down[row, column]
        width, height = _PITCHES[wide.argmax()] * scale, _PITCHES[tall.argmax()] * scale
        if 0.4 < width / height < 1.8:
            yield Repeat(0.6 * math.sqrt(wide.max() * tall.max()), x, y, width, height)


def _window_starts(length: int) -> list[int]:
    spare = max(0, length - 1 - _WINDOW)
    return [int(start) for start in np.linspace(0, spare, 1 + math.ceil(spare / (_WINDOW * 0.6)))]


def _combs(lines: Floats, breadth: int) -> tuple[Floats, list[float]]:
    """For each window and pitch, how well every other line of edges repeats at it; and the windows' middles."""
    length = min(_WINDOW, lines.shape[1])
    starts = _window_starts(lines.shape[1] + 1)
    pieces = sliding_window_view(lines, length, axis=1)[:, starts]
    spectra = np.fft.rfft(pieces - pieces.mean(axis=2, keepdims=True), 2 * _WINDOW)
    power = spectra.real**2 + spectra.imag**2
    bands = np.stack([power[start // 2 : (start + _WINDOW) // 2].mean(axis=0) for start in _window_starts(breadth)])
    # Slow changes say nothing of a pitch, and the finest are noise or dithering.
    frequencies = np.fft.rfftfreq(2 * _WINDOW)
    bands *= np.minimum(1, frequencies / 0.07) ** 2 * np.cos(np.pi * frequencies * 0.85) ** 2
    teeth = sum(
        weight * np.cos(2 * np.pi * np.outer(frequencies, multiple * _PITCHES))
        for multiple, weight in ((1, 0.5), (2, 0.3), (3, 0.2))
    )
    combs = bands @ teeth / (bands.sum(axis=2, keepdims=True) + 40)
    return combs, [start + length / 2 for start in starts]


def refined_pitch(pixels: Pixels, box: Box, axis: int, pitch: float, slack: float) -> float:
    """The pitch, within a fraction `slack` of the given one, at whose multiples the edges in a box repeat best."""
    left, top, right, bottom = (max(0, round(side)) for side in box)
    part = pixels[top:bottom, left:right]
    part = part if axis == 1 else part.swapaxes(0, 1)
    if len(part) == 0 or part.shape[1] < 2 * pitch:
        return pitch
    lines = edges(part[:: 1 + len(part) // 200], 1)
    size = 2 ** math.ceil(math.log2(2 * lines.shape[1]))
    spectra = np.fft.rfft(lines - lines.mean(axis=1, keepdims=True), size)
    frequencies = np.fft.rfftfreq(size)
    power = (spectra.real**2 + spectra.imag**2).sum(axis=0) * np.minimum(1, frequencies * pitch) ** 2
    fine = 8
    likeness = np.fft.irfft(power * np.cos(np.pi * frequencies) ** 2, size * fine)
    pitches = pitch * np.linspace(1 - slack, 1 + slack, 401)
    lags = np.outer(pitches, np.arange(1, lines.shape[1] // pitches[-1] + 1)) * fine
    return float(pitches[np.interp(lags, np.arange(len(likeness)), likeness).sum(axis=1).argmax()])
