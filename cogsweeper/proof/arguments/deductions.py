"""Proof by the deductions in rule files: set reasoning about one to three counts, or about the total."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations

from cogsweeper.errors import UnsoundRuleError
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.arguments.tallies import Total
from cogsweeper.proof.fewest_clues.cores import ExactTest
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.wording.deductions import deduction_lines
from cogsweeper.proof.wording.phrases import Phrases, is_plain_clue
from cogsweeper.rulebook.deductions import SETS, TOTAL, Deduction, Given
from cogsweeper.rulebook.source import Source

_THE_TOTAL = Total((), 0)
"""Stands for the total where a sentence cites it; its squares and mines are in the given set."""


class Deducer:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._by_form: dict[int | str, list[tuple[Deduction, Source]]] = {}
        for deduction, source in knowledge.position.rules.deductions:
            given = deduction.spec.given
            self._by_form.setdefault(given[0] if TOTAL in given else len(given), []).append((deduction, source))

    def has(self, size: int) -> bool:
        return size in self._by_form

    def from_sets(self, givens: Sequence[Given]) -> Inference | None:
        for deduction, source in self._by_form.get(len(givens), ()):
            for order in permutations(givens):
                values = dict(zip(deduction.spec.given, order, strict=True))
                if concluded := deduction.conclude(values):
                    facts = [given.origin for given in order]
                    if inference := self._inference(deduction, source, values, concluded, facts):
                        return inference
        return None

    def from_total(self, facts: Sequence[Fact]) -> Inference | None:
        knowledge = self.knowledge
        givens = [given for fact in facts if (given := knowledge.given(fact))]
        if knowledge.mines_left is None or len(givens) < len(facts):
            return None
        values = {TOTAL: Given.of(knowledge.unknown, knowledge.mines_left, _THE_TOTAL), SETS: Given.family(givens)}
        for deduction, source in self._by_form.get(SETS if facts else TOTAL, ()):
            if inference := self._inference(deduction, source, values, deduction.conclude(values), facts):
                return inference
        return None

    def groups_with(self, fact: Fact, size: int) -> Iterator[list[Given]]:
        """The connected groups of two or three sets that have this fact's at their centre."""
        if given := self.knowledge.given(fact):
            others = [
                each
                for other in self.knowledge.overlapping(given)
                if other is not fact and (each := self.knowledge.given(other))
            ]
            for index, other in enumerate(others):
                yield from [[given, other]] if size == 2 else ([given, other, third] for third in others[:index])

    def _inference(
        self,
        deduction: Deduction,
        source: Source,
        values: dict[str, Given],
        concluded: list[tuple[int, bool]],
        facts: Sequence[Fact],
    ) -> Inference | None:
        spec = deduction.spec
        settled = self.knowledge.on_board(sorted(concluded))
        if not settled:
            return None
        inference = Inference(
            spec.name,
            settled,
            facts,
            partial(deduction_lines, deduction.say, values, settled),
            TOTAL in spec.given,
            spec.pattern,
        )
        if not source.built_in:
            self._confirm(inference, concluded, source)
        elif len(facts) + inference.uses_total == 1 and all(map(is_plain_clue, facts)):
            inference.leans_on = not any(settled.values())
        return inference

    def _confirm(self, inference: Inference, concluded: list[tuple[int, bool]], source: Source) -> None:
        """A user's deduction was proven for sets up to a size; this covers the ones that it meets on the board."""
        problem = self.knowledge.now()
        for square, mine in concluded:
            if not ExactTest(problem, {square: not mine}, inference.uses_total)(list(inference.facts)):
                claim = Phrases(problem.position, problem.known).conclusion({square: mine})
                index = [spec.name for spec in source.file.deductions].index(inference.kind)
                cause = f"'{inference.kind}' is unsound: on this board it says that {claim}, which does not follow"
                raise source.error(("deductions", index), cause, UnsoundRuleError)
