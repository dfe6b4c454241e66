"""The order in which to tell a sum, so that each sentence yields one small fact about a few squares.

One term is kept for last. The others first give up the squares that nothing cancels, which turns their counts into
bounds, and are then added up one at a time, in the order that names fewest squares.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cogsweeper.proof.arguments.sums import Term, uncancelled
from cogsweeper.proof.arguments.tallies import Total

Shape = Literal["alone", "inside", "box", "compared", "swapped"]
"""How a term meets the facts before it: there are none; they lie inside it; it lies inside them; they overlap, so
that the rest of each can be compared; or it takes up such a comparison."""

_STRAIN: dict[Shape, int] = {"alone": 0, "inside": 0, "box": 5, "compared": 4, "swapped": 6}
_EVERY_ORDER = 7


class Bound(NamedTuple):
    """The mines in `plus`, less those in `minus`, come to at least `amount`."""

    plus: frozenset[int]
    minus: frozenset[int]
    amount: int
    is_exact: bool

    def side(self, sign: int) -> frozenset[int]:
        return self.plus if sign > 0 else self.minus


class Stage(NamedTuple):
    """One term, cut down to its `own` bound, added to the results of the stages `before` it."""

    term: Term
    own: Bound
    before: tuple["Stage", ...]
    result: Bound
    shape: Shape
    strain: int

    @property
    def given_up(self) -> frozenset[int]:
        return self.term.tally.squares - self.own.side(self.term.sign)

    def backwards(self) -> Iterator["Stage"]:
        yield self
        for earlier in reversed(self.before):
            yield from earlier.backwards()


@lru_cache(maxsize=32)
def easiest_order(terms: tuple[Term, ...], must_settle: bool) -> Stage | None:
    """The last stage; None if no order keeps to plain sets of squares."""
    left_over = uncancelled(terms)
    totals = [index for index, term in enumerate(terms) if isinstance(term.tally.fact, Total)]
    for lasts in (totals, range(min(len(terms), _EVERY_ORDER))):
        orders = []
        for last in lasts:
            others = [index for index in range(len(terms)) if index != last]
            turns = ([last, *others], [*others, last], [*reversed(others), last])
            for own in dict.fromkeys(_cut_down(terms, turn, left_over) for turn in turns):
                has_a_conclusion = own[last].side(terms[last].sign) != terms[last].tally.squares
                if (has_a_conclusion or not must_settle) and (order := _Orders(terms, own, last).whole()):
                    orders.append(order)
        if orders:
            return min(orders, key=lambda order: order.strain)
    return None


def _cut_down(terms: Sequence[Term], turns: list[int], left_over: dict[int, int]) -> tuple[Bound, ...]:
    """Each term's bound once the terms, in these turns, have given up the squares that nothing cancels."""
    left_over, own = dict(left_over), {}
    for index in turns:
        tally, sign = term = terms[index]
        given_up = {square for square in tally.squares if left_over.get(square, 0) * sign > 0}
        left_over.update({square: left_over[square] - sign for square in given_up})
        kept, is_exact = tally.squares - given_up, len(tally.counts) == 1 and not given_up
        if sign > 0:
            own[index] = Bound(kept, frozenset(), term.amount - len(given_up), is_exact)
        else:
            own[index] = Bound(frozenset(), kept, term.amount, is_exact)
    return tuple(own[index] for index in range(len(terms)))


def added(bounds: Sequence[Bound]) -> Bound | None:
    """None if a square would count twice."""
    times: dict[int, int] = {}
    for bound in bounds:
        for sign in (1, -1):
            for square in bound.side(sign):
                times[square] = times.get(square, 0) + sign
    if any(abs(net) > 1 for net in times.values()):
        return None
    plus, minus = (frozenset(square for square, net in times.items() if net == sign) for sign in (1, -1))
    return Bound(plus, minus, sum(bound.amount for bound in bounds), all(bound.is_exact for bound in bounds))


class _Orders:
    def __init__(self, terms: Sequence[Term], own: Sequence[Bound], last: int) -> None:
        self.terms, self.own, self.last = terms, own, last
        self._best: dict[frozenset[int], Stage | None] = {}

    def whole(self) -> Stage | None:
        stage = self._ending_with(self.last, frozenset(range(len(self.terms))))
        return stage if stage and stage.shape in ("alone", "inside") else None

    def _easiest(self, group: frozenset[int]) -> Stage | None:
        if group not in self._best:
            endings = (self._ending_with(index, group) for index in sorted(group))
            stages = (stage for stage in endings if stage and _says_something(stage.result))
            if len(group) > _EVERY_ORDER:
                self._best[group] = next(stages, None)
            else:
                self._best[group] = min(stages, key=lambda stage: stage.strain, default=None)
        return self._best[group]

    def _side_by_side(self, group: frozenset[int]) -> list[Stage] | None:
        """The easiest stages that use up a group, and whose results need only be added."""
        stages = []
        for part in self._apart(group):
            whole = self._easiest(part)
            options = [[whole]] if whole else []
            if whole is None or any(stage.shape == "compared" for stage in whole.backwards()):
                options += filter(None, (self._set_aside(index, part) for index in sorted(part)))
            if not options:
                return None
            stages += min(options, key=lambda option: sum(stage.strain for stage in option))
        return stages

    def _set_aside(self, index: int, part: frozenset[int]) -> list[Stage] | None:
        """One term by itself, if the others already cancel all that it could."""
        if not 1 < len(part) <= _EVERY_ORDER:
            return None
        alone, others = self._easiest(frozenset({index})), self._easiest(part - {index})
        if alone and others and not others.result.side(-alone.term.sign) and added([alone.result, others.result]):
            return [others, alone]
        return None

    def _ending_with(self, index: int, group: frozenset[int]) -> Stage | None:
        before = self._side_by_side(group - {index})
        if before is None:
            return None
        # The longest story comes first, so that the short facts are still fresh when they are all put together.
        before.sort(key=lambda stage: (not stage.before, min(stage.result.plus | stage.result.minus)))
        term, own, results = self.terms[index], self.own[index], [stage.result for stage in before]
        shape, result = _shape(own.side(term.sign), term.sign, results), added([own, *results])
        if shape is None or result is None:
            return None
        named = len(result.plus) + len(result.minus)
        strain = _STRAIN[shape] + named * (3 if shape == "compared" else 1) + sum(stage.strain for stage in before)
        if shape in ("box", "compared", "swapped"):
            strain += len(own.side(term.sign))
        if len(before) > 1:
            strain += 4 * sum(bool(stage.before) for stage in before)
        if index != self.last and len(own.side(term.sign)) < len(term.tally.squares):
            strain += 10 if term.sign > 0 else 2
        return Stage(term, own, tuple(before), result, shape, strain)

    def _apart(self, group: frozenset[int]) -> Iterator[frozenset[int]]:
        """The parts between which nothing cancels."""
        waiting = sorted(group)
        while waiting:
            part = [waiting.pop(0)]
            for index in part:
                plus, minus = self.own[index][:2]
                meeting = [other for other in waiting if plus & self.own[other].minus or minus & self.own[other].plus]
                part += meeting
                waiting = [other for other in waiting if other not in meeting]
            yield frozenset(part)


def _says_something(bound: Bound) -> bool:
    return bool(bound.plus or bound.minus) and bound.amount > -len(bound.minus)


def _shape(kept: frozenset[int], sign: int, earlier: list[Bound]) -> Shape | None:
    if not earlier:
        return "alone"
    together = added(earlier)
    if together is None:
        return None
    against = together.side(-sign)
    if together.side(sign):
        return "swapped" if len(earlier) == 1 and against and against <= kept else None
    return "inside" if against <= kept else "box" if kept < against else "compared"
