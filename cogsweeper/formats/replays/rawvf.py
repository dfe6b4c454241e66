"""RAWVF, the text form of a recorded game: a header, the board, then mouse events and the game's own reports."""

import re
from bisect import bisect_left
from itertools import takewhile

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.replays.dates import date_from_text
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
    r"(?P<seconds>-?[0-9]{1,9}(?:[.,][0-9]{1,20})?)\s++(?P<code>[a-z]\w*+)"
    rf"(?:\s++{_NUMBER}\s++{_NUMBER})?"  # a column and a row, which writers count from 0 or from 1
    rf"(?:\s*+\(\s*+(?P<x>{_NUMBER})[\s,]++(?P<y>{_NUMBER})\s*+\))?.*"
)
_REPORT = re.compile(r"(?:number(?P<number>[0-9])|blast)\s++(?P<column>[0-9]{1,9})\s++(?P<row>[0-9]{1,9})")
_CLICK = re.compile(r"\S++\s++[lrm][cr]\s[^(]*+\(")
_BUTTONS = frozenset(("lc", "lr", "rc", "rr", "mc", "mr", "sc"))
_HEAD_LENGTH = 20_000  # characters, within which the header must stand
_USUAL_SQUARE_PIXELS = 16
_NO_BOARD = (
    "this RAWVF replay has no Board: line, so the mines are unknown and its clicks cannot be played. "
    "Open the game's own file (AVF, RMV, EVF or MVF) instead, or add Board: and the rows, with * for a mine and 0 "
    "for any other square, above the events"
)

Shown = dict[str, int | str]
"""What each square showed, by its name: a number, or `*` for a mine."""


def is_rawvf(text: str) -> bool:
    """Whether the text names its RAWVF version, or has a key of that format and also a board or a click."""
    head = text[:_HEAD_LENGTH]
    key = re.search(r"^[ \t]*+(rawvf_version|width|level|events) *+:", head, re.I | re.M)
    if key is None:
        return False
    return key[1].lower() == "rawvf_version" or bool(_BOARD.search(head) or _PRESS.search(head))


def read_rawvf(text: str, options: ReadOptions) -> Reading:
    """The game in a RAWVF file, or just its layout if nothing follows the board."""
    if text.count("\n") > limits.GAME_EVENTS:
        raise InputError(f"has more than the limit of {limits.GAME_EVENTS:,} lines")
    keys, rows, events = _header_board_and_events(text)
    layout = _layout(rows, keys, options)
    if not events:
        return Reading(layout, "rawvf_board", [], layout.rules)
    log = _play(events, layout, keys)
    notes = []
    mode = _value(keys, "mode")
    if mode == "upk":
        notes.append(layout.rules.say("review.file.seen_before"))
    elif mode not in ("", "classic"):
        notes.append(layout.rules.say("review.file.named_mode", mode=quoted(mode)))
    if timestamp := _value(keys, "timestamp"):
        log.header.played = date_from_text(timestamp)
        if log.header.played is None:
            notes.append(layout.rules.say("review.file.unknown_date", timestamp=quoted(timestamp)))
    return Reading(log, "rawvf", notes, layout.rules)


def _header_board_and_events(text: str) -> tuple[Keys, list[Line], list[Line]]:
    """The three parts of a file, in lower case: the keys above `Board:`, the rows below it, and all later lines."""
    lines = [Line(number, line.strip()) for number, line in enumerate(text.lower().split("\n"), 1) if line.strip()]
    board_index = next((index for index, line in enumerate(lines) if line.text.replace(" ", "") == "board:"), None)
    if board_index is None:
        raise InputError(_NO_BOARD)
    keys = {}
    for number, line in lines[:board_index]:
        key, _, value = line.partition(":")
        keys[key.strip()] = Line(number, value.strip())
    below = lines[board_index + 1 :]
    rows = list(takewhile(lambda line: set(line.text) <= {"0", "*"}, below))
    if not rows:
        raise InputError("no rows of * and 0 follow Board:, so the mines are unknown", line=lines[board_index].number)
    return keys, rows, below[len(rows) :]


def _value(keys: Keys, key: str) -> str:
    """The value of a key in the header. Empty if the key is missing."""
    return keys[key].text if key in keys else ""


def _layout(rows: list[Line], keys: Keys, options: ReadOptions) -> Layout:
    """The layout in rows of `*` and `0`. Raises InputError if they differ from the size that the header gives."""
    check_claimed_size(SymbolGrid([row.text for row in rows], [row.number for row in rows]), keys)
    grid = make_grid(len(rows[0].text), len(rows), options.rulebook())
    mines = frozenset(square for square, symbol in enumerate("".join(row.text for row in rows)) if symbol == "*")
    return Layout(grid, mines, options.rulebook(), total=whole_number(keys, "mines"))


def _play(events: list[Line], layout: Layout, keys: Keys) -> GameLog:
    """Play a file's mouse events on its layout, and give the log, with the numbers that the game itself reported."""
    recorder = Recorder(layout)
    buttons = Buttons(
        recorder, has_question_marks=_value(keys, "marks") == "on", left_click_chords=_value(keys, "superclick") == "on"
    )
    square_pixels = whole_number(keys, "squaresize") or _USUAL_SQUARE_PIXELS
    reports_by_move_count: dict[int, Shown] = {}
    for line in events:
        if report := _REPORT.fullmatch(line.text):
            square = recorder.square_at(int(report["column"]) - 1, int(report["row"]) - 1)
            if square is None:
                raise InputError(f"{quoted(line.text)} is off the board", line=line.number)
            shown = reports_by_move_count.setdefault(len(recorder.game.moves), {})
            shown[recorder.grid.name(square)] = int(report["number"]) if report["number"] else "*"
        elif event := _mouse_event(line):
            seconds = float(event["seconds"].replace(",", "."))
            buttons.feed(event["code"], int(event["x"]) / square_pixels, int(event["y"]) / square_pixels, seconds)
    if recorder.mouse:
        recorder.mouse.path = buttons.path
    log = recorder.log()
    if layout.total is not None:
        log.header.mines = layout.total
    _put_in_reported_numbers(log.moves, reports_by_move_count)
    return log


def _mouse_event(line: Line) -> re.Match[str] | None:
    """The parts of a line that presses, releases or moves the mouse; None for any other line.

    Raises InputError for an event that is spoilt, since skipping it would change the game.
    """
    starts_with_a_time = line.text[0].isdigit() or line.text[0] == "-"
    if not starts_with_a_time and not _CLICK.match(line.text):
        return None
    event = _EVENT.fullmatch(line.text)
    if event is None or (event["code"] in _BUTTONS and event["x"] is None):
        raise InputError(f"{quoted(line.text)} is cut off, or is not an event like 0.900 lc (40 40)", line=line.number)
    is_of_the_mouse = event["code"] in _BUTTONS or event["code"] == "mv"
    return event if is_of_the_mouse and event["x"] is not None else None


def _put_in_reported_numbers(moves: list[Move], reports_by_move_count: dict[int, Shown]) -> None:
    """Replace what our engine showed for each move by what the game reported, so that a check tests that game.

    Reports belong to the last move before them that uncovered anything. A move with no reports keeps our numbers.
    """
    uncovering = [index for index, move in enumerate(moves) if move.shown]
    if not uncovering:
        return
    reported: dict[int, Shown] = {}
    for move_count, shown in reports_by_move_count.items():
        last_before = max(bisect_left(uncovering, move_count) - 1, 0)
        reported.setdefault(uncovering[last_before], {}).update(shown)
    for index, shown in reported.items():
        ours = moves[index].shown or {}
        # Some writers leave out the reports of the move that lost, so there ours fill the gaps.
        kept = ours if "*" in ours.values() else {}
        moves[index].shown = {**kept, **shown}
