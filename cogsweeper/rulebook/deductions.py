"""Deductions: set reasoning written as data."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from pydantic import Field, ValidationInfo, field_validator, model_validator

from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.expressions import ARITHMETIC, Expression, Function, Kind, Values, Vocabulary

TOTAL = "TOTAL"
SETS = "SETS"


_Square = TypeVar("_Square", bound=Hashable)


class MineSet(frozenset[_Square]):
    """Covered squares with the number of mines that they still hold. These are the sets that deductions intersect.

    A family of sets is their union, with the needs added up; `shared` are the squares in several of them, and
    `repeats` is how many times over those were counted.
    """

    need: int
    shared: frozenset[_Square] = frozenset()
    repeats: int = 0
    origin: Any = None
    """Whatever the set was made from. For a family, the list of its members."""

    @classmethod
    def of(cls, squares: Iterable[_Square], need: int, origin: object = None) -> "MineSet[_Square]":
        """These squares, which hold `need` mines."""
        mine_set = cls(squares)
        mine_set.need = need
        mine_set.origin = origin
        return mine_set

    @classmethod
    def family(cls, members: "list[MineSet[_Square]]") -> "MineSet[_Square]":
        """The union of some sets, with their needs added up and their overlaps noted."""
        seen: set[_Square] = set()
        shared: set[_Square] = set()
        for member in members:
            shared |= seen & member
            seen |= member
        union = cls.of(seen, sum(member.need for member in members), members)
        union.shared = frozenset(shared)
        union.repeats = sum(map(len, members)) - len(seen)
        return union


_REASONING = {
    **ARITHMETIC,
    "size": Function(("set",), "number", len),
    "need": Function(("given",), "number", attrgetter("need")),
    "shared": Function(("given",), "set", attrgetter("shared")),
    "repeats": Function(("given",), "number", attrgetter("repeats")),
}
# Supplied by whoever words the step, since they need the names of squares.
_WORDING = {
    "squares": Function(("set",), "text"),
    "others": Function(("set",), "text"),
    "where": Function(("set",), "text"),
    "mines": Function(("number",), "text"),
    "at_most": Function(("number",), "text"),
    "only": Function(("number",), "text"),
    "are_safe": Function(("set",), "text"),
    "are_mines": Function(("set",), "text"),
    "needs": Function(("given",), "text"),
    "room": Function(("given",), "text"),
    "after": Function(("given",), "text"),
    "holdings": Function(("given",), "text"),
    "left": Function(("given",), "text"),
}


def _for_reasoning(given: Iterable[str]) -> Vocabulary:
    """What the conditions and conclusions of a deduction on these sets may use."""
    names: dict[str, Kind] = dict.fromkeys(given, "given")
    return Vocabulary(names, _REASONING)


def _for_wording(given: Iterable[str]) -> Vocabulary:
    """What the gaps in the sentence of a deduction on these sets may use."""
    return Vocabulary({**_for_reasoning(given).names, "conclusion": "text"}, _REASONING | _WORDING)


class DeductionSpec(Section):
    name: Name = Field(description="The `kind` of its steps. It replaces a built-in deduction of the same name.")
    given: Annotated[tuple[Name, ...], Field(min_length=1, max_length=3)] = Field(
        description="Names for one to three overlapping sets. `[TOTAL]` is all covered squares with the mines "
        "left, and `[SETS, TOTAL]` adds several sets taken together."
    )
    when: Text = Field(description="The condition under which it applies.")
    mines: Text | None = Field(None, description="The squares that it proves to be mines.")
    safe: Text | None = Field(None, description="The squares that it proves safe.")
    say: Text = Field(description="Its sentence, with an expression in each pair of braces.")
    pattern: Name | None = Field(None, description="What players call it, when no grid gives a closer name.")

    @field_validator("given")
    @classmethod
    def _names_are_usable(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        """Refuses names for the sets that repeat, are taken, or put the total in a wrong place."""
        if len(set(given)) < len(given) or not all(name.isidentifier() for name in given):
            raise ValueError("give different names made of letters, such as [A, B]")
        if clash := set(given) & {*_REASONING, *_WORDING, "conclusion"}:
            raise ValueError(f"{min(clash)} is the name of a function")
        if {TOTAL, SETS} & set(given) and given not in ((TOTAL,), (SETS, TOTAL)):
            raise ValueError("the total is given as [TOTAL] or as [SETS, TOTAL]")
        return given

    @field_validator("when", "mines", "safe", "say")
    @classmethod
    def _parses(cls, text: str | None, info: ValidationInfo) -> str | None:
        """Refuses an expression or a sentence that is malformed, or uses a name that is not given."""
        if text is None or "given" not in info.data:
            return text
        given = info.data["given"]
        if info.field_name == "say":
            _for_wording(given).template(text)
        else:
            _for_reasoning(given).parse(text, "condition" if info.field_name == "when" else "set")
        return text

    @model_validator(mode="after")
    def _concludes_something(self) -> "DeductionSpec":
        if self.mines is None and self.safe is None:
            raise ValueError("a deduction needs `mines`, `safe` or both")
        return self


@dataclass(frozen=True)
class Deduction:
    """A deduction whose expressions are ready to be evaluated."""

    spec: DeductionSpec
    when: Expression
    outcomes: tuple[tuple[Expression, bool], ...]
    """Each set of squares that it settles, with whether those are mines."""

    def conclude(self, values: Values) -> list[tuple[Any, bool]]:
        """Each square that it settles for these sets, with whether it is a mine; none if `when` is false."""
        if not self.when.evaluate(values):
            return []
        return [(square, mine) for squares, mine in self.outcomes for square in squares.evaluate(values)]


@lru_cache(maxsize=512)
def compile_deduction(spec: DeductionSpec) -> Deduction:
    """A deduction from a rule file, with its expressions parsed so that it can be applied."""
    vocabulary = _for_reasoning(spec.given)
    written = ((spec.mines, True), (spec.safe, False))
    outcomes = tuple((vocabulary.parse(text), is_mine) for text, is_mine in written if text is not None)
    return Deduction(spec, vocabulary.parse(spec.when), outcomes)


def template_of(given: Iterable[str], say: str) -> tuple[str | Expression, ...]:
    """A deduction's `say`, or a translation of it, as literal text and the expressions that fill its gaps."""
    return _for_wording(given).template(say)
