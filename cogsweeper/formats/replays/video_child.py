"""Run as a script: reads a binary replay from standard input with ms-toollib, and prints its moves as JSON.

ms-toollib aborts the interpreter on a bad file, so this must never be imported by the program itself.
"""

import json
import sys
from typing import Any

FLAG_CHANGE, PROBE, CHORD, FATAL = 1, 2, 3, 4
"""The values of an event's `useful_level` in ms-toollib."""
MINE = -1


def game_in(data: bytes, kind: str) -> dict[str, Any]:
    """The layout, the clicks and the other facts of a replay, as plain values for JSON. `kind` is like `avf`."""
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.capitalize()}Video")(f"game.{kind}", data)
    video.parse()
    video.analyse()
    video.current_time = video.video_end_time + 1  # The library gives its figures as of this time.
    board = video.board
    values = [value for row in board for value in row]
    return {
        "width": len(board[0]),
        "height": len(board),
        "mines": [square for square, value in enumerate(values) if value == MINE],
        "mode": video.mode,
        "won": video.is_completed,
        "began": video.start_time / 1e6,
        "path": video.path,
        "clicks": _clicks(video),
    }


def _clicks(video: Any) -> list[dict[str, Any]]:
    """Each event of a replay that made a move or that the library counts as a click, with its square and time.

    The button is told by which of the library's running counts went up.
    """
    clicks: list[dict[str, Any]] = []
    before = dict.fromkeys(("left", "right", "double"), 0)
    for event in video.events:
        tally = event.key_dynamic_params
        now = {"left": tally.left, "right": tally.right, "double": tally.double}
        if now["right"] < before["right"]:  # The library takes back a right press that turned out to start a chord.
            last_right_click = next(click for click in reversed(clicks) if click["button"] == "right")
            last_right_click["button"] = None
        button = next((button for button in now if now[button] > before[button]), None)
        move = {FLAG_CHANGE: "flag", PROBE: "probe", CHORD: "probe", FATAL: "probe"}.get(event.useful_level)
        if button or move:
            mouse = event.event.unwrap_mouse()
            x, y = mouse.x // video.pix_size, mouse.y // video.pix_size
            clicks.append({"move": move, "button": button, "x": x, "y": y, "time": round(event.time, 3)})
        before = now
    return clicks


def _limit_resources(memory: int) -> None:
    """Cap this process's memory in bytes, since a damaged file may ask for any amount, and forbid core dumps."""
    if sys.platform != "win32":
        import resource
        from contextlib import suppress

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _limit_resources(int(sys.argv[2]))
    sys.path.append(sys.argv[3])
    print(json.dumps(game_in(sys.stdin.buffer.read(), sys.argv[1])))
