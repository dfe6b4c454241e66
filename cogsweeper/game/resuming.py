"""Taking a saved game up again."""

import random
from dataclasses import replace
from itertools import islice

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log import End, GameLog
from cogsweeper.game.playback import changes_by_move, last_position, layout_of
from cogsweeper.game.unknowns import ending_with
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.solver.effort import effort_of


def resumed(log: GameLog, rules: Rulebook, seed: int = 0, moves: int | None = None) -> Game:
    """The game after the log's moves, or after that many of those that changed the board.

    Where the log does not give the mines, `seed` draws a layout from those that fit all that it showed.
    """
    header = log.header
    layout = layout_of(log, rules)
    start = header.start(rules)
    if layout is None and (header.opened or header.clues or any(move.shown for move in log.moves)):
        end = _drawn_end(log, rules, seed)
        layout = layout_of(replace(log, end=end), rules)
    if layout is not None:
        last = last_position(log, rules)
        numbered = replace(layout, numbers=last.numbers, silent=layout.silent | last.uncovered.difference(last.clues))
        game = Game.on_layout(numbered, header.first_probe, header.flood, start)
    else:
        level = Level(header.width, header.height, header.mines)
        holes = start.geometry.grid("a game").holes
        game = Game(level, rules, seed, header.first_probe, flood=header.flood, holes=holes)
    made = ((move, changes) for move, changes in changes_by_move(log, start) if changes)
    for number, (move, changes) in enumerate(islice(made, moves), 1):
        game.apply(move.type, game.grid.find(move.square), move.time)
        # Other games flood through flags, which ours does not.
        for square, cell in changes.items():
            if cell not in HIDDEN and cell is not Mark.MINE:
                game.probe_through_flag(square)
        cells = game.position.cells
        if any(cells[square] != cell for square, cell in changes.items()) and not game.is_over:
            raise InputError(f"move {number} ({move.type} {move.square}) does not fit the mines that the log ends with")
    if layout is not None and not any(move.shown for move in game.moves):
        game.first_probe = "any"  # The mines are laid already, so nothing can be promised about another first probe.
    return game


def _drawn_end(log: GameLog, rules: Rulebook, seed: int) -> End:
    """A last line with a random layout that fits all that a log shows. Raises InputError if none does."""
    from cogsweeper.facts.compile import problem_of
    from cogsweeper.solver.sampling.drawing import draw_layout

    position = replace(last_position(log, rules), total=log.header.mines)
    with effort_of(seed):
        mines = draw_layout(problem_of(position), random.Random(f"resume {seed}"))
    if mines is None:
        raise InputError("no layout fits what this log shows, so the game cannot go on; `check` says why")
    return ending_with(position, mines)
