"""The player's flags, as subjects for the checks."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from cogsweeper.audit.checklist import BoardValues, Checklist, Squares
from cogsweeper.audit.evidence import Certainties, ProofValues, conflict_in
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout


def check_flags(
    checklist: Checklist, position: Position, mines: Squares | None = None, lines: Mapping[int, int] | None = None
) -> None:
    """Run the checks on each flag and, where the layout is unknown, on flags that cannot all be right.

    `mines` is the final layout, if there is one, and `lines` gives the line of the log on which each flag was set.
    """
    if not position.flags:
        return
    position = replace(position, trust_flags=False)
    line_of = lines or {}
    certainties = Certainties(position)
    for flag in sorted(position.flags, key=lambda flag: line_of.get(flag, 0)):
        values = ProofValues(
            lambda: position,
            square=frozenset({flag}),
            mines=mines or frozenset(),
            has_layout=mines is not None,
            certainties=certainties,
        )
        checklist.run("flag", [values], line_of.get(flag))
    if mines is None:
        with suppress(OverBudgetError):
            _check_clash(checklist, position, certainties, line_of)


def _check_clash(
    checklist: Checklist, position: Position, certainties: Certainties, line_of: Mapping[int, int]
) -> None:
    """If some flags cannot all be mines, though each alone could be, run the checks on one such set of them."""
    undecided_flags = [flag for flag in position.flags if flag not in certainties.is_mine]
    if not undecided_flags or _could_all_be_mines(position, undecided_flags):
        return
    if fitting_layout(position) is None:
        return  # The numbers conflict whatever the flags are.
    clashing = _minimal_clash(position, undecided_flags)
    conflict = conflict_in(_trusting_only(position, clashing))
    values = BoardValues(lambda: position, clashing=frozenset(clashing), argument=conflict.text if conflict else "")
    last_line = max(line_of[flag] for flag in clashing) if line_of else None
    checklist.run("clash", [values], last_line)


def _minimal_clash(position: Position, flags: list[int]) -> list[int]:
    """Given flags that cannot all be mines, a subset that cannot either, and from which no flag can be left out."""
    needed: list[int] = []
    candidates = flags

    def completes_a_clash(last: int) -> bool:
        """Whether the flags needed so far clash once the candidates up to this index are added."""
        return not _could_all_be_mines(position, needed + candidates[: last + 1])

    while _could_all_be_mines(position, needed):
        # The shortest run of candidates that completes a clash ends in a flag that the clash needs.
        last = bisect_left(range(len(candidates) - 1), True, key=completes_a_clash)
        needed.append(candidates[last])
        candidates = candidates[:last]
    return needed


def _could_all_be_mines(position: Position, flags: list[int]) -> bool:
    """Whether some layout that fits the position has a mine under each of these flags."""
    return fitting_layout(_trusting_only(position, flags)) is not None


def _trusting_only(position: Position, flags: list[int]) -> Position:
    """The position with these flags taken as mines, and all its other flags taken off."""
    other_flags = set(position.flags) - set(flags)
    return replace(position.showing(dict.fromkeys(other_flags, Mark.COVERED)), trust_flags=True)
