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


class DeductionSentence(NamedTuple):
    """One sentence of a deduction."""

    clause: str
    needs: list[Need]
    """Those that it rests on."""
    bounds: list[Bound]


def deduction_sentences(claim: Deduced, phrases: Phrases) -> Iterator[DeductionSentence]:
    """Yields the sentences of a deduction's `say`, filled in for this use of it."""
    spec = phrases.position.rules.deduction(claim.deduction).spec
    sentences = _sentences(spec.given, phrases.words.translated(spec.say))
    filler = _GapFiller(claim, spec, phrases)
    for parts in sentences:
        yield filler.sentence(parts, is_last=parts is sentences[-1])
        if phrases.geometry.has_unseen_squares and filler.has_concluded_all():
            return  # The rest is about unseen squares alone.


@lru_cache(maxsize=512)
def _sentences(given: tuple[str, ...], say: str) -> list[_Parts]:
    """Splits a deduction's `say` into sentences, each a list of pieces of text and the expressions between them."""
    sentences: list[list[str | Expression]] = [[]]
    for part in template_of(given, " ".join(say.split())):
        first, *others = _BETWEEN_SENTENCES.split(part) if isinstance(part, str) else [part]
        sentences[-1].append(first)
        sentences += [[other] for other in others]
    return [parts for parts in sentences if any(parts)]


def _as_set(name: str, needs: Sequence[Need]) -> MineSet[str]:
    """The set that one of a deduction's given names stands for, made from the needs that a claim records for it."""
    members = [MineSet.of(need.squares, need.counts[0], need) for need in needs]
    return MineSet.family(members) if name == SETS else members[0]


def _needs_of(given: MineSet[str]) -> list[Need]:
    """The needs that a given set was made from: one, or several for a family of sets."""
    return [member.origin for member in given.origin] if isinstance(given.origin, list) else [given.origin]


class _GapFiller:
    """Fills the gaps of a `say`. Its public methods are the functions that those can call.

    A rule file gives only words, so each function also notes which needs and sets the sentence has named.
    """

    def __init__(self, claim: Deduced, spec: DeductionSpec, phrases: Phrases) -> None:
        self._claim = claim
        self._phrases = phrases
        self._givens = {name: _as_set(name, needs) for name, needs in zip(spec.given, claim.given, strict=True)}
        self._settled = dict.fromkeys(claim.so.mines, True) | dict.fromkeys(claim.so.safe, False)
        self._concluded: dict[str, bool] = {}
        """The conclusions of the sentences so far."""
        self._cited: list[Need] = []
        self._named: list[_Names] = []
        self._concluding: dict[str, bool] = {}

    def sentence(self, parts: _Parts, is_last: bool) -> DeductionSentence:
        """Fills in the next sentence. The last one is taken to conclude whatever the others have not."""
        self._cited = []
        self._named = []
        self._concluding = {}
        clause = "".join([part if isinstance(part, str) else self._shown(part) for part in parts])
        if is_last:
            self._conclude(self._settled.keys() - self._concluded.keys())
        if self._concluding:
            self._cited = [need for needs in self._claim.given for need in needs]
            self._concluded |= self._concluding
        still_open = (squares for squares in dict.fromkeys(self._named) if not squares <= self._concluding.keys())
        bounds = [bound for bound in map(self._bound_on, still_open) if len(bound.counts) <= len(bound.squares)]
        return DeductionSentence(clause, self._cited, bounds + self._part_of_conclusion(self._concluding).bounds())

    def has_concluded_all(self) -> bool:
        """Whether the sentences so far have stated all of the deduction's conclusions."""
        return len(self._concluded) == len(self._settled)

    def __getitem__(self, name: str) -> object:
        """Expressions look up their names here."""
        if name in self._givens:
            return self._givens[name]
        if name == "conclusion":
            self._conclude(self._settled)
            return self._phrases.conclusion(self._claim.so)
        return getattr(self, name)

    def _shown(self, expression: Expression) -> str:
        """The words for the value of one gap: a clue's name, a list of squares, or a number."""
        phrases = self._phrases
        value = expression.evaluate(self)  # type: ignore[arg-type]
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
        """Notes that the present sentence concludes those of these squares that the deduction settles."""
        self._concluding |= {square: mine for square, mine in self._settled.items() if square in squares}

    def _part_of_conclusion(self, squares: Collection[str]) -> Settled:
        """The deduction's conclusion about these squares alone."""
        so = self._claim.so
        if len(squares) == len(self._settled):
            return so
        safe = tuple(square for square in so.safe if square in squares)
        mines = tuple(square for square in so.mines if square in squares)
        return Settled(safe=safe, mines=mines)

    def _bound_on(self, squares: _Names) -> Bound:
        """The numbers of mines that these squares can hold, by the needs that the present sentence cites."""
        unsettled = squares.difference(self._concluded)
        least = 0
        most = len(unsettled)
        for need in self._cited:
            rest = set(need.squares).difference(self._concluded)
            missing = need.counts[0] - self._mines_concluded(need.squares)
            least = max(least, missing - len(rest - unsettled))
            most = min(most, missing + len(unsettled - rest))
        found = self._mines_concluded(squares)
        in_order = sorted(squares, key=self._phrases.geometry.index_of)
        return Bound(squares=tuple(in_order), counts=tuple(range(found + least, found + most + 1)))

    def _mines_concluded(self, squares: Collection[str]) -> int:
        """How many of these squares the earlier sentences have concluded to be mines."""
        return sum(self._concluded.get(square, False) for square in squares)

    def _concluded_among(self, squares: _Names) -> Collection[str]:
        """Notes these squares as concluded, and returns those that the sentence should name.

        A one-clue deduction's set may hold squares that were known already, and those are not named again.
        """
        self._conclude(squares)
        is_single = len(self._givens) == 1
        return squares.intersection(self._settled) if is_single else squares

    def where(self, squares: _Names) -> str:
        """The squares by name: `A1 and B1`."""
        self._named.append(squares)
        return self._phrases.names(squares)

    def squares(self, squares: _Names) -> str:
        """How many squares there are: `two squares`."""
        return self._phrases.squares(len(squares))

    def others(self, squares: _Names) -> str:
        """Concluded squares by name, or if they are many, `the other 9 covered squares`."""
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
        """`5 mines are left`, for the mines that a set or the total still needs."""
        needs = _needs_of(given)
        self._cited += needs
        self._named.append(given)
        if isinstance(needs[0].subject, TheTotal):
            return mines_left(needs[0], self._phrases)
        return self._phrases.words.plural("left", given.need)

    def after(self, given: MineSet[str]) -> str:
        """` (less the mine at F5)`, to follow the name of a set's clue; empty if it has no known mines."""
        need = given.origin
        if not isinstance(need, Need) or isinstance(need.subject, TheTotal):
            return ""
        return less_its_mines(need, self._phrases)

    def needs(self, given: MineSet[str]) -> str:
        """A predicate for a set's clue or rule, which says how many more mines it needs, or that it has them all."""
        phrases = self._phrases
        need = _needs_of(given)[0]
        is_one_count = not isinstance(given.origin, list) and not isinstance(need.subject, TheTotal)
        mines = need.mines if is_one_count else ()
        is_rule = isinstance(need.subject, TheRule)
        if given.need:
            gaps = {"need": phrases.words.spelled(given.need), "count": phrases.mines(given.need)}
            return phrases.say("needs.more" if mines else "needs.some", mines=phrases.names(mines), **gaps)
        if mines:
            return phrases.say("needs.full" if is_rule else "needs.met", mines=phrases.the_mines_at(mines))
        return phrases.say("needs.none_in" if is_rule else "needs.no_mine", squares=phrases.names(given))

    def room(self, given: MineSet[str]) -> str:
        """A predicate for a set's clue or rule, which says how few squares are left for its mines."""
        phrases = self._phrases
        need = given.origin
        is_bare_number = isinstance(need, Need) and isinstance(need.subject, TheClue) and not need.mines
        if not is_bare_number or len(need.allowed) > 1:
            return phrases.say("room.left", needs=self.needs(given), squares=self.squares(given))
        squares = phrases.words.counted(len(given), "covered_square", spell=True)
        if not given <= self._settled.keys():
            squares = phrases.say("room.named", squares=squares, names=phrases.names(given))
        is_posted = phrases.clue(need.subject).place in phrases.position.posted
        rules = phrases.position.rules
        if is_posted:
            key = "room.has"
        elif rules.clue_variants or rules.kinds:
            key = "room.counts"  # Such a clue may pass over squares that it touches, and count others.
        else:
            key = "room.touches"
        room = phrases.say(key, squares=squares)
        return phrases.say("room.besides", room=room, safe=phrases.names(need.safe)) if need.safe else room

    def holdings(self, given: MineSet[str]) -> str:
        """A clause that lists what each set of a family holds, and adds them up."""
        needs = _needs_of(given)
        self._cited += needs
        self._named += (frozenset(need.squares) for need in needs)
        return counted_off(needs, self._phrases)
