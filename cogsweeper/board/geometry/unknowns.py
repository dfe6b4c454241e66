"""A variant's unknowns on one board.

Each value that an unknown may have is an *option*, which is true or false as a square is mined or safe. Options are
numbered far above the squares, so facts, the solver and proofs take both alike. An unknown that is just true or false
has one option.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, filterfalse
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper import limits
from cogsweeper.board.shapes import ring_of
from cogsweeper.errors import InputError
from cogsweeper.rulebook.shapes import Offset

if TYPE_CHECKING:
    from cogsweeper.board.geometry.grid import Grid
    from cogsweeper.rulebook.unknowns import UnknownSpec

FIRST_OPTION = 1 << 24
"""Options from here on stand for a further mine on a square, and so count towards the total."""
FIRST_UNCOUNTED = 1 << 25
"""Options from here on are no mines."""
_COMPASS = {
    (0, -1): "up",
    (1, -1): "up-right",
    (1, 0): "right",
    (1, 1): "down-right",
    (0, 1): "down",
    (-1, 1): "down-left",
    (-1, 0): "left",
    (-1, -1): "up-left",
}
COMPASS_NAMES = frozenset(_COMPASS.values())

UnknownValue = bool | int | Offset


def is_option(index: int) -> bool:
    """Whether this index is a value of an unknown, and not a square."""
    return index >= FIRST_OPTION


def is_counted(index: int) -> bool:
    """Whether this square or option adds to the total of mines when it is true."""
    return index < FIRST_UNCOUNTED


def squares_among(true: Iterable[int]) -> frozenset[int]:
    """The mined squares of a layout from the solver, without its true options."""
    return frozenset(filterfalse(is_option, true))


def mines_among(true: Iterable[int]) -> int:
    """How many mines these mined squares and true options make."""
    return sum(map(is_counted, true))


@dataclass(frozen=True, eq=False)
class Unknown:
    """One hidden value, such as whether C2 is a liar, or the number that A stands for."""

    name: str
    spec: "UnknownSpec"
    place: str
    """The square, line, letter or direction that it belongs to; empty if it belongs to the board."""
    square: int | None
    """The square that it belongs to, if it belongs to one."""
    options: Mapping[int, UnknownValue]
    """The value that each of its options stands for."""

    @property
    def label(self) -> str:
        """Its name with its owner: `liar(C2)`, `digit(A)` or `ignored`."""
        return f"{self.name}({self.place})" if self.place else self.name

    @property
    def is_truth(self) -> bool:
        """Whether it is just true or false."""
        return self.spec.values is None

    @property
    def needs_mine(self) -> bool | None:
        """True if it exists only when its square is a mine, False if only when that is safe, and None if always."""
        return {"mine": True, "safe": False, "clue": False}.get(self.spec.each)


class Option(NamedTuple):
    """One value of one unknown."""

    unknown: Unknown
    value: UnknownValue

    @property
    def value_name(self) -> str:
        return direction_name(self.value) if isinstance(self.value, tuple) else str(self.value)

    @property
    def name(self) -> str:
        """As traces and files write it: `liar(C2)`, `digit(A)=3` or `ignored=up`."""
        label = self.unknown.label
        return label if self.unknown.is_truth else f"{label}={self.value_name}"


def direction_name(offset: Offset) -> str:
    """`up-left` for a step to a neighbour, and the like of `+2-1` for any other."""
    return _COMPASS.get(offset) or f"{offset[0]:+}{offset[1]:+}"


class Unknowns:
    """All the unknowns of a board, and their options."""

    def __init__(self, grid: "Grid", specs: Mapping[str, "UnknownSpec"], symbols: Sequence[str]) -> None:
        """`symbols` are the letters that clues show. Raises InputError if there would be too many options."""
        self.specs = specs
        self.by_owner: dict[str, dict[int | Offset | None, Unknown]] = {}
        """By name, and then by the square, row, column, letter or direction; the board's own is under None."""
        self.options: dict[int, Option] = {}
        counted_indices = count(FIRST_OPTION)
        uncounted_indices = count(FIRST_UNCOUNTED)
        for name, spec in specs.items():
            values = _values_of(name, spec, grid)
            indices = counted_indices if spec.in_total else uncounted_indices
            self.by_owner[name] = {}
            for owner, place, square in _owners(spec, grid, symbols):
                unknown = Unknown(name, spec, place, square, {next(indices): value for value in values})
                self.by_owner[name][owner] = unknown
                self._add_options(unknown)
        self._index_by_name = {option.name.lower(): index for index, option in self.options.items()}

    def _add_options(self, unknown: Unknown) -> None:
        """Record an unknown's options by their indices. Raises InputError past the limit on them."""
        for index, value in unknown.options.items():
            self.options[index] = Option(unknown, value)
        if len(self.options) > limits.UNKNOWN_OPTIONS:
            raise InputError(f"on a board this large, the unknowns have more than {limits.UNKNOWN_OPTIONS:,} values")

    def __iter__(self) -> Iterator[Unknown]:
        return (unknown for owned in self.by_owner.values() for unknown in owned.values())

    def find(self, name: str) -> int | None:
        """The index of the option with this name, in either letter case; None if there is none."""
        return self._index_by_name.get(name.strip().lower())

    def asked_about(self, text: str) -> list[list[int]]:
        """The options that a user means by an option's name, an unknown's label or a letter, unknown by unknown.

        Letter case, spaces and closing brackets do not matter. The list is empty if the text is none of those.
        """
        written = _squeezed(text)
        found = [[index] for index, option in self.options.items() if _squeezed(option.name) == written]
        found = found or [list(unknown.options) for unknown in self if _squeezed(unknown.label) == written]
        of_letters = (unknown for unknown in self if unknown.spec.each == "letter")
        return found or [list(each.options) for each in of_letters if each.place.lower() == written.lstrip("(")]

    def examples(self) -> list[str]:
        """Some ways to name these unknowns and their options, for a message."""
        firsts = [next(iter(owned.values())) for owned in self.by_owner.values() if owned]
        options = [self.options[next(iter(unknown.options))].name for unknown in firsts]
        return list(dict.fromkeys([*(unknown.label for unknown in firsts), *options[:1]]))

    def extra_mines_at(self, square: int) -> list[int]:
        """The options that each stand for one more mine on this square."""
        counted = (self.by_owner[name][square] for name, spec in self.specs.items() if spec.in_total)
        return [option for unknown in counted for option in unknown.options]


def _squeezed(name: str) -> str:
    """A name as it is compared: in lower case, and without spaces or closing brackets."""
    return "".join(name.lower().replace(")", " ").split())


def _values_of(name: str, spec: "UnknownSpec", grid: "Grid") -> Sequence[UnknownValue]:
    """The values that such an unknown may have on this grid. Raises InputError if they are none, or too many."""
    if spec.values is None:
        return [True]
    if spec.is_direction:
        return ring_of(spec.over)
    try:
        return spec.numbers(grid.width, grid.height)
    except ValueError as fault:
        raise InputError(f"unknowns.{name}.values: on a board of {grid.width}x{grid.height}, {fault}") from None


class _Owner(NamedTuple):
    """What an unknown belongs to: the board, a square, a line, a letter or a direction."""

    key: int | Offset | None
    name: str
    square: int | None = None


def _owners(spec: "UnknownSpec", grid: "Grid", symbols: Sequence[str]) -> list[_Owner]:
    """Everything that has such an unknown. A row's key is its y, a column's its x, and a letter's its index."""
    match spec.each:
        case "board":
            return [_Owner(None, "")]
        case "letter":
            return [_Owner(index, symbol) for index, symbol in enumerate(symbols)]
        case "direction":
            return [_Owner(offset, direction_name(offset)) for offset in ring_of(spec.over)]
        case "row":
            return [_Owner(grid.xy(line[0])[1], name) for name, line in grid.lines("row").items()]
        case "column":
            return [_Owner(grid.xy(line[0])[0], name) for name, line in grid.lines("column").items()]
    return [_Owner(square, grid.name(square), square) for square in grid.squares]
