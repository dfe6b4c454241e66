"""Shapes as rule files write them: a name, or a list of offsets."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from cogsweeper import limits
from cogsweeper.errors import nearest, quoted
from cogsweeper.rulebook.shelves import shelves

Offset = tuple[int, int]
Shape = str | tuple[Offset, ...]
SHAPE_NAMES = ("king", "sides", "corners", "hex", "block")
NAMED: dict[str, tuple[Offset, ...]] = {
    "king": ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)),
    "sides": ((0, -1), (-1, 0), (1, 0), (0, 1)),
    "corners": ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    "block": tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)),
}
LINE_NAMES = ("line", "row", "column")
SQUARE_NAMES = ("mine", "safe", "square")


def checked_offset(offset: Any, reach: int = limits.SHAPE_REACH) -> Offset:
    """A rule file's [dx, dy] as an offset. Raises ValueError if it is none, or goes further than `reach`."""
    if not isinstance(offset, list | tuple) or [type(part) for part in offset] != [int, int]:
        raise ValueError(f"{quoted(offset)} is no offset; write [dx, dy] with two whole numbers")
    if max(map(abs, offset)) > reach:
        raise ValueError(f"{quoted(list(offset))} reaches further than the limit of {reach}")
    return offset[0], offset[1]


def _checked_shape(value: object, names: tuple[str, ...]) -> Shape:
    """A shape as one of these `names`, or as distinct offsets. Raises ValueError if it is neither."""
    choices = f"a list of [dx, dy] offsets{' or one of ' if names else ''}{', '.join(names)}"
    if isinstance(value, str):
        if value in names:
            return value
        if value in shelves()["variants"]:
            raise ValueError(f"{quoted(value)} is a variant, not a shape; write `use: [{value}]`, or give {choices}.")
        raise ValueError(f"{quoted(value)} is no shape; give {choices}.{nearest(value, names)}")
    if not isinstance(value, list | tuple) or not value:
        raise ValueError(f"give {choices}")
    offsets = tuple(map(checked_offset, value))
    if len(offsets) > limits.SHAPE_SQUARES:
        raise ValueError(f"a shape may have at most {limits.SHAPE_SQUARES} squares")
    if len(set(offsets)) < len(offsets):
        raise ValueError("an offset is listed twice")
    return offsets


def _without_centre(shape: Shape) -> Shape:
    """The shape itself. Raises ValueError if it covers its own centre."""
    if has_centre(shape):
        raise ValueError("[0, 0] is the square itself, which is not its own neighbour")
    return shape


def has_centre(shape: Shape) -> bool:
    """Whether a shape covers the square that it is centred on."""
    return shape == "block" if isinstance(shape, str) else (0, 0) in shape


def is_joined(piece: tuple[Offset, ...], by: Shape) -> bool:
    """Whether a piece is connected by these steps. For `hex`, whose steps differ by row, any king's move will do."""
    import networkx as nx

    steps = NAMED.get(by, NAMED["king"]) if isinstance(by, str) else by
    graph: nx.Graph[Offset] = nx.Graph()
    graph.add_nodes_from(piece)
    graph.add_edges_from((a, b) for a in piece for b in piece if (b[0] - a[0], b[1] - a[1]) in steps)
    return nx.is_connected(graph)


def _straight(value: Any) -> Any:
    """For a number, the offsets of a straight piece of that length; anything else as it is."""
    if type(value) is not int:
        return value
    if not 0 < value <= limits.PIECE_SQUARES:
        raise ValueError(f"a piece has from 1 to {limits.PIECE_SQUARES} squares")
    return [(x, 0) for x in range(value)]


_Named = Literal["king", "sides", "corners", "hex", "block"]
_Lines = Literal["line", "row", "column"]
ShapeField = Annotated[_Named | tuple[Offset, ...], BeforeValidator(lambda value: _checked_shape(value, SHAPE_NAMES))]
Neighbourhood = Annotated[ShapeField, AfterValidator(_without_centre)]
Window = Annotated[
    _Named | _Lines | tuple[Offset, ...], BeforeValidator(lambda value: _checked_shape(value, SHAPE_NAMES + LINE_NAMES))
]
Places = Annotated[
    Literal["mine", "safe", "square", "board", "block"] | _Lines | tuple[Offset, ...],
    BeforeValidator(lambda value: _checked_shape(value, (*SQUARE_NAMES, *LINE_NAMES, "board", "block"))),
]
Piece = Annotated[
    tuple[Offset, ...],
    Field(max_length=limits.PIECE_SQUARES),
    BeforeValidator(
        lambda value: _checked_shape(_straight(value), ()), json_schema_input_type=int | tuple[Offset, ...]
    ),
]
