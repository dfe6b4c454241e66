"""A deduction's `say`, filled in and cut into sentences, each with the sets that it names."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cogsweeper.rulebook.deductions import SETS, DeductionSpec, MineSet, template_of
from cogsweeper.rulebook.expressions import Expression
from cogsweeper.sentences.counting_off import counted_off
from cogsweeper.sentences.needs import less_its_mines, mines_left
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.trace.claims.arguments import Deduced
from cogsweeper.trace.claims.claim import Bound, Settled
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.subjects import TheClue, TheRule, TheTotal

_Parts = Sequence[str | Expression]
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+|(?<=[。？！])")  # noqa: RUF001
_Names = frozenset[str]


class Line(NamedTuple):
    """One sentence of a deduction."""

    clause: str
    needs: list[Need]
    """Those that it rests on."""
    bounds: list[Bound]


def lines_of(claim: Deduced, phrases: Phrases) -> Iterator[Line]:
    spec = phrases.position.rules.deduction(claim.deduction).spec
    sentences = _sentences(spec.given, phrases.words.translated(spec.say))
    filler = _GapFiller(claim, spec, phrases)
    for parts in sentences:
        yield filler.line(parts, is_last=parts is sentences[-1])
        if phrases.geometry.has_unseen_squares and filler.has_told_all():
            return  # The rest is about unseen squares alone.


@lru_cache(maxsize=512)
def _sentences(given: tuple[str, ...], say: str) -> list[_Parts]:
    sentences: list[list[str | Expression]] = [[]]
    for part in template_of(given, " ".join(say.split())):
        first, *others = _BETWEEN_SENTENCES.split(part) if isinstance(part, str) else [part]
        sentences[-1].append(first)
        sentences += [[other] for other in others]
    return [parts for parts in sentences if any(parts)]


def _as_set(name: str, needs: Sequence[Need]) -> MineSet[str]:
    members = [MineSet.of(need.squares, need.counts[0], need) for need in needs]
    return MineSet.family(members) if name == SETS else members[0]


def _needs_of(given: MineSet[str]) -> list[Need]:
    return [member.origin for member in given.origin] if isinstance(given.origin, list) else [given.origin]


class _GapFiller:
    """Fills the gaps of a `say`. Its public methods are the functions that those can call.

    A rule file gives only words, so each function also notes which needs and sets the sentence has named.
    """

    def __init__(self, claim: Deduced, spec: DeductionSpec, phrases: Phrases) -> None:
        self._claim, self._phrases = claim, phrases
        self._givens = {name: _as_set(name, needs) for name, needs in zip(spec.given, claim.given, strict=True)}
        self._settled = dict.fromkeys(claim.so.mines, True) | dict.fromkeys(claim.so.safe, False)
        self._told: dict[str, bool] = {}
        """The conclusions of the sentences so far."""
        self._cited: list[Need] = []
        self._named: list[_Names] = []
        self._concluding: dict[str, bool] = {}

    def line(self, parts: _Parts, is_last: bool) -> Line:
        self._cited, self._named, self._concluding = [], [], {}
        clause = "".join([part if isinstance(part, str) else self._shown(part) for part in parts])
        if is_last:
            self._conclude(self._settled.keys() - self._told.keys())
        if self._concluding:
            self._cited = [need for needs in self._claim.given for need in needs]
            self._told |= self._concluding
        still_open = (squares for squares in dict.fromkeys(self._named) if not squares <= self._concluding.keys())
        bounds = [bound for bound in map(self._bound_on, still_open) if len(bound.counts) <= len(bound.squares)]
        return Line(clause, self._cited, bounds + self._part_of_conclusion(self._concluding).bounds())

    def has_told_all(self) -> bool:
        return len(self._told) == len(self._settled)

    def __getitem__(self, name: str) -> object:
        """Expressions look up their names here."""
        if name in self._givens:
            return self._givens[name]
        if name == "conclusion":
            self._conclude(self._settled)
            return self._phrases.conclusion(self._claim.so)
        return getattr(self, name)

    def _shown(self, expression: Expression) -> str:
        value, phrases = expression.evaluate(self), self._phrases  # type: ignore[arg-type]
        if expression.kind == "given":
            needs = _needs_of(value)
            self._cited += needs
            return phrases.words.listed(phrases.subject(need.subject, need.allowed) for need in needs)
        if expression.kind == "set":
            return self.where(value)
        if expression.kind == "number" and value == int(value):
            return phrases.words.spelled(int(value))
        return str(value)

    def _conclude(self, squares: Collection[str]) -> None:
        self._concluding |= {square: mine for square, mine in self._settled.items() if square in squares}

    def _part_of_conclusion(self, squares: Collection[str]) -> Settled:
        so = self._claim.so
        if len(squares) == len(self._settled):
            return so
        safe, mines = (tuple(square for square in half if square in squares) for half in (so.safe, so.mines))
        return Settled(safe=safe, mines=mines)

    def _bound_on(self, squares: _Names) -> Bound:
        """What the needs that the sentence cites allow in these squares."""
        unsettled = squares.difference(self._told)
        least, most = 0, len(unsettled)
        for need in self._cited:
            rest = set(need.squares).difference(self._told)
            missing = need.counts[0] - self._mines_told(need.squares)
            least = max(least, missing - len(rest - unsettled))
            most = min(most, missing + len(unsettled - rest))
        found = self._mines_told(squares)
        in_order = sorted(squares, key=self._phrases.geometry.index_of)
        return Bound(squares=tuple(in_order), counts=tuple(range(found + least, found + most + 1)))

    def _mines_told(self, squares: Collection[str]) -> int:
        return sum(self._told.get(square, False) for square in squares)

    def _concluded_among(self, squares: _Names) -> Collection[str]:
        """A one-clue deduction's set may hold squares that were known already, and those are not concluded again."""
        self._conclude(squares)
        is_single = len(self._givens) == 1
        return squares.intersection(self._settled) if is_single else squares

    def where(self, squares: _Names) -> str:
        self._named.append(squares)
        return self._phrases.names(squares)

    def squares(self, squares: _Names) -> str:
        return self._phrases.squares(len(squares))

    def others(self, squares: _Names) -> str:
        return self._phrases.others(self._concluded_among(squares))

    def mines(self, number: float) -> str:
        return self._phrases.mines(int(number))

    def at_most(self, number: float) -> str:
        return self._phrases.words.plural("amount.at_most", int(number), mines=self.mines(number))

    def only(self, number: float) -> str:
        return self._phrases.words.plural("amount.only", int(number), mines=self.mines(number))

    def are_safe(self, squares: _Names) -> str:
        return self._phrases.are(self._concluded_among(squares), False)

    def are_mines(self, squares: _Names) -> str:
        return self._phrases.are(self._concluded_among(squares), True)

    def left(self, given: MineSet[str]) -> str:
        needs = _needs_of(given)
        self._cited += needs
        self._named.append(given)
        if isinstance(needs[0].subject, TheTotal):
            return mines_left(needs[0], self._phrases)
        return self._phrases.words.plural("left", given.need)

    def after(self, given: MineSet[str]) -> str:
        need = given.origin
        if not isinstance(need, Need) or isinstance(need.subject, TheTotal):
            return ""
        return less_its_mines(need, self._phrases)

    def needs(self, given: MineSet[str]) -> str:
        phrases, need = self._phrases, _needs_of(given)[0]
        mines = () if isinstance(given.origin, list) or isinstance(need.subject, TheTotal) else need.mines
        is_rule = isinstance(need.subject, TheRule)
        if given.need:
            gaps = {"need": phrases.words.spelled(given.need), "count": phrases.mines(given.need)}
            return phrases.say("needs.more" if mines else "needs.some", mines=phrases.names(mines), **gaps)
        if mines:
            return phrases.say("needs.full" if is_rule else "needs.met", mines=phrases.the_mines_at(mines))
        return phrases.say("needs.none_in" if is_rule else "needs.no_mine", squares=phrases.names(given))

    def room(self, given: MineSet[str]) -> str:
        """How few squares are left for a set's mines."""
        phrases, need = self._phrases, given.origin
        is_bare_number = isinstance(need, Need) and isinstance(need.subject, TheClue) and not need.mines
        if not is_bare_number or len(need.allowed) > 1:
            return phrases.say("room.left", needs=self.needs(given), squares=self.squares(given))
        squares = phrases.words.counted(len(given), "covered_square", spell=True)
        if not given <= self._settled.keys():
            squares = phrases.say("room.named", squares=squares, names=phrases.names(given))
        is_posted = phrases.clue(need.subject).place in phrases.position.posted
        room = phrases.say("room.has" if is_posted else "room.touches", squares=squares)
        return phrases.say("room.besides", room=room, safe=phrases.names(need.safe)) if need.safe else room

    def holdings(self, given: MineSet[str]) -> str:
        needs = _needs_of(given)
        self._cited += needs
        self._named += (frozenset(need.squares) for need in needs)
        return counted_off(needs, self._phrases)
