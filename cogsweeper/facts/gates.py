"""A claim as a circuit: gates that each combine the values of a few others, down to inputs that read the squares."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from cogsweeper.board.measures import Possible
from cogsweeper.board.possible_values import folded_values, possible_results
from cogsweeper.board.terms import Apply, Fold, Term, has_groups, measures_in, variables_in
from cogsweeper.facts.circuit_inputs import Input, input_of
from cogsweeper.facts.fact import Known

_INPUT_SQUARES = 8  # A part of a claim on this few squares is one input, however many measures it has.


@dataclass(eq=False)
class Gate:
    """Either a function of other gates, or an input."""

    squares: frozenset[int]
    function: Callable[..., Any] | None = None
    arguments: Sequence["Gate"] = ()
    input: Input | None = None


GateValues = dict[Gate, Possible]


def gates_of(claim: Term) -> list[Gate]:
    """The claim's gates, each after its arguments, and so the claim's own last. Equal parts share one gate."""
    gates: dict[Term, Gate] = {}

    def gate_of(term: Term) -> Gate:
        """The gate for one part of the claim, which is an input if the part is small and has no groups."""
        if term not in gates:
            squares = frozenset(variables_in(term))
            is_small = len(squares) <= _INPUT_SQUARES or len(set(measures_in(term))) == 1
            if isinstance(term, Apply) and (has_groups(term) or not is_small):
                gates[term] = Gate(squares, term.function, list(map(gate_of, term.arguments)))
            else:
                gates[term] = Gate(squares, input=input_of(term))
        return gates[term]

    gate_of(claim)
    return list(gates.values())


def gate_values(gates: list[Gate], known: Known) -> GateValues:
    """The values that each gate may still have, worked out from the inputs upwards."""
    values: GateValues = {}
    for gate in gates:
        if gate.input is not None:
            values[gate] = gate.input.values(known)
        else:
            assert gate.function is not None
            values[gate] = possible_results(gate.function, [values[argument] for argument in gate.arguments])
    return values


def is_settled(values: Possible) -> bool:
    """Whether just one value is possible."""
    return values is not None and len(values) == 1


def needed_values(gates: list[Gate], values: GateValues) -> dict[Gate, set[Any]]:
    """For the claim to hold, the values that some gates must have, where that is fewer than they may.

    A gate that is left with no value shows that the claim cannot hold.
    """
    needed: dict[Gate, set[Any]] = {gates[-1]: {True}}
    for gate in reversed(gates):
        if gate not in needed or gate.function is None:
            continue
        arguments = [values[argument] for argument in gate.arguments]
        for argument, useful in zip(gate.arguments, _useful(gate.function, arguments, needed[gate]), strict=True):
            if useful is not None and len(useful) < len(values[argument] or ()):
                needed[argument] = needed[argument] & useful if argument in needed else useful
    return needed


def _useful(function: Callable[..., Any], arguments: list[Possible], wanted: set[Any]) -> Iterator[set[Any] | None]:
    """For each argument, those of its values with which the function can give a wanted one; None if that is unknown."""
    if isinstance(function, Fold):
        yield from _useful_in_fold(function, arguments, wanted)
        return
    bounded = [values for values in arguments if values is not None]
    if possible_results(function, arguments) is None:
        yield from [None] * len(arguments)
        return
    ways = [way for way in product(*bounded) if function(*way) in wanted]
    for index in range(len(arguments)):
        yield {way[index] for way in ways}


def _useful_in_fold(fold: Fold, arguments: list[Possible], wanted: set[Any]) -> Iterator[set[Any] | None]:
    """For each argument of a fold, those of its values with which the fold can give a wanted one.

    It is None for an argument that is unbounded or settled already.
    """
    before = running_values(fold, arguments)
    after = running_values(fold, arguments[::-1])[::-1]
    for index, values in enumerate(arguments):
        if values is None or is_settled(values):
            yield None
            continue
        others = folded_values(fold, before[index], after[index + 1])
        yield {value for value in values if _meets(folded_values(fold, others, {value}), wanted)}


def running_values(fold: Fold, arguments: Sequence[Possible]) -> list[Possible]:
    """What a fold may give for none of its arguments, for the first one, for the first two, and so on."""
    running: list[Possible] = [{fold.neutral}]
    for values in arguments:
        running.append(folded_values(fold, running[-1], values))
    return running


def _meets(values: Possible, wanted: Collection[Any]) -> bool:
    """Whether any of these possible values is wanted."""
    return values is None or any(value in values for value in wanted)
