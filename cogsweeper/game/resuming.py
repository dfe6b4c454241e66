"""Taking a saved game up again."""

from dataclasses import replace
from itertools import islice

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log import GameLog
from cogsweeper.game.playback import changes_by_move, last_position, layout_of
from cogsweeper.rulebook.rulebook import Rulebook


def resumed(log: GameLog, rules: Rulebook, seed: int = 0, moves: int | None = None) -> Game:
    """The game after the log's moves, or after that many of those that changed the board.

    `seed` deals the mines if no probe was made yet.
    """
    header, layout = log.header, layout_of(log, rules)
    start = header.start(rules)
    if layout is not None:
        numbered = replace(layout, numbers=last_position(log, rules).numbers)
        game = Game.on_layout(numbered, header.first_probe, header.flood, start)
    elif header.opened or header.clues or any(move.shown for move in log.moves):
        raise InputError("this log does not say where the mines are, so the game cannot go on")
    else:
        level, holes = Level(header.width, header.height, header.mines), start.geometry.grid("a game").holes
        game = Game(level, rules, seed, header.first_probe, flood=header.flood, holes=holes)
    made = (change for change in changes_by_move(log, start) if change[1])
    for number, (move, changes) in enumerate(islice(made, moves), 1):
        game.apply(move.type, game.grid.find(move.square), move.time)
        # Other games flood through flags, which ours does not.
        for square in (square for square, cell in changes.items() if cell not in (*HIDDEN, Mark.MINE)):
            game.probe_through_flag(square)
        cells = game.position.cells
        if any(cells[square] != cell for square, cell in changes.items()) and not game.is_over:
            raise InputError(f"move {number} ({move.type} {move.square}) does not fit the mines that the log ends with")
    return game
