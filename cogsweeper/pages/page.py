"""Self-contained pages: one file each, which asks the network for nothing."""

import base64
import hashlib
from collections.abc import Sequence

from markupsafe import Markup

from cogsweeper.board.position import Position
from cogsweeper.pages.rendering import PAGE_STYLES, page_script, render, styles
from cogsweeper.pages.review import review_view
from cogsweeper.pages.review_report import report_view
from cogsweeper.pages.view import check_views, explanation_view
from cogsweeper.reviewing.models import Review
from cogsweeper.reviewing.report_models import Reviews
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.report import CheckReport


def explanation_page(position: Position, explanation: Explanation, answer: Answer | None = None) -> str:
    """The page of an explanation. With the `answer` to a question, `explanation` holds no more than that does."""
    view = explanation_view(position, explanation, answer)
    return _page("explanation", view.title, [view.html()], position.wording)


def check_page(position: Position | None, report: CheckReport) -> str:
    """The page of a check. `position` is drawn only if the report carries no board of its own."""
    views = check_views(position, report)
    return _page("check", views[0].title, [view.html() for view in views], report.wording)


def review_page(review: Review, opening_move: int | None = None) -> str:
    """The page of a game's review, which opens at `opening_move` if that is given."""
    view, html = review_view(review, opening_move)
    return _page("review", view.title, [html], review.wording)


def report_page(reviews: Reviews) -> str:
    """The page of a report on many games."""
    return _page("report", reviews.summary.headline, [report_view(reviews)], reviews.wording)


def _page(kind: str, title: str, views: Sequence[Markup], words: Wording) -> str:
    """A whole HTML document round some views. Its content security policy lets only its own script run."""
    script = page_script()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = styles(*PAGE_STYLES)
    html = render("page.html", words, kind=kind, title=title, views=views, style=style, script=script, digest=digest)
    return str(html)
