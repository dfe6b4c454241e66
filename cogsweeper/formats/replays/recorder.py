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
        return y * self.grid.width + x if 0 <= x < self.grid.width and 0 <= y < self.grid.height else None

    def click(self, kind: MoveType, square: int, time: float | None = None) -> Move | None:
        """Make a move, if it changes anything. A `flag` on a flag takes it off."""
        self._clicks += 1
        if self._clicks > limits.RECORDED_CLICKS:
            raise InputError(f"the game has more than the limit of {limits.RECORDED_CLICKS:,} clicks")
        return self.game.apply(kind, square, time) or (
            self.game.apply("unflag", square, time) if kind == "flag" else None
        )

    def count(self, button: Button, square: int | None, time: float, is_idle: bool) -> None:
        """Note one click of the mouse. An idle one made no move."""
        mouse = self.mouse = self.mouse or Mouse(left=0, right=0, double=0)
        setattr(mouse, button, getattr(mouse, button) + 1)
        if is_idle:
            name = None if square is None else self.grid.name(square)
            mouse.idle.append(IdleClick(button=button, square=name, after=len(self.game.moves), time=time))

    def log(self, seconds: float | None = None) -> GameLog:
        log = self.game.log(with_layout=True)
        first = next((move for move in log.moves if move.shown), None)
        if first is not None and first.shown == {first.square: Mark.MINE}:
            log.header.first_probe = "any"  # a layout played again keeps no promise
        if log.end is not None:
            log.end.time, log.end.mouse = seconds, self.mouse
        return log
