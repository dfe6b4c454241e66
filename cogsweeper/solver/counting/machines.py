"""Each kind of fact as a machine that reads squares in a fixed order and keeps only what the rest depends on."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Condition
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count, reachable
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.tile import Tile

Group = tuple[int, ...]
"""Squares that every fact treats alike, so that only the number of their mines matters."""


class Machine(NamedTuple):
    start: Hashable
    advance: Callable[[Any, int, int], Hashable | None]
    """From a state, a group's turn and its number of mines, to the next state; None once the fact must fail."""


def machine_for(fact: Fact, groups: Sequence[Group], known: Known) -> Machine:
    """`groups` are the fact's open squares, in the order in which they will be read."""
    if isinstance(fact, Count):
        return _count_machine(fact, groups, known)
    squares = [square for (square,) in groups]
    if isinstance(fact, Cases):
        return _cases_machine(fact, squares, known)
    if isinstance(fact, Condition):
        return Machine(*fact.machine(squares, known))
    if isinstance(fact, Connect):
        return _connect_machine(fact, squares, known)
    assert isinstance(fact, Tile)
    return _tile_machine(fact, squares, known)


def _count_machine(fact: Count, groups: Sequence[Group], known: Known) -> Machine:
    """The state is the set of sums that the unread squares may still make."""
    weights, allowed = fact.terms(known)
    trigger_turn = next((turn for turn, group in enumerate(groups) if group[0] not in weights), -1)
    possible = [1]
    for group in reversed(groups):
        sums = possible[-1]
        for square in group:
            sums |= sums << abs(weights.get(square, 0))
        possible.append(sums)
    possible.reverse()

    def advance(state: int, turn: int, mines: int) -> int | None:
        if turn == trigger_turn:
            assert fact.trigger is not None
            return (state or None) if bool(mines) == fact.trigger[1] else possible[turn + 1]
        weight = weights[groups[turn][0]]
        added = weight * mines if weight > 0 else -weight * (len(groups[turn]) - mines)
        state = state >> added & possible[turn + 1]
        return state if state or turn < trigger_turn else None

    return Machine(allowed & reachable(map(abs, weights.values())), advance)


def _cases_machine(fact: Cases, squares: list[int], known: Known) -> Machine:
    """The state is what is left of each live case."""
    bits = [1 << fact.scope.index(square) for square in squares]
    satisfied = frozenset({(0, 0)})

    def advance(state: frozenset[tuple[int, int]], turn: int, mine: int) -> Hashable | None:
        bit = bits[turn]
        live = frozenset((m & ~bit, s & ~bit) for m, s in state if not (s if mine else m) & bit)
        return satisfied if (0, 0) in live else live or None

    return Machine(frozenset(fact.live_cases(known)), advance)


_Groups = tuple[tuple[int, ...], int, bool]
_AT_EDGE = 1


def _connect_machine(fact: Connect, squares: list[int], known: Known) -> Machine:
    """A group is the bit set of unread squares that would join it.

    The state holds the groups, the squares that would close a loop, and whether the one group is finished.
    """
    order = [square for square in fact.scope if known.get(square) == fact.member]
    skipped = len(order)
    order += squares
    bits = {square: 2 << index for index, square in enumerate(order)}
    edge = fact.edge
    reach = [
        sum(bits[other] for other in fact.links[square] if bits.get(other, 0) > bits[square])
        | (_AT_EDGE if edge and square in edge else 0)
        for square in order
    ]

    def read(state: _Groups, index: int, member: bool) -> _Groups | None:
        groups, barred, finished = state
        bit = 2 << index
        if not member:
            kept = [group & ~bit for group in groups]
        elif finished or barred & bit:
            return None
        else:
            joined, kept = reach[index], []
            for group in groups:
                if group & bit or (fact.loops and group & joined & _AT_EDGE):
                    barred |= 0 if fact.loops else joined & group & ~_AT_EDGE
                    joined |= group
                else:
                    kept.append(group)
            kept.append(joined & ~bit)
        if barred:
            kept = [group & ~barred for group in kept]
        if 0 in kept:
            return ((), barred & ~bit, True) if edge is None and len(kept) == 1 else None
        if edge is not None and _AT_EDGE in kept:
            kept = [group for group in kept if group != _AT_EDGE]
        return tuple(sorted(kept)), barred & ~bit, finished

    start: _Groups | None = ((), 0, False)
    for index in range(skipped):
        start = start and read(start, index, True)

    def advance(state: _Groups | None, turn: int, mine: int) -> _Groups | None:
        return state and read(state, skipped + turn, bool(mine) == fact.member)

    return Machine(start, advance)


def _tile_machine(fact: Tile, squares: list[int], known: Known) -> Machine:
    """The state holds each set of unread squares that the pieces so far might claim.

    Keeping them all in one state is what counts a layout once, however many ways it can be cut up.
    """
    fits = {square: [p for p in fact.pieces_at[square] if all(known.get(s, True) for s in p)] for square in fact.scope}
    turns: list[list[int]] = []
    bits: dict[int, int] = {}
    for square in squares:
        # Known mines are read straight after the first unknown square that could share a piece with them.
        turn = [square]
        bits[square] = 1 << len(bits)
        for member in turn:
            for other in (other for piece in fits[member] for other in piece):
                if other in known and other not in bits:
                    bits[other] = 1 << len(bits)
                    turn.append(other)
        turns.append(turn)
    claims = {
        square: [
            sum(map(bits.__getitem__, piece)) - bit
            for piece in fits[square]
            if min(map(bits.__getitem__, piece)) == bit
        ]
        for square, bit in bits.items()
    }

    def advance(state: frozenset[int], turn: int, mine: int) -> frozenset[int] | None:
        for square in turns[turn]:
            bit = bits[square]
            if mine:
                grown = [
                    claimed | claim
                    for claimed in state
                    if not claimed & bit
                    for claim in claims[square]
                    if not claimed & claim
                ]
                state = frozenset(grown + [claimed ^ bit for claimed in state if claimed & bit])
            else:
                state = frozenset([claimed for claimed in state if not claimed & bit])
            mine = True
        return state or None

    return Machine(frozenset({0}), advance)
