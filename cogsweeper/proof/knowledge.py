"""The state of one explanation: what is known so far, and by which inference."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from cogsweeper.board.position import Position
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import Problem, facts_by_square
from cogsweeper.proof.wording.lines import Statement
from cogsweeper.proof.wording.phrases import Phrases
from cogsweeper.rulebook.deductions import Given

Words = Callable[[Phrases], list[Statement]]


@dataclass(slots=True)
class Inference:
    """A step before it is worded. Its words are made when it is compared with another, or put in a proof."""

    kind: str
    settled: dict[int, bool]
    facts: Sequence[Fact]
    words: Words
    uses_total: bool = False
    pattern: str | None = None
    leans_on: bool | None = None
    """True if only the known mines matter to it, False if only the known safe squares."""
    context: Known | None = None
    """What was known of its squares when it was made."""
    position: Position | None = None
    """The one in which it was made: without its doubts, or as it was read."""
    run: int | None = None
    argument: Callable[[Phrases], str | None] | None = None
    """The name of its kind of argument, for when no pattern fits."""
    strain: int | None = None


class Knowledge:
    def __init__(self, problem: Problem, earlier: "Knowledge | None" = None) -> None:
        """It starts from all that was inferred in `earlier`, which is about the same board with less known of it."""
        if earlier:
            inferred = {square: earlier.known[square] for square in earlier.proved_by}
            problem = problem.knowing({**inferred, **problem.known})
        self.problem, self.position = problem, problem.position
        self.known: dict[int, bool] = dict(problem.known)
        self.unknown = set(problem.unknown)
        self.mines_left = problem.mines_left
        self.local = [fact for fact in problem.facts if not fact.is_global]
        self.global_facts = [fact for fact in problem.facts if fact.is_global]
        self.by_square = facts_by_square(self.local, self.known)
        self.by_clue = {fact.origin.clue: fact for fact in self.local if fact.origin.clue is not None}
        self.widest_fact = max((len(fact.scope) for fact in self.local), default=0)
        self.inferences: list[Inference] = list(earlier.inferences) if earlier else []
        self.proved_by: dict[int, int] = dict(earlier.proved_by) if earlier else {}
        self._live = dict.fromkeys(self.local)
        self._changed = set(self.local)
        self._givens: dict[Fact, Given | None] = {}

    def on_board(self, settled: Iterable[tuple[int, bool]]) -> dict[int, bool]:
        """Steps never conclude the unseen squares round a cropped board."""
        size = self.position.geometry.size
        return {square: mine for square, mine in settled if square < size}

    def known_to(self, facts: Sequence[Fact], with_total: bool = False) -> dict[int, bool]:
        """A copy of what is known of the squares of these facts. Arguments copy it often, so it is kept small."""
        known = self.known
        if with_total or any(fact.is_global for fact in facts):
            return dict(known)
        return {square: known[square] for fact in facts for square in fact.scope if square in known}

    def record(self, inference: Inference) -> list[Fact]:
        """Accept an inference, and return the local facts that it changes."""
        known = self.known
        inference.context = self.known_to(inference.facts, inference.uses_total)
        inference.position = self.position
        changed: list[Fact] = []
        for square, mine in inference.settled.items():
            self.proved_by[square] = len(self.inferences)
            if square not in known:
                known[square] = mine
                self.unknown.remove(square)
                changed += self.by_square.get(square, ())
                if mine and self.mines_left is not None:
                    self.mines_left -= 1
        self._changed.update(changed)
        for fact in changed:
            self._givens.pop(fact, None)
        self.inferences.append(inference)
        return changed

    def live_facts(self) -> list[Fact]:
        """The local facts that still constrain something."""
        for fact in self._changed:
            if not fact.open_squares(self.known):
                self._live.pop(fact, None)
        self._changed.clear()
        return list(self._live)

    def given(self, fact: Fact) -> Given | None:
        """The fact as a set of squares with an exact need, if that is all there is to it."""
        if fact not in self._givens:
            self._givens[fact] = None
            if isinstance(fact, Count) and fact.weights is None and fact.applies(self.known):
                unknown, needs = fact.remainder(self.known)
                if unknown and len(needs) == 1:
                    self._givens[fact] = Given.of(unknown, needs[0], fact)
        return self._givens[fact]

    def overlapping(self, squares: Iterable[int]) -> list[Fact]:
        return list({fact: None for square in sorted(squares) for fact in self.by_square.get(square, ())})

    def now(self) -> Problem:
        return self.problem.knowing(dict(self.known))
