"""Checking a position or a layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cogsweeper import limits
from cogsweeper.agent.doubts import blaming_the_reading, misreading_warning
from cogsweeper.audit.checklist import Checklist
from cogsweeper.audit.evidence import ConflictValues
from cogsweeper.audit.flags import check_flags
from cogsweeper.audit.known_causes import find_causes, miscount_sign
from cogsweeper.audit.layouts import SUBJECTS_OF_A_LAYOUT, check_mines, check_without_mines
from cogsweeper.audit.repairs import fitting_total
from cogsweeper.audit.verdicts import player_mistakes_last, report_of
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.doubts import weakened
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import CogsweeperError, OverBudgetError
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.sentences.conditions import to_check
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport

_PRIOR_CHANCE_OF_ERROR = 0.01
"""How often a number is taken to be wrong, before looking at the others, when ranking the suspects."""
_USUAL_DENSITY = 0.2  # About that of an expert board.
_MOST_SUSPECTS = 10
_LEAST_SUSPICION = 0.02
_TIE_DIGITS = 9  # Chances that agree to this many digits differ only by rounding.


def check_position(position: Position, has_layout: bool = False) -> CheckReport:
    """Whether any layout fits; if none does, the conflicts, repairs and causes; and the wrong flags.

    The user's own checks on numbers and layouts are run too, unless the position `has_layout` to run them on.
    """
    report = _check_despite_doubts(position) if position.doubts else _check_as_read(position)
    if not has_layout:
        _add_own_checks(report, position)
    return report


def _add_own_checks(report: CheckReport, position: Position) -> None:
    """Add what the checks on a layout find without its mines, on the squares that are beyond doubt."""
    checklist = Checklist(position.rules, position.geometry)
    sure = weakened(position) if position.doubts else position
    if sure:
        check_without_mines(checklist, sure)
    checklist.note_checks_not_run("check.note.needs_mines", SUBJECTS_OF_A_LAYOUT)
    checklist.note_checks_not_run("check.note.needs_a_log", ("game", "report", "move", "end"))
    report.notes += checklist.notes
    if not checklist.findings:
        return
    if report.consistent:
        verdict = "check.fails_own_check" if report.complete else "check.fails_own_check_so_far"
        report.verdict = checklist.words.say(verdict)
    report.consistent = report.consistent and checklist.consistent
    report.findings = player_mistakes_last([*report.findings, *checklist.findings])


def _check_despite_doubts(position: Position) -> CheckReport:
    """Check a position that may have been misread. The game or the player is blamed only for what holds either way."""
    without_doubts = weakened(position)
    sure_report = _check_as_read(without_doubts) if without_doubts else None
    if sure_report and not sure_report.consistent:
        return sure_report.model_copy(update={"position": record_of(position)})

    if position.trust_flags:
        report = _check_as_read(position)
    else:
        report = _check_as_read(position.showing(dict.fromkeys(position.flags, Mark.COVERED)))
    if not report.consistent:
        return _as_misreading(report, position)

    if sure_report:
        report.verdict = sure_report.verdict
        report.findings = sure_report.findings
    report.notes.insert(0, position.rules.say("doubt.note", doubts=to_check(position, position.doubts)))
    report.position = record_of(position)
    return report


def _as_misreading(report: CheckReport, position: Position) -> CheckReport:
    """The report on an impossible position, with each conflict that rests on a doubt put down to a misreading."""
    conflicts = [blaming_the_reading(finding, position) for finding in report.findings if finding.blame == "game"]
    warning = misreading_warning(position, conflicts)
    return CheckReport(
        language=report.language,
        consistent=False,
        complete=report.complete,
        verdict=warning or report.verdict,
        warning=warning,
        findings=conflicts,
        position=record_of(position),
    )


def _check_as_read(position: Position) -> CheckReport:
    """Check a position, taking every square to have been read rightly."""
    checklist = Checklist(position.rules, position.geometry)
    try:
        checklist.run("conflict", _separate_conflicts(position))
    except OverBudgetError:
        if checklist.consistent:
            checklist.undecided("check.note.position_undecided")
    if checklist.complete:
        check_flags(checklist, position)
    if position.total is None and not position.is_cropped:
        checklist.note("check.note.no_total")
    causes = find_causes(checklist, position.rules, partial(_bug_explains_position, position))
    report = report_of("position", checklist, position, causes)
    if _is_worth_ranking_suspects(report, position):
        report.suspects = _suspects(position)
    return report


def _separate_conflicts(position: Position) -> Iterator[ConflictValues]:
    """Conflicts that share no clue. The first carries the repairs, which mend the whole board."""
    for index in range(limits.CONFLICTS_LISTED):
        if fitting_layout(position) is not None:
            return
        conflict = ConflictValues(position, with_repairs=index == 0)
        yield conflict
        clues = conflict.clues.intersection(position.clues)
        if not clues or conflict.uses_total:
            return
        position = position.without_clues(clues)


def _bug_explains_position(position: Position, bug: BugSpec, rules_with_bug: Rulebook) -> bool:
    """Whether an engine with this bug could have shown the position."""
    if position.posted:
        return False  # Clues in the margin or on covered squares belong to puzzles, and not to engines.
    if position.is_cropped and rules_with_bug.clue.blind_to:
        return False  # The bug is about the edges of the board, which may be out of sight.
    with_bug = position.under(rules_with_bug)
    if bug.total:
        return fitting_total(with_bug, signs=(miscount_sign(bug),)) is not None
    return fitting_layout(with_bug) is not None


def _is_worth_ranking_suspects(report: CheckReport, position: Position) -> bool:
    """Whether a conflict leaves open which number is wrong, on a board that is small enough to rank them."""
    if position.geometry.size > limits.SUSPECT_SQUARES:
        return False
    if position.trust_flags and any(finding.kind == "wrong_flag" for finding in report.findings):
        return False  # That flag explains the conflict, and the ranking knows only of wrong numbers.
    return any(finding.kind == "conflict" and len(finding.squares) > 1 for finding in report.findings)


def _suspects(position: Position) -> dict[str, float] | None:
    """The numbers that are likeliest to be wrong, by name, with the chance of each. None if that cannot be counted."""
    from cogsweeper.solver.noisy import noisy_odds

    if position.total is None and position.density is None:
        position = replace(position, density=_USUAL_DENSITY)
    try:
        chances = noisy_odds(position, _PRIOR_CHANCE_OF_ERROR).suspects
    except CogsweeperError:
        return None  # Wrong numbers are not modelled for every variant, nor countable on every board.
    likeliest_first = sorted(chances, key=lambda square: (-round(chances[square], _TIE_DIGITS), square))
    suspects = [square for square in likeliest_first[:_MOST_SUSPECTS] if chances[square] >= _LEAST_SUSPICION]
    return {position.geometry.name(square): chances[square] for square in suspects}


def check_layout(layout: Layout) -> CheckReport:
    """Each wrong number, a wrong total and each broken rule, with the bugs that would explain them all."""
    claims = _claims_of(layout)
    checklist = _check_claims(claims, layout)
    causes = find_causes(checklist, layout.rules, partial(_bug_explains_layout, layout, claims))
    hidden_cells: dict[int, Cell] = dict.fromkeys(claims.covered, Mark.BLANK)
    hidden_cells |= dict.fromkeys(layout.mines, Mark.MINE)
    return report_of("layout", checklist, claims.showing(hidden_cells), causes)


def _claims_of(layout: Layout) -> Position:
    """What a layout's file claims besides its mines, as a position: its total, numbers and opened squares."""
    is_puzzle = bool(layout.kinds or layout.posted or layout.silent)
    # A puzzle may reveal mines at the start, and does not thereby claim that they are safe.
    opened = layout.opened - layout.mines if is_puzzle else layout.opened
    shown = dict.fromkeys(opened, Mark.BLANK) | dict(layout.numbers)
    untouched = Position.untouched(layout.geometry, layout.total, layout.rules)
    return replace(untouched.showing(shown), posted=layout.posted)


def _check_claims(claims: Position, layout: Layout) -> Checklist:
    """The findings from holding the numbers, total and rules of `claims` against the layout's mines."""
    checklist = Checklist(claims.rules, claims.geometry)
    promised_safe = frozenset(() if layout.first is None else {layout.first})
    stated = layout.chosen if layout.stated is None else layout.stated
    check_mines(checklist, claims, layout.mines, first_probe=layout.first, promised_safe=promised_safe, stated=stated)
    return checklist


def _bug_explains_layout(layout: Layout, claims: Position, bug: BugSpec, rules_with_bug: Rulebook) -> bool:
    """Whether an engine with this bug could have claimed these numbers and this total for the layout's mines."""
    claims = claims.under(rules_with_bug)
    if bug.total:
        surplus = 0 if layout.total is None else layout.mine_count - layout.total
        if surplus * miscount_sign(bug) <= 0:
            return False
        claims = replace(claims, total=None)
    return _check_claims(claims, layout).consistent
