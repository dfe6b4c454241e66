"""The words for a guess that the kernels chose: its clue, its 50/50, and the search behind it."""

from cogsweeper.board.position import Position
from cogsweeper.english import counted, percent
from cogsweeper.guessing.decision import NOTICEABLE, SAME, Decision
from cogsweeper.guessing.guesser import Guesser, Pick
from cogsweeper.guessing.reasons.rival import Reasons
from cogsweeper.limits import FIFTY_FIFTY_WORK


class CountedReasons(Reasons):
    """It asks the guesser more, so the field must be as it was."""

    def __init__(self, position: Position, guesser: Guesser, pick: Pick, decision: Decision) -> None:
        super().__init__(position, pick.square, decision, guesser.swaps.risk.__getitem__)
        self.guesser, self.field, self.pick = guesser, guesser.field, pick
        if pick.method != "unavoidable" and not guesser.swaps.found:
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
            if away == 1:
                key = "left-over"
            elif away * risk < 0.5:
                key = "interior-few"
            else:
                key = "interior"
            source = self.say(f"source.{key}", count=f"{away:,}", mines=mines)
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
            return [level, *self.by_score(), self._looming() if decision.decided_by == "fifty-fifty" else ""]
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
