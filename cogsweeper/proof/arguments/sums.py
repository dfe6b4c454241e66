"""Proof by a sum: add some counts, take others away, and see that the result is as large as it can be, or larger."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Self

from cogsweeper.board.squares import Square
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Known
from cogsweeper.facts.packing import Holding, best_packing, holdings
from cogsweeper.proof.arguments.argument import Combination, Material
from cogsweeper.proof.arguments.sum_claims import all_at_once, to_a_conclusion, to_a_contradiction
from cogsweeper.proof.arguments.sum_order import Orders, Stage
from cogsweeper.proof.arguments.sum_search import failing_terms, settling_terms
from cogsweeper.proof.arguments.tallies import Tally, Total
from cogsweeper.proof.arguments.terms import ADDED, TAKEN_AWAY, Term, spare, uncancelled
from cogsweeper.proof.view import View
from cogsweeper.rulebook.arguments import ArgumentSpec
from cogsweeper.trace.claims.arguments import NoneFits
from cogsweeper.trace.claims.claim import Claim

_PACKED_FACTS = 16
"""Among more facts than this, a supposition is not carried further by counting mines against the total."""
_PACKINGS_TRIED = 4


class Sum(Combination):
    __slots__ = ("_orders_found", "terms")
    KIND = "bounds"

    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__(term.tally for term in terms)
        self.terms = tuple(terms)
        self._orders_found: dict[object, Orders] = {}

    @classmethod
    def settling(cls, material: Material, square: int, spec: ArgumentSpec) -> Self | None:
        if len(material.facts) > spec.most_facts:
            return None
        terms = settling_terms(material.tallies, material.layout, square, spec)
        return cls(terms) if terms else None

    @classmethod
    def failing(cls, material: Material, spec: ArgumentSpec) -> Self | None:
        options = [cls.overdrawn_total(material)]
        if len(material.facts) <= spec.most_facts and (terms := failing_terms(material.tallies, material.layout, spec)):
            options.append(cls(terms))
        return min(filter(None, options), key=lambda option: option.length, default=None)

    @classmethod
    def overdrawn_total(cls, material: Material) -> Self | None:
        """Separate sets that need more mines, or more safe squares, than are left. Unlike a search, this scales."""
        total = material.total
        if total is None:
            return None
        whole, left = Tally.of(material.position, total, material.known), total.left(material.known)
        for sign, available in ((ADDED, left), (TAKEN_AWAY, len(whole.squares) - left)):
            terms = [Term(whole, -sign)]
            for holding in sorted(best_packing(_holdings(material, sign)), key=lambda each: -each.amount):
                terms.append(_term_of(holding, sign, material))
                available -= holding.amount
                if available < 0:
                    return cls(terms)
        return None

    @classmethod
    def advancing(cls, material: Material, spec: ArgumentSpec) -> Iterator[Self]:
        if len(material.facts) > spec.most_facts:
            return
        if pair := _settling_pair(material.tallies):
            yield cls(pair)
        if material.total and len(material.facts) <= _PACKED_FACTS:
            sums = map(cls, _packings_against(material.total, material))
            yield from (each for each in sums if each.forced(material.known))

    @property
    def length(self) -> int:
        """A claim for each term, and more unless it only sets separate counts against one."""
        added = sum(term.sign == ADDED for term in self.terms)
        is_against_one = 1 in (added, len(self.terms) - added)
        return len(self.terms) if is_against_one else 2 * len(self.terms) - 2

    def terms_knowing(self, known: Known) -> list[Term] | None:
        """None if one of its facts fails alone."""
        terms = [Term(tally.knowing(known), sign) for tally, sign in self.terms]
        return [term for term in terms if term.says_something] if all(term.tally.counts for term in terms) else None

    def forced(self, known: Known) -> dict[int, bool] | None:
        terms = self.terms_knowing(known)
        if terms is None or spare(terms) < 0:
            return None
        return {square.index: net > 0 for square, net in uncancelled(terms).items()} if spare(terms) == 0 else {}

    def conclusion(self, view: View) -> Known:
        """Only the squares that one order reaches, so that each gets its reason in full. Later steps get the rest."""
        forced = self.forced(view.known) or {}
        on_board = {square: forced[square] for square in view.position.squares_at(forced) if square.is_on_board}
        last = _best_order(self._orders(view), on_board)
        return forced if last is None else {square.index: forced[square] for square in last.within_reach}

    def claims(self, view: View, settled: Known) -> list[Claim]:
        """If no one order reaches all the squares, the sum is gone through again for the rest."""
        claims: list[Claim] = []
        while untold := view.position.squares_at(settled).difference(view.known):
            orders = self._orders(view)
            wanted = {square: settled[square] for square in untold}
            last = _best_order(orders, wanted)
            if last is None:
                return claims + all_at_once(orders.terms, view, {square.index: settled[square] for square in untold})
            claims += to_a_conclusion(last, view, untold)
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
        what_is_left = tuple((tally.fact, tally.squares, tally.counts) for tally, _ in terms)
        return self._orders_found.setdefault(what_is_left, Orders(terms))

    def name(self, view: View, settled: Known) -> str | None:
        names = view.position.rules.arguments[self.KIND].names
        if any(isinstance(fact, Total) for fact in self.facts):
            return names.with_total
        wanted = {view.position.square(square): is_mine for square, is_mine in settled.items()}
        last = _best_order(self._orders(view), wanted)
        stages = list(last.backwards()) if last else []
        if any(stage.shape == "compared" for stage in stages):
            return names.comparing
        return names.in_a_box if any(map(_adds_up_a_box, stages)) else names.otherwise


def _best_order(orders: Orders, wanted: Mapping[Square, bool]) -> Stage | None:
    """An order that settles some of these squares: a safe one if it can, since that is what a player wants."""
    safe = frozenset(square for square, is_mine in wanted.items() if not is_mine)
    endings = (orders.easiest(squares) for squares in (safe, frozenset(wanted) - safe) if squares)

    def rank(last: Stage) -> tuple[bool, int, int]:
        return safe.isdisjoint(last.within_reach), len(wanted.keys() - last.within_reach), last.cost

    return min(filter(None, endings), key=rank, default=None)


def _holdings(material: Material, sign: int) -> list[Holding]:
    """The counts that hold some mines for certain, or for TAKEN_AWAY, some safe squares."""
    others = [fact for fact in material.facts if fact is not material.total]
    return holdings(others, material.known, sign == ADDED)


def _term_of(holding: Holding, sign: int, material: Material) -> Term:
    assert isinstance(holding.fact, Count)
    return Term(Tally.of(material.position, holding.fact, material.known), sign)


def _packings_against(total: Total, material: Material) -> Iterator[list[Term]]:
    """A few ways to set separate counts against the total."""
    whole = Tally.of(material.position, total, material.known)
    for sign in (ADDED, TAKEN_AWAY):
        options = _holdings(material, sign)
        rotations = (options[start:] + options[:start] for start in range(len(options)))
        packings = dict.fromkeys(frozenset(best_packing(rotation)) for rotation in rotations)
        for packing in islice(packings, _PACKINGS_TRIED):
            yield [Term(whole, -sign), *(_term_of(each, sign, material) for each in options if each in packing)]


def _settling_pair(tallies: Sequence[Tally]) -> list[Term] | None:
    """Two counts that settle something through the squares that they share."""
    for upper in tallies:
        for lower in tallies:
            has_no_spare = lower.counts[0] - upper.counts[-1] == len(lower.squares - upper.squares)
            if has_no_spare and lower.squares != upper.squares and lower.squares & upper.squares:
                terms = [Term(lower, ADDED), Term(upper, TAKEN_AWAY)]
                if lower.fact is not upper.fact and all(term.says_something for term in terms):
                    return terms
    return None


def _adds_up_a_box(stage: Stage) -> bool:
    """Whether the counts before a stage fill a rectangle that is at least two squares each way."""
    if stage.shape != "box" or len(stage.before) < 2:
        return False
    squares: set[Square] = set().union(*(earlier.result.squares for earlier in stage.before))
    places = [square.coordinates for square in squares]
    if None in places:
        return False
    width, height = (len(set(axis)) for axis in zip(*filter(None, places), strict=True))
    return min(width, height) > 1 and width * height == len(squares)
