"""The guess to make in a position where nothing is provably safe, with its justification."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal

from cogsweeper.board.position import Position
from cogsweeper.estimates import figure, is_usable
from cogsweeper.guessing.decision import Decision, by_metrics, decision_against, decision_of
from cogsweeper.guessing.first_probe import ranked_starts
from cogsweeper.guessing.from_odds import RoughRanking, rough_odds
from cogsweeper.guessing.guesser import Guesser, Round, row_length, settled
from cogsweeper.guessing.policy import policy_of
from cogsweeper.guessing.reasons.counted import CountedReasons
from cogsweeper.guessing.reasons.first import first_probe_reasons
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.reasons.rough import RoughReasons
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
    if not _needs_a_guess(odds, error):
        return None
    guesser = _guesser_for(position, explains=True)
    if guesser is None:
        return _rough_guess(position, odds, "exact") if error is None else _estimated_guess(position, odds, error)
    pick = guesser.choose()
    if _is_untouched(position) and pick.method != "endgame":
        return _first_guess(position, first_probe)
    phrases, decision = GuessPhrases(position), decision_of(guesser, pick)
    return _guess(
        phrases,
        pick.square,
        decision,
        CountedReasons(phrases, guesser, pick, decision).in_full(),
        scope="local" if guesser.field.clues_seeing(pick.square) else "global",
        mine_probability=guesser.swaps.risk[pick.square],
        win_probability=pick.wins / pick.layouts if pick.method == "endgame" else None,
        basis="exact",
    )


def compared_with_the_guess(
    phrases: GuessPhrases, odds: Mapping[int, float], error: float | None, square: int
) -> list[str]:
    """Sentences that name the guess of `choose_guess`, and say what puts it above this undecided square.

    If the square is that guess, they say so, and what puts it above its own rival. There are none if nothing is to be
    guessed, or if the odds make the square a certain mine.
    """
    position, words = phrases.position, phrases.words
    if odds[square] == 1 or not _needs_a_guess(odds, error):
        return []
    guesser = None if _is_untouched(position) else _guesser_for(position, explains=True)
    if guesser is not None and guesser.field.undecided[square]:
        pick = guesser.choose()
        best = pick.square
        decision = decision_of(guesser, pick) if best == square else decision_against(guesser, pick, square)
        reasons = CountedReasons(phrases, guesser, pick, decision).against_its_rival()
    elif guess := choose_guess(position, odds, error):
        best = position.geometry.find(guess.square)
        is_ranked_by_metrics = error is None and not _is_untouched(position)
        reasons = _roughly_against(phrases, odds, best, square) if is_ranked_by_metrics else []
    else:
        return []
    if best == square:
        return [words.say("why.is_the_guess"), *reasons]
    safe = figure(1 - odds[best], error, words)
    return [words.say("why.other_guess", square=phrases.name(best), safe=safe), *reasons]


def first_guess(position: Position, promise: Promise) -> Guess | None:
    """The probe that the game promises to be safe, if this is its moment. It takes no odds, so it is always quick."""
    return _first_guess(position, promise) if promise != "any" and _is_untouched(position) else None


def _is_untouched(position: Position) -> bool:
    return len(position.covered) == len(position.geometry.squares) and not (position.clues or position.given_mines)


def _needs_a_guess(odds: Mapping[int, float], error: float | None) -> bool:
    """An estimate of 0 proves nothing."""
    has_safe_square = error is None and 0 in odds.values()
    return not has_safe_square and any(risk < 1 for risk in odds.values())


def _guesser_for(position: Position, explains: bool) -> Guesser | None:
    """None unless the kernels can count the position, and find squares in doubt but none that is safe to probe."""
    counter = settled(position)
    if counter is None:
        return None
    field = counter.field
    mines_found = field.mines - field.mines_left
    known_safe = field.size - field.undecided_count - mines_found
    if field.undecided_count == 0 or known_safe > field.uncovered_count:
        return None
    return Guesser(counter, policy_of(position.rules), row_length(position.geometry), explains)


def _first_guess(position: Position, promise: Promise) -> Guess | None:
    squares, mines = len(position.geometry.squares), position.total
    if mines is not None and mines >= squares:
        return None
    starts = ranked_starts(position.geometry, mines or 0, policy_of(position.rules), promise == "zero")
    risk = (mines or 0) / squares if promise == "any" else 0.0
    # Where not every layout is allowed, the chances of a zero that ranked the starts are not this game's.
    is_blind = mines is None or bool(position.rules.rules)
    decision = Decision("blind")
    if not is_blind:
        decision = Decision("first-probe", starts[1].square if len(starts) > 1 else None)
    phrases = GuessPhrases(position)
    sentences = first_probe_reasons(phrases, starts, risk, promise, is_blind)
    return _guess(phrases, starts[0].square, decision, sentences, scope="global", mine_probability=risk, basis="exact")


def _rough_guess(position: Position, odds: Mapping[int, float], basis: Basis) -> Guess | None:
    """The best square by the odds alone, which for a blind guess are only rough shares of mines."""
    ranking = RoughRanking(position, odds, policy_of(position.rules))
    ranked = ranking.ranked()
    if not ranked:
        return None
    phrases, square = GuessPhrases(position), ranked[0].square
    decision = Decision("blind") if basis == "blind" else by_metrics(ranking.policy, [Round(ranked)], ranking.line_ends)
    reasons = RoughReasons(phrases, ranking, square, decision)
    return _guess(
        phrases,
        square,
        decision,
        reasons.of_blind_guess() if basis == "blind" else reasons.of_exact_odds(),
        scope="local" if square in ranking.seeing else "global",
        mine_probability=odds[square],
        basis=basis,
    )


def _roughly_against(phrases: GuessPhrases, odds: Mapping[int, float], best: int, asked: int) -> list[str]:
    """What puts the best square above the one asked about, or above its own rival if they are the same."""
    position = phrases.position
    ranking = RoughRanking(position, odds, policy_of(position.rules), among=None if best == asked else {best, asked})
    ranked = ranking.ranked()
    if ranked[0].square != best:
        return []  # The square was not among the safest, which alone are scored.
    decision = by_metrics(ranking.policy, [Round(ranked)], ranking.line_ends)
    return RoughReasons(phrases, ranking, best, replace(decision, is_runner_up=best == asked)).against_its_rival()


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
    phrases, square = GuessPhrases(position), ranking.ranked()[0].square
    if len(as_safe) > 1:
        decision = Decision("blind")
    else:
        decision = Decision("safety", min(shares.keys() - as_safe, key=odds.__getitem__, default=None))
    return _guess(
        phrases,
        square,
        decision,
        RoughReasons(phrases, ranking, square, decision).of_estimate(odds[square], error, len(as_safe) - 1),
        scope="local" if square in ranking.seeing else "global",
        mine_probability=odds[square],
        basis="estimate",
        error=error,
    )


def _guess(phrases: GuessPhrases, square: int, decision: Decision, sentences: list[str], **figures: object) -> Guess:
    """`sentences` were worded through `phrases`, and `figures` are the other fields of a guess."""
    name = phrases.position.geometry.name
    fields = {
        "square": name(square),
        "text": phrases.words.paragraph(sentences),
        "mentions": phrases.mentions(),
        "decided_by": decision.decided_by,
        "rival": None if decision.rival is None else name(decision.rival),
        "margins": decision.margins,
    }
    return Guess.model_validate(fields | figures)
