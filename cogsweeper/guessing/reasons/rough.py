"""The words for a guess that was ranked from the odds alone, or from none."""

from cogsweeper.english import listed, percent
from cogsweeper.guessing.decision import Decision
from cogsweeper.guessing.from_odds import RoughRanking
from cogsweeper.guessing.reasons.rival import Reasons
from cogsweeper.trace.guess import Basis


class RoughReasons(Reasons):
    is_rough = True

    def __init__(self, ranking: RoughRanking, square: int, decision: Decision, basis: Basis) -> None:
        super().__init__(ranking.position, square, decision, lambda each: ranking.odds.get(each, 1.0))
        self.basis = basis
        self.clues = [ranking.position.clue(place) for place in ranking.seeing.get(square, ())]

    def text(self) -> str:
        if self.basis == "blind":
            return self._blind()
        sentences = [self.say("stuck" if self.basis == "exact" else "unproven"), self._source(), *self.by_score()]
        return " ".join(filter(None, sentences))

    def _source(self) -> str:
        position, safe = self.position, percent(1 - self.risk(self.square))
        basis = self.say("basis.density" if position.total is None else "basis.total")
        if position.rules.rules:
            basis = self.say("basis.rules", basis=basis, rules=listed(position.rules.names))
        clues = listed((f"the {clue.text} {clue.where}" for clue in self.clues), most=4)
        return self.say(
            "local" if clues else "global",
            safe=safe if self.basis == "exact" else self.say("estimated", chance=safe),
            source=self.say("source.clues" if clues else "source.unseen", clues=clues, basis=basis),
        )

    def _blind(self) -> str:
        is_counted = any(clue.mines_needed is not None for clue in self.clues)
        if not is_counted and self.position.total is None and self.position.density is None:
            return self.say("blind.nothing")
        source = self.say("blind.clues" if is_counted else "blind.board")
        return self.say("blind", share=f"{max(self.risk(self.square), 0.01):.0%}", source=source)
