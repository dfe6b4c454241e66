"""Checking any stored JSON of ours that holds steps or findings."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cogsweeper.errors import InputError
from cogsweeper.trace.grade import Grade
from cogsweeper.verifier.answers import StoredAnswer, check_answer
from cogsweeper.verifier.exercises import PuzzleReader, StoredExercise, StoredPuzzle, check_exercise, check_puzzle
from cogsweeper.verifier.grades import check_grade
from cogsweeper.verifier.outcome import Outcome, Verification
from cogsweeper.verifier.reviews import StoredReview, check_review

_Model = TypeVar("_Model", bound=BaseModel)
_EXPECTED = "a trace is what `explain`, `grade`, `check`, `replay`, `generate` or `train` prints with --json"
_LISTS = {"games": "game", "puzzles": "puzzle", "drills": "drill", "reports": "report", "grades": "grade"}
"""The keys under which one file holds several traces, each with the name for one of those."""


def verify_trace(text: str, read_puzzle: PuzzleReader) -> Verification:
    """Check all the claims in the JSON that a command printed. Raises InputError if it is no trace at all."""
    content = _parsed(text)
    outcome = Outcome()
    try:
        _check(content, read_puzzle, outcome)
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    return outcome.result()


def _check(content: Any, read_puzzle: PuzzleReader, outcome: Outcome) -> None:
    """Check one JSON object, and any traces listed in it. Its keys tell which kind of trace it is."""
    if not isinstance(content, dict):
        raise InputError(f"it holds no JSON object; {_EXPECTED}")
    lists = [key for key in _LISTS if isinstance(content.get(key), list) and (content[key] or "steps" not in content)]
    for key in lists:
        for number, part in enumerate(content[key], 1):
            with outcome.within(f"{_LISTS[key]} {number}"):
                _check(part, read_puzzle, outcome)
    if "moves" in content:
        check_review(_as(StoredReview, content), outcome)
    elif "claim" in content:
        check_grade(_as(Grade, content), outcome)
    elif "question" in content:
        check_exercise(_as(StoredExercise, content), outcome)
    elif "steps" in content and "level" in content:
        check_puzzle(_as(StoredPuzzle, content), read_puzzle, outcome)
    elif "steps" in content and (content.get("position") or "findings" in content):
        check_answer(_as(StoredAnswer, content), outcome)
    elif not lists:
        raise InputError(f"it has no position and steps; {_EXPECTED}")
    for moment in _holding_steps(content.get("summary")):
        _check_moment(moment, outcome)


def _check_moment(moment: dict[str, Any], outcome: Outcome) -> None:
    """Check the steps of one move that a summary of games cites. Without its position they are not checked."""
    if not moment.get("position"):
        outcome.skipped["{} in the summary (they come with no position)"] += len(moment["steps"])
        return
    with outcome.within(f"move {moment.get('move')} in the summary"):
        answer = {"subject": "position", "position": moment["position"], "steps": moment["steps"]}
        check_answer(_as(StoredAnswer, answer), outcome)


def _holding_steps(value: Any) -> Iterator[dict[str, Any]]:
    """Each object anywhere within this JSON value that has a list of steps."""
    if isinstance(value, dict) and isinstance(value.get("steps"), list) and value["steps"]:
        yield value
    elif isinstance(value, dict):
        yield from _holding_steps(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from _holding_steps(part)


def _as(model: type[_Model], content: dict[str, Any]) -> _Model:
    """A JSON object as this model. Raises InputError, which names the first faulty key."""
    try:
        return model.model_validate(content)
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise InputError(f"{place}: {first['msg'].lower()}; {_EXPECTED}") from None


def _parsed(text: str) -> Any:
    """The JSON value of a text. Raises InputError if it is not valid, or is of another format than 1."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg.lower()}); {_EXPECTED}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if isinstance(content, dict) and content.get("format") != 1:
        raise InputError(f"format: it must be 1; {_EXPECTED}")
    return content
