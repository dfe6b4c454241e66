"""Many games, and how often a player wins them."""

import operator
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from cogsweeper import limits
from cogsweeper.errors import InputError, nearest, option, quoted
from cogsweeper.game.levels import FIRST_PROBES, parse_level
from cogsweeper.guessing.policy import policy_of
from cogsweeper.progress import progress
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.simulation import published_win_rates
from cogsweeper.simulation.plan import Entrant, Plan, rule_texts
from cogsweeper.simulation.players import PLAYERS
from cogsweeper.simulation.results import Simulation
from cogsweeper.simulation.runs import Run
from cogsweeper.simulation.workers import workers

__all__ = ["FIRST_PROBES", "PLAYERS", "Rules", "Run", "Simulation", "finish", "plan_of", "simulate", "singer_table"]

Rules = Reference | Iterable[Reference]
_Word = TypeVar("_Word", bound=str)


def simulate(
    level: str = "expert",
    games: int = 1000,
    seed: int = 0,
    *,
    rules: Rules = (),
    first_probe: str = "safe",
    player: str = "best",
    versus: str | None = None,
    versus_rules: Rules = (),
    jobs: int = 1,
    scheduler: str | None = None,
    resume: str | os.PathLike[str] | None = None,
) -> Simulation:
    """The win rate of `player`, and of a second one on the same boards if `versus` or `versus_rules` is given.

    `resume` names a file that progress is saved in and taken up from. The result does not depend on `jobs`, the
    number of processes, nor on `scheduler`, the address of a Dask cluster.
    """
    plan = plan_of(level, seed, rules, first_probe, player, versus, versus_rules)
    games = _whole("games", games, 1, limits.GAMES)
    jobs = _whole("jobs", jobs, 1, limits.JOBS)
    return finish(Run(plan, None if resume is None else Path(resume)), games, jobs, scheduler)


def plan_of(
    level: str,
    seed: int,
    rules: Rules,
    first_probe: str,
    player: str = "best",
    versus: str | None = None,
    versus_rules: Rules = (),
) -> Plan:
    """Which boards to deal and who plays them, from the arguments of `simulate`. Raises InputError for a bad one."""
    shared = as_references(rules)
    added = as_references(versus_rules)
    ours = load_rules(shared)
    policy_of(ours)  # This raises now for a faulty guessing section, and not later in a worker.
    entrants = [Entrant(_one_of("player", player, PLAYERS), rule_texts(ours))]
    if versus or added:
        theirs = load_rules([*shared, *added])
        policy_of(theirs)
        if theirs.variants != ours.variants:
            cause = f"{option('versus_rules')} may change how to guess, but not the game"
            raise InputError(f"{cause}; give variants with {option('rules')}")
        second = _one_of("versus", versus or "best", PLAYERS)
        names = [source.file.name for source in theirs.sources[len(ours.sources) :]]
        entrants.append(Entrant(second, rule_texts(theirs), " with ".join([second, *names])))
    promise = _one_of("first_probe", first_probe, FIRST_PROBES)
    return Plan(parse_level(str(level)), tuple(entrants), promise, _whole("seed", seed))


def finish(run: Run, games: int, jobs: int, scheduler: str | None) -> Simulation:
    """Play until the run has this many games, and report on them. If interrupted, it keeps the finished ones."""
    with workers(jobs, scheduler) as pool, progress("Playing", games, run.sums.games) as advance:
        run.play_until(games, pool, advance)
    return run.report(games)


def singer_table(
    games: int, first_probe: str, seed: int, jobs: int, scheduler: str | None
) -> published_win_rates.SingerTable:
    """The win rates of all five players on Singer's three boards, beside the published ones."""
    with workers(jobs, scheduler) as pool:
        return published_win_rates.singer_table(games, _one_of("first_probe", first_probe, FIRST_PROBES), seed, pool)


def _one_of(name: str, given: str, choices: Sequence[_Word]) -> _Word:
    """The choice that was given for the option `name`, in any case. Raises InputError if it is none of them."""
    for choice in choices:
        if choice == str(given).strip().lower():
            return choice
    raise InputError(f"{option(name)} takes {', '.join(choices)}, not {quoted(given)}.{nearest(str(given), choices)}")


def _whole(name: str, given: int, least: int | None = None, most: int | None = None) -> int:
    """The value of the option `name`. Raises InputError unless it is a whole number within any bounds."""
    try:
        number = operator.index(given)
    except TypeError:
        raise InputError(f"{option(name)} takes a whole number, not {quoted(given)}") from None
    if least is not None and most is not None and not least <= number <= most:
        raise InputError(f"{option(name)} takes a whole number from {least:,} to {most:,}, not {number:,}")
    return number
