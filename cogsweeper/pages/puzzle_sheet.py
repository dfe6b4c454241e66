"""Puzzles to print: each in black on white with its rules, and then the worked solutions on pages of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from cogsweeper.api.puzzles import Puzzle
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.pages.polygons import Box, Point, bounds, room_in
from cogsweeper.pages.rendering import render, styles
from cogsweeper.pages.scene import Scene, SceneSquare, scene_of
from cogsweeper.rulebook.clue import REGION_KIND
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.statement import statement_of

# These lengths are in squares.
_LETTER_HEIGHT = 0.56
_TEXT_WIDTH = 1.35  # the height of a clue's letters times their number, at most
_WIDER_LETTER = 0.9  # by this much of a digit, at most
_MINE_RADIUS = 0.26
_LARGEST_SCALE = 1.2  # of what a wide square holds, against a plain one
_ROOM_FOR_LABELS = 0.7
_ROOM_ROUND_A_CLUE = 0.4
_BETWEEN_NUMBERS = 0.7  # of a list in the margin
_MARGIN = 0.1


class PaperSquare(NamedTuple):
    square: SceneSquare
    is_mine: bool
    is_given: bool
    """Whether the puzzle shows it from the start."""
    room: float
    """The width of the space inside it."""
    further_mines: int
    """Those that a mined square holds besides its first."""

    @property
    def font_size(self) -> float:
        """That of its clue, which is smaller for a long clue and for a narrow square."""
        clue = self.square.clue
        width = len(clue) + _WIDER_LETTER * sum(map(str.isalpha, clue))
        return min(_LETTER_HEIGHT, _TEXT_WIDTH / width) * min(self.room, _LARGEST_SCALE)

    @property
    def mine_radius(self) -> float:
        return _MINE_RADIUS * min(self.room, _LARGEST_SCALE)


class MarginText(NamedTuple):
    """One piece of a clue beside the board, by its centre."""

    text: str
    at: Point


class SheetEntry(NamedTuple):
    puzzle: Puzzle
    task: list[str]
    board: Markup
    solved_board: Markup


def sheet_page(puzzles: Sequence[Puzzle]) -> str:
    """A page of one or more puzzles, in the language of the first."""
    entries = [
        SheetEntry(puzzle, task_of(puzzle), paper_board(puzzle), paper_board(puzzle, solved=True)) for puzzle in puzzles
    ]
    return str(render("puzzle_sheet.html", puzzles[0].position.wording, entries=entries, style=styles("puzzle_sheet")))


def task_of(puzzle: Puzzle) -> list[str]:
    """The sentences that a solver needs: the goal, what the clues mean, the rules, and the clues off the squares."""
    position = puzzle.position
    rules, words = position.rules, position.wording
    if position.total is None:
        sentences = [words.say("sheet.task.find_all")]
    else:
        sentences = [words.say("sheet.task.find", mines=words.counted(position.total, "mine"))]
    solution = puzzle.solution
    on_squares = [clue for clue in map(solution.clue, solution.clues) if clue.on_square]
    kinds = {clue.kind_name for clue in on_squares}
    if "" in kinds and _leaves_numbers_untold(rules):
        key = "numbers" if rules.clue.counts_mines else "true_numbers"
        sentences.append(words.say(f"sheet.task.{key}" if len(kinds) == 1 else f"sheet.task.unmarked_{key}"))
    has_bare_regions = any(position.clue(place).kind_name == REGION_KIND for place in position.posted)
    if has_bare_regions and REGION_KIND not in rules.kinds:
        sentences.append(words.say("sheet.task.margin"))
    sentences += statement_of(rules)
    if on_squares and all(clue.place in solution.numbers for clue in on_squares):
        sentences.append(words.say("sheet.task.numbers_are_safe"))
    if position.uncovered.difference(position.clues):
        sentences.append(words.say("sheet.task.crosses_are_safe"))
    sentences += _clues_off_the_squares(position)
    if puzzle.played:
        sentences.append(words.say("sheet.task.played"))
    return [words.sentence(sentence) for sentence in dict.fromkeys(sentences)]


def _leaves_numbers_untold(rules: Rulebook) -> bool:
    """Whether a bare number starts from a count of the mines next to it, which the rules take for granted."""
    clue = rules.clue
    return clue.read == "sum" and not clue.value and clue.over in ("king", "hex") and not clue.transposed


def paper_board(puzzle: Puzzle, solved: bool = False) -> Markup:
    """The puzzle, or its solution, as an SVG element in black, white and grey."""
    start = puzzle.position
    scene = scene_of(puzzle.solution if solved else start)
    given = set(start.geometry.names(start.uncovered.union(start.clues)))
    further_mines = puzzle.further_mines if solved else {}
    squares = []
    for square in scene.squares:
        is_mine = square.cell is Mark.MINE
        further = further_mines.get(square.name, 0)
        squares.append(PaperSquare(square, is_mine, square.name in given, room_in(square.outline), further))
    margin = list(_margin(scene))
    box = _view_box(scene, margin)
    return render(
        "puzzle_board.html", start.wording, scene=scene, squares=squares, margin=margin, box=box, solved=solved
    )


def _clues_off_the_squares(position: Position) -> Iterator[str]:
    """A sentence for the clue of each region, with its squares. The clue of a row or a column is drawn by its line."""
    words = position.wording
    grid = position.geometry.grid("a sheet")
    for clue in scene_of(position).region_clues:
        if not (clue.at and grid.line(clue.name)):
            squares = words.say("list.comma").join(clue.squares)
            yield words.say("sheet.task.region_clue", place=clue.title, squares=squares, clue=clue.text)


def _margin(scene: Scene) -> Iterator[MarginText]:
    """The clues beside the board. On a grid, the numbers of a list go on along their row, or down their column."""
    for clue in scene.region_clues:
        if clue.at is None:
            continue
        x, y = clue.at
        if scene.shape == "tiling":
            yield MarginText(clue.text, clue.at)
            continue
        is_a_row = clue.name.startswith("row ")
        for index, number in enumerate(clue.stacked):
            offset = index * _BETWEEN_NUMBERS
            yield MarginText(number, (x + offset, y) if is_a_row else (x, y + offset))


def _view_box(scene: Scene, margin: Sequence[MarginText]) -> Box:
    """The part of the plane that holds the squares, the labels of rows and columns, and the clues beside the board."""
    frame = scene.frame
    points: list[Point] = [*frame.corners, (frame.left - _ROOM_FOR_LABELS, frame.top - _ROOM_FOR_LABELS)]
    for text in margin:
        points += bounds([text.at]).grown(_ROOM_ROUND_A_CLUE).corners
    return bounds(points).grown(_MARGIN)
