"""The `rules` section: the kinds of rule that a layout may have to obey."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from cogsweeper import limits
from cogsweeper.errors import nearest
from cogsweeper.rulebook.base import Section, Text
from cogsweeper.rulebook.clue_expressions import ClaimText
from cogsweeper.rulebook.shapes import (
    LINE_NAMES,
    SQUARE_NAMES,
    Neighbourhood,
    Piece,
    Places,
    ShapeField,
    Window,
    is_joined,
)
from cogsweeper.rulebook.unknowns import UnknownSpec


def _as_list(value: Any) -> Any:
    """A single number as a list of one; anything else as it is."""
    return [value] if isinstance(value, int) else value


def _checked_totals(value: Any) -> Any:
    """The `is` of a count, as a list of numbers or `share`. Raises ValueError if it is neither."""
    totals = _as_list(value)
    if totals == "share":
        return totals
    if not isinstance(totals, list | tuple) or any(type(total) is not int or total < 0 for total in totals):
        hint = nearest(value, ["share"]) if isinstance(value, str) else ""
        raise ValueError(f"give a list of mine counts such as [1, 2], or 'share'.{hint}")
    if not totals:
        raise ValueError("the list is empty, so no layout could satisfy this rule")
    return totals


class CountSpec(Section):
    window: Window | None = Field(
        None,
        description="Count in each placement of this shape that lies wholly on the board, turned or mirrored; or "
        "in each `row`, `column` or `line`.",
    )
    around_mine: Neighbourhood | None = Field(None, description="Count in this shape round each mine.")
    around_safe: Neighbourhood | None = Field(None, description="Count in this shape round each safe square.")
    totals: Annotated[
        tuple[int, ...] | Literal["share"],
        BeforeValidator(_checked_totals, json_schema_input_type=int | list[int] | Literal["share"]),
    ] = Field(
        alias="is",
        description="The numbers of mines that are allowed there. For rows or columns, `share` means equally many "
        "in each.",
    )

    @model_validator(mode="after")
    def _is_meaningful(self) -> Self:
        """Refuses a count that has no place or several, or that its window could never meet."""
        places = (self.window, self.around_mine, self.around_safe)
        if sum(place is not None for place in places) != 1:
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
    what: Literal["mines", "safe"] = Field(description="The squares that must form one group.")
    by: Neighbourhood = Field("sides", description="The shape that joins the squares of a group.")
    to: Literal["edge"] | None = Field(None, description="Each group reaches the edge, and there may be several.")
    loops: bool = Field(True, description="Whether the group may hold a loop.")


class GroupsSpec(Section):
    what: Literal["mines", "safe"] = Field("mines", description="The squares that form the groups.")
    by: Neighbourhood = Field("sides", description="The shape that joins the squares of a group.")
    size: Annotated[
        tuple[Annotated[StrictInt, Field(ge=1, le=limits.GROUP_SQUARES)], ...],
        BeforeValidator(_as_list, json_schema_input_type=int | list[int]),
    ] = Field((), description="Each group has one of these sizes.")
    shapes: tuple[Piece, ...] = Field(
        (), max_length=64, description="Each group is one of these pieces, turned or mirrored."
    )
    fleet: tuple[Piece, ...] = Field((), max_length=64, description="The groups are exactly these pieces.")

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        """Refuses any but one of `size`, `shapes` and `fleet`, and a piece that does not hang together."""
        if sum(map(bool, (self.size, self.shapes, self.fleet))) != 1:
            raise ValueError("give exactly one of size, shapes and fleet")
        for piece in (*self.shapes, *self.fleet):
            if not is_joined(piece, self.by):
                raise ValueError(f"the piece {[list(offset) for offset in piece]} is not one group; see `by`")
        return self


class RuleWords(Section):
    """Wording for the steps that this rule alone decides."""

    mines: Text | None = Field(None, description="The sentence for a step that proves mines.")
    safe: Text | None = Field(None, description="The sentence for a step that proves safe squares.")


class RuleSpec(Section):
    each: Places | None = Field(
        None,
        description="Where `holds` must be true: at each `mine`, `safe` square or `square`; in each `row`, "
        "`column` or `line` (both); in each placement of a `block` or a list of offsets, turned or "
        "mirrored; or once, for the `board`.",
    )
    where: ClaimText | None = Field(None, description="With `each`: a condition that picks the places.")
    holds: ClaimText | None = Field(None, description="With `each`: the condition that is true at each place.")
    over: ShapeField = Field("king", description="With `each`: the shape that `around` means at a square.")
    by: Neighbourhood = Field("sides", description="With `each`: the shape that joins the squares of a group.")
    turned: Literal["any", "all", False] | None = Field(
        None,
        description="With `each`: the condition holds in `any`, or in `all`, of the turns and mirror images of "
        "its directions. With `false`, not even the offsets after `each` are turned, and `window` "
        "keeps their order.",
    )
    count: CountSpec | None = Field(None, description="How many mines lie in some places.")
    connect: ConnectSpec | None = Field(None, description="The mines, or the safe squares, are connected.")
    groups: GroupsSpec | None = Field(None, description="The sizes or shapes of the groups.")
    tile: Piece | None = Field(None, description="The mines split into copies of this piece, which may touch.")
    say: Text | None = Field(None, description="The rule in words, which steps quote.")
    words: RuleWords | None = Field(None, description="Sentences for the steps that this rule alone decides.")

    @model_validator(mode="before")
    @classmethod
    def _is_no_name(cls, value: Any) -> Any:
        """Refuses a variant's name where a rule should be written out, and says what to write instead."""
        if isinstance(value, str):
            raise ValueError(f"`rules` holds rules written out; to play by another file's, write `use: [{value[:80]}]`")
        return value

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        """Refuses a rule of no kind or of several, and keys that do not go with its kind."""
        kinds = sum(kind is not None for kind in (self.each, self.count, self.connect, self.groups, self.tile))
        if kinds != 1:
            advice = "start the next with a dash" if kinds else "if this belongs to the rule above, remove its dash"
            raise ValueError(f"each rule is exactly one of each, count, connect, groups and tile; {advice}")
        if self.each and not self.holds:
            raise ValueError("`each` needs `holds`, the condition that is true there")
        for key in ("where", "holds", "over", "by", "turned"):
            if not self.each and getattr(self, key) != RuleSpec.model_fields[key].default:
                raise ValueError(f"`{key}` belongs here only beside `each`; is it indented too little?")
        if self.over != "king" and self.each not in SQUARE_NAMES:
            raise ValueError("`over` goes with `each: mine`, `safe` or `square`")
        return self

    @property
    def centre(self) -> Literal["mine", "safe", "square"]:
        """Which squares it applies at, if it applies square by square: each mine, each safe one, or all."""
        counts_round_safe = self.count is not None and self.count.around_safe is not None
        groups_safe = self.groups is not None and self.groups.what == "safe"
        if self.each == "safe" or counts_round_safe or groups_safe:
            return "safe"
        return "square" if self.each == "square" else "mine"

    @property
    def piece_size(self) -> int | None:
        """The size of the pieces or groups, where the rule gives them all one."""
        if self.groups is None:
            return len(self.tile) if self.tile else None
        sizes = {*self.groups.size, *map(len, self.groups.shapes)}
        return sizes.pop() if len(sizes) == 1 else None


class Declaration(RuleSpec):
    """The rule that comes with an unknown: it has just one value, and exists only where its owner does."""

    name: str
    unknown: UnknownSpec

    @classmethod
    def of(cls, name: str, unknown: UnknownSpec) -> "Declaration":
        return cls(each="board", holds="true", say=unknown.say, name=name, unknown=unknown)
