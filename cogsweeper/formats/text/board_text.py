"""A board written as rows of symbols: our own board text, and anyone else's."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from cogsweeper.board.geometry import SIDES, check_size
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions, sides_in_words
from cogsweeper.formats.text.captions import notes_on_captions
from cogsweeper.formats.text.cutting import Splitter, at_each_character, at_tabs, splitter_for, without_spaces
from cogsweeper.formats.text.ellipses import without_ellipses
from cogsweeper.formats.text.explain_output import shows_only_a_part
from cogsweeper.formats.text.grid import SymbolGrid
from cogsweeper.formats.text.keys import has_our_own_key, key_in
from cogsweeper.formats.text.labels import without_labels
from cogsweeper.formats.text.lines import DASHED_LINE, Line, is_filled, numbered_lines
from cogsweeper.formats.text.meaning import read_grid
from cogsweeper.formats.text.roles import parse_roles
from cogsweeper.formats.text.surroundings import BoardLines, find_board
from cogsweeper.formats.text.totals import bare_numbers, total_in_heading, total_in_words

_MOST_HEADING_LINES = 3  # the width, the height and the total


def read_board_text(text: str, options: ReadOptions) -> Reading:
    """The position or layout that a text draws in rows of symbols, whatever stands round them."""
    words = options.wording
    lines = numbered_lines(text)
    given_symbols = parse_roles(options.symbols or "")
    board = find_board(lines, given_symbols)
    board.rows, cut_sides = without_ellipses(board.rows)
    grid, total = _grid_and_total(board, options)
    if cut_sides:
        grid.notes.append(words.say("read.dots", sides=sides_in_words(cut_sides, words)))
    if total is None and "mines" not in board.keys and options.mines is None and not (options.crop or cut_sides):
        total = total_in_words(board.prose, grid, words)
    if shows_only_a_part(board.prose):
        cut_sides = list(SIDES)

    lines_spanned = lines[grid.lines[0] - 1 : grid.lines[-1]]
    has_gaps = _rows_are_unevenly_spaced(grid, lines_spanned)
    if has_gaps:
        if any(map(key_in, lines_spanned)):
            raise InputError("a key stands between the rows; give one board, with its keys above it")
        grid.notes.append(words.say("read.skipped.gaps", height=grid.height))

    keys = dict(board.keys)
    if total is not None:
        keys.setdefault("mines", Line(0, str(total)))
    if cut_sides:
        keys.setdefault("crop", Line(0, " ".join(cut_sides)))
    reading = read_grid(grid, keys, options, "cogsweeper" if board.keys else None)
    gaps_may_part_boards = has_gaps and not board.keys and not board.column_letters
    return replace(reading, may_be_several=gaps_may_part_boards or text.count("```") > 2)


def _rows_are_unevenly_spaced(grid: SymbolGrid, lines: list[Line]) -> bool:
    """Whether some rows of the grid have other lines between them, and some do not. Dashed lines do not count."""
    row_numbers = set(grid.lines)
    lines = [line for line in lines if not DASHED_LINE.fullmatch(line.text)]
    row_indexes = [index for index, line in enumerate(lines) if line.number in row_numbers]
    are_adjacent = [below == above + 1 for above, below in pairwise(row_indexes)]
    return any(are_adjacent) and not all(are_adjacent)


def _grid_and_total(board: BoardLines, options: ReadOptions) -> tuple[SymbolGrid, int | None]:
    """The board's grid, and the total if a heading of bare numbers above it gives one, as `9 9 10` does.

    Such numbers are taken for a row of clues if they are as wide as a row, or are not the size of what follows them.
    """
    if _is_one_column(board) and not board.column_letters:
        squares = [line for line in board.rows if line.text.strip()]
        return SymbolGrid([line.text.split() for line in squares], [line.number for line in squares]), None
    filled = [line for line in board.rows if is_filled(line.text)]
    heading = list(takewhile(lambda line: bare_numbers(line.text), filled[:_MOST_HEADING_LINES]))
    while heading:
        numbers = [number for line in heading for number in bare_numbers(line.text)]
        rows = [line for line in board.rows if line.number > heading[-1].number]
        if len(numbers) > 1 and filled[-1].text == "0 0":  # Programming contests end their input with this size.
            rows = [line for line in rows if line != filled[-1]]
        with suppress(InputError):
            grid = _grid_of(replace(board, rows=rows), options)
            is_spaced_row = grid.is_separated and grid.width == len(numbers) and any(map(str.isdigit, grid.symbols))
            is_unspaced_row = len(numbers) == 1 and len(heading[0].text) == len(filled[-1].text)
            if not is_spaced_row and not is_unspaced_row:
                return grid, total_in_heading(numbers, grid, options.wording)
        heading.pop()
    return _grid_of(board, options), None


def _is_one_column(board: BoardLines) -> bool:
    """Whether the keys say that the board is one square wide, so that each line is one square, however it looks."""
    return "width" in board.keys and board.keys["width"].text == "1"


def _grid_of(board: BoardLines, options: ReadOptions) -> SymbolGrid:
    """Take the labels and borders off a board's lines, and cut what is left into squares."""
    lines, column_count, notes = without_labels(
        board.rows, board.column_letters, "rules" in board.keys, options.wording
    )
    lines = _without_side_borders(lines)
    not_blank = [line.text for line in lines if line.text.strip()]
    sure_rows = [text for text in not_blank if not DASHED_LINE.fullmatch(text)] or not_blank or [""]
    has_blank_squares = "" in parse_roles(options.symbols or "")
    has_rules = "rules" in board.keys or bool(options.rules)
    splitter = splitter_for(sure_rows, has_our_own_key(board.keys), has_blank_squares, has_rules)
    width = len(splitter(max(sure_rows, key=len)))
    check_size(max(width, 1), len(sure_rows))  # before the work of cutting every row

    characters = set().union(*sure_rows)
    rows = [line for line in lines if _is_row(line.text, splitter, width, characters)]
    is_separated = splitter not in (at_each_character, without_spaces)
    grid = SymbolGrid([splitter(row.text) for row in rows], [row.number for row in rows], is_separated, notes)
    grid.notes += notes_on_captions(board.captions, grid, splitter, options.wording)
    if column_count not in (0, grid.width):
        cause = f"there are {column_count} column labels, but each row has {counted(grid.width, 'square')}"
        raise InputError(cause, line=grid.lines[0])
    return grid


def _without_side_borders(lines: list[Line]) -> list[Line]:
    """If every line is like `|01#|`, with a bar at each end and none between, the lines without those bars."""
    if all(re.fullmatch(r"\s*+(\|[^|]++\|\s*+)?", line.text) for line in lines):
        return [Line(number, text.strip()[1:-1]) for number, text in lines]
    return lines


def _is_row(text: str, splitter: Splitter, width: int, characters: set[str]) -> bool:
    """Whether a line among a board's rows is a row itself, rather than a blank line or a border.

    `width` and `characters` are those of the lines that are surely rows.
    """
    if not text.strip():
        if splitter is at_tabs:
            return "\t" in text
        return splitter is at_each_character and len(text) == width
    if not DASHED_LINE.fullmatch(text) or text.strip(" |")[:1] in characters:
        return True
    cells = list(splitter(text))
    if cells == ["-"] * width:
        # A dash can only be a zero or a covered square, and the board may have other symbols for both.
        has_zero_and_covered = "0" in characters and bool(characters & {"#", "?"})
        return not has_zero_and_covered
    return cells == ["+"] * width
