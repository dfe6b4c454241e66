"""The values of a variant's unknowns as small badges on a drawn board: a liar's `L`, or the number of a letter."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cogsweeper.board.cells import Cell, Mark, symbols_of
from cogsweeper.board.geometry import Geometry
from cogsweeper.board.geometry.unknowns import Option, Unknown, Unknowns
from cogsweeper.board.unknown_words import option_clauses
from cogsweeper.rulebook.wording import Wording

TIMES = "\N{MULTIPLICATION SIGN}"


class Badge(NamedTuple):
    text: str
    """A few characters."""
    meaning: str
    """A clause, such as `there is a liar at C2`."""
    options: list[str]
    """The names of the true options that it stands for."""


def options_by_name(geometry: Geometry, names: Iterable[str]) -> list[Option]:
    """The options with these names, in the board's own order."""
    unknowns = geometry.unknowns
    return [unknowns.options[index] for index in sorted(set(map(geometry.index_of, names)))] if unknowns else []


def bearer_of(unknown: Unknown) -> str | None:
    """What bears an unknown's badge: a square such as `C2`, every clue with a letter such as `(A)`, or nothing."""
    if unknown.spec.each == "letter":
        return f"({unknown.place})"
    return None if unknown.square is None else unknown.place


def badges_of(geometry: Geometry, chosen: Iterable[str], words: Wording) -> dict[str, Badge]:
    """By bearer, the badges for the options with these names. An unknown of a line or of the board has none."""
    by_bearer: dict[str, list[Option]] = {}
    for option in options_by_name(geometry, chosen):
        if bearer := bearer_of(option.unknown):
            by_bearer.setdefault(bearer, []).append(option)
    badges = {}
    for bearer, options in by_bearer.items():
        assert geometry.unknowns is not None
        meaning = words.joined(option_clauses(options, (), words))
        badges[bearer] = Badge(_text(options, geometry.unknowns), meaning, [option.name for option in options])
    return badges


def badge_text_at(badges: Mapping[str, Badge], square: str, cell: Cell | None) -> str:
    """What the badges put on a square that shows this cell: its own, and those of its letters."""
    letters = [] if cell is None or isinstance(cell, Mark) else symbols_of(cell)
    parts = [badges[square].text] if square in badges else []
    of_letters = [badges.get(f"({letter})") for letter in letters]
    if any(of_letters):
        parts.append(",".join(badge.text if badge else "?" for badge in of_letters))
    return " ".join(parts)


def sign_of(option: Option) -> str:
    """A few characters for one option: its value, or the first letter of an unknown that is only true or false."""
    unknown = option.unknown
    if unknown.spec.in_total:
        return f"{TIMES}2"
    return unknown.name[0].upper() if unknown.is_truth else option.value_name


def _text(options: list[Option], unknowns: Unknowns) -> str:
    """The text for some true options of one bearer. Of its several values, any that is not known shows as `?`."""
    further_mines = sum(option.unknown.spec.in_total for option in options)
    parts = [f"{TIMES}{1 + further_mines}"] if further_mines else []
    parts += [sign_of(option) for option in options if option.unknown.is_truth and not option.unknown.spec.in_total]
    values = {option.unknown: option.value_name for option in options if not option.unknown.is_truth}
    if values:
        bearer = bearer_of(options[0].unknown)
        parts += [values.get(each, "?") for each in unknowns if not each.is_truth and bearer_of(each) == bearer]
    return "/".join(parts)
