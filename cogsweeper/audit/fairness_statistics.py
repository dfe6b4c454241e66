"""The tests of fairness. Each counts something over many games, and asks how often a fair game strays as far."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsweeper.audit.bands import Lines, oddest_band
from cogsweeper.audit.deals import AreaCount, Deal, Mask
from cogsweeper.board.names import square_name
from cogsweeper.distributions import (
    binomial_chance,
    binomial_p_value,
    chi_squared_upper_tail,
    hypergeometric_chance,
    normal_upper_tail,
)
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.report import FairnessTest

Distribution = NDArray[np.float64]
"""The chances that a count is 0, 1, 2 and so on."""
Place = Callable[[Deal], Mask]
"""Gives the squares on which a test counts mines, which may differ from deal to deal."""

LEVEL = 0.01
"""The significance level: the most often that fair games may be called biased, over all the tests together."""
_CONVINCING = LEVEL / 20
"""There are some twenty tests. A count that could not be this unlikely, even at its extreme, is not tested."""
_NEGLIGIBLE = 1e-30
_NORMAL_VARIANCE = 2_500  # Past this the exact distribution is slow to build, and the normal one is as good.
_CONTINUITY_CORRECTION = 0.5
_LEAST_EXPECTED = 5  # The usual condition for a cell of a chi-squared test.
_LEAST_CLUMPING_VARIANCE = 50  # Below this the normal approximation is not trusted.
_LEAST_GUESS_VARIANCE = 5  # Below this there are too few guesses to tell anything.


class GuessOutcome(NamedTuple):
    risk: float
    """The exact chance of a mine on the square that was guessed."""
    hit_a_mine: bool


def placed_tests(deals: Sequence[Deal], words: Wording) -> list[tuple[FairnessTest, Place | None]]:
    """Every test of where the mines fell, each with its place if it has one. The p-values are not yet corrected."""
    if not deals:
        return []
    counts_by_size = [_square_counts(alike) for alike in _grouped_by_size(deals)]
    area_tests = [(_area_test(area, deals, words), partial(_area_of, area)) for area in deals[0].areas]
    return [
        _oddest_square_test(counts_by_size, words),
        *_oddest_band_tests(deals, words),
        (_evenness_test(counts_by_size, words), None),
        *((test, place) for test, place in area_tests if test.expected > 0),
        (_clumping_test(deals, words), None),
        (_repeats_test(deals, words), None),
    ]


def guesses_test(guesses: Sequence[GuessOutcome], words: Wording) -> FairnessTest:
    """Whether guesses hit mines about as often as their risks say that they should."""
    risks = [guess.risk for guess in guesses]
    test = FairnessTest(
        name="guesses",
        about=words.say("fairness.about.guesses", count=words.digits(len(guesses))),
        observed=sum(guess.hit_a_mine for guess in guesses),
        expected=sum(risks),
    )
    variance = sum(risk * (1 - risk) for risk in risks)
    if variance >= _LEAST_GUESS_VARIANCE:
        test.p = _p_value_of_sum(test, variance, lambda: (np.array([1 - risk, risk]) for risk in risks))
    return test


def apply_holm_correction(tests: Iterable[FairnessTest]) -> None:
    """Set `corrected_p` on each test that has a p-value. Holm's method holds however the tests depend on each other."""
    with_p_values = [(test.p, test) for test in tests if test.p is not None]
    with_p_values.sort(key=lambda pair: pair[0])
    highest_so_far = 0.0
    for rank, (p, test) in enumerate(with_p_values):
        tests_remaining = len(with_p_values) - rank
        highest_so_far = max(highest_so_far, tests_remaining * p)
        test.corrected_p = min(1.0, highest_so_far)


def _area_of(area: str, deal: Deal) -> Mask:
    return deal.area_masks()[area]


def _area_test(area: str, deals: Sequence[Deal], words: Wording) -> FairnessTest:
    """Whether an area with a name, such as the top row, got its share of mines."""
    return _share_test(area, words.say(f"fairness.about.{area}"), deals, [deal.areas[area] for deal in deals])


def _oddest_band_tests(deals: Sequence[Deal], words: Wording) -> Iterator[tuple[FairnessTest, Place]]:
    """Tests the oddest band of rows, and that of columns, with Bonferroni's correction for all the bands."""
    directions: tuple[Lines, ...] = ("rows", "columns")
    for lines in directions:
        band, bands = oddest_band(deals, lines)
        if band is None:
            continue
        where = band.in_words(words)
        counts = [deal.count_in(band.mask(deal)) for deal in deals]
        test = _share_test(lines, words.say("fairness.about.band", band=where), deals, counts)
        test.band = where
        if test.p is not None:
            test.p = _as_p_value(test.p * bands)
        yield test, band.mask


def _share_test(name: str, about: str, deals: Sequence[Deal], counts: Sequence[AreaCount]) -> FairnessTest:
    """Whether a place with these counts, one a deal, got its share of mines. In a fair deal each is hypergeometric."""
    games_by_sizes = Counter(
        (deal.eligible_count, deal.mine_count, count.eligible_squares)
        for deal, count in zip(deals, counts, strict=True)
    )
    expected = 0.0
    variance = 0.0
    for (eligible, mines, inside), games in games_by_sizes.items():
        safe, outside = eligible - mines, eligible - inside
        expected += games * inside * mines / eligible
        variance += games * inside * mines * safe * outside / (eligible**2 * max(eligible - 1, 1))

    def distributions() -> Iterator[Distribution]:
        """The distribution of the area's mines in each game."""
        for sizes, games in games_by_sizes.items():
            yield from [_hypergeometric(*sizes)] * games

    test = FairnessTest(name=name, about=about, observed=sum(count.mines for count in counts), expected=expected)
    if variance:
        test.p = _p_value_of_sum(test, variance, distributions)
    return test


@lru_cache(maxsize=1024)
def _hypergeometric(eligible: int, mines: int, inside: int) -> Distribution:
    """The distribution of the mines on `inside` given squares, when `mines` are dealt evenly among `eligible`."""
    counts = range(min(mines, inside) + 1)
    return np.array([hypergeometric_chance(count, eligible, mines, inside) for count in counts])


def _p_value_of_sum(
    test: FairnessTest, variance: float, distributions: Callable[[], Iterable[Distribution]]
) -> float | None:
    """The two-sided p-value of the test's count, which is a sum of independent counts with these distributions.

    None if even the most extreme sum would not be convincing.
    """
    if variance > _NORMAL_VARIANCE:
        return _normal_p_value(test, variance)
    least_sum = 0
    chances = np.ones(1)
    for distribution in distributions():
        chances = np.convolve(chances, distribution)
        # Cutting off the negligible tails keeps the array short.
        kept = np.flatnonzero(chances > _NEGLIGIBLE)
        least_sum += int(kept[0])
        chances = chances[kept[0] : kept[-1] + 1]
    if 2 * min(chances[0], chances[-1]) > _CONVINCING:
        return None
    sums = least_sum + np.arange(len(chances))
    lower_tail = chances[sums <= test.observed].sum()
    upper_tail = chances[sums >= test.observed].sum()
    return _as_p_value(2 * min(lower_tail, upper_tail))


def _normal_p_value(test: FairnessTest, variance: float) -> float:
    """The two-sided p-value of the test's count, by the normal approximation."""
    deviation = max(abs(test.observed - test.expected) - _CONTINUITY_CORRECTION, 0)
    return _as_p_value(2 * normal_upper_tail(deviation / math.sqrt(variance)))


def _as_p_value(bound: float) -> float:
    """A bound on a chance, kept at most 1, and above 0 so that it can be told as `1 in N`."""
    return min(1.0, max(float(bound), _NEGLIGIBLE))


class _SquareCounts(NamedTuple):
    """Arrays of rows that say, for each square of one size of board, what it got over all the games of that size."""

    mines: NDArray[np.int64]
    games: NDArray[np.int64]
    """The games in which the square could have held a mine."""
    expected: NDArray[np.float64]
    variance: NDArray[np.float64]


def _grouped_by_size(deals: Sequence[Deal]) -> list[list[Deal]]:
    """The deals, in one list for each width and height of board."""
    by_size: dict[tuple[int, ...], list[Deal]] = {}
    for deal in deals:
        by_size.setdefault(deal.eligible.shape, []).append(deal)
    return list(by_size.values())


def _square_counts(deals: Sequence[Deal]) -> _SquareCounts:
    """How often each square held a mine in these deals of one size, with the mean and variance of that if fair."""
    chances = [deal.eligible * (deal.mine_count / deal.eligible_count) for deal in deals]
    return _SquareCounts(
        mines=np.sum([deal.mines for deal in deals], axis=0),
        games=np.sum([deal.eligible for deal in deals], axis=0),
        expected=np.sum(chances, axis=0),
        variance=np.sum([chance * (1 - chance) for chance in chances], axis=0),
    )


def _oddest_square_test(counts_by_size: Sequence[_SquareCounts], words: Wording) -> tuple[FairnessTest, Place]:
    """Tests the one square whose count of mines is least likely, with Bonferroni's correction for all the squares."""
    # Most squares have the same counts as many others, so each distinct case is worked out once.
    p_value_of_each = np.vectorize(cache(binomial_p_value))
    chance_of_each = np.vectorize(cache(binomial_chance))
    oddest_of_each_size = []
    squares = 0
    could_be_convincing = False
    for counts in counts_by_size:
        # Where densities differ between games, the binomial has the heavier tails, so this errs towards silence.
        densities = counts.expected / np.maximum(counts.games, 1)
        p_values = p_value_of_each(counts.mines, counts.games, densities)
        y, x = map(int, np.unravel_index(p_values.argmin(), p_values.shape))
        oddest = (float(p_values[y, x]), (x, y), float(counts.mines[y, x]), float(counts.expected[y, x]))
        oddest_of_each_size.append(oddest)
        squares += int((counts.games > 0).sum())
        chance_of_none = chance_of_each(0, counts.games, densities)
        chance_of_all = chance_of_each(counts.games, counts.games, densities)
        chance_of_extreme = np.minimum(chance_of_none, chance_of_all).min()
        if chance_of_extreme * counts.games.size < _CONVINCING:
            could_be_convincing = True
    p, xy, observed, expected = min(oddest_of_each_size)
    test = FairnessTest(
        name="square",
        about=words.say("fairness.about.square", square=square_name(*xy)),
        observed=observed,
        expected=expected,
        p=_as_p_value(p * squares) if could_be_convincing else None,
    )
    return test, partial(_square_of, *xy)


def _square_of(x: int, y: int, deal: Deal) -> Mask:
    rows, columns = np.indices(deal.mines.shape)
    is_that_square: Mask = (columns == x) & (rows == y)
    return is_that_square


def _evenness_test(counts_by_size: Sequence[_SquareCounts], words: Wording) -> FairnessTest:
    """A chi-squared test of whether all the squares together got their shares of mines."""
    chi_squared = 0.0
    degrees_of_freedom = 0
    for counts in counts_by_size:
        expected_safe = counts.games - counts.expected
        is_usable = (np.minimum(counts.expected, expected_safe) >= _LEAST_EXPECTED) & (counts.variance > 0)
        squares = int(is_usable.sum())
        if squares > 1:
            deviations = (counts.mines - counts.expected)[is_usable]
            # The total of mines is fixed, which takes away one degree of freedom.
            chi_squared += float((deviations**2 / counts.variance[is_usable]).sum()) * (squares - 1) / squares
            degrees_of_freedom += squares - 1
    about = words.say("fairness.about.evenness")
    test = FairnessTest(name="evenness", about=about, observed=chi_squared, expected=degrees_of_freedom)
    if degrees_of_freedom:
        test.p = _as_p_value(chi_squared_upper_tail(chi_squared, degrees_of_freedom))
    return test


def _clumping_test(deals: Sequence[Deal], words: Wording) -> FairnessTest:
    """Whether mines touch each other more often, or less often, than they do in fair deals."""
    pairs = [deal.touching_pairs for deal in deals]
    test = FairnessTest(
        name="clumping",
        about=words.say("fairness.about.clumping"),
        observed=sum(each.observed for each in pairs),
        expected=sum(each.mean for each in pairs),
    )
    variance = sum(each.variance for each in pairs)
    if variance >= _LEAST_CLUMPING_VARIANCE:
        test.p = _normal_p_value(test, variance)
    return test


def _repeats_test(deals: Sequence[Deal], words: Wording) -> FairnessTest:
    """Counts the pairs of games with the same layout, as from a fixed seed. Markov's inequality bounds the chance."""
    games_with_layout: Counter[tuple[tuple[int, ...], bytes]] = Counter()
    games_at_level: Counter[tuple[tuple[int, ...], int]] = Counter()
    observed = 0
    expected = 0.0
    for deal in deals:
        layout = (deal.mines.shape, deal.mines.tobytes())
        level = (deal.mines.shape, deal.mine_count)
        observed += games_with_layout[layout]
        expected += games_at_level[level] * _chance_of_one_layout(deal.eligible_count, deal.mine_count)
        games_with_layout[layout] += 1
        games_at_level[level] += 1
    test = FairnessTest(name="repeats", about=words.say("fairness.about.repeats"), observed=observed, expected=expected)
    if len(deals) > 1:
        test.p = _as_p_value(expected / observed) if observed else 1.0
    return test


def _chance_of_one_layout(squares: int, mines: int) -> float:
    """One over the number of ways to put so many mines on so many squares, in logarithms lest it overflow."""
    return math.exp(math.lgamma(mines + 1) + math.lgamma(squares - mines + 1) - math.lgamma(squares + 1))
