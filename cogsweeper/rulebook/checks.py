"""Checks and known bugs, written as data: what an audit looks for, and what it then says."""

import ast
from collections.abc import Mapping, Sized
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from cogsweeper import limits
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.engines import Engine
from cogsweeper.rulebook.expressions import ARITHMETIC, Expression, Function, Kind, Vocabulary, gaps, tree_of
from cogsweeper.rulebook.shapes import ShapeField
from cogsweeper.rulebook.variant import VariantSpec

Subject = Literal["game", "report", "move", "conflict", "end", "layout", "number", "rule", "flag", "clash", "test"]
"""The kinds of thing that a check can be run on."""


def _names(*, sets: str = "", numbers: str = "", texts: str = "", conditions: str = "") -> dict[str, Kind]:
    """The type of each name that an expression may use. Each argument lists the names of one type, with spaces."""
    by_kind: dict[Kind, str] = {"set": sets, "number": numbers, "text": texts, "condition": conditions}
    return {name: kind for kind, names in by_kind.items() for name in names.split()}


@lru_cache(maxsize=1024)
def names_used(expression: str) -> frozenset[str]:
    """The names of values and functions in a well-formed expression."""
    return frozenset(node.id for node in ast.walk(tree_of(expression)) if isinstance(node, ast.Name))


def _plural(squares: Sized, for_one: str, for_several: str) -> str:
    """The word that agrees with the number of squares, as in `plural(mines, 'is', 'are')`."""
    return for_one if len(squares) == 1 else for_several


_OF_ANY_BOARD = _names(sets="board edge covered flags", numbers="total mines_a_square", conditions="has_total")
_OF_ANY_LINE = _OF_ANY_BOARD | _names(numbers="line", texts="promise won_by state", conditions="floods")
_OF_A_REPORT = _names(
    sets="square", numbers="number least most since", texts="shows showed", conditions="is_number was_open"
)
_OF_A_MOVE = _names(
    sets="square opened exploded shown_mines aimed due allowed promised passed_over",
    numbers="time",
    texts="type shows state_before",
    conditions="first fits shows_clear on_flag takes_flags usual_floods",
)
_OF_A_NUMBER = _names(
    sets="square mines near", numbers="number", texts="shows should_show", conditions="is_right counts_mines"
)
NAMES: dict[Subject, dict[str, Kind]] = {
    "game": _OF_ANY_LINE,
    "report": _OF_ANY_LINE | _OF_A_REPORT,
    "move": _OF_ANY_LINE | _OF_A_MOVE,
    "conflict": _OF_ANY_BOARD | _names(sets="clues", texts="argument", conditions="uses_total"),
    "end": _OF_ANY_LINE | _names(sets="exploded passed_over", texts="result"),
    "layout": _OF_ANY_BOARD | _names(sets="mines listed_twice opened shown_mines first promised", numbers="mine_count"),
    "number": _OF_ANY_BOARD | _OF_A_NUMBER,
    "rule": _OF_ANY_BOARD | _names(sets="mines breaches", texts="variant rule where", conditions="holds"),
    "flag": _OF_ANY_BOARD | _names(sets="square mines", conditions="has_layout"),
    "clash": _OF_ANY_BOARD | _names(sets="clashing", texts="argument"),
    "test": _names(numbers="p level", texts="name about band observed expected chance"),
}
"""What a check can ask about each kind of subject. docs/reference/checks.md says what each name means."""

# A function that is given no code here needs the board or the reader's language, so the subject supplies it.
_FUNCTIONS = {
    **ARITHMETIC,
    "size": Function(("set",), "number", len),
    "plural": Function(("set", "text", "text"), "text", _plural),
    "counted": Function(("number", "text"), "text"),
    "in_words": Function(("text",), "text"),
}
_BOARD_FUNCTIONS = {name: Function(("set",), "set") for name in ("around", "row", "column")}
_PROOF_FUNCTIONS = {
    "proven_safe": Function(("set",), "set"),
    "proven_mines": Function(("set",), "set"),
    "proof": Function(("set",), "text"),
}


def vocabulary_of(subject: Subject) -> Vocabulary:
    """The names and functions that the expressions of a check on this subject may use."""
    functions = dict(_FUNCTIONS)
    if subject != "test":
        functions |= _BOARD_FUNCTIONS
    if subject in ("move", "flag"):
        functions |= _PROOF_FUNCTIONS
    return Vocabulary(NAMES[subject], functions)


class SentenceCase(Section):
    """A whole sentence for one case of a check. Unlike a choice inside a gap, it can be translated."""

    when: Text
    say: Text


class CheckSpec(Section):
    name: Name = Field(description="A check with the name of a built-in one replaces it.")
    each: Subject = Field(description="What the check is run on.")
    when: Text = Field("true", description="The condition under which there is something to report.")
    unless: tuple[Name, ...] = Field((), description="Earlier checks that say the same better, on the same line.")
    kind: Name | None = Field(None, description="The finding's kind, if not the check's name.")
    blame: Literal["game", "player"] = Field(
        "game", description="A finding that blames the `player` leaves the game consistent."
    )
    squares: Text | None = Field(None, description="The squares to mark.")
    say: Text = Field(description="The finding's text, with an expression in each pair of braces.")
    say_instead: tuple[SentenceCase, ...] = Field(
        (), description="Cases, each with `when` and `say`. The first that holds replaces `say`."
    )

    @field_validator("when", "squares", "say")
    @classmethod
    def _is_well_formed(cls, text: str | None, info: ValidationInfo) -> str | None:
        """Refuses an expression that is malformed, or that uses a name which the check's subject lacks."""
        if text is None or "each" not in info.data:
            return text
        vocabulary = vocabulary_of(info.data["each"])
        if info.field_name == "say":
            vocabulary.template(text)
        elif info.field_name == "when":
            vocabulary.parse(text, "condition")
        else:
            vocabulary.parse(text, "set")
        return text

    @field_validator("say_instead")
    @classmethod
    def _cases_are_well_formed(cls, cases: tuple[SentenceCase, ...], info: ValidationInfo) -> tuple[SentenceCase, ...]:
        """Refuses a case whose condition or gaps are malformed, or use a name which the check's subject lacks."""
        if "each" in info.data:
            vocabulary = vocabulary_of(info.data["each"])
            for case in cases:
                vocabulary.parse(case.when, "condition")
                vocabulary.template(case.say)
        return cases


class BugSpec(VariantSpec):
    """A known way for an engine to go wrong: the variant that it plays by mistake."""

    name: Name = Field(description="The name of the cause.")
    total: Literal["fewer", "more"] | None = Field(None, description="How the mines dealt differ from the total.")
    flood: Annotated[tuple[Literal["affected", "spared"], ...], Field(min_length=1, max_length=2)] = Field(
        ("affected",), description="Whether floods are `affected` by the bug or `spared`. With both, either will do."
    )
    floods_over: ShapeField | None = Field(None, description="The squares that a 0 opens, if not those that it counts.")
    unless: tuple[Name, ...] = Field((), description="Earlier bugs that are named instead, when they fit too.")
    rare: bool = Field(False, description="Not named on the evidence of an explosion alone.")
    say: Text = Field(description="A clause that says what the engine does.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.changes_game or self.total or self.floods_over):
            raise ValueError("a bug needs at least one of board, clue, rules, total and floods_over")
        return self


class CheckExample(Section):
    """A position, a layout or a log, with the checks and bugs that must, and must not, be named for it."""

    about: Text | None = Field(None, description="What the example shows.")
    board: Text | None = Field(None, description="A position, as rows of board text.")
    layout: Text | None = Field(None, description="Rows of numbers, with `*` for each mine.")
    log: Annotated[str, Field(max_length=limits.RULE_FILE_BYTES)] | None = Field(None, description="A game log.")
    total: int | None = Field(None, ge=0, description="The total of mines.")
    rules: tuple[Name, ...] = Field((), description="Built-in variants.")
    engine: Engine | None = Field(None, description="How the engine that wrote the log differs from an ordinary one.")
    copies: int | None = Field(None, ge=1, le=1_000, description="Tests the fairness of so many copies of the log.")
    fires: tuple[Name, ...] = Field((), description="The checks and bugs that must be named.")
    never: tuple[Name, ...] = Field((), description="The checks and bugs that must not be named.")

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        """Refuses an example with no input or several, or that expects nothing."""
        if sum(text is not None for text in (self.board, self.layout, self.log)) != 1:
            raise ValueError("give exactly one of board, layout and log")
        if not (self.fires or self.never):
            raise ValueError("an example needs `fires`, `never` or both")
        return self


@dataclass(frozen=True)
class CheckSentence:
    """One thing that a check may say."""

    when: Expression
    text: str
    """As the rule file has it, on one line, with its gaps unfilled. That is also the key of its translations."""
    gaps: Mapping[str, Expression]
    """What fills each gap, by the text between its braces."""


@dataclass(frozen=True)
class Check:
    """A check whose expressions are ready to be evaluated."""

    spec: CheckSpec
    when: Expression
    squares: Expression | None
    sentences: tuple[CheckSentence, ...]
    """The first whose condition holds is said. That of the last always holds."""
    names: frozenset[str]
    """All that its expressions ask about the subject."""


@lru_cache(maxsize=512)
def compile_check(spec: CheckSpec) -> Check:
    """Parse the expressions of a check from a rule file."""
    vocabulary = vocabulary_of(spec.each)
    sentences = []
    for case in (*spec.say_instead, SentenceCase(when="true", say=spec.say)):
        text = " ".join(case.say.split())
        fillings = {gap: vocabulary.parse(gap) for gap in gaps(text)}
        sentences.append(CheckSentence(vocabulary.parse(case.when), text, fillings))
    squares = None if spec.squares is None else vocabulary.parse(spec.squares)
    expressions = [spec.when, spec.squares or "true", *(case.when for case in spec.say_instead)]
    expressions += [gap for sentence in sentences for gap in sentence.gaps]
    names = frozenset(name for expression in expressions for name in names_used(expression))
    return Check(spec, vocabulary.parse(spec.when), squares, tuple(sentences), names)
