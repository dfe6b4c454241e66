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
    """The risks that one game ran. A stage of a game is the number of squares uncovered."""

    by_stage: dict[int, float] = {}
    errors: dict[int, float] = {}
    """By stage, a bound on the error of each risk that was sampled. It is 1 for a risk that is unknown."""
    last_stage: int = 0
    outlook: float = 1.0
    """The chance of winning by good play, had its last move survived."""

    @property
    def survival(self) -> float:
        """The chance of surviving them all."""
        return math.prod(1 - risk for risk in self.by_stage.values())

    def shifted(self, direction: int) -> "Risks":
        """These risks, each as much higher as its error allows or, for a `direction` of -1, as much lower."""
        by_stage = dict(self.by_stage)
        for stage, error in self.errors.items():
            risk = by_stage.get(stage, 0.0) + direction * error
            by_stage[stage] = min(max(risk, 0.0), 1.0)
        return self.model_copy(update={"by_stage": by_stage})


def risks_of(review: Review) -> Risks:
    """The chance of hitting a mine that each probe and chord of a game ran."""
    risks = Risks()
    stage = 0
    for move in review.moves:
        if not move.uncovers:
            continue
        risks.last_stage = stage
        risk = move.mine_probability or 0.0
        if risk:
            risks.by_stage[stage] = risk
        if move.mine_probability is None:
            risks.errors[stage] = 1.0
        elif move.error is not None:
            risks.errors[stage] = move.error
        if move.exploded and move.win_probability:
            risks.outlook = min(move.win_probability / (1 - risk), 1.0)
        stage += len(move.shown)
    return risks


def chances_of_winning(rows: Sequence[GameRow], risks: Mapping[int, Risks]) -> dict[int, float]:
    """Each finished game's chance of being won, by its number. Only games of one level stand in for each other."""
    games_by_level: dict[tuple[int, int, int], list[GameRow]] = defaultdict(list)
    for row in rows:
        if row.result != "unfinished":
            games_by_level[row.width, row.height, row.mines].append(row)
    chances = {}
    for games in games_by_level.values():
        won = [risks[row.game] for row in games if row.result == "won"]
        lost = [risks[row.game] for row in games if row.result == "lost"]
        onward = _chances_onward(won, lost)
        for row in games:
            own_risks = risks[row.game]
            chances[row.game] = own_risks.survival
            if row.result == "lost":
                chances[row.game] *= onward[own_risks.last_stage]
    return chances


def errors_of_chances(rows: Sequence[GameRow], risks: Mapping[int, Risks]) -> dict[int, float]:
    """How far sampled or unknown risks could move each of the `chances_of_winning`. Exact chances are left out."""
    if not any(each.errors for each in risks.values()):
        return {}
    chances = chances_of_winning(rows, risks)
    lowest = chances_of_winning(rows, {game: each.shifted(1) for game, each in risks.items()})
    highest = chances_of_winning(rows, {game: each.shifted(-1) for game, each in risks.items()})
    errors = {game: max(chance - lowest[game], highest[game] - chance) for game, chance in chances.items()}
    return {game: error for game, error in errors.items() if error > 0}


def _chances_onward(won: list[Risks], lost: list[Risks]) -> dict[int, float]:
    """For each stage at which a game was lost, the chance of winning from just past it.

    Working back from the last stage, each stage's risk is the mean over the games that were still being played there.
    """
    total_risk_at: dict[int, float] = defaultdict(float)
    for game in (*won, *lost):
        for stage, risk in game.by_stage.items():
            total_risk_at[stage] += risk
    lost_at = Counter(game.last_stage for game in lost)
    if won:
        chance = 1.0
    else:
        furthest = max(lost_at)
        chance = min(game.outlook for game in lost if game.last_stage == furthest)
    onward = {}
    still_playing = len(won)
    for stage in sorted({*total_risk_at, *lost_at}, reverse=True):
        onward[stage] = chance
        still_playing += lost_at[stage]
        chance *= 1 - total_risk_at[stage] / still_playing
    return onward
