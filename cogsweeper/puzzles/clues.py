"""A solution with the clues that might be shown for it, so that many choices of them can be tried."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cogsweeper.board.cells import Mark, Number
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.facts.compile import clue_fact, problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.game.dealer import deal


class Clues:
    """One solution, and all the clues from which a puzzle for it may choose."""

    def __init__(self, full: Position, mines: frozenset[int]) -> None:
        """`full` shows every clue that there is to choose from."""
        self.full = full
        self.mines = mines
        self.numbers: Mapping[int, Number] = full.clues
        self.bare = problem_of(self.showing(()))
        """The problem with no clue shown: only the rules and the total."""
        self._facts: dict[int, Fact] = {}

    def fact(self, place: int) -> Fact:
        """What the clue says, whichever others are shown."""
        if place not in self._facts:
            self._facts[place] = clue_fact(Clue(self.bare.position, place, self.numbers[place]))
        return self._facts[place]

    def uncovered_by(self, places: Iterable[int]) -> dict[int, bool]:
        """The squares that are seen to be safe when these clues are shown."""
        return {place: False for place in places if place in self.full.numbers}

    def showing(self, places: Iterable[int]) -> Position:
        """The position with just these clues. The squares of the others are covered."""
        kept = set(places)
        covered = self.full.showing(dict.fromkeys(self.full.numbers.keys() - kept, Mark.COVERED))
        return replace(covered, posted={place: shown for place, shown in self.full.posted.items() if place in kept})


def clues_of(layout: Layout) -> Clues:
    """Every clue that the layout could show. Where clues stand on covered squares, the total is not told."""
    geometry = layout.geometry
    is_covered = layout.rules.clue.covered
    start = Position.untouched(geometry, None if is_covered else len(layout.mines), layout.rules)
    places = [square for square in geometry.squares if is_covered or square not in layout.mines]
    numbers = {place: layout.number(place) for place in places if Clue(start, place).may_show(layout.mines)}
    full = replace(start, posted=numbers) if is_covered else start.showing(numbers)
    return Clues(full, layout.mines)


def dealt_layout(start: Position, rng: random.Random) -> Layout:
    """A random layout for an untouched position, with no promise about any first probe."""
    return Layout(start.geometry, deal(start, start.covered[0], "any", rng), start.rules)


def with_clues(layout: Layout, clues: Clues, shown: list[int], hidden: list[int]) -> Layout:
    """The layout that starts with the `shown` clues, and has no others but the `hidden` ones."""
    start = clues.showing(shown)
    return replace(
        layout,
        numbers={place: clues.numbers[place] for place in (*start.numbers, *hidden)},
        opened=start.uncovered,
        silent=frozenset(layout.geometry.squares).difference(layout.mines, shown, hidden),
        posted=start.posted,
        tells_total=start.total is not None,
    )
