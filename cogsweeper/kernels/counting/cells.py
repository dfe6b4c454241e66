"""From a position's cells to the kernels' arrays, and back. Uncompiled, these loops cost more than most counts."""

from __future__ import annotations

from array import array
from typing import Any

from cogsweeper.kernels.arrays import ints


def encoded(cells: tuple[Any, ...], codes: dict[Any, int], unknown: int) -> array[int]:
    """The code of each cell, or `unknown` for a cell that has none."""
    result = ints(len(cells))
    view = result  # Compiled, this is a typed view of the array.
    previous = None
    code = unknown
    for square in range(len(cells)):
        cell = cells[square]
        if cell is not previous:  # Like cells come in long runs.
            code = codes.get(cell, unknown)
            previous = cell
        view[square] = code
    return result


def covered_risks(
    cells: tuple[Any, ...], covered_cells: frozenset[Any], keys: list[Any], risks: list[float]
) -> dict[Any, float]:
    """`{keys[square]: risks[square]}` for each square whose cell is one of `covered_cells`."""
    found = {}
    previous = None
    is_covered = False
    for square in range(len(cells)):
        cell = cells[square]
        if cell is not previous:  # Like cells come in long runs.
            is_covered = cell in covered_cells
            previous = cell
        if is_covered:
            found[keys[square]] = risks[square]
    return found
