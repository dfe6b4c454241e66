"""The order in which to go through a sum, so that each claim yields one small fact about a few squares.

One term is kept for last. The others first give up the squares that nothing cancels, which turns their counts into
inequalities, and are then added up one at a time, in the order that leaves the fewest squares to keep in mind.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cogsweeper.board.squares import Square
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, SumTerm, uncancelled

Shape = Literal["alone", "inside", "box", "compared", "swapped"]
"""How a term meets the results before it: there are none; they lie inside it; it lies inside them; they overlap, so
that the rest of each can be compared; or it takes up such a comparison."""
_Squares = frozenset[Square]
_Group = frozenset[int]
"""Some of the terms, by their indices."""

# What an order costs a reader, counted in squares to keep in mind. These were set by reading the orders that result.
_COST_OF_SHAPE: dict[Shape, int] = {"alone": 0, "inside": 0, "box": 5, "compared": 4, "swapped": 6}
_COST_OF_A_COMPARED_SQUARE = 3
_COST_OF_A_SIDE_ARGUMENT = 4
_COST_OF_GIVING_UP = {ADDED: 10, TAKEN_AWAY: 2}
_EVERY_ORDER = 7
"""A group of more terms than this takes the first order that works."""


class Inequality(NamedTuple):
    """The mines in `plus`, less those in `minus`, come to at least `amount`, or if it `is_exact`, to just that."""

    plus: _Squares
    minus: _Squares
    amount: int
    is_exact: bool

    @property
    def squares(self) -> _Squares:
        return self.plus | self.minus

    @property
    def says_something(self) -> bool:
        """Whether there is any filling of its squares that it rules out."""
        return bool(self.squares) and self.amount > -len(self.minus)

    def side(self, sign: int) -> _Squares:
        """The squares that it adds, for the sign ADDED, or else those that it takes away."""
        return self.plus if sign == ADDED else self.minus


class Stage(NamedTuple):
    """One term, cut down to its `own` inequality, added to the results of the stages `before` it."""

    term: SumTerm
    own: Inequality
    before: tuple["Stage", ...]
    result: Inequality
    shape: Shape
    cost: int

    @property
    def given_up(self) -> _Squares:
        """The term's squares that nothing cancels. For the last stage, these are the squares that the sum settles."""
        return self.term.quota.squares - self.own.squares

    @property
    def within_reach(self) -> _Squares:
        """The squares that follow once its result is known to be exact, by going back through the stages before it."""
        if self.shape not in ("alone", "inside"):
            return frozenset()
        return self.given_up.union(*(earlier.within_reach for earlier in self.before))

    def backwards(self) -> Iterator["Stage"]:
        """Yields this stage and then all the stages that lead to it, the latest first."""
        yield self
        for earlier in reversed(self.before):
            yield from earlier.backwards()


class Orders:
    """The ways to go through the terms of one sum. Each is worked out once, when it is first needed."""

    def __init__(self, terms: Sequence[SumTerm]) -> None:
        self.terms = terms
        self._by_last_term: dict[int, list[Stage]] = {}

    def easiest(self, wanted: _Squares | None) -> Stage | None:
        """The last stage of an order that settles some of the `wanted` squares, or for None, ends in a contradiction.

        None if no order keeps to plain sets of squares. The total comes last if it can, as it does for a player.
        """
        terms = self.terms
        totals = [index for index, term in enumerate(terms) if isinstance(term.quota.fact, MinesLeft)]
        endings = [index for index, term in enumerate(terms) if wanted is None or term.quota.squares & wanted]
        for candidates in (totals, endings[:_EVERY_ORDER]):
            orders = [order for last in candidates for order in self._ending_with(last)]
            if wanted is not None:
                orders = [order for order in orders if order.given_up & wanted]
            if orders:
                return min(orders, key=lambda order: order.cost)
        return None

    def _ending_with(self, last: int) -> list[Stage]:
        """The orders in which the term at index `last` comes last, each given by its last stage."""
        if last not in self._by_last_term:
            self._by_last_term[last] = list(_orders_ending_with(last, self.terms, uncancelled(self.terms)))
        return self._by_last_term[last]


def added(inequalities: Sequence[Inequality]) -> Inequality | None:
    """The sum of these inequalities; None if it would count a square twice."""
    times: dict[Square, int] = {}
    for inequality in inequalities:
        for sign in (ADDED, TAKEN_AWAY):
            for square in inequality.side(sign):
                times[square] = times.get(square, 0) + sign
    if any(abs(net) > 1 for net in times.values()):
        return None
    plus = frozenset(square for square, net in times.items() if net == ADDED)
    minus = frozenset(square for square, net in times.items() if net == TAKEN_AWAY)
    amount = sum(inequality.amount for inequality in inequalities)
    return Inequality(plus, minus, amount, all(inequality.is_exact for inequality in inequalities))


def _orders_ending_with(last: int, terms: Sequence[SumTerm], left_over: dict[Square, int]) -> Iterator[Stage]:
    """Yields the easiest orders in which the term at index `last` comes last, each given by its last stage.

    `left_over` holds the squares that nothing cancels. When several terms have such a square, whichever has its turn
    first gives it up, so a few sequences of turns are tried.
    """
    others = [index for index in range(len(terms)) if index != last]
    turns = ([last, *others], [*others, last], [*reversed(others), last])
    for own in dict.fromkeys(_cut_down(terms, turn, left_over) for turn in turns):
        if order := _CheapestOrder(terms, own, last).whole():
            yield order


def _cut_down(terms: Sequence[SumTerm], turns: list[int], left_over: dict[Square, int]) -> tuple[Inequality, ...]:
    """Each term's inequality once the terms, in these turns, have given up the squares that nothing cancels."""
    left_over = dict(left_over)
    own = {}
    for index in turns:
        term = terms[index]
        given_up = {square for square in term.quota.squares if left_over.get(square, 0) * term.sign > 0}
        for square in given_up:
            left_over[square] -= term.sign
        kept = term.quota.squares - given_up
        is_exact = term.quota.is_exact and not given_up
        if term.sign == ADDED:
            own[index] = Inequality(kept, frozenset(), term.amount - len(given_up), is_exact)
        else:
            own[index] = Inequality(frozenset(), kept, term.amount, is_exact)
    return tuple(own[index] for index in range(len(terms)))


class _CheapestOrder:
    """Dynamic programming over groups of terms: the cheapest way to add up each group."""

    def __init__(self, terms: Sequence[SumTerm], own: Sequence[Inequality], last: int) -> None:
        self._terms = terms
        self._own = own
        self._last = last
        self._cheapest: dict[_Group, Stage | None] = {}

    def whole(self) -> Stage | None:
        """The last stage of the cheapest order of all the terms; None unless the other results lie inside the last
        term.
        """
        stage = self._ending_with(self._last, frozenset(range(len(self._terms))))
        return stage if stage and stage.shape in ("alone", "inside") else None

    def _easiest(self, group: _Group) -> Stage | None:
        """The last stage of the cheapest way to add up a group of terms; None if no way gives a useful inequality."""
        if group not in self._cheapest:
            endings = (self._ending_with(index, group) for index in sorted(group))
            stages = (stage for stage in endings if stage and stage.result.says_something)
            if len(group) > _EVERY_ORDER:
                self._cheapest[group] = next(stages, None)
            else:
                self._cheapest[group] = min(stages, key=lambda stage: stage.cost, default=None)
        return self._cheapest[group]

    def _side_by_side(self, group: _Group) -> list[Stage] | None:
        """Stages that together use each term of a group once, and whose results need only be added; or None."""
        stages = []
        for part in self._connected_parts(group):
            whole = self._easiest(part)
            options = [[whole]] if whole else []
            if whole is None or any(stage.shape == "compared" for stage in whole.backwards()):
                options += filter(None, (self._set_aside(index, part) for index in sorted(part)))
            if not options:
                return None
            stages += min(options, key=lambda option: sum(stage.cost for stage in option))
        return stages

    def _set_aside(self, index: int, part: _Group) -> list[Stage] | None:
        """Two stages that use up `part`: one for the term at `index`, and one for the others.

        None unless the others already cancel all that this term could.
        """
        if not 1 < len(part) <= _EVERY_ORDER:
            return None
        alone = self._easiest(frozenset({index}))
        others = self._easiest(part - {index})
        if alone and others and not others.result.side(-alone.term.sign) and added([alone.result, others.result]):
            return [others, alone]
        return None

    def _ending_with(self, index: int, group: _Group) -> Stage | None:
        """The stage that adds the term at `index` to the rest of its group; None if no claim can say that."""
        before = self._side_by_side(group - {index})
        if before is None:
            return None
        # The longest chain of stages comes first, so that the short facts are still fresh when all are put together.
        before.sort(key=lambda stage: (not stage.before, min(stage.result.squares)))
        term = self._terms[index]
        own = self._own[index]
        results = [stage.result for stage in before]
        shape = _shape(own.squares, term.sign, results)
        result = added([own, *results])
        if shape is None or result is None:
            return None
        cost = _COST_OF_SHAPE[shape] + sum(stage.cost for stage in before)
        cost += len(result.squares) * (_COST_OF_A_COMPARED_SQUARE if shape == "compared" else 1)
        if shape not in ("alone", "inside"):
            cost += len(own.squares)
        if len(before) > 1:
            cost += _COST_OF_A_SIDE_ARGUMENT * sum(bool(stage.before) for stage in before)
        if index != self._last and own.squares != term.quota.squares:
            cost += _COST_OF_GIVING_UP[term.sign]
        return Stage(term, own, tuple(before), result, shape, cost)

    def _connected_parts(self, group: _Group) -> Iterator[_Group]:
        """Yields the connected components of a group, where two terms are joined if a square cancels between them."""
        waiting = sorted(group)
        while waiting:
            part = [waiting.pop(0)]
            for index in part:
                meeting = [other for other in waiting if _cancel(self._own[index], self._own[other])]
                part += meeting
                waiting = [other for other in waiting if other not in meeting]
            yield frozenset(part)


def _cancel(first: Inequality, second: Inequality) -> bool:
    """Whether one adds a square that the other takes away."""
    return not (first.plus.isdisjoint(second.minus) and first.minus.isdisjoint(second.plus))


def _shape(kept: _Squares, sign: int, earlier: list[Inequality]) -> Shape | None:
    """How a term with these squares meets the earlier results; None if no claim could tell that."""
    if not earlier:
        return "alone"
    together = added(earlier)
    if together is None:
        return None
    against = together.side(-sign)
    if together.side(sign):
        return "swapped" if len(earlier) == 1 and against and against <= kept else None
    if against <= kept:
        return "inside"
    return "box" if kept < against else "compared"
