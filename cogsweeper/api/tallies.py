"""A report on many games that come a few at a time. The caller keeps the running tally, as JSON, between calls.

Reviewing is slow to load, so each function imports it only when it is called.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pydantic import Base64Bytes, ValidationError

from cogsweeper.api.plain_data import FileName, PlainData
from cogsweeper.api.rule_choices import RuleChoice, references_of
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions
from cogsweeper.rulebook.language import Language
from cogsweeper.rulebook.wording import Wording

if TYPE_CHECKING:
    from cogsweeper.reviewing.report_models import Reviews
    from cogsweeper.reviewing.tally import GameTally


class GameFile(PlainData):
    name: FileName
    data: Base64Bytes


def tally_with(tally: str | None, files: Iterable[GameFile], rules: RuleChoice, language: Language) -> str:
    """The tally with the games of these files added. None starts one. It holds sentences, so it has one language."""
    from cogsweeper.api.game_sources import sources_in_data
    from cogsweeper.api.reviews import add_to_tally

    running = _parsed(tally)
    options = ReadOptions(rules=references_of(rules), folder=None, language=language)
    sources = []
    for file in files:
        sources += sources_in_data(file.name, file.data, is_named=False)
    add_to_tally(running, sources, options)
    return running.model_dump_json()


def report_from(tally: str | None, words: Wording) -> "Reviews":
    """The report on the games of a tally. Raises InputError if it has none."""
    from cogsweeper.reviewing.report import report_on

    return report_on(_parsed(tally), words)


def game_in_log(file: GameFile, game_name: str) -> str:
    """The text of one game of a log that holds several, given its name in the report."""
    from cogsweeper.api.game_sources import sources_in_data

    for source in sources_in_data(file.name, file.data):
        if source.name == game_name and isinstance(source.content, bytes):
            return source.content.decode("utf-8", "replace")
    raise InputError("no longer holds that game", file.name)


def _parsed(tally: str | None) -> "GameTally":
    """The tally in this JSON, or a new one for None. Raises InputError if it is damaged."""
    from cogsweeper.reviewing.tally import GameTally

    if tally is None:
        return GameTally()
    try:
        return GameTally.model_validate_json(tally)
    except ValidationError:
        raise InputError("the stored report cannot be read; open the games again") from None
