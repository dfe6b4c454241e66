"""A way of guessing: the `guessing` sections of the rule files in force, merged and ready to run."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from cogsweeper.errors import nearest, quoted
from cogsweeper.kernels.search.network import NeuralNetwork
from cogsweeper.rulebook.guessing import LOOKAHEAD_MEASURES, METRICS, GuessingSpec, MetricSpec
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source

Measures = Mapping[str, float]


class Policy:
    def __init__(self, spec: GuessingSpec) -> None:
        self.spec = spec
        self.metrics = [metric for metric in spec.metrics if metric.weight]
        values = [metric.value or "0" for metric in self.metrics]
        self._terms = [
            (metric.weight, METRICS.parse(value).evaluate) for metric, value in zip(self.metrics, values, strict=True)
        ]
        self.measures = frozenset(re.findall(r"\w+", " ".join(values))).intersection(METRICS.names)
        self.looks_ahead = not self.measures.isdisjoint(LOOKAHEAD_MEASURES)

    def terms(self, measures: Measures) -> list[float]:
        """What each of `metrics` adds to the score."""
        return [weight * _bounded(value, measures) for weight, value in self._terms]

    def score(self, measures: Measures) -> float:
        """Rounded, so that squares which are alike tie whatever order their counts were added in."""
        return round(sum(self.terms(measures)), 10)

    def deciding_metric(self, winner: Measures, loser: Measures) -> MetricSpec | None:
        """The metric that does most to put one square above another, if it is above."""
        gains = [ours - theirs for ours, theirs in zip(self.terms(winner), self.terms(loser), strict=True)]
        return self.metrics[gains.index(max(gains))] if sum(gains) > 1e-9 else None


def is_built_in(metric: MetricSpec) -> bool:
    return metric.value in {each.value for each in merged_spec([built_in("guessing")]).metrics}


def _bounded(value: Any, measures: Measures) -> float:
    try:
        number = float(value(measures))
    except OverflowError:
        return 0.0
    return number if abs(number) < 1e100 else 0.0


def merged_spec(sources: list[Source], left_out: frozenset[str] = frozenset()) -> GuessingSpec:
    settings: dict[str, Any] = {}
    metrics: dict[str, MetricSpec] = {}
    for source in sources:
        section = source.file.guessing
        if section is None:
            continue
        settings |= section.model_dump(exclude_unset=True, exclude={"metrics"})
        for index, metric in enumerate(section.metrics):
            if metric.name in metrics:
                changes = {"weight": metric.weight, **metric.model_dump(exclude_unset=True, exclude_none=True)}
                metric = metrics[metric.name].model_copy(update=changes)
            if metric.value is None:
                cause = f"{quoted(metric.name)} is a new metric, so it needs a value.{nearest(metric.name, metrics)}"
                raise source.error(("guessing", "metrics", index), cause)
            metrics[metric.name] = metric
    return GuessingSpec(metrics=tuple(each for each in metrics.values() if each.name not in left_out), **settings)


@lru_cache(maxsize=16)
def policy_of(rules: Rulebook) -> Policy:
    base = [] if "guessing" in rules.left_out else [built_in("guessing")]
    return Policy(merged_spec([*base, *rules.sources], rules.left_out))


@cache
def _outlook_weights() -> dict[str, Any]:
    weights: dict[str, Any] = json.loads((files("cogsweeper.rules") / "outlook.json").read_bytes())
    return weights


def outlook_network() -> NeuralNetwork:
    """A new one each time, since a network keeps its working in itself and threads must not share that."""
    weights = _outlook_weights()
    return NeuralNetwork(weights["lowest"], weights["highest"], weights["layers"])
