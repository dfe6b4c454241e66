"""Patches of chosen places that touch, at a side or a corner: connected components, found from runs along rows."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def runs_of(mask: Mask) -> tuple[Indices, Indices]:
    """Where each run of chosen places along a row starts, and the place just past its end.

    Places are counted in reading order, through rows that are one longer than the mask's, so no run spans two rows.
    """
    flat = np.pad(mask, ((0, 0), (0, 1))).ravel()
    changes = np.flatnonzero(np.diff(flat, prepend=False))
    return changes[::2], changes[1::2]


def _touching_runs(starts: Indices, ends: Indices, stride: int) -> tuple[Indices, Indices]:
    """Every pair of runs that touch, as the upper runs and the lower ones. `stride` is the length of a row."""
    # The runs that one touches in the next row follow one another, so a first and a count describe them.
    first_below = np.searchsorted(ends, starts + stride)
    past_last_below = np.searchsorted(starts, ends + stride, side="right")
    counts = (past_last_below - first_below).clip(0)
    upper = np.repeat(np.arange(len(starts)), counts)
    first_pairs = counts.cumsum() - counts
    lower = first_below[upper] + np.arange(len(upper)) - first_pairs[upper]
    return upper, lower


def _patch_of_runs(starts: Indices, ends: Indices, stride: int) -> Indices:
    """The number of each run's patch, from 0 in reading order. This is union-find, on all pairs at once."""
    upper, lower = _touching_runs(starts, ends, stride)
    roots = np.arange(len(starts))
    while (roots[upper] != roots[lower]).any():
        later = np.maximum(roots[upper], roots[lower])
        earlier = np.minimum(roots[upper], roots[lower])
        np.minimum.at(roots, later, earlier)
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.unique(roots, return_inverse=True)[1]


def patches_of(mask: Mask) -> Indices:
    """For each place, the number of its patch, from 1; 0 where it is not chosen."""
    starts, ends = runs_of(mask)
    patch_of_run = _patch_of_runs(starts, ends, mask.shape[1] + 1)
    patches = np.zeros(mask.shape, np.intp)
    patches[mask] = np.repeat(patch_of_run + 1, ends - starts)
    return patches


def boxes_of(mask: Mask) -> Indices:
    """Each patch's left, top, right and bottom. The right and bottom lie just past it."""
    starts, ends = runs_of(mask)
    stride = mask.shape[1] + 1
    patch_of_run = _patch_of_runs(starts, ends, stride)
    rows = starts // stride
    patch_count = patch_of_run.max(initial=-1) + 1
    # Each box starts inside out, and grows to hold its runs.
    boxes = np.tile([stride, len(mask), 0, 0], (patch_count, 1))
    np.minimum.at(boxes[:, :2], patch_of_run, np.stack([starts % stride, rows], axis=1))
    np.maximum.at(boxes[:, 2:], patch_of_run, np.stack([ends % stride, rows + 1], axis=1))
    return boxes


def without_short_runs(mask: Mask, shortest: float) -> Mask:
    """The mask with only those runs along its rows that are at least so long."""
    starts, ends = runs_of(mask)
    lengths = ends - starts
    kept = mask.copy()
    kept[mask] = np.repeat(lengths >= shortest, lengths)
    return kept


def rims_of(squares: Mask) -> tuple[Mask, ...]:
    """Views of the outermost line on the left, top, right and bottom."""
    return squares[:, 0], squares[0], squares[:, -1], squares[-1]
