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

_MOST_SLOTS_A_SQUARE = 3  # If the outlines' own columns would leave a grid emptier than this, they are not used.
_BAND_WIDTH = 0.4  # Middles that are within this share of a usual outline's size are in one row, or one column.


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
    """A column and a row for each outline, near where it is drawn. No two outlines get the same."""
    columns = _bands([[x for x, _ in outline] for outline in outlines])
    rows = _bands([[y for _, y in outline] for outline in outlines])
    slots = list(zip(columns, rows, strict=True))
    grid_size = (max(columns) + 1) * (max(rows) + 1)
    if len(set(slots)) == len(slots) and grid_size <= _MOST_SLOTS_A_SQUARE * len(slots):
        return slots
    # The squares keep to no columns, so each row is simply lettered from the left.
    middles = [fmean(x for x, _ in outline) for outline in outlines]
    next_column = dict.fromkeys(rows, 0)
    for index in sorted(range(len(outlines)), key=middles.__getitem__):
        row = rows[index]
        slots[index] = next_column[row], row
        next_column[row] += 1
    return slots


def _bands(extents: list[list[float]]) -> list[int]:
    """The row, or the column, of each outline, from 0. `extents` are the coordinates of its corners on that axis."""
    middles = [(min(extent) + max(extent)) / 2 for extent in extents]
    slack = _BAND_WIDTH * median(max(extent) - min(extent) for extent in extents)
    bands = [0] * len(middles)
    band = 0
    start = min(middles)
    for index in sorted(range(len(middles)), key=middles.__getitem__):
        if middles[index] - start > slack:
            band = band + 1
            start = middles[index]
        bands[index] = band
    return bands
