"""The `board` section: joined edges, layers, or any tiling."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, StrictInt, model_validator

from cogsweeper import limits
from cogsweeper.errors import quoted
from cogsweeper.rulebook.base import Section, Text
from cogsweeper.rulebook.shapes import Offset, checked_offset

Wrap = Literal[False, True, "across", "down", "flat"]
Point = tuple[float, float]
_Point = tuple[FiniteFloat, FiniteFloat]
_Side = Annotated[StrictInt, Field(ge=1, le=limits.BOARD_SIDE)]


def _checked_name(name: Any) -> Any:
    """A square's name in capitals. Raises ValueError if it is no such name."""
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z]{1,3}[1-9][0-9]{0,3}", name):
        raise ValueError(f"{quoted(name)} is not the name of a square; write a column and a row, as in C4")
    return name.upper()


def _checked_neighbour(value: Any) -> Any:
    """A neighbour as a square's name or an offset. Raises ValueError if it is neither."""
    return _checked_name(value) if isinstance(value, str) else checked_offset(value, limits.BOARD_SIDE)


class SquareSpec(Section):
    touches: tuple[Annotated[str | Offset, BeforeValidator(_checked_neighbour)], ...] = Field(
        max_length=limits.TILE_NEIGHBOURS, description="Its neighbours, by name or offset, in order round it."
    )
    outline: tuple[_Point, ...] | None = Field(
        None, min_length=3, max_length=limits.OUTLINE_POINTS, description="Its corners, for drawing."
    )


class BoardSpec(Section):
    wrap: Wrap = Field(
        False,
        description="`true` joins both pairs of edges, `across` or `down` joins one pair, and `flat` joins each "
        "row's end to the next row's start.",
    )
    squares: dict[Annotated[str, BeforeValidator(_checked_name)], SquareSpec] | None = Field(
        None,
        min_length=1,
        description="Any tiling. Each square is named for its place in the board text, where `~` is a place with "
        "no square.",
    )
    repeat: _Point | None = Field(
        None, description="The squares repeat over a board of any size, each copy drawn this far across and down."
    )
    layer: tuple[_Side, _Side] | None = Field(
        None,
        description="The width and height of one layer. Layers side by side make 3D, and rows of them 4D. `king` "
        "and `sides` reach into the next layers.",
    )
    say: Text | None = Field(None, description="The board in words, which steps quote.")

    @model_validator(mode="after")
    def _is_one_board(self) -> Self:
        """Refuses keys that do not go together, and outlines for only some of the squares."""
        if self.squares and self.layer:
            raise ValueError("give squares or layer, not both")
        if self.repeat and not self.squares:
            raise ValueError("repeat needs the squares that are repeated")
        if len({square.outline is None for square in (self.squares or {}).values()}) > 1:
            raise ValueError("give every square an outline, or none")
        return self

    @property
    def is_tiled(self) -> bool:
        """Whether it says which squares touch, by a tiling or by layers."""
        return bool(self.squares or self.layer)
