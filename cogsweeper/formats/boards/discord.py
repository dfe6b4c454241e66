"""Discord boards: each square an emoji between spoiler bars. A square without bars starts uncovered. Reddit's too."""

import re
from dataclasses import replace

from cogsweeper.board.geometry import check_size
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.position_or_layout import layout_from
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import keys_and_rest, whole_number
from cogsweeper.formats.text.lines import is_prose, numbered_lines
from cogsweeper.formats.text.meaning import given_roles, position_from
from cogsweeper.formats.text.roles import in_words, parse_roles, spelt

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = {f":{name}:": str(number) for number, name in enumerate(_NAMES)}
_ROLES = parse_roles(
    "zero=:white_large_square:,:black_large_square:,:blue_square:,⬜,⬛,🟦 mine=:boom:,:bomb:,:collision:,💣,💥,*"
)
_EMOJI = r"<a?:\w++:[0-9]++>|:\w++:"
_SQUARE = re.compile(rf"\|\|[\s`]*+({_EMOJI}|[^\s|])[\s`]*+\|\||({_EMOJI}|\S)")
_REDDIT_SPOILER = re.compile(r">! ?(\S{1,3}) ?!<")
_SIGN = re.compile(
    r"\|\| ?(:\w{3,20}:|[0-9]\ufe0f?\u20e3|[\U0001f4a3\U0001f4a5]|` ?\S ?`) ?\|\||^\|\|[0-9*]\|\| ?\|\|", re.M
)


def is_discord(text: str) -> bool:
    return bool(_SIGN.search(text, 0, 200_000)) or len(_REDDIT_SPOILER.findall(text, 0, 200_000)) > 3


def read_discord(text: str, options: ReadOptions) -> Reading:
    keys, lines = keys_and_rest(numbered_lines(_REDDIT_SPOILER.sub(r"||\1||", text)))
    rows = [line for line in lines if _is_row(line.text)]
    check_size(max((line.text.count("||") // 2 for line in rows), default=0) or 1, len(rows) or 1)
    squares = [_SQUARE.findall(line.text.lower().strip("> ")) for line in rows]
    symbols = [[_NUMBERS.get(hidden or bare, hidden or bare) for hidden, bare in row] for row in squares]
    grid = SymbolGrid(symbols, [line.number for line in rows])
    given = {symbol.lower(): role for symbol, role in given_roles(keys, options).items()}
    roles = {symbol: role for symbol, role in {**_ROLES, **given}.items() if symbol in grid.symbols}
    strangers = grid.symbols - {*roles, *_NUMBERS.values()}
    vacant = []
    if "mine" not in roles.values():
        vacant = ["mine"]
    elif "zero" not in roles.values() and "0" not in grid.symbols:
        vacant = ["zero"]
    if len(strangers) > len(vacant):
        symbol, square, line = grid.rarest(strangers)
        advice = f"give its role, as in {option('symbols', spelt({symbol[:40]: 'mine'}))}"
        raise InputError(f"{quoted(symbol)} at {square} is not a number or a known mine; {advice}", line=line)
    inferred = dict(zip(strangers, vacant, strict=False))
    layout = layout_from(position_from(grid, roles | inferred, whole_number(keys, "mines"), options.rulebook()))
    bare = (bare for row in squares for _, bare in row)
    opened = frozenset(square for square, symbol in enumerate(bare) if symbol)
    notes = [f"Read as a Discord board: {in_words(inferred)}."] if inferred else []
    has_gaps = rows[-1].number - rows[0].number >= len(rows)
    return Reading(replace(layout, opened=opened), "a Discord board", notes, layout.rules, may_be_several=has_gaps)


def _is_row(text: str) -> bool:
    """Spoilers make a row, and so do bare squares with no words. A lone emoji or number is decoration."""
    if text.count("||") > 2:
        return True
    squares = [hidden or bare for hidden, bare in _SQUARE.findall(text.lower())]
    known = sum(symbol in _ROLES or symbol in _NUMBERS or symbol.isdigit() for symbol in squares)
    return not is_prose(re.sub(_EMOJI, " ", text)) and ("||" in text or 2 * known > len(squares) > 1)
