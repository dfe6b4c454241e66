"""A connection rule as clauses: each member has a neighbour as its parent, and parents form no cycle.

A member is a square of the kind that must be connected: a mine, or a safe square. Cycles are forbidden by vertex
elimination: taking nodes out of the graph one at a time and joining their neighbours up. That grows with the cube of
the open area's width, so a very wide area is left unfinished, and `cuts` refutes its layouts one by one.
"""

import heapq
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations

from cogsweeper.facts.condition import Clause
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.solver.sat.totals import unary_sum

_ROOT = -1
_MOST_CLAUSES = 100_000  # Against cycles, for one rule.


class ConnectionClauses:
    """A node is an unknown square, a whole group of known members, or the root that all must lead to."""

    def __init__(self, fact: Connect, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> None:
        """`variable` gives each unknown square's SAT variable, true for a mine, and `fresh` gives an unused one."""
        self.fact, self.known, self.fresh = fact, known, fresh
        self.true = fresh()
        self.groups = sorted(fact.groups(s for s in fact.scope if known.get(s) == fact.member), key=len, reverse=True)
        self.member = {s: variable[s] if fact.member else -variable[s] for s in fact.scope if s not in known}
        self.node = {square: square for square in self.member}
        for group in self.groups:
            self.node |= dict.fromkeys(group, _ROOT if self._is_root(group) else min(group))
            self.member |= dict.fromkeys(group, self.true)
        self.member[_ROOT] = self.true
        self.parent_literals: dict[int, dict[int, int]] = {}
        self._reaches: list[tuple[int, int, int]] = []

    def hints(self) -> list[int]:
        """Literals for the solver to try first, which make a spanning tree from the root.

        They are given only for a rule about safe squares, which are many and are slow to connect by search.
        """
        rank = {_ROOT: 0} | {node: 0 for node in self.member if node not in self.parent_literals}
        reached = [
            node
            for node, parent_literals in self.parent_literals.items()
            if not rank.keys().isdisjoint(parent_literals)
        ]
        if not self.groups and self.fact.edge is None:
            reached = reached[:1]
        hints = []
        for node in reached:
            if node not in rank:
                rank[node] = len(rank)
                hints.append(next(literal for other, literal in self.parent_literals[node].items() if other in rank))
                reached.extend(self.parent_literals[node])
        hints += [literal for node, other, literal in self._reaches if rank.get(node, 0) > rank.get(other, 0)]
        return [] if self.fact.member else hints

    def _is_root(self, group: set[int]) -> bool:
        """Whether this connected component of known members is merged into the root.

        Two components on the edge stay apart where loops are barred, since joining them through the edge makes no loop.
        """
        if self.fact.edge is None:
            return group is self.groups[0]
        return self.fact.loops and not group.isdisjoint(self.fact.edge)

    def __iter__(self) -> Iterator[Clause]:
        """All the clauses of the rule."""
        yield [self.true]
        yield from self._parent_clauses()
        yield from self._no_cycle_of_parents()
        if not self.fact.loops:
            yield from self._no_loop()

    def _touching(self, square: int) -> list[int]:
        """The nodes next to a square, each as often as it is touched."""
        nodes = (self.node.get(other) for other in self.fact.links[square])
        return [node for node in nodes if node is not None and node != self.node[square]]

    def _parent_clauses(self) -> Iterator[Clause]:
        """Clauses which say that each member, unless it is joined to the root already, has a member as its parent."""
        fact = self.fact
        has_root = fact.edge is not None or bool(self.groups)
        around: dict[int, set[int]] = {}
        for square, node in self.node.items():
            if node != _ROOT:
                around.setdefault(node, set()).update(self._touching(square))
                if not has_root or square in (fact.edge or ()):
                    around[node].add(_ROOT)
        for node, others in around.items():
            if fact.loops and has_root and _ROOT in others:
                continue
            self.parent_literals[node] = {other: self.fresh() for other in sorted(others)}
            yield [-self.member[node], *self.parent_literals[node].values()]
            for other, is_parent in self.parent_literals[node].items():
                yield [-is_parent, self.member[node]]
                yield [-is_parent, self.member[other]]
        if not has_root:
            yield from self._first_member_is_root()

    def _first_member_is_root(self) -> Iterator[Clause]:
        """Where no member is known yet: clauses that let a node have the root as its parent only if no earlier one is a
        member.
        """
        any_before = -self.true
        for node, parent_literals in self.parent_literals.items():
            any_so_far = self.fresh()
            yield from (
                [-parent_literals[_ROOT], -any_before],
                [-any_before, any_so_far],
                [-self.member[node], any_so_far],
            )
            any_before = any_so_far

    def _no_cycle_of_parents(self) -> Iterator[Clause]:
        """Clauses that forbid a cycle of parents, by eliminating nodes of least degree, up to a limit."""
        reaches = {
            node: {other: self.fresh() for other in parent_literals if other in self.parent_literals}
            for node, parent_literals in self.parent_literals.items()
        }
        for node, others in reaches.items():
            yield from ([-self.parent_literals[node][other], literal] for other, literal in others.items())
        waiting = sorted((len(others), node) for node, others in reaches.items())
        room = _MOST_CLAUSES
        while waiting and room > 0:
            degree, node = heapq.heappop(waiting)
            if node not in reaches or degree != len(reaches[node]):
                continue
            onward = reaches.pop(node)
            room -= degree * degree
            self._reaches += [(node, other, literal) for other, literal in onward.items()]
            self._reaches += [(other, node, reaches[other][node]) for other in onward]
            for before in onward:
                from_before = reaches[before]
                into = from_before.pop(node)
                for after, out in onward.items():
                    if after == before:
                        yield [-into, -out]
                    else:
                        if after not in from_before:
                            from_before[after] = self.fresh()
                        yield [-into, -out, from_before[after]]
                heapq.heappush(waiting, (len(from_before), before))

    def _no_loop(self) -> Iterator[Clause]:
        """Clauses that make the members a tree: each has one parent, and of two that touch, one is the parent."""
        if any(map(self.fact.ring_in, self.groups)):
            yield []
        for parent_literals in self.parent_literals.values():
            yield from ([-first, -second] for first, second in combinations(parent_literals.values(), 2))
        for square in self.fact.scope:
            if square not in self.known:
                touching = self._touching(square)
                if len(set(touching)) < len(touching):
                    yield [-self.member[square]]
                for other in touching:
                    back = [] if other == _ROOT else [self.parent_literals[other][square]]
                    yield [-self.member[square], -self.member[other], self.parent_literals[square][other], *back]

    def two_ends(self) -> Iterator[Clause]:
        """Clauses which say that members that form one path have at most two ends.

        That follows from the other clauses, but a solver takes very long to see it.
        """
        ends = []
        for square in sorted(self.node):
            around = [self.member[other] for other in self.fact.links[square] if other in self.node]
            ends.append(self.fresh())
            for all_but_one in combinations(around, max(len(around) - 1, 0)):
                yield [-self.member[square], ends[-1], *all_but_one]
        at_least = yield from unary_sum(ends, 3, self.fresh)
        yield from ([-three] for three in at_least[2:])


def barring_branches(fact: Connect, facts: Iterable[Fact], known: Known) -> list[Fact] | None:
    """Local facts that between them keep each member of the one group to two neighbours; None if there are none."""
    if fact.edge is not None:
        return None
    facts_at: dict[int, list[Fact]] = {}
    for other in facts:
        if other.is_global:
            continue
        for square in other.scope:
            facts_at.setdefault(square, []).append(other)
    possible = {square for square in fact.scope if known.get(square, fact.member) == fact.member}
    barring: dict[Fact, None] = {}
    for square in sorted(possible):
        for three in combinations([other for other in fact.links[square] if other in possible], 3):
            branch = ChainMap(dict.fromkeys([square, *three], fact.member), known)  # type: ignore[arg-type]
            broken = next((other for other in facts_at.get(square, ()) if other.forced(branch) is None), None)
            if broken is None:
                return None
            barring[broken] = None
    return list(barring)


def cuts(fact: Connect, known: Known, mines: frozenset[int]) -> Iterator[Known]:
    """Partial layouts taken from this one, each of which breaks the rule of connection whatever the rest is."""

    def surest(squares: Iterable[int]) -> int:
        """One of these squares, a known one if possible: that drops out of the clause, making a stronger cut."""
        return min(squares, key=lambda square: (square not in known, square))

    groups = fact.groups(fact.members_of(mines))
    for group in groups:
        if not fact.loops and (ring := fact.ring_in(group)):
            yield dict.fromkeys(ring, fact.member)
        is_cut_off = len(groups) > 1 if fact.edge is None else group.isdisjoint(fact.edge)
        if is_cut_off:
            border = {other for square in group for other in fact.links[square]} - group
            others = [] if fact.edge is not None else [surest(set().union(*groups) - group)]
            yield dict.fromkeys(sorted(border), not fact.member) | dict.fromkeys([surest(group), *others], fact.member)
