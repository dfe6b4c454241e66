"""A proof by contradiction as a tree of branches, and the claims that it comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.argument import Argument, Combination
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.arguments import Likewise, NoneFits, Refuted
from cogsweeper.trace.claims.claim import Claim


@dataclass
class Branch:
    """A supposition, what follows from it, and then either a fact that fails or two further cases."""

    supposed: dict[int, bool]
    links: list[tuple[Fact, dict[int, bool]]] = field(default_factory=list)
    """Each fact that settles something on the way, with the squares that it settles."""
    failure: Fact | None = None
    cases: list["Branch"] = field(default_factory=list)

    def length(self) -> int:
        """About how many claims it takes."""
        own = sum(length_of(fact) for fact, _ in self.links) + (length_of(self.failure) if self.failure else 1)
        return own + sum(case.length() for case in self.cases)

    def facts(self) -> Iterator[Fact]:
        """Each fact, as often as it is used."""
        for fact in (*(fact for fact, _ in self.links), *filter(None, [self.failure])):
            yield from fact.facts if isinstance(fact, Combination) else [fact]
        for case in self.cases:
            yield from case.facts()

    def claims(self, view: View) -> list[Claim]:
        """What follows from the supposition, down to the contradiction."""
        from cogsweeper.proof.arguments.one_fact import settling_claims  # Most proofs suppose nothing.

        view = view.knowing(self.supposed)
        claims: list[Claim] = []
        for index, (fact, needed) in enumerate(self.links):
            forced = fact.forced(view.known)
            if forced is None:
                return claims + _failing(fact, view)
            if forced.keys().isdisjoint(needed):
                continue
            if isinstance(fact, Combination):
                told = fact.claims(view, {square: forced[square] for square in needed if square in forced})
            else:
                # Squares that a later fact touches are told too, or that claim would seem to overlook them.
                wanted = needed.keys() | (set() if fact.is_global else self._touched_after(index))
                if isinstance(fact, Count) and all(forced.values()):
                    wanted |= forced.keys()
                told = settling_claims(fact, view, {square: forced[square] for square in forced if square in wanted})
            claims += told
            view = view.after(told)
        return claims + (_failing(self.failure, view) if self.failure else self._by_cases(view))

    def _touched_after(self, index: int) -> set[int]:
        later = Branch({}, self.links[index + 1 :], self.failure, self.cases).facts()
        return {square for fact in later if not fact.is_global for square in fact.scope}

    def _by_cases(self, view: View) -> list[Claim]:
        """The shorter case is refuted as an aside, and the argument goes on with the other."""
        aside, other = sorted(self.cases, key=Branch.length)
        if aside.supposed.keys() <= view.known.keys():
            true_case = aside if aside.supposed.items() <= view.known.items() else other
            return true_case.claims(view)
        return [Refuted(then=tuple(aside.claims(view)), so=view.settled(other.supposed)), *other.claims(view)]


def length_of(fact: Fact) -> int:
    """About how many claims it takes to use a fact."""
    return fact.length if isinstance(fact, Combination) else 1


def _failing(fact: Fact, view: View) -> list[Claim]:
    from cogsweeper.proof.arguments.one_fact import failing_claims

    if not isinstance(fact, Combination):
        return failing_claims(fact, view)
    failing_alone = next((each for each in fact.facts if each.forced(view.known) is None), None)
    return failing_claims(failing_alone, view) if failing_alone else fact.contradiction(view)


@dataclass(frozen=True)
class Refutation(Argument):
    """One square is supposed the other way, and that fails. So it does for any that its facts cannot tell from it."""

    square: int
    cited: list[Fact]
    branch: Branch | None
    """None if the solver has shown that it fails, but no argument short enough to tell was found."""

    @property
    def kind(self) -> str:
        return "suppose"

    @property
    def facts(self) -> list[Fact]:
        return self.cited

    def claims(self, view: View, settled: Known) -> list[Claim]:
        subjects = view.subjects(self.cited)
        story = self.branch.claims(view) if self.branch else [NoneFits(subjects=subjects)]
        refuted = Refuted(then=tuple(story), so=view.settled({self.square: settled[self.square]}))
        others = {square: mine for square, mine in settled.items() if square != self.square}
        return [refuted, Likewise(subjects=subjects, so=view.settled(others))] if others else [refuted]
