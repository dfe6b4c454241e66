"""Squares and other places, as a sentence names them."""

from collections.abc import Iterable

from cogsweeper.board.geometry import CroppedGrid, Geometry, Grid
from cogsweeper.rulebook.wording import Wording


def place_in_words(name: str, words: Wording) -> str:
    """`row 3` or `column B` in the reader's language. The name of a square or a region stays as it is."""
    direction, _, label = name.partition(" ")
    return words.say(f"place.{direction}", name=label) if direction in ("row", "column") and label else name


def lines_made_of(geometry: Geometry, members: Iterable[int]) -> tuple[str, ...]:
    """The names of the rows, or else the columns, that these squares make up; none unless they are just whole lines."""
    if not isinstance(geometry, Grid) or geometry.outlines:
        return ()
    squares = set(members)
    for direction in ("row", "column"):
        lines = geometry.lines(direction)
        whole = [name for name, line in lines.items() if len(line) > 1 and squares.issuperset(line)]
        if whole and sum(len(lines[name]) for name in whole) == len(squares):
            return tuple(whole)
    return ()


def squares_in_words(geometry: Geometry, squares: Iterable[int], words: Wording) -> list[str]:
    """The items of a list of squares, in reading order.

    The squares beyond a cropped board have no names that a player knows, so they are told by where they lie.
    """
    if not isinstance(geometry, CroppedGrid):
        return geometry.names(squares)
    by_way: dict[tuple[str, ...], list[str]] = {}
    for square in sorted(squares):
        steps, nearest = geometry.way_to(square)
        by_way.setdefault(steps, []).append(nearest)
    items = by_way.pop((), [])
    for steps, names in by_way.items():
        where = words.say(f"place.way.{'_'.join(dict.fromkeys(steps))}", squares=words.listed(names))
        if len(steps) > len(set(steps)):
            where = words.say("place.way.far", steps=words.spelled(len(steps)), where=where)
        items.append(words.plural("place.unseen", len(names), where=where))
    return items
