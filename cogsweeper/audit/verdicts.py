"""Putting a report together, with one sentence that says whose fault it is."""

from collections.abc import Sequence
from typing import Literal

from cogsweeper import limits
from cogsweeper.audit.checklist import Checklist
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.trace.record import record_of
from cogsweeper.trace.report import CheckReport

_SOUND = {
    "position": "This position is possible.",
    "layout": "This layout is in order.",
    "game": "An honest game could have reported all of this.",
}
_FAULTY = {
    "position": "This position is impossible: the game is at fault, unless the board was copied wrongly.",
    "layout": "This layout contradicts itself: whatever made it is at fault.",
    "game": "The game is at fault: it cannot be honest from line {line} on.",
}


def report_of(
    subject: Literal["position", "layout", "game"], checklist: Checklist, picture: Position, causes: dict[str, str]
) -> CheckReport:
    findings = sorted(checklist.findings, key=lambda finding: finding.blame == "player")
    if any(finding.kind == "conflict" and len(finding.squares) > limits.CONFLICT_FACTS for finding in findings):
        checklist.note("The conflict is too large to cut down, so it may hold clues that it does not need.")
    if not checklist.consistent:
        verdict = _FAULTY[subject].format(line=findings[0].line)
        if picture.trust_flags and picture.flags:
            verdict = "This position is impossible if every flag is a mine."
    else:
        verdict = _SOUND[subject] if checklist.complete else "No fault was found, but not everything was checked."
        if findings:
            verdict += f" The player is at fault, with {counted(len(findings), 'mistake', spell=True)}."
    return CheckReport(
        consistent=checklist.consistent,
        complete=checklist.complete,
        subject=subject,
        verdict=verdict,
        findings=findings,
        causes=list(causes),
        cause_texts=causes,
        notes=list(checklist.notes),
        position=record_of(picture),
    )


def combined(reports: Sequence[CheckReport]) -> CheckReport:
    """One report for several. Its causes are those that explain every faulty one."""
    parts = [part for report in reports for part in report.reports or [report]]
    if len(parts) == 1:
        return parts[0]
    faulty = [part for part in parts if not part.consistent]
    errors = [part.error for part in parts if part.error]
    causes = faulty[0].cause_texts if faulty else {}
    causes = {name: text for name, text in causes.items() if all(name in part.causes for part in faulty)}
    findings = [finding for part in parts for finding in part.findings]
    tallies = {
        "at fault": len(faulty),
        "in order": sum(part.consistent and part.complete for part in parts),
        "not wholly checked": sum(part.consistent and not part.complete for part in parts),
        "with one solution": sum(part.unique is True for part in parts),
        "with several solutions": sum(part.unique is False for part in parts),
        "in need of a guess": sum(part.no_guess is False for part in parts),
    }
    decided = [part.no_guess for part in parts if part.no_guess is not None]
    return CheckReport(
        consistent=not faulty,
        complete=all(part.complete for part in parts),
        subject="several",
        verdict=f"Of {len(parts):,} checked: {', '.join(f'{n:,} {what}' for what, n in tallies.items() if n)}.",
        findings=sorted(findings, key=lambda finding: finding.blame == "player"),
        causes=list(causes),
        cause_texts=causes,
        error=errors[0] if errors else None,
        no_guess=all(decided) if len(decided) == len(parts) or False in decided else None,
        reports=parts,
    )


def with_fairness(audit: CheckReport, fairness: CheckReport) -> CheckReport:
    """The verdict on fairness, with the reports of only those games that have something to show."""
    parts = audit.reports or [audit]
    faulty = sum(not part.consistent for part in parts)
    update = {
        "consistent": audit.consistent and fairness.consistent,
        "complete": audit.complete,
        "verdict": fairness.verdict + (f" The game broke its own rules in {faulty:,} of them." if faulty else ""),
        "findings": [*fairness.findings, *(finding for finding in audit.findings if finding.blame == "game")],
        "causes": audit.causes,
        "cause_texts": audit.cause_texts,
        "inferred": audit.inferred,
        "error": audit.error,
        "reports": [part for part in parts if not part.passed],
    }
    return fairness.model_copy(update=update)


def unread(error: InputError, source: str | None) -> CheckReport:
    message = placed(error, source)
    return CheckReport(complete=False, subject="game", source=source, verdict="Nothing was checked.", error=message)


def placed(error: InputError, source: str | None) -> str:
    return str(error.within(source) if source else error)
