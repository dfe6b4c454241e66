"""Any claim about the mines as a decision diagram: each node asks about one square, in a fixed order."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, product
from typing import Any

from cogsweeper import limits
from cogsweeper.board.measures import Measure
from cogsweeper.board.terms import Term, measures_in, values_allowed
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.bit_sets import indices_in
from cogsweeper.facts.cases import LISTED_CASES
from cogsweeper.facts.condition import Advance, Clause, Condition
from cogsweeper.facts.decision_nodes import FAILS, HOLDS, Node, Nodes, Table
from cogsweeper.facts.fact import Known, Origin

LISTED_SQUARES = 12
"""A claim on this few squares is held as a list of its cases, however many they are."""
_NODES_PER_EFFORT = 20


@lru_cache(maxsize=4096)
def table_of(claim: Term, levels: int) -> Table:
    """The decision diagram of a claim on so many squares. Raises OverBudgetError if it is too large.

    The claim's squares are numbered from 0, so that like places on any board share one table.
    """
    if levels > limits.DIAGRAM_SQUARES:
        raise OverBudgetError("the diagram has too many squares")
    nodes = Nodes()
    return nodes.table(nodes.of_term(claim))


@lru_cache(maxsize=4096)
def paths_of(claim: Term, levels: int) -> list[dict[int, bool]] | None:
    """The partial layouts, by level, under which a claim holds; None if they are too many to list."""
    measures = set(measures_in(claim))
    if len(measures) == 1 and levels <= LISTED_SQUARES:
        fillings = _fillings(measures.pop(), levels)
        return [filling for value in values_allowed(claim, tuple(fillings)) for filling in fillings[value]]
    root, nodes = table_of(claim, levels)
    counts = [0, 1]
    for _, if_safe, if_mine in nodes[2:]:
        counts.append(counts[if_safe] + counts[if_mine])
    if counts[root] > LISTED_CASES and levels > LISTED_SQUARES:
        return None
    paths: list[list[dict[int, bool]]] = [[], [{}]]
    for level, if_safe, if_mine in nodes[2:]:
        paths.append([{level: mine, **path} for mine, to in ((False, if_safe), (True, if_mine)) for path in paths[to]])
    return paths[root]


@lru_cache(maxsize=1024)
def _fillings(measure: Measure, levels: int) -> dict[Any, list[dict[int, bool]]]:
    """Every layout of a few squares, grouped by the value that the measure takes on it.

    This is done once for all the numbers that a clue on those squares might show.
    """
    by_value: dict[Any, list[dict[int, bool]]] = {}
    for mines in product((False, True), repeat=levels):
        value = measure.value(set(compress(range(levels), mines)))
        by_value.setdefault(value, []).append(dict(enumerate(mines)))
    return by_value


class ClaimDiagram(Condition):
    """A fact that holds when a decision diagram over its squares leads to HOLDS."""

    __slots__ = ("_nodes", "_root", "_squares")

    def __init__(self, origin: Origin, table: Table, squares: list[int], trigger: tuple[int, bool] | None) -> None:
        """`squares` gives each level's square. The table must already allow for the trigger."""
        self.origin = origin
        self.trigger = trigger
        self._squares = squares
        self._root, self._nodes = table
        self.scope = tuple(sorted({squares[level] for level, _, _ in self._nodes[2:]}))

    def holds(self, mines: Collection[int]) -> bool:
        """Whether the diagram leads to HOLDS for a whole layout, given as its mines."""
        at = self._root
        while at > HOLDS:
            node = self._nodes[at]
            at = node[2] if self._squares[node[0]] in mines else node[1]
        return at == HOLDS

    @property
    def effort(self) -> int:
        return 1 + len(self._nodes) // _NODES_PER_EFFORT

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The unknown squares that have one value on every path to HOLDS; None if there is no such path."""
        settled = _forced_in_states(self, tuple(map(known.get, self._squares)))
        return None if settled is None else dict(settled)

    def forced_in_states(self, states: tuple[bool | None, ...]) -> dict[int, bool] | None:
        """As `forced`, given each level's square as a mine, as safe or as unknown."""
        bits = _shared_values(self._root, self._nodes, states, {FAILS: -1, HOLDS: 0})
        if bits < 0:
            return None
        return {self._squares[index // 2]: index % 2 == 1 for index in indices_in(bits)}

    def _restricted_to(self, known: Known) -> tuple[Nodes, int]:
        """A new store with what is left of the diagram once the known squares are put in, and its root."""
        states = list(map(known.get, self._squares))
        nodes = Nodes()
        renamed = [FAILS, HOLDS]
        for level, if_safe, if_mine in self._nodes[2:]:
            if states[level] is None:
                renamed.append(nodes.node(level, renamed[if_safe], renamed[if_mine]))
            else:
                renamed.append(renamed[if_mine if states[level] else if_safe])
        return nodes, renamed[self._root]

    def table(self, known: Known) -> Table:
        """What is left of the diagram, with squares in place of levels."""
        nodes, root = self._restricted_to(known)
        root, rest = nodes.table(root)
        return root, rest[:2] + [(self._squares[level], if_safe, if_mine) for level, if_safe, if_mine in rest[2:]]

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares on which the diagram still branches."""
        return _open_in_states(self, tuple(map(known.get, self._squares)))

    def open_in_states(self, states: tuple[bool | None, ...]) -> tuple[int, ...]:
        """As `open_squares`, given each level's square as a mine, as safe or as unknown."""
        known = {square: mine for square, mine in zip(self._squares, states, strict=True) if mine is not None}
        return tuple(sorted({square for square, _, _ in self.table(known)[1][2:]}))

    def worth_flipping(self, mines: Collection[int], known: Known) -> Sequence[int]:
        """The unknown squares on the layout's path through the diagram, since no others had a say."""
        on_path = []
        at = self._root
        while at > HOLDS:
            level, if_safe, if_mine = self._nodes[at]
            on_path.append(self._squares[level])
            at = if_mine if on_path[-1] in mines else if_safe
        return [square for square in on_path if square not in known]

    def machine(self, squares: Sequence[int], known: Known) -> tuple[Hashable, Advance]:
        """A state machine over these squares, whose state is what is left of the diagram."""
        nodes, root = self._restricted_to(known)
        levels = list(map(self._squares.index, squares))
        memos = [(dict[int, int](), dict[int, int]()) for _ in squares]

        def advance(state: int, turn: int, mine: int) -> int | None:
            """What is left of the diagram once this turn's square is a mine or safe; None if that is FAILS."""
            return nodes.restricted(state, levels[turn], mine, memos[turn][mine]) or None

        return root, advance

    def clauses(self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> Iterator[Clause]:
        """Clauses with a variable for each node, which say that the path from the root never reaches FAILS."""
        root, nodes = self.table(known)
        reached = [fresh() for _ in nodes]
        yield from ([reached[root]], [-reached[FAILS]])
        for here, (square, if_safe, if_mine) in zip(reached[2:], nodes[2:], strict=True):
            yield [-here, variable[square], reached[if_safe]]
            yield [-here, -variable[square], reached[if_mine]]
            yield [-here, reached[if_safe], reached[if_mine]]


def _shared_values(at: int, nodes: list[Node], states: tuple[bool | None, ...], found: dict[int, int]) -> int:
    """The values that all paths from a node to HOLDS share, as two bits for each level. A dead end has every bit.

    Only those nodes are visited that the known `states` lead to, and what is `found` for each is kept.
    """
    while at not in found:
        level, if_safe, if_mine = nodes[at]
        state = states[level]
        if state is None:
            as_safe = _shared_values(if_safe, nodes, states, found) | 1 << 2 * level
            as_mine = _shared_values(if_mine, nodes, states, found) | 2 << 2 * level
            found[at] = as_safe & as_mine
        else:
            at = if_mine if state else if_safe
    return found[at]


_forced_in_states = lru_cache(maxsize=8192)(ClaimDiagram.forced_in_states)
"""A search for a proof puts the same question to a fact many times over."""
_open_in_states = lru_cache(maxsize=2048)(ClaimDiagram.open_in_states)
