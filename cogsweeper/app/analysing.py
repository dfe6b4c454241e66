"""The Analyse section's requests, about whatever has been typed, pasted or dropped."""

from collections.abc import Callable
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
from cogsweeper.pages.view import View, check_views, explanation_view, move_first_view

if TYPE_CHECKING:
    from cogsweeper.board.position import Position
    from cogsweeper.rulebook.wording import Wording
    from cogsweeper.trace.explanation import Explanation
    from cogsweeper.trace.report import CheckReport

_ViewOf = Callable[["Position", "Explanation"], View]


class AboutSquare(PlainData):
    source: BoardSource
    square: Word


class Edit(PlainData):
    source: BoardSource
    squares: dict[Word, Word] = Field(max_length=limits.PAGE_SQUARES)
    """What each is to show, in board text."""


def analyse(source: BoardSource, words: "Wording") -> Reply:
    return _reply(analysis.analyse(source, words.language), explanation_view, words)


def analyse_move_first(source: BoardSource, words: "Wording") -> Reply:
    """For the board of a screenshot, whose player wants one move before anything else."""
    return _reply(analysis.analyse(source, words.language), move_first_view, words)


def _reply(found: analysis.Analysis, view_of: _ViewOf, words: "Wording") -> Reply:
    is_drawn_whole = found.position is not None and found.position.geometry.size <= limits.PAGE_SQUARES
    return {
        "html": _html(found, view_of, words),
        "kind": found.kind,
        "form": capitalised(words.say(f"read.form.{found.reading.form}")),
        "notes": [note_in_words(note, words) for note in found.reading.notes],
        "symbols": found.reading.symbols,
        "rule_files": found.own_rule_files,
        "doubts": [{"name": name, "text": capitalised(clause)} for name, clause in found.doubts.items()],
        "is_editable": found.kind == "position" and is_drawn_whole,
        "unknowns": notable_unknowns(found.position) if is_drawn_whole and found.kind == "position" else [],
        "is_playable": found.is_playable,
    }


def _html(found: analysis.Analysis, view_of: _ViewOf, words: "Wording") -> str:
    if found.review is not None:
        from cogsweeper.pages.review import review_view

        _, html = review_view(found.review)
        return str(html)
    if found.faults is not None:
        view = check_views(found.position, found.faults)[0]
        if found.position is not None:
            view.title = _title_of_impossible(found.position, found.faults, words)
            view.notices_go = "after passages"  # Above the board, they would move it under the editor's hand.
        return str(view.html())
    assert found.position is not None and found.explanation is not None
    return str(view_of(found.position, found.explanation).html())


def _title_of_impossible(position: "Position", faults: "CheckReport", words: "Wording") -> str:
    """A check blames the game. Here the user has typed or read the board, so the likelier fault is in that."""
    if position.trust_flags and position.flags:
        return faults.verdict
    if position.doubts:
        return words.say("app.analyse.impossible.as_read")
    conflicts = [finding for finding in faults.findings if finding.blame == "game"]
    if position.total is not None and all(finding.uses_total for finding in conflicts):
        return words.say("app.analyse.impossible.total", mines=words.counted(position.total, "mine"))
    return words.say("app.analyse.impossible")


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


def named_rule_files(source: BoardSource, words: "Wording") -> Reply:
    """Those that a link to the board must carry."""
    return {"names": board_sources.rule_files_named_by(source)}


def page_values(words: "Wording") -> Reply:
    return {"dialects": board_sources.dialect_names()}


REQUESTS = {
    "analysis": Request(BoardSource, analyse),
    "analysis/move-first": Request(BoardSource, analyse_move_first),
    "analysis/rule-files": Request(BoardSource, named_rule_files),
    "analysis/why": Request(AboutSquare, why),
    "analysis/recognise": Request(BoardSource, recognise),
    "analysis/text": Request(BoardSource, text_of),
    "analysis/edit": Request(Edit, edit),
    "analysis/rules": Request(RuleChoice, check_rules),
}
