"""Testing a deduction on every way that sets can overlap.

A deduction sees only how many squares lie in each region of its sets' Venn diagram, and what each set needs. So all
cases up to a size can be tried, smallest first, and a sample of larger ones after them.
"""

import random
from collections.abc import Iterator
from itertools import chain, combinations_with_replacement, product

from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.rulebook.deductions import SETS, TOTAL, Deduction, MineSet

_SOUNDNESS_SQUARES = {1: 16, 3: 14, 4: 9, 7: 7}
"""A deduction is proven for all sets with up to this many squares between them, by its number of Venn regions.

Those are: one set or the total; two sets; sets with the total; three sets. On larger sets each use is proven as it
happens.
"""
_SOUNDNESS_SAMPLES = 3_000
"""How many random sets a deduction is tried on, beyond those for which it is proven."""
Region = tuple[int, ...]
"""The sets that a square belongs to."""
UNPROVEN = "It concluded nothing on any of the sets tried, so nothing shows it to be right."
_LARGEST_SET = 8
_CANVAS = Grid(7, 7)


def deduction_fault(deduction: Deduction) -> str | None:
    given = deduction.spec.given
    if given == (TOTAL,):
        count = 0
    elif SETS in given:
        count = 2
    else:
        count = len(given)
    first = 0 if TOTAL in given else 1  # Only the total counts the squares that lie in no set.
    regions = [tuple(i for i in range(count) if bits >> i & 1) for bits in range(first, 2**count)]
    has_fired = False
    for squares, by_needs in chain(
        _small_cases(regions, count, TOTAL in given), _large_cases(regions, count, TOTAL in given)
    ):
        sets = [[index for index, region in enumerate(squares) if member in region] for member in range(count)]
        for needs, layouts in by_needs.items() if all(sets[: 1 if SETS in given else count]) else ():
            givens = [MineSet.of(each, need) for each, need in zip(sets, needs, strict=False)]
            values = dict(zip(given, givens, strict=False))
            if TOTAL in given:
                values = {TOTAL: MineSet.of(range(len(squares)), needs[-1]), SETS: MineSet.family(givens)}
            for square, mine in deduction.conclude(values):
                has_fired, region = True, squares[square]
                for layout in layouts:
                    if layout[region] != (squares.count(region) if mine else 0):
                        return _shown(squares, layout, needs, square, mine, TOTAL in given, given)
    return None if has_fired else UNPROVEN


_Case = tuple[tuple[Region, ...], dict[tuple[int, ...], list[dict[Region, int]]]]


def _small_cases(regions: list[Region], count: int, with_total: bool) -> Iterator[_Case]:
    for squares in _diagrams(regions, _SOUNDNESS_SQUARES[len(regions)]):
        if all(sum(member in region for region in squares) <= _LARGEST_SET for member in range(count)):
            yield squares, _layouts_by_needs(squares, count, with_total)


def _large_cases(regions: list[Region], count: int, with_total: bool) -> Iterator[_Case]:
    """A fixed sample of larger ones, leaning to the full and empty regions on which deductions turn."""
    rng = random.Random(0)
    for trial in range(_SOUNDNESS_SAMPLES):
        largest = 3 + 60 * trial**3 // _SOUNDNESS_SAMPLES**3
        sizes = {region: size for region in regions if (size := rng.choice([0, *rng.choices(range(largest + 1), k=2)]))}
        layout = {region: rng.choice([0, size, rng.randint(0, size)]) for region, size in sizes.items()}
        needs = [sum(mines for region, mines in layout.items() if member in region) for member in range(count)]
        squares = tuple(region for region, size in sizes.items() for _ in range(size))
        if squares:
            if with_total:
                needs.append(sum(layout.values()))
            yield squares, {tuple(needs): [layout]}


def _diagrams(regions: list[Region], most: int) -> Iterator[tuple[Region, ...]]:
    for size in range(1, most + 1):
        yield from combinations_with_replacement(regions, size)


def _layouts_by_needs(
    squares: tuple[Region, ...], count: int, with_total: bool
) -> dict[tuple[int, ...], list[dict[Region, int]]]:
    """Each way to put mines in the regions, filed under what the sets (and the total) then need."""
    regions = list(dict.fromkeys(squares))
    members = [[index for index, region in enumerate(regions) if member in region] for member in range(count)]
    if with_total:
        members.append(list(range(len(regions))))
    found: dict[tuple[int, ...], list[dict[Region, int]]] = {}
    for mines in product(*(range(squares.count(region) + 1) for region in regions)):
        needs = tuple([sum([mines[index] for index in indices]) for indices in members])
        found.setdefault(needs, []).append(dict(zip(regions, mines, strict=True)))
    return found


def _shown(
    squares: tuple[Region, ...],
    layout: dict[Region, int],
    needs: tuple[int, ...],
    wrong: int,
    mine: bool,
    with_total: bool,
    names: tuple[str, ...],
) -> str:
    count = len(needs) - with_total
    for clues in product([_CANVAS.size // 2], *[_CANVAS.squares] * (count - 1)) if count else [()]:
        room: dict[Region, list[int]] = {}
        for square in sorted(set(_CANVAS.squares) - set(clues), key=lambda s: abs(s // 7 - 3) + abs(s % 7 - 3)):
            region = tuple(i for i, clue in enumerate(clues) if square in _CANVAS.neighbour_table[clue])
            room.setdefault(region, []).append(square)
        if len(set(clues)) == count and all(len(room.get(region, ())) >= squares.count(region) for region in layout):
            places = {region: room[region][: squares.count(region)] for region in layout}
            cells: dict[int, Cell] = {square: Mark.COVERED for each in places.values() for square in each}
            cells |= {
                clue: need
                for i, (clue, need) in enumerate(zip(clues, needs, strict=False))
                if any(i in r for r in layout)
            }
            mines = {square for region, amount in layout.items() for square in places[region][:amount]}
            return _cut_out(
                cells, mines, places[squares[wrong]][-1 if mine else 0], mine, needs[-1] if with_total else None
            )
    sizes = "; ".join(
        f"{counted(squares.count(region), 'square')} with {counted(amount, 'mine')} in "
        + (" and ".join(f"set {member + 1}" if with_total else names[member] for member in region) or "no set")
        for region, amount in layout.items()
    )
    return f"It fails on sets that overlap like this: {sizes}."


def _cut_out(cells: dict[int, Cell], mines: set[int], wrong: int, mine: bool, total: int | None) -> str:
    xs, ys = (range(min(values), max(values) + 1) for values in zip(*map(_CANVAS.xy, cells), strict=True))
    order = [y * _CANVAS.width + x for y in ys for x in xs]
    rows = [[cells.get(y * _CANVAS.width + x, Mark.BLANK) for x in xs] for y in ys]
    return picture(Position.from_rows(rows, total), frozenset(map(order.index, mines)), order.index(wrong), mine)


def picture(position: Position, mines: frozenset[int], square: int, claimed_mine: bool) -> str:
    """A board beside a layout that fits it and refutes a claim about one square."""
    filled = position.showing({each: Mark.MINE if each in mines else Mark.BLANK for each in position.covered})
    rows = (
        f"    {' '.join(a.split() if ' ' in a else a)}      {' '.join(b.split() if ' ' in b else b)}"
        for a, b in zip(position.lines(), filled.lines(), strict=True)
    )
    total = "" if position.total is None else f" with {counted(position.total, 'mine')}"
    claim = f"{position.geometry.name(square)} is {'a mine' if claimed_mine else 'safe'}"
    return f"On the board at the left{total} it says that {claim}, but the layout at the right fits too:\n" + "\n".join(
        rows
    )
