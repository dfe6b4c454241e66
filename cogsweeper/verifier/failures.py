"""Checking that a subject fails, and that it fails in the way that a claim says."""

import operator
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, product

import networkx as nx

from cogsweeper.board.cells import parts_text
from cogsweeper.board.measures import Group, Measure, Runs, Sight
from cogsweeper.board.squares import Clue
from cogsweeper.board.terms import apply, measures_in, squares_in, value_for, values_allowed
from cogsweeper.trace.claims.failures import (
    Failure,
    Indivisible,
    RunMeasure,
    TooFewPartners,
    Unmet,
    WrongCount,
    WrongGroup,
    WrongParts,
    WrongRuns,
    WrongSight,
    WrongSum,
    WrongValue,
    WrongViews,
)
from cogsweeper.trace.claims.subjects import TheClue, TheRule
from cogsweeper.verifier.connection import board_graph
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_weighing, counts_left
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope
from cogsweeper.verifier.subjects import Constraint

_TRIED_SQUARES = 12
"""Claims about every filling of some squares are made only of this many, or fewer."""


@check_claim.register
def _wrong_count(claim: WrongCount, scope: Scope) -> None:
    """Check that a plain count cannot be met by its known mines and any number of its unknown squares."""
    counts = counts_left(claim.subject, claim.allowed, claim.mines, claim.room, scope)
    require(not counts, "that count can still be met")


@check_claim.register
def _wrong_sum(claim: WrongSum, scope: Scope) -> None:
    """Check that no choice of mines among a weighted sum's unknown squares gives a total that it allows."""
    check_weighing(claim.subject, claim.weighing, scope)
    sums = {claim.weighing.found}
    for _, weight in claim.weighing.room:
        sums |= {total + weight for total in sums}
    require(sums.isdisjoint(claim.weighing.allowed), "that sum can still be met")


@check_claim.register
def _unmet(claim: Unmet, scope: Scope) -> None:
    """Check that a clue or rule can no longer be met, and that the squares which the claim names are as it says."""
    scope.known_as(claim.mines, True)
    scope.known_as(claim.safe, False)
    _failing(claim, scope)


@check_claim.register
def _wrong_views(claim: WrongViews, scope: Scope) -> None:
    """Check that a clue about sight fails, and that the claim lists all that it may see in each direction."""
    constraint = _failing(claim, scope)
    _clue_of(claim, scope)
    sights = list(dict.fromkeys(measures_in(constraint.claim or 0)))
    are_sights = all(isinstance(sight, Sight) for sight in sights)
    require(are_sights and len(sights) == len(claim.lengths), "that clue does not look in those directions")
    formula = scope.board.formula
    known = [formula.literal(square, state) for square, state in scope.known.items()]
    for sight, lengths in zip(sights, claim.lengths, strict=True):
        is_unlisted = apply(operator.not_, apply(operator.contains, lengths, sight))
        require(not formula.is_possible([formula.term(is_unlisted), *known]), "the clue could see further, or less far")


@check_claim.register
def _too_few_partners(claim: TooFewPartners, scope: Scope) -> None:
    """Check that some known mines, which must each be in a pair, have too few possible partners."""
    piece = scope.board.constraints.spec_of(claim.subject).tile
    require(piece and len(piece) == 2, "that rule is not about pairs")
    mines = scope.known_as(claim.mines, True)
    partners = scope.squares(claim.partners)
    require(len(partners) < len(mines) and partners.isdisjoint(mines), "those partners are enough")
    for pair in scope.board.geometry.placements(piece or ""):
        is_possible = not mines.isdisjoint(pair) and False not in map(scope.state, pair)
        require(not is_possible or not partners.isdisjoint(pair), "one of those mines has another possible partner")


@check_claim.register
def _indivisible(claim: Indivisible, scope: Scope) -> None:
    """Check that the total leaves a remainder when it is divided into a rule's pieces, or among its lines."""
    rule = claim.subject
    position = scope.board.position
    spec = scope.board.constraints.spec_of(rule)
    scope.board.constraints.of(rule)  # This rejects a place at which the rule does not apply.
    assert isinstance(rule, TheRule)
    require(rule.with_total and position.total is not None, "it needs the total")
    total = position.total or 0
    members = len(position.geometry.squares) - total if spec.groups and spec.groups.what == "safe" else total
    if rule.lines:
        require(spec.count and spec.count.totals == "share", "that rule has no shares")
        divisor: int | None = len(position.geometry.grid("a share").lines(rule.lines[0].split()[0]))
    else:
        divisor = spec.piece_size
    require((claim.count, claim.divisor) == (members, divisor), "that is not what the rule divides, or by what")
    require(claim.count % claim.divisor, "it divides evenly")


@check_claim.register
def _wrong_runs(claim: WrongRuns, scope: Scope) -> None:
    """Check that a subject asks for some figure of its runs, and that no filling comes nearer than is claimed."""
    constraint = _failing(claim, scope)
    runs = _only_measure(constraint)
    if not isinstance(runs, Runs) or constraint.claim is None:
        raise RejectedError("its subject is not about runs")
    squares = squares_in(runs)
    require(scope.known_as(claim.mines, True) <= set(squares), "those mines are no part of its runs")
    if claim.room is not None:
        not_safe = {square for square in squares if scope.state(square) is not False}
        named = set(map(scope.board.position.geometry.index_of, claim.room + claim.mines))
        require(not_safe <= named <= set(squares), "those are not the squares that it has left")
    allowed = [mines for mines in _fillings(squares, ()) if value_for(constraint.claim, mines)]
    asked = [(claim.measure, claim.wanted)]
    if claim.given:
        asked.append(claim.given)
    for measure, value in asked:
        require({_measured(runs, mines, measure) for mines in allowed} == {value}, "its subject asks for other runs")
    possible = list(_possible_fillings(squares, scope))
    if claim.given:
        possible = [mines for mines in possible if _measured(runs, mines, claim.given[0]) == claim.given[1]]
    values = [_measured(runs, mines, claim.measure) for mines in possible]
    if claim.nearest > claim.wanted:
        is_over = min(values, default=claim.nearest) >= claim.nearest
        require(is_over, f"its runs could come to less than {claim.nearest}")
    else:
        is_under = max(values, default=claim.nearest) <= claim.nearest < claim.wanted
        require(is_under, f"its runs could come to more than {claim.nearest}")


def _measured(runs: Runs, mines: Collection[int], measure: RunMeasure) -> int:
    """One figure of the runs in a layout: their `count`, their `mines`, or the length of the longest or shortest."""
    line = [square is not None and square in mines for square in runs.squares]
    if runs.is_closed and not all(line):
        gap = line.index(False)
        line = line[gap:] + line[:gap]
    lengths = [len(list(run)) for is_mine, run in groupby(line) if is_mine]
    if measure == "count":
        return len(lengths)
    if measure == "mines":
        return sum(lengths)
    return max(lengths, default=0) if measure == "longest" else min(lengths, default=0)


@check_claim.register
def _wrong_sight(claim: WrongSight, scope: Scope) -> None:
    """Check that a clue that reads sight fails, and that the claim lists every length it may see each way."""
    _failing(claim, scope)
    clue = _clue_of(claim, scope)
    require(clue.kind.read == "sight", "that clue does not read sight")
    rays = {scope.board.geometry.name(ray[0]): ray for ray in clue.reader.rays(clue.place) if ray}
    views = dict(claim.views)
    require(len(views) == len(claim.views) and views.keys() <= rays.keys(), "the clue has no such line of sight")
    for first, ray in rays.items():
        said = views.get(first, (0,))
        require(list(said) == sorted(set(said)), "its lengths are in no order")
        require(set(_lengths_seen(ray, scope)) <= set(said), f"it mistakes how far the clue can see through {first}")


def _lengths_seen(ray: Sequence[int], scope: Scope) -> Iterator[int]:
    """Each number of safe squares that a ray may still have before its first mine."""
    for length, square in enumerate(ray):
        if scope.state(square) is not False:
            yield length
        if scope.state(square):
            return
    yield len(ray)


@check_claim.register
def _wrong_group(claim: WrongGroup, scope: Scope) -> None:
    """Check that a group is already too large for its subject, or can no longer reach an allowed size."""
    constraint = _failing(claim, scope)
    geometry = scope.board.geometry
    group = _only_measure(constraint)
    if not isinstance(group, Group) or constraint.claim is None:
        raise RejectedError("its subject is not about the size of a group")
    sizes = values_allowed(constraint.claim, range(geometry.size + 1))
    require(list(claim.sizes) == sizes, "its subject allows other sizes")

    def reached(states: Collection[bool | None]) -> set[int]:
        members = board_graph(geometry, group.by).subgraph(s for s in geometry.squares if scope.state(s) in states)
        seeds = (square for square in squares_in(group) if square in members)
        return {square for seed in seeds for square in nx.node_connected_component(members, seed)}

    sure = reached([group.of_mines])
    possible = reached([group.of_mines, None])
    require(claim.has is None or claim.could_have is None, "a group cannot be both too large and too small")
    if claim.has is not None:
        is_too_large = len(sure) > max(sizes) and len(claim.has) >= max(sizes)
        require(is_too_large and scope.squares(claim.has) <= sure, "the group is not too large by those squares")
    if claim.could_have is not None:
        squares = scope.squares(claim.could_have)
        require(possible <= squares, "the group could have more squares")
        require(len(squares) < min(sizes) or squares == sure, "the group could still have a right size")


@check_claim.register
def _wrong_parts(claim: WrongParts, scope: Scope) -> None:
    """Check that a subject fails, and that each set which the claim names can hold only the counts given."""
    constraint = _failing(claim, scope)
    looked_at = set(squares_in(constraint.claim or 0))
    require(claim.sets, "it names no set")
    for part in claim.sets:
        squares = scope.squares(part.squares)
        require(squares and squares <= looked_at and not part.minus, "its subject does not look at those squares")
        states = [scope.state(square) for square in squares]
        counts = range(states.count(True), len(states) - states.count(False) + 1)
        require(set(counts) <= set(part.counts), f"{', '.join(part.squares)} could hold another count")


@check_claim.register
def _wrong_value(claim: WrongValue, scope: Scope) -> None:
    """Check that the claim lists every number that a clue could still show, and that its own is not among them."""
    _failing(claim, scope)
    clue = _clue_of(claim, scope)
    fillings = _possible_fillings(clue.reader.depends_on(clue.place), scope)
    values = {parts_text(value) for mines in fillings for value in clue.may_show(mines)}
    require(values <= set(claim.values) and parts_text(clue.shows) not in claim.values, "the clue could show others")


def _failing(claim: Failure, scope: Scope) -> Constraint:
    """The constraint of a claim's subject. Raises RejectedError unless it applies and can no longer be met."""
    constraint = scope.applying(claim.subject)
    require(not scope.allows(constraint), "its subject can still be met")
    return constraint


def _clue_of(claim: Failure, scope: Scope) -> Clue:
    """The clue that a claim is about. Raises RejectedError if it is about anything else."""
    if not isinstance(claim.subject, TheClue):
        raise RejectedError("its subject must be a clue")
    return scope.board.position.clue(claim.subject.place)


def _only_measure(constraint: Constraint) -> Measure | None:
    """The one measure that a constraint's expression depends on; None if it has none, or several."""
    measures = set(measures_in(constraint.claim or 0))
    return measures.pop() if len(measures) == 1 else None


def _possible_fillings(squares: Sequence[int], scope: Scope) -> Iterator[set[int]]:
    """The mines among these squares, for each way to fill those that are not known."""
    unknown = [square for square in squares if scope.state(square) is None]
    return _fillings(unknown, [square for square in squares if scope.state(square)])


def _fillings(unknown: Sequence[int], mines: Collection[int]) -> Iterator[set[int]]:
    """These mines, with each choice of more among the unknown squares."""
    require(len(unknown) <= _TRIED_SQUARES, "it speaks of too many squares for a claim of this kind")
    for states in product((False, True), repeat=len(unknown)):
        yield {*mines, *(square for square, is_mine in zip(unknown, states, strict=True) if is_mine)}
