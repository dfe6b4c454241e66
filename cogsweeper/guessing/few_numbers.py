"""What a few numbers would say of a square's risk if there were no others, which is how a cause is put to the test."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Count(NamedTuple):
    """Exactly `need` of these undecided `squares` are mines."""

    clue: int
    need: int
    squares: frozenset[int]
    inner: "Count | None" = None
    """Another number, all of whose squares the clue sees. Its squares and its mines have been taken off."""

    @property
    def share(self) -> float:
        return self.need / len(self.squares)


CountsOver = Callable[[int], list[Count]]
"""Gives the numbers that see a square."""


class Fillings(NamedTuple):
    """The ways to meet some counts, tallied by how many mines they use."""

    with_a_mine: Counter[int]
    """Those with a mine on the square in question."""
    without: Counter[int]

    def risk(self, density: float) -> float:
        """The square's risk, on a board with this density of mines."""
        with_a_mine = sum(_weights(self.with_a_mine, density).values())
        return with_a_mine / (with_a_mine + sum(_weights(self.without, density).values()))

    def extra_mines(self, density: float) -> float:
        """How many more mines the counts use, on average, if the square is a mine than if it is safe."""
        return _mean_mines(self.with_a_mine, density) - _mean_mines(self.without, density)

    @property
    def are_equally_likely(self) -> bool:
        """Whether they all use the same number of mines, so that only the number of ways matters."""
        return len(self.with_a_mine.keys() | self.without.keys()) == 1


class Link(NamedTuple):
    """One step from a supposed mine to further mines."""

    cleared: tuple[tuple[Count, frozenset[int]], ...]
    """Each number that is full by now, with the squares of `short` that it clears."""
    short: Count
    """The number that is left with only as many squares as it needs."""
    mines: frozenset[int]


def fillings(square: int, counts: Sequence[Count]) -> Fillings:
    """Counts the ways to meet the counts, of which one must see the square. It is quick if neighbours come together."""
    return Fillings(_ways(counts, square, is_mine=True), _ways(counts, square, is_mine=False))


def forced_links(square: int, counts_over: CountsOver) -> list[Link]:
    """The other mines that a mine on this square would force, one number at a time, in the order that they follow."""
    mines = {square}
    cleared_by: dict[int, Count] = {}
    links = []
    decided = [square]
    for latest in decided:  # The list grows as it is read.
        for count in counts_over(latest):
            left = count.squares.difference(mines, cleared_by)
            need = count.need - len(count.squares & mines)
            if not left or need not in (0, len(left)):
                continue
            decided += sorted(left)
            if need == 0:
                cleared_by |= dict.fromkeys(left, count)
                continue
            cleared: dict[Count, set[int]] = defaultdict(set)
            for safe in sorted(count.squares.intersection(cleared_by)):
                cleared[cleared_by[safe]].add(safe)
            links.append(Link(tuple((full, frozenset(safe)) for full, safe in cleared.items()), count, left))
            mines |= left
    return links


def _ways(counts: Sequence[Count], square: int, is_mine: bool) -> Counter[int]:
    """Fills in one square at a time, and merges the fillings that leave every count with the same need."""
    room = [len(count.squares) for count in counts]
    ways = Counter({(tuple(count.need for count in counts), 0): 1})
    for each in dict.fromkeys(each for count in counts for each in sorted(count.squares)):
        seeing = [index for index, count in enumerate(counts) if each in count.squares]
        for index in seeing:
            room[index] -= 1
        values = (int(is_mine),) if each == square else (0, 1)
        extended: Counter[tuple[tuple[int, ...], int]] = Counter()
        for (needs, mines), number in ways.items():
            for value in values:
                left = list(needs)
                for index in seeing:
                    left[index] -= value
                if all(0 <= left[index] <= room[index] for index in seeing):
                    extended[tuple(left), mines + value] += number
        ways = extended
    return Counter({mines: number for (_, mines), number in ways.items()})


def _weights(ways: Counter[int], density: float) -> dict[int, float]:
    odds_of_a_mine = density / (1 - density)
    return {mines: number * odds_of_a_mine**mines for mines, number in ways.items()}


def _mean_mines(ways: Counter[int], density: float) -> float:
    weights = _weights(ways, density)
    total = sum(weights.values())
    return sum(mines * weight for mines, weight in weights.items()) / total if total else 0.0
