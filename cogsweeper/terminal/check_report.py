"""A check's report, for the terminal."""

from collections import Counter

from cogsweeper.board.geometry import Grid
from cogsweeper.english import counted, listed, percent, printable
from cogsweeper.errors import caller
from cogsweeper.terminal.board import LEGEND, LIT, MINE, WRONG, board_lines
from cogsweeper.terminal.output import paint, table, wrapped
from cogsweeper.trace.record import position_of
from cogsweeper.trace.report import CheckReport, Fairness, Finding, amount, repair_sentence

_FINDINGS_OF_A_KIND, _REPORTS, _STEPS, _SUSPECTS, _WIDEST_BOARD = 5, 5, 40, 4, 60


def report_lines(report: CheckReport, colour: bool = False, everything: bool = False) -> list[str]:
    """Without `everything`, long lists are cut to their first few."""
    if report.subject != "several":
        return _single(report, colour, everything)
    notable = [
        part for part in report.reports if part.position and (part.findings or not part.passed or not part.complete)
    ]
    lines = []
    for part in notable if everything else notable[:_REPORTS]:
        lines += [paint(printable(f"== {_title(part)}"), "bold", colour), *_single(part, colour, everything), ""]
    if not everything and notable[_REPORTS:]:
        lines += [*wrapped(f"Also see {listed(map(_title, notable[_REPORTS:]), most=6)}; {_see_all()}"), ""]
    if report.fairness:
        lines += [*_fairness_table(report.fairness), ""]
    lines += _verdict(report, colour)
    lines += _findings([finding for finding in report.findings if finding.line is None and report.fairness], True)
    lines += _causes(report, "Possible cause of all the faults") + _kinds_of_fault(report)
    return lines + [line for note in report.notes for line in wrapped(note)]


def _see_all() -> str:
    return "the report's attributes hold them." if caller.get() == "python" else "--all prints them."


def _kinds_of_fault(report: CheckReport) -> list[str]:
    """Where no cause is known, what the faults have in common is the best lead."""
    faulty = [part for part in report.reports if not part.consistent and part.findings]
    if report.causes or len(faulty) < 2:
        return []
    firsts = Counter((part.findings[0].check or part.findings[0].kind).replace("_", " ") for part in faulty)
    kinds = listed([f"{kind} ({count:,})" for kind, count in firsts.most_common()])
    return wrapped(f"No one cause explains them all. The first fault in each, by kind: {kinds}.")


def _title(report: CheckReport) -> str:
    name = report.source or f"A {report.subject}"
    return f"{name} (from line {report.line})" if (report.line or 1) > 1 else name


def _verdict(report: CheckReport, colour: bool) -> list[str]:
    return [paint(line, "bold green" if report.passed else "bold red", colour) for line in wrapped(report.verdict)]


def _single(report: CheckReport, colour: bool, everything: bool) -> list[str]:
    suspects = [f"{name} ({percent(chance)})" for name, chance in (report.suspects or {}).items()][:_SUSPECTS]
    proviso = ", if the total is right" if any(finding.uses_total for finding in report.findings) else ""
    blocks = [
        _verdict(report, colour),
        _board(report, colour),
        _findings(report.findings, everything),
        wrapped(f"The likeliest to be wrong{proviso}: {listed(suspects)}.") if suspects else [],
        _causes(report, "Possible cause"),
        _steps(report, everything),
        [line for note in report.notes for line in wrapped(note)],
    ]
    return [line for block in blocks if block for line in ("", *block)][1:]


def _causes(report: CheckReport, lead: str) -> list[str]:
    return [line for cause, text in report.cause_texts.items() for line in wrapped(f"{lead}: {cause}. {text}")]


def _board(report: CheckReport, colour: bool) -> list[str]:
    if report.position is None or not (report.findings or report.layouts):
        return []
    position = position_of(report.position)
    grid = position.geometry
    if not isinstance(grid, Grid) or grid.width > _WIDEST_BOARD or grid.height > 2 * _WIDEST_BOARD:
        return []
    marks = {
        grid.find_place(name): LIT if finding.kind == "conflict" else WRONG
        for finding in report.findings_on_board
        for name in finding.squares
    }
    marks = {place: mark for place, mark in marks.items() if place < grid.size}
    layouts = [] if report.findings else report.layouts
    if len(layouts) == 1:
        marks = dict.fromkeys(map(grid.find, report.layouts[0]), MINE)
    elif layouts:
        own, rival = map(set, report.layouts)
        marks = {grid.find(name): MINE for step in report.steps for name in step.mines}
        marks |= {grid.find(name): LIT for name in own ^ rival}
    meaning = "[ ] where two layouts differ" if layouts else "[ ] in conflict"
    return [line.replace(LEGEND[LIT], meaning) for line in board_lines(position, marks, colour)]


def _findings(findings: list[Finding], everything: bool) -> list[str]:
    lines = []
    seen: Counter[str] = Counter()
    for finding in findings:
        seen[finding.kind] += 1
        if everything or seen[finding.kind] <= _FINDINGS_OF_A_KIND:
            place = f"Line {finding.line}: " if finding.line else ""
            lines += wrapped(f"{place}{finding.text} {repair_sentence(finding)}".strip(), lead="- ")
    for kind, count in () if everything else seen.items():
        if count > _FINDINGS_OF_A_KIND:
            lines += wrapped(f"{count - _FINDINGS_OF_A_KIND:,} more of the kind {kind}; {_see_all()}", lead="- ")
    return lines


def _steps(report: CheckReport, everything: bool) -> list[str]:
    """A long chain is cut to the steps that take more than one clue."""
    steps = report.steps
    if not everything and len(steps) > _STEPS:
        steps = [step for step in steps if len(step.clues) != 1 or step.uses_total][:_STEPS]
    lines = [line for step in steps for line in wrapped(step.text, lead=f"{step.id:>3}. ")]
    if left_out := len(report.steps) - len(steps):
        kind = "other step" if len(steps) == _STEPS else "single-clue step"
        lines.append(f"{counted(left_out, kind)} not shown; {_see_all()}")
    return lines


def _fairness_table(fairness: Fairness) -> list[str]:
    rows = []
    for test in fairness.tests:
        p = test.corrected_p
        chance = "too few games" if p is None else f"{p:.2g}{'  biased' if p <= fairness.level else ''}"
        rows.append((test.about, amount(test.observed), amount(test.expected), chance))
    return table(("", "found", "if fair", "corrected p"), rows, "lrrl")
