"""Doubts in words: the condition under which a move holds, and what the user should check."""

from collections.abc import Sequence

from cogsweeper.board.cells import HIDDEN, Mark, cell_text
from cogsweeper.board.doubts import TOTAL
from cogsweeper.board.geometry import SIDES
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.trace.steps import Sentence

_SQUARES_DESCRIBED = 3
"""Past this many squares, a condition only names them, and does not say what each was read as."""
_SQUARES_NAMED = 8


def condition(position: Position, doubts: Sequence[str]) -> str:
    """A clause which says that these doubts were read rightly: `C5 shows 2 and the board ends at row 12`."""
    say = position.rules.say
    squares = [doubt for doubt in doubts if doubt != TOTAL and doubt not in SIDES]
    sides = [side for side in SIDES if side in doubts]
    if len(squares) > _SQUARES_DESCRIBED:
        clauses = [say("doubt.squares_are_right", squares=position.wording.listed(squares, most=_SQUARES_NAMED))]
    else:
        clauses = [_as_it_was_read(position, square) for square in squares]
    if sides:
        clauses.append(_ends_at(position, sides))
    if TOTAL in doubts:
        clauses.append(say("doubt.total", total=position.total))
    return position.wording.listed(clauses)


def assumption_sentence(position: Position, doubts: Sequence[str]) -> Sentence:
    """The sentence that ends a step which rests on these doubts."""
    text = position.rules.say("doubt.step_assumes", condition=condition(position, doubts))
    return Sentence(text=text, role="assumption")


def odds_assumption(position: Position) -> str:
    """The sentence that must go with any odds for a position that has doubts."""
    return position.rules.say("doubt.odds_assume", condition=condition(position, position.doubts))


def to_check(position: Position, doubts: Sequence[str]) -> str:
    """These doubts as things to compare with the game: `B4 (read as 3) and the total (taken as 10)`."""
    say = position.rules.say
    squares = [doubt for doubt in doubts if doubt != TOTAL and doubt not in SIDES]
    things = [_with_reading(position, square) for square in squares[:_SQUARES_NAMED]]
    if len(squares) > _SQUARES_NAMED:
        things.append(say("doubt.suspect_others", count=len(squares) - _SQUARES_NAMED))
    if sides := [side for side in SIDES if side in doubts]:
        things.append(say("doubt.suspect_end", condition=_ends_at(position, sides)))
    if TOTAL in doubts:
        things.append(say("doubt.suspect_total", total=position.total))
    return position.wording.listed(things) or say("doubt.suspect_all")


def _as_it_was_read(position: Position, square: str) -> str:
    """A clause that says what a square was read as: `C5 shows 2`, or `C5 is covered`."""
    cell = position[square].cell
    if not isinstance(cell, Mark):
        return position.rules.say("doubt.shows", square=square, number=cell_text(cell))
    keys = {Mark.FLAG: "doubt.is_flagged", Mark.MINE: "doubt.is_mine", Mark.BLANK: "doubt.is_blank"}
    return position.rules.say(keys.get(cell, "doubt.is_covered"), square=square)


def _with_reading(position: Position, square: str) -> str:
    """A square's name with what it was read as: `B4 (read as 3)`."""
    say = position.rules.say
    cell = position[square].cell
    if cell is Mark.FLAG:
        shows = say("doubt.read_as_flag")
    elif cell is Mark.MINE:
        shows = say("doubt.read_as_mine")
    elif cell in HIDDEN:
        shows = say("doubt.read_as_covered")
    else:
        shows = cell_text(cell)
    return say("doubt.suspect", square=square, shows=shows)


def _ends_at(position: Position, sides: Sequence[str]) -> str:
    """A clause that says that the board really ends on these sides: `the board ends at row 12`."""
    say = position.rules.say
    grid = position.geometry.grid("a side in doubt")
    if len(sides) == len(SIDES):
        return say("doubt.is_whole")
    last_lines = {
        "left": say("doubt.column", name=column_name(0)),
        "top": say("doubt.row", name=1),
        "right": say("doubt.column", name=column_name(grid.width - 1)),
        "bottom": say("doubt.row", name=grid.height),
    }
    return say("doubt.ends_at", lines=position.wording.listed(last_lines[side] for side in sides))
