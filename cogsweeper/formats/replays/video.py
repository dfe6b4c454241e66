"""The binary replays of Arbiter, Viennasweeper, Metasweeper and Clone, read by ms-toollib in a child process.

Where that library is not to be had, as in a browser, `plain_video.py` reads most of them.
"""

import json
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.replays import plain_video
from cogsweeper.formats.replays.dates import date_from_unix_time
from cogsweeper.formats.replays.recorder import Recorder

PROGRAMS = {"avf": "Arbiter", "rmv": "Viennasweeper", "evf": "Metasweeper", "mvf": "Minesweeper Clone"}
_ARBITER_STAMP = re.compile(rb"\[[0-3]\|[\w.|]{8}")
_CLONE_YEAR = re.compile(rb"\x11Minesweeper Clone.2004-(200[6-9])", re.S)
_ARBITER_HEAD_BYTES = 140_000  # The stamp follows the list of mines, which may be this long.
_CHILD_MEMORY_BYTES = 2**31  # Only a damaged file makes the library ask for this much.
_CONVERT = "Convert it to RAWVF, as the parsers of the Rawvf project do, and open that"


def video_kinds(data: bytes, name: str) -> list[str]:
    """The formats of replay (`avf`, `rmv`, `evf`, `mvf`) that a file may be in, likeliest first.

    An EVF file has only a weak signature, which old and damaged files share, so there the file's name is asked too.
    """
    if data.startswith(b"*rmv"):
        return ["rmv"]
    if data.startswith(b"\x11M"):
        return ["mvf"]
    has_arbiter_level = len(data) > 6 and data[5] in (3, 4, 5, 6)  # from beginner to custom
    if has_arbiter_level and _ARBITER_STAMP.search(data, 0, _ARBITER_HEAD_BYTES):
        return ["avf"]
    kinds = []
    starts_with_a_version = len(data) > 20 and 1 <= data[0] <= 9
    if starts_with_a_version and 0 in data[:60]:  # An EVF header has strings that end with a zero byte.
        kinds.append("evf")
    suffix = name.lower().rpartition(".")[2]
    if suffix in PROGRAMS and suffix not in kinds:
        kinds.append(suffix)
    return kinds


def read_video(data: bytes, kinds: list[str], options: ReadOptions) -> Reading:
    """The game in a binary replay, read in the first of these formats that works. The last one's error is raised."""
    for kind in kinds[:-1]:
        with suppress(InputError):
            return _read_as(data, kind, options)
    return _read_as(data, kinds[-1], options)


def _read_as(data: bytes, kind: str, options: ReadOptions) -> Reading:
    """The game in a binary replay of this format, got by playing its clicks on its layout."""
    if find_spec("ms_toollib") is None:
        return _read_in_plain_python(data, kind, options)
    game = _parse_in_child_process(data, kind)
    rules = options.rulebook()
    recorder = Recorder(Layout(make_grid(game["width"], game["height"], rules), frozenset(game["mines"]), rules))
    for click in game["clicks"]:
        square = recorder.square_at(click["x"], click["y"])
        time = click["time"]
        move = None
        if square is not None and click["move"]:
            # The child calls every click that uncovers squares a probe. On a number, it was a chord.
            move = recorder.click(click["move"], square, time) or recorder.click("chord", square, time)
        if click["button"]:
            recorder.count(click["button"], square, time, is_idle=move is None)
    if recorder.mouse:
        recorder.mouse.path = game["path"]
    log = recorder.log()
    log.header.played = date_from_unix_time(game["began"])
    notes = []
    if game["mode"] != 0:
        notes.append(rules.say("review.file.other_mode"))
    if game["won"] != (recorder.game.result == "won"):
        notes.append(rules.say("review.file.other_result"))
    return Reading(log, kind, notes, rules)


def _read_in_plain_python(data: bytes, kind: str, options: ReadOptions) -> Reading:
    """The same without ms-toollib. Raises InputError for a format or a version that only ms-toollib reads."""
    if not plain_video.can_read(data, kind):
        raise InputError(
            f"{_described(kind)} needs the package ms-toollib, which is not installed and cannot run in a browser. "
            "Convert the file to RAWVF, or install Cogsweeper on a computer and run `cogsweeper serve`, the same app"
        )
    rules = options.rulebook()
    recording = plain_video.recording_in(data, kind)
    if recording is None:
        raise InputError(f"{_described(kind)} cannot be read: {_why_unreadable(data, kind)}")
    log = plain_video.played(recording, rules).log()
    log.header.played = date_from_unix_time(recording.began)
    notes = [] if recording.is_classic_mode else [rules.say("review.file.other_mode")]
    return Reading(log, kind, notes, rules)


def _described(kind: str) -> str:
    return f"this {PROGRAMS[kind]} replay ({kind.upper()})"


def _parse_in_child_process(data: bytes, kind: str) -> Any:
    """Run `video_child.py` on a replay, and give the JSON that it prints. Any failure becomes an InputError."""
    what = _described(kind)
    library = find_spec("ms_toollib")
    assert library is not None and library.origin is not None
    script = Path(__file__).with_name("video_child.py")
    # The child sees Python's own modules and the library's folder, and nothing else of our import path.
    module = Path(library.origin).absolute()
    library_folder = module.parent.parent if library.submodule_search_locations else module.parent
    command = [sys.executable, "-I", "-S", str(script), kind, str(_CHILD_MEMORY_BYTES), str(library_folder)]
    try:
        # On a bad file the library writes crash.log into its current folder.
        with tempfile.TemporaryDirectory(prefix="cogsweeper-", ignore_cleanup_errors=True) as folder:
            done = subprocess.run(
                command, input=data, capture_output=True, cwd=folder, timeout=limits.VIDEO_SECONDS, check=True
            )
        return json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        cause = "it may be damaged, or this computer too busy"
        raise InputError(f"{what} could not be read in {limits.VIDEO_SECONDS} seconds; {cause}") from None
    except (subprocess.CalledProcessError, ValueError, IndexError):
        raise InputError(f"{what} cannot be read: {_why_unreadable(data, kind)}") from None
    except OSError as error:
        raise InputError(f"{what} cannot be read, since its reader did not start: {error.strerror}") from None


def _why_unreadable(data: bytes, kind: str) -> str:
    """The likely reason that the library could not read a replay, in words for the user.

    Minesweeper Clone 0.97 and later begin a file with a copyright line, whose last year tells the release.
    """
    if kind == "mvf" and (year := _CLONE_YEAR.match(data)):
        return f"it is from the {year[1].decode()} release of Clone, and only 0.97 is supported. {_CONVERT}"
    if kind == "mvf" and not data.startswith(b"\x11M"):
        return f"it is cut short or damaged, or from a Clone before 0.97, which is not supported. {_CONVERT}"
    return "it is cut short or damaged"
