"""Checking a stored trace: the JSON of an explanation, or of a game's review."""

import json
from typing import Literal

from pydantic import ValidationError

from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.trace.record import PositionRecord, position_of
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.checker import check_steps


class _Proof(Result):
    position: PositionRecord | None = None
    steps: tuple[Step, ...] = ()


class _Move(_Proof):
    type: str
    square: str
    verdict: str | None = None


class _Trace(_Proof):
    format: Literal[1]
    moves: list[_Move] | None = None


class Verification(Result):
    format: Literal[1] = 1
    valid: bool
    steps: int
    problems: list[str]

    def __str__(self) -> str:
        if self.valid:
            return f"Verified: {counted(self.steps, 'step')}, each following from what it cites."
        return "\n".join([f"Rejected: {counted(len(self.problems), 'problem')}.", *self.problems])


def verify_trace(text: str) -> Verification:
    trace = _parsed(text)
    if trace.moves is None:
        problems = _problems_in(trace)
        return Verification(valid=not problems, steps=len(trace.steps), problems=problems)
    problems = [
        f"move {number} ({move.type} {move.square}), {problem}"
        for number, move in enumerate(trace.moves, 1)
        for problem in _problems_in(move) + _unsupported(move)
    ]
    return Verification(valid=not problems, steps=sum(len(move.steps) for move in trace.moves), problems=problems)


def _parsed(text: str) -> _Trace:
    expected = "a trace is the output of `explain --json` or `replay --json`"
    try:
        content = json.loads(text)
        trace = _Trace.model_validate(content)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg.lower()}); {expected}", line=error.lineno) from None
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise InputError(f"{place}: {first['msg'].lower()}; {expected}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    if trace.moves is None and (trace.position is None or "steps" not in content):
        raise InputError(f"it has no position and steps; {expected}")
    return trace


def _problems_in(proof: _Proof) -> list[str]:
    if not proof.steps:
        return []
    if proof.position is None:
        return ["its steps come with no position"]
    return check_steps(position_of(proof.position), proof.steps)


def _unsupported(move: _Move) -> list[str]:
    """A probe's verdict must be what its steps conclude."""
    safe = {square.upper() for step in move.steps for square in step.safe}
    mines = {square.upper() for step in move.steps for square in step.mines}
    supported = {
        "proven": move.square.upper() in safe,
        "proven_mine": move.square.upper() in mines,
        "needless_guess": bool(safe),
    }
    if move.type == "probe" and not supported.get(move.verdict or "", True):
        return [f"the verdict '{move.verdict}' is not what its steps conclude"]
    return []
