"""Checking a position or a layout."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.agent.doubts import blaming_the_reading, misreading_warning
from cogsweeper.audit.checklist import Checklist
from cogsweeper.audit.evidence import ConflictValues
from cogsweeper.audit.flags import check_flags
from cogsweeper.audit.known_causes import find_causes, ways_of
from cogsweeper.audit.layouts import check_mines
from cogsweeper.audit.repairs import fitting_total
from cogsweeper.audit.verdicts import report_of
from cogsweeper.board.cells import Cell, Mark
from cogsweeper.board.doubts import weakened
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import CogsweeperError, OverBudgetError
from cogsweeper.proof.wording.conditions import to_check
from cogsweeper.rulebook.checks import BugSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport

NOISE = 0.01
"""How often a number is taken to be wrong, before looking at the others, when ranking the suspects."""
_USUAL_DENSITY = 0.2
_SUSPECTS, _LEAST_SUSPICION = 10, 0.02


def check_position(position: Position) -> CheckReport:
    """Whether any layout fits; if none does, the conflicts, repairs and causes; and the wrong flags."""
    return _check_despite_doubts(position) if position.doubts else _check_as_read(position)


def _check_despite_doubts(position: Position) -> CheckReport:
    """Blames the game or the player only for what holds whatever the doubts."""
    weak = weakened(position)
    sure = _check_as_read(weak) if weak else None
    if sure and not sure.consistent:
        return sure.model_copy(update={"position": record_of(position)})
    without_flags = replace(position, trust_flags=False).showing(dict.fromkeys(position.flags, Mark.COVERED))
    report = _check_as_read(position if position.trust_flags else without_flags)
    if report.consistent:
        report = report.model_copy(update={"verdict": sure.verdict, "findings": sure.findings}) if sure else report
        report.notes.insert(0, position.rules.say("doubt.note", doubts=to_check(position, position.doubts)))
        return report.model_copy(update={"position": record_of(position)})
    conflicts = [blaming_the_reading(finding, position) for finding in report.findings if finding.blame == "game"]
    warning = misreading_warning(position, conflicts)
    return CheckReport(
        consistent=False,
        complete=report.complete,
        verdict=warning or report.verdict,
        warning=warning,
        findings=conflicts,
        position=record_of(position),
    )


def _check_as_read(position: Position) -> CheckReport:
    checklist = Checklist(position.rules, position.geometry)
    try:
        checklist.run("conflict", _conflicts(position))
    except OverBudgetError:
        if checklist.consistent:
            checklist.undecided("Whether a layout fits is undecided: the work ran out.")
    if checklist.complete:
        check_flags(checklist, position)
    if position.total is None and not position.is_cropped:
        checklist.note("There is no total of mines, so only the numbers were checked.")

    def explains(bug: BugSpec, rules: Rulebook) -> bool:
        if position.posted or (position.is_cropped and rules.clue.blind_to):
            return False
        moved = position.under(rules)
        return (fitting_total(moved, ways_of(bug)) if bug.total else fitting_layout(moved)) is not None

    report = report_of("position", checklist, position, find_causes(checklist, position.rules, explains))
    is_open_question = any(finding.kind == "conflict" and len(finding.squares) > 1 for finding in report.findings)
    # A trusted flag that is wrong explains the conflict, and the ranking knows only of wrong numbers.
    blames_flags = position.trust_flags and any(finding.kind == "wrong_flag" for finding in report.findings)
    if is_open_question and not blames_flags and position.geometry.size <= limits.SUSPECT_SQUARES:
        report.suspects = _suspects(position)
    return report


def _conflicts(position: Position) -> Iterator[ConflictValues]:
    """Conflicts that share no clue. The first carries the repairs, which mend the whole board."""
    for index in range(limits.CONFLICTS_LISTED):
        if fitting_layout(position) is not None:
            return
        values = ConflictValues(position, with_repairs=index == 0)
        yield values
        clues = values.clues.intersection(position.clues)
        if not clues or values.uses_total:
            return
        position = position.without_clues(clues)


def _suspects(position: Position) -> dict[str, float] | None:
    from cogsweeper.solver.noisy import noisy_odds

    if position.total is None and position.density is None:
        position = replace(position, density=_USUAL_DENSITY)
    with suppress(CogsweeperError):  # Noise is not defined for every variant, nor countable on every board.
        chances = noisy_odds(position, NOISE).suspects
        ranked = sorted(chances, key=lambda square: (-round(chances[square], 9), square))[:_SUSPECTS]
        return {position.geometry.name(each): chances[each] for each in ranked if chances[each] >= _LEAST_SUSPICION}
    return None


def check_layout(layout: Layout) -> CheckReport:
    """Each wrong number, a wrong total and each broken rule, with the bugs that would explain them all."""
    opened = layout.opened - layout.mines if layout.kinds or layout.posted else layout.opened
    shown = dict.fromkeys(opened, Mark.BLANK) | dict(layout.numbers)
    untouched = Position.untouched(layout.geometry, layout.total, layout.rules)
    position = replace(untouched.showing(shown), posted=layout.posted)
    first = frozenset(() if layout.first is None else {layout.first})

    def audited(claims: Position) -> Checklist:
        checklist = Checklist(claims.rules, claims.geometry)
        check_mines(checklist, claims, layout.mines, first=first, promised=first)
        return checklist

    def explains(bug: BugSpec, rules: Rulebook) -> bool:
        if not bug.total:
            return audited(position.under(rules)).consistent
        surplus = 0 if layout.total is None else len(layout.mines) - layout.total
        return surplus * ways_of(bug)[0] > 0 and audited(replace(position.under(rules), total=None)).consistent

    checklist = audited(position)
    rest: dict[int, Cell] = dict.fromkeys(position.covered, Mark.BLANK)
    picture = position.showing(rest | dict.fromkeys(layout.mines, Mark.MINE))
    return report_of("layout", checklist, picture, find_causes(checklist, layout.rules, explains))
