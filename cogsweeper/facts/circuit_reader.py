"""A circuit that is given its squares one at a time, for the counter."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from cogsweeper import limits
from cogsweeper.board.possible_values import possible_results
from cogsweeper.board.terms import Fold, Possible
from cogsweeper.facts.fact import Known
from cogsweeper.facts.gates import Gate, is_settled

_WORK = (
    300_000  # Each state costs far more than a count's does, so the counter's own budget would be too slow to end it.
)


class _Rest(NamedTuple):
    """What is left of a gate. Once it has only one value, nothing else is kept."""

    gate: Gate | None
    state: Any
    """An input's own state, or else the numbers of the rests of the gate's arguments."""
    values: Possible


class CircuitReader:
    """Numbers what is left of a circuit's gates, so that equal rests get one number and the counter can merge them."""

    def __init__(self) -> None:
        self._rests: list[_Rest] = []
        self._numbers: dict[Hashable, int] = {}
        self._after: dict[tuple[int, int, bool], int] = {}
        self._work = limits.Budget(_WORK)

    def start(self, gate: Gate, known: Known) -> int:
        """What is left of a gate once the known squares are put in."""
        if gate.input is not None:
            return self._of_input(gate, gate.input.state_for(known))
        return self._of_function(gate, [self.start(argument, known) for argument in gate.arguments])

    def after(self, number: int, square: int, mine: bool) -> int:
        """What is left once one more square is put in. Raises OverBudgetError once too much work has been done."""
        gate, state, _ = self._rests[number]
        if gate is None or square not in gate.squares:
            return number
        key = number, square, mine
        if key not in self._after:
            if gate.input is not None:
                self._after[key] = self._of_input(gate, gate.input.after(state, square, mine))
            else:
                self._after[key] = self._of_function(gate, [self.after(each, square, mine) for each in state])
        return self._after[key]

    def may_hold(self, number: int) -> bool:
        values = self._rests[number].values
        return values is None or True in values

    def _of_input(self, gate: Gate, state: Hashable) -> int:
        assert gate.input is not None
        self._work.spend(gate.input.cost)
        return self._numbered(gate, state, gate.input.values_in(state))

    def _of_function(self, gate: Gate, arguments: list[int]) -> int:
        assert gate.function is not None
        self._work.spend(len(arguments))
        if isinstance(gate.function, Fold):
            arguments = self._with_settled_combined(gate.function, arguments)
        state = tuple(arguments)
        if (gate, state) in self._numbers:
            return self._numbers[gate, state]
        return self._numbered(
            gate, state, possible_results(gate.function, [self._rests[each].values for each in state])
        )

    def _with_settled_combined(self, fold: Fold, arguments: list[int]) -> list[int]:
        """A fold's arguments, with one in place of all that are settled, since it does not matter which gave what."""
        unsettled = [each for each in arguments if self._rests[each].gate is not None]
        settled = [self._rests[each].state for each in arguments if self._rests[each].gate is None]
        return [self._settled(fold(*settled)), *unsettled]

    def _numbered(self, gate: Gate, state: Hashable, values: Possible) -> int:
        if values is not None and is_settled(values):
            return self._settled(next(iter(values)))
        return self._number_of(_Rest(gate, state, values))

    def _settled(self, value: Any) -> int:
        return self._number_of(_Rest(None, value, {value}))

    def _number_of(self, rest: _Rest) -> int:
        number = self._numbers.setdefault((rest.gate, rest.state), len(self._rests))
        if number == len(self._rests):
            self._rests.append(rest)
        return number
