"""Guesses that waiting cannot spare: no safe move can ever tell more about the square."""

from typing import Literal, NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.guessing.guesser import settled
from cogsweeper.kernels.search.layouts import Layouts
from cogsweeper.kernels.search.swaps import Swaps

_ANY_NUMBER = 1e299


class Unavoidable(NamedTuple):
    kind: Literal["fifty-fifty", "region"]
    """A 50/50 that nothing can settle, or a sealed pocket that holds a fixed number of mines."""
    squares: tuple[int, ...]


def unavoidable(position: Position, square: int) -> Unavoidable | None:
    """None unless that is proven, which takes plain clues and a total. Safe squares may be left elsewhere."""
    counter = settled(position)
    if counter is None or not counter.field.undecided[square]:
        return None
    layouts = Layouts(counter)
    region: tuple[int, ...] = ()
    component = layouts.choose_isolated(0, _ANY_NUMBER)
    while component >= 0 and square not in region:
        region = tuple(sorted(layouts.squares[: layouts.columns]))
        component = layouts.choose_isolated(component + 1, _ANY_NUMBER)
    swaps = Swaps(counter)
    swaps.note_risks()
    swaps.find(limits.FIFTY_FIFTY_WORK, False)
    for chance, members, _ in swaps.found:
        if square in members and chance > 0.5 - 1e-9:
            return Unavoidable("fifty-fifty", tuple(members))
    return Unavoidable("region", region) if square in region else None
