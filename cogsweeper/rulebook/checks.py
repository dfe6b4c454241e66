"""Checks and known bugs, written as data: what an audit looks for, and what it then says."""

from collections.abc import Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from cogsweeper import limits
from cogsweeper.english import counted
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.expressions import ARITHMETIC, Expression, Function, Kind, Language
from cogsweeper.rulebook.shapes import ShapeField
from cogsweeper.rulebook.variant import VariantSpec

Subject = Literal["game", "report", "move", "conflict", "end", "layout", "number", "rule", "flag", "clash", "test"]


def _names(sets: str = "", numbers: str = "", texts: str = "", conditions: str = "") -> dict[str, Kind]:
    kinds: dict[Kind, str] = {"set": sets, "number": numbers, "text": texts, "condition": conditions}
    return {name: kind for kind, names in kinds.items() for name in names.split()}


def _plural(squares: Sized, one: str, several: str) -> str:
    return one if len(squares) == 1 else several


_BOARD = _names("board edge covered flags", "total", conditions="has_total")
_PLAY = _BOARD | _names(numbers="line", texts="promise state", conditions="floods")
NAMES: dict[Subject, dict[str, Kind]] = {
    "game": _PLAY,
    "report": _PLAY | _names("square", "number least most since", "shows showed", "is_number was_open"),
    "move": _PLAY
    | _names(
        "square opened exploded shown_mines aimed due allowed promised",
        "time",
        "type shows state_before",
        "first fits shows_clear",
    ),
    "conflict": _BOARD | _names("clues", texts="argument", conditions="uses_total"),
    "end": _PLAY | _names("exploded", texts="result"),
    "layout": _BOARD | _names("mines listed_twice opened shown_mines first promised"),
    "number": _BOARD | _names("square mines near", "number", "shows should_show", "is_right counts_mines"),
    "rule": _BOARD | _names("mines breaches", texts="variant rule where", conditions="holds"),
    "flag": _BOARD | _names("square mines", conditions="has_layout"),
    "clash": _BOARD | _names("clashing", texts="argument"),
    "test": _names(numbers="p level", texts="name about observed expected chance"),
}
"""What a check can ask about each kind of subject. docs/checking-reference.md says what each name means."""

_PURE = {
    **ARITHMETIC,
    "size": Function(("set",), "number", len),
    "counted": Function(("number", "text"), "text", counted),
    "plural": Function(("set", "text", "text"), "text", _plural),
}
# These need the board, so the subject supplies them.
_OF_BOARD = {name: Function(("set",), "set") for name in ("around", "row", "column")}
_OF_REASONING = {
    "proven_safe": Function(("set",), "set"),
    "proven_mines": Function(("set",), "set"),
    "proof": Function(("set",), "text"),
}


def language_of(subject: Subject) -> Language:
    on_board = {} if subject == "test" else _OF_BOARD
    reasoning = _OF_REASONING if subject in ("move", "flag") else {}
    return Language(NAMES[subject], {**_PURE, **on_board, **reasoning})


class CheckSpec(Section):
    name: Name
    each: Subject = Field(description="What the check is run on.")
    when: Text = Field("true", description="The condition under which there is something to report.")
    unless: tuple[Name, ...] = Field((), description="Earlier checks that say the same better, on the same line.")
    kind: Name | None = Field(None, description="The finding's kind, if not the check's name.")
    blame: Literal["game", "player"] = "game"
    squares: Text | None = Field(None, description="The squares to mark.")
    say: Text

    @field_validator("when", "squares", "say")
    @classmethod
    def _parses(cls, text: str | None, info: ValidationInfo) -> str | None:
        if text is not None and "each" in info.data:
            language = language_of(info.data["each"])
            if info.field_name == "say":
                language.template(text)
            else:
                language.parse(text, "condition" if info.field_name == "when" else "set")
        return text


class BugSpec(VariantSpec):
    """A known way for an engine to go wrong: the variant that it plays by mistake."""

    name: Name
    total: Literal["fewer", "more"] | None = Field(None, description="How the mines dealt differ from the total.")
    flood: Annotated[tuple[Literal["affected", "spared"], ...], Field(min_length=1, max_length=2)] = Field(
        ("affected",), description="Whether floods share the bug. With both, either will do."
    )
    floods_over: ShapeField | None = Field(None, description="The squares that a 0 opens, if not those that it counts.")
    unless: tuple[Name, ...] = Field((), description="Earlier bugs that are named instead, when they fit too.")
    rare: bool = Field(False, description="Not named on the evidence of an explosion alone.")
    say: Text

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.changes_game or self.total or self.floods_over):
            raise ValueError("a bug needs at least one of board, clue, rules, total and floods_over")
        return self


class CheckExample(Section):
    """A position, a layout or a log, with the checks and bugs that must, and must not, be named for it."""

    about: Text | None = None
    board: Text | None = Field(None, description="A position, as rows of board text.")
    layout: Text | None = Field(None, description="Rows of numbers, with * for each mine.")
    log: Annotated[str, Field(max_length=limits.RULE_FILE_BYTES)] | None = Field(None, description="A game log.")
    total: int | None = Field(None, ge=0)
    rules: tuple[Name, ...] = Field((), description="Built-in variants.")
    copies: int | None = Field(None, ge=1, le=1_000, description="Tests the fairness of so many copies of the log.")
    fires: tuple[Name, ...] = ()
    never: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if [self.board, self.layout, self.log].count(None) != 2:
            raise ValueError("give exactly one of board, layout and log")
        if not (self.fires or self.never):
            raise ValueError("an example needs `fires`, `never` or both")
        return self


@dataclass(frozen=True)
class Check:
    spec: CheckSpec
    when: Expression
    squares: Expression | None
    say: tuple[str | Expression, ...]


@lru_cache(maxsize=512)
def compile_check(spec: CheckSpec) -> Check:
    language = language_of(spec.each)
    squares = None if spec.squares is None else language.parse(spec.squares)
    return Check(spec, language.parse(spec.when), squares, language.template(spec.say))
