"""Making puzzles, and taking up those that a designer has written."""

import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field, PrivateAttr

from cogsweeper import limits
from cogsweeper.api.converting import Converted, convert
from cogsweeper.api.games import new_game, random_seed
from cogsweeper.api.positions import Place
from cogsweeper.api.reading import Tell, beside, content_of
from cogsweeper.board.geometry import Grid, make_grid
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, RuleWarning, nearest, option, quoted
from cogsweeper.files import source_name
from cogsweeper.formats.read_any import Reading, ReadOptions, layout_in, read_boards
from cogsweeper.formats.writers import write_layout, write_position
from cogsweeper.game.dealer import with_workable_total
from cogsweeper.game.levels import parse_level
from cogsweeper.game.playback import opened_game
from cogsweeper.progress import progress
from cogsweeper.puzzles.effects import require_rules_apply
from cogsweeper.puzzles.making import PuzzleRequest, make_puzzle
from cogsweeper.rulebook.cautions import missing_says
from cogsweeper.rulebook.language import LanguageName, load_language
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulecheck.soundness import require_sound
from cogsweeper.solver.effort import effort_of
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import DIFFICULTIES, Step, difficulty_of

__all__ = ["DIFFICULTIES", "USUAL_LEVEL", "Puzzle", "Puzzles", "generate", "puzzles_in", "seeds"]

USUAL_LEVEL = "8x8/20"
USUAL_NO_GUESS_LEVEL = "beginner"


class Puzzle(Result):
    """A puzzle with its worked solution."""

    format: Literal[1] = 1
    level: str
    rules: list[str]
    seed: int | str | None
    """Null for one that was read from a file."""
    difficulty: str
    """The difficulty of its hardest step."""
    minimal: bool
    """Whether it was made so that no clue is spare."""
    played: bool
    """Whether more numbers show as squares are probed. Its text is then a layout, which gives the mines away."""
    first: str | None = None
    """For an ordinary layout that needs no guess, the first probe, from which its steps start."""
    text: str
    """Board text that stands alone."""
    mines: list[str]
    """The mines of the solution."""
    unknowns: list[str] = Field(default_factory=list)
    """The values of a variant's unknowns that the solution settles, such as `second(C2)` or `number(A)=3`."""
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
        kind = " ".join([self.level, *self.rules])
        grade = words.say(f"sheet.grade.{self.difficulty}")
        if self.first is not None:
            return words.say("sheet.about.no_guess", seed=self.seed, kind=kind, grade=grade, first=self.first)
        key = "sheet.about.played" if self.played else "sheet.about.paper"
        return words.plural(key, len(self.position.clues), seed=self.seed, kind=kind, grade=grade)

    @property
    def position(self) -> Position:
        """The puzzle as it is set."""
        return self._layout.start() if self.first is None else opened_game(self._layout).position

    @property
    def solution(self) -> Position:
        """The same, with every square revealed."""
        return self._layout.showing(self._layout.geometry.squares)

    @property
    def further_mines(self) -> dict[str, int]:
        """By square, how many mines it holds besides its first, where it holds any."""
        unknowns = self._layout.geometry.unknowns
        options = [unknowns.options[each] for each in filter(is_counted, self._layout.chosen)] if unknowns else []
        return Counter(option.unknown.place for option in options)

    @property
    def layout_text(self) -> str:
        """Board text that `play` can take, since it says where the mines are."""
        return write_layout(self._layout)

    def written_as(self, to: str | None) -> Converted:
        """Its layout in one of the formats that `convert` writes."""
        return convert(Reading(self._layout, "layout", rules=self._layout.rules), to, ReadOptions())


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
    no_guess: bool = False,
    first: Place | None = None,
    language: LanguageName = "en",
) -> Puzzle:
    """A puzzle with one solution. The same arguments and seed give the same puzzle.

    `difficulty` is easy, medium, hard or expert. With `minimal`, no number can be covered without losing the one
    solution. A `played` puzzle shows more numbers as squares are probed, and logic always finishes it. Its worked
    solution is in `language`.

    With `no_guess` it is an ordinary layout instead, which logic finishes from the `first` probe, or from the middle.
    """
    seed = random_seed() if seed is None else seed
    if no_guess and (minimal or played):
        other = option("minimal" if minimal else "played", True)
        raise InputError(f"{option('no_guess', True)} deals an ordinary board, so it cannot go with {other}")
    if no_guess:
        chosen_level = USUAL_NO_GUESS_LEVEL if level is None else level
        with effort_of(seed):
            return _no_guess_board(chosen_level, as_references(rules), seed, first, _grade(difficulty), language)
    if first is not None:
        raise InputError(f"a puzzle has no first probe; {option('first')} goes with {option('no_guess', True)}")
    size = parse_level(USUAL_LEVEL if level is None else str(level))
    rulebook = _rules_for_players(as_references(rules), language)
    start = Position.untouched(make_grid(size.width, size.height, rulebook), size.mines, rulebook)
    with effort_of(seed):
        if level is None:
            start = with_workable_total(start)
        request = PuzzleRequest(start, _grade(difficulty), minimal, played)
        made = make_puzzle(request, random.Random(f"puzzle {seed}"))
    layout = made.layout
    puzzle = Puzzle(
        level=str(size._replace(mines=layout.mine_count)),
        rules=rulebook.names,
        seed=seed,
        difficulty=DIFFICULTIES[made.difficulty - 1],
        minimal=minimal,
        played=played,
        text=write_layout(layout) if played else write_position(layout.start()),
        mines=layout.geometry.names(layout.mines),
        unknowns=_settled_unknowns(layout, made.steps),
        steps=made.steps,
    )
    puzzle._layout = layout
    return puzzle


def _rules_for_players(references: Sequence[Reference], language: LanguageName) -> Rulebook:
    """The rules of a puzzle that is to be handed out. A warning asks for each `say` that its players would miss."""
    rules = load_rules(references, language=load_language(language))
    require_sound(rules)
    for source in rules.sources:
        for request in missing_says(source):
            warnings.warn(str(request), RuleWarning, stacklevel=1)
    return rules


def _settled_unknowns(layout: Layout, steps: Iterable[Step]) -> list[str]:
    """The names of a layout's further mines, and of the other values of its unknowns that these steps prove."""
    proven = {layout.geometry.index_of(name) for step in steps for name in step.chosen}
    return layout.geometry.names(proven.union(filter(is_counted, layout.chosen)))


def _no_guess_board(
    level: str,
    rules: Sequence[Reference],
    seed: int | str,
    first: Place | None,
    difficulty: int | None,
    language: LanguageName,
) -> Puzzle:
    """The first board of this difficulty, if one is asked for.

    Unless it has named kinds of clue, it is the board that `play` deals for the same seed.
    """
    from cogsweeper.puzzles.solvable import check_no_guess

    size = parse_level(str(level))
    rulebook = _rules_for_players(rules, language)
    start = Position.untouched(make_grid(size.width, size.height, rulebook), size.mines, rulebook)
    require_rules_apply(start)
    tries = 1 if difficulty is None else limits.PUZZLE_TRIES
    for attempt in range(tries):
        own_seed = f"{seed} {attempt}" if attempt else seed
        if rulebook.kinds:
            layout = _no_guess_layout_with_kinds(start, own_seed, first)
        else:
            layout = _no_guess_layout(level, rules, own_seed, first, language)
        steps = check_no_guess(layout).steps
        if difficulty in (None, difficulty_of(steps)):
            break
    else:
        raise InputError(f"none of {tries} such boards had that difficulty; try another, or change the level")
    puzzle = Puzzle(
        level=str(size),
        rules=layout.rules.names,
        seed=seed,
        difficulty=DIFFICULTIES[difficulty_of(steps) - 1],
        minimal=False,
        played=True,
        first=None if layout.first is None else layout.geometry.name(layout.first),
        text=write_layout(layout),
        mines=layout.geometry.names(layout.mines),
        unknowns=_settled_unknowns(layout, steps),
        steps=steps,
    )
    puzzle._layout = layout
    return puzzle


def _no_guess_layout(
    level: str, rules: Sequence[Reference], seed: int | str, first: Place | None, language: LanguageName
) -> Layout:
    """A layout with its first probe or, under rules where one probe is never enough, with a few squares open."""
    game = new_game(level, seed, rules, "safe", no_guess=True, language=language)
    if game.layout is not None:
        if first is not None:
            raise InputError(
                f"under these rules one probe is never enough to start from; leave out {option('first')}, "
                "and the board will start with a few squares open"
            )
        return game.layout
    square = _first_square(game.grid, first)
    game.apply("probe", square)
    assert game.layout is not None
    return replace(game.layout, first=square)


def _no_guess_layout_with_kinds(start: Position, seed: int | str, first: Place | None) -> Layout:
    from cogsweeper.puzzles.no_guess_kinds import layout_with_kinds

    square = _first_square(start.geometry.grid("a game"), first)
    return layout_with_kinds(start, square, first is not None, random.Random(f"deal {seed}"))


def _first_square(grid: Grid, first: Place | None) -> int:
    """The square that was named for the first probe, or else the middle one."""
    if first is not None:
        return grid.find(first)
    middle = grid.at(grid.width // 2, grid.height // 2)
    return grid.squares[len(grid.squares) // 2] if middle is None else middle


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
    """The puzzle that a file holds, solved and graded. Raises InputError unless logic can finish it."""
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
        level=f"{grid.width}x{grid.height}" + (f"/{layout.mine_count}" if layout.tells_total else ""),
        rules=layout.rules.names,
        seed=None,
        difficulty=DIFFICULTIES[difficulty_of(report.steps) - 1],
        minimal=False,
        played=played,
        text=write_layout(layout) if played else write_position(layout.start()),
        mines=grid.names(layout.mines),
        unknowns=_settled_unknowns(layout, report.steps),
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


def _grade(difficulty: str | int | None) -> int | None:
    """The number, from 1 to 4, of a difficulty that is given by name or by number. None stays None."""
    if difficulty is None:
        return None
    word = str(difficulty).strip().lower()
    for grade, name in enumerate(DIFFICULTIES, 1):
        if word in (name, str(grade)):
            return grade
    choices = ", ".join(DIFFICULTIES)
    raise InputError(f"{option('difficulty')} is one of {choices}, not {quoted(word)}.{nearest(word, DIFFICULTIES)}")
