"""From the text of a log to its games, keeping line numbers and whatever precedes a bad line."""

import json
import re
from collections.abc import Iterator
from typing import Any, cast

from pydantic import ValidationError

from cogsweeper import limits
from cogsweeper.board.names import square_name
from cogsweeper.english import counted
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.files import plain_newlines
from cogsweeper.game.log import End, GameLog, Header, Move
from cogsweeper.rulebook.source import fault_of

_LINE_TYPES: dict[str, type[Header | Move | End]] = {
    "game": Header,
    "probe": Move,
    "flag": Move,
    "unflag": Move,
    "chord": Move,
    "end": End,
}
_KEY_WIDTH = 40  # A longer key is cut short in a message.


def read_games(text: str) -> Iterator[GameLog | InputError]:
    """Yields each game of a log, and an error for each run of lines that belongs to no game.

    A bad line inside a game is stored as that game's `error`. Reading goes on at the next game.
    """
    text = plain_newlines(text)
    try:
        check_length(line_count(text))
    except InputError as too_long:
        yield too_long
        return
    game: GameLog | None = None
    is_skipping = False
    for line, content in enumerate(text.split("\n"), 1):
        if not content.strip():
            continue
        try:
            entry = parse_line(content, game.header if game else None)
            if isinstance(entry, Header):
                if game:
                    yield game
                game = GameLog(entry, lines=[line])
                is_skipping = False
            elif not is_skipping:
                if game is None:
                    raise InputError('a log starts with a line of type "game"')
                game.add(line, entry)
        except InputError as failure:
            error = InputError(failure.cause, line=line)
            if game and not game.end and not is_skipping:
                game.error = error
            elif not is_skipping:
                if game:
                    yield game
                yield error
                game = None
            is_skipping = True
    if game:
        yield game


def parse_line(text: str, game: Header | None = None) -> Header | Move | End:
    """The entry on one line of a log, within the `game` if one has started. Raises InputError for a bad line."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        problem = "the line is cut off" if not text.rstrip().endswith("}") else f"{error.msg} at column {error.colno}"
        raise InputError(f"not valid JSON: {problem}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    return entry_of(content, game)


def entry_of(content: object, game: Header | None = None) -> Header | Move | End:
    """One line of a log, from its JSON value. A report of the whole board must have the size of the `game`."""
    if not isinstance(content, dict) or content.get("type") is None:
        raise InputError(f'each line is an object with a "type", one of {", ".join(_LINE_TYPES)}')
    content = _tidied(content, game)
    kind = str(content["type"])
    if kind not in _LINE_TYPES:
        raise InputError(
            f'the "type" is one of {", ".join(_LINE_TYPES)}, not {quoted(kind)}.{nearest(kind, _LINE_TYPES)}'
        )
    try:
        return _LINE_TYPES[kind].model_validate(content)
    except ValidationError as failure:
        first = failure.errors()[0]
        if first["loc"][0] == "variants" and first["loc"][2:]:
            raise InputError(f"variants: {fault_of({**first, 'loc': first['loc'][2:]})}") from None
        key = ".".join(str(part)[:_KEY_WIDTH] for part in first["loc"][:2])
        if first["type"] == "missing":
            raise InputError(f'a line of type "{kind}" needs "{key}"') from None
        wanted = first["msg"].lower().replace("input", "the value")
        raise InputError(f"{key}: {wanted}, but it is {quoted(first['input'])}") from None


def _tidied(content: dict[str, Any], game: Header | None) -> dict[str, Any]:
    """A line's JSON with other programs' spellings turned into ours.

    They write null for nothing, [] for an empty object, 3.0 or "3" for 3, and WON for won.
    """
    tidy: dict[str, Any] = {}
    for key, value in content.items():
        if value is None:
            continue
        if key in ("type", "result", "first_probe", "won_by") and isinstance(value, str):
            tidy[key] = value.strip().lower()
        elif key == "square":
            tidy[key] = _named(value)
        elif key == "shown" and isinstance(value, list | dict):
            by_name = _by_name(value, game) if isinstance(value, list) else value
            tidy[key] = {name: _whole(shows) for name, shows in by_name.items()}
        elif key in ("mines", "holes") and isinstance(value, list | tuple | set):
            tidy[key] = [_named(square) for square in value]
        elif key in ("format", "width", "height", "mines"):
            tidy[key] = _whole(value)
        else:
            tidy[key] = value
    return tidy


def _named(square: object) -> object:
    """The name of a square that is given as [x, y], from 0. Anything but a list is returned as it is."""
    if not isinstance(square, list | tuple):
        return square
    place = [_whole(each) for each in square]
    if len(place) == 2 and all(type(each) is int and 0 <= each < limits.BOARD_SIDE for each in place):
        return square_name(*cast(list[int], place))
    raise InputError(f"a square is a name such as C4, or [x, y] counted from 0, not {quoted(square)}")


def _by_name(rows: list[Any], game: Header | None) -> dict[str, object]:
    """A report of the whole board as a mapping from squares' names. Each row is a list or a line of board text."""
    shown: dict[str, object] = {}
    for y, row in enumerate(rows):
        if not isinstance(row, list | str):
            raise InputError(f"shown: give an object of squares, or the whole board as rows, not {quoted(rows)}")
        values = row.split() if isinstance(row, str) and " " in row else row
        if game and (len(rows), len(values)) != (game.height, game.width):
            wanted = f"{counted(game.height, 'row')} of {game.width}, from the top"
            raise InputError(f"shown: the whole board is {wanted}, but row {y + 1} of {len(rows)} has {len(values)}")
        for x, value in enumerate(values):
            if isinstance(value, int) and value < 0:
                cause = 'could be covered or a mine; write "#" or null for covered, and "*" for a mine'
                raise InputError(f"shown: the {value} at {square_name(x, y)} {cause}")
            if value != "~":
                shown[square_name(x, y)] = "#" if value in (None, "F", "?") else value
    return shown


def _whole(value: object) -> object:
    """The int for a whole number that is written as 3.0 or "3". Any other value is returned as it is."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        return int(value)
    return value


def line_count(text: str) -> int:
    return text.count("\n") + (0 if text.endswith("\n") else 1)


def check_length(lines: int) -> None:
    """Raises InputError if a log has too many lines. Call it first, since parsing that many takes minutes."""
    if lines > limits.GAME_EVENTS:
        raise InputError(f"the log is longer than the limit of {limits.GAME_EVENTS:,} lines")
