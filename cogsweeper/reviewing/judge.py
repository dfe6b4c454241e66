"""The verdict on each move, from what the player could see before it."""

from collections.abc import Collection, Iterable

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import Move, shown_value
from cogsweeper.game.playback import Playback
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing import costs
from cogsweeper.reviewing.models import (
    DEDUCTION,
    HUNCH_FLAG,
    POOR_GUESS,
    SINGLE_CLUE,
    WRONG_FLAG,
    Alternative,
    Hesitation,
    ReviewedMove,
)
from cogsweeper.reviewing.odds import error_of, odds_record, risk_of
from cogsweeper.reviewing.player_knowledge import Insight, Reason
from cogsweeper.reviewing.words import Words
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.record import record_of

_IN_SIGHT = 2  # squares from a move, where the player must have been looking
_CANDIDATES = 4  # safe squares whose proofs are compared


class Judge:
    """Follows a game: `judge` each move, then `advance` past it."""

    def __init__(self, start: Position, promise: FirstProbe, layout: frozenset[int] | None, is_plain: bool) -> None:
        """In a plain game every clue, now or later, counts the mines among its square's neighbours."""
        self._promise, self._geometry = promise, start.geometry
        self._layout = layout
        """Used only to say whether a flag that could not be proved was right."""
        self._reader, self._words = ClueReader(start.geometry, start.rules.clue), Words(start.rules)
        self._playback = Playback(start)
        self._cells = self._playback.cells
        self._insight = Insight(start, is_plain)
        self._last: Assessment | None = None
        self._is_current, self._has_begun = False, bool(start.clues or start.uncovered)
        self._flags: dict[int, ReviewedMove] = {}
        self._work_left = limits.REVIEW_WORK

    @property
    def ran_out(self) -> bool:
        return self._work_left < 0

    @property
    def position(self) -> Position:
        return self._playback.position

    def advance(self, move: Move, changes: dict[int, Cell]) -> None:
        for square, cell in changes.items():
            if self._cells[square] not in HIDDEN or cell not in HIDDEN or move.clue is not None:
                self._is_current, self._has_begun = False, True
            if cell is not Mark.FLAG:
                self._flags.pop(square, None)
        self._playback.show(changes)
        self._playback.post(move)
        self._insight.advance(changes)

    def judge(self, number: int, move: Move, changes: dict[int, Cell], detailed: bool, given: bool) -> ReviewedMove:
        """A `detailed` move has its odds and its proof even if it is routine. A `given` one was not the player's."""
        geometry = self._geometry
        square = geometry.find(move.square)
        targets = self._chord_targets(square, changes) if move.type == "chord" else [square]
        opens = move.type in ("probe", "chord")
        judged = ReviewedMove(
            number=number,
            type=move.type,
            square=geometry.name(square),
            verdict="undecided",
            targets=geometry.names(targets),
            shown={geometry.name(changed): shown_value(cell) for changed, cell in changes.items()},
            exploded=opens and any(changes.get(target) is Mark.MINE for target in targets),
            clue=move.clue,
            time=move.time,
        )
        is_routine = self._insight.is_plain and self._insight.follows(targets, is_mine=not opens)
        now = self._assessed() if detailed or not (given or is_routine) or judged.exploded else None
        is_possible = now is None or now.consistent is not False
        reason = Reason()
        if opens and (given or not self._has_begun):
            judged.verdict = "first"
            judged.mine_probability = risk_of(now, targets) if self._promise == "any" and not given else 0.0
        elif move.type == "unflag":
            judged.verdict = "unflag"
            judged.mine_probability = 1.0 if is_routine else risk_of(now, targets)
        elif is_possible and all(self._cells[target] in HIDDEN for target in targets):
            if is_routine or (now and (now.safe if opens else now.mines).issuperset(targets)):
                judged.verdict, judged.mine_probability = "proven", 0.0 if opens else 1.0
                judged.cost_method = "exact" if opens else None
                reason = self._insight.reason(targets, now, detailed or judged.exploded)
                self._insight.learn(reason)
            elif now:
                reason = self._judge_risk(judged, targets, now) if opens else self._judge_flag(judged, square, now)
        if judged.verdict == "undecided" and opens:
            judged.cost = None
        if move.type == "flag":
            self._flags[square] = judged
        judged.grade = costs.grade_of(judged)
        self._record(judged, reason, now, detailed)
        judged.lesson = self._lesson(judged)
        flags = [flag for flag in self._flags.values() if flag.number in judged.relied_on] if judged.relied_on else []
        judged.text = self._words.verdict(judged, reason, flags, given, is_possible)
        return judged

    def hesitation(self, number: int, seconds: float, move: Move) -> Hesitation:
        """What was waiting to be seen in the present position. Call it before `judge`, which learns from the move."""
        now = self._assessed()
        reason, safe = Reason(), None
        if now and now.safe:
            reason, safe = self._safe_move([self._geometry.find(move.square)], now)
        is_flagged = safe is not None and self._cells[safe] is Mark.FLAG
        name = None if safe is None else self._geometry.name(safe)
        return Hesitation(
            move=number,
            seconds=seconds,
            text=self._words.waiting(reason, name, is_flagged, now is not None and now.complete),
            steps=reason.steps,
            pattern=reason.pattern,
            key_step=reason.key.id if reason.key else None,
        )

    def _assessed(self) -> Assessment | None:
        """None once the work allowed has run out."""
        self._work_left -= 2 * self._geometry.size  # for a count, and a proof
        if self.ran_out:
            return None
        if not self._is_current:
            self._last, self._is_current = Assessment(self.position, self._last), True
        return self._last

    def _chord_targets(self, square: int, changes: dict[int, Cell]) -> list[int]:
        around = [other for other in self._reader.looks_at(square) if self._cells[other] is Mark.COVERED]
        return around or list(changes)

    def _judge_risk(self, judged: ReviewedMove, targets: list[int], now: Assessment) -> Reason:
        judged.mine_probability, judged.error = risk_of(now, targets), error_of(now, targets)
        reason = Reason()
        if mines := now.mines.intersection(targets):
            judged.verdict = "proven_mine"
            plainest = self._insight.plainest(mines)
            reason = self._insight.reason([min(mines) if plainest is None else plainest], now)
        elif not now.complete:
            return reason
        else:
            judged.sealed = costs.sealed_squares(targets, now)
            judged.verdict = "needless_guess" if now.safe and not judged.sealed else "forced_guess"
        if judged.verdict == "needless_guess":
            reason, safe = self._safe_move(targets, now)
            judged.best = Alternative(square=self._geometry.name(safe), mine_probability=0.0)
        costs.weigh(judged, targets, now)
        for square in self._flags_trusted(judged, targets, now):
            flag = self._flags[square]
            judged.relied_on.append(flag.number)
            if square in now.safe or (self._layout is not None and square not in self._layout):
                judged.misled_by.append(flag.number)
        return reason

    def _judge_flag(self, judged: ReviewedMove, square: int, now: Assessment) -> Reason:
        judged.mine_probability, judged.error = risk_of(now, [square]), error_of(now, [square])
        if square in now.safe or (self._layout is not None and square not in self._layout):
            judged.verdict = "wrong_flag"
        elif now.complete:
            judged.verdict = "unproven_flag"
        return self._insight.reason([square], now) if square in now.safe else Reason()

    def _flags_trusted(self, judged: ReviewedMove, targets: list[int], now: Assessment) -> list[int]:
        """The unproven flags round a number that they seemed to satisfy, and that sees the squares opened."""
        clues = [self._geometry.find(judged.square)]
        if judged.type == "probe":
            clues = list(self._geometry.neighbours(targets[0])) if self._insight.is_plain else []
        for clue in clues:
            flags = [square for square in self._reader.looks_at(clue) if square in self._flags]
            doubtful = [square for square in flags if square not in now.mines]
            if doubtful and (judged.type == "chord" or self._cells[clue] == len(flags)):
                return sorted(doubtful, key=lambda square: self._flags[square].number)
        return []

    def _safe_move(self, looked_at: Iterable[int], now: Assessment) -> tuple[Reason, int]:
        """The easiest safe square where the player was looking or, with none there, the easiest on the board."""
        # A forgotten wrong flag would be the answer every time, and hide what the player was looking at.
        safe = {square for square in now.safe if self._cells[square] is not Mark.FLAG} or now.safe
        near = set(looked_at)
        candidates = sorted(near & safe)
        for _ in range(_IN_SIGHT):
            near.update(*map(self._geometry.neighbours, near))
            candidates += sorted((near & safe).difference(candidates))
        plainest = self._insight.plainest(candidates or safe)
        if plainest is not None:
            return self._insight.reason([plainest], now), plainest
        if not candidates:
            reason = self._insight.named(prove(now.position, until_safe=True).steps)
            found = safe.intersection(self._geometry.find(name) for step in reason.steps for name in step.safe)
            if found:
                return reason, min(found)
        return self._easiest((candidates or sorted(safe))[:_CANDIDATES], now)

    def _easiest(self, squares: Collection[int], now: Assessment) -> tuple[Reason, int]:
        reasons = [(self._insight.reason([square], now), square) for square in squares]
        return min(reasons, key=lambda each: (not each[0].steps, each[0].effort, len(each[0].steps)))

    def _record(self, judged: ReviewedMove, reason: Reason, now: Assessment | None, detailed: bool) -> None:
        judged.steps, judged.pattern = reason.steps, reason.pattern
        judged.key_step = reason.key.id if reason.key else None
        if judged.steps:
            judged.position = record_of(self.position)
        if now and (detailed or judged.verdict != "proven"):
            # Sampling is slow, so it is kept for the moves that turn on the odds.
            odds = now.exact_odds if judged.mine_probability in (None, 0, 1) else now.odds
            judged.odds = odds_record(odds, self._geometry) if odds else None

    def _lesson(self, judged: ReviewedMove) -> str | None:
        """A move that trusted a flag went wrong when the flag was placed."""
        if not judged.is_mistake:
            return None
        if judged.verdict == "wrong_flag":
            return WRONG_FLAG if judged.pattern == SINGLE_CLUE else judged.pattern or HUNCH_FLAG
        if judged.verdict == "forced_guess":
            return POOR_GUESS
        trusted = judged.misled_by or judged.relied_on
        flag = next((flag for flag in self._flags.values() if flag.number in trusted), None)
        if flag is not None:
            return flag.lesson or HUNCH_FLAG
        return judged.pattern or f"many{DEDUCTION}"  # its proof was past the budget
