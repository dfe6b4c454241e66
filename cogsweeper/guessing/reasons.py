"""The words for a guess: its risk and where that comes from, and then what really put it above its rival."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, percent
from cogsweeper.guessing.decision import NOTICEABLE, SAME, Decision, Scored
from cogsweeper.guessing.first_probe import Start
from cogsweeper.guessing.from_odds import RoughRanking
from cogsweeper.guessing.guesser import Guesser, Pick
from cogsweeper.guessing.policy import is_built_in, policy_of
from cogsweeper.limits import FIFTY_FIFTY_WORK
from cogsweeper.rulebook.guessing import METRICS, TRAITS, MetricSpec, names_in
from cogsweeper.trace.guess import Basis

# The metrics whose gain a player sees as an opening, or as safe moves.
_HELPED_BY_PROGRESS = ("next-guesses", "next-safety", "reserve", "sheltered", "corner")
_PLAINLY_MORE = 0.02


class _Figure(NamedTuple):
    """What a built-in metric stands on: a measure or trait, and whether more of it is better."""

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
    "next-guesses": _Figure("exp(value)", 1),
    "reserve": _Figure("guess_risk_3", -1),
    "mine-count": _Figure("spare", -1, lambda spare: f"{spare / 2:.1f}"),
    "new-fifty-fifties": _Figure("pairs", -1, "{:.2f}".format),
    "thin-interior": _Figure("density", -1),
}


def _is_corner(geometry: Geometry, square: int) -> bool:
    if not isinstance(geometry, Grid) or geometry.wrap or geometry.outlines or min(geometry.width, geometry.height) < 3:
        return False
    x, y = geometry.xy(square)
    return x in (0, geometry.width - 1) and y in (0, geometry.height - 1)


def _zero_opens(position: Position) -> bool:
    return position.rules.clue.zero_is_clear and not position.rules.clue.covered


class _Reasons:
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
            sentences.append(self.say("by.tie", rival=self.geometry.name(decision.equal)))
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
            return self.say("figures.wins", margin=percent(margin)).replace("about under", "under")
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
            is_corner = _is_corner(self.geometry, self.square) and not _is_corner(self.geometry, rival)
            also = "corner-also" if self.decision.decided_by == "corner" else "corner"
            return compared(also if is_corner else "opening", "opening")
        if more_progress:
            key = "always" if ours["progress"] > 1 - SAME else "never" if theirs["progress"] < SAME else "progress"
            return compared(key, "progress")
        if ours.get("freed", 0) > theirs.get("freed", 0) + 0.2:
            return self.say("cause.freed", ours=f"{ours['freed']:.1f}", theirs=f"{theirs['freed']:.1f}")
        return ""

    def opens_an_area(self) -> bool:
        """Whether it shows a zero when its neighbours in doubt are all safe."""
        covered, mines = set(self.position.covered), self.position.given_mines
        around = self.geometry.neighbours(self.square)
        is_clear = not any(other in mines or (other in covered and self.risk(other) == 1) for other in around)
        return is_clear and _zero_opens(self.position)


def _mean(name: str, metric: MetricSpec, scored: Scored) -> float:
    if name in scored.measures:
        return scored.measures[name]
    if name in TRAITS:
        return sum(share * traits[TRAITS.index(name)] for share, traits in scored.ends)
    value = METRICS.parse(metric.value or "0").evaluate
    return sum(share * math.exp(value(dict(zip(TRAITS, traits, strict=True)))) for share, traits in scored.ends)


class CountedReasons(_Reasons):
    """For a guess that the kernels chose. It asks the guesser more, so the field must be as it was."""

    def __init__(self, position: Position, guesser: Guesser, pick: Pick, decision: Decision) -> None:
        super().__init__(position, pick.square, decision, guesser.swaps.risk.__getitem__)
        self.guesser, self.field, self.pick = guesser, guesser.field, pick
        if pick.method in ("endgame", "region"):
            guesser.swaps.find(FIFTY_FIFTY_WORK, False)
        involved = [swap for swap in guesser.swaps.found if pick.square in swap[1] + swap[2]]
        self.swap = max(
            involved, key=lambda swap: (round(swap[0], 9), pick.square in swap[1], -len(swap[1])), default=None
        )

    def text(self) -> str:
        sentences = [self.say("stuck"), self._source(), self._fifty_fifty(), *self._decision(), self._passed_over()]
        return " ".join(filter(None, sentences))

    def _source(self) -> str:
        field, risk = self.field, self.risk(self.square)
        clues = [clue for clue in field.graph.watchers(self.square) if field.number[clue] >= 0]
        if not clues:
            away = sum(not field.clues_seeing(other) for other in field.undecided_squares())
            amount = f"{away * risk:,.1f}".removesuffix(".0")
            mines = f"{amount} {'mine' if amount == '1' else 'mines'}"
            source = self.say("source.left-over" if away == 1 else "source.interior", count=f"{away:,}", mines=mines)
            return self.say("global", safe=percent(1 - risk), source=source)
        clue = min(clues, key=lambda each: round(abs(self._share(each) - risk), 9))
        source = self.say(
            "source.clue-still" if field.mines_near[clue] else "source.clue",
            number=field.number[clue],
            clue=self.geometry.name(clue),
            need=counted(field.number[clue] - field.mines_near[clue], "mine", spell=True),
            squares=self.listed(self._undecided_around(clue)),
        )
        if abs(lean := risk - self._share(clue)) >= NOTICEABLE:
            source = self.say("source.away" if lean < 0 else "source.towards", source=source)
        return self.say("local", safe=percent(1 - risk), source=source)

    def _share(self, clue: int) -> float:
        return (self.field.number[clue] - self.field.mines_near[clue]) / self.field.undecided_near[clue]

    def _undecided_around(self, clue: int) -> list[int]:
        return [square for square in self.field.graph.neighbours(clue) if self.field.undecided[square]]

    def _fifty_fifty(self) -> str:
        """A 50/50 that the square is in now, or is in whenever it is a mine."""
        if self.swap and self.square in self.swap[1] and self.swap[0] > self.risk(self.square) * (1 - SAME):
            chance, members, witnesses = self.swap
            if chance > 0.5 - SAME:
                return self.say(
                    "fifty-fifty.group" if members[2:] else "fifty-fifty.pair", squares=self.listed(members)
                )
            if self.pick.method == "unavoidable":
                key = "fifty-fifty.if-mine-too" if witnesses else "fifty-fifty.if-mine"
                mines = "mines" if witnesses[1:] else "a mine"
                return self.say(key, squares=self.listed(members), witnesses=self.listed(witnesses), mines=mines)
        return self._open_fifty_fifty()

    def _open_fifty_fifty(self) -> str:
        field = self.field
        if abs(self.risk(self.square) - 0.5) >= NOTICEABLE:
            return ""
        for clue in field.graph.watchers(self.square):
            if field.number[clue] >= 0 and field.undecided_near[clue] == 2:
                pair = self._undecided_around(clue)
                if self._is_all_or_nothing():
                    return self.say("fifty-fifty.last", squares=self.listed(pair))
                seers = set(field.graph.watchers(pair[0])).symmetric_difference(field.graph.watchers(pair[1]))
                witnesses = sorted(each for each in seers if field.undecided[each] and each not in pair)
                key = "fifty-fifty.open" if witnesses else "fifty-fifty.open-elsewhere"
                return self.say(key, squares=self.listed(pair), witnesses=self.listed(witnesses, "or"))
        return ""

    def _is_all_or_nothing(self) -> bool:
        """Two layouts are left, so every square in doubt hangs on the same toss."""
        return self.pick.layouts == 2 and self.pick.method in ("endgame", "region")

    def _decision(self) -> list[str]:
        pick, decision, rival = self.pick, self.decision, self.decision.rival
        if decision.margins is not None:
            level = self.say("wins.level", share=self._wins_share()) if decision.rival_wins is not None else ""
            reason, *rest = self.by_score()
            return [level, reason, self._looming() if decision.decided_by == "fifty-fifty" else "", *rest]
        if decision.decided_by == "unavoidable":
            is_safer = rival is not None and self.risk(rival) <= self.risk(self.square) - NOTICEABLE
            return [
                self.say("by.unavoidable"),
                self.against(rival, self.say("afterwards")) if rival is not None and is_safer else "",
            ]
        if self._is_all_or_nothing() and self._fifty_fifty() and rival is not None:
            return [self.say(f"by.toss.{pick.method}")]
        if decision.decided_by == pick.method:
            squares, share = self.listed(self.guesser.searched_squares()), self._wins_share()
            method = self.say(f"by.{pick.method}", squares=squares, share=share, count=len(pick.searched))
            return [method, "" if rival is None else self.against(rival, self._rival_wins(rival))]
        if rival is None or decision.decided_by == "tie":
            return self.by_score()
        reason = self._dead(rival) if decision.decided_by == "dead-square" else self.say("by.shortlist")
        return [self.against(rival, reason)]

    def _looming(self) -> str:
        if self.swap is None:
            return ""
        chance, members, witnesses = self.swap
        return self.say(
            "fifty-fifty.looming-if" if witnesses else "fifty-fifty.looming",
            chance=percent(min(2 * chance, 1)),
            squares=self.listed(members),
            witnesses=self.listed(witnesses),
            are_mines="are mines" if witnesses[1:] else "is a mine",
        )

    def _wins_share(self) -> str:
        wins, layouts = self.pick.wins, self.pick.layouts
        return self.say("share", wins=f"{wins:,}", layouts=f"{layouts:,}", chance=percent(wins / layouts))

    def _rival_wins(self, rival: int) -> str:
        wins = self.decision.rival_wins
        if wins is None or wins >= self.pick.wins:
            return self.say("wins.no-more" if wins is None else "wins.same")
        fewer = self.say("wins.fewer", wins=f"{wins:,}", chance=percent(wins / self.pick.layouts))
        dead = self._dead(rival)
        return self.say("wins.dead", dead=dead, wins=fewer) if dead else fewer

    def _dead(self, square: int) -> str:
        """Nothing if the square could show more than one number."""
        measures = self.guesser.measure(square)
        if measures is None or measures["numbers"] > 1:
            return ""
        number = next(number for number, chance in enumerate(self.guesser.lookahead.chance_of) if chance > 0)
        article = "an" if number in (8, 11, 18) or 80 <= number < 90 else "a"
        return self.say("by.dead-square", number=f"{article} {number}")

    def _passed_over(self) -> str:
        square = self.decision.passed_over
        if square is None:
            return ""
        return self.against(square, self.say("afterwards") if self.pick.method == "region" else self._dead(square))


class RoughReasons(_Reasons):
    """For a guess that was ranked from the odds alone, or from none."""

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


def first_probe_reasons(position: Position, starts: list[Start], risk: float, promise: str, is_blind: bool) -> str:
    geometry, best = position.geometry, starts[0]
    opens = _zero_opens(position)
    names = dict(zip(("square", "rival"), (geometry.name(start.square) for start in starts), strict=False))

    def say(key: str, /, **gaps: object) -> str:
        return position.rules.say(f"guess.{key}", **names | gaps)

    def area(start: Start) -> str:
        return say(
            "area.at-least" if start.area_is_cut_short else "area.about", squares=counted(round(start.area), "square")
        )

    if is_blind:
        return f"{say('first.safe')} {say('first.blind')}"
    if promise == "zero":
        return say(
            "first.zero-against" if starts[1:] else "first.zero", area=area(best), theirs=f"{starts[-1].area:.0f}"
        )
    neighbours = counted(len(geometry.neighbours(best.square)), "neighbour", spell=True)
    start = say("first.corner" if _is_corner(geometry, best.square) else "first.square", neighbours=neighbours)
    key = "first.crowded" if best.zero == 0 else "first.opens" if opens else "first.clear"
    sentences = [
        say(f"first.{promise}", safe=percent(1 - risk)),
        say(key, start=start, chance=percent(best.zero), area=area(best)),
    ]
    if starts[1:] and opens and best.zero > 0:
        other = starts[1]
        sentences.append(
            say(
                "first.rarer" if other.zero < best.zero else "first.as-often",
                area=area(other),
                chance=percent(other.zero),
            )
        )
    return " ".join(sentences)
