"""Counting and the SAT route, each against brute force."""

import random
from dataclasses import replace
from unittest import mock

import pytest
from support import DEFINED_VARIANTS, ROOT, all_layouts, board, cases, certain_in, random_position, random_rules

from cogsweeper import limits, read_position
from cogsweeper.board.cells import Mark
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.position_survey import survey
from cogsweeper.solver.sat.backbone import backbone
from cogsweeper.solver.survey import fitting_layout


def assert_matches_brute_force(position):
    layouts = all_layouts(position)
    found = survey(position)
    assert found.consistent == bool(layouts)
    assert fitting_layout(position) in (layouts or [None])
    problem = problem_of(position)
    known = propagated(problem.facts, problem.known)
    by_solver = known is not None and backbone(problem.knowing(known), use_total=True)
    assert bool(by_solver and by_solver.consistent) == bool(layouts)
    if not layouts:
        return
    certain = certain_in(position, layouts)
    assert found.certain == certain
    assert {s: known[s] for s in position.covered if s in known} | by_solver.certain == certain
    assert set(by_solver.witnesses) <= set(layouts)
    if position.total is not None:
        odds = found.odds()
        assert odds.layouts == len(layouts)
        assert odds.by_square == pytest.approx(
            {s: sum(s in m for m in layouts) / len(layouts) for s in position.covered}
        )


@pytest.mark.parametrize("name", [None, *DEFINED_VARIANTS])
def test_built_in_variants_agree_with_brute_force(name):
    rng = random.Random(name or "classic")
    for round_ in range(8 if name else 80):
        assert_matches_brute_force(random_position(rng, load_rules([name] if name else []), holes=round_ % 2))


@pytest.mark.parametrize("seed", range(150))
def test_random_rule_files_agree_with_brute_force(seed):
    rng = random.Random(seed)
    assert_matches_brute_force(random_position(rng, random_rules(rng), 4, rng.choice([3, 4]), 9, seed % 2))


@pytest.mark.parametrize("case", cases("classic") + cases("variants"))
def test_cases_have_the_exact_odds(case):
    position = board(case["board"], rules=case.get("rules", ()))
    odds = survey(position).odds()
    assert {position.geometry.name(s): p for s, p in odds.by_square.items()} == pytest.approx(case["odds"], abs=1e-9)
    assert odds.layouts == case.get("layouts", odds.layouts)


def test_an_untouched_board_has_the_binomial_number_of_layouts():
    assert survey(board("/".join(["#" * 10] * 10), 20)).odds().layouts == 535_983_370_403_809_682_970


@pytest.mark.parametrize(("name", "count"), [("pairs", 5_700), ("pairs-apart", 193), ("dual", 314)])
def test_layouts_are_counted_once_however_they_pair_up(name, count):
    surveys = [survey(board("####/####/####/####", total, [name])) for total in range(17)]
    assert sum(each.odds().layouts for each in surveys if each.consistent) == count


def test_a_density_weighs_layouts_when_there_is_no_total():
    position = replace(board("#1#1##"), density=0.25)
    one, two = 0.25 * 0.75**2, 0.25**2 * 0.75
    assert survey(position).odds().by_square == pytest.approx(
        {0: two / (one + two), 2: one / (one + two), 4: two / (one + two), 5: 0.25}
    )
    assert survey(board("#1#1##")).odds() is None


@pytest.mark.parametrize("case", [case for case in cases("classic") if case["needs"] == "scattered"])
def test_the_routes_for_large_boards_agree_with_counting(case, monkeypatch):
    position = board(case["board"])
    counted = survey(position).certain
    monkeypatch.setattr("cogsweeper.solver.survey._survey_by_counting", mock.Mock(side_effect=OverBudgetError))
    monkeypatch.setattr("cogsweeper.solver.sat.backbone._BATCH_FACTS", 5)
    monkeypatch.setattr("cogsweeper.solver.sat.backbone._SMALL_BOARD", 5)
    solved = survey(position)
    assert (solved.tally, solved.complete, solved.certain) == (None, True, counted)
    assert all(len(mines) == position.total for mines in solved.witnesses)


def test_a_square_that_no_piece_can_cover_is_safe():
    assert_matches_brute_force(board("#~##/~___", 2, ["pairs"]))


@pytest.mark.parametrize("name", ["snake", "outside", "connected"])
def test_the_chain_and_an_unfinished_connection_give_the_same_certain_squares(name, monkeypatch):
    monkeypatch.setattr("cogsweeper.solver.sat.backbone._SMALL_CONNECTED_BOARD", 1)
    monkeypatch.setattr("cogsweeper.solver.sat.connection._MOST_CLAUSES", 10)
    rng = random.Random(name)
    for _ in range(10):
        assert_matches_brute_force(random_position(rng, load_rules([name])))


@pytest.mark.parametrize("name", ["snake-30", "outside-30"])
def test_a_mid_game_position_under_a_rule_of_connection_is_decided(name):
    found = survey(read_position((ROOT / "tests" / "faults" / f"{name}.txt").read_text(encoding="utf-8")))
    assert found.complete and len(found.certain) == {"snake-30": 224, "outside-30": 85}[name]
    assert all(fact.holds(found.witness) for fact in found.problem.facts) and len(found.witness) == found.problem.total


@pytest.mark.parametrize("trusts_flags", [False, True])
def test_the_kernel_gives_exact_odds_where_the_general_counter_gives_up(trusts_flags, monkeypatch):
    rng, tried = random.Random(3), 0
    monkeypatch.setattr(limits, "COUNT_BITS", -1)
    for _ in range(60):
        position = random_position(rng, CLASSIC)
        if position.total is None or not (layouts := all_layouts(position)):
            continue
        flagged = position.showing(dict.fromkeys(sorted(layouts[0].intersection(position.covered))[:1], Mark.FLAG))
        position = replace(flagged, trust_flags=trusts_flags)
        layouts = [mines for mines in layouts if not trusts_flags or mines.issuperset(position.flags)]
        found = survey(position)
        if found.exact_odds() is None:
            tried += 1
            odds = found.odds()
            assert odds.error is None
            assert 10**odds.layouts_log10 == pytest.approx(len(layouts))
            for square, chance in odds.by_square.items():
                assert chance == pytest.approx(sum(square in mines for mines in layouts) / len(layouts))
    assert tried > 10
