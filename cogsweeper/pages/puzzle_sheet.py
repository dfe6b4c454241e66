"""Puzzles to print: each in black on white with its rules, and then the worked solutions on pages of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from cogsweeper.api.puzzles import Puzzle
from cogsweeper.board.cells import Mark
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.pages.outlines import bounds, middle, outlines_of, room_in
from cogsweeper.pages.rendering import render, styles


class Tile(NamedTuple):
    points: str
    middle: tuple[float, float]
    room: float
    text: str
    is_mine: bool
    is_given: bool
    name: str
    """Written in it where rows and columns cannot give it."""


def sheet_page(puzzles: Sequence[Puzzle]) -> str:
    entries = [
        {
            "puzzle": puzzle,
            "task": task_of(puzzle),
            "board": paper_board(puzzle),
            "solved": paper_board(puzzle, solved=True),
        }
        for puzzle in puzzles
    ]
    return str(render("puzzle_sheet.html", entries=entries, style=styles("puzzle_sheet")))


def task_of(puzzle: Puzzle) -> list[str]:
    """What a solver needs to be told."""
    position = puzzle.position
    rules = position.rules
    goal = "Find the mines." if position.total is None else f"Find the {counted(position.total, 'mine')}."
    meanings = [*rules.clue_variants.values(), *(kind.say.strip() for kind in rules.kinds.values() if kind.say)]
    if rules.clue.counts_mines and rules.clue.over in ("king", "hex"):
        meanings.append("A number counts the mines in the squares that touch it.")
    sentences = [goal, *meanings, *map(rules.quote, rules.rules)]
    if not rules.clue.covered:
        sentences.append("A square with a number is safe.")
    if position.uncovered.difference(position.clues):
        sentences.append("A shaded square with no number is safe.")
    sentences += _clues_off_the_squares(position)
    if puzzle.played:
        sentences.append("This one is for playing: most squares show a number once they are proven safe.")
    return [f"{sentence.rstrip('.')}." for sentence in dict.fromkeys(sentences)]


def _clues_off_the_squares(position: Position) -> Iterator[str]:
    grid = position.geometry.grid("a sheet")
    for clue in map(position.clue, position.clues):
        if clue.place >= grid.size:
            squares = "" if grid.line(clue.name) else f" ({', '.join(grid.names(clue.looks_at))})"
            yield f"The clue for {clue.name}{squares} is {clue.text}."


def paper_board(puzzle: Puzzle, solved: bool = False) -> Markup:
    position = puzzle.solution if solved else puzzle.position
    grid = position.geometry.grid("a sheet")
    outlines, given = outlines_of(grid), puzzle.position.uncovered.union(puzzle.position.clues)
    tiles = [
        Tile(
            " ".join(f"{x:.3f},{y:.3f}" for x, y in outline),
            middle(outline),
            room_in(outline),
            _text(position, square),
            position.cells[square] is Mark.MINE,
            square in given,
            grid.name(square) if grid.outlines else "",
        )
        for square, outline in outlines.items()
    ]
    left, top, right, bottom = bounds([point for outline in outlines.values() for point in outline])
    labels: dict[str, tuple[float, float]] = {}
    for square in () if grid.outlines else outlines:
        (column, row), (x, y) = grid.xy(square), middle(outlines[square])
        labels.setdefault(column_name(column), (x, top - 0.3))
        labels.setdefault(str(row + 1), (left - 0.35, y))
    box = left - 0.7, top - 0.6, right - left + 0.8, bottom - top + 0.7
    return render("puzzle_board.html", tiles=tiles, labels=labels, box=box, solved=solved)


def _text(position: Position, square: int) -> str:
    return position.clue(square).text if square in position.clues else ""
