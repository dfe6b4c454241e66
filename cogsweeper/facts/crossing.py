"""What two rules of connection imply together: mines and safe squares never cross in a 2x2 block."""

from collections.abc import Iterator
from itertools import permutations

from cogsweeper.board.geometry import Geometry, Grid
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.fact import Origin
from cogsweeper.rulebook.rulebook import Rule, Rulebook


class NoCrossing(Cases):
    """A block does not have mines on one diagonal and safe squares on the other.

    One pair would be joined elsewhere, or both reach the edge. Their corners then close a wall between the other
    pair, which must be in one group.
    """

    __slots__ = ()

    def __init__(self, one_group: Rule, walls: Rule, block: tuple[int, int, int, int]) -> None:
        """The `block` is in reading order. It holds if two squares that share a side are alike."""
        first, beside, below, last = block
        sides = ((first, beside), (first, below), (beside, last), (below, last))
        cases = [dict.fromkeys(side, mine) for side in sides for mine in (False, True)]
        super().__init__(Origin(rule=one_group, window=block, with_rule=walls), cases)


def crossings(geometry: Geometry, rules: Rulebook) -> Iterator[NoCrossing]:
    """A `NoCrossing` fact for each 2x2 block, if the rules connect both the mines and the safe squares by their sides.

    This is done only on a flat and whole board of squares, and for rules of one file, since a step cites rules by their
    file.
    """
    if not isinstance(geometry, Grid) or geometry.wrap or geometry.holes or geometry.outlines or geometry.over == "hex":
        return
    joining = [(rule, spec) for rule in rules.rules if (spec := rule.spec.connect) and spec.by == "sides"]
    width = geometry.width
    for (rule, spec), (walls, of_walls) in permutations(joining, 2):
        if not spec.to and spec.what != of_walls.what and rule.variant == walls.variant:
            for corner in range(geometry.size - width):
                if corner % width < width - 1:
                    yield NoCrossing(rule, walls, (corner, corner + 1, corner + width, corner + width + 1))
            return
