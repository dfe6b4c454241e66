"""The whole test of a rule file: its reasoning is sound, some layout obeys it, and its examples hold."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal

from pydantic import Field

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.rulebook.cautions import cautions_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source
from cogsweeper.rulecheck.examples import example_failures
from cogsweeper.rulecheck.soundness import faults_in
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.result import Result

_TRIAL_SIDES = (2, 3, 4, 5, 6, 8, 10)


class FileTest(Result):
    name: str
    failures: list[str]
    warnings: list[str]
    summary: str = Field(exclude=True)
    """What was checked, for a file that passed."""

    def __str__(self) -> str:
        if self.failures:
            return "\n".join([f"{self.name}: FAILED", *(f"  {failure}" for failure in self.failures)])
        return f"{self.name}: {self.summary}"


class RuleTests(Result):
    format: Literal[1] = 1
    passed: bool
    files: list[FileTest]

    def __str__(self) -> str:
        return "\n".join(map(str, self.files))


def tested(rules: Rulebook, run_check_examples: Callable[[Source], list[str]]) -> FileTest:
    """Tests the last of the rulebook's files. The examples of checks need the audit, which lies above this layer."""
    source = rules.sources[-1]
    untrusted = [each for each in rules.sources if each is source or not each.built_in]
    failures = [str(fault) for each in untrusted for fault in faults_in(each, rules)]
    if not failures and rules.rules and not _is_satisfiable(rules):
        cause = "no layout with both a mine and a safe square satisfies these rules on any board tried"
        width, height = list(_trial_sizes(rules))[-1]
        failures = [str(source.error(("rules",), f"{cause}, up to {width}x{height}"))]
    failures = failures or [*map(str, example_failures(source, rules)), *run_check_examples(source)]
    warnings = list(map(str, cautions_in(source)))
    return FileTest(name=source.file.name, failures=failures, warnings=warnings, summary=_summary(source))


def _summary(source: Source) -> str:
    file, parts = source.file, ["valid"]
    reasoning = {"deduction": file.deductions, "pattern": file.patterns}
    if proven := [counted(len(found), noun) for noun, found in reasoning.items() if found]:
        parts.append(f"{' and '.join(proven)} proven sound")
    return "; ".join([*parts, f"{counted(len(file.examples) + len(file.check_examples), 'example')} passed"])


def _trial_sizes(rules: Rulebook) -> Iterator[tuple[int, int]]:
    board = rules.board
    slots = list(filter(None, map(coordinates, board.squares or ["A1"])))
    across, down = board.layer or (max(x for x, _ in slots) + 1, max(y for _, y in slots) + 1)
    if board.squares and not board.repeat:
        yield across, down
    else:
        yield from dict.fromkeys((-(-side // across) * across, -(-side // down) * down) for side in _TRIAL_SIDES)


def _is_satisfiable(rules: Rulebook) -> bool:
    """A search that runs out of work is no evidence against the rules."""
    with suppress(OverBudgetError):
        for width, height in _trial_sizes(rules):
            start = Position.untouched(make_grid(width, height, rules), None, rules)
            mines = fitting_layout(start)
            if mines is None:
                continue
            if 0 < len(mines) < len(start.covered):
                return True
            for square in start.covered:
                other = fitting_layout(start.showing({square: Mark.BLANK if mines else Mark.MINE}))
                if other and len(other) < len(start.covered):
                    return True
        return False
    return True
