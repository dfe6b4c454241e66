"""The fact for a claim that is too large for one decision diagram, such as a count over many placements."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any

from cogsweeper.board.measures import Possible
from cogsweeper.board.possible_values import folded_values
from cogsweeper.board.terms import Fold, Term, value_for
from cogsweeper.facts.circuit_inputs import DiagramInput, Input
from cogsweeper.facts.circuit_reader import CircuitReader
from cogsweeper.facts.condition import Advance, Clause, Condition
from cogsweeper.facts.fact import Known, Origin
from cogsweeper.facts.gates import Gate, GateValues, gate_values, gates_of, is_settled, needed_values, running_values

_Literals = dict[Any, int]
"""For each value that a gate may have, a SAT variable that is true when it has."""
_EXCLUSIVE_VALUES = 16  # Up to here, the solver is also told that a gate has only one of its values.


class Circuit(Condition):
    """A claim whose parts are worked out one by one, as gates.

    It settles less by itself than a diagram would, since it takes those parts to be independent. What it does settle is
    right, and it is exact on a whole layout.
    """

    __slots__ = ("_claim", "_gates")

    def __init__(self, origin: Origin, claim: Term, trigger: tuple[int, bool] | None) -> None:
        """The claim must already allow for the trigger."""
        self.origin = origin
        self.trigger = trigger
        self._claim = claim
        self._gates = gates_of(claim)
        self.scope = tuple(sorted(self._gates[-1].squares))

    def holds(self, mines: Collection[int]) -> bool:
        return bool(value_for(self._claim, mines))

    def _may_hold(self, values: GateValues) -> bool:
        """Whether the last gate, which is the whole claim, may still be true."""
        outcomes = values[self._gates[-1]]
        return outcomes is None or True in outcomes

    @property
    def effort(self) -> int:
        return len(self._gates) + len(self.scope)

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares that must be so for some input to have a value that the claim needs; None if it must fail."""
        settled = _forced_in_states(self, tuple(map(known.get, self.scope)))
        return None if settled is None else dict(settled)

    def forced_in_states(self, states: tuple[bool | None, ...]) -> dict[int, bool] | None:
        """As `forced`, given each square of the scope as a mine, as safe or as unknown."""
        known = {square: mine for square, mine in zip(self.scope, states, strict=True) if mine is not None}
        values = gate_values(self._gates, known)
        if not self._may_hold(values):
            return None
        settled: dict[int, bool] = {}
        for gate, needed in needed_values(self._gates, values).items():
            if not needed:
                return None
            if gate.input is None:
                continue
            for square, mine in _ruled_out(gate.input, needed, known):
                if settled.setdefault(square, not mine) == mine:
                    return None
        return settled

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares of the inputs that may still change whether the claim holds."""
        values = gate_values(self._gates, known)
        inputs = (gate for gate in self._unsettled_gates(values) if gate.input is not None)
        return tuple(sorted({square for gate in inputs for square in gate.squares if square not in known}))

    def _unsettled_gates(self, values: GateValues) -> list[Gate]:
        """The gates that have several values, and lead to the claim through others that do. Arguments come first."""
        reached = {self._gates[-1]}
        unsettled = []
        for gate in reversed(self._gates):
            if gate in reached and not is_settled(values[gate]):
                unsettled.append(gate)
                reached.update(gate.arguments)
        return unsettled[::-1]

    def machine(self, squares: Sequence[int], known: Known) -> tuple[Hashable, Advance]:
        """A state machine whose state is what is left of the circuit. It may raise OverBudgetError."""
        reader = CircuitReader()

        def advance(state: int, turn: int, mine: int) -> int | None:
            rest = reader.after(state, squares[turn], bool(mine))
            return rest if reader.may_hold(rest) else None

        return reader.start(self._gates[-1], known), advance

    def clauses(self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> Iterator[Clause]:
        """Tseitin's encoding, with a variable for each value of each gate. A group has none, and is left to `cuts`."""
        forced = self.forced(known)
        if forced is None:
            yield []
            return
        for square, mine in forced.items():
            yield [variable[square] if mine else -variable[square]]
        values = gate_values(self._gates, known)
        unsettled = self._unsettled_gates(values)
        if all(_can_be_encoded(gate, values) for gate in unsettled):
            encoder = _Encoder(values, needed_values(self._gates, values), fresh)
            for gate in unsettled:
                yield from encoder.clauses_of(gate, known, variable)

    def cuts(self, mines: Collection[int]) -> Iterator[Known]:
        """If this layout breaks the claim, a part of it that does so whatever the rest is, with no square to spare."""
        if self.holds(mines):
            return
        cut = {square: square in mines for square in self.scope}
        self._drop_spare_squares(cut, list(self.scope))
        yield cut

    def _drop_spare_squares(self, cut: dict[int, bool], squares: list[int]) -> None:
        """Take out of the cut all these squares if it can spare them, and otherwise try each half of them in turn."""
        dropped = {square: cut.pop(square) for square in squares}
        if not self._may_hold(gate_values(self._gates, cut)):
            return
        cut.update(dropped)
        if len(squares) > 1:
            self._drop_spare_squares(cut, squares[: len(squares) // 2])
            self._drop_spare_squares(cut, squares[len(squares) // 2 :])


_forced_in_states = lru_cache(maxsize=2048)(Circuit.forced_in_states)
"""A search for a proof puts the same question to a fact many times over."""


def _ruled_out(source: Input, needed: set[Any], known: Known) -> Iterator[tuple[int, bool]]:
    """Each way to fill one unknown square that leaves an input with none of the values that are needed."""
    trial = {square: known[square] for square in source.squares if square in known}
    for square in source.squares:
        if square in known:
            continue
        for mine in (False, True):
            trial[square] = mine
            values = source.values(trial)
            if values is not None and needed.isdisjoint(values):
                yield square, mine
        del trial[square]


def _can_be_encoded(gate: Gate, values: GateValues) -> bool:
    """Whether clauses can be written for a gate. Its values must be listed, and an input must be a diagram."""
    return values[gate] is not None and (gate.input is None or isinstance(gate.input, DiagramInput))


class _Encoder:
    """Writes the clauses of gates, arguments first. A value that the claim cannot use gets no variable."""

    def __init__(self, values: GateValues, needed: Mapping[Gate, set[Any]], fresh: Callable[[], int]) -> None:
        self._values = values
        self._needed = needed
        self._fresh = fresh
        self._literals: dict[Gate, _Literals] = {}

    def clauses_of(self, gate: Gate, known: Known, variable: Mapping[int, int]) -> Iterator[Clause]:
        """Clauses which tie a gate's value to its arguments or squares. Its arguments must be done first."""
        allowed = [value for value in self._values[gate] or () if value in self._needed.get(gate, [value])]
        results = {value: self._fresh() for value in allowed}
        self._literals[gate] = results
        yield from _just_one_of(results)
        if isinstance(gate.input, DiagramInput):
            yield from gate.input.clauses(known, variable, self._fresh, lambda value: _literal_for(results, value))
            return
        assert gate.function is not None
        arguments = []
        for argument in gate.arguments:
            if argument not in self._literals:  # It is settled.
                self._literals[argument] = {value: self._fresh() for value in self._values[argument] or ()}
                yield from _just_one_of(self._literals[argument])
            arguments.append(self._literals[argument])
        if isinstance(gate.function, Fold):
            yield from self._fold_clauses(gate.function, arguments, results)
        else:
            yield from _table_clauses(gate.function, arguments, results)

    def _fold_clauses(self, fold: Fold, arguments: list[_Literals], results: _Literals) -> Iterator[Clause]:
        """Clauses for a fold, as a chain of running results that takes in one argument at a time.

        Only the running results that can still lead to one of `results` get a variable.
        """
        to_come = running_values(fold, [argument.keys() for argument in reversed(arguments[1:])])
        so_far = {fold.neutral: self._fresh()}
        yield list(so_far.values())
        for argument, rest in zip(arguments, reversed(to_come), strict=True):
            reached = dict.fromkeys(fold.combine(first, second) for first in so_far for second in argument)
            useful = [value for value in reached if _may_end_well(folded_values(fold, {value}, rest), results)]
            following = {value: self._fresh() for value in useful}
            yield from _just_one_of(following)
            yield from _table_clauses(fold.combine, [so_far, argument], following)
            so_far = following
        yield from _table_clauses(lambda value: value, [so_far], results)


def _may_end_well(values: Possible, results: _Literals) -> bool:
    """Whether any of these possible values is among the results that are allowed."""
    return values is None or any(result in values for result in results)


def _just_one_of(literals: _Literals) -> Iterator[Clause]:
    """Clauses which say that one of these literals is true, and if they are few, that only one is."""
    yield list(literals.values())
    if len(literals) <= _EXCLUSIVE_VALUES:
        yield from ([-first, -second] for first, second in combinations(literals.values(), 2))


def _table_clauses(function: Callable[..., Any], arguments: list[_Literals], results: _Literals) -> Iterator[Clause]:
    """For each choice of the arguments' values, that the result has its value, or that the choice is forbidden."""
    for values in product(*arguments):
        unless = [-literals[value] for literals, value in zip(arguments, values, strict=True)]
        yield [*unless, *_literal_for(results, function(*values))]


def _literal_for(literals: _Literals, value: Any) -> Clause:
    """The literal for this value as a list of one, or an empty list if the value is forbidden."""
    return [literals[value]] if value in literals else []
