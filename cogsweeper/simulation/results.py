"""What a simulation adds up, and the report made from that."""

import math
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from cogsweeper.simulation.players import Played
from cogsweeper.trace.result import Result

Z95 = 1.959964
RISK_BANDS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45, 1.0)
# Risks are added as whole billionths, so that the order in which games finish cannot change a sum.
_UNIT = 10**9


class _Sums(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class BandSums(_Sums):
    guesses: NonNegativeInt = 0
    losses: NonNegativeInt = 0
    risk: NonNegativeInt = 0
    variance: NonNegativeInt = 0


class PlayerSums(_Sums):
    wins: NonNegativeInt = 0
    sole_wins: NonNegativeInt = 0
    """Games won that the other player lost."""
    uncovered: NonNegativeInt = 0
    guesses: NonNegativeInt = 0
    bands: list[BandSums] = Field(
        default_factory=lambda: [BandSums() for _ in RISK_BANDS[1:]],
        min_length=len(RISK_BANDS) - 1,
        max_length=len(RISK_BANDS) - 1,
    )

    def count(self, game: Played, alone: bool) -> None:
        self.wins += game.won
        self.sole_wins += game.won and alone
        self.uncovered += game.uncovered
        self.guesses += len(game.risks)
        for number, risk in enumerate(game.risks, 1):
            if risk is not None:
                band = self.bands[sum(round(risk, 9) >= edge for edge in RISK_BANDS[1:-1])]
                band.guesses += 1
                band.losses += not game.won and number == len(game.risks)
                band.risk += round(risk * _UNIT)
                band.variance += round(risk * (1 - risk) * _UNIT)

    def add(self, other: "PlayerSums") -> None:
        for ours, theirs in [(self, other), *zip(self.bands, other.bands, strict=True)]:
            for name, value in theirs:
                if name != "bands":
                    setattr(ours, name, getattr(ours, name) + value)


class Sums(_Sums):
    games: NonNegativeInt = 0
    cpu_seconds: float = Field(0.0, ge=0, allow_inf_nan=False)
    players: list[PlayerSums]

    def count(self, games: list[Played]) -> None:
        """One board, as each player played it."""
        self.games += 1
        for sums, game in zip(self.players, games, strict=True):
            sums.count(game, alone=sum(each.won for each in games) == 1)

    def add(self, other: "Sums") -> None:
        self.games += other.games
        self.cpu_seconds += other.cpu_seconds
        for ours, theirs in zip(self.players, other.players, strict=True):
            ours.add(theirs)


class Band(Result):
    risks: tuple[float, float]
    guesses: int
    predicted_losses: float
    losses: int
    deviation: float
    """The standard deviation of the losses, if the stated risks are right."""


class Calibration(Band):
    bands: list[Band]


class Score(Result):
    player: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    mean_uncovered: float
    mean_guesses: float
    calibration: Calibration | None


class Paired(Result):
    """Two players on the same boards. The difference is the first's win rate less the second's."""

    only_first: int
    only_second: int
    difference: float
    interval: tuple[float, float]
    p_value: float


class Simulation(Score):
    format: Literal[1] = 1
    level: str
    rules: list[str]
    first_probe: str
    seed: int
    complete: bool
    seconds: float
    cpu_seconds: float
    versus: Score | None = None
    paired: Paired | None = None


def wilson(wins: int, games: int) -> tuple[float, float]:
    """A 95% interval that stays sensible at no wins and at all wins."""
    centre = (wins + Z95**2 / 2) / (games + Z95**2)
    spread = Z95 * math.sqrt(wins * (games - wins) / max(games, 1) + Z95**2 / 4) / (games + Z95**2)
    return (centre - spread if wins else 0.0), (centre + spread if wins < games else 1.0)


def paired(only_first: int, only_second: int, games: int) -> Paired:
    """Only the boards that one player won and the other lost tell them apart (McNemar's test, two-sided)."""
    split, lead = only_first + only_second, only_first - only_second
    # Half a game in each cell keeps the interval honest when few boards differ.
    spread = Z95 * math.sqrt(split + 1 - lead**2 / (games + 2)) / (games + 2)
    centre = lead / (games + 2)
    if split <= 1_000:
        p_value = 2 * sum(math.comb(split, k) for k in range(min(only_first, only_second) + 1)) / 2**split
    else:
        p_value = math.erfc((abs(lead) - 1) / math.sqrt(2 * split))
    return Paired(
        only_first=only_first,
        only_second=only_second,
        difference=lead / max(games, 1),
        interval=(max(centre - spread, -1.0), min(centre + spread, 1.0)),
        p_value=min(p_value, 1.0),
    )


def score(player: str, sums: PlayerSums, games: int) -> Score:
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
    return Band(
        risks=risks,
        guesses=sum(part.guesses for part in parts),
        predicted_losses=sum(part.risk for part in parts) / _UNIT,
        losses=sum(part.losses for part in parts),
        deviation=math.sqrt(sum(part.variance for part in parts) / _UNIT),
    )
