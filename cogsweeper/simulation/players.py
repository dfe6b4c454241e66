"""The five players of bulk play. Plain games run on the kernels; any other goes through the engine."""

import random
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, get_args

from cogsweeper.agent.autoplay import Agent, Turn, autoplay
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.game.dealer import deal
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.guessing.first_probe import corner, ranked_starts
from cogsweeper.guessing.from_odds import RoughRanking, rough_odds
from cogsweeper.guessing.guesser import Guesser
from cogsweeper.guessing.policy import policy_of
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.play.certain_moves import EVERYTHING, FLOODS_ONLY, SINGLE_CLUES, CertainMoves
from cogsweeper.kernels.play.hidden_layout import HiddenLayout
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.assessment import Assessment

Player = Literal["random", "corner", "single-point", "csp", "best"]
PLAYERS: tuple[Player, ...] = get_args(Player)
_REASONING = {"random": FLOODS_ONLY, "corner": FLOODS_ONLY, "single-point": SINGLE_CLUES}
# Guesses are remembered for positions with this few squares uncovered, on boards of up to this size.
_REMEMBERED_UNCOVERED = 6
_REMEMBERED_BOARD = 1_000
_REMEMBERED_POSITIONS = 5_000
_PLACES = 10  # Odds that agree this far are equal but for rounding.


@dataclass
class Played:
    """How one game went."""

    won: bool = False
    uncovered: int = 0
    risks: list[float | None] = field(default_factory=list)
    """The stated risk of each guess, or None where the player had no exact one. A lost game ends on its last."""


def bulk_player(level: Level, rules: Rulebook, promise: FirstProbe, name: Player) -> "BulkPlayer":
    """A player ready for many games. The same seed deals the same board as it does in `Game`."""
    start = Position.untouched(make_grid(level.width, level.height, rules), level.mines, rules)
    counter = Assessment.kernel_counter(start)
    if counter is None:
        return _EnginePlayer(start, level, promise, name)
    return _KernelPlayer(start, level, promise, name, counter)


class BulkPlayer(ABC):
    """Plays many games of one level, as one of the named players, without giving reasons."""

    def __init__(self, start: Position, level: Level, promise: FirstProbe, name: Player) -> None:
        self.start = start
        self.level = level
        self.promise = promise
        self.name = name
        self.policy = policy_of(start.rules)
        self.reasoning = _REASONING.get(name, EVERYTHING)

    @abstractmethod
    def play(self, seed: str) -> Played:
        """Plays the game that this seed deals, to its end."""

    def first_square(self, rng: random.Random) -> int:
        """Where this player makes its first probe."""
        geometry = self.start.geometry
        if self.name == "random":
            return rng.choice(geometry.squares)
        if self.reasoning != EVERYTHING:
            return corner(geometry)
        return ranked_starts(geometry, self.level.mines, self.policy, self.promise == "zero")[0].square

    def first_risks(self) -> list[float | None]:
        """The `risks` that a game starts with: that of its first probe, unless the game promises that it is safe."""
        if self.promise != "any":
            return []
        is_stated = self.reasoning == EVERYTHING and not self.start.rules.rules
        return [self.level.mines / len(self.start.geometry.squares) if is_stated else None]


class _KernelPlayer(BulkPlayer):
    """Plays plain boards in the compiled kernels."""

    def __init__(self, start: Position, level: Level, promise: FirstProbe, name: Player, counter: Counter) -> None:
        super().__init__(start, level, promise, name)
        self.field = counter.field
        self.counter = counter
        self.certain_moves = CertainMoves(self.counter, self.reasoning)
        self.guesser = Guesser(self.counter, self.policy, level.width) if name == "best" else None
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
        """The square to guess in the present position, with its risk if the player knows that exactly."""
        if self.reasoning != EVERYTHING:
            return rng.choice(self.field.undecided_squares()), None
        if not self.certain_moves.has_odds:
            return min(self.field.undecided_squares(), key=self.field.local_risk), None
        if self.guesser is None:
            square = self.certain_moves.safest()
            return square, self.counter.risk(square)
        # The first few positions recur in game after game.
        is_early = self.field.uncovered_count <= _REMEMBERED_UNCOVERED and self.field.size <= _REMEMBERED_BOARD
        key = self.field.shown().tobytes() if is_early else b""
        if key in self.openings:
            return self.openings[key]
        square = self.guesser.choose().square
        guess = square, self.guesser.swaps.risk[square]
        if key and len(self.openings) < _REMEMBERED_POSITIONS:
            self.openings[key] = guess
        return guess


class _EnginePlayer(BulkPlayer):
    """Plays any board, variants included, through the game's engine."""

    def play(self, seed: str) -> Played:
        rng = random.Random(f"guess {seed}")
        game = Game(self.level, self.start.rules, seed, self.promise)
        game.apply("probe", self.first_square(rng))
        agent = _BulkAgent(self, rng)
        for _ in autoplay(game, agent=agent):
            pass
        return Played(game.result == "won", game.uncovered_count, self.first_risks() + agent.risks)


class _BulkAgent(Agent):
    """Reasons only as far as its player does, and notes the risk of each guess."""

    def __init__(self, player: BulkPlayer, rng: random.Random) -> None:
        super().__init__(player.promise, explains=False)
        self.player = player
        self.rng = rng
        self.risks: list[float | None] = []
        self.found: Assessment | None = None

    def turn(self, position: Position) -> Turn:
        """Every safe square that this player's reasoning finds, or else one guess."""
        known = {} if self.player.reasoning == FLOODS_ONLY else _by_single_facts(position)
        has_safe_square = not all(known.values())
        if self.player.reasoning == EVERYTHING and not has_safe_square:
            self.found = Assessment(position, self.found)
            known |= dict.fromkeys(self.found.mines, True) | dict.fromkeys(self.found.safe, False)
        safe = sorted(square for square, is_mine in known.items() if not is_mine)
        return Turn(position, [], safe or [self._guess(position, set(known))], [])

    def _guess(self, position: Position, mines: set[int]) -> int:
        """The square to guess among those not known to be `mines`. Its risk is added to `risks`."""
        chances = self.found.odds if self.found else None
        doubtful = [square for square in position.covered if square not in mines]
        odds = chances.by_square if chances else {}
        if self.player.name == "best":
            ranked = RoughRanking(position, odds or rough_odds(position, mines), policy_of(position.rules)).ranked()
            square = ranked[0].square if ranked else doubtful[0]
        elif odds:
            square = min(doubtful, key=lambda each: (round(odds[each], _PLACES), each))
        else:
            square = self.rng.choice(doubtful)
        self.risks.append(odds[square] if chances and chances.error is None else None)
        return square


def _by_single_facts(position: Position) -> dict[int, bool]:
    """The covered squares that follow from one fact at a time, each with whether it is a mine."""
    problem = problem_of(position)
    known = None
    with suppress(OverBudgetError):
        known = propagated(problem.facts, problem.known)
    return {square: known[square] for square in position.covered if square in known} if known else {}
