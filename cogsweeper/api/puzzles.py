"""Making puzzles, and taking up those that a designer has written."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from pydantic import PrivateAttr

from cogsweeper import limits
from cogsweeper.api.games import random_seed
from cogsweeper.api.reading import Tell, beside, content_of
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, nearest, option, quoted
from cogsweeper.files import source_name
from cogsweeper.formats.read_any import Reading, ReadOptions, layout_in, read_boards
from cogsweeper.formats.writers import write_layout, write_position
from cogsweeper.game.dealer import TotalError, require_dealable
from cogsweeper.game.levels import parse_level
from cogsweeper.game.playback import opened_game
from cogsweeper.progress import progress
from cogsweeper.puzzles.making import PuzzleRequest, make_puzzle
from cogsweeper.rulebook.language import LanguageName, load_language
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulecheck.soundness import require_sound
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import DIFFICULTIES, Step, difficulty_of

__all__ = ["DIFFICULTIES", "USUAL_LEVEL", "Puzzle", "Puzzles", "generate", "puzzles_in", "seeds"]

USUAL_LEVEL = "8x8/20"


class Puzzle(Result):
    format: Literal[1] = 1
    level: str
    rules: list[str]
    seed: int | str | None
    """None for one that was read from a file."""
    difficulty: str
    """That of its hardest step."""
    minimal: bool
    played: bool
    """Whether more numbers show as squares are probed. Its text is then a layout, which gives the mines away."""
    text: str
    """Board text that stands alone."""
    mines: list[str]
    steps: list[Step]
    """The worked solution."""
    _layout: Layout = PrivateAttr()

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str | None:
        return self.position._repr_html_()

    @property
    def about(self) -> str:
        """One line that says what it is, and how to make it again."""
        words = self.position.wording
        return words.plural(
            "sheet.about.played" if self.played else "sheet.about.paper",
            len(self.position.clues),
            seed=self.seed,
            kind=" ".join([self.level, *self.rules]),
            grade=words.say(f"sheet.grade.{self.difficulty}"),
        )

    @property
    def position(self) -> Position:
        """The puzzle as it is set."""
        return self._layout.start()

    @property
    def solution(self) -> Position:
        """The same, with every square revealed."""
        return self._layout.showing(self._layout.geometry.squares)

    @property
    def layout_text(self) -> str:
        """Board text that `play` can take, since it says where the mines are."""
        return write_layout(self._layout)


class Puzzles(Result):
    format: Literal[1] = 1
    puzzles: list[Puzzle]


def generate(
    level: str | None = None,
    rules: Reference | Iterable[Reference] = (),
    seed: int | str | None = None,
    *,
    difficulty: str | int | None = None,
    minimal: bool = False,
    played: bool = False,
    language: LanguageName = "en",
) -> Puzzle:
    """A puzzle with one solution. The same arguments and seed give the same puzzle.

    `difficulty` is easy, medium, hard or expert. With `minimal`, no number can be covered without losing the one
    solution. A `played` puzzle shows more numbers as squares are probed, and logic always finishes it. Its worked
    solution is in `language`.
    """
    size = parse_level(USUAL_LEVEL if level is None else str(level))
    rulebook = load_rules(as_references(rules), language=load_language(language))
    require_sound(rulebook)
    seed = random_seed() if seed is None else seed
    start = Position.untouched(make_grid(size.width, size.height, rulebook), size.mines, rulebook)
    if level is None:
        start = _with_workable_total(start)
    made = make_puzzle(PuzzleRequest(start, _grade(difficulty), minimal, played), random.Random(f"puzzle {seed}"))
    layout = made.layout
    puzzle = Puzzle(
        level=str(size._replace(mines=len(layout.mines))),
        rules=rulebook.names,
        seed=seed,
        difficulty=DIFFICULTIES[made.difficulty - 1],
        minimal=minimal,
        played=played,
        text=write_layout(layout) if played else write_position(layout.start()),
        mines=layout.geometry.names(layout.mines),
        steps=made.steps,
    )
    puzzle._layout = layout
    return puzzle


def puzzles_in(path: str, options: ReadOptions, tell: Tell) -> list[Puzzle]:
    """Each board of a file, solved and graded. One that logic cannot finish is refused."""
    name, puzzles = source_name(path), []
    for reading in read_boards(content_of(path), name, beside(path, options)):
        for note in reading.notes:
            tell(f"{name}: {note}")
        try:
            puzzles.append(_puzzle_of(reading))
        except InputError as error:
            raise error.within(name, reading.line) from None
    return puzzles


def _puzzle_of(reading: Reading) -> Puzzle:
    from cogsweeper.puzzles.solvable import check_no_guess, is_played

    layout = layout_in(reading, solve=True)
    if layout is None:
        raise InputError("a sheet needs a puzzle with exactly one solution; `cogsweeper check` shows what is wrong")
    report = check_no_guess(layout)
    if not report.no_guess:
        raise InputError(f"a sheet needs a puzzle that logic can finish. {report.verdict}")
    if layout.first is not None:
        layout = replace(layout, first=None, opened=opened_game(layout).position.uncovered)
    grid, played = layout.geometry.grid("a sheet"), is_played(layout)
    puzzle = Puzzle(
        level=f"{grid.width}x{grid.height}" + (f"/{len(layout.mines)}" if layout.tells_total else ""),
        rules=layout.rules.names,
        seed=None,
        difficulty=DIFFICULTIES[difficulty_of(report.steps) - 1],
        minimal=False,
        played=played,
        text=write_layout(layout) if played else write_position(layout.start()),
        mines=grid.names(layout.mines),
        steps=report.steps,
    )
    puzzle._layout = layout
    return puzzle


def seeds(seed: int | None, count: int) -> Iterator[int]:
    """One for each of several puzzles, so that any of them can be made again by itself."""
    if not 1 <= count <= limits.PUZZLES:
        raise InputError(f"{option('count')} must be from 1 to {limits.PUZZLES:,}, not {count}")
    first = random_seed() if seed is None else seed
    with progress("Making puzzles", count) as advance:
        for each in range(first, first + count):
            yield each
            advance()


def _with_workable_total(start: Position) -> Position:
    try:
        require_dealable(start)
    except TotalError as error:
        if error.total is None:
            raise
        return replace(start, total=error.total)
    return start


def _grade(difficulty: str | int | None) -> int | None:
    if difficulty is None:
        return None
    word = str(difficulty).strip().lower()
    for grade, name in enumerate(DIFFICULTIES, 1):
        if word in (name, str(grade)):
            return grade
    choices = ", ".join(DIFFICULTIES)
    raise InputError(f"{option('difficulty')} is one of {choices}, not {quoted(word)}.{nearest(word, DIFFICULTIES)}")
