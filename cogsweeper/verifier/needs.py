"""Checking what a claim says that one subject counts: its squares, its known mines, and the totals that it allows."""

from collections.abc import Mapping, Sequence

from cogsweeper.board.cells import HIDDEN
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.failures import Weighing
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheTotal
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.scope import Scope


def check_need(need: Need, scope: Scope) -> None:
    require(need.squares and need.counts and list(need.counts) == sorted(set(need.counts)), "it counts nothing")
    scope.known_as(need.safe, False)
    mines = scope.known_as(need.mines, True)
    # A hint's position leaves out the flags that it does not trust, and the player can see those too.
    can_be_seen = mines <= scope.board.marked or scope.board.position.trust_flags
    require(not need.are_marked or (mines and can_be_seen), "its mines are not all flagged or shown")
    if need.is_implied:
        _check_implied(need, scope)
        return
    counts = counts_left(need.subject, need.allowed, need.mines, need.squares, scope)
    require(list(need.counts) == counts, f"its subject needs {_either(counts)} there, not {_either(need.counts)}")
    if need.safe:
        counted = scope.applying(need.subject).weights.keys()
        require(
            scope.squares(need.safe) <= counted - scope.squares(need.squares), "it does not count those safe squares"
        )


def counts_left(
    subject: Subject, allowed: Sequence[int], mines: Sequence[str], room: Sequence[str], scope: Scope
) -> list[int]:
    """The numbers of mines that a plain count can still put in `room`, once all that is said of it has been checked."""
    if isinstance(subject, TheTotal):
        require(list(allowed) == [subject.mines], "it mistakes the total")
        left = [_mines_left(subject, mines, room, scope)]
    else:
        weights = dict.fromkeys(scope.known_as(mines, True) | scope.squares(room), 1)
        scope.squares([*mines, *room])
        _check_sum(subject, weights, allowed, scope)
        left = [total - len(mines) for total in allowed]
    return [count for count in left if 0 <= count <= len(room)]


def check_weighing(subject: Subject, weighing: Weighing, scope: Scope) -> None:
    named = [*weighing.mines, *weighing.room]
    scope.squares([square for square, _ in named])
    scope.known_as([square for square, _ in weighing.mines], True)
    weights = {scope.board.geometry.index_of(square): weight for square, weight in named}
    _check_sum(subject, weights, weighing.allowed, scope)


def check_total(total: TheTotal, scope: Scope) -> None:
    """The total and the counter are the position's, and each flag that it takes for a mine is one."""
    board, position = scope.board, scope.board.position
    require(total.mines == position.total, f"the total is not {total.mines}")
    unproven = scope.squares(total.unproven_flags)
    if total.counter == total.mines and not unproven:
        return  # It counts from the total itself, and says nothing of a counter.
    if position.trust_flags:
        # A hint's position leaves out the flags that it does not trust, so the counter may be lower than it shows.
        require(total.counter <= total.mines - len(board.marked), f"the counter cannot show {total.counter}")
        require(all(position.cells[square] in HIDDEN for square in unproven), "it calls an uncovered square a flag")
    else:
        require(total.counter == total.mines - len(board.marked), f"the counter does not show {total.counter}")
        require(unproven <= board.marked, "it calls a square a flag that has none")


def _mines_left(total: TheTotal, unflagged: Sequence[str], room: Sequence[str], scope: Scope) -> int:
    """The mines in `room`, outside which every square must be known."""
    check_total(total, scope)
    scope.known_as(unflagged, True)
    outside = set(scope.board.geometry.squares) - scope.squares(room)
    require(scope.squares(unflagged) <= outside, "it counts a mine twice")
    require(None not in map(scope.state, outside), "the total is spread over more squares than it says")
    left = total.mines - sum(bool(scope.state(square)) for square in outside)
    require(
        left == total.counter + len(total.unproven_flags) - len(unflagged), f"{left} mines are left, not what it says"
    )
    return left


def _check_sum(subject: Subject, named: Mapping[int, int], allowed: Sequence[int], scope: Scope) -> None:
    """The subject adds up these squares by these weights, and safe ones besides, to one of the `allowed` totals."""
    constraint, board = scope.applying(subject), scope.board
    require(named.items() <= constraint.weights.items(), "its subject does not count those squares in that way")
    for square in constraint.weights.keys() - named.keys():
        require(scope.state(square) is False, f"it leaves out {board.geometry.name(square)}")
    require(allowed and list(allowed) == sorted(set(allowed)), "it allows no total, or the same one twice")
    if isinstance(subject, TheClue) and (clue := board.position.clue(subject.place)).counts_mines:
        require(list(allowed) == [clue.number], f"the clue {clue.where} means {clue.number}")
        return
    blank = board.blank
    applies = [blank.literal(*constraint.trigger)] if constraint.trigger else []
    is_other_total = blank.not_sum(constraint.weights, allowed)
    can_differ = blank.is_possible([constraint.switch(blank), *applies, is_other_total])
    require(not can_differ, f"its subject allows other totals than {_either(allowed)}")


def _check_implied(need: Need, scope: Scope) -> None:
    constraint = scope.board.constraints.of(need.subject)
    is_other_count = scope.board.formula.not_sum(dict.fromkeys(scope.squares(need.squares), 1), need.counts)
    require(
        not scope.allows(constraint, is_other_count), f"its subject allows other counts than {_either(need.counts)}"
    )


def _either(numbers: Sequence[int]) -> str:
    return " or ".join(map(str, numbers)) or "what it cannot get"
