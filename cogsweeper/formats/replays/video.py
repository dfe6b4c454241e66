"""The binary replays of Arbiter, Viennasweeper, Metasweeper and Clone, read by ms-toollib in a child process."""

import json
import os
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.replays.recorder import Recorder

PROGRAMS = {"avf": "Arbiter", "rmv": "Viennasweeper", "evf": "Metasweeper", "mvf": "Minesweeper Clone"}
_ARBITER_STAMP = re.compile(rb"\[[0-3]\|[\w.|]{8}")


def video_kind(data: bytes, name: str) -> str | None:
    """By content. The name is asked only about bytes that show no sign of any format."""
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith((b"\x11Minesweeper Clone", b"\x11M")):
        return "mvf"
    if len(data) > 6 and 3 <= data[5] <= 6 and _ARBITER_STAMP.search(data, 0, 140_000):
        return "avf"
    if len(data) > 20 and 1 <= data[0] <= 9 and 0 in data[:60]:
        return "evf"
    suffix = name.lower().rpartition(".")[2]
    return suffix if suffix in PROGRAMS else None


def read_video(data: bytes, kind: str, options: ReadOptions) -> Reading:
    game = _from_child(data, kind)
    rules = options.rulebook()
    recorder = Recorder(Layout(make_grid(game["width"], game["height"], rules), frozenset(game["mines"]), rules))
    for is_flag, x, y, time in game["clicks"]:
        square = recorder.square_at(x, y)
        if square is not None and not recorder.click("flag" if is_flag else "probe", square, round(time, 3)):
            recorder.click("chord", square, round(time, 3))
    notes = []
    if game["mode"] != 0:
        notes.append("The game was not in classic mode, but it is read by the classic rules.")
    if game["won"] != (recorder.game.result == "won"):
        notes.append("The file's own result differs from what its clicks lead to; it may be damaged.")
    return Reading(recorder.log(), f"a replay from {PROGRAMS[kind]}", notes, rules)


def _from_child(data: bytes, kind: str) -> Any:
    what = f"this {PROGRAMS[kind]} replay ({kind.upper()})"
    if find_spec("ms_toollib") is None:
        raise InputError(f"{what} needs the package ms-toollib, which is not installed; RAWVF files need nothing")
    script = Path(__file__).with_name("video_child.py")
    search_path = json.dumps([os.path.abspath(folder) for folder in sys.path])
    command = [sys.executable, "-I", "-S", str(script), kind, str(limits.VIDEO_BYTES), search_path]
    try:
        # On a bad file the library writes crash.log into its current folder.
        with tempfile.TemporaryDirectory(prefix="cogsweeper-", ignore_cleanup_errors=True) as folder:
            done = subprocess.run(
                command, input=data, capture_output=True, cwd=folder, timeout=limits.VIDEO_SECONDS, check=True
            )
        return json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        raise InputError(f"{what} could not be read in {limits.VIDEO_SECONDS} seconds; it may be damaged") from None
    except (subprocess.CalledProcessError, ValueError, IndexError):
        older = ", or from a version other than 0.97" if kind == "mvf" else ""
        raise InputError(f"{what} cannot be read: it is cut short or damaged{older}") from None
    except OSError as error:
        raise InputError(f"{what} cannot be read, since its reader did not start: {error.strerror}") from None
