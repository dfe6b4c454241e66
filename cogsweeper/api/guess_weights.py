"""Learning which metrics of a guess win games, and with what weights."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cogsweeper.guessing.policy import policy_of
from cogsweeper.learning.guesses import LearnedWeights, Learner, Trial, blinded, rule_file
from cogsweeper.progress import progress
from cogsweeper.simulation.plan import Plan, rulebook_of
from cogsweeper.simulation.workers import workers

__all__ = ["LearnedWeights", "Trial", "WeightSearch", "weight_search"]


class WeightSearch:
    """A search that tries one weight at a time over many games, and keeps those that win more of them."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner

    def trials(self, metrics: Sequence[str] = ()) -> Iterator[Trial]:
        """Run the search, and give each trial as it ends. If any `metrics` are named, only those are tried."""
        return self._learner.learn(metrics)

    def rule_file(self, about: str) -> str:
        """The weights that have been kept so far, as a rule file with this description."""
        return rule_file(self._learner.spec, self._learner.weights, about)

    def result(self) -> LearnedWeights:
        """The weights that were kept, and how they do on games that the search has not seen."""
        return self._learner.learned_weights()


@contextmanager
def weight_search(
    plan: Plan, games: int, *, from_current: bool = False, jobs: int = 1, scheduler: str | None = None
) -> Iterator[WeightSearch]:
    """A search that plays `games` of the plan's games in each trial. Its processes last as long as the block.

    It starts from random guesses, or with `from_current` from the weights of the plan's rules.
    """
    spec = policy_of(rulebook_of(plan.entrants[0].rules)).spec
    if not from_current:
        spec = blinded(spec)
    with workers(jobs, scheduler) as pool, progress("Playing") as advance:
        yield WeightSearch(Learner(plan, spec, games, pool, advance))
