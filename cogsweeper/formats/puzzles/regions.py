"""Giving a level its line and colour clues, under names that a reader can find on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from cogsweeper.board.geometry import Grid, Region
from cogsweeper.board.layout import Layout


def line_name(grid: Grid, squares: Sequence[int]) -> str:
    """`row 3` or `column B` for the whole of one, or else the line's two ends."""
    for name, line in (grid.lines("row") | grid.lines("column")).items():
        if set(line) == set(squares) and len(line) > 1:
            return name
    ends = dict.fromkeys((grid.name(squares[0]), grid.name(squares[-1])))
    return f"line {'-'.join(ends)}"


def with_region_clues(layout: Layout, clues: Iterable[tuple[Region, str]]) -> Layout:
    """The layout with the true number posted on each region, in the kind of clue that is given with it."""
    regions: dict[str, Region] = {}
    kinds = []
    for region, kind in clues:
        spellings = (region.name if number == 1 else f"{region.name} no {number}" for number in count(1))
        name = next(name for name in spellings if name not in regions)
        regions[name] = region._replace(name=name)
        kinds.append(kind)
    layout = replace(layout, geometry=layout.geometry.with_regions(regions.values()))
    return replace(
        layout, posted={place: layout.number(place, kind) for place, kind in enumerate(kinds, layout.geometry.size)}
    )
