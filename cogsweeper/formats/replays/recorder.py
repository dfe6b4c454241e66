"""Clicks on a known layout, turned into a game log by playing them in our own engine."""

from typing import Literal

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.log import GameLog, IdleClick, Mouse, Move, MoveType

Button = Literal["left", "right", "double"]


class Recorder:
    def __init__(self, layout: Layout) -> None:
        self.game = Game.on_layout(layout, "safe")
        self.grid = self.game.grid
        self.mouse: Mouse | None = None
        """What the mouse did, once a reader has noted any of it."""
        self._clicks = 0

    def square_at(self, x: int, y: int) -> int | None:
        """The square at a column and row that count from 0, or None if that is off the board."""
        return y * self.grid.width + x if 0 <= x < self.grid.width and 0 <= y < self.grid.height else None

    def click(self, kind: MoveType, square: int, time: float | None = None) -> Move | None:
        """Make a move and return it, or return None if it would change nothing. A `flag` on a flag takes it off."""
        self._clicks += 1
        if self._clicks > limits.RECORDED_CLICKS:
            raise InputError(f"the game has more than the limit of {limits.RECORDED_CLICKS:,} clicks")
        move = self.game.apply(kind, square, time)
        if move is None and kind == "flag":
            move = self.game.apply("unflag", square, time)
        return move

    def count(self, button: Button, square: int | None, time: float, is_idle: bool) -> None:
        """Add one click to the count of its button. An idle click, which made no move, is also listed."""
        if self.mouse is None:
            self.mouse = Mouse(left=0, right=0, double=0)
        setattr(self.mouse, button, getattr(self.mouse, button) + 1)
        if is_idle:
            name = None if square is None else self.grid.name(square)
            self.mouse.idle.append(IdleClick(button=button, square=name, after=len(self.game.moves), time=time))

    def log(self, seconds: float | None = None) -> GameLog:
        """The log of the game so far, ending with its layout, its length in seconds and what the mouse did."""
        log = self.game.log(with_layout=True)
        first_probe = next((move for move in log.moves if move.shown), None)
        if first_probe is not None and first_probe.shown == {first_probe.square: Mark.MINE}:
            log.header.first_probe = "any"  # When a layout is played again, even the first probe can hit a mine.
        if log.end is not None:
            log.end.time = seconds
            log.end.mouse = self.mouse
        return log
