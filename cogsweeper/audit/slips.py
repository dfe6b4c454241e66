"""Slips, which are the small ways in which an engine's numbers can count the wrong squares."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product

from cogsweeper.board.names import square_name
from cogsweeper.rulebook.wording import Wording

NEVER_COUNTED, COUNTED_TOO, COUNTED_TWICE = 0, 1, 2
"""What a slip can do to a mine. Each is also the amount that such a mine adds to a number."""
SIDES = ("top", "bottom", "left", "right")

Offset = tuple[int, int]
"""From a number to a square: so many to the right, and so many down."""
OFFSETS_WITHIN_TWO: list[Offset] = [(dx, dy) for dy, dx in product(range(-2, 3), repeat=2) if dx or dy]
"""Where a faulty number might look."""
NEIGHBOUR_OFFSETS: list[Offset] = [(dx, dy) for dx, dy in OFFSETS_WITHIN_TWO if max(abs(dx), abs(dy)) == 1]
"""Where a number should look."""

Condition = tuple[tuple[str, int], ...]
"""Measures of a number and a mine, each with the value that it must have.

The measures are the offset, `dx` and `dy`; the mine's distance from each side, such as `top`; and the number's distance
from each side, such as `clue_top`.
"""
Phrase = Callable[[Wording], str]
"""Some words, in whichever language is asked for."""

_NAME_STARTS = {NEVER_COUNTED: "skips", COUNTED_TOO: "adds", COUNTED_TWICE: "doubles"}
_CLAUSE_KEYS = {NEVER_COUNTED: "slip.never_counted", COUNTED_TOO: "slip.counted_too", COUNTED_TWICE: "slip.twice"}
_EDGE_NAMES = {"top": "first-row", "bottom": "last-row", "left": "first-column", "right": "last-column"}
_COMMON, _LESS_COMMON, _RARE = 0, 1, 2


@dataclass(frozen=True)
class Slip:
    name: str
    """An identifier such as `skips-last-square`, which is the same in every language."""
    in_words: Phrase = field(compare=False)
    weight: int
    conditions: tuple[Condition, ...] = ()
    """A mine has this weight wherever one of these holds."""
    crosses: tuple[str, ...] = ()
    """The sides of the board across which numbers look."""
    rarity: int = _COMMON
    """Among causes that fit equally well, those that real code is likelier to have come first."""


@cache
def common_slips() -> list[Slip]:
    """Every slip that can be described without knowing the board's size."""
    return [*_corner_slips(), *_edge_slips(), *_offset_slips(), *_wrapping_slips()]


def slips_at(x: int, y: int) -> list[Slip]:
    """The two slips about one particular square: that a mine on it is never counted, and that it is counted twice."""
    name = square_name(x, y)
    mine = _phrase("slip.mine.on_square", square=name)
    where = [{"left": x, "top": y}]
    return [_slip(name, mine, weight, where, _RARE) for weight in (NEVER_COUNTED, COUNTED_TWICE)]


def name_of(slips: Sequence[Slip]) -> str:
    """The identifier of the cause that is made of these slips, such as `skips-A3-and-doubles-edges`."""
    return "-and-".join(slip.name for slip in slips)


def slips_in_words(slips: Sequence[Slip], words: Wording) -> str:
    """A clause that says what an engine with all these slips does wrong."""
    return words.say("slip.and").join(slip.in_words(words) for slip in slips)


def _phrase(key: str, **gaps: str | Phrase) -> Phrase:
    """The catalogue's text at this key, to be worded later. A gap that holds a phrase is worded at the same time."""

    def in_words(words: Wording) -> str:
        fillings = {gap: value if isinstance(value, str) else value(words) for gap, value in gaps.items()}
        return words.say(key, **fillings)

    return in_words


def _slip(name: str, mine: Phrase, weight: int, where: Iterable[Mapping[str, int]], rarity: int = _COMMON) -> Slip:
    """The slip that gives this weight to a mine wherever one of the conditions `where` holds.

    `name` and `mine` both describe such a mine: as part of an identifier, and in words.
    """
    return Slip(
        name=f"{_NAME_STARTS[weight]}-{name}",
        in_words=_phrase(_CLAUSE_KEYS[weight], mine=mine),
        weight=weight,
        conditions=tuple(tuple(condition.items()) for condition in where),
        rarity=rarity,
    )


def _corner_slips() -> Iterator[Slip]:
    """The slips by which a mine in one or more corners of the board is never counted, or is counted twice."""
    top_left = {"top": 0, "left": 0}
    top_right = {"top": 0, "right": 0}
    bottom_left = {"bottom": 0, "left": 0}
    bottom_right = {"bottom": 0, "right": 0}
    corners_by_name = {
        "last-square": [bottom_right],
        "first-square": [top_left],
        "first-and-last-squares": [top_left, bottom_right],
        "top-right-corner": [top_right],
        "bottom-left-corner": [bottom_left],
        "corners": [top_left, bottom_right, top_right, bottom_left],
    }
    for weight in (NEVER_COUNTED, COUNTED_TWICE):
        for name, corners in corners_by_name.items():
            yield _slip(name, _phrase(f"slip.mine.{name}"), weight, corners)


def _edge_slips() -> Iterator[Slip]:
    """The slips by which a mine on one edge of the board, or on any edge, is never counted or is counted twice."""
    sides_by_name: dict[str, Sequence[str]] = {_EDGE_NAMES[side]: [side] for side in SIDES}
    sides_by_name["edges"] = SIDES
    for name, sides in sides_by_name.items():
        edge = _phrase(f"slip.edge.{name}")
        mine_is_on_edge = [{side: 0} for side in sides]
        for weight in (NEVER_COUNTED, COUNTED_TWICE):
            yield _slip(name, _phrase("slip.mine.on_edge", edge=edge), weight, mine_is_on_edge)
        # Coordinates that are clamped to the board look along the edge a second time.
        both_are_on_edge = [{side: 0, f"clue_{side}": 0} for side in sides]
        mine = _phrase("slip.mine.along_edge", edge=edge)
        yield _slip(f"along-{name}", mine, COUNTED_TWICE, both_are_on_edge, _LESS_COMMON)


def _offset_slips() -> Iterator[Slip]:
    """The slips that depend on where a mine lies from the number: at one offset, in a line of three, or in a ring."""
    for offset in OFFSETS_WITHIN_TWO:
        mine = _phrase("slip.mine.at_offset", way=partial(_offset_in_words, offset))
        yield from _slips_at_offsets(_offset_name(offset), mine, [offset])

    for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0), (0, -2), (0, 2), (-2, 0), (2, 0)):
        line = "row" if dy else "column"
        offsets = [(along, dy) if dy else (dx, along) for along in (-1, 0, 1)]
        mine = _phrase(f"slip.mine.in_{line}", way=partial(_offset_in_words, (dx, dy)))
        yield from _slips_at_offsets(f"{line}-{_offset_name((dx, dy))}", mine, offsets)

    rings = {
        "sides": [offset for offset in NEIGHBOUR_OFFSETS if 0 in offset],
        "diagonals": [offset for offset in NEIGHBOUR_OFFSETS if 0 not in offset],
        "second-ring": [offset for offset in OFFSETS_WITHIN_TWO if offset not in NEIGHBOUR_OFFSETS],
    }
    for name, offsets in rings.items():
        yield from _slips_at_offsets(name, _phrase(f"slip.mine.{name}"), offsets)


def _slips_at_offsets(name: str, mine: Phrase, offsets: list[Offset]) -> list[Slip]:
    """The slips about mines at these offsets from a number. Neighbours can be missed or doubled, and others added."""
    are_neighbours = offsets[0] in NEIGHBOUR_OFFSETS
    weights = (NEVER_COUNTED, COUNTED_TWICE) if are_neighbours else (COUNTED_TOO,)
    where = [{"dx": dx, "dy": dy} for dx, dy in offsets]
    return [_slip(name, mine, weight, where, _LESS_COMMON) for weight in weights]


def _legs_of(offset: Offset) -> list[str]:
    """The vertical and then the horizontal part of an offset, as identifiers such as `two-up` and `one-left`."""
    dx, dy = offset
    distances = {1: "one", 2: "two"}
    legs = []
    if dy:
        legs.append(f"{distances[abs(dy)]}-{'up' if dy < 0 else 'down'}")
    if dx:
        legs.append(f"{distances[abs(dx)]}-{'left' if dx < 0 else 'right'}")
    return legs


def _offset_name(offset: Offset) -> str:
    """An offset as an identifier, such as `two-up-and-one-left`."""
    return "-and-".join(_legs_of(offset))


def _offset_in_words(offset: Offset, words: Wording) -> str:
    """An offset for a reader, such as `two up and one left`."""
    return words.say("slip.way.and").join(words.say(f"slip.way.{leg}") for leg in _legs_of(offset))


def _wrapping_slips() -> Iterator[Slip]:
    """The slips by which numbers look across one, two or all of the board's edges, and count mines on the far side."""
    single_sides = [(side,) for side in SIDES]
    for sides in (*single_sides, ("top", "left"), ("top", "bottom"), ("left", "right"), SIDES):
        yield Slip(f"wraps-{'-'.join(sides)}", partial(_wrapping_in_words, sides), COUNTED_TOO, crosses=sides)


def _wrapping_in_words(sides: tuple[str, ...], words: Wording) -> str:
    """A clause that says that numbers look across these edges of the board."""
    edges = words.listed(words.say(f"slip.side.{side}") for side in sides)
    if sides == ("top", "left"):
        return words.say("slip.wraps_by_negative_index", sides=edges)
    return words.plural("slip.wraps", len(sides), sides=edges)
