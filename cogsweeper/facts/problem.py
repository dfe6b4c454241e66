"""A position as facts, and the two things done to them before any search: propagating and splitting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.position import Position
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.propagation import consequences


@dataclass(frozen=True)
class Problem:
    position: Position
    known: Known
    """Uncovered squares (False), and mines that were shown or are trusted (True)."""
    facts: Sequence[Fact]
    unknown: Sequence[int]
    """The squares that are not known, and likewise the options of a variant's unknowns."""
    total: int | None
    """All mines, the known ones included."""

    @property
    def mines_left(self) -> int | None:
        """How many mines the unknown squares hold, or None if there is no total."""
        if self.total is None:
            return None
        if self.position.options:
            return self.total - mines_among(self.known_mines)
        return self.total - sum(self.known.values())

    @property
    def known_mines(self) -> frozenset[int]:
        """The squares that are known to be mines."""
        return frozenset(square for square, mine in self.known.items() if mine)

    def newly_known(self, known: Known) -> dict[int, bool]:
        """The entries of `known` for the squares that this problem has as unknown."""
        return {square: known[square] for square in self.unknown if square in known}

    def knowing(self, known: Known) -> "Problem":
        """The same problem with `known` in place of what was known, which it must include."""
        return replace(self, known=known, unknown=[square for square in self.unknown if square not in known])


class Part(NamedTuple):
    """Unknown squares that facts tie together, and each of those facts with its open squares."""

    squares: list[int]
    facts: dict[Fact, tuple[int, ...]]


def merged(parts: Sequence[Part]) -> Part:
    """One part with all the squares of these parts, in order, and all their facts."""
    squares = sorted(square for part in parts for square in part.squares)
    facts = {fact: scope for part in parts for fact, scope in part.facts.items()}
    return Part(squares, facts)


def facts_by_square(facts: Iterable[Fact], known: Known) -> dict[int, list[Fact]]:
    """For each square that is not known, the facts that depend on it."""
    index: dict[int, list[Fact]] = {}
    for fact in facts:
        for square in fact.scope:
            if square not in known:
                index.setdefault(square, []).append(fact)
    return index


def propagated(facts: Sequence[Fact], known: Known) -> dict[int, bool] | None:
    """`known` with all that single facts go on to force; None if one of them fails."""
    settled = dict(known)
    for _, forced in consequences(facts, facts_by_square(facts, known), settled):
        if forced is None:
            return None
    return settled


def split(facts: Iterable[Fact], known: Known) -> list[Part]:
    """The parts: the connected components of the unknown squares, where two are joined if a fact constrains both.

    Squares that no fact constrains belong to no part.
    """
    scopes = {fact: scope for fact in facts if (scope := fact.open_squares(known))}
    facts_at: dict[int, list[Fact]] = {}
    for fact, scope in scopes.items():
        for square in scope:
            facts_at.setdefault(square, []).append(fact)
    parts = []
    seen = set()
    for start in facts_at:
        if start in seen:
            continue
        seen.add(start)
        part = Part([start], {})
        for square in part.squares:  # This list grows as the search goes on.
            for fact in facts_at[square]:
                if fact not in part.facts:
                    part.facts[fact] = scopes[fact]
                    part.squares.extend(other for other in scopes[fact] if other not in seen)
                    seen.update(scopes[fact])
        parts.append(part)
    return parts
