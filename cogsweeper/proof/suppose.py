"""Proof by contradiction: assume, follow the facts one at a time, and split into cases only when stuck."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.facts.problem import facts_by_square
from cogsweeper.proof.wording.clauses import failing, settling
from cogsweeper.proof.wording.phrases import Phrases

_SPLIT_CANDIDATES = 24


@dataclass
class Branch:
    """An assumption, what follows from it, and then either a fact that fails or two further cases."""

    assumed: dict[int, bool]
    links: list[tuple[Fact, dict[int, bool]]] = field(default_factory=list)
    failure: Fact | None = None
    cases: list["Branch"] = field(default_factory=list)

    def length(self) -> int:
        return 2 + len(self.links) + sum(case.length() for case in self.cases)

    def facts(self) -> Iterator[Fact]:
        yield from (fact for fact, _ in self.links)
        yield from [self.failure] if self.failure else (fact for case in self.cases for fact in case.facts())


class Refuter:
    def __init__(self, facts: Sequence[Fact], known: Known) -> None:
        self.facts, self.known = facts, known
        self.index = facts_by_square(facts, known)

    def follow(self, assumed: Known, state: dict[int, bool], afresh: bool = False) -> Branch:
        """Propagate an assumption into `state`, nearest consequences first."""
        branch = Branch(dict(assumed))
        state.update(assumed)
        touched = self.facts if afresh else [fact for square in assumed for fact in self.index.get(square, ())]
        queues: tuple[deque[Fact], deque[Fact]] = deque(), deque()
        waiting: set[Fact] = set()
        while True:
            for fact in touched:
                if fact not in waiting:
                    waiting.add(fact)
                    queues[fact.is_global].append(fact)
            if not waiting:
                return branch
            fact = (queues[0] or queues[1]).popleft()
            waiting.remove(fact)
            forced = fact.forced(state)
            if forced is None:
                branch.failure = fact
                return branch
            touched = [other for square in forced for other in self.index[square]]
            if forced:
                state.update(forced)
                branch.links.append((fact, forced))
                # A failure that is already there makes a shorter story than following on.
                branch.failure = next((f for f in touched if not f.is_global and f.forced(state) is None), None)
                if branch.failure:
                    return branch

    def refute(self, assumed: Known) -> Branch:
        """The whole argument. Raises OverBudgetError if it has too many cases to read."""
        branch = self._explore(assumed, dict(self.known), limits.Budget(limits.ARGUMENT_CASES), afresh=True)
        self.trim(branch, self.known)
        return branch

    def _explore(self, assumed: Known, state: dict[int, bool], budget: limits.Budget, afresh: bool = False) -> Branch:
        budget.spend(1 + len(self.facts) // 40)
        branch = self.follow(assumed, state, afresh)
        if branch.failure is None:
            square, first = self._best_split(state)
            branch.cases = [self._explore({square: mine}, dict(state), budget) for mine in (first, not first)]
        return branch

    def _best_split(self, state: dict[int, bool]) -> tuple[int, bool]:
        """The square whose two cases go furthest, with the case that fails sooner first."""
        unknown = sorted((s for s in self.index if s not in state), key=lambda s: (-len(self.index[s]), s))
        best: tuple[tuple[int, int, int], int, bool] | None = None
        for square in unknown[:_SPLIT_CANDIDATES]:
            outcomes = [self.follow({square: mine}, dict(state)) for mine in (True, False)]
            reach = [1 + sum(len(forced) for _, forced in each.links) for each in outcomes if not each.failure]
            length = sum(len(each.links) for each in outcomes if each.failure)
            score = len(reach), -(min(reach) * 4 + sum(reach)) if reach else 0, length
            if best is None or score < best[0]:
                best = score, square, bool(outcomes[0].failure) or not outcomes[1].failure
        if best is None:
            raise AssertionError("only an assumption that cannot hold is refuted")
        return best[1], best[2]

    def trim(self, branch: Branch, before: Known) -> set[int]:
        """Drop the links that the contradiction does not need, and return the earlier squares that it does."""
        state = {**before, **branch.assumed}
        for _, forced in branch.links:
            state.update(forced)
        needed = self._reasons(branch.failure, state, None) if branch.failure else set()
        for case in branch.cases:
            used = self.trim(case, state)
            if used.isdisjoint(case.assumed):
                # That case fails whatever its assumption, so the split was idle.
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
        trial = dict(state) if fact.is_global else {square: state[square] for square in fact.scope if square in state}
        scope = set(fact.scope)
        needed = set()
        for square in [square for square in reversed(state) if square in scope and square not in self.known]:
            mine = trial.pop(square)
            forced = fact.forced(trial)
            if forced is not None and (wanted is None or not wanted.items() <= forced.items()):
                trial[square] = mine
                needed.add(square)
        return needed


def told(phrases: Phrases, branch: Branch, state: dict[int, bool], label: str = "") -> list[str]:
    """The sentences that follow a branch's assumption."""
    state.update(branch.assumed)
    sentences: list[str] = []
    for fact, needed in branch.links:
        # A local fact is told with all that it settles, or later sentences would seem to overlook squares.
        forced = {} if fact.is_global else fact.forced(state) or {}
        settled = {**forced, **{square: mine for square, mine in needed.items() if square not in state}}
        if not settled:
            continue
        clause = settling(phrases, fact, state, settled)
        is_first = not sentences and branch.assumed
        sentences.append(phrases.phrase("suppose.then", clause=clause) if is_first else f"{clause}.")
        state.update(settled)
    if branch.failure:
        clause = failing(phrases, branch.failure, state)
        if not branch.assumed and not sentences:
            return [f"{clause}."]
        return [*sentences, phrases.phrase("suppose.but" if sentences else "suppose.then", clause=clause)]
    first, second = branch.cases
    if first.failure and second.cases:
        # One side fails at once, so it is told as an aside and the story goes on with the other.
        sentences.append(phrases.phrase("suppose.aside", assumption=phrases.conclusion(first.assumed)))
        sentences += told(phrases, first, dict(state))
        sentences.append(phrases.phrase("suppose.aside_end", conclusion=phrases.conclusion(second.assumed)))
        return sentences + told(phrases, second, state, label)
    sentences.append(phrases.phrase("suppose.split", square=phrases.names(first.assumed)))
    for number, case in enumerate(branch.cases, 1):
        name = f"{label}.{number}" if label else str(number)
        sentences.append(phrases.phrase("suppose.case", label=name, assumption=phrases.conclusion(case.assumed)))
        sentences += told(phrases, case, dict(state), name)
    return sentences
