"""The Analyse section's requests, about whatever has been typed, pasted or dropped."""

from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api import analysis, board_sources
from cogsweeper.api.assistance import Query, ask_about_position
from cogsweeper.api.board_sources import BoardSource
from cogsweeper.api.plain_data import PlainData, Word
from cogsweeper.api.rule_choices import RuleChoice, chosen_rules
from cogsweeper.app.advising import response_view
from cogsweeper.app.messages import Reply, Request
from cogsweeper.english import capitalised
from cogsweeper.pages.note_pad import notable_unknowns
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.view import check_views, explanation_view

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording


class AboutSquare(PlainData):
    source: BoardSource
    square: Word


class Edit(PlainData):
    source: BoardSource
    squares: dict[Word, Word] = Field(max_length=limits.PAGE_SQUARES)
    """What each is to show, in board text."""


def analyse(source: BoardSource, words: "Wording") -> Reply:
    found = analysis.analyse(source, words.language)
    is_drawn_whole = found.position is not None and found.position.geometry.size <= limits.PAGE_SQUARES
    return {
        "html": _html(found),
        "kind": found.kind,
        "form": capitalised(found.reading.form),
        "notes": [note_in_words(note, words) for note in found.reading.notes],
        "symbols": found.reading.symbols,
        "rule_files": found.own_rule_files,
        "doubts": [{"name": name, "text": capitalised(clause)} for name, clause in found.doubts.items()],
        "is_editable": found.kind == "position" and is_drawn_whole,
        "unknowns": notable_unknowns(found.position) if is_drawn_whole and found.kind == "position" else [],
        "is_playable": found.is_playable,
    }


def _html(found: analysis.Analysis) -> str:
    if found.review is not None:
        from cogsweeper.pages.review import review_view

        _, html = review_view(found.review)
        return str(html)
    if found.faults is not None:
        view = check_views(found.position, found.faults)[0]
        if found.position is not None:
            view.notices_go = "after passages"  # Above the board, they would move it under the editor's hand.
        return str(view.html())
    assert found.position is not None and found.explanation is not None
    return str(explanation_view(found.position, found.explanation).html())


def why(request: AboutSquare, words: "Wording") -> Reply:
    position = board_sources.position_in_source(request.source, words.language)
    return response_view(ask_about_position(position, Query(square=request.square)), words)


def recognise(source: BoardSource, words: "Wording") -> Reply:
    """Lets the page keep its board if the source is none."""
    return analysis.recognise(source)._asdict()


def edit(request: Edit, words: "Wording") -> Reply:
    return {"text": board_sources.edit_squares(request.source, request.squares)}


def text_of(source: BoardSource, words: "Wording") -> Reply:
    return {"text": board_sources.text_of_file(source.data or b"")}


def check_rules(choice: RuleChoice, words: "Wording") -> Reply:
    """For a rule file that is being edited while no board uses it."""
    return {"names": chosen_rules(choice).names}


def page_values(words: "Wording") -> Reply:
    return {"dialects": board_sources.dialect_names()}


REQUESTS = {
    "analysis": Request(BoardSource, analyse),
    "analysis/why": Request(AboutSquare, why),
    "analysis/recognise": Request(BoardSource, recognise),
    "analysis/text": Request(BoardSource, text_of),
    "analysis/edit": Request(Edit, edit),
    "analysis/rules": Request(RuleChoice, check_rules),
}
