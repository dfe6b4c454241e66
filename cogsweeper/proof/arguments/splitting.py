"""Choosing the square on which a proof by contradiction goes into two cases, by looking ahead at each candidate."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.packing import Holding, holding_more_than, holdings
from cogsweeper.proof.arguments.quotas import MinesLeft

_CANDIDATES = 24
"""How many squares are tried."""
_WEIGHT_OF_SHORTER_REACH = 4
"""A split is as slow as the case that settles less, so that case counts this many times more."""
_RECALLS_PER_WORK = 6
_WORK_A_CASE = 2
_HOLDINGS_PER_WORK = 2


class _Answer(NamedTuple):
    """What one fact says, given some of its squares."""

    forced: dict[int, bool] | None
    forced_bits: int
    holdings: tuple[list[Holding], list[Holding]]
    """The safe squares that it holds for certain, and the mines."""


class _Case(NamedTuple):
    """Where a supposition leads."""

    fails: bool
    size: int
    """About how many claims it takes to fail; or if it does not, how many squares it settles."""


class Splitter:
    """Ranks splits for one list of facts.

    It follows far more suppositions than ever reach a proof, and they differ little. So what is supposed is also held
    as a bit set, with two bits a square, and each fact's answer is remembered under the bits of its own squares.
    """

    def __init__(self, facts: Sequence[Fact], known: Known, index: Mapping[int, Sequence[Fact]]) -> None:
        """`index` gives the facts on each square that is not `known`."""
        self._known, self._index = known, index
        self._if_safe = {square: 1 << 2 * place for place, square in enumerate(index)}
        self._masks = {fact: 3 * sum(self._if_safe.get(square, 0) for square in set(fact.scope)) for fact in facts}
        self._answers: dict[Fact, dict[int, _Answer]] = {fact: {} for fact in facts}
        self._connections = [fact.links for fact in facts if isinstance(fact, Connect)]
        self._total = next((fact for fact in facts if isinstance(fact, MinesLeft) and not fact.has_options), None)
        self._counts = [
            fact for fact in facts if isinstance(fact, Count) and fact.weights is None and fact is not self._total
        ]
        self._work = 0
        self._recalls = 0

    def ranked(self, state: Known, budget: limits.Budget) -> list[int]:
        """The squares to split on: first those whose two cases fail soonest, or else go furthest."""
        supposed = state.keys() - self._known.keys()
        beside = {other for links in self._connections for square in supposed for other in links.get(square, ())}

        def first_guess(square: int) -> tuple[int, bool, int]:
            return -len(self._index[square]), square not in beside, square

        bits = self._bits_of({square: state[square] for square in supposed})
        candidates = sorted(self._index.keys() - state.keys(), key=first_guess)[:_CANDIDATES]
        self._work = self._recalls = 0
        candidates.sort(key=lambda square: self._rank(square, state, bits))
        budget.spend(self._work + self._recalls // _RECALLS_PER_WORK)
        return candidates

    def _rank(self, square: int, state: Known, bits: int) -> tuple[int, int, int]:
        """A sort key for splitting on this square, which is least for the best one.

        It prefers fewer cases that stay open, then more squares settled in those, then shorter proofs of the others.
        """
        cases = [self._followed(square, mine, state, bits) for mine in (True, False)]
        reaches = [case.size for case in cases if not case.fails]
        reach = _WEIGHT_OF_SHORTER_REACH * min(reaches, default=0) + sum(reaches)
        return len(reaches), -reach, sum(case.size for case in cases if case.fails)

    def _followed(self, square: int, mine: bool, state: Known, bits: int) -> _Case:
        """Supposes one more square, and follows single facts. Those about the whole board wait for the others."""
        self._work += _WORK_A_CASE
        after = {**state, square: mine}
        bits |= self._if_safe[square] << mine
        queues: tuple[deque[Fact], deque[Fact]] = deque(), deque()
        waiting: set[Fact] = set()
        settled: Known = {square: mine}
        links = 0
        while True:
            for each in settled:
                for fact in self._index[each]:
                    if fact not in waiting:
                        waiting.add(fact)
                        queues[fact.is_global].append(fact)
            if not waiting:
                break
            fact = (queues[0] or queues[1]).popleft()
            waiting.remove(fact)
            forced, forced_bits, _ = self._answer(fact, after, bits)
            if forced is None:
                return _Case(True, links + 1)
            settled = forced
            if forced:
                after.update(forced)
                bits |= forced_bits
                links += 1
        if too_many := self._overdrawn(after, bits):
            return _Case(True, links + 1 + len(too_many))
        return _Case(False, len(after) - len(state))

    def _answer(self, fact: Fact, state: Known, bits: int) -> _Answer:
        """What a fact says in this state, of which `bits` is the bit set."""
        self._recalls += 1
        answers, own_bits = self._answers[fact], bits & self._masks[fact]
        answer = answers.get(own_bits)
        if answer is None:
            self._work += fact.effort
            forced = fact.forced(state)
            is_packed = self._total is not None and fact is not self._total
            packed = [fact] if is_packed else []
            held = holdings(packed, state, False), holdings(packed, state, True)
            answer = answers[own_bits] = _Answer(forced, self._bits_of(forced or {}), held)
        return answer

    def _overdrawn(self, state: Known, bits: int) -> list[Holding]:
        """Separate sets that hold more mines, or more safe squares, than the total leaves; none if none are found."""
        if self._total is None:
            return []
        unknown, (left,) = self._total.remainder(state)
        held = [self._answer(fact, state, bits).holdings for fact in self._counts]
        self._work += len(held) // _HOLDINGS_PER_WORK
        for of_mines, available in ((True, left), (False, len(unknown) - left)):
            options = [holding for both in held for holding in both[of_mines]]
            if too_many := holding_more_than(available, options):
                return too_many
        return []

    def _bits_of(self, settled: Known) -> int:
        return sum(self._if_safe.get(square, 0) << mine for square, mine in settled.items())
