"""The `guessing` section of a rule file: the metrics that rank guesses, and how far to search."""

import math
import re
from functools import lru_cache
from typing import Annotated

from pydantic import Field, field_validator

from cogsweeper import limits
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.expressions import ARITHMETIC, ExpressionError, Function, Vocabulary

PLAIN_MEASURES = (
    "risk",
    "local_risk",
    "clues",
    "neighbours",
    "column",
    "row",
    "covered",
    "mines_left",
    "entropy",
    "dice",
)
"""What can be read off the position as it stands."""
LOOKAHEAD_MEASURES = (
    "relief",
    "corner_relief",
    "progress",
    "freed",
    "opening",
    "numbers",
    "information",
    "next_risk",
    "second_risk",
    "outlook",
)
"""What takes a count for each number that the square could show."""
TRAITS = (
    *("survival", "uncertainty", "doubtful", "hidden_mines", "interior", "density", "spare", "corners", "edges"),
    *("free", "reach", "tightness", "any_opening", "best_opening", "spread", "leverage"),
    *("frontier_risk", "frontier_risk_2", "dead", "cramped", "crowding"),
    *("guess_risk", "guess_risk_2", "guess_risk_3", "guess_cost", "guess_cost_2"),
    *("regions", "walled_risk", "inland_risk", "lit_risk"),
    *("pairs", "pairs_squared", "likeliest_pair", "fixed_pairs", "groups"),
)
"""What can be read off a later position, one that the guess leads to. The order is that of the kernel's values."""

_LEAST_FOR_LOG = 1e-12  # So that the logarithm of a chance of 0 is merely very low.
METRICS = Vocabulary(
    dict.fromkeys((*PLAIN_MEASURES, *LOOKAHEAD_MEASURES, *TRAITS), "number"),
    {**ARITHMETIC, "log": Function(("number",), "number", lambda value: math.log(max(value, _LEAST_FOR_LOG)))},
)
Weight = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]


@lru_cache(maxsize=256)
def names_in(value: str) -> frozenset[str]:
    """The measures and traits that a metric's value names."""
    return frozenset(re.findall(r"\w+", value)).intersection(METRICS.names)


class MetricSpec(Section):
    """One term of a guess's score. Keys left out are kept from an earlier metric of the same name."""

    name: Name = Field(description="Keys that are left out are kept from an earlier metric of this name.")
    value: Text | None = Field(
        None, description="An expression over a square's measures, or a later position's traits."
    )
    weight: Weight = Field(1.0, description="What the value is multiplied by.")
    say: Text | None = Field(None, description="Why a square that gains by it is better, as in 'it is safer'.")

    @field_validator("value")
    @classmethod
    def _is_a_number(cls, value: str | None) -> str | None:
        """Refuses a value that is no number, or that mixes measures of a square with later traits."""
        if value is not None:
            METRICS.parse(value, "number")
            traits = names_in(value).intersection(TRAITS)
            measures = names_in(value).difference(TRAITS)
            if traits and measures:
                cause = f"{min(measures)} is a measure of the square, and {min(traits)} a trait of a later position"
                raise ExpressionError(f"{cause}; give each a metric of its own")
            if traits and re.search("[\"']", value):
                raise ExpressionError("a metric of later positions cannot hold text")
        return value

    @property
    def reads(self) -> frozenset[str]:
        """The measures or traits that its value is made from."""
        return names_in(self.value or "")

    @property
    def is_of_later_positions(self) -> bool:
        return not self.reads.isdisjoint(TRAITS)


class GuessingSpec(Section):
    """The defaults are blind guessing; the built-in file `guessing` sets every key."""

    metrics: tuple[MetricSpec, ...] = Field(
        (), max_length=limits.GUESS_METRICS, description="The terms of a guess's score."
    )
    shortlist: int = Field(12, ge=1, le=200, description="How many promising squares are looked ahead from.")
    margin: float = Field(0.15, ge=0, le=1, description="How far below the best rough score one of those may be.")
    finalists: int = Field(
        1,
        ge=1,
        le=200,
        description="How many of the best have their lines of play followed. 1 follows none, which is much quicker.",
    )
    close_call: float = Field(0.07, ge=0, le=1, description="By what share a finalist may be behind.")
    follow_from: int = Field(20, ge=0, description="Lines are followed once this many squares are uncovered.")
    line_chance: float = Field(0.02, gt=0, le=1, description="A line of play is followed while it is this likely.")
    line_breadth: int = Field(1, ge=1, le=8, description="How many squares a guess within a line is chosen from.")
    line_routine: float = Field(
        0,
        ge=0,
        le=100,
        description="A line goes on while its chance is at least `line_chance * (1 + line_routine * free)`.",
    )
    fifty_fifties: bool = Field(False, description="Play at once a square that is a mine only in a 50/50.")
    solve_layouts: int = Field(
        0, ge=0, le=limits.ENDGAME_LAYOUTS, description="Search every line of play up to this many layouts."
    )
    search_layouts: int = Field(
        0, ge=0, le=limits.ENDGAME_LAYOUTS, description="Play the best candidates out on up to this many layouts."
    )
    search_squares: int = Field(8, ge=1, le=200, description="How many candidates are played out.")
    search_breadth: int = Field(1, ge=1, le=200, description="How many squares each later guess then tries.")
    first_zero: Weight = Field(1.0, description="The first probe's weight on log(chance of a zero).")
    first_area: Weight = Field(0.0, description="The first probe's weight on log(squares that a zero opens).")
    first_inset: int = Field(3, ge=0, le=20, description="How far in from the corner the first probe may be.")
