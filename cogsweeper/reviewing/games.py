"""Reviewing a game: a verdict and a trace for each move, a check of the game's reports, and a summary."""

import math
from itertools import accumulate, pairwise

from cogsweeper import limits
from cogsweeper.audit.boards import check_layout
from cogsweeper.audit.games import check_log
from cogsweeper.board.cells import Cell
from cogsweeper.board.geometry import Grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.game.log import GameLog, Move, Outcome
from cogsweeper.game.playback import changes_by_move, layout_of, opened_game
from cogsweeper.progress import progress
from cogsweeper.reviewing import clicks
from cogsweeper.reviewing.judge import Judge
from cogsweeper.reviewing.models import GameFinding, Hesitation, Review, ReviewedMove, Summary
from cogsweeper.reviewing.summary import summarise
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport

HESITATIONS = 3
SHORTEST_HESITATION = 1.0  # seconds

Change = tuple[Move, dict[int, Cell]]


def review_game(
    log: GameLog,
    rules: Rulebook | None = None,
    *,
    focus: int | None = None,
    given: int = 0,
    brief: bool = False,
) -> Review:
    """`rules` replace those that the log names.

    A `brief` review, like that of a very long game, leaves out the proofs and odds of routine moves, except the one
    numbered `focus`. The first `given` moves were not the player's.
    """
    rules = rules or log.header.rulebook()
    start = log.header.start(rules)
    layout = layout_of(log, rules)
    audit = check_log(log, rules)
    if audit.error:
        raise InputError(audit.error)
    every = list(changes_by_move(log, start))
    changes = [change for change in every if change[1]]
    is_plain = rules.is_plain and not (start.posted or rules.kinds or any(move.clue for move in log.moves))
    judge = Judge(start, log.header.first_probe, layout.mines if layout else None, is_plain)
    is_short = len(changes) * start.geometry.size <= limits.REVIEW_DETAIL
    is_detailed = is_short and not (brief and audit.consistent)  # only a count shows where a game became impossible
    moves, hesitations = _judged(judge, changes, is_detailed, focus, given)
    cleared = _cleared(judge.position, log.header.mines)
    review = Review(
        width=log.header.width,
        height=log.header.height,
        mines=log.header.mines,
        result=_result(log, moves, cleared),
        first_probe=log.header.first_probe,
        played=log.header.played,
        start=record_of(start),
        layout=start.geometry.names(layout.mines) if layout else None,
        moves=moves,
        log=log,
    )
    numbers = [0, *accumulate(bool(changed) for _, changed in every)]
    _add_audit(review, log, audit, numbers)
    words = Words(rules)
    if not is_short:
        review.notes.append(words.say("note.long", option=option("move")))
    if judge.ran_out:
        review.notes.append(words.say("note.ran_out"))
    review.summary = Summary(seconds=_seconds(log), hesitations=hesitations)
    _add_clicks(review, log, judge.position, layout, numbers)
    summarise(review, cleared, words)
    return review


def _judged(
    judge: Judge, changes: list[Change], is_detailed: bool, focus: int | None, given: int
) -> tuple[list[ReviewedMove], list[Hesitation]]:
    """Each move with its verdict, and the hesitations, the longest first."""
    pauses = _pauses(changes)
    longest = _longest(pauses)
    moves: list[ReviewedMove] = []
    hesitations: list[Hesitation] = []
    with progress("Judging the moves", len(changes)) as advance:
        for number, (move, changed) in enumerate(changes, 1):
            if number in longest:
                hesitations.append(judge.hesitation(number, pauses[number], move))
            moves.append(judge.judge(number, move, changed, is_detailed or number == focus, number <= given))
            moves[-1].pause = pauses.get(number)
            judge.advance(move, changed)
            advance()
    return moves, sorted(hesitations, key=lambda each: -each.seconds)


def review_layout(layout: Layout, focus: int | None = None, brief: bool = False) -> Review:
    """The agent plays the layout, from its first probe if it has one, and that game is reviewed."""
    from cogsweeper.agent.autoplay import autoplay

    if len(layout.mines) == len(layout.geometry.squares):
        raise InputError("every square of this layout is a mine, so there is no game to play")
    game = opened_game(layout)
    given = len(game.moves) if layout.opened else 0
    for _ in autoplay(game):
        pass
    review = review_game(game.log(with_layout=True), layout.rules, focus=focus, given=given, brief=brief)
    words = Words(layout.rules)
    review.notes.insert(0, words.say("note.agent"))
    if layout.first is None and review.summary.verdicts == {"first": 1} and review.result == "lost":
        review.notes.append(words.say("note.first", option=option("first")))
    if layout.numbers or layout.total is not None:
        _add_false_claims(review, layout)
    return review


def _add_false_claims(review: Review, layout: Layout) -> None:
    """The agent is shown true numbers, so the file's own are checked apart."""
    report = check_layout(layout)
    if not report.consistent:
        review.consistent, review.causes = False, report.causes
        review.findings = [GameFinding(**dict(finding)) for finding in report.findings]
        review.notes += [Words(layout.rules).say("note.true_numbers"), *report.cause_texts.values()]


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


def _result(log: GameLog, moves: list[ReviewedMove], cleared: float) -> Outcome:
    if log.end is not None:
        return log.end.result
    if any(move.exploded for move in moves):
        return "lost"
    return "won" if moves and cleared == 1 else "unfinished"


def _add_audit(review: Review, log: GameLog, report: CheckReport, numbers: list[int]) -> None:
    """Each finding is placed at its move. It keeps a line only if the file has such lines."""
    review.consistent, review.causes = report.consistent, report.causes
    review.notes += [*report.notes, *report.cause_texts.values()]
    moves = {line: numbers[min(index, len(numbers) - 1)] for index, (line, _) in enumerate(log.entries, 1)}
    for finding in report.findings:
        if finding.kind != "wrong_flag":
            line, move = finding.line if log.lines else None, moves.get(finding.line or 0)
            review.findings.append(GameFinding(**{**dict(finding), "line": line}, move=move or None))


def _cleared(position: Position, mines: int) -> float:
    safe = len(position.geometry.squares) - mines
    return min(len(position.uncovered) / safe, 1.0) if safe > 0 else 0.0


def _seconds(log: GameLog) -> float | None:
    """From the first probe, which starts the clock."""
    began = next((move.time for move in log.moves if move.type == "probe"), None) or 0.0
    times = [line.time for line in (*log.moves, log.end) if line is not None and line.time is not None]
    return round(times[-1] - began, 3) if times and 0 <= times[-1] - began < math.inf else None


def _add_clicks(review: Review, log: GameLog, last: Position, layout: Layout | None, numbers: list[int]) -> None:
    summary, geometry = review.summary, last.geometry
    if layout:
        mines = layout.mines
    elif _cleared(last, review.mines) == 1:
        mines = frozenset(last.covered)
    else:
        return
    is_puzzle = bool(log.header.opened or last.posted)
    if not is_puzzle and last.rules.clue.counts_mines and last.rules.clue.zero_is_clear:
        needed = clicks.clicks_needed(geometry, mines)
        summary.bbbv, summary.bbbv_solved = len(needed), clicks.clicks_made(needed, last.clues)
        if isinstance(geometry, Grid) and not last.rules.names:
            summary.zini = clicks.zini(geometry, mines)
    if log.end is None or (mouse := log.end.mouse) is None:
        return
    summary.left_clicks, summary.right_clicks, summary.double_clicks = mouse.left, mouse.right, mouse.double
    summary.clicks, summary.path = mouse.left + mouse.right + mouse.double, mouse.path
    summary.wasted = clicks.wasted_clicks(mouse, review.moves, numbers, set(geometry.names(mines)))
    summary.wasted_clicks = len(summary.wasted)
    if summary.clicks and summary.bbbv_solved is not None:
        summary.ioe = summary.bbbv_solved / summary.clicks
