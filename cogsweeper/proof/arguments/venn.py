"""Whether a conclusion follows from a few sets, by trying every way to share their mines among their regions."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from cogsweeper.board.squares import Square
from cogsweeper.rulebook.deductions import MineSet

_Region = tuple[bool, ...]
"""For each set, and last for the squares in question, whether a square is in it."""


def follows_from_sets(sets: Sequence[MineSet[Square]], squares: frozenset[Square], are_mines: bool) -> bool:
    """Whether all of these squares are mines, or all safe, however each set gets the mines that it needs."""
    if len(sets) == 1:
        (only,) = sets
        return squares <= only and only.need == (len(only) if are_mines else 0)
    everything = squares.union(*sets)
    sizes = Counter(tuple([square in each for each in (*sets, squares)]) for square in everything)
    needs = tuple(each.need for each in sets)
    possible_counts = _counts_in_question(tuple(sorted(sizes.items())), needs)
    claimed_count = len(squares) if are_mines else 0
    return possible_counts <= {claimed_count}


@lru_cache(maxsize=4096)
def _counts_in_question(sizes: tuple[tuple[_Region, int], ...], needs: tuple[int, ...]) -> frozenset[int]:
    """The numbers of mines that the squares in question can hold when each set holds what it `needs`.

    `sizes` gives each region of the Venn diagram with its number of squares.
    """
    # Each state is the mines so far in each set, and last in the squares in question.
    reached = {(0,) * (len(needs) + 1)}
    for region, size in sizes:
        grown = (
            tuple(count + mines * is_in for count, is_in in zip(counts, region, strict=True))
            for counts in reached
            for mines in range(size + 1)
        )
        reached = {counts for counts in grown if all(count <= need for count, need in zip(counts, needs, strict=False))}
    return frozenset(counts[-1] for counts in reached if counts[:-1] == needs)
