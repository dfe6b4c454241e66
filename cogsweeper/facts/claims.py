"""From what a clue or a rule claims at one place to the simplest kind of fact that says it."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import chain

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.measures import Group, Sight, Sum
from cogsweeper.board.places import Trigger
from cogsweeper.board.terms import (
    Apply,
    Term,
    apply,
    either,
    has_groups,
    joined,
    measures_in,
    renumbered,
    squares_in,
    values_allowed,
)
from cogsweeper.facts.bit_sets import indices_in
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.circuit import Circuit
from cogsweeper.facts.count import Count, reachable
from cogsweeper.facts.diagram import ClaimDiagram, paths_of, table_of
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.facts.group_size import GroupSize

_CLUE_CASES = 20_000
"""The most ways that are listed for a clue that reads sight."""
# A claim becomes a circuit, and not one decision diagram, if it has both more measures and more squares than these.
_DIAGRAM_MEASURES = 4
_ALWAYS_DIAGRAM_SQUARES = 20


def fact_of(origin: Origin, claim: Term, uncovered: frozenset[int], trigger: Trigger | None = None) -> Fact:
    """The simplest kind of fact that says what the claim does, given that the `uncovered` squares are safe.

    With a `trigger`, the fact applies only if that square is a mine (True) or is safe. Raises OverBudgetError for a
    claim that is too large to hold.
    """
    # Counts and cases are put into words as being about mines, so a claim about unknowns is never one of those.
    if not any(map(is_option, squares_in(claim))) and (fact := _count_or_cases(origin, claim, uncovered, trigger)):
        return fact
    if trigger is not None:
        is_excused = apply(operator.ne, Sum.of({trigger[0]: 1}), trigger[1])
        claim = joined(either, [is_excused, claim])
    if _needs_a_circuit(claim):
        return Circuit(origin, claim, trigger)
    claim, squares = _numbered_from_zero(claim, uncovered)
    return ClaimDiagram(origin, table_of(claim, len(squares)), squares, trigger)


def _count_or_cases(origin: Origin, claim: Term, uncovered: frozenset[int], trigger: Trigger | None) -> Fact | None:
    """The claim as a count, the size of a group or a short list of cases; None if it is none of those."""
    cases: Iterable[Known] | None = None
    match list(dict.fromkeys(measures_in(claim))):
        case [Sum() as mines]:
            count = _count_fact(origin, claim, mines, uncovered, trigger)
            return count if count.totals or trigger is None else cases_fact(origin, [], trigger)
        case [Group() as group]:
            return _group_fact(origin, claim, group, uncovered, trigger)
        case [Sight() as sight]:
            cases = _sight_cases(sight, values_allowed(claim, range(len(sight.squares) + 1)), uncovered)
    if cases is None:
        cases = _listed_cases(claim, uncovered)
    return None if cases is None else cases_fact(origin, cases, trigger)


def _needs_a_circuit(claim: Term) -> bool:
    """Whether the claim is about groups, or weighs up so many things that one diagram of it would be huge."""
    if has_groups(claim):
        return True
    # Several measures of one unknown, such as its value and whether it has just one, hardly widen a diagram.
    things: set[object] = set()
    for measure in measures_in(claim):
        squares = squares_in(measure)
        things.add(frozenset(squares) if squares and all(map(is_option, squares)) else measure)
    return len(things) > _DIAGRAM_MEASURES and len(squares_in(claim)) > _ALWAYS_DIAGRAM_SQUARES


def cases_fact(origin: Origin, cases: Iterable[Known], trigger: Trigger | None) -> Cases:
    """The fact that one of these cases holds, or else that the `trigger` square is not as the trigger says."""
    if trigger is None:
        return Cases(origin, cases)
    square, mine = trigger
    kept = [{each: case[each] for each in case if each != square} for case in cases if case.get(square, mine) == mine]
    return Cases(origin, kept, trigger=square) if mine else Cases(origin, [*kept, {square: True}])


def _count_fact(origin: Origin, claim: Term, mines: Sum, uncovered: frozenset[int], trigger: Trigger | None) -> Count:
    """The fact for a claim that depends on just one weighted sum of mines: that the sum has a value it allows."""
    weights = {square: weight for square, weight in mines.by_square().items() if square not in uncovered}
    given = 0  # What the trigger's own square adds, whenever the fact applies.
    if trigger:
        trigger_square, is_mine = trigger
        given = weights.pop(trigger_square, 0) * is_mine
    # These are all that the number may mean, uncovered squares or not, as a reader is told why some cannot be.
    others = [weight for square, weight in mines.by_square().items() if not trigger or square != trigger[0]]
    lowest = given + sum(min(weight, 0) for weight in others)
    sums = reachable(map(abs, others))
    possible = tuple(lowest + extra for extra in indices_in(sums))
    totals = tuple(value - given for value in values_allowed(claim, possible))
    is_weighted = any(weight != 1 for weight in mines.weights)
    return Count(origin, tuple(weights), totals, tuple(weights.values()) if is_weighted else None, trigger)


def _group_fact(origin: Origin, claim: Term, group: Group, uncovered: frozenset[int], trigger: Trigger | None) -> Fact:
    """The fact for a claim that depends on just the size of one connected group, as a list of cases if they are few."""
    links = group.geometry.links(group.by)
    known = dict.fromkeys(uncovered, False)
    totals = values_allowed(claim, range(len(links) + 1))
    fact = GroupSize(origin, squares_in(group), links, group.of_mines, totals, trigger, known)
    cases = fact.cases(known | dict([trigger]) if trigger else known)
    return fact if cases is None else cases_fact(origin, cases, trigger)


def _numbered_from_zero(claim: Term, uncovered: frozenset[int]) -> tuple[Term, list[int]]:
    """The claim with its covered squares renumbered from 0, and the square that each new number stands for."""
    squares = [square for square in squares_in(claim) if square not in uncovered]
    return renumbered(claim, {square: level for level, square in enumerate(squares)}), squares


def _listed_cases(claim: Term, uncovered: frozenset[int]) -> list[Known] | None:
    """The partial layouts under which the claim holds, or None if they are too many to list.

    The alternatives of an "or" are listed one by one, as a player would give them, and not as one tangled diagram.
    """
    cases: list[Known] = []
    alternatives = claim.arguments if isinstance(claim, Apply) and claim.function is either else [claim]
    if any(map(_needs_a_circuit, alternatives)):
        return None
    for way in alternatives:
        numbered, squares = _numbered_from_zero(way, uncovered)
        paths = paths_of(numbered, len(squares))
        if paths is None:
            return None
        cases += ({squares[level]: mine for level, mine in path.items()} for path in paths)
    return cases


def _sight_cases(sight: Sight, wanted: list[int], uncovered: frozenset[int]) -> list[Known] | None:
    """Each way for mines to stop a clue's lines of sight so that it sees a `wanted` number of squares.

    None if they are too many. This is far quicker than a decision diagram.
    """
    if not wanted:
        return []
    rays = [[square for square in ray if square is not None] for ray in sight.rays()]
    bit_of = {square: 1 << place for place, square in enumerate(set(chain(*rays)))}
    # A way is the bit sets of the squares seen and of the mines that stop the view, and what it asks of each ray.
    ways: list[tuple[int, int, tuple[dict[int, bool], ...]]] = [(0, 0, ())]
    for index, ray in enumerate(rays):
        fewest_seen = wanted[0] - sum(map(len, rays[index + 1 :]))
        views = list(_views_along(ray, wanted[-1], uncovered, bit_of))
        longer = []
        for seen, stops, asked in ways:
            for more_seen, stop, case in views:
                now_seen, now_stops = seen | more_seen, stops | stop
                if fewest_seen <= now_seen.bit_count() <= wanted[-1] and not now_seen & now_stops:
                    longer.append((now_seen, now_stops, (*asked, case)))
            if len(longer) > _CLUE_CASES:
                return None
        ways = longer
    return [reduce(operator.or_, asked, {}) for seen, _, asked in ways if seen.bit_count() in wanted]


def _views_along(
    ray: list[int], longest: int, uncovered: frozenset[int], bit_of: Mapping[int, int]
) -> Iterator[tuple[int, int, dict[int, bool]]]:
    """For each length that a line of sight may have: the bits of its squares, that of its stop, and both as a case."""
    for length in range(min(len(ray), longest) + 1):
        seen, stop = set(ray[:length]), ray[length : length + 1]
        if uncovered.isdisjoint(stop):
            case = dict.fromkeys(seen - uncovered, False) | dict.fromkeys(stop, True)
            yield sum(bit_of[square] for square in seen), sum(bit_of[square] for square in stop), case
