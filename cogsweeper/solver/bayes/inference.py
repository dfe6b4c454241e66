"""Exact inference on a network's junction tree, with the total as a sum over roots of unity.

Such sums cancel, and lose as many digits as the evidence is improbable. But evidence that fixes a sum makes the
prior of that sum immaterial, so priors are first tilted until the evidence is what they would expect.
"""

import math
from typing import NamedTuple

import numpy as np

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.bayes.junction import JunctionTree, Potential
from cogsweeper.solver.bayes.messages import Messenger, Priors
from cogsweeper.solver.bayes.methods import Method, factors, total_states, undirected_graph
from cogsweeper.solver.bayes.network import BayesNetwork, Observation
from cogsweeper.solver.sampling.counted_squares import Reals

_NEGLIGIBLE = 1e-16
_LEAST_EVIDENCE = 1e-5  # below this, too few digits are left
_STEEPEST = 300.0
_BALANCING_ROUNDS = 12
_SEARCH_PASSES = 20  # about what it takes to find the tilt and use a few states of the total


class Posterior(NamedTuple):
    odds: dict[int, float]
    failing: dict[Observation, float]
    """For each observation that may be wrong, the chance that it is."""


def junction_tree(network: BayesNetwork, method: Method, heaviest: float = math.inf) -> JunctionTree:
    return JunctionTree(undirected_graph(network, method), heaviest)


def infer(network: BayesNetwork, method: Method, work: int = limits.NETWORK_WORK, shortcut: bool = False) -> Posterior:
    """For a network whose evidence is possible. Raises OverBudgetError past `work` entries of tables.

    With `shortcut`, the total's node keeps only the states that can show in floating point.
    """
    inference = _Inference(network, method, min(work // _SEARCH_PASSES, limits.NETWORK_HELD))
    left = network.problem.mines_left
    if left is None:
        return inference.posterior(np.zeros(1), np.ones(1))
    inference.centre_on(left)
    states = total_states(network, method)
    states = min(states, inference.enough_states(left)) if shortcut else states
    # The second half of the roots mirrors the first.
    turns = np.arange(states // 2 + 1)
    angles = 2 * np.pi * turns / states
    weights = np.where(2 * turns % states == 0, 1, 2) * np.exp(-2j * np.pi * (turns * left % states) / states) / states
    if shortcut:
        matters = np.abs(inference.loose_share(angles)[0]) > _NEGLIGIBLE
        angles, weights = angles[matters], weights[matters]
    if inference.size * len(angles) > work:
        raise OverBudgetError("the tables are too large")
    return inference.posterior(angles, weights)


class _Inference:
    """Squares that nothing observes are alike, so they stay out of the tree and are worked out as one."""

    def __init__(self, network: BayesNetwork, method: Method, largest: int) -> None:
        self.network = network
        tied = {square for observation in network.observations for square in observation.parents}
        self.tied = sorted(tied)
        self.loose = [square for square in network.squares if square not in tied]
        graph = undirected_graph(network, method)
        graph.remove_nodes_from(self.loose)
        self.tree = JunctionTree(graph, limits.NETWORK_CLIQUE)
        self.size = self.tree.total_table_size + 1
        if self.size > largest:
            raise OverBudgetError("the tables are too large")
        self.messenger = Messenger(self.tree, factors(network, method))
        self.log_odds = math.log(network.density / (1 - network.density))
        self.tilts = np.zeros(len(tied)) if method == "standard" else self._balancing_tilts()

    def _balancing_tilts(self) -> Reals:
        """Iterative scaling: shift the log odds under each clue until they expect the number that it shows."""
        tilts = dict.fromkeys(self.tied, 0.0)
        fixed = [(each.parents, *each.as_sum) for each in self.network.observations if each.as_sum and not each.floor]
        for parents, weights, holds in fixed * _BALANCING_ROUNDS:
            if sum(holds) == 1:
                chances = [float(_chance(self.log_odds + tilts[square])) for square in parents]
                mean = sum(weight * chance - min(weight, 0) for weight, chance in zip(weights, chances, strict=True))
                variance = sum(weight**2 * p * (1 - p) for weight, p in zip(weights, chances, strict=True))
                step = min(max((holds.index(True) - mean) / (variance + 0.01), -1), 1)
                for square, weight in zip(parents, weights, strict=True):
                    tilts[square] += step * weight / max(map(abs, weights))
        return np.array(list(tilts.values()))

    def centre_on(self, mines: int) -> None:
        """Newton's method within a bracket. One small angle gives the mean and variance of the number of mines."""
        low, high, angle = -_STEEPEST, _STEEPEST, 1 / (len(self.network.squares) + 1)
        for stride in range(1, 60):
            plain, turned = self._evidence(np.array([0, angle]))
            if plain.real <= 0:
                raise OverBudgetError("the evidence is too improbable for floating point")
            cumulants = np.log(turned / plain)
            gap, variance = mines - cumulants.imag / angle, max(-2 * cumulants.real / angle**2, 1e-3)
            if abs(gap) < 0.2 + 0.3 * math.sqrt(variance):
                return
            low, high = (self.log_odds, high) if gap > 0 else (low, self.log_odds)
            guess = self.log_odds + min(max(gap / variance, -stride), stride)
            self.log_odds = guess if low < guess < high else (low + high) / 2

    def enough_states(self, mines: int) -> int:
        """With k states, totals k away are mistaken for the true one. Chernoff's bound says when those are nothing."""
        centre, base, far = self.log_odds, self._log_evidence(), []
        for shift in (-1.0, 1.0):
            self.log_odds = centre + shift
            far.append(self._log_evidence() - base - shift * mines - math.log(_NEGLIGIBLE))
        self.log_odds = centre
        return math.ceil(max(far)) + 1

    def loose_share(self, angles: Reals) -> tuple[Potential, Potential]:
        """The weight of the squares outside the tree, and the part of it in which a given one is a mine."""
        mine = _chance(self.log_odds) * np.exp(1j * angles)
        either = _chance(-self.log_odds) + mine
        return either ** len(self.loose), mine * either ** max(len(self.loose) - 1, 0)

    def posterior(self, angles: Reals, weights: Potential) -> Posterior:
        loose, loose_mine = self.loose_share(angles)
        batch = max(limits.NETWORK_HELD // 2 // self.size, 1)
        evidence, joint = [], [np.zeros(1)] * len(self.tree.cliques)
        for start in range(0, len(angles), batch):
            part = slice(start, start + batch)
            priors = self._priors(angles[part])
            evidence.append(self.messenger.collect(priors, rescale=not start) * np.ones(len(angles[part])))
            tables = self.messenger.distribute(priors, weights[part] * loose[part])
            joint = [before + table for before, table in zip(joint, tables, strict=True)]
        weighed = np.concatenate(evidence) * weights
        whole = (weighed @ loose).real
        if not whole > _LEAST_EVIDENCE * abs(evidence[0][0]):
            raise OverBudgetError("the total is too improbable for floating point")
        odds = dict.fromkeys(self.loose, _clipped(float((weighed @ loose_mine).real / whole)))
        odds |= {square: _clipped(self._marginal(joint, (square,))[1] / whole) for square in self.tied}
        doubted = (each for each in self.network.observations if each.floor)
        failing = {each: self._marginal(joint, each.parents)[~each.holds].sum() / whole for each in doubted}
        return Posterior(odds, {each: _clipped(chance) for each, chance in failing.items()})

    def _marginal(self, joint: list[Reals], nodes: tuple[int, ...]) -> Reals:
        home = self.tree.home(nodes)
        in_turn = sorted(nodes, key=self.tree.turn.__getitem__)
        return self.messenger.summed_to(joint[home], home, nodes).transpose([in_turn.index(node) for node in nodes])

    def _priors(self, angles: Reals) -> Priors:
        log_odds = (self.log_odds + self.tilts)[:, None]
        turned = np.exp(1j * angles) if angles.any() else np.ones(len(angles))
        tables = np.stack([_chance(-log_odds) * np.ones(len(angles)), _chance(log_odds) * turned], axis=1)
        return dict(zip(self.tied, tables, strict=True))

    def _evidence(self, angles: Reals) -> Potential:
        evidence: Potential = self.messenger.collect(self._priors(angles)) * self.loose_share(angles)[0]
        return evidence

    def _log_evidence(self) -> float:
        """With each mine weighing its odds against 1 for a safe square."""
        scaled = abs(self._evidence(np.zeros(1))[0])
        safe = np.logaddexp(0, self.log_odds + self.tilts).sum() + len(self.loose) * np.logaddexp(0, self.log_odds)
        return float(math.log(scaled or math.ulp(0)) + self.messenger.log_scale + safe)


def _chance(log_odds: float | Reals) -> Reals:
    chance: Reals = np.exp(-np.logaddexp(0, -log_odds))
    return chance


def _clipped(chance: float) -> float:
    return min(max(float(chance), 0.0), 1.0)
