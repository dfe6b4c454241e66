"""Giving a level its line and colour clues, under names that a reader can find on the board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.layout import Layout
from cogsweeper.board.names import column_name


def line_name(grid: Grid, squares: Sequence[int]) -> str:
    """A name for a line of squares: `row 3` or `column B` if it is the whole of one, or else like `line A3-E7`."""
    x, y = grid.xy(squares[0])
    row = range(y * grid.width, (y + 1) * grid.width)
    column = range(x, grid.size, grid.width)
    for name, line in ((f"row {y + 1}", row), (f"column {column_name(x)}", column)):
        if set(line) - grid.holes == set(squares) and len(squares) > 1:
            return name
    first, last = grid.name(squares[0]), grid.name(squares[-1])
    return f"line {first}" if first == last else f"line {first}-{last}"


def with_region_clues(layout: Layout, clues: Iterable[tuple[Region, str]]) -> Layout:
    """The layout with a true clue on each region, of the kind that is given with it.

    Regions that share a name are numbered: `red`, `red no 2`.
    """
    uses: Counter[str] = Counter()
    regions, kinds = [], []
    for region, kind in clues:
        uses[region.name] += 1
        number = uses[region.name]
        regions.append(region if number == 1 else region._replace(name=f"{region.name} no {number}"))
        kinds.append(kind)
    layout = replace(layout, geometry=layout.geometry.with_regions(regions))
    first_place = layout.geometry.size  # Regions are numbered after the squares.
    posted = {place: layout.number(place, kind) for place, kind in enumerate(kinds, first_place)}
    return replace(layout, posted=posted)
