"""The sentences about single moves. Their wording is in rules/wording/review-wording.yaml."""

from cogsweeper.english import capitalised, listed, percent
from cogsweeper.estimates import figure, rounded
from cogsweeper.reviewing.models import DEDUCTION, RULE, SINGLE_CLUE, ReviewedMove
from cogsweeper.reviewing.player_knowledge import Reason
from cogsweeper.rulebook.rulebook import Rulebook

_AS_RISKY = 0.005


class Words:
    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def say(self, key: str, /, **gaps: object) -> str:
        return self._rules.say(f"review.{key}", **gaps)

    def chance(self, risk: float, is_estimate: bool = False) -> str:
        """`a 20% chance`, with the article that the number's sound needs."""
        shown = percent(risk)
        if shown[0].isalpha():
            return self.say("chance.tiny", figure=shown)
        is_vowel = shown.startswith("8") or shown.split(".")[0].rstrip("%") in ("11", "18")
        return self.say("chance.about" if is_estimate else "chance", a="an" if is_vowel else "a", figure=shown)

    def how(self, reason: Reason) -> str:
        """The closing words that say what a proof rests on."""
        if reason.pattern is None:
            return ""
        if reason.pattern != SINGLE_CLUE:
            return self.say("how.pattern", pattern=self.pattern(reason.pattern))
        if reason.recalls:
            return self.say("how.recalled")
        return self.say("how.clue" if reason.is_one_clue else "how.clues")

    def pattern(self, name: str) -> str:
        """A pattern's name as it stands in a sentence."""
        if name == SINGLE_CLUE or name.endswith(DEDUCTION):
            return f"{'an' if name.startswith('eight') else 'a'} {name}"
        if name.endswith((RULE, "pattern")):
            return f"the {name}"
        return name.lower() if name.replace(" ", "").isalpha() else f"the {name} pattern"

    def verdict(
        self,
        move: ReviewedMove,
        reason: Reason,
        flags: list[ReviewedMove],
        given: bool,
        is_possible: bool,
    ) -> str:
        """`flags` are the moves that it relied on."""
        if move.verdict == "first":
            return self._first(move, given)
        if move.verdict == "unflag":
            keys: dict[float | None, str] = {0.0: "unflag.safe", 1.0: "unflag.mine"}
            return self.say(keys.get(move.mine_probability, "unflag"), square=move.square)
        if not is_possible:
            return self.say("impossible")
        if move.type == "flag":
            key = "wrong_flag.safe" if move.mine_probability == 0 else move.verdict
            return self.say(f"flag.{key}", square=move.square, how=self.how(reason), risk=self._risk(move))
        sentences = [self._opening(move, reason), self._trust(move, flags)]
        return " ".join(filter(None, [*sentences, self._cost(move), self._outcome(move)]))

    def waiting(self, reason: Reason, safe: str | None, is_flagged: bool, is_complete: bool) -> str:
        if safe is None:
            return self.say("pause.guess" if is_complete else "pause.undecided")
        return self.say("pause.flagged" if is_flagged else "pause.safe", square=safe, how=self.how(reason))

    def _first(self, move: ReviewedMove, given: bool) -> str:
        if given:
            return self.say("first.given", square=move.square)
        key = "mine" if move.exploded else "area" if len(move.shown) > 1 else "number"
        return self.say(f"first.{key}", square=move.square, count=f"{len(move.shown):,}")

    def _risk(self, move: ReviewedMove) -> str:
        if move.mine_probability is None:
            return self.say("risk.unknown")
        if move.mine_probability == 1:
            return self.say("risk.sure")
        return self.say("risk", chance=self.chance(rounded(move.mine_probability, move.error), move.error is not None))

    def _subject(self, move: ReviewedMove, squares: list[str]) -> str:
        return self.say("chord", squares=listed(squares)) if move.type == "chord" else move.square

    def _opening(self, move: ReviewedMove, reason: Reason) -> str:
        subject, how = self._subject(move, move.targets), self.how(reason)
        if move.verdict == "proven":
            return self.say("proven", subject=subject, was="were" if len(move.targets) > 1 else "was", how=how)
        if move.verdict == "proven_mine":
            mines = [square for step in move.steps for square in step.mines if square in move.targets]
            return self.say("proven_mine", subject=self._subject(move, mines[-1:] or move.targets), how=how)
        gaps = {"subject": subject, "risk": self._risk(move)}
        if move.verdict == "needless_guess" and move.best:
            key = "needless.alone" if move.best.square in move.targets else "needless"
            return self.say(key, **gaps, safe=move.best.square, how=how)
        if move.verdict != "forced_guess":
            return self.say("undecided.risk" if move.mine_probability else "undecided", **gaps)
        if move.sealed:
            is_even = (
                move.error is None and move.mine_probability is not None and percent(move.mine_probability) == "50%"
            )
            key = "forced.fifty_fifty" if is_even else "forced.sealed"
            best = self._beside_best(move) if move.is_mistake else ""
            return self.say(key, **gaps, squares=listed(move.sealed, most=8), best=best)
        return self.say("forced", **gaps, best=self._beside_best(move))

    def _beside_best(self, move: ReviewedMove) -> str:
        best = move.best
        if best is None or move.mine_probability is None or best.mine_probability == 0:
            return ""
        if move.targets == [best.square] or (move.cost_method == "exact" and not move.cost):
            return self.say("best.same")
        if move.error is not None and move.cost is None:
            return self.say("best.undecided")
        if abs(best.mine_probability - move.mine_probability) < _AS_RISKY:
            return self.say("best.as_risky.better" if move.is_mistake else "best.as_risky", square=best.square)
        key = "best.riskier" if best.mine_probability > move.mine_probability else "best.safer"
        return self.say(key, square=best.square, risk=figure(best.mine_probability, move.error))

    def _trust(self, move: ReviewedMove, flags: list[ReviewedMove]) -> str:
        flags = [flag for flag in flags if flag.number in move.misled_by] or flags
        if not flags:
            return ""
        places = listed(self.say("flag_at", square=flag.square, move=flag.number) for flag in flags)
        key = "relied.wrong" if move.misled_by else "relied.hunch"
        return self.say(key, move=move.type, flags="flags" if len(flags) > 1 else "flag", places=places)

    def _cost(self, move: ReviewedMove) -> str:
        if move.verdict == "needless_guess" and not move.is_mistake and move.cost is not None:
            return self.say("cost.none")
        if not move.is_mistake or not move.cost:
            return ""
        return capitalised(self.say(f"cost.{move.cost_method}", cost=percent(rounded(move.cost, move.error))))

    def _outcome(self, move: ReviewedMove) -> str:
        if move.verdict == "proven_mine":
            return "" if move.exploded else self.say("outcome.no_mine")
        if move.exploded:
            return self.say("outcome.false_mine" if move.verdict == "proven" else "outcome.mine")
        return ""
