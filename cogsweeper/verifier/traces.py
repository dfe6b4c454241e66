"""Checking a stored trace: the JSON of an explanation, or of a game's review."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import Field, ValidationError

from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.trace.record import PositionRecord, position_of
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import Step, mines_by, safe_by
from cogsweeper.verifier.checker import check_steps
from cogsweeper.verifier.reviews import StoredReview, check_review


class _Trace(StoredReview):
    format: Literal[1]
    position: PositionRecord | None = None
    steps: tuple[Step, ...] = ()
    games: list[StoredReview] | None = None


class Verification(Result):
    format: Literal[1] = 1
    valid: bool
    steps: int
    problems: list[str]
    notes: list[str] = Field(default_factory=list)

    def __str__(self) -> str:
        if self.valid:
            return " ".join(
                [f"Verified: {counted(self.steps, 'step')}, each following from what it cites.", *self.notes]
            )
        return "\n".join([f"Rejected: {counted(len(self.problems), 'problem')}.", *self.problems])


def verify_trace(text: str) -> Verification:
    trace, notes = _parsed(text), list[str]()
    if trace.games is not None:
        games = trace.games
        problems = [
            f"game {number}, {each}" for number, game in enumerate(games, 1) for each in check_review(game, notes)
        ]
    elif trace.moves is not None:
        games, problems = [trace], check_review(trace, notes)
    else:
        assert trace.position is not None
        games, problems = [], check_steps(position_of(trace.position), trace.steps, notes)
        problems += _unproven_moves(json.loads(text), trace.steps)
        if trace.steps and not trace.consistent:
            problems.append("it has steps, though it calls the board impossible")
    steps = len(trace.steps) + sum(len(move.steps) for game in games for move in game.moves or ())
    return Verification(valid=not problems, steps=steps, problems=problems, notes=notes)


def _unproven_moves(content: dict[str, Any], steps: Sequence[Step]) -> Iterator[str]:
    """The squares that it offers as certain, though no step concludes them without assuming something."""
    for key, proven in (("safe", safe_by(steps)), ("mines", mines_by(steps))):
        offered = content.get(key)
        for square in offered if isinstance(offered, list) else ():
            if square not in proven:
                yield f"{square} is among its '{key}', but no step proves that whatever is in doubt"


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
    if trace.moves is None and trace.games is None and (trace.position is None or "steps" not in content):
        raise InputError(f"it has no position and steps; {expected}")
    return trace
