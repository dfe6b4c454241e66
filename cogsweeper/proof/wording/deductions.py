"""A deduction's `say`, filled in and cut into sentences, each with the sets that it names."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from cogsweeper.english import counted, spelled
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.wording.lines import Claim, Statement, claims_of
from cogsweeper.proof.wording.phrases import Phrases, is_plain_clue, mines_spelled
from cogsweeper.rulebook.deductions import Given
from cogsweeper.rulebook.expressions import Expression

Template = tuple[str | Expression, ...]
_SPACE_AFTER_SENTENCE = re.compile(r"(?<=[.?!])\s+")
_SETS_SPELLED_OUT = 4


@lru_cache(maxsize=512)
def _sentences(say: Template) -> list[list[str | Expression]]:
    sentences: list[list[str | Expression]] = [[]]
    for part in say:
        first, *others = _SPACE_AFTER_SENTENCE.split(part) if isinstance(part, str) else [part]
        sentences[-1].append(first)
        sentences += [[other] for other in others]
    return [parts for parts in sentences if any(parts)]


def deduction_lines(say: Template, givens: Mapping[str, Given], settled: Known, phrases: Phrases) -> list[Statement]:
    teller = _Teller(phrases, givens, settled)
    sentences, lines = _sentences(say), []
    for parts in sentences:
        lines.append(teller.line(parts, is_last=parts is sentences[-1]))
        if phrases.position.is_cropped and teller.has_told_all():
            break  # The rest is about unseen squares alone.
    return lines


def _members(given: Given) -> list[Given]:
    return given.origin if isinstance(given.origin, list) else [given]


class _Teller:
    """The functions that a `say` can call. Each notes what it names, since a rule file gives only the words."""

    def __init__(self, phrases: Phrases, givens: Mapping[str, Given], settled: Known) -> None:
        self.phrases, self.givens, self.settled = phrases, givens, settled
        self._concluded: dict[int, bool] = {}
        self._cited: list[Given] = []
        self._named: list[frozenset[int]] = []
        self._concludes: dict[int, bool] = {}

    def line(self, parts: Sequence[str | Expression], is_last: bool) -> Statement:
        self._cited, self._named, self._concludes = [], [], {}
        text = "".join([part if isinstance(part, str) else self._shown(part) for part in parts])
        if is_last:
            self._concludes |= {s: mine for s, mine in self.settled.items() if s not in self._concluded}
        if self._concludes:
            self._cited = [member for given in self.givens.values() for member in _members(given)]
            self._concluded |= self._concludes
        claims = [
            self._claim(squares) for squares in dict.fromkeys(self._named) if not squares <= self._concludes.keys()
        ]
        claims = [claim for claim in claims if len(claim.counts) <= len(claim.squares)]
        return Statement(text, [given.origin for given in self._cited], claims + claims_of(self._concludes))

    def has_told_all(self) -> bool:
        return self.settled.keys() <= self._concluded.keys()

    def _claim(self, squares: frozenset[int]) -> Claim:
        """What the sets that the sentence cites allow in these squares."""
        unsettled = squares.difference(self._concluded)
        least, most = 0, len(unsettled)
        for given in self._cited:
            rest, need = given.difference(self._concluded), given.need - self._mines_concluded(given)
            least, most = max(least, need - len(rest - unsettled)), min(most, need + len(unsettled - rest))
        found = self._mines_concluded(squares)
        return Claim(squares, range(found + least, found + most + 1))

    def _mines_concluded(self, squares: frozenset[int]) -> int:
        return sum(self._concluded.get(square, False) for square in squares)

    def __getitem__(self, name: str) -> object:
        """Expressions look up their names here."""
        if name in self.givens:
            return self.givens[name]
        if name == "conclusion":
            self._concludes |= self.settled
            return self.phrases.conclusion(self.settled)
        return getattr(self, name)

    def _shown(self, expression: Expression) -> str:
        value = expression.evaluate(self)  # type: ignore[arg-type]
        if expression.kind == "given":
            self._cited += _members(value)
            if isinstance(value.origin, list):
                return self.phrases.subjects([member.origin for member in value.origin])
            return self.phrases.subject(value.origin)
        if expression.kind == "set":
            return self.where(value)
        return spelled(int(value)) if expression.kind == "number" and value == int(value) else str(value)

    def where(self, squares: frozenset[int]) -> str:
        self._named.append(squares)
        return self.phrases.names(squares)

    def squares(self, squares: frozenset[int]) -> str:
        return counted(len(squares), "square", spell=True)

    def others(self, squares: frozenset[int]) -> str:
        self._conclude(squares)
        return self.phrases.others(squares)

    def mines(self, number: float) -> str:
        return mines_spelled(int(number))

    def are_safe(self, squares: frozenset[int]) -> str:
        self._conclude(squares)
        return self.phrases.are(squares, False)

    def are_mines(self, squares: frozenset[int]) -> str:
        self._conclude(squares)
        return self.phrases.are(squares, True)

    def _conclude(self, squares: frozenset[int]) -> None:
        self._concludes |= {square: self.settled[square] for square in squares if square in self.settled}

    def left(self, given: Given) -> str:
        self._cited += _members(given)
        self._named.append(given)
        return self.phrases.left(given.need)

    def after(self, given: Given) -> str:
        return self.phrases.after(given.origin) if isinstance(given.origin, Fact) else ""

    def needs(self, given: Given) -> str:
        phrases, fact = self.phrases, given.origin
        mines = phrases.known_mines(fact) if isinstance(fact, Fact) else []
        if given.need:
            key = "needs.more" if mines else "needs.some"
            return phrases.say(
                key, need=spelled(given.need), count=mines_spelled(given.need), mines=phrases.names(mines)
            )
        if mines:
            return phrases.say("needs.full" if fact.origin.rule else "needs.met", mines=phrases.mines_at(mines))
        is_rule = isinstance(fact, Count) and fact.origin.rule
        return phrases.say("needs.none_in" if is_rule else "needs.none", squares=phrases.names(given))

    def room(self, given: Given) -> str:
        """How few squares are left for a fact's mines. For a plain number this rests on no earlier mine."""
        phrases, fact = self.phrases, given.origin
        if not (isinstance(fact, Fact) and is_plain_clue(fact)):
            return phrases.say("room.left", needs=self.needs(given), squares=self.squares(given))
        safe = [square for square in fact.scope if phrases.known.get(square) is False]
        covered = set(fact.scope).difference(safe)
        room = counted(len(covered), "covered square", spell=True)
        if len(given) < len(covered):
            room += f" ({phrases.names(covered)})"
        key = "room.has" if fact.origin.clue in phrases.position.posted else "room.touches"
        words = phrases.say(key, squares=room)
        return phrases.say("room.besides", room=words, safe=phrases.names(safe)) if safe else words

    def holdings(self, given: Given) -> str:
        """Many separate sets are told by their numbers alone, as a player would point at them."""
        phrases, members = self.phrases, _members(given)
        self._cited += members
        self._named += members
        told = []
        for member in members:
            fact, need = member.origin, spelled(member.need)
            if len(members) > _SETS_SPELLED_OUT and not given.repeats and is_plain_clue(fact):
                told.append(
                    phrases.say("holding.number", subject=phrases.subject(fact) + phrases.after(fact), need=need)
                )
                continue
            source = phrases.subject(fact)
            if isinstance(fact, Count) and fact.trigger:
                source = phrases.say("holding.around", subject=source)
            if mines := phrases.known_mines(fact):
                source += f", {phrases.less(mines)}"
            told.append(f"{phrases.hold(member, need)} ({source})")
        if len(members) > _SETS_SPELLED_OUT and not given.repeats:
            return phrases.say("holding.apart", holdings="; ".join(told))
        return "; ".join(told)
