"""Checking an answer about one position: an explanation, a hint, or the report of a check."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.trace.explanation import ConditionalMoves, Flags
from cogsweeper.trace.record import PositionRecord, position_of, record_of
from cogsweeper.trace.report import Finding
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import Step, mines_by, safe_by
from cogsweeper.verifier.checker import StepChecker, board_assuming, check_board
from cogsweeper.verifier.findings import check_findings, require_wrong_flags
from cogsweeper.verifier.layouts import are_certain, fits, has_layout
from cogsweeper.verifier.outcome import Outcome
from cogsweeper.verifier.played import check_play
from cogsweeper.verifier.rejection import require

_NOT_CHECKED = {
    "odds": "the odds",
    "mine_probability": "the odds",
    "unknown_odds": "the odds",
    "suspects": "the odds",
    "guess": "the guess",
    "causes": "the causes",
    "fairness": "the test of fairness",
    "spare_clues": "the spare clues",
}


class StoredAnswer(Result):
    """All that the JSON of an explanation, a hint or a check may say of one position."""

    model_config = {"extra": "allow"}  # noqa: RUF012 (pydantic's own setting)

    position: PositionRecord | None = None
    consistent: bool = True
    complete: bool = True
    steps: tuple[Step, ...] = ()
    safe: tuple[str, ...] = ()
    mines: tuple[str, ...] = ()
    conditional: tuple[ConditionalMoves, ...] = ()
    flags: Flags = Field(default_factory=Flags)
    findings: tuple[Finding, ...] = ()
    # A hint, or why a square is as it is.
    heading: str | None = None
    verdict: str | None = None
    squares: tuple[str, ...] = ()
    unknowns: dict[str, bool | None] = Field(default_factory=dict)
    assumes: tuple[str, ...] = ()
    right_flags: tuple[str, ...] = ()
    trusts_flags: bool = True
    # A check.
    subject: str | None = None
    unique: bool | None = None
    layouts: tuple[tuple[str, ...], ...] = ()
    no_guess: bool | None = None
    start: PositionRecord | None = None


def check_answer(answer: StoredAnswer, outcome: Outcome) -> None:
    """Check all that a stored answer says of its position, and note in `outcome` what fails or is not checked."""
    others = answer.model_extra or {}
    if answer.verdict == "mine" and others.get("mine_probability") == 1:
        del others["mine_probability"]  # It only repeats the verdict, which is checked.
    outcome.skipped.update({what for key, what in sorted(_NOT_CHECKED.items()) if others.get(key)})
    if answer.position is None or answer.subject in ("game", "layout"):
        if answer.findings:
            outcome.skipped["the findings about a game or a layout"] += 1
        if answer.position and answer.steps:
            _check_no_guess(answer, position_of(answer.position), outcome)
        return
    position = position_of(answer.position)
    check_findings(position, answer.findings, outcome)
    if not answer.consistent:
        _check_impossible(answer, position, outcome)
        return
    complaints = len(outcome.problems)
    StepChecker(position, outcome).check_all(answer.steps)
    is_noisy = others.get("suspects") is not None
    steps_hold = len(outcome.problems) == complaints
    if steps_hold and not is_noisy and (answer.steps or answer.complete):
        check_board(position, outcome)
    _check_moves(answer, position, outcome)
    _check_layouts(answer, position, outcome)
    if answer.heading is not None:
        _check_verdict(answer, position, outcome)
    elif answer.subject is None and not is_noisy:
        outcome.skipped["that no certain square is missing"] += 1
    if position.trust_flags and position.flags and answer.trusts_flags:
        outcome.skipped["the flags that it takes on trust"] += 1


def _check_impossible(answer: StoredAnswer, position: Position, outcome: Outcome) -> None:
    """Check an answer that calls its board impossible: no layout fits, and its wrong flags are wrong."""
    if answer.steps:
        outcome.complain("it has steps, though it calls the board impossible")
    with outcome.checking("that the board is impossible", "impossible board"):
        require(not has_layout(position), "a layout fits it")
    if answer.flags.wrong:
        with outcome.checking("its wrong flags", "wrong flag"):
            require_wrong_flags(position, answer.flags.wrong, position)


def _check_moves(answer: StoredAnswer, position: Position, outcome: Outcome) -> None:
    """Check that an answer's moves, conditional moves and remarks on flags are what its steps conclude."""
    safe = safe_by(answer.steps)
    mines = mines_by(answer.steps)
    for key, offered, proven in (("safe", answer.safe, safe), ("mines", answer.mines, mines)):
        for square in sorted(set(offered) - set(proven)):
            outcome.complain(f"{square} is among its '{key}', but no step proves that whatever is in doubt")
    for moves in answer.conditional:
        steps = [step for step in answer.steps if set(step.assumes) <= set(moves.assumes)]
        unproven = set(moves.safe).difference(*(step.safe for step in steps))
        unproven |= set(moves.mines).difference(*(step.mines for step in steps))
        for square in sorted(unproven):
            outcome.complain(f"{square} is among its conditional moves, but no step proves it under that condition")
    flagged = position.geometry.names(position.flags)
    for flag in answer.flags.wrong:
        with outcome.checking(f"the wrong flag at {flag}", "wrong flag"):
            require(flag in flagged, "that square has no flag")
            require(flag in safe, "no step proves that square safe")
    for flag in answer.flags.unproven:
        if flag not in flagged or flag in safe or flag in mines:
            outcome.complain(f"{flag} is listed as an unproven flag, which it is not")


def _check_verdict(answer: StoredAnswer, position: Position, outcome: Outcome) -> None:
    """Check what a hint or a `why` says of its squares, and that the flags which it calls right are so."""
    if answer.right_flags and not answer.trusts_flags:
        with outcome.checking("the flags that it starts from"):
            untrusting = board_assuming(replace(position, trust_flags=False), ()).position
            flags = list(map(position.geometry.find, answer.right_flags))
            require(are_certain(untrusting, flags, are_mines=True), "they are not all provably right")
    for name, is_true in answer.unknowns.items():
        with outcome.checking(f"the verdict on {name}", "verdict"):
            require(_is_true_of_option(answer, position, name, is_true), "that is not so")
    if not answer.verdict:
        return
    for name in answer.squares:
        with outcome.checking(f"the verdict '{answer.verdict}' on {name}", "verdict"):
            require(_is_true_verdict(answer, position, name, outcome), "that is not so")


def _is_true_of_option(answer: StoredAnswer, position: Position, name: str, is_true: bool | None) -> bool:
    """Whether a step proves one value of an unknown to be as the answer says, or for None, whether it is open."""
    option = position.geometry.index_of(name)
    if is_true is None:
        is_excused = bool(answer.assumes) or not answer.complete
        return is_excused or not any(are_certain(position, [option], way) for way in (True, False))
    if option in position.absent_options:
        return not is_true
    return any(name in (step.chosen if is_true else step.excluded) for step in answer.steps if not step.assumes)


def _is_true_verdict(answer: StoredAnswer, position: Position, name: str, outcome: Outcome) -> bool:
    """Whether the answer's verdict on one square agrees with the board and with the answer's steps."""
    square = position.geometry.find(name)
    cell = position.cells[square]
    if answer.verdict == "uncovered":
        return square in position.uncovered
    if answer.verdict == "mine":
        return cell is Mark.MINE or name in mines_by(answer.steps)
    is_untouched = len(position.covered) == len(position.geometry.squares)
    if answer.verdict == "safe" and is_untouched and not answer.steps:
        outcome.skipped["the game's promise about the first probe"] += 1
        return True
    if answer.verdict == "safe":
        return name in safe_by(answer.steps)
    if answer.assumes or not answer.complete:
        return answer.verdict == "undecided"
    goes_both_ways = not any(are_certain(position, [square], is_mine) for is_mine in (True, False))
    return answer.verdict == "undecided" and cell in HIDDEN and goes_both_ways


def _check_layouts(answer: StoredAnswer, position: Position, outcome: Outcome) -> None:
    """The layouts that it gives must fit, and a solution that it calls unique must be the only one."""
    layouts = [set(map(position.geometry.find, names)) | set(position.shown_mines) for names in answer.layouts]
    for number, mines in enumerate(layouts, 1):
        with outcome.checking(f"layout {number}", "layout"):
            require(position.is_cropped or fits(position, mines), "it does not fit the board")
    if answer.unique is None:
        return
    with outcome.checking("whether it has one solution"):
        if answer.unique and layouts:
            solution = {square: square in layouts[0] for square in position.covered}
            require(not solution or not has_layout(position, unless=solution), "another layout fits too")
        elif len(layouts) > 1:
            require(layouts[0] != layouts[1], "its two layouts are the same")
        else:
            outcome.skipped["whether it has one solution"] += 1


def _check_no_guess(answer: StoredAnswer, end: Position, outcome: Outcome) -> None:
    """Check that an answer's steps play its starting board to `end`, and what it says of needing a guess."""
    if answer.start is None:
        outcome.skipped["{} (their starting board is not given)"] += len(answer.steps)
        return
    reached = check_play(position_of(answer.start), end, answer.steps, outcome)
    if outcome.problems:
        return
    if not end.uncovered <= reached.uncovered or record_of(end).variants != record_of(reached).variants:
        outcome.complain("its steps do not lead to its position")
    with outcome.checking("whether it needs a guess", "verdict"):
        if answer.no_guess:
            require(_is_finished(end), "safe squares are still covered")
        elif answer.no_guess is False:
            require(all(has_layout(end, unless={square: False}) for square in _frontier(end)), "a square is still safe")
    _check_layouts(answer, end, outcome)


def _is_finished(position: Position) -> bool:
    """Whether every covered square is certainly a mine."""
    return not position.covered or are_certain(position, position.covered, are_mines=True)


def _frontier(position: Position) -> Sequence[int]:
    """The covered squares that anything is known of, and one of the others, which are all alike."""
    if position.rules.rules:
        return position.covered
    seen = {square for place in position.clues for square in position.clue(place).looks_at}
    unseen = [square for square in position.covered if square not in seen]
    return [square for square in position.covered if square in seen] + unseen[:1]
