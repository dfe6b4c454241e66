"""The small ways in which an engine's numbers can count the wrong squares, and a set of them as a rule file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import yaml

from cogsweeper.board.names import square_name
from cogsweeper.english import listed

LEFT_OUT, ADDED, TWICE = 0, 1, 2
NEAR = [(dx, dy) for dy, dx in product(range(-2, 3), repeat=2) if dx or dy]
"""Where a number might look."""
USUAL = [(dx, dy) for dx, dy in NEAR if max(abs(dx), abs(dy)) == 1]
SIDES = ("top", "bottom", "left", "right")
MEASURES = {
    "dx": "dx",
    "dy": "dy",
    "left": "x",
    "top": "y",
    "right": "width - 1 - x",
    "bottom": "height - 1 - y",
    "clue_left": "clue_x",
    "clue_top": "clue_y",
    "clue_right": "width - 1 - clue_x",
    "clue_bottom": "height - 1 - clue_y",
}
"""What a slip can depend on, as a rule file writes it: the offset, and the mine's and number's way to each side."""
_PAST = {
    "top": "clue_y + dy < 0",
    "bottom": "clue_y + dy >= height",
    "left": "clue_x + dx < 0",
    "right": "clue_x + dx >= width",
}
_EDGES = {"top": "first row", "bottom": "last row", "left": "first column", "right": "last column"}
_FATES = {LEFT_OUT: ("skips", "never counted"), ADDED: ("adds", "counted too"), TWICE: ("doubles", "counted twice")}
_FLOOD_CHECKS = ["short_flood", "overreaching_flood"]

Case = tuple[tuple[str, int], ...]
"""Measures, each with the value that it must have."""


@dataclass(frozen=True)
class Slip:
    name: str
    say: str
    weight: int
    cases: tuple[Case, ...] = ()
    """A mine has this weight wherever one of these holds."""
    crosses: tuple[str, ...] = ()
    """The sides of the board across which numbers look."""
    oddness: int = 0
    """Among causes that fit equally, those that code is likelier to have come first."""


def _slip(name: str, subject: str, weight: int, cases: Iterable[dict[str, int]], oddness: int = 0) -> Slip:
    verb, fate = _FATES[weight]
    return Slip(
        f"{verb}-{name}", f"{subject} is {fate}", weight, tuple(tuple(each.items()) for each in cases), (), oddness
    )


@cache
def common_slips() -> list[Slip]:
    return [*_of_corners(), *_of_edges(), *_of_offsets(), *_of_wrapping()]


def slips_at(x: int, y: int) -> list[Slip]:
    name = square_name(x, y)
    return [_slip(name, f"a mine on {name}", weight, [{"left": x, "top": y}], 2) for weight in (LEFT_OUT, TWICE)]


def _of_corners() -> Iterator[Slip]:
    first, last = {"top": 0, "left": 0}, {"bottom": 0, "right": 0}
    upper, lower = {"top": 0, "right": 0}, {"bottom": 0, "left": 0}
    corners = {
        "last-square": ("the last square (bottom right)", [last]),
        "first-square": ("the first square (top left)", [first]),
        "first-and-last-squares": ("the first or the last square", [first, last]),
        "top-right-corner": ("the top right corner", [upper]),
        "bottom-left-corner": ("the bottom left corner", [lower]),
        "corners": ("any corner", [first, last, upper, lower]),
    }
    for weight, (name, (place, cases)) in product((LEFT_OUT, TWICE), corners.items()):
        yield _slip(name, f"a mine on {place}", weight, cases)


def _of_edges() -> Iterator[Slip]:
    for sides in (*zip(SIDES), SIDES):
        name = _EDGES[sides[0]].replace(" ", "-") if len(sides) == 1 else "edges"
        place = f"in the {_EDGES[sides[0]]}" if len(sides) == 1 else "on an edge"
        for weight in (LEFT_OUT, TWICE):
            yield _slip(name, f"a mine {place}", weight, ({side: 0} for side in sides))
        # Coordinates that are clamped to the board look along the edge a second time.
        along = ({side: 0, f"clue_{side}": 0} for side in sides)
        yield _slip(f"along-{name}", f"for a number {place}, a mine beside it on that edge", TWICE, along, 1)


def _of_offsets() -> Iterator[Slip]:
    groups = {
        _direction(dx, dy).replace(" ", "-"): (f"{_direction(dx, dy)} from a number", [(dx, dy)]) for dx, dy in NEAR
    }
    for reach, (x, y) in product((1, 2), ((0, -1), (0, 1), (-1, 0), (1, 0))):
        line = [(reach * x + along * abs(y), reach * y + along * abs(x)) for along in (-1, 0, 1)]
        kind, way = "row" if y else "column", _direction(reach * x, reach * y)
        groups[f"{kind}-{way.replace(' ', '-')}"] = f"in the {kind} {way} from a number", line
    groups["sides"] = "at a number's sides", [offset for offset in USUAL if 0 in offset]
    groups["diagonals"] = "diagonally next to a number", [offset for offset in USUAL if 0 not in offset]
    groups["second-ring"] = "two squares from a number", [offset for offset in NEAR if offset not in USUAL]
    for name, (place, offsets) in groups.items():
        for weight in (LEFT_OUT, TWICE) if offsets[0] in USUAL else (ADDED,):
            yield _slip(name, f"a mine {place}", weight, ({"dx": dx, "dy": dy} for dx, dy in offsets), 1)


def _direction(dx: int, dy: int) -> str:
    steps = ((dy, "up" if dy < 0 else "down"), (dx, "left" if dx < 0 else "right"))
    return " and ".join(f"{'one' if abs(far) == 1 else 'two'} {way}" for far, way in steps if far)


def _of_wrapping() -> Iterator[Slip]:
    for sides in (*zip(SIDES), ("top", "left"), ("top", "bottom"), ("left", "right"), SIDES):
        cause = ", as when an index of -1 reads from the far end" if sides == ("top", "left") else ""
        say = f"numbers look across the {listed(sides)} edge{'s' if sides[1:] else ''} to the far side{cause}"
        yield Slip(f"wraps-{'-'.join(sides)}", say, ADDED, crosses=sides)


def name_of(slips: Sequence[Slip]) -> str:
    return "-and-".join(slip.name for slip in slips)


def words_of(slips: Sequence[Slip]) -> str:
    return ", and ".join(slip.say for slip in slips)


def rule_file(slips: Sequence[Slip]) -> str:
    """The variant that an engine with these slips really plays. Its floods may or may not share them."""
    crossed = {side for slip in slips for side in slip.crosses}
    added = [(dict(case)["dx"], dict(case)["dy"]) for slip in slips if slip.weight == ADDED for case in slip.cases]
    conditions = {
        weight: [_condition(case) for slip in slips if slip.weight == weight for case in slip.cases]
        for weight in (LEFT_OUT, TWICE)
    }
    if crossed:
        conditions[LEFT_OUT] += [_PAST[side] for side in SIDES if side not in crossed]
    choices = [f"{weight} if {' or '.join(cases)} else " for weight, cases in conditions.items() if cases]
    clue: dict[str, object] = {"weight": f"{''.join(choices)}1"} if choices else {}
    if added:
        clue["over"] = [list(offset) for offset in dict.fromkeys(USUAL + added)]
    content = {
        "name": name_of(slips)[:60].rstrip("-"),
        "about": f"An engine in which {words_of(slips)}. Its floods are not checked.",
        "board": {"wrap": True} if crossed else {},
        "clue": clue,
        "without": _FLOOD_CHECKS,
    }
    return yaml.safe_dump(
        {key: part for key, part in content.items() if part}, sort_keys=False, default_flow_style=None, width=110
    )


def _condition(case: Case) -> str:
    return " and ".join(f"{MEASURES[measure]} == {value}" for measure, value in case)
