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
from cogsweeper.guessing.guess import choose_guess, first_guess
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.effort import effort_of
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.steps import Step, mines_by, safe_by

_SINGLE_CLUE_ENGINES = frozenset({"zero", "binary"})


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
    recalled: list[Step] = field(default_factory=list)
    """Those of the steps that prove only what an earlier turn proved of the unknowns, since no board shows that."""


class Agent:
    """Remembers the mines that it has proven in one game, so that it says each thing once."""

    def __init__(self, promise: FirstProbe = "safe", explains: bool = True) -> None:
        """`promise` is what the game guarantees about the first probe. Unless it `explains`, turns have no steps."""
        self.promise = promise
        self.explains = explains
        self.mines: set[int] = set()
        self._settled_options: set[str] = set()
        self._assessment: Assessment | None = None

    def turn(self, position: Position) -> Turn:
        """The easy moves if there are any, as a player would take them; else all the hard ones; else a guess."""
        if first := first_guess(position, self.promise):
            return Turn(position, [], [position.geometry.find(first.square)], [], first)
        with_mines = replace(position, trust_flags=False).showing(dict.fromkeys(self.mines, Mark.MINE))
        turn = self._turn_with_proofs(with_mines) if self.explains else self._turn_without_proofs(with_mines)
        self.mines.update(turn.flag)
        turn.recalled = list(filter(self._is_recalled, turn.steps))
        self._settled_options.update(option for step in turn.steps for option in (*step.chosen, *step.excluded))
        turn.flag = [mine for mine in turn.flag if position.cells[mine] is not Mark.FLAG]
        if not turn.probe:
            turn.guess = turn.guess or choose_guess(position, None, None, self.promise, self.mines)
            turn.probe = [position.geometry.find(turn.guess.square)] if turn.guess else []
        return turn

    def play(self, game: Game, time: float | None = None) -> Turn:
        """Takes one turn in a game of our own, and returns it with the game's reports."""
        turn = self.turn(game.position)
        play_turn(game, turn, time)
        return turn

    def _is_recalled(self, step: Step) -> bool:
        """Whether a step settles no square, and only such options as earlier turns have settled."""
        options = {*step.chosen, *step.excluded}
        return bool(options) and options <= self._settled_options and not (step.safe or step.mines)

    def _turn_with_proofs(self, position: Position) -> Turn:
        """What single clues prove, if that includes a safe square; else all that can be proved, and any guess."""
        steps = prove(position, engines=_SINGLE_CLUE_ENGINES).steps
        guess = None
        if not any(step.safe for step in steps):
            explanation = advise(position, ALL_ENGINES, promise=self.promise)
            if not explanation.consistent:
                raise ImpossibleBoardError(explanation.findings[0].text)
            steps = explanation.steps
            guess = explanation.guess
        find = position.geometry.find
        safe = list(map(find, safe_by(steps)))
        mines = list(map(find, mines_by(steps)))
        return Turn(position, steps, probe=safe, flag=mines, guess=guess)

    def _turn_without_proofs(self, position: Position) -> Turn:
        """Every square that the solver finds certain, and a guess if none of them is safe."""
        found = Assessment(position, self._assessment)
        self._assessment = found
        if found.consistent is False:
            raise ImpossibleBoardError("no layout fits this board")
        turn = Turn(position, [], sorted(found.safe), sorted(found.mines))
        if not found.safe and found.odds:
            turn.guess = choose_guess(position, found.odds.by_square, found.odds.error, self.promise)
        return turn


def play_turn(game: Game, turn: Turn, time: float | None = None) -> None:
    """Place a turn's flags and make its probes, and record the game's reports in `turn.moves`."""
    turn.moves = [move for square in turn.flag if (move := game.apply("flag", square, time))]
    for square in turn.probe:
        turn.moves += game.probe_through_flag(square, time)


def autoplay(game: Game, explains: bool = True, agent: Agent | None = None) -> Iterator[Turn]:
    """Play to the end, yielding each turn once it has been played. A seed gives the same game in every build."""
    agent = agent or Agent(game.first_probe, explains)
    while not game.is_over:
        with effort_of(game.seed):
            turn = agent.play(game)
        if not turn.moves:
            return
        yield turn
