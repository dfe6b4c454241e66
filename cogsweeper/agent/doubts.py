"""What an answer says about a position that may have been misread."""

from collections.abc import Sequence

from cogsweeper.board.cells import Mark
from cogsweeper.board.doubts import Dependence, doubted_squares
from cogsweeper.board.position import Position
from cogsweeper.sentences.conditions import condition, to_check
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.explanation import ConditionalMoves, Explanation
from cogsweeper.trace.report import Finding
from cogsweeper.trace.steps import Step

_FEW_UNSURE = 10
_CONDITIONS_APART = 3
"""How many conditions get a sentence each. The moves under any others share one, which assumes them all."""


def with_conditions(explanation: Explanation, position: Position) -> Explanation:
    """Adds to the explanation of a possible position what its moves, odds and guess assume, and returns it."""
    if not position.doubts:
        return explanation
    say = position.rules.say
    doubts = list(position.doubts)
    all_is_right = condition(position, doubts)
    explanation.conditional = _conditional_moves(position, explanation)
    explanation.warning = say("doubt.unknown_skin") if is_skin_unknown(position) else None
    explanation.notes.insert(0, say("doubt.note", doubts=to_check(position, doubts)))
    if explanation.odds:
        explanation.odds.assumes = doubts
    if explanation.guess:
        explanation.guess.assumes = doubts
        assumption = say("doubt.guess_assumes", condition=all_is_right)
        explanation.guess.text = position.wording.paragraph([explanation.guess.text, assumption])
    return explanation


def blaming_the_reading(conflict: Finding, position: Position) -> Finding:
    """The conflict, put down to a misreading if it rests on any doubt."""
    clues = [position.geometry.find_place(name) for name in conflict.squares]
    doubts = Dependence(position).doubts_behind(clues, conflict.uses_total, bool(position.rules.rules))
    if not doubts:
        return conflict
    text = position.rules.say("doubt.as_read", reason=conflict.text)
    return conflict.model_copy(update={"blame": "reading", "assumes": doubts, "text": text})


def misreading_warning(position: Position, conflicts: Sequence[Finding]) -> str | None:
    """What to say first of an impossible position, unless one of its conflicts stands whatever the doubts."""
    if not all(conflict.assumes for conflict in conflicts):
        return None
    if is_skin_unknown(position):
        return position.rules.say("doubt.unknown_skin_impossible")
    return position.rules.say("doubt.misread", suspects=to_check(position, conflicts[0].assumes))


def is_skin_unknown(position: Position) -> bool:
    """Whether a screenshot's style seems unknown to the reader: most squares with a number or mark are in doubt."""
    drawn = {square for square, cell in enumerate(position.cells) if cell not in (0, Mark.COVERED)}
    unsure = drawn.intersection(doubted_squares(position))
    return len(unsure) > max(len(drawn) / 2, _FEW_UNSURE)


def _conditional_moves(position: Position, explanation: Explanation) -> list[ConditionalMoves]:
    """The moves of the steps that rest on doubts, grouped by those doubts.

    Groups with a safe square come first, and then those with the fewest doubts.
    """
    flags = set(position.geometry.names(position.flags))
    by_condition: dict[tuple[str, ...], list[Step]] = {}
    for step in explanation.steps:
        if step.assumes and (step.safe or not flags.issuperset(step.mines)):
            by_condition.setdefault(tuple(step.assumes), []).append(step)

    def rank(doubts: tuple[str, ...]) -> tuple[bool, int]:
        frees_a_square = any(step.safe for step in by_condition[doubts])
        return not frees_a_square, len(doubts)

    groups = [by_condition[doubts] for doubts in sorted(by_condition, key=rank)]
    if len(groups) > _CONDITIONS_APART + 1:
        rest = [step for steps in groups[_CONDITIONS_APART:] for step in steps]
        groups[_CONDITIONS_APART:] = [rest]
    return [_moves_of(position, steps, follows_others=bool(explanation.safe)) for steps in groups]


def _moves_of(position: Position, steps: Sequence[Step], follows_others: bool) -> ConditionalMoves:
    """The moves of these steps, with one sentence that gives their condition. Flagged mines are left out.

    `follows_others` says that moves with no condition are stated before this sentence.
    """
    geometry = position.geometry
    doubts = Dependence(position).in_order(doubt for step in steps for doubt in step.assumes)
    safe = [geometry.find(name) for step in steps for name in step.safe]
    mines = [geometry.find(name) for step in steps for name in step.mines]
    unflagged = [mine for mine in mines if position.cells[mine] is not Mark.FLAG]
    settled = Settled(safe=tuple(geometry.names(safe)), mines=tuple(geometry.names(unflagged)))
    moves = Phrases(position).conclusion(settled)
    key = "doubt.more_moves" if follows_others and safe else "doubt.moves"
    text = position.rules.say(key, condition=condition(position, doubts), moves=moves)
    return ConditionalMoves(assumes=doubts, safe=geometry.names(safe), mines=geometry.names(unflagged), text=text)
