"""Finding layouts with the right total by a chain. The solver is slow to meet a total under a rule of connection."""

import random

from cogsweeper import limits
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Known
from cogsweeper.facts.problem import Problem, split
from cogsweeper.kernels.speed import affordable
from cogsweeper.solver.sampling.sampler import Sampler, counted_squares, merged

_AIM = 30
_LURE, _MOST_LURE = 0.7, 3.0  # log-odds
_SLACK_PULL = 1.5
_STROLL = 1_000  # work for each square of the board, between one look at the chain and the next


class Wanderer:
    """Layouts are given as the mines among the squares that facts tie."""

    def __init__(self, problem: Problem) -> None:
        assert problem.mines_left is not None
        part = merged(split(problem.facts, problem.known))
        counted = counted_squares(problem, part, [], problem.mines_left * len(part.squares) / len(problem.unknown))
        self._sampler = Sampler(problem, part, counted, random.Random(0), _AIM, {})
        self._links = next(fact.links for fact in problem.facts if isinstance(fact, Connect))
        self._stroll = affordable(_STROLL * len(part.squares))

    def to_total(self, mines: frozenset[int], held: int | None) -> frozenset[int] | None:
        """From a layout that fits all but the total, one that fits that too, with the `held` square unchanged."""
        self._sampler.load(mines)
        self._sampler.hold(held)
        self._sampler.lure({})
        return self._steered()

    def onward(self, mines: frozenset[int], unchanged: Known) -> frozenset[int] | None:
        """Another layout, some way on from this one, and drawn towards changing the `unchanged` squares."""
        self._sampler.load(mines)
        self._sampler.hold(None)
        self._sampler.lure(self._lures(mines, unchanged))
        self._sampler.pull(_SLACK_PULL)
        self._sampler.run(self._stroll, adapt=True)
        return self._steered()

    def _lures(self, mines: frozenset[int], unchanged: Known) -> dict[int, float]:
        """A slope down to the nearest square that has never been a mine, level on average over the present mines."""
        lures = {square: -_MOST_LURE for square, mine in unchanged.items() if mine}
        # Importing networkx for this would take longer than the whole search.
        distances = {square: 0 for square, mine in unchanged.items() if not mine}
        reached = list(distances)
        for square in reached:
            for other in self._links[square]:
                if other not in distances:
                    distances[other] = distances[square] + 1
                    reached.append(other)
        usual = sum(distances.get(mine, 0) for mine in mines) / max(len(mines), 1)
        slope = {square: min(max(_LURE * (usual - far), -_MOST_LURE), _MOST_LURE) for square, far in distances.items()}
        return slope | lures

    def _steered(self) -> frozenset[int] | None:
        arrived = self._sampler.steer(self._stroll * limits.STEERING_STROLLS, limits.STEERING_STROLLS * 2)
        return frozenset(self._sampler.layout()) if arrived else None
