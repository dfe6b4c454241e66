"""The Make section: puzzles with one solution."""

from typing import Literal

from pydantic import Field

from cogsweeper import limits
from cogsweeper.app.messages import Message, Reply, Request, RuleChoice, Word
from cogsweeper.app.rules import references_of
from cogsweeper.errors import InputError
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.steps import DIFFICULTIES


class PuzzleOrder(Message):
    level: Word = "8x8/20"
    rules: RuleChoice = RuleChoice()
    difficulty: Word | None = None
    kind: Literal["paper", "minimal", "played"] = "paper"
    seed: int | None = None
    count: int = Field(1, ge=1, le=limits.APP_PUZZLES)


def make(order: PuzzleOrder) -> Reply:
    from cogsweeper.api.puzzles import generate, seeds
    from cogsweeper.pages.puzzle_sheet import paper_board, sheet_page, task_of

    rules = references_of(order.rules)
    load_rules(rules, folder=None)  # Refuses a name that is not built in, which `generate` would take for a path.
    minimal, played = order.kind == "minimal", order.kind == "played"
    puzzles, trouble = [], ""
    try:
        for seed in seeds(order.seed, order.count):
            puzzles.append(
                generate(order.level, rules, seed, difficulty=order.difficulty, minimal=minimal, played=played)
            )
    except InputError as error:
        if not puzzles:
            raise
        trouble = str(error)
    shown = [
        {
            "about": puzzle.about,
            "name": f"puzzle-{puzzle.seed}",
            "task": " ".join(task_of(puzzle)),
            "text": puzzle.text,
            "layout": puzzle.layout_text,
            "board": paper_board(puzzle),
            "solved": paper_board(puzzle, solved=True),
            "steps": [step.text for step in puzzle.steps],
        }
        for puzzle in puzzles
    ]
    return {"puzzles": shown, "sheet": sheet_page(puzzles), "trouble": trouble}


def page_values() -> dict[str, object]:
    return {"difficulties": DIFFICULTIES}


REQUESTS = {"puzzles/make": Request(PuzzleOrder, make)}
