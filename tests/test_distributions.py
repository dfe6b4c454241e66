"""The package's own statistics against SciPy's, which it does not need in order to run."""

import random
import subprocess
import sys

import pytest
from scipy import stats

from cogsweeper import distributions
from cogsweeper.simulation.results import paired, wilson


def close_to(value):
    return pytest.approx(value, rel=1e-7, abs=1e-200)


def test_each_distribution_is_scipys():
    rng = random.Random(0)
    for _ in range(150):
        trials = rng.choice([0, 1, 2, 7, 100, 5_000])
        chance = rng.choice([0.0, 0.5, 1.0, rng.random(), rng.random()])
        near_mean = min(max(round(rng.gauss(trials * chance, trials**0.5)), 0), trials)
        hits = rng.choice([0, trials, near_mean, near_mean])
        binomial = stats.binom(trials, chance)
        assert distributions.binomial_chance(hits, trials, chance) == close_to(binomial.pmf(hits))
        smaller_tail = min(binomial.cdf(hits), binomial.sf(hits - 1))
        assert distributions.binomial_p_value(hits, trials, chance) == close_to(min(2 * smaller_tail, 1))

        population = trials + rng.randint(1, 50)
        sizes = population, rng.randint(0, population), trials
        assert distributions.hypergeometric_chance(hits, *sizes) == close_to(stats.hypergeom.pmf(hits, *sizes))

        freedom, value = trials + rng.randint(1, 2), rng.choice([0, rng.uniform(0, 2 * trials + 9)])
        assert distributions.chi_squared_upper_tail(value, freedom) == close_to(stats.chi2.sf(value, freedom))

        deviations = rng.uniform(-3, 12)
        assert distributions.normal_upper_tail(deviations) == close_to(stats.norm.sf(deviations))


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 40), (3, 10), (5, 10), (499_000, 1_000_000)])
def test_a_simulations_interval_and_p_value_are_scipys(wins, games):
    test = stats.binomtest(wins, games)
    assert wilson(wins, games) == close_to(tuple(test.proportion_ci(method="wilson")))
    assert paired(wins, games - wins, games).p_value == close_to(test.pvalue)


def test_the_statistics_run_where_scipy_is_not_installed():
    script = (
        "import sys; sys.modules['scipy'] = None\n"
        "import cogsweeper\n"
        "games = [cogsweeper.Game('beginner', seed=seed) for seed in range(3)]\n"
        "for game in games: list(game.autoplay())\n"
        "print(cogsweeper.check(games, fairness=True).fairness.games)\n"
        "print(cogsweeper.simulate('beginner', games=4, player='csp', versus='random', jobs=1).games)\n"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.split() == ["3", "4"], result.stderr
