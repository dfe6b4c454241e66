"""Zeroed flat arrays, which compiled kernels index without touching a Python object. None is ever empty."""

from __future__ import annotations

from array import array

_INT_ZERO = array("i", [0])
_LONG_ZERO = array("q", [0])
_REAL_ZERO = array("d", [0.0])


def ints(length: int) -> array[int]:
    """An array of so many 32-bit zeros, and at least one."""
    return _INT_ZERO * (length or 1)


def longs(length: int) -> array[int]:
    """An array of so many 64-bit zeros, and at least one."""
    return _LONG_ZERO * (length or 1)


def reals(length: int) -> array[float]:
    """An array of so many floating-point zeros, and at least one."""
    return _REAL_ZERO * (length or 1)


def longer_ints(old: array[int], length: int) -> array[int]:
    """A copy of a 32-bit array, padded with zeros to this length."""
    new = ints(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new


def longer_longs(old: array[int], length: int) -> array[int]:
    """A copy of a 64-bit array, padded with zeros to this length."""
    new = longs(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new


def longer_reals(old: array[float], length: int) -> array[float]:
    """A copy of a floating-point array, padded with zeros to this length."""
    new = reals(length)
    memoryview(new)[: len(old)] = memoryview(old)
    return new
