"""A circuit that is given its squares one at a time, for the counter."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from cogsweeper import limits
from cogsweeper.board.measures import Possible
from cogsweeper.board.possible_values import possible_results
from cogsweeper.board.terms import Fold
from cogsweeper.facts.fact import Known
from cogsweeper.facts.gates import Gate, is_settled

# Each state costs far more than a count's does, so the counter's own budget would be too slow to end a count.
_WORK = 300_000


class _Remainder(NamedTuple):
    """What is left of a gate. Once it has only one value, nothing else is kept."""

    gate: Gate | None
    state: Any
    """An input's own state, or else the numbers of the remainders of the gate's arguments."""
    values: Possible


class CircuitReader:
    """Numbers what is left of each gate. Equal remainders get one number, so that the counter can merge them."""

    def __init__(self) -> None:
        self._remainders: list[_Remainder] = []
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
        gate, state, _ = self._remainders[number]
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
        """Whether the remainder with this number may still come out true."""
        values = self._remainders[number].values
        return values is None or True in values

    def _of_input(self, gate: Gate, state: Hashable) -> int:
        """The number of the remainder for an input gate in this state."""
        assert gate.input is not None
        self._work.spend(gate.input.cost)
        return self._numbered(gate, state, gate.input.values_in(state))

    def _of_function(self, gate: Gate, arguments: list[int]) -> int:
        """The number of the remainder for a function's gate, given those of its arguments."""
        assert gate.function is not None
        self._work.spend(len(arguments))
        if isinstance(gate.function, Fold):
            arguments = self._with_settled_combined(gate.function, arguments)
        state = tuple(arguments)
        if (gate, state) in self._numbers:
            return self._numbers[gate, state]
        values = possible_results(gate.function, [self._remainders[each].values for each in state])
        return self._numbered(gate, state, values)

    def _with_settled_combined(self, fold: Fold, arguments: list[int]) -> list[int]:
        """A fold's arguments, with one in place of all that are settled, since it does not matter which gave what."""
        unsettled = [each for each in arguments if self._remainders[each].gate is not None]
        settled = [self._remainders[each].state for each in arguments if self._remainders[each].gate is None]
        return [self._settled(fold(*settled)), *unsettled]

    def _numbered(self, gate: Gate, state: Hashable, values: Possible) -> int:
        """The number of a gate's remainder. One with a single possible value is just that value."""
        if values is not None and is_settled(values):
            return self._settled(next(iter(values)))
        return self._number_of(_Remainder(gate, state, values))

    def _settled(self, value: Any) -> int:
        """The number of the remainder that is this plain value."""
        return self._number_of(_Remainder(None, value, {value}))

    def _number_of(self, remainder: _Remainder) -> int:
        """The number of a remainder, which is given the next one if it is new."""
        number = self._numbers.setdefault((remainder.gate, remainder.state), len(self._remainders))
        if number == len(self._remainders):
            self._remainders.append(remainder)
        return number
