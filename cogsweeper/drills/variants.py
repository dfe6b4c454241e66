"""Making drills under a variant's rules, by playing a random game on until the wanted move is the easiest."""

import random
from collections.abc import Iterator
from itertools import takewhile

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.drills.clearing import goal_for
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move
from cogsweeper.drills.models import Drill
from cogsweeper.errors import InputError
from cogsweeper.proof.prover import prove
from cogsweeper.puzzles.clues import dealt_layout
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
            if move and _is_wanted(move.steps[0], topic):
                flagged = position.showing(dict.fromkeys(position.shown_mines, Mark.FLAG))
                return Drill(
                    topic=move.pattern,
                    goal=goal_for(move, rng),
                    rows=flagged.lines(),
                    mines=position.total,
                    variants=position.rules.variants,
                )
    raise InputError("no such drill came up under these rules within the work allowed; try another topic or level")


def _easiest_moves(
    start: Position, topic: str | None, rng: random.Random
) -> Iterator[tuple[Position, CertainMove | None]]:
    """The positions of one game, each with its easiest move if that may be the wanted one.

    Mines are shown as they are proven, and where logic ends a safe square is opened.
    """
    layout = dealt_layout(start, rng)
    safe = [square for square in start.covered if square not in layout.mines]
    rng.shuffle(safe)
    shown = set(safe[: int(_SHARE_OPEN_AT_START * len(safe))])
    while unopened := [square for square in safe if square not in shown]:
        position = layout.showing(shown)
        steps = prove(position, engines=LOCAL_ENGINES).steps or prove(position).steps
        played = list(takewhile(lambda step: not _is_wanted(step, topic), steps))
        move = easiest_move(position) if steps and not played else None
        yield position, move
        if move:
            played = move.steps
        settled = [name for step in played for name in step.safe + step.mines]
        shown.update(map(position.geometry.find, settled) if settled else unopened[:1])


def _is_wanted(step: Step, topic: str | None) -> bool:
    move = CertainMove([step])
    if topic is None:
        return bool(step.rules) and move.difficulty in _USUAL_DIFFICULTIES and not step.uses_total
    if topic in DIFFICULTIES:
        return bool(step.rules) and move.difficulty == topic
    return move.pattern == topic
