"""Fit the weights of the guess metrics to a long search: python training/fit_metrics.py [RULE_FILE...]

Games tell two good players apart only by the hundred thousand. So close calls are judged by the `outlook` player,
following lines far longer than play can afford, and weights are chosen by least squares to give the same gaps
between candidates. The regret that it prints is by that judge, and overstates what games would show.
"""

import argparse
import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from scipy.special import logsumexp

from cogsweeper.game.levels import LEVELS
from cogsweeper.guessing.guesser import FIFTY_FIFTY_WORK, Guesser
from cogsweeper.guessing.policy import Policy, policy_of
from cogsweeper.kernels.counting.counter import Counter
from cogsweeper.kernels.counting.field import Field
from cogsweeper.kernels.counting.graph import classic_grid
from cogsweeper.kernels.play.certain_moves import EVERYTHING, CertainMoves
from cogsweeper.kernels.play.hidden_layout import HiddenLayout
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.plain import KERNEL_COUNT_WORK

CANDIDATES = 5
CLOSE_CALL = 0.035  # A candidate that scores within this much of the best is judged.
JUDGES_LINES = {"line_chance": 0.003, "line_breadth": 3, "line_routine": 1}
FIXED = "safety"  # Only ratios matter, so one weight sets the scale.


class Judged(NamedTuple):
    """One candidate, with each metric's term as it is weighted now."""

    verdict: float
    of_square: np.ndarray
    of_later: np.ndarray
    """A row for the end of each line."""
    shares: np.ndarray

    def score(self, factors: np.ndarray) -> float:
        """The candidate's score if each metric's weight is multiplied by its factor."""
        ours, later = np.split(factors, [len(self.of_square)])
        return self.of_square @ ours + logsumexp(self.of_later @ later, b=self.shares)


def close_calls(policy: Policy, games: int, seed: int) -> Iterator[list[Judged]]:
    """Plays expert games, and yields the judged candidates of each guess in which several score nearly alike."""
    level = LEVELS["expert"]
    rng = random.Random(f"fit {seed}")
    field = Field(classic_grid(level.width, level.height), level.mines)
    counter = Counter(field, KERNEL_COUNT_WORK)
    moves = CertainMoves(counter, EVERYTHING)
    player = Guesser(counter, policy, level.width)
    teacher = policy_of(load_rules(["outlook"])).spec.model_copy(update=JUDGES_LINES)
    judge = Guesser(counter, Policy(teacher), level.width)
    valuation = policy.later.valuation()
    met = set()

    def judged(square: int, measures: dict[str, float]) -> Judged:
        """One candidate of the present position, with the judge's score and the terms of the player's own."""
        ends = player.line_ends(square, policy.spec.line_chance)
        rows = []
        for _, traits in ends:
            valuation.worth(traits)
            rows.append(list(valuation.units[: len(policy.of_later)]))
        verdict = judge.candidate(square, teacher.line_chance).score
        return Judged(verdict, np.array(policy.terms(measures)), np.array(rows), np.array([share for share, _ in ends]))

    for _ in range(games):
        layout = HiddenLayout(field.graph, rng.sample(range(1, field.size), level.mines))
        square = 0
        field.reset()
        while moves.play(layout, square) and not moves.has_won():
            judge.begin()
            pick = player.choose()
            key = field.shown().tobytes()
            square = pick.square
            if pick.method == "score" and key not in met:
                met.add(key)
                ranked = pick.rounds[0].ranked[:CANDIDATES]
                close = [each for each in ranked if each.score > ranked[0].score - CLOSE_CALL]
                if len(close) > 1:
                    judge.swaps.find(FIFTY_FIFTY_WORK, False)
                    yield [judged(each.square, each.measures) for each in close]


def gaps(calls: list[list[Judged]], factors: np.ndarray) -> np.ndarray:
    """By how much each candidate's score misses the judge's, less the mean miss of its own guess."""
    misses = [np.array([each.score(factors) - each.verdict for each in call]) for call in calls]
    return np.concatenate([miss - miss.mean() for miss in misses])


def regret(calls: list[list[Judged]], factors: np.ndarray) -> float:
    """The judge's score that is given up, over all these guesses, by picking as these factors would."""
    picks = [max(call, key=lambda each: each.score(factors)) for call in calls]
    return math.fsum(max(each.verdict for each in call) - pick.verdict for call, pick in zip(calls, picks, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="files that add or change metrics; one of weight 0 is not fitted")
    parser.add_argument("--games", type=int, default=4_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    policy = policy_of(load_rules(args.rules))
    metrics = [*policy.of_square, *policy.of_later]
    is_free = np.array([metric.name != FIXED for metric in metrics])
    calls = list(close_calls(policy, args.games, args.seed))
    held_out = calls[::4]
    training = [call for index, call in enumerate(calls) if index % 4]
    ones = np.ones(len(metrics))
    fitted = least_squares(lambda factors: gaps(training, np.where(is_free, factors, 1)), ones, max_nfev=8).x
    before, after = (regret(held_out, factors) / len(held_out) for factors in (ones, fitted))
    print(f"# Regret on {len(held_out):,} held-out close calls: {before:.3%} before, {after:.3%} after")
    print("guessing:\n  metrics:")
    for metric, factor in zip(metrics, fitted, strict=True):
        print(f"    - {{name: {metric.name}, weight: {metric.weight * factor:.4f}}}")


if __name__ == "__main__":
    main()
