"""Facts written out as the flat arrays that the sampling kernels read."""

import random
from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.condition import Condition
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Part
from cogsweeper.facts.tile import Tile
from cogsweeper.kernels.sampling.blocks import Blocks, Dice
from cogsweeper.kernels.sampling.local_facts import CaseLists, Sums
from cogsweeper.kernels.sampling.whole_board_rules import Conditions, Connection, Tiling, WholeBoardRule

_CASES_A_WORD = 30
_CALL_WORK, _CALL_WORK_A_SQUARE = 300, 10  # for a test in Python


class KernelFacts:
    """The part's squares are numbered from 0. Known squares follow, if a rule about the whole layout needs them."""

    def __init__(self, part: Part, known: Known, floors: Mapping[Fact, float]) -> None:
        """A fact in `floors` may fail, and then has that weight against 1 for holding."""
        self.part, self.known, self.floors = part, known, floors
        self.size = len(part.squares)
        fixed = sorted({square for fact in part.facts if fact.is_global for square in fact.scope if square in known})
        self.index = {square: number for number, square in enumerate([*part.squares, *fixed])}
        self.mine = array("i", [2] * self.size + [known[square] for square in fixed])
        self._salts = random.Random(0)

    def sums(self) -> Sums:
        links: list[list[tuple[int, int]]] = [[] for _ in range(self.size)]
        places: dict[tuple[int, int, bool, float], int] = {}
        low, high, weights, level_until, future = array("i"), array("i"), array("d"), array("i"), array("i")
        for number, fact in enumerate(fact for fact in self.part.facts if isinstance(fact, Count)):
            terms, allowed = fact.terms(self.known)
            span = sum(map(abs, terms.values()))
            waits = fact.trigger is not None and fact.applies(self.known) is None
            if fact.trigger is not None and waits:
                # Firing moves the sum to the table's second half; all of the first half is allowed.
                terms[fact.trigger[0]] = span + 1 if fact.trigger[1] else -span - 1
            kind = span, allowed, waits, self.floors.get(fact, 0.0)
            if kind not in places:
                places[kind] = len(weights)
                table, futures = _table(*kind)
                level_until.extend(len(weights) + end for end in _level_ends(table))
                weights.extend(table)
                future.extend(futures)
            low.append(places[kind])
            high.append(places[kind] + sum(map(abs, terms.values())))
            for square, weight in terms.items():
                if square in self.index:
                    links[self.index[square]].append((number, weight))
        facts = flat([number for number, _ in each] for each in links)
        steps = flat([weight for _, weight in each] for each in links)[1]
        return Sums(*facts, steps, low, high, self._salted(len(low), 40), weights, level_until, future)

    def case_lists(self) -> CaseLists:
        facts = [fact for fact in self.part.facts if isinstance(fact, Cases)]
        links: list[list[int]] = [[] for _ in range(self.size)]
        word_start, words, allows = array("i", [0]), list[list[int]](), array("i")
        for number, fact in enumerate(facts):
            bits = {self.index[square]: 1 << fact.scope.index(square) for square in self.part.facts[fact]}
            cases = sorted(set(fact.live_cases(self.known)))
            for square in bits:
                links[square].append(number)
            for start in range(0, len(cases), _CASES_A_WORD):
                words.append(list(bits))
                for bit in bits.values():
                    allows.extend(_allowed(cases[start : start + _CASES_A_WORD], bit))
            word_start.append(len(words))
        floors = array("d", [self.floors.get(fact, 0.0) for fact in facts])
        return CaseLists(
            self.mine, *flat(links), word_start, *flat(words), allows, self._salted(len(words), 31), floors
        )

    def whole_board_rules(self) -> list[WholeBoardRule]:
        found: list[WholeBoardRule] = []
        for fact in self.part.facts:
            if isinstance(fact, Connect):
                around = flat(self._numbered(fact.links.get(square, ())) for square in self.index)
                edge = array("i", [square in (fact.edge or ()) for square in self.index])
                found.append(Connection(self.mine, *around, edge, (fact.member, fact.edge is not None, fact.loops)))
            elif isinstance(fact, Tile) and max(map(len, fact.pieces), default=1) > 1:
                found.append(self.tiling(fact))
        if conditions := [fact for fact in self.part.facts if isinstance(fact, Condition)]:
            found.append(self._conditions(conditions))
        return found

    def tiling(self, fact: Tile) -> Tiling:
        partners = flat(self._numbered(self._partners(fact, square)) for square in self.index)
        return Tiling(self.mine, *partners, len(fact.pieces[0]) - 1, limits.SAMPLE_TILINGS)

    def _conditions(self, facts: list[Condition]) -> Conditions:
        if any(fact in self.floors for fact in facts):
            raise OverBudgetError("clues of this kind are too intricate to sample when they may be wrong")
        touching: list[list[int]] = [[] for _ in range(self.size)]
        for number, fact in enumerate(facts):
            for square in self.part.facts[fact]:
                touching[self.index[square]].append(number)
        mines = _MinesNow(self)
        costs = array("i", [_CALL_WORK + _CALL_WORK_A_SQUARE * len(fact.scope) for fact in facts])
        return Conditions(self.mine, *flat(touching), costs, lambda number: facts[number].holds(mines))

    def blocks(self, dice: Dice) -> Blocks:
        scopes: list[Iterable[int]] = [scope for fact, scope in self.part.facts.items() if not fact.is_global]
        for fact in self.part.facts:
            if isinstance(fact, Connect):
                scopes += ((square, *around) for square, around in fact.links.items())
            elif isinstance(fact, Tile):
                scopes += fact.pieces
        ties = {frozenset(self._numbered(each for each in scope if each not in self.known)) for scope in scopes}
        clues = {frozenset(self._numbered(scope)) for fact, scope in self.part.facts.items() if not fact.origin.rule}
        members = [*sorted(map(sorted, clues)), *sorted(sorted(tie) for tie in ties - clues if len(tie) > 1)]
        ties_of: list[list[int]] = [[] for _ in range(self.size)]
        for number, tie in enumerate(members):
            for square in tie:
                ties_of[square].append(number)
        return Blocks(dice, *flat(ties_of), *flat(members), len(clues))

    def _partners(self, fact: Tile, square: int) -> list[int]:
        possible = (piece for piece in fact.pieces_at[square] if all(self.known.get(each, True) for each in piece))
        return [other for piece in possible for other in piece if other != square]

    def _numbered(self, squares: Iterable[int]) -> list[int]:
        return [self.index[square] for square in squares]

    def _salted(self, count: int, bits: int) -> "array[int]":
        return array("q", [self._salts.getrandbits(bits) | 1 << bits for _ in range(count)])


class _MinesNow(Collection[int]):
    """The kernels' layout, read in place."""

    def __init__(self, tables: KernelFacts) -> None:
        self._index, self._mine, self._known = tables.index, tables.mine, tables.known

    def __contains__(self, square: object) -> bool:
        assert isinstance(square, int)
        return self._mine[self._index[square]] == 1 if square in self._index else self._known.get(square, False)

    def __iter__(self) -> Iterator[int]:
        return filter(self.__contains__, self._index.keys() | self._known.keys())

    def __len__(self) -> int:
        return sum(1 for _ in self)


def flat(rows: Iterable[Sequence[int]]) -> tuple["array[int]", "array[int]"]:
    """Where each row starts, and all the rows end to end."""
    listed = list(rows)
    return array("i", accumulate(map(len, listed), initial=0)), array("i", chain.from_iterable(listed))


def _table(span: int, allowed: int, waits: bool, floor: float) -> tuple[list[float], list[int]]:
    """The weight of each sum, and a number for what may follow it: sums in the last level stretch are alike."""
    scale = max(floor, 1.0)
    table = [(1.0 if allowed >> total & 1 else floor) / scale for total in range(span + 1)]
    level_from = _level_ends(table).index(span)
    futures = [1 + min(total, level_from) for total in range(span + 1)]
    return (
        ([1 / scale] * len(table) + table, futures + [span + 1 + each for each in futures])
        if waits
        else (table, futures)
    )


def _level_ends(table: list[float]) -> list[int]:
    ends = list(range(len(table)))
    for place in reversed(range(len(table) - 1)):
        if table[place] == table[place + 1]:
            ends[place] = ends[place + 1]
    return ends


def _allowed(cases: list[tuple[int, int]], bit: int) -> tuple[int, int, int]:
    safe = sum(1 << number for number, (mines, _) in enumerate(cases) if not mines & bit)
    mine = sum(1 << number for number, (_, clear) in enumerate(cases) if not clear & bit)
    return safe, mine, safe & mine
