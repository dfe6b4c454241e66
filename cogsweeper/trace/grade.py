"""The judgement of a move and its reason, as `grade --json` prints it."""

from typing import Literal

from pydantic import computed_field

from cogsweeper.trace.record import PositionRecord
from cogsweeper.trace.result import Worded

TOTAL = "total"
"""How a reason cites the total of mines. It cites a clue by the name of its place."""


class Grade(Worded):
    """Whether a move is proven, and whether it follows from the reason that was given for it."""

    format: Literal[1] = 1
    square: str
    """The square of the move."""
    claim: Literal["safe", "mine"]
    """What the square was said to be."""
    because: list[str] | None = None
    """The clues that were cited, and perhaps `total`. Null when no reason was given."""
    verdict: Literal["proven", "unproven", "wrong", "undecided"]
    """Whether the move is `proven` on the whole position, `unproven` since the square could go either way, or `wrong`.
    It is `undecided` only if the work allowed ran out, or if it `assumes` a doubt."""
    follows: bool | None = None
    """Whether the move follows from what was cited, the rules and the right flags. Null with no reason."""
    spare: list[str] = []
    """If it follows: cited clues that can all be left out, after which no other can."""
    missing: list[str] = []
    """If it is proven but does not follow: the fewest clues to add."""
    against: list[str] = []
    """If it is wrong: the fewest clues that prove the opposite."""
    counterexample: list[str] | None = None
    """The mines of an arrangement that fits what was cited, or else everything, and has the square the other way."""
    near: list[str] = []
    """The squares of the counterexample that matter: the move's own, and those that the clues in question count."""
    unknowns: list[str] = []
    """Under rules that hide more than mines, the values that are true in the counterexample, such as `liar(C2)`."""
    near_unknowns: list[str] = []
    """Those of them on which the clues in question depend."""
    right_flags: list[str] = []
    """The flags that count as mines, since they are provably right or were to be trusted."""
    mine_probability: float | None = None
    """The square's exact chance of a mine, where that is known."""
    assumes: list[str] = []
    """The doubts about a screenshot that would have to be read rightly for the move to be proven or wrong."""
    complete: bool = True
    """False if the work allowed ran out. `spare` may then be too short, and `missing` or `against` too long."""
    text: str = ""
    """The grade in words."""
    position: PositionRecord | None = None
    """The board, so that `verify` can check the grade."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        """Whether the move is proven, and any reason that was given shows it."""
        return self.verdict == "proven" and (self.because is None or self.follows is True)
