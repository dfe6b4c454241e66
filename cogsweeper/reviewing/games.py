"""Reviewing a game: a verdict and a trace for each move, a check of the game's reports, and a summary."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from cogsweeper import limits
from cogsweeper.audit.boards import check_layout
from cogsweeper.audit.games import check_log
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.log import GameLog, Move, Outcome
from cogsweeper.game.playback import changes_by_move, layout_of, opened_game
from cogsweeper.reviewing.judge import Judge
from cogsweeper.reviewing.models import GameFinding, Hesitation, Review, ReviewedMove
from cogsweeper.reviewing.summary import summarise
from cogsweeper.reviewing.three_bv import clicks_made, clicks_needed
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.record import record_of

HESITATIONS = 3
SHORTEST_HESITATION = 1.0  # seconds

Change = tuple[Move, dict[int, Cell]]


def review_game(
    log: GameLog,
    rules: Rulebook | None = None,
    *,
    lines: Sequence[int] | None = None,
    focus: int | None = None,
    given: int = 0,
) -> Review:
    """`rules` replace those that the log names, and `lines` are the file's own numbers for the log's lines.

    The move numbered `focus` keeps its proof however long the game. The first `given` moves were not the player's.
    """
    rules = rules or log.header.rulebook()
    start = log.header.start(rules)
    layout = layout_of(log, rules)
    every = list(changes_by_move(log, start))
    changes = [change for change in every if change[1]]
    judge = Judge(start, log.header.first_probe, layout.mines if layout else None)
    is_short = len(changes) * start.geometry.size <= limits.REVIEW_DETAIL
    pauses = _pauses(changes)
    longest = _longest(pauses)
    moves: list[ReviewedMove] = []
    hesitations: list[Hesitation] = []
    for number, (move, changed) in enumerate(changes, 1):
        moves.append(judge.judge(number, move, changed, is_short or number == focus, number <= given))
        moves[-1].pause = pauses.get(number)
        if number in longest:
            hesitations.append(judge.hesitation(number, pauses[number]))
        judge.advance(changed)
    _blame_flags(moves, start, layout)
    review = Review(
        width=log.header.width,
        height=log.header.height,
        mines=log.header.mines,
        result=_result(log, moves, judge.position),
        start=record_of(start),
        layout=start.geometry.names(layout.mines) if layout else None,
        moves=moves,
    )
    _add_audit(review, log, rules, lines, [bool(changed) for _, changed in every])
    if not is_short:
        review.notes.append("This game is long, so a sound move has its proof only when asked for with --move.")
    if judge.ran_out:
        review.notes.append("The work allowed for one review ran out, so the later moves are undecided.")
    review.summary = summarise(review, _cleared(judge.position), _seconds(log), _bbbv(judge.position, layout))
    review.summary.hesitations = sorted(hesitations, key=lambda hesitation: -hesitation.seconds)
    return review


def review_layout(layout: Layout, focus: int | None = None) -> Review:
    """The agent plays the layout, from its first probe if it has one, and that game is reviewed."""
    from cogsweeper.agent.autoplay import autoplay

    if len(layout.mines) == len(layout.geometry.squares):
        raise InputError("every square of this layout is a mine, so there is no game to play")
    game = opened_game(layout)
    given = len(game.moves) if layout.opened else 0
    for _ in autoplay(game):
        pass
    review = review_game(game.log(with_layout=True), layout.rules, focus=focus, given=given)
    review.notes.insert(0, "The file holds a layout and no moves, so the agent played it, without seeing the mines.")
    if layout.first is None and len(review.moves) == 1 and review.result == "lost":
        review.notes.append(
            "A layout promises nothing about the first probe; --first SQUARE starts the agent elsewhere."
        )
    if layout.numbers or layout.total is not None:
        _add_false_claims(review, layout)
    return review


def _add_false_claims(review: Review, layout: Layout) -> None:
    """The agent is shown true numbers, so the file's own are checked apart."""
    report = check_layout(layout)
    if not report.consistent:
        review.consistent, review.causes = False, report.causes
        review.findings = [GameFinding(**dict(finding)) for finding in report.findings]
        review.notes += ["The agent was shown the numbers that the mines give.", *report.cause_texts.values()]


def _pauses(changes: list[Change]) -> dict[int, float]:
    """The seconds before each move, once the first probe has started the clock."""
    pauses, has_begun = {}, False
    for number, ((before, _), (move, _)) in enumerate(pairwise(changes), 2):
        has_begun = has_begun or before.type == "probe"
        if has_begun and before.time is not None and move.time is not None and 0 <= move.time - before.time < math.inf:
            pauses[number] = round(move.time - before.time, 3)
    return pauses


def _longest(pauses: dict[int, float]) -> list[int]:
    ranked = sorted(pauses, key=lambda number: -pauses[number])[:HESITATIONS]
    return [number for number in ranked if pauses[number] >= SHORTEST_HESITATION]


def _blame_flags(moves: list[ReviewedMove], start: Position, layout: Layout | None) -> None:
    """A chord goes wrong only because a flag beside it is."""
    geometry, wrong = start.geometry, {}
    for move in moves:
        is_misplaced = move.type == "flag" and layout is not None and geometry.find(move.square) not in layout.mines
        if move.verdict == "wrong_flag" or is_misplaced:
            wrong[move.square] = move.number
        elif move.type == "unflag":
            wrong.pop(move.square, None)
        elif move.type == "chord":
            around = geometry.names(geometry.neighbours(geometry.find(move.square)))
            move.misled_by = sorted(wrong[square] for square in around if square in wrong)


def _result(log: GameLog, moves: list[ReviewedMove], last: Position) -> Outcome:
    if log.end is not None:
        return log.end.result
    if any(move.exploded for move in moves):
        return "lost"
    return "won" if moves and _cleared(last) == 1 else "unfinished"


def _add_audit(review: Review, log: GameLog, rules: Rulebook, lines: Sequence[int] | None, changed: list[bool]) -> None:
    """Each finding is placed at its move. It keeps a line only if the file has such lines."""
    report = check_log(log, rules)
    if report.error:
        raise InputError(report.error)
    review.consistent, review.causes = report.consistent, report.causes
    review.notes += [*report.notes, *report.cause_texts.values()]
    numbers = [0, *accumulate(changed), sum(changed)]
    for finding in report.findings:
        if finding.kind != "wrong_flag":
            index = (finding.line or 1) - 1
            line = lines[index] if lines and finding.line else None
            review.findings.append(GameFinding(**{**dict(finding), "line": line}, move=numbers[index] or None))


def _cleared(position: Position) -> float:
    safe = len(position.geometry.squares) - (position.total or 0)
    uncovered = len(position.clues) + position.cells.count(Mark.BLANK)
    return min(uncovered / safe, 1.0) if safe > 0 else 0.0


def _seconds(log: GameLog) -> float | None:
    """From the first probe, which starts the clock."""
    began = next((move.time for move in log.moves if move.type == "probe"), None) or 0.0
    times = [line.time for line in (*log.moves, log.end) if line is not None and line.time is not None]
    return round(times[-1] - began, 3) if times and 0 <= times[-1] - began < math.inf else None


def _bbbv(last: Position, layout: Layout | None) -> tuple[int, int] | None:
    if not (last.rules.clue.counts_mines and last.rules.clue.zero_is_clear):
        return None
    if layout is None and _cleared(last) < 1:
        return None
    clicks = clicks_needed(last.geometry, layout.mines if layout else frozenset(last.covered))
    return clicks_made(clicks, last.clues), len(clicks)
