"""The one picture of a board for terminals."""

from collections.abc import Mapping

from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.terminal.output import paint

SAFE, MINE, GUESS, LIT, WRONG = "safe", "mine", "guess", "lit", "wrong"
# Each mark has a symbol as well as a colour, so that a plain terminal loses nothing.
_SYMBOLS = {SAFE: "S", MINE: "M", GUESS: "G"}
_STYLES = {
    SAFE: "bold black on green",
    MINE: "bold white on red",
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
LEGEND = {SAFE: "S safe", MINE: "M mine", GUESS: "G guess", LIT: "[ ] used here", WRONG: "( ) wrong"}
_BRACKETS = {LIT: "[]", WRONG: "()"}


def board_lines(
    position: Position,
    marks: Mapping[int, str] | None = None,
    colour: bool = False,
    labels: Mapping[int, str] | None = None,
) -> list[str]:
    """The board with column letters and row numbers, a legend for the `marks`, and `labels` in place of cells."""
    marks, labels = marks or {}, labels or {}
    grid = position.geometry.grid("a picture")
    texts = [labels.get(square) or _text(position, square, marks.get(square)) for square in range(grid.size)]
    bracketed = any(mark in _BRACKETS for mark in marks.values())
    widest = max(map(len, [*map(cell_text, set(position.cells)), *labels.values()]))
    pitch = max(widest + 1 + bracketed, len(column_name(grid.width - 1)) + 1)
    pitch += pitch % 2 if grid.over == "hex" else 0
    margin = len(str(grid.height))
    letters = "".join(column_name(x).rjust(pitch - bracketed).ljust(pitch) for x in range(grid.width))
    lines = [" " * (margin + 1) + paint(letters.rstrip(), "dim", colour)]
    for y in range(grid.height):
        shift = " " * (pitch // 2) if grid.over == "hex" and y % 2 else ""
        squares = range(y * grid.width, (y + 1) * grid.width)
        row = "".join(_cell(texts[square], marks.get(square), pitch, bracketed, colour) for square in squares)
        lines.append(f"{paint(str(y + 1).rjust(margin), 'dim', colour)} {shift}{row}".rstrip())
    drawn = {mark for square, mark in marks.items() if mark != MINE or position.cells[square] is not Mark.FLAG}
    if drawn:
        lines.append(" " * (margin + 2) + "  ".join(text for mark, text in LEGEND.items() if mark in drawn))
    return lines


def _text(position: Position, square: int, mark: str | None) -> str:
    cell = position.cells[square]
    if cell is Mark.HOLE:
        return " "
    if mark in _SYMBOLS and not (cell is Mark.FLAG and mark == MINE):
        return _SYMBOLS[mark]
    if mark in _BRACKETS:
        return cell_text(cell).join(_BRACKETS[mark])
    return cell_text(cell)


def _cell(text: str, mark: str | None, pitch: int, bracketed: bool, colour: bool) -> str:
    trailing = " " if bracketed and mark not in _BRACKETS else ""
    style = _STYLES[mark] if mark and text != "F" else _CELL_STYLES.get(text, "")
    return " " * (pitch - len(text) - len(trailing)) + paint(text, style, colour) + trailing
