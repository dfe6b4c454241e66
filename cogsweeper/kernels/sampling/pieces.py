"""A chain for mines that come in pieces: lift one piece and lay it elsewhere, which always keeps the total.

Round a clue few such steps are possible. So within one patch of the board the chain may break clues, at a cost in
weight for each miss, and only its layouts with none broken count as steps. A layout that splits into pieces
in several ways would be met that much too often, so each run of steps is kept or undone by Metropolis's rule.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

from cogsweeper.kernels.arrays import ints, longs, reals

if TYPE_CHECKING:
    from cogsweeper.kernels.sampling.blocks import Xorshift
    from cogsweeper.kernels.sampling.whole_board_rules import Tiling

# The numbers below affect how fast the chain mixes, and not what it converges to.
STEPS_A_PIECE_IN_PATCH = 4
STEPS_A_PIECE_ON_BOARD = 2
MOST_PROPOSALS_A_STEP = 1000
# A layout's weight is multiplied by its patch's miss weight for each mine by which it misses a clue.
FIRST_MISS_WEIGHT = 0.3
GREATEST_MISS_WEIGHT = 0.8
# Burn-in raises or lowers that weight until a step takes about so many proposals.
PROPOSALS_A_STEP = 8
RAISE = 1.04
LOWER = 0.96
WORK_A_SAMPLE = 20
WORK_A_PROPOSAL = 3


class Pieces:
    """Where pieces can lie, and how far those that are laid leave the clues from being met."""

    def __init__(
        self,
        mine: array[int],
        squares: array[int],
        length: int,
        link_start: array[int],
        link_clue: array[int],
        link_weight: array[int],
        place: array[int],
        miss: array[int],
    ) -> None:
        """Each piece has `length` of `squares`, and links to the clues whose sums it adds to.

        A clue's sum is a `place` in `miss`, which holds how far that is from a sum that the clue allows.
        """
        self.mine, self.squares, self.length = mine, squares, length
        self._link_start, self._link_clue, self._link_weight = link_start, link_clue, link_weight
        self._place, self._miss = place, miss
        self.count = len(link_start) - 1
        self.missed = sum([miss[place[clue]] for clue in range(len(place))])

    def is_free(self, piece: int) -> bool:
        """Whether none of the piece's squares has a mine yet."""
        mines = 0
        for i in range(piece * self.length, (piece + 1) * self.length):
            mines += self.mine[self.squares[i]]
        return mines == 0

    def cover(self, piece: int, mine: int) -> None:
        """Make all the piece's squares mines (1) or safe (0), without updating the clues."""
        for i in range(piece * self.length, (piece + 1) * self.length):
            self.mine[self.squares[i]] = mine

    def add_to_clues(self, piece: int, sign: int) -> None:
        """Add the piece's mines to the sums of its clues (`sign` is 1) or take them off (-1), and update `missed`."""
        for link in range(self._link_start[piece], self._link_start[piece + 1]):
            before = self._place[self._link_clue[link]]
            after = before + sign * self._link_weight[link]
            self._place[self._link_clue[link]] = after
            self.missed += self._miss[after] - self._miss[before]

    def lay(self, piece: int) -> None:
        """Put the piece's mines on the board."""
        self.cover(piece, 1)
        self.add_to_clues(piece, 1)

    def lift(self, piece: int) -> None:
        """Take the piece's mines off the board."""
        self.cover(piece, 0)
        self.add_to_clues(piece, -1)


class PieceChain:
    """A Metropolis chain over layouts of `laid` pieces. A patch is a set of places where pieces may lie."""

    def __init__(
        self,
        pieces: Pieces,
        tiling: Tiling,
        rng: Xorshift,
        covering: array[int],
        patch_start: array[int],
        patch_pieces: array[int],
        laid: int,
    ) -> None:
        """`covering` has a row for each square: the pieces on it, filled up with -1. Patch 0 is the whole board."""
        self._pieces, self._tiling, self._rng, self._covering = pieces, tiling, rng, covering
        self._patch_start, self._patch_pieces = patch_start, patch_pieces
        self._size = len(self._pieces.mine)
        self._row = len(covering) // self._size
        self._laid, self._at_start, self._last_fitting, self._movable = ints(laid), ints(laid), ints(laid), ints(laid)
        self._first_squares, self._in_patch = ints(laid), longs(self._pieces.count)
        self._miss_weight = array("d", [FIRST_MISS_WEIGHT]) * (len(patch_start) - 1)
        self._miss_weight[0] = 0.0
        self._with_mine = reals(self._size)
        self._count = self._moving = self._stamp = self._runs = self._work = 0
        self._ways = 1.0

    def load(self, laid: list[int]) -> None:
        """Start from the pieces of a layout that fits."""
        for slot in range(self._count):
            self._pieces.lift(self._laid[slot])
        self._count = len(laid)
        for slot in range(self._count):
            self._laid[slot] = laid[slot]
            self._pieces.lay(self._laid[slot])

    def laid(self) -> list[int]:
        """The pieces of the present layout, by number."""
        return [self._laid[slot] for slot in range(self._count)]

    def tallies(self) -> tuple[array[float], int]:
        """Hand over and reset: how often each square had a mine, and how often the board was looked at."""
        found = array("d", self._with_mine), self._runs
        self._with_mine, self._runs = reals(self._size), 0
        return found

    def run(self, work: int, patches: array[int], adapt: bool) -> None:
        """Move pieces within patches drawn from `patches` until `work` is spent, and tally the layout after each.

        With `adapt` the patches' miss weights are tuned, which biases the chain and so is for burn-in only.
        """
        pieces, until = self._pieces, self._work + self._tiling.work + work
        if not adapt:
            self._ways = self._count_ways()
        while self._work + self._tiling.work < until:
            self._move_pieces(patches[self._rng.below(len(patches))], adapt)
            for slot in range(self._count):
                for i in range(self._laid[slot] * pieces.length, (self._laid[slot] + 1) * pieces.length):
                    self._with_mine[pieces.squares[i]] += 1.0
            self._runs += 1
            self._work += WORK_A_SAMPLE + self._count

    def _move_pieces(self, patch: int, adapt: bool) -> None:
        """Take several steps for each piece that lies in the patch, and accept or undo them all together.

        Metropolis's rule on the number of ways to split the layout into pieces makes each layout count once. With
        `adapt`, the steps are always kept, and the patch's miss weight is tuned.
        """
        self._stamp += 1
        for i in range(self._patch_start[patch], self._patch_start[patch + 1]):
            self._in_patch[self._patch_pieces[i]] = self._stamp
        self._work += (self._patch_start[patch + 1] - self._patch_start[patch]) // 8
        self._moving = 0
        for slot in range(self._count):
            if self._in_patch[self._laid[slot]] == self._stamp:
                self._movable[self._moving] = slot
                self._at_start[self._moving] = self._laid[slot]
                self._moving += 1
        if not self._moving:
            return
        steps = self._moving * (STEPS_A_PIECE_IN_PATCH if patch else STEPS_A_PIECE_ON_BOARD)
        tried = 0
        for _ in range(steps):
            tried += self._step(patch)
        self._work += WORK_A_PROPOSAL * tried
        if adapt:
            factor = RAISE if tried < PROPOSALS_A_STEP * steps else LOWER
            self._miss_weight[patch] = min(self._miss_weight[patch] * factor, GREATEST_MISS_WEIGHT)
            return  # A solver's layout is often one great clump, whose ways are past counting until it breaks up.
        ways = self._count_ways()
        if self._rng.real() * ways < self._ways:
            self._ways = ways
        else:
            self._restore(self._at_start)

    def _step(self, patch: int) -> int:
        """Move pieces within the patch, from one layout that meets the clues to the next.

        Returns the proposals made.
        """
        self._try(patch, True)
        tries = 1
        while self._pieces.missed:
            if tries == MOST_PROPOSALS_A_STEP:
                # The way back would be given up just the same, so this does not bias the chain.
                self._restore(self._last_fitting)
            else:
                self._try(patch, False)
                tries += 1
        return tries

    def _try(self, patch: int, meets_clues: bool) -> None:
        """Propose moving one piece of the patch to an overlapping or a random place, and accept by Metropolis's rule.

        `meets_clues` says that the present layout does, so that it is saved if the move breaks a clue.
        """
        pieces, rng = self._pieces, self._rng
        slot = self._movable[rng.below(self._moving)]
        old = self._laid[slot]
        turn = rng.below(2 * pieces.length * self._row)
        if turn < pieces.length * self._row:
            new = self._covering[pieces.squares[old * pieces.length + turn // self._row] * self._row + turn % self._row]
            if new < 0 or new == old or self._in_patch[new] != self._stamp:
                return
        else:
            first = self._patch_start[patch]
            new = self._patch_pieces[first + rng.below(self._patch_start[patch + 1] - first)]
        pieces.cover(old, 0)
        if pieces.is_free(new):
            before = pieces.missed
            pieces.add_to_clues(old, -1)
            pieces.add_to_clues(new, 1)
            chance = 1.0
            for _ in range(pieces.missed - before):
                chance *= self._miss_weight[patch]
            if chance == 1.0 or rng.real() < chance:
                if meets_clues and pieces.missed:
                    for i in range(self._moving):
                        self._last_fitting[i] = self._laid[self._movable[i]]
                self._laid[slot] = new
            else:
                pieces.add_to_clues(new, -1)
                pieces.add_to_clues(old, 1)
        pieces.cover(self._laid[slot], 1)

    def _restore(self, earlier: array[int]) -> None:
        """Put the patch's movable pieces back in the places saved in `earlier`."""
        for i in range(self._moving):
            self._pieces.lift(self._laid[self._movable[i]])
        for i in range(self._moving):
            self._laid[self._movable[i]] = earlier[i]
            self._pieces.lay(earlier[i])

    def _count_ways(self) -> float:
        """In how many ways the present layout's mines can be split into pieces."""
        for slot in range(self._count):
            self._first_squares[slot] = self._pieces.squares[self._laid[slot] * self._pieces.length]
        return self._tiling.ways(self._first_squares, self._count)
