"""Checking whole games: every line, then the flags, then the causes."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.checklist import Squares
from cogsweeper.audit.evidence import layout_fits
from cogsweeper.audit.final_boards import FinalBoard
from cogsweeper.audit.flags import check_flags
from cogsweeper.audit.known_causes import conduct_under, find_causes, flood_rules_under, miscount_sign
from cogsweeper.audit.layouts import SUBJECTS_OF_A_LAYOUT, check_without_mines, layout_behind
from cogsweeper.audit.repairs import fitting_total
from cogsweeper.audit.reported_game import ReportedGame
from cogsweeper.audit.verdicts import combined, error_message, report_of, report_on_unreadable
from cogsweeper.board.cells import Cell
from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.log import End, GameLog, Header, Move, Outcome
from cogsweeper.game.log_text import read_games
from cogsweeper.game.playback import last_position, layout_of
from cogsweeper.game.unknowns import stated_at_end, with_unknowns
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import CheckReport

RulesFor = Callable[[Header], Rulebook]
"""Gives the rules to check a game by, from the header of its log."""
Revealed = dict[int, Cell]
"""What one move showed on squares that were covered until then."""


def check_log(log: GameLog | str, rules: Rulebook | None = None, source: str | None = None) -> CheckReport:
    """Check a game, or the text of a log with any number of them. `rules` replace those that the log names.

    A line that cannot be read does not raise: it is named in the report's `error`.
    """
    games = list(read_games(log)) if isinstance(log, str) else [log]
    if not games:
        raise InputError("the log is empty", source)
    language = rules.language if rules else ENGLISH
    reports = [check_game(game, lambda header: rules or header.rulebook(), source, language) for game in games]
    return combined(reports)


def check_game(
    log: GameLog | InputError, rules_for: RulesFor, source: str | None = None, language: Language = ENGLISH
) -> CheckReport:
    """The report on one game from the file `source`, checked up to its first line that cannot be read.

    `log` is an error if not even the game's header could be read, and the report then holds only that error.
    """
    if isinstance(log, InputError):
        return report_on_unreadable(log, source, language)
    try:
        rules = rules_for(log.header).in_language(language)
        readable, revealed_by_move = readable_part(log, rules)
        likely_mines = layout_that_fits_longest(readable, rules, revealed_by_move)
        auditor = Auditor(log.header, rules, log.line, likely_mines=likely_mines)
    except InputError as error:
        placed = error if error.source else InputError(error.cause, line=log.line)
        return report_on_unreadable(placed, source, language)

    for line, entry in readable.entries:
        try:
            auditor.feed(entry, line)
        except InputError as error:
            readable = readable.before(line, error)
            break
    ends_with_unanswered_move = not readable.error and len(readable.entries) < len(log.entries)
    if ends_with_unanswered_move:
        last_line, _ = log.entries[-1]
        auditor.checklist.undecided("check.note.move_unanswered", line=last_line)

    report = report_on(auditor, readable)
    report.source = source
    if readable.error:
        report.error = error_message(readable.error, source)
    return report


def report_on(auditor: Auditor, log: GameLog) -> CheckReport:
    """The report on a game whose lines the auditor has all been fed. This checks its flags and looks for causes."""
    checklist, position = auditor.checklist, auditor.position
    if log.end is None:
        last_line = log.entries[-1][0] if log.moves else log.line
        check_without_mines(checklist, position, last_line)
    if checklist.complete:
        check_flags(checklist, position, auditor.final_mines, auditor.game.flag_lines)
    if log.error:
        checklist.undecided("check.note.line_unreadable", line=log.error.line)
    causes = find_causes(checklist, position.rules, partial(_bug_explains_game, log, auditor))
    if auditor.final_mines is None:
        checklist.note_checks_not_run("check.note.needs_mines", SUBJECTS_OF_A_LAYOUT)
    report = report_of("game", checklist, auditor.first_fault or position, causes)
    report.line = log.line
    return report


def readable_part(log: GameLog, rules: Rulebook) -> tuple[GameLog, list[Revealed]]:
    """The game up to its first line that makes no sense on its board, and what each of those moves revealed.

    Such a line becomes the log's `error`. A last move that the game never answered is dropped, and is no error.
    """
    game = ReportedGame(log.header, rules)
    revealed_by_move: list[Revealed] = []
    for line, entry in log.entries:
        try:
            if isinstance(entry, End):
                for name in entry.mines or ():
                    game.grid.find(name)  # Refuses a square that is not on the board.
                stated_at_end(game.start, entry)  # Likewise a value that no unknown has.
                continue
            effect = game.record(entry, line)
        except InputError as error:
            return log.before(line, error), revealed_by_move
        is_unanswered = bool(effect.reach.aimed) and entry.type in ("probe", "chord") and entry.shown is None
        if is_unanswered:
            last_line, _ = log.entries[-1]
            if line == last_line:
                return replace(log.before(line), error=log.error), revealed_by_move
            cause = f'this {entry.type} has no "shown", so what the game reported is unknown'
            return log.before(line, InputError(cause)), revealed_by_move
        revealed_by_move.append(effect.revealed)
    return log, revealed_by_move


def layout_of_game(log: GameLog, rules: Rulebook) -> Layout | None:
    """The layout that a game ends with, or that its win reveals; None if it is unknown.

    The squares that the game promised to keep safe for its first probe start uncovered.
    """
    game = ReportedGame(log.header, rules)
    readable, _ = readable_part(log, rules)
    for line, entry in readable.entries:
        if isinstance(entry, Move):
            game.record(entry, line)
    position = game.position
    mines = _mines_given_at_end(log, position)
    if mines is None:
        if game.state != "won":
            return None
        # A game that is won with safe squares still covered was won by its flags.
        mines = frozenset(position.flags if game.safe_squares_left > 0 else position.covered)
        mines = mines.union(position.shown_mines)
        if not rules.fewest_mined_squares(log.header.mines) <= len(mines) <= log.header.mines:
            return None
    starts_with_clues = log.header.opened or log.header.clues
    puzzle = layout_of(log, rules) if starts_with_clues else None
    if puzzle:
        return replace(puzzle, numbers=position.numbers)
    layout = Layout(game.grid, mines, rules, position.numbers, first=game.first_probe, opened=game.promised_safe)
    stated = stated_at_end(position, log.end) if log.end else frozenset()
    return replace(with_unknowns(replace(layout, total=log.header.mines), stated), total=None)


def final_board_of(log: GameLog, rules: Rulebook, report: CheckReport) -> FinalBoard:
    """The numbers that a game showed, its mines if it gave them, and the squares at which its report blames it."""
    readable, _ = readable_part(log, rules)
    position = last_position(readable, rules)
    mines = None if report.error else _mines_given_at_end(log, position)
    names_at_fault = [name for finding in report.findings if finding.blame == "game" for name in finding.squares]
    squares_at_fault = frozenset(map(position.geometry.find_place, names_at_fault))
    return FinalBoard(position, mines, squares_at_fault, readable)


def _mines_given_at_end(log: GameLog, board: Position) -> Squares | None:
    """The squares of `board` that the log's last line lists as mines, or None if it has no such list."""
    if log.end is None or log.end.mines is None:
        return None
    return frozenset(map(board.geometry.find, log.end.mines))


def layout_that_fits_longest(log: GameLog, rules: Rulebook, revealed_by_move: list[Revealed]) -> Squares | None:
    """A layout that fits the game for as many moves as any does, which spares the auditor a search at every move.

    If the work runs out, this is the best found until then, or None.
    """
    start = log.header.start(rules)
    all_moves = len(revealed_by_move)
    fitting_by_moves: dict[int, Squares] = {}

    def position_after(moves: int) -> Position:
        """The board when so many of the game's moves have been made."""
        shown = {square: cell for revealed in revealed_by_move[:moves] for square, cell in revealed.items()}
        return start.showing(shown)

    def is_impossible_after(moves: int) -> bool:
        """Whether no layout fits after so many moves. If one does, it is kept in `fitting_by_moves`."""
        layout = fitting_layout(position_after(moves))
        if layout is not None:
            fitting_by_moves[moves] = layout
        return layout is None

    with suppress(OverBudgetError):
        own_mines = _mines_given_at_end(log, start)
        if log.end and own_mines is not None:
            last = position_after(all_moves)
            own_layout = layout_behind(last, own_mines, stated_at_end(start, log.end))
            if layout_fits(last, own_layout.all_true):
                return own_layout.all_true
        if is_impossible_after(all_moves):
            # Bisecting for the first impossible move also solves the last possible one, which is what is wanted.
            bisect_left(range(all_moves), True, key=is_impossible_after)
    return fitting_by_moves[max(fitting_by_moves)] if fitting_by_moves else None


def _bug_explains_game(log: GameLog, auditor: Auditor, bug: BugSpec, rules_with_bug: Rulebook) -> bool:
    """Whether the game that `auditor` found at fault would pass every check, had it announced the bug as a variant."""
    mines = auditor.final_mines
    if bug.rare and mines is None and auditor.findings[0].kind == "safe_square_exploded":
        return False  # Almost any bug would excuse one explosion.
    position = auditor.position.under(rules_with_bug)
    header = log.header
    if mines is not None:
        mines = layout_behind(position, mines, auditor.final_options).all_true

    if bug.total:
        sign = miscount_sign(bug)
        real_total = fitting_total(position, signs=(sign,)) if mines is None else mines_among(mines)
        if real_total is None or (real_total - header.mines) * sign <= 0:
            return False
        position = replace(position, total=real_total)
        header = header.with_total(real_total)

    if mines is None:
        mines = fitting_layout(position)
    if mines is None or not layout_fits(position, mines):
        return False

    state_by_announced_total = auditor.state if bug.total else None
    for flood_rules in flood_rules_under(bug, auditor.position.rules):
        trial = Auditor(
            header,
            rules_with_bug,
            log.line,
            likely_mines=mines,
            flood_rules=flood_rules,
            bugs=conduct_under(bug),
            is_trial=True,
        )
        if _passes_audit(trial, log, state_by_announced_total):
            return True
    return False


def _passes_audit(auditor: Auditor, log: GameLog, state_by_announced_total: Outcome | None) -> bool:
    """Feed a game's lines to a new auditor, and say whether it finds no fault. This stops at the first fault.

    `state_by_announced_total` is given for an engine that is taken to have dealt the wrong number of mines. Such an
    engine may list a mine twice, and may judge a win by the total that it announced, so both are excused.
    """
    for line, entry in log.entries:
        if not auditor.consistent:
            return False
        if isinstance(entry, End) and state_by_announced_total:
            result = auditor.state if entry.result == state_by_announced_total else entry.result
            mines = None if entry.mines is None else sorted({name.upper() for name in entry.mines})
            entry = End(result=result, mines=mines, unknowns=entry.unknowns)
        auditor.feed(entry, line)
    return auditor.consistent
