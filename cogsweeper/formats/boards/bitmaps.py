"""Layouts that are written as one bit a square, row by row."""

from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.rulebook.rulebook import Rulebook


def layout_of_bits(bits: str, width: int, height: int, rules: Rulebook) -> Layout:
    """The layout with a mine for each 1 in a string of 0 and 1. Bits past the last square are padding."""
    grid = make_grid(width, height, rules)
    return Layout(grid, frozenset(square for square, bit in enumerate(bits[: grid.size]) if bit == "1"), rules)
