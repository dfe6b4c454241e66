"""The search for a proof by contradiction: suppose, follow the facts, and suppose something more only when stuck."""

from collections.abc import Container, Sequence
from functools import cached_property
from itertools import islice, takewhile

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.proof.arguments.argument import Combination, SearchContext
from cogsweeper.proof.arguments.branches import Branch
from cogsweeper.proof.arguments.cost import rough_cost, splits_to_beat
from cogsweeper.proof.arguments.kinds import kinds_in_force
from cogsweeper.proof.arguments.quotas import QuotaMemory
from cogsweeper.proof.arguments.splitting import Splitter

MOST_WORK = 50_000
"""Facts and squares that one Refuter may look at."""
_SHORT_ENDING = 5
"""A failing combination of no more claims than this ends a branch, with no search for a shorter ending."""
_FACTS_PER_CASE = 40
"""Among this many facts, each case costs one more from the allowance of cases."""
_WORK_A_CASE = 200
_WORK_PER_EFFORT = 10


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
        self._memory = QuotaMemory()
        self._kinds = kinds_in_force(position.rules)
        self._work_a_case = _WORK_A_CASE + _WORK_PER_EFFORT * sum(fact.effort for fact in facts)

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.facts, self.known, self.index)

    def refute(self, supposed: Known, to_beat: int | None = None) -> Branch:
        """The proof that a supposition fails, without idle links. Raises OverBudgetError if none is found in time.

        With the cost of an argument `to_beat`, no time is spent on proofs with too many cases to cost less.
        """
        cases = limits.Budget(limits.ARGUMENT_CASES * self.breadth**2)
        splits = cases.left if to_beat is None else splits_to_beat(to_beat)
        branch = self._explore(supposed, dict(self.known), cases, self.breadth, splits, afresh=True)
        if branch is None:
            raise OverBudgetError("no argument was found with so few cases")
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
        self,
        supposed: Known,
        state: dict[int, bool],
        cases: limits.Budget,
        breadth: int,
        splits: int,
        afresh: bool = False,
    ) -> Branch | None:
        """Follows a supposition to a contradiction, and returns the shortest of the branches that were tried.

        None if they all need more than so many `splits` into two cases. `state` is changed. Raises OverBudgetError if
        `cases`, or the refuter's work, runs out before any is found.
        """
        cases.spend(1 + len(self.facts) // _FACTS_PER_CASE)
        self.work.spend(self._work_a_case)
        branch = self.follow(supposed, state, afresh)
        if branch.failure:
            return branch
        endings: list[Branch] = []
        try:
            self._find_endings(endings, state, cases, breadth, splits)
        except OverBudgetError:
            if not endings:
                raise
        if not endings:
            return None
        ending = min(endings, key=Branch.length)
        return Branch(branch.supposed, branch.links + ending.links, ending.failure, ending.cases)

    def _find_endings(
        self, endings: list[Branch], state: dict[int, bool], cases: limits.Budget, breadth: int, splits: int
    ) -> None:
        """Adds to `endings` some ways to a contradiction from a state in which single facts settle nothing more.

        It is branch and bound: each ending that is found limits the splits of those that are tried after it.
        """

        def add(ending: Branch) -> None:
            nonlocal splits
            endings.append(ending)
            if len(endings) > 1 or breadth > 1:
                self.trim(ending, state)
            splits = min(splits, splits_to_beat(rough_cost(ending.length(), ending.splits())))

        context = self._context(state)
        if failure := self._failing_together(context):
            add(Branch({}, failure=failure))
            if failure.length <= _SHORT_ENDING:
                return
        onward = (found for kind, spec in self._kinds for found in kind.advancing(context, spec))
        combinations = list(islice(onward, breadth))
        narrower = max(breadth // 2, 1)
        for combination in combinations:
            forced = combination.forced(state) or {}
            if rest := self._explore(forced, dict(state), cases, narrower, splits):
                add(Branch({}, [(combination, forced), *rest.links], rest.failure, rest.cases))
        squares_tried = breadth - 1 if combinations else breadth
        if not (squares_tried and splits):
            return
        for square in self._splitter.ranked(state, self.work)[:squares_tried]:
            if both_ways := self._both_ways(square, state, cases, narrower, splits):
                add(Branch({}, cases=both_ways))

    def _both_ways(
        self, square: int, state: dict[int, bool], cases: limits.Budget, breadth: int, splits: int
    ) -> list[Branch] | None:
        """The failing branches in which a square is a mine and is safe; None if that takes more than so many splits."""
        both_ways = []
        splits -= 1
        for mine in (True, False):
            case = self._explore({square: mine}, dict(state), cases, breadth, splits) if splits >= 0 else None
            if case is None:
                return None
            both_ways.append(case)
            splits -= case.splits()
        return both_ways

    def _context(self, state: Known) -> SearchContext:
        return SearchContext(self.position, self.facts, state, self.layout, self._memory)

    def _failing_together(self, context: SearchContext) -> Combination | None:
        """The shortest combination that cannot hold, for when no one fact fails."""
        options = [kind.failing(context, spec) for kind, spec in self._kinds]
        return min(filter(None, options), key=lambda option: option.length, default=None)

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
