"""Boards written as other programs and people write them, for the tests of the readers."""

import hashlib
import json
from pathlib import Path

import pytest

from cogsweeper.board.names import column_name

REPLAYS = Path(__file__).parents[3] / "shared" / "replays"
with_real_replays = pytest.mark.skipif(not REPLAYS.is_dir(), reason="the real replays are other people's files")
KEYCAPS = {str(number): f"{number}\ufe0f\u20e3" for number in range(9)}
SYMBOLS = {
    "own": {},
    "lower case": {"F": "f"},
    "dots for zero": {"0": "."},
    "dots for covered": {"#": "."},
    "dashes for zero": {"0": "-"},
    "dashes for covered": {"#": "-"},
    "question marks": {"#": "?"},
    "x for covered": {"#": "x", "0": "."},
    "tatham": {"0": "-", "#": "?", "F": "*"},
    "hidden": {"#": "H"},
    "unopened": {"#": "U"},
    "emoji": KEYCAPS | {"#": "\u2b1c", "F": "\U0001f6a9"},
    "blocks": {"#": "\u25a0"},
}
SEPARATORS = ("", " ", "  ", "\u00a0", ",", ", ", ";", "\t", " | ")


def lettered(lines, width, gap):
    header = gap.join(["", *map(column_name, range(width))]) if gap.strip() or gap == "\t" else None
    if header is None:
        return ["   " + gap.join(map(column_name, range(width)))] + [f"{y:>2} {row}" for y, row in enumerate(lines, 1)]
    return [header] + [f"{y}{gap}{row}" for y, row in enumerate(lines, 1)]


DRESSINGS = {
    "plain": lambda lines, width, gap: lines,
    "title": lambda lines, width, gap: ["Stuck here, any ideas?", "", *lines],
    "title with a date": lambda lines, width, gap: ["Game 12", "2026-03-01 10:15", *lines, "Thanks!"],
    "underlined title": lambda lines, width, gap: ["My board", "========", *lines],
    "fence": lambda lines, width, gap: ["Look:", "```text", *lines, "```", "1-2-1?"],
    "quoted": lambda lines, width, gap: [f"> {line}" for line in lines],
    "trailing spaces": lambda lines, width, gap: [line + " " * (y % 3) for y, line in enumerate(lines)],
    "indented": lambda lines, width, gap: [f"    {line}" for line in lines],
    "blank lines": lambda lines, width, gap: ["", *(part for line in lines for part in (line, "")), "  "],
    "letters and numbers": lettered,
    "numbered rows": lambda lines, width, gap: [f"{y}: {row}" for y, row in enumerate(lines, 1)],
    "frame": lambda lines, width, gap: [
        "+-----+",
        *(f"|{line}|" if gap in "  " else line for line in lines),
        "+-----+",
    ],
}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32")


def spelt(rows, symbols, gap, dressing):
    lines = [gap.join(SYMBOLS[symbols].get(cell, cell) for cell in row) for row in rows]
    return "\n".join(DRESSINGS[dressing](lines, len(rows[0]), gap)) + "\n"


def bits_of(mines, size, multiple):
    bits = "".join("01"[square in mines] for square in range(size))
    return bits + "0" * (-size % multiple)


def masked(mines, size):
    """Tatham's masking, done forwards."""

    def mixed(data, seed):
        stream = b"".join(hashlib.sha1(seed + b"%d" % count).digest() for count in range(len(data) + 1))
        return bytes(a ^ b for a, b in zip(data, stream, strict=False))

    bits = bits_of(mines, size, 8)
    data = int(bits, 2).to_bytes(len(bits) // 8, "big")
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    first = mixed(first, second)
    second = bytearray(mixed(second, first))
    second[-1] &= 0xFF << (-size % 8)
    return (first + second).hex()[: -(-size // 4)]


def ptt_digits(mines, size):
    bits = bits_of(mines, size, 5)
    return "".join("0123456789abcdefghijklmnopqrstuv"[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))


def tatham_save(*moves, live=None, description="0,0,u102", size="4x3n2"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", "Mines"),
        ("PARAMS", size),
        ("DESC", description),
        ("NSTATES", str(len(moves) + 1)),
        ("STATEPOS", str(1 + (len(moves) if live is None else live))),
        *(move if isinstance(move, tuple) else ("MOVE", move) for move in moves),
    ]
    return "".join(f"{key:<8}:{len(value)}:{value}\n" for key, value in records)


def rawvf(*events, header=""):
    """On the 4x3 board with mines at D1 and C3. An event is `CODE COLUMN ROW`, from 0, or a line to keep as it is."""
    lines = []
    for second, event in enumerate(events):
        code, *place = event.split()
        is_mouse = len(code) == 2
        lines.append(f"{second}.000 {code} ({16 * int(place[0]) + 8} {16 * int(place[1]) + 8})" if is_mouse else event)
    return f"Width: 4\nHeight: 3\n{header}\nBoard:\n000*\n0000\n00*0\nEvents:\n" + "\n".join(lines) + "\n"


def log_text(*lines, **header):
    first = {"type": "game", "format": 1, "width": 4, "height": 3, "mines": 2, **header}
    return "".join(json.dumps(line) + "\n" for line in (first, *lines))


OPENING = {
    "type": "probe",
    "square": "A1",
    "shown": {"A1": 0, "B1": 0, "C1": 1, "A2": 0, "B2": 1, "C2": 2, "A3": 0, "B3": 1},
}
