"""From a variant's rules to facts: one for each place on the board where a rule applies."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry, Grid, make_grid
from cogsweeper.board.measures import Group
from cogsweeper.board.places import placements_of, windows
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import SYMMETRIES, offsets_of, orientations
from cogsweeper.board.terms import apply, measures_in
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.case_count import CaseCount
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.claims import cases_fact, fact_of
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.crossing import crossings
from cogsweeper.facts.fact import Fact, Origin
from cogsweeper.facts.tile import Tile
from cogsweeper.rulebook.rule_specs import ConnectSpec, CountSpec, GroupsSpec, RuleSpec
from cogsweeper.rulebook.rulebook import Rule, Rulebook
from cogsweeper.rulebook.shapes import Offset

_ROOMY_SIDE = 12  # A board of this side has room for any sensible rule.
# How many plain facts one slower fact counts as, against the limit on placements.
_COST_OF_A_CLAIM = 4
_COST_OF_A_SIZED_GROUP = 75


def rule_facts(position: Position) -> Iterator[Fact]:
    """The rules' facts that the uncovered squares have not already made true."""
    known = dict.fromkeys(position.uncovered, False)
    for fact in _all_placements(position.geometry, position.rules, position.mined_squares):
        if fact.is_global or fact.open_squares(known) or fact.forced(known) is None:
            yield fact


@lru_cache(maxsize=8)
def _all_placements(geometry: Geometry, rules: Rulebook, total: int | None) -> list[Fact]:
    """The facts of all the rules on a wholly covered board.

    Raises InputError if there would be too many, or if a rule leaves no place for any mine.
    """
    if sum(_facts_per_square(rule.spec) for rule in rules.rules) * geometry.size > limits.RULE_PLACEMENTS:
        raise InputError(
            f"on a board this large, {' with '.join(rules.names)} would apply in more places "
            f"than the limit of {limits.RULE_PLACEMENTS:,}"
        )
    facts: list[Fact] = []
    for rule in rules.rules:
        own = list(_facts_of(geometry, rule, total))
        is_about_mines = rule.spec.each == "mine" or (rule.spec.count and rule.spec.count.around_mine)
        if is_about_mines and isinstance(geometry, Grid) and _bars_every_mine(geometry, own):
            # Perhaps only this board is too small, and then it is the board that should be blamed.
            width, height = max(geometry.width, _ROOMY_SIDE), max(geometry.height, _ROOMY_SIDE)
            roomy = geometry if rules.board.is_tiled else make_grid(width, height, rules)
            if _bars_every_mine(roomy, list(_facts_of(roomy, rule, None))):
                raise rule.error(f'no mine can obey this rule, wherever it lies: "{rules.quote(rule)}."')
        facts += own
    return facts + list(crossings(geometry, rules))


def _facts_of(geometry: Geometry, rule: Rule, total: int | None) -> Iterable[Fact]:
    """The facts of one rule on a wholly covered board, whatever kind of rule it is."""
    spec = rule.spec
    if spec.count:
        return _counts(geometry, rule, spec.count, total)
    if spec.connect:
        return [_connect(geometry, rule, spec.connect)]
    if spec.tile:
        return _pieces(geometry, rule, spec.tile, total)
    return _groups(geometry, rule, spec.groups, total) if spec.groups else _claims(geometry, rule)


def _bars_every_mine(geometry: Geometry, facts: list[Fact]) -> bool:
    """Whether these facts, one for each square in order, each forbid a mine on their own square."""
    if len(facts) != len(geometry.squares):
        return False
    return all(fact.forced({square: True}) is None for square, fact in zip(geometry.squares, facts, strict=True))


def _facts_per_square(spec: RuleSpec) -> int:
    """About how many facts a rule makes for each square. Facts that are slower to make are counted as several."""
    if spec.tile:
        return len(spec.tile) * len(orientations(spec.tile))
    if spec.groups:
        pieces = {*spec.groups.shapes, *spec.groups.fleet}
        return sum(len(piece) * len(orientations(piece)) for piece in pieces) or _COST_OF_A_SIZED_GROUP
    window = spec.count.window if spec.count else spec.each
    placements = len(orientations(offsets_of(window))) if isinstance(window, tuple) else 1
    if spec.turned:
        return placements * len(SYMMETRIES) ** 2
    return placements * _COST_OF_A_CLAIM if spec.each else placements


@lru_cache(maxsize=16)
def _claims(geometry: Geometry, rule: Rule) -> list[Fact]:
    """A fact for each place where a rule written as an expression applies and is not trivially true."""
    facts = []
    room = limits.Budget(limits.RULE_SQUARES)
    try:
        for placement in placements_of(geometry, rule.spec):
            room.spend(sum(len(measure.squares) for measure in measures_in(placement.claim)))
            if placement.claim is not True:
                _, window, trigger, claim, centre, item = placement
                origin = Origin(rule=rule, lines=placement.lines, window=window, centre=centre, claim=claim, item=item)
                facts.append(fact_of(origin, claim, frozenset(), trigger))
    except InputError as fault:
        raise rule.error(fault.cause) from None
    except OverBudgetError:
        raise rule.error("on a board this large it can hold in too many ways; see the limits on rules") from None
    return facts


def _counts(geometry: Geometry, rule: Rule, spec: CountSpec, total: int | None) -> Iterator[Count]:
    """The facts of a `count` rule: one for each window or line, or one for the neighbours of each square."""
    totals = () if spec.totals == "share" else tuple(sorted(set(spec.totals)))
    if spec.totals == "share":
        directions = ("row", "column") if spec.window == "line" else (str(spec.window),)
        for direction in directions:
            yield from _shares(rule, dict(windows(geometry, direction)), total)
    elif spec.window is not None:
        for name, window in windows(geometry, spec.window):
            yield Count(Origin(rule=rule, lines=(name,) if name else (), window=window), window, totals)
    else:
        for square in geometry.squares:
            around = geometry.around(square, spec.around_mine or spec.around_safe or "")
            origin = Origin(rule=rule, window=around, centre=square)
            yield Count(origin, around, totals, trigger=(square, bool(spec.around_mine)))


def _shares(rule: Rule, lines: dict[str, tuple[int, ...]], total: int | None) -> Iterator[Count]:
    """The facts which say that these lines all hold the same number of mines."""
    if total is not None:
        for name, line in lines.items():
            share, spare = divmod(total, len(lines))
            yield Count(Origin(rule=rule, lines=(name,), window=line, from_total=True), line, () if spare else (share,))
        return
    # With no total the share is unknown, but each line still matches the next.
    for (name, line), (next_name, next_line) in pairwise(lines.items()):
        weights = (1,) * len(line) + (-1,) * len(next_line)
        both = line + next_line
        yield Count(Origin(rule=rule, lines=(name, next_name), window=both), both, (0,), weights)


def _connect(geometry: Geometry, rule: Rule, spec: ConnectSpec) -> Connect:
    """The fact of a `connect` rule: that the mines or safe squares form one group, or that each reaches the edge."""
    edge = frozenset(filter(geometry.grid("the edge").is_edge, geometry.squares)) if spec.to else None
    return Connect(Origin(rule=rule), geometry.links(spec.by), spec.what == "mines", edge, spec.loops)


def _pieces(geometry: Geometry, rule: Rule, shape: tuple[Offset, ...], total: int | None) -> Iterator[Fact]:
    """The facts of a `tile` rule: that the total suits the piece, that each mine has partners, and the rule itself.

    The facts about each mine follow from the rule, but they are what a player reasons with.
    """
    if total is not None and total % len(shape):
        yield Count(Origin(rule=rule, from_total=True, piece=len(shape)), (), ())
    tile = Tile(Origin(rule=rule), geometry.squares, geometry.placements(shape))
    for square, pieces in tile.pieces_at.items():
        partners = tuple(sorted({other for piece in pieces for other in piece} - {square}))
        origin = Origin(rule=rule, window=partners, centre=square)
        if len(shape) == 2 and partners:
            yield Count(origin, partners, tuple(range(1, len(partners) + 1)), trigger=(square, True))
        else:
            cases = ({other: True for other in piece if other != square} for piece in pieces)
            yield Cases(origin, cases, trigger=square)
    yield tile


def _groups(geometry: Geometry, rule: Rule, spec: GroupsSpec, total: int | None) -> Iterator[Fact]:
    """The facts of a `groups` rule about sizes or shapes, and one that always fails if the total cannot suit it."""
    member = spec.what == "mines"
    yield from _sized_groups(geometry, rule) if spec.size else _shaped_groups(geometry, rule, spec)
    if total is not None and (size := rule.spec.piece_size):
        members = total if member else len(geometry.squares) - total
        if members % size:
            yield Count(Origin(rule=rule, from_total=True, piece=size), (), ())


@lru_cache(maxsize=16)
def _sized_groups(geometry: Geometry, rule: Rule) -> list[Fact]:
    """For each square, the fact that if it is in a group of the rule's kind, that group has an allowed size."""
    spec = rule.spec.groups
    facts = []
    assert spec is not None
    for square, window in geometry.links(spec.by).items():
        group = Group((square,), geometry, spec.by, spec.what == "mines")
        claim = apply(operator.contains, spec.size, group)
        origin = Origin(rule=rule, window=window, centre=square, claim=claim)
        facts.append(fact_of(origin, claim, frozenset(), (square, group.of_mines)))
    return facts


def _shaped_groups(geometry: Geometry, rule: Rule, spec: GroupsSpec) -> Iterator[Fact]:
    """The facts that each group has one of the rule's shapes, and for a fleet that each shape occurs as often as
    listed.
    """
    member = spec.what == "mines"
    links = geometry.links(spec.by)
    cases_at: dict[int, list[dict[int, bool]]] = {square: [] for square in geometry.squares}
    for shape, copies in Counter(min(orientations(piece)) for piece in spec.shapes or spec.fleet).items():
        cases = []
        for piece in geometry.placements(shape):
            border = dict.fromkeys((other for square in piece for other in links[square]), not member)
            cases.append(border | dict.fromkeys(piece, member))
            for square in piece:
                cases_at[square].append(cases[-1])
        if spec.fleet:
            yield CaseCount(Origin(rule=rule, piece=len(shape)), cases, copies)
    for square, cases in cases_at.items():
        yield cases_fact(Origin(rule=rule, window=links[square], centre=square), cases, (square, member))
    if spec.fleet:
        squares = tuple(geometry.squares)
        members = sum(map(len, spec.fleet))
        yield Count(Origin(rule=rule, window=squares), squares, (members if member else len(squares) - members,))
