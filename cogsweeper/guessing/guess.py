"""The guess to make in a position where nothing is provably safe, with its justification."""

from collections.abc import Mapping
from typing import Literal

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.guessing import reasons as guess_words
from cogsweeper.guessing.first_probe import ranked_starts
from cogsweeper.guessing.from_odds import rank_by_odds, seeing_clues
from cogsweeper.guessing.guesser import Guesser, Pick
from cogsweeper.guessing.policy import policy_of
from cogsweeper.kernels.counting.counter import COUNTED, Counter
from cogsweeper.solver.plain import counted
from cogsweeper.trace.guess import Guess


def choose_guess(
    position: Position,
    odds: Mapping[int, float],
    exact: bool,
    first_probe: Literal["safe", "zero", "any"] = "any",
) -> Guess | None:
    """`odds` gives each covered square's chance of a mine; `first_probe` is what the game promises about it.

    None when there is nothing to guess: a square is proven safe, or every covered square is a mine.
    """
    is_first = len(position.covered) == len(position.geometry.squares) and not (position.trust_flags and position.flags)
    if is_first and first_probe != "any" and position.total is not None and not position.rules.rules:
        return _first_guess(position, position.total, first_probe)
    if all(risk == 1 for risk in odds.values()) or (exact and 0 in odds.values()):
        return None
    counter = counted(position)
    if counter is None or not _is_stuck(counter):
        return _guess_from_odds(position, odds, exact, is_first and first_probe != "any")
    guesser = Guesser(counter, policy_of(position.rules), row_length(position.geometry))
    pick = guesser.choose()
    if is_first and pick.method != "solved":
        return _first_guess(position, counter.field.mines, first_probe)
    return _justified(position, guesser, pick)


def row_length(geometry: Geometry) -> int:
    return geometry.width if isinstance(geometry, Grid) else geometry.size


def _is_stuck(counter: Counter) -> bool:
    """Mark the certain mines, and say whether only guesses are left."""
    field = counter.field
    if counter.settle() and not (field.propagate() and counter.count() == COUNTED):
        return False
    safe = field.size - field.undecided_count - (field.mines - field.mines_left)
    return field.undecided_count > 0 and safe == field.uncovered_count


def _justified(position: Position, guesser: Guesser, pick: Pick) -> Guess:
    return Guess(
        square=position.geometry.name(pick.square),
        scope="local" if guesser.field.clues_seeing(pick.square) else "global",
        mine_probability=guesser.swaps.risk[pick.square],
        win_probability=pick.wins / pick.layouts if pick.method == "solved" else None,
        text=guess_words.Justification(position.geometry, guesser, pick).text(),
    )


def _first_guess(position: Position, mines: int, promise: str) -> Guess | None:
    geometry = position.geometry
    if mines >= len(geometry.squares):
        return None
    starts = ranked_starts(geometry, mines, policy_of(position.rules), promise == "zero")
    risk = mines / len(geometry.squares) if promise == "any" else 0.0
    text = guess_words.first_probe(geometry, starts, risk, promise, position.rules.clue.zero_is_clear)
    return Guess(square=geometry.name(starts[0].square), scope="global", mine_probability=risk, text=text)


def _guess_from_odds(position: Position, odds: Mapping[int, float], exact: bool, promised: bool) -> Guess | None:
    ranked = rank_by_odds(position, odds, policy_of(position.rules))
    if not ranked:
        return None
    square = ranked[0].square
    return Guess(
        square=position.geometry.name(square),
        scope="local" if seeing_clues(position).get(square) else "global",
        mine_probability=0.0 if promised else odds[square],
        text=guess_words.from_odds(position, ranked, exact, promised),
    )
