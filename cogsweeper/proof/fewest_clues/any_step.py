"""A short step, though perhaps not the shortest, for when the search for the smallest has run out of work."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem, split
from cogsweeper.proof.arguments.clearest import FEW_FACTS, from_branch
from cogsweeper.proof.arguments.cost import UNARGUED, cost_of
from cogsweeper.proof.arguments.supposing import Refuter
from cogsweeper.proof.arguments.unargued import BySearch
from cogsweeper.proof.fewest_clues.arguing import Arguer
from cogsweeper.proof.fewest_clues.cores import CoreFinder, ExactTest, shrunk
from cogsweeper.proof.fewest_clues.hitting_sets import SmallestProofs
from cogsweeper.proof.knowledge import Inference

_FOLLOWED_TARGETS = 40
_TRIMMED_BRANCHES = 4
_CORES_FOUND = 8
_CORES_MINIMISED = 2
_HOPELESS_CORE = 20
"""If one core still has more facts than this when it is minimal, the next is hardly ever small enough to matter."""
_CONFLICTS_IN_A_VARIANT = 4_000
"""For finding further cores, and again for shrinking one. A core that takes more is far too hard to tell."""
_CONFLICTS_BEFORE_COUNTING = 600
_SHRINKING_WORK_IN_A_VARIANT = 16_000
_MOST_FACTS_SHRUNK = 150
"""Beyond this, a proof that the SAT solver cannot shrink cites all the open facts."""


class AnyStep:
    """Finds some step for a certain square, by quick methods that do not promise the smallest proof."""

    def __init__(self, arguer: Arguer, proofs: SmallestProofs) -> None:
        """`proofs` knows which targets the local facts cannot prove."""
        self._arguer = arguer
        self._knowledge = arguer.knowledge
        self._proofs = proofs
        self._conflicts = limits.Budget(limits.SAT_CONFLICTS)
        self._solver_calls = limits.Budget(limits.CONNECTED_CORES)
        self._finders: dict[bool, CoreFinder] = {}
        """The last one that was used with the total, and the last without."""

    def next(self) -> Inference | None:
        """An inference that settles at least one target; None only if none is left that is worth a long search."""
        if self._knowledge.position.rules.rules and (inference := self._by_following()):
            return inference
        if not self._worth_a_search():
            return None
        if inference := self._from_a_core(with_total=False):
            return inference
        has_total = self._knowledge.mines_left is not None
        if has_total and (inference := self._arguer.by_counting_mines() or self._from_a_core(with_total=True)):
            return inference
        return self._by_search_alone() if self._is_solver_spent else self._from_everything()

    def _worth_a_search(self) -> Known:
        """The targets; but once a step has been beyond telling, not the values of unknowns, which are no moves."""
        targets = self._arguer.targets.left
        if not self._arguer.setbacks:
            return targets
        return {square: mine for square, mine in targets.items() if is_counted(square)}

    @property
    def _is_solver_spent(self) -> bool:
        return self._solver_calls.left < 0

    def _by_following(self) -> Inference | None:
        """The shortest proof by contradiction that needs only single facts and no cases; None if none is found."""
        knowledge = self._knowledge
        refuter = Refuter(knowledge.position, knowledge.with_total(knowledge.all_facts()), knowledge.known)
        targets = islice(self._arguer.targets.left.items(), _FOLLOWED_TARGETS)
        branches = [refuter.follow({square: not is_mine}, dict(knowledge.known)) for square, is_mine in targets]
        failing = sorted((branch for branch in branches if branch.failure), key=lambda branch: len(branch.links))
        shortest = failing[:_TRIMMED_BRANCHES]
        for branch in shortest:
            refuter.trim(branch, knowledge.known)
        if not shortest:
            return None
        return from_branch(knowledge, min(shortest, key=lambda branch: len(branch.links)))

    def _from_a_core(self, with_total: bool) -> Inference | None:
        """An inference from an unsatisfiable core, in the smallest part of the board that has one; or None."""
        with suppress(OverBudgetError):
            for facts, targets in self._parts(with_total):
                if smallest := self._smallest_core(facts, targets, with_total):
                    core, square = smallest
                    if self._is_solver_spent and len(core) > FEW_FACTS:
                        return None
                    inference = self._arguer.argued(core, square, with_total)
                    # With the solver's allowance gone, a square that cannot be argued is told with all the others.
                    return None if self._is_solver_spent and cost_of(inference) >= UNARGUED else inference
        return None

    def _parts(self, with_total: bool) -> list[tuple[list[Fact], Known]]:
        """The facts of each independent part, with its targets, smallest first. The total makes all of them one."""
        knowledge = self._knowledge
        targets = self._worth_a_search()
        parts = [list(part.facts) for part in split(knowledge.all_facts(), knowledge.known)]
        if with_total:
            return [([fact for facts in parts for fact in facts], targets)]
        if not knowledge.global_facts:
            targets = {
                square: mine
                for square, mine in targets.items()
                if not self._proofs.is_unprovable_locally(square, False)
            }
        found: list[tuple[list[Fact], Known]] = []
        for facts in sorted(parts, key=len):
            inside = {square for fact in facts for square in fact.scope}
            if own := {square: mine for square, mine in targets.items() if square in inside}:
                found.append((facts, own))
        return found

    def _smallest_core(self, facts: list[Fact], targets: Known, with_total: bool) -> tuple[list[Fact], int] | None:
        """The fewest facts that were found to prove any of these targets, with that target."""
        problem = replace(self._knowledge.now(), facts=facts)
        finder = self._finder_for(problem, with_total)
        cores = []
        enough_at = self._conflicts.left - self._arguer.share_of(_CONFLICTS_IN_A_VARIANT)
        for square, is_mine in targets.items():
            core = finder.core({square: not is_mine})
            if core is not None:
                cores.append((core, square))
            are_dear = self._conflicts.left < enough_at and not problem.position.is_plain
            if len(cores) == self._arguer.share_of(_CORES_FOUND) or (cores and are_dear):
                break
        cores.sort(key=lambda each: len(each[0]))
        minimal = []
        for core, square in cores[:_CORES_MINIMISED]:
            opposite = {square: not targets[square]}
            minimal.append((self._shrunk(finder, core, opposite, with_total), square))
            if self._arguer.setbacks or len(minimal[-1][0]) > _HOPELESS_CORE:
                break
        return min(minimal, key=lambda each: len(each[0]), default=None)

    def _finder_for(self, problem: Problem, with_total: bool) -> CoreFinder:
        """A finder of cores for the problem as it now stands.

        A variant's rules are slow to encode, and its hard steps turn on the same lemmas, so there the last one goes on.
        """
        last = self._finders.get(with_total)
        if last is None or problem.position.is_plain or not last.carry_on(problem):
            self._finders[with_total] = CoreFinder(problem, with_total, self._conflicts, self._solver_calls)
        return self._finders[with_total]

    def _shrunk(self, finder: CoreFinder, core: list[Fact], opposite: Known, with_total: bool) -> list[Fact]:
        """A core less its spare facts. Where the total makes that hard for the SAT solver, it is done by counting."""
        if self._knowledge.position.is_plain or len(core) > _MOST_FACTS_SHRUNK:
            return finder.minimal(core, opposite)
        conflicts = self._arguer.share_of(_CONFLICTS_BEFORE_COUNTING if with_total else _CONFLICTS_IN_A_VARIANT)
        core, is_minimal = finder.minimal_within(core, opposite, conflicts)
        # Counting is slow, and pays only if what is left is then few enough facts to argue from.
        if is_minimal or not with_total or self._arguer.setbacks or len(core) > _HOPELESS_CORE:
            return core
        return shrunk(core, self._exact_test(opposite, with_total))

    def _exact_test(self, opposite: Known, with_total: bool) -> ExactTest:
        test = ExactTest(self._knowledge.now(), opposite, with_total)
        if not self._knowledge.position.is_plain:
            test.budget = limits.Budget(self._arguer.share_of(_SHRINKING_WORK_IN_A_VARIANT))
        return test

    def _from_everything(self) -> Inference:
        """An inference for the first target from all the facts, which are cut down first if they are not too many."""
        square, is_mine = next(iter(self._worth_a_search().items()))
        opposite = {square: not is_mine}
        problem = self._knowledge.now()
        facts = self._knowledge.all_facts()
        if self._arguer.setbacks and not problem.position.is_plain:
            # Even the SAT solver could not narrow these down, and counting would take far longer.
            return self._arguer.argued(facts, square, with_total=problem.total is not None)
        with_total = False
        if problem.total is not None:
            fails_without_total = self._exact_test(opposite, with_total=False)
            with_total = not fails_without_total(facts)
        if len(facts) <= _MOST_FACTS_SHRUNK:
            facts = shrunk(facts, self._exact_test(opposite, with_total))
        return self._arguer.argued(facts, square, with_total)

    def _by_search_alone(self) -> Inference:
        """One inference that settles all the targets left, and gives no argument but that the solver proved them."""
        knowledge = self._knowledge
        argument = BySearch(knowledge.with_total(knowledge.all_facts()))
        inference = knowledge.inference(argument, self._arguer.targets.left)
        assert inference is not None
        return inference
