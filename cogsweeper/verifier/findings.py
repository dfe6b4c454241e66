"""Checking that an impossible board is impossible, that a conflict is one, and that a wrong flag is wrong."""

from collections.abc import Sequence
from dataclasses import replace

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.trace.report import Finding
from cogsweeper.verifier.arguments import check_argument, require_cited
from cogsweeper.verifier.checker import board_assuming
from cogsweeper.verifier.layouts import are_certain, has_layout
from cogsweeper.verifier.outcome import Outcome
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.scope import Scope
from cogsweeper.verifier.words import in_edition, sentences_of

_MINIMAL_CLUES = 60
"""In a conflict of more clues than this, it is not checked that none can be left out."""


def check_findings(position: Position, findings: Sequence[Finding], outcome: Outcome) -> None:
    """Check each conflict and wrong flag found in a position. Other findings are noted as not checked."""
    for number, finding in enumerate(findings, 1):
        thing = f"finding {number} ({finding.kind})"
        if finding.kind == "conflict":
            with outcome.checking(thing, "conflict"):
                _check_conflict(position, finding, outcome)
        elif finding.kind == "wrong_flag":
            with outcome.checking(thing, "wrong flag"):
                require_wrong_flags(board_assuming(position, finding.assumes).position, finding.squares, position)
        else:
            outcome.skipped[f"findings of the kind '{finding.kind}'"] += 1
        if finding.repairs:
            outcome.skipped["the repairs"] += 1


def require_wrong_flags(position: Position, flags: Sequence[str], as_shown: Position) -> None:
    """Raises RejectedError unless each is a flag on a square that is safe in every layout that fits.

    No flag is trusted. `as_shown` is the same position with any doubted squares as they were read.
    """
    squares = list(map(position.geometry.find, flags))
    for name, square in zip(flags, squares, strict=True):
        require(as_shown.cells[square] is Mark.FLAG, f"{name} has no flag")
    untrusting = replace(position, trust_flags=False)
    require(squares and are_certain(untrusting, squares, are_mines=False), f"{', '.join(flags)} can be a mine")


def _check_conflict(position: Position, finding: Finding, outcome: Outcome) -> None:
    """Raises RejectedError unless a conflict's clues cannot all hold, none is spare, and its words are true."""
    board = board_assuming(position, finding.assumes)
    whole = board.position
    clues = {whole.clue(name).place for name in finding.squares}
    require(whole.total is not None or not finding.uses_total, "it cites the total, which is not known")
    cited = replace(whole.without_clues(whole.clues.keys() - clues), total=whole.total if finding.uses_total else None)
    require(not has_layout(cited), "its clues can all hold")
    if finding.is_minimal and len(clues) <= _MINIMAL_CLUES:
        for clue in sorted(clues):
            require(has_layout(cited.without_clues([clue])), f"{whole.geometry.name(clue)} can be left out of it")
    else:
        outcome.skipped["that no clue can be left out of a conflict"] += 1
    if finding.argument:
        require_cited(finding.argument, finding.squares, finding.rules, finding.uses_total)
        check_argument(finding.argument, Scope(board, board.given), ends_in_contradiction=True)
    worded = in_edition(position, finding.edition) if finding.argument else None
    if worded is None:
        outcome.skipped["the words of a conflict"] += 1
        return
    said = worded.wording.paragraph(sentence.text for sentence in sentences_of(finding.argument, worded))
    require(said in finding.text, f'its text lacks what its claims say: "{said}"')
