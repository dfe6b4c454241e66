"""Showing the writer of a rule a small board on which it is wrong."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted

Region = tuple[int, ...]
"""A region of a Venn diagram, as the sets that its squares belong to."""
Filling = dict[Region, int]
"""How many mines each region holds."""
_CANVAS = Grid(7, 7)
"""Room for a clue in the middle, and for any other that shares a neighbour with it."""
_MIDDLE = _CANVAS.size // 2


class Refutation(NamedTuple):
    """Overlapping sets, and mines in them, on which a deduction settles a square wrongly."""

    squares: tuple[Region, ...]
    """The region of each square."""
    filling: Filling
    needs: tuple[int, ...]
    """How many mines each set holds."""
    total: int | None
    wrong_region: Region
    """Where the square lies that is wrongly settled."""
    claimed_mine: bool


def in_words(refutation: Refutation, names: tuple[str, ...]) -> str:
    """A refutation as a picture of a board if clues can overlap in that way, and else as the sizes of its regions.

    `names` are the deduction's own for its sets.
    """
    for clues in _places_for_clues(len(refutation.needs)):
        if drawn := _drawn(refutation, clues):
            return drawn
    descriptions = []
    for region, mines in refutation.filling.items():
        sets = [names[each] if refutation.total is None else f"set {each + 1}" for each in region]
        size = counted(refutation.squares.count(region), "square")
        descriptions.append(f"{size} with {counted(mines, 'mine')} in {' and '.join(sets) or 'no set'}")
    return f"It fails on sets that overlap like this: {'; '.join(descriptions)}."


def _places_for_clues(count: int) -> Iterator[tuple[int, ...]]:
    """Each way to put so many clues on different squares of the canvas, with the first in the middle."""
    if count == 0:
        yield ()
        return
    for others in product(_CANVAS.squares, repeat=count - 1):
        clues = (_MIDDLE, *others)
        if len(set(clues)) == count:
            yield clues


def _drawn(refutation: Refutation, clues: tuple[int, ...]) -> str | None:
    """The picture of a refutation whose sets are those of clues on these squares; None if a region has no room."""
    room: dict[Region, list[int]] = {}
    for square in sorted(set(_CANVAS.squares) - set(clues), key=_steps_from_middle):
        region = tuple(each for each, clue in enumerate(clues) if square in _CANVAS.neighbour_table[clue])
        room.setdefault(region, []).append(square)
    places: dict[Region, list[int]] = {}
    for region in refutation.filling:
        size = refutation.squares.count(region)
        places[region] = room.get(region, [])[:size]
        if len(places[region]) < size:
            return None
    cells: dict[int, Cell] = {square: Mark.COVERED for squares in places.values() for square in squares}
    for each, clue in enumerate(clues):
        if any(each in region for region in places):
            cells[clue] = refutation.needs[each]
    # A region's mines come first in it, so its last square is safe if any is.
    mines = {square for region, amount in refutation.filling.items() for square in places[region][:amount]}
    wrong = places[refutation.wrong_region][-1 if refutation.claimed_mine else 0]
    return _cut_out(cells, mines, wrong, refutation)


def _steps_from_middle(square: int) -> int:
    x, y = _CANVAS.xy(square)
    middle_x, middle_y = _CANVAS.xy(_MIDDLE)
    return abs(x - middle_x) + abs(y - middle_y)


def _cut_out(cells: dict[int, Cell], mines: set[int], wrong: int, refutation: Refutation) -> str:
    """The picture of the smallest rectangle of the canvas that holds these cells. Its other squares are blank."""
    xs, ys = zip(*map(_CANVAS.xy, cells), strict=True)
    columns = range(min(xs), max(xs) + 1)
    rows = [[y * _CANVAS.width + x for x in columns] for y in range(min(ys), max(ys) + 1)]
    position = Position.from_rows([[cells.get(square, Mark.BLANK) for square in row] for row in rows], refutation.total)
    kept = [square for row in rows for square in row]
    return picture(position, frozenset(map(kept.index, mines)), kept.index(wrong), refutation.claimed_mine)


def picture(position: Position, mines: frozenset[int], square: int, claimed_mine: bool) -> str:
    """Text that draws a board beside a layout which fits it, and which refutes a claim about one square."""
    filled = position.showing({each: Mark.MINE if each in mines else Mark.BLANK for each in position.covered})
    total = "" if position.total is None else f" with {counted(position.total, 'mine')}"
    claim = f"{position.geometry.name(square)} is {'a mine' if claimed_mine else 'safe'}"
    lines = [f"On the board at the left{total} it says that {claim}, but the layout at the right fits too:"]
    for left, right in zip(position.lines(), filled.lines(), strict=True):
        lines.append(f"    {_spaced(left)}      {_spaced(right)}")
    return "\n".join(lines)


def _spaced(row: str) -> str:
    """A row of board text with one space between its squares."""
    return " ".join(row.split() if " " in row else row)
