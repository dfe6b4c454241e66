"""Local search for layouts with the right total. The SAT solver is slow to meet a total under a rule of connection."""

import random
from collections.abc import Iterable

from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Known
from cogsweeper.facts.problem import Problem
from cogsweeper.solver.effort import affordable
from cogsweeper.solver.sampling.sampler import part_in_facts, sampler_of_all

_BLOCK_STATES = 30
_STEP_WORK_A_SQUARE = 1_000  # For one step of the search, from one layout to the next.
_MILD_PENALTY = 1.5  # For each mine off the total during a step.
# After a step the chain is driven back to the total, with the work of so many steps, in so many rounds.
_STEPS_TO_REACH_TOTAL = 8
_ROUNDS_TO_REACH_TOTAL = 16
# The log odds that draw mines towards squares that have never had one.
_LOG_ODDS_A_SQUARE_NEARER = 0.7
_GREATEST_LOG_ODDS = 3.0


class LayoutSearch:
    """A biased chain that finds varied layouts. A layout is given as its mines among the squares that are in facts."""

    def __init__(self, problem: Problem) -> None:
        """The problem must have a total and a rule of connection."""
        part = part_in_facts(problem)
        self._sampler = sampler_of_all(problem, part, random.Random(0), _BLOCK_STATES)
        self._neighbours = next(fact.links for fact in problem.facts if isinstance(fact, Connect))
        self._step_work = affordable(_STEP_WORK_A_SQUARE * len(part.squares))

    def meet_total(self, mines: frozenset[int], fixed_square: int | None) -> frozenset[int] | None:
        """From a layout that fits all but the total, one that fits the total too; None if the work ran out.

        The `fixed_square` stays as it is.
        """
        self._sampler.load(mines)
        self._sampler.fix_square(fixed_square)
        self._sampler.favour_mines({})
        return self._driven_to_total()

    def step_from(self, mines: frozenset[int], unchanged: Known) -> frozenset[int] | None:
        """Another layout that fits, some moves on from this one; None if the total was not met again.

        `unchanged` are the squares that have been the same in every layout so far, and the chain tends to flip them.
        """
        self._sampler.load(mines)
        self._sampler.fix_square(None)
        self._sampler.favour_mines(self._log_odds_for_change(mines, unchanged))
        self._sampler.penalise_missing_total(_MILD_PENALTY)
        self._sampler.run(self._step_work, adapt=True)
        return self._driven_to_total()

    def _log_odds_for_change(self, mines: frozenset[int], unchanged: Known) -> dict[int, float]:
        """Log odds of a mine, by square, that make the chain likely to flip the `unchanged` squares.

        They are lowest on squares that have always been mines, and elsewhere rise towards the nearest square that has
        never been one. That slope averages zero over the present `mines`, so it does not push their number up or down.
        """
        distances = self._distances_from(square for square, is_mine in unchanged.items() if not is_mine)
        mean_distance = sum(distances.get(mine, 0) for mine in mines) / max(len(mines), 1)
        log_odds = {}
        for square, distance in distances.items():
            slope = _LOG_ODDS_A_SQUARE_NEARER * (mean_distance - distance)
            log_odds[square] = min(max(slope, -_GREATEST_LOG_ODDS), _GREATEST_LOG_ODDS)
        for square, is_mine in unchanged.items():
            if is_mine:
                log_odds[square] = -_GREATEST_LOG_ODDS
        return log_odds

    def _distances_from(self, sources: Iterable[int]) -> dict[int, int]:
        """For each square that can be reached, the fewest steps from one of these, by breadth-first search."""
        # Importing networkx for this would take longer than the whole search.
        distances = dict.fromkeys(sources, 0)
        queue = list(distances)
        for square in queue:
            for other in self._neighbours[square]:
                if other not in distances:
                    distances[other] = distances[square] + 1
                    queue.append(other)
        return distances

    def _driven_to_total(self) -> frozenset[int] | None:
        """Run the chain until it meets the total, and return that layout; None if the work ran out first."""
        if self._sampler.drive_to_total(self._step_work * _STEPS_TO_REACH_TOTAL, _ROUNDS_TO_REACH_TOTAL):
            return frozenset(self._sampler.layout())
        return None
