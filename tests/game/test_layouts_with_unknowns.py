"""Layouts under rules with unknowns: dealing them, and their board text."""

import random
from collections import Counter

import pytest
from support import WITH_UNKNOWNS, board, rules_from

import cogsweeper
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.facts.compile import problem_of
from cogsweeper.formats.boards.minegauler import read_minegauler
from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.read_any import read_text
from cogsweeper.formats.writers import write_layout
from cogsweeper.game.dealer import deal
from cogsweeper.solver.sampling.drawing import draw_layout
from cogsweeper.solver.sampling.with_unknowns import draw_in_stages


def untouched(side, total, rules):
    return board("/".join(["#" * side] * side), total, rules)


def layout_in(text):
    return read_text(text.replace("/", "\n"), ReadOptions()).content


def assert_obeys_the_rules(layout, total):
    assert layout.mine_count == total
    position = layout.showing(set(layout.geometry.squares) - layout.mines)
    assert all(fact.holds(layout.all_true) for fact in problem_of(position).facts)


@pytest.mark.parametrize("name", WITH_UNKNOWNS)
def test_a_dealt_layout_keeps_its_values_in_board_text(name):
    start = untouched(5, 9, [name])
    layout = Layout.of(start.geometry, deal(start, 0, "safe", random.Random(1)), start.rules)
    assert_obeys_the_rules(layout, 9)
    text = write_layout(layout)
    again = layout_in(text)
    assert (again.mines, again.chosen) == (layout.mines, layout.chosen)

    without_values = layout_in("".join(line for line in text.splitlines(True) if not line.startswith("unknowns")))
    assert_obeys_the_rules(without_values, 9)
    assert all(without_values.cell(square) == number for square, number in again.numbers.items())


@pytest.mark.parametrize(("name", "total", "pairs"), [("one-liar", 1, 4), ("double", 3, 16), ("blind-spot", 1, 32)])
@pytest.mark.parametrize("in_stages", [False, True])
def test_each_pair_of_a_layout_and_values_is_dealt_about_as_often(name, total, pairs, in_stages):
    problem, rng = problem_of(untouched(2, total, [name])), random.Random(0)
    draws = range(30 * pairs)
    drawn = Counter(
        draw_in_stages(problem, rng, draw_layout) if in_stages else draw_layout(problem, rng) for _ in draws
    )
    assert len(drawn) == pairs
    assert 12 < min(drawn.values()) <= max(drawn.values()) < 52


def test_a_board_too_wide_to_count_is_dealt_and_differs_by_seed():
    start = untouched(13, 30, ["one-liar"])
    layouts = [Layout.of(start.geometry, deal(start, 0, "safe", random.Random(seed)), start.rules) for seed in (1, 2)]
    assert len(layouts[0].chosen) == 13
    assert len(layouts[0].chosen & layouts[1].chosen) < 6
    assert all(fact.holds(layouts[0].all_true) for fact in problem_of(start).facts)


def test_mines_that_an_unknown_ties_down_are_dealt_though_few_layouts_suit_it():
    rules = rules_from(
        "unknowns: {lane: {values: range(height)}}\n"
        "rules: [{each: mine, holds: y == lane, say: All the mines lie in one row.}]"
    )
    problem = problem_of(untouched(6, 5, rules))
    drawn = [draw_in_stages(problem, random.Random(seed), draw_layout) for seed in range(4)]
    assert all(fact.holds(true) for fact in problem.facts for true in drawn)
    assert all(len(true) == 6 for true in drawn) and len(set(drawn)) > 1


def test_values_that_a_file_leaves_out_are_worked_out():
    layout = layout_in("rules: double/*3*/231")
    assert (layout.geometry.names(layout.chosen), layout.mine_count) == (["second(A1)"], 3)
    letters = layout_in("rules: letters/unknowns: Number(c) = 7/* (A) (B)")
    assert {"number(A)=1", "number(B)=0", "number(C)=7"} < set(letters.geometry.names(letters.chosen))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: double/unknowns: secnd(A1)/*2", r"'secnd\(A1\)' is no value of an unknown.*second\(A1\)"),
        ("rules: letters/unknowns: number(A)=1 number(A)=2/* (A)", "cannot both be true"),
        ("mines: 1/unknowns: liar(B1)/*1", "these rules have none"),
        ("rules: double/unknowns: second(A1)/#2", "only a layout"),
        ("rules: double/unknown: second(A1)/*2", "Did you mean 'unknowns'"),
    ],
)
def test_a_bad_unknowns_key_is_refused_at_its_line(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        layout_in(text)
    assert refusal.value.line == 2


def test_a_minegauler_layout_with_two_mines_on_a_square_opens_as_double():
    text = '{"x_size": 3, "y_size": 1, "mine_coords": [[0, 0], [2, 0], [0, 0]]}'
    layout = read_minegauler(text, ReadOptions()).content
    assert write_layout(layout) == "mines: 3\nrules: double\nunknowns: second(A1)\n*3*\n"
    with pytest.raises(InputError, match="has 3 mines on A1"):
        read_minegauler(text.replace("[2, 0]", "[0, 0]"), ReadOptions())


def test_a_rule_for_each_row_and_column_that_needs_a_square_board_says_so_at_once():
    with pytest.raises(InputError, match="no board of 16 rows and 30 columns can satisfy one-liar"):
        cogsweeper.Game("expert", rules="one-liar")
