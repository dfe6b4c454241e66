"""Making new drills: from a random game, from a layout with the pattern planted, or from the pattern's picture."""

import random
from dataclasses import replace

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.drills import guesses
from cogsweeper.drills.clearing import DrillBoard
from cogsweeper.drills.easiest_deduction import easiest_move
from cogsweeper.drills.models import BEST_GUESS, FIFTY_FIFTY, Drill, Goal
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.levels import Level
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE
from cogsweeper.rulebook import patterns
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.steps import DIFFICULTIES

MOST_DEALS = 80  # boards tried for one drill
_DEALS_BEFORE_PLANTING = 10  # A whole game gives the most natural board, but most patterns are too rare to wait for.
_DEALS_FOR_AN_OPENING = 30  # After these, a board with no 0 on it will do, though it looks less like a real game.
_USUAL_LEVEL = Level(9, 8, 14)
_DENSITY = 0.2  # round a planted pattern
_SAFE_SQUARES_LEFT = 0.6  # of the board, at most, in a drill on single clues
_WIDEST_TURNED = 12  # a wider board stood on end would not fit a screen
_SUITS_GUESS_TOPIC = {FIFTY_FIFTY: guesses.hides_a_fifty_fifty, BEST_GUESS: guesses.has_a_best_guess}
_COVERED_SYMBOLS = (patterns.SAFE, patterns.MINE, patterns.ANYTHING)
_GOAL_OF_SYMBOL: dict[str, Goal] = {patterns.SAFE: "safe", patterns.MINE: "mine"}


def dealt_drill(topic: str, rng: random.Random, level: Level | None = None) -> Drill:
    """A new, random drill on a pattern, a difficulty, or one of `GUESS_TOPICS`.

    With a `level` it has just that size and total, and InputError is raised if no such drill is found.
    """
    spec = next((spec for spec in CLASSIC.patterns if spec.name == topic), None)
    size = level or _USUAL_LEVEL
    # A larger board offers more chances in each game, and costs more to play.
    games = _DEALS_BEFORE_PLANTING * _USUAL_LEVEL.width * _USUAL_LEVEL.height // (size.width * size.height)
    deals_before_planting = min(games, _DEALS_BEFORE_PLANTING)
    without_opening = None
    for deal in range(MOST_DEALS):
        if spec and spec.mines_left is None and deal >= deals_before_planting:
            board = _board_with_pattern(spec, rng, level)
            drill = _drill_here(board, topic, rng) if board else None
        else:
            drill = _drill_in_game(_random_board(rng, size), topic, rng)
        if drill and any("0" in row for row in drill.rows):
            return drill
        without_opening = drill or without_opening
        if without_opening and deal > _DEALS_FOR_AN_OPENING:
            return without_opening
    if level is not None:
        raise InputError(f"no drill on {topic} was found at the level {level} within the work allowed; try another")
    if spec is None:
        raise OverBudgetError(f"no position that needs {topic} was found within the work allowed")
    return _picture_turned_at_random(spec, rng)


def as_drawn(spec: PatternSpec, rng: random.Random) -> Drill:
    """A drill that is just a pattern's picture, among squares that show no number."""
    symbols = spec.symbols
    board_text = dict.fromkeys(_COVERED_SYMBOLS, "#") | {patterns.CLEAR: "_"}
    width = max(x for x, _ in symbols) + 1
    height = max(y for _, y in symbols) + 1
    rows = ["".join(board_text.get(symbols[x, y], symbols[x, y]) for x in range(width)) for y in range(height)]
    goal = rng.choice([goal for symbol, goal in _GOAL_OF_SYMBOL.items() if symbol in symbols.values()])
    total = None if spec.mines_left is None else spec.mines_left + "".join(rows).count(Mark.FLAG)
    return Drill(topic=spec.name, goal=goal, rows=rows, mines=total)


def turned(drill: Drill, index: int) -> Drill:
    """A drill with its board turned or mirrored. An `index` of 0 leaves it as it is, and each next one differs."""
    width = len(drill.rows[0])
    height = len(drill.rows)
    symmetries = list(SYMMETRIES)
    if width > _WIDEST_TURNED and width != height:
        # Keep those that leave a step along a row as a step along a row.
        symmetries = [symmetry for symmetry in symmetries if symmetry(1, 0)[0] != 0]
    # Each symmetry takes the point (1, 2) somewhere else, so that gives them an order, with the identity first.
    symmetries.sort(key=lambda symmetry: (symmetry(1, 2) != (1, 2), symmetry(1, 2)))
    symmetry = symmetries[index % len(symmetries)]
    cells = {symmetry(x, y): cell for y, row in enumerate(drill.rows) for x, cell in enumerate(row)}
    columns = sorted({x for x, _ in cells})
    rows = sorted({y for _, y in cells})
    changes: dict[str, object] = {"rows": ["".join(cells[x, y] for x in columns) for y in rows]}
    if drill.square and (place := coordinates(drill.square)):
        x, y = symmetry(*place)
        changes["square"] = Grid(len(columns), len(rows)).name(rows.index(y) * len(columns) + columns.index(x))
    return drill.model_copy(update=changes)


def _picture_turned_at_random(spec: PatternSpec, rng: random.Random) -> Drill:
    return turned(as_drawn(spec, rng), rng.randrange(len(SYMMETRIES)))


def _drill_in_game(board: DrillBoard, topic: str, rng: random.Random) -> Drill | None:
    """The first drill on a topic that comes up as a board is played to its end, with a lucky guess where logic ends."""
    while safe := _covered_safe_squares(board):
        if drill := _drill_here(board, topic, rng):
            return drill
        board.reveal([rng.choice(safe)])
    return None


def _drill_here(board: DrillBoard, topic: str, rng: random.Random) -> Drill | None:
    """Make certain moves on a board until its position is a drill on the topic. None if logic ends before that."""
    safe_count = len(_covered_safe_squares(board))
    if safe_count == 0:
        return None
    if topic in (SINGLE_CLUE, DIFFICULTIES[0]):
        is_well_begun = safe_count < _SAFE_SQUARES_LEFT * board.position.geometry.size
        move = easiest_move(board.position, quickly=True) if is_well_begun else None
        if move and move.pattern == SINGLE_CLUE:
            return board.drill_for(move, rng)
        board.play_single_clues()
        return None
    if move := board.play_until(lambda move: topic in (move.pattern, move.difficulty)):
        return board.drill_for(move, rng)
    if topic in _SUITS_GUESS_TOPIC and _SUITS_GUESS_TOPIC[topic](board.position):
        return board.drill(topic, "guess")
    return None


def _covered_safe_squares(board: DrillBoard) -> list[int]:
    return [square for square in board.position.covered if square not in board.mines]


def _random_board(rng: random.Random, level: Level) -> DrillBoard:
    """A random layout, after a first probe that opens an area if the mines leave room for one."""
    grid = Grid(level.width, level.height)
    first = rng.randrange(grid.size)
    may_be_mines = sorted(set(grid.squares) - {first, *grid.neighbours(first)})
    if len(may_be_mines) < level.mines:
        may_be_mines = sorted(set(grid.squares) - {first})
    mines = frozenset(rng.sample(may_be_mines, level.mines))
    board = DrillBoard(Position.untouched(grid, len(mines)), mines)
    board.reveal([first])
    return board


def _board_with_pattern(spec: PatternSpec, rng: random.Random, level: Level | None) -> DrillBoard | None:
    """A random layout with a pattern planted in it, and the pattern's numbers uncovered.

    None if the pattern, as it was turned and placed, does not suit the `level`.
    """
    size = level or _USUAL_LEVEL
    grid = Grid(size.width, size.height)
    picture = _picture_turned_at_random(spec, rng).known
    placed = _placed_at_random(picture, grid, rng)
    if placed is None:
        return None
    under_picture = set(placed.values())
    pattern_mines = {placed[square] for square in fitting_layout(replace(picture, total=None)) or ()}
    pattern_covered = {placed[square] for square in picture.covered}
    # The numbers must count nothing outside the picture, so their other neighbours are safe.
    beside_numbers = {near for clue in picture.clues for near in grid.neighbours(placed[clue])} - under_picture
    # Behind the numbers lies an opening, as in a real game, wherever the pattern's own squares leave room for one.
    zeros = [square for square in beside_numbers if pattern_covered.isdisjoint(grid.neighbours(square))]
    beside_zeros = {near for zero in zeros for near in grid.neighbours(zero)}
    decided = under_picture | beside_numbers | beside_zeros
    room = [square for square in grid.squares if square not in decided]
    if level is None:
        other_mines = {square for square in room if rng.random() < _DENSITY}
    elif 0 <= level.mines - len(pattern_mines) <= len(room):
        other_mines = set(rng.sample(room, level.mines - len(pattern_mines)))
    else:
        return None
    mines = frozenset(pattern_mines | other_mines)
    board = DrillBoard(Position.untouched(grid, len(mines)), mines)
    pattern_uncovered = [on_board for square, on_board in placed.items() if picture.cells[square] not in HIDDEN]
    board.reveal([*sorted(beside_numbers), *pattern_uncovered])
    return board


def _placed_at_random(picture: Position, grid: Grid, rng: random.Random) -> dict[int, int] | None:
    """Put a pattern's picture somewhere on a grid, and return the grid's square for each of the picture's.

    Only its blank squares may lie off the grid, and those that do are left out. None if the grid is too small.
    """
    picture_grid = picture.geometry.grid("a pattern")
    points = {square: picture_grid.xy(square) for square in picture_grid.squares}
    must_fit = [point for square, point in points.items() if picture.cells[square] is not Mark.BLANK]
    columns = [x for x, _ in must_fit]
    rows = [y for _, y in must_fit]
    if max(columns) - min(columns) >= grid.width or max(rows) - min(rows) >= grid.height:
        return None
    left = rng.randint(-min(columns), grid.width - 1 - max(columns))
    top = rng.randint(-min(rows), grid.height - 1 - max(rows))
    placed = {square: grid.at(x + left, y + top) for square, (x, y) in points.items()}
    return {square: on_grid for square, on_grid in placed.items() if on_grid is not None}
