"""Sampled odds under rules with unknowns, against exact counts."""

import random
from dataclasses import replace

import pytest
from support import board

import cogsweeper
from cogsweeper.board.layout import Layout
from cogsweeper.facts.compile import problem_of
from cogsweeper.game.dealer import deal
from cogsweeper.solver.sampling import by_particles
from cogsweeper.solver.survey import survey_problem

WORK = 12_000_000


def assert_within_its_error(rules, total):
    start = board("/".join(["#####"] * 5), 8, rules)
    rng = random.Random(1)
    layout = Layout.of(start.geometry, deal(start, 0, "any", rng), start.rules)
    opened = rng.sample([square for square in start.covered if square not in layout.mines], 4)
    position = layout.showing(opened)
    problem = problem_of(position if total else replace(position, total=None, density=0.3))
    survey = survey_problem(problem)
    exact = survey.exact_odds().by_square
    estimate = by_particles.estimate_by_particles(problem.knowing({**problem.known, **survey.certain}), WORK)
    assert estimate.error < 0.1
    assert max(abs(chance - exact[square]) for square, chance in estimate.by_square.items()) <= estimate.error


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        (["letters"], True),
        (["one-liar"], False),
        (["connected", "blind-spot"], True),
        (["double", "blind-spot"], True),
        (["pairs", "one-truth"], True),
    ],
)
def test_an_estimate_is_within_its_error(rules, total):
    assert_within_its_error(rules, total)


def test_facts_with_too_many_states_need_no_look_ahead(monkeypatch):
    monkeypatch.setattr(by_particles, "_JOINT_WORK", 0)
    monkeypatch.setattr(by_particles, "_TRELLIS_WORK", 1_000)
    assert_within_its_error(["connected", "blind-spot"], total=True)


def test_letters_that_are_too_many_to_count_get_a_labelled_estimate():
    rows = ["# (A) # # (B) #", "# # # # # #", "(C) # # (A) # #", "# # # # # (D)", "# (E) # # # #", "# # # (F) # #"]
    odds = cogsweeper.explain(cogsweeper.read_position("mines: 13\nrules: double-letters\n" + "\n".join(rows))).odds
    assert odds.method == "estimate" and odds.error < 0.1
    assert sum(odds.squares.values()) == pytest.approx(13)
