"""What `check` says of a puzzle's solutions and spare clues, against brute force."""

import random

import pytest
from support import all_layouts, board, random_position, random_rules

import cogsweeper
from cogsweeper.board.cells import Mark
from cogsweeper.rulebook.rulebook import CLASSIC


@pytest.mark.parametrize("has_rules", [False, True])
def test_uniqueness_solutions_and_spare_clues_agree_with_brute_force(has_rules):
    rng, seen = random.Random(1), set()
    for _ in range(50):
        position = random_position(rng, random_rules(rng) if has_rules else CLASSIC, 4, 3, rng.randint(4, 7))
        if not (layouts := all_layouts(position)):
            continue
        report, grid = cogsweeper.check(position), position.geometry
        shown = {frozenset(map(grid.find, names)) for names in report.layouts}
        assert report.unique == (len(layouts) == 1) and shown <= set(layouts) and len(shown) == min(len(layouts), 2)
        if report.unique:
            spare = [clue for clue in position.clues if len(all_layouts(position.showing({clue: Mark.COVERED}))) == 1]
            assert report.spare_clues == grid.names(spare)
        seen.add(report.unique)
    assert seen == {True, False}


def test_the_total_can_be_what_makes_the_solution_unique():
    assert "exactly one solution" in cogsweeper.check(board("#1#1#", 1)).verdict
    assert "more than one solution" in cogsweeper.check(board("#1#1#")).verdict


def test_a_wrong_flag_does_not_hide_the_answer():
    assert cogsweeper.check(board("F1#1#", 1)).unique
