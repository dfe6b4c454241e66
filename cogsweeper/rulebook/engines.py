"""How an engine under test floods, treats the first probe, flags, chords and ends a game, written as data.

An engine makes a few decisions, such as whether a flood opens a square. A rule file gives a condition for each decision
that its engine makes in an unusual way.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from cogsweeper import limits
from cogsweeper.rulebook.base import Name, Section, Text, truth_as_text
from cogsweeper.rulebook.board import Wrap
from cogsweeper.rulebook.expressions import ARITHMETIC, Kind, Vocabulary, gaps
from cogsweeper.rulebook.shapes import Neighbourhood

CASE = "{case}"
"""In a bug with several cases, the gap that each case fills in its conditions and in its sentence."""

Stale = Literal["old_place", "new_place"]

_USUALLY = re.compile(r"\busually\b")


def _vocabulary(numbers: str, conditions: str = "", texts: str = "") -> Vocabulary:
    """What the condition of one decision may use. Each argument lists the names of one type, with spaces."""
    by_kind: dict[Kind, str] = {
        "number": f"{numbers} width height total",
        "condition": f"{conditions} usually maybe",
        "text": texts,
    }
    return Vocabulary({name: kind for kind, names in by_kind.items() for name in names.split()}, ARITHMETIC)


_OF_A_FLAG = _vocabulary("x y flags", "covered")
_OF_A_RESULT = _vocabulary("safe_left flags wrong_flags exploded opened repeats", "direct", "type")
DECISIONS: dict[str, Vocabulary] = {
    "probe.opens": _vocabulary("x y", "flagged first"),
    "first_probe.keeps_clear": _vocabulary("x y dx dy"),
    "flood.spreads": _vocabulary("x y number depth", "first", "type"),
    "flood.opens": _vocabulary("x y dx dy number opened", "flagged mine"),
    "flag.sets": _OF_A_FLAG,
    "flag.clears": _OF_A_FLAG,
    "flag.stays": _vocabulary("x y"),
    "flag.opens": _vocabulary("x y", texts="type"),
    "chord.counts": _vocabulary("x y dx dy", "flagged covered"),
    "chord.fires": _vocabulary("x y number flags wrong_flags"),
    "chord.opens": _vocabulary("x y dx dy number rank", "flagged mine"),
    "won": _OF_A_RESULT,
    "lost": _OF_A_RESULT,
}
"""Each decision, with what its condition may ask. docs/reference/checks.md says what each name means."""


Condition = Annotated[Text, BeforeValidator(truth_as_text, json_schema_input_type=Text | bool)]


class _Part(Section):
    """A section whose keys are decisions, and perhaps settings too."""

    prefix: ClassVar[str] = ""
    """What stands before its keys in `DECISIONS`."""

    @field_validator("*")
    @classmethod
    def _is_well_formed(cls, value: Any, info: ValidationInfo) -> Any:
        """Refuses a malformed condition. One with a gap for a case is tested by its bug, once that is filled."""
        vocabulary = DECISIONS.get(f"{cls.prefix}{info.field_name}")
        if vocabulary and value is not None and CASE not in value:
            vocabulary.parse(value, "condition")
        return value


class ProbeSpec(_Part):
    prefix = "probe."
    opens: Condition | None = Field(None, description="Whether a probe opens a covered square.")


class FirstProbeSpec(_Part):
    prefix = "first_probe."
    keeps_clear: Condition | None = Field(None, description="Whether a square that was promised clear really is.")
    stale: Stale | None = Field(
        None, description="A mine that is moved away still counts at its old place, or not yet at its new one."
    )


class _ReachingPart(_Part):
    over: Neighbourhood | None = Field(None, description="The squares in reach, if not those that a number counts.")
    wrap: Wrap | None = Field(None, description="The edges of the board that it reaches across.")


class FloodSpec(_ReachingPart):
    prefix = "flood."
    spreads: Condition | None = Field(None, description="Whether the flood goes on from a square that was opened.")
    opens: Condition | None = Field(None, description="Whether it then opens a covered square in reach.")


class FlagSpec(_Part):
    prefix = "flag."
    sets: Condition | None = Field(None, description="Whether a flag move leaves a flag on its square.")
    clears: Condition | None = Field(None, description="Whether an unflag move takes the flag off.")
    stays: Condition | None = Field(None, description="Whether a flag still counts once its square is opened.")
    opens: Condition | None = Field(None, description="Whether a flag or unflag move opens its square.")


class ChordSpec(_ReachingPart):
    prefix = "chord."
    counts: Condition | None = Field(None, description="Whether a square in reach counts as a flag.")
    fires: Condition | None = Field(None, description="Whether the chord goes ahead.")
    opens: Condition | None = Field(None, description="Whether it then opens a covered square in reach.")


class EngineSpec(_Part):
    """The ways in which an engine under test differs from an ordinary one."""

    probe: ProbeSpec | None = None
    first_probe: FirstProbeSpec | None = None
    flood: FloodSpec | None = None
    flag: FlagSpec | None = None
    chord: ChordSpec | None = None
    won: Condition | None = Field(None, description="Whether the game is won after a move.")
    lost: Condition | None = Field(None, description="Whether a move that opens a mine loses the game.")

    def by_key(self) -> dict[str, Any]:
        """All that it sets, by keys such as `flood.opens`."""
        values: dict[str, Any] = {}
        for key, value in self.model_dump(exclude_none=True).items():
            if isinstance(value, dict):
                values |= {f"{key}.{inner_key}": inner for inner_key, inner in value.items()}
            else:
                values[key] = value
        return values

    @classmethod
    def from_keys(cls, values: dict[str, Any]) -> Self:
        """The inverse of `by_key`."""
        nested: dict[str, Any] = {}
        for key, value in values.items():
            part, _, inner_key = key.partition(".")
            if inner_key:
                nested.setdefault(part, {})[inner_key] = value
            else:
                nested[part] = value
        return cls.model_validate(nested)

    def followed_by(self, later: "EngineSpec") -> "EngineSpec":
        """One description for both. Where both make a decision, `usually` in the later means what this one decides."""
        values = self.by_key()
        for key, value in later.by_key().items():
            if key in DECISIONS and key in values:
                values[key] = f"({values[key]})".join(_USUALLY.split(value))
            else:
                values[key] = value
        return EngineSpec.from_keys(values)


def _without_cases(engine: EngineSpec) -> EngineSpec:
    """The description itself. Raises ValueError if it has the placeholder that only a family of bugs fills in."""
    if any(CASE in str(value) for value in engine.by_key().values()):
        raise ValueError(f"{CASE} belongs only in a bug that has `cases` or `numbers`")
    return engine


Engine = Annotated[EngineSpec, AfterValidator(_without_cases)]
"""A description that is ready to use, as the `engine` of a rule file is."""


class BugCase(Section):
    """One of the forms that a bug takes, such as the direction that a flood misses."""

    name: Name
    means: Text = Field(description="Stands for {case} in the bug's conditions.")
    say: Text = Field(description="Stands for {case} in the bug's sentence.")


class EngineBug(NamedTuple):
    """A bug in one of its forms."""

    name: str
    engine: EngineSpec
    case: str
    """What fills the gap in its sentence, in the words of the rule file."""
    spec: "EngineBugSpec"


_CaseNumber = Annotated[int, Field(ge=0, le=limits.BUG_CASES)]


class EngineBugSpec(Section):
    """One small way for an engine to differ from an ordinary one. An inferred cause is made of a few of them."""

    name: Name = Field(description="The name of the cause.")
    engine: EngineSpec = Field(
        description="What it changes. In a cause of several bugs, `usually` includes the earlier ones."
    )
    say: Text = Field(description="A clause that says what the engine does.")
    cases: tuple[BugCase, ...] = Field(
        (),
        max_length=limits.BUG_CASES,
        description="Its forms. Each fills `{case}` with what it `means` in a condition and with its `say` in the "
        "clause, and adds its `name` to the bug's.",
    )
    numbers: tuple[_CaseNumber, _CaseNumber] | None = Field(
        None, description="In place of `cases`, the first and last of the numbers that fill `{case}`."
    )
    unless: tuple[Name, ...] = Field((), description="Bugs that are named instead, when they fit too.")
    from_one_fault: bool = Field(False, description="A single fault is enough to name it.")
    needs_layout: bool = Field(False, description="It is named only if each faulty game gives its mines.")

    @model_validator(mode="after")
    def _is_meaningful(self) -> Self:
        """Refuses a bug that changes nothing, or whose cases, gaps or conditions are faulty."""
        if not self.engine.by_key():
            raise ValueError("`engine` must say how the engine differs from an ordinary one")
        if self.cases and self.numbers:
            raise ValueError("give `cases` or `numbers`, not both")
        if self.numbers and self.numbers[0] > self.numbers[1]:
            raise ValueError("`numbers` gives the smaller number first")
        has_cases = bool(self.cases or self.numbers)
        if gaps(self.say) != ({"case"} if has_cases else set()):
            raise ValueError(f"`say` has the gap {CASE} if the bug has `cases` or `numbers`, and no other gap")
        if not has_cases:
            _without_cases(self.engine)
        for means in [case.means for case in self.cases] or ["0"]:
            for key, value in self._filled(means).items():
                if key in DECISIONS:
                    DECISIONS[key].parse(value, "condition")
        return self

    def forms(self) -> Iterator[EngineBug]:
        """The bug itself; or one for each of its cases, with the case's name after its own."""
        if self.numbers:
            first, last = self.numbers
            for number in map(str, range(first, last + 1)):
                yield EngineBug(f"{self.name}-{number}", EngineSpec.from_keys(self._filled(number)), number, self)
        elif self.cases:
            for case in self.cases:
                engine = EngineSpec.from_keys(self._filled(case.means))
                yield EngineBug(f"{self.name}-{case.name}", engine, case.say, self)
        else:
            yield EngineBug(self.name, self.engine, "", self)

    def _filled(self, means: str) -> dict[str, Any]:
        """What `engine` sets, by key, with this expression in the gaps of its conditions."""
        filling = means if means.isdigit() else f"({means})"
        return {
            key: value.replace(CASE, filling) if key in DECISIONS else value
            for key, value in self.engine.by_key().items()
        }
