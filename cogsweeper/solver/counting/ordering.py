"""The order in which to read a part's squares, so that few facts are half-read at any moment."""

import heapq
from collections.abc import Iterable
from itertools import accumulate, filterfalse

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.geometry.unknowns import is_counted, is_option
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem, merged, split
from cogsweeper.solver.counting.machines import Group

_SMALL_PART = 12  # Groups. Up to here any order will do.
# A part this large, with so many facts for each group, is bound everywhere, and no order beats a plain sweep.
_LARGE_PART = 100
_DENSE_FACTS_A_GROUP = 8
_GROWTH_A_FACT = 1.6  # About how many times more states there are for each further fact that is half read.
_MOST_FACTS_COSTED = 500  # Keeps the cost within floating point.


def ordered_groups(part: Part, geometry: Geometry) -> dict[Group, list[Fact]]:
    """The part's groups of like squares, in reading order, each with the facts that it is in."""
    facts_of = _grouped(part)
    is_global = any(fact.is_global for fact in part.facts)
    is_dense = len(facts_of) > _LARGE_PART and len(part.facts) > _DENSE_FACTS_A_GROUP * len(facts_of)
    orders = [] if (is_global or is_dense) and isinstance(geometry, Grid) else [_closing_facts_soonest(facts_of)]
    if isinstance(geometry, Grid) and (is_global or len(facts_of) > _SMALL_PART):
        places = {square: _place_of(square, geometry) for square in part.squares}
        xs, ys = zip(*places.values(), strict=True)
        by_rows = sorted(facts_of, key=lambda group: places[group[0]][::-1]) if geometry.unknowns else sorted(facts_of)
        by_columns = sorted(facts_of, key=lambda group: places[group[0]])
        sweeps = [by_rows, by_columns] if len(set(xs)) <= len(set(ys)) else [by_columns, by_rows]
        orders += sweeps[:1] if is_global and len(set(xs)) != len(set(ys)) else sweeps
    best = min(orders, key=lambda order: _cost(order, facts_of)) if len(orders) > 1 else orders[0]
    return {group: facts_of[group] for group in best}


def swept_groups(problem: Problem) -> dict[Group, list[Fact]]:
    """All of a problem's unknown squares and options in groups, each with its facts, by rows or by columns."""
    grid = problem.position.geometry.grid("an unknown")
    part = merged(split(problem.facts, problem.known))
    facts_of = _grouped(part)
    squares = [group for group in facts_of if not is_option(group[0])]
    by_columns = sorted(squares, key=lambda group: grid.xy(group[0]))
    order = min(squares, by_columns, key=lambda order: _cost(order, facts_of))
    return {group: facts_of[group] for group in order} | facts_of | untied_groups(problem, part.squares)


def untied_groups(problem: Problem, tied: Iterable[int]) -> dict[Group, list[Fact]]:
    """What is unknown and not `tied`, with no facts: a group that the total skips, and then one that it counts."""
    in_facts = set(tied)
    untied = [square for square in problem.unknown if square not in in_facts]
    groups = tuple(filterfalse(is_counted, untied)), tuple(filter(is_counted, untied))
    return {group: [] for group in groups if group}


def _place_of(square: int, grid: Grid) -> tuple[int, int]:
    """A square's x and y. An option of an unknown lies at its square, or before all squares if it has none."""
    if grid.unknowns is None or square not in grid.unknowns.options:
        return grid.xy(square)
    owner = grid.unknowns.options[square].unknown.square
    return (-1, -1) if owner is None else grid.xy(owner)


def _grouped(part: Part) -> dict[Group, list[Fact]]:
    """The part's squares in groups that have the same weight in the same facts, each group with those facts."""
    roles: dict[int, list[tuple[Fact, float]]] = {square: [] for square in sorted(part.squares)}
    for fact, scope in part.facts.items():
        weights = dict(zip(fact.squares, fact.weights, strict=True)) if isinstance(fact, Count) and fact.weights else {}
        for square in scope:
            is_summed = isinstance(fact, Count) and (fact.trigger is None or fact.trigger[0] != square)
            # Half a square's index is no weight, so a square with a role of its own matches no other.
            roles[square].append((fact, weights.get(square, 1) if is_summed else square + 0.5))
    alike: dict[tuple[tuple[Fact, float], ...], list[int]] = {}
    for square, role in roles.items():
        alike.setdefault(tuple(role), []).append(square)
    return {tuple(squares): [fact for fact, _ in role] for role, squares in alike.items()}


def _closing_facts_soonest(facts_of: dict[Group, list[Fact]]) -> list[Group]:
    """The groups in a greedy order, which always goes on to finish the started fact with the fewest groups left."""
    unread: dict[Fact, list[Group]] = {}
    for group, facts in facts_of.items():
        for fact in facts:
            unread.setdefault(fact, []).append(group)
    left = {fact: len(groups) for fact, groups in unread.items()}
    order: dict[Group, None] = {}
    waiting = [(0, 0, _far_end(facts_of, unread))]
    clock = 0
    while len(order) < len(facts_of):
        for group in unread[heapq.heappop(waiting)[2]]:
            if group not in order:
                order[group] = None
                for fact in facts_of[group]:
                    left[fact] -= 1
                    clock += 1
                    if left[fact]:
                        heapq.heappush(waiting, (left[fact], clock, fact))
    return list(order)


def _far_end(facts_of: dict[Group, list[Fact]], groups_of: dict[Fact, list[Group]]) -> Fact:
    """The fact that a breadth-first search from the first fact reaches last.

    Starting from an end of a long, thin part keeps one front open instead of two.
    """
    reached = [next(iter(groups_of))]
    seen = set(reached)
    unvisited = dict(facts_of)
    for fact in reached:
        for group in groups_of[fact]:
            fresh = [other for other in unvisited.pop(group, ()) if other not in seen]
            seen.update(fresh)
            reached += fresh
    return reached[-1]


def _cost(order: list[Group], facts_of: dict[Group, list[Fact]]) -> float:
    """Roughly how many states a sweep in this order will have, by how many facts are half read after each group."""
    last = {fact: turn for turn, group in enumerate(order) for fact in facts_of[group]}
    first = {fact: turn for turn, group in reversed(list(enumerate(order))) for fact in facts_of[group]}
    change = [0] * len(order)
    for fact in last:
        change[first[fact]] += 1
        change[last[fact]] -= 1
    return sum(_GROWTH_A_FACT ** min(half_read, _MOST_FACTS_COSTED) for half_read in accumulate(change))
