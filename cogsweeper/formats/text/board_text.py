"""A board written as rows of symbols: our own board text, and anyone else's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.text.cutting import cut
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import key_in
from cogsweeper.formats.text.lines import Line, has_squares, numbered_lines
from cogsweeper.formats.text.meaning import read_grid
from cogsweeper.formats.text.roles import parse_roles
from cogsweeper.formats.text.surroundings import BoardLines, find_board
from cogsweeper.formats.text.totals import bare_numbers, size_and_total, total_in_words


def read_board_text(text: str, options: ReadOptions) -> Reading:
    lines = numbered_lines(text)
    board = find_board(lines, parse_roles(options.symbols or ""))
    grid, total = _cut_below_size(board)
    if total is None and "mines" not in board.keys and options.mines is None and not options.crop:
        total, notes = total_in_words(board.prose, grid.width, grid.height)
        grid.notes += notes
    framed = {line.number for line in board.beside}
    has_gaps = len({after - before > 1 + (before + 1 in framed) for before, after in pairwise(grid.lines)}) > 1
    if has_gaps and any(grid.lines[0] < line.number < grid.lines[-1] for line in filter(key_in, lines)):
        raise InputError("a key stands between the rows; give one board, with its keys above it")
    if has_gaps:
        grid.notes.append(f"Lines between the rows were skipped: this is one board of {grid.height} rows.")
    keys = board.keys if total is None else {"mines": Line(0, str(total))} | board.keys
    reading = read_grid(grid, keys, options, "cogsweeper" if board.keys else None)
    return replace(reading, may_be_several=(has_gaps and not board.keys and not board.columns) or text.count("```") > 2)


def _cut_below_size(board: BoardLines) -> tuple[SymbolGrid, int | None]:
    """The grid, and any total above it. Bare numbers above the rows are a row only if they are as wide as one."""
    filled = [line for line in board.rows if has_squares(line)]
    heading = list(takewhile(lambda line: bare_numbers(line.text), filled[:-1][:3]))
    try:
        return cut(replace(board, beside=[*board.beside])), None
    except InputError:
        for count in range(len(heading), 0, -1):
            with suppress(InputError):
                rows = [line for line in board.rows if line.number > heading[count - 1].number]
                is_ended = filled[-1].text.split() == ["0", "0"]  # as in programming contests
                grid = cut(replace(board, rows=[line for line in rows if not (is_ended and line is filled[-1])]))
                if found := _sized(grid, heading[:count]):
                    return found
        raise


def _sized(grid: SymbolGrid, heading: Sequence[Line]) -> tuple[SymbolGrid, int | None] | None:
    numbers = [number for line in heading for number in bare_numbers(line.text)]
    suits, total = size_and_total(numbers, grid.width, grid.height)
    meant = [] if total is None else [f"a total of {counted(total, 'mine')}"]
    meant = ["the size", *meant] if len(numbers) > len(meant) else meant
    grid.notes.append(
        f"{quoted(' '.join(line.text.strip() for line in heading))}, above the rows, was read as {listed(meant)}."
    )
    return (grid, total) if suits else None
