"""The one move to show to a player who is stuck: that of an explanation which takes least telling."""

from collections.abc import Mapping
from typing import NamedTuple

from cogsweeper.agent.summary import flags_seen_by, from_right_flags
from cogsweeper.board.position import Position
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.steps import Step

_MOST_MOVES_COMPARED = 200


class ShortProof(NamedTuple):
    steps: list[Step]
    """The last of them makes the move."""
    flags: list[str]
    """The player's right flags that it starts from."""


def shortest_proof(position: Position, explanation: Explanation, square: str | None = None) -> ShortProof | None:
    """The shortest proof of `square`, or of any move, with a certain move preferred. None if there is no such proof."""
    steps, proven_flags = from_right_flags(position, explanation.steps)
    if square in proven_flags:
        # The player asks why their own flag is right, so the proof cannot start from it.
        steps, proven_flags = explanation.steps, []
    goals = _steps_worth_showing(steps, square, has_guess=explanation.guess is not None)
    if not goals:
        return None
    certain_goals = [goal for goal in goals if not goal.assumes]
    steps_by_id = {step.id: step for step in steps}
    proofs = [_proof_of(goal, steps_by_id) for goal in (certain_goals or goals)[:_MOST_MOVES_COMPARED]]
    shortest = min(proofs, key=lambda proof: sum(step.fact_count for step in proof))
    return ShortProof(shortest, flags_seen_by(shortest, proven_flags, position))


def _steps_worth_showing(steps: list[Step], square: str | None, has_guess: bool) -> list[Step]:
    """The steps that settle `square`.

    Without a square, they are those that free one. With no guess either, they are any that find a mine.
    """
    if square:
        return [step for step in steps if square in step.safe + step.mines]
    freeing = [step for step in steps if step.safe]
    if freeing or has_guess:
        return freeing
    return [step for step in steps if step.mines]


def _proof_of(goal: Step, steps_by_id: Mapping[int, Step]) -> list[Step]:
    """The goal and all the steps that it rests on, in order."""
    needed = {goal.id}
    waiting = [goal]
    while waiting:
        for earlier in waiting.pop().after:
            if earlier in steps_by_id and earlier not in needed:
                needed.add(earlier)
                waiting.append(steps_by_id[earlier])
    return [steps_by_id[number] for number in sorted(needed)]
