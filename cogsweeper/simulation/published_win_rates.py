"""Jacob Singer's table from "Heuristically Solving Minesweeper" (2023), played again."""

from itertools import product
from typing import Literal

from cogsweeper.game.levels import LEVELS, FirstProbe
from cogsweeper.progress import progress
from cogsweeper.simulation.plan import Entrant, Plan
from cogsweeper.simulation.players import PLAYERS
from cogsweeper.simulation.results import Score, wilson
from cogsweeper.simulation.runs import Run
from cogsweeper.simulation.workers import Workers
from cogsweeper.trace.result import Result

TABLE_LEVELS = ("easy", "medium", "hard")
_HIS_GAMES = 100
_HIS_TILES_AND_WINS = {
    "random": ((58, 2), (85, 0), (116, 0)),
    "corner": ((66, 10), (86, 0), (124, 0)),
    "single-point": ((75, 76), (147, 35), (169, 1)),
}


class Reported(Result):
    """Singer's own result for one player and level."""

    games: int
    wins: int
    mean_uncovered: int
    agrees: bool
    """Whether our win rate lies within the 95% interval of his."""


class SingerRow(Score):
    """Our result for one player and level, with Singer's if he has one."""

    level: str
    singer: Reported | None


class SingerTable(Result):
    format: Literal[1] = 1
    first_probe: str
    seed: int
    rows: list[SingerRow]


def singer_table(games: int, first_probe: FirstProbe, seed: int, workers: Workers) -> SingerTable:
    """Plays so many games with every player on each of Singer's levels, and sets the results beside his."""
    rows = []
    with progress("Playing", games * len(PLAYERS) * len(TABLE_LEVELS)) as advance:
        for (column, level), player in product(enumerate(TABLE_LEVELS), PLAYERS):
            run = Run(Plan(LEVELS[level], (Entrant(player),), first_probe, seed))
            run.play_until(games, workers, advance)
            ours = run.report(games)
            his = None
            if player in _HIS_TILES_AND_WINS:
                tiles, wins = _HIS_TILES_AND_WINS[player][column]
                low, high = wilson(wins, _HIS_GAMES)
                his = Reported(games=_HIS_GAMES, wins=wins, mean_uncovered=tiles, agrees=low <= ours.win_rate <= high)
            rows.append(
                SingerRow(**{name: getattr(ours, name) for name in Score.model_fields}, level=level, singer=his)
            )
    return SingerTable(first_probe=first_probe, seed=seed, rows=rows)
