"""The table of operations, and the one function that answers a request for any of them."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from cogsweeper.api import positions
from cogsweeper.api.checks import Checker, CheckReport, Upload
from cogsweeper.api.grades import Grade, grade
from cogsweeper.api.plain_data import PlainData, first_fault
from cogsweeper.api.puzzles import Puzzle, generate
from cogsweeper.api.reviews import Review, review_reading
from cogsweeper.api.service import requests
from cogsweeper.api.traces import verify_text
from cogsweeper.english import printable
from cogsweeper.errors import CogsweeperError, InputError, nearest, quoted
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation
from cogsweeper.verifier.outcome import Verification


class Operation(NamedTuple):
    request: type[PlainData]
    result: type[BaseModel]
    run: Callable[[Any], BaseModel]
    about: str
    """What it does, for someone who is choosing among the operations."""


class Refusal(BaseModel):
    """Why a request was not answered."""

    error: str


class Reply(NamedTuple):
    json: str
    """An operation's result, or else a `Refusal`."""
    is_refusal: bool = False


def _explain(request: requests.ExplainRequest) -> Explanation:
    position = request.position()
    return positions.explain(position, noise=request.noise, engines=request.engines, first_probe=request.first_probe)


def _hint(request: requests.HintRequest) -> Answer:
    return positions.hint(request.position(), request.grade, engines=request.engines, first_probe=request.first_probe)


def _why(request: requests.WhyRequest) -> Answer:
    return positions.why(request.position(), request.square, engines=request.engines, first_probe=request.first_probe)


def _grade(request: requests.GradeRequest) -> Grade:
    return grade(request.position(), request.safe, request.mine, request.because)


def _check(request: requests.CheckRequest) -> CheckReport:
    checker = Checker(request.options(), request.fairness, request.no_guess, request.first)
    return checker.check_or_refuse([Upload(request.source, request.content)])


def _verify(request: requests.VerifyRequest) -> Verification:
    result = request.result
    return verify_text(result if isinstance(result, str) else json.dumps(result))


def _review(request: requests.ReviewRequest) -> Review:
    reading = request.reading(request.options())
    review = review_reading(reading)
    review.notes += reading.notes
    return review


def _generate(request: requests.GenerateRequest) -> Puzzle:
    rules = list(request.references())
    load_rules(rules, folder=None)  # Refuses any name that is not built in, which `generate` would take for a path.
    return generate(
        request.level,
        rules,
        request.seed,
        difficulty=request.difficulty,
        minimal=request.minimal,
        played=request.played,
        no_guess=request.no_guess,
        first=request.first,
        language=request.chosen_language(),
    )


OPERATIONS = {
    "explain": Operation(
        requests.ExplainRequest,
        Explanation,
        _explain,
        "Every certain move of a Minesweeper position with its proof, each square's chance of a mine, "
        "and the best guess when no square is safe.",
    ),
    "hint": Operation(
        requests.HintRequest,
        Answer,
        _hint,
        "A hint for a Minesweeper position, which gives away no more than its grade: whether a square is safe (1), "
        "where to look (2), or one move with its proof (3).",
    ),
    "why": Operation(
        requests.WhyRequest,
        Answer,
        _why,
        "Whether one square is safe, a mine or undecided, with the proof or with its chance of a mine. In place of a "
        "square it takes one of a variant's unknowns, such as liar(C2), number(A)=3 or the letter A.",
    ),
    "grade": Operation(
        requests.GradeRequest,
        Grade,
        _grade,
        "Judge the claim that a square is safe or a mine, and whether it follows from the numbers cited for it. "
        "It names those that are spare or missing, and gives a counterexample when the reason fails.",
    ),
    "check": Operation(
        requests.CheckRequest,
        CheckReport,
        _check,
        "Whether a position, a layout or a game log is possible, and if it is not, what is wrong and why.",
    ),
    "verify": Operation(
        requests.VerifyRequest,
        Verification,
        _verify,
        "Check the claims in an earlier answer, with a checker that shares no reasoning code with the solver.",
    ),
    "review": Operation(
        requests.ReviewRequest,
        Review,
        _review,
        "Go through a saved game, with a verdict, a cost and a proof for each move.",
    ),
    "generate": Operation(
        requests.GenerateRequest,
        Puzzle,
        _generate,
        "Make a puzzle with one solution, or an ordinary layout that needs no guess, under any rules.",
    ),
}


def request_for(name: str, arguments: object) -> PlainData:
    """The request that these arguments make of an operation. Raises InputError if they make none."""
    if name not in OPERATIONS:
        raise InputError(f"there is no operation {quoted(name)}.{nearest(name, OPERATIONS)}")
    try:
        return OPERATIONS[name].request.model_validate(arguments)
    except ValidationError as failure:
        raise InputError(first_fault(failure.errors())) from None


def answer(name: str, request: PlainData) -> Reply:
    """Run an operation. It opens no file that the request names, and raises only for a fault of its own."""
    try:
        return Reply(OPERATIONS[name].run(request).model_dump_json())
    except CogsweeperError as error:
        return refusal(str(error))


def refusal(message: str) -> Reply:
    """Line by line, since a message may draw a board."""
    shown = "\n".join(map(printable, message.split("\n")))
    return Reply(Refusal(error=shown).model_dump_json(), is_refusal=True)
