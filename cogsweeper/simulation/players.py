"""The five players of bulk play. Plain games run on the kernels; any other goes through the engine."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.game.dealer import deal
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.guessing.first_probe import corner, ranked_starts
from cogsweeper.guessing.from_odds import rank_by_odds
from cogsweeper.guessing.guesser import Guesser
from cogsweeper.guessing.policy import Policy, policy_of
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.kernels.play.certain_moves import EVERYTHING, FLOODS_ONLY, SINGLE_CLUES, CertainMoves
from cogsweeper.kernels.play.hidden_layout import HiddenLayout
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.plain import graph_of, is_plain

Player = Literal["random", "corner", "single-point", "csp", "best"]
PLAYERS: tuple[Player, ...] = get_args(Player)
_REASONING = {"random": FLOODS_ONLY, "corner": FLOODS_ONLY, "single-point": SINGLE_CLUES}
_REMEMBERED_UNCOVERED = 6
_REMEMBERED_POSITIONS = 5_000


@dataclass
class Played:
    won: bool = False
    uncovered: int = 0
    risks: list[float | None] = field(default_factory=list)
    """The stated risk of each guess, or None where the player had no exact one. A lost game ends on its last."""


class BulkPlayer(Protocol):
    def play(self, seed: str) -> Played: ...


def seat(
    level: Level, rules: Rulebook, promise: FirstProbe, player: Player, policy: Policy | None = None
) -> BulkPlayer:
    """A player ready for many games. The same seed deals the same board as it does in `Game`."""
    start = Position.untouched(make_grid(level.width, level.height, rules), level.mines, rules)
    kind = _KernelSeat if is_plain(start) else _EngineSeat
    return kind(start, level, promise, player, policy or policy_of(rules))


class _AnySeat:
    def __init__(self, start: Position, level: Level, promise: FirstProbe, player: Player, policy: Policy) -> None:
        self.start, self.level, self.promise, self.player, self.policy = start, level, promise, player, policy
        self.reasoning = _REASONING.get(player, EVERYTHING)

    def first_square(self, rng: random.Random) -> int:
        geometry = self.start.geometry
        if self.player == "random":
            return rng.choice(geometry.squares)
        if self.reasoning != EVERYTHING:
            return corner(geometry)
        return ranked_starts(geometry, self.level.mines, self.policy, self.promise == "zero")[0].square

    def first_risks(self) -> list[float | None]:
        if self.promise != "any":
            return []
        is_stated = self.reasoning == EVERYTHING and not self.start.rules.rules
        return [self.level.mines / self.start.geometry.size if is_stated else None]


class _KernelSeat(_AnySeat):
    def __init__(self, start: Position, level: Level, promise: FirstProbe, player: Player, policy: Policy) -> None:
        super().__init__(start, level, promise, player, policy)
        self.field = Field(graph_of(start.geometry), level.mines)
        self.counter = Counter(self.field, limits.KERNEL_COUNT_WORK)
        self.certain_moves = CertainMoves(self.counter, self.reasoning)
        self.guesser = Guesser(self.counter, policy, level.width) if player == "best" else None
        self.openings: dict[bytes, tuple[int, float]] = {}

    def play(self, seed: str) -> Played:
        rng = random.Random(f"guess {seed}")
        square = self.first_square(rng)
        dealer = HiddenLayout(self.field.graph, deal(self.start, square, self.promise, random.Random(f"deal {seed}")))
        self.field.reset()
        risks = self.first_risks()
        while self.certain_moves.play(dealer, square):
            if self.certain_moves.has_won():
                return Played(True, self.field.uncovered_count, risks)
            square, risk = self._guess(rng)
            risks.append(risk)
        return Played(False, self.field.uncovered_count, risks)

    def _guess(self, rng: random.Random) -> tuple[int, float | None]:
        if self.reasoning != EVERYTHING:
            return rng.choice(self.field.undecided_squares()), None
        if not self.certain_moves.counted:
            return min(self.field.undecided_squares(), key=self.field.local_risk), None
        if self.guesser is None:
            square = self.certain_moves.safest()
            return square, self.counter.risk(square)
        # The first few positions recur in game after game.
        is_early = self.field.uncovered_count <= _REMEMBERED_UNCOVERED and self.field.size <= 1_000
        key = self.field.shown().tobytes() if is_early else b""
        if key in self.openings:
            return self.openings[key]
        square = self.guesser.choose().square
        guess = square, self.guesser.swaps.risk[square]
        if key and len(self.openings) < _REMEMBERED_POSITIONS:
            self.openings[key] = guess
        return guess


class _EngineSeat(_AnySeat):
    def play(self, seed: str) -> Played:
        rng = random.Random(f"guess {seed}")
        game = Game(self.level, self.start.rules, seed, self.promise)
        risks = self.first_risks()
        game.apply("probe", self.first_square(rng))
        while not game.is_over:
            for square in self._next_probes(game.position, rng, risks):
                game.apply("probe", square)
        uncovered = self.start.geometry.size - self.level.mines - game.safe_squares_left
        return Played(game.result == "won", uncovered, risks)

    def _next_probes(self, position: Position, rng: random.Random, risks: list[float | None]) -> Sequence[int]:
        """Every square known to be safe, or else one guess, whose risk is noted."""
        from cogsweeper.solver.survey import survey

        known = {} if self.reasoning == FLOODS_ONLY else _by_single_facts(position)
        found = survey(position) if self.reasoning == EVERYTHING and all(known.values()) else None
        known |= found.certain if found else {}
        if safe := [square for square, is_mine in known.items() if not is_mine]:
            return sorted(safe)
        chances = found.odds() if found else None
        if chances is None:
            risks.append(None)
            return [rng.choice([square for square in position.covered if square not in known])]
        odds = chances.by_square
        doubtful = [square for square in odds if square not in known]
        ranked = rank_by_odds(position, odds, self.policy) if self.player == "best" else None
        square = ranked[0].square if ranked else min(doubtful, key=lambda each: (round(odds[each], 10), each))
        risks.append(odds[square] if chances.error is None else None)
        return [square]


def _by_single_facts(position: Position) -> dict[int, bool]:
    from cogsweeper.facts.compile import problem_of
    from cogsweeper.facts.problem import propagated

    problem = problem_of(position)
    known = None
    with suppress(OverBudgetError):
        known = propagated(problem.facts, problem.known)
    return {square: known[square] for square in problem.unknown if square in known} if known else {}
