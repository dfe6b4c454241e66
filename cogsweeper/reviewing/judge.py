"""The verdict on each move, from what the player could see before it."""

from collections.abc import Collection

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN, Cell, Mark
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.game.levels import FirstProbe
from cogsweeper.game.log import Move, shown_value
from cogsweeper.game.playback import Playback
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing import costs, verdict_text
from cogsweeper.reviewing.models import (
    HUNCH_FLAG,
    POOR_GUESS,
    WRONG_FLAG,
    Alternative,
    Hesitation,
    MoveOdds,
    ReviewedMove,
)
from cogsweeper.reviewing.odds import error_of, odds_record, risk_of
from cogsweeper.reviewing.pattern_names import LONG_DEDUCTION, SINGLE_CLUE
from cogsweeper.reviewing.player_knowledge import PlayerKnowledge, Reason
from cogsweeper.solver.assessment import Assessment
from cogsweeper.solver.counting.exact import Chances
from cogsweeper.trace.record import record_of

_IN_SIGHT = 2  # squares from a move, where the player must have been looking
_CANDIDATES = 4  # safe squares whose proofs are compared, to find the easiest


class Judge:
    """Follows a game: `judge` each move, then `advance` past it."""

    def __init__(self, start: Position, promise: FirstProbe, mines: frozenset[int] | None, is_plain: bool) -> None:
        """`promise` is what the game guarantees about the first probe.

        The true `mines`, if known, are used only to say whether a flag that could not be proved was right.
        In a game that `is_plain`, every clue, now or later, counts the mines among its square's neighbours.
        """
        self._promise = promise
        self._mines = mines
        self._geometry = start.geometry
        self._words = start.wording
        self._clue_reader = ClueReader(start.geometry, start.rules.clue)
        self._playback = Playback(start)
        self._cells = self._playback.cells
        self._knowledge = PlayerKnowledge(start, is_plain)
        self._assessment: Assessment | None = None
        self._assessment_is_current = False
        self._last_odds: Chances | None = None
        self._last_odds_record: MoveOdds | None = None
        self._shows_anything = bool(start.clues or start.uncovered)
        self._flag_moves: dict[int, ReviewedMove] = {}
        """For each flag on the board, the move that placed it."""
        self._work_left = limits.REVIEW_WORK

    @property
    def is_over_budget(self) -> bool:
        return self._work_left < 0

    @property
    def position(self) -> Position:
        return self._playback.position

    def advance(self, move: Move, changes: dict[int, Cell]) -> None:
        """Put on the board what a move changed."""
        for square, cell in changes.items():
            is_only_a_flag = self._cells[square] in HIDDEN and cell in HIDDEN and move.clue is None
            if not is_only_a_flag:
                self._assessment_is_current = False
                self._shows_anything = True
            if cell is not Mark.FLAG:
                self._flag_moves.pop(square, None)
        self._playback.show(changes)
        self._playback.post(move)
        self._knowledge.advance(changes)

    def judge(self, number: int, move: Move, changes: dict[int, Cell], in_detail: bool, is_given: bool) -> ReviewedMove:
        """The verdict, cost, proof and text of a move that is about to make these changes.

        A routine move, which follows from what the player knows, has its odds and its proof only `in_detail`.
        A move that `is_given` was made by the layout's file, and not by the player.
        """
        square = self._geometry.find(move.square)
        targets = self._chord_targets(square, changes) if move.type == "chord" else [square]
        judged = self._without_verdict(number, move, targets, changes)
        is_routine = self._knowledge.is_plain and self._knowledge.knows(targets, is_mine=not judged.uncovers)
        needs_solver = in_detail or judged.exploded or not (is_given or is_routine)
        assessment = self._assess() if needs_solver else None
        is_possible = assessment is None or assessment.consistent is not False

        reason = Reason()
        if judged.uncovers and (is_given or not self._shows_anything):
            judged.verdict = "first"
            may_hit_a_mine = self._promise == "any" and not is_given
            judged.mine_probability = risk_of(assessment, targets) if may_hit_a_mine else 0.0
        elif move.type == "unflag":
            judged.verdict = "unflag"
            judged.mine_probability = 1.0 if is_routine else risk_of(assessment, targets)
        elif is_possible and all(self._cells[target] in HIDDEN for target in targets):
            if is_routine or _is_certain(judged, targets, assessment):
                reason = self._judge_certain_move(judged, targets, assessment, in_detail)
            elif assessment and judged.uncovers:
                reason = self._judge_risky_probe(judged, targets, assessment)
            elif assessment:
                reason = self._judge_unproven_flag(judged, square, assessment)

        if judged.verdict == "undecided" and judged.uncovers:
            judged.cost = None
        if move.type == "flag":
            self._flag_moves[square] = judged
        judged.grade = costs.grade_of(judged)
        self._attach_proof(judged, reason)
        if assessment and (in_detail or judged.verdict != "proven"):
            self._attach_odds(judged, assessment)
        judged.lesson = self._lesson(judged)
        judged.text = self._text(judged, reason, is_given, is_possible)
        return judged

    def hesitation(self, number: int, seconds: float, move: Move) -> Hesitation:
        """The safe move, if any, that was there to be seen while the player paused before this move.

        Call it before `judge`, which learns from the move.
        """
        assessment = self._assess()
        if assessment is None or not assessment.safe:
            must_guess = assessment is not None and assessment.complete
            text = self._words.say("review.pause.guess" if must_guess else "review.pause.undecided")
            return Hesitation(move=number, seconds=seconds, text=text)
        reason, safe = self._easiest_safe_square([self._geometry.find(move.square)], assessment)
        is_flagged = self._cells[safe] is Mark.FLAG
        return Hesitation(
            move=number,
            seconds=seconds,
            text=verdict_text.pause_text(self._geometry.name(safe), is_flagged, reason, self._words),
            steps=reason.steps,
            pattern=reason.pattern,
            key_step=reason.key_step_id,
        )

    def _without_verdict(self, number: int, move: Move, targets: list[int], changes: dict[int, Cell]) -> ReviewedMove:
        """The record of what a move did, with its verdict still undecided."""
        geometry = self._geometry
        record = ReviewedMove(
            number=number,
            type=move.type,
            square=geometry.name(geometry.find(move.square)),
            verdict="undecided",
            targets=geometry.names(targets),
            shown={geometry.name(square): shown_value(cell) for square, cell in changes.items()},
            clue=move.clue,
            time=move.time,
        )
        record.exploded = record.uncovers and any(changes.get(target) is Mark.MINE for target in targets)
        return record

    def _assess(self) -> Assessment | None:
        """What the solver finds in the present position. None once the review's budget has run out."""
        self._work_left -= 2 * self._geometry.size  # for a count, and a proof
        if self.is_over_budget:
            return None
        if not self._assessment_is_current:
            self._assessment = Assessment(self.position, self._assessment)
            self._assessment_is_current = True
        return self._assessment

    def _chord_targets(self, square: int, changes: dict[int, Cell]) -> list[int]:
        """The squares that a chord here probes: those without a flag, or if there are none, all that it changed."""
        unflagged = [other for other in self._clue_reader.looks_at(square) if self._cells[other] is Mark.COVERED]
        return unflagged or list(changes)

    def _judge_certain_move(
        self, judged: ReviewedMove, targets: list[int], assessment: Assessment | None, in_detail: bool
    ) -> Reason:
        """Mark a move as proven, and count its proof as known to the player. Returns that proof."""
        judged.verdict = "proven"
        if judged.uncovers:
            judged.mine_probability = 0.0
            judged.cost_method = "exact"
        else:
            judged.mine_probability = 1.0
        reason = self._knowledge.reason_for(targets, assessment, with_steps=in_detail or judged.exploded)
        self._knowledge.learn(reason)
        return reason

    def _judge_risky_probe(self, judged: ReviewedMove, targets: list[int], assessment: Assessment) -> Reason:
        """Give a probe or chord that was not provably safe its verdict, risk and cost.

        Returns the proof that it opened a mine, or for a needless guess, the proof of a square that was safe.
        """
        judged.mine_probability = risk_of(assessment, targets)
        judged.error = error_of(assessment, targets)
        reason = Reason()
        if mines := assessment.mines.intersection(targets):
            judged.verdict = "proven_mine"
            simplest = self._knowledge.simplest_known(mines)
            reason = self._knowledge.reason_for([min(mines) if simplest is None else simplest], assessment)
        elif not assessment.complete:
            return reason
        else:
            judged.sealed = costs.sealed_squares(targets, assessment)
            judged.verdict = "needless_guess" if assessment.safe and not judged.sealed else "forced_guess"
        if judged.verdict == "needless_guess":
            reason, safe = self._easiest_safe_square(targets, assessment)
            judged.best = Alternative(square=self._geometry.name(safe), mine_probability=0.0)
        costs.add_cost(judged, targets, assessment)
        for square in self._flags_trusted(judged, targets, assessment):
            flag_move = self._flag_moves[square]
            judged.relied_on.append(flag_move.number)
            if self._has_no_mine(square, assessment):
                judged.misled_by.append(flag_move.number)
        return reason

    def _judge_unproven_flag(self, judged: ReviewedMove, square: int, assessment: Assessment) -> Reason:
        """Give its verdict to a flag that was not provably right. Returns the proof that it was wrong, if any."""
        judged.mine_probability = risk_of(assessment, [square])
        judged.error = error_of(assessment, [square])
        if square in assessment.safe:
            judged.verdict = "wrong_flag"
            return self._knowledge.reason_for([square], assessment)
        # Speed players set flags before the first probe on purpose. Those claim nothing, so they cannot be wrong.
        if self._shows_anything and self._has_no_mine(square, assessment):
            judged.verdict = "wrong_flag"
        elif assessment.complete:
            judged.verdict = "unproven_flag"
        return Reason()

    def _has_no_mine(self, square: int, assessment: Assessment) -> bool:
        """Whether a square is provably safe, or the true layout is known and has no mine there."""
        return square in assessment.safe or (self._mines is not None and square not in self._mines)

    def _flags_trusted(self, judged: ReviewedMove, targets: list[int], assessment: Assessment) -> list[int]:
        """The squares of the unproven flags that made a move look safe, in the order in which they were placed.

        They lie round the number that was chorded or, for a probe, round a number beside it that has all its flags.
        """
        if judged.type == "chord":
            clues = [self._geometry.find(judged.square)]
        elif self._knowledge.is_plain:
            clues = list(self._geometry.neighbours(targets[0]))
        else:
            return []
        for clue in clues:
            flags = [square for square in self._clue_reader.looks_at(clue) if square in self._flag_moves]
            unproven = [square for square in flags if square not in assessment.mines]
            looks_satisfied = judged.type == "chord" or self._cells[clue] == len(flags)
            if unproven and looks_satisfied:
                return sorted(unproven, key=lambda square: self._flag_moves[square].number)
        return []

    def _easiest_safe_square(self, played: Collection[int], assessment: Assessment) -> tuple[Reason, int]:
        """A proof, and the safe square that it proves: the easiest near those `played`, or else on the whole board."""
        # A forgotten wrong flag would be the answer every time, and hide what the player was looking at.
        unflagged = {square for square in assessment.safe if self._cells[square] is not Mark.FLAG}
        safe = unflagged or set(assessment.safe)
        in_sight = self._in_sight_of(played, safe)
        simplest = self._knowledge.simplest_known(in_sight or safe)
        if simplest is not None:
            return self._knowledge.reason_for([simplest], assessment), simplest
        if not in_sight:
            reason = self._knowledge.reason_from(prove(self.position, until_safe=True).steps)
            proven = safe.intersection(self._geometry.find(name) for step in reason.steps for name in step.safe)
            if proven:
                return reason, min(proven)
        candidates = (in_sight or sorted(safe))[:_CANDIDATES]
        reasons = {square: self._knowledge.reason_for([square], assessment) for square in candidates}
        proven_first = [square for square in candidates if reasons[square].steps] or candidates
        easiest = min(proven_first, key=lambda square: (reasons[square].effort, len(reasons[square].steps)))
        return reasons[easiest], easiest

    def _in_sight_of(self, played: Collection[int], squares: set[int]) -> list[int]:
        """Those of `squares` that lie close to the squares `played`, the nearest first."""
        near = set(played)
        found = sorted(near & squares)
        for _ in range(_IN_SIGHT):
            near.update(*map(self._geometry.neighbours, near))
            found += sorted((near & squares).difference(found))
        return found

    def _attach_proof(self, judged: ReviewedMove, reason: Reason) -> None:
        """Store a proof in a move's record, with the position that it is about."""
        judged.steps = reason.steps
        judged.pattern = reason.pattern
        judged.key_step = reason.key_step_id
        if reason.steps:
            judged.position = record_of(self.position)

    def _attach_odds(self, judged: ReviewedMove, assessment: Assessment) -> None:
        """Store every square's odds in a move's record. Sampling is slow, so it is used only for an uncertain move."""
        is_uncertain = judged.mine_probability not in (None, 0, 1)
        odds = assessment.odds if is_uncertain else assessment.exact_odds
        # A flag changes no odds, so the moves after one share its record.
        if odds is not self._last_odds:
            self._last_odds = odds
            self._last_odds_record = odds_record(odds, self._geometry) if odds else None
        judged.odds = self._last_odds_record

    def _lesson(self, judged: ReviewedMove) -> str | None:
        """The name of the missed pattern or the habit that a mistake came from. None for a sound move."""
        if not judged.is_mistake:
            return None
        if judged.verdict == "wrong_flag":
            return WRONG_FLAG if judged.pattern == SINGLE_CLUE else judged.pattern or HUNCH_FLAG
        # A move that trusted a flag went wrong when the flag was placed.
        if flag_moves := self._flag_moves_among(judged.misled_by or judged.relied_on):
            return flag_moves[0].lesson or HUNCH_FLAG
        if judged.verdict == "forced_guess":
            return POOR_GUESS
        return judged.pattern or LONG_DEDUCTION

    def _flag_moves_among(self, numbers: list[int]) -> list[ReviewedMove]:
        """The moves with these numbers whose flags are still on the board."""
        if not numbers:
            return []
        return [move for move in self._flag_moves.values() if move.number in numbers]

    def _text(self, judged: ReviewedMove, reason: Reason, is_given: bool, is_possible: bool) -> str:
        """A move's verdict in words. `is_possible` is whether any layout fits the position before it."""
        words = self._words
        if judged.verdict == "first":
            return verdict_text.first_probe_text(judged, is_given, words)
        if judged.verdict == "unflag":
            return verdict_text.unflag_text(judged, words)
        if not is_possible:
            return words.say("review.impossible")
        if judged.uncovers:
            return verdict_text.probe_text(judged, reason, self._flag_moves_among(judged.relied_on), words)
        if judged.verdict == "unproven_flag" and not self._shows_anything:
            return words.say("review.flag.before_first_probe", square=judged.square)
        return verdict_text.flag_text(judged, reason, words)


def _is_certain(move: ReviewedMove, targets: list[int], assessment: Assessment | None) -> bool:
    """Whether the solver proves a move right: all its targets safe for a probe or chord, or a mine for a flag."""
    if assessment is None:
        return False
    certain = assessment.safe if move.uncovers else assessment.mines
    return certain.issuperset(targets)
