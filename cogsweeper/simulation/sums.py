"""What a simulation adds up. These sums are all that a saved run holds."""

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from cogsweeper import limits
from cogsweeper.simulation.players import Played

RISK_BANDS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45, 1.0)
# Risks are added as whole billionths, so that the order in which games finish cannot change a sum.
RISK_UNIT = 10**9


class _Sums(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class BandSums(_Sums):
    """The sums over the guesses in one band of risk. `risk` and `variance` are in units of 1 / RISK_UNIT."""

    guesses: NonNegativeInt = 0
    losses: NonNegativeInt = 0
    risk: NonNegativeInt = 0
    variance: NonNegativeInt = 0

    def is_possible(self, lowest: float, highest: float) -> bool:
        """Whether guesses with risks from `lowest` to `highest` can have given these sums."""
        # Each guess's risk was rounded, by at most one unit.
        least = self.guesses * (lowest * RISK_UNIT - 1)
        most = self.guesses * (highest * RISK_UNIT + 1)
        return self.losses <= self.guesses and least <= self.risk <= most and self.variance <= self.risk


class PlayerSums(_Sums):
    """The sums over one player's games."""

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
        """Adds one game. `alone` says that just one of the players won this board."""
        self.wins += game.won
        self.sole_wins += game.won and alone
        self.uncovered += game.uncovered
        self.guesses += len(game.risks)
        for number, risk in enumerate(game.risks, 1):
            if risk is not None:
                band = self.bands[sum(round(risk, 9) >= edge for edge in RISK_BANDS[1:-1])]
                band.guesses += 1
                band.losses += not game.won and number == len(game.risks)
                band.risk += round(risk * RISK_UNIT)
                band.variance += round(risk * (1 - risk) * RISK_UNIT)

    def fault(self, games: int, safe_squares: range) -> str | None:
        """Why so many games, on boards with so many safe squares, cannot have given these sums; None if they can."""
        lost = games - self.wins
        if not self.sole_wins <= self.wins <= games:
            return "it has more wins than games"
        if not self.wins * safe_squares[0] <= self.uncovered <= games * safe_squares[-1] - lost:
            return "its wins and games cannot have uncovered that many squares"
        # A game is lost on its last guess, and each guess before that uncovers a square.
        if not max(lost, sum(band.guesses for band in self.bands)) <= self.guesses <= self.uncovered + lost:
            return "its games cannot have taken that many guesses"
        bands_fit = all(map(BandSums.is_possible, self.bands, RISK_BANDS, RISK_BANDS[1:]))
        if not bands_fit or sum(band.losses for band in self.bands) > lost:
            return "its risks and losses do not fit its guesses"
        return None

    def add(self, other: "PlayerSums") -> None:
        """Adds another set of sums to these, field by field and band by band."""
        for ours, theirs in [(self, other), *zip(self.bands, other.bands, strict=True)]:
            for name, value in theirs:
                if name != "bands":
                    setattr(ours, name, getattr(ours, name) + value)


class Sums(_Sums):
    """The sums over some games, for each player."""

    games: int = Field(0, ge=0, le=limits.GAMES)
    cpu_seconds: float = Field(0.0, ge=0, allow_inf_nan=False)
    players: list[PlayerSums]

    def count(self, games: list[Played]) -> None:
        """Adds one board, given each player's game on it."""
        self.games += 1
        for sums, game in zip(self.players, games, strict=True):
            sums.count(game, alone=sum(each.won for each in games) == 1)

    def fault(self, players: int, safe_squares: range) -> str | None:
        """Why no games can have given these sums, if none can."""
        if len(self.players) != players:
            return "it has the wrong number of players"
        for sums in self.players:
            if fault := sums.fault(self.games, safe_squares):
                return fault
        shared = {sums.wins - sums.sole_wins for sums in self.players}
        won = max(shared) + sum(sums.sole_wins for sums in self.players)
        if len(shared) > 1 or won > self.games or (players == 1 and shared != {0}):
            return "the games that one player alone won do not fit the wins"
        return None

    def add(self, other: "Sums") -> None:
        self.games += other.games
        self.cpu_seconds += other.cpu_seconds
        for ours, theirs in zip(self.players, other.players, strict=True):
            ours.add(theirs)
