"""AVF, RMV and EVF replays read in plain Python, by sweeping-view, for where ms-toollib's native code cannot run.

That library gives only the mouse's events, so they are played here as those of a RAWVF file are.
"""

import io
import re
from datetime import UTC
from typing import Any, NamedTuple

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.replays.mouse import Buttons
from cogsweeper.formats.replays.recorder import Recorder
from cogsweeper.rulebook.rulebook import Rulebook

_EVF_VERSION = 3
"""The only one that the library reads."""
_RAWVF_CODES = {
    "move": "mv",
    "lmb_down": "lc",
    "lmb_up": "lr",
    "rmb_down": "rc",
    "rmb_up": "rr",
    "mmb_down": "mc",
    "mmb_up": "mr",
    "shift_lmb_down": "sc",
    "chord": "sc",
}
"""By the library's name for an event. In an EVF file, `chord` is the press that puts both buttons down."""
_EITHER_WAY_CODES = {"lmb": ("lc", "lr"), "rmb": ("rc", "rr"), "mmb": ("mc", "mr")}
"""The events of an EVF file that press a button if it is up, and release it if it is down."""
_ARBITER_SQUARE_PIXELS = 16
_EVF_WITHOUT_QUESTION_MARKS = 0b1000_0000  # in the third byte, which the library misreads
_ARBITER_DATE = re.compile(r"\|[0-9]+\.[0-9]+\.[0-9]{4}\.")


class PlayedVideo(NamedTuple):
    recorder: Recorder
    began: float
    """In seconds since 1970, or 0 if the file does not say."""
    is_classic_mode: bool


class _WholeReads(io.BytesIO):
    """Refuses to read past its end. The library would wait there for ever for a byte that it is looking for."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size is not None and len(data) < size:
            raise EOFError
        return data


def can_read(data: bytes, kind: str) -> bool:
    """Whether the library knows this format, and this file's version of it."""
    return kind in ("avf", "rmv") or (kind == "evf" and data[:1] == bytes([_EVF_VERSION]))


def played_video(data: bytes, kind: str, rules: Rulebook) -> PlayedVideo | None:
    """A replay with its clicks played on its layout. None if it is cut short or damaged."""
    video = _parsed(data, kind)
    if video is None:
        return None
    if len(video.events) > limits.GAME_EVENTS:
        raise InputError(f"has more than the limit of {limits.GAME_EVENTS:,} events")
    first_line = 1 if kind == "avf" else 0
    places = [(column - first_line, row - first_line) for row, column in video.mines]
    square_pixels = _square_pixels(video, kind)
    if not square_pixels or not all(0 <= x < video.cols and 0 <= y < video.rows for x, y in places):
        return None
    mines = frozenset(y * video.cols + x for x, y in places)
    recorder = Recorder(Layout(make_grid(video.cols, video.rows, rules), mines, rules))
    has_question_marks = video.properties["questionmarks"]
    if kind == "evf":
        has_question_marks = not data[2] & _EVF_WITHOUT_QUESTION_MARKS
    buttons = Buttons(recorder, has_question_marks, left_click_chords=False)
    _play(video, buttons, square_pixels)
    if recorder.mouse:
        recorder.mouse.path = buttons.path
    return PlayedVideo(recorder, _began(video, kind), video.properties.get("mode", "normal") == "normal")


def _parsed(data: bytes, kind: str) -> Any:
    """The library's object for a replay, or None if it cannot read the file."""
    from sweeping_view import avf, evf, rmv

    reader = {"avf": avf.AVFReplay, "evf": evf.EVFReplay, "rmv": rmv.RMVReplay}[kind]
    try:
        return reader(_WholeReads(data))
    except Exception:  # The library raises whatever a damaged file happens to lead to.
        return None


def _square_pixels(video: Any, kind: str) -> int:
    """The side of a square, in the pixels that the mouse's places are given in."""
    if kind == "avf":
        return _ARBITER_SQUARE_PIXELS
    return int(video.square_size if kind == "rmv" else video.cell_size)


def _play(video: Any, buttons: Buttons, square_pixels: int) -> None:
    """Feed the flags that were set before the first probe, and then each event of the mouse, to the buttons."""
    for row, column in getattr(video, "preflags", ()):
        _right_click(buttons, column, row, 0.0)
    pressed: set[str] = set()
    for event in video.events:
        if event["type"] != "mouse" or event["gametime"] < 0:
            continue
        name, seconds = event["subtype"], event["gametime"] / 1000
        x, y = event["xpos"] / square_pixels, event["ypos"] / square_pixels
        if name == "preflag":
            _right_click(buttons, x, y, seconds)
            continue
        if name in _EITHER_WAY_CODES:
            press, release = _EITHER_WAY_CODES[name]
            code = release if press in pressed else press
        else:
            code = _RAWVF_CODES[name]
        if code.endswith("c"):
            pressed.add(code)
        else:
            pressed.discard(f"{code[0]}c")
        buttons.feed(code, x, y, seconds)


def _right_click(buttons: Buttons, x: float, y: float, seconds: float) -> None:
    for code in ("rc", "rr"):
        buttons.feed(code, x, y, seconds)


def _began(video: Any, kind: str) -> float:
    """When the game began, in seconds since 1970. Arbiter writes a local time, which is taken as UTC."""
    if kind == "rmv":
        return float(video.timestamp_boardgen)
    if kind == "evf":
        return int(video.start_ts) / 1e6 if video.start_ts.isdecimal() else 0
    if not _ARBITER_DATE.search(video.ts_info):
        return 0
    return float(video.boardgen_time.replace(tzinfo=UTC).timestamp())
