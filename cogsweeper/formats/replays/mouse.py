"""The buttons of a classic game: which presses and releases make a probe, a flag or a chord, and count as clicks."""

import math

from cogsweeper.formats.replays.recorder import Recorder

PATH_PIXELS = 16  # to a square, whatever the game's own size


class Buttons:
    """Follows the state of the mouse buttons, and tells a Recorder of each move and click that they make."""

    def __init__(self, recorder: Recorder, has_question_marks: bool, left_click_chords: bool) -> None:
        self._recorder = recorder
        self._has_question_marks = has_question_marks
        self._left_click_chords = left_click_chords
        self.path = 0.0
        """How far the pointer has moved over the board since the first probe, in pixels."""
        self._pointer: tuple[float, float] | None = None
        self._has_begun = False
        self._left_is_down = False
        self._right_is_down = False
        self._is_chording = False
        """Both buttons, or shift and left, are down: the next release chords."""
        self._left_has_chorded = False
        """The left button is still down after a chord, so its release does nothing."""
        self._idle_right_press: tuple[int, float] | None = None
        """The square and time of a right press that did nothing. It is a click unless it turns out to start a chord."""
        self._question_marks: set[int] = set()

    def feed(self, code: str, x: float, y: float, time: float) -> None:
        """Take one RAWVF mouse event, at a place measured in squares.

        `lc` and `rc` press the left and right buttons, and `sc` is the left with shift. `lr`, `rr` and `mr` release
        the left, right and middle ones. Any other code only moves the pointer.
        """
        if self._recorder.game.is_over:
            return
        square = self._recorder.square_at(math.floor(x), math.floor(y))
        if square is not None:
            if self._has_begun and self._pointer:
                self.path += PATH_PIXELS * math.dist(self._pointer, (x, y))
            self._pointer = x, y
        if code in ("lc", "sc"):
            self._left_is_down = True
            self._left_has_chorded = False
            self._is_chording = self._right_is_down or code == "sc"
        elif code == "rc":
            self._right_is_down = True
            self._is_chording = self._left_is_down
            self._idle_right_press = None
            if square is not None and not self._left_is_down:
                self._right_click(square, time)
        elif code in ("lr", "rr", "mr"):
            self._release(code, square, time)

    def _release(self, code: str, square: int | None, time: float) -> None:
        """Let go of the left (`lr`), right (`rr`) or middle (`mr`) button, which may make a probe or a chord."""
        is_chord = self._is_chording or code == "mr"
        is_left_click = code == "lr" and not self._left_has_chorded
        self._is_chording = False
        if code == "lr":
            self._left_is_down = False
        if code == "rr":
            self._right_is_down = False
        self._left_has_chorded = self._left_is_down and (is_chord or self._left_has_chorded)
        if self._idle_right_press and not is_chord:
            self._recorder.count("right", *self._idle_right_press, is_idle=True)
        self._idle_right_press = None
        if not is_chord and not is_left_click:
            return

        move = None
        if square is not None:
            move = self._recorder.click("chord" if is_chord else "probe", square, time)
            if move is None and is_left_click and self._left_click_chords:
                move = self._recorder.click("chord", square, time)
        if move is not None:
            self._has_begun = True
        if self._has_begun:
            self._recorder.count("double" if is_chord else "left", square, time, is_idle=move is None)

    def _right_click(self, square: int, time: float) -> None:
        """Set or take off a flag. With question marks on, a flag turns into one, and the next click clears that."""
        if square in self._question_marks:
            self._question_marks.remove(square)
            self._recorder.count("right", square, time, is_idle=True)
        elif move := self._recorder.click("flag", square, time):
            self._recorder.count("right", square, time, is_idle=False)
            if move.type == "unflag" and self._has_question_marks:
                self._question_marks.add(square)
        else:
            self._idle_right_press = square, time
