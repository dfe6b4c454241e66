"""Boards as arrays: in JSON, as a programming language prints them, or as Python lists. Also the board of a trace."""

import json
import re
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
    r"^[ \t]*+(?:[\w \[\]]{1,40}?[=:] ?|[\w.]++\()?"  # perhaps `board = ` or `array(`
    r"""(?P<opening>\[\s*+(?:[\["']|\]\s*+\Z|[^\[\],\n]++,.*\],?\s*+\[)|\{\s*+["'{}])""",
    re.M,
)
_HEAD_LENGTH = 4000  # characters, within which an array must start
_MOST_COMMAS_A_SQUARE = 4  # A clue such as 1,1,2 has commas of its own.
_KEYS_OF_THE_BOARD = ("board", "grid", "field", "cells", "rows")


def is_array(text: str) -> bool:
    """Whether an array or a JSON object starts near the top of the text. The list in a `rules` key is none."""
    start = _START.search(text, 0, _HEAD_LENGTH)
    if start is None:
        return False
    return not text[: start.start("opening")].lower().rstrip().endswith("rules:")


def read_array(text: str, options: ReadOptions) -> Reading:
    """The board in a text that `is_array` accepts. A line `mines: N` above an array gives the total."""
    start = _START.search(text)
    assert start is not None
    if text.count("[") > limits.TEXT_LINES or text.count(",") > _MOST_COMMAS_A_SQUARE * limits.BOARD_SQUARES:
        raise InputError(f"holds more than a board within the limit of {limits.BOARD_SQUARES:,} squares")
    is_object = re.match(r"\{\s*+[\"'}]", start["opening"])
    if is_object:
        return _read_object(json_object_at(text, start.start("opening")), options)
    keys = {}
    if total := re.search(r"^[ \t]*+mines ?[:=](.*)", text[: start.start()], re.I | re.M):
        keys["mines"] = Line(0, total[1].strip())
    return read_rows(_parse_array(text[start.start("opening") :]), options, keys)


def read_rows(rows: Any, options: ReadOptions, keys: Keys | None = None) -> Reading:
    """The board in a list of rows, each of which is a list of squares or a string. A NumPy array will do."""
    keys = keys or {}
    rows = list(_without_numpy(rows))
    if not rows or not all(isinstance(row, str) for row in rows):
        grid = SymbolGrid([_symbols_of(row, number) for number, row in enumerate(rows, 1)])
        return read_grid(grid, keys, options)
    key_lines = [f"{key}: {value.text}" for key, value in keys.items()]
    try:
        return read_board_text("\n".join([*rows, *key_lines]), options)
    except InputError as error:
        if error.source:
            raise
        raise InputError(error.cause) from None  # Its line is one of the text made here, and not of the user's file.


def _without_numpy(value: Any) -> Any:
    """A NumPy array as Python lists. Any other value is returned as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def _symbols_of(row: Any, row_number: int) -> list[str]:
    """The values of one row of an array, as symbols. 3.0 becomes `3`, and a missing value becomes a blank square."""
    row = _without_numpy(row)
    if not isinstance(row, list | tuple):
        raise InputError(f"row {row_number} must be a list of squares, not {quoted(row)}")
    texts = [str(value) for value in row]
    symbol_of = {}
    for text in set(texts):
        symbol_of[text] = re.sub(r"(?<=[0-9])\.0*$|^(None|null|nan)$", "", plain_symbols(text).strip())
    return [symbol_of[text] for text in texts]


def _parse_array(text: str) -> list[list[str]] | list[str]:
    """The rows of the array that a text starts with, in brackets or braces, with or without commas and quotes.

    A flat list gives its items, each of which is a row written as a string.
    """
    is_nested = re.match(r".\s*+[\[{]", text) is not None
    end = _end_of_array(text, is_nested)
    if _has_more_json(text[end:]):
        raise InputError("another array follows the board; give one board")
    rows = []
    for innermost in re.findall(r"[\[{]([^\[\]{}]*+)[\]}]", text[:end]):
        items = re.findall(r""""([^"]*+)"|'([^']*+)'|([^\s,]++)""", innermost)
        rows.append([double_quoted or single_quoted or bare for double_quoted, single_quoted, bare in items])
    if is_nested or len(rows) > 1:
        return rows
    return rows[0]


def _end_of_array(text: str, is_nested: bool) -> int:
    """The offset just after the array that a text starts with. Flat lists that follow each other count as one array."""
    another_list = re.compile(r",?\s{0,80}+\[")
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > 2:
            raise InputError("this array is nested too deeply; give one board, as a list of rows")
        if depth == 0 and (is_nested or not another_list.match(text, bracket.end())):
            return bracket.end()
    raise InputError("this array is cut off")


def _has_more_json(rest: str) -> bool:
    """Whether the text after a board goes on with a bracket or a brace, rather than with words."""
    return rest.lstrip(", \t\n").startswith(("[", "]", "{"))


def json_object_at(text: str, offset: int) -> dict[str, Any]:
    """The JSON object at this offset, with its keys in lower case. Words may follow it, but no more JSON."""
    try:
        content, end = json.JSONDecoder().raw_decode(text, offset)
    except json.JSONDecodeError as error:
        problem = "it is cut off" if error.pos >= len(text.rstrip()) else f"{error.msg} at column {error.colno}"
        raise InputError(f"not valid JSON: {problem}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if _has_more_json(text[end:]):
        raise InputError("more JSON follows the board; give one board", line=text.count("\n", 0, end) + 1)
    return {key.lower(): value for key, value in content.items()}


def _read_object(content: dict[str, Any], options: ReadOptions) -> Reading:
    """The board of a JSON object: a trace, or an object with `board` and perhaps `mines` and `rules`."""
    if isinstance(content.get("position"), dict):
        return _read_trace_position(content["position"], options)
    if "moves" in content and "summary" in content:
        raise InputError("this is a review of a game; give the game itself, or check the review with `verify`")
    board = next((content[key] for key in _KEYS_OF_THE_BOARD if key in content), None)
    if not isinstance(board, str | list):
        raise InputError('a JSON object needs a "board", or a "type" of "game" if it starts a log')
    keys = {}
    if not isinstance(content.get("mines"), list | None):
        keys["mines"] = Line(0, str(content["mines"]))
    if rules := content.get("rules"):
        names = rules if isinstance(rules, list) else [rules]
        keys["rules"] = Line(0, ", ".join(map(str, names)))
    reading = read_rows([board] if isinstance(board, str) else board, options, keys)
    if "mines" not in keys and options.mines is None:
        like_a_total = [key for key in content if re.search("mine|bomb|total", key) and content[key] is not None]
        if like_a_total:
            reading.notes.append(options.wording.say("read.skipped.key", key=quoted(like_a_total[0])))
    return reading


def _read_trace_position(record: dict[str, Any], options: ReadOptions) -> Reading:
    """The position that `explain --json` recorded, under its own rules and any that the options add."""
    from cogsweeper.trace.record import PositionRecord, position_of

    try:
        position = position_of(PositionRecord.model_validate(record))
    except ValidationError as failure:
        raise InputError(f"the position of this trace cannot be read: {failure.errors()[0]['msg'].lower()}") from None
    if options.rules:
        all_rules = replace(options, rules=[*position.rules.sources, *options.rules]).rulebook()
        position = position.under(all_rules)
    return Reading(position, "trace", [], position.rules)
