"""Drills on the patterns of a user's rule file, each planted in a random layout under that file's rules."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from cogsweeper.board.cells import Cell, Mark, parse_cell
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.shapes import SYMMETRIES
from cogsweeper.drills.clearing import goal_for
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move
from cogsweeper.drills.models import Drill
from cogsweeper.drills.variants import drill_of
from cogsweeper.errors import InputError, OverBudgetError, quoted
from cogsweeper.facts.compile import problem_of
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook import patterns
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.solver.sampling.drawing import draw_layout

_PLANTINGS = 60  # for one drill
_PLANTINGS_AMONG_NUMBERS = 15  # After these, the squares round the pattern are blank, so as not to give it away.
_CELLS: dict[str, Cell] = {patterns.KNOWN_MINE: Mark.MINE, patterns.CLEAR: Mark.BLANK}
_PROVEN = (patterns.SAFE, patterns.MINE)


def pattern_drill(start: Position, spec: PatternSpec, rng: random.Random) -> Drill:
    """A new drill on this untouched board, whose easiest move is this pattern's. Raises InputError if none is found."""
    for planting in range(_PLANTINGS):
        picture = _placed_at_random(spec, start, rng)
        position = None
        with suppress(OverBudgetError):
            position = picture and _planted(start, picture, spec, planting < _PLANTINGS_AMONG_NUMBERS, rng)
        if not position:
            continue
        proven = start.geometry.names(square for square, symbol in picture.items() if symbol in _PROVEN)
        position, move = _played_up_to(position, set(proven))
        if move and _keeps_to_the_pattern(move, spec, picture, position):
            return drill_of(position, spec.name, goal_for(move, rng))
    raise InputError(f"no drill on {quoted(spec.name)} was found on this board; try another level")


def _keeps_to_the_pattern(move: CertainMove, spec: PatternSpec, picture: dict[int, str], position: Position) -> bool:
    """Whether a move uses no number but the pattern's own, and the total only if the pattern does."""
    own_clues = position.geometry.names(square for square, symbol in picture.items() if patterns.is_clue(symbol))
    uses_total = any(step.uses_total for step in move.steps)
    return set(move.clues) <= set(own_clues) and (spec.mines_left is not None or not uses_total)


def _placed_at_random(spec: PatternSpec, start: Position, rng: random.Random) -> dict[int, str]:
    """The pattern's symbol for each square that it lies on, turned at random. Empty if it does not fit there.

    Only the squares that it draws as uncovered may lie off the board.
    """
    grid = start.geometry.grid("a drill")
    turn = rng.choice(SYMMETRIES)
    symbols = {turn(x, y): symbol for (x, y), symbol in spec.symbols.items() if symbol != patterns.ANYTHING}
    xs, ys = zip(*(point for point, symbol in symbols.items() if symbol != patterns.CLEAR), strict=True)
    if max(xs) - min(xs) >= grid.width or max(ys) - min(ys) >= grid.height:
        return {}
    left = rng.randint(-min(xs), grid.width - 1 - max(xs))
    top = rng.randint(-min(ys), grid.height - 1 - max(ys))
    picture = {}
    for (x, y), symbol in symbols.items():
        square = grid.at(left + x, top + y)
        if square is not None:
            picture[square] = symbol
        elif symbol != patterns.CLEAR:
            return {}
    return picture


def _planted(
    start: Position, picture: dict[int, str], spec: PatternSpec, shows_numbers: bool, rng: random.Random
) -> Position | None:
    """A position that shows the picture, over a random layout that fits it. None if there is no such layout."""
    cells = {square: parse_cell(symbol) for square, symbol in picture.items() if patterns.is_clue(symbol)}
    cells |= {square: _CELLS[symbol] for square, symbol in picture.items() if symbol in _CELLS}
    shown = start.showing(cells)
    # What the picture's numbers see beyond it must be settled. It is safe, unless the picture allows anything there.
    beyond = {square for place in shown.clues for square in shown.clue(place).looks_at} - picture.keys()
    if patterns.ANYTHING not in spec.symbols.values():
        shown = shown.showing(dict.fromkeys(beyond, Mark.BLANK))
    drawn = draw_layout(problem_of(shown), rng)
    if drawn is None:
        return None
    layout = replace(Layout.of(start.geometry, drawn, start.rules), numbers=shown.numbers)
    opened = {*cells, *beyond}
    if spec.mines_left is not None:
        opened |= set(start.covered) - picture.keys()
        if len(layout.mines - opened) != spec.mines_left:
            return None
    if not shows_numbers:
        layout = replace(layout, silent=frozenset(opened - shown.numbers.keys()))
    return layout.showing(opened)


def _played_up_to(position: Position, squares: set[str]) -> tuple[Position, CertainMove | None]:
    """The position once easier moves elsewhere are made, and its easiest move if that settles one of these squares.

    The squares that are opened on the way show no number, so that no new move comes of them.
    """
    find = position.geometry.find
    steps = prove(position).steps
    for step in takewhile(lambda step: squares.isdisjoint(step.safe + step.mines), steps):
        position = position.showing(dict.fromkeys(map(find, step.safe), Mark.BLANK))
        position = position.showing(dict.fromkeys(map(find, step.mines), Mark.MINE))
    move = easiest_move(position)
    return position, move if move and squares.intersection(move.safe + move.mines) else None
