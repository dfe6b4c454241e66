"""The inputs of a circuit: the parts of a claim that are small enough to be read off their squares directly."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from cogsweeper import limits
from cogsweeper.board.measures import Possible
from cogsweeper.board.possible_values import possible_values
from cogsweeper.board.terms import Term, has_groups, renumbered, variables_in
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.condition import Clause
from cogsweeper.facts.decision_nodes import LEAF, Nodes
from cogsweeper.facts.fact import Known

_DIAGRAM_WORK = 100_000  # An input that needs more is bounded afresh each time instead.
_REMEMBERED_STATES = 2_000  # of its squares, for each input


class Input(ABC):
    """A term with the squares that it depends on. It can be asked at once, or be given its squares one at a time."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.squares = variables_in(term)
        self._remembered: dict[tuple[bool | None, ...], Possible] = {}

    def values(self, known: Known) -> Possible:
        """The values that it may still have."""
        states = tuple(map(known.get, self.squares))
        if states not in self._remembered:
            if len(self._remembered) > _REMEMBERED_STATES:
                self._remembered.clear()
            self._remembered[states] = self.values_in(self.state_for(known))
        return self._remembered[states]

    @abstractmethod
    def state_for(self, known: Known) -> Hashable:
        """What is left of it once the known squares are put in."""

    @abstractmethod
    def after(self, state: Any, square: int, mine: bool) -> Hashable:
        """What is left of it once one more of its squares is put in."""

    @abstractmethod
    def values_in(self, state: Any) -> Possible:
        """The values that what is left of it may have."""

    @property
    def cost(self) -> int:
        """About how much work `values_in` is."""
        return 1


def input_of(term: Term) -> Input:
    """The term as a decision diagram if it can be one, and otherwise as it is."""
    squares = variables_in(term)
    if has_groups(term) or len(squares) > limits.DIAGRAM_SQUARES:
        return BoundedInput(term)
    diagram = _shared_diagram(renumbered(term, {square: level for level, square in enumerate(squares)}))
    return BoundedInput(term) if diagram is None else DiagramInput(term, diagram)


class _Diagram:
    """The diagram of a term whose squares are numbered from 0, with all that has been worked out about it."""

    def __init__(self, term: Term) -> None:
        self.store = Nodes(_DIAGRAM_WORK)
        self.root = self.store.of_term(term)
        self._restrictions: dict[tuple[int, bool], dict[int, int]] = {}
        self._values: dict[int, frozenset[Any]] = {}

    def restricted(self, node: int, level: int, mine: bool) -> int:
        """The node that is left of this one once the square at a level is known to be a mine, or safe."""
        return self.store.restricted(node, level, mine, self._restrictions.setdefault((level, mine), {}))

    def values_below(self, node: int) -> frozenset[Any]:
        """The values of all the leaves that a node leads to."""
        if node not in self._values:
            level, if_safe, if_mine = self.store.nodes[node]
            if level == LEAF:
                self._values[node] = frozenset([self.store.values[node]])
            else:
                self._values[node] = self.values_below(if_safe) | self.values_below(if_mine)
        return self._values[node]


@lru_cache(maxsize=256)
def _shared_diagram(term: Term) -> _Diagram | None:
    """The decision diagram of a term whose squares are numbered from 0; None if it is too large."""
    try:
        return _Diagram(term)
    except OverBudgetError:
        return None


class DiagramInput(Input):
    """An input whose values are exact. Its state is a node of its decision diagram."""

    def __init__(self, term: Term, diagram: _Diagram) -> None:
        super().__init__(term)
        self._diagram = diagram
        self._levels = {square: level for level, square in enumerate(self.squares)}

    def state_for(self, known: Known) -> int:
        node = self._diagram.root
        for square in self.squares:
            if square in known:
                node = self.after(node, square, known[square])
        return node

    def after(self, state: int, square: int, mine: bool) -> int:
        return self._diagram.restricted(state, self._levels[square], mine)

    def values_in(self, state: int) -> Possible:
        return self._diagram.values_below(state)

    def clauses(
        self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int], literal_of: Callable[[Any], Clause]
    ) -> Iterator[Clause]:
        """Clauses which say that the literal for its value is true. `literal_of` gives none for a forbidden value."""
        store = self._diagram.store
        root = self.state_for(known)
        reached = {root: fresh()}
        yield [reached[root]]
        waiting = [root]
        for node in waiting:  # The list grows as the search goes on.
            level, if_safe, if_mine = store.nodes[node]
            if level == LEAF:
                yield [-reached[node], *literal_of(store.values[node])]
                continue
            for below in (if_safe, if_mine):
                if below not in reached:
                    reached[below] = fresh()
                    waiting.append(below)
            mine = variable[self.squares[level]]
            yield [-reached[node], mine, reached[if_safe]]
            yield [-reached[node], -mine, reached[if_mine]]
            yield [-reached[node], reached[if_safe], reached[if_mine]]


class BoundedInput(Input):
    """An input, such as a group's size, whose values are only bounded. Its state is its known squares."""

    def state_for(self, known: Known) -> frozenset[tuple[int, bool]]:
        return frozenset((square, known[square]) for square in self.squares if square in known)

    def after(self, state: frozenset[tuple[int, bool]], square: int, mine: bool) -> Hashable:
        return state | {(square, mine)}

    def values_in(self, state: frozenset[tuple[int, bool]]) -> Possible:
        return possible_values(self.term, dict(state))

    @property
    def cost(self) -> int:
        return len(self.squares)
