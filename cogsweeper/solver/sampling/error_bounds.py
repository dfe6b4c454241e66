"""How far an estimate may be off, judged by how much independent chains disagree.

The arrays `with_mine` and `observed` have a row for each chain and a column for each square. `observed` is the total
weight of a chain's samples of a square, and `with_mine` is the part of that weight in which the square had a mine.
"""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cogsweeper.solver.sampling.unsampled import Reals

CHAINS = 16
GOOD_ERROR = 0.05
"""Sampling may stop once the error is this small."""
NO_BOUND = 1.0
"""The error of an estimate that says nothing."""

_Key = TypeVar("_Key")
_SIGNIFICANCE = 0.05
_STUDENT_FACTOR = 1.1  # Student's t against the normal curve, since the standard errors are themselves estimated.
_LEAST_ERROR = 0.001
_LEAST_CHANCE = 1e-6
_BISECTIONS = 14
_NEGLIGIBLE_TAIL = 4  # `erfc` of this or more is too small to matter.
_LEAST_VARIANCE = 1e-9
_LEAST_MIXING = 1e-4  # So that no standard error is inflated more than a hundredfold.


def dispersed_starts(layouts: NDArray[np.bool_]) -> list[int]:
    """For each chain, the row of `layouts` to start from. Rows repeat if too few are different.

    Each is as far as can be from those before it, so that chains which fail to mix will disagree.
    """
    chosen = [0]
    distance_to_chosen = (layouts != layouts[0]).sum(axis=1)
    while len(chosen) < CHAINS and distance_to_chosen.any():
        farthest = int(distance_to_chosen.argmax())
        chosen.append(farthest)
        distance_to_farthest = (layouts != layouts[farthest]).sum(axis=1)
        distance_to_chosen = np.minimum(distance_to_chosen, distance_to_farthest)
    return (chosen * CHAINS)[:CHAINS]


def pooled_chances(with_mine: Reals, observed: Reals) -> Reals:
    """Each square's chance of a mine over all the chains together. A square that none sampled gets one half."""
    total = observed.sum(axis=0)
    divisor = np.where(total > 0, total, 1.0)
    return np.where(total > 0, with_mine.sum(axis=0) / divisor, 0.5)


def standard_errors(with_mine: Reals, observed: Reals) -> Reals:
    """The standard error of each square's pooled chance. It is NO_BOUND unless most chains sampled the square."""
    chains = len(observed)
    total = observed.sum(axis=0)
    divisor = np.where(total > 0, total, 1.0)
    residuals = with_mine - pooled_chances(with_mine, observed) * observed
    variance = (residuals**2).sum(axis=0) * chains / (chains - 1)
    is_well_sampled = np.count_nonzero(observed, axis=0) > chains // 2
    return np.where(is_well_sampled, np.sqrt(variance) / divisor, NO_BOUND)


def inflated_errors(with_mine: Reals, observed: Reals) -> Reals:
    """Each square's standard error, widened as far as the chains have failed to mix on that square.

    Chains that never change a square differ on it as much as single layouts do, and then they prove nothing.
    """
    chances = pooled_chances(with_mine, observed)
    residuals = with_mine - chances * observed
    between_chains = (residuals**2 / np.where(observed > 0, observed, 1.0)).sum(axis=0)
    if_never_changed = np.maximum(observed.sum(axis=0) * chances * (1 - chances), _LEAST_VARIANCE)
    mixing = np.maximum(1 - between_chains / if_never_changed, _LEAST_MIXING)
    inflation: Reals = 1 / np.sqrt(mixing)
    return standard_errors(with_mine, observed) * inflation


def error_bound(errors: Reals) -> float:
    """A margin that, 19 times in 20, none of the estimates with these standard errors exceeds.

    It is found by bisection on the union bound over their normal tails.
    """
    scales = (np.sort(errors[errors > 0]) * _STUDENT_FACTOR * math.sqrt(2)).tolist()
    too_small, large_enough = _LEAST_ERROR, NO_BOUND
    for _ in range(_BISECTIONS):
        margin = math.sqrt(too_small * large_enough)
        chance_of_a_miss = sum(math.erfc(margin / scale) for scale in scales if margin < _NEGLIGIBLE_TAIL * scale)
        if chance_of_a_miss > _SIGNIFICANCE:
            too_small = margin
        else:
            large_enough = margin
    return large_enough


def rounded_up(error: float) -> float:
    """An error as it is reported: rounded up to three decimal places, and at most NO_BOUND."""
    return math.ceil(min(error, NO_BOUND) * 1000) / 1000


def kept_uncertain(chances: dict[_Key, float]) -> dict[_Key, float]:
    """These sampled chances, each moved just inside 0 and 1 if it is not, since sampling proves nothing certain."""
    return {key: min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE) for key, chance in chances.items()}
