"""The tests of fairness. Each counts something over many games, and asks how often a fair game strays as far."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from cogsweeper.board.names import square_name
from cogsweeper.trace.report import FairnessTest

Mask = NDArray[np.bool_]
Chances = NDArray[np.float64]
LEVEL = 0.01
"""The most often that fair games may be called biased, over all the tests together."""
_CONVINCING = LEVEL / 20  # A count that could not be this unlikely, even at its extreme, is not tested.
_NEGLIGIBLE = 1e-30
_NORMAL_VARIANCE = 2_500  # Past this the exact distribution is slow to build, and the normal one is as good.
_LEAST_EXPECTED, _LEAST_CLUMP_VARIANCE, _LEAST_GUESS_VARIANCE = 5, 50, 5


@dataclass(frozen=True)
class Deal:
    """One layout, as arrays of rows. A fair dealer picks its mines evenly from `room`."""

    mines: Mask
    room: Mask
    first: tuple[int, int]

    @cached_property
    def sizes(self) -> tuple[int, int]:
        return int(self.room.sum()), int(self.mines.sum())

    @cached_property
    def regions(self) -> dict[str, tuple[int, int]]:
        """For each region, its squares that could hold a mine, and those that do."""
        height, width = self.room.shape
        y, x = np.indices((height, width))
        across, down = abs(x - self.first[0]), abs(y - self.first[1])
        sides, ends = (x == 0) | (x == width - 1), (y == 0) | (y == height - 1)
        masks = {
            "edges": sides | ends,
            "top_edge": y == 0,
            "bottom_edge": y == height - 1,
            "left_edge": x == 0,
            "right_edge": x == width - 1,
            "corners": sides & ends,
            "top_half": y < height // 2,
            "left_half": x < width // 2,
            **{f"distance_{distance}": np.maximum(across, down) == distance for distance in range(4)},
            "first_row": down == 0,
            "first_column": across == 0,
        }
        return {name: (int((mask & self.room).sum()), int((mask & self.mines).sum())) for name, mask in masks.items()}

    @cached_property
    def clumping(self) -> tuple[int, float, float]:
        """The pairs of mines that touch, with the mean and variance of that in a fair deal.

        Two touching pairs of squares are the same pair, share one square, or share none.
        """
        room, mines = self.sizes
        degrees = _touching(self.room)
        pairs, linked = int(degrees.sum()) // 2, int((degrees * (degrees - 1)).sum())
        two, three, four = (math.perm(mines, size) / max(math.perm(room, size), 1) for size in (2, 3, 4))
        variance = pairs * two + linked * three + (pairs * (pairs - 1) - linked) * four - (pairs * two) ** 2
        return int(_touching(self.mines).sum()) // 2, pairs * two, variance


_REGIONS = {
    "edges": "on the edges",
    "top_edge": "in the top row",
    "bottom_edge": "in the bottom row",
    "left_edge": "in the leftmost column",
    "right_edge": "in the rightmost column",
    "corners": "in the corners",
    "top_half": "in the top half",
    "left_half": "in the left half",
    "distance_0": "under the first probe",
    "distance_1": "next to the first probe",
    "distance_2": "two squares from the first probe",
    "distance_3": "three squares from the first probe",
    "first_row": "in the first probe's row",
    "first_column": "in the first probe's column",
}


def dealing_tests(deals: Sequence[Deal]) -> Iterator[FairnessTest]:
    if deals:
        yield from _square_tests(deals)
        yield from filter(lambda test: test.expected > 0, (_region_test(name, deals) for name in _REGIONS))
        yield _clumping_test(deals)
        yield _repeats_test(deals)


def guesses_test(guesses: Sequence[tuple[float, bool]]) -> FairnessTest:
    """Each guess is its chance of a mine, and whether it hit one."""
    risks = [risk for risk, _ in guesses]
    test = FairnessTest(
        name="guesses",
        about=f"Guesses lost, of {len(guesses):,}",
        observed=sum(lost for _, lost in guesses),
        expected=sum(risks),
    )
    variance = sum(risk * (1 - risk) for risk in risks)
    if variance >= _LEAST_GUESS_VARIANCE:
        test.p = _sum_p(test, variance, lambda: (np.array([1 - risk, risk]) for risk in risks))
    return test


def correct(tests: Iterable[FairnessTest]) -> None:
    """Holm's correction, which holds however the tests depend on each other."""
    made = sorted((test for test in tests if test.p is not None), key=lambda test: test.p or 0)
    highest = 0.0
    for rank, test in enumerate(made):
        test.corrected_p = highest = min(1.0, max(highest, (len(made) - rank) * (test.p or 0)))


def _region_test(name: str, deals: Sequence[Deal]) -> FairnessTest:
    """The mines that a fair deal puts in a region follow the hypergeometric law."""
    kinds = Counter((*deal.sizes, deal.regions[name][0]) for deal in deals)
    observed = sum(deal.regions[name][1] for deal in deals)
    expected = variance = 0.0
    for (room, mines, inside), games in kinds.items():
        expected += games * inside * mines / room
        variance += games * inside * mines * (room - mines) * (room - inside) / (room**2 * max(room - 1, 1))

    def laws() -> Iterator[Chances]:
        for kind, games in kinds.items():
            yield from [_hypergeometric(*kind)] * games

    test = FairnessTest(name=name, about=f"Mines {_REGIONS[name]}", observed=observed, expected=expected)
    test.p = _sum_p(test, variance, laws) if variance else None
    return test


@lru_cache(maxsize=1024)
def _hypergeometric(room: int, mines: int, inside: int) -> Chances:
    return np.exp(stats.hypergeom.logpmf(np.arange(min(mines, inside) + 1), room, mines, inside), dtype=np.float64)


def _sum_p(test: FairnessTest, variance: float, laws: Callable[[], Iterable[Chances]]) -> float | None:
    """The two-sided p-value of a sum of independent counts, each given by the chances of 0, 1, 2 and so on."""
    if variance > _NORMAL_VARIANCE:
        return _normal_p(test, variance)
    least, chances = 0, np.ones(1)
    for law in laws():
        chances = np.convolve(chances, law)
        kept = np.flatnonzero(chances > _NEGLIGIBLE)
        least, chances = least + int(kept[0]), chances[kept[0] : kept[-1] + 1]
    if 2 * min(chances[0], chances[-1]) > _CONVINCING:
        return None
    counts = least + np.arange(len(chances))
    tail = min(chances[counts <= test.observed].sum(), chances[counts >= test.observed].sum())
    return min(1.0, max(2 * float(tail), _NEGLIGIBLE))


def _normal_p(test: FairnessTest, variance: float) -> float:
    gap = max(abs(test.observed - test.expected) - 0.5, 0)
    return max(2 * float(stats.norm.sf(gap / math.sqrt(variance))), _NEGLIGIBLE)


def _square_tests(deals: Sequence[Deal]) -> Iterator[FairnessTest]:
    """The most unusual square, and the unevenness of all squares together. Each size of board is counted apart."""
    by_shape: dict[tuple[int, ...], list[Deal]] = {}
    for deal in deals:
        by_shape.setdefault(deal.room.shape, []).append(deal)
    oddest, squares, can_tell = [], 0, False
    spread, freedom = 0.0, 0
    for shape, alike in by_shape.items():
        counts = np.sum([deal.mines for deal in alike], 0)
        games = np.sum([deal.room for deal in alike], 0)
        densities = [deal.sizes[1] / deal.sizes[0] for deal in alike]
        expected = np.sum([deal.room * share for deal, share in zip(alike, densities, strict=True)], 0)
        variance = np.sum([deal.room * share * (1 - share) for deal, share in zip(alike, densities, strict=True)], 0)
        # Where densities differ, the binomial law has the heavier tails, so this errs towards silence.
        law = stats.binom(games, expected / np.maximum(games, 1))
        tails = 2 * np.minimum(law.cdf(counts), law.sf(counts - 1))
        y, x = map(int, np.unravel_index(tails.argmin(), shape))
        oddest.append((float(tails[y, x]), square_name(x, y), float(counts[y, x]), float(expected[y, x])))
        squares += int((games > 0).sum())
        can_tell |= bool(np.minimum(law.pmf(0), law.pmf(games)).min() * games.size < _CONVINCING)
        enough = (np.minimum(expected, games - expected) >= _LEAST_EXPECTED) & (variance > 0)
        if (used := int(enough.sum())) > 1:
            spread += float(((counts - expected)[enough] ** 2 / variance[enough]).sum()) * (used - 1) / used
            freedom += used - 1
    tail, name, count, mean = min(oddest)
    p = min(1.0, max(tail * squares, _NEGLIGIBLE)) if can_tell else None
    yield FairnessTest(name="square", about=f"Mines at {name}, the oddest square", observed=count, expected=mean, p=p)
    p = max(float(stats.chi2.sf(spread, freedom)), _NEGLIGIBLE) if freedom else None
    yield FairnessTest(name="evenness", about="Unevenness of all squares", observed=spread, expected=freedom, p=p)


def _touching(mask: Mask) -> NDArray[np.int64]:
    """For each square in the mask, how many of the eight round it are in it too."""
    height, width = mask.shape
    padded = np.pad(mask, 1).astype(np.int64)
    blocks = np.sum([padded[y : y + height, x : x + width] for y in range(3) for x in range(3)], 0)
    touching: NDArray[np.int64] = blocks[mask] - 1
    return touching


def _clumping_test(deals: Sequence[Deal]) -> FairnessTest:
    observed, expected, variance = map(sum, zip(*(deal.clumping for deal in deals), strict=True))
    test = FairnessTest(name="clumping", about="Pairs of mines that touch", observed=observed, expected=expected)
    test.p = _normal_p(test, variance) if variance >= _LEAST_CLUMP_VARIANCE else None
    return test


def _repeats_test(deals: Sequence[Deal]) -> FairnessTest:
    """The same layout twice, as from a fixed seed. Markov's inequality bounds the chance."""
    seen: Counter[tuple[tuple[int, ...], bytes]] = Counter()
    alike: Counter[tuple[tuple[int, ...], int]] = Counter()
    observed, expected = 0, 0.0
    for deal in deals:
        room, mines = deal.sizes
        layout, kind = (deal.room.shape, deal.mines.tobytes()), (deal.room.shape, mines)
        observed += seen[layout]
        expected += alike[kind] * math.exp(
            math.lgamma(mines + 1) + math.lgamma(room - mines + 1) - math.lgamma(room + 1)
        )
        seen[layout] += 1
        alike[kind] += 1
    test = FairnessTest(name="repeats", about="Pairs of games with one layout", observed=observed, expected=expected)
    if len(deals) > 1:
        test.p = min(1.0, max(expected / observed, _NEGLIGIBLE)) if observed else 1.0
    return test
