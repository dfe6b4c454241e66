"""A game followed on one field, against a brute force of each position."""

import random

from support import all_layouts, certain_in

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.following import Following


def test_it_vouches_for_just_the_reports_that_fit():
    rng, grid = random.Random(0), make_grid(4, 3, CLASSIC)
    verdicts = []
    for _ in range(60):
        mines = set(rng.sample(range(12), 3))
        position = Position.untouched(grid, 3, CLASSIC)
        following = Following(position)
        for square in rng.sample(range(12), 12):
            cell = Mark.MINE if square in mines else len(mines.intersection(grid.neighbours(square)))
            if rng.random() < 0.15:
                cell = rng.choice([Mark.MINE, 0, 1, 2])
            position = position.showing({square: cell})
            layouts = all_layouts(position)
            verdicts.append(following.still_fits({square: cell}))
            assert verdicts[-1] == bool(layouts)
            if not layouts:
                assert following.safe_squares() == []
                break
            safe = {square for square, mine in certain_in(position, layouts).items() if not mine}
            assert set(following.safe_squares()) == safe
    assert 20 < verdicts.count(False) < verdicts.count(True)
