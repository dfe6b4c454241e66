"""Checking a stored review: each position must be the one that the moves lead to, and each verdict must be proved."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from cogsweeper.board.cells import HIDDEN, Cell, Mark, parse_cell, parse_number
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.progress import progress
from cogsweeper.trace.record import PositionRecord, position_of, record_of
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.checker import StepChecker, check_board
from cogsweeper.verifier.guesses import is_forced
from cogsweeper.verifier.layouts import are_certain, has_layout
from cogsweeper.verifier.outcome import Outcome

_VERDICTS = {
    "probe": ("first", "proven", "forced_guess", "needless_guess", "proven_mine", "undecided"),
    "flag": ("proven", "unproven_flag", "wrong_flag", "undecided"),
    "unflag": ("unflag", "undecided"),
}
"""The verdicts that each type of move may have."""
_NEARBY = 3  # A move that has no proof is first tried with just the clues within so many steps of it.


class StoredMove(Result):
    type: str
    square: str
    verdict: str = "undecided"
    shown: dict[str, int | str] = Field(default_factory=dict)
    exploded: bool = False
    clue: str | None = None
    position: PositionRecord | None = None
    steps: tuple[Step, ...] = ()
    sealed: tuple[str, ...] = ()


class StoredReview(Result):
    start: PositionRecord | None = None
    moves: list[StoredMove] | None = None
    result: str | None = None
    consistent: bool = True
    layout: list[str] | None = None


def check_review(review: StoredReview, outcome: Outcome) -> None:
    """Play a stored review's moves from its start, and note in `outcome` each that is not as it says."""
    if review.start is None or review.moves is None:
        outcome.complain("it has no starting board and moves, so its positions cannot be tied to a game")
        return
    game = _Game(review, position_of(review.start), outcome)
    with progress("Verifying moves", len(review.moves)) as advance:
        for number, move in enumerate(review.moves, 1):
            with outcome.within(f"move {number} ({move.type} {move.square})"):
                try:
                    game.check(move)
                except InputError as error:
                    outcome.complain(str(error))
            advance()
    game.check_board()
    if review.consistent and game.has_exploded != (review.result == "lost"):
        outcome.complain(f"the result '{review.result}' is not how the moves end")
    if game.undecided:
        outcome.notes.append(f"For {counted(game.undecided, 'move')}, whether the verdict is right is undecided.")
    outcome.checked["verdict"] += len(review.moves) - game.undecided
    outcome.skipped.update(["the moves' odds and costs", "the summary's figures"])
    if not review.consistent:
        outcome.skipped["the findings about a game or a layout"] += 1


class _Game:
    """A reviewed game, as far as its moves have been checked and played."""

    def __init__(self, review: StoredReview, start: Position, outcome: Outcome) -> None:
        self._review = review
        self._position = start
        self._find = start.geometry.find
        self._layout = None if review.layout is None else set(map(self._find, review.layout))
        self._probes = 0
        self._is_opening = True
        self._outcome = outcome
        self._argued_on: Position | None = None
        self.has_exploded = False
        self.undecided = 0
        """The verdicts on which the work ran out."""

    def check(self, move: StoredMove) -> None:
        """Complains of whatever is wrong with a move, and plays it."""
        position = self._position
        square = self._find(move.square)
        outcome = self._outcome
        changes = {self._find(name): parse_cell(str(value)) for name, value in move.shown.items()}
        targets = [square]
        opens = move.type in ("probe", "chord")
        if move.type == "chord":
            around = position.clue(square).looks_at if square in position.clues else ()
            targets = [other for other in around if position.cells[other] is Mark.COVERED] or list(changes)
        if move.position is not None and record_of(position_of(move.position)) != record_of(position):
            outcome.complain("its position is not the one that the earlier moves lead to")
        if move.steps:
            StepChecker(position, outcome).check_all(move.steps)
        if move.steps or move.verdict == "proven":
            self._argued_on = position
        if any(position.cells[changed] not in HIDDEN for changed in changes):
            self.check_board()
        explodes = opens and any(changes.get(target) is Mark.MINE for target in targets)
        if explodes != move.exploded:
            outcome.complain(f"it shows {'a' if explodes else 'no'} mine, yet says otherwise")
        if self._review.consistent:
            for fault in self._impossible_reports(move, changes, explodes):
                outcome.complain(fault)
        try:
            if not self._is_supported(move, targets, explodes):
                outcome.complain(f"the verdict '{move.verdict}' is not what its steps conclude")
        except OverBudgetError:
            self.undecided += 1
        self._position = position.showing(changes)
        if move.clue is not None:
            self._position = self._position.with_clue(move.square, parse_number(move.clue))
        self._probes += opens
        self._is_opening = self._is_opening and (move.verdict == "first" or not opens)
        self.has_exploded = self.has_exploded or (opens and Mark.MINE in changes.values())

    def check_board(self) -> None:
        """Complain if no layout fits the last position on which a move was proved.

        One that fits it fits the earlier ones too, so this is needed only at the end, or before a report is taken back.
        """
        position = self._argued_on
        self._argued_on = None
        if position is not None:
            check_board(position, self._outcome)

    def _impossible_reports(self, move: StoredMove, changes: Mapping[int, Cell], explodes: bool) -> Iterator[str]:
        """Each way in which what a move showed contradicts the board, the layout or its verdict."""
        cells = self._position.cells
        names = self._position.geometry.names
        if move.type != "chord" and self._find(move.square) not in changes and move.verdict != "undecided":
            yield "it does not show its own square"
        if again := [square for square in changes if cells[square] not in HIDDEN]:
            yield f"it changes {listed(names(again))}, uncovered before"
        opened = {square: cell is Mark.MINE for square, cell in changes.items() if cell not in HIDDEN}
        if self._layout is not None:
            wrong = [square for square, is_mine in opened.items() if is_mine != (square in self._layout)]
            if wrong:
                yield f"what it shows at {listed(names(wrong))} is not what the layout has"
        if explodes and move.verdict == "proven":
            yield "it is called proven, yet it hit a mine"

    def _is_supported(self, move: StoredMove, targets: list[int], explodes: bool) -> bool:
        """Whether a move's verdict on these squares follows from its steps, or else from the position.

        May raise OverBudgetError.
        """
        safe = {self._find(name) for step in move.steps for name in step.safe}
        mines = {self._find(name) for step in move.steps for name in step.mines}
        if move.verdict not in _VERDICTS.get("probe" if move.type == "chord" else move.type, ()):
            return False
        match move.verdict:
            case "first":  # A layout may start with several squares open.
                return self._is_opening and not (explodes and self._probes)
            case "proven" if not move.steps:  # A long game's sound moves are stored without their proofs.
                return self._follows(targets, move.type == "flag")
            case "proven":
                return (mines if move.type == "flag" else safe).issuperset(targets)
            case "proven_mine":
                return not mines.isdisjoint(targets)
            case "needless_guess":
                return bool(safe) and not safe.issuperset(targets)
            case "forced_guess":
                return is_forced(self._position, targets, sorted(set(map(self._find, move.sealed))))
            case "wrong_flag":
                return safe.issuperset(targets) or (self._layout is not None and self._layout.isdisjoint(targets))
            case "unproven_flag":
                return not are_certain(self._position, targets, are_mines=True) or not has_layout(self._position)
        return True

    def _follows(self, targets: list[int], are_mines: bool) -> bool:
        """Whether these squares are provably mines, or safe: by the clues nearby, by all, or with the total too."""
        position = self._position
        near = set(targets)
        geometry = position.geometry
        for _ in range(_NEARBY):
            near.update(*map(geometry.neighbours, near))
        nearby_clues = Step(id=1, kind="all", clues=geometry.names(near.intersection(position.clues)))
        setattr(nearby_clues, "mines" if are_mines else "safe", geometry.names(targets))
        every_clue = nearby_clues.model_copy(
            update={"clues": geometry.names(position.clues), "rules": position.rules.names}
        )
        with_total = every_clue.model_copy(update={"uses_total": position.total is not None})
        for step in (nearby_clues, every_clue, with_total):
            trial = Outcome()
            StepChecker(position, trial).check_all([step])
            if not trial.problems:
                return True
        return False
