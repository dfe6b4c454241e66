"""The steps that no deduction gives: found by search, for squares already known to be certain."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, islice

from cogsweeper import limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact
from cogsweeper.facts.packing import best_packing, holdings
from cogsweeper.facts.problem import split
from cogsweeper.proof.arguments.clearest import (
    UNARGUED,
    by_search_alone,
    by_supposing,
    clearest,
    from_branch,
    from_facts,
    strain,
)
from cogsweeper.proof.arguments.clearest import with_total as plus_total
from cogsweeper.proof.arguments.deductions import Deducer
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.fewest_clues.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.fewest_clues.hitting_sets import SmallestProofs
from cogsweeper.proof.fewest_clues.trial_layouts import Trials
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.patterns import Matcher
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.survey import Survey

_PROBED_SQUARES = 40


class StepSearch:
    def __init__(self, knowledge: Knowledge, deducer: Deducer, matcher: Matcher, survey: Survey) -> None:
        self.knowledge, self.deducer, self.matcher = knowledge, deducer, matcher
        self.targets = knowledge.on_board(sorted(survey.certain.items(), key=lambda item: (item[1], item[0])))
        self._alike = {square: self._likeness(square) for square in self.targets}
        self.smallest = SmallestProofs(Trials(knowledge, survey.witness or ()))
        self.layout = survey.witness or frozenset()
        self._with_total_or_not = (False,) if knowledge.mines_left is None else (False, True)
        self.work = self.steps = self.recalled = 0
        self._shortening_work = limits.SHORTENING_WORK
        self._solver_budget = limits.Budget(limits.SAT_CONFLICTS)
        self._solver_calls = limits.Budget(limits.CONNECTED_CORES)
        self._seen = len(knowledge.inferences)
        self._arguments: dict[object, Inference] = {}
        """One that loses a comparison is compared again at the next step, until more is known of its squares."""
        self._near: list[Fact] = []
        self._near_targets = math.inf
        self._tried_patterns: dict[Fact, int] = {}
        """For each clue, the size up to which no pattern starts there; forgotten when its surroundings change."""

    def next(self) -> Inference | None:
        for earlier in self.knowledge.inferences[self._seen :]:
            self.smallest.learned(earlier.settled)
            for fact in self._within_two_facts(earlier.settled):
                self._tried_patterns.pop(fact, None)
        self._seen = len(self.knowledge.inferences)
        self.targets = {square: mine for square, mine in self.targets.items() if square in self.knowledge.unknown}
        if not self.targets:
            return None
        allowance = limits.PROOF_SEARCH_WITH_RULES if self.knowledge.position.rules.rules else limits.PROOF_SEARCH
        budget = limits.Budget(allowance if self.work < limits.PROOF_SEARCH_TOTAL else allowance // 10)
        before = budget.left
        inference = None
        with suppress(OverBudgetError):
            inference = self._smallest(budget)
        self.work += before - budget.left
        self.steps += 1
        return self._shortened(inference or self._beyond_search())

    def _within_two_facts(self, squares: Iterable[int]) -> list[Fact]:
        touched = {square for fact in self.knowledge.overlapping(squares) for square in fact.scope}
        return self.knowledge.overlapping(touched)

    def _likeness(self, square: int) -> object:
        """The same for squares that the local facts cannot tell apart."""
        facts = self.knowledge.by_square.get(square, ())
        is_summed = all(isinstance(fact, Count) and not fact.weights and not fact.trigger for fact in facts)
        return tuple(facts) if is_summed else square

    def _distinct_targets(self, among: set[int] | None = None) -> dict[int, bool]:
        """One square from each group of like ones."""
        found: dict[object, int] = {}
        for square in self.targets if among is None else filter(among.__contains__, self.targets):
            found.setdefault(self._alike[square], square)
        return {square: self.targets[square] for square in found.values()}

    def _smallest(self, budget: limits.Budget) -> Inference | None:
        """The total counts as a clue and a half, since a player sees a local pattern sooner."""
        targets = self._distinct_targets()
        if len(targets) <= 0.9 * self._near_targets:  # Finding them afresh for each step is slow on a large board.
            self._near, self._near_targets = self._within_two_facts(targets), len(targets)
        for size in count(3 if self._has_tried_two_clues() else 1):
            if inference := self._recalled(size, self._near):
                self.recalled += 1
                return inference
            inference = clearest(self.knowledge, self._of_size(targets, size, False, budget))
            if inference is None and size > 1 and self._total_can_matter(size - 1):
                inference = clearest(self.knowledge, self._of_size(targets, size - 1, True, budget))
            if inference or all(
                self.smallest.is_hopeless(square, mode) for square in targets for mode in self._with_total_or_not
            ):
                return inference
            budget.spend(len(targets) // 4 + 20)
        return None

    def _of_size(
        self, targets: dict[int, bool], size: int, with_total: bool, budget: limits.Budget
    ) -> Iterator[Inference]:
        """A few proofs of one size, each of a square that the others leave."""
        found: list[Inference] = []
        for square, mine in targets.items():
            if len(found) < limits.COMPARED_ARGUMENTS and not any(square in each.settled for each in found):
                try:
                    facts = self.smallest.find(square, mine, size, with_total, budget)
                except OverBudgetError:
                    if found:
                        return
                    raise
                if facts is not None:
                    found.append(self._argued(facts, square, with_total))
                    yield found[-1]

    def _has_tried_two_clues(self) -> bool:
        """On plain clues the built-in deductions find all that one or two can prove, so that need not be searched."""
        position = self.knowledge.position
        has_them_all = sum(source.built_in for _, source in position.rules.deductions) == len(CLASSIC.deductions)
        return position.is_plain and not position.is_cropped and has_them_all

    def _total_can_matter(self, size: int) -> bool:
        """The total adds nothing to a few facts unless they could use up the mines, or the safe squares, left."""
        left, unknown = self.knowledge.mines_left, len(self.knowledge.unknown)
        if left is None or min(left, unknown - left) > self.knowledge.widest_fact * size:
            return False
        facts = self.knowledge.live_facts()
        sizes = [len(fact.open_squares(self.knowledge.known)) for fact in facts]
        needs = [given.need if (given := self.knowledge.given(fact)) else None for fact in facts]
        mines = sorted(room if need is None else need for room, need in zip(sizes, needs, strict=True))
        safe = sorted(room - (need or 0) for room, need in zip(sizes, needs, strict=True))
        return size >= len(facts) or sum(mines[-size:]) >= left or sum(safe[-size:]) >= unknown - left

    def _recalled(self, size: int, near: list[Fact]) -> Inference | None:
        """A step from a user's deduction over three sets, or from a known pattern, with no search."""
        for fact in self.knowledge.live_facts() if size == 3 and self.deducer.has(3) else ():
            for givens in self.deducer.groups_with(fact, 3):
                if inference := self.deducer.from_sets(givens):
                    return inference
        # With no rules to lean on, a pattern of one clue has nothing to add to the deductions.
        trivial = 0 if self.knowledge.position.rules.rules else 1
        untried = [fact for fact in near if self._tried_patterns.get(fact, trivial) < size]
        for match in self.matcher.recall(size, self._marking(untried, size)):
            if match.spec.mines_left is None and match.settled.items() <= self.targets.items():
                square, mine = min(match.settled.items(), key=lambda item: item[::-1])
                support = self.matcher.support(match)
                if self.matcher.proves(support, square, mine):
                    facts = shrunk(support, partial(self.matcher.proves, square=square, mine=mine))
                    return self._argued(facts, square, False)
        return None

    def _marking(self, facts: list[Fact], size: int) -> Iterator[Fact]:
        for fact in facts:
            yield fact
            self._tried_patterns[fact] = size

    def _argued(self, facts: list[Fact], square: int, with_total: bool) -> Inference:
        if with_total:
            # Among proofs of one size, separate sets that use up the total are the easiest to follow.
            for family in [facts, *(packing for packing in self._packings() if len(packing) <= len(facts))][::-1]:
                if inference := self.deducer.from_total(family):
                    return inference
        cited = plus_total(self.knowledge, facts, with_total)
        key = tuple(facts), square, with_total, len(self.knowledge.known_to(cited))
        if key not in self._arguments:
            provable = self._provable(facts, square, with_total)
            self._arguments[key] = from_facts(self.knowledge, cited, provable, self.layout)
        return self._arguments[key]

    def _provable(self, facts: list[Fact], square: int, with_total: bool) -> Iterator[tuple[int, bool]]:
        """The square that these facts were found for, then others that they prove, perhaps more neatly."""
        yield square, self.targets[square]
        if not any(fact.is_global for fact in facts):
            scope = {each for fact in facts for each in fact.scope}
            for other, mine in self._distinct_targets(scope).items():
                if other != square and self.matcher.proves(facts, other, mine, with_total):
                    yield other, mine

    def _packings(self) -> Iterator[list[Fact]]:
        known = self.knowledge.known
        parts = split(self.knowledge.live_facts(), known)
        for mine in (True, False):
            yield [each.fact for part in parts for each in best_packing(holdings(part.facts, known, mine))]

    def _beyond_search(self) -> Inference:
        """A short proof, though perhaps not the shortest."""
        if self.knowledge.position.rules.rules and (inference := self._probed()):
            return inference
        for with_total in self._with_total_or_not:
            for family in self._packings() if with_total else ():
                if inference := self.deducer.from_total(family):
                    return inference
            with suppress(OverBudgetError):
                if (inference := self._from_cores(with_total)) and self._is_worth_a_step(inference):
                    return inference
        if self._solver_calls.left < 0:
            return by_search_alone(self.knowledge, self.targets)
        square, mine = next(iter(self.targets.items()))
        problem, everything = self.knowledge.now(), self.knowledge.live_facts() + self.knowledge.global_facts
        with_total = problem.total is not None and not ExactTest(problem, {square: not mine}, False)(everything)
        if len(everything) <= limits.SHRUNK_FACTS:
            everything = shrunk(everything, ExactTest(problem, {square: not mine}, with_total))
        return self._argued(everything, square, with_total)

    def _is_worth_a_step(self, inference: Inference) -> bool:
        """With the solver's allowance gone, one square that cannot be argued is told along with all the others."""
        return self._solver_calls.left >= 0 or strain(self.knowledge, inference) < UNARGUED

    def _shortened(self, inference: Inference) -> Inference:
        """A long argument gets a wider search: first with its own clues and all the rules, then with any clues."""
        knowledge = self.knowledge
        everything = knowledge.live_facts() + knowledge.global_facts
        if strain(knowledge, inference) <= limits.LONG_ARGUMENT or len(everything) > limits.SUMMED_FACTS:
            return inference
        same_clues = [fact for fact in everything if fact.origin.rule or fact in inference.facts]
        for facts, uses_total in ((same_clues, inference.uses_total), (everything, True)):
            for breadth in (1, 4):
                if self._shortening_work <= 0:
                    return inference
                refuter = Refuter(
                    plus_total(knowledge, facts, uses_total),
                    knowledge.known,
                    self.layout,
                    breadth,
                    knowledge.position.rules.left_out,
                )
                allowed = refuter.work.left = min(refuter.work.left // 2, self._shortening_work)
                claims = islice(self._distinct_targets().items(), limits.COMPARED_ARGUMENTS * 2)
                inference = clearest(knowledge, [inference, *by_supposing(knowledge, refuter, claims)]) or inference
                self._shortening_work -= allowed - refuter.work.left
                if strain(knowledge, inference) <= limits.LONG_ARGUMENT:
                    return inference
            if strain(knowledge, inference) <= limits.OVERLONG_ARGUMENT:
                break
        return inference

    def _probed(self) -> Inference | None:
        """The shortest contradiction that needs no cases."""
        knowledge = self.knowledge
        facts = knowledge.live_facts() + knowledge.global_facts
        refuter = Refuter(plus_total(knowledge, facts, True), knowledge.known)
        branches = [
            refuter.follow({s: not mine}, dict(knowledge.known))
            for s, mine in list(self.targets.items())[:_PROBED_SQUARES]
        ]
        shortest = sorted((branch for branch in branches if branch.failure), key=lambda branch: len(branch.links))[:4]
        for branch in shortest:
            refuter.trim(branch, knowledge.known)
        return from_branch(knowledge, min(shortest, key=lambda branch: len(branch.links))) if shortest else None

    def _from_cores(self, with_total: bool) -> Inference | None:
        knowledge = self.knowledge
        targets = {
            s: mine
            for s, mine in self.targets.items()
            if s in knowledge.by_square or with_total or knowledge.global_facts
        }
        if not with_total and not knowledge.global_facts:
            targets = {s: mine for s, mine in targets.items() if not self.smallest.is_hopeless(s, False)}
        parts = split(knowledge.live_facts() + knowledge.global_facts, knowledge.known)
        groups = [[fact for part in parts for fact in part.facts]] if with_total else [list(p.facts) for p in parts]
        for facts in sorted(groups, key=len):
            inside = {square for fact in facts for square in fact.scope}
            if candidates := [square for square in targets if with_total or square in inside]:
                finder = CoreFinder(
                    replace(knowledge.now(), facts=facts), with_total, self._solver_budget, self._solver_calls
                )
                cores: list[tuple[list[Fact], int]] = []
                for square in candidates:
                    core = finder.core({square: not targets[square]})
                    if core is not None:
                        cores.append((core, square))
                    if len(cores) == limits.CORE_CANDIDATES:
                        break
                cores.sort(key=lambda each: len(each[0]))
                minimal = [(finder.minimal(core, {s: not targets[s]}), s) for core, s in cores[:2]]
                if (
                    minimal
                    and self._solver_calls.left < 0
                    and min(len(core) for core, _ in minimal) > limits.SUMMED_FACTS
                ):
                    return None
                if minimal:
                    return self._argued(*min(minimal, key=lambda each: len(each[0])), with_total)
        return None
