"""Why a guess beats its rival, in the words of the metric that decided."""

from collections.abc import Callable, Iterable
from typing import Literal

from cogsweeper.guessing.decision import NOTICEABLE, Decision
from cogsweeper.guessing.policy import is_built_in, policy_of
from cogsweeper.guessing.reasons.advantages import Advantage
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.rulebook.guessing import MetricSpec

_CLOSE_CALL = 0.02  # A lead in score, which for the built-in metrics is a share of the chance of winning.


class Comparison:
    """The sentences about the rival, which are the same however the odds were found."""

    def __init__(self, phrases: GuessPhrases, square: int, decision: Decision, risk: Callable[[int], float]) -> None:
        self.phrases, self.words = phrases, phrases.words
        self.square, self.decision, self.risk = square, decision, risk

    def say(self, key: str, /, **gaps: object) -> str:
        """A sentence that may name the guess and its rival."""
        names = {"square": self.phrases.name(self.square)}
        if self.decision.rival is not None:
            names["rival"] = self.phrases.name(self.decision.rival)
        return self.words.say(key, **names | gaps)

    def against(self, rival: int, reason: str, is_level: bool = False) -> str:
        """How safe the rival is, and then the `reason` why it loses, or with `is_level` why it does not."""
        gap = self.risk(self.square) - self.risk(rival)
        standing: Literal["safer", "as-safe", "riskier"] = "as-safe"
        if abs(gap) >= NOTICEABLE:
            standing = "safer" if gap > 0 else "riskier"
        safe = self.words.percent(1 - self.risk(rival))
        safety = self.words.say(f"guess.rival.{standing}", rival=self.phrases.name(rival), safe=safe)
        is_contrast = standing == "riskier" if is_level else standing != "riskier"
        return self.words.say("guess.rival.but" if is_contrast else "guess.rival.and", rival=safety, reason=reason)

    def deciding_metric(self) -> MetricSpec | None:
        """None if a method decided, or nothing did."""
        if self.decision.margins is None:
            return None
        metrics = policy_of(self.phrases.position.rules).metrics
        return next(metric for metric in metrics if metric.name == self.decision.decided_by)

    def by_score(self, advantages: Iterable[Advantage], evidence: str = "", is_rough: bool = False) -> list[str]:
        """The deciding metric, and what bears it out: the `evidence` if there is any, or one of the `advantages`.

        `is_rough` says that the scores came from the odds alone, with no looking ahead and no network.
        """
        decision, metric = self.decision, self.deciding_metric()
        if metric is None or decision.rival is None:
            return [self.say(f"guess.by.{decision.decided_by}")]
        if metric.reads == {"risk"} and self.risk(decision.rival) - self.risk(self.square) >= NOTICEABLE:
            key = "guess.by.safety" if decision.is_runner_up else "guess.by.safety-alone"
            sentences = [self.say(key, safe=self.words.percent(1 - self.risk(decision.rival)))]
        else:
            sentences = self._by_metric(metric, decision.rival, list(advantages), evidence, is_rough)
        if decision.equal is not None:
            sentences.append(self.say("guess.by.equal", equal=self.phrases.name(decision.equal)))
        return sentences

    def stated(self, advantage: Advantage) -> str:
        """As a clause."""
        freed = "" if advantage.freed is None else self.phrases.name(advantage.freed)
        return self.say(advantage.key, freed=freed, **advantage.figures)

    def rivals_numbers(self) -> str:
        """What the rival's numbers would free, if that is known, so that a player can check the comparison."""
        return ""

    def _by_metric(
        self, metric: MetricSpec, rival: int, advantages: list[Advantage], evidence: str, is_rough: bool
    ) -> list[str]:
        """What a player can see comes first. If that is not what decided, the deciding metric follows it."""
        bearing = next((each for each in advantages if each.bears_out(metric)), None)
        plainest = next((each for each in advantages if each.is_plain), None)
        bare_say = self._say_of(metric, is_rough)
        figures = "" if bearing and bearing.counts_neighbours else self._figures(metric)
        if not (figures or bearing or is_built_in(metric)):
            figures = self._margin(metric)
        say = self.say("guess.by.metric.figures", say=bare_say, figures=figures) if figures else bare_say
        is_close = is_built_in(metric) and sum((self.decision.margins or {}).values()) < _CLOSE_CALL
        verdict, is_level = "", False
        if is_rough and self._is_as_safe(rival):
            # The two may be twins, which the odds alone cannot show, so neither is called better.
            reason = self.say("guess.by.metric.picked", say=say)
            verdict = self.words.sentence(self.stated(plainest)) if plainest else ""
        elif bearing and is_close and not bearing.is_plain and self._is_as_safe(rival):
            reason, is_level = self.say("guess.by.about-equal"), True
            verdict = self.say("guess.by.metric.either-shown", say=say, advantage=self.stated(bearing))
        elif bearing:
            key = "guess.by.metric.shown-close" if is_close else "guess.by.metric.shown"
            reason = self.say(key, say=say, advantage=self.stated(bearing))
        elif evidence and not is_close:
            reason = self.say("guess.by.metric.plain", say=say)
        elif plainest:
            reason = self.stated(plainest)
            verdict = self.say("guess.by.metric.tips" if is_close else "guess.by.metric.above-all", say=say)
        elif is_close:
            reason, is_level = self.say("guess.by.about-equal"), self._is_as_safe(rival)
            verdict = self.say("guess.by.metric.either", say=say)
        elif figures:
            reason = self.say("guess.by.metric", say=bare_say, figures=figures)
        else:
            reason = self.say(
                "guess.by.metric.later" if metric.is_of_later_positions else "guess.by.metric.plain", say=say
            )
        sentences = [self.against(rival, reason, is_level), self.rivals_numbers(), verdict, evidence]
        if "outlook" in metric.reads and not is_rough:
            sentences.append(self.say("guess.by.network"))
        return sentences

    def _is_as_safe(self, rival: int) -> bool:
        return abs(self.risk(rival) - self.risk(self.square)) < NOTICEABLE

    def _say_of(self, metric: MetricSpec, is_rough: bool) -> str:
        """The metric's own `say`, unless it has none or that would be untrue here."""
        is_turned_round = metric.weight < 0 and is_built_in(metric)
        if metric.say is None or is_turned_round:
            return self.say("guess.by.metric.unnamed", metric=metric.name)
        if is_rough and "outlook" in metric.reads and is_built_in(metric):
            return self.say("guess.by.rough-outlook")
        return self.words.translated(metric.say)

    def _figures(self, metric: MetricSpec) -> str:
        """For a metric of one measure that a player can read off the board, the two squares' values of it."""
        shown: dict[str, Callable[[float], str]] = {
            "neighbours": lambda count: self.words.digits(round(count)),
            "clues": lambda count: self.words.digits(round(count)),
            "local_risk": self.words.percent,
        }
        if len(metric.reads) != 1 or not metric.reads <= shown.keys():
            return ""
        (measure,) = metric.reads
        ours, theirs = (shown[measure](measures[measure]) for measures in (self.decision.ours, self.decision.theirs))
        return self.say("guess.figures.measure", ours=ours, theirs=theirs) if ours != theirs else ""

    def _margin(self, metric: MetricSpec) -> str:
        """The metric's part of the lead, which means something only to the user who wrote the metric."""
        margin = self.words.decimal((self.decision.margins or {})[metric.name], 3)
        return self.say("guess.figures.score", margin=margin)
