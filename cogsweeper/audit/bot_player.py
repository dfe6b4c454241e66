"""Choosing the bot's moves in one game. Its reasons are worded afterwards, so a quiet bot makes the same moves."""

from collections import Counter, deque
from collections.abc import Iterable

from cogsweeper.agent.autoplay import Agent
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.exercises import Exerciser, Knowledge
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.game.log import MoveType

_REFLECTIONS = ((False, False), (True, False), (False, True), (True, True))
"""For game after game, whether its first probe is reflected from left to right, and from top to bottom."""
_IGNORED_PROBES_TO_GIVE_UP = 2


class BotPlayer:
    """Plays one game from what its auditor has been told."""

    def __init__(self, auditor: Auditor, explains: bool, games_before: int, tried: Counter[str]) -> None:
        """`tried` is what the bot's exercises remember from game to game."""
        self._auditor = auditor
        self._game = auditor.game
        self._words = self._game.start.wording
        self._explains = explains
        self._games_before = games_before
        header = self._game.header
        self._takes = header.moves_taken
        self._agent = Agent(header.first_probe, explains=False)
        self._exerciser = Exerciser(header.takes, games_before + 1, tried) if header.takes else None
        self._planned: deque[tuple[MoveType, int]] = deque()
        self._proven_safe: list[int] = []
        self._probes: Counter[int] = Counter()
        """How often each square was probed while it was covered and had no flag."""
        self._explained: dict[int, bool] = {}
        """For each square whose proof has been told, whether it is a mine."""
        self._remarks: list[str] = []

    def next_move(self) -> tuple[MoveType, int] | None:
        """The type and square of the next move in an unfinished game. None if the game has left nothing to try."""
        if not self._planned:
            self._plan()
        if not self._planned:
            return None
        move_type, square = self._planned.popleft()
        if move_type == "probe" and self._game.position.cells[square] is Mark.COVERED:
            self._probes[square] += 1
        return move_type, square

    def take_remarks(self) -> list[str]:
        """The reasons that have not been told yet."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def _plan(self) -> None:
        """Plan one or more moves, unless there are none to make."""
        if self._game.safe_squares_left <= 0:
            self._plan_last_flags()
        elif not self._auditor.is_possible:
            self._plan_hunch()
        else:
            self._plan_by_reasoning()

    def _plan_last_flags(self) -> None:
        """Flag what is still covered, in a game that uncovering every safe square has not won."""
        position = self._game.position
        unflagged = [square for square in position.covered if position.cells[square] is Mark.COVERED]
        if "flag" in self._takes and unflagged:
            self._planned.extend(("flag", square) for square in unflagged)
            self._remark("bot.last_flags")

    def _plan_hunch(self) -> None:
        squares = self._worth_probing(self._game.position.covered)
        if squares:
            square = _likeliest_safe(self._without_flags(), squares)
            self._plan_probe(square)
            self._remark("bot.hunch", square=self._game.grid.name(square))

    def _plan_by_reasoning(self) -> None:
        """Plan moves on squares that are proven safe, or else a guess."""
        self._update_proven_safe()
        if not self._proven_safe:
            turn = self._agent.turn(self._without_flags())
            if turn.guess:
                self._plan_guess(turn.probe[0], turn.guess.text)
                return
            self._proven_safe = turn.probe
        if not self._proven_safe:
            self._plan_hunch()
            return
        safe = self._worth_probing(self._proven_safe)
        if not safe:
            return
        if self._exerciser is None:
            self._explain(safe)
            self._plan_probe(safe[0])
            return

        known = Knowledge(self._game, safe, self._proven_mines())
        self._explain([*safe, *known.mines])
        exercise = self._exerciser.choose(known)
        if exercise is None:
            self._plan_probe(safe[0])
            return
        self._planned.extend(exercise.moves)
        self._remark(f"bot.exercise.{exercise.name}", square=self._game.grid.name(exercise.square))

    def _update_proven_safe(self) -> None:
        """Drop the squares that have been opened, and take any more that the auditor's own solver knows of."""
        self._proven_safe = list(filter(self._game.is_covered, self._proven_safe))
        following = self._auditor.following
        # Exercises need all that is known at each move. Plain probes are quicker if the list is used up first.
        if following and (self._exerciser or not self._proven_safe):
            self._proven_safe = list(dict.fromkeys([*following.safe_squares(), *self._proven_safe]))

    def _proven_mines(self) -> set[int]:
        """The covered squares that are known to be mines."""
        if len(self._proven_safe) == self._game.safe_squares_left:
            return set(self._game.position.covered).difference(self._proven_safe)
        following = self._auditor.following
        mines = self._agent.mines.union(following.mines() if following else ())
        return set(filter(self._game.is_covered, mines))

    def _plan_guess(self, square: int, reason: str) -> None:
        if self._should_reflect_first_probe():
            square = self._reflected(square)
            reason = self._words.say("bot.other_start", square=self._game.grid.name(square))
        if not self._worth_probing([square]):
            return
        self._plan_probe(square)
        if self._explains:
            self._remarks.append(reason)

    def _plan_probe(self, square: int) -> None:
        if self._game.position.cells[square] is Mark.FLAG:
            self._planned.append(("unflag", square))
        self._planned.append(("probe", square))

    def _worth_probing(self, squares: Iterable[int]) -> list[int]:
        """These squares, less those at which the game keeps ignoring probes, and those under a flag that must stay."""
        stuck = () if "unflag" in self._takes else self._game.position.flags
        return [each for each in squares if self._probes[each] < _IGNORED_PROBES_TO_GIVE_UP and each not in stuck]

    def _without_flags(self) -> Position:
        position = self._game.position
        return position.showing(dict.fromkeys(position.flags, Mark.COVERED)) if position.flags else position

    def _explain(self, certain: list[int]) -> None:
        """Tell the proofs of these squares, apart from what has been told already."""
        if not self._explains:
            return
        from cogsweeper.proof.prover import prove

        goals = [square for square in certain if square not in self._explained]
        if not goals:
            return
        told_mines = [square for square, is_mine in self._explained.items() if is_mine]
        position = self._without_flags().showing(dict.fromkeys(filter(self._game.is_covered, told_mines), Mark.MINE))
        find = self._game.grid.find
        for step in prove(position, goals).steps:
            concluded = {find(name): False for name in step.safe} | {find(name): True for name in step.mines}
            if concluded.keys() - self._explained.keys():
                self._remarks.append(step.text)
            self._explained |= concluded

    def _remark(self, key: str, **gaps: str) -> None:
        if self._explains:
            self._remarks.append(self._words.say(key, **gaps))

    def _should_reflect_first_probe(self) -> bool:
        """Whether this is the first move on a symmetrical board, in a game that is due to start somewhere else.

        A square that is always probed first never holds a mine, so a bug in counting a mine there would never show.
        """
        start = self._game.start
        is_symmetrical = not (start.rules.names or self._game.grid.holes or start.uncovered or start.posted)
        is_first_move = self._game.first_probe is None
        return is_first_move and is_symmetrical and self._games_before % len(_REFLECTIONS) != 0

    def _reflected(self, square: int) -> int:
        """The mirror image of a square. Successive games take the four reflections of the board in turn."""
        grid = self._game.grid
        left_to_right, top_to_bottom = _REFLECTIONS[self._games_before % len(_REFLECTIONS)]
        x, y = grid.xy(square)
        if left_to_right:
            x = grid.width - 1 - x
        if top_to_bottom:
            y = grid.height - 1 - y
        return y * grid.width + x


def _likeliest_safe(position: Position, squares: list[int]) -> int:
    """Which of these squares looks safest by each number alone, on a board whose numbers may contradict each other.

    It only has to keep a faulty game going, so that the game shows more numbers.
    """
    numbers_with_covered: list[tuple[int, list[int]]] = []
    mines: set[int] = set()
    for clue, number in position.numbers.items():
        covered = [other for other in position.geometry.neighbours(clue) if position.cells[other] is Mark.COVERED]
        if isinstance(number, int):
            numbers_with_covered.append((number, covered))
            if number >= len(covered):
                mines.update(covered)

    # Each number spreads the mines that it still needs evenly over its other covered neighbours.
    chances: dict[int, list[float]] = {}
    for number, covered in numbers_with_covered:
        undecided = [square for square in covered if square not in mines]
        still_needed = number - (len(covered) - len(undecided))
        for square in undecided:
            chances.setdefault(square, []).append(still_needed / len(undecided))
    density = (position.total or 0) / len(position.cells)

    def risk(square: int) -> float:
        """A rough chance of a mine: 0 if any number beside the square is satisfied, else the most that one gives it."""
        if square in mines:
            return 1.0
        by_each_number = chances.get(square, [density])
        return 0.0 if min(by_each_number) <= 0 else max(by_each_number)

    return min(squares, key=risk)
