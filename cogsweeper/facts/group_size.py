"""The size of the groups that touch some squares."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse

from cogsweeper.board.geometry import Links, spread
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.facts.bit_sets import Bitboard, indices_in
from cogsweeper.facts.cases import LISTED_CASES
from cogsweeper.facts.condition import Advance, Clause, Condition
from cogsweeper.facts.fact import Known, Origin

_Component = tuple[int, int]
"""The bit set of unread squares that would join a group, and its size so far."""
_State = tuple[_Component, tuple[_Component, ...]]
"""What is joined to the seeds, and the other groups, which may yet be."""
_SATISFIED: _State = ((0, -1), ())
_SQUARES_PER_EFFORT = 4
_STEPS_A_CASE = 8  # Listing gives up after this many steps for each case that it may list.


class GroupSize(Condition):
    """The members that are among the seeds, or joined to them, number one of `totals`."""

    __slots__ = ("_board", "_seed_bits", "links", "member", "seeds", "totals")

    def __init__(
        self,
        origin: Origin,
        seeds: Iterable[int],
        links: Links,
        member: bool,
        totals: Iterable[int],
        trigger: tuple[int, bool] | None,
        known: Known,
    ) -> None:
        """`member` is True when the groups are of mines. `known` only narrows the scope, and must stay known."""
        self.origin = origin
        self.links = links
        self.member = member
        self.trigger = trigger
        self.seeds = tuple(seeds)
        self.totals = tuple(sorted(totals))
        near = self._within(self._most + 1, lambda square: known.get(square, member) == member)
        self.scope = tuple(sorted(near | {trigger[0]} if trigger else near))
        self._board = Bitboard(list(filterfalse(is_option, self.scope)), links)  # The trigger may be an option.
        self._seed_bits = self._board.bits(self.seeds)

    @property
    def _most(self) -> int:
        """The largest size allowed, or -1 if none is."""
        return self.totals[-1] if self.totals else -1

    def _within(self, steps: int, may_enter: Callable[[int], bool]) -> set[int]:
        """The squares that a path of at most so many reaches, starting on a seed and keeping to those it may enter."""
        reached: set[int] = set()
        layer = set(self.seeds)
        for _ in range(steps):
            layer = set(filter(may_enter, layer))
            if not layer:
                break
            reached |= layer
            layer = {other for square in layer for other in self.links[square]} - reached
        return reached

    def _border(self, group: set[int]) -> set[int]:
        """The squares outside the group that touch it or are seeds."""
        return {other for square in group for other in self.links[square]}.union(self.seeds) - group

    def _joined(self, is_member: Callable[[int], bool]) -> set[int]:
        """The members that are seeds, or are connected to a seed through other members."""
        return spread(filter(is_member, self.seeds), self.links, is_member)

    def _is_excused(self, known: Known) -> bool | None:
        """Whether the trigger's square has turned out so that the fact does not apply; None while it is unknown."""
        if self.trigger is None:
            return False
        state = known.get(self.trigger[0])
        return None if state is None else state != self.trigger[1]

    def holds(self, mines: Collection[int]) -> bool:
        """Whether, in a whole layout, the group round the seeds has an allowed size, or the fact does not apply."""
        if self.trigger is not None and (self.trigger[0] in mines) != self.trigger[1]:
            return True
        return len(self._joined(lambda square: (square in mines) == self.member)) in self.totals

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares that this fact alone settles, which may be its trigger's; None if it can no longer hold."""
        excused = self._is_excused(known)
        if excused:
            return {}
        if excused is None:
            assert self.trigger is not None
            square, mine = self.trigger
            must_fail = _settled_beside(self, *self._members_and_possible({**known, square: mine})) is None
            return {square: not mine} if must_fail else {}
        settled = _settled_beside(self, *self._members_and_possible(known))
        return None if settled is None else dict(settled)

    def _members_and_possible(self, known: Known) -> tuple[int, int]:
        """The squares of the scope that are known to be members, and all those that may be, as bit sets."""
        members = unknown = 0
        for square, bit in self._board.bit_of.items():
            mine = known.get(square)
            if mine is None:
                unknown |= bit
            elif mine == self.member:
                members |= bit
        return members, members | unknown

    def settled_beside(self, members: int, possible: int) -> dict[int, bool] | None:
        """The squares beside the known group that must join it to make it large enough, or would make it too large.

        None if the group cannot have an allowed size. The arguments are bit sets of the scope's squares.
        """
        board = self._board
        sure = board.spread(self._seed_bits & members, members)
        least = next((total for total in self.totals if total >= sure.bit_count()), None)
        if least is None:
            return None
        wanted = least - sure.bit_count()
        room = possible & ~sure
        border = (board.beside(sure) | self._seed_bits) & room
        if board.spread(border, room, wanted).bit_count() < wanted:
            return None
        spare = self._most - sure.bit_count()
        too_large = 0 if spare else border
        if (members & room).bit_count() >= spare > 0:
            for index in indices_in(border & board.beside(members & room)):
                if board.spread(1 << index, members & room).bit_count() > spare:
                    too_large |= 1 << index
        needed = self._needed_among(border, border, room, wanted)
        if too_large & needed:
            return None
        joining = set(board.squares(needed))
        return {square: (square in joining) == self.member for square in board.squares(too_large | needed)}

    def _needed_among(self, suspects: int, border: int, room: int, wanted: int) -> int:
        """Those of the `suspects`, on a group's `border`, without any one of which it cannot grow by `wanted` squares.

        Most often it can grow without half of them at once, so they are tried by halves.
        """
        if self._board.spread(border & ~suspects, room & ~suspects, wanted).bit_count() >= wanted:
            return 0
        if suspects.bit_count() <= 1:
            return suspects
        first_half = suspects
        for _ in range(suspects.bit_count() // 2):
            first_half &= first_half - 1
        halves = first_half, suspects ^ first_half
        return sum(self._needed_among(half, border, room, wanted) for half in halves)

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares that are near enough to the known group to decide its size, and an unknown trigger."""
        excused = self._is_excused(known)
        if excused:
            return ()
        board = self._board
        members, possible = self._members_and_possible(known)
        sure = board.spread(self._seed_bits & members, members)
        near = sure
        for _ in range(self._most - sure.bit_count() + 1):
            further = (board.beside(near) | self._seed_bits) & possible & ~near
            if not further:
                break
            near |= further
        squares = board.squares(near & ~members)
        if self.trigger is not None and excused is None:
            return tuple(sorted({self.trigger[0], *squares}))
        return tuple(squares)

    def worth_flipping(self, mines: Collection[int], known: Known) -> Sequence[int]:
        """The unknown squares of the group and its border that show it to have the wrong size."""
        return [square for cut in self.cuts(mines) for square in cut if square not in known] or self.open_squares(known)

    @property
    def effort(self) -> int:
        return 1 + len(self.scope) // _SQUARES_PER_EFFORT

    def cases(self, known: Known) -> list[dict[int, bool]] | None:
        """Each way for the groups to lie, with the border that ends them; None if they are too many to list."""
        found = list[dict[int, bool]]()
        member = self.member
        waiting: list[tuple[dict[int, bool], tuple[int, ...], int]] = [({}, self.seeds, 0)]
        for _ in range(_STEPS_A_CASE * LISTED_CASES):
            if not waiting:
                return found if len(found) <= LISTED_CASES else None
            case, border, size = waiting.pop()
            border = _from_first_undecided(border, case, known, member)
            if not border:
                if size in self.totals:
                    found.append({square: mine for square, mine in case.items() if square not in known})
                continue
            square = border[0]
            if square not in known:
                waiting.append(({**case, square: not member}, border, size))
            if size < self._most:
                waiting.append(({**case, square: member}, border + self.links[square], size + 1))
        return None

    def machine(self, squares: Sequence[int], known: Known) -> tuple[Hashable, Advance]:
        """A state machine over these squares, whose state is the group at the seeds and the others that may yet join
        it.

        Squares that are not open are left out: they could join only groups that are too large already.
        """
        given = [square for square in self._board.bit_of if known.get(square) == self.member]
        bits = {square: 1 << index for index, square in enumerate([*given, *squares])}
        reach = {one: sum(bits[other] for other in self.links[one] if bits.get(other, 0) > bits[one]) for one in bits}
        trigger = self.trigger if self.trigger and self.trigger[0] not in known else None
        too_large = self._most + 1

        def read(state: _State, square: int, is_member: bool) -> _State:
            """The state after one more square. If it is a member, it merges all the groups that it touches."""
            (anchor, size), others = state
            bit = bits[square]
            if is_member:
                joined = reach[square]
                count = 1
                for way, part in others:
                    if way & bit:
                        joined = joined | way
                        count = count + part
                others = tuple(other for other in others if not other[0] & bit)
                if anchor & bit:
                    anchor = anchor | joined
                    size = size + count
                else:
                    others += ((joined, min(count, too_large)),)
            if size >= too_large or not anchor & ~bit:
                return (0, min(size, too_large)), ()
            return (anchor & ~bit, size), tuple(sorted((way & ~bit, part) for way, part in others if way & ~bit))

        def advance(state: _State, turn: int, mine: int) -> _State | None:
            """The state once this turn's square is a mine or safe; None if the group has closed at a size that is not
            allowed.
            """
            square = squares[turn]
            if state == _SATISFIED or (trigger and square == trigger[0] and bool(mine) != trigger[1]):
                return _SATISFIED
            state = read(state, square, bool(mine) == self.member)
            anchor, size = state[0]
            if anchor:
                return state
            if size in self.totals:
                return _SATISFIED
            return state if trigger and bits[trigger[0]] > bits[square] else None

        start: _State = ((sum(bits.get(seed, 0) for seed in self.seeds), 0), ())
        for square in given:
            start = read(start, square, True)
        return start, advance

    def clauses(self, known: Known, variable: Mapping[int, int], fresh: Callable[[], int]) -> Iterator[Clause]:
        """Unit clauses for the squares that the fact settles already. All else is left to `cuts`."""
        forced = self.forced(known)
        if forced is None:
            yield []
        for square, mine in (forced or {}).items():
            yield [variable[square] if mine else -variable[square]]

    def cuts(self, mines: Collection[int]) -> Iterator[Known]:
        """If this layout breaks the fact, a partial layout taken from it that breaks the fact whatever the rest is."""
        if self.holds(mines):
            return
        group = self._joined(lambda square: (square in mines) == self.member)
        cut = dict([self.trigger]) if self.trigger else {}
        if len(group) > self._most:
            # Any joined part that is one too large will do, and the nearest squares make the likeliest.
            part: set[int] = set()
            while len(part) <= self._most:
                part.update(sorted(self._border(part) & group)[: self._most + 1 - len(part)])
            yield cut | dict.fromkeys(part, self.member)
            return
        border = dict.fromkeys(self._border(group).intersection(self.scope), not self.member)
        # No group within this border can be large enough, whatever its shape.
        if len(group) < self.totals[0]:
            yield cut | border
        else:
            yield cut | border | dict.fromkeys(group, self.member)


def _from_first_undecided(border: tuple[int, ...], case: Known, known: Known, member: bool) -> tuple[int, ...]:
    """The border from its first square that may be a member, and that the case has not yet decided."""
    for index, square in enumerate(border):
        if square not in case and known.get(square, member) == member:
            return border[index:]
    return ()


_settled_beside = lru_cache(maxsize=8192)(GroupSize.settled_beside)
"""A search for a proof puts the same question to a fact many times over."""
