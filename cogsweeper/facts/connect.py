"""Reachability: the mines, or the safe squares, hang together."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from cogsweeper.board.geometry import spread
from cogsweeper.facts.fact import Fact, Known, Origin

_OUTSIDE = -1
_SQUARES_PER_EFFORT = 4


class Reason(NamedTuple):
    """Why a connection rule settles `squares`, or cannot hold. `ends` are the members that it is about."""

    kind: Literal["apart", "ring", "stranded", "bridge", "closes_ring"]
    ends: tuple[int, ...]
    squares: tuple[int, ...] = ()


class Connect(Fact):
    """The members (the mines, or the safe squares) form one group; or, given an `edge`, each group reaches it."""

    __slots__ = ("edge", "links", "loops", "member")
    is_global = True

    def __init__(
        self,
        origin: Origin,
        links: Mapping[int, tuple[int, ...]],
        member: bool,
        edge: frozenset[int] | None,
        loops: bool,
    ) -> None:
        """`member` is True when the rule is about mines."""
        self.origin = origin
        self.links = links
        self.member = member
        self.edge = edge
        self.loops = loops
        self.scope = tuple(links)

    def groups(self, members: Iterable[int]) -> list[set[int]]:
        """The connected components of these squares, in order of their first squares."""
        waiting = set(members)
        found = []
        for start in sorted(waiting):
            if start in waiting:
                found.append(spread([start], self.links, waiting.__contains__))
                waiting -= found[-1]
        return found

    def members_of(self, mines: Collection[int]) -> list[int]:
        """The squares of the kind that must be connected, in the layout with these mines."""
        return [square for square in self.scope if (square in mines) == self.member]

    def ring_in(self, group: set[int]) -> set[int]:
        """The squares of a group that are left once loose ends are trimmed; none if it has no loop."""
        core = set(group)
        waiting = list(group)
        while waiting:
            square = waiting.pop()
            if square in core and len(touching := core.intersection(self.links[square])) < 2:
                core.remove(square)
                waiting.extend(touching)
        return core

    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout, given as its mines, is connected as the rule says, and has no loop if loops are
        barred.
        """
        groups = self.groups(self.members_of(mines))
        if not self.loops and any(map(self.ring_in, groups)):
            return False
        return len(groups) <= 1 if self.edge is None else all(group & self.edge for group in groups)

    @property
    def effort(self) -> int:
        return 1 + len(self.scope) // _SQUARES_PER_EFFORT

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares that the rule alone settles, by its `reasons`; None if it can no longer hold."""
        settled: dict[int, bool] = {}
        for reason in self.reasons(known):
            mine = self.member == (reason.kind == "bridge")
            if not reason.squares or any(settled.setdefault(square, mine) != mine for square in reason.squares):
                return None
        return settled

    def reasons(self, known: Known) -> list[Reason]:
        """Each argument by which the rule settles squares, or fails, given what is known."""
        members = [square for square in self.scope if known.get(square) == self.member]
        found = self._reach_reasons(known, members) if members or self.edge is not None else []
        return found if self.loops else self._loop_reasons(known, members) + found

    def _loop_reasons(self, known: Known, members: list[int]) -> list[Reason]:
        """A loop among the known members if there is one, and otherwise each unknown square that would close one."""
        found = []
        for group in self.groups(members):
            if ring := self.ring_in(group):
                return [Reason("ring", tuple(sorted(ring)))]
            for square in sorted({other for each in group for other in self.links[each] if other not in known}):
                if len(ends := group.intersection(self.links[square])) > 1:
                    found.append(Reason("closes_ring", tuple(sorted(ends)), (square,)))
        return found

    def _reach_reasons(self, known: Known, members: list[int]) -> list[Reason]:
        """A known member that cannot be joined to the rest, if there is one.

        Otherwise, the squares that cannot be members because they are cut off, and those that must be because they
        alone join a member to the rest.
        """
        possible = {square for square in self.scope if known.get(square, self.member) == self.member}
        root = members[0] if self.edge is None else _OUTSIDE
        anchor = (root,) if self.edge is None else ()
        reached, cut_vertices = self._search(root, possible, set(members))
        for member in members:
            if member not in reached:
                return [Reason("apart", (*anchor, member))]
        found = [
            Reason("bridge", (*anchor, far), (square,)) for square, far in cut_vertices.items() if square not in known
        ]
        if stranded := possible.difference(reached):
            found.insert(0, Reason("stranded", anchor, tuple(sorted(stranded))))
        return found

    def _search(self, root: int, possible: set[int], members: set[int]) -> tuple[dict[int, int], dict[int, int]]:
        """Tarjan's depth-first search from the root, over the squares that may be members.

        Returns the depth of each square reached, and each cut vertex with a known member that only it joins to the
        root.
        """
        edge = self.edge or frozenset()
        depth = {root: 0}
        low = {root: 0}
        member_below: dict[int, int] = {}
        cut_vertices: dict[int, int] = {}
        stack = [(root, iter(sorted(edge) if root == _OUTSIDE else self.links[root]))]
        while stack:
            square, others = stack[-1]
            for other in others:
                if other in depth:
                    low[square] = min(low[square], depth[other])
                elif other in possible:
                    depth[other] = len(stack)
                    low[other] = 0 if other in edge else len(stack)
                    if other in members:
                        member_below[other] = other
                    stack.append((other, iter(self.links[other])))
                    break
            else:
                stack.pop()
                if len(stack) > 1:
                    parent = stack[-1][0]
                    low[parent] = min(low[parent], low[square])
                    if square in member_below:
                        member_below.setdefault(parent, member_below[square])
                        if low[square] >= depth[parent]:
                            cut_vertices.setdefault(parent, member_below[square])
        return depth, cut_vertices
