"""The buttons of a classic game: which presses and releases make a probe, a flag or a chord, and count as clicks."""

import math

from cogsweeper.formats.replays.recorder import Recorder

PATH_PIXELS = 16  # to a square, whatever the game's own size


class Buttons:
    def __init__(self, recorder: Recorder, marks: bool, super_click: bool) -> None:
        self.recorder, self.marks, self.super_click = recorder, marks, super_click
        self.path = 0.0
        self._place: tuple[float, float] | None = None
        self._has_begun = self._left = self._right = False
        self._chording = False
        """Both buttons, or shift and left, are down: the next release chords."""
        self._spent = False
        """The left button is still down after a chord, so its release does nothing."""
        self._idle_press: tuple[int, float] | None = None
        """A right press that did nothing. It is a click unless it turns out to be the start of a chord."""
        self._questioned: set[int] = set()

    def feed(self, code: str, x: float, y: float, time: float) -> None:
        """One RAWVF event, at a place measured in squares."""
        if self.recorder.game.is_over:
            return
        square = self.recorder.square_at(math.floor(x), math.floor(y))
        if square is not None:
            if self._has_begun and self._place:
                self.path += PATH_PIXELS * math.dist(self._place, (x, y))
            self._place = x, y
        if code in ("lc", "sc"):
            self._left = True
            self._spent = False
            self._chording = self._right or code == "sc"
        elif code == "rc":
            self._right, self._chording, self._idle_press = True, self._left, None
            if square is not None and not self._left:
                self._mark(square, time)
        elif code in ("lr", "rr", "mr"):
            self._release(code, square, time)

    def _release(self, code: str, square: int | None, time: float) -> None:
        chords, probes = self._chording or code == "mr", code == "lr" and not self._spent
        self._left = self._left and code != "lr"
        self._right = self._right and code != "rr"
        self._spent = self._left and (chords or self._spent)
        idle_press, self._idle_press, self._chording = self._idle_press, None, False
        if idle_press and not chords:
            self.recorder.count("right", *idle_press, is_idle=True)
        if chords or probes:
            move = None if square is None else self.recorder.click("chord" if chords else "probe", square, time)
            if move is None and square is not None and probes and self.super_click:
                move = self.recorder.click("chord", square, time)
            self._has_begun = self._has_begun or move is not None
            if self._has_begun:
                self.recorder.count("double" if chords else "left", square, time, is_idle=move is None)

    def _mark(self, square: int, time: float) -> None:
        """A question mark changes nothing that matters, except what the next right click does."""
        if square in self._questioned:
            self._questioned.remove(square)
            self.recorder.count("right", square, time, is_idle=True)
        elif move := self.recorder.click("flag", square, time):
            self.recorder.count("right", square, time, is_idle=False)
            if move.type == "unflag" and self.marks:
                self._questioned.add(square)
        else:
            self._idle_press = square, time
