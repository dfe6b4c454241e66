"""The agent at play. It is handed positions, never the game."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cogsweeper.agent.advice import advise
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import Move
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.steps import Step

_QUICK_ENGINES = frozenset({"zero", "binary"})


@dataclass
class Turn:
    """What the agent decides on one look at the board."""

    position: Position
    """The board as the steps see it, with the mines proven in earlier turns shown."""
    steps: list[Step]
    probe: list[int]
    flag: list[int]
    guess: Guess | None = None
    moves: list[Move] = field(default_factory=list)
    """The game's reports, once the turn has been played."""


class Agent:
    """Remembers the mines that it has proven in one game, so that it says each thing once."""

    def __init__(self, promise: FirstProbe = "safe") -> None:
        """`promise` is what the game guarantees about the first probe."""
        self.promise = promise
        self.mines: set[int] = set()

    def turn(self, position: Position) -> Turn:
        """The easy moves if there are any, as a player would take them; else all the hard ones; else a guess."""
        seen = replace(position, trust_flags=False).showing(dict.fromkeys(self.mines, Mark.MINE))
        steps, guess = prove(seen, engines=_QUICK_ENGINES).steps, None
        if not any(step.safe for step in steps):
            explanation = advise(seen, ALL_ENGINES, promise=self.promise)
            if not explanation.consistent:
                raise ImpossibleBoardError(explanation.findings[0].text)
            steps, guess = explanation.steps, explanation.guess
        find = position.geometry.find
        mines = [find(name) for step in steps for name in step.mines]
        self.mines.update(mines)
        probe = [find(guess.square)] if guess else [find(name) for step in steps for name in step.safe]
        return Turn(seen, steps, probe, [mine for mine in mines if position.cells[mine] is not Mark.FLAG], guess)


def play_turn(game: Game, turn: Turn) -> None:
    flags = set(game.position.flags)
    moves = [game.apply("flag", square) for square in turn.flag]
    for square in turn.probe:
        moves += [game.apply("unflag", square) if square in flags else None, game.apply("probe", square)]
    turn.moves = [move for move in moves if move]


def autoplay(game: Game) -> Iterator[Turn]:
    """Play to the end, yielding each turn once it has been played. Stops early if nothing can be decided."""
    agent = Agent(game.first_probe)
    while not game.is_over:
        turn = agent.turn(game.position)
        play_turn(game, turn)
        if not turn.moves:
            return
        yield turn
