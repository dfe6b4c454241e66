"""Blank rows and columns at the edge of a table, which may be squares or only the way that it was saved."""

from collections.abc import Sequence
from dataclasses import replace

from cogsweeper.board.cells import Cell
from cogsweeper.english import listed
from cogsweeper.errors import InputError
from cogsweeper.formats.text.table import Table


def without_padding(table: Table, dialect: str | None) -> Table:
    """Spreadsheets save empty rows and columns round a table. They are squares only if a blank has a meaning."""
    symbols = {symbol.upper() for symbol in table.symbols}
    if "" not in symbols or not table.separated or (dialect or "").startswith(("blank", "exercism")):
        return table
    kept = [y for y, row in enumerate(table.rows) if any(row)]
    columns = [x for x in range(len(table.rows[0])) if any(table.rows[y][x] for y in kept)]
    rows: list[Sequence[str]] = [table.rows[y][columns[0] : columns[-1] + 1] for y in kept]
    if not rows or any("" in row for row in rows):
        return table
    has_zero, has_covered = bool(symbols & set("0.-B")), bool(symbols & {*"#?XHUE\u2b1c", "10"})
    if dialect or (has_zero and (has_covered or "*" in symbols)):
        return replace(table, rows=rows, lines=[table.lines[y] for y in kept])
    if has_covered:
        raise InputError(
            "the empty rows or columns may be zeros (--dialect blank-zero) or no part of the board "
            "(--dialect cogsweeper); say which"
        )
    return table


def blank_edge_notes(table: Table, meaning: Cell) -> list[str]:
    """Say which blank edges were taken for squares. Where they are more likely an accident, ask."""
    rows, kind = table.rows, "zero" if meaning == 0 else "covered"
    if table.separated and table.has_title and not any(rows[0]):
        cause = (
            f"the empty row under the title may be squares (--dialect blank-{kind}) or no part of the board (delete it)"
        )
        raise InputError(cause, line=table.lines[0])
    filled = [x for x in range(len(rows[0])) if any(row[x] for row in rows)]
    has_numbers = any(symbol.isdigit() for symbol in table.symbols)
    for x, edge in ((filled[0], 0), (filled[-1], len(rows[0]) - 1)) if has_numbers and meaning == 0 else ():
        if x != edge and not table.separated and any(row[x] == "*" for row in rows):
            raise InputError(
                "every row has spaces at one end, beside a mine; "
                "they may be zeros (--dialect exercism) or stray spaces (delete them)"
            )
    edges = {
        "first row": rows[0],
        "last row": rows[-1],
        "first column": [row[0] for row in rows],
        "last column": [row[-1] for row in rows],
    }
    blank = [name for name, edge in edges.items() if not any(edge)]
    return [f"The blank {listed(blank)} {'were' if len(blank) > 1 else 'was'} read as squares."] if blank else []
