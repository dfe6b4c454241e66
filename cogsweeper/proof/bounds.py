"""Proof by carrying bounds: at most one here, so at least two there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from cogsweeper import limits
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.packing import Holding, holdings
from cogsweeper.proof.balance import Balance
from cogsweeper.proof.wording.phrases import Phrases


@dataclass(frozen=True, slots=True)
class Bound:
    """At least `amount` of `squares` are mines or, if not `mine`, safe. The second is an upper bound on mines.

    It is what remains of the `roots`, added up, once the squares under the opposite bounds in `carried` are taken off.
    """

    squares: frozenset[int]
    mine: bool
    amount: int
    used: frozenset[Fact]
    roots: tuple["Root", ...]
    carried: tuple[tuple["Bound", frozenset[int]], ...] = ()

    @property
    def mines(self) -> int:
        return self.amount if self.mine else len(self.squares) - self.amount

    def within(self, squares: frozenset[int]) -> int:
        """How many of its kind are sure to lie in a part of it."""
        return self.amount - len(self.squares - squares)


Root = tuple[Fact, int]
"""A fact, with the mines that it needs or allows."""


def carry_bounds(facts: Sequence[Fact], known: Known, size: int) -> Bound | None:
    """A bound that settles a square below index `size`, using each fact at most once. A plain chain reads best."""
    return _search(facts, known, size, may_add=False) or _search(facts, known, size, may_add=True)


def clashing_bounds(facts: Sequence[Fact], known: Known) -> Bound | None:
    """A bound that asks for more than its squares can hold."""
    return _search(facts, known, 0, may_add=False) or _search(facts, known, 0, may_add=True)


def _search(facts: Sequence[Fact], known: Known, board_size: int, may_add: bool) -> Bound | None:
    levels: list[list[Bound]] = [[], list(_starting_bounds(facts, known))]
    best = {(bound.squares, bound.mine): bound.amount for bound in levels[1]}
    work = 0
    for size in range(2, len(facts) + 1):
        levels.append([])
        settling = []
        for part in range(size - 1, 0, -1):
            work += len(levels[size - part]) * len(levels[part])
            for main, other in product(levels[size - part], levels[part]) if work <= limits.ARGUMENT_BOUNDS else ():
                is_usable = main.used.isdisjoint(other.used) and (may_add or main.mine != other.mine)
                bound = _combined(main, other) if is_usable else None
                if bound and _is_final(bound, board_size):
                    settling.append(bound)
                elif bound and bound.amount > best.get((bound.squares, bound.mine), 0):
                    best[bound.squares, bound.mine] = bound.amount
                    levels[size].append(bound)
        if settling:
            return min(settling, key=_strain)
    return None


def _is_final(bound: Bound, board_size: int) -> bool:
    is_full = bound.amount == len(bound.squares) and min(bound.squares, default=board_size) < board_size
    return is_full or bound.amount > len(bound.squares)


def _strain(bound: Bound) -> int:
    """How much a reader must keep in mind: bounds that rest on bounds, and ones that reach past their set."""
    return sum(
        2 * bool(other.carried) + (other.mine and other.squares != shared) + _strain(other)
        for other, shared in bound.carried
    )


def _starting_bounds(facts: Sequence[Fact], known: Known) -> Iterator[Bound]:
    for mine in (True, False):
        found = holdings(facts, known, mine)
        for balance in (fact for fact in facts if isinstance(fact, Balance)):
            unknown, left = balance.remainder(known)
            found.append(Holding(balance, frozenset(unknown), left if mine else len(unknown) - left))
        for fact, squares, amount in found:
            yield Bound(squares, mine, amount, frozenset({fact}), ((fact, amount if mine else len(squares) - amount),))


def _combined(main: Bound, other: Bound) -> Bound | None:
    used, shared = main.used | other.used, main.squares & other.squares
    if main.mine == other.mine:
        if shared or main.carried or other.carried or len(other.roots) > 1:
            return None
        return Bound(
            main.squares | other.squares, main.mine, main.amount + other.amount, used, main.roots + other.roots
        )
    blocked = other.within(shared)
    if blocked <= 0:
        return None
    amount = main.amount - (len(shared) - blocked)
    return Bound(main.squares - shared, main.mine, amount, used, main.roots, (*main.carried, (other, shared)))


def tell_bounds(phrases: Phrases, bound: Bound, settled: Known) -> str:
    """With nothing `settled`, the bound is told as a contradiction."""
    ending = phrases.phrase(
        f"bound.{'clash_' * (not settled)}{'mines' if bound.mine else 'safe'}",
        **_source(phrases, bound),
        squares=counted(len(bound.squares), "square", spell=True),
        conclusion=phrases.conclusion(settled),
    )
    return " ".join([*_premises(phrases, bound), ending])


def _subjects(phrases: Phrases, bound: Bound) -> str:
    return listed(
        f"the total ({phrases.left(mines)})"
        if isinstance(fact, Balance)
        else phrases.subject(fact) + phrases.after(fact)
        for fact, mines in bound.roots
    )


def _source(phrases: Phrases, bound: Bound) -> dict[str, str]:
    """Who needs or allows the mines, and how many."""
    subject = {1: _subjects(phrases, bound), 2: "that pair"}.get(len(bound.roots), "that group")
    return {"subject": subject, "need": spelled(sum(mines for _, mines in bound.roots))}


def _is_flat(bound: Bound) -> bool:
    """Its premises do not rest on each other, so they can be told in reading order."""
    return not any(other.carried for other, _ in bound.carried)


def _premises(phrases: Phrases, bound: Bound) -> Iterator[str]:
    for other, shared in sorted(bound.carried, key=lambda each: min(each[1]) if _is_flat(bound) else 0):
        yield from _premises(phrases, other)
        inside, outside = other.within(shared), other.squares - shared
        gaps = {
            **_source(phrases, other),
            "count": counted(inside if other.mine else len(shared) - inside, "mine", spell=True),
            "squares": phrases.names(shared),
            "spare": spelled(len(outside)),
            "outside": phrases.names(outside),
        }
        if not other.carried:
            yield phrases.phrase(
                "bound.most" if not other.mine else "bound.spill" if outside else "bound.least", **gaps
            )
        elif not other.mine:
            yield phrases.phrase("bound.then_most", **gaps)
        else:
            whole = {"count": spelled(other.mines), "squares": phrases.names(other.squares)}
            yield phrases.phrase("bound.then_least", **(gaps | whole))
            yield from [phrases.phrase("bound.narrowed", **gaps)] if outside else ()
    if len(bound.roots) > 1:
        yield phrases.phrase("bound.sum", subjects=_subjects(phrases, bound))
