"""What a player can see that a guess does better than its rival, and which measures each such thing bears out."""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from cogsweeper.guessing.outcomes import Outcome
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.rulebook.guessing import MetricSpec

# The least differences that are worth a sentence. Each still shows after rounding.
_MORE_OFTEN = 0.02
_MORE_SQUARES = 0.2
_SAFER_NEXT = 0.005

_LEAST_DOUBT = 1e-12

_OF_NEXT_GUESSES = frozenset({"next_risk", "second_risk", "survival", "guess_risk", "guess_risk_2", "guess_risk_3"})
_OF_SAFE_MOVES = _OF_NEXT_GUESSES | {"progress", "freed", "opening"}  # A safe move puts the next guess off.
_OF_SHELTER = frozenset({"neighbours", "corner_relief"})
_OF_FREED_SQUARES = frozenset({"any_opening", "best_opening", "tightness", "leverage"})
_OF_KNOWLEDGE = frozenset({"numbers", "information", "uncertainty"})


class Advantage(NamedTuple):
    key: str
    """Of the clause that states it."""
    figures: dict[str, str]
    """The clause's gaps, less the names of the two squares."""
    bears_on: frozenset[str]
    """The measures and traits that it helps."""
    is_plain: bool = True
    """Whether a player would count it in the guess's favour, whichever metric decided."""
    freed: int | None = None
    """A third square that the clause names."""

    @property
    def counts_neighbours(self) -> bool:
        """Whether the clause itself says how many undecided neighbours each square has."""
        return self.key == "guess.advantage.fewer-neighbours"

    def bears_out(self, metric: MetricSpec) -> bool:
        """A later position has many traits, of which it need help only one."""
        if metric.is_of_later_positions:
            return not self.bears_on.isdisjoint(metric.reads)
        return bool(metric.reads) and metric.reads <= self.bears_on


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
    if safe_moves := more_safe_moves(phrases, guess, rival):
        yield safe_moves
    if next_guess := _safer_next_guess(phrases, ours, theirs):
        yield next_guess
    our_freed, their_freed = _mean_freed(ours), _mean_freed(theirs)
    if our_freed >= their_freed + _MORE_SQUARES:
        figures = {"ours": words.decimal(our_freed, 1), "theirs": words.decimal(their_freed, 1)}
        yield Advantage("guess.advantage.freed", figures, _OF_SAFE_MOVES)
    if tighter := _frees_a_tighter_square(phrases, ours, theirs):
        yield tighter
    if ours[0].chance <= theirs[0].chance - _MORE_OFTEN and _entropy(ours) > _entropy(theirs):
        figures = {
            "ours": phrases.whole_percent(ours[0].chance),
            "theirs": phrases.whole_percent(theirs[0].chance),
            "our_number": phrases.shown(ours[0].number),
            "their_number": phrases.shown(theirs[0].number),
        }
        yield Advantage("guess.advantage.numbers", figures, _OF_KNOWLEDGE, is_plain=False)


def rough_advantages(phrases: GuessPhrases, our_opening: float, their_opening: float) -> Iterator[Advantage]:
    """From the chances that all of each square's neighbours are safe, which took the neighbours as independent."""
    if our_opening >= their_opening + _MORE_OFTEN:
        figures = {"ours": phrases.whole_percent(our_opening), "theirs": phrases.whole_percent(their_opening)}
        yield Advantage("guess.advantage.clear", figures, _OF_SAFE_MOVES | {"outlook"})


def more_safe_moves(phrases: GuessPhrases, guess: Prospect, rival: Prospect) -> Advantage | None:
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
        bears_on = _OF_SAFE_MOVES | _OF_SHELTER if guess.neighbours < rival.neighbours else _OF_SAFE_MOVES
        return Advantage(f"guess.advantage.{kind}", figures, bears_on)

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


def _safer_next_guess(phrases: GuessPhrases, ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> Advantage | None:
    """It counts only if it makes up for any safe moves that the rival gives more often."""
    our_chance, their_chance = (_chance_that(attrgetter("needs_another_guess"), each) for each in (ours, theirs))
    our_risk, their_risk = _mean_next_risk(ours), _mean_next_risk(theirs)
    if not (our_chance and their_chance) or our_risk >= their_risk:
        return None
    our_safety, their_safety = 1 - our_risk / our_chance, 1 - their_risk / their_chance
    if our_safety < their_safety + _SAFER_NEXT:
        return None
    figures = {"ours": phrases.words.percent(our_safety), "theirs": phrases.words.percent(their_safety)}
    kind = "next-guess-though" if our_chance >= their_chance + _MORE_OFTEN else "next-guess"
    return Advantage(f"guess.advantage.{kind}", figures, _OF_NEXT_GUESSES)


def _frees_a_tighter_square(
    phrases: GuessPhrases, ours: Sequence[Outcome], theirs: Sequence[Outcome]
) -> Advantage | None:
    """By the likeliest number of each that frees any. A square with few neighbours in doubt tends to free more."""
    our_best, their_best = (next((each for each in outcomes if each.freed), None) for outcomes in (ours, theirs))
    if not (our_best and our_best.tightest and their_best and their_best.tightest):
        return None
    (our_count, freed), (their_count, _) = our_best.tightest, their_best.tightest
    if our_count >= their_count:
        return None
    figures = {
        "our_number": phrases.shown(our_best.number),
        "their_number": phrases.shown(their_best.number),
        "ours": phrases.words.counted(our_count, "neighbour", spell=True),
        "theirs": phrases.words.spelled(their_count),
    }
    return Advantage("guess.advantage.tighter", figures, _OF_FREED_SQUARES, is_plain=False, freed=freed)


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
