"""The public functions. Each imports what it needs when called, so that a script pays only for what it uses."""

import operator
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cogsweeper.board.cells import Mark, parse_cell
from cogsweeper.board.geometry import GraphBoard
from cogsweeper.board.position import Position
from cogsweeper.errors import EstimateWarning, ImpossibleBoardError, InputError, OverBudgetError, quoted
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.solver.plain import plain_odds
from cogsweeper.trace.explanation import Explanation

if TYPE_CHECKING:
    import networkx as nx

    from cogsweeper.trace.report import CheckReport


def read_position(text: str, mines: int | None = None, rules: Iterable[Reference] = ()) -> Position:
    """The position in board text of any supported form. `mines` overrides its total, and `rules` add to its own."""
    from cogsweeper.formats import reader

    if not isinstance(text, str):
        raise InputError(f"read_position takes the text of a board, not {type(text).__name__}")
    return reader.read_position(text, _whole_number(mines), rules)


def position_on_graph(
    graph: "nx.Graph[Any]", shown: Mapping[Any, int | str], mines: int | None = None, rules: Iterable[Reference] = ()
) -> Position:
    """A position whose squares are a graph's nodes, named by `str`.

    `shown` gives a node its number or its symbol in board text; the other nodes are covered.
    """
    nodes: list[Hashable] = list(graph.nodes)
    for node in shown:
        if node not in graph:
            raise InputError(f"the graph has no node {quoted(node)}")
    cells = tuple(parse_cell(str(shown.get(node, Mark.COVERED))) for node in nodes)
    rulebook = load_rules([rules] if isinstance(rules, str) else rules)
    if Mark.HOLE in cells:
        raise InputError("a graph has no holes; leave the node out instead")
    if rulebook.board.wrap or rulebook.clue.over not in ("king", "sides", "hex"):
        raise InputError(f"on a graph the edges decide what touches, so {', '.join(rulebook.names)} cannot apply")
    return Position(GraphBoard.from_networkx(graph), cells, _whole_number(mines), rulebook)


def explain(position: Position) -> Explanation:
    """Every certain move with its proof, the odds, and a justified guess when no square is safe."""
    from cogsweeper.agent.advice import advise

    return advise(_a_position(position))


def check(position: Position) -> "CheckReport":
    """Whether the position is possible and, if not, what is wrong."""
    from cogsweeper.audit.boards import check_position

    return check_position(_a_position(position))


def odds(position: Position) -> dict[str, float]:
    """Each covered or flagged square's chance of a mine.

    On a board too large to count these are estimates, and an `EstimateWarning` gives their error.
    """
    risks = plain_odds(_a_position(position))
    if risks is not None:
        names = position.geometry.name_table
        return {names[square]: risks[square] for square in position.covered}
    return _general_odds(position)


def _general_odds(position: Position) -> dict[str, float]:
    from cogsweeper.agent.advice import conflict_in, covered_odds
    from cogsweeper.solver.survey import survey

    found = survey(position)
    if found.consistent is False:
        raise ImpossibleBoardError(f"no layout fits this board. {conflict_in(position).text}")
    if position.total is None and position.density is None:
        raise InputError("odds need the total of mines; pass mines= to read_position")
    chances = found.odds()
    if chances is None:
        raise OverBudgetError("the odds are undecided: the board is too large to count or sample")
    if chances.error is not None:
        warnings.warn(f"these odds are estimates, each within {chances.error:.3f} (95%)", EstimateWarning, stacklevel=3)
    return {position.geometry.name(square): chance for square, chance in covered_odds(position, chances).items()}


def _whole_number(mines: Any) -> int | None:
    try:
        return None if mines is None else operator.index(mines)
    except TypeError:
        raise InputError(f"mines must be a whole number, not the {type(mines).__name__} {quoted(mines)}") from None


def _a_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise InputError(f"expected a position, as read_position gives, not {type(position).__name__}")
    return position
