"""Try metrics and weights on paired games, and keep a change only if it wins again on boards it has not met."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

import yaml

from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook.guessing import GuessingSpec
from cogsweeper.simulation.plan import Entrant, Plan, RuleText
from cogsweeper.simulation.results import Paired, paired
from cogsweeper.simulation.runs import games_won
from cogsweeper.simulation.workers import Workers
from cogsweeper.trace.result import Result

# One-sided. Over a dozen useless metrics, the chance of keeping any is about 1 in 40.
SIGNIFICANCE = 0.002
_NEW_WEIGHTS = (1.0, 0.1, 10.0, 0.01, -1.0, -0.1, -10.0, -0.01)
"""Tried for a metric that is not in use, as multiples of the heaviest weight that is."""
_FACTORS = (0.5, 2.0, 0.2, 5.0, 0.0)
"""Tried on the weight of a metric that is in use."""
_FIRST_ROUND_DIVISOR = 4
_FINALISTS = 2
"""All the weights play a part of the training boards, and this many go on to play them all."""
_LARGEST_WEIGHT = 1e6

Weights = dict[str, float]


class Trial(Result):
    """What came of trying other weights for one metric."""

    metric: str
    old_weight: float
    weight: float
    """The best of the weights tried on the training boards."""
    training_gain: float
    fresh: Paired | None
    """Against the policy so far, on boards used for nothing else. None if there was no gain to confirm."""
    kept: bool


class LearnedWeights(Result):
    """The report of `learn guesses`: each trial, the weights that were kept, and what they gain."""

    format: Literal[1] = 1
    level: str
    first_probe: str
    seed: int
    games: int
    trials: list[Trial]
    weights: Weights
    win_rate_before: float
    win_rate_after: float
    overall: Paired


def blinded(spec: GuessingSpec) -> GuessingSpec:
    """The same metrics on offer, with none in use and no search."""
    metrics = tuple(metric.model_copy(update={"weight": 0.0}) for metric in spec.metrics)
    no_search = {"fifty_fifties": False, "solve_layouts": 0, "search_layouts": 0, "finalists": 1}
    return spec.model_copy(update={"metrics": metrics, **no_search})


def rule_file(spec: GuessingSpec, weights: Weights, about: str | None = None) -> str:
    """The YAML of a rule file that guesses with these weights.

    It sets every key, so that it plays the same whatever was loaded before it.
    """
    section = spec.model_dump(mode="json", exclude_none=True)
    for metric in section["metrics"]:
        metric["weight"] = weights[metric["name"]]
    content: dict[str, object] = {"format": 1, "name": "learned-guesses"}
    if about:
        content["about"] = about
    content["guessing"] = section
    return yaml.safe_dump(content, sort_keys=False, width=110)


class Learner:
    """Tunes the weights of guess metrics, one metric at a time.

    The plan's first `games` boards are for training. Each later stretch of boards is used once, to confirm a change.
    """

    def __init__(
        self, plan: Plan, spec: GuessingSpec, games: int, workers: Workers, progress: Callable[[int], object] = int
    ) -> None:
        self.plan = plan
        self.spec = spec
        self.games = games
        self.workers = workers
        self.progress = progress
        self.first_weights = {metric.name: metric.weight for metric in spec.metrics}
        self.weights = dict(self.first_weights)
        self.trials: list[Trial] = []
        self._next_fresh = games
        self._training: dict[tuple[float, ...], bytes] = {}

    def learn(self, names: Sequence[str] = ()) -> Iterator[Trial]:
        """Yields a trial for each of the named metrics, or for all.

        Those in use that came before the last change are then tried again.
        """
        for name in names:
            if name not in self.weights:
                known = ", ".join(self.weights) or "none"
                raise InputError(f"there is no metric {quoted(name)}; there are: {known}.{nearest(name, self.weights)}")
        offered = list(dict.fromkeys(names or self.weights))
        last_kept = 0
        for index, name in enumerate(offered):
            yield self._try(name)
            if self.trials[-1].kept:
                last_kept = index
        for name in offered[:last_kept]:
            if self.weights[name]:
                yield self._try(name)

    def learned_weights(self) -> LearnedWeights:
        """The report so far. It plays the first and the present weights against each other on fresh boards."""
        before, after = self._on_fresh_boards(self.first_weights, self.weights)
        return LearnedWeights(
            level=str(self.plan.level),
            first_probe=self.plan.first_probe,
            seed=self.plan.seed,
            games=self.games,
            trials=self.trials,
            weights={name: weight for name, weight in self.weights.items() if weight},
            win_rate_before=sum(before) / len(before),
            win_rate_after=sum(after) / len(after),
            overall=_compared(after, before),
        )

    def _try(self, name: str) -> Trial:
        """Finds a metric's best other weight on the training boards, and keeps it if it wins on fresh ones too."""
        old = self.weights[name]
        options = [self.weights | {name: weight} for weight in self._weights_to_try(name)]
        options.sort(key=lambda weights: -self._training_wins(weights, self.games // _FIRST_ROUND_DIVISOR))
        best = max(options[:_FINALISTS], key=lambda weights: self._training_wins(weights, self.games))
        gain = (self._training_wins(best, self.games) - self._training_wins(self.weights, self.games)) / self.games
        fresh = _compared(*self._on_fresh_boards(best, self.weights)) if gain > 0 else None
        kept = fresh is not None and fresh.difference > 0 and fresh.p_value / 2 < SIGNIFICANCE
        if kept:
            self.weights = best
        self.trials.append(
            Trial(metric=name, old_weight=old, weight=best[name], training_gain=gain, fresh=fresh, kept=kept)
        )
        return self.trials[-1]

    def _weights_to_try(self, name: str) -> list[float]:
        """The other weights to try for a metric, to three figures. Only their ratios to the rest matter."""
        if old := self.weights[name]:
            weights = [old * factor for factor in _FACTORS]
        elif scale := max(map(abs, self.weights.values())):
            weights = [scale * weight for weight in _NEW_WEIGHTS]
        else:
            weights = [1.0, -1.0]
        return [float(f"{weight:.3g}") for weight in weights if abs(weight) <= _LARGEST_WEIGHT]

    def _training_wins(self, weights: Weights, games: int) -> int:
        """How many of the first `games` training boards these weights win. No board is played twice."""
        key = tuple(weights.values())
        played = self._training.get(key, b"")
        self._training[key] = played + self._play(weights, range(len(played), games))
        return sum(self._training[key][:games])

    def _on_fresh_boards(self, one: Weights, other: Weights) -> tuple[bytes, bytes]:
        """The results of both sets of weights on the same boards, which nothing has used before."""
        numbers = range(self._next_fresh, self._next_fresh + 2 * self.games)
        self._next_fresh = numbers.stop
        first = self._play(one, numbers)
        if one == other:
            return first, first
        return first, self._play(other, numbers)

    def _play(self, weights: Weights, numbers: range) -> bytes:
        """Plays the boards with these numbers, and returns a byte for each: 1 for a win and 0 for a loss."""
        rules = (*self.plan.entrants[0].rules, RuleText("trial", rule_file(self.spec, weights)))
        plan = self.plan._replace(entrants=(Entrant("best", rules),))
        won = b""
        for batch in self.workers.map(partial(games_won, plan), numbers):
            won += batch
            self.progress(len(batch))
        return won


def _compared(first: bytes, second: bytes) -> Paired:
    """The paired comparison of two players' results on the same boards, each a byte for a game."""
    pairs = list(zip(first, second, strict=True))
    return paired(pairs.count((1, 0)), pairs.count((0, 1)), len(pairs))
