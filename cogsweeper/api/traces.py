"""Checking a trace, with none of the code that made it."""

import os
from pathlib import Path

from cogsweeper.errors import InputError
from cogsweeper.files import read_text, source_name
from cogsweeper.trace.result import Result
from cogsweeper.verifier.traces import Verification, verify_trace


def verify(result: Result | str | os.PathLike[str]) -> Verification:
    """Check an explanation, an answer or a review: the object, its JSON, or the path of a file that holds it."""
    if isinstance(result, Result):
        return verify_trace(result.model_dump_json())
    if not isinstance(result, str | os.PathLike):
        raise InputError(f"verify takes a result, its JSON or a path, not {type(result).__name__}")
    if isinstance(result, str) and result.lstrip().startswith("{"):
        return verify_trace(result)
    path = result if isinstance(result, str) else Path(result)
    try:
        return verify_trace(read_text(path))
    except InputError as error:
        raise error.within(source_name(path)) from None
