"""The `clue` and `clues` sections: what a kind of clue looks at, and what it shows."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, ValidatorFunctionWrapHandler, field_validator, model_validator

from cogsweeper import limits
from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook import clue_expressions
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.shapes import LINE_NAMES, Neighbourhood, ShapeField, has_centre
from cogsweeper.rulebook.shelves import shelves

Small = Annotated[StrictInt, Field(ge=-100, le=100)]
Edge = Literal["top", "bottom", "left", "right"]
KIND_NAME = r"[A-Za-z][A-Za-z0-9-]{0,23}"
SYMBOL = r"(?:[^\W\d_]|[<>^←-⇿⬀-⬍]){1,4}"
"""Letters of any script, and arrows."""
REGION_KIND = "region"
"""The kind that a clue in the margin or on a region has unless it names another. Left undefined, it counts mines."""
_LONGEST_RING = 12  # The most offsets round which a clue may read runs.


class Weight(Section):
    even: Small = 1
    odd: Small = 1

    def times(self, other: "Weight") -> "Weight":
        """Both weights at once, as when mines on shaded squares count double and also count against the others."""
        return Weight.model_construct(even=self.even * other.even, odd=self.odd * other.odd)


def _listed(value: Any) -> Any:
    """A single value as a list of one; a list as it is."""
    return value if isinstance(value, list | tuple) else [value]


def _checked_symbols(value: Any) -> Any:
    """A clue's `symbols` as a list. Raises ValueError unless they are different letters or arrows."""
    symbols = list("".join(value.split())) if isinstance(value, str) else value
    if not isinstance(symbols, list | tuple):
        raise ValueError("give the symbols in a row, as in ABC, or as a list")
    for symbol in symbols:
        if not isinstance(symbol, str) or not re.fullmatch(SYMBOL, symbol):
            raise ValueError(f"{quoted(symbol)} will not do as a symbol; use up to four letters or arrows")
    if len({symbol.upper() for symbol in symbols}) < len(symbols):
        raise ValueError("a symbol is listed twice, in one letter case or the other")
    return symbols


class ClueSpec(Section):
    over: ShapeField = Field("king", description="The shape that a clue looks at. Expressions call it `around`.")
    value: Annotated[
        tuple[clue_expressions.ValueText, ...], BeforeValidator(_listed, json_schema_input_type=str | list[str])
    ] = Field(
        (),
        max_length=8,
        description="What it shows: an expression that gives a number or a list, by default `mines(around)`. Of "
        'several expressions it shows any one, so `[a, b]` is either of two, and `"[a, b]"` in quotes '
        "is both.",
    )
    holds: clue_expressions.ClaimText | None = Field(
        None, description="A condition that is also true wherever such a clue stands."
    )
    fits: clue_expressions.ClaimText | None = Field(
        None,
        description="A condition that says when the number `shown` may stand for the true `value`. By default "
        "they are equal. A deal tries the numbers within 9 of the value. In a list without `symbols` "
        "it is about one of the numbers. A sorted list may have at most five.",
    )
    symbols: Annotated[tuple[str, ...], BeforeValidator(_checked_symbols, json_schema_input_type=str | list[str])] = (
        Field(
            (),
            max_length=limits.UNKNOWN_VALUES,
            description="The letters or arrows that it shows in place of 0, 1, 2 and so on, as in `ABC`. Board text "
            "writes one in brackets, as in `(A)`, and `shown` is its index.",
        )
    )
    read: Literal["sum", "run_lengths", "run_count", "sight"] = Field(
        "sum",
        description="Shorthand for a value. `run_lengths` is `sorted(runs(around))`, `run_count` is "
        "`run_count(around)`, and `sight` is `1 + sight(up, down, left, right)`, or looks in the "
        "directions of `over`.",
    )
    weight: Weight | Text = Field(
        default_factory=Weight.model_construct,
        description="What a mine adds to `mines()`, as in `{even: 1, odd: 2}`, each from -100 to 100. Without "
        "`value` it may be an expression from 0 to 100 in the mine's `x` and `y`, its offset `dx` and "
        "`dy`, `clue_x`, `clue_y`, `width` and `height`.",
    )
    off_by: Annotated[tuple[Small, ...], Field(min_length=1, max_length=16)] = Field(
        (0,), description="The shown number is the true one plus one of these. In a list, one number is off."
    )
    unsigned: bool = Field(False, description="A negative value is shown without its sign.")
    transposed: bool = Field(False, description="A clue shows the number of the square with x and y swapped.")
    blind_to: tuple[Edge, ...] = Field((), description="Mines on these edges of the board are not counted.")
    covered: bool = Field(False, description="A clue's own square stays covered, and may be a mine.")
    by: Neighbourhood = Field("sides", description="The shape that joins the squares of a group.")
    drawn: Annotated[str, Field(max_length=12)] = Field(
        "#",
        description="How pages and proofs write it, with `#` for the number. By default a named kind bears the "
        "start of its name, as in `3W`.",
    )
    say: Text | None = Field(
        None,
        description="The rule in words, which steps quote. Without it, a description is worked out from the other "
        "keys.",
    )

    @field_validator("weight", mode="wrap")
    @classmethod
    def _one_form(cls, value: Any, _: ValidatorFunctionWrapHandler) -> Any:
        """Read a weight as an expression if it is text, and else as a `Weight`.

        Left to pydantic, a faulty weight would get an error for each of the two forms.
        """
        return clue_expressions.checked_weight(value) if isinstance(value, str) else Weight.model_validate(value)

    @model_validator(mode="after")
    def _is_meaningful(self) -> Self:
        if "#" not in self.drawn:
            raise ValueError(f"drawn needs a # where the number goes, but it is {quoted(self.drawn)}")
        return self

    @property
    def is_weighted(self) -> bool:
        return isinstance(self.weight, str) or (self.weight.even, self.weight.odd) != (1, 1)

    @property
    def has_formulas(self) -> bool:
        """Whether any of its keys is an expression, which only its own `say` can put into words."""
        return self.has_expressions or isinstance(self.weight, str)

    @property
    def counts_mines(self) -> bool:
        """Whether a clue is simply the number of mines in the squares that it looks at."""
        return self.adds_up and not self.is_weighted and self.off_by == (0,)

    @property
    def adds_up(self) -> bool:
        """Whether its true value is a sum over the squares that it looks at, and says all that the clue does."""
        return self.read == "sum" and not (self.has_expressions or self.symbols)

    @property
    def has_expressions(self) -> bool:
        return bool(self.value or self.holds or self.fits)

    @property
    def sees_neighbours(self) -> bool:
        """Whether the squares that a clue looks at are just its square's neighbours."""
        return not (self.transposed or self.blind_to or isinstance(self.weight, str) or has_centre(self.over))

    @property
    def zero_is_clear(self) -> bool:
        """Whether a shown 0 proves all that it looks at safe."""
        if self.covered or self.fits or self.symbols or self.read == "sight" or self.off_by != (0,):
            return False
        mines_never_cancel = isinstance(self.weight, str) or self.weight.even * self.weight.odd > 0
        return mines_never_cancel and all(map(clue_expressions.is_zero_only_when_clear, self.value))

    @property
    def shows_lists(self) -> bool:
        """Whether a clue may show several numbers."""
        return self.read == "run_lengths" or any(map(clue_expressions.is_list, self.value))

    @property
    def is_unordered(self) -> bool:
        """Whether it shows a list of numbers whose order says nothing."""
        return self.read == "run_lengths" or (
            bool(self.value) and all(map(clue_expressions.is_sorted_list, self.value))
        )

    def indices_of(self, shown: Sequence[str]) -> tuple[int, ...]:
        """The index of each of these among its `symbols`, in either letter case; nothing if one is not among them."""
        own = [symbol.upper() for symbol in self.symbols]
        written = [symbol.upper() for symbol in shown]
        return tuple(map(own.index, written)) if set(written) <= set(own) else ()

    def clashes(self) -> dict[str, str]:
        """The keys that are set but cannot be combined with another key, each with that other."""
        read = f"read: {self.read}"
        found = {}
        if self.value and self.read != "sum":
            found["value"] = read
        if self.is_weighted and self.read != "sum":
            found["weight"] = read
        is_long = not isinstance(self.over, str) and len(self.over) > _LONGEST_RING
        if (self.read == "sight" and self.over == "hex") or (self.read.startswith("run") and is_long):
            found["over"] = read
        if isinstance(self.weight, str) and self.value:
            found["weight"] = "value"
        return found


class KindSpec(ClueSpec):
    """A further kind of clue, which has a name."""

    like: Name | None = Field(None, description="A built-in variant, by name or code, whose clue gives the other keys.")
    at: Literal["safe", "mine", "row", "column", "line"] | None = Field(
        None,
        description="Where `generate` puts such clues: on safe squares, on mines, or in the margin. "
        "By default that is `line` for the kind `region`, and `safe` for any other.",
    )

    @model_validator(mode="before")
    @classmethod
    def _with_built_in_keys(cls, value: Any) -> Any:
        """`like` is replaced by what it stands for, so that a trace or a puzzle that carries the kind stands alone."""
        keys = {"like": value} if isinstance(value, str) else value
        if not isinstance(keys, dict) or not isinstance(keys.get("like"), str):
            return keys
        own = {key: keys[key] for key in keys if key != "like"}
        inherited = _built_in_clue(keys["like"]).model_dump(exclude_unset=True)
        if own.keys() - {"at", "drawn"} or own.get("at") in LINE_NAMES:
            del inherited["say"]  # It would no longer be true.
        return inherited | own

    @property
    def is_in_margin(self) -> bool:
        return self.at in LINE_NAMES


def _built_in_clue(name: str) -> ClueSpec:
    """The clue of the built-in variant with this name or code. Raises ValueError unless that is all that it changes."""
    from cogsweeper.rulebook.library import built_in, built_in_by_code

    variants = shelves()["variants"]
    source = built_in(name.lower()) if name.lower() in variants else built_in_by_code(name)
    if source is None:
        raise ValueError(f"there is no built-in variant {quoted(name)}.{nearest(name, variants)}")
    file = source.file
    if file.clue is None or file.clue.over == "hex" or file.rules or file.unknowns:
        raise ValueError(f"{quoted(name)} is about the whole board, and is no kind of clue; write `use: [{file.name}]`")
    return file.clue
