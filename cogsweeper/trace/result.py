"""What every result has in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, WithJsonSchema

from cogsweeper.display import Displayable
from cogsweeper.rulebook.language import ENGLISH, Language, built_in_codes, built_in_language
from cogsweeper.rulebook.rulebook import rulebook_of
from cogsweeper.rulebook.wording import Wording


class Result(Displayable, BaseModel):
    """The base of every result: a pydantic model that prints as the terminal would print it."""

    model_config = ConfigDict(defer_build=True)


def _language_named(value: object) -> Language:
    """The language for a field's value, which is a Language or the code of a built-in one.

    JSON holds only the code, so English stands in for a user's own language.
    """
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
