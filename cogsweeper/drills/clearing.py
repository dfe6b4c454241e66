"""Playing a known layout on, easiest move first, until the one move left is the one that a drill is to ask for."""

import random
from collections.abc import Callable, Iterable

from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.drills.easiest_deduction import CertainMove, easiest_move, move_that_avoids
from cogsweeper.drills.models import Drill, Goal
from cogsweeper.reviewing.player_knowledge import PlayerKnowledge

_SHARE_ASKING_FOR_SAFE = 0.6  # of the drills whose pattern proves both a safe square and a mine


def goal_for(move: CertainMove, rng: random.Random) -> Goal:
    """Whether a drill on this move asks for a safe square or for a mine. It proves whichever is chosen."""
    asks_for_safe = bool(move.safe) and (not move.mines or rng.random() < _SHARE_ASKING_FOR_SAFE)
    return "safe" if asks_for_safe else "mine"


class DrillBoard:
    """A layout being cleared. Mines that are found are shown."""

    def __init__(self, position: Position, mines: frozenset[int], shows_numbers: bool = True) -> None:
        """Unless it `shows_numbers`, each safe square that is uncovered from now on stays blank."""
        self.position = position
        self.mines = mines
        self.knowledge = PlayerKnowledge(position)
        self._shows_numbers = shows_numbers

    def reveal(self, squares: Iterable[int]) -> None:
        """Show what lies under these squares, mines included, and flood round any 0."""
        neighbours = self.position.geometry.neighbours
        changes: dict[int, int | Mark] = {}
        waiting = list(squares)
        for square in waiting:  # The list grows as the flood spreads.
            if square in changes or self.position.cells[square] not in HIDDEN:
                continue
            if square in self.mines:
                changes[square] = Mark.MINE
            elif self._shows_numbers:
                changes[square] = len(self.mines.intersection(neighbours(square)))
            else:
                changes[square] = Mark.BLANK
            if changes[square] == 0:
                waiting += neighbours(square)
        self._show(changes)

    def play_single_clues(self) -> None:
        """Reveal every square that a single clue settles, until none is left."""
        knows = self.knowledge.knows
        while settled := [square for square in self.position.covered if knows([square], square in self.mines)]:
            self.reveal(settled)

    def play_until(self, is_wanted: Callable[[CertainMove], bool]) -> CertainMove | None:
        """Make certain moves until the easiest is a wanted one that cannot be avoided, and return that one unplayed.

        None once nothing is certain.
        """
        find = self.position.geometry.find
        while True:
            self.play_single_clues()
            move = easiest_move(self.position, quickly=True)
            if move and is_wanted(move):
                move = easiest_move(self.position)
            if move is None:
                return None
            if not is_wanted(move):
                self.reveal(map(find, move.safe + move.mines))
                continue
            other_move = move_that_avoids(self.position, move)
            if other_move is None:
                return move
            if self._shows_numbers:
                self.reveal(map(find, other_move.safe + other_move.mines))
            else:
                self._show({find(clue): Mark.BLANK for clue in other_move.clues if clue not in move.clues})

    def drill_for(self, move: CertainMove, rng: random.Random, origin: str | None = None) -> Drill:
        """The present position as a drill that asks for a safe square or a mine, whichever this move proves."""
        return self.drill(move.pattern, goal_for(move, rng), origin)

    def drill(self, topic: str, goal: Goal, origin: str | None = None) -> Drill:
        """The present position as a drill, with a flag on each mine that has been found."""
        rows = [line.replace(Mark.MINE, Mark.FLAG) for line in self.position.lines()]
        return Drill(topic=topic, goal=goal, rows=rows, mines=self.position.total, origin=origin)

    def _show(self, changes: dict[int, int | Mark]) -> None:
        self.position = self.position.showing(changes)
        self.knowledge.advance(changes)
