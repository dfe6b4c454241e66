"""How far an estimate may be off, judged by how much independent chains disagree. Arrays have a row a chain."""

import math

import numpy as np

from cogsweeper.solver.sampling.counted_squares import Reals

CHAINS = 16
GOOD_ERROR = 0.05
_RISK = 0.05
_FEW_CHAINS = 1.1  # Student's t against the normal curve, as the spread is itself estimated
_LEAST_ERROR = 0.001


def far_apart(layouts: "np.typing.NDArray[np.bool_]") -> list[int]:
    """Starts that differ as much as they can, so that chains which fail to mix will disagree."""
    chosen = [0]
    distance = (layouts != layouts[0]).sum(axis=1)
    while len(chosen) < CHAINS and distance.any():
        chosen.append(int(distance.argmax()))
        distance = np.minimum(distance, (layouts != layouts[chosen[-1]]).sum(axis=1))
    return (chosen * CHAINS)[:CHAINS]


def pooled(with_mine: Reals, looks: Reals) -> tuple[Reals, Reals]:
    """Each square's chance over all chains, and its standard error. A square that was never seen is a toss-up."""
    chains, seen = len(looks), looks.sum(axis=0)
    is_seen = np.count_nonzero(looks, axis=0) > chains // 2
    whole = np.where(seen > 0, seen, 1.0)
    chances = np.where(seen > 0, with_mine.sum(axis=0) / whole, 0.5)
    scatter = ((with_mine - chances * looks) ** 2).sum(axis=0) * chains / (chains - 1)
    return chances, np.where(is_seen, np.sqrt(scatter) / whole, 1.0)


def error_bound(deviations: Reals) -> float:
    """A margin that, 19 times in 20, not one of the estimates with these standard errors exceeds."""
    scales = (np.sort(deviations[deviations > 0]) * _FEW_CHAINS * math.sqrt(2)).tolist()
    low, high = _LEAST_ERROR, 1.0
    for _ in range(14):
        margin = math.sqrt(low * high)
        risk = sum(math.erfc(margin / scale) for scale in scales if margin < 4 * scale)
        low, high = (margin, high) if risk > _RISK else (low, margin)
    return high


def distrust(with_mine: Reals, looks: Reals) -> Reals:
    """How much to widen each square's standard error because chains remember where they began.

    Chains that never change a square differ on it as much as single layouts do, and then prove nothing.
    """
    chances, _ = pooled(with_mine, looks)
    squared = (with_mine - chances * looks) ** 2 / np.where(looks > 0, looks, 1.0)
    frozen = squared.sum(axis=0) / np.maximum(looks.sum(axis=0) * chances * (1 - chances), 1e-9)
    widening: Reals = 1 / np.sqrt(np.maximum(1 - frozen, 1e-4))
    return widening
