"""The part of a rule file that changes the game: the board, what clues mean, and the rules that layouts obey."""

from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator, Field

from cogsweeper import limits
from cogsweeper.rulebook.base import Section, deferred
from cogsweeper.rulebook.board import BoardSpec as BoardSpec
from cogsweeper.rulebook.clue import KIND_NAME, KindSpec
from cogsweeper.rulebook.clue import ClueSpec as ClueSpec

if TYPE_CHECKING:
    from cogsweeper.rulebook.rule_specs import RuleSpec
    from cogsweeper.rulebook.unknowns import UnknownSpec
else:
    RuleSpec = deferred("rule_specs", "RuleSpec")
    UnknownSpec = deferred("unknowns", "UnknownSpec")

UNKNOWN_NAME = r"[a-z][a-z0-9_]{0,23}"


_Kind = Annotated[KindSpec, BeforeValidator(lambda value: value, json_schema_input_type=str | KindSpec)]
"""A bare name stands for `like: NAME`, and editors must know that."""


class VariantSpec(Section):
    """The part of a rule file that changes the game. Traces and logs carry it, so that they stand alone."""

    name: Annotated[str, Field(max_length=80)] = Field(
        "", description="The name that steps cite. By default it is the name of the file."
    )
    board: BoardSpec | None = Field(None, description="The shape of the board.")
    clue: ClueSpec | None = Field(None, description="What a bare number means.")
    clues: dict[Annotated[str, Field(pattern=f"^{KIND_NAME}$")], _Kind] | None = Field(
        None, max_length=limits.RULES_PER_FILE, description="Further kinds of clue, which a board writes as `3:name`."
    )
    unknowns: dict[Annotated[str, Field(pattern=f"^{UNKNOWN_NAME}$")], UnknownSpec] | None = Field(
        None, max_length=limits.RULES_PER_FILE, description="What is hidden besides the mines, by name."
    )
    rules: tuple[RuleSpec, ...] = Field(
        (), max_length=limits.RULES_PER_FILE, description="The rules that the mines obey."
    )

    @property
    def changes_game(self) -> bool:
        return bool(self.board or self.clue or self.clues or self.unknowns or self.rules)
