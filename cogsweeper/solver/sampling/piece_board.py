"""A problem of pieces and clues, written out as the flat arrays that the chain of pieces reads."""

import random
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from cogsweeper.facts.count import Count
from cogsweeper.facts.problem import Part, Problem
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling.blocks import Dice
from cogsweeper.kernels.sampling.pieces import PieceChain, Pieces
from cogsweeper.solver.sampling.counted_squares import Reals
from cogsweeper.solver.sampling.kernel_facts import KernelFacts, flat

_PATCH_SQUARES = 60
_OUTLET_PIECES = 15
_TOO_FEW = 3
"""A mine too few counts as this many too many, since a piece has far more ways to leave a clue than to join one."""

_Clue = tuple[dict[int, int], int]
"""The weight of each square, and the sums allowed as a bit set, counted from the lowest."""


class PieceBoard:
    """Squares are numbered as by KernelFacts. A known mine is one more clue: that a piece covers it."""

    def __init__(self, problem: Problem, part: Part, tile: Tile) -> None:
        tables, known, rng = KernelFacts(part, problem.known, {}), problem.known, random.Random(0)
        index, self._open = tables.index, len(part.squares)
        self._tile, self._known_mines = tile, {square for square, mine in known.items() if mine}
        possible = [piece for piece in tile.pieces if all(known.get(square, True) for square in piece)]
        self._numbers = {piece: number for number, piece in enumerate(possible)}
        self._pieces = [[index[square] for square in piece] for piece in possible]
        self._adjoining = [sorted({index[each] for piece in tile.pieces_at[s] for each in piece}) for s in index]
        self._covering: list[list[int]] = [[] for _ in index]
        for number, piece in enumerate(self._pieces):
            for square in piece:
                self._covering[square].append(number)

        sums = [fact.terms(known) for fact in part.facts if isinstance(fact, Count) and not fact.origin.rule]
        clues = [({index[square]: weight for square, weight in terms.items()}, allowed) for terms, allowed in sums]
        clues += [({index[square]: 1}, 0b10) for square in sorted(self._known_mines)]
        self._centres = list(dict.fromkeys(filter(None, (self._open_near(terms) for terms, _ in clues))))

        tables.mine[:] = array("i", [0]) * len(index)
        self.tiling = tables.tiling(tile)
        length, row = len(tile.pieces[0]), max(map(len, self._covering))
        pieces = Pieces(tables.mine, flat(self._pieces)[1], length, *self._links(clues), *_miss_tables(clues))
        covering = flat(each + [-1] * (row - len(each)) for each in self._covering)[1]
        patches, laid = flat(self._patches(clues, rng)), (problem.total or 0) // length
        self.chain = PieceChain(pieces, self.tiling, Dice(rng.getrandbits(128)), covering, *patches, laid)

    def pieces_of(self, mines: frozenset[int]) -> list[int]:
        return [self._numbers[piece] for piece in self._tile.split(mines | self._known_mines) or ()]

    def warmed_up(self, laid: list[int], work: int, patches: "array[int]") -> list[int]:
        self.chain.load(laid)
        self.chain.run(work, patches, True)
        self.chain.tallies()
        return self.chain.laid()

    def patches_for(self, need: Reals) -> "array[int]":
        """Patches to draw from, each the more often as its squares `need` it. Half are the whole board."""
        wants = [float(need[list(centre)].max()) for centre in self._centres]
        turns = [1 + round(3 * want * len(wants) / (sum(wants) or 1.0)) for want in wants]
        return array("i", np.repeat(np.arange(len(turns) + 1), [1 + sum(turns), *turns]).tolist())

    def _open_near(self, squares: Iterable[int]) -> tuple[int, ...]:
        """The undecided squares that share a piece with one of these."""
        reached = {each for square in squares for piece in self._covering[square] for each in self._pieces[piece]}
        return tuple(sorted(square for square in reached if square < self._open))

    def _patches(self, clues: list[_Clue], rng: random.Random) -> list[Sequence[int]]:
        """The whole board, and the pieces round each clue.

        Each patch also has a few pieces from anywhere, or a pocket that is walled in could never gain or lose one.
        """
        everything = range(len(self._pieces))
        in_clues = {square for terms, _ in clues for square in terms}
        free = [number for number in everything if in_clues.isdisjoint(self._pieces[number])]
        outlets = free if len(free) >= _OUTLET_PIECES else everything
        patches: list[Sequence[int]] = [everything]
        for centre in self._centres:
            outlet = rng.sample(outlets, min(_OUTLET_PIECES, len(outlets)))
            patches.append(sorted({*self._pieces_round(centre), *outlet}))
        return patches

    def _pieces_round(self, centre: tuple[int, ...]) -> list[int]:
        """Nearness crosses uncovered squares, since a clue ties together the pieces on either side of it."""
        near, ring = set(centre), set(centre)
        while ring and len(near) < _PATCH_SQUARES:
            ring = {each for square in ring for each in self._adjoining[square]} - near
            near |= ring
        return [piece for square in near for piece in self._covering[square] if near.issuperset(self._pieces[piece])]

    def _links(self, clues: list[_Clue]) -> tuple["array[int]", "array[int]", "array[int]"]:
        adds: list[Counter[int]] = [Counter() for _ in self._pieces]
        for number, (terms, _) in enumerate(clues):
            for square, weight in terms.items():
                for piece in self._covering[square]:
                    adds[piece][number] += weight
        return *flat(list(each) for each in adds), flat(list(each.values()) for each in adds)[1]


def _miss_tables(clues: list[_Clue]) -> tuple["array[int]", "array[int]"]:
    """Each clue's place in the table while no piece is laid, and the table."""
    places, table = array("i"), array("i")
    for terms, allowed in clues:
        sums = range(sum(map(abs, terms.values())) + 1)
        fitting = [total for total in sums if allowed >> total & 1]
        places.append(len(table) - sum(min(weight, 0) for weight in terms.values()))
        table.extend(min(max(total - fit, _TOO_FEW * (fit - total)) for fit in fitting) for total in sums)
    return places, table
