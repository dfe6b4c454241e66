"""Proof by contradiction: suppose, follow the facts, and suppose something more only when stuck."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.facts.propagation import consequences
from cogsweeper.proof.arguments.parity import parities
from cogsweeper.proof.arguments.sums import Sum, failing_sum, overdrawn_total, settling_pair, totals_used_up
from cogsweeper.proof.arguments.tallies import Combination, Total, tallies_of

_SPLIT_CANDIDATES = 24
_PLAIN_EFFORT = 5
_PACKED_FACTS = 16


@dataclass
class Branch:
    """A supposition, what follows from it, and then either a fact that fails or two further cases."""

    assumed: dict[int, bool]
    links: list[tuple[Fact, dict[int, bool]]] = field(default_factory=list)
    failure: Fact | None = None
    cases: list["Branch"] = field(default_factory=list)

    def length(self) -> int:
        """About how many sentences it takes."""
        own = sum(_effort(fact) for fact, _ in self.links) + (_effort(self.failure) if self.failure else 1)
        return own + sum(case.length() for case in self.cases)

    def facts(self) -> Iterator[Fact]:
        """Each fact, as often as it is used."""
        for fact in (*(fact for fact, _ in self.links), *filter(None, [self.failure])):
            yield from fact.facts if isinstance(fact, Combination) else [fact]
        for case in self.cases:
            yield from case.facts()


def _effort(fact: Fact) -> int:
    """A sum takes a sentence for each term, and more unless it only sets separate counts against one."""
    if isinstance(fact, Sum):
        is_plain = min(sum(term.sign == sign for term in fact.terms) for sign in (1, -1)) == 1
        return len(fact.terms) if is_plain else 2 * len(fact.terms) - 2
    return len(fact.facts) + 2 if isinstance(fact, Combination) else 1


class Refuter:
    def __init__(
        self,
        facts: Sequence[Fact],
        known: Known,
        layout: Container[int] = (),
        breadth: int = 1,
        left_out: Container[str] = (),
    ) -> None:
        """`layout` steers the search for sums. Each time it is stuck, it compares `breadth` ways of going on.

        `left_out` may name the arguments `sums` and `parity`, as a rule file's `without` does.
        """
        self.left_out = left_out
        self.facts, self.known, self.layout, self.breadth = facts, known, layout, breadth
        self.index = facts_by_square(facts, known)
        self._global_squares = sum(len(fact.scope) for fact in facts if fact.is_global and not isinstance(fact, Total))
        self.work = limits.Budget(limits.ARGUMENT_WORK)
        """For all the arguments that it makes."""

    def follow(self, assumed: Known, state: dict[int, bool], afresh: bool = False) -> Branch:
        """Propagate a supposition into `state`, nearest consequences first."""
        branch = Branch(dict(assumed))
        state.update(assumed)
        start = self.facts if afresh else [fact for square in assumed for fact in self.index.get(square, ())]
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

    def refute(self, assumed: Known) -> Branch:
        """The whole argument. Raises OverBudgetError if it has too many cases to read."""
        budget = limits.Budget(limits.ARGUMENT_CASES * self.breadth**2)
        branch = self._explore(assumed, dict(self.known), budget, self.breadth, afresh=True)
        self.trim(branch, self.known)
        return branch

    def failing_together(self, state: Known) -> Fact | None:
        """A sum or a parity that cannot hold, when no one fact fails."""
        found = [overdrawn_total(fact, self.facts, state) for fact in self.facts if isinstance(fact, Total)]
        if len(self.facts) > limits.SUMMED_FACTS:
            return next(filter(None, found), None)
        tallies = tallies_of(self.facts, state)
        options: list[Combination | None] = [*found]
        if "sums" not in self.left_out:
            options.append(failing_sum(tallies, self.layout))
        if "parity" not in self.left_out:
            options.append(next((parity for parity in parities(tallies) if parity.forced(state) is None), None))
        return min(filter(None, options), key=_effort, default=None)

    def _explore(
        self, assumed: Known, state: dict[int, bool], budget: limits.Budget, breadth: int, afresh: bool = False
    ) -> Branch:
        budget.spend(1 + len(self.facts) // 40)
        self.work.spend(10 * len(self.facts))
        branch = self._paid_for(self.follow(assumed, state, afresh))
        if branch.failure:
            return branch
        endings = []
        if failure := self.failing_together(state):
            if _effort(failure) <= _PLAIN_EFFORT:
                return Branch(branch.assumed, branch.links, failure)
            endings.append(Branch({}, failure=failure))
        sums = self._settling_sums(state, breadth)
        with suppress(OverBudgetError):
            for found in sums:
                forced = found.forced(state) or {}
                rest = self._explore(forced, dict(state), budget, max(breadth // 2, 1))
                endings.append(Branch({}, [(found, forced), *rest.links], rest.failure, rest.cases))
            splits = breadth - 1 if sums else breadth
            for square in self._promising_squares(state)[:splits] if splits else ():
                cases = [self._explore({square: m}, dict(state), budget, max(breadth // 2, 1)) for m in (True, False)]
                endings.append(Branch({}, cases=cases))
        if not endings:
            raise OverBudgetError("no argument was found within the work allowed")
        for ending in endings if len(endings) > 1 else ():
            self.trim(ending, state)
        ending = min(endings, key=Branch.length)
        return Branch(branch.assumed, branch.links + ending.links, ending.failure, ending.cases)

    def _paid_for(self, branch: Branch) -> Branch:
        """A rule about the whole board looks at all of it each time that it is asked."""
        asked = 1 + sum(fact.is_global for fact, _ in branch.links)
        self.work.spend(len(self.facts) // 2 + asked * self._global_squares)
        return branch

    def _settling_sums(self, state: Known, breadth: int) -> list[Sum]:
        if len(self.facts) > limits.SUMMED_FACTS or "sums" in self.left_out:
            return []
        tallies = tallies_of(self.facts, state)
        totals = [fact for fact in self.facts if isinstance(fact, Total) and len(self.facts) <= _PACKED_FACTS]
        counted = (found for total in totals for found in totals_used_up(total, tallies, state))
        return list(islice(chain(filter(None, [settling_pair(tallies)]), counted), breadth))

    def _promising_squares(self, state: dict[int, bool]) -> list[int]:
        """First those whose two cases fail soonest, or else go furthest."""

        def promise(square: int) -> tuple[int, int, int]:
            reach, length = [], 0
            for mine in (True, False):
                after = dict(state)
                case = self._paid_for(self.follow({square: mine}, after))
                totals = (fact for fact in self.facts if isinstance(fact, Total))
                case.failure = case.failure or next((overdrawn_total(t, self.facts, after) for t in totals), None)
                if case.failure:
                    length += case.length()
                else:
                    reach.append(len(after) - len(state))
            return len(reach), -(min(reach) * 4 + sum(reach)) if reach else 0, length

        joins = [fact.links for fact in self.facts if isinstance(fact, Connect)]
        near = {other for links in joins for s in state.keys() - self.known.keys() for other in links.get(s, ())}
        unknown = sorted(self.index.keys() - state.keys(), key=lambda s: (-len(self.index[s]), s not in near, s))
        return sorted(unknown[:_SPLIT_CANDIDATES], key=promise)

    def trim(self, branch: Branch, before: Known) -> set[int]:
        """Drop the links that the contradiction does not need, and return the earlier squares that it does."""
        state = {**before, **branch.assumed}
        for _, forced in branch.links:
            state.update(forced)
        needed = self._reasons(branch.failure, state, None) if branch.failure else set()
        for case in branch.cases:
            used = self.trim(case, state)
            if used.isdisjoint(case.assumed):
                # That case fails whatever it supposes, so the split was idle.
                branch.links, branch.failure, branch.cases = branch.links + case.links, case.failure, case.cases
                return self.trim(branch, before)
            needed |= used - case.assumed.keys()
        kept = []
        for fact, forced in reversed(branch.links):
            for square in forced:
                del state[square]
            if wanted := {square: mine for square, mine in forced.items() if square in needed}:
                kept.append((fact, wanted))
                needed = needed - wanted.keys() | self._reasons(fact, state, wanted)
        branch.links = kept[::-1]
        return needed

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
