"""Checking what a claim says that one subject counts: its squares, its known mines, and the totals that it allows."""

from collections.abc import Mapping, Sequence

from cogsweeper.board.cells import HIDDEN
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.claims.failures import Weighing
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheTotal
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.scope import Scope


def check_need(need: Need, scope: Scope) -> None:
    """Raises RejectedError unless the need's subject really asks for those numbers of mines in those squares."""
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
        others = counted - scope.squares(need.squares)
        require(scope.squares(need.safe) <= others, "it does not count those safe squares")


def counts_left(
    subject: Subject, allowed: Sequence[int], mines: Sequence[str], room: Sequence[str], scope: Scope
) -> list[int]:
    """The numbers of mines that a plain count can still put in `room`, once its known `mines` are taken off.

    Raises RejectedError unless the subject really counts just those squares, and allows just those totals.
    """
    if isinstance(subject, TheTotal):
        require(list(allowed) == [subject.mines], "it mistakes the total")
        left = [_mines_left(subject, mines, room, scope)]
    else:
        weights = dict.fromkeys(scope.known_as(mines, True) | scope.squares(room), 1)
        scope.squares([*mines, *room])  # This rejects a square that is in both.
        _check_sum(subject, weights, allowed, scope)
        left = [total - len(mines) for total in allowed]
    return [count for count in left if 0 <= count <= len(room)]


def check_weighing(subject: Subject, weighing: Weighing, scope: Scope) -> None:
    """Raises RejectedError unless the subject weighs its squares, and allows totals, just as is claimed."""
    named = [*weighing.mines, *weighing.room]
    scope.squares([square for square, _ in named])  # This rejects a square that is named twice.
    scope.known_as([square for square, _ in weighing.mines], True)
    weights = {scope.board.geometry.index_of(square): weight for square, weight in named}
    _check_sum(subject, weights, weighing.allowed, scope)


def check_total(total: TheTotal, scope: Scope) -> None:
    """The total and the counter are the position's, and each flag that it takes for a mine is one."""
    board = scope.board
    position = scope.board.position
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
    """How many mines the total leaves for `room`. Raises RejectedError unless every other square is known.

    `unflagged` are the known mines that the player's counter has not taken off.
    """
    check_total(total, scope)
    scope.known_as(unflagged, True)
    outside = set(scope.board.geometry.squares) - scope.squares(room)
    require(scope.squares(unflagged) <= outside, "it counts a mine twice")
    require(None not in map(scope.state, outside), "the total is spread over more squares than it says")
    left = total.mines - sum(bool(scope.state(square)) for square in outside)
    left_as_said = total.counter + len(total.unproven_flags) - len(unflagged)
    require(left == left_as_said, f"{left} mines are left, not what it says")
    return left


def _check_sum(subject: Subject, named: Mapping[int, int], allowed: Sequence[int], scope: Scope) -> None:
    """Raises RejectedError unless the subject is a sum of these weighted squares, with only `allowed` totals.

    It may count other squares too, if they are known to be safe.
    """
    constraint = scope.applying(subject)
    board = scope.board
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
    """Check a need that follows from its subject without being the subject's own count."""
    constraint = scope.board.constraints.of(need.subject)
    is_other_count = scope.board.formula.not_sum(dict.fromkeys(scope.squares(need.squares), 1), need.counts)
    require(
        not scope.allows(constraint, is_other_count), f"its subject allows other counts than {_either(need.counts)}"
    )
    if need.ways:
        is_none_of_them = [scope.board.formula.not_all(scope.states_in(way)) for way in need.ways]
        require(not scope.allows(constraint, *is_none_of_them), "there is another way")


def _either(numbers: Sequence[int]) -> str:
    """Some numbers for a message, as in `1 or 2`."""
    return " or ".join(map(str, numbers)) or "what it cannot get"
