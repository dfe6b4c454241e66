"""Spreadsheet names for squares: A1 is top left."""

import re
from functools import cache, lru_cache

_NAME = re.compile(r"([A-Za-z]{1,3}) ?([0-9]{1,7})")


@cache
def column_name(x: int) -> str:
    """The letters of the column at this x, from 0: A to Z, and then AA."""
    prefix, letter = divmod(x, 26)
    return (column_name(prefix - 1) if prefix else "") + chr(ord("A") + letter)


def square_name(x: int, y: int) -> str:
    """The name of the square at this x and y, both from 0."""
    return f"{column_name(x)}{y + 1}"


@lru_cache(maxsize=4096)
def coordinates(name: str) -> tuple[int, int] | None:
    """The x and y, from 0, that a name stands for; None if it is not a square's name."""
    match = _NAME.fullmatch(name.strip())
    if match is None:
        return None
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1
