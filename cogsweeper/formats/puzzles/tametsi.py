"""Tametsi's `.puz` levels: XML with a node for each square, and hints that count the mines of a line or a colour."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import dist
from xml.etree.ElementTree import Element, ParseError, fromstring

from cogsweeper import limits
from cogsweeper.board.geometry import Grid, Region, make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.tiling import lay_out
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.puzzles.regions import line_name, with_region_clues
from cogsweeper.rulebook.board import Point

_START = re.compile(r"<puzzle[\s>]", re.I)
_HUES = {
    "red": (220, 40, 40),
    "orange": (245, 145, 30),
    "yellow": (235, 220, 50),
    "green": (50, 170, 60),
    "cyan": (50, 200, 210),
    "blue": (45, 80, 220),
    "purple": (140, 55, 190),
    "pink": (245, 130, 190),
    "brown": (130, 80, 40),
    "grey": (140, 140, 140),
}


def is_tametsi(text: str) -> bool:
    return _START.search(text, 0, 4000) is not None


def read_tametsi(text: str, options: ReadOptions) -> Reading:
    puzzle = _parsed(text)
    nodes = list(puzzle.iter("NODE"))
    if not 0 < len(nodes) <= limits.LEVEL_SQUARES:
        raise InputError(f"a Tametsi level needs from 1 to {limits.LEVEL_SQUARES:,} NODEs, but this has {len(nodes):,}")
    index: dict[str, int] = {}
    for number, node in enumerate(nodes):
        if index.setdefault(_value(node, "ID"), number) != number:
            raise InputError(f"two NODEs have the ID {quoted(_value(node, 'ID'))}")
    outlines = [_outline(node) for node in nodes]
    grid, rules, squares = lay_out(outlines, [_listed(node, "EDGES", index) for node in nodes], options.rulebook())
    clues = list(_regions(puzzle, grid, index, squares))
    plain = make_grid(grid.width, grid.height, options.rulebook(), grid.holes)
    if (
        plain.neighbour_table == grid.neighbour_table
        and all(map(_is_upright_square, outlines))
        and all(region.at is None or grid.line(region.name) for region in clues)
    ):
        grid = plain
        rules = options.rulebook()
        clues = [region._replace(at=None) for region in clues]

    def those(tag: str) -> frozenset[int]:
        return frozenset(square for square, node in zip(squares, nodes, strict=True) if _is_set(node, tag))

    mines = those("HAS_MINE")
    layout = Layout(grid, mines, rules, opened=those("REVEALED"), silent=those("SECRET") - mines)
    return Reading(with_region_clues(layout, ((region, "") for region in clues)), "a Tametsi level", [], rules)


def _parsed(text: str) -> Element:
    start = _START.search(text)
    assert start is not None
    # From the root on, there can be no DOCTYPE, so no entity can be defined.
    body = "\n" * text.count("\n", 0, start.start()) + text[start.start() :].rstrip("` \t\n")
    try:
        puzzle = fromstring(body.encode(errors="replace"))
    except ParseError as error:
        cause = "it is cut off" if error.code in (3, 5) else str(error).partition(":")[0]
        raise InputError(f"this Tametsi level is not valid XML: {cause}", line=error.position[0]) from None
    for element in puzzle.iter():
        element.tag = element.tag.upper()
    return puzzle


def _regions(puzzle: Element, grid: Grid, index: Mapping[str, int], squares: Sequence[int]) -> Iterator[Region]:
    for hint in (*puzzle.iter("HINT"), *puzzle.iter("COLUMN_HINT")):
        counted = tuple(squares[node] for node in _listed(hint, "IDS", index))
        if counted and hint.tag == "HINT":
            colour = _colour_name(_value(hint, "COLOR"))
            yield Region(colour or "region", counted, colour=colour)
        elif counted:
            at = next(iter(_points(hint, "TEXT_LOCATION")), None)
            yield Region(line_name(grid, counted), counted, at)


def _value(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _named(element: Element) -> str:
    return f"NODE {quoted(_value(element, 'ID'))}" if element.tag == "NODE" else f"a {element.tag}"


def _is_set(node: Element, tag: str) -> bool:
    value = _value(node, tag).lower()
    if value not in ("true", "false", "1", "0", ""):
        raise InputError(f"the {tag} of {_named(node)} must be true or false, not {quoted(value)}")
    return value in ("true", "1")


def _listed(element: Element, tag: str, index: Mapping[str, int]) -> list[int]:
    names = dict.fromkeys(name.strip() for name in _value(element, tag).split(",") if name.strip())
    for name in (name for name in names if name not in index):
        raise InputError(f"the {tag} of {_named(element)} include {quoted(name)}, which is the ID of no NODE")
    return [index[name] for name in names]


def _points(element: Element, path: str) -> list[Point]:
    try:
        numbers = [float(part) for part in _value(element, path).replace(",", " ").split()]
        if all(abs(number) < 1e9 for number in numbers):
            return list(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        pass
    raise InputError(f"the {path} of {_named(element)} must be pairs of numbers, not {quoted(_value(element, path))}")


def _outline(node: Element) -> list[Point]:
    places, corners = _points(node, "POS"), _points(node, "POLY/POINTS")
    if len(places) != 1 or len(corners) < 3:
        raise InputError(f"{_named(node)} needs a POS, and at least three POINTS in its POLY")
    return [(round(places[0][0] + x, 3), round(places[0][1] + y, 3)) for x, y in corners]


def _is_upright_square(outline: Sequence[Point]) -> bool:
    xs, ys = ({point[axis] for point in outline} for axis in (0, 1))
    return len(xs) == len(ys) == 2 and len(outline) == 4 and abs(max(xs) - min(xs) - max(ys) + min(ys)) < 0.01


def _colour_name(colour: str) -> str | None:
    """A colour's own name, or for one given in hex or as three numbers, that of the nearest plain hue."""
    if digits := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6})([0-9a-f]{2})?", colour, re.I):
        parts = list(bytes.fromhex(digits[1]))
    else:
        parts = list(map(int, re.findall("[0-9]{1,3}", colour)))[:3]
    if len(parts) == 3:
        return min(_HUES, key=lambda name: dist(_HUES[name], parts))
    return " ".join(re.findall("[a-z]+", colour.lower()))[:24].strip() or None
