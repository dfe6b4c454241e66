"""The Make section: puzzles with one solution."""

from typing import TYPE_CHECKING

from cogsweeper.api.puzzle_orders import PuzzleOrder, make_puzzles
from cogsweeper.app.messages import Reply, Request
from cogsweeper.pages.notes import note_in_words

if TYPE_CHECKING:
    from cogsweeper.api.puzzles import Puzzle
    from cogsweeper.rulebook.wording import Wording


def make(order: PuzzleOrder, words: "Wording") -> Reply:
    """All but `trouble` is for the browser to store. It sends the `order` again to have them in another language."""
    from cogsweeper.pages.puzzle_sheet import sheet_page

    made = make_puzzles(order, words.language)
    return {
        "puzzles": [_card(puzzle, words) for puzzle in made.puzzles],
        "sheet": sheet_page(made.puzzles),
        "order": made.order.model_dump(mode="json"),
        "language": words.language.code,
        "trouble": note_in_words(str(made.failure or ""), words),
    }


def _card(puzzle: "Puzzle", words: "Wording") -> Reply:
    from cogsweeper.pages.puzzle_sheet import paper_board, task_of

    return {
        "about": puzzle.about,
        "name": f"puzzle-{puzzle.seed}",
        "task": words.paragraph(task_of(puzzle)),
        "text": puzzle.text,
        "layout": puzzle.layout_text,
        "board": paper_board(puzzle),
        "solved": paper_board(puzzle, solved=True),
        "steps": [step.text for step in puzzle.steps],
    }


REQUESTS = {"puzzles/make": Request(PuzzleOrder, make)}
