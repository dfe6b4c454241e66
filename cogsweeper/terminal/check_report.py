"""A check's report, for the terminal."""

from collections import Counter
from collections.abc import Iterable

from cogsweeper.board.geometry import Grid
from cogsweeper.board.place_words import place_in_words
from cogsweeper.english import printable
from cogsweeper.errors import with_flags
from cogsweeper.terminal.board import LIT, MINE, WRONG, board_lines
from cogsweeper.terminal.output import paint, table, wrapped
from cogsweeper.trace.record import position_of
from cogsweeper.trace.report import CheckReport, Fairness, Finding, amount, repair_sentence

# How much of each long list is printed, unless everything is asked for.
_FINDINGS_OF_A_KIND = 5
_REPORTS = 5
_FURTHER_TITLES = 6
_STEPS = 40
_SUSPECTS = 4

_WIDEST_BOARD = 60
_TALLEST_BOARD = 120


def report_lines(
    report: CheckReport, colour: bool = False, everything: bool = False, in_python: bool = False
) -> list[str]:
    """A report as lines to print. Without `everything`, long lists are cut to their first few.

    A list that is cut says where the rest is: in the report's attributes if `in_python`, and else under `--all`.
    """
    printer = _Printer(report, colour, everything, in_python)
    return printer.several(report) if report.subject == "several" else printer.single(report)


class _Printer:
    """Lays out the parts of a report. Each method returns lines, and none if the report has no such part."""

    def __init__(self, report: CheckReport, colour: bool, everything: bool, in_python: bool) -> None:
        self._words = report.wording
        self._colour = colour
        self._everything = everything
        self._where_the_rest_is = self._words.say("check.rest.in_python" if in_python else "check.rest.with_option")

    def single(self, report: CheckReport) -> list[str]:
        """The whole report on one position, layout or game, with a blank line between its parts."""
        parts = [
            self._verdict(report),
            self._board(report),
            self._first_findings(report.findings),
            self._suspects(report),
            self._causes(report, "cause.possible"),
            self._steps(report),
            _paragraphs(map(with_flags, report.notes)),
        ]
        lines: list[str] = []
        for part in filter(None, parts):
            if lines:
                lines.append("")
            lines += part
        return lines

    def several(self, report: CheckReport) -> list[str]:
        """The report on several boards or games: each that has something to show, then what holds of them all."""
        lines = self._notable_parts(report)
        if report.fairness:
            lines += [*self._fairness_table(report.fairness), ""]
        lines += self._verdict(report)
        if report.fairness:
            # The findings that are on no line of any game are those of the tests of fairness.
            lines += self._findings(finding for finding in report.findings if finding.line is None)
        lines += self._causes(report, "cause.possible_for_all")
        lines += self._kinds_of_fault(report)
        return lines + _paragraphs(map(with_flags, report.notes))

    def _notable_parts(self, report: CheckReport) -> list[str]:
        """Under its title, the report on each board or game that has a finding, failed or was not wholly checked."""
        readable = [part for part in report.reports if part.position]
        notable = [part for part in readable if part.findings or not part.passed or not part.complete]
        shown = notable if self._everything else notable[:_REPORTS]
        lines = []
        for part in shown:
            heading = paint(printable(f"== {self._title(part)}"), "bold", self._colour)
            lines += [heading, *self.single(part), ""]
        left_out = notable[len(shown) :]
        if left_out:
            titles = self._words.listed(map(self._title, left_out), most=_FURTHER_TITLES)
            lines += [*wrapped(self._words.say("check.more_reports", titles=titles, rest=self._where_the_rest_is)), ""]
        return lines

    def _title(self, report: CheckReport) -> str:
        """What one report among several is called: its file's name, with its line if it is not the file's first."""
        name = report.source or self._words.say(f"check.untitled.{report.subject}")
        if report.line and report.line > 1:
            return self._words.say("check.title_with_line", name=name, line=report.line)
        return name

    def _verdict(self, report: CheckReport) -> list[str]:
        """The verdict, in green if the report passed and in red if not."""
        style = "bold green" if report.passed else "bold red"
        return [paint(line, style, self._colour) for line in wrapped(report.verdict)]

    def _board(self, report: CheckReport) -> list[str]:
        """A picture of the board, if it has findings or a solution to mark and is small enough for a terminal."""
        if report.position is None or not (report.findings or report.layouts):
            return []
        position = position_of(report.position).in_language(report.language)
        grid = position.geometry
        if not isinstance(grid, Grid) or grid.width > _WIDEST_BOARD or grid.height > _TALLEST_BOARD:
            return []
        say = self._words.say
        if report.findings:
            marks = _marks_of_findings(report, grid)
            legend = {LIT: say("check.legend.in_conflict"), WRONG: say("check.legend.wrong")}
        else:
            marks = _marks_of_layouts(report, grid)
            legend = {MINE: say("check.legend.mine"), LIT: say("check.legend.layouts_differ")}
        return board_lines(position, marks, self._colour, legend=legend)

    def _first_findings(self, findings: list[Finding]) -> list[str]:
        """The first few findings of each kind, and then how many more there are of each; or all, if that was asked."""
        if self._everything:
            return self._findings(findings)
        count_by_kind: Counter[str] = Counter()
        shown = []
        for finding in findings:
            count_by_kind[finding.kind] += 1
            if count_by_kind[finding.kind] <= _FINDINGS_OF_A_KIND:
                shown.append(finding)
        lines = self._findings(shown)
        for kind, count in count_by_kind.items():
            if count > _FINDINGS_OF_A_KIND:
                lines += wrapped(self._more_of_a_kind(kind, count - _FINDINGS_OF_A_KIND), lead="- ")
        return lines

    def _more_of_a_kind(self, kind: str, count: int) -> str:
        """The sentence that says how many findings of this kind were left out."""
        key = f"finding.kind.{kind}"
        name = self._words.say(key) if self._words.has(key) else kind
        return self._words.plural("check.more_findings", count, kind=name, rest=self._where_the_rest_is)

    def _findings(self, findings: Iterable[Finding]) -> list[str]:
        """Each finding as an item of a list, with its line of the log and its repairs."""
        words = self._words
        lines = []
        for finding in findings:
            text = words.paragraph([finding.text, repair_sentence(finding, words)])
            if finding.line:
                text = words.say("check.on_line", line=finding.line, finding=text)
            lines += wrapped(text, lead="- ")
        return lines

    def _suspects(self, report: CheckReport) -> list[str]:
        """A sentence that names the few numbers likeliest to be wrong, each with its chance."""
        if not report.suspects:
            return []
        words = self._words
        suspects = [
            words.say("check.suspect", square=place_in_words(name, words), chance=words.percent(chance))
            for name, chance in report.suspects.items()
        ]
        uses_total = any(finding.uses_total for finding in report.findings)
        key = "check.suspects_if_total_is_right" if uses_total else "check.suspects"
        return wrapped(words.say(key, suspects=words.listed(suspects[:_SUSPECTS])))

    def _causes(self, report: CheckReport, key: str) -> list[str]:
        """A paragraph for each possible cause, made by the sentence at this key from the cause's name and text."""
        return _paragraphs(self._words.say(key, name=name, text=text) for name, text in report.cause_texts.items())

    def _kinds_of_fault(self, report: CheckReport) -> list[str]:
        """Where no one cause explains several faulty games, a count of the checks that first caught each of them."""
        first_faults = [part.findings[0] for part in report.reports if not part.consistent and part.findings]
        if report.causes or len(first_faults) < 2:
            return []
        words = self._words
        count_by_name = Counter(self._check_in_words(finding) for finding in first_faults)
        kinds = [words.plural("check.kind_with_count", count, kind=name) for name, count in count_by_name.most_common()]
        return wrapped(words.say("cause.none_for_all", kinds=words.listed(kinds)))

    def _check_in_words(self, finding: Finding) -> str:
        """What the check that made a finding is called. A user's own check keeps its name, with spaces in it."""
        name = finding.check or finding.kind
        key = f"finding.check.{name}"
        return self._words.say(key) if self._words.has(key) else name.replace("_", " ")

    def _steps(self, report: CheckReport) -> list[str]:
        """The numbered steps that solve the board. A long list is cut to the first that take more than one clue."""
        steps = report.steps
        if not self._everything and len(steps) > _STEPS:
            harder_steps = [step for step in steps if len(step.clues) != 1 or step.uses_total]
            steps = harder_steps[:_STEPS]
        lines = [line for step in steps for line in wrapped(step.text, lead=f"{step.id:>3}. ")]
        left_out = len(report.steps) - len(steps)
        if left_out:
            key = "check.more_steps" if len(steps) == _STEPS else "check.more_single_clue_steps"
            lines.append(self._words.plural(key, left_out, rest=self._where_the_rest_is))
        return lines

    def _fairness_table(self, fairness: Fairness) -> list[str]:
        """A row for each test of fairness: what it counted, what it found, what is fair, and its corrected p-value."""
        words = self._words
        rows = []
        for test in fairness.tests:
            if test.corrected_p is None:
                outcome = words.say("fairness.table.too_few")
            elif test.is_side_effect:
                outcome = words.say("fairness.table.side_effect", p=f"{test.corrected_p:.2g}")
            elif test.corrected_p <= fairness.level:
                outcome = words.say("fairness.table.biased", p=f"{test.corrected_p:.2g}")
            else:
                outcome = f"{test.corrected_p:.2g}"
            rows.append((test.about, amount(test.observed, words), amount(test.expected, words), outcome))
        headings = [words.say(f"fairness.table.{column}") for column in ("observed", "expected", "p")]
        return table(["", *headings], rows, "lrrl")


def _paragraphs(texts: Iterable[str]) -> list[str]:
    """The texts wrapped to the terminal's width, each starting on a new line."""
    return [line for text in texts for line in wrapped(text)]


def _marks_of_findings(report: CheckReport, grid: Grid) -> dict[int, str]:
    """How to mark each square that a finding names: the clues of a conflict are lit, and any other is wrong."""
    marks = {}
    for finding in report.findings_on_board:
        for place in map(grid.find_place, finding.squares):
            is_square = place < grid.size
            if is_square:
                marks[place] = LIT if finding.kind == "conflict" else WRONG
    return marks


def _marks_of_layouts(report: CheckReport, grid: Grid) -> dict[int, str]:
    """Marks for the mines of the one solution; or, given two layouts, for the proven mines and where the two differ."""
    if len(report.layouts) == 1:
        return dict.fromkeys(map(grid.find, report.layouts[0]), MINE)
    first, second = map(set, report.layouts)
    proven_mines = {grid.find(name): MINE for step in report.steps for name in step.mines}
    differences = {grid.find(name): LIT for name in first ^ second}
    return proven_mines | differences
