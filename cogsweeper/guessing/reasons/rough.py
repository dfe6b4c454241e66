"""The words for a guess that was ranked from the odds alone, or from none."""

from cogsweeper.english import counted, listed, percent
from cogsweeper.estimates import rounded
from cogsweeper.guessing.decision import Decision
from cogsweeper.guessing.from_odds import RoughRanking
from cogsweeper.guessing.reasons.rival import Reasons


class RoughReasons(Reasons):
    is_rough = True

    def __init__(self, ranking: RoughRanking, square: int, decision: Decision) -> None:
        super().__init__(ranking.position, square, decision, lambda each: ranking.odds.get(each, 1.0))
        self.clues = [ranking.position.clue(place) for place in ranking.seeing.get(square, ())]

    def of_exact_odds(self) -> str:
        sentences = [self.say("stuck"), self._source(percent(1 - self.risk(self.square))), *self.by_score()]
        return " ".join(filter(None, sentences))

    def of_estimate(self, risk: float, error: float, others_as_safe: int) -> str:
        safe = self.say("estimated", chance=percent(rounded(1 - risk, error)))
        key = "estimate.among" if others_as_safe else "estimate.alone"
        choice = self.say(key, others=counted(others_as_safe, "other square"), error=f"{100 * error:.1f}")
        return " ".join([self.say("unproven"), self._source(safe), choice])

    def _source(self, safe: str) -> str:
        position = self.position
        basis = self.say("basis.density" if position.total is None else "basis.total")
        if position.rules.rules:
            basis = self.say("basis.rules", basis=basis, rules=listed(position.rules.names))
        clues = listed((f"the {clue.text} {clue.where}" for clue in self.clues), most=4)
        return self.say(
            "local" if clues else "global",
            safe=safe,
            source=self.say("source.clues" if clues else "source.unseen", clues=clues, basis=basis),
        )

    def of_blind_guess(self) -> str:
        is_counted = any(clue.mines_needed is not None for clue in self.clues)
        if not is_counted and self.position.total is None and self.position.density is None:
            return self.say("blind.nothing")
        source = self.say("blind.clues" if is_counted else "blind.board")
        return self.say("blind", share=f"{max(self.risk(self.square), 0.01):.0%}", source=source)
