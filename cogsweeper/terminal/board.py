"""The one picture of a board for terminals: all of it or a part, within the width that there is."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import column_name
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.english import printable
from cogsweeper.line_breaks import columns_of
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.trace.steps import Step

SAFE, MINE, GUESS, LIT, WRONG = "safe", "mine", "guess", "lit", "wrong"
SAFE_IF, MINE_IF = "safe-if", "mine-if"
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
_BRACKETS = {LIT: "[]", WRONG: "()"}
_LISTED_SQUARES = 30


class Window(NamedTuple):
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
) -> list[str]:
    """The board with column letters and row numbers, a legend for the `marks`, and `labels` in place of cells.

    A board that is too wide for the terminal is drawn in panels, one under another.
    """
    marks, labels = marks or {}, labels or {}
    grid = position.geometry.grid("a picture")
    whole = Window(range(grid.width), range(grid.height))
    window = window or whole
    across, down = window
    squares = [y * grid.width + x for y in down for x in across]
    texts = {square: labels.get(square) or _text(position, square, marks.get(square)) for square in squares}
    bracketed = any(marks.get(square) in _BRACKETS for square in squares)
    margin = len(str(down.stop))
    room = columns() - margin - 1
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
            cells = "".join(_cell(texts[square], marks.get(square), pitch, bracketed, colour) for square in row)
            lines.append(f"{paint(str(y + 1).rjust(margin), 'dim', colour)} {shift}{cells}".rstrip())
    drawn = {marks[s] for s in squares if s in marks and not _is_flagged_mine(position, s, marks[s])}
    if drawn:
        meanings = {mark: position.wording.say(f"legend.{mark}") for mark in _STYLES} | dict(legend or {})
        lines.append(" " * (margin + 2) + "  ".join(text for mark, text in meanings.items() if mark in drawn))
    return lines + _region_clues(position, marks, only_marked=window != whole)


def _is_flagged_mine(position: Position, square: int, mark: str | None) -> bool:
    """Such a square keeps its flag, which says all that its mark would."""
    return mark in (MINE, MINE_IF) and position.cells[square] is Mark.FLAG


def _headings(panel: range, pitch: int, bracketed: bool) -> list[str]:
    """Names that are too long to stand apart are read downwards."""
    names = [column_name(x) for x in panel]
    longest = len(names[-1])
    rows = [names] if longest < pitch else [[name.rjust(longest)[at] for name in names] for at in range(longest)]
    return [
        "".join(name.rjust(pitch - 1 if bracketed else pitch).ljust(pitch) for name in row).rstrip() for row in rows
    ]


def _text(position: Position, square: int, mark: str | None) -> str:
    """A clue on a square that is not uncovered follows that square's own symbol, as in board text."""
    cell = position.cells[square]
    if cell is Mark.HOLE:
        return " "
    number = printable(position.clue(square).text) if square in position.clues else ""
    if mark in _SYMBOLS and not _is_flagged_mine(position, square, mark):
        return _SYMBOLS[mark] + number
    return number if square in position.numbers else cell_text(cell) + number


def _cell(text: str, mark: str | None, pitch: int, bracketed: bool, colour: bool) -> str:
    style = _STYLES[mark] if mark and text != "F" else _CELL_STYLES.get(text, "")
    if mark in _BRACKETS:
        text = text.join(_BRACKETS[mark])
    trailing = " " if bracketed and mark not in _BRACKETS else ""
    return " " * (pitch - columns_of(text) - len(trailing)) + paint(text, style, colour) + trailing


def _region_clues(position: Position, marks: Mapping[int, str], only_marked: bool) -> list[str]:
    """The clues in the margin and on regions, listed. A region that is no row or column names its squares."""
    geometry, words, told = position.geometry, position.wording, []
    for place in position.posted:
        if place >= geometry.size and (place in marks or not only_marked):
            clue, mark = position.clue(place), marks.get(place)
            number = clue.text.join(_BRACKETS[mark]) if mark in _BRACKETS else clue.text
            is_a_line = clue.name.startswith(("row ", "column "))
            squares = words.listed(geometry.names(clue.looks_at), most=_LISTED_SQUARES)
            key = "legend.clue" if is_a_line or place not in marks else "legend.clue_in"
            told.append(words.say(key, place=place_in_words(clue.name, words), number=number, squares=squares))
    return wrapped(words.clauses(told), lead="  ") if told else []
