"""Any tiling as a board: each square gets a column and a row near where it is drawn, and so a name such as C4."""

from collections.abc import Iterable, Sequence
from statistics import fmean, median

from pydantic import ValidationError

from cogsweeper.board.geometry import Grid, make_grid
from cogsweeper.board.names import square_name
from cogsweeper.errors import InputError
from cogsweeper.rulebook.board import BoardSpec, Point
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.shapes import Offset
from cogsweeper.rulebook.source import Source


def lay_out(
    outlines: Sequence[Sequence[Point]],
    touches: Sequence[Iterable[int]],
    rules: Rulebook = CLASSIC,
    slots: Sequence[Offset] | None = None,
) -> tuple[Grid, Rulebook, list[int]]:
    """The board, the rules with that board added to them, and the square that each outline became.

    `touches` lists each outline's neighbours by their index here. `slots` gives columns and rows, if they are known.
    """
    if not outlines or not all(outlines):
        raise InputError("a board needs squares, each with an outline")
    slots = slots or _slots(outlines)
    names = [square_name(x, y) for x, y in slots]
    if len(set(names)) < len(names):
        raise InputError("two squares lie in the same place")
    squares = {
        name: {"touches": [names[other] for other in others], "outline": outline}
        for name, others, outline in zip(names, touches, outlines, strict=True)
    }
    try:
        board = BoardSpec.model_validate({"squares": squares})
    except ValidationError as failure:
        fault = failure.errors()[0]
        raise InputError(f"{' '.join(map(str, fault['loc'][1:3]))}: {fault['msg']}") from None
    tiled = Rulebook([*rules.sources, Source(RuleFile(name="tiling", board=board), "the board")], rules.language)
    grid = make_grid(max(x for x, _ in slots) + 1, max(y for _, y in slots) + 1, tiled)
    return grid, tiled, [y * grid.width + x for x, y in slots]


def _slots(outlines: Sequence[Sequence[Point]]) -> list[Offset]:
    columns, rows = (_bands([[point[axis] for point in outline] for outline in outlines]) for axis in (0, 1))
    slots = list(zip(columns, rows, strict=True))
    if len(set(slots)) == len(slots) and (max(columns) + 1) * (max(rows) + 1) <= 3 * len(slots):
        return slots
    # The squares keep to no columns, so each row is simply lettered from the left.
    filled = dict.fromkeys(rows, 0)
    for index in sorted(range(len(outlines)), key=lambda index: fmean(x for x, _ in outlines[index])):
        slots[index] = filled[rows[index]], rows[index]
        filled[rows[index]] += 1
    return slots


def _bands(extents: list[list[float]]) -> list[int]:
    """Along one axis, the number of the band that each outline's middle falls in."""
    middles = [(min(extent) + max(extent)) / 2 for extent in extents]
    slack = 0.4 * median(max(extent) - min(extent) for extent in extents)
    bands, band, start = [0] * len(middles), 0, min(middles)
    for index in sorted(range(len(middles)), key=middles.__getitem__):
        if middles[index] - start > slack:
            band, start = band + 1, middles[index]
        bands[index] = band
    return bands
