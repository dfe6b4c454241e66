"""Choose a guess on a counted field. This derives only; `guess_words` words the choice afterwards."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from cogsweeper import limits
from cogsweeper.guessing.policy import Policy, outlook_network
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.search.endgame import Endgame
from cogsweeper.kernels.search.foresight import Foresight
from cogsweeper.kernels.search.layouts import Layouts
from cogsweeper.kernels.search.lookahead import Lookahead

Method = Literal["solved", "region", "fifty-fifty", "search", "score"]
_ROUGH_MEASURES = {"risk", "neighbours"}
# Until an area has opened, positions recur so often that the network knows them, and following lines gains nothing.
_OPENING_SQUARES = 20
# Following lines seldom raises one outlook against another by more than this factor.
_OUTLOOK_DOUBT = 1.07


class Candidate(NamedTuple):
    square: int
    score: float
    measures: dict[str, float]


@dataclass
class Pick:
    square: int
    method: Method
    ranked: list[Candidate] = field(default_factory=list)
    """The squares that were scored, best first."""
    wins: int = 0
    """After a search, how many of its `layouts` this guess goes on to win."""
    layouts: int = 0
    finalists: int = 0
    """How many at the head of `ranked` had their outlook followed further."""


def dice(square: int, turn: int) -> float:
    """A number from 0 to 1 that means nothing: a control for experiments."""
    return (square + 7_919 * turn) ** 3 * 2_654_435_761 % 1_000_003 / 1_000_003


class Guesser:
    """Call `choose` when the counter has just counted its field and nothing is certain."""

    def __init__(self, counter: Counter, policy: Policy, width: int) -> None:
        self.counter, self.field, self.policy, self.width = counter, counter.field, policy, width
        self.lookahead = Lookahead(counter, outlook_network() if "outlook" in policy.measures else None)
        self.swaps = self.lookahead.swaps
        self.foresight = Foresight(self.lookahead, policy.spec.line_chance)
        self.layouts = Layouts(counter)
        self.endgame = Endgame(self.layouts)
        self._risk, self._relief = self.swaps.risk, self.swaps.relief
        self._near = self.field.undecided_near
        self._plain = {name: read for name, read in self._readers().items() if name in policy.measures}

    def choose(self) -> Pick:
        spec = self.policy.spec
        self.lookahead.begin()
        listed = self._list_whole_board(spec.solve_layouts)
        if listed and (pick := self._solve("solved")):
            return pick
        if pick := self._solve_a_region():
            return pick
        listed = self._list_whole_board(spec.search_layouts)
        if spec.fifty_fifties or "relief" in self.policy.measures:
            self.swaps.find(limits.FIFTY_FIFTY_WORK, spec.fifty_fifties)
            if self.swaps.forced >= 0:
                return Pick(self.swaps.forced, "fifty-fifty")
        shortlist = self._rank_shortlist() if self.policy.looks_ahead else []
        ranked = shortlist or self._rank_all()
        pick = self._play_out(ranked) if listed else None
        return pick or self._follow_finalists(shortlist) or Pick(ranked[0].square, "score", ranked)

    def measure(self, square: int) -> dict[str, float] | None:
        """The measures that the policy reads and all those of looking ahead; None if that ran out of budget."""
        ahead = self.lookahead
        if not ahead.examine(square):
            return None
        return {
            **{name: read(square) for name, read in self._plain.items()},
            "risk": self._risk[square],
            "relief": min(self._relief[square], 0.5),
            "progress": ahead.progress,
            "freed": ahead.freed,
            "opening": ahead.opening,
            "numbers": ahead.numbers,
            "information": ahead.information,
            "next_risk": ahead.next_risk,
            "second_risk": ahead.second_risk,
            "outlook": ahead.outlook,
        }

    def wins_after(self, square: int, pick: Pick) -> int | None:
        """What the search behind `pick` makes of another square, if that is in its region and in budget."""
        columns = self.searched_squares()
        if square not in columns:
            return None
        breadth = self.policy.spec.search_breadth if pick.method == "search" else len(columns)
        self.endgame.prepare(breadth, limits.ENDGAME_WORK)
        wins = self.endgame.wins_after(columns.index(square), 0)
        return wins if wins >= 0 else None

    def _readers(self) -> dict[str, Callable[[int], float]]:
        return {
            "risk": self._risk.__getitem__,
            "local_risk": self.field.local_risk,
            "clues": self.field.clues_seeing,
            "neighbours": self._near.__getitem__,
            "column": lambda square: square % self.width + 1,
            "row": lambda square: square // self.width + 1,
            "covered": lambda _: self.field.undecided_count,
            "mines_left": lambda _: self.field.mines_left,
            "entropy": lambda _: self.swaps.log_layouts / math.log(2),
            "dice": lambda square: dice(square, self.field.uncovered_count),
        }

    def _rank_shortlist(self) -> list[Candidate]:
        """A dead square, one that can show only one number, is ranked only when there is no other."""
        living: list[Candidate] = []
        dead: list[Candidate] = []
        spec = self.policy.spec
        limit = self.counter.work + limits.LOOKAHEAD_WORK
        # The rough score knows nothing of other measures, so a policy that reads them nominates squares too.
        nominated = self._rank_all()[: spec.shortlist // 3] if self._plain.keys() - _ROUGH_MEASURES else []
        for margin in (spec.margin, 1.0):
            for square in dict.fromkeys([each.square for each in nominated] + self.lookahead.shortlist(margin)):
                if len(living) == spec.shortlist or self.counter.work > limit:
                    break
                if measures := self.measure(square):
                    candidate = Candidate(square, self.policy.score(measures), measures)
                    (living if measures["numbers"] > 1 else dead).append(candidate)
            if living:
                break
        return sorted(living or dead, key=lambda candidate: -candidate.score)

    def _follow_finalists(self, ranked: list[Candidate]) -> Pick | None:
        def could_lead(rival: Candidate) -> bool:
            lucky = rival.measures | {"outlook": _OUTLOOK_DOUBT * rival.measures["outlook"]}
            return self.policy.score(lucky) > ranked[0].score

        finalists = list(takewhile(could_lead, ranked[: self.policy.spec.finalists]))
        if len(finalists) < 2 or self.field.uncovered_count < _OPENING_SQUARES:
            return None
        limit = self.counter.work + limits.FORESIGHT_WORK
        followed = []
        for square, _, measures in finalists:
            outlook = self.foresight.outlook(square, limit)
            if outlook < 0:
                return None
            further = measures | {"outlook": outlook}
            followed.append(Candidate(square, self.policy.score(further), further))
        followed.sort(key=lambda candidate: -candidate.score)
        return Pick(followed[0].square, "score", followed + ranked[len(followed) :], finalists=len(followed))

    def _rank_all(self) -> list[Candidate]:
        """The best square of each kind. Ties go by a fixed shuffle, so with no metric the guess is blind."""
        kinds: dict[tuple[float, ...], int] = {}
        squares = self.field.undecided_squares()
        salt = self.field.uncovered_count * 40_503
        squares.sort(key=lambda square: (square + salt) * 2_654_435_761 % 2**32)
        readers = list(self._plain.values())
        for square in squares:
            kinds.setdefault(tuple([read(square) for read in readers]), square)
        blank = dict.fromkeys(self.policy.measures, 0.0)
        ranked = []
        for values, square in kinds.items():
            measures = blank | dict(zip(self._plain, values, strict=True))
            ranked.append(Candidate(square, self.policy.score(measures), measures))
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def _list_whole_board(self, most: int) -> bool:
        if self.field.undecided_count > limits.ENDGAME_SQUARES or self.swaps.log_layouts > math.log(most + 0.5):
            return False
        self.layouts.choose_whole_board()
        return self.layouts.fill(round(math.exp(self.swaps.log_layouts)))

    def _solve_a_region(self) -> Pick | None:
        most = self.policy.spec.solve_layouts
        component = self.layouts.choose_isolated(0, most) if most else -1
        if component < 0 or self.layouts.columns > min(limits.ENDGAME_SQUARES, self.field.undecided_count - 1):
            return None
        return self._solve("region") if self.layouts.fill(most) else None

    def _solve(self, method: Method) -> Pick | None:
        self.endgame.prepare(self.layouts.columns, limits.ENDGAME_WORK)
        columns = sorted(range(self.layouts.columns), key=lambda column: -self.endgame.safe_layouts(column))
        living = [column for column in columns if self.endgame.is_living(column)]
        pick, finished = self._best_of(living or columns[:1], method)
        return pick if finished else None

    def _play_out(self, ranked: list[Candidate]) -> Pick | None:
        spec = self.policy.spec
        self.endgame.prepare(spec.search_breadth, limits.PLAY_OUT_WORK)
        columns = self.searched_squares()
        pick, _ = self._best_of((columns.index(each.square) for each in ranked[: spec.search_squares]), "search")
        if pick:
            pick.ranked = ranked
        return pick

    def _best_of(self, columns: Iterable[int], method: Method) -> tuple[Pick | None, bool]:
        """The best of those that the budget allowed, and whether it allowed all."""
        best = None
        for column in columns:
            floor = best.wins if best else 0
            wins = self.endgame.wins_after(column, floor)
            if wins < 0:
                return best, False
            if wins > floor:
                best = Pick(self.layouts.squares[column], method, [], wins, self.layouts.count)
        return best, True

    def searched_squares(self) -> list[int]:
        return list(self.layouts.squares[: self.layouts.columns])
