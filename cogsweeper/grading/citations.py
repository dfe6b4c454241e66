"""What a reason cites: clues, by their places, and perhaps the total."""

import re
from collections.abc import Iterable

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import SquareName
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option, quoted
from cogsweeper.trace.grade import TOTAL

Citation = int
"""The place of a clue, or `THE_TOTAL`."""
THE_TOTAL: Citation = -1
Reason = str | Iterable[SquareName]
"""Names, either in a list or in one text, as in `B2,C2,total`."""

_ALWAYS_IN_FORCE = ("rule", "rules", "flag", "flags")
_COMMAS = re.compile("[,;，、]")  # noqa: RUF001 (a Chinese keyboard types these)


def citations_in(position: Position, reason: Reason | None) -> list[Citation] | None:
    """What a reason cites, in reading order and with the total last. None if it names nothing at all.

    It may also name flags or the rules. Those count whether or not they are named, so they are left out here. Raises
    InputError for a name that stands for none of these.
    """
    if reason is None:
        return None
    if not isinstance(reason, Iterable):
        raise InputError(f"{option('because')} takes the squares of numbers, as in B2,C2,total, not {quoted(reason)}")
    names = _names_in(position, reason) if isinstance(reason, str) else list(reason)
    if not names:
        return None
    cited = (_citation(position, name) for name in names)
    return in_order({citation for citation in cited if citation is not None})


def in_order(citations: Iterable[Citation]) -> list[Citation]:
    """In reading order, with the total last."""
    return sorted(citations, key=lambda citation: (citation == THE_TOTAL, citation))


def names_of(position: Position, citations: Iterable[Citation]) -> list[str]:
    """As a reason writes them, in order."""
    return [TOTAL if each == THE_TOTAL else position.geometry.name(each) for each in in_order(citations)]


def _names_in(position: Position, text: str) -> list[SquareName]:
    """The names in a text. Spaces part them as commas do, except within a name such as `row 3`."""
    names: list[SquareName] = []
    for piece in _COMMAS.split(text):
        try:
            position.geometry.find_place(piece.strip())
        except InputError:
            names += re.findall(r"(?:(?:row|column)\s+)?\S+", piece, re.IGNORECASE)
        else:
            names.append(piece.strip())
    return names


def _citation(position: Position, name: SquareName) -> Citation | None:
    """The clue or the total that a name stands for. None for what is always in force."""
    word = name.strip().lower() if isinstance(name, str) else None
    if word in _ALWAYS_IN_FORCE:
        return None
    if word == TOTAL:
        if position.total is None:
            raise InputError(f"the reason cites the total, but this board has none; give it with {option('mines')}")
        return THE_TOTAL
    place = position.geometry.find_place(name)
    if place in position.clues:
        return place
    if position.cells[place] in (Mark.FLAG, Mark.MINE):
        return None
    raise InputError(f"the reason cites {position.geometry.name(place)}, which shows no number")
