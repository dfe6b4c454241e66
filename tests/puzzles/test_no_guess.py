"""Proving that a layout needs no guess, and dealing such layouts."""

import json
import random
from dataclasses import replace

import pytest
from support import all_layouts, cases, certain_in, run

import cogsweeper
from cogsweeper import limits
from cogsweeper.audit.evidence import layout_fits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.game.dealer import deal
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import parse_level
from cogsweeper.puzzles.no_guess import deal_no_guess, no_guess_game
from cogsweeper.puzzles.solvable import check_no_guess
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.record import position_of


def dealt(level, seed, rules=(), promise="safe", first=0):
    game = Game(parse_level(level), load_rules(rules), seed, promise, dealer=deal_no_guess)
    game.apply("probe", first)
    return game


def finishes_by_brute_force(game):
    while not game.is_over:
        certain = certain_in(game.position, all_layouts(game.position))
        if all(certain.values()):
            return False
        for square in (square for square, mine in certain.items() if not mine):
            game.apply("probe", square)
    return game.result == "won"


def test_verdict_matches_brute_force_and_comes_with_evidence():
    rng, grid, verdicts = random.Random(0), make_grid(4, 4), set()
    for _ in range(60):
        layout = Layout(grid, frozenset(rng.sample(range(2, 16), 3)), first=0)
        report, game = check_no_guess(layout), Game.on_layout(layout)
        game.apply("probe", 0)
        assert report.no_guess == finishes_by_brute_force(game)
        verdicts.add(report.no_guess)
        if not report.no_guess:
            stuck = position_of(report.position)
            one, other = (frozenset(map(grid.find, names)) for names in report.layouts)
            assert stuck.cells == game.position.cells and one == layout.mines != other and layout_fits(stuck, other)
    assert verdicts == {True, False}


def test_the_steps_finish_the_board_in_order():
    layout = replace(dealt("expert", 1).layout, first=0)
    report, game = check_no_guess(layout), Game.on_layout(layout)
    game.apply("probe", 0)
    for number, step in enumerate(report.steps, 1):
        assert step.id == number and all(earlier < number for earlier in step.after)
        assert all(game.position[name].number is not None for name in step.clues)
        assert set(map(game.grid.find, step.mines)) <= layout.mines
        for name in step.safe:
            game.apply("probe", game.grid.find(name))
    concluded = [name for step in report.steps for name in (*step.safe, *step.mines)]
    assert report.no_guess and game.result == "won" and len(set(concluded)) == len(concluded)


def test_a_first_probe_is_needed_and_must_be_safe():
    layout = Layout(make_grid(3, 1), frozenset({0}))
    with pytest.raises(InputError, match="first"):
        check_no_guess(layout)
    report = check_no_guess(replace(layout, first=0))
    assert report.no_guess is None and [finding.kind for finding in report.findings] == ["first_probe"]


@pytest.mark.parametrize("rules", [(), ("knight",), ("wall",), ("pairs",), ("multiple",), ("liar",)])
def test_dealt_boards_need_no_guess(rules):
    for seed in range(3):
        game = dealt("5x4/4", seed, rules, "zero")
        for square in game.grid.neighbours(0):
            game.apply("probe", square)
        assert len(game.layout.mines) == 4 and finishes_by_brute_force(game)


@pytest.mark.parametrize("name", ["liar", "quad", "negation", "eyesight", "connected", "snake", "outside", "modulo"])
def test_a_game_under_any_variant_is_finished_by_brute_force_logic(name):
    game = no_guess_game(parse_level("5x3/4"), load_rules([name]), 1, "safe")
    if not game.start.uncovered:
        game.apply("probe", 0)
    assert finishes_by_brute_force(game)


def test_a_crowded_variant_is_built_rather_than_retried(monkeypatch):
    deals = []
    monkeypatch.setattr("cogsweeper.puzzles.rebuilding.deal", lambda *given: deals.append(1) or deal(*given))
    layout = dealt("10x10/36", 0, ["multiple"], first=44).layout
    assert len(deals) <= 3 and check_no_guess(replace(layout, first=44)).no_guess


@pytest.mark.parametrize("case", cases("hexcells"))
def test_hexcells_levels_get_their_verdict(case):
    assert (
        json.loads(run("check", "-", "--no-guess", "--json", stdin=case["level"]).out)["no_guess"] == case["no_guess"]
    )


def test_a_mosaic_needs_no_first_probe():
    case = min(cases("mosaic"), key=lambda case: len(case["id"]))
    report = json.loads(run("check", "-", "--no-guess", "--json", stdin=case["id"]).out)
    assert report["no_guess"] and {name for step in report["steps"] for name in step["mines"]} == set(case["mines"])


def test_a_crowded_board_is_dealt_by_moving_mines():
    layout = dealt("16x16/90", 0, first=100).layout
    assert len(layout.mines) == 90 and check_no_guess(replace(layout, first=100)).no_guess
    assert dealt("16x16/90", 0, first=100).layout == layout


def test_the_dealer_says_when_it_cannot(monkeypatch):
    monkeypatch.setattr(limits, "NO_GUESS_WORK", 200_000)
    with pytest.raises(InputError, match="without a guess"):
        dealt("2x2/2", 0)


def test_choosing_a_mine_as_the_first_probe_is_a_usage_error():
    result = run("check", "-", "--no-guess", "--first", "d1", stdin="001*\n0122\n01*1")
    assert (result.status, "D1 is a mine" in result.err) == (2, True)


def test_generate_deals_the_board_that_play_would_and_logic_finishes_it():
    status, text, err = run("generate", "--no-guess", "--first", "d4", "--seed", 3)
    assert status == 0 and "first: D4\n" in text and "no guess needed from D4" in err
    assert run("check", "--no-guess", "-", stdin=text).status == 0
    board = cogsweeper.generate(seed=3, no_guess=True, first=(3, 3))
    game = cogsweeper.Game("beginner", 3, no_guess=True)
    game.probe("D4")
    assert (board.text, board.position.cells) == (text, game.position.cells)
    assert cogsweeper.verify(board).valid
    assert cogsweeper.generate("6x6/7", seed=1, no_guess=True, difficulty="medium").difficulty == "medium"


def test_generate_writes_a_no_guess_board_in_another_format(tmp_path):
    deal = ("generate", "--no-guess", "--first", "D4", "--seed", 3)
    assert "drops the first probe" in run(*deal, "-o", tmp_path / "board.mbf").err
    assert run("convert", tmp_path / "board.mbf", "--first", "D4").out == run(*deal).out
    assert "*" not in run(*deal, "--to", "position").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--first D4", "goes with --no-guess"),
        ("--no-guess --minimal", "cannot go with --minimal"),
        ("--no-guess --first Z9", "off the board"),
        ("--no-guess --to mbf --count 2", "holds one board"),
        ("--no-guess --rules liar --level 4x4/3 --first A1 --seed 1", "leave out --first"),
    ],
)
def test_generate_refuses_what_cannot_be_dealt(options, cause):
    result = run("generate", *options.split())
    assert (result.status, result.out) == (2, "") and cause in result.err
