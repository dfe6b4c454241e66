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


def test_the_kernels_and_the_general_solver_give_one_answer():
    rng = random.Random(3)
    for _ in range(60):
        position = random_position(rng, load_rules([]))
        flags = rng.sample(position.covered, min(len(position.covered), 1))
        position = replace(position.showing(dict.fromkeys(flags, Mark.FLAG)), trust_flags=rng.random() < 0.5)
        usual, for_proof = Assessment(position), Assessment(position, for_proof=True)
        assert not for_proof.is_by_kernel
        assert (usual.consistent, usual.certain) == (for_proof.consistent, for_proof.certain)
        if usual.is_by_kernel:
            assert usual.named_odds().by_name == pytest.approx(for_proof.named_odds().by_name)
            assert for_proof.odds.layouts == len(all_layouts(position))


def test_a_count_owes_nothing_to_the_positions_counted_before_it():
    """Positions on one board with one total share a counter's arrays, whether or not a layout fits them."""
    rng, start = random.Random(4), board("#####/#####/#####/#####", 5)
    counted = []
    for _ in range(200):
        position = start.showing({square: rng.randint(0, 3) for square in rng.sample(range(20), rng.randint(0, 5))})
        fresh, found = Assessment.kernel_counter(position), Assessment(position)
        assert found.is_by_kernel == (fresh is not None)
        if fresh is not None:
            assert found.odds.by_square == {square: fresh.risk(square) for square in position.covered}
        counted.append(found.is_by_kernel)
    assert 20 < sum(counted) < 180
