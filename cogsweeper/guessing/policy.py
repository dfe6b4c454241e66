"""A way of guessing: the `guessing` sections of the rule files in force, merged and ready to run."""

import ast
import math
from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from cogsweeper.errors import nearest, quoted
from cogsweeper.guessing.formulas import Formulas
from cogsweeper.rulebook.guessing import LOOKAHEAD_MEASURES, METRICS, GuessingSpec, MetricSpec, names_in
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source

Measures = Mapping[str, float]
_LARGEST_VALUE = 1e100


LineEnd = tuple[float, "array[float]"]
"""A position that a guess may lead to: its weight in the mean over all such positions, and its traits."""


class Policy:
    """A score is the sum of the metrics of the square, plus the logarithm of its *prospects*.

    The metrics of a later position add up to the logarithm of its worth, and the prospects are the mean worth
    of the positions that the guess leads to.
    """

    def __init__(self, spec: GuessingSpec) -> None:
        self.spec = spec
        self.metrics = [metric for metric in spec.metrics if metric.weight]
        self.of_square = [metric for metric in self.metrics if not metric.is_of_later_positions]
        self.of_later = [metric for metric in self.metrics if metric.is_of_later_positions]
        self._terms = [(metric.weight, METRICS.parse(metric.value or "0").evaluate) for metric in self.of_square]
        self.later = Formulas([f"{metric.weight!r} * ({_bare(metric)})" for metric in self.of_later])
        self.measures = names_in(" ".join(metric.value or "" for metric in self.of_square))
        self.looks_ahead = bool(self.of_later) or not self.measures.isdisjoint(LOOKAHEAD_MEASURES)

    def terms(self, measures: Measures) -> list[float]:
        """What each metric of the square adds to the score."""
        return [weight * _bounded(value, measures) for weight, value in self._terms]

    def score(self, measures: Measures) -> float:
        """Rounded, so that squares which are alike tie whatever order their counts were added in."""
        return round(sum(self.terms(measures)) + math.log(measures.get("prospects", 1.0)), 10)

    def parts(self, measures: Measures, ends: Sequence[LineEnd]) -> dict[str, float]:
        """The score, by metric. That of later positions gets what it changes when it joins those before it."""
        parts = {metric.name: term for metric, term in zip(self.of_square, self.terms(measures), strict=True)}
        valuation, prospects = self.later.valuation(), array("d", [0.0] * len(self.of_later))
        for share, traits in ends:
            valuation.add_partial_worths(traits, share, prospects)
        before = 1.0
        for metric, after in zip(self.of_later, prospects, strict=True):
            parts[metric.name] = math.log(after or 1.0) - math.log(before)
            before = after or 1.0
        return parts


def _bare(metric: MetricSpec) -> str:
    """A value as the parser sees it: without a closing comment, which would swallow what is put after it."""
    return ast.unparse(ast.parse(" ".join((metric.value or "0").split()), mode="eval"))


def is_built_in(metric: MetricSpec) -> bool:
    """Whether it has the value of a built-in metric, whatever its name and weight."""
    own = (*_metrics_of(built_in("guessing")), *_metrics_of(built_in("outlook")))
    return any(each.value == metric.value for each in own)


def _bounded(value: Any, measures: Measures) -> float:
    """A metric's value for these measures. One too large to add up counts for nothing."""
    try:
        number = float(value(measures))
    except OverflowError:
        return 0.0
    return number if abs(number) < _LARGEST_VALUE else 0.0


def merged_spec(sources: list[Source], left_out: frozenset[str] = frozenset()) -> GuessingSpec:
    """The `guessing` sections as one. A later file overrides settings, and changes the metrics that it names."""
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
    """The built-in way of guessing, as these rule files change it."""
    if "guessing" in rules.left_out:
        return Policy(merged_spec(list(rules.sources), rules.left_out))
    if not any(map(_speaks_of_the_network, rules.sources)):
        return Policy(merged_spec([built_in("guessing"), *rules.sources], rules.left_out))
    # The network stands in for the built-in metrics of later positions, so with both each would count twice.
    network = built_in("outlook")
    sources = [built_in("guessing"), network, *(source for source in rules.sources if source is not network)]
    replaced = {metric.name for metric in merged_spec(sources[:1]).metrics if metric.is_of_later_positions}
    named = {metric.name for source in rules.sources for metric in _metrics_of(source)}
    return Policy(merged_spec(sources, rules.left_out | (replaced - named)))


def _metrics_of(source: Source) -> tuple[MetricSpec, ...]:
    return source.file.guessing.metrics if source.file.guessing else ()


def _speaks_of_the_network(source: Source) -> bool:
    """Such a file changes the `outlook` player, whether or not it says `use: [outlook]`."""
    of_the_network = {metric.name for metric in _metrics_of(built_in("outlook")) if "outlook" in metric.reads}
    named = {*source.file.without, *(metric.name for metric in _metrics_of(source))}
    return bool(named & of_the_network) or any("outlook" in metric.reads for metric in _metrics_of(source))
