"""Facts written out as the flat arrays that the sampling kernels read."""

import random
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Condition
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Part
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling.blocks import Blocks, Xorshift
from cogsweeper.kernels.sampling.local_facts import CaseLists, Sums
from cogsweeper.kernels.sampling.states import MINE, TAKEN_OUT
from cogsweeper.kernels.sampling.whole_board_rules import Conditions, Connection, Tiling, WholeBoardRule

_CASES_A_WORD = 30  # The kernels hold sets of cases in signed 32-bit words.
_MOST_TILING_TRIALS = 5_000  # At splitting one cluster of mines into pieces.
# The work that testing a condition is charged, since that is done in Python.
_WORK_A_CONDITION = 300
_WORK_A_CONDITION_SQUARE = 10
# The sizes of the random numbers for hashing, which leave room to multiply within 64 bits.
_SUM_SALT_BITS = 40
_CASE_SALT_BITS = 31


class _SumKind(NamedTuple):
    """All that decides the table for a fact about a sum. Facts of one kind share a table."""

    span: int
    """The highest sum, when the lowest is called 0."""
    allowed: int
    """The sums that meet the fact, as a bit set."""
    has_open_trigger: bool
    """Whether the fact applies only if some square, which is still unknown, turns out one way."""
    failure_weight: float


class KernelFacts:
    """Makes the kernels' form of each kind of fact in one part. They all share one layout, the array `mine`.

    The part's squares are numbered from 0. Known squares follow, if a rule about the whole board needs them.
    """

    def __init__(self, part: Part, known: Known, failure_weights: Mapping[Fact, float]) -> None:
        """A fact in `failure_weights` may fail, and then has that weight, against 1 for holding."""
        self.part = part
        self.known = known
        self.failure_weights = failure_weights
        self.size = len(part.squares)
        in_whole_board_rules = {square for fact in part.facts if fact.is_global for square in fact.scope}
        known_squares = sorted(square for square in in_whole_board_rules if square in known)
        self.index = {square: number for number, square in enumerate([*part.squares, *known_squares])}
        self.mine = array("i", [TAKEN_OUT] * self.size + [known[square] for square in known_squares])
        self._rng = random.Random(0)

    def numbered(self, squares: Iterable[int]) -> list[int]:
        """The kernels' numbers for these squares of the board."""
        return [self.index[square] for square in squares]

    def sums(self) -> Sums:
        """The part's facts about sums of mines, as look-up tables of the weight of each sum."""
        facts = [fact for fact in self.part.facts if isinstance(fact, Count)]
        # For each square, the numbers of its facts and what a mine there adds to each.
        links: list[dict[int, int]] = [{} for _ in range(self.size)]
        table_starts: dict[_SumKind, int] = {}
        lowest, highest = array("i"), array("i")
        weights, constant_until, state_ids = array("d"), array("i"), array("i")
        for number, fact in enumerate(facts):
            terms, kind = self._terms_and_kind(fact)
            if kind not in table_starts:
                table_starts[kind] = start = len(weights)
                table, table_state_ids = _sum_table(kind)
                weights.extend(table)
                state_ids.extend(table_state_ids)
                constant_until.extend(start + end for end in _run_ends(table))
            lowest.append(table_starts[kind])
            highest.append(table_starts[kind] + sum(map(abs, terms.values())))
            for square, weight in terms.items():
                if square in self.index:
                    links[self.index[square]][number] = weight
        link_starts, link_facts = flattened(list(each.keys()) for each in links)
        link_weights = concatenated(each.values() for each in links)
        salts = self._salts(len(facts), _SUM_SALT_BITS)
        return Sums(link_starts, link_facts, link_weights, lowest, highest, salts, weights, constant_until, state_ids)

    def _terms_and_kind(self, fact: Count) -> tuple[dict[int, int], _SumKind]:
        """What a mine on each unknown square adds to the fact's index in its table, and the kind of that table."""
        terms, allowed = fact.terms(self.known)
        span = sum(map(abs, terms.values()))
        has_open_trigger = False
        if fact.trigger is not None and fact.applies(self.known) is None:
            has_open_trigger = True
            # The trigger moves the index from the table's first half, where all is allowed, to its second half.
            square, applies_if_mine = fact.trigger
            terms[square] = span + 1 if applies_if_mine else -(span + 1)
        return terms, _SumKind(span, allowed, has_open_trigger, self.failure_weights.get(fact, 0.0))

    def case_lists(self) -> CaseLists:
        """The part's facts that are lists of cases, as bit sets of the cases that each value of each square allows."""
        facts = [fact for fact in self.part.facts if isinstance(fact, Cases)]
        facts_at: list[list[int]] = [[] for _ in range(self.size)]
        word_starts = array("i", [0])
        squares_by_word: list[list[int]] = []
        allows = array("i")
        for number, fact in enumerate(facts):
            bit_of = {self.index[square]: 1 << fact.scope.index(square) for square in self.part.facts[fact]}
            for square in bit_of:
                facts_at[square].append(number)
            cases = sorted(set(fact.live_cases(self.known)))
            for start in range(0, len(cases), _CASES_A_WORD):
                squares_by_word.append(list(bit_of))
                for bit in bit_of.values():
                    allows.extend(_cases_allowing(cases[start : start + _CASES_A_WORD], bit))
            word_starts.append(len(squares_by_word))
        salts = self._salts(len(squares_by_word), _CASE_SALT_BITS)
        if_failing = array("d", [self.failure_weights.get(fact, 0.0) for fact in facts])
        return CaseLists(
            self.mine, *flattened(facts_at), word_starts, *flattened(squares_by_word), allows, salts, if_failing
        )

    def whole_board_rules(self) -> list[WholeBoardRule]:
        """A test of whole layouts for each of the part's facts that has no table: connection, pieces and conditions."""
        rules: list[WholeBoardRule] = []
        for fact in self.part.facts:
            if isinstance(fact, Connect):
                rules.append(self._connection(fact))
            elif isinstance(fact, Tile) and any(len(piece) > 1 for piece in fact.pieces):
                rules.append(self.tiling(fact))
        conditions = [fact for fact in self.part.facts if isinstance(fact, Condition)]
        if conditions:
            rules.append(self._conditions(conditions))
        return rules

    def _connection(self, fact: Connect) -> Connection:
        """The kernels' test of a rule that mines, or safe squares, must be connected."""
        starts, neighbours = flattened(self.numbered(fact.links.get(square, ())) for square in self.index)
        is_on_edge = array("i", [square in (fact.edge or ()) for square in self.index])
        must_reach_edge = fact.edge is not None
        return Connection(self.mine, starts, neighbours, is_on_edge, (fact.member, must_reach_edge, fact.loops))

    def tiling(self, fact: Tile) -> Tiling:
        """The kernels' test of a rule that mines come in pieces."""
        starts, partners = flattened(self._partners(fact, square) for square in self.index)
        others_in_a_piece = len(fact.pieces[0]) - 1
        return Tiling(self.mine, starts, partners, others_in_a_piece, _MOST_TILING_TRIALS)

    def _partners(self, fact: Tile, square: int) -> list[int]:
        """The numbers of the other squares of each piece that could still cover this one, piece after piece."""
        pieces = fact.possible_pieces(fact.pieces_at[square], self.known)
        return self.numbered(other for piece in pieces for other in piece if other != square)

    def _conditions(self, facts: list[Condition]) -> Conditions:
        """The kernels' test of facts that only Python can evaluate. Raises OverBudgetError if one of them may fail."""
        if any(fact in self.failure_weights for fact in facts):
            raise OverBudgetError("clues of this kind are too intricate to sample when they may be wrong")
        facts_at: list[list[int]] = [[] for _ in range(self.size)]
        for number, fact in enumerate(facts):
            for square in self.part.facts[fact]:
                facts_at[self.index[square]].append(number)
        mines = _PresentMines(self)
        costs = array("i", [_WORK_A_CONDITION + _WORK_A_CONDITION_SQUARE * len(fact.scope) for fact in facts])
        return Conditions(self.mine, *flattened(facts_at), costs, lambda number: facts[number].holds(mines))

    def blocks(self, rng: Xorshift) -> Blocks:
        """The chooser of blocks, which grows them along the scopes of facts: those of clues, and then of rules."""
        of_clues = {frozenset(self.numbered(scope)) for fact, scope in self.part.facts.items() if not fact.origin.rule}
        of_rules = [scope for scope in self._local_scopes() - of_clues if len(scope) > 1]
        scopes = sorted(map(sorted, of_clues)) + sorted(map(sorted, of_rules))
        scopes_at: list[list[int]] = [[] for _ in range(self.size)]
        for number, scope in enumerate(scopes):
            for square in scope:
                scopes_at[square].append(number)
        return Blocks(rng, *flattened(scopes_at), *flattened(scopes), len(of_clues))

    def _local_scopes(self) -> set[frozenset[int]]:
        """The small sets of unknown squares, by number, that facts tie together.

        A rule about the whole board gives one for each square with its neighbours, or one for each piece.
        """
        scopes: list[Iterable[int]] = []
        for fact, scope in self.part.facts.items():
            if not fact.is_global:
                scopes.append(scope)
            if isinstance(fact, Connect):
                scopes += [(square, *neighbours) for square, neighbours in fact.links.items()]
            elif isinstance(fact, Tile):
                scopes += fact.pieces
        return {frozenset(self.index[square] for square in scope if square not in self.known) for scope in scopes}

    def _salts(self, count: int, bits: int) -> "array[int]":
        """So many random numbers for hashing, each of `bits` random bits below a leading 1."""
        return array("q", [(1 << bits) | self._rng.getrandbits(bits) for _ in range(count)])


class _PresentMines(Collection[int]):
    """The known mines and those of the kernels' present layout, as a live collection of squares of the board."""

    def __init__(self, tables: KernelFacts) -> None:
        self._index = tables.index
        self._mine = tables.mine
        self._known = tables.known

    def __contains__(self, square: object) -> bool:
        assert isinstance(square, int)
        if square in self._index:
            return self._mine[self._index[square]] == MINE
        return self._known.get(square, False)

    def __iter__(self) -> Iterator[int]:
        squares = self._index.keys() | self._known.keys()
        return (square for square in squares if square in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def concatenated(rows: Iterable[Iterable[int]]) -> "array[int]":
    """All the rows end to end, in one array."""
    return array("i", chain.from_iterable(rows))


def flattened(rows: Iterable[Sequence[int]]) -> tuple["array[int]", "array[int]"]:
    """The rows in compressed sparse row form: the index at which each starts, and all of them end to end."""
    listed = list(rows)
    starts = array("i", accumulate(map(len, listed), initial=0))
    return starts, concatenated(listed)


def _sum_table(kind: _SumKind) -> tuple[list[float], list[int]]:
    """For a fact about a sum: the weight of each sum, none above 1, and an id that is equal for sums that act alike.

    Sums act alike when no further mine could change their weight. With an open trigger the table is twice as long, and
    its first half is for when the fact does not apply.
    """
    scale = max(kind.failure_weight, 1.0)
    if_holding = 1.0 / scale
    if_failing = kind.failure_weight / scale
    sums = range(kind.span + 1)
    weights = [if_holding if kind.allowed >> total & 1 else if_failing for total in sums]
    start_of_last_run = _run_ends(weights).index(kind.span)
    state_ids = [1 + min(total, start_of_last_run) for total in sums]
    if not kind.has_open_trigger:
        return weights, state_ids
    weights_if_not_applying = [if_holding] * len(sums)
    state_ids_if_applying = [len(sums) + state_id for state_id in state_ids]
    return weights_if_not_applying + weights, state_ids + state_ids_if_applying


def _run_ends(values: list[float]) -> list[int]:
    """For each index, the last index of the run of equal values that it lies in."""
    ends = list(range(len(values)))
    for index in reversed(range(len(values) - 1)):
        if values[index] == values[index + 1]:
            ends[index] = ends[index + 1]
    return ends


def _cases_allowing(cases: list[tuple[int, int]], square_bit: int) -> tuple[int, int, int]:
    """Three bit sets of these cases: those that let a square be safe, let it be a mine, and let it be either.

    A case is the squares that must be mines and those that must be safe, as bit sets that have `square_bit` for it.
    """
    allow_safe = 0
    allow_mine = 0
    for number, (mines, safe) in enumerate(cases):
        if not mines & square_bit:
            allow_safe |= 1 << number
        if not safe & square_bit:
            allow_mine |= 1 << number
    return allow_safe, allow_mine, allow_safe & allow_mine
