"""The whole test of a rule file: its reasoning is sound, some layout obeys it, and its examples hold."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import ceil
from typing import Literal

from pydantic import Field

from cogsweeper.board.cells import Labelled, Mark, number_of
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.names import coordinates
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.rulebook.cautions import cautions_in, missing_says
from cogsweeper.rulebook.clue import REGION_KIND
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Key, Source
from cogsweeper.rulecheck.examples import example_failures
from cogsweeper.rulecheck.soundness import faults_in
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.result import Result

_TRIAL_SIDES = (2, 3, 4, 5, 6, 8, 10)  # Of the square boards on which some layout must obey a file's rules.
_PUZZLE_SIDE = 5  # Of the smallest usual puzzle.


class FileTest(Result):
    name: str
    failures: list[str]
    warnings: list[str]
    loaded: bool = True
    """False if the file could not even be read as rules. Its one failure then says why."""
    summary: str = Field(exclude=True)
    """What was checked, for a file that passed."""

    def __str__(self) -> str:
        if self.failures:
            outcome = "FAILED" if self.loaded else "COULD NOT BE LOADED"
            return "\n".join([f"{self.name}: {outcome}", *(f"  {failure}" for failure in self.failures)])
        return f"{self.name}: {self.summary}"


class RuleTests(Result):
    """What `rules test` found."""

    format: Literal[1] = 1
    passed: bool
    files: list[FileTest]
    """For each file, its `name`, `failures` and `warnings`."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.files))


def not_loaded(name: str, error: InputError) -> FileTest:
    """The result for a file that could not be loaded."""
    return FileTest(name=name, failures=[str(error)], warnings=[], loaded=False, summary="")


def tested(rules: Rulebook, run_check_examples: Callable[[Source], list[str]]) -> FileTest:
    """Tests the last of the rulebook's files. The examples of checks need the audit, which lies above this layer."""
    source = rules.sources[-1]
    untrusted = [each for each in rules.sources if each is source or not each.built_in]
    failures = [str(fault) for each in untrusted for fault in faults_in(each, rules)]
    failures = failures or list(map(str, _faults_on_a_board(source, rules)))
    if not failures and rules.rules and not _is_satisfiable(rules):
        cause = "no layout with both a mine and a safe square satisfies these rules on any board tried"
        width, height = list(_trial_sizes(rules))[-1]
        failures = [str(source.error(("rules",), f"{cause}, up to {width}x{height}"))]
    failures = failures or [*map(str, example_failures(source, rules)), *run_check_examples(source)]
    warnings = list(map(str, (*cautions_in(source), *missing_says(source))))
    return FileTest(name=source.file.name, failures=failures, warnings=warnings, summary=_summary(source))


def _summary(source: Source) -> str:
    """What was checked in a file that passed, as in `valid; 2 patterns proven sound; 3 examples passed`."""
    file = source.file
    parts = ["valid"]
    reasoning = {"deduction": file.deductions, "pattern": file.patterns}
    if proven := [counted(len(found), noun) for noun, found in reasoning.items() if found]:
        parts.append(f"{' and '.join(proven)} proven sound")
    return "; ".join([*parts, f"{counted(len(file.examples) + len(file.check_examples), 'example')} passed"])


def _trial_sizes(rules: Rulebook) -> Iterator[tuple[int, int]]:
    """The widths and heights of the boards to try rules on, smallest first. Each is of whole layers or tiles."""
    board = rules.board
    slots = list(filter(None, map(coordinates, board.squares or ["A1"])))
    across, down = board.layer or (max(x for x, _ in slots) + 1, max(y for _, y in slots) + 1)
    if board.squares and not board.repeat:
        yield across, down
    else:
        sizes = ((ceil(side / across) * across, ceil(side / down) * down) for side in _TRIAL_SIDES)
        yield from dict.fromkeys(sizes)


def _faults_on_a_board(source: Source, rules: Rulebook) -> Iterator[InputError]:
    """The faults that show only when a file's rules and clues are put on a board of a usual puzzle's size."""
    if not source.file.changes_game:
        return
    sizes = list(_trial_sizes(rules))
    width, height = next((size for size in sizes if min(size) >= _PUZZLE_SIDE), sizes[-1])
    try:
        start = Position.untouched(make_grid(width, height, rules), None, rules)
        problem_of(start)
    except InputError as fault:
        yield fault if fault.source else source.error(("rules",), fault.cause)
        return
    kinds: dict[str, Key] = {name: ("clues", name) for name in source.file.clues or {}}
    if source.file.clue or source.file.unknowns:
        kinds[""] = ("clue",)
    for kind, key in kinds.items():
        try:
            _compile_trial_clues(start, kind)
        except InputError as fault:
            yield source.error(key, f"on a board of {width}x{height}, {fault.cause}")


def _compile_trial_clues(start: Position, kind: str) -> None:
    """Make the fact of one clue of this kind in a corner and one in the middle, or for the margin's kind, in a row."""
    squares = start.geometry.squares
    spec = start.rules.kinds.get(kind, start.rules.clue)
    shown = Labelled(kind, (), spec.symbols[0]) if spec.symbols else number_of((1,), kind)
    if kind == REGION_KIND:
        first_row = next(iter(start.geometry.grid("a clue in the margin").lines("row")))
        problem_of(start.with_clue(first_row, shown))
        return
    for square in (squares[0], squares[len(squares) // 2]):
        problem_of(start.showing({square: shown}))


def _is_satisfiable(rules: Rulebook) -> bool:
    """Whether some trial board has a layout that obeys the rules, with both a mine and a safe square.

    It is True if the work runs out, since that is no evidence against the rules.
    """
    with suppress(OverBudgetError):
        for width, height in _trial_sizes(rules):
            start = Position.untouched(make_grid(width, height, rules), None, rules)
            mines = _mined_squares(start)
            if mines is None:
                continue
            if 0 < len(mines) < len(start.covered):
                return True
            # That layout is all mines or has none, so look for one in which some square is the other way.
            opposite = Mark.BLANK if mines else Mark.MINE
            for square in start.covered:
                other = _mined_squares(start.showing({square: opposite}))
                if other and len(other) < len(start.covered):
                    return True
        return False
    return True


def _mined_squares(position: Position) -> frozenset[int] | None:
    """The mined squares of some layout that fits, without the values of its unknowns; None if none fits."""
    true = fitting_layout(position)
    return None if true is None else true.difference(position.options)
