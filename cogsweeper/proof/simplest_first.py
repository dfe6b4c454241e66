"""The order of reasoning: always the simplest step that is available."""

import heapq
from collections import OrderedDict
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.errors import CogsweeperError
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.deductions import Deducer
from cogsweeper.proof.arguments.unargued import BySearch, OnTrust
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.naming import Namer
from cogsweeper.solver.survey import Survey, survey_problem

if TYPE_CHECKING:
    from cogsweeper.proof.fewest_clues.arguing import Arguer
    from cogsweeper.proof.fewest_clues.rule_files_only import RuleFileSearch
    from cogsweeper.proof.fewest_clues.search import StepSearch

ENGINES = ("zero", "binary", "set", "rules", "complete")
"""How much the agent may use: a 0; one fact; two sets; all that the rule files say; and everything."""
ALL_ENGINES = frozenset(ENGINES)


class _Turn(IntEnum):
    """The order in which single facts are looked at."""

    IN_A_PATTERN = 0
    CLUE = 1
    RULE_THAT_APPLIES = 2
    RULE_THAT_MAY_APPLY = 3


class StepFinder:
    """Makes the inferences about one position, always taking the simplest that is available."""

    def __init__(
        self, knowledge: Knowledge, engines: frozenset[str] = ALL_ENGINES, survey: Survey | None = None
    ) -> None:
        """`survey` is the solver's answer for the same position, if that is at hand. Every step is then held to it."""
        self.knowledge = knowledge
        self.engines = ALL_ENGINES if "complete" in engines else engines
        self._deducer = Deducer(knowledge)
        self._namer = Namer(knowledge)
        self._given_survey = survey
        self._singles: list[tuple[_Turn, int, Fact]] = []
        """A heap of the facts that have changed since they were last tried by themselves."""
        self._unpaired: OrderedDict[Fact, None] = OrderedDict()
        """The facts that have changed since they were last tried with their neighbours."""
        self._clock = count()
        for fact in knowledge.local:
            self._queue(fact)

    @cached_property
    def survey(self) -> Survey:
        """The solver's answer. It is made only once the easy steps run out, when there is least left to count."""
        return self._given_survey or survey_problem(self.knowledge.now())

    @cached_property
    def search(self) -> "StepSearch":
        """The search for hard steps. It is loaded on first use, since most positions have none."""
        from cogsweeper.proof.fewest_clues.search import StepSearch

        return StepSearch(self._arguer())

    @cached_property
    def _rule_file_search(self) -> "RuleFileSearch":
        from cogsweeper.proof.fewest_clues.rule_files_only import RuleFileSearch

        return RuleFileSearch(self._arguer())

    def _arguer(self) -> "Arguer":
        from cogsweeper.proof.fewest_clues.arguing import Arguer
        from cogsweeper.proof.fewest_clues.targets import Targets

        return Arguer(self.knowledge, self._deducer, self._namer.matcher, Targets(self.knowledge, self.survey))

    def inferences(self, goals: set[int] | None = None, lists_flags: bool = True) -> Iterator[Inference]:
        """Every inference in turn. With `goals`, the search is skipped once none of them is certain."""
        knowledge = self.knowledge
        position = knowledge.position
        if lists_flags and position.trust_flags:
            on_trust = knowledge.inference(OnTrust(), dict.fromkeys(position.flags, True))
            if on_trust:
                yield self._taken(on_trust)
        while len(knowledge.inferences) < limits.STEPS:
            inference = (
                self._from_one_fact()
                or self._from_the_whole_board()
                or self._from_two_facts()
                or self._from_the_total_and_a_fact()
                or self._by_search(goals)
            )
            if inference is None:
                return
            self._require_solver_agrees(inference)
            yield self._taken(inference)

    def _require_solver_agrees(self, inference: Inference) -> None:
        """Raises CogsweeperError if the solver's answer, where one was given, goes against an inference."""
        survey = self._given_survey
        if survey is None or not survey.consistent:
            return
        for square, is_mine in inference.settled.items():
            certain = survey.certain.get(square)
            if certain != is_mine and (certain is not None or survey.complete):
                raise CogsweeperError(
                    f"a step of the kind '{inference.argument.kind}' settles {square.name}, and the solver does not "
                    "agree, so no move is given. This is a fault in Cogsweeper; please report it with the board"
                )

    def _taken(self, inference: Inference) -> Inference:
        """Names and records an inference, queues the facts that it changes, and returns it."""
        self._namer.name(inference)
        for fact in dict.fromkeys(self.knowledge.record(inference)):
            self._queue(fact)
        return inference

    def _queue(self, fact: Fact) -> None:
        """Queue a fact that has changed, to be tried again. One whose squares are all settled has no more to say."""
        if self.knowledge.unknown.isdisjoint(fact.scope):
            return
        heapq.heappush(self._singles, (self._turn_of(fact), next(self._clock), fact))
        self._unpaired[fact] = None

    def _turn_of(self, fact: Fact) -> _Turn:
        """How soon a fact is tried by itself: clues come before rules, and those of an unfinished pattern first."""
        origin = fact.origin
        if origin.rule is None:
            return _Turn.IN_A_PATTERN if self._namer.is_in_a_compound(fact) else _Turn.CLUE
        if origin.centre is None or origin.centre in self.knowledge.known or origin.rule.spec.centre == "square":
            return _Turn.RULE_THAT_APPLIES
        return _Turn.RULE_THAT_MAY_APPLY

    def _from_one_fact(self) -> Inference | None:
        """The inference from the first queued fact that settles a square by itself; None once the queue is empty."""
        while self._singles:
            _, _, fact = heapq.heappop(self._singles)
            if self.knowledge.is_outdated(fact):
                continue
            if self._may_use_alone(fact) and fact.forced(self.knowledge.known) and (inference := self._alone(fact)):
                return inference
        return None

    def _may_use_alone(self, fact: Fact) -> bool:
        """Whether the engines in use allow a step from this fact by itself."""
        if "binary" in self.engines or "rules" in self.engines:
            return True
        is_zero = fact.origin.clue is not None and self.knowledge.position.clues[fact.origin.clue] == 0
        return is_zero and "zero" in self.engines

    def _alone(self, fact: Fact) -> Inference | None:
        """What one fact settles: in its rule's own words, or by a deduction, or else by the fact's own meaning."""
        knowledge = self.knowledge
        mine_set = knowledge.mine_set(fact)
        has_words = fact.origin.rule is not None and fact.origin.rule.spec.words is not None
        if mine_set and not has_words and (inference := self._deducer.from_sets([mine_set])):
            return inference
        # Most positions need no more than deductions, and are spared loading the rest.
        from cogsweeper.proof.arguments.one_fact import from_one_fact, in_the_rules_words

        if has_words:
            if inference := in_the_rules_words(knowledge, fact):
                return inference
            if mine_set and (inference := self._deducer.from_sets([mine_set])):
                return inference
        is_for_deductions_only = mine_set is not None and self.engines.isdisjoint({"zero", "binary"})
        return None if is_for_deductions_only else from_one_fact(knowledge, fact)

    def _from_the_whole_board(self) -> Inference | None:
        """An inference from a rule about the whole board by itself, or from the total by itself; or None."""
        if "rules" not in self.engines:
            return None
        for fact in self.knowledge.global_facts:
            if inference := self._alone(fact):
                return inference
        if not self._can_use_up_the_total():
            return None
        total = self.knowledge.total()
        if total is not None and total.has_options:  # The deductions about the total take each square for one mine.
            from cogsweeper.proof.arguments.one_fact import from_one_fact

            return from_one_fact(self.knowledge, total)
        return self._deducer.from_total([])

    def _from_two_facts(self) -> Inference | None:
        """The first inference that a deduction makes from a changed fact and one that overlaps it; or None."""
        while self._unpaired and ("set" in self.engines or "rules" in self.engines):
            fact = next(iter(self._unpaired))
            for pair in self._deducer.overlapping_groups(fact, 2):
                # A neighbour that is still waiting will meet this fact in its own turn.
                if pair[1].origin not in self._unpaired and (inference := self._deducer.from_sets(pair)):
                    return inference
            del self._unpaired[fact]
        return None

    def _from_the_total_and_a_fact(self) -> Inference | None:
        """The first inference that a deduction makes from the total and one fact; or None."""
        if "rules" not in self.engines or not self._can_use_up_the_total():
            return None
        for fact in self.knowledge.live_facts():
            if inference := self._deducer.from_total([fact]):
                return inference
        return None

    def _can_use_up_the_total(self) -> bool:
        """Whether the mines left, or the safe squares left, are few enough for one fact to hold."""
        left = self.knowledge.mines_left
        if left is None:
            return False
        safe_left = self.knowledge.room_left - left
        return 0 <= min(left, safe_left) <= self.knowledge.widest_fact

    def _by_search(self, goals: set[int] | None) -> Inference | None:
        """A hard inference; None if the engines allow none, or if no certain square among the `goals` is left."""
        if "rules" not in self.engines or self.survey.witness is None:
            return None
        certain = self.survey.certain
        unsettled = self.knowledge.unknown.intersection(certain)
        if goals is None:
            # A value that an unknown does not have is worth a search only on the way to something else.
            wanted = {each for each in unsettled if certain[each] or not is_option(each)}
        else:
            wanted = unsettled & goals
        if not wanted:
            return None
        if "complete" not in self.engines:
            return self._rule_file_search.next()
        inference = self.search.next()
        if inference is None and goals is not None:
            # The search gives up on the values of unknowns once steps are beyond telling, but these were asked for.
            everything = self.knowledge.with_total(self.knowledge.all_facts())
            return self.knowledge.inference(BySearch(everything), {goal: certain[goal] for goal in wanted})
        return inference
