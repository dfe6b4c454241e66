"""Testing a claim of the user's own about the board that is being analysed."""

from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.board_sources import BoardSource, position_in_source
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.app.messages import Reply, Request
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.grades import notices_of, overlay_of
from cogsweeper.pages.view import View, described

if TYPE_CHECKING:
    from cogsweeper.api.reading import Position
    from cogsweeper.rulebook.wording import Wording


class Claim(PlainData):
    source: BoardSource
    square: Word
    is_mine: bool
    because: tuple[Word, ...] = Field((), max_length=limits.PAGE_SQUARES)


def bare_board(source: BoardSource, words: "Wording") -> Reply:
    """The position with no marks or odds, since those would give the answer away."""
    position = position_in_source(source, words.language)
    return {"html": str(_view(position, None).html()), "has_total": position.total is not None}


def graded(claim: Claim, words: "Wording") -> Reply:
    from cogsweeper.api.grades import grade

    position = position_in_source(claim.source, words.language)
    if claim.is_mine:
        result = grade(position, mine=claim.square, because=claim.because)
    else:
        result = grade(position, safe=claim.square, because=claim.because)
    view = _view(position, claim.square)
    view.scene = overlay_of(result)
    view.notices = notices_of(result, words)
    return {"html": str(view.html())}


def _view(position: "Position", square: str | None) -> View:
    words = position.wording
    return View(
        title=words.say("app.claim.title"),
        about=described(position),
        drawing=drawing_of(position, square),
        heading=words.say("app.claim.heading"),
        notices_go="before passages",
    )


REQUESTS = {"claim/board": Request(BoardSource, bare_board), "claim/grade": Request(Claim, graded)}
