"""AVF, RMV and EVF replays read in plain Python, for where ms-toollib's native code cannot run.

sweeping-view parses AVF and RMV. Only the mouse's events are taken, and played as those of a RAWVF file are.
"""

import re
from datetime import UTC
from importlib.util import find_spec
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.replays import evf
from cogsweeper.formats.replays.mouse import Buttons
from cogsweeper.formats.replays.mouse_recording import PREFLAG, MouseEvent, MouseRecording, WholeReads
from cogsweeper.formats.replays.recorder import Recorder
from cogsweeper.rulebook.rulebook import Rulebook

_RAWVF_CODES = {
    "move": "mv",
    "lmb_down": "lc",
    "lmb_up": "lr",
    "rmb_down": "rc",
    "rmb_up": "rr",
    "mmb_down": "mc",
    "mmb_up": "mr",
    "shift_lmb_down": "sc",
}
"""By the library's name for an event."""
_ARBITER_SQUARE_PIXELS = 16
_ARBITER_DATE = re.compile(r"\|[0-9]+\.[0-9]+\.[0-9]{4}\.")


def can_read(data: bytes, kind: str) -> bool:
    """Whether this format, in this file's version of it, can be read without native code."""
    if kind == "evf":
        return int.from_bytes(data[:1]) <= evf.NEWEST_VERSION
    return kind in ("avf", "rmv") and find_spec("sweeping_view") is not None


def recording_in(data: bytes, kind: str) -> MouseRecording | None:
    """What a replay holds. None if it is cut short or damaged."""
    read = {"avf": _read_avf, "rmv": _read_rmv, "evf": evf.read_evf}[kind]
    try:
        recording = read(data)
    except Exception:  # The library raises whatever a damaged file happens to lead to.
        return None
    are_mines_on_the_board = all(0 <= x < recording.width and 0 <= y < recording.height for x, y in recording.mines)
    return recording if recording.square_pixels and are_mines_on_the_board else None


def played(recording: MouseRecording, rules: Rulebook) -> Recorder:
    """A recorder that has been through the recording's clicks on its layout."""
    if len(recording.events) > limits.GAME_EVENTS:
        raise InputError(f"has more than the limit of {limits.GAME_EVENTS:,} events")
    mines = frozenset(y * recording.width + x for x, y in recording.mines)
    recorder = Recorder(Layout(make_grid(recording.width, recording.height, rules), mines, rules))
    buttons = Buttons(recorder, recording.has_question_marks, left_click_chords=False)
    for event in recording.events:
        x, y = event.x / recording.square_pixels, event.y / recording.square_pixels
        codes = ("rc", "rr") if event.code == PREFLAG else (event.code,)
        for code in codes:
            buttons.feed(code, x, y, event.milliseconds / 1000)
    if recorder.mouse:
        recorder.mouse.path = buttons.path
    return recorder


def _read_avf(data: bytes) -> MouseRecording:
    """Arbiter counts rows and columns from 1, and writes a local time, which is taken as UTC."""
    from sweeping_view.avf import AVFReplay

    video = AVFReplay(WholeReads(data))
    mines = [(column - 1, row - 1) for row, column in video.mines]
    began = video.boardgen_time.replace(tzinfo=UTC).timestamp() if _ARBITER_DATE.search(video.ts_info) else 0
    return _recording_of(video, mines, _ARBITER_SQUARE_PIXELS, began)


def _read_rmv(data: bytes) -> MouseRecording:
    from sweeping_view.rmv import RMVReplay

    video = RMVReplay(WholeReads(data))
    mines = [(column, row) for row, column in video.mines]
    return _recording_of(video, mines, video.square_size, float(video.timestamp_boardgen))


def _recording_of(video: Any, mines: list[tuple[int, int]], square_pixels: int, began: float) -> MouseRecording:
    """`video` is the library's object for a replay."""
    preflags = getattr(video, "preflags", ())
    events = [MouseEvent(PREFLAG, column * square_pixels, row * square_pixels, 0) for row, column in preflags]
    for event in video.events:
        if event["type"] == "mouse" and event["gametime"] >= 0:
            events.append(MouseEvent(_RAWVF_CODES[event["subtype"]], event["xpos"], event["ypos"], event["gametime"]))
    return MouseRecording(
        width=video.cols,
        height=video.rows,
        mines=mines,
        square_pixels=square_pixels,
        events=events,
        has_question_marks=video.properties["questionmarks"],
        is_classic_mode=video.properties.get("mode", "normal") == "normal",
        began=began,
    )
