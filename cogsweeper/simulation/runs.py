"""Many games. Game number `n` depends only on the plan and on `n`, so games can run anywhere, in any order."""

import hashlib
import threading
import time
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cogsweeper import __version__
from cogsweeper.errors import InputError
from cogsweeper.files import read_text, write_file
from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source
from cogsweeper.simulation.players import BulkPlayer, Player, seat
from cogsweeper.simulation.results import PlayerSums, Simulation, Sums, paired, score
from cogsweeper.simulation.workers import Workers

_SAVE_EVERY_SECONDS = 5.0


class RuleText(NamedTuple):
    """A rule file as workers get it, since they may not share our disk. A built-in one has no text."""

    name: str
    text: str | None


class Entrant(NamedTuple):
    player: Player
    rules: tuple[RuleText, ...] = ()
    label: str = ""


class Plan(NamedTuple):
    level: Level
    entrants: tuple[Entrant, ...]
    """One player, or two to compare."""
    first_probe: FirstProbe = "safe"
    seed: int = 0

    def fingerprint(self) -> str:
        unlabelled = self._replace(entrants=tuple(each._replace(label="") for each in self.entrants))
        return hashlib.sha256(ascii((__version__, unlabelled, built_in("guessing").text)).encode()).hexdigest()[:16]


def rule_texts(rules: Rulebook) -> tuple[RuleText, ...]:
    return tuple(RuleText(each.file.name, None if each.built_in else each.text) for each in rules.sources)


@lru_cache(maxsize=8)
def rulebook_of(texts: tuple[RuleText, ...]) -> Rulebook:
    return Rulebook(built_in(name) if text is None else parse_source(text, name, name) for name, text in texts)


@lru_cache(maxsize=8)
def _seats(plan: Plan, thread: int) -> list[BulkPlayer]:
    """Seats keep their working in themselves, so each of a Dask worker's threads needs its own."""
    return [seat(plan.level, rulebook_of(each.rules), plan.first_probe, each.player) for each in plan.entrants]


def play_games(plan: Plan, numbers: range) -> Sums:
    began = time.thread_time()
    seats = _seats(plan, threading.get_ident())
    sums = Sums(players=[PlayerSums() for _ in seats])
    for number in numbers:
        sums.count([each.play(f"{plan.seed}/{number}") for each in seats])
    sums.cpu_seconds = time.thread_time() - began
    return sums


def games_won(plan: Plan, numbers: range) -> bytes:
    """For each game, 1 if the first player won it."""
    first = _seats(plan, threading.get_ident())[0]
    return bytes(first.play(f"{plan.seed}/{number}").won for number in numbers)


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
        self.plan, self.checkpoint = plan, checkpoint
        self.sums = Sums(players=[PlayerSums() for _ in plan.entrants])
        self.seconds = 0.0
        if checkpoint and checkpoint.exists():
            self._resume(checkpoint)

    def play_until(self, games: int, workers: Workers, progress: Callable[[int], object] = int) -> None:
        if self.sums.games > games:
            raise InputError(f"already holds {self.sums.games:,} games, more than {games:,}", str(self.checkpoint))
        self.save()
        last = saved = time.perf_counter()
        try:
            for batch in workers.map(partial(play_games, self.plan), range(self.sums.games, games)):
                grown = self.sums.model_copy(deep=True)
                grown.add(batch)
                now = time.perf_counter()
                self.sums, self.seconds, last = grown, self.seconds + now - last, now
                progress(batch.games)
                if now - saved > _SAVE_EVERY_SECONDS:
                    self.save()
                    saved = now
        finally:
            self.save()

    def save(self) -> None:
        if self.checkpoint:
            plan = self.plan.fingerprint()
            saved = _Saved(format=1, plan=plan, about=self.about(), seconds=self.seconds, sums=self.sums)
            write_file(self.checkpoint, saved.model_dump_json() + "\n")

    def about(self) -> str:
        plan = self.plan
        players = " against ".join(each.label or each.player for each in plan.entrants)
        rules = "".join(f", {each.name}" for each in plan.entrants[0].rules)
        return f"{players} on {plan.level}{rules}, first probe {plan.first_probe}, seed {plan.seed}"

    def report(self, wanted: int) -> Simulation:
        plan, games = self.plan, self.sums.games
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
        try:
            saved = _Saved.model_validate_json(read_text(checkpoint))
        except ValidationError:
            raise InputError("is not a saved simulation, and was left as it is", str(checkpoint)) from None
        if saved.plan != self.plan.fingerprint():
            cause = f"was saved with other options, rule files or another version ({saved.about[:200]})"
            raise InputError(f"{cause}; repeat those, or name another file", str(checkpoint))
        sums = saved.sums
        if len(sums.players) != len(self.plan.entrants) or any(each.wins > sums.games for each in sums.players):
            raise InputError("is damaged: its counts do not add up", str(checkpoint))
        self.sums, self.seconds = sums, saved.seconds
