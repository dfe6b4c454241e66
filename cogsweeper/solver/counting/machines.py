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
    """The state machine that accepts just the fillings of `groups` under which the fact holds.

    `groups` are the fact's open squares, in the order in which they will be read.
    """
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
    """The machine for a sum of mines. Its state is the bit set of sums that the unread squares may still make."""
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
        """The sums still allowed once this turn's group holds so many mines; None if the fact must fail."""
        if turn == trigger_turn:
            assert fact.trigger is not None
            if bool(mines) == fact.trigger[1]:
                return state or None
            return possible[turn + 1]  # The fact does not apply, so every sum will do.
        weight = weights[groups[turn][0]]
        added = weight * mines if weight > 0 else -weight * (len(groups[turn]) - mines)
        state = (state >> added) & possible[turn + 1]
        return state if state or turn < trigger_turn else None

    return Machine(allowed & reachable(map(abs, weights.values())), advance)


def _cases_machine(fact: Cases, squares: list[int], known: Known) -> Machine:
    """The machine for a list of cases. Its state is what is left to check of each case that can still hold."""
    bits = [1 << fact.scope.index(square) for square in squares]
    satisfied = frozenset({(0, 0)})

    def advance(state: frozenset[tuple[int, int]], turn: int, mine: int) -> Hashable | None:
        """What is left of the cases once this turn's square is a mine or safe; None if no case is left."""
        bit = bits[turn]
        live = frozenset((mines & ~bit, safe & ~bit) for mines, safe in state if not (safe if mine else mines) & bit)
        if (0, 0) in live:
            return satisfied
        return live or None

    return Machine(frozenset(fact.live_cases(known)), advance)


_Groups = tuple[tuple[int, ...], int, bool]
_AT_EDGE = 1


def _connect_machine(fact: Connect, squares: list[int], known: Known) -> Machine:
    """The machine for a rule of connection. A connected component is held as the bit set of unread squares beside it.

    The state holds the components, the squares that would close a loop, and whether the one component is finished.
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
        """The state after the square at this index, a `member` of the connected kind or not; None if the rule must
        fail.
        """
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
        """The state once this turn's square is a mine or safe; None if the rule must fail."""
        return state and read(state, skipped + turn, bool(mine) == fact.member)

    return Machine(start, advance)


def _tile_machine(fact: Tile, squares: list[int], known: Known) -> Machine:
    """The machine for mines in pieces. Its state holds each set of unread squares that the pieces so far might claim.

    Keeping them all in one state is what counts a layout once, however many ways it can be cut up.
    """
    fits = {square: fact.possible_pieces(fact.pieces_at[square], known) for square in fact.scope}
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
    # For each square, the later squares of each piece in which it is the first to be read.
    claims: dict[int, list[int]] = {square: [] for square in bits}
    for square, bit in bits.items():
        for piece in fits[square]:
            piece_bits = [bits[each] for each in piece]
            if min(piece_bits) == bit:
                claims[square].append(sum(piece_bits) - bit)

    def advance(state: frozenset[int], turn: int, mine: int) -> frozenset[int] | None:
        """The sets of claimed squares once this turn's square is a mine or safe; None if no way to split is left."""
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
            mine = True  # The rest of a turn are known mines.
        return state or None

    return Machine(frozenset({0}), advance)
