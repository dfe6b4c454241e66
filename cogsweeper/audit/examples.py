"""Running the examples that a file of checks or bugs carries."""

from collections.abc import Iterator

from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.audit.checklist import checks_of
from cogsweeper.audit.games import check_game
from cogsweeper.audit.verdicts import combined
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.game.log import GameLog, Header
from cogsweeper.game.log_text import read_games
from cogsweeper.rulebook.checks import CheckExample
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source
from cogsweeper.trace.report import CheckReport


def run_examples(source: Source) -> list[str]:
    """One message for each thing that an example expects in vain. Raises InputError for a file that is unusable."""
    rules = load_rules([source])
    checks_of(rules)
    files = [each.file for shelf in ("checks", "bugs") for each in rules.with_shelf(shelf)]
    names = {part.name for file in files for parts in (file.checks, file.bugs) for part in parts} | rules.left_out
    failures = []
    for index, example in enumerate(source.file.check_examples):
        try:
            causes = list(_complaints(example, _report(example, source), names))
        except InputError as error:
            causes = [error.cause]
        failures += [str(source.error(("check_examples", index), cause)) for cause in causes]
    return failures


def _complaints(example: CheckExample, report: CheckReport, names: set[str]) -> Iterator[str]:
    if report.error:
        yield f"its log cannot be read: {report.error}"
    fired = {finding.check for finding in report.findings} | set(report.causes)
    for name in (*example.fires, *example.never):
        if name not in names:
            yield f"there is no check or bug {quoted(name)}.{nearest(name, names)}"
        elif name in example.fires and name not in fired:
            yield f"{name} should fire, but does not"
        elif name in example.never and name in fired:
            yield f"{name} fires, but should not"


def _report(example: CheckExample, source: Source) -> CheckReport:
    def rules_for(header: Header) -> Rulebook:
        return load_rules([*header.rules, *example.rules, source])

    if example.log is not None:
        games = list(read_games(example.log))
        if example.copies:
            from cogsweeper.audit.fairness import check_fairness

            transcripts = [game for game in games if isinstance(game, GameLog)]
            return check_fairness([(game, rules_for(game.header)) for game in transcripts] * example.copies)
        return combined([check_game(game, rules_for) for game in games])
    rules = load_rules([*example.rules, source])
    position = Position.from_lines((example.board or example.layout or "").splitlines(), example.total, rules)
    if example.board is not None:
        return check_position(position)
    mines = frozenset(position.shown_mines)
    return check_layout(Layout(position.geometry, mines, rules, position.numbers, example.total))
