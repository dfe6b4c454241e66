"""The plain network in the Bayesian Interchange Format, which pyAgrum and most other tools load.

The format has no place for evidence. So every observed node is named `seen_...`, and was seen to be `yes`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import networkx as nx

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.bayes.inference import junction_tree
from cogsweeper.solver.bayes.network import BayesNetwork, Observation

_SQUARE_STATES = ("safe", "mine")
_MISSED = "missed"
_PRIOR_STEPS = 64  # Multiples of one over this are exact in single precision.
_HEADING = (
    "// A Minesweeper position, from Cogsweeper (format 1).\n"
    "// Set every node whose name starts with seen_ to yes, then read each square's chance of mine.\n"
    "network position {\n}\n"
)


def to_bif(network: BayesNetwork) -> str:
    """The text of a BIF file for the network. Raises OverBudgetError if its tables would be too large."""
    left, squares = network.problem.mines_left, len(network.squares)
    entries = sum(2 ** len(each.parents) * len(each.parents) for each in network.observations)
    if left is not None:
        states_of_a_partial_sum = min(left, squares - left) + 2
        entries += 2 * squares * states_of_a_partial_sum**2
    if entries > limits.NETWORK_EXPORT:
        raise OverBudgetError(f"the network has more than the limit of {limits.NETWORK_EXPORT:,} entries to export")
    geometry = network.problem.position.geometry
    names = {square: _identifier(geometry.name(square)) for square in network.squares}
    # Some readers keep only single precision. With a total any prior will do, so take one that they hold exactly.
    prior = network.density
    if left is not None:
        prior = min(max(round(prior * _PRIOR_STEPS), 1), _PRIOR_STEPS - 1) / _PRIOR_STEPS
    nodes = [_node(name, _SQUARE_STATES, (), [f"  table {1 - prior!r}, {prior!r};"]) for name in names.values()]
    for index, observation in enumerate(network.observations, 1):
        clue = observation.fact.origin.clue
        name = f"seen_rule_{index}" if clue is None else f"seen_{_identifier(geometry.name(clue))}"
        nodes.append(_seen(name, observation, [names[parent] for parent in observation.parents]))
    if left is not None and squares:
        nodes += _running_total([names[square] for square in _squares_by_branch(network)], left)
    return _HEADING + "".join(variable for variable, _ in nodes) + "".join(table for _, table in nodes)


def _identifier(name: str) -> str:
    """The name with an underscore in place of each character that BIF does not allow."""
    return re.sub(r"\W", "_", name, flags=re.ASCII)


def _node(name: str, states: Sequence[str], parents: Sequence[str], rows: Iterable[str]) -> tuple[str, str]:
    """A node's declaration and its table."""
    given = f" | {', '.join(parents)}" if parents else ""
    variable = f"variable {name} {{\n  type discrete [{len(states)}] {{{', '.join(states)}}};\n}}\n"
    return variable, "\n".join([f"probability ({name}{given}) {{", *rows, "}\n"])


def _row(given: Iterable[str], chances: Iterable[float]) -> str:
    """One line of a BIF table: the states of the parents, and the chance of each state of the node."""
    return f"  ({', '.join(given)}) {', '.join(map(str, chances))};"


def _seen(name: str, observation: Observation, parents: list[str]) -> tuple[str, str]:
    """The BIF declaration and table of an observed node, whose chance of `yes` is the observation's likelihood."""
    layouts = product(_SQUARE_STATES, repeat=len(parents))
    chances = observation.likelihood.ravel().tolist()
    rows = (_row(layout, (1 - chance, chance)) for layout, chance in zip(layouts, chances, strict=True))
    return _node(name, ("no", "yes"), parents, rows)


def _squares_by_branch(network: BayesNetwork) -> list[int]:
    """The squares, each branch of the junction tree together, so that the running total adds little width."""
    tree = junction_tree(network, "standard")
    branches = nx.dfs_postorder_nodes(tree.tree.reverse(), len(tree.cliques) - 1)
    return [square for index in branches for square in tree.cliques[index].own]


def _running_total(squares: list[str], total: int) -> Iterator[tuple[str, str]]:
    """The BIF nodes for the total: a chain of partial sums of mines, which ends in the observed node `seen_total`.

    All sums that can no longer end at the total share one state.
    """
    before: dict[int | None, str] = {0: ""}
    previous: list[str] = []
    for done, square in enumerate(squares, 1):
        reachable = range(max(total - (len(squares) - done), 0), min(done, total) + 1)
        states: dict[int | None, str] = {None: _MISSED, **{amount: f"n{amount}" for amount in reachable}}
        name = f"mines_to_{square}"
        if done == len(squares):
            name, states = "seen_total", {None: "no", total: "yes"}
        rows = []
        for (amount, label), mine in product(before.items(), (0, 1)):
            after = amount + mine if amount is not None and amount + mine in states else None
            rows.append(_row([*[label] * len(previous), _SQUARE_STATES[mine]], (int(each == after) for each in states)))
        yield _node(name, list(states.values()), [*previous, square], rows)
        before, previous = states, [name]
