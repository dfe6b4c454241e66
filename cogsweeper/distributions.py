"""The few probability distributions that the statistics need. SciPy has them too, but is 143 MB to install."""

import math

_NEGLIGIBLE = 1e-18  # A term this much smaller than a sum cannot change it in floating point.


def normal_upper_tail(deviations: float) -> float:
    """The chance that a normal variable is more than so many standard deviations above its mean."""
    return math.erfc(deviations / math.sqrt(2)) / 2


def chi_squared_upper_tail(value: float, degrees_of_freedom: int) -> float:
    """The chance that a chi-squared variable exceeds this value, by the finite series for whole degrees of freedom."""
    half = value / 2
    if half <= 0:
        return 1.0
    is_odd = degrees_of_freedom % 2 == 1
    tail = math.erfc(math.sqrt(half)) if is_odd else 0.0
    for term in range(degrees_of_freedom // 2):
        power = term + 0.5 if is_odd else term
        tail += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(tail, 1.0)


def hypergeometric_chance(hits: int, population: int, marked: int, draws: int) -> float:
    """The chance that exactly `hits` of so many draws, without replacement, are among the `marked` of a population."""
    misses = draws - hits
    if not (0 <= hits <= marked and 0 <= misses <= population - marked):
        return 0.0
    log_ways = _log_choose(marked, hits) + _log_choose(population - marked, misses)
    return math.exp(log_ways - _log_choose(population, draws))


def binomial_chance(successes: int, trials: int, chance: float) -> float:
    """The chance of exactly so many successes in independent trials that each succeed with this chance."""
    failures = trials - successes
    if successes < 0 or failures < 0:
        return 0.0
    if chance <= 0:
        return float(successes == 0)
    if chance >= 1:
        return float(failures == 0)
    return math.exp(_log_choose(trials, successes) + successes * math.log(chance) + failures * math.log1p(-chance))


def binomial_p_value(successes: int, trials: int, chance: float) -> float:
    """The two-sided p-value of so many successes: twice the tail from there away from the mean, and at most 1."""
    away_from_mean = -1 if successes <= trials * chance else 1
    tail = 0.0
    while True:
        # The terms fall ever faster, and are 0 past either end.
        term = binomial_chance(successes, trials, chance)
        tail += term
        if term <= tail * _NEGLIGIBLE:
            return min(2 * tail, 1.0)
        successes += away_from_mean


def _log_choose(items: int, chosen: int) -> float:
    """The natural logarithm of the number of ways to choose so many of the items."""
    return math.lgamma(items + 1) - math.lgamma(chosen + 1) - math.lgamma(items - chosen + 1)
