"""Boards in JSON: LeetCode's rows of strings, integer arrays, a list of rows of text, or the board of a trace."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from cogsweeper import limits
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.text.board_text import Keys, read_board_text, read_table
from cogsweeper.formats.text.surroundings import Line, plain_symbols
from cogsweeper.formats.text.table import Table

_START = re.compile(r"""^[ \t]*+(?:\w++ ?[=:] ?)?+(\[\s*+(?:[\["']|\]\s*+\Z)|\{\s*+["'}])""", re.M)
_TOTAL = re.compile(r"^[ \t]*+mines ?[:=](.*)", re.I | re.M)
_CODES = frozenset(map(str, (*range(9), 10, 11, 12, 14, 15, 16)))


def is_json(text: str) -> bool:
    start = _START.search(text, 0, 4000)
    return start is not None and not text[: start.start()].lower().rstrip().endswith("rules:")


def read_json(text: str, options: ReadOptions) -> Reading:
    start = _START.search(text)
    assert start is not None
    content = _parsed(text, start.start(1))
    total = _TOTAL.search(text, 0, start.start())
    keys = {"mines": Line(0, total[1].strip())} if total else {}
    if isinstance(content, dict):
        return _from_object({key.lower(): value for key, value in content.items()}, options)
    return _from_rows(content, keys, options)


def _parsed(text: str, start: int) -> Any:
    """JSON, or the same as Python prints it. Text may follow, but not another board."""
    if text.count("[") > limits.TEXT_LINES or text.count(",") > 4 * limits.BOARD_SQUARES:
        raise InputError(f"holds more than a board within the limit of {limits.BOARD_SQUARES:,} squares")
    if text[start] == "[":
        text = text[:start] + re.sub(r",(?=\s*+\])", " ", text[start:].replace("'", '"'))
    try:
        content, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = "it is cut off" if error.pos >= len(text.rstrip()) else f"{error.msg} at column {error.colno}"
        raise InputError(f"not valid JSON: {problem}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if text[end:].lstrip(", \t\n")[:1] in ("[", "]", "{"):
        raise InputError("more JSON follows the board; give one board", line=text.count("\n", 0, end) + 1)
    return content


def _from_object(content: dict[str, Any], options: ReadOptions) -> Reading:
    if isinstance(content.get("position"), dict):
        return _from_trace(content["position"], options)
    if "moves" in content and "summary" in content:
        raise InputError("this is a review of a game; give the game itself, or check the review with `verify`")
    board = content.get("board", content.get("rows"))
    if not isinstance(board, str | list):
        raise InputError('a JSON object needs a "board", or a "type" of "game" if it starts a log')
    keys = {}
    if not isinstance(content.get("mines"), list | None):
        keys["mines"] = Line(0, str(content["mines"]))
    if rules := content.get("rules"):
        keys["rules"] = Line(0, ", ".join(map(str, rules)) if isinstance(rules, list) else str(rules))
    return _from_text(board, keys, options) if isinstance(board, str) else _from_rows(board, keys, options)


def _from_trace(record: dict[str, Any], options: ReadOptions) -> Reading:
    from cogsweeper.trace.record import PositionRecord, position_of

    try:
        position = position_of(PositionRecord.model_validate(record))
    except ValidationError as failure:
        raise InputError(f"the position of this trace cannot be read: {failure.errors()[0]['msg'].lower()}") from None
    if options.rules:
        position = position.under(replace(options, rules=[*position.rules.sources, *options.rules]).rulebook())
    return Reading(position, "a trace", [], position.rules)


def _from_text(board: str, keys: Keys, options: ReadOptions) -> Reading:
    try:
        return read_board_text("\n".join([board, *(f"{key}: {line.text}" for key, line in keys.items())]), options)
    except InputError as error:
        raise error if error.source else InputError(error.cause) from None  # its lines are not the file's


def _from_rows(rows: list[Any], keys: Keys, options: ReadOptions) -> Reading:
    if rows and all(isinstance(row, str) for row in rows):
        return _from_text("\n".join(rows), keys, options)
    table = Table([_symbols(row, y) for y, row in enumerate(rows, 1)], [0] * len(rows))
    table.check_shape()
    symbols = table.symbols
    if options.dialect or "rules" in keys or not all(symbol.lstrip("-").isdigit() for symbol in symbols):
        return read_table(table, keys, options)
    if "-1" in symbols and symbols <= {"-1", *"012345678"}:
        table.rows = [["*" if symbol == "-1" else symbol for symbol in row] for row in table.rows]
        table.notes.append("Read as a layout in which -1 is a mine. A covered square is written 10.")
        return read_table(table, keys, options)
    if strange := sorted(symbols - _CODES):
        raise InputError(
            f"{quoted(strange[0])} is not a square. An integer array has 0 to 8, 10 or 12 for covered, "
            "11 or 14 for a flag, and 15 or 16 for a mine"
        )
    return read_table(table, keys, replace(options, dialect="integers"))


def _symbols(row: Any, number: int) -> Sequence[str]:
    if not isinstance(row, list):
        raise InputError(f"row {number} must be a list of squares, not {quoted(row)}")
    if strange := [cell for cell in row if type(cell) not in (str, int, float)]:
        raise InputError(f"row {number} holds {quoted(json.dumps(strange[0]))}, which is not a square")
    return [plain_symbols(cell).strip() if type(cell) is str else str(cell).removesuffix(".0") for cell in row]
