"""Reading a position, and asking about it. Each function imports what it needs, so a script pays only for that."""

import os
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cogsweeper.api.pictures import with_reading
from cogsweeper.board.cells import Mark, parse_cell
from cogsweeper.board.geometry import GraphBoard
from cogsweeper.board.position import Position
from cogsweeper.english import listed
from cogsweeper.errors import (
    DoubtWarning,
    EstimateWarning,
    ImpossibleBoardError,
    InputError,
    OverBudgetError,
    option,
    quoted,
)
from cogsweeper.rulebook.language import LanguageName, load_language
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.explanation import Explanation

if TYPE_CHECKING:
    import networkx as nx
    from numpy.typing import NDArray

    from cogsweeper.game.levels import FirstProbe
    from cogsweeper.trace.answer import Answer

__all__ = [
    "Explanation",
    "Place",
    "a_position",
    "answered",
    "explain",
    "hint",
    "odds",
    "position_on_graph",
    "read_position",
    "why",
]

Place = str | tuple[int, int]
"""A square: its name, or (x, y) from 0."""


def read_position(
    text: "str | os.PathLike[str] | bytes | Sequence[Sequence[Any]] | NDArray[Any]",
    mines: int | None = None,
    rules: Reference | Iterable[Reference] = (),
    *,
    symbols: str | None = None,
    dialect: str | None = None,
    crop: bool = False,
    confirm: str | Iterable[str] = (),
    trust_flags: bool = False,
    density: float | None = None,
    language: LanguageName = "en",
) -> Position:
    """The position in board text, in rows or an array, in bytes, or in the file at a `Path`, of any supported form.

    A string is always the board itself, and never a path. `mines` overrides its total, and `rules` add to its own.
    `confirm` takes doubts as they were read, or `all`. Answers about it are worded in `language`, unless they are asked
    for in another.
    """
    from cogsweeper.api.reading import errors_in, options_of, read_file
    from cogsweeper.formats import read_any

    options = options_of(
        mines,
        rules,
        symbols=symbols,
        dialect=dialect,
        crop=crop,
        confirm=confirm.replace(",", " ").split() if isinstance(confirm, str) else tuple(confirm),
        trust_flags=trust_flags,
        density=density,
        language=load_language(language),
    )
    if isinstance(text, os.PathLike):
        with errors_in(Path(text)):
            return read_any.position_in(read_file(Path(text), options), options)
    if isinstance(text, bytes):
        return read_any.position_in(read_any.read_data(text, "the board", options), options)
    if not isinstance(text, Iterable):
        raise InputError(f"read_position takes the text of a board, its rows or a Path, not {type(text).__name__}")
    if not isinstance(text, str):
        return read_any.position_in(read_any.read_rows(text, options), options)
    try:
        return read_any.position_in(read_any.read_text(text, options), options)
    except InputError:
        if os.path.isfile(text):
            raise InputError(f"{quoted(text)} is not a board; to read that file, pass it as a Path") from None
        raise


def position_on_graph(
    graph: "nx.Graph[Any]", shown: Mapping[Any, int | str], mines: int | None = None, rules: Iterable[Reference] = ()
) -> Position:
    """A position whose squares are a graph's nodes, named by `str`. A number counts the nodes that its edges lead to.

    `shown` gives a node its number or its symbol in board text; the other nodes are covered.
    """
    from cogsweeper.api.reading import options_of

    nodes: list[Hashable] = list(graph.nodes)
    for node in shown:
        if node not in graph:
            raise InputError(f"the graph has no node {quoted(node)}")
    cells = tuple(parse_cell(str(shown.get(node, Mark.COVERED))) for node in nodes)
    options = options_of(mines, rules)
    rulebook = load_rules(options.rules)
    if Mark.HOLE in cells:
        raise InputError("a graph has no holes; leave the node out instead")
    if rulebook.board.wrap or rulebook.clue.over not in ("king", "sides", "hex"):
        raise InputError(f"on a graph the edges decide what touches, so {', '.join(rulebook.names)} cannot apply")
    return Position(GraphBoard.from_networkx(graph), cells, options.mines, rulebook)


def explain(
    position: Position,
    *,
    noise: float | None = None,
    engines: Iterable[str] | None = None,
    first_probe: "FirstProbe" = "any",
    language: LanguageName | None = None,
) -> Explanation:
    """Every certain move with its proof, the odds, and a justified guess when no square is safe.

    With `noise`, each number is wrong with that probability. `first_probe` is the game's promise about that probe.
    `engines` limits the reasoning to some of `zero`, `binary`, `set`, `rules` and `complete`.
    """
    position = a_position(position).in_language(language)
    if noise is None:
        return with_reading(_advice(position, engines, True, first_probe), position)
    from cogsweeper.agent.noisy_advice import advise_under_noise

    return with_reading(advise_under_noise(position, noise), position)


def why(
    position: Position,
    square: Place,
    *,
    engines: Iterable[str] | None = None,
    first_probe: "FirstProbe" = "any",
    language: LanguageName | None = None,
) -> "Answer":
    """The chain of steps behind one square, or why it cannot be decided.

    In place of a square it takes one of a variant's unknowns, such as `liar(C2)`, `number(A)=3` or the letter `A`.
    """
    return answered(a_position(position).in_language(language), square, None, engines, first_probe)[0]


def hint(
    position: Position,
    grade: int = 1,
    *,
    engines: Iterable[str] | None = None,
    first_probe: "FirstProbe" = "any",
    language: LanguageName | None = None,
) -> "Answer":
    """Grade 1 says whether a square is safe, 2 where to look or to guess, and 3 gives the reason."""
    if grade not in (1, 2, 3):
        raise InputError(f"a hint's grade is 1, 2 or 3, not {quoted(grade)}")
    return answered(a_position(position).in_language(language), None, grade, engines, first_probe)[0]


def answered(
    position: Position,
    square: Place | None,
    grade: int | None,
    engines: Iterable[str] | None = None,
    first_probe: "FirstProbe" = "any",
) -> tuple["Answer", Explanation]:
    """A hint of this `grade`, or for None why `square` is as it is; and an explanation that gives no more away."""
    from cogsweeper.agent import hints
    from cogsweeper.trace.answer import ExplainedAnswer

    quick = None if grade is None or engines is not None else hints.quick_hint(a_position(position), grade)
    if quick is not None:
        answer = quick
        explanation = Explanation()
    elif grade is None and (asked := _unknowns_meant(a_position(position), square)):
        answer, explanation = hints.why_of_unknown(position, str(square), asked, _engines_named(engines))
    elif grade is None:
        index = _square_meant(position, "" if square is None else square)
        explanation = _advice(position, engines, False, first_probe)
        answer = hints.why(position, explanation, index)
    else:
        explanation = _advice(position, engines, grade > 1, first_probe)
        answer = hints.hint(position, explanation, grade)
    if explanation.consistent:
        guess = explanation.guess if grade == 3 and answer.guess else None
        explanation = Explanation(
            complete=explanation.complete,
            steps=answer.steps,
            guess=guess,
            notes=[answer.text],
            position=answer.position,
            language=answer.language,
        )
    return answer, ExplainedAnswer.of(with_reading(explanation, position), answer)


def odds(position: Position) -> dict[str, float]:
    """Each covered or flagged square's chance of a mine.

    On a board too large to count these are estimates, and an `EstimateWarning` gives their error. If part of the
    position is in doubt they take it as it was read, and a `DoubtWarning` says so.
    """
    found = Assessment(a_position(position))
    if found.consistent is False:
        from cogsweeper.agent.advice import conflict_in
        from cogsweeper.agent.doubts import blaming_the_reading

        conflict = blaming_the_reading(conflict_in(position), position)
        raise ImpossibleBoardError(f"no layout fits this board. {conflict.text}")
    if position.total is None and position.density is None:
        raise InputError(f"odds need the total of mines; pass {option('mines')} to read_position")
    named = found.named_odds()
    if named is None:
        raise OverBudgetError("the odds are undecided: the board is too large to count or sample")
    if named.error is not None:
        message = f"these odds are estimates, each within {named.error:.3f} (95%)"
        warnings.warn(message, EstimateWarning, stacklevel=2)
    if position.doubts:
        from cogsweeper.sentences.conditions import odds_assumption

        warnings.warn(odds_assumption(position), DoubtWarning, stacklevel=2)
    return named.by_name


def a_position(position: object) -> Position:
    """The argument itself. Raises InputError if a caller has passed anything but a Position."""
    if not isinstance(position, Position):
        raise InputError(f"expected a position, as read_position gives, not {type(position).__name__}")
    return position


def _unknowns_meant(position: Position, square: Place | None) -> list[list[int]]:
    """The options that a question names in place of a square, unknown by unknown; empty if it names none."""
    unknowns = position.geometry.unknowns
    return unknowns.asked_about(square) if unknowns and isinstance(square, str) else []


def _square_meant(position: Position, square: Place) -> int:
    """The square that a question names. Raises InputError, which tells how to name any unknowns, if there is none."""
    unknowns = position.geometry.unknowns
    try:
        return position.geometry.find(square)
    except InputError as error:
        if unknowns is None:
            raise
        raise InputError(f"{error.cause}. To ask about an unknown, write {listed(unknowns.examples(), 'or')}") from None


def _engines_named(engines: Iterable[str] | None) -> frozenset[str]:
    """One engine or several, or by default all. Raises InputError for a misspelt one, which would find no move."""
    from cogsweeper.proof.prover import ALL_ENGINES, ENGINES

    if engines is None:
        return ALL_ENGINES
    names = frozenset([engines] if isinstance(engines, str) else engines)
    # Autoplay is a part of the assistant that matters only in a game.
    unknown = names - ALL_ENGINES - {"autoplay"}
    if unknown:
        raise InputError(f"there is no engine {quoted(min(unknown))}; the engines are {', '.join(ENGINES)}")
    return names


def _advice(position: Position, engines: Iterable[str] | None, guess: bool, promise: "FirstProbe") -> Explanation:
    from cogsweeper.agent.advice import advise

    return advise(a_position(position), _engines_named(engines), guess, promise)
