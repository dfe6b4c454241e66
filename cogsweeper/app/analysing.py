"""Analysing whatever is pasted or dropped: a position is explained, a game reviewed, a layout checked and played."""

from cogsweeper import limits
from cogsweeper.agent.advice import advise
from cogsweeper.app.advising import answer
from cogsweeper.app.messages import Analysis, Question, RuleChoice
from cogsweeper.app.playing import Reply
from cogsweeper.app.rules import references_of
from cogsweeper.audit.boards import check_layout, check_position
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised
from cogsweeper.formats.reader import Reading, ReadOptions, position_in, read_data
from cogsweeper.pages.review import review_view
from cogsweeper.pages.view import check_views, explanation_view
from cogsweeper.reviewing.games import review_game, review_layout
from cogsweeper.reviewing.models import Review
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulecheck.soundness import require_sound


def analyse(request: Analysis) -> Reply:
    options = ReadOptions(
        mines=request.mines,
        rules=references_of(request.rules),
        dialect=request.dialect,
        crop=request.crop,
        trust_flags=request.trust_flags,
        density=request.density,
        folder=None,
    )
    data = request.text.encode("utf-8", "replace") if request.data is None else request.data
    reading = read_data(data, request.name or "the board", options)
    if request.rules.rule_text.strip():
        require_sound(reading.rules)  # The board may name variants of its own.
    if request.why is not None:
        return answer(position_in(reading, options), Question(square=request.why))
    return _shown(reading, request) | {"form": capitalised(reading.form), "notes": reading.notes}


def _shown(reading: Reading, request: Analysis) -> Reply:
    content, source = reading.content, request.name or None
    if isinstance(content, Position):
        return _position(content, request.rules)
    if isinstance(content, Layout):
        return _layout(content, source)
    return _review(review_game(content, reading.rules, lines=reading.lines), source)


def _position(position: Position, chosen: RuleChoice) -> Reply:
    explanation = advise(position)
    if explanation.consistent:
        view = explanation_view(position, explanation)
    else:
        view = check_views(position, check_position(position))[0]
        view.notices_go = "after passages"  # Above it, they would move the board under the editor's hand.
    is_editable = position.geometry.size <= limits.PAGE_SQUARES
    return {"html": str(view.html()), "header": _header(position, chosen) if is_editable else None}


def _header(position: Position, chosen: RuleChoice) -> str:
    """The lines above the rows, when the editor writes the board as text. Rules chosen beside it stay out."""
    apart = load_rules(references_of(chosen), folder=None).names
    named = ", ".join(name for name in position.rules.names if name not in apart and name in built_in_names())
    total = "" if position.total is None else f"mines: {position.total}\n"
    return total + (f"rules: {named}\n" if named else "")


def _layout(layout: Layout, source: str | None) -> Reply:
    report = check_layout(layout)
    if not report.consistent:
        return {"html": str(check_views(None, report)[0].html()), "header": None}
    return _review(review_layout(layout), source)


def _review(review: Review, source: str | None) -> Reply:
    review.source = source
    return {"html": str(review_view(review)[1]), "header": None}
