"""No figure is finer than its error, no square is ranked by less, and no cost or grade lies within it."""

import random
import re

import pytest
from support import ROOT, board, run

import cogsweeper
from cogsweeper.estimates import figure, rounded
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.rulebook.wording import Wording
from cogsweeper.solver import survey
from cogsweeper.solver.counting.exact import Chances

FAULTS = ROOT / "tests" / "faults" / "doubt"


@pytest.mark.parametrize(
    ("chance", "error", "shown"),
    [(0.1234, None, "12.3%"), (0.1234, 0.004, "about 12.5%"), (0.1234, 0.049, "about 10%"), (0.001, 0.08, "about 10%")],
)
def test_a_figure_is_rounded_to_its_error(chance, error, shown):
    assert figure(chance, error, Wording()) == shown


def test_rounding_keeps_certainties_and_makes_none():
    assert [rounded(chance, 0.2) for chance in (0, 1e-9, 1 - 1e-9, 1)] == [0, 0.2, 0.8, 1]


@pytest.mark.parametrize("seed", range(5))
def test_noise_within_the_error_never_changes_the_guess(seed):
    position, rng = board("#####/#1###/#####/#####", 6, ["quad"]), random.Random(seed)
    odds = {square: 0.3 if square > 12 else 0.125 for square in position.covered}
    noisy = {square: risk + rng.uniform(0, 0.04) for square, risk in odds.items()}
    guess = choose_guess(position, noisy, 0.05)
    assert guess.square == choose_guess(position, odds, 0.05).square
    assert odds[position.geometry.find(guess.square)] == 0.125
    assert "85% safe" in guess.text


def test_odds_that_say_nothing_give_no_figure(tmp_path):
    out = run("explain", FAULTS / "rough-odds.txt", "--odds", "--html", tmp_path / "page.html").out
    assert ", blind." in out
    assert not re.search(r"\d% safe|\d\.\d%", out)
    assert not re.search(r"\d% chance of a mine", (tmp_path / "page.html").read_text())


def test_a_move_and_its_mirror_image_are_judged_alike():
    for name in ("rough-odds-game.jsonl", "rough-odds-mirrored.jsonl"):
        review = cogsweeper.review(FAULTS / name)
        assert (review.moves[-1].cost, review.moves[-1].grade) == (None, "sound")
        assert "luck cannot be judged" in review.summary.luck.text


@pytest.mark.parametrize(
    ("error", "cost", "grade"), [(0.01, 0.1, "mistake"), (0.07, 0.1, "inaccuracy"), (0.15, None, "sound")]
)
def test_a_grade_counts_only_the_cost_that_lies_beyond_the_error(monkeypatch, error, cost, grade):
    def sampled(found):
        return Chances({square: 0.2 if square == 35 else 0.3 for square in found.problem.unknown}, error)

    monkeypatch.setattr(survey.Survey, "odds", sampled)
    monkeypatch.setattr(survey.Survey, "exact_odds", lambda _: None)
    header = '{"type": "game", "format": 1, "width": 6, "height": 6, "mines": 14, "rules": ["quad"], "flood": false}'
    moves = [f'{{"type": "probe", "square": "{name}", "shown": {{"{name}": 3}}}}' for name in ("B2", "E2")]
    out = run("replay", "-", "--json", stdin="\n".join([header, *moves])).out
    move = cogsweeper.Review.model_validate_json(out).moves[-1]
    assert (move.cost, move.grade) == (pytest.approx(cost), grade)
