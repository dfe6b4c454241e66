"""Answers a request by name, from JSON to JSON. A server and a browser worker both call this, and nothing else."""

import json
from typing import TYPE_CHECKING, TypeVar

from pydantic import ValidationError

from cogsweeper import limits
from cogsweeper.api.languages import built_in_wording
from cogsweeper.api.plain_data import PlainData
from cogsweeper.app.messages import Reply
from cogsweeper.app.parts import REQUESTS
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError, InputError, quoted, with_settings

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_Message = TypeVar("_Message", bound=PlainData)
TOO_LARGE = f"the request is past the limit of {limits.APP_REQUEST_BYTES // 2**20} MB"
_OWN_RULE_FILES = "rules/"
_LONGEST_PLACE = 80  # characters of a faulty field's name, which the sender chose
_REQUIREMENTS = {
    "int_from_float": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "int_parsing_size": "must be a smaller number",
    "finite_number": "must be a smaller number",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_long": "must have at most {max_length:,} characters",
}
"""By the type of pydantic's error."""


def answer(name: str, body: str | bytes, language: str = "en") -> tuple[int, str]:
    """An HTTP status, and the reply in the language with this code. Only a fault in the app itself is raised."""
    try:
        if name not in REQUESTS:
            raise InputError(f"the app has no request {quoted(name)}; reload the page")
        if len(body) > limits.APP_REQUEST_BYTES:
            raise InputError(TOO_LARGE)
        request = REQUESTS[name]
        reply = request.handle(_parsed(request.message, body), built_in_wording(language))
        return 200, json.dumps(reply)
    except CogsweeperError as error:
        return 400, json.dumps(refusal(error))


def _parsed(model: type[_Message], body: str | bytes) -> _Message:
    try:
        return model.model_validate_json(body)
    except ValidationError as failure:
        raise InputError(_in_plain_words(failure.errors()[0])) from None


def _in_plain_words(fault: "ErrorDetails") -> str:
    """What is wrong with a request. A value that a user can type is named as a setting, and any other by its place."""
    place = [str(part)[:_LONGEST_PLACE] for part in fault["loc"]]
    requirement = _REQUIREMENTS.get(fault["type"])
    if requirement is None or not place:
        return f"{'.'.join(place) or 'the request'}: {fault['msg'].lower()}"
    setting = place[-1].replace("_", " ")
    return f"the setting '{setting}' {requirement.format_map(fault.get('ctx', {}))}, not {quoted(fault['input'])}"


def refusal(error: CogsweeperError) -> Reply:
    """The message, with what lets the page point at the fault or offer a way out."""
    if not isinstance(error, InputError):
        return {"error": _shown(str(error))}
    if error.source and error.source.startswith(_OWN_RULE_FILES):  # The user can neither see nor mend those.
        return {"error": _shown(error.cause)}
    place = {"source": error.source, "line": error.line, "cause": _shown(error.cause)}
    return {"error": _shown(str(error)), "total": getattr(error, "total", None), **place}


def _shown(text: str) -> str:
    """Line by line, since a counter-example is drawn as a board."""
    return "\n".join(map(printable, with_settings(text).split("\n")))
