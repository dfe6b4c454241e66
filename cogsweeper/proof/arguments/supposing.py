"""The search for a proof by contradiction: suppose, follow the facts, and suppose something more only when stuck."""

from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import islice, takewhile

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.proof.arguments.argument import Combination, Material
from cogsweeper.proof.arguments.branches import Branch
from cogsweeper.proof.arguments.kinds import kinds_in_force
from cogsweeper.proof.arguments.sums import Sum
from cogsweeper.proof.arguments.tallies import Total

_SPLIT_CANDIDATES = 24
"""How many squares are tried, to choose the one whose two cases to follow."""
_SHORT_ENDING = 5
"""A failing combination of no more claims than this ends a branch, with no search for a shorter ending."""
_FACTS_PER_CASE = 40
"""Among this many facts, each case costs one more from the allowance of cases."""
_WORK_PER_FACT = 10
_WEIGHT_OF_SHORTER_REACH = 4


class Refuter:
    """Refutes suppositions from one list of facts."""

    def __init__(
        self, position: Position, facts: Sequence[Fact], known: Known, layout: Container[int] = (), breadth: int = 1
    ) -> None:
        """`layout` steers the search for sums. Each time it is stuck, it compares `breadth` ways of going on."""
        self.position, self.facts, self.known, self.layout, self.breadth = position, facts, known, layout, breadth
        self.index = facts_by_square(facts, known)
        self.work = limits.Budget(limits.ARGUMENT_WORK)
        """For all the arguments that it makes."""
        self._kinds = kinds_in_force(position.rules)
        self._global_squares = sum(len(fact.scope) for fact in facts if fact.is_global and not isinstance(fact, Total))

    def refute(self, supposed: Known) -> Branch:
        """The whole argument. Raises OverBudgetError if it has too many cases to read."""
        cases = limits.Budget(limits.ARGUMENT_CASES * self.breadth**2)
        branch = self._explore(supposed, dict(self.known), cases, self.breadth, afresh=True)
        self.trim(branch, self.known)
        return branch

    def follow(self, supposed: Known, state: dict[int, bool], afresh: bool = False) -> Branch:
        """Adds a supposition and all that single facts make of it to `state`, nearest consequences first.

        With `afresh` every fact is asked, and not only those about the supposed squares.
        """
        branch = Branch(dict(supposed))
        state.update(supposed)
        start = self.facts if afresh else [fact for square in supposed for fact in self.index.get(square, ())]
        for fact, forced in consequences(start, self.index, state):
            if forced is None:
                branch.failure = fact
            elif forced:
                branch.links.append((fact, forced))
                # A failure that is already there makes a shorter story than following on.
                touched = (other for square in forced for other in self.index[square] if not other.is_global)
                branch.failure = next((other for other in touched if other.forced(state) is None), None)
            if branch.failure:
                break
        return branch

    def trim(self, branch: Branch, before: Known) -> set[int]:
        """Drops the links that the contradiction does not need, and returns the earlier squares that it does."""
        state = {**before, **branch.supposed}
        for _, forced in branch.links:
            state.update(forced)
        needed = self._reasons(branch.failure, state, None) if branch.failure else set()
        for case in branch.cases:
            used = self.trim(case, state)
            if used.isdisjoint(case.supposed):
                # That case fails whatever it supposes, so the split was idle.
                branch.links, branch.failure, branch.cases = branch.links + case.links, case.failure, case.cases
                return self.trim(branch, before)
            needed |= used - case.supposed.keys()
        kept = []
        for fact, forced in reversed(branch.links):
            for square in forced:
                del state[square]
            if wanted := {square: mine for square, mine in forced.items() if square in needed}:
                kept.append((fact, wanted))
                needed = (needed - wanted.keys()) | self._reasons(fact, state, wanted)
        branch.links = kept[::-1]
        return needed

    def _explore(
        self, supposed: Known, state: dict[int, bool], cases: limits.Budget, breadth: int, afresh: bool = False
    ) -> Branch:
        """A supposition followed to its end, by the shortest of the endings that were tried."""
        cases.spend(1 + len(self.facts) // _FACTS_PER_CASE)
        self.work.spend(_WORK_PER_FACT * len(self.facts))
        branch = self._paid_for(self.follow(supposed, state, afresh))
        if branch.failure:
            return branch
        material = self._material(state)
        endings = []
        if failure := self._failing_together(material):
            if failure.length <= _SHORT_ENDING:
                return Branch(branch.supposed, branch.links, failure)
            endings.append(Branch({}, failure=failure))
        onward = (found for kind, spec in self._kinds for found in kind.advancing(material, spec))
        combinations, narrower = list(islice(onward, breadth)), max(breadth // 2, 1)
        with suppress(OverBudgetError):
            for combination in combinations:
                forced = combination.forced(state) or {}
                rest = self._explore(forced, dict(state), cases, narrower)
                endings.append(Branch({}, [(combination, forced), *rest.links], rest.failure, rest.cases))
            splits = breadth - 1 if combinations else breadth
            for square in self._promising_squares(state)[:splits] if splits else ():
                both_ways = [self._explore({square: mine}, dict(state), cases, narrower) for mine in (True, False)]
                endings.append(Branch({}, cases=both_ways))
        if not endings:
            raise OverBudgetError("no argument was found within the work allowed")
        if len(endings) > 1:
            for ending in endings:
                self.trim(ending, state)
        ending = min(endings, key=Branch.length)
        return Branch(branch.supposed, branch.links + ending.links, ending.failure, ending.cases)

    def _material(self, state: Known) -> Material:
        return Material(self.position, self.facts, state, self.layout)

    def _failing_together(self, material: Material) -> Combination | None:
        """The shortest combination that cannot hold, for when no one fact fails."""
        options = [kind.failing(material, spec) for kind, spec in self._kinds]
        return min(filter(None, options), key=lambda option: option.length, default=None)

    def _paid_for(self, branch: Branch) -> Branch:
        """A rule about the whole board looks at all of it each time that it is asked."""
        asked = 1 + sum(fact.is_global for fact, _ in branch.links)
        self.work.spend(len(self.facts) // 2 + asked * self._global_squares)
        return branch

    def _promising_squares(self, state: dict[int, bool]) -> list[int]:
        """The squares to split on: first those whose two cases fail soonest, or else go furthest."""
        supposed = state.keys() - self.known.keys()
        connections = [fact.links for fact in self.facts if isinstance(fact, Connect)]
        beside_supposed = {other for links in connections for square in supposed for other in links.get(square, ())}

        def first_guess(square: int) -> tuple[int, bool, int]:
            return -len(self.index[square]), square not in beside_supposed, square

        candidates = sorted(self.index.keys() - state.keys(), key=first_guess)[:_SPLIT_CANDIDATES]
        return sorted(candidates, key=lambda square: self._promise(square, state))

    def _promise(self, square: int, state: dict[int, bool]) -> tuple[int, int, int]:
        """Least for the best square: the cases that stay open, how little those settle, and how long the others are."""
        reaches, length = [], 0
        for mine in (True, False):
            after = dict(state)
            case = self._paid_for(self.follow({square: mine}, after))
            case.failure = case.failure or Sum.overdrawn_total(self._material(after))
            if case.failure:
                length += case.length()
            else:
                reaches.append(len(after) - len(state))
        reach = _WEIGHT_OF_SHORTER_REACH * min(reaches, default=0) + sum(reaches)
        return len(reaches), -reach, length

    def _reasons(self, fact: Fact, state: dict[int, bool], wanted: Known | None) -> set[int]:
        """The fewest supposed squares with which the fact still settles `wanted`, or with None, still fails."""
        trial = {square: state[square] for square in fact.scope if square in state}
        needed = set()
        # What was known comes first in a state, and on a large board it is nearly all of it.
        supposed = takewhile(lambda square: square not in self.known, reversed(state))
        for square in [square for square in supposed if square in trial]:
            mine = trial.pop(square)
            forced = fact.forced(trial)
            if forced is not None and (wanted is None or not wanted.items() <= forced.items()):
                trial[square] = mine
                needed.add(square)
        return needed
