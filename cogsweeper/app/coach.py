"""The report on many games. They come a few at a time, and the browser carries the running tally between requests."""

from typing import TYPE_CHECKING

from pydantic import Base64Bytes, Field, ValidationError

from cogsweeper.app.messages import FileName, Message, Reply, Request, RuleChoice
from cogsweeper.app.rules import references_of
from cogsweeper.app.train import Sitting, standing, trainer_of
from cogsweeper.errors import InputError
from cogsweeper.rulebook.rulebook import CLASSIC

if TYPE_CHECKING:
    from cogsweeper.reviewing.report_models import Reviews
    from cogsweeper.reviewing.tally import GameTally


class GameFile(Message):
    name: FileName
    data: Base64Bytes


class Tallied(Message):
    tally: str | None = None


class Batch(Tallied):
    files: tuple[GameFile, ...] = Field(max_length=100)
    rules: RuleChoice = RuleChoice()


class Study(Tallied, Sitting):
    pass


class OneGame(GameFile):
    game: str
    """Its name in the report."""


def add_games(batch: Batch) -> Reply:
    from cogsweeper.api.game_sources import sources_in_data
    from cogsweeper.api.reviews import add_to_tally
    from cogsweeper.formats.read_any import ReadOptions

    tally, options = _tally(batch), ReadOptions(rules=references_of(batch.rules), folder=None)
    sources = [source for file in batch.files for source in sources_in_data(file.name, file.data, is_named=False)]
    add_to_tally(tally, sources, options)
    return {"tally": tally.model_dump_json()}


def report(request: Tallied) -> Reply:
    from cogsweeper.pages.review_report import report_view
    from cogsweeper.reviewing.csv_table import as_csv

    reviews = _report(request)
    rows = reviews.summary.rows
    return {"html": str(report_view(reviews)), "csv": as_csv(rows), "names": [row.file for row in rows]}


def page(request: Tallied) -> Reply:
    from cogsweeper.pages.page import report_page

    return {"page": report_page(_report(request))}


def study(request: Study) -> Reply:
    trainer = trainer_of(request)
    added = trainer.study(_report(request).summary)
    return {"added": added, **standing(trainer)}


def one_game(request: OneGame) -> Reply:
    """The text of one game of a log that holds several."""
    from cogsweeper.api.game_sources import sources_in_data

    for source in sources_in_data(request.name, request.data):
        if source.name == request.game and isinstance(source.content, bytes):
            return {"text": source.content.decode("utf-8", "replace")}
    raise InputError("no longer holds that game", request.name)


def _report(request: Tallied) -> "Reviews":
    from cogsweeper.reviewing.report import report_on

    return report_on(_tally(request), CLASSIC.wording)


def _tally(request: Tallied) -> "GameTally":
    from cogsweeper.reviewing.tally import GameTally

    try:
        return GameTally() if request.tally is None else GameTally.model_validate_json(request.tally)
    except ValidationError:
        raise InputError("the stored report cannot be read; open the games again") from None


REQUESTS = {
    "coach/add": Request(Batch, add_games),
    "coach/report": Request(Tallied, report),
    "coach/page": Request(Tallied, page),
    "coach/study": Request(Study, study),
    "coach/game": Request(OneGame, one_game),
}
