"""Why a guess beats its rival, in the words of the metric that decided."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.english import listed, percent
from cogsweeper.guessing.decision import NOTICEABLE, SAME, Decision, Scored
from cogsweeper.guessing.policy import formula_of, is_built_in, policy_of
from cogsweeper.rulebook.guessing import TRAITS, MetricSpec, names_in

# The metrics whose gain a player sees as an opening, or as safe moves.
_HELPED_BY_PROGRESS = ("next-guesses", "next-safety", "reserve", "sheltered", "corner")
_PLAINLY_MORE = 0.02


class _Figure(NamedTuple):
    """What a built-in metric stands on (a measure, a trait, or the `worth` by it alone), and if more is better."""

    name: str
    sign: int
    shown: Callable[[float], str] = percent


_FIGURES = {
    "local": _Figure("local_risk", -1),
    "sheltered": _Figure("neighbours", -1, "{:.0f}".format),
    "next-safety": _Figure("next_risk", -1),
    "progress": _Figure("progress", 1),
    "fifty-fifty": _Figure("relief", 1),
    "corner": _Figure("corner_relief", 1),
    "outlook": _Figure("outlook", 1),
    "next-guesses": _Figure("worth", 1),
    "reserve": _Figure("guess_risk_3", -1),
    "mine-count": _Figure("spare", -1, lambda spare: f"{spare / 2:.1f}"),
    "new-fifty-fifties": _Figure("pairs", -1, "{:.2f}".format),
    "thin-interior": _Figure("density", -1),
}


def is_corner(geometry: Geometry, square: int) -> bool:
    if not isinstance(geometry, Grid) or geometry.wrap or geometry.outlines or min(geometry.width, geometry.height) < 3:
        return False
    x, y = geometry.xy(square)
    return x in (0, geometry.width - 1) and y in (0, geometry.height - 1)


def zero_opens(position: Position) -> bool:
    return position.rules.clue.zero_is_clear and not position.rules.clue.covered


class Reasons:
    """The sentences about the rival, which are the same however the odds were found."""

    is_rough = False

    def __init__(self, position: Position, square: int, decision: Decision, risk: Callable[[int], float]) -> None:
        self.position, self.geometry, self.square, self.decision = position, position.geometry, square, decision
        self.risk = risk
        self.names = {"square": self.geometry.name(square)}
        if decision.rival is not None:
            self.names["rival"] = self.geometry.name(decision.rival)

    def say(self, key: str, /, **gaps: object) -> str:
        return self.position.rules.say(f"guess.{key}", **self.names | gaps)

    def listed(self, squares: Iterable[int], joiner: str = "and") -> str:
        return listed(self.geometry.names(squares), joiner, most=8)

    def against(self, rival: int, reason: str) -> str:
        gap = self.risk(self.square) - self.risk(rival)
        standing = "safer" if gap >= NOTICEABLE else "as-safe" if gap > -NOTICEABLE else "riskier"
        lead = self.say(f"rival.{standing}", rival=self.geometry.name(rival), safe=percent(1 - self.risk(rival)))
        is_against = standing != "riskier" and reason != self.say("wins.same")
        return self.say("rival.but" if is_against else "rival.and", rival=lead, reason=reason)

    def by_score(self) -> list[str]:
        decision = self.decision
        if decision.rival is None or decision.ours is None or decision.theirs is None:
            return [self.say(f"by.{decision.decided_by}")]
        metric = next(each for each in policy_of(self.position.rules).metrics if each.name == decision.decided_by)
        sentences = self._by_metric(metric, decision.rival, decision.ours, decision.theirs)
        if decision.equal is not None:
            sentences.insert(0, self.say("by.tie", rival=self.geometry.name(decision.equal)))
        return sentences

    def _by_metric(self, metric: MetricSpec, rival: int, ours: Scored, theirs: Scored) -> list[str]:
        built_in = is_built_in(metric)
        if built_in and metric.name == "safety" and self.risk(rival) - self.risk(self.square) >= NOTICEABLE:
            return [self.say("by.safety", safe=percent(1 - self.risk(rival)))]
        say = metric.say or self.say("by.metric.unnamed", metric=metric.name)
        if metric.weight < 0 and built_in:
            say = self.say("by.metric.unnamed", metric=metric.name)
        elif self.is_rough and metric.name == "outlook" and built_in:
            say = self.say("by.rough-outlook")
        sentences = [self.against(rival, self.say("by.metric", say=say, figures=self._figures(metric, ours, theirs)))]
        if "outlook" in names_in(metric.value or "") and not self.is_rough:
            sentences.append(self.say("by.network"))
        elif built_in and metric.weight > 0 and metric.name in _HELPED_BY_PROGRESS:
            sentences.append(self._cause(rival, ours.measures, theirs.measures))
        return sentences

    def _figures(self, metric: MetricSpec, ours: Scored, theirs: Scored) -> str:
        """The figures that a player would compare, where they show the lead; and else the lead itself."""
        figure = _FIGURES.get(metric.name) if is_built_in(metric) and metric.weight > 0 else None
        if figure:
            mine, its = (_mean(figure.name, metric, each) for each in (ours, theirs))
            if figure.sign * (mine - its) > 0 and figure.shown(mine) != figure.shown(its):
                return self.say(f"figures.{metric.name}", ours=figure.shown(mine), theirs=figure.shown(its))
        margin = (self.decision.margins or {})[metric.name]
        if is_built_in(metric) and metric.weight > 0 and margin < 0.5:
            return self.say("figures.wins" if margin >= NOTICEABLE else "figures.slight", margin=percent(margin))
        return self.say("figures.score", margin=f"{margin:.3g}")

    def _cause(self, rival: int, ours: dict[str, float], theirs: dict[str, float]) -> str:
        def compared(key: str, measure: str) -> str:
            return self.say(f"cause.{key}", ours=percent(ours[measure]), theirs=percent(theirs[measure]))

        if self.position.rules.clue.covered:
            return ""  # A probe shows no number there, so it gives nothing to go on.
        more_progress = ours.get("progress", 0) > theirs.get("progress", 1) + _PLAINLY_MORE
        if (
            ours.get("opening", 0) > theirs.get("opening", 1) + _PLAINLY_MORE
            and ours["progress"] < ours["opening"] + 0.1
        ):
            if not self.opens_an_area():
                return compared("clear", "opening") if more_progress else ""
            is_only_corner = is_corner(self.geometry, self.square) and not is_corner(self.geometry, rival)
            also = "corner-also" if self.decision.decided_by == "corner" else "corner"
            return compared(also if is_only_corner else "opening", "opening")
        if more_progress:
            if ours["progress"] > 1 - SAME:
                key = "always"
            elif theirs["progress"] < SAME:
                key = "never"
            else:
                key = "progress"
            return compared(key, "progress")
        if ours.get("freed", 0) > theirs.get("freed", 0) + 0.2:
            return self.say("cause.freed", ours=f"{ours['freed']:.1f}", theirs=f"{theirs['freed']:.1f}")
        return ""

    def opens_an_area(self) -> bool:
        """Whether it shows a zero when its neighbours in doubt are all safe."""
        covered, mines = set(self.position.covered), self.position.given_mines
        around = self.geometry.neighbours(self.square)
        is_clear = not any(other in mines or (other in covered and self.risk(other) == 1) for other in around)
        return is_clear and zero_opens(self.position)


def _mean(name: str, metric: MetricSpec, scored: Scored) -> float:
    if name in scored.measures:
        return scored.measures[name]
    if name in TRAITS:
        index = TRAITS.index(name)
        return sum(share * traits[index] for share, traits in scored.ends)
    worth = formula_of(metric).valuation().worth
    return sum(share * worth(traits) for share, traits in scored.ends)
