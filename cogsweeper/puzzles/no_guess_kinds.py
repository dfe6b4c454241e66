"""Dealing a board that needs no guess, under rules with named kinds of clue."""

import random
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.game.dealer import deal, require_dealable
from cogsweeper.progress import progress
from cogsweeper.puzzles.choosing import ClueChooser
from cogsweeper.puzzles.clues import clues_of, dealt_layout, with_clues
from cogsweeper.puzzles.givens import SKILLED
from cogsweeper.puzzles.kinds import has_bare_clues, with_kinds
from cogsweeper.puzzles.no_guess import best_promise
from cogsweeper.puzzles.player import Player

# What one deal costs, for each square of the board.
_PLAY_COST = 100
_DEAL_COST_WITH_RULES = 1_000
_WORK_DIVISOR = 4  # The facts of named kinds are slow to make, so they get less of the work than bare numbers.


def layout_with_kinds(start: Position, first: int, is_first_wanted: bool, rng: random.Random) -> Layout:
    """A layout with a kind for each clue, which logic finishes from the probe at `first` and any clues in the margin.

    If none is found, and that probe is not wanted, a few squares start open instead. Raises InputError otherwise.
    """
    if start.rules.clue.covered or not has_bare_clues(start.rules):
        raise InputError(f"under these rules a probe shows no number, so leave out {option('no_guess', True)}")
    require_dealable(start)
    if layout := _from_one_probe(start, first, rng):
        return layout
    if is_first_wanted:
        raise InputError(
            f"no layout that can be finished from {start.geometry.name(first)} without a guess was found within the "
            f"work allowed; leave out {option('first')}, and the board will start with a few squares open"
        )
    return _with_squares_open(start, rng)


def _from_one_probe(start: Position, first: int, rng: random.Random) -> Layout | None:
    """The first fresh deal that logic finishes from this probe; None if the work runs out."""
    promise = best_promise(start, first, "safe")
    work_left = limits.REBUILDING_WORK // _WORK_DIVISOR
    cost = _DEAL_COST_WITH_RULES if start.rules.rules else _PLAY_COST
    with progress("Dealing a board that needs no guess"):
        while work_left > 0:
            layout = with_kinds(Layout.of(start.geometry, deal(start, first, promise, rng), start.rules), rng)
            # A bare number at the first probe lets a 0 open its area.
            kinds = {square: kind for square, kind in layout.kinds.items() if square != first}
            layout = replace(layout, kinds=kinds, first=first)
            clues = clues_of(layout)
            player = Player(clues, SKILLED, clues.under_squares)
            player.show(layout.posted)
            player.uncover([first])
            if player.finishes():
                return layout
            work_left -= player.work + cost * start.geometry.size
    return None


def _with_squares_open(start: Position, rng: random.Random) -> Layout:
    """A layout with enough squares open for logic to finish it. Raises InputError if none is found."""
    for _ in range(limits.PUZZLE_TRIES):
        layout = with_kinds(dealt_layout(start, rng), rng)
        clues = clues_of(layout)
        if opened := ClueChooser(clues, SKILLED, rng).opening():
            shown = list(dict.fromkeys([*opened, *layout.posted]))
            return with_clues(layout, clues, shown, [place for place in clues.numbers if place not in shown])
    raise InputError("under these rules, no layout was found that logic can finish")
