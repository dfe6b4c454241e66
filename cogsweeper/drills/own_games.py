"""Drills from the player's own games, chosen and ordered so that no game or proof is dwelt on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.drills.clearing import DrillBoard
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move, move_that_proves
from cogsweeper.drills.models import BEST_GUESS, Drill
from cogsweeper.guessing.win_chances import win_chances
from cogsweeper.progress import progress
from cogsweeper.reviewing.game_names import move_name
from cogsweeper.reviewing.pattern_names import SINGLE_CLUE
from cogsweeper.reviewing.report_models import Moment, Overview
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.record import position_of
from cogsweeper.trace.steps import mines_by, safe_by


class _GameDrill(NamedTuple):
    game: int
    drill: Drill


def games_in_turn(moments: Sequence[Moment]) -> list[Moment]:
    """These moves in a new order: each game's first, then each game's second, and so on."""
    count_by_game = Counter[int]()
    with_turns = []
    for moment in moments:
        with_turns.append((count_by_game[moment.game], moment))
        count_by_game[moment.game] += 1
    with_turns.sort(key=lambda pair: pair[0])
    return [moment for _, moment in with_turns]


def varied_drills(moments: Sequence[Moment], report: Overview) -> list[Drill]:
    """Drills from these moves of a report's games. A deduction that was passed over for several moves gives one."""
    made: list[_GameDrill] = []
    answers_used: set[tuple[int, str]] = set()
    with progress("Making drills", len(moments)) as advance:
        for moment in moments:
            drill = _own_drill(moment, move_name(report.rows[moment.game - 1].file, moment.move))
            if drill and all(drill.key != earlier.drill.key for earlier in made):
                answers = {(moment.game, square) for square in _squares_settled_by(drill)}
                if answers_used.isdisjoint(answers):
                    answers_used |= answers
                    made.append(_GameDrill(moment.game, drill))
            advance()
    return _interleaved(made)


def _squares_settled_by(drill: Drill) -> list[str]:
    """The squares that a drill's solution settles. A drill on guessing has none."""
    move = move_that_proves(drill.known, drill.square) if drill.square else easiest_move(drill.known)
    return move.safe + move.mines if move else []


def _interleaved(drills: list[_GameDrill]) -> list[Drill]:
    """The drills in order, except that each next one is from another game, and on another topic, where any can be."""
    ordered = drills[:1]
    waiting = drills[1:]
    while waiting:
        last = ordered[-1]
        likeness = [(each.game == last.game, each.drill.topic == last.drill.topic) for each in waiting]
        ordered.append(waiting.pop(likeness.index(min(likeness))))
    return [each.drill for each in ordered]


def _own_drill(moment: Moment, origin: str) -> Drill | None:
    """The position before one of the player's moves, as a drill about that move. For a pattern, easier moves are made.

    None if the game is too large or not classic, or if they would settle the pattern too and the move was not fatal.
    """
    if moment.position is None or moment.position.variants or not moment.position.rows:
        return None
    as_seen = position_of(moment.position)
    if as_seen.geometry.size > limits.DRILL_SQUARES:
        return None
    without_flags = as_seen.showing(dict.fromkeys(as_seen.covered, Mark.COVERED))
    mines = fitting_layout(without_flags)
    if mines is None:
        return None
    if moment.pattern is None:
        return _guess_drill(DrillBoard(without_flags, mines), origin)
    square = _square_at_issue(moment)
    if moment.pattern != SINGLE_CLUE:
        board, move = _played_up_to_pattern(moment, without_flags, mines)
        if move and move.pattern == moment.pattern and (drill := _drill_on_pattern(board, move, square, origin)):
            return drill
        if not moment.is_fatal:
            return None
    board = DrillBoard(without_flags, mines)
    right_flags = [flag for flag in as_seen.flags if board.knowledge.knows([flag], is_mine=True)]
    board.reveal(flag for flag in right_flags if as_seen.geometry.name(flag) != square)
    return _drill_on_square(board, square, origin)


def _square_at_issue(moment: Moment) -> str:
    """The square that a move's proof is about: the one that was played, or else the one that was there to be seen."""
    proven = [*safe_by(moment.steps), *mines_by(moment.steps)]
    if not proven or moment.square in proven:
        return moment.square
    if moment.best is not None and moment.best in proven:
        return moment.best
    last = moment.steps[-1]
    return [*last.safe, *last.mines, *proven][0]


def _drill_on_pattern(board: DrillBoard, move: CertainMove, square: str, origin: str) -> Drill | None:
    """A drill on a board whose one easiest move is `move`, with `square` as its answer. None if it has no proof."""
    if square in move.safe or square in move.mines:
        return board.drill(move.pattern, "safe" if square in move.safe else "mine", origin)
    return _drill_on_square(board, square, origin)


def _drill_on_square(board: DrillBoard, square: str, origin: str) -> Drill | None:
    """A drill whose hints and solution are about this square. None unless it is covered and certain."""
    position = board.position
    is_covered = position.geometry.find(square) in position.covered
    move = move_that_proves(position, square) if is_covered else None
    if move is None:
        return None
    drill = board.drill(move.pattern, "safe" if square in move.safe else "mine", origin)
    return drill.model_copy(update={"square": square})


def _guess_drill(board: DrillBoard, origin: str) -> Drill | None:
    """A drill on the best guess, once single clues are played. None if a move is certain, or no guess is known best."""
    board.play_single_clues()
    if easiest_move(board.position) is not None or win_chances(board.position) is None:
        return None
    return board.drill(BEST_GUESS, "guess", origin)


def _played_up_to_pattern(
    moment: Moment, position: Position, mines: frozenset[int]
) -> tuple[DrillBoard, CertainMove | None]:
    """A board played on from `position` until the pattern of the player's move is all that is left, and that move."""
    key_clues = {clue for step in moment.steps if step.id == moment.key_step for clue in step.clues}

    def is_the_players_move(move: CertainMove) -> bool:
        return move.pattern == moment.pattern and not key_clues.isdisjoint(move.clues)

    board = DrillBoard(position, mines)
    if move := board.play_until(is_the_players_move):
        return board, move
    # Other numbers gave the answer away, so try again and leave them blank.
    board = DrillBoard(position, mines, shows_numbers=False)
    return board, board.play_until(is_the_players_move)
