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
from cogsweeper.game.log import GameLog, Mouse, Move, Outcome
from cogsweeper.game.playback import changes_by_move, layout_of, opened_game
from cogsweeper.progress import progress
from cogsweeper.reviewing import clicks
from cogsweeper.reviewing.judge import Judge
from cogsweeper.reviewing.models import GameFinding, Hesitation, Review, ReviewedMove, Summary
from cogsweeper.reviewing.summary import summarise
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport

_HESITATIONS = 3  # the longest pauses of a game that are explained
_SHORTEST_HESITATION = 1.0  # seconds

Change = tuple[Move, dict[int, Cell]]
"""A move, and what each square that it changed came to show."""


def review_game(
    log: GameLog,
    rules: Rulebook | None = None,
    *,
    focus: int | None = None,
    given: int = 0,
    brief: bool = False,
) -> Review:
    """The review of a game, in the language of `rules`, which replace those that the log names.

    A `brief` review, like that of a very long game, leaves out the proofs and odds of routine moves, except the one
    numbered `focus`. The first `given` moves were not the player's.
    """
    rules = rules or log.header.rulebook()
    words = rules.wording
    start = log.header.start(rules)
    layout = layout_of(log, rules)
    check = check_log(log, rules)
    if check.error:
        raise InputError(check.error)

    logged = list(changes_by_move(log, start))
    changes = [(move, changed) for move, changed in logged if changed]
    # A click that changes nothing is no move, so a review numbers its moves otherwise than the log does.
    move_numbers = [0, *accumulate(bool(changed) for _, changed in logged)]
    has_other_clues = bool(start.posted or rules.kinds) or any(move.clue for move in log.moves)
    is_plain = rules.is_plain and not has_other_clues
    is_short = len(changes) * start.geometry.size <= limits.REVIEW_DETAIL
    # Only by solving every position can the review show where a game became impossible.
    in_detail = is_short and not (brief and check.consistent)
    judge = Judge(start, log.header.first_probe, layout.mines if layout else None, is_plain)
    moves, hesitations = _judge_moves(judge, changes, in_detail, focus, given)

    cleared = _share_cleared(judge.position, _mined_squares(log, layout, judge.position))
    review = Review(
        language=rules.language,
        width=log.header.width,
        height=log.header.height,
        mines=log.header.mines,
        result=_result(log, moves, cleared),
        summary=Summary(seconds=_duration(log), hesitations=hesitations),
        first_probe=log.header.first_probe,
        played=log.header.played,
        start=record_of(start),
        layout=start.geometry.names(layout.mines) if layout else None,
        unknowns=start.geometry.names(layout.chosen) if layout else [],
        moves=moves,
        log=log,
    )
    _add_findings(review, log, check, move_numbers)
    if not is_short:
        review.notes.append(words.say("review.note.long", option=option("move")))
    if judge.is_over_budget:
        review.notes.append(words.say("review.note.ran_out"))
    if layout or cleared == 1:
        mines = layout.mines if layout else frozenset(judge.position.covered)
        if not log.header.opened:
            _add_fewest_clicks(review.summary, judge.position, mines)
        if log.end and log.end.mouse:
            _add_mouse_figures(review, log.end.mouse, set(start.geometry.names(mines)), move_numbers)
    summarise(review, cleared, words)
    return review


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
    words = layout.rules.wording
    review.notes.insert(0, words.say("review.note.agent"))
    is_lost_at_once = review.result == "lost" and review.summary.verdicts == {"first": 1}
    if is_lost_at_once and layout.first is None:
        review.notes.append(words.say("review.note.first", option=option("first")))
    if layout.numbers or layout.total is not None:
        _add_findings_of_layout(review, layout)
    return review


def _judge_moves(
    judge: Judge, changes: list[Change], in_detail: bool, focus: int | None, given: int
) -> tuple[list[ReviewedMove], list[Hesitation]]:
    """Each move with its verdict, and the longest pauses with what was there to be seen, the longest first.

    The move numbered `focus` is judged in detail in any case. The first `given` moves were not the player's.
    """
    pauses = _pauses(changes)
    after_long_pauses = _moves_after_longest_pauses(pauses)
    moves: list[ReviewedMove] = []
    hesitations: list[Hesitation] = []
    with progress("Judging the moves", len(changes)) as advance:
        for number, (move, changed) in enumerate(changes, 1):
            if number in after_long_pauses:
                hesitations.append(judge.hesitation(number, pauses[number], move))
            judged = judge.judge(number, move, changed, in_detail or number == focus, is_given=number <= given)
            judged.pause = pauses.get(number)
            moves.append(judged)
            judge.advance(move, changed)
            advance()
    return moves, sorted(hesitations, key=lambda hesitation: -hesitation.seconds)


def _pauses(changes: list[Change]) -> dict[int, float]:
    """The seconds before each move, by its number, once the first probe has started the clock."""
    pauses = {}
    clock_is_running = False
    for number, ((previous, _), (move, _)) in enumerate(pairwise(changes), 2):
        if previous.type == "probe":
            clock_is_running = True
        pause = _seconds_between(previous.time, move.time)
        if clock_is_running and pause is not None:
            pauses[number] = pause
    return pauses


def _moves_after_longest_pauses(pauses: dict[int, float]) -> list[int]:
    """The numbers of the few moves with the longest pauses before them, less any whose pause is too short to matter."""
    longest = sorted(pauses, key=lambda number: -pauses[number])[:_HESITATIONS]
    return [number for number in longest if pauses[number] >= _SHORTEST_HESITATION]


def _duration(log: GameLog) -> float | None:
    """The seconds from the first probe, which starts the clock, to the last time in the log. None if it has none."""
    began = next((move.time for move in log.moves if move.type == "probe"), None) or 0.0
    times = [entry.time for _, entry in log.entries if entry.time is not None]
    return _seconds_between(began, times[-1]) if times else None


def _seconds_between(earlier: float | None, later: float | None) -> float | None:
    """To the millisecond. None if either time is missing, or they make no sense together."""
    if earlier is None or later is None or not 0 <= later - earlier < math.inf:
        return None
    return round(later - earlier, 3)


def _result(log: GameLog, moves: list[ReviewedMove], cleared: float) -> Outcome:
    """The result that the log ends with or, if it has no end, the one that its moves lead to."""
    if log.end is not None:
        return log.end.result
    if any(move.exploded for move in moves):
        return "lost"
    return "won" if moves and cleared == 1 else "unfinished"


def _mined_squares(log: GameLog, layout: Layout | None, last_position: Position) -> int:
    """How many squares hold mines. Where one may hold several and the game does not tell, the fewest that can."""
    if not last_position.rules.has_extra_mines:
        return log.header.mines
    if layout:
        return len(layout.mines)
    if log.end and log.end.result == "won":
        return len(last_position.covered) + len(last_position.shown_mines)
    return last_position.rules.fewest_mined_squares(log.header.mines)


def _share_cleared(position: Position, mined_squares: int) -> float:
    """The share of the safe squares that are uncovered."""
    safe_count = len(position.geometry.squares) - mined_squares
    return min(len(position.uncovered) / safe_count, 1.0) if safe_count > 0 else 0.0


def _add_findings(review: Review, log: GameLog, check: CheckReport, move_numbers: list[int]) -> None:
    """Copy into a review what the check of the game's reports found, each finding with the number of its move.

    `move_numbers[n]` is how many of the log's first n moves changed the board.
    """
    review.consistent = check.consistent
    review.causes = check.causes
    review.notes += [*check.notes, *check.cause_texts.values()]
    last = len(move_numbers) - 1
    move_at_line = {line: move_numbers[min(index, last)] for index, (line, _) in enumerate(log.entries, 1)}
    for finding in check.findings:
        if finding.kind == "wrong_flag":
            continue  # That is the player's fault and not the game's, and it has its verdict.
        placed = GameFinding(**dict(finding), move=move_at_line.get(finding.line or 0) or None)
        if not log.lines:
            placed.line = None  # The file is not one of our logs, so it has no such line.
        review.findings.append(placed)


def _add_findings_of_layout(review: Review, layout: Layout) -> None:
    """Check a layout's own numbers and total, which the agent was never shown, and add any faults to its review."""
    check = check_layout(layout)
    if check.consistent:
        return
    review.consistent = False
    review.causes = check.causes
    review.findings = [GameFinding(**dict(finding)) for finding in check.findings]
    review.notes += [layout.rules.wording.say("review.note.true_numbers"), *check.cause_texts.values()]


def _add_fewest_clicks(summary: Summary, last_position: Position, mines: frozenset[int]) -> None:
    """Add the layout's 3BV, the part of it that was solved, and its ZiNi, under the rules that give them a meaning."""
    geometry = last_position.geometry
    rules = last_position.rules
    if last_position.posted or not (rules.clue.counts_mines and rules.clue.zero_is_clear):
        return
    needed = clicks.clicks_needed(geometry, mines)
    summary.bbbv = len(needed)
    summary.bbbv_solved = clicks.clicks_made(needed, last_position.clues)
    if isinstance(geometry, Grid) and not rules.names:
        summary.zini = clicks.zini(geometry, mines)


def _add_mouse_figures(review: Review, mouse: Mouse, mines: set[str], move_numbers: list[int]) -> None:
    """Add to a review's summary the counts of clicks, the wasted ones, the mouse's path and the IOE."""
    summary = review.summary
    summary.left_clicks = mouse.left
    summary.right_clicks = mouse.right
    summary.double_clicks = mouse.double
    summary.clicks = mouse.left + mouse.right + mouse.double
    summary.path = mouse.path
    summary.wasted = clicks.wasted_clicks(mouse, review.moves, move_numbers, mines)
    summary.wasted_clicks = len(summary.wasted)
    if summary.clicks and summary.bbbv_solved is not None:
        summary.ioe = summary.bbbv_solved / summary.clicks
