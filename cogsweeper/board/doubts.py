"""What may have been misread in a position, and the position that is left when none of it is believed.

A doubt has one name everywhere: a square's own name, a side of the board, or `total`. A square in doubt may show
anything at all. At a side in doubt, the board may go on. A total in doubt may be any number.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import SIDES, CroppedGrid
from cogsweeper.board.names import coordinates
from cogsweeper.errors import InputError, quoted

if TYPE_CHECKING:
    from cogsweeper.board.position import Position

TOTAL = "total"


def doubt_named(position: "Position", word: str) -> str:
    """The name of the doubt that a user's word stands for. Raises InputError if it stands for none."""
    if word.lower() in (TOTAL, *SIDES):
        return word.lower()
    if coordinates(word) is None:
        raise InputError(f"{quoted(word)} cannot be in doubt; name a square, {TOTAL}, or a side: {', '.join(SIDES)}")
    return position.geometry.name(position.geometry.find(word))


def doubted_squares(position: "Position") -> list[int]:
    """The squares that may have been misread, the least sure first."""
    return [position.geometry.find(doubt) for doubt in position.doubts if doubt != TOTAL and doubt not in SIDES]


def doubted_sides(position: "Position") -> list[str]:
    """The sides at which the board may go on."""
    return [side for side in SIDES if side in position.doubts]


def weakened(position: "Position") -> "Position | None":
    """The position without all that is in doubt, so that whatever is certain in it holds however it was misread.

    None if a side is in doubt under rules that say nothing of a piece of a board, so that nothing is certain.
    """
    squares = doubted_squares(position)
    sides = doubted_sides(position)
    if sides and position.why_not_cropped():
        return None
    weak = position.without_clues(squares).showing(dict.fromkeys(squares, Mark.COVERED))
    total = None if TOTAL in position.doubts else position.total
    weak = replace(weak, doubts=(), total=total)
    return weak.cropped([*position.cropped_sides, *sides]) if sides else weak


class Dependence:
    """Tells which doubts an argument about one position rests on."""

    def __init__(self, position: "Position") -> None:
        self.position = position
        self._squares = set(doubted_squares(position))
        self._sides = doubted_sides(position)
        # A covered square is unknown already, so nothing rests on its having been read as covered.
        self._taken_as_known = self._squares - position.in_question
        self._as_a_piece: Position | None = None
        if self._sides and not position.why_not_cropped():
            self._as_a_piece = position.cropped([*position.cropped_sides, *self._sides])

    def squares_taken_as_known(self, clues: Collection[int], is_global: bool) -> set[int]:
        """The squares in doubt that an argument takes to be safe, or mines, because they were read so.

        An argument `is_global` if it uses the total or a rule about the mines, which every square bears on.
        """
        if is_global:
            return set(self._taken_as_known)
        seen = (self.position.clue(clue).looks_at for clue in clues)
        return self._taken_as_known & set().union(*seen)

    def doubts_behind(
        self, clues: Collection[int], uses_total: bool, uses_rules: bool, proven: Collection[int] = ()
    ) -> list[str]:
        """The doubts that an argument from these clues rests on, in the position's order.

        Whether the `proven` squares are mines is known without reading them, so they add no doubt.
        """
        is_global = uses_total or uses_rules
        taken_as_known = self.squares_taken_as_known(clues, is_global).difference(proven)
        doubted_clues = self._squares.intersection(clues)
        doubts = set(self.position.geometry.names(taken_as_known | doubted_clues))
        doubts.update(self._sides if is_global else self._sides_looked_past(clues))
        if uses_total:
            doubts.add(TOTAL)
        return self.in_order(doubts)

    def in_order(self, doubts: Iterable[str]) -> list[str]:
        """Those of these doubts that the position has, in its own order."""
        wanted = set(doubts)
        return [doubt for doubt in self.position.doubts if doubt in wanted]

    def _sides_looked_past(self, clues: Collection[int]) -> set[str]:
        """The sides in doubt beyond which these clues would count squares, if the board went on."""
        if self._as_a_piece is None:
            return set(self._sides)
        grid = self._as_a_piece.geometry
        assert isinstance(grid, CroppedGrid)
        seen = {square for clue in clues for square in self._as_a_piece.clue(clue).looks_at}
        passed = {side for square in seen for side in grid.sides_passed(*grid.xy(square))}
        return passed.intersection(self._sides)
