"""Training data for the outlook network: several guesses from one position, each tried on the same layout.

Luck that the layout gives to all of them cancels out, so what remains is the difference that the choice made.
"""

import math
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cogsweeper.game.levels import LEVELS, Level
from cogsweeper.guessing.formulas import network_of
from cogsweeper.guessing.guesser import ONE_MOVE, Candidate, Guesser, Pick
from cogsweeper.guessing.policy import Policy, policy_of
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.kernels.counting.graph import classic_grid
from cogsweeper.kernels.play.certain_moves import EVERYTHING, CertainMoves
from cogsweeper.kernels.play.hidden_layout import HiddenLayout
from cogsweeper.rulebook.guessing import TRAITS
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.plain import KERNEL_COUNT_WORK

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


class Outcome(NamedTuple):
    """One number that a guess may show: its chance, and the network's value and inputs for the position after it."""

    chance: float
    outlook: float
    inputs: list[float]


class Tried(NamedTuple):
    """One guess. `inputs` and `chances` have a row for each number that leaves the game undecided."""

    inputs: np.ndarray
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


class SelfPlay:
    """Plays games of one level with the network so far, and tries several guesses wherever metrics decide."""

    def __init__(self, level: Level, network: dict[str, Any], to_the_end: bool) -> None:
        """With `to_the_end` a guess is judged by how the game ends, and not by the network at the next guess."""
        self.to_the_end = to_the_end
        self.width = len(network["inputs"])
        self.field = Field(classic_grid(level.width, level.height), level.mines)
        self.counter = Counter(self.field, KERNEL_COUNT_WORK)
        self.certain_moves = CertainMoves(self.counter, EVERYTHING)
        savings = {"search_layouts": 0, "solve_layouts": 300, "shortlist": 8, "finalists": 1}
        quick = policy_of(load_rules(["outlook"])).spec.model_copy(update=savings)
        self.guesser = Guesser(self.counter, Policy(quick), level.width)
        self.network = self.guesser.valuations["outlook"] = network_of(network).valuation()

    def game(self, rng: random.Random) -> Iterator[list[Tried]]:
        """Plays one game, and yields the guesses that were tried at each position where metrics decided."""
        mines = frozenset(rng.sample(range(1, self.field.size), self.field.mines))
        self.field.reset()
        self.certain_moves.play(HiddenLayout(self.field.graph, mines), 0)
        while True:
            _, pick, mines = self._next_choice(mines)
            if pick is None:
                return
            position = self.field.shown()
            ranked = pick.rounds[0].ranked
            rivals = ranked[:4] + rng.sample(ranked[4:], min(len(ranked[4:]), 1))
            if len(rivals) > 1:
                yield self._try_all(rivals, mines)
            self.field.load(position)
            if not self.certain_moves.play(HiddenLayout(self.field.graph, mines), pick.square):
                return

    def _next_choice(self, mines: frozenset[int]) -> tuple[float, Pick | None, frozenset[int]]:
        """Plays on to the next guess that metrics decide, surviving any forced risks on the way.

        Returns the chance of surviving those, the guess (None if no such guess is left), and the layout, which is
        changed where a 50/50 would have been lost.
        """
        survival = 1.0
        while not self.certain_moves.has_won():
            pick = self.guesser.choose()
            if pick.method == "score":
                return survival, pick, mines
            if pick.method == "endgame":
                return survival * pick.wins / pick.layouts, None, mines
            if pick.method == "region":
                survival *= pick.wins / pick.layouts
                probes = set(self.guesser.searched_squares()) - mines
            else:
                _, squares, witnesses = self.guesser.swaps.found[-1]
                members = set(squares)
                if 2 * len(members & mines) == len(members) and mines.issuperset(witnesses):
                    survival /= 2
                if pick.square in mines:
                    mines = mines ^ members
                probes = {pick.square}
            for square in sorted(probes):
                if not self.field.uncovered[square]:
                    self.certain_moves.play(HiddenLayout(self.field.graph, mines), square)
        return survival, None, mines

    def _try_all(self, rivals: list[Candidate], mines: frozenset[int]) -> list[Tried]:
        """Makes each of these guesses from the present position, on the same layout, and records how it goes."""
        dealer = HiddenLayout(self.field.graph, mines)
        position = self.field.shown()
        outcomes = [self._outcomes(each.square) for each in rivals]
        results: dict[bytes, float] = {}
        tried = []
        for rival, (rows, sure) in zip(rivals, outcomes, strict=True):
            self.field.load(position)
            number = dealer.probe(rival.square)
            result = 0.0
            target = _worth(rival)
            if self.certain_moves.play(dealer, rival.square):
                key = self.field.shown().tobytes()
                if key not in results:
                    results[key] = self._result(mines)
                result = results[key]
                target += result - (rows[number].outlook if number in rows else 1)
            inputs = np.array([row.inputs for row in rows.values()], np.float32).reshape(-1, self.width)
            shown = list(rows).index(number) if number in rows else -1
            others = rival.score - math.log(max(_worth(rival), 1e-12))
            tried.append(Tried(inputs, [row.chance for row in rows.values()], sure, shown, result, target, others))
        return tried

    def _result(self, mines: frozenset[int]) -> float:
        """The estimated chance of winning from the present position on this layout."""
        survival, pick, mines = self._next_choice(mines)
        while pick and self.to_the_end:
            if not self.certain_moves.play(HiddenLayout(self.field.graph, mines), pick.square):
                return 0.0
            further, pick, mines = self._next_choice(mines)
            survival *= further
        return survival * (_worth(pick.rounds[0].ranked[0]) if pick else 1.0)

    def _outcomes(self, square: int) -> tuple[dict[int, Outcome], float]:
        """The outcomes of probing a square that leave the game undecided, by number; and the chance of all other
        numbers.
        """
        ahead = self.guesser.lookahead
        rows = {}
        sure = 0.0
        ends = self.guesser.line_ends(square, ONE_MOVE, "outlook")
        numbers = [number for number, chance in enumerate(ahead.chance_of) if chance > 0]
        for number, (share, traits) in zip(numbers, ends, strict=True):
            chance = share * (1 - ahead.swaps.risk[square])
            if traits[TRAITS.index("doubtful")]:
                rows[number] = Outcome(chance, self.network.worth(traits), list(self.network.units[: self.width]))
            else:
                sure += chance
        return rows, sure


def _worth(candidate: Candidate) -> float:
    """The network's estimate of a guess's chance of winning: that of surviving it, times the outlook after it."""
    return (1 - candidate.measures["risk"]) * candidate.measures["outlook"]


def choices(games: int, seed: str, network: dict[str, Any], to_the_end: bool) -> Iterator[list[Tried]]:
    """Plays so many games of the levels in MIX, and yields the guesses that were tried at each position.

    The boards come from their own series, which `cogsweeper simulate` never deals.
    """
    rng = random.Random(f"outlook {seed}")
    players = [SelfPlay(level, network, to_the_end) for level in MIX]
    for player in rng.choices(players, list(MIX.values()), k=games):
        yield from player.game(rng)
