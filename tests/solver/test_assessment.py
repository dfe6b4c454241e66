"""The one answer about a position, from the kernels or the general solver, with and without earlier work."""

import random
from dataclasses import replace

import pytest
from support import all_layouts, board, certain_in, random_position

from cogsweeper.board.cells import Mark
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.assessment import Assessment


def assert_is_true(found):
    position = found.position
    layouts = all_layouts(position)
    assert found.consistent == bool(layouts)
    if layouts:
        assert dict.fromkeys(found.safe, False) | dict.fromkeys(found.mines, True) == certain_in(position, layouts)
    if layouts and position.total is not None:
        odds = {square: sum(square in mines for mines in layouts) / len(layouts) for square in position.covered}
        assert found.odds.by_square == pytest.approx(odds)


@pytest.mark.parametrize("names", [[], ["liar"], ["snake"], ["outside"], ["pairs"]])
def test_earlier_work_never_changes_the_answer(names):
    rng, rules = random.Random(str(names)), load_rules(names)
    for _ in range(12):
        position = random_position(rng, rules)
        before = position.showing(
            dict.fromkeys(rng.sample(sorted(position.clues), len(position.clues) // 2), Mark.COVERED)
        )
        for other in (before, random_position(rng, rules)):
            earlier = Assessment(other)
            assert earlier.survey.complete
            assert_is_true(Assessment(position, earlier))


@pytest.mark.parametrize("names", [[], ["triplet"]])
def test_a_trusted_flag_is_a_mine_on_either_route(names):
    found = Assessment(replace(board("F1#", 1, names), trust_flags=True))
    assert (found.mines, found.safe, found.odds.by_square) == ({0}, {2}, {0: 1.0, 2: 0.0})
