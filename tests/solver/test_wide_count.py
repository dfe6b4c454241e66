"""The sweeping kernel against brute force, and against the count in whole numbers where that is too slow."""

import random
from dataclasses import replace

import pytest
from builds import output_of_both_builds
from support import all_layouts, board, certain_in, random_position, random_rules

from cogsweeper import explain, limits
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.counting.exact import Tally, diagrams_of
from cogsweeper.solver.counting.wide import count_wide

WORK = limits.WIDE_COUNT_WORK


def reduced(position):
    problem = problem_of(position)
    known = propagated(problem.facts, problem.known)
    return None if known is None else problem.knowing(known)


def assert_matches_brute_force(position):
    layouts = all_layouts(position)
    problem = reduced(position)
    if problem is None:
        assert not layouts
        return
    found = count_wide(problem, WORK)
    assert bool(found.witnesses) == bool(layouts)
    assert set(found.witnesses) <= set(layouts)
    if not layouts:
        return
    certain = certain_in(position, layouts)
    assert found.certain == {square: certain[square] for square in problem.unknown if square in certain}
    if position.total is not None:
        assert found.chances.layouts == len(layouts)
        shares = {square: sum(square in mines for mines in layouts) / len(layouts) for square in problem.unknown}
        assert found.chances.by_square == pytest.approx(shares)


@pytest.mark.parametrize(
    "names",
    ["connected", "snake", "outside", "connected torus", "snake hex", "area", "area liar", "area outside", "pairs"],
)
def test_connections_and_sizes_of_groups_agree_with_brute_force(names, monkeypatch):
    # With few cases listed, even a small board's clues about groups reach the kernel's machine.
    monkeypatch.setattr("cogsweeper.facts.group_size.LISTED_CASES", 1)
    rng = random.Random(names)
    for round_ in range(12):
        assert_matches_brute_force(random_position(rng, load_rules(names.split()), holes=round_ % 2))


@pytest.mark.parametrize("seed", range(60))
def test_random_rule_files_agree_with_brute_force(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr("cogsweeper.solver.counting.wide._CELLS_KEPT_WHOLE", 0)
    rng = random.Random(f"wide {seed}")
    assert_matches_brute_force(random_position(rng, random_rules(rng), 4, rng.choice([3, 4]), 9, seed % 3 == 0))


@pytest.mark.parametrize(
    ("rows", "total", "name"),
    [
        ("######/##2###/######/#*####/####1#/######", 9, "connected"),
        ("######/##2###/######/#*####/####3#/######", 13, "snake"),
        ("#####/##2##/#####/#*###/###3#", 10, "outside"),
        ("#####/#7###/###9#/*####/##7##", 11, "area"),
    ],
)
@pytest.mark.parametrize("density", [None, 0.3])
def test_a_larger_board_has_the_odds_that_whole_numbers_give(rows, total, name, density):
    position = replace(board(rows, None if density else total, [name]), density=density)
    problem = reduced(position)
    tally = Tally(problem, diagrams_of(problem, limits.COUNT_STATES))
    found = count_wide(problem, WORK)
    assert found.certain == tally.certain()
    assert found.chances.layouts == tally.chances().layouts
    assert found.chances.by_square == pytest.approx(tally.chances().by_square)


def test_a_board_that_is_too_wide_is_given_up():
    with pytest.raises(OverBudgetError):
        count_wide(reduced(board("/".join(["#" * 12] * 12), 50, ["connected"])), 10_000)


def test_few_connected_mines_on_an_open_board_get_exact_odds_and_the_safest_guess():
    rows = ["#" * 11] * 5 + ["#####1#####"] + ["#" * 11] * 5
    answer = explain(board("/".join(rows), 8, ["connected"]))
    assert answer.odds.method == "exact"
    assert answer.odds.squares["K4"] == pytest.approx(1 - 0.979, abs=0.0005)
    assert answer.guess.mine_probability == pytest.approx(1 - 0.996, abs=0.0005)


def test_the_kernel_counts_the_same_as_plain_python(tmp_path):
    script = (
        "import cogsweeper; from cogsweeper.facts.compile import problem_of\n"
        "from cogsweeper.solver.counting.wide import count_wide\n"
        "rows = '#####\\n#8###\\n####9\\n*####\\n##8##'\n"
        "position = cogsweeper.read_position(rows, mines=10, rules=['outside', 'area'])\n"
        "print(count_wide(problem_of(position), 10**7))"
    )
    plain, installed = output_of_both_builds(script, tmp_path)
    assert "layouts=" in plain
    assert plain == installed


@pytest.mark.parametrize(
    ("name", "rows", "total"),
    [
        ("one-liar", "#2#/###/1##", 2),
        ("double", "#3#/###/##1", 4),
        ("blind-spot", "#2#/###/1##", 3),
        ("letters", "# (A) #/# # #/(B) # (A)", 3),
    ],
)
def test_unknowns_are_counted_as_whole_numbers_count_them(name, rows, total):
    problem = reduced(board(rows, total, [name]))
    tally = Tally(problem, diagrams_of(problem, limits.COUNT_STATES))
    found = count_wide(problem, WORK)
    assert found.certain == tally.certain()
    assert found.chances.layouts == tally.chances().layouts
    assert found.chances.by_square == pytest.approx(tally.chances().by_square)
