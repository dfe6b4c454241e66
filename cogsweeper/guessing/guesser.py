"""Choose a guess on a counted field. This derives only; `reasons` words the choice afterwards."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from cogsweeper import limits
from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.board.position import Position
from cogsweeper.guessing.formulas import outlook_network
from cogsweeper.guessing.policy import LineEnd, Policy
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.status import COUNTED
from cogsweeper.kernels.search.endgame import Endgame
from cogsweeper.kernels.search.layouts import Layouts
from cogsweeper.kernels.search.lookahead import Lookahead
from cogsweeper.kernels.search.shortlist import Shortlist
from cogsweeper.kernels.search.valuation import Valuation
from cogsweeper.solver.assessment import Assessment

Method = Literal["endgame", "region", "unavoidable", "play-out", "score"]

ONE_MOVE = 2.0
"""As the least chance of a line of play. No line is this likely, so none is followed."""
SAME = 1e-9
"""Scores and chances that differ by less are equal but for rounding."""

# The work allowed for one guess, in the kernels' operations.
NO_LIMIT = 2**62
FIFTY_FIFTY_WORK = 1_000_000
PLAY_OUT_WORK = 60_000_000
_LOOKAHEAD_WORK = 4_000_000  # Once it is spent, no further candidate is begun.

_ROUGH_MEASURES = {"risk", "neighbours"}  # All that the shortlist's rough score knows of.
_NOMINATED_SHARE = 3  # One place in this many on the shortlist goes to the policy's own favourites.
_CORNER_NEIGHBOURS = 3
_GOLDEN_MULTIPLIER = 2_654_435_761  # Knuth's multiplicative hash, which scatters consecutive numbers.


class Candidate(NamedTuple):
    square: int
    score: float
    measures: dict[str, float]


class Round(NamedTuple):
    """Squares that were scored on the same terms, best first."""

    ranked: list[Candidate]
    line_chance: float = ONE_MOVE


@dataclass
class Pick:
    square: int
    method: Method
    rounds: list[Round] = field(default_factory=list)
    """One move ahead, and then perhaps the best few with their lines followed."""
    wins: int = 0
    """After a search, how many of its `layouts` this guess goes on to win."""
    layouts: int = 0
    searched: list[int] = field(default_factory=list)
    """The squares that the search tried."""


def dice(square: int, turn: int) -> float:
    """A number from 0 to 1 that means nothing: a control for experiments."""
    turn_stride, modulus = 7_919, 1_000_003  # Any two large primes would do.
    return (square + turn_stride * turn) ** 3 * _GOLDEN_MULTIPLIER % modulus / modulus


def _shuffled(squares: Iterable[int], turn: int) -> list[int]:
    """An order that means nothing, and is the same each time for the same turn."""
    salt = turn * 40_503
    return sorted(squares, key=lambda square: (square + salt) * _GOLDEN_MULTIPLIER % 2**32)


def row_length(geometry: Geometry) -> int:
    """The width of a grid. Any other board counts as one long row."""
    return geometry.width if isinstance(geometry, Grid) else geometry.size


def settled(position: Position) -> Counter | None:
    """A counter with every certain square marked; None where the kernels cannot count the position."""
    counter = Assessment.kernel_counter(position)
    if counter is None or counter.settle() == 0:
        return counter
    is_recounted = counter.field.propagate() and counter.count() == COUNTED
    return counter if is_recounted else None


class Guesser:
    """Call `choose` when the counter has just counted its field and nothing is certain."""

    def __init__(self, counter: Counter, policy: Policy, width: int, explains: bool = False) -> None:
        """One that `explains` keeps the ends of the lines that it follows, so as not to follow them twice."""
        self.explains = explains
        self._ends: dict[tuple[int, float, str], list[LineEnd]] = {}
        self.counter, self.field, self.policy, self.width = counter, counter.field, policy, width
        self.lookahead = Lookahead(counter, policy.spec.line_breadth, policy.spec.line_routine)
        self.swaps = self.lookahead.swaps
        self.shortlist = Shortlist(self.swaps)
        self.valuations: dict[str, Valuation] = {}
        """By the measure that each gives."""
        if policy.of_later:
            self.valuations["prospects"] = policy.later.valuation()
        if "outlook" in policy.measures:
            self.valuations["outlook"] = outlook_network().valuation()
        self.layouts = Layouts(counter)
        self.endgame = Endgame(self.layouts)
        self.has_found_swaps = False
        """Whether `swaps` holds those of the position, which `choose` looks for only when it needs them."""
        self._risk, self._relief = self.swaps.risk, self.swaps.relief
        self._near = self.field.undecided_near
        self._plain = {name: read for name, read in self._readers().items() if name in policy.measures}

    def begin(self) -> None:
        """Take note of the position that the counter has just counted, before any other is supposed."""
        self.has_found_swaps = False
        self.lookahead.begin()
        self.shortlist.begin()
        self._ends.clear()

    def choose(self) -> Pick:
        """The best guess, by the first method that applies and finishes within its work."""
        spec = self.policy.spec
        self.begin()
        listed = self.list_whole_board(spec.solve_layouts)
        if listed and (pick := self._solve("endgame")):
            return pick
        if pick := self._solve_a_region():
            return pick
        listed = self.list_whole_board(spec.search_layouts)
        if spec.fifty_fifties or not self.policy.measures.isdisjoint(("relief", "corner_relief")):
            self.swaps.find(FIFTY_FIFTY_WORK, spec.fifty_fifties)
            self.has_found_swaps = True
            if self.swaps.forced >= 0:
                return Pick(self.swaps.forced, "unavoidable")
        shortlist = self._rank_shortlist() if self.policy.looks_ahead else []
        ranked = shortlist or self._rank_all()
        if listed and (pick := self._play_out(ranked)):
            return pick
        if shortlist:
            return self._follow_finalists(ranked)
        return Pick(ranked[0].square, "score", [Round(ranked)])

    def measure(self, square: int, line_chance: float = ONE_MOVE, limit: int = NO_LIMIT) -> dict[str, float] | None:
        """The measures that the policy reads and all those of looking ahead; None if that ran out of budget."""
        ahead = self.lookahead
        worths = {}
        for name in self.valuations:
            if not self._examine(square, line_chance, name, limit, records=self.explains and line_chance < ONE_MOVE):
                return None
            worths[name] = ahead.worth
        if not worths and not ahead.examine(square, None, ONE_MOVE, limit):
            return None
        relief = min(self._relief[square], 0.5)
        return {
            **{name: read(square) for name, read in self._plain.items()},
            "risk": self._risk[square],
            "relief": relief,
            "corner_relief": relief if relief and self._is_an_unseen_corner(square) else 0.0,
            "progress": ahead.progress,
            "freed": ahead.freed,
            "opening": ahead.opening,
            "numbers": ahead.numbers,
            "information": ahead.information,
            "next_risk": ahead.next_risk,
            "second_risk": ahead.second_risk,
            **worths,
        }

    def line_ends(self, square: int, line_chance: float, measure: str = "prospects") -> list[LineEnd]:
        """The positions whose mean worth gave the square this measure."""
        if (square, line_chance, measure) not in self._ends:
            self._examine(square, line_chance, measure, NO_LIMIT, records=True)
        return self._ends.pop((square, line_chance, measure), [])

    def _examine(self, square: int, line_chance: float, measure: str, limit: int, records: bool) -> bool:
        ahead = self.lookahead
        if not records:
            return ahead.examine(square, self.valuations.get(measure), line_chance, limit)
        ahead.ends, ahead.shares = [], []
        is_done = ahead.examine(square, self.valuations.get(measure), line_chance, limit)
        if is_done:
            self._ends[square, line_chance, measure] = list(zip(ahead.shares, ahead.ends, strict=True))
        ahead.ends, ahead.shares = None, []
        return is_done

    def wins_after(self, square: int, pick: Pick) -> int | None:
        """What the search behind `pick` makes of another square, if that is in its region and in budget."""
        columns = self.searched_squares()
        if square not in columns:
            return None
        breadth = self.policy.spec.search_breadth if pick.method == "play-out" else len(columns)
        self.endgame.prepare(breadth, limits.ENDGAME_WORK)
        wins = self.endgame.wins_after(columns.index(square), 0)
        return wins if wins >= 0 else None

    def _is_an_unseen_corner(self, square: int) -> bool:
        return len(self.field.graph.neighbours(square)) <= _CORNER_NEIGHBOURS and not self.field.clues_seeing(square)

    def _readers(self) -> dict[str, Callable[[int], float]]:
        """For each measure that takes no looking ahead, the function that reads it off a square."""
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
        dead: dict[int, Candidate] = {}
        spec = self.policy.spec
        limit = self.counter.work + _LOOKAHEAD_WORK
        # The rough score knows nothing of other measures, so a policy that reads them nominates squares too.
        nominated = []
        if self._plain.keys() - _ROUGH_MEASURES:
            nominated = [each.square for each in self._rank_all()[: spec.shortlist // _NOMINATED_SHARE]]
        # If every square within the margin is dead, all the others are tried.
        for margin in (spec.margin, 1.0):
            for square in dict.fromkeys(nominated + self.shortlist.squares(margin)):
                if len(living) == spec.shortlist or self.counter.work > limit:
                    break
                candidate = None if square in dead else self.candidate(square)
                if candidate and candidate.measures["numbers"] > 1:
                    living.append(candidate)
                elif candidate:
                    dead[square] = candidate
            if living:
                break
        return sorted(living or dead.values(), key=lambda candidate: -candidate.score)

    def _follow_finalists(self, ranked: list[Candidate]) -> Pick:
        """Settle a close call by following lines of play, unless the work for that runs out."""
        spec = self.policy.spec

        def could_lead(rival: Candidate) -> bool:
            lucky = {name: (1 + spec.close_call) * rival.measures[name] for name in self.valuations}
            return self.policy.score(rival.measures | lucky) > ranked[0].score

        rounds = [Round(ranked)]
        finalists = list(takewhile(could_lead, ranked[: spec.finalists]))
        if len(finalists) > 1 and self.field.uncovered_count >= spec.follow_from:
            limit = self.counter.work + limits.LINES_WORK
            followed = [self.candidate(each.square, spec.line_chance, limit) for each in finalists]
            if None not in followed:
                rounds.append(Round(sorted(filter(None, followed), key=lambda each: -each.score), spec.line_chance))
        return Pick(rounds[-1].ranked[0].square, "score", rounds)

    def candidate(self, square: int, line_chance: float = ONE_MOVE, limit: int = NO_LIMIT) -> Candidate | None:
        """The square with its score; None if looking ahead took the counter's work past the limit."""
        measures = self.measure(square, line_chance, limit)
        return Candidate(square, self.policy.score(measures), measures) if measures else None

    def _rank_all(self) -> list[Candidate]:
        """The best square of each kind. Ties go by a fixed shuffle, so with no metric the guess is blind."""
        kinds: dict[tuple[float, ...], int] = {}
        readers = list(self._plain.values())
        for square in _shuffled(self.field.undecided_squares(), self.field.uncovered_count):
            kinds.setdefault(tuple([read(square) for read in readers]), square)
        blank = dict.fromkeys(self.policy.measures, 0.0)
        ranked = []
        for values, square in kinds.items():
            measures = blank | {"risk": self._risk[square]} | dict(zip(self._plain, values, strict=True))
            ranked.append(Candidate(square, self.policy.score(measures), measures))
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def list_whole_board(self, most: int) -> bool:
        """Fill `layouts` with every layout of the board. False if there are more than `most`, or too many squares."""
        if self.field.undecided_count > limits.ENDGAME_SQUARES or self.swaps.log_layouts > math.log(most + 0.5):
            return False
        self.layouts.choose_whole_board()
        return self.layouts.fill(round(math.exp(self.swaps.log_layouts)))

    def _solve_a_region(self) -> Pick | None:
        """The best start in the first isolated region that is small enough to search, if there is one."""
        most = self.policy.spec.solve_layouts
        component = self.layouts.choose_isolated(0, most) if most else -1
        if component < 0 or self.layouts.columns > min(limits.ENDGAME_SQUARES, self.field.undecided_count - 1):
            return None
        return self._solve("region") if self.layouts.fill(most) else None

    def _solve(self, method: Method) -> Pick | None:
        """The square that wins most of the listed layouts with perfect play; None if the work ran out."""
        self.endgame.prepare(self.layouts.columns, limits.ENDGAME_WORK)
        columns = sorted(range(self.layouts.columns), key=lambda column: -self.endgame.safe_layouts(column))
        living = [column for column in columns if self.endgame.is_living(column)]
        pick, finished = self._best_of(living or columns[:1], method)
        return pick if finished else None

    def _play_out(self, ranked: list[Candidate]) -> Pick | None:
        """Of the best few by score, the one that wins most of the listed layouts; None if not one could be played."""
        spec = self.policy.spec
        self.endgame.prepare(spec.search_breadth, PLAY_OUT_WORK)
        columns = self.searched_squares()
        pick, _ = self._best_of((columns.index(each.square) for each in ranked[: spec.search_squares]), "play-out")
        if pick:
            pick.rounds = [Round(ranked)]
        return pick

    def _best_of(self, columns: Iterable[int], method: Method) -> tuple[Pick | None, bool]:
        """The best of those that the budget allowed, and whether it allowed all."""
        best = None
        searched: list[int] = []
        for column in columns:
            floor = best.wins if best else 0
            wins = self.endgame.wins_after(column, floor)
            if wins < 0:
                return best, False
            searched.append(self.layouts.squares[column])
            if wins > floor:
                best = Pick(searched[-1], method, [], wins, self.layouts.count, searched)
        return best, True

    def searched_squares(self) -> list[int]:
        """The squares of the board or region whose layouts were last listed, in the order of their columns."""
        return list(self.layouts.squares[: self.layouts.columns])
