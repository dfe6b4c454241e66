"""From a position to worded steps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cogsweeper import limits
from cogsweeper.board.cells import HIDDEN
from cogsweeper.board.doubts import weakened
from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import Problem
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.simplest_first import ALL_ENGINES, ENGINES, StepFinder
from cogsweeper.proof.steps import StepWriter
from cogsweeper.solver.survey import Survey
from cogsweeper.trace.steps import Step

__all__ = ["ALL_ENGINES", "ENGINES", "Proof", "prove"]


@dataclass
class Proof:
    """The steps that `prove` found."""

    steps: list[Step]
    complete: bool
    """False when a budget ran out, or the engines were too weak to be sure, before the question was answered."""
    flags: list[str] = field(default_factory=list)
    """The trusted flags that the steps rest on."""


def prove(
    position: Position,
    goals: Iterable[int] | None = None,
    *,
    until_safe: bool = False,
    engines: frozenset[str] = ALL_ENGINES,
    survey: Survey | None = None,
    lists_flags: bool = True,
    as_seen: Position | None = None,
) -> Proof:
    """Steps for every certain square of a consistent position.

    With `goals`, or `until_safe`, only the chain behind those squares, or behind the first safe one.
    Trusted flags get a first step of their own, unless `lists_flags` is False. If the player's own board
    has other flags than this position, it is `as_seen`, so that mines are counted from the player's counter.

    Whatever holds without the position's doubts is proven first. The other steps follow, each with what it assumes.
    """
    wanted = None if goals is None else set(goals)
    if wanted == set():
        return Proof([], True)
    seen = as_seen or position
    knowledge = None
    ends = None
    complete = True
    for problem, found in _readings(position, survey):
        is_first = knowledge is None
        knowledge = Knowledge(problem, knowledge, seen.flags + seen.shown_mines)
        step_finder = StepFinder(knowledge, engines, found)
        ends = _reason(position, step_finder, wanted, until_safe, lists_flags and is_first)
        if ends is not None:
            break
        complete = complete and _is_complete(step_finder)
    assert knowledge is not None
    if ends is None and (until_safe or wanted is not None):
        ends = [knowledge.proved_by[goal] for goal in wanted or () if goal in knowledge.proved_by]
    elif ends is None:
        ends = [index for index, each in enumerate(knowledge.inferences) if _is_worth_telling(position, each)]
    writer = StepWriter(position, knowledge)
    steps = writer.steps_for(ends)
    return Proof(steps, complete, writer.flags_used())


def _reason(
    position: Position, step_finder: StepFinder, goals: set[int] | None, until_safe: bool, lists_flags: bool
) -> list[int] | None:
    """Takes steps until the question is answered, and returns the indices of those that answer it.

    None if the steps ran out first, as they do when every certain square is asked for.
    """
    knowledge = step_finder.knowledge
    for inference in step_finder.inferences(goals, lists_flags):
        if until_safe and _frees_a_square(position, inference):
            return [len(knowledge.inferences) - 1]
        if goals is not None and goals <= knowledge.proved_by.keys():
            return [knowledge.proved_by[goal] for goal in goals]
    return None


def _readings(position: Position, survey: Survey | None) -> Iterator[tuple[Problem, Survey | None]]:
    """Yields the problems to reason about in turn, each with the solver's answer if that is at hand.

    The first is the position without its doubts, if it has any. The last is the position as it was read, which is what
    `survey` is about.
    """
    if position.doubts and (weak := weakened(position)):
        yield problem_of(weak), None
    problem = survey.problem if survey else problem_of(position)
    yield problem, survey


def _frees_a_square(position: Position, inference: Inference) -> bool:
    """Whether an inference shows that a square which is still covered is safe."""
    safe = (square for square, is_mine in inference.settled.items() if not is_mine and not is_option(square))
    return any(position.cells[square] in HIDDEN for square in safe)


def _is_worth_telling(position: Position, inference: Inference) -> bool:
    """Whether an inference settles a square that is still covered, or finds the value of an unknown."""
    settled = inference.settled
    return any(settled[each] if is_option(each) else position.cells[each] in HIDDEN for each in settled)


def _is_complete(step_finder: StepFinder) -> bool:
    """Whether a finder that has run out of steps has settled every square that is certain."""
    return (
        "complete" in step_finder.engines
        and len(step_finder.knowledge.inferences) < limits.STEPS
        and step_finder.survey.complete
    )
