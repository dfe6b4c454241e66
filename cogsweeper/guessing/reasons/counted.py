"""The words for a guess that the kernels chose: its risk, its 50/50, its numbers, and the search behind it."""

from collections.abc import Iterator
from functools import cached_property

from cogsweeper.guessing.decision import NOTICEABLE, Decision
from cogsweeper.guessing.few_numbers import Count
from cogsweeper.guessing.guesser import FIFTY_FIFTY_WORK, SAME, Guesser, Pick
from cogsweeper.guessing.outcomes import Outcomes
from cogsweeper.guessing.reasons import fifty_fifties
from cogsweeper.guessing.reasons.advantages import Advantage, Prospect, advantages, more_safe_moves
from cogsweeper.guessing.reasons.numbers import what_it_frees
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.reasons.risk import interior_risk, local_risk
from cogsweeper.guessing.reasons.rival import Comparison
from cogsweeper.guessing.risk_source import risk_source
from cogsweeper.guessing.unavoidable import Swap

_OF_RISK = frozenset({"risk", "relief", "corner_relief"})


class CountedReasons(Comparison):
    """It asks the guesser more, so the guesser's field must be as it was when the pick was made."""

    def __init__(self, phrases: GuessPhrases, guesser: Guesser, pick: Pick, decision: Decision) -> None:
        super().__init__(phrases, pick.square, decision, guesser.swaps.risk.__getitem__)
        self.guesser, self.field, self.pick = guesser, guesser.field, pick
        self.outcomes = Outcomes(guesser.counter, guesser.swaps.log_layouts)
        self._counts: dict[int, Count] = {}
        self.swap = self._likeliest_swap()

    def in_full(self) -> list[str]:
        """The sentences that justify the guess. Some may be empty."""
        fifty_fifty = self._fifty_fifty()
        sentences = [self.words.say("guess.stuck"), *self._risk()]
        if fifty_fifty and self._has_two_layouts():
            sentences += [fifty_fifty, self.say(f"guess.by.toss.{self.pick.method}")]
        elif self.pick.method == "unavoidable":
            sentences += [self._frees(self.square), fifty_fifty, *self._decision()]
        else:
            sentences += [fifty_fifty, self._frees(self.square), "" if fifty_fifty else self._twins()]
            sentences += self._decision()
        return [*sentences, self._passed_over()]

    def against_its_rival(self) -> list[str]:
        """What puts the guess above the decision's rival, and what each of the two would free."""
        rival = self.decision.rival
        if rival in self.decision.twins:
            return [self._twins()]
        decision = self._decision()
        if (theirs := self.rivals_numbers()) not in decision:
            decision.append(theirs)
        return [self._fifty_fifty() if self.pick.method == "unavoidable" else "", *decision, self._frees(self.square)]

    def rivals_numbers(self) -> str:
        return "" if self.decision.rival is None else self._frees(self.decision.rival)

    def _twins(self) -> str:
        twins, rival = self.decision.twins, self.decision.rival
        if not twins:
            return ""
        named = [rival] if rival is not None and rival in twins else sorted(twins)
        squares = self.phrases.first_squares([self.square, *named])
        return self.words.say("guess.twins.pair" if len(named) == 1 else "guess.twins.group", squares=squares)

    def _frees(self, square: int) -> str:
        is_rival = square != self.square
        return what_it_frees(self.phrases, square, self.outcomes.of(square), self._needs_detail, is_rival)

    @cached_property
    def _needs_detail(self) -> bool:
        """Whether the two squares differ in something finer than their risk, or how often they give a safe move."""
        rival, metric, wins = self.decision.rival, self.deciding_metric(), self.decision.rival_wins
        if rival is None:
            return False
        if metric:
            is_compared = not metric.reads <= _OF_RISK
        else:
            is_compared = wins is not None and wins < self.pick.wins and not self._is_riskier(rival)
        if not is_compared:
            return False
        return more_safe_moves(self.phrases, self._prospect(self.square), self._prospect(rival)) is None

    def _risk(self) -> list[str]:
        field, square = self.field, self.square
        if not field.clues_seeing(square):
            return [interior_risk(self.phrases, square, self.risk(square), len(self.outcomes.interior))]
        density = field.mines_left / field.undecided_count
        source = risk_source(square, self.risk, self._counts_over, density)
        return local_risk(self.phrases, square, source, self.risk)

    def _counts_over(self, square: int) -> list[Count]:
        number = self.field.number
        return [self._count_at(clue) for clue in self.field.graph.squares_seeing(square) if number[clue] >= 0]

    def _count_at(self, clue: int) -> Count:
        if clue not in self._counts:
            field = self.field
            squares = frozenset(filter(field.undecided.__getitem__, field.graph.neighbours(clue)))
            self._counts[clue] = Count(clue, field.number[clue] - field.mines_near[clue], squares)
        return self._counts[clue]

    def _likeliest_swap(self) -> Swap | None:
        """Of the swaps that the guess is in or could settle. One that it is in comes first, and then the smallest."""
        swaps = self.guesser.swaps
        if not self.guesser.has_found_swaps:
            swaps.find(FIFTY_FIFTY_WORK, False)
        involved = [swap for swap in map(Swap._make, swaps.found) if self.square in swap.members + swap.witnesses]

        def rank(swap: Swap) -> tuple[float, bool, int]:
            return round(swap.chance, 9), self.square in swap.members, -len(swap.members)

        return max(involved, key=rank, default=None)

    def _fifty_fifty(self) -> str:
        """A 50/50 that the square is in now, or is in whenever it is a mine."""
        swap, risk = self.swap, self.risk(self.square)
        if swap and self.square in swap.members and swap.chance > risk * (1 - SAME):
            if swap.is_certain:
                return fifty_fifties.never_settled(self.phrases, swap.members)
            if self.pick.method == "unavoidable":
                return fifty_fifties.whenever_a_mine(self.phrases, self.square, swap)
        if abs(risk - 0.5) >= NOTICEABLE:
            return ""
        pairs = [count.squares for count in self._counts_over(self.square) if len(count.squares) == 2]
        if not pairs:
            return ""
        if self._has_two_layouts():
            return self.words.say("guess.fifty-fifty.last", squares=self.phrases.squares(pairs[0]))
        return fifty_fifties.not_settled_yet(self.phrases, self.field, sorted(pairs[0]))

    def _has_two_layouts(self) -> bool:
        """Then every square that was searched hangs on the same toss."""
        is_searched = self.pick.method in ("endgame", "region")
        return is_searched and self.pick.layouts == 2 and self.decision.rival is not None

    def _decision(self) -> list[str]:
        decision, rival = self.decision, self.decision.rival
        if decision.margins is not None:
            return self._by_metrics()
        if decision.decided_by == "unavoidable":
            sentences = [self.words.say("guess.by.unavoidable", square=self.phrases.name(self.square))]
            if rival is not None and self.risk(rival) <= self.risk(self.square) - NOTICEABLE:
                sentences.append(self.against(rival, self._afterwards()))
            return sentences
        if decision.decided_by == self.pick.method:
            return self._by_search()
        if rival is None or decision.decided_by == "tie":
            return self.by_score([])
        only_number = self._only_number(rival) if decision.decided_by == "dead-square" else ""
        return [self.against(rival, only_number or self.words.say("guess.by.shortlist"))]

    def _by_metrics(self) -> list[str]:
        metric = self.deciding_metric()
        is_level_in_play = self.decision.rival_wins is not None
        level = self.say("guess.wins.level", share=self._share_won()) if is_level_in_play else ""
        evidence = ""
        if self.swap and metric and not metric.reads.isdisjoint(("relief", "corner_relief")):
            evidence = self._looming(self.swap, is_corner="relief" not in metric.reads)
        return [level, *self.by_score(self._advantages(), evidence)]

    def _looming(self, swap: Swap, is_corner: bool) -> str:
        """The 50/50 that the guess is in or could settle, and what that means for when to take its risk."""
        how_often, risk = fifty_fifties.looming(self.phrases, swap), self.risk(self.square)
        if is_corner:
            return self.words.paragraph([self.words.say("guess.fifty-fifty.corner"), how_often])
        added = self.words.percent(max(risk - swap.chance, 0))
        saving = self.say("guess.fifty-fifty.lost-anyway", added=added, risk=self.words.percent(risk))
        return self.words.paragraph([how_often, saving])

    def _advantages(self) -> Iterator[Advantage]:
        """The rival's numbers are counted only when one of these is asked for."""
        if self.decision.rival is not None:
            yield from advantages(self.phrases, self._prospect(self.square), self._prospect(self.decision.rival))

    def _prospect(self, square: int) -> Prospect:
        return Prospect(self.outcomes.of(square), self.field.undecided_near[square])

    def _by_search(self) -> list[str]:
        pick, rival, wins = self.pick, self.decision.rival, self.decision.rival_wins
        searched = self.guesser.searched_squares()
        region = self.phrases.first_squares(sorted(searched)) if pick.method == "region" else ""
        method = self.say(f"guess.by.{pick.method}", squares=region, share=self._share_won(), count=len(pick.searched))
        if rival is None:
            return [method]
        if rival not in searched:
            return [method, self.against(rival, self._afterwards())]
        if wins is None:
            return [method, self.against(rival, self.words.say("guess.wins.no-more"))]
        if wins >= pick.wins:
            return [method, self.against(rival, self.words.say("guess.wins.same"), is_level=True)]
        chance = self.words.percent(wins / pick.layouts)
        fewer = self.words.say("guess.wins.fewer", wins=self.words.digits(wins), chance=chance)
        if only_number := self._only_number(rival):
            return [method, self.against(rival, self.words.say("guess.wins.dead", dead=only_number, wins=fewer))]
        if self._is_riskier(rival):
            return [method, self.against(rival, fewer)]
        advantage = next(self._advantages(), None)
        because = self.words.sentence(self.stated(advantage)) if advantage else self._later_guesses(rival, wins)
        return [method, self.against(rival, fewer), because, self.rivals_numbers(), self._risk_run_anyway(rival)]

    def _later_guesses(self, rival: int, rival_wins: int) -> str:
        """How often each of the two squares is safe and loses all the same. The rival must be at least as safe."""
        safe_layouts = [round(self.pick.layouts * (1 - self.risk(each))) for each in (self.square, rival)]
        ours, theirs = 1 - self.pick.wins / safe_layouts[0], 1 - rival_wins / safe_layouts[1]
        key = "guess.wins.later" if ours else "guess.wins.later-never"
        return self.say(key, ours=self.words.percent(ours), theirs=self.words.percent(theirs))

    def _risk_run_anyway(self, rival: int) -> str:
        """A 50/50 that takes enough off the guess's risk to make up for a safer rival."""
        extra_risk = self.risk(self.square) - self.risk(rival)
        if self.swap is None or self.swap.is_certain or not NOTICEABLE <= extra_risk <= self.swap.chance:
            return ""
        return self._looming(self.swap, is_corner=False)

    def _is_riskier(self, rival: int) -> bool:
        return self.risk(rival) - self.risk(self.square) >= NOTICEABLE

    def _afterwards(self) -> str:
        return self.words.say("guess.afterwards", square=self.phrases.name(self.square))

    def _share_won(self) -> str:
        words, wins, layouts = self.words, self.pick.wins, self.pick.layouts
        chance = words.percent(wins / layouts)
        return words.say("guess.share", wins=words.digits(wins), layouts=words.digits(layouts), chance=chance)

    def _only_number(self, square: int) -> str:
        """That the square is dead. Nothing if it could show more than one number."""
        outcomes = self.outcomes.of(square)
        if len(outcomes) != 1:
            return ""
        return self.words.say("guess.by.dead-square", number=self.phrases.shown(outcomes[0].number))

    def _passed_over(self) -> str:
        square = self.decision.passed_over
        if square is None:
            return ""
        reason = self._afterwards() if self.pick.method == "region" else self._only_number(square)
        return self.against(square, reason) if reason else ""
