"""The search for the fewest bugs in floods, first probes, flags, chords and results under which some games pass."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.checklist import Squares
from cogsweeper.audit.final_boards import FinalBoard
from cogsweeper.audit.games import layout_that_fits_longest, readable_part
from cogsweeper.audit.slip_search import FAULTS_FOR_EACH_SLIP
from cogsweeper.errors import InputError
from cogsweeper.game.log import GameLog, shown_value
from cogsweeper.rulebook.engines import EngineBug
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.report import Finding

Cause = tuple[EngineBug, ...]

_CAUSES_TO_EXTEND = 8
"""Of the bugs that explain only the first few faults, so many are given a second: those that get furthest. Half as
many pairs are given a third."""
_LINES_TO_START_A_GAME = 3
_OF_NUMBERS = {"first_probe"}
_PARTS_THAT_MAY_EXPLAIN = {
    "flood": {"probe", "first_probe", "flood", "flag", "chord", "won"},
    "result": {"flag", "won", "lost"},
    "first_probe": {"first_probe"},
    "conflict": _OF_NUMBERS,
    "wrong_number": _OF_NUMBERS,
    "safe_square_exploded": _OF_NUMBERS,
    "mine_did_not_explode": _OF_NUMBERS,
}
"""For each kind of finding, the sections of an engine's description that can bear on it."""


class _Failure(NamedTuple):
    """Where a cause first fails. One that explains more has a greater failure."""

    game: int
    line: int
    squares_explained: int
    """Minus the number of squares that are at fault on that line."""
    kind: str

    def is_later_than(self, other: "_Failure") -> bool:
        return (self.game, self.line, self.squares_explained) > (other.game, other.line, other.squares_explained)


class _Game:
    """A game that can be audited again as if its engine had some bugs."""

    def __init__(self, board: FinalBoard, budget: limits.Budget) -> None:
        assert board.log is not None
        self._log = board.log
        self._rules = board.position.rules
        self._grid = board.position.geometry
        self._budget = budget
        self.first_line = board.log.line
        self.has_layout = board.mines is not None

    @cached_property
    def _prepared(self) -> tuple[GameLog, Squares | None]:
        """The log with only what is new in each report, which is quicker to audit; and a layout to try first."""
        _, revealed_by_move = readable_part(self._log, self._rules)
        moves = []
        for move, revealed in zip(self._log.moves, revealed_by_move, strict=True):
            shown = {self._grid.name(square): shown_value(cell) for square, cell in revealed.items()}
            moves.append(move.model_copy(update={"shown": shown}))
        return replace(self._log, moves=moves), layout_that_fits_longest(self._log, self._rules, revealed_by_move)

    def moves_up_to(self, last_line: int) -> set[str]:
        """The types of the lines up to this one."""
        return {entry.type for line, entry in self._log.entries if line <= last_line}

    def faults_under(self, cause: Cause) -> Iterator[list[Finding]]:
        """The findings of each faulty line in turn. Raises OverBudgetError once too many lines have been audited."""
        self._budget.spend(_LINES_TO_START_A_GAME)
        bugs = [bug.engine for bug in cause]
        log, likely_mines = self._prepared
        auditor = Auditor(log.header, self._rules, log.line, likely_mines=likely_mines, bugs=bugs, is_trial=True)
        if auditor.findings:
            yield list(auditor.findings)
        for line, entry in log.entries:
            self._budget.spend()
            findings = auditor.feed(entry, line)
            if findings:
                yield findings


class EngineBugSearch:
    """A breadth-first search over sets of bugs: it takes the first fault that is left, and tries each bug on it."""

    def __init__(self, faulty: Sequence[FinalBoard], honest: Sequence[FinalBoard]) -> None:
        """Each board must come with its log. A cause has to fit the honest games too."""
        budget = limits.Budget(limits.ENGINE_BUG_LINES)
        self._faulty = [_Game(board, budget) for board in faulty]
        self._games = self._faulty + [_Game(board, budget) for board in honest]
        has_layouts = all(game.has_layout for game in self._faulty)
        self._bugs = [bug for bug in _bugs_of(faulty[0].position.rules) if has_layouts or not bug.spec.needs_layout]
        self.found: list[Cause] = []
        self.supported: list[Cause] = []
        """Those found in which each bug has enough faults behind it."""

    def run(self) -> None:
        """Fill `found` with the smallest causes that fit every game. Raises OverBudgetError if the work runs out."""
        # Most bugs are ruled out by the first game, so that should be the one whose fault comes soonest.
        self._games[: len(self._faulty)] = sorted(self._faulty, key=_lines_before_first_fault)
        failure = self._failure_of(())
        partial_causes: list[tuple[_Failure, Cause]] = [(failure, ())] if failure else []
        faults = self._count_faults((), most=limits.SLIPS * FAULTS_FOR_EACH_SLIP)
        for size in range(1, math.ceil(faults / FAULTS_FOR_EACH_SLIP) + 1):
            partial_causes = self._extended(partial_causes)[: _CAUSES_TO_EXTEND // size]
            if self.found:
                break
        self.found = [cause for cause in self.found if not any(_gives_way(cause, other) for other in self.found)]
        self.supported = list(filter(self._has_enough_evidence, self.found))

    def _extended(self, partial_causes: list[tuple[_Failure, Cause]]) -> list[tuple[_Failure, Cause]]:
        """Try each of these causes with one more bug. Keep those that then fit, and return the others, best first."""
        extended = []
        tried: set[frozenset[str]] = set()
        for earlier_failure, smaller_cause in partial_causes:
            for bug in self._bugs_for(earlier_failure):
                cause = (*smaller_cause, bug)
                names = _names_in(cause)
                if len(names) < len(cause) or names in tried:
                    continue
                tried.add(names)
                try:
                    # Most bugs do nothing for the fault in hand, which its own game is the quickest to show.
                    in_that_game = self._failure_in(earlier_failure.game, cause)
                    if in_that_game and not in_that_game.is_later_than(earlier_failure):
                        continue
                    failure = self._failure_of(cause)
                except InputError:
                    continue  # The bug has no meaning on this board.
                if failure is None:
                    self.found.append(cause)
                elif failure.is_later_than(earlier_failure):
                    extended.append((failure, cause))
        extended.sort(key=lambda pair: pair[0], reverse=True)
        return extended

    def _bugs_for(self, failure: _Failure) -> list[EngineBug]:
        """The bugs that could bear on this fault, given its kind and the moves that came before it."""
        unused_moves = {"flag", "chord"} - self._games[failure.game].moves_up_to(failure.line)
        parts = _PARTS_THAT_MAY_EXPLAIN.get(failure.kind, set()) - unused_moves
        return [bug for bug in self._bugs if any(getattr(bug.engine, part) is not None for part in parts)]

    def _failure_of(self, cause: Cause) -> _Failure | None:
        """The first fault that is left under this cause, or None if it fits every game."""
        failures = (self._failure_in(game, cause) for game in range(len(self._games)))
        return next((failure for failure in failures if failure), None)

    def _failure_in(self, game: int, cause: Cause) -> _Failure | None:
        """The first fault that is left under this cause in the game with this index."""
        findings = next(self._games[game].faults_under(cause), None)
        if findings is None:
            return None
        squares = sum(len(finding.squares) for finding in findings)
        return _Failure(game, findings[0].line or 0, -squares, findings[0].kind)

    def _has_enough_evidence(self, cause: Cause) -> bool:
        """Whether leaving out any one bug brings back enough faults. A bug could excuse a single one by chance."""
        for bug in cause:
            others = tuple(other for other in cause if other is not bug)
            needed = 1 if bug.spec.from_one_fault else FAULTS_FOR_EACH_SLIP
            if self._count_faults(others, most=needed) < needed:
                return False
        return True

    def _count_faults(self, cause: Cause, most: int) -> int:
        """How many lines of the faulty games are still at fault under this cause, counting no further than `most`."""
        lines = (findings for game in self._faulty for findings in game.faults_under(cause))
        return len(list(islice(lines, most)))


@lru_cache(maxsize=16)
def _bugs_of(rules: Rulebook) -> list[EngineBug]:
    """Every form of every bug in force. A user's bug with a built-in's name takes its place."""
    specs = {spec.name: spec for source in rules.with_shelf("bugs") for spec in source.file.engine_bugs}
    return [bug for spec in specs.values() if spec.name not in rules.left_out for bug in spec.forms()]


def _lines_before_first_fault(game: _Game) -> int:
    findings = next(game.faults_under(()), None)
    first_fault = findings[0].line if findings else None
    return (first_fault or game.first_line) - game.first_line


def _names_in(cause: Cause) -> frozenset[str]:
    return frozenset(bug.name for bug in cause)


def _gives_way(cause: Cause, other: Cause) -> bool:
    """Whether two causes differ in one bug, and the `unless` of the first one's names the other's."""
    own = [bug for bug in cause if bug.name not in _names_in(other)]
    others = [bug for bug in other if bug.name not in _names_in(cause)]
    if len(own) != 1 or len(others) != 1:
        return False
    return not {others[0].name, others[0].spec.name}.isdisjoint(own[0].spec.unless)
