"""The words for a guess that was ranked from the odds alone, or from none."""

from collections.abc import Iterator
from functools import cache

from cogsweeper.estimates import rounded
from cogsweeper.guessing.decision import Decision
from cogsweeper.guessing.few_numbers import Count
from cogsweeper.guessing.from_odds import RoughRanking
from cogsweeper.guessing.reasons.advantages import Advantage, rough_advantages
from cogsweeper.guessing.reasons.numbers import zero_opens
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.reasons.risk import local_risk
from cogsweeper.guessing.reasons.rival import Comparison
from cogsweeper.guessing.risk_source import risk_source

_MOST_CLUES_NAMED = 4
_LEAST_SHARE_SHOWN = 0.01
_WIDEST_COUNT = 24  # The squares of a number that sees more are too many to name, or to weigh in floats.


class RoughReasons(Comparison):
    """Each public method gives the sentences of one kind of guess. Some may be empty."""

    def __init__(self, phrases: GuessPhrases, ranking: RoughRanking, square: int, decision: Decision) -> None:
        super().__init__(phrases, square, decision, lambda each: ranking.odds.get(each, 1.0))
        self.position, self.ranking = ranking.position, ranking
        self.clues = ranking.seeing.get(square, [])

    def of_exact_odds(self) -> list[str]:
        return [self.words.say("guess.stuck"), *self._exact_risk(), *self.against_its_rival()]

    def against_its_rival(self) -> list[str]:
        return self.by_score(self._advantages(), is_rough=True)

    def of_estimate(self, risk: float, error: float, others_as_safe: int) -> list[str]:
        words = self.words
        safe = words.say("guess.estimated", chance=words.percent(rounded(1 - risk, error)))
        among = "guess.estimate.among" if zero_opens(self.position) else "guess.estimate.among-clear"
        choice = words.say(
            among if others_as_safe else "guess.estimate.alone",
            square=self.phrases.name(self.square),
            others=words.counted(others_as_safe, "other_square"),
            error=words.decimal(100 * error, 1),
        )
        return [words.say("guess.unproven"), self._risk_from_all_clues(safe), choice]

    def of_blind_guess(self) -> list[str]:
        is_counted = any(self.position.clue(place).mines_needed is not None for place in self.clues)
        if not is_counted and self.position.total is None and self.position.density is None:
            return [self.say("guess.blind.nothing")]
        source = self.words.say("guess.blind.clues" if is_counted else "guess.blind.board")
        share = self.words.percent(max(round(self.risk(self.square), 2), _LEAST_SHARE_SHOWN))
        return [self.say("guess.blind", share=share, source=source)]

    def _advantages(self) -> Iterator[Advantage]:
        # Where clues lie on covered squares a probe shows no number, so clear neighbours would give nothing to go on.
        if self.decision.margins is not None and not self.position.rules.clue.covered:
            yield from rough_advantages(self.phrases, self.decision.ours["opening"], self.decision.theirs["opening"])

    def _exact_risk(self) -> list[str]:
        """Single numbers can account for the risk where they are plain counts, and no other rule bears on it."""
        position, doubtful = self.position, self.ranking.doubtful
        counts_over = cache(self._counts_over)
        is_by_numbers_alone = bool(self.clues) and not position.rules.rules and not position.is_cropped
        if not is_by_numbers_alone or len(counts_over(self.square)) < len(self.clues):
            return [self._risk_from_all_clues(self.words.percent(1 - self.risk(self.square)))]
        density = sum(doubtful.values()) / len(doubtful)
        source = risk_source(self.square, self.risk, counts_over, density)
        return local_risk(self.phrases, self.square, source, self.risk)

    def _counts_over(self, square: int) -> list[Count]:
        """Those of the numbers that see the square which are plain counts."""
        counts = []
        for place in self.ranking.seeing.get(square, ()):
            clue = self.position.clue(place)
            covered = [each.index for each in clue.covered]
            in_doubt = frozenset(each for each in covered if self.risk(each) < 1)
            if clue.mines_needed is not None and square in in_doubt and len(in_doubt) <= _WIDEST_COUNT:
                counts.append(Count(place, clue.mines_needed - (len(covered) - len(in_doubt)), in_doubt))
        return counts

    def _risk_from_all_clues(self, safe: str) -> str:
        words, position = self.words, self.position
        basis = words.say("guess.basis.density" if position.total is None else "guess.basis.total")
        if position.rules.rules:
            basis = words.say("guess.basis.rules", basis=basis, rules=words.listed(position.rules.names))
        name = self.phrases.name(self.square)
        if not self.clues:
            return words.say(
                "guess.global", square=name, safe=safe, source=words.say("guess.source.unseen", basis=basis)
            )
        source = words.say("guess.source.clues", clues=self.phrases.clues(self.clues, _MOST_CLUES_NAMED), basis=basis)
        return words.say("guess.local", square=name, safe=safe, source=source)
