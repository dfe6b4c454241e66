"""The player's flags, as subjects for the checks."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from cogsweeper.audit.checklist import BoardValues, Checklist, Squares
from cogsweeper.audit.evidence import Evidence, ProofValues, conflict_in
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout


def check_flags(
    checklist: Checklist, position: Position, mines: Squares | None = None, lines: Mapping[int, int] | None = None
) -> None:
    """`mines` is the final layout, where there is one, and `lines` says when each flag was set."""
    if not position.flags:
        return
    position, lines = replace(position, trust_flags=False), lines or {}
    evidence = Evidence(position)
    for flag in sorted(position.flags, key=lambda flag: lines.get(flag, 0)):
        values = ProofValues(
            lambda: position,
            square=frozenset({flag}),
            mines=mines or frozenset(),
            has_layout=mines is not None,
            evidence=evidence,
        )
        checklist.run("flag", [values], lines.get(flag))
    if mines is None:
        with suppress(OverBudgetError):
            if clash := _clash(position, evidence):
                checklist.run("clash", [clash], max(map(lines.__getitem__, clash["clashing"])) if lines else None)


def _clash(position: Position, evidence: Evidence) -> BoardValues | None:
    """A minimal set of flags that cannot all be mines, though each alone could be."""
    doubtful = [flag for flag in position.flags if flag not in evidence.certain]

    def trusting(flags: list[int]) -> Position:
        return replace(
            position.showing(dict.fromkeys(set(position.flags) - set(flags), Mark.COVERED)), trust_flags=True
        )

    if not doubtful or fitting_layout(trusting(doubtful)) is not None or fitting_layout(position) is None:
        return None
    needed: list[int] = []
    while fitting_layout(trusting(needed)) is not None:
        # The shortest run of flags that completes a clash ends in one that the clash needs.
        good, bad = 0, len(doubtful)
        while bad - good > 1:
            middle = (good + bad) // 2
            fits = fitting_layout(trusting(needed + doubtful[:middle])) is not None
            good, bad = (middle, bad) if fits else (good, middle)
        needed.append(doubtful[good])
        doubtful = doubtful[:good]
    conflict = conflict_in(trusting(needed))
    return BoardValues(lambda: position, clashing=frozenset(needed), argument=conflict.text if conflict else "")
