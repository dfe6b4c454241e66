"""The report of a simulation, and its statistics."""

import math
from statistics import NormalDist
from typing import Literal

from cogsweeper.distributions import binomial_p_value
from cogsweeper.simulation.sums import RISK_BANDS, RISK_UNIT, BandSums, PlayerSums
from cogsweeper.trace.result import Result

_Z_95 = NormalDist().inv_cdf(0.975)  # A 95% interval reaches so many standard errors to each side.


class Band(Result):
    """The guesses whose stated risks lie in one range: how many losses they predicted, and how many there were."""

    risks: tuple[float, float]
    guesses: int
    predicted_losses: float
    losses: int
    deviation: float
    """The standard deviation of the losses, if the stated risks are right."""


class Calibration(Band):
    """The same for all guesses together, with the bands that make them up."""

    bands: list[Band]


class Score(Result):
    """One player's results."""

    player: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for the win rate."""
    mean_uncovered: float
    """Safe squares uncovered in a game, on average."""
    mean_guesses: float
    """Guesses in a game, on average."""
    calibration: Calibration | None
    """The losses that the stated risks predicted, and the real ones."""


class Paired(Result):
    """Two players on the same boards. The difference is the first's win rate less the second's."""

    only_first: int
    only_second: int
    difference: float
    interval: tuple[float, float]
    p_value: float


class Simulation(Score):
    """The report of `simulate`: the first player's score, the settings, and any comparison with a second."""

    format: Literal[1] = 1
    level: str
    rules: list[str]
    first_probe: str
    seed: int
    complete: bool
    """False if the run was stopped early."""
    seconds: float
    """The time by the clock."""
    cpu_seconds: float
    versus: Score | None = None
    """The second player's results."""
    paired: Paired | None = None
    """The boards that `only_first` and `only_second` won, and the `difference` with its `interval` and `p_value`."""


def description(players: list[str], level: str, rules: list[str], first_probe: str, seed: int) -> str:
    """A phrase that says who played what: `best on 30x16/99, first probe safe, seed 0`."""
    return f"{' against '.join(players)} on {', '.join([level, *rules])}, first probe {first_probe}, seed {seed}"


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which stays sensible at no wins and at all wins."""
    if games == 0:
        return 0.0, 1.0
    losses = games - wins
    padded_games = games + _Z_95**2
    centre = (wins + _Z_95**2 / 2) / padded_games
    margin = _Z_95 * math.sqrt(wins * losses / games + _Z_95**2 / 4) / padded_games
    low = centre - margin if wins else 0.0
    high = centre + margin if losses else 1.0
    return low, high


def paired(only_first: int, only_second: int, games: int) -> Paired:
    """Compares two players by the boards that only one of them won, with McNemar's exact test, two-sided."""
    split = only_first + only_second
    lead = only_first - only_second
    # Half a game in each cell keeps the interval honest when few boards differ.
    error = math.sqrt(split + 1 - lead**2 / (games + 2)) / (games + 2)
    centre = lead / (games + 2)
    low = centre - _Z_95 * error
    high = centre + _Z_95 * error
    return Paired(
        only_first=only_first,
        only_second=only_second,
        difference=lead / max(games, 1),
        interval=(max(low, -1.0), min(high, 1.0)),
        p_value=binomial_p_value(only_first, split, 0.5),
    )


def score(player: str, sums: PlayerSums, games: int) -> Score:
    """A player's win rate, means and calibration, from its sums over so many games."""
    edges = zip(RISK_BANDS, RISK_BANDS[1:], sums.bands, strict=False)
    bands = [_band((low, high), [band]) for low, high, band in edges if band.guesses]
    return Score(
        player=player,
        games=games,
        wins=sums.wins,
        win_rate=sums.wins / max(games, 1),
        interval=wilson(sums.wins, games),
        mean_uncovered=sums.uncovered / max(games, 1),
        mean_guesses=sums.guesses / max(games, 1),
        calibration=Calibration(**dict(_band((0.0, 1.0), sums.bands)), bands=bands) if bands else None,
    )


def _band(risks: tuple[float, float], parts: list[BandSums]) -> Band:
    """The band for this range of risks, from the sums of its parts."""
    return Band(
        risks=risks,
        guesses=sum(part.guesses for part in parts),
        predicted_losses=sum(part.risk for part in parts) / RISK_UNIT,
        losses=sum(part.losses for part in parts),
        deviation=math.sqrt(sum(part.variance for part in parts) / RISK_UNIT),
    )
