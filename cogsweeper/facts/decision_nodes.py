"""Reduced, ordered decision diagrams: each node asks about one square, and the squares come in a fixed order."""

from collections.abc import Callable, Hashable
from functools import reduce
from typing import Any

from cogsweeper import limits
from cogsweeper.board.measures import Measure, RunningMeasure
from cogsweeper.board.terms import Apply, Fold, Term

Node = tuple[int, int, int]
"""The level that it asks about, and the nodes that follow if that square is safe, and if it is a mine."""
Table = tuple[int, list[Node]]
"""A root, and nodes that come after those they lead to. Node 0 fails and node 1 holds."""
FAILS, HOLDS = 0, 1
LEAF = 1 << 30  # The level of a leaf, which comes after that of every square.


class Nodes:
    """A store of reduced, ordered decision diagrams, in which equal diagrams have the same number.

    Leaves hold any value.
    """

    def __init__(self, work: int = limits.DIAGRAM_WORK) -> None:
        """A store with only the two leaves FAILS and HOLDS. Building in it raises OverBudgetError past `work`."""
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._leaves: dict[Any, int] = {}
        self.values: dict[int, Any] = {}
        """What each leaf holds, by its number."""
        self._work = limits.Budget(work)
        for outcome in (False, True):
            self.leaf(outcome)

    def leaf(self, value: Any) -> int:
        """The number of the leaf that holds this value, which is made if it is new."""
        if value not in self._leaves:
            number = self._leaves[value] = len(self.nodes)
            self.values[number] = value
            self.nodes.append((LEAF, number, number))
        return self._leaves[value]

    def node(self, level: int, if_safe: int, if_mine: int) -> int:
        """The number of the diagram that branches on this level's square.

        It is shared if it exists, and skipped if idle.
        """
        if if_safe == if_mine:
            return if_safe
        node = level, if_safe, if_mine
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number

    def of_term(self, term: Term) -> int:
        """The number of the diagram that gives this term's value for each layout."""
        if isinstance(term, Apply):
            function = term.function
            parts = tuple(map(self.of_term, term.arguments))
            if isinstance(function, Fold):
                return reduce(lambda first, second: self._combined(function.combine, (first, second), {}), parts)
            return self._combined(function, parts, {})
        if isinstance(term, Measure):
            assert isinstance(term, RunningMeasure)
            return self._of_measure(term)
        return self.leaf(term)

    def _of_measure(self, measure: RunningMeasure) -> int:
        """The number of the diagram for a measure that reads squares in turn, built from its states layer by layer."""
        layers: list[dict[Hashable, list[Hashable]]] = []
        states = [measure.start]
        for index, level in enumerate(measure.squares):
            self._work.spend(len(states))
            ways = (False,) if level is None else (False, True)
            layers.append({state: [measure.step(state, index, mine) for mine in ways] for state in states})
            states = list(dict.fromkeys(after for afters in layers[-1].values() for after in afters))
        below = {state: self.leaf(measure.result(state)) for state in states}
        memo: dict[tuple[int, ...], int] = {}
        for level, layer in zip(reversed(measure.squares), reversed(layers), strict=True):
            below = {state: self._if_then_else(level, below[to[0]], below[to[-1]], memo) for state, to in layer.items()}
        return below[measure.start]

    def _if_then_else(self, level: int | None, if_safe: int, if_mine: int, memo: dict[tuple[int, ...], int]) -> int:
        """The diagram that is `if_mine` when this level's square is a mine and `if_safe` otherwise.

        None means uncovered.
        """
        if level is None:
            return if_safe
        if level < min(self.nodes[if_safe][0], self.nodes[if_mine][0]):
            return self.node(level, if_safe, if_mine)
        return self._combined(_picked, (self.node(level, FAILS, HOLDS), if_safe, if_mine), memo)

    def _combined(self, function: Callable[..., Any], parts: tuple[int, ...], memo: dict[tuple[int, ...], int]) -> int:
        """The diagram whose value is `function` of the values of these diagrams: Bryant's "apply", with a memo."""
        if parts not in memo:
            self._work.spend()
            nodes = [self.nodes[part] for part in parts]
            level = min(nodes)[0]
            if level == LEAF:
                memo[parts] = self.leaf(function(*map(self.values.__getitem__, parts)))
            else:
                pairs = [
                    node[1:] if node[0] == level else (part, part) for part, node in zip(parts, nodes, strict=True)
                ]
                if_safe, if_mine = zip(*pairs, strict=True)
                after = self._combined(function, if_safe, memo), self._combined(function, if_mine, memo)
                memo[parts] = self.node(level, *after)
        return memo[parts]

    def restricted(self, root: int, level: int, mine: int, memo: dict[int, int]) -> int:
        """The diagram once one level's square is known."""
        node = self.nodes[root]
        if node[0] >= level:
            return node[1 + mine] if node[0] == level else root
        if root not in memo:
            after = self.restricted(node[1], level, mine, memo), self.restricted(node[2], level, mine, memo)
            memo[root] = self.node(node[0], *after)
        return memo[root]

    def table(self, root: int) -> Table:
        """The diagram from this root as a table of its own, with only the nodes that it leads to, renumbered."""
        used = {FAILS, HOLDS, root}
        for number in range(root, HOLDS, -1):
            if number in used:
                used.update(self.nodes[number][1:])
        renamed = {old: new for new, old in enumerate(sorted(used))}
        nodes = (self.nodes[old] for old in renamed)
        return renamed[root], [(level, renamed[if_safe], renamed[if_mine]) for level, if_safe, if_mine in nodes]


def _picked(is_mine: bool, if_safe: Any, if_mine: Any) -> Any:
    """`if_mine` for a mine, and otherwise `if_safe`."""
    return if_mine if is_mine else if_safe
