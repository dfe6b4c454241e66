"""From a variant's rules to facts: one for each place on the board where a rule applies."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import offsets_of, orientations
from cogsweeper.errors import InputError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Origin
from cogsweeper.facts.tile import Tile
from cogsweeper.rulebook.rulebook import Rule, Rulebook
from cogsweeper.rulebook.variant import LINE_NAMES, ConnectSpec, CountSpec, Offset, RuleSpec


def rule_facts(position: Position, uncovered: frozenset[int]) -> Iterator[Fact]:
    """The rules' facts that the uncovered squares have not already made true."""
    known = dict.fromkeys(uncovered, False) if position.rules.rules else {}
    for fact in _all_placements(position.geometry, position.rules, position.total):
        if fact.is_global or fact.open_squares(known) or fact.forced(known) is None:
            yield fact


@lru_cache(maxsize=8)
def _all_placements(geometry: Geometry, rules: Rulebook, total: int | None) -> list[Fact]:
    if sum(_facts_per_square(rule.spec) for rule in rules.rules) * geometry.size > limits.RULE_PLACEMENTS:
        raise InputError(
            f"on a board this large, {' with '.join(rules.names)} would apply in more places "
            f"than the limit of {limits.RULE_PLACEMENTS:,}"
        )
    facts: list[Fact] = []
    for rule in rules.rules:
        if rule.spec.count:
            facts.extend(_counts(geometry, rule, rule.spec.count, total))
        elif rule.spec.connect:
            facts.append(_connect(geometry, rule, rule.spec.connect))
        elif rule.spec.tile:
            facts.extend(_pieces(geometry, rule, rule.spec.tile, total))
    return facts


def _facts_per_square(spec: RuleSpec) -> int:
    if spec.tile:
        return len(spec.tile) * len(orientations(spec.tile))
    window = spec.count and spec.count.window
    return len(orientations(offsets_of(window))) if window and window not in LINE_NAMES else 1


def _counts(geometry: Geometry, rule: Rule, spec: CountSpec, total: int | None) -> Iterator[Count]:
    totals = () if spec.totals == "share" else tuple(sorted(set(spec.totals)))
    if spec.window in LINE_NAMES:
        for direction in ("row", "column") if spec.window == "line" else (str(spec.window),):
            lines = _lines(geometry, direction)
            if spec.totals == "share":
                yield from _shares(rule, lines, total)
            else:
                yield from (Count(Origin(None, rule, name, line), line, totals) for name, line in lines.items())
    elif spec.window is not None:
        for window in geometry.placements(spec.window):
            yield Count(Origin(None, rule, "", window), window, totals)
    else:
        for square in geometry.squares:
            around = geometry.around(square, spec.around_mine or spec.around_safe or "")
            yield Count(Origin(None, rule, "", around), around, totals, trigger=(square, bool(spec.around_mine)))


def _lines(geometry: Geometry, direction: str) -> dict[str, tuple[int, ...]]:
    grid = geometry.grid("a rule about rows and columns")
    lines: dict[str, list[int]] = {}
    for square in grid.squares:
        x, y = grid.xy(square)
        lines.setdefault(f"row {y + 1}" if direction == "row" else f"column {column_name(x)}", []).append(square)
    return {name: tuple(line) for name, line in lines.items()}


def _shares(rule: Rule, lines: dict[str, tuple[int, ...]], total: int | None) -> Iterator[Count]:
    if total is not None:
        for name, line in lines.items():
            share, spare = divmod(total, len(lines))
            yield Count(Origin(None, rule, name, line, True), line, () if spare else (share,))
        return
    # With no total the share is unknown, but each line still matches the next.
    for (name, line), (next_name, next_line) in pairwise(lines.items()):
        weights = (1,) * len(line) + (-1,) * len(next_line)
        yield Count(Origin(None, rule, f"{name} and {next_name}", line + next_line), line + next_line, (0,), weights)


def _connect(geometry: Geometry, rule: Rule, spec: ConnectSpec) -> Connect:
    links = {square: set(geometry.around(square, spec.by)) for square in geometry.squares}
    for square in geometry.squares:
        for other in links[square]:
            links[other].add(square)
    edge = frozenset(filter(geometry.grid("the edge").is_edge, geometry.squares)) if spec.to else None
    ordered = {square: tuple(sorted(others)) for square, others in links.items()}
    return Connect(Origin(rule=rule), ordered, spec.what == "mines", edge, spec.loops)


def _pieces(geometry: Geometry, rule: Rule, shape: tuple[Offset, ...], total: int | None) -> Iterator[Fact]:
    """The rule itself, and what it implies round each mine, which is what a player reasons with."""
    if total is not None and total % len(shape):
        yield Count(Origin(None, rule, f"pieces of {len(shape)}", (), True), (), ())
    tile = Tile(Origin(rule=rule), geometry.squares, geometry.placements(shape))
    for square, pieces in tile.pieces_at.items():
        partners = tuple(sorted({other for piece in pieces for other in piece} - {square}))
        origin = Origin(None, rule, "", partners)
        if len(shape) == 2:
            yield Count(origin, partners, tuple(range(1, len(partners) + 1)), trigger=(square, True))
        else:
            cases = ({other: True for other in piece if other != square} for piece in pieces)
            yield Cases(origin, cases, trigger=square)
    yield tile
