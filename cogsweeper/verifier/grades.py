"""Checking the grade of a move: its verdict, what it says of the reason, and its counterexample."""

from collections.abc import Iterable
from dataclasses import replace

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.trace.grade import TOTAL, Grade
from cogsweeper.trace.record import position_of
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.layouts import are_certain, has_layout
from cogsweeper.verifier.outcome import Outcome
from cogsweeper.verifier.rejection import require


def check_grade(grade: Grade, outcome: Outcome) -> None:
    """Check a stored grade's verdict, reason and counterexample, and note the results in `outcome`.

    The board is taken as it was read. That `missing` and `spare` could not be bettered is not checked.
    """
    if grade.position is None:
        raise InputError("the grade has no position")
    position = position_of(grade.position)
    square = position.geometry.find(grade.square)
    is_mine = grade.claim == "mine"
    flags = [position.geometry.find(name) for name in grade.right_flags]
    if position.doubts:
        outcome.skipped["what holds if the board was misread"] += 1
    if position.trust_flags and position.flags:
        outcome.skipped["the flags that it takes on trust"] += 1
    with outcome.checking("the flags that it counts"):
        require(square not in flags and set(flags) <= set(position.flags), "they are not flags on other squares")
        require(not flags or are_certain(position, flags, are_mines=True), "they are not all provably right")
    position = position.showing(dict.fromkeys(flags, Mark.MINE))
    if grade.verdict != "undecided":
        with outcome.checking(f"the verdict '{grade.verdict}'", "verdict"):
            require(has_layout(position), "no layout fits the board")
            require(_verdict_on(position, square, is_mine) == grade.verdict, "that is not so")
    _check_reason(grade, position, square, outcome)
    if grade.counterexample is not None:
        _check_counterexample(grade, position, square, outcome)


def _verdict_on(position: Position, square: int, is_mine: bool) -> str:
    """`proven` if the square is certainly as claimed, `wrong` if certainly not, and else `unproven`."""
    if are_certain(position, [square], is_mine):
        return "proven"
    return "wrong" if are_certain(position, [square], not is_mine) else "unproven"


def _check_reason(grade: Grade, position: Position, square: int, outcome: Outcome) -> None:
    """Each set of clues that the grade calls enough must prove what it says."""
    is_mine = grade.claim == "mine"
    because = grade.because or []
    if grade.follows:
        with outcome.checking("that the move follows from its reason", "reason"):
            needed = _citing(position, set(because).difference(grade.spare))
            require(are_certain(needed, [square], is_mine), "it does not, once the spare clues are left out")
    elif grade.follows is False and grade.counterexample is None:
        outcome.skipped["that the move does not follow from its reason"] += 1
    if grade.missing:
        with outcome.checking("the missing clues", "reason"):
            mended = _citing(position, [*because, *grade.missing])
            require(are_certain(mended, [square], is_mine), "the move does not follow even with them")
    if grade.against:
        with outcome.checking("the clues against the move", "reason"):
            require(are_certain(_citing(position, grade.against), [square], not is_mine), "they do not refute it")
    if grade.follows or grade.missing or grade.against:
        outcome.skipped["that no fewer clues would do"] += 1


def _check_counterexample(grade: Grade, position: Position, square: int, outcome: Outcome) -> None:
    """Check that a grade's counterexample fits what was cited, and has the square the other way."""
    if position.is_cropped:
        outcome.skipped["a counterexample on a cropped board"] += 1
        return
    with outcome.checking("its counterexample", "counterexample"):
        mines = set(map(position.geometry.find, grade.counterexample or ()))
        require((square in mines) != (grade.claim == "mine"), "it agrees with the move")
        cited = position if grade.because is None else _citing(position, grade.because)
        chosen = set(map(position.geometry.index_of, grade.unknowns))
        require(_fits(cited, mines | chosen), "it does not fit what was cited")


def _fits(position: Position, true: set[int]) -> bool:
    """Whether the arrangement fits in which just these squares are mined, and just these options are true."""
    open_places = {*position.covered, *position.options} - position.absent_options
    if true - open_places != set(position.shown_mines) or position.total not in (None, mines_among(true)):
        return False
    formula = Formula(position, {place: place in true for place in open_places})
    return formula.is_possible(formula.clues_and_rules())


def _citing(position: Position, names: Iterable[str]) -> Position:
    """The position with no other clues than these, and with its total only if that is among them."""
    cited = set(names)
    places = {position.geometry.find_place(name) for name in cited - {TOTAL}}
    return replace(
        position.without_clues(position.clues.keys() - places), total=position.total if TOTAL in cited else None
    )
