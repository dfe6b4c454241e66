"""A whole rule file."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from cogsweeper import limits
from cogsweeper.rulebook.base import Name, Section, Text, deferred
from cogsweeper.rulebook.deductions import DeductionSpec
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.variant import VariantSpec

if TYPE_CHECKING:
    from cogsweeper.rulebook.arguments import ArgumentSpec
    from cogsweeper.rulebook.checks import BugSpec, CheckExample, CheckSpec
    from cogsweeper.rulebook.engines import Engine, EngineBugSpec
    from cogsweeper.rulebook.guessing import GuessingSpec
else:
    ArgumentSpec = deferred("arguments", "ArgumentSpec")
    BugSpec = deferred("checks", "BugSpec")
    CheckExample = deferred("checks", "CheckExample")
    CheckSpec = deferred("checks", "CheckSpec")
    Engine = deferred("engines", "Engine")
    EngineBugSpec = deferred("engines", "EngineBugSpec")
    GuessingSpec = deferred("guessing", "GuessingSpec")

_Shown = Annotated[Text, WithJsonSchema({"type": ["integer", "string"]})]


class Example(Section):
    """A board with what must, and must not, be concluded on it."""

    about: Text | None = Field(None, description="What the example shows.")
    board: Text = Field(description="Rows of board text, on lines of their own or with `/` between them.")
    clues: dict[Name, _Shown] = Field({}, description="Clues off the squares, as in `row 1: 2` or `red: 2 in A1 B2`.")
    total: int | None = Field(None, ge=0, description="The total of mines, if the player is told it.")
    safe: tuple[Name, ...] = Field((), description="Squares that must be proven safe.")
    mines: tuple[Name, ...] = Field((), description="Squares that must be proven to be mines.")
    undecided: tuple[Name, ...] = Field((), description="Squares that must stay undecided.")
    unknowns: tuple[Name, ...] = Field(
        (), description="Values that steps must settle, such as `liar(C2)` or `number(A)=3`."
    )
    fires: tuple[Name, ...] = Field((), description="Deductions, patterns or variants that a step must use.")
    never: tuple[Name, ...] = Field((), description="Deductions, patterns or variants that no step may use.")
    impossible: bool = Field(False, description="No layout may fit the board.")


class RuleFile(VariantSpec):
    format: Literal[1] = Field(1, description="The version of the rule language.")
    about: Text | None = Field(None, description="One line that says what the file is for.")
    code: Name | None = Field(
        None, description="For a built-in variant, the short name by which it is published, such as `1Q`."
    )
    use: tuple[Text, ...] = Field(
        (), max_length=limits.RULE_FILES, description="Other rule files, by name or by path from this one."
    )
    deductions: tuple[DeductionSpec, ...] = Field(
        (), max_length=limits.DEDUCTIONS_PER_FILE, description="Reasoning about overlapping sets of squares."
    )
    patterns: tuple[PatternSpec, ...] = Field(
        (), max_length=limits.PATTERNS_PER_FILE, description="Named pictures of what some clues prove."
    )
    arguments: tuple[ArgumentSpec, ...] = Field(
        (), max_length=limits.DEDUCTIONS_PER_FILE, description="Limits and names for sums and parity arguments."
    )
    guessing: GuessingSpec | None = Field(None, description="The metrics that rank guesses, and how far to search.")
    checks: tuple[CheckSpec, ...] = Field(
        (), max_length=limits.CHECKS_PER_FILE, description="Conditions that `check` and `bot` report."
    )
    bugs: tuple[BugSpec, ...] = Field(
        (), max_length=limits.CHECKS_PER_FILE, description="Ways to miscount that may be named as the cause of faults."
    )
    engine: Engine | None = Field(None, description="How the engine under test differs from an ordinary one.")
    engine_bugs: tuple[EngineBugSpec, ...] = Field(
        (),
        max_length=limits.CHECKS_PER_FILE,
        description="Bugs in how moves work that may be named as the cause of faults.",
    )
    check_examples: tuple[CheckExample, ...] = Field(
        (),
        max_length=limits.PATTERNS_PER_FILE,
        description="Boards and logs on which `rules test` tries the checks and bugs.",
    )
    wording: dict[Name, Text] = Field({}, description="Replaces sentences of the built-in wording, by key.")
    without: tuple[Name, ...] = Field(
        (), description="Built-in deductions, patterns, metrics, checks, bugs or whole files to leave out."
    )
    examples: tuple[Example, ...] = Field(
        (),
        max_length=limits.PATTERNS_PER_FILE,
        description="Boards on which `rules test` tries the variant and the reasoning.",
    )

    def variant(self) -> VariantSpec:
        """The part of this file that changes the game, without its reasoning, checks or examples."""
        return VariantSpec(**{key: getattr(self, key) for key in VariantSpec.model_fields})

    def part_names(self) -> list[str]:
        """Everything in this file that `without` can name."""
        metrics = self.guessing.metrics if self.guessing else ()
        sections = (self.deductions, self.patterns, metrics, self.checks, self.bugs, self.engine_bugs)
        return [self.name, *(each.name for parts in sections for each in parts)]


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a rule file, with which an editor can check and complete one."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **RuleFile.model_json_schema()}
