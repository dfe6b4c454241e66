"""Positions to and from the form that traces store."""

from dataclasses import replace
from typing import Any

from pydantic import field_serializer

from cogsweeper.board.cells import cell_text, parse_cell
from cogsweeper.board.geometry import GraphBoard, Grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.variant import VariantSpec
from cogsweeper.trace.result import Result


class GraphRecord(Result):
    nodes: list[str]
    edges: list[tuple[int, int]]
    cells: list[str]


class PositionRecord(Result):
    """A position with its rules written out, so that a trace can be checked with nothing else."""

    rows: list[str] = []
    graph: GraphRecord | None = None
    mines: int | None = None
    variants: list[VariantSpec] = []
    trust_flags: bool = False
    crop: bool = False

    @field_serializer("variants")
    def _as_written(self, variants: list[VariantSpec]) -> list[dict[str, Any]]:
        return [dump_variant(variant) for variant in variants]


def dump_variant(variant: VariantSpec) -> dict[str, Any]:
    """Only the keys that were written, since unset keys combine with other files and set ones clash."""
    return variant.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


def record_of(position: Position) -> PositionRecord:
    geometry = position.geometry
    record = PositionRecord(
        mines=position.total,
        variants=position.rules.variants,
        trust_flags=position.trust_flags,
        crop=position.is_cropped,
    )
    if isinstance(geometry, Grid):
        record.rows = position.lines()
    else:
        edges = [(a, b) for a in geometry.squares for b in geometry.neighbours(a) if a < b]
        record.graph = GraphRecord(nodes=geometry.name_table, edges=edges, cells=list(map(cell_text, position.cells)))
    return record


def position_of(record: PositionRecord) -> Position:
    rules = Rulebook.of_variants(record.variants, "the trace") if record.variants else CLASSIC
    if record.graph is None:
        position = Position.from_lines(record.rows, record.mines, rules)
    elif len(record.graph.cells) == len(record.graph.nodes):
        board = GraphBoard(record.graph.nodes, record.graph.edges)
        position = Position(board, tuple(map(parse_cell, record.graph.cells)), record.mines, rules)
    else:
        raise InputError("the graph does not have one cell for each node")
    position = replace(position, trust_flags=record.trust_flags)
    return position.cropped() if record.crop else position
