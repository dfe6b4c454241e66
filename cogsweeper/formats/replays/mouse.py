"""The buttons of a classic game: which presses and releases make a probe, a flag or a chord."""

from cogsweeper.formats.replays.recorder import Recorder


class Mouse:
    def __init__(self, recorder: Recorder, marks: bool, super_click: bool) -> None:
        self.recorder, self.marks, self.super_click = recorder, marks, super_click
        self._left = self._right = False
        self._chording = False
        """Both buttons, or shift and left, are down: the next release chords."""
        self._spent = False
        """The left button is still down after a chord, so its release does nothing."""
        self._questioned: set[int] = set()

    def feed(self, code: str, square: int | None, time: float) -> None:
        """One RAWVF event. `square` is None off the board."""
        if code in ("lc", "sc"):
            self._left, self._spent, self._chording = True, False, self._right or code == "sc"
        elif code == "rc":
            self._right, self._chording = True, self._left
            if square is not None and not self._left:
                self._mark(square, time)
        elif code in ("lr", "rr", "mr"):
            self._release(code, square, time)

    def _release(self, code: str, square: int | None, time: float) -> None:
        chords, probes = self._chording or code == "mr", code == "lr" and not self._spent
        self._left, self._right = self._left and code != "lr", self._right and code != "rr"
        self._spent = self._left and (chords or self._spent)
        self._chording = False
        if square is None:
            return
        if chords or (probes and not self.recorder.click("probe", square, time) and self.super_click):
            self.recorder.click("chord", square, time)

    def _mark(self, square: int, time: float) -> None:
        """A question mark changes nothing that matters, except what the next right click does."""
        if square in self._questioned:
            self._questioned.remove(square)
        elif (move := self.recorder.click("flag", square, time)) and move.type == "unflag" and self.marks:
            self._questioned.add(square)
