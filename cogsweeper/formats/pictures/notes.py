"""What the user should know of how a picture was read."""

from cogsweeper.board.doubts import doubted_sides, doubted_squares
from cogsweeper.board.position import Position
from cogsweeper.errors import option
from cogsweeper.formats.options_and_result import sides_in_words
from cogsweeper.formats.pictures.totals import Total
from cogsweeper.rulebook.wording import Wording

_MOST_SQUARES_NAMED = 10


def notes_on_reading(position: Position, total: Total | None, words: Wording) -> list[str]:
    """The board's size, the source of its total, and what is in doubt."""
    grid = position.geometry.grid("a screenshot")
    notes = [words.say("read.picture.size", width=grid.width, height=grid.height)]
    notes += _about_total(position, total, words)
    if sides := doubted_sides(position):
        notes.append(words.say("read.picture.doubted_sides", sides=sides_in_words(sides, words)))
    if squares := doubted_squares(position):
        as_read = [
            words.say("read.picture.square_as", square=grid.name(square), cell=position.cells[square])
            for square in squares
        ]
        notes.append(words.say("read.picture.doubted_squares", squares=words.listed(as_read, most=_MOST_SQUARES_NAMED)))
    return notes


def _about_total(position: Position, total: Total | None, words: Wording) -> list[str]:
    """A note on where the total came from or why there is none, unless the user gave it."""
    if position.is_cropped:
        return [words.say("read.picture.cropped", sides=sides_in_words(position.cropped_sides, words))]
    if total is None:
        return [words.say("read.picture.no_total", option=option("mines"))]
    if total.reason is None:
        return []
    reason = total.reason.in_words(words)
    if position.total is None:
        return [words.say("read.picture.unfit_total", total=total.mines, reason=reason, option=option("mines"))]
    return [words.say("read.picture.total", mines=words.counted(total.mines, "mine"), reason=reason)]
