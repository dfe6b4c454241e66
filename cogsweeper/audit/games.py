"""Checking whole games: every line, then the flags, then the causes."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.casebook import Sighting
from cogsweeper.audit.checklist import Squares
from cogsweeper.audit.evidence import layout_fits
from cogsweeper.audit.flags import check_flags
from cogsweeper.audit.known_causes import find_causes, floods_of, ways_of
from cogsweeper.audit.ledger import Ledger
from cogsweeper.audit.repairs import fitting_total
from cogsweeper.audit.verdicts import combined, placed, report_of, unread
from cogsweeper.board.cells import Cell
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.log import End, GameLog, Header, Move
from cogsweeper.game.log_text import read_games
from cogsweeper.game.playback import last_position, layout_of
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import CheckReport

RulesFor = Callable[[Header], Rulebook]


def check_log(log: GameLog | str, rules: Rulebook | None = None, source: str | None = None) -> CheckReport:
    """Check a game, or the text of a log with any number of them. `rules` replace those that the log names.

    A line that cannot be read does not raise: it is named in the report's `error`.
    """
    games = list(read_games(log)) if isinstance(log, str) else [log]
    if not games:
        raise InputError("the log is empty", source)
    return combined([check_game(game, lambda header: rules or header.rulebook(), source) for game in games])


def check_game(game: GameLog | InputError, rules_for: RulesFor, source: str | None = None) -> CheckReport:
    if isinstance(game, InputError):
        return unread(game, source)
    try:
        rules = rules_for(game.header)
        whole = game
        game, reveals = readable_part(whole, rules)
        auditor = Auditor(game.header, rules, game.line, witness=_long_lived_witness(game, rules, reveals))
    except InputError as error:
        return unread(error if error.source else InputError(error.cause, line=game.line), source)
    for line, entry in game.entries:
        try:
            auditor.feed(entry, line)
        except InputError as error:
            game = game.before(line, error)
            break
    if not game.error and len(game.entries) < len(whole.entries):
        auditor.checklist.undecided(f'The move on line {whole.entries[-1][0]} has no "shown", so it was not checked.')
    report = report_on(auditor, game)
    report.source = source
    report.error = placed(game.error, source) if game.error else None
    return report


def report_on(auditor: Auditor, game: GameLog) -> CheckReport:
    """The report on a game, once the auditor has been fed all its entries."""
    checklist, position = auditor.checklist, auditor.position
    if checklist.complete:
        check_flags(checklist, position, auditor.mines, auditor.ledger.flag_lines)
    if game.error:
        checklist.undecided(f"Line {game.error.line} could not be read, so the rest of this game was not checked.")
    causes = find_causes(checklist, position.rules, lambda bug, rules: _explains(bug, rules, game, auditor))
    report = report_of("game", checklist, auditor.first_fault or position, causes)
    report.line = game.line
    return report


def readable_part(game: GameLog, rules: Rulebook) -> tuple[GameLog, list[dict[int, Cell]]]:
    """The game up to its first line that makes no sense on its board, and what each move revealed."""
    ledger = Ledger(game.header, rules)
    reveals: list[dict[int, Cell]] = []
    for line, entry in game.entries:
        try:
            if isinstance(entry, End):
                for name in entry.mines or ():
                    ledger.grid.find(name)  # Refuses a square that is not on the board.
            elif (change := ledger.record(entry, line)).aimed and entry.shown is None:
                if line == game.entries[-1][0]:
                    return replace(game.before(line), error=game.error), reveals
                raise InputError(f'this {entry.type} has no "shown", so what the game reported is unknown')
            else:
                reveals.append(change.revealed)
        except InputError as error:
            return game.before(line, error), reveals
    return game, reveals


def layout_of_game(game: GameLog, rules: Rulebook) -> Layout | None:
    """The layout that a game ends with, or that its win reveals, with the squares promised to be safe uncovered."""
    ledger = Ledger(game.header, rules)
    for line, entry in readable_part(game, rules)[0].entries:
        if isinstance(entry, Move):
            ledger.record(entry, line)
    position = ledger.position
    if game.end and game.end.mines is not None:
        mines = frozenset(map(ledger.grid.find, game.end.mines))
    elif ledger.state == "won":
        mines = frozenset(position.covered).union(position.shown_mines)
    else:
        return None
    if (game.header.opened or game.header.clues) and (puzzle := layout_of(game, rules)):
        return replace(puzzle, numbers=position.numbers)
    return Layout(ledger.grid, mines, rules, position.numbers, first=ledger.first, opened=ledger.promised)


def sighting_of(game: GameLog, rules: Rulebook, report: CheckReport) -> Sighting:
    """The numbers that a game showed, and its mines if it gave them."""
    position = last_position(readable_part(game, rules)[0], rules)
    find = position.geometry.find_place
    faults = [finding for finding in report.findings if finding.blame == "game"]
    mines = (
        frozenset(map(find, game.end.mines)) if game.end and game.end.mines is not None and not report.error else None
    )
    return Sighting(position, mines, frozenset(find(name) for finding in faults for name in finding.squares))


def _long_lived_witness(game: GameLog, rules: Rulebook, reveals: list[dict[int, Cell]]) -> Squares | None:
    """A layout that fits the game for as long as any does, which spares the auditor a search at every move."""
    start = game.header.start(rules)
    found: dict[int, Squares | None] = {}

    def after(moves: int) -> Position:
        return start.showing({square: cell for revealed in reveals[:moves] for square, cell in revealed.items()})

    def is_impossible(moves: int) -> bool:
        found[moves] = fitting_layout(after(moves))
        return found[moves] is None

    with suppress(OverBudgetError):
        if game.end and game.end.mines is not None:
            mines = frozenset(map(start.geometry.find, game.end.mines))
            if layout_fits(after(len(reveals)), mines):
                return mines
        if is_impossible(len(reveals)):
            bisect_left(range(len(reveals)), True, key=is_impossible)
    return next((found[moves] for moves in sorted(found, reverse=True) if found[moves] is not None), None)


def _explains(bug: BugSpec, rules: Rulebook, game: GameLog, auditor: Auditor) -> bool:
    """Whether the game would pass every check, had it announced the bug as a variant."""
    if bug.rare and auditor.mines is None and auditor.findings[0].kind == "safe_square_exploded":
        return False
    position, mines, header = auditor.position.under(rules), auditor.mines, game.header
    if bug.total:
        total = fitting_total(position, ways_of(bug)) if mines is None else len(mines)
        if total is None or (total - header.mines) * ways_of(bug)[0] <= 0:
            return False
        position, header = replace(position, total=total), header.with_total(total)
    witness = fitting_layout(position) if mines is None else mines
    if witness is None or not layout_fits(position, witness):
        return False
    for flood_rules in floods_of(bug, auditor.position.rules):
        trial = Auditor(header, rules, game.line, witness=witness, flood_rules=flood_rules)
        if all(_fed_without_fault(trial, game, auditor if bug.total else None)):
            return True
    return False


def _fed_without_fault(trial: Auditor, game: GameLog, miscounted: Auditor | None) -> Iterator[bool]:
    yield trial.consistent
    for line, entry in game.entries:
        if miscounted and not isinstance(entry, Move):
            # An engine that dealt the wrong number may still judge a win by the total that it announced.
            result = trial.state if entry.result == miscounted.state else entry.result
            entry = End(result=result, mines=None if entry.mines is None else sorted({*map(str.upper, entry.mines)}))
        trial.feed(entry, line)
        yield trial.consistent
