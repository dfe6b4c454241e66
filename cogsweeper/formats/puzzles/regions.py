"""Giving a level its line and colour clues, under names that a reader can find on the board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.layout import Layout
from cogsweeper.board.names import column_name


def line_name(grid: Grid, squares: Sequence[int]) -> str:
    """`row 3` or `column B` for the whole of one, or else the line's two ends."""
    x, y = grid.xy(squares[0])
    row, column = range(y * grid.width, (y + 1) * grid.width), range(x, grid.size, grid.width)
    for name, line in ((f"row {y + 1}", row), (f"column {column_name(x)}", column)):
        if set(line) - grid.holes == set(squares) and len(squares) > 1:
            return name
    ends = dict.fromkeys((grid.name(squares[0]), grid.name(squares[-1])))
    return f"line {'-'.join(ends)}"


def with_region_clues(layout: Layout, clues: Iterable[tuple[Region, str]]) -> Layout:
    """The layout with the true number posted on each region, in the kind of clue that is given with it."""
    uses: Counter[str] = Counter()
    regions, kinds = [], []
    for region, kind in clues:
        uses[region.name] += 1
        number = uses[region.name]
        regions.append(region if number == 1 else region._replace(name=f"{region.name} no {number}"))
        kinds.append(kind)
    layout = replace(layout, geometry=layout.geometry.with_regions(regions))
    return replace(
        layout, posted={place: layout.number(place, kind) for place, kind in enumerate(kinds, layout.geometry.size)}
    )
