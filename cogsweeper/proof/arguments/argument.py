"""What every kind of argument can do."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Fact, Known, Origin
from cogsweeper.proof.arguments.tallies import Tally, Total, tallies_of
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
        """The known squares that it needs, if it settles squares as mines, as safe, or both."""
        return view.known

    def name(self, view: View, settled: Known) -> str | None:
        """What players call it, for when no pattern fits."""
        return None


@dataclass
class Material:
    """What the search for a combination has to work with."""

    position: Position
    facts: Sequence[Fact]
    known: Known
    layout: Container[int]
    """The mines of a layout that fits the board. It only steers the search."""

    @cached_property
    def tallies(self) -> list[Tally]:
        return tallies_of(self.position, self.facts, self.known)

    @property
    def total(self) -> Total | None:
        return next((fact for fact in self.facts if isinstance(fact, Total)), None)


class Combination(Argument, Fact):
    """Several counts taken together. They then act as one fact, so that a supposition can be followed through them.

    A new kind of argument is a subclass that is listed in `kinds`, with its claims and their sentences.
    """

    __slots__ = ("_facts",)
    KIND: ClassVar[str]
    """Its name in the `arguments` of rule files."""

    def __init__(self, tallies: Iterable[Tally]) -> None:
        self._facts = list(dict.fromkeys(tally.fact for tally in tallies))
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
    def settling(cls, material: Material, square: int, spec: ArgumentSpec) -> Self | None:
        """The shortest that settles something, searched for from this square."""

    @classmethod
    @abstractmethod
    def failing(cls, material: Material, spec: ArgumentSpec) -> Self | None:
        """The shortest that cannot hold, and so refutes whatever has been supposed."""

    @classmethod
    def advancing(cls, material: Material, spec: ArgumentSpec) -> Iterator[Self]:
        """A few that are quick to find and settle something, to carry a supposition further when it is stuck."""
        return iter(())

    @property
    @abstractmethod
    def length(self) -> int:
        """About how many claims it takes. This is for choosing during a search, before any claim is made."""

    def conclusion(self, view: View) -> Known:
        """The squares that one step settles with it."""
        return self.forced(view.known) or {}

    @abstractmethod
    def contradiction(self, view: View) -> list[Claim]:
        """The claims that show it to fail, though none of its facts fails alone."""
