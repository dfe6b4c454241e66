"""A quick stand-in for a player of limited skill, for trying out clues. It gives no reasons.

It knows the solution, but only to pick what to suppose: all that it settles follows from the clues. It may miss a
step that the prover would find, so a finished puzzle is graded by the prover.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice, product

from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.propagation import consequences
from cogsweeper.puzzles.clues import Clues
from cogsweeper.puzzles.rivals import Rivals

_MOST_FACTS = (1, 2, 4, 4)  # in one step, at each difficulty; an expert goes on to ask the solver
_LONGEST_TRIAL = 12  # facts that are followed from one supposition
_COST_OF_A_GLOBAL_FACT = 10  # against one look at the whole board
_SQUARES_PER_WORK = 30


class Player:
    """Settles the squares that a player of one difficulty would, from the clues that it is shown."""

    def __init__(
        self, clues: Clues, difficulty: int, hidden: Collection[int] = (), rivals: Rivals | None = None
    ) -> None:
        """The `hidden` clues show once their squares are proven safe. With `rivals`, no certain square is missed."""
        self.clues = clues
        self._hidden = hidden
        self._rivals = rivals
        self._most_facts = _MOST_FACTS[difficulty - 1]
        self.known = dict(clues.bare.known)
        self.shown: dict[int, None] = {}
        self.work = 0
        self._facts_at: dict[int, list[Fact]] = {}
        # These three are used as ordered sets.
        self._waiting: dict[Fact, None] = {}
        """The facts to be tried by themselves."""
        self._changed: dict[Fact, None] = {}
        """The facts to be tried with a neighbour."""
        self._untried: dict[int, None] = {}
        """The squares to be supposed the wrong way."""
        self._whole_board = [fact for fact in clues.bare.facts if fact.is_global]
        for fact in clues.bare.facts:
            if not fact.is_global:
                self._learn(fact)

    @property
    def unknown(self) -> list[int]:
        return [square for square in self.clues.sought if square not in self.known]

    def show(self, places: Iterable[int]) -> None:
        """Shows the player the clues at these places."""
        for place in places:
            if place not in self.shown:
                self.shown[place] = None
                self._learn(self.clues.fact(place))
                self._settle(self.clues.uncovered_by([place]))

    def uncover(self, squares: Iterable[int]) -> None:
        """Shows the player whether these squares are mines, and nothing more."""
        self._settle({square: square in self.clues.mines for square in squares})

    def finishes(self) -> bool:
        """Go on until stuck, and say whether every square is then settled."""
        while True:
            self._follow_single_facts()
            if not self.unknown:
                return True
            found = self._from_the_whole_board() or self._from_a_few_facts() or self._from_the_solver()
            if not found:
                return False
            self._settle(found)

    def is_in_sight(self, square: int) -> bool:
        """Whether any clue that has been shown looks at this square."""
        return any(fact.origin.clue is not None for fact in self._facts_at.get(square, ()))

    def _learn(self, fact: Fact) -> None:
        """Adds a fact to those that the player uses."""
        self._waiting[fact] = None
        for square in fact.scope:
            self._facts_at.setdefault(square, []).append(fact)

    def _settle(self, found: Known) -> None:
        """Makes these squares known, queues their facts, and shows any hidden clues on them."""
        for square, mine in found.items():
            if square not in self.known:
                self.known[square] = mine
                self._waiting.update(dict.fromkeys(self._facts_at.get(square, ())))
                if square in self._hidden and square not in self.shown:
                    self.shown[square] = None
                    self._learn(self.clues.fact(square))

    def _follow_single_facts(self) -> None:
        while self._waiting:
            fact, _ = self._waiting.popitem()
            self._changed[fact] = None
            self.work += 1
            self._settle(fact.forced(self.known) or {})

    def _from_the_whole_board(self) -> Known:
        """The squares that the total, or a rule about the whole board, settles by itself; perhaps none."""
        unknown = self.unknown
        looks = 1 + _COST_OF_A_GLOBAL_FACT * len(self._whole_board)
        self.work += len(self.clues.bare.unknown) * looks // _SQUARES_PER_WORK
        solution = {square: square in self.clues.mines for square in unknown}
        are_all_alike = len(set(solution.values())) == 1
        if self.clues.bare.total is not None and are_all_alike:
            return solution
        for fact in self._whole_board:
            if forced := fact.forced(self.known):
                return forced
        return {}

    def _from_a_few_facts(self) -> Known:
        """The first squares that two overlapping counts settle, or else a short supposition; perhaps none."""
        if self._most_facts == 1:
            return {}
        while self._changed:
            fact, _ = self._changed.popitem()
            squares = [square for square in fact.scope if square not in self.known]
            self._untried.update(dict.fromkeys(filter(self._is_worth_supposing, squares)))
            if _is_plain_count(fact):
                for other in dict.fromkeys(other for square in squares for other in self._facts_at[square]):
                    self.work += 1
                    if other is not fact and (found := _from_two_counts(fact, other, self.known)):
                        self._changed[fact] = None
                        return found
        while self._untried:
            square, _ = self._untried.popitem()
            if square not in self.known and self._is_refuted(square, square not in self.clues.mines):
                return {square: square in self.clues.mines}
        return {}

    def _is_worth_supposing(self, square: int) -> bool:
        """Like the prover, the player looks for the value that an unknown has, and not for each one that it has not."""
        return is_counted(square) or square in self.clues.mines

    def _is_refuted(self, square: int, mine: bool) -> bool:
        """Whether supposing that a square is a mine, or safe, leads to a contradiction from few enough facts."""
        self.known[square] = mine
        rests_on: dict[int, set[Fact]] = {square: set()}
        is_refuted = False
        for fact, forced in islice(consequences(self._facts_at[square], self._facts_at, self.known), _LONGEST_TRIAL):
            used = {fact}.union(*(rests_on[each] for each in fact.scope if each in rests_on))
            rests_on |= dict.fromkeys(forced or (), used)
            is_refuted = forced is None and len(used) <= self._most_facts
        for supposed in rests_on:
            del self.known[supposed]
            self.work += len(self._facts_at[supposed])
        return is_refuted

    def _from_the_solver(self) -> Known:
        """One square that the SAT solver proves safe; none if there is no such square, or no solver."""
        if self._rivals is None:
            return {}
        doubted = [square for square in self.unknown if square not in self.clues.mines]
        while doubted:
            square = doubted.pop()
            self.work += len(self.clues.bare.unknown)
            with suppress(OverBudgetError):
                rival = self._rivals.find(self.shown, {**self.known, square: True})
                if rival is None:
                    return {square: False}
                doubted = [other for other in doubted if other not in rival]
            self._rivals.budget.spend(0)  # This raises if it was the whole allowance that ran out.
        return {}


def _is_plain_count(fact: Fact) -> bool:
    return isinstance(fact, Count) and fact.weights is None and fact.trigger is None


def _from_two_counts(first: Fact, second: Fact, known: Known) -> dict[int, bool]:
    """The squares that two plain counts settle together, found by trying each number of mines that they can share."""
    if not (isinstance(first, Count) and isinstance(second, Count) and _is_plain_count(second)):
        return {}
    own, needs = first.remainder(known)
    other, other_needs = second.remainder(known)
    shared = [square for square in own if square in other]
    only_first = [square for square in own if square not in shared]
    only_second = [square for square in other if square not in shared]
    sets = (only_first, shared, only_second)
    ways = [
        (need - both, both, other_need - both)
        for need, other_need, both in product(needs, other_needs, range(len(shared) + 1))
        if 0 <= need - both <= len(only_first) and 0 <= other_need - both <= len(only_second)
    ]
    found: dict[int, bool] = {}
    for squares, amounts in zip(sets, zip(*ways, strict=True), strict=True):
        if set(amounts) in ({0}, {len(squares)}):
            found |= dict.fromkeys(squares, amounts[0] > 0)
    return found
