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
from cogsweeper.solver.bayes.messages import MessagePassing, Priors
from cogsweeper.solver.bayes.methods import Method, factors, total_states, undirected_graph
from cogsweeper.solver.bayes.network import BayesNetwork, Observation
from cogsweeper.solver.sampling.unsampled import Reals

_NETWORK_HELD = 2**23
"""The most entries in all the tables that are held at once."""
_NEGLIGIBLE = 1e-16
_LEAST_EVIDENCE = 1e-5  # below this, too few digits are left
_STEEPEST = 300.0  # log odds
# Newton's method stops once the mean number of mines is within so many mines, plus so many standard deviations.
_NEAR_ENOUGH_MINES = 0.2
_NEAR_ENOUGH_DEVIATIONS = 0.3
_MOST_NEWTON_STEPS = 59
_LEAST_VARIANCE = 1e-3
_DAMPING = 0.01  # added to a clue's variance, so that no step of balancing is huge
_BALANCING_ROUNDS = 12
_SEARCH_PASSES = 20  # about what it takes to find the tilt and use a few states of the total


class Posterior(NamedTuple):
    odds: dict[int, float]
    failing: dict[Observation, float]
    """For each observation that may be wrong, the chance that it is."""


def junction_tree(network: BayesNetwork, method: Method, most_entries: float = math.inf) -> JunctionTree:
    """The network's junction tree by this method. Raises OverBudgetError if a table would pass `most_entries`."""
    return JunctionTree(undirected_graph(network, method), most_entries)


def infer(network: BayesNetwork, method: Method, work: int = limits.NETWORK_WORK, shortcut: bool = False) -> Posterior:
    """Each square's exact chance of a mine, and each doubted fact's of failing, in a network whose evidence is
    possible.

    Raises OverBudgetError past `work` entries of tables. With `shortcut`, the total's node keeps only the states that
    can show in floating point.
    """
    inference = _Inference(network, method, min(work // _SEARCH_PASSES, _NETWORK_HELD))
    left = network.problem.mines_left
    if left is None:
        return inference.posterior(np.zeros(1), np.ones(1))
    inference.tilt_to_mean(left)
    states = total_states(network, method)
    if shortcut:
        states = min(states, inference.enough_states(left))
    # The second half of the roots mirrors the first.
    turns = np.arange(states // 2 + 1)
    angles = 2 * np.pi * turns / states
    weights = np.where(2 * turns % states == 0, 1, 2) * np.exp(-2j * np.pi * (turns * left % states) / states) / states
    if shortcut:
        matters = np.abs(inference.interior_weights(angles)[0]) > _NEGLIGIBLE
        angles, weights = angles[matters], weights[matters]
    if inference.size * len(angles) > work:
        raise OverBudgetError("the tables are too large")
    return inference.posterior(angles, weights)


class _Inference:
    """Inference on one network. Its *interior* squares, which nothing observes, stay out of the tree and are treated as
    one.

    Each state of the total's node is an angle: under it, a mine's weight is multiplied by `exp(1j * angle)`.
    """

    def __init__(self, network: BayesNetwork, method: Method, largest: int) -> None:
        """Build the junction tree for this method. Raises OverBudgetError if it has more than `largest` entries."""
        self.network = network
        tied = {square for observation in network.observations for square in observation.parents}
        self.tied = sorted(tied)
        self.interior = [square for square in network.squares if square not in tied]
        graph = undirected_graph(network, method)
        graph.remove_nodes_from(self.interior)
        self.tree = JunctionTree(graph, limits.NETWORK_CLIQUE)
        self.size = self.tree.total_table_size + 1
        if self.size > largest:
            raise OverBudgetError("the tables are too large")
        self.messages = MessagePassing(self.tree, factors(network, method))
        self.log_odds = math.log(network.density / (1 - network.density))
        self.tilts = np.zeros(len(tied)) if method == "standard" else self._balancing_tilts()

    def _balancing_tilts(self) -> Reals:
        """A shift in the log odds of each observed square, under which each clue expects the number that it shows.

        It is found by iterative scaling.
        """
        tilts = dict.fromkeys(self.tied, 0.0)
        fixed = [
            (each.parents, *each.as_sum)
            for each in self.network.observations
            if each.as_sum and not each.failure_weight
        ]
        for parents, weights, holds in fixed * _BALANCING_ROUNDS:
            if sum(holds) == 1:
                chances = [float(_chance(self.log_odds + tilts[square])) for square in parents]
                mean = sum(weight * chance - min(weight, 0) for weight, chance in zip(weights, chances, strict=True))
                variance = sum(weight**2 * p * (1 - p) for weight, p in zip(weights, chances, strict=True))
                step = min(max((holds.index(True) - mean) / (variance + _DAMPING), -1), 1)
                for square, weight in zip(parents, weights, strict=True):
                    tilts[square] += step * weight / max(map(abs, weights))
        return np.array(list(tilts.values()))

    def tilt_to_mean(self, mines: int) -> None:
        """Set the prior log odds of a mine so that, given the clues, about so many mines are expected.

        This is Newton's method within a bracket. The evidence at one small angle gives the mean and variance of the
        mines.
        """
        low, high, angle = -_STEEPEST, _STEEPEST, 1 / (len(self.network.squares) + 1)
        for stride in range(1, _MOST_NEWTON_STEPS + 1):
            plain, turned = self._evidence(np.array([0, angle]))
            if plain.real <= 0:
                raise OverBudgetError("the evidence is too improbable for floating point")
            cumulants = np.log(turned / plain)
            gap = mines - cumulants.imag / angle
            variance = max(-2 * cumulants.real / angle**2, _LEAST_VARIANCE)
            if abs(gap) < _NEAR_ENOUGH_MINES + _NEAR_ENOUGH_DEVIATIONS * math.sqrt(variance):
                return
            if gap > 0:
                low = self.log_odds
            else:
                high = self.log_odds
            guess = self.log_odds + min(max(gap / variance, -stride), stride)
            self.log_odds = guess if low < guess < high else (low + high) / 2

    def enough_states(self, mines: int) -> int:
        """How many states the total's node needs for the result to be right to within floating point.

        With k states, totals k away are mistaken for the true one. Chernoff's bound says when their weight is
        negligible.
        """
        centre = self.log_odds
        base = self._log_evidence()
        far = []
        for shift in (-1.0, 1.0):
            self.log_odds = centre + shift
            far.append(self._log_evidence() - base - shift * mines - math.log(_NEGLIGIBLE))
        self.log_odds = centre
        return math.ceil(max(far)) + 1

    def interior_weights(self, angles: Reals) -> tuple[Potential, Potential]:
        """For each angle, the weight of all the interior squares, and the part of it in which a given one is a mine."""
        mine = _chance(self.log_odds) * np.exp(1j * angles)
        either = _chance(-self.log_odds) + mine
        return either ** len(self.interior), mine * either ** max(len(self.interior) - 1, 0)

    def posterior(self, angles: Reals, weights: Potential) -> Posterior:
        """The odds of each square and each doubted fact, by summing over the total's `angles` with these `weights`.

        Raises OverBudgetError if the sum cancels so far that too few digits are left.
        """
        interior, interior_mine = self.interior_weights(angles)
        batch = max(_NETWORK_HELD // 2 // self.size, 1)
        evidence, joint = [], [np.zeros(1)] * len(self.tree.cliques)
        for start in range(0, len(angles), batch):
            part = slice(start, start + batch)
            priors = self._priors(angles[part])
            evidence.append(self.messages.collect(priors, rescale=not start) * np.ones(len(angles[part])))
            tables = self.messages.distribute(priors, weights[part] * interior[part])
            joint = [before + table for before, table in zip(joint, tables, strict=True)]
        weighed = np.concatenate(evidence) * weights
        whole = (weighed @ interior).real
        if not whole > _LEAST_EVIDENCE * abs(evidence[0][0]):
            raise OverBudgetError("the total is too improbable for floating point")
        odds = dict.fromkeys(self.interior, _clipped(float((weighed @ interior_mine).real / whole)))
        odds |= {square: _clipped(self._marginal(joint, (square,))[1] / whole) for square in self.tied}
        doubted = (each for each in self.network.observations if each.failure_weight)
        failing = {each: self._marginal(joint, each.parents)[~each.holds].sum() / whole for each in doubted}
        return Posterior(odds, {each: _clipped(chance) for each, chance in failing.items()})

    def _marginal(self, joint: list[Reals], nodes: tuple[int, ...]) -> Reals:
        """The joint table of these nodes, with an axis for each in the order given, from a clique that has them all."""
        home = self.tree.home(nodes)
        in_turn = sorted(nodes, key=self.tree.turn.__getitem__)
        return self.messages.summed_to(joint[home], home, nodes).transpose([in_turn.index(node) for node in nodes])

    def _priors(self, angles: Reals) -> Priors:
        """For each observed square, its prior weights as safe and as a mine under each of the total's angles."""
        log_odds = (self.log_odds + self.tilts)[:, None]
        turned = np.exp(1j * angles) if angles.any() else np.ones(len(angles))
        tables = np.stack([_chance(-log_odds) * np.ones(len(angles)), _chance(log_odds) * turned], axis=1)
        return dict(zip(self.tied, tables, strict=True))

    def _evidence(self, angles: Reals) -> Potential:
        """The scaled weight of all the observations, under each of the total's angles."""
        evidence: Potential = self.messages.collect(self._priors(angles)) * self.interior_weights(angles)[0]
        return evidence

    def _log_evidence(self) -> float:
        """The logarithm of the weight of the observations, where a mine weighs its odds and a safe square weighs 1."""
        scaled = abs(self._evidence(np.zeros(1))[0])
        safe = np.logaddexp(0, self.log_odds + self.tilts).sum() + len(self.interior) * np.logaddexp(0, self.log_odds)
        return float(math.log(scaled or math.ulp(0)) + self.messages.log_scale + safe)


def _chance(log_odds: float | Reals) -> Reals:
    """The probability that has these log odds, computed without overflow."""
    chance: Reals = np.exp(-np.logaddexp(0, -log_odds))
    return chance


def _clipped(chance: float) -> float:
    """The chance, moved to 0 or 1 if rounding has taken it outside them."""
    return min(max(float(chance), 0.0), 1.0)
