"""Many games. Game number `n` depends only on the plan and on `n`, so games can run anywhere, in any order."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cogsweeper.board.geometry import make_grid
from cogsweeper.errors import InputError
from cogsweeper.files import read_text
from cogsweeper.saving.writing import update_file
from cogsweeper.simulation.old_checkpoints import as_played_then
from cogsweeper.simulation.plan import Plan, rulebook_of
from cogsweeper.simulation.players import BulkPlayer, bulk_player
from cogsweeper.simulation.results import Simulation, description, paired, score
from cogsweeper.simulation.sums import PlayerSums, Sums
from cogsweeper.simulation.workers import Workers

_SAVE_EVERY_SECONDS = 5.0
# Longer text from a saved file is cut short in a message.
_KEY_WIDTH = 40
_ABOUT_WIDTH = 200


@lru_cache(maxsize=8)
def _players(plan: Plan, thread: int) -> list[BulkPlayer]:
    """The plan's players, made once for each thread. A player keeps state, so threads cannot share one."""
    return [bulk_player(plan.level, rulebook_of(each.rules), plan.first_probe, each.player) for each in plan.entrants]


def play_games(plan: Plan, numbers: range) -> Sums:
    """Plays the games with these numbers, with each of the plan's players, and adds up the results."""
    began = time.thread_time()
    players = _players(plan, threading.get_ident())
    sums = Sums(players=[PlayerSums() for _ in players])
    for number in numbers:
        sums.count([each.play(f"{plan.seed}/{number}") for each in players])
    sums.cpu_seconds = time.thread_time() - began
    return sums


def games_won(plan: Plan, numbers: range) -> bytes:
    """For each game, 1 if the first player won it."""
    first = _players(plan, threading.get_ident())[0]
    return bytes(first.play(f"{plan.seed}/{number}").won for number in numbers)


def _unused_path(stem: str) -> Path:
    """The first of `stem.json`, `stem-2.json` and so on that does not exist, so that no saved run is replaced."""
    names = (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json" for copy in count(1))
    return next(Path(name) for name in names if not Path(name).exists())


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: Literal[1]
    plan: str
    about: str
    seconds: float = Field(ge=0, allow_inf_nan=False)
    sums: Sums


class Run:
    """The first `sums.games` games of a plan. It is whole at every moment, so it can be saved at any."""

    def __init__(self, plan: Plan, checkpoint: Path | None = None) -> None:
        self.plan = plan
        self.checkpoint = checkpoint
        self.fingerprint = plan.fingerprint()
        self.sums = Sums(players=[PlayerSums() for _ in plan.entrants])
        self.seconds = 0.0
        if checkpoint and checkpoint.exists():
            self._resume(checkpoint)

    def play_until(self, games: int, workers: Workers, progress: Callable[[int], object] | None = None) -> None:
        """Plays on until there are this many games, saving every few seconds and at the end, however that comes.

        `progress` is given the number of games in each finished batch.
        """
        if self.sums.games > games:
            raise InputError(f"already holds {self.sums.games:,} games, more than {games:,}", str(self.checkpoint))
        self.save()
        last = time.perf_counter()
        saved = last
        try:
            for batch in workers.map(partial(play_games, self.plan), range(self.sums.games, games)):
                grown = self.sums.model_copy(deep=True)
                grown.add(batch)
                now = time.perf_counter()
                self.sums = grown
                self.seconds += now - last
                last = now
                if progress:
                    progress(batch.games)
                if now - saved > _SAVE_EVERY_SECONDS:
                    self.save()
                    saved = now
        finally:
            self.save()

    def save(self) -> None:
        if self.checkpoint:
            about = self.about()
            saved = _Saved(format=1, plan=self.fingerprint, about=about, seconds=self.seconds, sums=self.sums)
            update_file(self.checkpoint, saved.model_dump_json() + "\n")

    def keep(self) -> Path:
        """Saves the finished games, to a new file if none was named, and returns its path."""
        self.checkpoint = self.checkpoint or _unused_path(f"simulation-{self.fingerprint[:8]}-{self.sums.games}")
        self.save()
        return self.checkpoint

    def about(self) -> str:
        plan = self.plan
        players = [each.label or each.player for each in plan.entrants]
        rules = [each.name for each in plan.entrants[0].rules]
        return description(players, str(plan.level), rules, plan.first_probe, plan.seed)

    def report(self, wanted: int) -> Simulation:
        """The report on the games so far. It is complete if there are as many as were `wanted`."""
        plan = self.plan
        games = self.sums.games
        entries = zip(plan.entrants, self.sums.players, strict=True)
        first, *second = (score(each.label or each.player, sums, games) for each, sums in entries)
        sole_wins = [sums.sole_wins for sums in self.sums.players]
        return Simulation(
            **dict(first),
            level=str(plan.level),
            rules=[each.name for each in plan.entrants[0].rules],
            first_probe=plan.first_probe,
            seed=plan.seed,
            complete=games == wanted,
            seconds=round(self.seconds, 3),
            cpu_seconds=round(self.sums.cpu_seconds, 3),
            versus=second[0] if second else None,
            paired=paired(sole_wins[0], sole_wins[1], games) if second else None,
        )

    def _resume(self, checkpoint: Path) -> None:
        """Takes over the games in a saved file. Raises InputError if it is damaged, or is of another plan."""
        try:
            saved = _Saved.model_validate_json(read_text(checkpoint))
        except ValidationError as failure:
            first = failure.errors()[0]
            place = ".".join(str(part)[:_KEY_WIDTH] for part in first["loc"]) or "the file"
            cause = f"is not a saved simulation, or is damaged ({place}: {first['msg'].lower()}), and was left as it is"
            raise InputError(cause, str(checkpoint)) from None
        plan = self.plan if saved.plan == self.fingerprint else as_played_then(self.plan, saved.plan)
        if plan is None:
            cause = f"was saved with other options, rule files or another version ({saved.about[:_ABOUT_WIDTH]})"
            raise InputError(f"{cause}; repeat those, or name another file", str(checkpoint))
        level = plan.level
        rules = rulebook_of(plan.entrants[0].rules)
        squares = len(make_grid(level.width, level.height, rules).squares)
        safe = range(squares - level.mines, squares - rules.fewest_mined_squares(level.mines) + 1)
        if fault := saved.sums.fault(len(plan.entrants), safe):
            raise InputError(f"is damaged, and was left as it is: {fault}", str(checkpoint))
        self.plan = plan
        self.fingerprint = saved.plan
        self.sums = saved.sums
        self.seconds = saved.seconds
