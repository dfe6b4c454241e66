"""Run as a script: reads a binary replay from standard input with ms-toollib, and prints its moves as JSON.

ms-toollib aborts the interpreter on a bad file, so this must never be imported by the program itself.
"""

import json
import sys
from typing import Any

FLAG_CHANGE, PROBE, CHORD, FATAL = 1, 2, 3, 4


def game_in(data: bytes, kind: str) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.capitalize()}Video")(f"game.{kind}", data)
    video.parse()
    video.analyse()
    clicks = []
    for event in video.events:
        if FLAG_CHANGE <= event.useful_level <= FATAL:
            mouse = event.event.unwrap_mouse()
            x, y = mouse.x // video.pix_size, mouse.y // video.pix_size
            clicks.append((event.useful_level == FLAG_CHANGE, x, y, event.time))
    board = video.board
    return {
        "width": len(board[0]),
        "height": len(board),
        "mines": [index for index, value in enumerate(value for row in board for value in row) if value == -1],
        "mode": video.mode,
        "won": video.is_completed,
        "clicks": clicks,
    }


def _limit_resources(memory: int) -> None:
    """A damaged length field must not exhaust memory, and an abort must not leave a core dump."""
    if sys.platform != "win32":
        import resource
        from contextlib import suppress

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    _limit_resources(int(sys.argv[2]))
    sys.path[:] = json.loads(sys.argv[3])
    print(json.dumps(game_in(sys.stdin.buffer.read(), sys.argv[1])))
