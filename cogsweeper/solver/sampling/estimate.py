"""Odds for a position too wide to count: count the parts that can be counted, and sample the rest."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.problem import Part, Problem, split
from cogsweeper.kernels.speed import affordable
from cogsweeper.progress import progress
from cogsweeper.solver.counting.diagram import Diagram
from cogsweeper.solver.counting.exact import Chances, doubtful
from cogsweeper.solver.sampling.by_pieces import lone_tile, odds_by_pieces
from cogsweeper.solver.sampling.counted_squares import Reals, Spread
from cogsweeper.solver.sampling.error_bounds import CHAINS, GOOD_ERROR, distrust, error_bound, far_apart, pooled
from cogsweeper.solver.sampling.sampler import Sampler, Tallies, counted_squares, merged

_Key = TypeVar("_Key")
_FOCUS_EVERY = 4
_LARGE, _HUGE = 120, 1000  # sampled squares
_SCOUTS = 4
_THOROUGH = 3
_SNAPSHOTS = 60


class Estimate(NamedTuple):
    chances: Chances
    failing: dict[Fact, float]
    """For each fact that may fail, the chance that it does."""


def estimate_odds(
    problem: Problem, witnesses: Sequence[frozenset[int]], thorough: bool, states: int = limits.COUNT_STATES_QUICK
) -> Chances:
    """`witnesses` are layouts that fit, the more varied the better. A part is counted if it needs few `states`."""
    diagrams, wide = _counted_parts(problem, states)
    size = sum(len(part.squares) for part in wide)
    work = work_for(size) * (_THOROUGH if thorough else 1)
    part = merged(wide)
    tile = lone_tile(problem, part) if size < _HUGE else None

    def by_blocks() -> Chances:
        return estimate(problem, part, diagrams, witnesses, min(work, limits.SAMPLE_WORK_MOST), {}).chances

    if tile is None:
        return by_blocks()

    def by_pieces() -> Chances:
        odds, error = odds_by_pieces(problem, part, tile, witnesses)
        return Chances(_undecided(odds, 1e-6), error)

    # Pieces jam on a crowded board, and blocks are slow on an open one, so each backs the other up.
    first, second = (by_pieces, by_blocks) if size >= _LARGE else (by_blocks, by_pieces)
    found = first()
    poor_error = 2 * GOOD_ERROR * math.sqrt(work / affordable(work))  # Uncompiled, less work gives larger errors.
    if (found.error or 0.0) <= poor_error:
        return found
    return min(found, second(), key=lambda chances: chances.error or 0.0)


def work_for(squares: int) -> int:
    """Up to the size of an expert board the work is the same; beyond, it grows with the board."""
    return min(limits.SAMPLE_WORK + max(squares - 480, 0) * limits.SAMPLE_WORK_A_SQUARE, limits.SAMPLE_WORK_MOST)


def _counted_parts(problem: Problem, states: int) -> tuple[list[Diagram], list[Part]]:
    parts = sorted(split(problem.facts, problem.known), key=lambda part: len(part.squares))
    diagrams, wide = [], []
    spare = 10 * states + 8 * len(problem.unknown) if states and len(parts) > 1 else 0
    for part in parts:
        budget = limits.Budget(min(states + 8 * len(part.squares), spare))
        spare -= budget.left
        try:
            diagram = Diagram(part, problem.known, problem.position.geometry, budget, problem.mines_left)
            if diagram.by_mines:  # Counting by mines may be over budget too.
                diagrams.append(diagram)
        except OverBudgetError:
            wide.append(part)
        spare += max(budget.left, 0)
    return diagrams, wide


def estimate(
    problem: Problem,
    part: Part,
    diagrams: list[Diagram],
    witnesses: Sequence[frozenset[int]],
    work: int,
    floors: Mapping[Fact, float],
) -> Estimate:
    """Sample `part`, in which a fact with a floor may fail at that cost in weight."""
    if len(part.squares) > limits.SAMPLE_SQUARES:
        raise OverBudgetError("there are too many squares to sample")
    counted = counted_squares(problem, part, diagrams, len(witnesses[0].intersection(part.squares)))
    if not part.squares:
        whole = None if problem.mines_left is None else Spread(problem.mines_left, np.ones(1))
        return Estimate(Chances(_undecided(counted.odds(counted.shared(whole)))), {})
    work = affordable(work)
    loose = len(part.squares) >= _LARGE and not any(isinstance(fact, Connect) for fact in part.facts)
    sampler = Sampler(problem, part, counted, random.Random(0), _aim(work, len(part.squares)), floors, loose)
    starts = np.array([[square in mines for square in part.squares] for mines in witnesses])
    chosen = far_apart(starts)
    sampler.load(witnesses[chosen[0]])
    sampler.warm_up(work // 12)
    share = work // CHAINS
    # Rules that bind every square of an open board slow the chains down, so they may be given longer.
    may_go_on = loose and len(part.squares) < _HUGE and any(fact.origin.rule for fact in part.facts) and not floors
    rounds = affordable(limits.SAMPLE_WORK_WITH_RULES) // work if may_go_on else 1
    runs: list[tuple[Tallies, Reals]] = []
    ends = []
    with progress("Estimating the odds", CHAINS * max(rounds, 1)) as advance:
        for index in chosen:
            if runs and len(runs) % _FOCUS_EVERY == 0:
                _focus(sampler, runs)
            runs.append(_run(sampler, witnesses[index], share, list(floors)))
            ends.append(frozenset(sampler.layout()))
            sampler.tune(1 / (len(runs) + 0.5))
            advance()
        odds, error = _summary(sampler, runs)
        for _ in range(rounds - 1):
            if error <= GOOD_ERROR:
                break
            _focus(sampler, runs)
            for chain, (tallies, failed) in enumerate(runs):
                sampler.load(ends[chain])
                sampler.run(share)
                runs[chain] = Tallies(*map(np.add, tallies, sampler.tallies())), failed
                ends[chain] = frozenset(sampler.layout())
                advance()
            odds, error = _summary(sampler, runs)
    if not sampler.is_faithful or _hides_layouts(sampler, odds, starts, witnesses, share):
        error = 1.0
    failing = np.mean([failed for _, failed in runs], axis=0).tolist()
    return Estimate(Chances(_undecided(odds, 1e-6), error), _undecided(dict(zip(floors, failing, strict=True)), 1e-6))


def _focus(sampler: Sampler, runs: list[tuple[Tallies, Reals]]) -> None:
    with_mine, looks, _ = (np.array(each) for each in zip(*(tallies for tallies, _ in runs), strict=True))
    sampler.focus(pooled(with_mine, looks)[1] ** 2 * (looks.sum(axis=0) + 1))


def _aim(work: int, squares: int) -> int:
    """Large blocks mix best, as long as each chain can still afford to refill every square many times."""
    most = 100 if squares < _LARGE else 250 if squares < _HUGE else 1000
    return min(max(work // squares // 300, 100), most)


def _run(sampler: Sampler, start: frozenset[int], work: int, watched: Sequence[Fact]) -> tuple[Tallies, Reals]:
    """One chain's tallies, and how often each watched fact failed."""
    sampler.load(start)
    sampler.run(work // 6 + 1, adapt=True)
    sampler.tallies()
    failed, seen = np.zeros(len(watched)), 0.0
    snapshots = _SNAPSHOTS if watched else 1
    for _ in range(snapshots):
        sampler.run(work * 5 // 6 // snapshots + 1)
        if watched and sampler.worth:
            mines = sampler.known_mines.union(sampler.layout())
            failed += sampler.worth * np.array([not fact.holds(mines) for fact in watched])
            seen += sampler.worth
    return sampler.tallies(), failed / (seen or 1.0)


def _summary(sampler: Sampler, runs: list[tuple[Tallies, Reals]]) -> tuple[dict[int, float], float]:
    with_mine, looks, by_mines = (np.array(each) for each in zip(*(tallies for tallies, _ in runs), strict=True))
    failed = np.array([failed for _, failed in runs])
    chances, deviations = pooled(with_mine, looks)
    odds = dict(zip(sampler.squares, chances.tolist(), strict=True))
    by_mines = by_mines[by_mines.any(axis=1)]
    if len(by_mines) <= len(runs) // 2:
        density = (sampler.left or 0) / (len(odds) + len(sampler.counted.squares))
        return odds | dict.fromkeys(sampler.counted.squares, density), 1.0
    counted = sampler.counted
    odds |= counted.odds(counted.shared(sampler.counted_spread(by_mines.sum(axis=0))))
    *parts, free = zip(*(counted.shared(sampler.counted_spread(each)) for each in by_mines), strict=True)
    # A counted square can be off by no more than the chances of its part's number of mines are.
    swings = [np.std([spread.chances for spread in part], axis=0, ddof=1).sum() / 2 for part in parts]
    swings.append(np.std([spread.mean for spread in free], ddof=1) / max(len(counted.free), 1))
    others = np.concatenate([swings, failed.std(axis=0, ddof=1)]) / math.sqrt(len(runs))
    error = error_bound(np.concatenate([deviations * distrust(with_mine, looks), others])) + sampler.bias()
    return odds, math.ceil(min(error, 1.0) * 1000) / 1000


def _hides_layouts(
    sampler: Sampler,
    odds: dict[int, float],
    starts: "np.typing.NDArray[np.bool_]",
    witnesses: Sequence[frozenset[int]],
    work: int,
) -> bool:
    """Whether a witness shows a square as no chain ever had it, and a chain from there stays that way."""
    chances = np.array([odds[square] for square in sampler.squares])
    unseen = np.abs(starts - chances) > 1 - 1e-9
    for _ in range(_SCOUTS):
        if not unseen.any():
            break
        scout = int(unseen.sum(axis=1).argmax())
        tallies, _ = _run(sampler, witnesses[scout], work, ())
        if (unseen[scout] & (np.abs(tallies.with_mine - chances * tallies.looks) > 0.5 * tallies.looks)).any():
            return True
        unseen[:, unseen[scout].copy()] = False
    return False


def _undecided(chances: dict[_Key, float], margin: float = 0.0) -> dict[_Key, float]:
    return {key: doubtful(min(max(chance, margin), 1 - margin)) for key, chance in chances.items()}
