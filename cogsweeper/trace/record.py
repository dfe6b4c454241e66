"""Positions to and from the form that traces store."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import field_serializer

from cogsweeper.board.cells import cell_text, parse_cell, parse_number
from cogsweeper.board.geometry import SIDES, GraphBoard, Grid, Region
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.result import Result


class ClueRecord(Result):
    """A clue that the rows do not show: on a square as it is, or with `squares`, on a region."""

    place: str
    shows: str
    squares: list[str] | None = None
    at: tuple[float, float] | None = None
    colour: str | None = None


class GraphRecord(Result):
    nodes: list[str]
    edges: list[tuple[int, int]]
    cells: list[str]
    directed: bool = False


class PositionRecord(Result):
    """A position with its rules written out, so that a trace can be checked with nothing else."""

    rows: list[str] = []
    """The rows, as board text."""
    graph: GraphRecord | None = None
    """In place of `rows`, a board that is a graph."""
    mines: int | None = None
    """The total of mines."""
    variants: list[VariantSpec] = []
    """The rules, written out."""
    trust_flags: bool = False
    crop: bool = False
    crop_sides: list[str] = []
    """The sides that are cut. Older traces name none, and mean all four."""
    clues: list[ClueRecord] = []
    """The clues that the rows do not show."""
    doubts: list[str] = []
    """The squares, sides and `total` that may have been misread."""

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec]) -> list[dict[str, Any]]:
        return [dump_variant(variant) for variant in variants]


def dump_variant(variant: VariantSpec) -> dict[str, Any]:
    """Only the keys that were written, since unset keys combine with other files and set ones clash."""
    return variant.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


def clue_records(position: Position) -> list[ClueRecord]:
    """The records of the position's clues that are no plain number on an uncovered square."""
    geometry = position.geometry
    records = []
    for place, number in sorted(position.posted.items()):
        record = ClueRecord(place=geometry.name(place), shows=cell_text(number))
        if place >= geometry.size:
            region = geometry.region(place)
            record.squares = list(map(geometry.name, region.squares))
            record.at = region.at
            record.colour = region.colour
        records.append(record)
    return records


def with_clues(position: Position, records: Iterable[ClueRecord]) -> Position:
    """The position with the clues of these records added, each on its square or its region."""
    find = position.geometry.find
    clues = []
    for record in records:
        where: str | Region = record.place
        if record.squares is not None:
            where = Region(record.place, tuple(map(find, record.squares)), record.at, record.colour)
        clues.append((where, parse_number(record.shows)))
    return position.with_clues(clues)


def record_of(position: Position) -> PositionRecord:
    """A position in the form that traces store, from which `position_of` makes it again."""
    geometry = position.geometry
    # A position is valid already, and the validator for its variants would be slow to build at each start.
    record = PositionRecord.model_construct(
        mines=position.total,
        variants=position.rules.variants,
        trust_flags=position.trust_flags,
        crop=position.is_cropped,
        crop_sides=list(position.cropped_sides),
        clues=clue_records(position),
        doubts=list(position.doubts),
    )
    if isinstance(geometry, Grid):
        record.rows = position.lines()
        record.clues = [clue for clue in record.clues if clue.squares is not None]
    else:
        directed = geometry.is_directed
        edges = [(a, b) for a in geometry.squares for b in geometry.neighbours(a) if directed or a < b]
        cells = list(map(cell_text, position.cells))
        record.graph = GraphRecord(nodes=geometry.name_table, edges=edges, cells=cells, directed=directed)
    return record


def position_of(record: PositionRecord) -> Position:
    """The position that a trace's record describes. Raises InputError if the record makes no sense."""
    rules = Rulebook.of_variants(record.variants, "the trace") if record.variants else CLASSIC
    if record.graph is None:
        position = Position.from_lines(record.rows, record.mines, rules)
    elif len(record.graph.cells) == len(record.graph.nodes):
        board = GraphBoard(record.graph.nodes, record.graph.edges, record.graph.directed)
        position = Position(board, tuple(map(parse_cell, record.graph.cells)), record.mines, rules)
    else:
        raise InputError("the graph does not have one cell for each node")
    position = with_clues(replace(position, trust_flags=record.trust_flags), record.clues)
    if record.crop:
        position = position.cropped(record.crop_sides or SIDES)
    return position.doubting(*record.doubts)
