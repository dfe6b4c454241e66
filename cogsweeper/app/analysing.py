"""Analysing whatever is pasted or dropped: a position is explained, a game reviewed, a layout checked and played."""

import re

from pydantic import Field

from cogsweeper import limits
from cogsweeper.agent.advice import advise
from cogsweeper.app.advising import answer
from cogsweeper.app.messages import Analysis, Message, Question, Reply, Request, RuleChoice, Word
from cogsweeper.app.rules import references_of
from cogsweeper.app.sources import as_text, header_of, read
from cogsweeper.board.cells import parse_cell
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised
from cogsweeper.errors import InputError
from cogsweeper.files import decode
from cogsweeper.formats.reader import Reading, layout_in, position_in
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.pages.view import check_views, explanation_view
from cogsweeper.rulebook.loader import load_rules

__all__ = ["REQUESTS", "analyse", "read"]
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


class Edit(Message):
    source: Analysis
    squares: dict[Word, Word] = Field(max_length=limits.PAGE_SQUARES)
    """What each is to show, in board text."""


def analyse(request: Analysis) -> Reply:
    reading, options = read(request)
    if request.why is not None:
        return answer(position_in(reading, options), Question(square=request.why))
    about = {"form": capitalised(reading.form), "notes": reading.notes, "kind": _kind(reading)}
    own_rules = [source.origin for source in reading.rules.sources if not source.built_in]
    is_playable = _kind(reading) != "game" and layout_in(reading) is not None
    return {"header": None, **_shown(reading, request), **about, "rule_files": own_rules, "is_playable": is_playable}


def recognise(request: Analysis) -> Reply:
    """What a source holds, at the cost of reading alone, so that the page can keep its board if this is none."""
    reading, _ = read(request)
    content = reading.content
    is_stray = isinstance(content, Position) and not content.covered and len(content.lines()) == 1
    return {"kind": _kind(reading), "is_stray": is_stray}


def edit(request: Edit) -> Reply:
    as_written = request.source.model_copy(update={"mines": None, "crop": False})
    reading, options = read(as_written)
    position = position_in(reading, options)
    changes = {position.geometry.find(name): parse_cell(text) for name, text in request.squares.items()}
    return {"text": as_text(position.showing(changes), request.source.rules)}


def text_of(request: Analysis) -> Reply:
    """A file's text, for the user to edit, or None if it holds none."""
    try:
        text = decode(request.data or b"", request.name)
    except InputError:
        return {"text": None}
    return {"text": None if _NOT_TEXT.search(text) else text}


def check_rules(choice: RuleChoice) -> Reply:
    """For a rule file that is being edited while no board uses it."""
    return {"names": load_rules(references_of(choice), folder=None).names}


def _kind(reading: Reading) -> str:
    if isinstance(reading.content, Position):
        return "position"
    return "layout" if isinstance(reading.content, Layout) else "game"


def _shown(reading: Reading, request: Analysis) -> Reply:
    content = reading.content
    if isinstance(content, Position):
        return _position(content, request.rules)
    from cogsweeper.audit.boards import check_layout
    from cogsweeper.pages.review import review_view
    from cogsweeper.reviewing.games import review_game, review_layout

    if not isinstance(content, Layout):
        review = review_game(content, reading.rules)
    elif (report := check_layout(content)).consistent:
        review = review_layout(content)
    else:
        return {"html": str(check_views(None, report)[0].html())}
    review.source = request.name or None
    return {"html": str(review_view(review)[1])}


def _position(position: Position, chosen: RuleChoice) -> Reply:
    explanation = advise(position)
    if explanation.consistent:
        view = explanation_view(position, explanation)
    else:
        from cogsweeper.audit.boards import check_position

        view = check_views(position, check_position(position))[0]
        view.notices_go = "after passages"  # Above it, they would move the board under the editor's hand.
    is_editable = position.geometry.size <= limits.PAGE_SQUARES
    return {"html": str(view.html()), "header": header_of(position, chosen) if is_editable else None}


def page_values() -> Reply:
    return {"dialects": DIALECTS}


REQUESTS = {
    "analysis": Request(Analysis, analyse),
    "analysis/recognise": Request(Analysis, recognise),
    "analysis/text": Request(Analysis, text_of),
    "analysis/edit": Request(Edit, edit),
    "analysis/rules": Request(RuleChoice, check_rules),
}
