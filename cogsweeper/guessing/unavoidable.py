"""Guesses that waiting cannot spare: no safe move can ever tell more about the square."""

from typing import Literal, NamedTuple

from cogsweeper.board.position import Position
from cogsweeper.guessing.guesser import FIFTY_FIFTY_WORK, SAME, settled
from cogsweeper.kernels.search.layouts import Layouts
from cogsweeper.kernels.search.swaps import Swaps

_ANY_NUMBER_OF_LAYOUTS = 1e299  # Just below what the kernel gives for a region that is not isolated.


class Swap(NamedTuple):
    """A few squares whose mines and gaps can change places with no change to any number, or to the total."""

    chance: float
    """Of each of the two ways round, with every witness a mine."""
    members: list[int]
    witnesses: list[int]
    """The other covered squares whose numbers could tell the two ways apart."""

    @property
    def is_certain(self) -> bool:
        """Whether it is a 50/50 in every layout."""
        return self.chance > 0.5 - SAME


class Unavoidable(NamedTuple):
    kind: Literal["fifty-fifty", "region"]
    """A 50/50 that nothing can settle, or a sealed pocket that holds a fixed number of mines."""
    squares: tuple[int, ...]


def unavoidable(position: Position, square: int) -> Unavoidable | None:
    """The squares among which a guess must be made at some time, if this square is one of them.

    None unless that is proven, which takes plain clues and a total. Safe squares may be left elsewhere.
    """
    counter = settled(position)
    if counter is None or not counter.field.undecided[square]:
        return None
    # Finding swaps counts other positions, so the regions are read off the counter first.
    region = _isolated_region(Layouts(counter), square)
    swaps = Swaps(counter)
    swaps.note_risks()
    swaps.find(FIFTY_FIFTY_WORK, False)
    for swap in map(Swap._make, swaps.found):
        if square in swap.members and swap.is_certain:
            return Unavoidable("fifty-fifty", tuple(swap.members))
    return Unavoidable("region", region) if region else None


def _isolated_region(layouts: Layouts, square: int) -> tuple[int, ...]:
    """The squares of the isolated region that holds this one; none if it is in no such region."""
    component = layouts.choose_isolated(0, _ANY_NUMBER_OF_LAYOUTS)
    while component >= 0:
        region = tuple(sorted(layouts.squares[: layouts.columns]))
        if square in region:
            return region
        component = layouts.choose_isolated(component + 1, _ANY_NUMBER_OF_LAYOUTS)
    return ()
