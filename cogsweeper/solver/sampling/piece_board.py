"""A problem of pieces and clues, written out as the flat arrays that the chain of pieces reads."""

import random
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cogsweeper.facts.count import Count
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling.blocks import Xorshift
from cogsweeper.kernels.sampling.pieces import PieceChain, Pieces
from cogsweeper.kernels.sampling.states import SAFE
from cogsweeper.solver.sampling.kernel_facts import KernelFacts, concatenated, flattened
from cogsweeper.solver.sampling.unsampled import Reals

_PATCH_SQUARES = 60
_DISTANT_PIECES = 15  # In each patch.
_MEAN_EXTRA_LISTINGS = 3  # How many more times than once a patch is listed, on average.
_NO_PIECE = -1
_EXACTLY_ONE = 1 << 1  # As a bit set of sums.
_MISSES_FOR_A_MINE_TOO_FEW = 3
"""A mine too few counts as this many too many, since a piece has far more ways to leave a clue than to join one."""


class _Clue(NamedTuple):
    weights: dict[int, int]
    """What a mine on each square adds to the clue's sum."""
    allowed: int
    """The sums that meet the clue, as a bit set that starts from the lowest sum possible."""


class PieceBoard:
    """A chain that moves pieces, ready to be loaded and run.

    Squares are numbered as by KernelFacts, and so is each place where a piece could lie. A *patch* is a set of those
    places, within which the chain moves pieces for a while. A known mine is one more clue: that a piece covers it.
    """

    def __init__(self, problem: Problem, part: Part, tile: Tile) -> None:
        """`part` is all the unknown squares, and `tile` is its fact that mines come in pieces."""
        tables = KernelFacts(part, problem.known, {})
        index = tables.index
        self._tile = tile
        self._known_mines = problem.known_mines
        self._unknown_count = len(part.squares)

        possible = tile.possible_pieces(tile.pieces, problem.known)
        self._piece_numbers = {piece: number for number, piece in enumerate(possible)}
        self._pieces = [tables.numbered(piece) for piece in possible]
        self._pieces_on: list[list[int]] = [[] for _ in index]
        for number, piece in enumerate(self._pieces):
            for square in piece:
                self._pieces_on[square].append(number)
        # For each square, those that it would share a piece with if nothing were uncovered.
        self._adjoining: list[set[int]] = []
        for square in index:
            self._adjoining.append({index[other] for piece in tile.pieces_at[square] for other in piece})

        clues = _clues_of(problem, part, index)
        near_clues = [self._unknown_squares_near(clue.weights) for clue in clues]
        self._patch_centres = list(dict.fromkeys(squares for squares in near_clues if squares))

        tables.mine[:] = array("i", [SAFE]) * len(index)
        self.tiling = tables.tiling(tile)
        piece_size = len(tile.pieces[0])
        pieces = Pieces(tables.mine, concatenated(self._pieces), piece_size, *self._links(clues), *_miss_table(clues))
        row_length = max(map(len, self._pieces_on))
        padded_rows = [row + [_NO_PIECE] * (row_length - len(row)) for row in self._pieces_on]
        rng = random.Random(0)
        patches = flattened(self._patches(clues, rng))
        kernel_rng = Xorshift(rng.getrandbits(128))
        pieces_to_lay = (problem.total or 0) // piece_size
        self.chain = PieceChain(pieces, self.tiling, kernel_rng, concatenated(padded_rows), *patches, pieces_to_lay)

    def pieces_of(self, mines: frozenset[int]) -> list[int]:
        """The numbers of some pieces that make up exactly these mines and the known ones."""
        pieces = self._tile.split(mines | self._known_mines) or []
        return [self._piece_numbers[piece] for piece in pieces]

    def after_burn_in(self, pieces: list[int], work: int, patches: "array[int]") -> list[int]:
        """The pieces that the chain reaches from these in a burn-in of this much work, whose samples are discarded."""
        self.chain.load(pieces)
        self.chain.run(work, patches, True)
        self.chain.tallies()
        return self.chain.laid()

    def patches_for(self, need: Reals) -> "array[int]":
        """A list of patch numbers for the chain to draw from. Half of it is patch 0, which is the whole board.

        Each other patch is listed more often the greater the `need` for samples of the neediest square at its centre.
        """
        patch_needs = [float(need[list(centre)].max()) for centre in self._patch_centres]
        total_need = sum(patch_needs) or 1.0
        listings = [1 + round(_MEAN_EXTRA_LISTINGS * each * len(patch_needs) / total_need) for each in patch_needs]
        listings.insert(0, 1 + sum(listings))
        return array("i", np.repeat(np.arange(len(listings)), listings).tolist())

    def _unknown_squares_near(self, squares: Iterable[int]) -> tuple[int, ...]:
        """The unknown squares that could share a piece with one of these squares, in order."""
        reached: set[int] = set()
        for square in squares:
            for piece in self._pieces_on[square]:
                reached.update(self._pieces[piece])
        return tuple(sorted(square for square in reached if square < self._unknown_count))

    def _patches(self, clues: list[_Clue], rng: random.Random) -> list[Sequence[int]]:
        """The pieces in each patch: first those of the whole board, and then those round each clue.

        Each patch also has a few pieces from anywhere, or a pocket that is walled in could never gain or lose one.
        """
        all_pieces = range(len(self._pieces))
        in_clues = {square for clue in clues for square in clue.weights}
        in_no_clue = [piece for piece in all_pieces if in_clues.isdisjoint(self._pieces[piece])]
        candidates = in_no_clue if len(in_no_clue) >= _DISTANT_PIECES else all_pieces
        patches: list[Sequence[int]] = [all_pieces]
        for centre in self._patch_centres:
            distant = rng.sample(candidates, min(_DISTANT_PIECES, len(candidates)))
            patches.append(sorted({*self._pieces_round(centre), *distant}))
        return patches

    def _pieces_round(self, centre: tuple[int, ...]) -> list[int]:
        """The pieces that lie wholly within an area of about _PATCH_SQUARES squares, grown from these in rings.

        The area grows across uncovered squares too, since a clue ties together the pieces on either side of it.
        """
        area = set(centre)
        ring = set(centre)
        while ring and len(area) < _PATCH_SQUARES:
            ring = {other for square in ring for other in self._adjoining[square]} - area
            area |= ring
        touching = [piece for square in area for piece in self._pieces_on[square]]
        return [piece for piece in touching if area.issuperset(self._pieces[piece])]

    def _links(self, clues: list[_Clue]) -> tuple["array[int]", "array[int]", "array[int]"]:
        """The links from pieces to clues: where each piece's links start, their clues, and what they add to those."""
        added_by_piece: list[Counter[int]] = [Counter() for _ in self._pieces]
        for number, clue in enumerate(clues):
            for square, weight in clue.weights.items():
                for piece in self._pieces_on[square]:
                    added_by_piece[piece][number] += weight
        starts, linked_clues = flattened(list(added.keys()) for added in added_by_piece)
        amounts = concatenated(added.values() for added in added_by_piece)
        return starts, linked_clues, amounts


def _clues_of(problem: Problem, part: Part, index: dict[int, int]) -> list[_Clue]:
    """The part's clues, with their squares numbered by `index`, and for each known mine a clue that it is one."""
    clues = []
    for fact in part.facts:
        if isinstance(fact, Count) and not fact.origin.rule:
            weights, allowed = fact.terms(problem.known)
            clues.append(_Clue({index[square]: weight for square, weight in weights.items()}, allowed))
    clues += [_Clue({index[square]: 1}, _EXACTLY_ONE) for square in sorted(problem.known_mines)]
    return clues


def _miss_table(clues: list[_Clue]) -> tuple["array[int]", "array[int]"]:
    """Each clue's index in a table while no piece is laid, and that table: how far each sum misses its clue."""
    indices_when_empty = array("i")
    table = array("i")
    for clue in clues:
        sums = range(sum(map(abs, clue.weights.values())) + 1)
        allowed_sums = [total for total in sums if clue.allowed >> total & 1]
        lowest_sum = sum(min(weight, 0) for weight in clue.weights.values())
        indices_when_empty.append(len(table) - lowest_sum)
        for total in sums:
            table.append(min(_misses(total, allowed) for allowed in allowed_sums))
    return indices_when_empty, table


def _misses(total: int, wanted: int) -> int:
    """How badly a clue's sum misses the one that is wanted. A sum that is too low counts for more."""
    if total >= wanted:
        return total - wanted
    return _MISSES_FOR_A_MINE_TOO_FEW * (wanted - total)
