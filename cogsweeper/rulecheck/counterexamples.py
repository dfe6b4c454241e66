"""Testing a deduction on every way that sets can overlap.

A deduction sees only how many squares lie in each region of its sets' Venn diagram, and what each set needs. So all
diagrams up to a size can be tried, smallest first, and a sample of larger ones after them.
"""

import random
from collections.abc import Iterator
from itertools import chain, combinations_with_replacement, product
from typing import NamedTuple

from cogsweeper.rulebook.deductions import SETS, TOTAL, Deduction, MineSet
from cogsweeper.rulecheck.refutations import Filling, Refutation, Region, in_words

_SOUNDNESS_SQUARES = {1: 16, 3: 14, 4: 9, 7: 7}
"""A deduction is proven for all sets with up to this many squares between them, by its number of Venn regions.

Those are: one set or the total; two sets; sets with the total; three sets. On larger sets each use is proven as it
happens.
"""
_SOUNDNESS_SAMPLES = 3_000
"""How many random sets a deduction is tried on, beyond those for which it is proven."""
_LARGEST_SET = 8  # As many as a clue has neighbours.
# A sampled region has at most the first of these sizes at the start, and up to the second more by the end.
_FIRST_REGION_SIZE = 3
_REGION_GROWTH = 60
UNPROVEN = "It concluded nothing on any of the sets tried, so nothing shows it to be right."


class _Givens(NamedTuple):
    """What a deduction is given: some sets, and perhaps the total."""

    sets: int
    has_total: bool

    @classmethod
    def of(cls, names: tuple[str, ...]) -> "_Givens":
        """From a deduction's `given`. A family of sets is tried as two of them."""
        if TOTAL not in names:
            return cls(len(names), has_total=False)
        return cls(2 if SETS in names else 0, has_total=True)

    def regions(self) -> list[Region]:
        """The regions of the Venn diagram. That outside every set is one only if there is a total to count it."""
        first = 0 if self.has_total else 1
        return [tuple(each for each in range(self.sets) if bits >> each & 1) for bits in range(first, 2**self.sets)]


class _Diagram(NamedTuple):
    """One way for the sets to overlap, with the ways to put mines in it."""

    squares: tuple[Region, ...]
    """The region of each square."""
    fillings: dict[tuple[int, ...], list[Filling]]
    """Filed under what each set then needs, and last the total if there is one."""


def deduction_fault(deduction: Deduction) -> str | None:
    """Why a deduction cannot be trusted: a case in which it is wrong, or `UNPROVEN`. None if it is sound."""
    names = deduction.spec.given
    givens = _Givens.of(names)
    has_fired = False
    for squares, fillings_by_needs in chain(_small_diagrams(givens), _large_diagrams(givens)):
        sets = [[square for square, region in enumerate(squares) if each in region] for each in range(givens.sets)]
        required = sets[:1] if SETS in names else sets  # A family may have just one set.
        if not all(required):
            continue
        for needs, fillings in fillings_by_needs.items():
            for square, is_mine in deduction.conclude(_values(names, sets, needs, len(squares))):
                has_fired = True
                # The squares of a region are alike, so one of them is certain only if all are.
                region = squares[square]
                mines_implied = squares.count(region) if is_mine else 0
                for filling in fillings:
                    if filling[region] != mines_implied:
                        total = needs[-1] if givens.has_total else None
                        return in_words(
                            Refutation(squares, filling, needs[: givens.sets], total, region, is_mine), names
                        )
    return None if has_fired else UNPROVEN


def _values(
    names: tuple[str, ...], sets: list[list[int]], needs: tuple[int, ...], size: int
) -> dict[str, MineSet[int]]:
    """What a deduction's given names stand for, with these sets and needs on a board of `size` covered squares."""
    mine_sets = [MineSet.of(squares, need) for squares, need in zip(sets, needs, strict=False)]
    if TOTAL in names:
        return {TOTAL: MineSet.of(range(size), needs[-1]), SETS: MineSet.family(mine_sets)}
    return dict(zip(names, mine_sets, strict=True))


def _small_diagrams(givens: _Givens) -> Iterator[_Diagram]:
    """Every diagram up to the size for which a deduction is proven, smallest first, with all its fillings."""
    regions = givens.regions()
    for size in range(1, _SOUNDNESS_SQUARES[len(regions)] + 1):
        for squares in combinations_with_replacement(regions, size):
            set_sizes = (sum(each in region for region in squares) for each in range(givens.sets))
            if max(set_sizes, default=0) <= _LARGEST_SET:
                yield _Diagram(squares, _fillings_by_needs(squares, givens))


def _large_diagrams(givens: _Givens) -> Iterator[_Diagram]:
    """A fixed sample of larger diagrams, each with one filling. Regions are often full or empty, as those decide."""
    rng = random.Random(0)
    regions = givens.regions()
    for trial in range(_SOUNDNESS_SAMPLES):
        largest = _FIRST_REGION_SIZE + _REGION_GROWTH * trial**3 // _SOUNDNESS_SAMPLES**3
        sizes = {}
        for region in regions:
            size = rng.choice([0, *rng.choices(range(largest + 1), k=2)])
            if size:
                sizes[region] = size
        if not sizes:
            continue
        filling = {region: rng.choice([0, size, rng.randint(0, size)]) for region, size in sizes.items()}
        needs = [sum(mines for region, mines in filling.items() if each in region) for each in range(givens.sets)]
        if givens.has_total:
            needs.append(sum(filling.values()))
        squares = tuple(region for region, size in sizes.items() for _ in range(size))
        yield _Diagram(squares, {tuple(needs): [filling]})


def _fillings_by_needs(squares: tuple[Region, ...], givens: _Givens) -> dict[tuple[int, ...], list[Filling]]:
    """Each way to put mines in the regions, filed under what the sets, and then any total, need."""
    regions = list(dict.fromkeys(squares))
    regions_counted = [[index for index, region in enumerate(regions) if each in region] for each in range(givens.sets)]
    if givens.has_total:
        regions_counted.append(list(range(len(regions))))
    found: dict[tuple[int, ...], list[Filling]] = {}
    for mines in product(*(range(squares.count(region) + 1) for region in regions)):
        needs = tuple([sum([mines[index] for index in indices]) for indices in regions_counted])
        found.setdefault(needs, []).append(dict(zip(regions, mines, strict=True)))
    return found
