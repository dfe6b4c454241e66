"""Proof by a sum: add some counts, take others away, and see that the result is as large as it can be, or larger."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Self

from cogsweeper.board.squares import Square
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Known
from cogsweeper.facts.packing import Holding, best_packing, holding_more_than, holdings
from cogsweeper.proof.arguments.argument import Combination, SearchContext
from cogsweeper.proof.arguments.quotas import MinesLeft, Quota
from cogsweeper.proof.arguments.sum_claims import all_at_once, to_a_conclusion, to_a_contradiction
from cogsweeper.proof.arguments.sum_order import Orders, Stage
from cogsweeper.proof.arguments.sum_search import failing_terms, settling_terms
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, SumTerm, spare, uncancelled
from cogsweeper.proof.view import View
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.trace.claims.arguments import NoneFits
from cogsweeper.trace.claims.claim import Claim

_PACKED_FACTS = 16
"""Among more facts than this, a supposition is not carried further by counting mines against the total."""
_PACKINGS_TRIED = 4


class SumArgument(Combination):
    """The argument that adds some counts and takes others away, and finds no mine to spare, or too few squares."""

    __slots__ = ("_orders_found", "terms")
    KIND = "bounds"

    def __init__(self, terms: Sequence[SumTerm]) -> None:
        super().__init__(term.quota for term in terms)
        self.terms = tuple(terms)
        self._orders_found: dict[object, Orders] = {}

    @classmethod
    def settling(cls, context: SearchContext, square: int, spec: ArgumentSpec) -> Self | None:
        if len(context.facts) > spec.most_facts:
            return None
        terms = settling_terms(context.quotas, context.layout, square, spec)
        return cls(terms) if terms else None

    @classmethod
    def failing(cls, context: SearchContext, spec: ArgumentSpec) -> Self | None:
        options = [cls.overdrawn_total(context)]
        if len(context.facts) <= spec.most_facts and (terms := failing_terms(context.quotas, context.layout, spec)):
            options.append(cls(terms))
        return min(filter(None, options), key=lambda option: option.length, default=None)

    @classmethod
    def overdrawn_total(cls, context: SearchContext) -> Self | None:
        """A sum of separate sets that need more mines, or more safe squares, than are left; None if none is found.

        It packs the sets greedily, and so is quick on boards that are too large to search.
        """
        total = context.total
        if total is None:
            return None
        unknown, needs = total.remainder(context.known)
        left = needs[0] if needs else total.left(context.known)
        for sign, available in ((ADDED, left), (TAKEN_AWAY, len(unknown) - left)):
            if too_many := holding_more_than(available, _holdings(context, sign)):
                whole = Quota.of(context.position, total, context.known)
                return cls([SumTerm(whole, -sign), *(_term_of(each, sign, context) for each in too_many)])
        return None

    @classmethod
    def advancing(cls, context: SearchContext, spec: ArgumentSpec) -> Iterator[Self]:
        if len(context.facts) > spec.most_facts:
            return
        if pair := _settling_pair(context.quotas):
            yield cls(pair)
        if context.total and len(context.facts) <= _PACKED_FACTS:
            sums = map(cls, _packings_against(context.total, context))
            yield from (each for each in sums if each.forced(context.known))

    @property
    def length(self) -> int:
        """About how many claims it takes: one a term if one count is set against all others, else nearly two."""
        added = sum(term.sign == ADDED for term in self.terms)
        is_against_one = 1 in (added, len(self.terms) - added)
        return len(self.terms) if is_against_one else 2 * len(self.terms) - 2

    def terms_knowing(self, known: Known) -> list[SumTerm] | None:
        """The terms that still say something once these squares are known; None if one of their facts then fails."""
        terms = [SumTerm(quota.knowing(known), sign) for quota, sign in self.terms]
        if not all(term.quota.counts for term in terms):
            return None
        return [term for term in terms if term.says_something]

    def forced(self, known: Known) -> dict[int, bool] | None:
        terms = self.terms_knowing(known)
        if terms is None or spare(terms) < 0:
            return None
        if spare(terms) > 0:
            return {}
        return {square.index: net > 0 for square, net in uncancelled(terms).items()}

    def conclusion(self, view: View) -> Known:
        """The squares that the best order of the terms reaches, so that each gets its reason in full.

        Later steps settle any others that the sum forces.
        """
        forced = self.forced(view.known) or {}
        on_board = {square: forced[square] for square in view.position.squares_at(forced) if square.is_on_board}
        last = _best_order(self._orders(view), on_board)
        return forced if last is None else {square.index: forced[square] for square in last.within_reach}

    def claims(self, view: View, settled: Known) -> list[Claim]:
        """The claims that settle these squares. If no one order reaches them all, the sum is gone through again."""
        claims: list[Claim] = []
        while remaining := view.position.squares_at(settled).difference(view.known):
            orders = self._orders(view)
            wanted = {square: settled[square] for square in remaining}
            last = _best_order(orders, wanted)
            if last is None:
                return claims + all_at_once(orders.terms, view, {square.index: settled[square] for square in remaining})
            claims += to_a_conclusion(last, view, remaining)
            view = view.after(claims)
        return claims

    def contradiction(self, view: View) -> list[Claim]:
        terms = self.terms_knowing(view.known)
        if terms is None:
            return [NoneFits(subjects=view.subjects(self.facts))]
        last = self._orders(view).easiest(wanted=None)
        return to_a_contradiction(last, view) if last else all_at_once(terms, view, None)

    def _orders(self, view: View) -> Orders:
        """The ways through what is left of the terms. The conclusion, the claims and the name all ask for these."""
        terms = self.terms_knowing(view.known) or []
        what_is_left = tuple((quota.fact, quota.squares, quota.counts) for quota, _ in terms)
        return self._orders_found.setdefault(what_is_left, Orders(terms))

    def name(self, view: View, settled: Known) -> str | None:
        names = view.position.rules.arguments[self.KIND].names
        if any(isinstance(fact, MinesLeft) for fact in self.facts):
            return names.with_total
        wanted = {view.position.square(square): is_mine for square, is_mine in settled.items()}
        last = _best_order(self._orders(view), wanted)
        stages = list(last.backwards()) if last else []
        if any(stage.shape == "compared" for stage in stages):
            return names.comparing
        return names.in_a_box if any(map(_adds_up_a_box, stages)) else names.otherwise


def _best_order(orders: Orders, wanted: Mapping[Square, bool]) -> Stage | None:
    """The last stage of the best order that settles some `wanted` squares, or None.

    An order that finds a safe square is preferred, since that is what a player wants; then one that settles more; then
    the cheapest.
    """
    safe = frozenset(square for square, is_mine in wanted.items() if not is_mine)
    endings = (orders.easiest(squares) for squares in (safe, frozenset(wanted) - safe) if squares)

    def rank(last: Stage) -> tuple[bool, int, int]:
        return safe.isdisjoint(last.within_reach), len(wanted.keys() - last.within_reach), last.cost

    return min(filter(None, endings), key=rank, default=None)


def _holdings(context: SearchContext, sign: int) -> list[Holding]:
    """The counts that hold some mines for certain, or for TAKEN_AWAY, some safe squares."""
    total = context.total
    others = [fact for fact in context.facts if fact is not total]
    return holdings(others, context.known, sign == ADDED)


def _term_of(holding: Holding, sign: int, context: SearchContext) -> SumTerm:
    """The term, with this sign, for the count behind a holding."""
    assert isinstance(holding.fact, Count)
    return SumTerm(Quota.of(context.position, holding.fact, context.known), sign)


def _packings_against(total: MinesLeft, context: SearchContext) -> Iterator[list[SumTerm]]:
    """Yields the terms of a few sums, each of which sets counts that share no square against the total."""
    whole = Quota.of(context.position, total, context.known)
    for sign in (ADDED, TAKEN_AWAY):
        options = _holdings(context, sign)
        rotations = (options[start:] + options[:start] for start in range(len(options)))
        packings = dict.fromkeys(frozenset(best_packing(rotation)) for rotation in rotations)
        for packing in islice(packings, _PACKINGS_TRIED):
            yield [SumTerm(whole, -sign), *(_term_of(each, sign, context) for each in options if each in packing)]


def _settling_pair(quotas: Sequence[Quota]) -> list[SumTerm] | None:
    """The terms of the first two overlapping counts whose difference settles a square; None if there are none."""
    for upper in quotas:
        most, squares = upper.counts[-1], upper.squares
        for lower in [other for other in quotas if other.counts[0] >= most and not squares.isdisjoint(other.squares)]:
            has_no_spare = lower.counts[0] - most == len(lower.squares - squares)
            if has_no_spare and lower.squares != squares:
                terms = [SumTerm(lower, ADDED), SumTerm(upper, TAKEN_AWAY)]
                if lower.fact is not upper.fact and all(term.says_something for term in terms):
                    return terms
    return None


def _adds_up_a_box(stage: Stage) -> bool:
    """Whether the results that a stage builds on together fill a rectangle that is at least two squares each way."""
    if stage.shape != "box" or len(stage.before) < 2:
        return False
    squares: set[Square] = set().union(*(earlier.result.squares for earlier in stage.before))
    places = [square.coordinates for square in squares]
    if None in places:
        return False
    columns, rows = zip(*filter(None, places), strict=True)
    width = len(set(columns))
    height = len(set(rows))
    return min(width, height) > 1 and width * height == len(squares)
