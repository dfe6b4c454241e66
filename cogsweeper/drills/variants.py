"""Making drills under a variant's rules, by playing a random game on until the wanted move is the easiest."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.drills.clearing import goal_for
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move
from cogsweeper.drills.models import Drill, Goal
from cogsweeper.errors import InputError
from cogsweeper.proof.prover import prove
from cogsweeper.puzzles.clues import dealt_layout
from cogsweeper.puzzles.kinds import with_kinds
from cogsweeper.reviewing.player_knowledge import LOCAL_ENGINES
from cogsweeper.trace.steps import DIFFICULTIES, Step

_SHARE_OPEN_AT_START = 0.3  # of the safe squares. Under many rules one probe gives no start.
_USUAL_DIFFICULTIES = ("medium", "hard")


def variant_drill(start: Position, topic: str | None, rng: random.Random) -> Drill:
    """A new drill on this untouched board, whose easiest move is of a pattern or a difficulty.

    With no topic, it is any move that combines a few clues or rules. Unless a pattern is asked for, its proof uses
    the variant's rules. Raises InputError if none comes up within the work allowed.
    """
    budget = limits.DRILL_POSITIONS
    while budget > 0:
        for position, move in _easiest_moves(start, topic, rng):
            budget -= 1
            if move and _is_wanted(move, topic):
                return drill_of(position, move.pattern, goal_for(move, rng))
    raise InputError("no such drill came up under these rules within the work allowed; try another topic or level")


def drill_of(position: Position, topic: str, goal: Goal) -> Drill:
    """A position as a drill that carries its rules. The mines that it shows become flags."""
    flagged = position.showing(dict.fromkeys(position.shown_mines, Mark.FLAG))
    rules = position.rules
    return Drill(
        topic=topic,
        goal=goal,
        rows=flagged.lines(),
        mines=position.total,
        variants=rules.variants,
        patterns=rules.own_patterns,
    )


def _easiest_moves(
    start: Position, topic: str | None, rng: random.Random
) -> Iterator[tuple[Position, CertainMove | None]]:
    """The positions of one game, each with its easiest move if that may be the wanted one.

    Mines are shown as they are proven, and where logic ends a safe square is opened.
    """
    layout = with_kinds(dealt_layout(start, rng), rng)
    # A drill is only its rows, which have no margin.
    on_squares = {place: number for place, number in layout.posted.items() if place < start.geometry.size}
    layout = replace(layout, geometry=start.geometry, posted=on_squares)
    safe = [square for square in start.covered if square not in layout.mines]
    rng.shuffle(safe)
    shown = set(safe[: int(_SHARE_OPEN_AT_START * len(safe))])
    while unopened := [square for square in safe if square not in shown]:
        position = layout.showing(shown)
        move, played = _next_moves(position, topic)
        yield position, move
        settled = [name for step in played for name in step.safe + step.mines]
        shown.update(map(position.geometry.find, settled) if settled else unopened[:1])


def _next_moves(position: Position, topic: str | None) -> tuple[CertainMove | None, list[Step]]:
    """The position's easiest move if that may be the wanted one, and the steps to play before looking again."""
    if position.options:
        # What is learnt about an unknown cannot be shown on the board, so a move is the whole way to a safe square.
        steps = prove(position, until_safe=True).steps
        flags_a_mine_first = any(step.mines for step in steps[:-1])
        return (CertainMove(steps) if steps and not flags_a_mine_first else None), steps
    steps = prove(position, engines=LOCAL_ENGINES).steps or prove(position).steps
    unwanted = list(takewhile(lambda step: not _is_wanted(CertainMove([step]), topic), steps))
    move = easiest_move(position) if steps and not unwanted else None
    return move, (move.steps if move else unwanted)


def _is_wanted(move: CertainMove, topic: str | None) -> bool:
    uses_rules = bool(move.steps[0].rules)
    if topic is None:
        uses_total = any(step.uses_total for step in move.steps)
        return uses_rules and move.difficulty in _USUAL_DIFFICULTIES and not uses_total
    if topic in DIFFICULTIES:
        return uses_rules and move.difficulty == topic
    return move.pattern == topic
