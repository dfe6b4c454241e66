"""The report on many games. They come a few at a time, and the browser carries the running tally between requests."""

from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper.api.plain_data import PlainData
from cogsweeper.api.rule_choices import RuleChoice
from cogsweeper.api.sittings import Sitting
from cogsweeper.api.tallies import GameFile, game_in_log, report_from, tally_with
from cogsweeper.app.messages import Reply, Request
from cogsweeper.app.train import progress_view

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording

_MOST_FILES_IN_BATCH = 100


class Tallied(PlainData):
    tally: str | None = None


class Batch(Tallied):
    files: tuple[GameFile, ...] = Field(max_length=_MOST_FILES_IN_BATCH)
    rules: RuleChoice = RuleChoice()


class Study(Tallied, Sitting):
    pass


class OneGame(GameFile):
    game: str
    """Its name in the report."""


def add_games(batch: Batch, words: "Wording") -> Reply:
    return {"tally": tally_with(batch.tally, batch.files, batch.rules, words.language)}


def report(request: Tallied, words: "Wording") -> Reply:
    from cogsweeper.api.reviews import as_csv
    from cogsweeper.pages.review_report import report_view

    reviews = report_from(request.tally, words)
    rows = reviews.summary.rows
    return {"html": str(report_view(reviews)), "csv": as_csv(rows), "names": [row.file for row in rows]}


def page(request: Tallied, words: "Wording") -> Reply:
    from cogsweeper.pages.page import report_page

    return {"page": report_page(report_from(request.tally, words))}


def study(request: Study, words: "Wording") -> Reply:
    """Add drills from the mistakes in the report to the player's progress."""
    trainer = request.trainer(words.language)
    added = trainer.study(report_from(request.tally, words).summary)
    return {"added": added, **progress_view(trainer)}


def one_game(request: OneGame, words: "Wording") -> Reply:
    return {"text": game_in_log(request, request.game)}


REQUESTS = {
    "coach/add": Request(Batch, add_games),
    "coach/report": Request(Tallied, report),
    "coach/page": Request(Tallied, page),
    "coach/study": Request(Study, study),
    "coach/game": Request(OneGame, one_game),
}
