"""Making a puzzle: deal a solution, choose its clues, and let the prover grade it."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, OverBudgetError, option
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.dealer import require_dealable
from cogsweeper.game.engine import Game
from cogsweeper.progress import progress
from cogsweeper.proof.prover import prove
from cogsweeper.puzzles.choosing import EXPERT, ClueChooser
from cogsweeper.puzzles.clues import Clues, clues_of, dealt_layout, with_clues
from cogsweeper.puzzles.effects import idle_rules, require_rules_apply
from cogsweeper.puzzles.givens import SKILLED, mine_givens, needs_mine_givens, safe_givens
from cogsweeper.puzzles.kinds import has_bare_clues, with_kinds
from cogsweeper.puzzles.player import Player
from cogsweeper.puzzles.solvable import play_by_logic
from cogsweeper.solver.survey import Survey, survey_problem
from cogsweeper.trace.steps import DIFFICULTIES, Step, difficulty_of

_PUZZLE_SQUARES = 4_000
"""On a large board, only as many solutions are dealt as come to this many squares."""
_USUAL_DIFFICULTY = 2
_FEWEST_TRIES = 3
_EARLY_DIVISOR = 8
"""The early tries, in which a puzzle that needs an expert is passed over, are all the tries divided by this."""
_EARLY_DIVISOR_WITH_RULES = 20
"""Deals take longer under rules."""


@dataclass(frozen=True)
class PuzzleRequest:
    """What kind of puzzle is wanted."""

    start: Position
    """The untouched board, with its total and rules."""
    difficulty: int | None = None
    minimal: bool = False
    played: bool = False

    @cached_property
    def gives_mines(self) -> bool:
        """Whether some mines must be shown from the start, since the clues alone offer none."""
        return needs_mine_givens(self.start)


class MadePuzzle(NamedTuple):
    """A finished puzzle, with the steps that solve it."""

    layout: Layout
    """Its start is the puzzle."""
    steps: list[Step]

    @property
    def difficulty(self) -> int:
        return difficulty_of(self.steps)


def make_puzzle(request: PuzzleRequest, rng: random.Random) -> MadePuzzle:
    """A puzzle with one solution, as requested. Raises InputError if none can exist, or none is found in time."""
    _require_possible(request)
    tries = min(_PUZZLE_SQUARES // len(request.start.covered), limits.PUZZLE_TRIES)
    tries = max(tries, _FEWEST_TRIES)
    early_tries = tries // (_EARLY_DIVISOR_WITH_RULES if request.start.rules.rules else _EARLY_DIVISOR)
    seen: set[int] = set()
    idle: list[str] = []
    with progress("Making a puzzle") as advance:
        for attempt in range(tries):
            made = None
            was_too_easy = bool(seen) and max(seen) < (request.difficulty or 0)
            with suppress(OverBudgetError):
                made = _attempt(request, rng, was_too_easy, is_early=attempt < early_tries, was_idle=bool(idle))
            if made and (unused := idle_rules(made.layout, made.steps)):
                idle = unused
                made = None
            if made and request.difficulty in (None, made.difficulty):
                return made
            if made:
                seen.add(made.difficulty)
            advance()
    raise InputError(_failure(request, tries, seen, idle))


def _require_possible(request: PuzzleRequest) -> None:
    """Raises InputError if no puzzle can meet the request."""
    start = request.start
    if len(start.covered) > limits.PUZZLE_BOARD:
        raise InputError(f"a puzzle may have at most {limits.PUZZLE_BOARD:,} squares")
    if not start.total:
        raise InputError("a puzzle needs at least one mine")
    if request.played and request.minimal:
        raise InputError(f"{option('minimal', True)} is for puzzles on paper; leave out {option('played', True)}")
    if request.played and (start.rules.clue.covered or not has_bare_clues(start.rules)):
        raise InputError(f"under these rules a probe shows no number, so leave out {option('played', True)}")
    require_dealable(start)
    require_rules_apply(start)


def _attempt(
    request: PuzzleRequest, rng: random.Random, was_too_easy: bool, is_early: bool, was_idle: bool
) -> MadePuzzle | None:
    """Deals one solution and chooses its clues; None if that gives no puzzle. It may miss the wanted difficulty.

    `was_too_easy` says that the earlier attempts were, and `is_early` that there are many attempts still to come.
    `was_idle` says that one of them made no use of a rule.
    """
    layout = with_kinds(dealt_layout(request.start, rng), rng)
    clues = clues_of(layout)
    difficulty = request.difficulty or (EXPERT if request.minimal else _USUAL_DIFFICULTY)
    if was_idle and layout.rules.unknowns and request.difficulty is None:
        # Clues may tell too little, before an unknown is found, for a lesser player to make a start.
        difficulty = max(difficulty, SKILLED)
    givens = []
    if not has_bare_clues(layout.rules):
        givens = safe_givens(clues, difficulty, rng)
        if givens and is_early:
            return None
    elif request.gives_mines:
        difficulty = request.difficulty or max(difficulty, SKILLED)
        givens = mine_givens(clues, min(difficulty, SKILLED), rng)
        if len(givens) == len(layout.mines):
            return None
    if givens:
        layout = replace(layout, opened=frozenset(givens))
        clues = clues_of(layout)
    if not (has_bare_clues(layout.rules) or request.difficulty or request.minimal):
        return _with_every_clue(layout, clues)  # A margin is expected to be full.
    chooser = ClueChooser(clues, difficulty, rng)
    if request.played:
        chosen = chooser.played()
        if chosen is None:
            return None
        opened, hidden = chosen
        return _played(with_clues(layout, clues, chooser.with_each_kind(opened, hidden), hidden))
    shown = chooser.on_paper()
    if shown is not None and was_too_easy and (request.difficulty or 0) > 1:
        shown = chooser.toughened(shown)
    if shown is not None and request.minimal:
        shown = chooser.minimal(shown)
    if shown is None or (request.minimal and not chooser.is_decided):
        return None
    if not request.minimal:
        shown = chooser.with_each_kind(shown)
    elif is_early and clues.kinds_of(shown) != clues.kinds_of(clues.numbers):
        return None
    # An expert's proofs can take longer to find than many other deals, so they are avoided at first unless wanted.
    avoids_experts = is_early and request.minimal and request.difficulty != EXPERT and not givens
    if avoids_experts and _needs_an_expert(clues, shown):
        return None
    return _on_paper(with_clues(layout, clues, shown, []))


def _with_every_clue(layout: Layout, clues: Clues) -> MadePuzzle | None:
    """The puzzle that shows all these clues; None if even they leave a player stuck."""
    shown = list(clues.numbers)
    return None if _needs_an_expert(clues, shown) else _on_paper(with_clues(layout, clues, shown, []))


def _needs_an_expert(clues: Clues, shown: list[int]) -> bool:
    player = Player(clues, EXPERT - 1)
    player.show(shown)
    return not player.finishes()


def _on_paper(layout: Layout) -> MadePuzzle | None:
    """The puzzle with the steps that solve it from its first position alone; None if they are not all found."""
    problem = problem_of(layout.start())
    certain = {square: square in layout.all_true for square in filter(is_counted, problem.unknown)}
    # There is known to be one solution, which is all that a survey would find of the mines.
    goals = None
    if problem.position.options:
        goals = list(certain)  # The value of an unknown is worth a step only on the way to these.
        certain |= survey_problem(problem.knowing({**problem.known, **certain})).certain
    proof = prove(problem.position, goals, survey=Survey(problem, True, True, certain, witnesses=[layout.all_true]))
    return MadePuzzle(layout, proof.steps) if proof.complete else None


def _played(layout: Layout) -> MadePuzzle | None:
    """The puzzle with the steps that win it as a game; None if logic does not."""
    game = Game.on_layout(layout, start=layout.start())
    steps, _ = play_by_logic(game)
    return MadePuzzle(layout, steps) if game.result == "won" else None


def _failure(request: PuzzleRequest, tries: int, seen: set[int], idle: list[str]) -> str:
    """The message for when no attempt gave a puzzle as requested.

    `seen` holds the difficulties that came out, and `idle` the rules that the last puzzle to be dropped did not use.
    """
    grid = request.start.geometry.grid("a puzzle")
    attempts = counted(tries, "solution")
    level = f"{grid.width}x{grid.height}/{request.start.total}"
    if idle and not seen:
        return (
            f"none of {attempts} dealt on {level} gave a puzzle that makes use of {listed(idle)}; "
            "try another number of mines or a larger board, or leave that out"
        )
    if request.difficulty is None or not seen:
        aim = "clues that could be proven minimal" if request.minimal else "clues that lead to it alone"
        return f"none of {attempts} dealt on {level} had {aim}; try a smaller board or another number of mines"
    grades = listed([DIFFICULTIES[grade - 1] for grade in sorted(seen)], "or")
    advice = "a larger board, or one with about a third of its squares mined"
    if request.minimal and min(seen) > request.difficulty:
        advice = f"leaving out {option('minimal', True)}, since covering every spare clue makes a puzzle harder"
    wanted = DIFFICULTIES[request.difficulty - 1]
    return f"no {wanted} puzzle came of {attempts} dealt on {level}: they were {grades}. Try {advice}"
