"""Running the examples that a file of checks or bugs carries."""

from collections.abc import Iterator
from functools import partial

from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.audit.checklist import checks_of
from cogsweeper.audit.final_boards import FinalBoards
from cogsweeper.audit.games import check_game, final_board_of
from cogsweeper.audit.verdicts import combined
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.game.log import GameLog, Header
from cogsweeper.game.log_text import read_games
from cogsweeper.rulebook.checks import CheckExample
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Source
from cogsweeper.trace.report import CheckReport


def run_examples(source: Source) -> list[str]:
    """Run a rule file's `check_examples`, and give a message for each expectation that fails.

    Raises InputError for a file that is unusable.
    """
    rules = load_rules([source])
    checks_of(rules)  # Refuses a check that refers to an unknown one.
    known_names = _names_of_checks_and_bugs(rules)
    failures = []
    for index, example in enumerate(source.file.check_examples):
        try:
            complaints = list(_failed_expectations(example, _report_on(example, source), known_names))
        except InputError as error:
            complaints = [error.cause]
        failures += [str(source.error(("check_examples", index), complaint)) for complaint in complaints]
    return failures


def _names_of_checks_and_bugs(rules: Rulebook) -> set[str]:
    """Every name that an example may mention, including those that the rules switch off."""
    names = set(rules.left_out)
    for source in (*rules.with_shelf("checks"), *rules.with_shelf("bugs")):
        names.update(check.name for check in source.file.checks)
        names.update(bug.name for bug in source.file.bugs)
        names.update(bug.name for spec in source.file.engine_bugs for bug in spec.forms())
    return names


def _failed_expectations(example: CheckExample, report: CheckReport, known_names: set[str]) -> Iterator[str]:
    """A message for each check or bug that the report names and should not, or should name and does not."""
    if report.error:
        yield f"its log cannot be read: {report.error}"
    fired = {finding.check for finding in report.findings} | set(report.causes)
    for name in (*example.fires, *example.never):
        if name not in known_names:
            yield f"there is no check or bug {quoted(name)}.{nearest(name, known_names)}"
        elif name in example.fires and name not in fired:
            yield f"{name} should fire, but does not"
        elif name in example.never and name in fired:
            yield f"{name} fires, but should not"


def _report_on(example: CheckExample, source: Source) -> CheckReport:
    """Check an example's log, board or layout, with the checks of the rule file `source` in force."""
    if example.log is not None:
        return _report_on_log(example.log, example, source)
    rules = load_rules([*example.rules, source])
    rows = (example.board or example.layout or "").splitlines()
    position = Position.from_lines(rows, example.total, rules)
    if example.board is not None:
        return check_position(position)
    mines = frozenset(position.shown_mines)
    return check_layout(Layout(position.geometry, mines, rules, position.numbers, example.total))


def _report_on_log(log: str, example: CheckExample, source: Source) -> CheckReport:
    """Check the games of an example's log; or, if it asks for `copies`, test the fairness of so many copies."""
    described = [Source(RuleFile(name="example", engine=example.engine), source.origin)] if example.engine else []

    def rules_for(header: Header) -> Rulebook:
        return load_rules([*header.rules, *example.rules, source, *described])

    games = list(read_games(log))
    if not games:
        raise InputError("its log is empty")
    if example.copies:
        from cogsweeper.audit.fairness import check_fairness

        readable_games = [(game, rules_for(game.header)) for game in games if isinstance(game, GameLog)]
        return check_fairness(readable_games * example.copies)

    reports = []
    final_boards = FinalBoards()
    for game in games:
        report = check_game(game, rules_for)
        reports.append(report)
        if isinstance(game, GameLog) and report.has_read_anything:
            get_board = partial(final_board_of, game, rules_for(game.header), report)
            final_boards.add(report.consistent, game.header.width * game.header.height, get_board)
    return final_boards.with_causes(combined(reports))
