"""What a verification has found so far, and the result that it ends with."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.trace.result import Result
from cogsweeper.verifier.rejection import RejectedError


class Verification(Result):
    """What the checker found."""

    format: Literal[1] = 1
    valid: bool
    """Whether it found no problem."""
    steps: int
    """How many steps it checked."""
    problems: list[str]
    """Each thing that is wrong, in words."""
    checked: list[str] = Field(default_factory=list)
    """What was checked besides the steps, such as `1 conflict`."""
    not_checked: list[str] = Field(default_factory=list)
    """What the trace says that was not checked."""
    notes: list[str] = Field(default_factory=list)

    def __str__(self) -> str:
        if not self.valid:
            return "\n".join([f"Rejected: {counted(len(self.problems), 'problem')}.", *self.problems])
        verified = [f"{counted(self.steps, 'step')}, each following from what it cites"] if self.steps else []
        verified += self.checked
        lines = [f"Verified: {'; '.join(verified)}." if verified else "Nothing to verify."]
        if self.not_checked:
            lines.append(f"Not checked: {listed(self.not_checked)}.")
        return "\n".join([*lines, *self.notes])


@dataclass
class Outcome:
    problems: list[str] = field(default_factory=list)
    steps: int = 0
    checked: Counter[str] = field(default_factory=Counter)
    """How many of each thing besides steps, by its noun."""
    skipped: Counter[str] = field(default_factory=Counter)
    """What was not checked. A key with `{}` is about that many steps or moves."""
    notes: list[str] = field(default_factory=list)
    _places: list[str] = field(default_factory=list)

    def complain(self, cause: str) -> None:
        """Record a problem, after the names of the places that the check is `within`."""
        self.problems.append(", ".join([*self._places, cause]))

    @contextmanager
    def within(self, place: str) -> Iterator[None]:
        """Complaints that are made inside start with this place, such as `game 2`."""
        self._places.append(place)
        try:
            yield
        finally:
            self._places.pop()

    @contextmanager
    def checking(self, thing: str, noun: str | None = None) -> Iterator[None]:
        """Turns a rejection inside into a complaint about `thing`. If the work runs out, that is said instead.

        If the check passes, it is counted as one more `noun`.
        """
        try:
            yield
        except (RejectedError, InputError) as fault:
            self.complain(f"{thing}: {fault}")
        except OverBudgetError:
            self.skipped[f"{thing}, on which the work ran out"] += 1
        else:
            if noun:
                self.checked[noun] += 1

    def result(self) -> Verification:
        """All that was found, in the form that users get."""
        return Verification(
            valid=not self.problems,
            steps=self.steps,
            problems=self.problems,
            checked=[counted(count, noun) for noun, count in self.checked.items()],
            not_checked=[what.replace("{}", counted(count, "step")) for what, count in self.skipped.items()],
            notes=list(dict.fromkeys(self.notes)),
        )
