"""Zeroed flat arrays, which compiled kernels index without touching a Python object."""

from __future__ import annotations

from array import array


def ints(length: int) -> array[int]:
    return array("i", [0]) * max(length, 1)


def longs(length: int) -> array[int]:
    return array("q", [0]) * max(length, 1)


def reals(length: int) -> array[float]:
    return array("d", [0.0]) * max(length, 1)


def longer_ints(old: array[int], length: int) -> array[int]:
    new = ints(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new


def longer_longs(old: array[int], length: int) -> array[int]:
    new = longs(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new


def longer_reals(old: array[float], length: int) -> array[float]:
    new = reals(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new
