"""A solution with the clues that might be shown for it, so that many choices of them can be tried."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cogsweeper.board.cells import Mark, Number
from cogsweeper.board.geometry.unknowns import is_counted
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.facts.compile import clue_fact, problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.game.dealer import deal


class Clues:
    """One solution, and all the clues from which a puzzle for it may choose."""

    def __init__(self, full: Position, mines: frozenset[int], bearers: frozenset[int] = frozenset()) -> None:
        """`full` shows every clue that there is to choose from, and `mines` holds the true options too.

        The `bearers` are mines that are shown only together with the clue on them.
        """
        self.full = full
        self.mines = mines
        self.numbers: Mapping[int, Number] = full.clues
        self.under_squares = bearers.union(full.numbers)
        """The clues that lie under their squares, and so can come to light in play."""
        self.bare = problem_of(self.showing(()))
        """The problem with no clue shown: only the rules and the total."""
        self.sought = list(filter(is_counted, self.bare.unknown))
        """What a solver must settle: the covered squares and any further mines on them. No other unknown need be."""
        self._facts: dict[int, Fact] = {}

    def fact(self, place: int) -> Fact:
        """What the clue says, whichever others are shown."""
        if place not in self._facts:
            self._facts[place] = clue_fact(Clue(self.bare.position, place, self.numbers[place]))
        return self._facts[place]

    def uncovered_by(self, places: Iterable[int]) -> dict[int, bool]:
        """The squares that are seen when these clues are shown, each with whether it is a mine."""
        return {place: place in self.mines for place in places if place in self.under_squares}

    def kinds_of(self, places: Iterable[int]) -> set[str]:
        """The names of the kinds of these clues."""
        return {self.full.clue(place).kind_name for place in places}

    def showing(self, places: Iterable[int]) -> Position:
        """The position with just these clues. The squares of the others are covered."""
        kept = set(places)
        covered = self.full.showing(dict.fromkeys(self.under_squares - kept, Mark.COVERED))
        return replace(covered, posted={place: shown for place, shown in self.full.posted.items() if place in kept})


def clues_of(layout: Layout) -> Clues:
    """Every clue that the layout could show. Where bare clues stand on covered squares, the total is not told."""
    geometry = layout.geometry
    is_covered = layout.rules.clue.covered
    start = Position.untouched(geometry, None if is_covered else layout.mine_count, layout.rules)
    taken = {*layout.silent, *layout.posted, *layout.kinds, *(() if is_covered else layout.mines)}
    places = [square for square in geometry.squares if square not in taken]
    bare = {place: layout.number(place) for place in places if Clue(start, place).may_show(layout.all_true)}
    named = {place: layout.number(place, kind) for place, kind in sorted(layout.kinds.items())}
    on_mines = {place: named.pop(place) for place in sorted(layout.mines.intersection(named))}
    seen = {square: Mark.MINE if square in layout.mines else Mark.BLANK for square in (*layout.opened, *on_mines)}
    cells = {**seen, **named}
    posted = {**layout.posted, **on_mines}
    full = start.showing(cells if is_covered else {**cells, **bare})
    return Clues(replace(full, posted=posted | bare if is_covered else posted), layout.all_true, frozenset(on_mines))


def dealt_layout(start: Position, rng: random.Random) -> Layout:
    """A random layout for an untouched position, with no promise about any first probe."""
    return Layout.of(start.geometry, deal(start, start.covered[0], "any", rng), start.rules)


def with_clues(layout: Layout, clues: Clues, shown: list[int], hidden: list[int]) -> Layout:
    """The layout that starts with the `shown` clues, and has no others but the `hidden` ones."""
    start = clues.showing(shown)
    kept = {*shown, *hidden}
    return replace(
        layout,
        numbers={place: number for place, number in clues.full.numbers.items() if place in kept},
        opened=start.uncovered | start.given_mines,
        silent=frozenset(layout.geometry.squares).difference(layout.mines, kept),
        kinds={place: kind for place, kind in layout.kinds.items() if place in kept},
        posted={place: number for place, number in start.posted.items() if place not in clues.under_squares},
        tells_total=start.total is not None,
    )
