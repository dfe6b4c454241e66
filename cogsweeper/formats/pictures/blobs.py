"""Patches of chosen places that touch, at a side or a corner."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def runs_of(mask: Mask) -> tuple[Indices, Indices]:
    """Where each run along a row starts and ends, counted through rows that are one longer than the mask's."""
    flat = np.pad(mask, ((0, 0), (0, 1))).ravel()
    changes = np.flatnonzero(np.diff(flat, prepend=False))
    return changes[::2], changes[1::2]


def _patch_of_runs(starts: Indices, ends: Indices, stride: int) -> Indices:
    first_below = np.searchsorted(ends, starts + stride)
    counts = (np.searchsorted(starts, ends + stride, side="right") - first_below).clip(0)
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts - first_below, counts)
    roots = np.arange(len(starts))
    while (roots[upper] != roots[lower]).any():
        np.minimum.at(roots, np.maximum(roots[upper], roots[lower]), np.minimum(roots[upper], roots[lower]))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.unique(roots, return_inverse=True)[1]


def patches_of(mask: Mask) -> Indices:
    """For each place, the number of its patch, from 1; 0 where it is not chosen."""
    starts, ends = runs_of(mask)
    patches = np.zeros(mask.shape, np.intp)
    patches[mask] = np.repeat(_patch_of_runs(starts, ends, mask.shape[1] + 1) + 1, ends - starts)
    return patches


def boxes_of(mask: Mask) -> Indices:
    """Each patch's left, top, right and bottom."""
    starts, ends = runs_of(mask)
    stride = mask.shape[1] + 1
    patches = _patch_of_runs(starts, ends, stride)
    boxes = np.tile([stride, len(mask), 0, 0], (patches.max(initial=-1) + 1, 1))
    np.minimum.at(boxes[:, :2], patches, np.stack([starts % stride, starts // stride], axis=1))
    np.maximum.at(boxes[:, 2:], patches, np.stack([ends % stride, starts // stride + 1], axis=1))
    return boxes


def without_short_runs(mask: Mask, shortest: float) -> Mask:
    starts, ends = runs_of(mask)
    kept = mask.copy()
    kept[mask] = np.repeat(ends - starts >= shortest, ends - starts)
    return kept


def rims_of(squares: Mask) -> tuple[Mask, ...]:
    """Views of the outermost line on the left, top, right and bottom."""
    return squares[:, 0], squares[0], squares[:, -1], squares[-1]
