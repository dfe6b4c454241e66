"""The chance that each game had of being won, as it was played.

That is the chance of surviving all its risks. A lost game never ran its later ones, and to leave them out would make
every player look unlucky. So it takes them from the player's games that got further, as Kaplan and Meier do for lives.
That assumes that a game's early risks say little of its later ones.
"""

# ruff: noqa: RUF012  (pydantic copies defaults)

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report_models import GameRow
from cogsweeper.trace.result import Result


class Risks(Result):
    """Those that one game ran. A stage of a game is the number of squares uncovered."""

    by_stage: dict[int, float] = {}
    last_stage: int = 0
    outlook: float = 1.0
    """The chance of winning by good play, had its last move survived."""

    @property
    def survival(self) -> float:
        return math.prod(1 - risk for risk in self.by_stage.values())


def risks_of(review: Review) -> Risks:
    risks, stage = Risks(), 0
    for move in review.moves:
        if move.type in ("probe", "chord"):
            risk, risks.last_stage = move.mine_probability or 0.0, stage
            if risk:
                risks.by_stage[stage] = risk
            if move.exploded and move.win_probability:
                risks.outlook = min(move.win_probability / (1 - risk), 1.0)
            stage += len(move.shown)
    return risks


def chances_of_winning(rows: Sequence[GameRow], risks: Mapping[int, Risks]) -> dict[int, float]:
    """By the game's number, for the finished games. Only games on the same board stand in for each other."""
    boards: dict[tuple[int, int, int], list[GameRow]] = defaultdict(list)
    for row in rows:
        if row.result != "unfinished":
            boards[row.width, row.height, row.mines].append(row)
    chances = {}
    for alike in boards.values():
        won = [risks[row.game] for row in alike if row.result == "won"]
        lost = [risks[row.game] for row in alike if row.result == "lost"]
        onward = _chances_onward(won, lost)
        for row in alike:
            own = risks[row.game]
            chances[row.game] = own.survival * (1.0 if row.result == "won" else onward[own.last_stage])
    return chances


def _chances_onward(won: list[Risks], lost: list[Risks]) -> dict[int, float]:
    """Of winning from just past each stage at which a game was lost."""
    risk_at: dict[int, float] = defaultdict(float)
    for game in (*won, *lost):
        for stage, risk in game.by_stage.items():
            risk_at[stage] += risk
    lost_at = Counter(game.last_stage for game in lost)
    furthest = max(lost_at, default=0)
    chance = 1.0 if won else min(game.outlook for game in lost if game.last_stage == furthest)
    onward, still_playing = {}, len(won)
    for stage in sorted({*risk_at, *lost_at}, reverse=True):
        onward[stage] = chance
        still_playing += lost_at[stage]
        chance *= 1 - risk_at[stage] / still_playing
    return onward
