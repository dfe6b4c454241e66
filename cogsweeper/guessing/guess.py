"""The guess to make in a position where nothing is provably safe, with its justification."""

from collections.abc import Collection, Mapping
from typing import Literal

from cogsweeper.board.position import Position
from cogsweeper.estimates import is_usable
from cogsweeper.guessing.decision import Decision, by_metrics, decision_of
from cogsweeper.guessing.first_probe import ranked_starts
from cogsweeper.guessing.from_odds import RoughRanking, rough_odds
from cogsweeper.guessing.guesser import Guesser, Round, row_length, settled
from cogsweeper.guessing.policy import policy_of
from cogsweeper.guessing.reasons.counted import CountedReasons
from cogsweeper.guessing.reasons.first import first_probe_reasons
from cogsweeper.guessing.reasons.rough import RoughReasons
from cogsweeper.kernels.counting.field import Field
from cogsweeper.trace.guess import Basis, Guess

Promise = Literal["safe", "zero", "any"]


def choose_guess(
    position: Position,
    odds: Mapping[int, float] | None,
    error: float | None,
    first_probe: Promise = "any",
    mines: Collection[int] = (),
) -> Guess | None:
    """`odds` gives each covered square's chance of a mine, with its `error` if they are estimates.

    `first_probe` is what the game promises about it. With no odds that are of any use the guess is blind, and avoids
    the `mines` that are proven. None when there is nothing to guess: a square is proven safe, or every covered square
    is a mine.
    """
    if guess := first_guess(position, first_probe):
        return guess
    if odds is None:
        return _rough_guess(position, rough_odds(position, mines), "blind")
    if all(risk == 1 for risk in odds.values()) or (error is None and 0 in odds.values()):
        return None
    counter = settled(position)
    if counter is None or not _is_stuck(counter.field):
        return _rough_guess(position, odds, "exact") if error is None else _estimated_guess(position, odds, error)
    guesser = Guesser(counter, policy_of(position.rules), row_length(position.geometry), explains=True)
    pick = guesser.choose()
    if _is_untouched(position) and pick.method != "endgame":
        return _first_guess(position, first_probe)
    decision = decision_of(guesser, pick)
    return _guess(
        position,
        pick.square,
        decision,
        scope="local" if guesser.field.clues_seeing(pick.square) else "global",
        mine_probability=guesser.swaps.risk[pick.square],
        win_probability=pick.wins / pick.layouts if pick.method == "endgame" else None,
        text=CountedReasons(position, guesser, pick, decision).text(),
        basis="exact",
    )


def quick_guess(position: Position) -> int | None:
    """As `choose_guess`, less its reasons and its long look at close calls; None unless the kernels can choose."""
    counter = None if _is_untouched(position) else settled(position)
    if counter is None or not _is_stuck(counter.field):
        return None
    guesser = Guesser(counter, policy_of(position.rules), row_length(position.geometry))
    return guesser.choose(settles_close_calls=False).square


def first_guess(position: Position, promise: Promise) -> Guess | None:
    """The probe that the game promises to be safe, if this is its moment. It takes no odds, so it is always quick."""
    return _first_guess(position, promise) if promise != "any" and _is_untouched(position) else None


def _is_untouched(position: Position) -> bool:
    return len(position.covered) == len(position.geometry.squares) and not (position.clues or position.given_mines)


def _is_stuck(field: Field) -> bool:
    safe = field.size - field.undecided_count - (field.mines - field.mines_left)
    return field.undecided_count > 0 and safe == field.uncovered_count


def _first_guess(position: Position, promise: Promise) -> Guess | None:
    squares, mines = len(position.geometry.squares), position.total
    if mines is not None and mines >= squares:
        return None
    starts = ranked_starts(position.geometry, mines or 0, policy_of(position.rules), promise == "zero")
    risk = (mines or 0) / squares if promise == "any" else 0.0
    # Where not every layout is allowed, the chances of a zero that ranked the starts are not this game's.
    is_blind = mines is None or bool(position.rules.rules)
    return _guess(
        position,
        starts[0].square,
        Decision("blind" if is_blind else "first-probe", starts[1].square if starts[1:] and not is_blind else None),
        scope="global",
        mine_probability=risk,
        text=first_probe_reasons(position, starts, risk, promise, is_blind),
        basis="exact",
    )


def _rough_guess(position: Position, odds: Mapping[int, float], basis: Basis) -> Guess | None:
    ranking = RoughRanking(position, odds, policy_of(position.rules))
    ranked = ranking.ranked()
    if not ranked:
        return None
    square = ranked[0].square
    decision = Decision("blind") if basis == "blind" else by_metrics(ranking.policy, [Round(ranked)], ranking.line_ends)
    reasons = RoughReasons(ranking, square, decision)
    return _guess(
        position,
        square,
        decision,
        scope="local" if square in ranking.seeing else "global",
        mine_probability=odds[square],
        text=reasons.of_blind_guess() if basis == "blind" else reasons.of_exact_odds(),
        basis=basis,
    )


def _estimated_guess(position: Position, odds: Mapping[int, float], error: float) -> Guess | None:
    """The estimates only rule out the squares that are riskier than the safest by more than their error.

    The others are ranked by shares of mines that owe nothing to sampling, so that its noise decides nothing.
    """
    shares = rough_odds(position, {square for square, risk in odds.items() if risk == 1})
    if not is_usable(error):
        return _rough_guess(position, shares, "blind")
    least = min(odds[square] for square in shares)
    as_safe = {square for square in shares if odds[square] - least <= error}
    ranking = RoughRanking(position, shares, policy_of(position.rules), among=as_safe)
    square = ranking.ranked()[0].square
    if len(as_safe) > 1:
        decision = Decision("blind")
    else:
        decision = Decision("safety", min(shares.keys() - as_safe, key=odds.__getitem__, default=None))
    return _guess(
        position,
        square,
        decision,
        scope="local" if square in ranking.seeing else "global",
        mine_probability=odds[square],
        text=RoughReasons(ranking, square, decision).of_estimate(odds[square], error, len(as_safe) - 1),
        basis="estimate",
        error=error,
    )


def _guess(position: Position, square: int, decision: Decision, **rest: object) -> Guess:
    name = position.geometry.name
    rival = None if decision.rival is None else name(decision.rival)
    reasons = {"decided_by": decision.decided_by, "rival": rival, "margins": decision.margins}
    return Guess.model_validate({"square": name(square), **reasons, **rest})
