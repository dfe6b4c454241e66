"""RAWVF, the text form of a recorded game: a header, the board, then mouse events and the game's own reports."""

import re
from bisect import bisect_left
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.replays.mouse import Buttons
from cogsweeper.formats.replays.recorder import Recorder
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import Keys, whole_number
from cogsweeper.formats.text.lines import Line
from cogsweeper.formats.text.meaning import check_claimed_size
from cogsweeper.game.log import GameLog, Move

_BOARD = re.compile(r"^[ \t]*+board *+:\s*+[0*]++[ \t]*+$", re.I | re.M)
_PRESS = re.compile(r"^[ \t]*+-?[0-9]++[.,][0-9]++ ++[lr]c [^\n(]*+\(", re.I | re.M)
_NUMBER = r"-?[0-9]{1,9}"
_EVENT = re.compile(
    rf"(-?[0-9]{{1,9}}(?:[.,][0-9]{{1,20}})?)\s++([a-z]\w*+)(?:\s++{_NUMBER}\s++{_NUMBER})?"
    rf"(?:\s*+\(\s*+({_NUMBER})[\s,]++({_NUMBER})\s*+\))?.*"
)
_REPORT = re.compile(r"(?:number([0-9])|blast)\s++([0-9]{1,9})\s++([0-9]{1,9})")
_CLICK = re.compile(r"\S++\s++[lrm][cr]\s[^(]*+\(")
_BUTTONS = frozenset(("lc", "lr", "rc", "rr", "mc", "mr", "sc"))
_NO_BOARD = (
    "this RAWVF replay has no Board: line, so the mines are unknown and its clicks cannot be played. "
    "Open the game's own file (AVF, RMV, EVF or MVF) instead, or add Board: and the rows, with * for a mine and 0 "
    "for any other square, above the events"
)


def is_rawvf(text: str) -> bool:
    head = text[:20_000]
    has_key = re.search(r"^[ \t]*+(rawvf_version|width|level|events) *+:", head, re.I | re.M)
    if has_key is None:
        return False
    return has_key[1].lower() == "rawvf_version" or any(sign.search(head) for sign in (_BOARD, _PRESS))


def read_rawvf(text: str, options: ReadOptions) -> Reading:
    if text.count("\n") > limits.GAME_EVENTS:
        raise InputError(f"has more than the limit of {limits.GAME_EVENTS:,} lines")
    lines = [Line(number, kept) for number, line in enumerate(text.lower().split("\n"), 1) if (kept := line.strip())]
    start = next((index for index, line in enumerate(lines) if line.text.replace(" ", "") == "board:"), len(lines))
    if start == len(lines):
        raise InputError(_NO_BOARD)
    keys = {
        line.text.partition(":")[0].strip(): Line(line.number, line.text.partition(":")[2].strip())
        for line in lines[:start]
    }
    end = next((at for at in range(start + 1, len(lines)) if lines[at].text.strip("0*")), len(lines))
    if end == start + 1:
        raise InputError("no rows of * and 0 follow Board:, so the mines are unknown", line=lines[start].number)
    layout = _layout(lines[start + 1 : end], keys, options)
    if end == len(lines):
        return Reading(layout, "a RAWVF board", [], layout.rules)
    log = _played(lines[end:], layout, keys)
    notes = [layout.rules.say("review.file.seen_before")] if _value(keys, "mode") == "upk" else []
    if _value(keys, "mode") not in ("", "classic", "upk"):
        notes.append(layout.rules.say("review.file.named_mode", mode=quoted(_value(keys, "mode"))))
    return Reading(log, "a RAWVF replay", notes, layout.rules)


def _value(keys: Keys, key: str) -> str:
    return keys[key].text if key in keys else ""


def _layout(rows: list[Line], keys: Keys, options: ReadOptions) -> Layout:
    check_claimed_size(SymbolGrid([row.text for row in rows], [row.number for row in rows]), keys)
    grid = make_grid(len(rows[0].text), len(rows), options.rulebook())
    mines = frozenset(square for square, symbol in enumerate("".join(row.text for row in rows)) if symbol == "*")
    return Layout(grid, mines, options.rulebook(), total=whole_number(keys, "mines"))


def _played(lines: list[Line], layout: Layout, keys: Keys) -> GameLog:
    recorder = Recorder(layout)
    buttons = Buttons(recorder, marks=_value(keys, "marks") == "on", super_click=_value(keys, "superclick") == "on")
    pixels = whole_number(keys, "squaresize") or 16
    reports: dict[int, dict[str, int | str]] = {}
    for number, text in lines:
        if report := _REPORT.fullmatch(text):
            square = recorder.square_at(int(report[2]) - 1, int(report[3]) - 1)
            if square is None:
                raise InputError(f"{quoted(text)} is off the board", line=number)
            latest = len(recorder.game.moves)
            reports.setdefault(latest, {})[recorder.grid.name(square)] = int(report[1]) if report[1] else "*"
        elif text[0].isdigit() or text[0] == "-" or _CLICK.match(text):
            event = _EVENT.fullmatch(text)
            if event is None or (event[2] in _BUTTONS and event[3] is None):
                raise InputError(f"{quoted(text)} is cut off, or is not an event like 0.900 lc (40 40)", line=number)
            if event[3] is not None and (event[2] in _BUTTONS or event[2] == "mv"):
                buttons.feed(
                    event[2], int(event[3]) / pixels, int(event[4]) / pixels, float(event[1].replace(",", "."))
                )
    if recorder.mouse:
        recorder.mouse.path = buttons.path
    log = recorder.log()
    if layout.total is not None:
        log.header.mines = layout.total
    return replace(log, moves=_as_reported(log.moves, reports))


def _as_reported(moves: list[Move], reports: dict[int, dict[str, int | str]]) -> list[Move]:
    """The game's own numbers replace ours, so that a check of the log is a check of that game.

    `reports` are keyed by how many moves came before them. Some writers list none for the first probe, or the last.
    """
    openings = [index for index, move in enumerate(moves) if move.shown]
    theirs: dict[int, dict[str, int | str]] = {}
    for count, shown in reports.items():
        at = bisect_left(openings, count) - 1
        if openings:
            theirs.setdefault(openings[max(at, 0)], {}).update(shown)
    for index, shown in theirs.items():
        move = moves[index]
        assert move.shown is not None
        ours_if_lost = move.shown if "*" in move.shown.values() else {}
        move.shown = {**ours_if_lost, **shown}
    return moves
