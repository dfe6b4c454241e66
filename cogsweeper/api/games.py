"""Starting, playing and saving games."""

import os
from collections.abc import Iterable
from pathlib import Path

from cogsweeper.agent.autoplay import Turn, autoplay
from cogsweeper.api.positions import Place
from cogsweeper.api.saved_games import Saver
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.display import Displayable
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.options_and_result import Reading
from cogsweeper.formats.position_or_layout import layout_in
from cogsweeper.game import engine
from cogsweeper.game.dealer import require_dealable
from cogsweeper.game.levels import FIRST_PROBES, LEVELS, FirstProbe, parse_level
from cogsweeper.game.log import GameLog, MoveType, Outcome
from cogsweeper.game.playable_totals import offering_a_total
from cogsweeper.game.playback import opened_game
from cogsweeper.game.resuming import resumed
from cogsweeper.rulebook.language import LanguageName
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulecheck.soundness import require_sound
from cogsweeper.solver.effort import effort_of, random_seed

__all__ = [
    "FIRST_PROBES",
    "LEVELS",
    "Game",
    "GameInPlay",
    "Turn",
    "autoplay",
    "game_from",
    "log_in",
    "mines_are_redealt",
    "new_game",
    "random_seed",
    "require_playable",
]

GameInPlay = engine.Game
"""A game as the engine runs it, for the terminal and the app. `Game` is the one for users' programs."""
Report = dict[str, int | str]
"""What a move uncovered: each square's name with its number, or "*" for a mine."""


class Game(Displayable):
    """A game to play from Python. Its mines stay hidden until it is over."""

    def __init__(
        self,
        level: str = "beginner",
        seed: int | str | None = None,
        rules: Reference | Iterable[Reference] = (),
        *,
        first_probe: FirstProbe = "safe",
        no_guess: bool = False,
        language: LanguageName | None = None,
    ) -> None:
        """The same seed and first probe deal the same board. Hints, proofs and reviews of it are in `language`."""
        self.seed = random_seed() if seed is None else seed
        self._game = new_game(level, self.seed, rules, first_probe, no_guess, language)
        self._saver = Saver(self._game)

    def __repr__(self) -> str:
        return f"<Game {self._game.level}, {self.result}>"

    @property
    def position(self) -> Position:
        """The `Position` as it now stands."""
        return self._game.position

    @property
    def result(self) -> Outcome:
        """`won`, `lost` or `unfinished`."""
        return self._game.result

    def probe(self, square: Place) -> Report:
        """Uncover a square, and return all that this showed, by square."""
        return self._move("probe", square)

    def chord(self, square: Place) -> Report:
        """Probe the squares round a number whose mines are all flagged, and return what they showed."""
        return self._move("chord", square)

    def flag(self, square: Place) -> None:
        """Put a flag on a covered square, or take it off."""
        is_flagged = self.position.cells[self._game.grid.find(square)] is Mark.FLAG
        self._move("unflag" if is_flagged else "flag", square)

    def undo(self) -> None:
        """Take back the last move."""
        self._game.undo()

    def autoplay(self) -> Outcome:
        """Let the agent play to the end."""
        for _ in autoplay(self._game, explains=False):
            pass
        return self.result

    def log(self) -> GameLog:
        return self._game.log()

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Add the game to the log at `path`, with the mines, so that `cogsweeper play` can go on with it.

        Saving again brings it up to date there. A game with no move adds nothing. A file that is not a log is replaced
        only with `force`.
        """
        self._saver.save(Path(path), force)

    def _move(self, kind: MoveType, square: Place) -> Report:
        """Make a move, and return the squares that it uncovered. Raises InputError once the game is over."""
        if self._game.is_over:
            raise InputError(f"the game is {self.result} already")
        move = self._game.apply(kind, self._game.grid.find(square))
        shown = move.shown if move and move.shown else {}
        return {name: value if isinstance(value, int) else str(value) for name, value in shown.items()}


def new_game(
    level: str,
    seed: int | str,
    rules: Reference | Iterable[Reference],
    first_probe: FirstProbe,
    no_guess: bool,
    language: LanguageName | None = None,
) -> GameInPlay:
    """A game with no move made. Raises InputError for settings under which none can be dealt or played."""
    if first_probe not in FIRST_PROBES:
        raise InputError(f"{option('first_probe')} is one of {', '.join(FIRST_PROBES)}, not {quoted(first_probe)}")
    rulebook = load_rules(as_references(rules)).in_language(language)
    with offering_a_total(str(level), rulebook, first_probe):
        game = engine.Game(parse_level(str(level)), rulebook, seed, first_probe)
        require_playable(game)
    if no_guess:
        from cogsweeper.puzzles.no_guess import no_guess_game

        return no_guess_game(game.level, game.rules, seed, first_probe)
    return game


def require_playable(game: GameInPlay) -> None:
    """Refuse a new game that could not be dealt, or not be played."""
    require_sound(game.rules)
    if game.rules.clue.covered:
        raise InputError("under these rules a probe shows no number, so generate a puzzle and play that")
    with effort_of(game.seed):
        require_dealable(game.position, game.first_probe)


def game_from(reading: Reading, moves: int | None = None, seed: int = 0) -> GameInPlay:
    """A game to go on with: a saved one, after so many of its `moves`, or a layout or puzzle at its start."""
    require_sound(reading.rules)
    if isinstance(reading.content, GameLog):
        return resumed(reading.content, reading.rules, seed, moves)
    layout = layout_in(reading, solve=True)
    if layout is None:
        raise InputError("this position has no single solution, so it cannot be played; try explain")
    return opened_game(layout)


def log_in(reading: Reading) -> GameLog | None:
    """The saved game that a file holds. None if it holds a layout or a position."""
    return reading.content if isinstance(reading.content, GameLog) else None


def mines_are_redealt(log: GameLog) -> bool:
    """Whether going on with a saved game needs a new layout, since it shows squares but does not list its mines."""
    lists_mines = log.end is not None and log.end.mines is not None
    return not lists_mines and any(move.shown for move in log.moves)
