"""A position with what is known of it at one point of an argument. Claims are written from this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.place_words import lines_made_of
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue, Square, names_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.quotas import MinesLeft, Quota
from cogsweeper.rulebook.rulebook import Rule
from cogsweeper.trace.claims.claim import Claim, Conclusion, Names, Settled
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal

_NAMED_WINDOW = 9  # An item of a rule on more squares than this is spoken of only as "the rule".


@dataclass(frozen=True)
class View:
    """A position with what is known of it at one point of an argument. Its methods turn facts into claims."""

    position: Position
    known: Known
    """At least what is known of the squares of the facts in hand."""
    marked: frozenset[int]
    """The squares that the player's counter has taken off: the flags, right or wrong, and the shown mines."""

    def knowing(self, more: Known) -> "View":
        """The same view with these further squares known."""
        return replace(self, known={**self.known, **more})

    def after(self, claims: Iterable[Claim]) -> "View":
        """The same view with all the squares known that these claims settle."""
        index_of = self.position.geometry.index_of
        settled: dict[int, bool] = {}
        for claim in claims:
            if isinstance(claim, Conclusion):
                settled |= {index_of(name): name in claim.so.mines + claim.so.chosen for name in claim.so.squares}
        return self.knowing(settled)

    def states(self, square: int) -> tuple[bool, ...]:
        """The values that "is a mine" may have for a square: (False,), (True,) or both."""
        if square in self.known:
            return (self.known[square],)
        if square in self.position.uncovered:
            return (False,)
        return (True,) if square in self.position.given_mines else (False, True)

    def names(self, squares: Iterable[int]) -> Names:
        return names_of(self.position.squares_at(squares))

    def settled(self, states: Known) -> Settled:
        """The claim that these squares are mines or safe, as `states` says of each."""
        return Settled.of({self.position.square(square): is_mine for square, is_mine in states.items()})

    def clue_of(self, fact: Fact) -> Clue | None:
        return None if fact.origin.clue is None else self.position.clue(fact.origin.clue)

    def known_mines(self, fact: Fact) -> frozenset[Square]:
        """The known mines among a fact's squares. For the total, only those that the counter has not taken off."""
        if isinstance(fact, MinesLeft):
            return self.position.squares_at(self._all_known_mines() - self.marked)
        squares = fact.squares if isinstance(fact, Count) else fact.scope
        return self.position.squares_at(
            square for square in squares if self.known.get(square) and not is_option(square)
        )

    def subject(self, fact: Fact) -> Subject:
        """The clue, the rule or the total that a fact comes from."""
        if clue := self.clue_of(fact):
            given = self.settled(dict([fact.origin.given])) if fact.origin.given else None
            return TheClue(place=clue.name, shows=clue.text, given=given)
        return self.the_rule(fact) if fact.origin.rule else self._the_total()

    def subjects(self, facts: Iterable[Fact]) -> tuple[Subject, ...]:
        """The subjects of these facts, each once: the clues, the total, and the rules without their places."""
        subjects: list[Subject] = []
        for fact in facts:
            origin = fact.origin
            subjects.append(self.whole_rule(origin.rule, origin.from_total) if origin.rule else self.subject(fact))
            if origin.with_rule:
                subjects.append(self.whole_rule(origin.with_rule))
        return tuple(dict.fromkeys(subjects))

    def whole_rule(self, rule: Rule, with_total: bool = False) -> TheRule:
        """A rule as the subject of a claim, at no particular place."""
        return TheRule(variant=rule.variant, index=self.position.rules.index_of(rule), with_total=with_total)

    def the_rule(self, fact: Fact) -> TheRule:
        """The rule behind a fact, at the place by which a player would know that fact."""
        from cogsweeper.board.terms import squares_in, variables_in

        origin = fact.origin
        assert origin.rule is not None
        spec = origin.rule.spec
        place: dict[str, object] = {"item": origin.item}
        is_about_the_board = spec.each == "board" and origin.item is None
        is_about_its_centre = origin.centre is not None and spec.centre != "square"
        lines = origin.lines
        if not lines and origin.claim is not None and not is_about_its_centre and not is_about_the_board:
            lines = lines_made_of(self.position.geometry, squares_in(origin.claim))
        if lines:
            place["lines"] = lines
            if origin.from_total and isinstance(fact, Count) and fact.totals:
                place["share"] = fact.totals[0]
        elif origin.centre is not None:
            place["square"] = self.position.square(origin.centre).name
            if isinstance(fact, Count) and fact.weights is None:
                place["window"] = self.names(fact.squares)
        elif origin.piece is not None:
            place["piece"] = origin.piece
        elif origin.item is not None and origin.claim is not None:
            squares = variables_in(origin.claim)
            if len(squares) <= _NAMED_WINDOW and not fact.has_options:
                place["window"] = self.names(squares)
        elif not is_about_the_board and not spec.groups:
            place["window"] = self.names(origin.window)
        return self.whole_rule(origin.rule, origin.from_total).model_copy(update=place)

    def allowed(self, count: Count) -> tuple[int, ...]:
        """The numbers of mines that a count allows in all. Those that its clue has no room for are left out."""
        if isinstance(count, MinesLeft):
            return (self.position.total or 0,)
        totals = tuple(total for total in count.totals if total >= 0)
        if len(totals) > 1 and (clue := self.clue_of(count)):
            return tuple(total for total in totals if total <= len(clue.looks_at)) or totals
        return totals

    def need(self, quota: Quota) -> Need:
        """A quota as a claim."""
        fact = quota.fact
        mines = self.known_mines(fact)
        if quota.is_implied:
            mines = mines - {fact.origin.centre}
        return Need(
            subject=self.subject(fact),
            squares=names_of(quota.squares),
            counts=quota.counts,
            mines=names_of(mines),
            are_marked=bool(mines) and mines <= self.marked,
            allowed=self.allowed(fact) if isinstance(fact, Count) and not quota.is_implied else (),
            ways=tuple(self.settled(dict.fromkeys(way, True)) for way in quota.ways(self.known)),
        )

    def _all_known_mines(self) -> set[int]:
        return {square for square, is_mine in self.known.items() if is_mine and not is_option(square)}

    def _the_total(self) -> TheTotal:
        """The total as the subject of a claim, with what the player's counter shows and which flags are unproven."""
        total = self.position.total or 0
        unproven = self.marked - self._all_known_mines()
        return TheTotal(mines=total, counter=total - len(self.marked), unproven_flags=self.names(unproven))
