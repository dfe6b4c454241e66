"""Confirming the doubts of the board that is being analysed."""

from pydantic import Field

from cogsweeper import limits
from cogsweeper.app.messages import Analysis, Message, Reply, Request, Word
from cogsweeper.app.sources import editable_text, options_of
from cogsweeper.formats.editing import with_confirmed


class Confirmation(Message):
    source: Analysis
    doubts: tuple[Word, ...] = Field(max_length=limits.PAGE_SQUARES)


def confirm(request: Confirmation) -> Reply:
    return {"text": with_confirmed(editable_text(request.source), options_of(request.source), request.doubts)}


REQUESTS = {"doubts/confirm": Request(Confirmation, confirm)}
