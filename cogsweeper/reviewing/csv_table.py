"""The figures of games as a CSV table, with a row for each."""

import csv
import io
import re
from collections.abc import Iterable

from cogsweeper.english import printable
from cogsweeper.reviewing.report_models import GameRow

_COLUMNS = [name for name in GameRow.model_fields if name != "cost_error"]
# A spreadsheet would run a file's name as a formula, and take the pattern 1-2-1 for a date.
_FORMULA_OR_DATE = re.compile(r"\s*[-=+@]|[0-9](-[0-9])+$")
_PLACES = 4
_BYTE_ORDER_MARK = "\ufeff"


def as_csv(rows: Iterable[GameRow]) -> str:
    """The text of the table. Its headings and values are the same in every language."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in rows:
        values = row.model_dump(mode="json")
        writer.writerow(_cell(values[column]) for column in _COLUMNS)
    table = text.getvalue()
    # Without the mark, Excel reads the file in the system's code page. A table in ASCII needs none.
    return table if table.isascii() else _BYTE_ORDER_MARK + table


def is_our_table(content: bytes) -> bool:
    """Whether a file has exactly our columns and a numbered game in each row. One that a user has added to does not."""
    try:
        header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    except (ValueError, csv.Error):
        return False
    if header != _COLUMNS:
        return False
    return all(len(row) == len(header) and row[0].isdecimal() for row in rows)


def _cell(value: object) -> object:
    """A value as it is written in the table: a fraction is rounded, and text is kept from being taken for more."""
    if isinstance(value, float):
        return round(value, _PLACES)
    if not isinstance(value, str):
        return value
    if _FORMULA_OR_DATE.match(value):
        return f"'{printable(value)}"
    return printable(value)
