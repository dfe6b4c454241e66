"""Why a guess was chosen: its risk and where that comes from, what it may show, and what it beats."""

from cogsweeper.board.cells import cell_text
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, percent
from cogsweeper.guessing.first_probe import Start
from cogsweeper.guessing.from_odds import seeing_clues
from cogsweeper.guessing.guesser import Candidate, Guesser, Pick
from cogsweeper.guessing.policy import is_built_in, policy_of
from cogsweeper.rulebook.guessing import MetricSpec

_SAME = 1e-9
_NOTICEABLE = 0.0005  # Less than this would not show in a rounded percentage.


def _a(number: int) -> str:
    return f"an {number}" if number in (8, 11, 18) or 80 <= number < 90 else f"a {number}"


def _how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if 0 < tenths < 10:
        return f"{counted(tenths, 'time')} in 10"
    return "nearly always" if tenths else "only rarely"


class Justification:
    """The words for one pick. It asks the guesser about the pick and its rival, so the field must be as it was."""

    def __init__(self, geometry: Geometry, guesser: Guesser, pick: Pick) -> None:
        self.geometry, self.guesser, self.pick = geometry, guesser, pick
        self.field, self.risk = guesser.field, guesser.swaps.risk
        self.name = geometry.name(pick.square)
        self.squares = self.field.undecided_squares()
        self.measures = guesser.measure(pick.square)
        self.numbers = self._numbers() if self.measures else {}

    def text(self) -> str:
        sentences = ["No square is certainly safe.", self._risk(), self._reveals(), self._method(), self._rival()]
        return " ".join(filter(None, sentences))

    def _numbers(self) -> dict[int, float]:
        """The chance of each number on the square that was measured last."""
        return {number: chance for number, chance in enumerate(self.guesser.lookahead.chance_of) if chance > 0}

    def _risk(self) -> str:
        square, field = self.pick.square, self.field
        lead = f"{self.name} is {percent(1 - self.risk[square])} safe"
        if not field.clues_seeing(square):
            away = sum(not field.clues_seeing(other) for other in self.squares)
            mines = f"{away * self.risk[square]:,.1f}".removesuffix(".0")
            if away == 1:
                return f"{lead}, a global guess: no number touches it, so it is a mine only if one is left over."
            held = f"hold {mines} {'mine' if mines == '1' else 'mines'} on average"
            return f"{lead}, a global guess: no number touches it, and the {away:,} squares like that {held}."
        clues = [clue for clue in field.graph.watchers(square) if field.number[clue] >= 0]
        clue = min(clues, key=lambda each: abs(self._share(each) - self.risk[square]))
        need = counted(field.number[clue] - field.mines_near[clue], "mine", spell=True)
        among = listed(self.geometry.names(filter(field.undecided.__getitem__, field.graph.neighbours(clue))))
        more = " still" if field.mines_near[clue] else ""
        source = f"the {field.number[clue]} at {self.geometry.name(clue)}{more} needs {need} among {among}"
        lean = self.risk[square] - self._share(clue)
        if abs(lean) >= _NOTICEABLE:
            side = "away from" if lean < 0 else "towards"
            source += f", and the other numbers and the total tip the odds {side} {self.name}"
        return f"{lead}, a local guess: {source}."

    def _share(self, clue: int) -> float:
        return (self.field.number[clue] - self.field.mines_near[clue]) / self.field.undecided_near[clue]

    def _reveals(self) -> str:
        if not self.measures:
            return ""
        number = max(self.numbers, key=self.numbers.__getitem__)
        progress = self.measures["progress"]
        if len(self.numbers) == 1:
            shows = f"If safe, it shows {_a(number)}"
            return f"{shows}, and that settles other squares." if progress > _SAME else f"{shows}."
        shows = f"Its likeliest number is {number} ({percent(self.numbers[number])})"
        if progress < _SAME:
            return f"{shows}; no number there would give a safe move, but each would sharpen the odds."
        often = "whatever it shows" if progress > 1 - _SAME else f"{_how_often(progress)} its number"
        return f"{shows}, and {often} gives a safe move."

    def _method(self) -> str:
        pick, swaps = self.pick, self.guesser.swaps
        if pick.method == "fifty-fifty":
            members = listed(self.geometry.names(swaps.forced_members))
            witnesses = self.geometry.names(swaps.forced_witnesses)
            hidden = f"{listed(witnesses)} would be {'mines' if witnesses[1:] else 'a mine'} too, and "
            return (
                f"If it is a mine, {hidden if witnesses else ''}no number could ever tell {members} apart. "
                "Waiting cannot avoid that 50/50, so take it now, while its number may still help."
            )
        if pick.method == "score":
            return ""
        share = f"{pick.wins:,} of the {pick.layouts:,} layouts that fit ({percent(pick.wins / pick.layouts)})"
        if pick.method == "solved":
            return f"With perfect play from there it wins {share}, and no square wins more."
        if pick.method == "search":
            return f"Played out to the end, it wins at least {share}."
        region = listed(self.geometry.names(self.guesser.searched_squares()), most=8)
        return (
            f"Nothing elsewhere can shed light on {region}, so a guess there cannot be avoided. "
            f"Starting with {self.name} clears them in {share}, and no other start does better."
        )

    def _rival(self) -> str:
        rival = self._choose_rival()
        if rival is None:
            return ""
        gap = self.risk[self.pick.square] - self.risk[rival]
        safety = f"{percent(1 - self.risk[rival])} safe"
        lead = f"{self.geometry.name(rival)} is "
        lead += f"safer ({safety})" if gap > _SAME else "as safe" if gap > -_SAME else f"only {safety}"
        joint = ", but" if gap > -_SAME else ", and"
        if self.pick.method in ("fifty-fifty", "region") and rival not in self._at_stake():
            return f"{lead}, but this risk would still have to be taken afterwards." if gap > _SAME else ""
        theirs = self.guesser.measure(rival)
        wins = self.guesser.wins_after(rival, self.pick) if self.pick.layouts else None
        if wins is not None and wins >= self.pick.wins:
            return f"{lead}, and would do as well." if wins == self.pick.wins else ""
        result = "" if wins is None else f"wins only {wins:,} ({percent(wins / self.pick.layouts)})"
        if theirs and self.measures and theirs["numbers"] == 1 < self.measures["numbers"]:
            dead = f"{lead}{joint} can only show {_a(next(iter(self._numbers())))}, so it would teach little"
            return f"{dead}: it {result}." if result else f"{dead}."
        reason = self._shortfall(theirs) if theirs else None
        if result:
            return f"{lead}{joint} {f'{reason}, so it ' if reason else ''}{result}."
        metric = self._deciding_metric(rival, theirs)
        if reason and (metric is None or is_built_in(metric)):
            return f"{lead}{joint} {reason}."
        if metric is None or (gap < -_SAME and is_built_in(metric)):
            return f"{lead}." if gap < -_SAME else f"{lead}, and there is little to choose between them."
        return f"{lead}{joint} {self.name} ranks higher because {metric.say or f'of the metric {metric.name}'}."

    def _at_stake(self) -> list[int]:
        return self.guesser.searched_squares() if self.pick.method == "region" else []

    def _choose_rival(self) -> int | None:
        """The safest square when that beats the pick for safety, and else the runner-up."""
        ranked = [each.square for each in self.pick.ranked]
        others = [square for square in (*ranked, *self._at_stake(), *self.squares) if square != self.pick.square]
        if not others:
            return None
        safest = min(others, key=lambda square: round(self.risk[square], 9))
        is_safer = self.risk[safest] < self.risk[self.pick.square] - _NOTICEABLE
        return others[0] if ranked and not is_safer else safest

    def _shortfall(self, theirs: dict[str, float]) -> str | None:
        """What a player would see as wrong with the rival."""
        ours = self.measures
        if not ours:
            return None
        if ours["relief"] > theirs["relief"] + 0.02:
            owed = percent(ours["relief"] / ours["risk"] if ours["relief"] < ours["risk"] else 1)
            return f"{owed} of the risk at {self.name} is a 50/50 that would have to be faced anyway"
        if ours["progress"] > theirs["progress"] + 0.05:
            if theirs["progress"] < _SAME:
                return "its number never gives a safe move"
            return f"its number gives a safe move only {percent(theirs['progress'])} of the time"
        if ours["next_risk"] < theirs["next_risk"] - 0.005:
            risks = f"{percent(theirs['next_risk'])} against {percent(ours['next_risk'])}"
            return f"the move after it would be riskier ({risks} on average)"
        if ours["freed"] > theirs["freed"] + 0.2:
            return f"it frees fewer squares ({theirs['freed']:.1f} against {ours['freed']:.1f} on average)"
        return None

    def _deciding_metric(self, rival: int, theirs: dict[str, float] | None) -> MetricSpec | None:
        finalists = {each.square: each.measures for each in self.pick.ranked[: self.pick.finalists]}
        if rival in finalists:
            return self.guesser.policy.deciding_metric(finalists[self.pick.square], finalists[rival])
        return self.guesser.policy.deciding_metric(self.measures, theirs) if self.measures and theirs else None


def first_probe(geometry: Geometry, starts: list[Start], risk: float, promise: str, opens: bool) -> str:
    best, name = starts[0], geometry.name(starts[0].square)
    if promise == "zero":
        words = f"The first probe is promised a zero. One at {name} opens {_area(best)}"
        return (
            words + "".join(f", against {each.area:.0f} at {geometry.name(each.square)}" for each in starts[1:]) + "."
        )
    words = "The first probe is promised to be safe."
    if promise == "any":
        words = f"With no numbers yet this is a global guess: every square is {percent(1 - risk)} safe, "
        words += "unless the game protects the first probe."
    neighbours = counted(len(geometry.neighbours(best.square)), "neighbour", spell=True)
    if best.zero == 0:
        return f"{words} {name} has {neighbours}, the fewest, so its number says the most about each."
    words += f" {name} has {neighbours}, and {percent(best.zero)} of the time none is a mine"
    words += f", which opens {_area(best)}." if opens else "."
    for other in starts[1:] if opens else ():
        words += f" A zero at {geometry.name(other.square)} would open {_area(other)}, "
        words += f"{'but' if other.zero < best.zero else 'and'} comes {percent(other.zero)} of the time."
    return words


def _area(start: Start) -> str:
    return f"{'at least' if start.area_is_cut_short else 'about'} {counted(round(start.area), 'square')}"


def from_odds(position: Position, ranked: list[Candidate], exact: bool, promised: bool) -> str:
    geometry, best = position.geometry, ranked[0]
    name, about = geometry.name(best.square), "" if exact else "an estimated "
    seeing = seeing_clues(position).get(best.square, ())
    clues = [f"the {cell_text(position.cells[clue])} at {geometry.name(clue)}" for clue in seeing]
    basis = "the total" if position.total is not None else "the density"
    basis += f" and the rules of {listed(position.rules.names)}" if position.rules.rules else ""
    source = f"local guess: its risk comes from {listed(clues, most=4)}, weighed with {basis}"
    source = source if clues else f"global guess: no number sees it, so its risk comes from {basis}"
    words = f"No square is {'certainly' if exact else 'proven'} safe. "
    words += f"{name} is {about}{percent(1 - best.measures['risk'])} safe, a {source}."
    if promised:
        words = f"The first probe is promised to be safe, so take {name}."
    if neighbours := int(best.measures["neighbours"]):
        clear = {1: "it is clear", 2: "both are clear"}.get(neighbours, "all are clear")
        words += f" It has {counted(neighbours, 'covered neighbour', spell=True)} in doubt, "
        words += f"and {clear} roughly {percent(round(best.measures['opening'], 2) or 0.0001)} of the time."
    return words if promised or len(ranked) == 1 else f"{words} {_odds_rival(position, ranked)}"


def _odds_rival(position: Position, ranked: list[Candidate]) -> str:
    best = ranked[0]
    rival = min(ranked[1:], key=lambda each: round(each.measures["risk"], 9))
    gap = best.measures["risk"] - rival.measures["risk"]
    name, safety = position.geometry.name(rival.square), percent(1 - rival.measures["risk"])
    if gap < -_SAME:
        return f"The next safest, {name}, is {safety} safe."
    if rival.score == best.score:
        return f"{name} would do as well."
    lead = f"{name} is {f'safer ({safety} safe)' if gap > _SAME else 'as safe'}, but"
    if rival.measures["opening"] < best.measures["opening"]:
        return f"{lead} its number is less likely to clear its neighbours."
    metric = policy_of(position.rules).deciding_metric(best.measures, rival.measures)
    return f"{lead} ranks lower by the metric {metric.name}." if metric else f"{name} would do as well."
