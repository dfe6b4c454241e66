"""Putting a report together, with one sentence that says whose fault it is."""

from collections.abc import Iterable, Sequence
from typing import Literal

from cogsweeper import limits
from cogsweeper.audit.checklist import Checklist
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.rulebook.language import Language
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport, Finding

Checked = Literal["position", "layout", "game"]


def report_of(subject: Checked, checklist: Checklist, board: Position, causes: dict[str, str]) -> CheckReport:
    """The report on one position, layout or game whose checks have run. `board` is what the report draws."""
    findings = player_mistakes_last(checklist.findings)
    if any(finding.kind == "conflict" and len(finding.squares) > limits.CONFLICT_FACTS for finding in findings):
        checklist.note("check.note.conflict_too_large")
    return CheckReport(
        language=checklist.words.language,
        consistent=checklist.consistent,
        complete=checklist.complete,
        subject=subject,
        verdict=_verdict(subject, checklist, findings, board),
        findings=findings,
        causes=list(causes),
        cause_texts=causes,
        notes=list(checklist.notes),
        position=record_of(board),
    )


def player_mistakes_last(findings: Iterable[Finding]) -> list[Finding]:
    """The findings in their order, except that those which blame the player come after all the others."""
    return sorted(findings, key=lambda finding: finding.blame == "player")


def _verdict(subject: Checked, checklist: Checklist, findings: list[Finding], board: Position) -> str:
    """The sentences that say who is at fault: the game, the player or nobody."""
    words = checklist.words
    if not checklist.consistent:
        if board.trust_flags and board.flags:
            return words.say("check.faulty.with_flags")
        return words.say(f"check.faulty.{subject}", line=findings[0].line)
    sentences = [words.say(f"check.sound.{subject}" if checklist.complete else "check.sound.so_far")]
    if findings:
        mistakes = len(findings)
        sentences.append(words.plural("check.player_at_fault", mistakes, count=words.spelled(mistakes)))
    return words.paragraph(sentences)


def combined(reports: Sequence[CheckReport]) -> CheckReport:
    """One report for one or more, which it keeps as its parts. Its causes are those that explain every faulty one."""
    parts = [part for report in reports for part in report.reports or [report]]
    if len(parts) == 1:
        return parts[0]
    faulty = [part for part in parts if not part.consistent]
    errors = [part.error for part in parts if part.error]
    causes = _common_causes(faulty)
    return CheckReport(
        language=parts[0].language,
        consistent=not faulty,
        complete=all(part.complete for part in parts),
        subject="several",
        verdict=_tally(parts),
        findings=player_mistakes_last(finding for part in parts for finding in part.findings),
        causes=list(causes),
        cause_texts=causes,
        error=errors[0] if errors else None,
        no_guess=_none_needs_a_guess(parts),
        reports=parts,
    )


def _common_causes(reports: list[CheckReport]) -> dict[str, str]:
    """The causes that every one of these reports names, each with its sentence."""
    if not reports:
        return {}
    causes = reports[0].cause_texts
    return {name: text for name, text in causes.items() if all(name in report.causes for report in reports)}


def _none_needs_a_guess(reports: list[CheckReport]) -> bool | None:
    """True if logic alone finishes every board, False if any needs a guess, and None if that is not known."""
    if any(report.no_guess is False for report in reports):
        return False
    if all(report.no_guess for report in reports):
        return True
    return None


def _tally(reports: list[CheckReport]) -> str:
    """A sentence that counts these reports by outcome: `Of 5 checked: 1 at fault, 4 in order.`"""
    words = reports[0].wording
    counts = {
        "at_fault": sum(not report.consistent for report in reports),
        "in_order": sum(report.consistent and report.complete for report in reports),
        "incomplete": sum(report.consistent and not report.complete for report in reports),
        "one_solution": sum(report.unique is True for report in reports),
        "several_solutions": sum(report.unique is False for report in reports),
        "needs_guess": sum(report.no_guess is False for report in reports),
    }
    outcomes = [words.plural(f"check.tally.{outcome}", count) for outcome, count in counts.items() if count]
    return words.say(
        "check.tally.all", count=words.digits(len(reports)), outcomes=words.say("list.comma").join(outcomes)
    )


def with_fairness(audit: CheckReport, fairness: CheckReport) -> CheckReport:
    """The report on the fairness of some games, joined with the `audit` of whether each game was possible.

    Of the games' own reports, it keeps only those that did not pass.
    """
    words = fairness.wording
    games = audit.reports or [audit]
    faulty_games = sum(not game.consistent for game in games)
    verdict = [fairness.verdict]
    if faulty_games:
        verdict.append(words.say("fairness.also_faulty", count=words.digits(faulty_games)))
    faults = [finding for finding in audit.findings if finding.blame == "game"]
    changes = {
        "consistent": audit.consistent and fairness.consistent,
        "complete": audit.complete,
        "verdict": words.paragraph(verdict),
        "findings": fairness.findings + faults,
        "causes": audit.causes,
        "cause_texts": audit.cause_texts,
        "inferred": audit.inferred,
        "error": audit.error,
        "reports": [game for game in games if not game.passed],
    }
    return fairness.model_copy(update=changes)


def report_on_unreadable(error: InputError, source: str | None, language: Language) -> CheckReport:
    """The report on a file or game that could not be read: it holds the error, and says that nothing was checked."""
    report = CheckReport(language=language, complete=False, subject="game", source=source)
    report.verdict = report.wording.say("check.nothing_checked")
    report.error = error_message(error, source)
    return report


def error_message(error: InputError, source: str | None) -> str:
    """The error's text, led by the name of the file `source` unless it names a file already."""
    return str(error.within(source) if source else error)
