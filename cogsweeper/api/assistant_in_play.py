"""The assistant and the agent beside a game that is being played in this process. They are shown only its position."""

from cogsweeper.agent.advice import advise
from cogsweeper.agent.autoplay import Agent
from cogsweeper.game.engine import Game
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.bayes_updates import Follower
from cogsweeper.trace.explanation import Odds
from cogsweeper.trace.steps import safe_by
from cogsweeper.trace.update import Update


def agent_for(game: Game) -> Agent:
    """An agent that can take turns in this game. It remembers what it proves, so make a new one after an undo."""
    return Agent(game.first_probe)


def probe_proven_squares(game: Game, engines: frozenset[str]) -> list[str]:
    """Probe each square that these engines prove safe in the present position, and return the names of those probed.

    The player's flags are left alone, even wrong ones.
    """
    probed = []
    for name in safe_by(prove(game.position, engines=engines).steps):
        if game.apply("probe", game.grid.find(name)):
            probed.append(name)
    return probed


def odds_in_play(game: Game, engines: frozenset[str]) -> Odds | None:
    """The odds of the game's present position; None if they are undecided."""
    return advise(game.position, engines, guess=False, promise=game.first_probe).odds


class OddsFollower:
    """Keeps up with a game in play, undone moves included, and says by Bayes' rule how each move changed the odds."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._moves_followed = 0
        self._catch_up()

    def updates(self, explain: bool = True) -> list[Update]:
        """The updates of the odds for the moves made since the last call."""
        if len(self.game.moves) < self._moves_followed:
            self._catch_up()
        moves = self.game.moves[self._moves_followed :]
        self._moves_followed = len(self.game.moves)
        updates = (self._follower.follow(move.square, move.shown or {}, explain) for move in moves)
        return [update for update in updates if update]

    def _catch_up(self) -> None:
        """Start again from the beginning of the game, and follow all its moves so far without reporting them."""
        self._follower = Follower(self.game.start, self.game.first_probe)
        self._moves_followed = 0
        self.updates(explain=False)
