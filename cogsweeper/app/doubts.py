"""Confirming the doubts of the board that is being analysed."""

from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.board_sources import BoardSource, confirm_doubts
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.app.messages import Reply, Request

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording


class Confirmation(PlainData):
    source: BoardSource
    doubts: tuple[Word, ...] = Field(max_length=limits.PAGE_SQUARES)


def confirm(request: Confirmation, words: "Wording") -> Reply:
    return {"text": confirm_doubts(request.source, request.doubts)}


REQUESTS = {"doubts/confirm": Request(Confirmation, confirm)}
