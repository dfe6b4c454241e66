"""A proof by contradiction as a tree of branches, and the claims that it comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.argument import Argument, Combination
from cogsweeper.proof.arguments.quotas import MinesLeft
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
        """About how many claims the branch takes, with all its cases."""
        length = sum(length_of(fact) for fact, _ in self.links)
        length += length_of(self.failure) if self.failure else 1
        return length + sum(case.length() for case in self.cases)

    def splits(self) -> int:
        """How many times it goes into two cases."""
        return len(self.cases) // 2 + sum(case.splits() for case in self.cases)

    def facts(self) -> Iterator[Fact]:
        """Yields each fact that the branch and its cases use, as often as it is used."""
        used = [fact for fact, _ in self.links]
        if self.failure:
            used.append(self.failure)
        for fact in used:
            if isinstance(fact, Combination):
                yield from fact.facts
            else:
                yield fact
        for case in self.cases:
            yield from case.facts()

    def claims(self, view: View) -> list[Claim]:
        """The claims that lead from the supposition to the contradiction, given what `view` knows before it."""
        view = view.knowing(self.supposed)
        claims: list[Claim] = []
        for index, (fact, needed) in enumerate(self.links):
            forced = fact.forced(view.known)
            if forced is None:
                return claims + _failing(fact, view)
            if forced.keys().isdisjoint(needed):
                continue
            if isinstance(fact, Combination):
                new_claims = fact.claims(view, {square: forced[square] for square in needed if square in forced})
            else:
                new_claims = self._claims_of_link(index, forced, view)
            claims += new_claims
            view = view.after(new_claims)
        if self.failure:
            return claims + _failing(self.failure, view)
        return claims + self._by_cases(view)

    def _claims_of_link(self, index: int, forced: Known, view: View) -> list[Claim]:
        """The claims of the link at `index`, whose single fact settles the `forced` squares."""
        from cogsweeper.proof.arguments.one_fact import settling_claims  # Most proofs suppose nothing.

        fact, needed = self.links[index]
        wanted = set(needed)
        if isinstance(fact, MinesLeft) or not fact.is_global:
            # Squares that a later fact touches are stated too, or that claim would seem to overlook them.
            wanted |= self._touched_after(index)
        if isinstance(fact, Count) and all(forced.values()):
            wanted |= forced.keys()
        return settling_claims(fact, view, {square: forced[square] for square in forced if square in wanted})

    def _touched_after(self, index: int) -> set[int]:
        """The squares of all the facts, other than the total, that are used after the link at `index`."""
        later = Branch({}, self.links[index + 1 :], self.failure, self.cases).facts()
        is_local = not self.links[index][0].is_global
        # What the total settles may be most of the board, so of that only the squares of local facts are told.
        touching = (fact for fact in later if not fact.is_global or (is_local and not isinstance(fact, MinesLeft)))
        return {square for fact in touching for square in fact.scope}

    def _by_cases(self, view: View) -> list[Claim]:
        """The claims of the two cases: the shorter is refuted as an aside, and the argument goes on with the other."""
        aside, other = sorted(self.cases, key=Branch.length)
        if aside.supposed.keys() <= view.known.keys():
            true_case = aside if aside.supposed.items() <= view.known.items() else other
            return true_case.claims(view)
        refuted = Refuted(then=tuple(aside.claims(view)), so=view.settled(other.supposed))
        return [refuted, *other.claims(view)]


def length_of(fact: Fact) -> int:
    """About how many claims it takes to use a fact."""
    return fact.length if isinstance(fact, Combination) else 1


def _failing(fact: Fact, view: View) -> list[Claim]:
    """The claims that show that a fact cannot hold.

    A combination is not spelled out if one of its facts fails alone.
    """
    from cogsweeper.proof.arguments.one_fact import failing_claims

    if not isinstance(fact, Combination):
        return failing_claims(fact, view)
    failing_alone = next((each for each in fact.facts if each.forced(view.known) is None), None)
    return failing_claims(failing_alone, view) if failing_alone else fact.contradiction(view)


@dataclass(frozen=True)
class Refutation(Argument):
    """A proof by contradiction: `square` is supposed the other way, and that fails.

    It also settles the squares that play the same part as `square` in all the cited facts.
    """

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
        consequences = self.branch.claims(view) if self.branch else [NoneFits(subjects=subjects)]
        refuted = Refuted(then=tuple(consequences), so=view.settled({self.square: settled[self.square]}))
        others = {square: mine for square, mine in settled.items() if square != self.square}
        if not others:
            return [refuted]
        return [refuted, Likewise(subjects=subjects, so=view.settled(others))]
