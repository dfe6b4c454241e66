"""The `unknowns` section: what a variant hides besides the mines, such as a liar in each row or a letter's number."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from cogsweeper import limits
from cogsweeper.errors import quoted
from cogsweeper.rulebook.base import Section, Text
from cogsweeper.rulebook.expressions import ARITHMETIC, Function, Vocabulary
from cogsweeper.rulebook.shapes import Neighbourhood

DIRECTIONS = "directions"
WORD_GAPS = {"place", "value"}
Owner = Literal["board", "row", "column", "square", "mine", "safe", "clue", "letter", "direction"]
"""What has an unknown of its own. Any safe square may come to show a clue, so `clue` is the same as `safe`."""


def whole_numbers(*ends: float) -> tuple[int, ...]:
    """The expression language's `range`: as Python's, from a start or from 0 up to just below an end."""
    if len(ends) > 3 or 0 in ends[2:]:
        raise ValueError("range() takes an end, or a start and an end, and then perhaps a step that is not 0")
    if any(end % 1 for end in ends):
        raise ValueError("range() takes whole numbers; // divides and drops the remainder")
    numbers = range(*map(int, ends))
    # A slice, since len() fails on a range that is longer than a machine word can count.
    if numbers[limits.RANGE_LENGTH :]:
        raise ValueError(f"a range may hold at most {limits.RANGE_LENGTH:,} numbers")
    return tuple(numbers)


RANGE = Function(("number",), "list", whole_numbers, repeats=True, about="A range of numbers, as in Python.")
_VALUE_LISTS = Vocabulary({"width": "number", "height": "number"}, {**ARITHMETIC, "range": RANGE})


def _checked_values(values: Any) -> Any:
    """An unknown's `values`. Raises ValueError unless they are numbers, a range or directions."""
    if isinstance(values, str):
        if values != DIRECTIONS:
            _VALUE_LISTS.parse(values, "list")
        return values
    if not isinstance(values, list | tuple) or any(type(value) is not int for value in values):
        raise ValueError(f"give whole numbers such as [1, 2], a range such as range(9), or {quoted(DIRECTIONS)}")
    _require_usable(values)
    return values


def _require_usable(values: list[int] | tuple[int, ...]) -> None:
    """Raises ValueError if an unknown's values are none, too many, or not all different."""
    if len(set(values)) < len(values):
        raise ValueError("a value is listed twice")
    if not 1 <= len(values) <= limits.UNKNOWN_VALUES:
        raise ValueError(f"an unknown has from 1 to {limits.UNKNOWN_VALUES} values, but this has {len(values)}")


class UnknownWords(Section):
    """How a step says that an unknown has a value, or has not. The gaps are `{place}` and `{value}`."""

    is_: Text = Field(alias="is")
    is_not: Text


class UnknownSpec(Section):
    each: Owner = Field(
        "board",
        description="What has such an unknown of its own. `safe` and `clue` are the same, and `letter` is each of "
        "the clues' `symbols`.",
    )
    values: (
        Annotated[
            tuple[StrictInt, ...] | Text, BeforeValidator(_checked_values, json_schema_input_type=list[int] | str)
        ]
        | None
    ) = Field(
        None,
        description="A list of numbers; a range, which may use `width` and `height`; or `directions`. Without it, "
        "the unknown is true or false.",
    )
    over: Neighbourhood = Field("king", description="The shape whose directions are meant.")
    in_total: bool = Field(
        False,
        description="With `each: mine`: where it is true, the square holds one more mine. Clues, `mines()` and "
        "the total count that one too. All else asks only whether a square is mined.",
    )
    say: Text | None = Field(None, description="What it is, in words, which steps quote.")
    words: UnknownWords | None = Field(
        None, description="How steps say that it `is` or `is_not` so, with the gaps `{place}` and `{value}`."
    )

    @model_validator(mode="after")
    def _is_meaningful(self) -> Self:
        if self.in_total and (self.each != "mine" or self.values is not None):
            raise ValueError("`in_total` goes with `each: mine` and no `values`, as it stands for one further mine")
        return self

    @property
    def is_direction(self) -> bool:
        """Whether its values are directions, and not numbers or just true and false."""
        return self.values == DIRECTIONS

    def numbers(self, width: int, height: int) -> tuple[int, ...]:
        """The numbers that it may be on a board of this size. Raises ValueError if they are none, or too many."""
        if not isinstance(self.values, str):
            return self.values or ()
        listed = _VALUE_LISTS.parse(self.values).evaluate({"width": width, "height": height})
        numbers = tuple(map(int, listed))
        _require_usable(numbers)
        return numbers
