"""Minegauler's `.mgb` layouts: JSON with `x_size`, `y_size`, and `mine_coords` as pairs of x and y from 0."""

import re
from collections import Counter
from typing import Any

from cogsweeper.board.geometry import Grid, check_size, make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.arrays import json_object_at
from cogsweeper.rulebook.rulebook import Rulebook

_TWO_A_SQUARE = "double"
_HEAD_LENGTH = 4000  # characters, within which the object must start


def is_minegauler(text: str) -> bool:
    """Whether the text holds a JSON object with a key of Minegauler's, and no board of another form."""
    lower = text.lower()
    has_its_keys = '"mine_coords"' in lower or ('"x_size"' in lower and '"board"' not in lower)
    return has_its_keys and "{" in text[:_HEAD_LENGTH]


def read_minegauler(text: str, options: ReadOptions) -> Reading:
    """The layout in a Minegauler file. With two mines on a square it is under `double`; more are refused."""
    content = json_object_at(text, text.index("{"))
    width = _whole_number(content, "x_size")
    height = _whole_number(content, "y_size")
    check_size(width, height)
    if not isinstance(content.get("mine_coords"), list):
        raise InputError('this Minegauler layout needs "mine_coords", a list of pairs [x, y]')
    plain_grid = Grid(width, height)
    mines_on = Counter(_square_at(place, plain_grid) for place in content["mine_coords"])
    most_allowed = _whole_number(content, "per_cell") if "per_cell" in content else 1
    rules = options.rulebook()
    notes = []
    if max(mines_on.values(), default=0) > 1 and not rules.has_extra_mines:
        rules = options.rulebook([_TWO_A_SQUARE])
        notes.append(rules.say("read.two_mines", rules=_TWO_A_SQUARE))
        if most_allowed > 2:
            notes.append(rules.say("read.two_mines.more_allowed", count=most_allowed))
    elif most_allowed > 1 and not rules.has_extra_mines:
        notes.append(rules.say("read.two_mines.unused"))
    return Reading(_layout(make_grid(width, height, rules), mines_on, rules), "minegauler", notes, rules)


def _layout(grid: Grid, mines_on: Counter[int], rules: Rulebook) -> Layout:
    """The layout with so many mines on each square. Raises InputError where that is more than the rules allow."""
    further_mines: list[int] = []
    for square, mines in mines_on.items():
        room = grid.unknowns.extra_mines_at(square) if grid.unknowns else []
        if mines > 1 + len(room):
            cause = f"this Minegauler layout has {mines} mines on {grid.name(square)}"
            raise InputError(f"{cause}; only layouts with at most {1 + len(room)} on a square can be read")
        further_mines += room[: mines - 1]
    return Layout(grid, frozenset(mines_on), rules, chosen=frozenset(further_mines), stated=frozenset(further_mines))


def _whole_number(content: dict[str, Any], key: str) -> int:
    """The value of a key. Raises InputError if it is missing or is not a whole number."""
    if key not in content:
        raise InputError(f'this Minegauler layout has no "{key}"')
    number = _as_integer(content[key])
    if number is None:
        raise InputError(f'"{key}" must be a whole number, not {quoted(content[key])}')
    return number


def _as_integer(value: Any) -> int | None:
    """The integer that a JSON value such as `4`, `4.0` or `"4"` stands for. None for any other value."""
    digits = re.fullmatch(r"(-?[0-9]{1,9})(\.0)?", str(value))
    return int(digits[1]) if digits else None


def _square_at(place: Any, grid: Grid) -> int:
    """The square that an item of `mine_coords` names. Raises InputError unless it is a pair [x, y] on the board."""
    x = y = None
    if isinstance(place, list) and len(place) == 2:
        x, y = map(_as_integer, place)
    if x is None or y is None:
        raise InputError(f'{quoted(place)} in "mine_coords" is not a pair of whole numbers [x, y]')
    if not (0 <= x < grid.width and 0 <= y < grid.height):
        raise InputError(f"the mine at {quoted(place)} is off the board of {grid.width}x{grid.height}")
    return y * grid.width + x
