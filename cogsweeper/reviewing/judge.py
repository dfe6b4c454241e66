"""The verdict on each move, from what the player could see before it."""

from collections.abc import Iterable
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import Move, shown_value
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing import words
from cogsweeper.reviewing.knowable import Knowable, joint_risk, outlook_of
from cogsweeper.reviewing.models import Alternative, Hesitation, ReviewedMove
from cogsweeper.trace.record import record_of
from cogsweeper.trace.steps import Step

_PAUSE_CANDIDATES = 8
_NEARBY = 3  # squares away from a move


class Judge:
    """Follows a game: `judge` each move, then `advance` past it."""

    def __init__(self, start: Position, promise: FirstProbe, layout: frozenset[int] | None) -> None:
        self._start, self._promise, self._grid = start, promise, start.geometry.grid("a game")
        self._layout = layout
        """Used only to say whether a flag that could not be proved was right."""
        self._reader = ClueReader(self._grid, start.rules.clue)
        self._cells = list(start.cells)
        self._position: Position | None = start
        self._outlook, self._is_current = Knowable(), False
        self._has_begun = False
        self._work_left = limits.REVIEW_WORK

    @property
    def ran_out(self) -> bool:
        return self._work_left < 0

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = replace(self._start, cells=tuple(self._cells))
        return self._position

    def advance(self, changes: dict[int, Cell]) -> None:
        for square, cell in changes.items():
            if self._cells[square] not in HIDDEN:
                self._outlook, self._is_current = Knowable(), False  # what was proved from this square is void
            elif cell not in HIDDEN:
                self._is_current, self._has_begun = False, True
            self._cells[square] = cell
        self._position = None

    def judge(self, number: int, move: Move, changes: dict[int, Cell], detailed: bool, given: bool) -> ReviewedMove:
        """A `detailed` move has its odds and its proof even if it is sound. A `given` one was not the player's."""
        square = self._grid.find(move.square)
        targets = self._chord_targets(square, changes) if move.type == "chord" else [square]
        opens = move.type in ("probe", "chord")
        judged = ReviewedMove(
            number=number,
            type=move.type,
            square=self._grid.name(square),
            verdict="undecided",
            targets=self._grid.names(targets),
            shown={self._grid.name(changed): shown_value(cell) for changed, cell in changes.items()},
            exploded=opens and any(changes.get(target) is Mark.MINE for target in targets),
            time=move.time,
        )
        # What was certain stays certain, so a sound move in a long game needs no new count.
        settled = self._outlook.safe if opens else self._outlook.mines
        outlook = self._outlook if not detailed and (given or settled.issuperset(targets)) else self._current_outlook()
        if opens and (given or not self._has_begun):
            judged.verdict = "first"
            judged.mine_probability = outlook.risk(square) if self._promise == "any" and not given else 0.0
        elif opens:
            self._judge_opening(judged, targets, outlook, detailed)
        else:
            self._judge_flag(judged, square, outlook, detailed)
        if detailed or judged.steps:
            judged.odds = outlook.odds_record(self.position)
        if judged.steps:
            judged.position, judged.pattern = record_of(self.position), words.pattern_name(judged.steps)
        judged.text = words.verdict_text(judged, given, outlook.possible, outlook.error is not None)
        return judged

    def hesitation(self, number: int, seconds: float) -> Hesitation:
        """What was waiting to be seen in the present position."""
        outlook = self._current_outlook()
        steps = self._proof(None) if outlook.safe else []
        flags = self._grid.names(self.position.flags)
        others = set(outlook.safe).difference(self.position.flags)
        # A forgotten wrong flag would be the answer to every pause, and hide what the player was looking at.
        if steps and others and set(steps[-1].safe) <= set(flags):
            chains = (self._proof([square]) for square in sorted(others)[:_PAUSE_CANDIDATES])
            steps = min(filter(None, chains), key=len, default=steps)
        text = words.waiting(steps, flags, outlook.complete)
        return Hesitation(move=number, seconds=seconds, steps=steps, text=text)

    def _current_outlook(self) -> Knowable:
        if not self._is_current:
            self._outlook = outlook_of(self.position) if self._afford() else self._what_still_holds()
            self._is_current = not self.ran_out
        return self._outlook

    def _what_still_holds(self) -> Knowable:
        return Knowable(self._outlook.safe, self._outlook.mines)

    def _afford(self) -> bool:
        self._work_left -= self._grid.size
        return not self.ran_out

    def _chord_targets(self, square: int, changes: dict[int, Cell]) -> list[int]:
        around = [other for other in self._reader.looks_at(square) if self._cells[other] is Mark.COVERED]
        return around or list(changes)

    def _judge_opening(self, judged: ReviewedMove, targets: list[int], outlook: Knowable, detailed: bool) -> None:
        if any(self._cells[target] not in HIDDEN for target in targets):
            return
        if outlook.safe.issuperset(targets):
            judged.verdict, judged.mine_probability = "proven", 0.0
            judged.steps = self._proof(targets) if detailed else []
        elif mines := outlook.mines.intersection(targets):
            judged.verdict, judged.mine_probability = "proven_mine", 1.0
            judged.steps = self._proof(mines)
        elif outlook.odds or outlook.complete:
            judged.mine_probability = joint_risk(self.position, outlook, targets)
            if outlook.complete:
                self._judge_guess(judged, outlook)

    def _judge_guess(self, judged: ReviewedMove, outlook: Knowable) -> None:
        if outlook.safe:
            judged.verdict, judged.steps = "needless_guess", self._proof(None)
            safe = [square for step in judged.steps for square in step.safe] or self._grid.names(outlook.safe)
            unflagged = (name for name in safe if self._cells[self._grid.find(name)] is not Mark.FLAG)
            judged.best = Alternative(square=next(unflagged, safe[0]), mine_probability=0.0)
            return
        judged.verdict = "forced_guess"
        guess = choose_guess(self.position, outlook.odds, outlook.error is None) if outlook.odds else None
        if guess is not None:
            judged.best = Alternative(square=guess.square, mine_probability=guess.mine_probability, text=guess.text)

    def _judge_flag(self, judged: ReviewedMove, square: int, outlook: Knowable, detailed: bool) -> None:
        judged.mine_probability = outlook.risk(square)
        if judged.type == "unflag":
            judged.verdict = "unflag"
        elif square in outlook.mines:
            judged.verdict, judged.steps = "proven", self._proof([square]) if detailed else []
        elif square in outlook.safe:
            judged.verdict, judged.steps = "wrong_flag", self._proof([square])
        elif outlook.possible and self._layout is not None and square not in self._layout:
            judged.verdict = "wrong_flag"
        elif outlook.complete:
            judged.verdict = "unproven_flag"

    def _proof(self, goals: Iterable[int] | None) -> list[Step]:
        """Of the `goals`, or else of the plainest safe square."""
        if not self._afford():
            return []
        if goals is None:
            return prove(self.position, until_safe=True).steps
        wanted = sorted(goals)
        return self._nearby_proof(wanted) or prove(self.position, wanted).steps

    def _nearby_proof(self, goals: list[int]) -> list[Step]:
        """Most moves follow from single clues close by, and finding that takes no look at the rest of the board."""
        if not self._start.rules.is_plain:
            return []
        near = set(goals)
        for _ in range(_NEARBY):
            near.update(*map(self._grid.neighbours, near))
        cells: list[Cell] = [cell if isinstance(cell, Mark) else Mark.BLANK for cell in self._cells]
        for square in near:
            cells[square] = self._cells[square]
        nearby = replace(self._start, cells=tuple(cells), total=None)
        steps = prove(nearby, goals, engines=frozenset({"zero", "binary"})).steps
        proved = {name for step in steps for name in (*step.safe, *step.mines)}
        return steps if proved.issuperset(self._grid.names(goals)) else []
