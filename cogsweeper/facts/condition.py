"""The one kind of fact for all that is neither a count nor a short list of cases."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

from cogsweeper.facts.fact import Fact, Known

Advance = Callable[[Any, int, int], Hashable | None]
"""From a state, a turn and whether that turn's square is a mine, to the next state; None once the fact must fail."""
Clause = list[int]


class Condition(Fact):
    """It tells the counter and the SAT solver how to take it, so that neither need know what it is about."""

    __slots__ = ("trigger",)
    trigger: tuple[int, bool] | None
    """It applies only if this square is a mine (True), or only if it is safe."""

    @abstractmethod
    def machine(self, squares: Sequence[int], known: Known) -> tuple[Hashable, Advance]:
        """A first state, and how to go on from it through `squares`: the open squares, in any order."""

    @abstractmethod
    def clauses(self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> Iterable[Clause]:
        """What can be said in advance. `variable` is true for a mine, and `fresh` gives an unused one."""

    def cuts(self, mines: Collection[int]) -> Iterable[Known]:
        """For a layout that obeys the clauses but not the fact: parts of it that no layout may share."""
        return ()
