"""Answers to a player's questions: why one square is as it is, and hints in three grades."""

from pydantic import Field

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised, listed, percent
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.chain import chain_for
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.result import Result
from cogsweeper.trace.steps import Step


class Answer(Result):
    text: str
    steps: list[Step] = Field(default_factory=list)
    squares: list[str] = Field(default_factory=list)
    """Where to look."""


def why(position: Position, explanation: Explanation, square: int | str) -> Answer:
    index = position.geometry.find(square) if isinstance(square, str) else square
    name, cell = position.geometry.name(index), position.cells[index]
    if not explanation.consistent:
        return _impossible(explanation)
    if cell not in HIDDEN:
        state = "a mine that the game has shown" if cell is Mark.MINE else "uncovered already"
        return Answer(text=f"{name} is {state}.", squares=[name])
    steps = chain_for(explanation.steps, [name])
    if not steps:
        return Answer(text=_undecided(position, explanation, index), squares=[name])
    is_safe = name in steps[-1].safe
    verdict = "a mine" if not is_safe else "safe, so its flag is wrong" if cell is Mark.FLAG else "safe"
    return Answer(text=f"{name} is {verdict}.", steps=steps, squares=[name])


def _undecided(position: Position, explanation: Explanation, square: int) -> str:
    name, odds = position.geometry.name(square), explanation.odds
    try:
        with_mine, without = (fitting_layout(position.showing({square: mark})) for mark in (Mark.MINE, Mark.BLANK))
    except OverBudgetError:
        with_mine = without = None
    if with_mine is None or without is None:
        return f"{name} is undecided: the reasoning that was allowed did not settle it."
    clues = [clue for clue in position.clues if square in position.geometry.neighbours(clue)]
    if clues or position.rules.rules or position.rules.clue.read == "sight":
        text = f"{name} cannot be decided: it fits both ways. " + _two_ways(position, square, clues, with_mine, without)
    else:
        rest = "" if position.total is None else ", and the total leaves room for it to be either"
        text = f"{name} cannot be decided: no number touches it{rest}."
    if odds is not None:
        estimate = "" if odds.error is None else f" (an estimate, give or take {percent(odds.error)})"
        text += f" Its chance of a mine is {percent(odds.squares[name])}{estimate}."
    return text


def _two_ways(
    position: Position, square: int, clues: list[int], with_mine: frozenset[int], without: frozenset[int]
) -> str:
    geometry = position.geometry
    near = {square, *(other for clue in clues or [square] for other in geometry.neighbours(clue))}
    first, second = (
        listed(geometry.names(near & (mines - others)))
        for mines, others in ((with_mine, without), (without, with_mine))
    )
    other = f"another has {second} instead" if second else "another leaves that out"
    plural = "mines" if " and " in first else "a mine"
    return f"One layout that meets every clue has {plural} at {first}; {other}."


def hint(position: Position, explanation: Explanation, grade: int) -> Answer:
    """Grade 1 says whether a certain move exists, 2 where to look, and 3 gives the proof."""
    if not explanation.consistent:
        return _impossible(explanation)
    steps = _easiest_chain(position, explanation)
    if not steps:
        return _no_certain_move(position, explanation, grade)
    last = steps[-1]
    if grade == 1:
        found = "a square can be proven safe" if last.safe else "a mine can be proven, though no safe square can"
        return Answer(text=f"There is a certain move: {found}.")
    if grade == 3:
        squares = last.safe or last.mines
        verdict = "safe" if last.safe else "a mine" if len(squares) == 1 else "mines"
        return Answer(
            text=f"{listed(squares)} {'is' if len(squares) == 1 else 'are'} {verdict}.", steps=steps, squares=squares
        )
    key = max(reversed(steps), key=_effort)
    places = [f"the number{'s' * (len(key.clues) > 1)} at {listed(key.clues)}"] * bool(key.clues)
    places += ["the number of mines left"] * key.uses_total + [f"the rules of {listed(key.rules)}"] * bool(key.rules)
    near = "" if key.clues or not key.rules else f", near {(key.safe or key.mines)[0]}"
    return Answer(text=capitalised(f"look at {listed(places)}{near}."), squares=key.clues)


def _effort(step: Step) -> int:
    return (len(step.clues) + step.uses_total + (step.kind in ("bounds", "suppose"))) ** 2


def _easiest_chain(position: Position, explanation: Explanation) -> list[Step]:
    """The chain that is least work to a safe square or, failing that, to a mine that has no flag yet."""
    flagged = set(position.geometry.names(position.flags))
    work: dict[int, float] = {}
    for step in explanation.steps:
        is_marked = not step.safe and flagged.issuperset(step.mines)
        work[step.id] = 0 if is_marked else 1 + _effort(step) + sum(work[earlier] for earlier in step.after)
    useful = [step for step in explanation.steps if work[step.id]]
    best = min(useful, key=lambda step: (not step.safe, work[step.id]), default=None)
    return chain_for(explanation.steps, best.safe + best.mines) if best else []


def _no_certain_move(position: Position, explanation: Explanation, grade: int) -> Answer:
    guess = explanation.guess
    if len(explanation.mines) == len(position.covered):
        return Answer(text="Every safe square is uncovered: the board is finished.")
    text = "No move is certain: you have to guess." if explanation.complete else "No certain move was found."
    if grade == 1 or guess is None:
        return Answer(text=text)
    return Answer(text=f"{text} Look at {guess.square}." if grade == 2 else guess.text, squares=[guess.square])


def _impossible(explanation: Explanation) -> Answer:
    finding = explanation.findings[0]
    return Answer(text=f"This board is impossible. {finding.text}", squares=finding.squares)
