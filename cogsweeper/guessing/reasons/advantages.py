"""What a player can see that a guess does better than its rival, and which measures each such thing bears out."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cogsweeper.guessing.outcomes import Outcome
from cogsweeper.guessing.reasons.phrases import GuessPhrases

# The least differences that are worth a sentence. Each still shows after rounding.
_MORE_OFTEN = 0.02
_MORE_SQUARES = 0.2
_SAFER_NEXT = 0.005

_LEAST_DOUBT = 1e-12

_OF_NEXT_GUESSES = frozenset({"next_risk", "second_risk", "survival", "guess_risk", "guess_risk_2", "guess_risk_3"})
_OF_SAFE_MOVES = _OF_NEXT_GUESSES | {"progress", "freed", "opening"}  # A safe move puts the next guess off.
_OF_KNOWLEDGE = frozenset({"numbers", "information", "uncertainty"})


class Advantage(NamedTuple):
    key: str
    """Of the clause that states it."""
    figures: dict[str, str]
    """The clause's gaps, less the names of the two squares."""
    bears_on: frozenset[str]
    """The measures and traits that it helps. It is evidence for a metric that reads any of them."""


class Prospect(NamedTuple):
    """What is known of one of the two squares."""

    outcomes: Sequence[Outcome]
    neighbours: int
    """Those that are undecided."""


def advantages(phrases: GuessPhrases, guess: Prospect, rival: Prospect) -> Iterator[Advantage]:
    """The plainest first. Each figure is exact, and supposes that its square is safe."""
    words, ours, theirs = phrases.words, guess.outcomes, rival.outcomes
    if not (ours and theirs):
        return
    if safe_moves := _more_safe_moves(phrases, guess, rival):
        yield safe_moves
    our_freed, their_freed = _mean_freed(ours), _mean_freed(theirs)
    if our_freed >= their_freed + _MORE_SQUARES:
        figures = {"ours": words.decimal(our_freed, 1), "theirs": words.decimal(their_freed, 1)}
        yield Advantage("guess.advantage.freed", figures, _OF_SAFE_MOVES)
    our_risk, their_risk = _mean_next_risk(ours), _mean_next_risk(theirs)
    if our_risk <= their_risk - _SAFER_NEXT:
        figures = {"ours": words.percent(our_risk), "theirs": words.percent(their_risk)}
        yield Advantage("guess.advantage.next-risk", figures, _OF_NEXT_GUESSES)
    if ours[0].chance <= theirs[0].chance - _MORE_OFTEN and _entropy(ours) > _entropy(theirs):
        figures = {"ours": phrases.whole_percent(ours[0].chance), "theirs": phrases.whole_percent(theirs[0].chance)}
        yield Advantage("guess.advantage.numbers", figures, _OF_KNOWLEDGE)


def rough_advantages(phrases: GuessPhrases, our_opening: float, their_opening: float) -> Iterator[Advantage]:
    """From the chances that all of each square's neighbours are safe, which took the neighbours as independent."""
    if our_opening >= their_opening + _MORE_OFTEN:
        figures = {"ours": phrases.whole_percent(our_opening), "theirs": phrases.whole_percent(their_opening)}
        yield Advantage("guess.advantage.clear", figures, _OF_SAFE_MOVES | {"outlook"})


def _more_safe_moves(phrases: GuessPhrases, guess: Prospect, rival: Prospect) -> Advantage | None:
    """Only safe moves that lead on are any help, but the plain count of safe moves is given if it tells the same."""

    def chances(holds: Callable[[Outcome], bool]) -> tuple[float, float]:
        return _chance_that(holds, guess.outcomes), _chance_that(holds, rival.outcomes)

    def advantage(kind: str, ours: float, theirs: float) -> Advantage:
        figures = {
            "ours": phrases.whole_percent(ours),
            "theirs": phrases.whole_percent(theirs),
            "our_neighbours": phrases.words.counted(guess.neighbours, "undecided_neighbour", spell=True),
            "their_neighbours": phrases.words.spelled(rival.neighbours),
        }
        return Advantage(f"guess.advantage.{kind}", figures, _OF_SAFE_MOVES)

    our_leads, their_leads = chances(lambda outcome: outcome.leads_on)
    if our_leads < their_leads + _MORE_OFTEN:
        return None
    ours, theirs = chances(lambda outcome: not outcome.needs_another_guess)
    if ours < theirs + _MORE_OFTEN:
        return advantage("leads-on" if their_leads else "leads-on-alone", our_leads, their_leads)
    if ours == 1:
        return advantage("always" if theirs else "always-never", ours, theirs)
    if theirs == 0:
        return advantage("never", ours, theirs)
    # The fewer neighbours a square has, the likelier it is that all are safe, which frees them.
    helpful = [outcome for outcome in guess.outcomes if not outcome.needs_another_guess]
    lowest = min(outcome.number for outcome in guess.outcomes)
    is_by_neighbours = helpful[0].number == lowest and len(helpful[0].freed) == guess.neighbours < rival.neighbours
    return advantage("fewer-neighbours" if is_by_neighbours else "progress", ours, theirs)


def _chance_that(holds: Callable[[Outcome], bool], outcomes: Sequence[Outcome]) -> float:
    """It is 0 or 1 only if that is certain."""
    chances = [outcome.chance for outcome in outcomes if holds(outcome)]
    if not chances:
        return 0.0
    if len(chances) == len(outcomes):
        return 1.0
    return min(max(sum(chances), _LEAST_DOUBT), 1 - _LEAST_DOUBT)


def _mean_freed(outcomes: Sequence[Outcome]) -> float:
    return sum(outcome.chance * len(outcome.freed) for outcome in outcomes)


def _mean_next_risk(outcomes: Sequence[Outcome]) -> float:
    """Of the safest next move, which has none if a square is freed."""
    return sum(outcome.chance * outcome.next_risk for outcome in outcomes if outcome.needs_another_guess)


def _entropy(outcomes: Sequence[Outcome]) -> float:
    """How much the square's number tells, in bits."""
    return -sum(outcome.chance * math.log2(outcome.chance) for outcome in outcomes if outcome.chance > 0)
