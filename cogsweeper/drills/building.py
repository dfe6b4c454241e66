"""Making drills. A game is played on, easiest move first, until the one move left is the one that is wanted."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.drills import guesses
from cogsweeper.drills.easiest_deduction import Need, need_of, way_round
from cogsweeper.drills.models import BEST_GUESS, FIFTY_FIFTY, Drill, Goal
from cogsweeper.errors import OverBudgetError
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.reviewing.models import SINGLE_CLUE
from cogsweeper.reviewing.player_knowledge import Insight
from cogsweeper.reviewing.report_models import Moment
from cogsweeper.rulebook import patterns
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import position_of
from cogsweeper.trace.steps import DIFFICULTIES

_WIDTH, _HEIGHT, _DENSITY = 9, 8, 0.2
_PLAIN_DEALS = 10
_WIDEST_TURNED = 12  # a wider board stood on end would not fit a screen
_GUESS_TESTS = {FIFTY_FIFTY: guesses.hides_a_fifty_fifty, BEST_GUESS: guesses.has_a_best_guess}

Wanted = Callable[[Need], bool]


class _Board:
    """A layout being cleared. Mines that are known are shown."""

    def __init__(self, position: Position, mines: frozenset[int], shows_numbers: bool = True) -> None:
        self.position, self.mines, self.insight = position, mines, Insight(position)
        self._shows_numbers = shows_numbers

    def reveal(self, squares: list[int]) -> None:
        around = self.position.geometry.neighbours
        changes: dict[int, int | Mark] = {}
        for square in squares:
            if square not in changes and self.position.cells[square] in HIDDEN:
                number = len(self.mines.intersection(around(square))) if self._shows_numbers else Mark.BLANK
                changes[square] = Mark.MINE if square in self.mines else number
                if changes[square] == 0:
                    squares += around(square)
        self._show(changes)

    def _show(self, changes: dict[int, int | Mark]) -> None:
        self.position = self.position.showing(changes)
        self.insight.advance(changes)

    def take_single_clues(self) -> None:
        follows = self.insight.follows
        while easy := [each for each in self.position.covered if follows([each], each in self.mines)]:
            self.reveal(easy)

    def play_until(self, wanted: Wanted) -> Need | None:
        """Returns what is wanted as soon as there is no way round it; None once nothing is certain."""
        while True:
            self.take_single_clues()
            need = need_of(self.position, is_rough=True)
            if need and wanted(need):
                need = need_of(self.position)
            if need is None:
                return None
            move = way_round(self.position, need) if wanted(need) else need
            if move is None:
                return need
            find = self.position.geometry.find
            if move is need or self._shows_numbers:
                self.reveal([*map(find, move.safe + move.mines)])
            else:
                self._show({find(clue): Mark.BLANK for clue in move.clues if clue not in need.clues})


def dealt_drill(topic: str, rng: random.Random) -> Drill:
    """`topic` is a pattern, a difficulty, or one of `GUESS_TOPICS`."""
    spec = next((spec for spec in CLASSIC.patterns if spec.name == topic), None)
    unnatural = None
    for deal in range(limits.DRILL_DEALS):
        # A whole game gives the most natural board, but most patterns are too rare to wait for.
        planted = spec if spec and spec.mines_left is None and deal >= _PLAIN_DEALS else None
        board = _planted(planted, rng) if planted else _dealt(rng)
        if drill := next(_drills_on(board, topic, rng, may_peek=planted is None), None):
            if any("0" in row for row in drill.rows):
                return drill
            unnatural = drill
        if unnatural and deal > 3 * _PLAIN_DEALS:
            return unnatural
    if spec is None:
        raise OverBudgetError(f"no position that needs {topic} was found within the work allowed")
    return turned(as_drawn(spec, rng), rng.randrange(len(SYMMETRIES)))


def own_drill(moment: Moment, origin: str, rng: random.Random) -> Drill | None:
    """The player's position with the easier moves made. None if they would settle the pattern too."""
    if moment.position is None or moment.position.variants or not moment.position.rows:
        return None
    seen = position_of(moment.position)
    position = seen.showing(dict.fromkeys(seen.covered, Mark.COVERED))
    mines = fitting_layout(position) if position.geometry.size <= limits.DRILL_SQUARES else None
    if mines is None:
        return None
    board = _Board(position, mines)
    if moment.pattern is None:
        board.take_single_clues()
        is_fair = need_of(board.position) is None and win_chances(board.position) is not None
        return _drill(board.position, BEST_GUESS, "guess", origin) if is_fair else None
    if moment.pattern == SINGLE_CLUE:
        board.reveal([flag for flag in seen.flags if board.insight.follows([flag], True)])
        need = need_of(board.position)
    else:
        clues = {clue for step in moment.steps if step.id == moment.key_step for clue in step.clues}
        # Where other numbers would give the answer away, they are left out.
        for shows_numbers in (True, False):
            board = _Board(position, mines, shows_numbers)
            if need := board.play_until(lambda need: need.pattern == moment.pattern and bool(clues & {*need.clues})):
                break
    return _needing(board.position, need, rng, origin) if need and need.pattern == moment.pattern else None


def turned(drill: Drill, times: int) -> Drill:
    """One of the board's turns and mirror images, which differs from the one for `times` less one."""
    width, height = len(drill.rows[0]), len(drill.rows)
    turns = [turn for turn in SYMMETRIES if width <= _WIDEST_TURNED or width == height or turn(1, 0)[0]]
    turns.sort(key=lambda turn: (turn(1, 2) != (1, 2), turn(1, 2)))
    turn = turns[times % len(turns)]
    cells = {turn(x, y): cell for y, row in enumerate(drill.rows) for x, cell in enumerate(row)}
    across, down = (sorted(set(axis)) for axis in zip(*cells, strict=True))
    return drill.model_copy(update={"rows": ["".join(cells[x, y] for x in across) for y in down]})


def _drills_on(board: _Board, topic: str, rng: random.Random, may_peek: bool) -> Iterator[Drill]:
    """Where logic ends, a `may_peek` game goes on with a lucky guess."""

    def wanted(need: Need) -> bool:
        return topic in (need.pattern, DIFFICULTIES[need.steps[0].difficulty - 1])

    while safe := [square for square in board.position.covered if square not in board.mines]:
        if topic in (SINGLE_CLUE, DIFFICULTIES[0]):
            need = need_of(board.position, is_rough=True) if len(safe) < 0.6 * board.position.geometry.size else None
            if need and need.pattern == SINGLE_CLUE:
                yield _needing(board.position, need, rng)
            board.take_single_clues()
        elif need := board.play_until(wanted):
            yield _needing(board.position, need, rng)
        elif topic in _GUESS_TESTS and _GUESS_TESTS[topic](board.position):
            yield _drill(board.position, topic, "guess")
        if not may_peek:
            return
        board.reveal([rng.choice(safe)])


def _dealt(rng: random.Random) -> _Board:
    grid = Grid(_WIDTH, _HEIGHT)
    first = rng.randrange(grid.size)
    room = sorted(set(grid.squares) - {first, *grid.neighbours(first)})
    mines = frozenset(rng.sample(room, round(_DENSITY * grid.size)))
    board = _Board(Position.untouched(grid, len(mines)), mines)
    board.reveal([first])
    return board


def _planted(spec: PatternSpec, rng: random.Random) -> _Board:
    """A random layout round the pattern, whose uncovered side may lie off the board."""
    grid, picture = Grid(_WIDTH, _HEIGHT), turned(as_drawn(spec, rng), rng.randrange(len(SYMMETRIES))).known
    small = picture.geometry.grid("a pattern")
    inside = [small.xy(square) for square in small.squares if picture.cells[square] is not Mark.BLANK]
    left, top = (
        rng.randint(-min(axis), side - 1 - max(axis))
        for axis, side in zip(zip(*inside, strict=True), (_WIDTH, _HEIGHT), strict=True)
    )
    place = {square: grid.at(small.xy(square)[0] + left, small.xy(square)[1] + top) for square in small.squares}
    own_mines = fitting_layout(replace(picture, total=None)) or frozenset()
    clear = {near for clue in picture.clues for near in grid.neighbours(place[clue] or 0)} - set(place.values())
    # Behind the numbers lies an opening, as in a real game, wherever the pattern's own mines leave room for one.
    hidden = {place[square] for square in picture.covered}
    zeros = [square for square in clear if hidden.isdisjoint(grid.neighbours(square))]
    taken = {*clear, *place.values(), *(near for zero in zeros for near in grid.neighbours(zero))}
    free = [square for square in grid.squares if square not in taken]
    mines = {place[square] or 0 for square in own_mines} | {square for square in free if rng.random() < _DENSITY}
    board = _Board(Position.untouched(grid, len(mines)), frozenset(mines))
    shown = (place[square] for square in small.squares if picture.cells[square] not in HIDDEN)
    board.reveal([*sorted(clear), *(square for square in shown if square is not None)])
    return board


def as_drawn(spec: PatternSpec, rng: random.Random) -> Drill:
    """The pattern by itself, among squares that show no number."""
    symbols = spec.symbols
    looks = dict.fromkeys((patterns.SAFE, patterns.MINE, patterns.ANYTHING), "#") | {patterns.CLEAR: "_"}
    width, height = (max(axis) + 1 for axis in zip(*symbols, strict=True))
    rows = ["".join(looks.get(symbols[x, y], symbols[x, y]) for x in range(width)) for y in range(height)]
    goals: dict[str, Goal] = {patterns.SAFE: "safe", patterns.MINE: "mine"}
    goal = rng.choice([goal for symbol, goal in goals.items() if symbol in symbols.values()])
    total = None if spec.mines_left is None else spec.mines_left + "".join(rows).count(Mark.FLAG)
    return Drill(topic=spec.name, goal=goal, rows=rows, mines=total)


def _needing(position: Position, need: Need, rng: random.Random, origin: str | None = None) -> Drill:
    goal: Goal = "safe" if need.safe and (not need.mines or rng.random() < 0.6) else "mine"
    return _drill(position, need.pattern, goal, origin)


def _drill(position: Position, topic: str, goal: Goal, origin: str | None = None) -> Drill:
    rows = [line.replace(Mark.MINE, Mark.FLAG) for line in position.lines()]
    return Drill(topic=topic, goal=goal, rows=rows, mines=position.total, origin=origin)
