"""The steps of a proof, the sentences that tell them, and the one scale of their difficulty."""

from collections.abc import Iterable
from typing import Literal

from pydantic import computed_field

from cogsweeper.trace.claims.claim import AnyClaim
from cogsweeper.trace.result import Result

DIFFICULTIES = ("easy", "medium", "hard", "expert")
"""The names of difficulties 1 to 4."""


class SquareSet(Result):
    """Squares that a sentence speaks of, with how many mines it says that they hold."""

    squares: list[str]
    counts: list[int]
    """The numbers of mines that they may hold: `[0, 1]` is at most one, and `[0]` is all safe."""
    minus: list[str] = []
    """When two sets are compared, `counts` are the mines in `squares` less the mines in these."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def label(self) -> str:
        """A few characters to write on a box: `2`, `≤1`, `≥2`, `1-2`, `0/2`; between two sets, `=` or `+1`."""
        if not self.counts:
            return ""
        least = self.counts[0]
        most = self.counts[-1]
        if self.minus:
            if least == most:
                return f"{least:+}" if least else "="
            return f"≥{least:+}" if most == len(self.squares) else f"≤{most:+}"
        has_gaps = most - least >= len(self.counts)
        if least == most or has_gaps:
            return "/".join(map(str, self.counts))
        if most == len(self.squares):
            return f"≥{least}"
        return f"{least}-{most}" if least else f"≤{most}"


class Sentence(Result):
    """One small fact. It follows from its `clues`, the step's rules and earlier steps, and the sentences in force.

    A supposition is in force from its own sentence until the depth falls below its own, or the next one at that depth.
    """

    text: str
    role: Literal["rule", "assumption", "fact", "suppose", "contradiction"] = "fact"
    """The part that it plays in the argument."""
    depth: int = 0
    """How many suppositions are in force."""
    clues: list[str] = []
    """The clues that this sentence uses."""
    uses_total: bool = False
    sets: list[SquareSet] = []
    """What it says about sets of squares."""


class Step(Result):
    """One conclusion, which follows from what it cites and from which squares are uncovered."""

    id: int
    """Its number, by which later steps cite it."""
    kind: str
    """The deduction or the kind of argument."""
    pattern: str | None = None
    """What players call it, if it has a name."""
    safe: list[str] = []
    """The squares that it proves safe."""
    mines: list[str] = []
    """The squares that it proves to be mines."""
    chosen: list[str] = []
    """The values that it proves a variant's unknowns to have, such as `liar(C2)` or `number(A)=3`."""
    excluded: list[str] = []
    """Those that it proves them not to have."""
    confirms: list[str] = []
    """Squares in doubt that were read as uncovered, and that it proves to be safe, or mines, as they were read."""
    assumes: list[str] = []
    """The doubts that it rests on, through earlier steps too. Its squares are certain only if there are none."""
    clues: list[str] = []
    """The places of the clues that it cites."""
    after: list[int] = []
    """The ids of the earlier steps whose conclusions it uses."""
    uses_total: bool = False
    """Whether it uses the total of mines."""
    rules: list[str] = []
    """The variants whose rules it uses."""
    text: str = ""
    """The step in words."""
    sentences: list[Sentence] = []
    """The text in pieces, less the pattern's name. Traces stored by the first release have none."""
    argument: tuple[AnyClaim, ...] = ()
    """What the sentences say, as data. Traces stored before there were claims have none."""
    edition: str = ""
    """The language and version of the sentences that the argument was worded with."""
    placements: int = 0
    """In how many places it applies a rule about the mines."""
    shared: list[str] = []
    """The covered squares that the cited facts have in common."""
    run: int | None = None
    """The id of the first step, when a compound pattern names several."""

    @property
    def is_routine(self) -> bool:
        """Whether it takes one clue and nothing else, and is no part of a larger pattern."""
        return self.run is None and self.fact_count == len(self.clues) == 1

    @property
    def fact_count(self) -> int:
        """How much it combines: clues, placements of rules, and the total."""
        return len(self.clues) + self.placements + self.uses_total

    @computed_field  # type: ignore[prop-decorator]
    @property
    def difficulty(self) -> int:
        """1 for one fact, 2 for two, 3 for three or four, 4 for more or for cases within a supposition."""
        if self.fact_count > 4 or any(sentence.depth > 1 for sentence in self.sentences):
            return 4
        return min(max(self.fact_count, 1), 3)


def hardest(steps: Iterable[Step]) -> Step:
    """The most difficult of some steps; among equals, the last of those that combine most."""
    return max(steps, key=lambda step: (step.difficulty, step.fact_count, not step.is_routine, step.id))


def safe_by(steps: Iterable[Step]) -> list[str]:
    """The squares that the steps prove safe, whatever is in doubt."""
    return [square for step in steps if not step.assumes for square in step.safe]


def mines_by(steps: Iterable[Step]) -> list[str]:
    """The squares that the steps prove to be mines, whatever is in doubt."""
    return [square for step in steps if not step.assumes for square in step.mines]


def chosen_by(steps: Iterable[Step]) -> list[str]:
    """The values that the steps prove a variant's unknowns to have, whatever is in doubt."""
    return [option for step in steps if not step.assumes for option in step.chosen]


def difficulty_of(steps: Iterable[Step]) -> int:
    """The difficulty of the hardest of these steps, from 1 to 4. It is 1 if there are none."""
    return max((step.difficulty for step in steps), default=1)
