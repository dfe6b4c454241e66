"""Marking many answers, one on each line of a JSON Lines file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError, computed_field

from cogsweeper.api.grades import grade
from cogsweeper.api.plain_data import PlainData, first_fault
from cogsweeper.api.service.requests import GradeRequest, Move
from cogsweeper.board.position import Position
from cogsweeper.drills.models import Drill, Worksheet
from cogsweeper.english import counted
from cogsweeper.errors import CogsweeperError, InputError, quoted
from cogsweeper.files import text_if_any
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.progress import progress
from cogsweeper.trace.grade import Grade
from cogsweeper.trace.result import Result, Worded

__all__ = ["Marker", "Marks", "drills_in"]

_Model = TypeVar("_Model", bound=PlainData)
_KEYS = ("drill", *GradeRequest.model_fields)
_OPTIONAL_NUMBER: TypeAdapter[int | None] = TypeAdapter(int | None)
_LIKE_A_MISSPELLING = 0.8  # How alike two words are. `becuase` passes, and `name` and `line` do not.


class MarkedAnswer(Grade):
    """A grade, with what tells whose answer it was."""

    line: int
    drill: int | None = None
    labels: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies defaults)
    """The line's other keys, such as a pupil's name, as they were given."""


class Unmarked(Result):
    line: int
    error: str


class Marks(Worded):
    """The marks for a file of answers."""

    format: Literal[1] = 1
    grades: list[MarkedAnswer]
    """Each answer's grade, with its `line`, its `drill`, and its other keys in `labels`."""
    errors: list[Unmarked]
    """The lines that could not be marked. They do not stop the others."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> int:
        """How many answers passed."""
        return sum(each.passed for each in self.grades)


def drills_in(content: bytes, source: str) -> list[Drill] | None:
    """The drills in a file that `train --json` wrote. None for a file of any other kind."""
    text = (text_if_any(content) or "").lstrip()
    if not (text.startswith("{") and '"drills"' in text):
        return None
    try:
        return [exercise.question.drill for exercise in Worksheet.model_validate_json(text).drills]
    except ValidationError as failure:
        raise InputError(f"is not a whole sheet of drills ({first_fault(failure.errors())})", source) from None


@dataclass(frozen=True)
class Marker:
    """Marks lines that each hold their own `board`, or name a `drill`, or else are about one common position."""

    options: ReadOptions
    """For reading the boards that lines hold."""
    position: Position | None = None
    drills: Sequence[Drill] | None = None

    def marks(self, text: str) -> Marks:
        """The marks for a JSON Lines text. Blank lines are passed over."""
        lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        marks = Marks(grades=[], errors=[], language=self.options.language)
        with progress("Marking answers", len(lines)) as advance:
            for number, line in lines:
                try:
                    marks.grades.append(self._marked(_object_on(line), number))
                except CogsweeperError as error:
                    marks.errors.append(Unmarked(line=number, error=str(error)))
                advance()
        return marks

    def _marked(self, content: dict[str, Any], line: int) -> MarkedAnswer:
        labels = _labels_in(content)
        drill_number = _drill_number(content.get("drill"))
        arguments = {key: value for key, value in content.items() if key != "drill" and key not in labels}
        move: Move
        if drill_number is not None:
            move = _parsed(Move, arguments)
            position = self._position_of_drill(drill_number, move)
        elif self.position is not None and not arguments.keys() & {"board", "image"}:
            move = _parsed(Move, arguments)
            position = self.position
        elif self.drills is not None and not arguments.keys() & {"board", "image"}:
            raise InputError('the answer does not say which drill it is for; add a key such as "drill": 1')
        else:
            move = request = _parsed(GradeRequest, arguments)
            position = request.position(self.options)
        found = grade(position, move.safe, move.mine, move.because)
        return MarkedAnswer(**dict(found), line=line, drill=drill_number, labels=labels)

    def _position_of_drill(self, number: int, move: Move) -> Position:
        """The board of the drill with this number, from 1. Raises InputError unless the move is what it asks for."""
        if self.drills is None:
            raise InputError("the answer names a drill, so give the sheet of drills as FILE, and this as --answers")
        if not 1 <= number <= len(self.drills):
            raise InputError(f"there is no drill {quoted(number)}: the sheet has {counted(len(self.drills), 'drill')}")
        drill = self.drills[number - 1]
        if drill.goal == "guess":
            raise InputError(f"drill {number} asks for a guess, which has no proof to grade")
        if getattr(move, drill.goal) is None:
            wanted = "a mine" if drill.goal == "mine" else "a safe square"
            raise InputError(f'drill {number} asks for {wanted}, so the answer needs the key "{drill.goal}"')
        return drill.trusting_flags.in_language(self.options.language)


def _object_on(line: str) -> dict[str, Any]:
    try:
        content = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not valid JSON ({error.msg.lower()})") from None
    except (RecursionError, ValueError):
        raise InputError("this is not valid JSON: it is nested too deeply, or a number is too long") from None
    if not isinstance(content, dict):
        raise InputError('an answer is a JSON object, such as {"safe": "A1", "because": ["B2", "C2"]}')
    return content


def _drill_number(value: object) -> int | None:
    """The number of an answer's drill, which a form or a spreadsheet may have written as `"1"` or `1.0`."""
    try:
        return _OPTIONAL_NUMBER.validate_python(value)
    except ValidationError:
        raise InputError(f"drill: {quoted(value)} is not a whole number") from None


def _labels_in(content: dict[str, Any]) -> dict[str, Any]:
    """The keys that mean nothing to us. One that looks misspelt is refused, or a reason could go unmarked."""
    labels = {key: value for key, value in content.items() if key not in _KEYS}
    for key in labels:
        alike = get_close_matches(key.lower(), _KEYS, n=1, cutoff=_LIKE_A_MISSPELLING)
        if alike:
            raise InputError(f"there is no key {quoted(key)}. Did you mean '{alike[0]}'?")
    return labels


def _parsed(model: type[_Model], arguments: dict[str, Any]) -> _Model:
    try:
        return model.model_validate(arguments)
    except ValidationError as failure:
        raise InputError(first_fault(failure.errors())) from None
