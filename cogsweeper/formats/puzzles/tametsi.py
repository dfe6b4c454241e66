"""Tametsi's `.puz` levels: XML with a node for each square, and hints that count the mines of a line or a colour."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import dist, isclose
from xml.etree.ElementTree import Element, ParseError, fromstring

from cogsweeper import limits
from cogsweeper.board.geometry import Grid, Region, make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.tiling import lay_out
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.puzzles.regions import line_name, with_region_clues
from cogsweeper.rulebook.board import Point

_ROOT = re.compile(r"<puzzle[\s>]", re.I)
_HEAD_LENGTH = 4000  # characters, within which the root must start
_CUT_OFF_ERRORS = (3, 5)  # Expat's codes for "no element found" and "unclosed token"
_LARGEST_COORDINATE = 1e9
_LONGEST_COLOUR_NAME = 24  # as in board text
_UNKNOWN_XML = "this is XML of a format that is not known; the only XML that is read is a Tametsi level (.puz)"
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


def is_xml(text: str) -> bool:
    """Whether the text declares itself XML, or has a Tametsi level's root element."""
    head = text[:_HEAD_LENGTH]
    return head.lstrip().startswith("<?xml") or _ROOT.search(head) is not None


def read_tametsi(text: str, options: ReadOptions) -> Reading:
    """The layout of a Tametsi level, with its revealed squares and its hints. Any other XML is refused."""
    puzzle = _parsed(text)
    nodes = list(puzzle.iter("NODE"))
    if not nodes:
        raise InputError(f"{_UNKNOWN_XML}, which has a NODE for each square")
    if len(nodes) > limits.LEVEL_SQUARES:
        raise InputError(f"a Tametsi level needs from 1 to {limits.LEVEL_SQUARES:,} NODEs, but this has {len(nodes):,}")
    index_of_id: dict[str, int] = {}
    for index, node in enumerate(nodes):
        node_id = _value(node, "ID")
        if node_id in index_of_id:
            raise InputError(f"two NODEs have the ID {quoted(node_id)}")
        index_of_id[node_id] = index
    outlines = [_outline(node) for node in nodes]
    touches = [_nodes_listed(node, "EDGES", index_of_id) for node in nodes]
    grid, rules, squares = lay_out(outlines, touches, options.rulebook())
    regions = list(_hinted_regions(puzzle, grid, index_of_id, squares))

    # A level of ordinary squares needs no tiling, and is then drawn and written as any other board is.
    plain_grid = make_grid(grid.width, grid.height, options.rulebook(), grid.holes)
    is_plain = plain_grid.neighbour_table == grid.neighbour_table and all(map(_is_upright_square, outlines))
    if is_plain and all(region.at is None or grid.line(region.name) for region in regions):
        grid = plain_grid
        rules = options.rulebook()
        regions = [region._replace(at=None) for region in regions]

    def squares_with(tag: str) -> frozenset[int]:
        """The squares whose NODE has this tag set to true."""
        return frozenset(square for square, node in zip(squares, nodes, strict=True) if _is_set(node, tag))

    mines = squares_with("HAS_MINE")
    layout = Layout(grid, mines, rules, opened=squares_with("REVEALED"), silent=squares_with("SECRET") - mines)
    return Reading(with_region_clues(layout, [(region, "") for region in regions]), "tametsi", [], rules)


def _parsed(text: str) -> Element:
    """The PUZZLE element of a level, with every tag in capitals. Raises InputError for broken XML, or another kind."""
    root = _ROOT.search(text)
    if root is None:
        raise InputError(_UNKNOWN_XML)
    lies_in_another_element = re.search(r"<[a-zA-Z]", text[: root.start()])
    if lies_in_another_element and not re.search(r"<node[\s>]", text, re.I):
        raise InputError(_UNKNOWN_XML)
    # From the root on, there can be no DOCTYPE, so no entity can be defined. The newlines keep line numbers right.
    body = "\n" * text.count("\n", 0, root.start()) + text[root.start() :].rstrip("` \t\n")
    try:
        puzzle = fromstring(body.encode(errors="replace"))
    except ParseError as error:
        cause = "it is cut off" if error.code in _CUT_OFF_ERRORS else str(error).partition(":")[0]
        raise InputError(f"this Tametsi level is not valid XML: {cause}", line=error.position[0]) from None
    for element in puzzle.iter():
        element.tag = element.tag.upper()
    return puzzle


def _hinted_regions(
    puzzle: Element, grid: Grid, index_of_id: Mapping[str, int], squares: Sequence[int]
) -> Iterator[Region]:
    """The squares that each of a level's hints counts, named for their colour or their line.

    `squares` has the square of each NODE, by its index.
    """
    for hint in (*puzzle.iter("HINT"), *puzzle.iter("COLUMN_HINT")):
        counted = tuple(squares[index] for index in _nodes_listed(hint, "IDS", index_of_id))
        if not counted:
            continue
        if hint.tag == "HINT":
            colour = _colour_of(hint)
            yield Region(colour or "region", counted, colour=colour)
        else:
            places = _points(hint, "TEXT_LOCATION")
            yield Region(line_name(grid, counted), counted, places[0] if places else None)


def _colour_of(hint: Element) -> str | None:
    """The name of a HINT's colour, such as `red`, or `dark red` if IS_DARK is set. None if it has no colour."""
    name = _colour_name(_value(hint, "COLOR"))
    if name and _is_set(hint, "IS_DARK") and not name.startswith("dark"):
        name = f"dark {name}"
    return name[:_LONGEST_COLOUR_NAME].strip() or None


def _value(element: Element, path: str) -> str:
    """The text of the child element at this path. Empty if there is none."""
    return (element.findtext(path) or "").strip()


def _named(element: Element) -> str:
    """An element as a message names it."""
    return f"NODE {quoted(_value(element, 'ID'))}" if element.tag == "NODE" else f"a {element.tag}"


def _is_set(node: Element, tag: str) -> bool:
    """Whether the child with this tag says true. A missing one is false, and any other word is refused."""
    value = _value(node, tag).lower()
    if value not in ("true", "false", "1", "0", ""):
        raise InputError(f"the {tag} of {_named(node)} must be true or false, not {quoted(value)}")
    return value in ("true", "1")


def _nodes_listed(element: Element, tag: str, index_of_id: Mapping[str, int]) -> list[int]:
    """The index of each NODE whose ID a child element lists, once each. Raises InputError at an unknown ID."""
    ids = [part.strip() for part in _value(element, tag).split(",") if part.strip()]
    for node_id in ids:
        if node_id not in index_of_id:
            raise InputError(f"the {tag} of {_named(element)} include {quoted(node_id)}, which is the ID of no NODE")
    return [index_of_id[node_id] for node_id in dict.fromkeys(ids)]


def _points(element: Element, path: str) -> list[Point]:
    """The points that a child element lists as `x,y,x,y`. Raises InputError if it holds anything else."""
    try:
        numbers = [float(part) for part in _value(element, path).replace(",", " ").split()]
        if all(abs(number) < _LARGEST_COORDINATE for number in numbers):
            return list(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        pass
    raise InputError(f"the {path} of {_named(element)} must be pairs of numbers, not {quoted(_value(element, path))}")


def _outline(node: Element) -> list[Point]:
    """The corners of a NODE's polygon, moved to its place on the board."""
    places, corners = _points(node, "POS"), _points(node, "POLY/POINTS")
    if len(places) != 1 or len(corners) < 3:
        raise InputError(f"{_named(node)} needs a POS, and at least three POINTS in its POLY")
    centre_x, centre_y = places[0]
    return [(round(centre_x + x, 3), round(centre_y + y, 3)) for x, y in corners]


def _is_upright_square(outline: Sequence[Point]) -> bool:
    """Whether a polygon is a square with level and upright sides."""
    xs = {x for x, _ in outline}
    ys = {y for _, y in outline}
    is_rectangle = len(outline) == 4 and len(xs) == 2 and len(ys) == 2
    return is_rectangle and isclose(max(xs) - min(xs), max(ys) - min(ys), abs_tol=0.01)


def _colour_name(colour: str) -> str:
    """A colour's own name, or for one given in hex or as three numbers, that of the nearest plain hue."""
    if digits := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6})([0-9a-f]{2})?", colour, re.I):
        rgb = list(bytes.fromhex(digits[1]))
    else:
        rgb = [int(number) for number in re.findall("[0-9]{1,3}", colour)[:3]]
    if len(rgb) == 3:
        return min(_HUES, key=lambda name: dist(_HUES[name], rgb))
    return " ".join(re.findall("[a-z]+", colour.lower()))
