"""Discord boards: each square an emoji between spoiler bars. A square without bars starts uncovered. Reddit's too."""

import re
from dataclasses import replace
from typing import NamedTuple

from cogsweeper.board.geometry import check_size
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_from
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import keys_and_rest, whole_number
from cogsweeper.formats.text.lines import Line, is_prose, numbered_lines
from cogsweeper.formats.text.meaning import given_roles, position_from
from cogsweeper.formats.text.roles import Roles, as_symbols_value, parse_roles, roles_in_words

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGIT_OF_EMOJI = {f":{name}:": str(number) for number, name in enumerate(_NUMBER_NAMES)}
_USUAL_ROLES = parse_roles(
    "zero=:white_large_square:,:black_large_square:,:blue_square:,⬜,⬛,🟦 mine=:boom:,:bomb:,:collision:,💣,💥,*"
)
_NAMED_EMOJI = r"<a?:\w++:[0-9]++>|:\w++:"
_SQUARE = re.compile(rf"\|\|[\s`]*+({_NAMED_EMOJI}|[^\s|])[\s`]*+\|\||({_NAMED_EMOJI}|[^\s`])")
_REDDIT_SPOILER = re.compile(r">! ?(\S{1,3}) ?!<")
_SPOILER_OF_A_SQUARE = re.compile(
    r"\|\| ?(:\w{3,20}:|[0-9]\ufe0f?\u20e3|[\U0001f4a3\U0001f4a5]|` ?\S ?`) ?\|\||(^|`)\|\|[0-9*]\|\| ?\|\|", re.M
)
_HEAD_LENGTH = 200_000  # characters, within which the board must start
_FEWEST_REDDIT_SPOILERS = 4  # Fewer may be hints in a message.


class _Square(NamedTuple):
    symbol: str
    is_in_spoiler: bool


def is_discord(text: str) -> bool:
    """Whether the text has squares in Discord's spoiler bars, or in Reddit's spoiler marks."""
    head = text[:_HEAD_LENGTH]
    return bool(_SPOILER_OF_A_SQUARE.search(head)) or len(_REDDIT_SPOILER.findall(head)) >= _FEWEST_REDDIT_SPOILERS


def read_discord(text: str, options: ReadOptions) -> Reading:
    """The layout of a board of spoilers. The squares that are in no spoiler are its start."""
    keys, lines = keys_and_rest(numbered_lines(_REDDIT_SPOILER.sub(r"||\1||", text)))
    # Words may stand on a row's line, on the other side of a code fence.
    pieces = [Line(number, piece) for number, line in lines for piece in line.split("```")]
    rows = [piece for piece in pieces if _is_row(piece.text)]
    most_spoilers = max((row.text.count("||") // 2 for row in rows), default=0)
    check_size(max(most_spoilers, 1), max(len(rows), 1))  # before the work of cutting every row
    squares = [_squares_in(row.text.strip("> ")) for row in rows]
    grid = SymbolGrid([[square.symbol for square in row] for row in squares], [row.number for row in rows])

    given = {symbol.lower(): role for symbol, role in given_roles(keys, options).items()}
    known = {symbol: role for symbol, role in {**_USUAL_ROLES, **given}.items() if symbol in grid.symbols}
    inferred = _role_of_unknown_emoji(grid, known)
    position = position_from(grid, {**known, **inferred}, whole_number(keys, "mines"), options.rulebook())
    in_order = [square for row in squares for square in row]
    opened = frozenset(index for index, square in enumerate(in_order) if not square.is_in_spoiler)
    layout = replace(layout_from(position), opened=opened)
    words = options.wording
    notes = [words.say("read.discord", roles=roles_in_words(inferred, words))] if inferred else []
    has_gaps = rows[-1].number - rows[0].number >= len(rows)
    return Reading(layout, "discord", notes, layout.rules, may_be_several=has_gaps)


def _squares_in(text: str) -> list[_Square]:
    """The squares of a line, with each emoji that names a number turned into its digit. Backticks are skipped."""
    squares = []
    for in_spoiler, bare in _SQUARE.findall(text.lower()):
        symbol = in_spoiler or bare
        squares.append(_Square(_DIGIT_OF_EMOJI.get(symbol, symbol), bool(in_spoiler)))
    return squares


def _is_row(text: str) -> bool:
    """Whether a line is a row: it has spoilers, or several bare squares and no words. A lone emoji is decoration."""
    if text.count("||") > 2:
        return True
    if is_prose(re.sub(_NAMED_EMOJI, " ", text)):
        return False
    symbols = [square.symbol for square in _squares_in(text)]
    known = [symbol for symbol in symbols if symbol in _USUAL_ROLES or symbol.isdigit()]
    return "||" in text or (len(symbols) > 1 and len(known) > len(symbols) / 2)


def _role_of_unknown_emoji(grid: SymbolGrid, known: Roles) -> Roles:
    """The role of a board's one unknown symbol: the mine if it has none, or else the zero if it has none.

    Empty if every symbol is known. Any other unknown symbol raises InputError.
    """
    unknown = grid.symbols - {*known, *_DIGIT_OF_EMOJI.values()}
    if not unknown:
        return {}
    if len(unknown) == 1 and "mine" not in known.values():
        return dict.fromkeys(unknown, "mine")
    if len(unknown) == 1 and "zero" not in known.values() and "0" not in grid.symbols:
        return dict.fromkeys(unknown, "zero")
    symbol, square, line = grid.rarest(unknown)
    advice = f"give its role, as in {option('symbols', as_symbols_value({symbol[:40]: 'mine'}))}"
    raise InputError(f"{quoted(symbol)} at {square} is not a number or a known mine; {advice}", line=line)
