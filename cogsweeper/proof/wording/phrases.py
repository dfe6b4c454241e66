"""The phrases that proofs are made of: names for squares, clues and amounts."""

import re
from collections.abc import Collection, Iterable, Sequence

from cogsweeper.board.cells import cell_text
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.rulebook.deductions import Given
from cogsweeper.rulebook.expressions import Expression, Values, filled

_SENTENCE_START = re.compile(r'(^|[.?!]"? )([a-z])')
_NAMED_OTHERS = 6


def as_sentences(text: str) -> str:
    return _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), " ".join(text.split()))


def is_plain_clue(fact: Fact) -> bool:
    return isinstance(fact, Count) and fact.origin.clue is not None and len(fact.totals) == 1 and not fact.weights


class Phrases:
    def __init__(self, position: Position, known: Known) -> None:
        """`known` is what was known when the proof began."""
        self.position, self.known = position, known

    def phrase(self, key: str, **values: object) -> str:
        return filled(self.position.rules.wording[key], values)

    def name(self, square: int) -> str:
        return self.position.geometry.name(square)

    def names(self, squares: Iterable[int], joiner: str = "and") -> str:
        return listed(self.position.geometry.names(squares), joiner)

    def are(self, squares: Collection[int], mine: bool) -> str:
        if len(squares) == 1:
            return f"{self.names(squares)} is {'a mine' if mine else 'safe'}"
        return f"{self.names(squares)} are {'mines' if mine else 'safe'}" if squares else ""

    def conclusion(self, settled: Known) -> str:
        halves = (self.are([s for s in settled if settled[s] == mine], mine) for mine in (True, False))
        return (", and " if len(settled) > 2 else " and ").join(filter(None, halves))

    def others(self, squares: Collection[int]) -> str:
        return self.names(squares) if len(squares) <= _NAMED_OTHERS else f"the other {len(squares)} covered squares"

    def mines_at(self, squares: Collection[int]) -> str:
        return f"the {'mine' if len(squares) == 1 else 'mines'} at {self.names(squares)}"

    def left(self, mines: int) -> str:
        return f"{counted(mines, 'mine')} {'is' if mines == 1 else 'are'} left"

    def subject(self, fact: Fact) -> str:
        origin = fact.origin
        if origin.clue is not None:
            words = f"the {cell_text(self.position.cells[origin.clue])} at {self.name(origin.clue)}"
            if isinstance(fact, Count) and self.position.rules.clue.off_by != (0,) and not fact.weights:
                return f"{words} (really {listed([str(total) for total in fact.totals if total >= 0], 'or')})"
            return words
        if origin.rule is None:
            return "the total"
        if origin.place:
            return origin.place
        trigger = getattr(fact, "trigger", None)
        if trigger is not None:
            square, mine = trigger if isinstance(trigger, tuple) else (trigger, True)
            return f"the {'mine' if mine else 'safe square'} at {self.name(square)}"
        return f"the block {'-'.join(self.position.geometry.names(origin.window))}" if origin.window else "the rule"

    def subjects(self, facts: Sequence[Fact], with_total: bool = False) -> str:
        words = [self.subject(fact) for fact in facts if fact.origin.clue is not None]
        rules = {fact.origin.rule for fact in facts} - {None}
        words += ["the rules" if len(rules) > 1 else "the rule"] * bool(rules)
        return listed(words + [f"the total of {self.position.total}"] * with_total, most=30)

    def known_mines(self, fact: Fact, known: Known | None = None) -> list[int]:
        state = self.known if known is None else known
        return [square for square in (fact.squares if isinstance(fact, Count) else fact.scope) if state.get(square)]

    def after(self, fact: Fact, known: Known | None = None) -> str:
        mines = self.known_mines(fact, known)
        return f" (less {self.mines_at(mines)})" if mines else ""

    def needs(self, fact: Fact, need: int) -> str:
        mines = self.known_mines(fact)
        if need == 0 and not mines and fact.origin.rule and isinstance(fact, Count):
            return f"allows no mine in {self.names(fact.remainder(self.known)[0])}"
        if need == 0:
            return f"is satisfied by {self.mines_at(mines)}" if mines else "allows no mine"
        if mines:
            return f"needs {spelled(need)} more besides {self.names(mines)}"
        return f"needs {counted(need, 'mine', spell=True)}"

    def room(self, fact: Fact, unknown: int, need: int) -> str:
        """How few squares are left for a fact's mines. For a plain number this rests on no earlier mine."""
        if not is_plain_clue(fact):
            return f"{self.needs(fact, need)} and has only {counted(unknown, 'square', spell=True)} left"
        safe = [square for square in fact.scope if self.known.get(square) is False]
        room = counted(len(fact.scope) - len(safe), "covered square", spell=True)
        if unknown < len(fact.scope) - len(safe):
            room += f" ({self.names(set(fact.scope) - set(safe))})"
        return f"touches only {room}" + (f" besides the safe {self.names(safe)}" if safe else "")

    def holding(self, fact: Fact, squares: Collection[int], amount: str, known: Known | None = None) -> str:
        mines = self.known_mines(fact, known)
        source = "around " * bool(isinstance(fact, Count) and fact.trigger) + self.subject(fact)
        source += f", less {self.mines_at(mines)}" if mines else ""
        return f"{self.names(squares)} {'holds' if len(squares) == 1 else 'hold'} {amount} ({source})"

    def say(self, template: Sequence[str | Expression], givens: Values, settled: Known) -> str:
        """Fill in a deduction's `say`."""
        values = {
            **givens,
            "conclusion": self.conclusion(settled),
            "squares": lambda squares: counted(len(squares), "square", spell=True),
            "others": self.others,
            "where": self.names,
            "mines": lambda number: counted(int(number), "mine", spell=True),
            "are_safe": lambda squares: self.are(squares, False),
            "are_mines": lambda squares: self.are(squares, True),
            "needs": lambda given: self.needs(given.origin, given.need) if _is_one(given) else f"needs {given.need}",
            "after": lambda given: self.after(given.origin) if _is_one(given) else "",
            "room": lambda given: self.room(given.origin, len(given), given.need) if _is_one(given) else "",
            "holdings": self._holdings,
            "left": lambda given: self.left(given.need),
        }
        return "".join(part if isinstance(part, str) else self._shown(part, values) for part in template)

    def _holdings(self, given: Given) -> str:
        members = given.origin if isinstance(given.origin, list) else [given] * _is_one(given)
        return "; ".join(self.holding(member.origin, member, spelled(member.need)) for member in members)

    def _shown(self, expression: Expression, values: Values) -> str:
        value = expression.evaluate(values)
        if expression.kind == "given" and isinstance(value.origin, list):
            return self.subjects([member.origin for member in value.origin])
        if expression.kind == "given":
            return self.subject(value.origin) if value.origin else "the total"
        if expression.kind == "set":
            return self.names(value)
        return spelled(int(value)) if expression.kind == "number" and value == int(value) else str(value)


def _is_one(given: Given) -> bool:
    return isinstance(given.origin, Fact)
