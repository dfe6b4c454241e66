"""The symbols of known programs. A dialect is only a name for a `--symbols` value."""

from typing import NamedTuple

from cogsweeper.english import listed
from cogsweeper.errors import InputError, nearest, quoted


class Dialect(NamedTuple):
    form: str
    """As `Reading.form`."""
    symbols: str


_OWN = "covered=# flag=F question=? blank=_ mine=* hole=~"
RECOGNISED = {
    "cogsweeper": Dialect("board_text", _OWN),
    "mine": Dialect("mine", "covered=H,?,m flag=F,M"),
    "minesweepr": Dialect("minesweepr", "zero=. covered=X mine=*"),
    "codewars": Dialect("codewars", "covered=? mine=X"),
    "tatham": Dialect("tatham_text", "zero=- covered=? flag=* mine=!"),
    "exercism": Dialect("numbered_grid", "zero=space mine=*"),
    "leetcode": Dialect("leetcode", "zero=B covered=E covered-mine=M mine=X"),
    "metasweeper": Dialect("metasweeper_view", "covered=U flag=F,# question=? mine=X,@"),
    "emoji": Dialect("emoji", "covered=⬜ flag=🚩,❌ question=❓ mine=💥,💣"),
    "picture": Dialect("own_picture", f"{_OWN} covered=S,M,G"),
    "integers": Dialect("integers", "covered=10,12 flag=11,14 mine=15,16"),
}
"""The dialects that a board is taken to be in, if it has only their symbols."""
DIALECTS = RECOGNISED | {
    "blank-zero": Dialect("board_text", f"{_OWN} zero=.,-,space"),
    "blank-covered": Dialect("board_text", f"{_OWN} covered=.,-,space"),
}
_OTHER_NAMES = {"native": "cogsweeper", "jsminesweeper": "mine"}


def dialect_named(name: str) -> Dialect:
    """The dialect that a value of `--dialect` names. Raises InputError if it names none."""
    key = _OTHER_NAMES.get(name.lower(), name.lower())
    if key not in DIALECTS:
        raise InputError(f"there is no dialect {quoted(name)}; use {listed(DIALECTS, 'or')}.{nearest(key, DIALECTS)}")
    return DIALECTS[key]
