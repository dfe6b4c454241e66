"""Making several puzzles to one order, under rules that open no file on disk."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.rule_choices import RuleChoice, chosen_rules, references_of
from cogsweeper.errors import InputError
from cogsweeper.rulebook.language import Language

if TYPE_CHECKING:
    from cogsweeper.api.puzzles import Puzzle


class PuzzleOrder(PlainData):
    """The settings for making some puzzles."""

    level: Word = "8x8/20"
    rules: RuleChoice = RuleChoice()
    difficulty: Word | None = None
    kind: Literal["paper", "minimal", "played"] = "paper"
    seed: int | None = None
    count: int = Field(1, ge=1, le=limits.APP_PUZZLES)


class MadePuzzles(NamedTuple):
    puzzles: list["Puzzle"]
    order: PuzzleOrder
    """The order that makes just these puzzles again, in any language."""
    failure: InputError | None
    """Why there are fewer than were ordered."""


def make_puzzles(order: PuzzleOrder, language: Language) -> MadePuzzles:
    """The puzzles of an order, up to the first that cannot be made. Raises InputError if that is the very first."""
    from cogsweeper.api.puzzles import generate, seeds

    chosen_rules(order.rules)  # Refuses a name that is not built in, which `generate` would take for a path.
    puzzles = []
    failure = None
    try:
        for seed in seeds(order.seed, order.count):
            puzzle = generate(
                order.level,
                references_of(order.rules),
                seed,
                difficulty=order.difficulty,
                minimal=order.kind == "minimal",
                played=order.kind == "played",
                language=language,
            )
            puzzles.append(puzzle)
    except InputError as error:
        if not puzzles:
            raise
        failure = error
    repeat = order.model_copy(update={"seed": puzzles[0].seed, "count": len(puzzles)})
    return MadePuzzles(puzzles, repeat, failure)
