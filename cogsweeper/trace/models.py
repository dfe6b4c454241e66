"""The results that commands print as JSON and the Python API returns."""

from importlib import import_module
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_serializer

from cogsweeper.rulebook.variant import VariantSpec


class Result(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Step(Result):
    """One conclusion, which follows from what it cites and from which squares are uncovered."""

    id: int
    kind: str
    pattern: str | None = None
    safe: list[str] = []
    mines: list[str] = []
    clues: list[str] = []
    after: list[int] = []
    uses_total: bool = False
    rules: list[str] = []
    text: str = ""
    shared: list[str] = []
    """The covered squares that the cited facts have in common."""
    run: int | None = None
    """The id of the first step, when a compound pattern names several."""

    @property
    def is_routine(self) -> bool:
        return self.run is None and self.kind in ("satisfied", "full", "clue")


class Odds(Result):
    method: Literal["exact", "estimate"]
    squares: dict[str, float]
    error: float | None = None
    """For an estimate, a 95% bound on the error of any one square."""
    layouts: int | None = None
    """How many layouts fit, where they were counted and the number has under 4,000 digits."""
    layouts_log10: float | None = None


class Guess(Result):
    square: str
    scope: Literal["local", "global"]
    mine_probability: float
    win_probability: float | None = None
    text: str


class Flags(Result):
    wrong: list[str] = []
    unproven: list[str] = []


class Finding(Result):
    kind: str
    squares: list[str] = []
    uses_total: bool = False
    line: int | None = None
    text: str
    rules: list[str] = []
    repairs: list[str] = []
    check: str | None = None
    """The name of the check that found it, which a rule file's `without` can switch off."""
    blame: Literal["game", "player"] = "game"


class GraphRecord(Result):
    nodes: list[str]
    edges: list[tuple[int, int]]
    cells: list[str]


class PositionRecord(Result):
    """A position with its rules written out, so that a trace can be checked with nothing else."""

    rows: list[str] = []
    graph: GraphRecord | None = None
    mines: int | None = None
    variants: list[VariantSpec] = []
    trust_flags: bool = False
    crop: bool = False

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec]) -> list[dict[str, Any]]:
        return [dump_variant(variant) for variant in variants]


class Explanation(Result):
    format: Literal[1] = 1
    consistent: bool = True
    complete: bool = True
    steps: list[Step] = []
    odds: Odds | None = None
    guess: Guess | None = None
    flags: Flags = Field(default_factory=Flags)
    findings: list[Finding] = []
    suspects: dict[str, float] | None = None
    notes: list[str] = []
    position: PositionRecord | None = None

    @property
    def safe(self) -> list[str]:
        return [square for step in self.steps for square in step.safe]

    @property
    def mines(self) -> list[str]:
        return [square for step in self.steps for square in step.mines]

    def _repr_html_(self) -> str | None:
        """For notebooks. The view is looked up by name, since this layer may not depend on it."""
        html: str | None = import_module("cogsweeper.pages.notebook").explanation_html(self)
        return html


def dump_variant(variant: VariantSpec) -> dict[str, Any]:
    """Only the keys that were written, since unset keys combine with other files and set ones clash."""
    return variant.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
