"""Training data for the outlook network: several guesses from one position, each tried on the same layout.

Luck that the layout gives to all of them cancels out, so what remains is the difference that the choice made.
"""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cogsweeper import limits
from cogsweeper.game.levels import LEVELS, Level
from cogsweeper.guessing.guesser import Candidate, Guesser, Pick
from cogsweeper.guessing.policy import Policy, policy_of
from cogsweeper.kernels.counting.counter import COUNTED, Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.kernels.counting.graph import classic_grid
from cogsweeper.kernels.play.certain_moves import EVERYTHING, CertainMoves
from cogsweeper.kernels.play.hidden_layout import HiddenLayout
from cogsweeper.rulebook.rulebook import CLASSIC

MIX = {
    LEVELS["expert"]: 84,
    LEVELS["intermediate"]: 5,
    LEVELS["beginner"]: 3,
    LEVELS["hard"]: 1,
    Level(16, 16, 60): 2,
    Level(10, 10, 20): 2,
    Level(20, 20, 70): 2,
    Level(40, 30, 220): 1,
}


class Tried(NamedTuple):
    """One guess. `traits` and `chances` have a row for each number that leaves the game undecided."""

    traits: np.ndarray
    chances: list[float]
    sure: float
    """The chance of a number that wins outright."""
    shown: int
    """The row of the number that the layout gave, or -1."""
    result: float
    """The estimated chance of winning from the next guess on, in this layout."""
    target: float
    """An unbiased estimate of the guess's worth: what was expected, plus the surprise in this layout."""
    others: float
    """What the policy's other metrics add to the score."""


class Table:
    def __init__(self, level: Level) -> None:
        self.field = Field(classic_grid(level.width, level.height), level.mines)
        self.counter = Counter(self.field, limits.KERNEL_COUNT_WORK)
        self.certain_moves = CertainMoves(self.counter, EVERYTHING)
        savings = {"search_layouts": 0, "solve_layouts": 300, "shortlist": 8, "finalists": 1}
        quick = policy_of(CLASSIC).spec.model_copy(update=savings)
        self.guesser = Guesser(self.counter, Policy(quick), level.width)

    def game(self, rng: random.Random) -> Iterator[list[Tried]]:
        mines = frozenset(rng.sample(range(1, self.field.size), self.field.mines))
        self.field.reset()
        self.certain_moves.play(HiddenLayout(self.field.graph, mines), 0)
        while True:
            _, pick, mines = self._next_choice(mines)
            if pick is None:
                return
            position = self.field.shown()
            rivals = pick.ranked[:4] + rng.sample(pick.ranked[4:], min(len(pick.ranked[4:]), 1))
            if len(rivals) > 1:
                yield self._try_all(rivals, mines)
            self.field.load(position)
            if not self.certain_moves.play(HiddenLayout(self.field.graph, mines), pick.square):
                return

    def _next_choice(self, mines: frozenset[int]) -> tuple[float, Pick | None, frozenset[int]]:
        """Go on to the next guess that metrics decide. Forced risks on the way are paid for, and survived."""
        survival = 1.0
        while not self.certain_moves.has_won():
            pick = self.guesser.choose()
            if pick.method == "score":
                return survival, pick, mines
            if pick.method == "solved":
                return survival * pick.wins / pick.layouts, None, mines
            if pick.method == "region":
                survival *= pick.wins / pick.layouts
                probes = set(self.guesser.searched_squares()) - mines
            else:
                members, witnesses = set(self.guesser.swaps.forced_members), self.guesser.swaps.forced_witnesses
                if 2 * len(members & mines) == len(members) and mines.issuperset(witnesses):
                    survival /= 2
                mines, probes = (mines ^ members if pick.square in mines else mines), {pick.square}
            for square in sorted(probes):
                if not self.field.uncovered[square]:
                    self.certain_moves.play(HiddenLayout(self.field.graph, mines), square)
        return survival, None, mines

    def _try_all(self, rivals: list[Candidate], mines: frozenset[int]) -> list[Tried]:
        dealer, position = HiddenLayout(self.field.graph, mines), self.field.shown()
        outcomes = [self._outcomes(each.square) for each in rivals]
        results: dict[bytes, float] = {}
        tried = []
        for rival, (rows, sure) in zip(rivals, outcomes, strict=True):
            self.field.load(position)
            number, result = dealer.probe(rival.square), 0.0
            target = _worth(rival)
            if self.certain_moves.play(dealer, rival.square):
                key = self.field.shown().tobytes()
                if key not in results:
                    survival, pick, _ = self._next_choice(mines)
                    results[key] = survival * (_worth(pick.ranked[0]) if pick else 1.0)
                result = results[key]
                target += result - (self.guesser.lookahead.network.evaluate(rows[number][1]) if number in rows else 1)
            traits = np.array([row for _, row in rows.values()], np.float32)
            shown = list(rows).index(number) if number in rows else -1
            others = rival.score - math.log(max(_worth(rival), 1e-12))
            tried.append(Tried(traits, [chance for chance, _ in rows.values()], sure, shown, result, target, others))
        return tried

    def _outcomes(self, square: int) -> tuple[dict[int, tuple[float, np.ndarray]], float]:
        ahead, rows, sure = self.guesser.lookahead, {}, 0.0
        lowest = self.field.mines_near[square]
        for number in range(lowest, lowest + self.field.undecided_near[square] + 1):
            changes = self.field.changes
            if ahead.suppose(square, number) == COUNTED:
                chance = math.exp(self.counter.log_layouts - ahead.swaps.log_layouts)
                if ahead.traits.doubtful:
                    rows[number] = chance, np.array(ahead.traits.values)
                else:
                    sure += chance
            self.field.undo(changes)
        return rows, sure


def _worth(candidate: Candidate) -> float:
    return (1 - candidate.measures["risk"]) * candidate.measures["outlook"]


def choices(games: int, seed: int) -> Iterator[list[Tried]]:
    """The boards come from their own series, which `cogsweeper simulate` never deals."""
    rng = random.Random(f"outlook {seed}")
    tables = [Table(level) for level in MIX]
    for table in rng.choices(tables, list(MIX.values()), k=games):
        yield from table.game(rng)
