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
from cogsweeper.proof.arguments.argument import Combination, SearchContext
from cogsweeper.proof.arguments.branches import Branch
from cogsweeper.proof.arguments.kinds import kinds_in_force
from cogsweeper.proof.arguments.quotas import MinesLeft
from cogsweeper.proof.arguments.sums import SumArgument

MOST_WORK = 50_000
"""Facts and squares that one Refuter may look at."""
_SPLIT_CANDIDATES = 24
"""How many squares are tried, to choose the one whose two cases to follow."""
_SHORT_ENDING = 5
"""A failing combination of no more claims than this ends a branch, with no search for a shorter ending."""
_FACTS_PER_CASE = 40
"""Among this many facts, each case costs one more from the allowance of cases."""
_WORK_PER_FACT = 10
_WEIGHT_OF_SHORTER_REACH = 4
"""A split is as slow as the case that settles less, so that case counts this many times more."""


class Refuter:
    """Refutes suppositions from one list of facts."""

    def __init__(
        self, position: Position, facts: Sequence[Fact], known: Known, layout: Container[int] = (), breadth: int = 1
    ) -> None:
        """`layout` steers the search for sums. Each time it is stuck, it compares `breadth` ways of going on."""
        self.position = position
        self.facts = facts
        self.known = known
        self.layout = layout
        self.breadth = breadth
        self.index = facts_by_square(facts, known)
        self.work = limits.Budget(MOST_WORK)
        """For all the arguments that it makes."""
        self._kinds = kinds_in_force(position.rules)
        self._global_squares = sum(
            len(fact.scope) for fact in facts if fact.is_global and not isinstance(fact, MinesLeft)
        )

    def refute(self, supposed: Known) -> Branch:
        """The proof that a supposition fails, without idle links. Raises OverBudgetError if none is found in time."""
        cases = limits.Budget(limits.ARGUMENT_CASES * self.breadth**2)
        branch = self._explore(supposed, dict(self.known), cases, self.breadth, afresh=True)
        self.trim(branch, self.known)
        return branch

    def follow(self, supposed: Known, state: dict[int, bool], afresh: bool = False) -> Branch:
        """Adds a supposition to `state`, with all that single facts make of it, and returns that chain as a branch.

        The branch has a `failure` if the chain ends in one. With `afresh` every fact is asked, and not only those about
        the supposed squares.
        """
        branch = Branch(dict(supposed))
        state.update(supposed)
        start = self.facts if afresh else [fact for square in supposed for fact in self.index.get(square, ())]
        for fact, forced in consequences(start, self.index, state):
            if forced is None:
                branch.failure = fact
            elif forced:
                branch.links.append((fact, forced))
                # A failure that is already there makes a shorter proof than following on.
                touched = (other for square in forced for other in self.index[square] if not other.is_global)
                branch.failure = next((other for other in touched if other.forced(state) is None), None)
            if branch.failure:
                break
        return branch

    def trim(self, branch: Branch, before: Known) -> set[int]:
        """Drops from `branch` the links that its contradiction does not need, and returns the squares that it does.

        `before` is what was known before the branch's supposition.
        """
        state = {**before, **branch.supposed}
        for _, forced in branch.links:
            state.update(forced)
        needed = self._reasons(branch.failure, state, None) if branch.failure else set()
        for case in branch.cases:
            used = self.trim(case, state)
            if used.isdisjoint(case.supposed):
                # That case fails whatever it supposes, so the split was idle.
                branch.links = branch.links + case.links
                branch.failure = case.failure
                branch.cases = case.cases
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
        """Follows a supposition to a contradiction, and returns the shortest of the branches that were tried.

        `state` is changed. Raises OverBudgetError if `cases`, or the refuter's work, runs out before any is found.
        """
        cases.spend(1 + len(self.facts) // _FACTS_PER_CASE)
        self.work.spend(_WORK_PER_FACT * len(self.facts))
        branch = self._charge_for(self.follow(supposed, state, afresh))
        if branch.failure:
            return branch
        context = self._context(state)
        endings = []
        if failure := self._failing_together(context):
            if failure.length <= _SHORT_ENDING:
                return Branch(branch.supposed, branch.links, failure)
            endings.append(Branch({}, failure=failure))
        onward = (found for kind, spec in self._kinds for found in kind.advancing(context, spec))
        combinations = list(islice(onward, breadth))
        narrower = max(breadth // 2, 1)
        with suppress(OverBudgetError):
            for combination in combinations:
                forced = combination.forced(state) or {}
                rest = self._explore(forced, dict(state), cases, narrower)
                endings.append(Branch({}, [(combination, forced), *rest.links], rest.failure, rest.cases))
            splits = breadth - 1 if combinations else breadth
            squares = self._promising_squares(state)[:splits] if splits else []
            for square in squares:
                both_ways = [self._explore({square: mine}, dict(state), cases, narrower) for mine in (True, False)]
                endings.append(Branch({}, cases=both_ways))
        if not endings:
            raise OverBudgetError("no argument was found within the work allowed")
        if len(endings) > 1:
            for ending in endings:
                self.trim(ending, state)
        ending = min(endings, key=Branch.length)
        return Branch(branch.supposed, branch.links + ending.links, ending.failure, ending.cases)

    def _context(self, state: Known) -> SearchContext:
        return SearchContext(self.position, self.facts, state, self.layout)

    def _failing_together(self, context: SearchContext) -> Combination | None:
        """The shortest combination that cannot hold, for when no one fact fails."""
        options = [kind.failing(context, spec) for kind, spec in self._kinds]
        return min(filter(None, options), key=lambda option: option.length, default=None)

    def _charge_for(self, branch: Branch) -> Branch:
        """Charges the work of following a branch, and returns the branch.

        A rule about the whole board is charged for all its squares each time that it is asked.
        """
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
        return sorted(candidates, key=lambda square: self._split_rank(square, state))

    def _split_rank(self, square: int, state: dict[int, bool]) -> tuple[int, int, int]:
        """A sort key for splitting on this square, which is least for the best one.

        It prefers fewer cases that stay open, then more squares settled in those, then shorter proofs of the others.
        """
        reaches = []
        length = 0
        for mine in (True, False):
            after = dict(state)
            case = self._charge_for(self.follow({square: mine}, after))
            case.failure = case.failure or SumArgument.overdrawn_total(self._context(after))
            if case.failure:
                length += case.length()
            else:
                reaches.append(len(after) - len(state))
        reach = _WEIGHT_OF_SHORTER_REACH * min(reaches, default=0) + sum(reaches)
        return len(reaches), -reach, length

    def _reasons(self, fact: Fact, state: dict[int, bool], wanted: Known | None) -> set[int]:
        """The supposed squares that a fact needs in order to settle `wanted`, or for None, in order to fail.

        None of them can be left out.
        """
        trial = {square: state[square] for square in fact.scope if square in state}
        needed = set()
        # What was known comes first in a state, and on a large board it is nearly all of it.
        supposed = takewhile(lambda square: square not in self.known, reversed(state))
        for square in [square for square in supposed if square in trial]:
            mine = trial.pop(square)
            forced = fact.forced(trial)
            if forced is None:
                continue
            if wanted is None or not wanted.items() <= forced.items():
                trial[square] = mine
                needed.add(square)
        return needed
