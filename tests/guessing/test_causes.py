"""A cause for a guess's risk is given only if it is the cause, and each link of it can be checked."""

import random
from collections import Counter
from itertools import product

from support import ROOT

import cogsweeper
from cogsweeper.guessing.few_numbers import Count, fillings


def reason(name):
    return cogsweeper.explain(cogsweeper.read_position(ROOT / "tests" / "faults" / f"{name}.txt")).guess.text


def test_the_ways_to_meet_a_few_numbers_agree_with_trying_every_filling():
    rng = random.Random(0)
    for _ in range(50):
        mines = set(rng.sample(range(8), 3))
        sets = [frozenset([0, *rng.sample(range(8), 2)]), *(frozenset(rng.sample(range(8), 4)) for _ in range(2))]
        counts = [Count(clue, len(squares & mines), squares) for clue, squares in enumerate(sets)]
        squares = sorted(frozenset.union(*sets))
        expected = {True: Counter(), False: Counter()}
        for values in product((False, True), repeat=len(squares)):
            chosen = {square for square, is_mine in zip(squares, values, strict=True) if is_mine}
            if all(len(count.squares & chosen) == count.need for count in counts):
                expected[0 in chosen][len(chosen)] += 1
        assert fillings(0, counts) == (expected[True], expected[False])


def test_no_mine_is_said_to_be_saved_where_both_cases_use_as_many():
    text = reason("no-mine-saved")
    assert "work of two" not in text
    assert "There are 12 equally likely ways to meet" in text
    assert "the 2 at AA4 together, and Z1 is a mine in 3." in text


def test_each_link_of_a_chain_names_its_numbers():
    text = reason("forced-chain")
    assert "the 4 at Q11 would be full and clear P12, so the 4 at O12 would need another mine, at P13." in text
    assert "that mine" not in text


def test_squares_that_no_number_links_to_the_guess_are_freed_by_the_total():
    assert "It is the count of mines left that frees AB1, AC1, AD1, A15, A16 and B16." in reason("freed-by-the-total")


def test_a_guess_that_settles_its_area_is_not_said_to_tell_nothing():
    text = reason("settles-the-area")
    assert "nothing new" not in text
    assert "If Q4 shows a 6 (50% of the time), that frees Q2 as well." in text
