"""Self-contained pages: one file each, which asks the network for nothing."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from cogsweeper.board.position import Position
from cogsweeper.pages.rendering import PAGE_STYLES, page_script, render, styles
from cogsweeper.pages.review import review_view
from cogsweeper.pages.review_report import report_view
from cogsweeper.pages.view import check_views, explanation_view
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report_models import Reviews
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.report import CheckReport


def explanation_page(position: Position, explanation: Explanation, answer: Answer | None = None) -> str:
    """With the `answer` to a question, `explanation` holds no more than that does."""
    view = explanation_view(position, explanation)
    if answer and answer.consistent and not answer.steps:
        view = replace(view, title=answer.heading)
    return _page("Explanation", view.title, [view.html()])


def check_page(position: Position | None, report: CheckReport) -> str:
    """`position` is drawn only if the report carries no board of its own."""
    views = check_views(position, report)
    return _page("Check", views[0].title, [view.html() for view in views])


def review_page(review: Review, opening_move: int | None = None) -> str:
    view, html = review_view(review, opening_move)
    return _page("Game review", view.title, [html])


def report_page(reviews: Reviews) -> str:
    return _page("Report", reviews.summary.headline, [report_view(reviews)])


def _page(kind: str, title: str, views: Sequence[Markup]) -> str:
    script = page_script()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = styles(*PAGE_STYLES)
    return str(render("page.html", kind=kind, title=title, views=views, style=style, script=script, digest=digest))
