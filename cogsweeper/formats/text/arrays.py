"""Boards as arrays: in JSON, as a programming language prints them, or as Python lists. Also the board of a trace."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from cogsweeper import limits
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.board_text import read_board_text
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import Keys
from cogsweeper.formats.text.lines import Line, plain_symbols
from cogsweeper.formats.text.meaning import read_grid

_START = re.compile(
    r"^[ \t]*+(?:[\w \[\]]{1,40}?[=:] ?|[\w.]++\()?"
    r"""(\[\s*+(?:[\["']|\]\s*+\Z|[^\[\],\n]++,.*\],?\s*+\[)|\{\s*+["'{}])""",
    re.M,
)
_TOTAL = re.compile(r"^[ \t]*+mines ?[:=](.*)", re.I | re.M)
_ABOUT_THE_TOTAL = re.compile("mine|bomb|total")
_INNERMOST = re.compile(r"[\[{]([^\[\]{}]*+)[\]}]")
_ITEM = re.compile(r""""([^"]*+)"|'([^']*+)'|([^\s,]++)""")


def is_array(text: str) -> bool:
    start = _START.search(text, 0, 4000)
    return start is not None and not text[: start.start(1)].lower().rstrip().endswith("rules:")


def read_array(text: str, options: ReadOptions) -> Reading:
    start = _START.search(text)
    assert start is not None
    if text.count("[") > limits.TEXT_LINES or text.count(",") > 4 * limits.BOARD_SQUARES:
        raise InputError(f"holds more than a board within the limit of {limits.BOARD_SQUARES:,} squares")
    if re.match(r"\{\s*+[\"'}]", start[1]):
        return _from_object(_object(text, start.start(1)), options)
    total = _TOTAL.search(text, 0, start.start())
    return read_rows(_rows(text[start.start(1) :]), options, {"mines": Line(0, total[1].strip())} if total else {})


def read_rows(rows: Any, options: ReadOptions, keys: Keys | None = None) -> Reading:
    """From rows of squares, or from a string for each row. A NumPy array will do."""
    rows = list(rows.tolist() if hasattr(rows, "tolist") else rows)
    if not rows or not all(isinstance(row, str) for row in rows):
        return read_grid(SymbolGrid([_symbols(row, y) for y, row in enumerate(rows, 1)]), keys or {}, options)
    try:
        return read_board_text(
            "\n".join([*rows, *(f"{key}: {line.text}" for key, line in (keys or {}).items())]), options
        )
    except InputError as error:
        raise error if error.source else InputError(error.cause) from None  # its lines are not the file's


def _rows(text: str) -> list[Any]:
    """The rows in brackets or braces, with or without commas and quotes. Text may follow, but no other board."""
    depth, end, is_nested = 0, 0, re.match(r".\s*+[\[{]", text) is not None
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth, end = depth + (1 if bracket[0] in "[{" else -1), bracket.end()
        if depth == 0 and (is_nested or not re.match(r",?\s*+\[", text[end : end + 80])):
            break
        if depth > 2:
            raise InputError("this array is nested too deeply; give one board, as a list of rows")
    if depth or text[end:].lstrip(", \t\n")[:1] in ("[", "]", "{"):
        raise InputError("this array is cut off" if depth else "another array follows the board; give one board")
    rows = [list(map("".join, _ITEM.findall(row))) for row in _INNERMOST.findall(text, 0, end)]
    return rows if is_nested or len(rows) > 1 else rows[0]


def _object(text: str, start: int) -> dict[str, Any]:
    try:
        content, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = "it is cut off" if error.pos >= len(text.rstrip()) else f"{error.msg} at column {error.colno}"
        raise InputError(f"not valid JSON: {problem}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if text[end:].lstrip(", \t\n")[:1] in ("[", "]", "{"):
        raise InputError("more JSON follows the board; give one board", line=text.count("\n", 0, end) + 1)
    return {key.lower(): value for key, value in content.items()}


def _from_object(content: dict[str, Any], options: ReadOptions) -> Reading:
    if isinstance(content.get("position"), dict):
        return _from_trace(content["position"], options)
    if "moves" in content and "summary" in content:
        raise InputError("this is a review of a game; give the game itself, or check the review with `verify`")
    board = next((content[key] for key in ("board", "grid", "field", "cells", "rows") if key in content), None)
    if not isinstance(board, str | list):
        raise InputError('a JSON object needs a "board", or a "type" of "game" if it starts a log')
    keys = {}
    if not isinstance(content.get("mines"), list | None):
        keys["mines"] = Line(0, str(content["mines"]))
    if rules := content.get("rules"):
        keys["rules"] = Line(0, ", ".join(map(str, rules)) if isinstance(rules, list) else str(rules))
    reading = read_rows([board] if isinstance(board, str) else board, options, keys)
    unused = [key for key, value in content.items() if _ABOUT_THE_TOTAL.search(key) and value is not None]
    if unused and "mines" not in keys and options.mines is None:
        reading.notes.append(f'The key {quoted(unused[0])} was skipped. The total is a number under "mines".')
    return reading


def _from_trace(record: dict[str, Any], options: ReadOptions) -> Reading:
    from cogsweeper.trace.record import PositionRecord, position_of

    try:
        position = position_of(PositionRecord.model_validate(record))
    except ValidationError as failure:
        raise InputError(f"the position of this trace cannot be read: {failure.errors()[0]['msg'].lower()}") from None
    if options.rules:
        position = position.under(replace(options, rules=[*position.rules.sources, *options.rules]).rulebook())
    return Reading(position, "a trace", [], position.rules)


def _symbols(row: Any, number: int) -> Sequence[str]:
    row = row.tolist() if hasattr(row, "tolist") else row
    if not isinstance(row, list | tuple):
        raise InputError(f"row {number} must be a list of squares, not {quoted(row)}")
    texts = list(map(str, row))
    plain = {text: re.sub(r"(?<=[0-9])\.0*$|^(None|null|nan)$", "", plain_symbols(text).strip()) for text in {*texts}}
    return list(map(plain.__getitem__, texts))
