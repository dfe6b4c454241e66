"""Sets of small numbers held as the bits of an integer, so that one operation deals with all their members."""

from collections.abc import Iterable, Iterator, Sequence

from cogsweeper.board.geometry import Links


def indices_in(bits: int) -> Iterator[int]:
    """The members of a bit set, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def transposed(rows: Sequence[int], width: int) -> list[int]:
    """For each index below `width`, the bit set of the rows that have it."""
    if not rows or not width:
        return [0] * width
    digits = "".join([f"{row:0{width}b}" for row in reversed(rows)])
    return [int(digits[column::width], 2) for column in reversed(range(width))]


class Bitboard:
    """Some squares as bits, with the links between them as shifts, so that a whole set spreads in a few operations."""

    __slots__ = ("_backward", "_first", "_forward", "bit_of")

    def __init__(self, squares: Sequence[int], links: Links) -> None:
        """Links that lead away from these squares are left out."""
        self._first = min(squares, default=0)
        self.bit_of = {square: 1 << (square - self._first) for square in squares}
        starts_by_offset: dict[int, int] = {}
        for square, bit in self.bit_of.items():
            for other in links[square]:
                if other in self.bit_of:
                    starts_by_offset[other - square] = starts_by_offset.get(other - square, 0) | bit
        self._forward = [(starts, offset) for offset, starts in starts_by_offset.items() if offset > 0]
        self._backward = [(starts, -offset) for offset, starts in starts_by_offset.items() if offset < 0]

    def bits(self, squares: Iterable[int]) -> int:
        """The bit set of those of these squares that are on the bitboard."""
        return sum({self.bit_of.get(square, 0) for square in squares})

    def squares(self, bits: int) -> list[int]:
        """The squares of a bit set, in rising order."""
        return [self._first + index for index in indices_in(bits)]

    def beside(self, bits: int) -> int:
        """The squares that some square of this set is linked to."""
        reached = 0
        for starts, distance in self._forward:
            reached |= (bits & starts) << distance
        for starts, distance in self._backward:
            reached |= (bits & starts) >> distance
        return reached

    def spread(self, start: int, room: int, enough: int | None = None) -> int:
        """The squares of `start` and all that they reach through `room`. It may stop once it has `enough` of them."""
        reached = newest = start
        while newest and (enough is None or reached.bit_count() < enough):
            newest = self.beside(newest) & room & ~reached
            reached |= newest
        return reached
