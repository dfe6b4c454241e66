"""What every result has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, WithJsonSchema

from cogsweeper.display import Shown
from cogsweeper.rulebook.language import ENGLISH, Language, built_in_codes, built_in_language
from cogsweeper.rulebook.rulebook import rulebook_of
from cogsweeper.rulebook.wording import Wording


class Result(Shown, BaseModel):
    model_config = ConfigDict(defer_build=True)


def _language_named(value: object) -> Language:
    """JSON holds only a code. A user's own language is not in it, and English stands in for that."""
    if isinstance(value, Language):
        return value
    return built_in_language(value) if isinstance(value, str) and value in built_in_codes() else ENGLISH


class Worded(Result):
    """A whole answer. It remembers its language, so that a terminal or a page can word the rest to match."""

    language: Annotated[
        Language,
        PlainValidator(_language_named),
        PlainSerializer(lambda language: language.code, return_type=str),
        WithJsonSchema({"type": "string"}),
    ] = ENGLISH

    @property
    def wording(self) -> Wording:
        return rulebook_of((), self.language).wording
