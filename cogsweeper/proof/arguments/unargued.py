"""The two kinds of step that give no argument."""

from dataclasses import dataclass

from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.argument import Argument
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.arguments import Searched, Trusted
from cogsweeper.trace.claims.claim import Claim


@dataclass(frozen=True)
class BySearch(Argument):
    """The last resort: what the solver has proven from these facts, with no argument."""

    cited: list[Fact]

    @property
    def kind(self) -> str:
        return "search"

    @property
    def facts(self) -> list[Fact]:
        return self.cited

    def claims(self, view: View, settled: Known) -> list[Claim]:
        return [Searched(subjects=view.subjects(self.cited), so=view.settled(settled))]


class OnTrust(Argument):
    """The flags, when the user has asked for them to be taken as mines."""

    @property
    def kind(self) -> str:
        return "trusted"

    @property
    def facts(self) -> list[Fact]:
        return []

    def claims(self, view: View, settled: Known) -> list[Claim]:
        return [Trusted(so=view.settled(settled))]
