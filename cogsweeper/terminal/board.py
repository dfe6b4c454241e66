"""The one picture of a board for terminals: all of it or a part, within the width that there is."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cogsweeper.board.cells import Mark, cell_text, symbol_of
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import column_name, square_name
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_badges import TIMES, Badge, badges_of, options_by_name
from cogsweeper.board.unknown_words import option_clauses
from cogsweeper.english import printable
from cogsweeper.line_breaks import columns_of
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.trace.steps import Step

SAFE = "safe"
MINE = "mine"
GUESS = "guess"
LIT = "lit"
WRONG = "wrong"
SAFE_IF = "safe-if"
MINE_IF = "mine-if"
# Each mark has a symbol as well as a colour, so that a plain terminal loses nothing.
_SYMBOLS = {SAFE: "S", MINE: "M", SAFE_IF: "s", MINE_IF: "m", GUESS: "G"}
_STYLES = {
    SAFE: "bold black on green",
    MINE: "bold white on red",
    SAFE_IF: "bold green",
    MINE_IF: "bold red",
    GUESS: "bold black on yellow",
    LIT: "bold reverse",
    WRONG: "bold white on magenta",
}
_CELL_STYLES = {
    "0": "dim",
    "1": "bright_blue",
    "2": "green",
    "3": "bright_red",
    "4": "magenta",
    "5": "yellow",
    "6": "cyan",
    "F": "bold red",
    "*": "bold white on red",
    "#": "bright_black",
}
_SHADED_STYLE = "underline"  # Marks use the background, and no grey suits both light and dark terminals.
_BRACKETS = {LIT: "[]", WRONG: "()"}
_LISTED_SQUARES = 30
_WIDEST_LEGEND = 24  # so that the steps still fit beside a small board


class Window(NamedTuple):
    """A rectangular part of a board."""

    columns: range
    rows: range


def conclusions_of(steps: Iterable[Step]) -> dict[str, list[str]]:
    """The squares that steps conclude, by their mark."""
    squares: dict[str, list[str]] = {SAFE: [], MINE: [], SAFE_IF: [], MINE_IF: []}
    for step in steps:
        squares[SAFE_IF if step.assumes else SAFE] += step.safe
        squares[MINE_IF if step.assumes else MINE] += step.mines
    return squares


def window_round(grid: Grid, squares: Iterable[int]) -> Window | None:
    """The box that holds these squares, with a square to spare on each side."""
    places = [grid.xy(square) for square in squares if square < grid.size]
    if not places:
        return None
    xs, ys = zip(*places, strict=True)
    return Window(
        range(max(min(xs) - 1, 0), min(max(xs) + 2, grid.width)),
        range(max(min(ys) - 1, 0), min(max(ys) + 2, grid.height)),
    )


def board_lines(
    position: Position,
    marks: Mapping[int, str] | None = None,
    colour: bool = False,
    labels: Mapping[int, str] | None = None,
    window: Window | None = None,
    legend: Mapping[str, str] | None = None,
    chosen: Iterable[str] = (),
) -> list[str]:
    """The board with column letters and row numbers, a legend for the `marks`, and `labels` in place of cells.

    A board that is too wide for the terminal is drawn in panels, one under another. `chosen` names true options of
    unknowns, and those that belong to a square are written after it.
    """
    marks = marks or {}
    labels = labels or {}
    grid = position.geometry.grid("a picture")
    whole = Window(range(grid.width), range(grid.height))
    window = window or whole
    across, down = window
    squares = [y * grid.width + x for y in down for x in across]
    texts = {square: labels.get(square) or _text(position, square, marks.get(square)) for square in squares}
    badges = badges_of(grid, chosen, position.wording)
    badged = {square: badges[grid.name(square)] for square in squares if badges and grid.name(square) in badges}
    texts |= {square: texts[square] + _in_ascii(badge.text) for square, badge in badged.items()}
    bracketed = any(marks.get(square) in _BRACKETS for square in squares)
    margin = len(str(down.stop))
    room = columns() - margin - 1
    # The pitch is the width of one square on the screen.
    pitch = max(map(columns_of, texts.values())) + (2 if bracketed else 1)
    if (len(column_name(across[-1])) + 1) * len(across) <= room:
        pitch = max(pitch, len(column_name(across[-1])) + 1)
    stagger = 0
    if grid.over == "hex":
        pitch += pitch % 2
        stagger = pitch // 2
    per_panel = max((room - stagger) // pitch, 1)
    lines: list[str] = []
    for start in range(0, len(across), per_panel):
        panel = across[start : start + per_panel]
        if lines:
            lines.append("")
        lines += (" " * (margin + 1) + paint(line, "dim", colour) for line in _headings(panel, pitch, bracketed))
        for y in down:
            shift = " " * stagger if y % 2 else ""
            row = (y * grid.width + x for x in panel)
            cells = "".join(
                _cell(texts[square], marks.get(square), position.is_shaded(square), pitch, bracketed, colour)
                for square in row
            )
            lines.append(f"{paint(str(y + 1).rjust(margin), 'dim', colour)} {shift}{cells}".rstrip())
    drawn = {marks[each] for each in squares if each in marks and not _is_flagged_mine(position, each, marks[each])}
    if drawn:
        lines.append(" " * (margin + 2) + _legend_line(position, drawn, legend or {}))
    lines += (" " * (margin + 2) + line for line in _legend_of_unknowns(position, badged.values()))
    if colour and position.rules.is_chequered:
        lines.append(" " * (margin + 2) + position.wording.say("legend.shaded"))
    return lines + _region_clues(position, marks, only_marked=window != whole)


def _legend_line(position: Position, drawn: set[str], own_meanings: Mapping[str, str]) -> str:
    """What each mark that is `drawn` means, in the usual words unless `own_meanings` has others."""
    meanings = {mark: position.wording.say(f"legend.{mark}") for mark in _STYLES} | dict(own_meanings)
    return "  ".join(text for mark, text in meanings.items() if mark in drawn)


def _legend_of_unknowns(position: Position, badges: Iterable[Badge]) -> Iterator[str]:
    """Yields lines that say how letters are drawn, if there are any, and what each kind of badge means."""
    words = position.wording
    if position.rules.symbols and any(symbol_of(shown).isupper() for shown in position.clues.values()):
        yield words.say("legend.letters")
    options_by_text: dict[str, list[str]] = {}
    for badge in badges:
        options_by_text.setdefault(badge.text, []).extend(badge.options)
    for text, options in options_by_text.items():
        meaning = words.joined(option_clauses(options_by_name(position.geometry, options), (), words))
        yield from wrapped(words.say("legend.badge", badge=_in_ascii(text), meaning=meaning), _WIDEST_LEGEND)


def _in_ascii(badge: str) -> str:
    return badge.replace(TIMES, "x")


def part_shown(position: Position, window: Window) -> str:
    """The sentence that says which part of the board a window shows."""
    first = square_name(window.columns[0], window.rows[0])
    last = square_name(window.columns[-1], window.rows[-1])
    return position.wording.say("terminal.part_shown", first=first, last=last)


def _is_flagged_mine(position: Position, square: int, mark: str | None) -> bool:
    """Whether a square is marked as a mine and is flagged already. It then keeps its flag in place of the mark."""
    return mark in (MINE, MINE_IF) and position.cells[square] is Mark.FLAG


def _headings(panel: range, pitch: int, bracketed: bool) -> list[str]:
    """The lines of letters over the columns of a panel. Names too long to stand apart are written downwards."""
    names = [column_name(x) for x in panel]
    longest = len(names[-1])
    rows = [names]
    if longest >= pitch:
        rows = [[name.rjust(longest)[at] for name in names] for at in range(longest)]
    width = pitch - 1 if bracketed else pitch
    return ["".join(name.rjust(width).ljust(pitch) for name in row).rstrip() for row in rows]


def _text(position: Position, square: int, mark: str | None) -> str:
    """The characters for one square: its number, or its mark or symbol followed by any clue that stands on it."""
    cell = position.cells[square]
    if cell is Mark.HOLE:
        return " "
    number = printable(position.clue(square).text) if square in position.clues else ""
    if number and symbol_of(position.clues[square]):
        number = number.lower()  # Capitals are the flag, and the marks such as G.
    if mark in _SYMBOLS and not _is_flagged_mine(position, square, mark):
        return _SYMBOLS[mark] + number
    return number if square in position.numbers else cell_text(cell) + number


def _cell(text: str, mark: str | None, is_shaded: bool, pitch: int, bracketed: bool, colour: bool) -> str:
    """A square's text, coloured and bracketed as its mark asks, and padded to the width `pitch`."""
    style = _STYLES[mark] if mark and text != "F" else _CELL_STYLES.get(text, "")
    if is_shaded and text.strip():
        style = f"{style} {_SHADED_STYLE}".strip()
    if mark in _BRACKETS:
        text = text.join(_BRACKETS[mark])
    trailing = " " if bracketed and mark not in _BRACKETS else ""
    return " " * (pitch - columns_of(text) - len(trailing)) + paint(text, style, colour) + trailing


def _region_clues(position: Position, marks: Mapping[int, str], only_marked: bool) -> list[str]:
    """Lines that list the clues in the margin and on regions. A marked region that is no line names its squares."""
    geometry = position.geometry
    words = position.wording
    clauses = []
    for place in position.posted:
        if place < geometry.size or (only_marked and place not in marks):
            continue
        clue = position.clue(place)
        mark = marks.get(place)
        number = clue.text.join(_BRACKETS[mark]) if mark in _BRACKETS else clue.text
        is_a_line = clue.name.startswith(("row ", "column "))
        squares = words.listed(geometry.names(clue.looks_at), most=_LISTED_SQUARES)
        key = "legend.clue" if is_a_line or place not in marks else "legend.clue_in"
        clauses.append(words.say(key, place=place_in_words(clue.name, words), number=number, squares=squares))
    return wrapped(words.clauses(clauses), lead="  ") if clauses else []
