"""What every kind of argument can do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.proof.arguments.quotas import MinesLeft, Quota, QuotaMemory
from cogsweeper.proof.view import View
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.trace.claims.claim import Claim


class Argument(ABC):
    """A reason why some squares are certain. It holds no words: it gives claims, which are worded afterwards."""

    __slots__ = ()

    @property
    @abstractmethod
    def kind(self) -> str:
        """What a step's JSON calls it."""

    @property
    @abstractmethod
    def facts(self) -> list[Fact]:
        """All that it uses, the total included."""

    @abstractmethod
    def claims(self, view: View, settled: Known) -> list[Claim]:
        """The claims that lead from what is known to these squares, which it must be able to settle."""

    def rests_on(self, view: View, settled: Collection[bool]) -> Iterable[int]:
        """The known squares that the argument needs.

        `settled` holds True if it finds mines, and False if safe squares.
        """
        return view.known

    def name(self, view: View, settled: Known) -> str | None:
        """What players call it, for when no pattern fits."""
        return None


@dataclass
class SearchContext:
    """The facts and known squares among which a search looks for a sum or a parity argument."""

    position: Position
    facts: Sequence[Fact]
    known: Known
    layout: Container[int]
    """The mines of a layout that fits the board. It only steers the search."""
    memory: QuotaMemory = field(default_factory=QuotaMemory)
    """Contexts with the same facts may share one."""

    @cached_property
    def quotas(self) -> list[Quota]:
        """The facts, as plain numbers of mines in sets of unknown squares."""
        return self.memory.quotas(self.position, self.facts, self.known)

    @cached_property
    def total(self) -> MinesLeft | None:
        """The fact that gives the number of mines left, or None if it is not among the facts."""
        totals = (fact for fact in reversed(self.facts) if isinstance(fact, MinesLeft))
        return next((total for total in totals if not total.has_options), None)


class Combination(Argument, Fact):
    """Several counts taken together. They then act as one fact, so that a supposition can be followed through them.

    A new kind of argument is a subclass that is listed in `kinds`, with its claims and their sentences.
    """

    __slots__ = ("_facts",)
    KIND: ClassVar[str]
    """Its name in the `arguments` of rule files."""

    def __init__(self, quotas: Iterable[Quota]) -> None:
        self._facts = list(dict.fromkeys(quota.fact for quota in quotas))
        self.origin = Origin()
        self.scope = tuple(sorted({square for fact in self._facts for square in fact.scope}))

    @property
    def kind(self) -> str:
        return self.KIND

    @property
    def facts(self) -> list[Fact]:
        return self._facts

    def holds(self, mines: Collection[int]) -> bool:
        return all(fact.holds(mines) for fact in self._facts)

    @classmethod
    @abstractmethod
    def settling(cls, context: SearchContext, square: int, spec: ArgumentSpec) -> Self | None:
        """The shortest argument of this kind that settles any square, or None. The search starts from `square`."""

    @classmethod
    @abstractmethod
    def failing(cls, context: SearchContext, spec: ArgumentSpec) -> Self | None:
        """The shortest argument of this kind that ends in a contradiction, or None if none is found."""

    @classmethod
    def advancing(cls, context: SearchContext, spec: ArgumentSpec) -> Iterator[Self]:
        """Yields arguments that are quick to find and settle a square, for when single facts give nothing more."""
        return iter(())

    @property
    @abstractmethod
    def length(self) -> int:
        """About how many claims it takes. This is for choosing during a search, before any claim is made."""

    def conclusion(self, view: View) -> Known:
        """The squares that one step settles with this argument, each with whether it is a mine."""
        return self.forced(view.known) or {}

    @abstractmethod
    def contradiction(self, view: View) -> list[Claim]:
        """The claims that show it to fail, though none of its facts fails alone."""
