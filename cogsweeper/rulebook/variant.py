"""The vocabulary of variants: the board, what a clue means, and the rules that layouts obey."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, model_validator

from cogsweeper import limits
from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.base import Section, Text

Offset = tuple[int, int]
Shape = str | tuple[Offset, ...]
SHAPE_NAMES = ("king", "sides", "corners", "hex")
LINE_NAMES = ("line", "row", "column")


def _checked_shape(value: object, names: tuple[str, ...]) -> Shape:
    choices = f"a list of [dx, dy] offsets{' or one of ' if names else ''}{', '.join(names)}"
    if isinstance(value, str):
        if value not in names:
            raise ValueError(f"{quoted(value)} is no shape; give {choices}.{nearest(value, names)}")
        return value
    if not isinstance(value, list | tuple) or not value:
        raise ValueError(f"give {choices}")
    for offset in value:
        if not isinstance(offset, list | tuple) or [type(part) for part in offset] != [int, int]:
            raise ValueError(f"{quoted(offset)} is no offset; write [dx, dy] with two whole numbers")
        if max(map(abs, offset)) > limits.SHAPE_REACH:
            raise ValueError(f"{list(offset)} reaches further than the limit of {limits.SHAPE_REACH}")
    offsets = tuple((dx, dy) for dx, dy in value)
    if len(offsets) > limits.SHAPE_SQUARES:
        raise ValueError(f"a shape may have at most {limits.SHAPE_SQUARES} squares")
    if len(set(offsets)) < len(offsets):
        raise ValueError("an offset is listed twice")
    return offsets


def _without_centre(shape: Shape) -> Shape:
    if not isinstance(shape, str) and (0, 0) in shape:
        raise ValueError("[0, 0] is the square itself, which is not its own neighbour")
    return shape


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, int) else value


def _checked_totals(value: Any) -> Any:
    totals = _as_list(value)
    if totals == "share":
        return totals
    if not isinstance(totals, list | tuple) or any(type(total) is not int or total < 0 for total in totals):
        hint = nearest(value, ["share"]) if isinstance(value, str) else ""
        raise ValueError(f"give a list of mine counts such as [1, 2], or 'share'.{hint}")
    if not totals:
        raise ValueError("the list is empty, so no layout could satisfy this rule")
    return totals


ShapeName = Literal["king", "sides", "corners", "hex"]
Neighbourhood = Annotated[
    ShapeName | tuple[Offset, ...],
    BeforeValidator(lambda value: _checked_shape(value, SHAPE_NAMES)),
    AfterValidator(_without_centre),
]
Window = Annotated[
    ShapeName | Literal["line", "row", "column"] | tuple[Offset, ...],
    BeforeValidator(lambda value: _checked_shape(value, SHAPE_NAMES + LINE_NAMES)),
]
Piece = Annotated[
    tuple[Offset, ...],
    Field(max_length=limits.PIECE_SQUARES),
    BeforeValidator(lambda value: _checked_shape(value, ())),
]
Small = Annotated[StrictInt, Field(ge=-100, le=100)]
Wrap = Literal[False, True, "across", "down", "flat"]
Edge = Literal["top", "bottom", "left", "right"]


class BoardSpec(Section):
    wrap: Wrap = Field(
        False,
        description="true joins both pairs of edges, across or down one pair, "
        "and flat joins each row's end to the next row's start.",
    )
    say: Text | None = None


class Weight(Section):
    even: Small = 1
    odd: Small = 1


class ClueSpec(Section):
    over: Neighbourhood = Field("king", description="The squares that a clue looks at.")
    read: Literal["sum", "run_lengths", "run_count", "sight"] = "sum"
    weight: Weight = Field(default_factory=Weight, description="What a mine adds, by the colour of its square.")
    off_by: Annotated[tuple[Small, ...], Field(min_length=1, max_length=16)] = Field(
        (0,), description="The shown number is the true one plus one of these."
    )
    unsigned: bool = False
    transposed: bool = Field(False, description="A clue shows the number of the square with x and y swapped.")
    blind_to: tuple[Edge, ...] = Field((), description="Mines on these edges of the board are not counted.")
    say: Text | None = None

    @property
    def is_weighted(self) -> bool:
        return (self.weight.even, self.weight.odd) != (1, 1)

    @property
    def counts_mines(self) -> bool:
        """Whether a clue is simply the number of mines in the squares that it looks at."""
        return self.read == "sum" and not self.is_weighted and self.off_by == (0,)

    @property
    def zero_is_clear(self) -> bool:
        """Whether a shown 0 proves all that it looks at safe."""
        one_sign = self.weight.even * self.weight.odd > 0
        return self.read != "sight" and self.off_by == (0,) and one_sign


class CountSpec(Section):
    window: Window | None = Field(None, description="Holds for each placement, turned or mirrored.")
    around_mine: Neighbourhood | None = Field(None, description="Holds around each mine.")
    around_safe: Neighbourhood | None = Field(None, description="Holds around each safe square.")
    totals: Annotated[
        tuple[int, ...] | Literal["share"],
        BeforeValidator(_checked_totals, json_schema_input_type=int | list[int] | Literal["share"]),
    ] = Field(alias="is", description="The numbers of mines allowed there.")

    @model_validator(mode="after")
    def _is_meaningful(self) -> Self:
        if [self.window, self.around_mine, self.around_safe].count(None) != 2:
            raise ValueError("give exactly one of window, around_mine and around_safe")
        if self.totals == "share":
            if self.window not in LINE_NAMES:
                raise ValueError("'is: share' goes with a window of line, row or column")
        elif isinstance(self.window, tuple) and min(self.totals) > len(self.window):
            raise ValueError(
                f"no layout can satisfy this: the window has {len(self.window)} squares, "
                f"too few for {min(self.totals)} mines"
            )
        return self


class ConnectSpec(Section):
    what: Literal["mines", "safe"]
    by: Neighbourhood = "sides"
    to: Literal["edge"] | None = Field(None, description="Each group reaches the edge, instead of being one.")
    loops: bool = True


class RuleWords(Section):
    """Wording for the steps that this rule alone decides."""

    mines: Text | None = None
    safe: Text | None = None


class RuleSpec(Section):
    count: CountSpec | None = None
    connect: ConnectSpec | None = None
    tile: Piece | None = Field(None, description="The mines split into copies of this piece.")
    say: Text | None = Field(None, description="The rule in words; steps quote it.")
    words: RuleWords | None = None

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if [self.count, self.connect, self.tile].count(None) != 2:
            raise ValueError("each rule is exactly one of count, connect and tile")
        return self

    @property
    def quote(self) -> str:
        return (self.say or self._described()).strip().rstrip(".")

    def _described(self) -> str:
        if self.tile:
            return f"The mines split into pieces of {len(self.tile)} squares"
        if self.connect:
            kind = "mines" if self.connect.what == "mines" else "safe squares"
            claim = "all reach the edge" if self.connect.to else "form one group"
            return f"The {kind} {claim}{'' if self.connect.loops else ', with no loop'}"
        assert self.count is not None
        totals, window = self.count.totals, self.count.window
        amount = "an equal share of the" if totals == "share" else " or ".join(map(str, totals))
        if window is not None:
            return f"Each {window if window in LINE_NAMES else 'block'} holds {amount} mines"
        return f"Each {'mine' if self.count.around_mine else 'safe square'} has {amount} mines around it"


class VariantSpec(Section):
    """The part of a rule file that changes the game. Traces and logs carry it, so that they stand alone."""

    name: Annotated[str, Field(max_length=80)] = ""
    board: BoardSpec | None = None
    clue: ClueSpec | None = None
    rules: tuple[RuleSpec, ...] = Field((), max_length=limits.RULES_PER_FILE)

    @property
    def changes_game(self) -> bool:
        return bool(self.board or self.clue or self.rules)
