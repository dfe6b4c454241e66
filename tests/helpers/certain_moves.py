"""The moves that each route offers as certain for a screenshot, and those that are certain in the real game.

A move is a pair: a square as (x, y), and whether it is a mine.
"""

import json
import math
import re

import cogsweeper
from cogsweeper.board.names import coordinates
from cogsweeper.formats.writers import write_position

_HEADLINE = re.compile(r"^(Probe|Flag) ([^.]*)\.", re.MULTILINE)
_SQUARE = re.compile(r"\b[A-Z]{1,2}\d+\b")


def moves_of(safe, mines):
    return {(coordinates(name), False) for name in safe} | {(coordinates(name), True) for name in mines}


def moves_in_terminal(text):
    """Those on the Probe and Flag lines."""
    named = {"Probe": [], "Flag": []}
    for verb, squares in _HEADLINE.findall(text):
        named[verb] += _SQUARE.findall(squares)
    return moves_of(named["Probe"], named["Flag"])


def moves_in_json(text):
    result = json.loads(text)
    return moves_of(result["safe"], result["mines"])


def _moves_in_answer(answer):
    safe = answer.squares if answer.verdict == "safe" else []
    mines = answer.squares if answer.verdict == "mine" else []
    return moves_of(safe, mines)


def moves_by_route(position):
    """`why` is asked of a square for each condition, since those are the moves that could slip through."""
    result = cogsweeper.explain(position)
    converted = cogsweeper.explain(cogsweeper.read_position(write_position(position)))
    asked = [(moves.safe or moves.mines)[0] for moves in result.conditional]
    answers = [cogsweeper.why(position, square) for square in asked]
    return {
        "python": moves_of(result.safe, result.mines),
        "terminal": moves_in_terminal(str(result)),
        "json": moves_in_json(result.model_dump_json()),
        "hint": _moves_in_answer(cogsweeper.hint(position, 3)),
        "why": set().union(*map(_moves_in_answer, answers)),
        "convert": moves_of(converted.safe, converted.mines),
    }


def true_moves(rows, total, cut_sides=()):
    """All that is certain in the real game, with its uncovered squares and the mines that it shows."""
    position = cogsweeper.read_position("\n".join(rows), total)
    result = cogsweeper.explain(position.cropped(cut_sides) if cut_sides else position)
    assert result.consistent
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    shown = {(square, cell == "*") for square, cell in cells.items() if cell.isdigit() or cell == "*"}
    return moves_of(result.safe, result.mines) | shown


def still_to_make(moves, rows):
    """Without the squares that are uncovered, and the mines that are flagged."""
    return {((x, y), is_mine) for (x, y), is_mine in moves if rows[y][x] in ("#?" if is_mine else "#?F")}


def on_real_board(moves, position, box, rows):
    """Moves on the board that was read, as moves on the real board, whose `rows` fill `box` in the same picture."""
    read = position.screenshot.lattice
    left, top, right, bottom = box

    def real_square(x, y):
        across = (read.left + (x + 0.5) * read.across - left) / (right - left)
        down = (read.top + (y + 0.5) * read.down - top) / (bottom - top)
        return math.floor(across * len(rows[0])), math.floor(down * len(rows))

    return {(real_square(*square), is_mine) for square, is_mine in moves}
