"""Starting, playing and saving games."""

import os
import random
from collections.abc import Iterable
from pathlib import Path

from cogsweeper.api.positions import Place
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.display import Shown
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.files import LOG, read_text, require_writable, write_file
from cogsweeper.formats.options_and_result import Reading
from cogsweeper.formats.position_or_layout import layout_in
from cogsweeper.game import engine
from cogsweeper.game.dealer import require_dealable
from cogsweeper.game.levels import FIRST_PROBES, FirstProbe, parse_level
from cogsweeper.game.log import GameLog, MoveType, Outcome
from cogsweeper.game.playback import opened_game
from cogsweeper.game.resuming import resumed
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulecheck.soundness import require_sound

Report = dict[str, int | str]
"""What a move uncovered: each square's name with its number, or "*" for a mine."""


class Game(Shown):
    """A game to play from Python. Its mines stay hidden until it is over."""

    def __init__(
        self,
        level: str = "beginner",
        seed: int | str | None = None,
        rules: Reference | Iterable[Reference] = (),
        *,
        first_probe: FirstProbe = "safe",
        no_guess: bool = False,
    ) -> None:
        """The same seed and first probe deal the same board."""
        self.seed = random_seed() if seed is None else seed
        self._game = new_game(level, self.seed, rules, first_probe, no_guess)

    def __repr__(self) -> str:
        return f"<Game {self._game.level}, {self.result}>"

    @property
    def position(self) -> Position:
        return self._game.position

    @property
    def result(self) -> Outcome:
        """`won`, `lost` or `unfinished`."""
        return self._game.result

    def probe(self, square: Place) -> Report:
        return self._move("probe", square)

    def chord(self, square: Place) -> Report:
        return self._move("chord", square)

    def flag(self, square: Place) -> None:
        """Put a flag on a covered square, or take it off."""
        is_flagged = self.position.cells[self._game.grid.find(square)] is Mark.FLAG
        self._move("unflag" if is_flagged else "flag", square)

    def undo(self) -> None:
        self._game.undo()

    def autoplay(self) -> Outcome:
        """Let the agent play to the end."""
        from cogsweeper.agent.autoplay import autoplay

        for _ in autoplay(self._game, explains=False):
            pass
        return self.result

    def log(self) -> GameLog:
        return self._game.log()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log, with the mines, so that `cogsweeper play` can go on with it."""
        Saver(self._game).save(Path(path))

    def _move(self, kind: MoveType, square: Place) -> Report:
        if self._game.is_over:
            raise InputError(f"the game is {self.result} already")
        move = self._game.apply(kind, self._game.grid.find(square))
        shown = move.shown if move and move.shown else {}
        return {name: value if isinstance(value, int) else str(value) for name, value in shown.items()}


def random_seed() -> int:
    return random.randrange(1_000_000)


def new_game(
    level: str, seed: int | str, rules: Reference | Iterable[Reference], first_probe: FirstProbe, no_guess: bool
) -> engine.Game:
    if first_probe not in FIRST_PROBES:
        raise InputError(f"{option('first_probe')} is one of {', '.join(FIRST_PROBES)}, not {quoted(first_probe)}")
    game = engine.Game(parse_level(str(level)), load_rules(as_references(rules)), seed, first_probe)
    require_playable(game)
    if no_guess:
        from cogsweeper.puzzles.no_guess import no_guess_game

        return no_guess_game(game.level, game.rules, seed, first_probe)
    return game


def require_playable(game: engine.Game) -> None:
    """Refuse a new game that could not be dealt, or not be played."""
    require_sound(game.rules)
    if game.rules.clue.covered:
        raise InputError("under these rules a probe shows no number, so generate a puzzle and play that")
    require_dealable(game.position, game.first_probe)


def game_from(reading: Reading, moves: int | None = None, seed: int = 0) -> engine.Game:
    """A game to go on with: a saved one, after so many of its `moves`, or a layout or puzzle at its start."""
    require_sound(reading.rules)
    if isinstance(reading.content, GameLog):
        return resumed(reading.content, reading.rules, seed, moves)
    layout = layout_in(reading, solve=True)
    if layout is None:
        raise InputError("this position has no single solution, so it cannot be played; try explain")
    return opened_game(layout)


class Saver:
    """Writes a game's log. Into the log that it was resumed from, it writes without losing a line of play."""

    def __init__(self, game: engine.Game, source: str | Path | None = None, log: GameLog | None = None) -> None:
        self._game, self._moves_read = game, list(game.moves)
        self._source = source if source and log and log.lines and os.path.isfile(source) else None
        self._log = log
        self._old = read_text(self._source).split("\n") if self._source else []

    def require_writable(self, path: str | Path) -> None:
        require_writable(path, LOG, self._is_source(path))

    def save(self, path: str | Path) -> None:
        log = self._game.log(with_layout=True)
        is_source = self._is_source(path)
        write_file(path, self._among_the_old(log) if is_source else log.text(), keeps_old=is_source)

    def _is_source(self, path: str | Path) -> bool:
        """A log kept as one JSON array has no lines to write between."""
        if self._source is None or "".join(self._old).lstrip().startswith("["):
            return False
        return os.path.exists(path) and os.path.samefile(path, self._source)

    def _among_the_old(self, log: GameLog) -> str:
        assert self._log is not None
        old, lines, read = list(self._old), self._log.lines, len(self._moves_read)
        new = log.text().splitlines()
        if log.moves[:read] != self._moves_read:
            # Moves were taken back, so this is another game. It goes first, to be the one that is resumed next.
            old[lines[0] - 1 : lines[0] - 1] = new
        elif log.moves[read:]:
            old[lines[-1] - 1 if self._log.end else lines[-1] : lines[-1]] = new[1 + read :]
        return "\n".join(old).rstrip("\n") + "\n"
