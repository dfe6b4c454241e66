"""Analysing whatever is pasted or dropped: a position is explained, a game reviewed, a layout checked and played."""

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.positions import explain
from cogsweeper.app.advising import answer
from cogsweeper.app.messages import Analysis, Message, Question, Reply, Request, RuleChoice, Word
from cogsweeper.app.rules import references_of
from cogsweeper.app.sources import editable_text, options_of, read
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised
from cogsweeper.formats.editing import with_squares
from cogsweeper.formats.read_any import Reading, ReadOptions, as_text, position_in
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.pages.view import check_views, explanation_view
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.sentences.conditions import condition

__all__ = ["REQUESTS", "analyse", "read"]


class Edit(Message):
    source: Analysis
    squares: dict[Word, Word] = Field(max_length=limits.PAGE_SQUARES)
    """What each is to show, in board text."""


def analyse(request: Analysis) -> Reply:
    reading, options = read(request)
    if request.why is not None:
        return answer(position_in(reading, options), Question(square=request.why))
    own_rules = [source.origin for source in reading.rules.sources if not source.built_in]
    about = {"form": capitalised(reading.form), "notes": reading.notes, "kind": _kind(reading), "rule_files": own_rules}
    return {
        "header": None,
        "is_playable": False,
        "symbols": reading.symbols,
        **_shown(reading, options, request),
        **about,
    }


def recognise(request: Analysis) -> Reply:
    """What a source holds, at the cost of reading alone, so that the page can keep its board if this is none."""
    reading, _ = read(request)
    content = reading.content
    is_stray = isinstance(content, Position) and not content.covered and len(content.lines()) == 1
    return {"kind": _kind(reading), "is_stray": is_stray}


def edit(request: Edit) -> Reply:
    return {"text": with_squares(editable_text(request.source), options_of(request.source), request.squares)}


def text_of(request: Analysis) -> Reply:
    """A file's text, for the user to edit, or None if it holds none."""
    return {"text": as_text(request.data or b"")}


def check_rules(choice: RuleChoice) -> Reply:
    """For a rule file that is being edited while no board uses it."""
    return {"names": load_rules(references_of(choice), folder=None).names}


def _kind(reading: Reading) -> str:
    if isinstance(reading.content, Position):
        return "position"
    return "layout" if isinstance(reading.content, Layout) else "game"


def _shown(reading: Reading, options: ReadOptions, request: Analysis) -> Reply:
    content = reading.content
    if isinstance(content, Position):
        return _position(content, request.rules)
    if isinstance(content, Layout):
        from cogsweeper.audit.boards import check_layout

        if not (report := check_layout(content)).consistent:
            return {"html": str(check_views(None, report)[0].html())}
        if content.posted or content.rules.board.is_tiled:  # A puzzle, whose start is what a player is stuck on.
            return _position(position_in(reading, options), request.rules) | {"header": None, "is_playable": True}
    from cogsweeper.api.reviews import review_reading
    from cogsweeper.pages.review import review_view

    review = review_reading(reading)
    review.source = request.name or None
    return {"html": str(review_view(review)[1]), "is_playable": isinstance(content, Layout)}


def _position(position: Position, chosen: RuleChoice) -> Reply:
    explanation = explain(position)
    if explanation.consistent:
        view = explanation_view(position, explanation)
    else:
        from cogsweeper.audit.boards import check_position

        view = check_views(position, check_position(position))[0]
        view.notices_go = "after passages"  # Above it, they would move the board under the editor's hand.
    is_editable = position.geometry.size <= limits.PAGE_SQUARES
    is_solved = len(explanation.safe) + len(explanation.mines) >= len(position.in_question)
    return {
        "html": str(view.html()),
        "header": _header(position, chosen) if is_editable else None,
        "is_playable": is_solved and bool(explanation.safe) and not (position.is_cropped or position.doubts),
        "doubts": [{"name": doubt, "text": capitalised(condition(position, [doubt]))} for doubt in position.doubts],
    }


def _header(position: Position, chosen: RuleChoice) -> str:
    """The lines above the rows, were the board written as text. Rules chosen beside it stay out."""
    apart = load_rules(references_of(chosen), folder=None).names
    named = ", ".join(name for name in position.rules.names if name not in apart and name in built_in_names())
    total = "" if position.total is None else f"mines: {position.total}\n"
    return total + (f"rules: {named}\n" if named else "")


def page_values() -> Reply:
    return {"dialects": DIALECTS}


REQUESTS = {
    "analysis": Request(Analysis, analyse),
    "analysis/recognise": Request(Analysis, recognise),
    "analysis/text": Request(Analysis, text_of),
    "analysis/edit": Request(Edit, edit),
    "analysis/rules": Request(RuleChoice, check_rules),
}
