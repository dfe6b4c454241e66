"""Positions to and from the form that traces store."""

from dataclasses import replace

from cogsweeper.board.cells import cell_text, parse_cell
from cogsweeper.board.geometry import GraphBoard, Grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.trace.models import GraphRecord, PositionRecord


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
