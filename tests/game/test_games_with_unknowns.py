"""Whole games under rules with unknowns or letters: playing, logs, checks, reviews, hints and grades."""

import json
import random
from itertools import product

import pytest
from audit_support import end, header, probe, text_of
from support import ROOT, WITH_UNKNOWNS, board, run

import cogsweeper
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.audit.boards import check_layout
from cogsweeper.audit.bot import Bot
from cogsweeper.audit.games import check_log
from cogsweeper.board.cells import Mark
from cogsweeper.board.layout import Layout
from cogsweeper.formats.read_any import read_text
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log_text import read_games
from cogsweeper.game.resuming import resumed
from cogsweeper.puzzles.solvable import check_no_guess
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.survey import fitting_layout

RULES = [*WITH_UNKNOWNS, "column-letters"]


def played(name, seed=1, side=4):
    game = Game(Level(side, side, 3), load_rules([name]), seed)
    for _ in autoplay(game, explains=False):
        pass
    return game


def layout_report(text):
    return check_layout(read_text(text.replace("/", "\n")).content)


def checks_fired(report):
    return [(finding.check, finding.squares) for finding in report.findings]


@pytest.mark.parametrize("name", RULES)
def test_a_saved_game_is_honest_and_goes_on_as_it_was(name):
    game = played(name, side=3 if "letters" in name else 4)
    [log] = read_games(game.log().text())
    assert check_log(log).passed
    again = resumed(log, game.rules)
    assert (again.position.cells, again.result) == (game.position.cells, game.result)
    assert again.layout.chosen == game.layout.chosen

    log.end.unknowns = None
    assert check_log(log).passed
    log.end = None
    assert resumed(log, game.rules, seed=5).position.cells == game.position.cells


@pytest.mark.parametrize("name", ["double", "blind-spot", "one-liar", "letters"])
def test_a_review_and_a_play_by_logic_verify(name):
    game = played(name, side=3)
    review = cogsweeper.review(game)
    assert review.consistent and review.result == game.result
    assert cogsweeper.verify(review).valid
    opened = frozenset(sorted(set(game.grid.squares) - game.layout.mines)[:4])
    layout = Layout(game.grid, game.layout.mines, game.rules, opened=opened, chosen=game.layout.chosen)
    assert cogsweeper.verify(check_no_guess(layout)).valid


@pytest.mark.parametrize("name", ["double", "blind-spot", "one-truth"])
def test_the_bot_finds_no_fault_in_an_honest_game(name):
    for seed in range(3):
        game = Game(Level(4, 4, 3), load_rules([name]), seed, ("safe", "zero", "any")[seed])
        bot = Bot(explains=False)
        reply = bot.hear(game.log().header, 1)
        while reply.move and not game.is_over:
            reply = bot.hear(game.apply("probe", game.grid.find(reply.move.square)), len(game.moves) + 1)
        assert game.is_over
        assert bot.hear(game.log().end, len(game.moves) + 2).fault is None
        assert bot.finish() is None


def test_where_squares_may_hold_two_a_win_is_judged_by_what_the_reports_allow():
    start = [header(3, 1, 2, rules=["double"]), probe("B1", B1=2)]  # One mine on each side, or two on either.
    for result, mines, fired in [
        ("won", None, []),
        ("unfinished", None, []),
        ("won", ["A1", "C1"], []),
        ("unfinished", ["A1", "A1"], []),
        ("won", ["A1", "A1"], ["early_win"]),
        ("unfinished", ["A1", "C1"], ["missed_win"]),
        ("unfinished", ["A1", "A1", "A1"], ["mine_listed_twice"]),
    ]:
        last = {**end(result), "mines": mines}
        assert [finding.check for finding in check_log(text_of([*start, last])).findings] == fired, (result, mines)


def test_the_terminal_does_not_give_away_how_many_squares_hold_two(tmp_path):
    path = tmp_path / "layout.txt"
    path.write_text("rules: double\nunknowns: second(A1)\n*20\n220\n")
    out = run("play", path, stdin="B1\nquit\n").out
    assert "2 mines not flagged" in out and "safe square" not in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (probe("A1", A1=3), "A1 shows '3', but such a clue is one of (A)"),
        ({**end("unfinished"), "mines": ["B1"], "unknowns": ["number(A)=12"]}, "is no value of an unknown"),
    ],
)
def test_a_line_that_the_rules_cannot_read_is_refused(line, message):
    error = check_log(text_of([header(3, 1, 1, rules=["letters"]), line])).error
    assert "line 2" in error and message in error


def test_a_layout_is_held_to_the_values_that_it_gives():
    assert layout_report("rules: blind-spot/unknowns: ignored=right/0*1").consistent
    assert checks_fired(layout_report("rules: blind-spot/unknowns: ignored=up/0*1")) == [
        ("wrong_variant_number", ["A1"])
    ]
    assert checks_fired(layout_report("mines: 1/rules: double/unknowns: second(A1)/*2")) == [("wrong_total", [])]
    two_liars = layout_report("rules: one-liar/unknowns: liar(A1) liar(B1)/22/*1")
    assert {finding.check for finding in two_liars.findings} == {"broken_rule"}


def test_with_no_values_given_numbers_that_no_values_suit_are_a_conflict():
    assert layout_report("rules: blind-spot/0*1").consistent
    assert checks_fired(layout_report("rules: blind-spot/0*0")) == [("conflict", ["A1", "C1"])]


def test_values_that_are_left_out_suit_as_many_numbers_as_they_can():
    report = layout_report("rules: letters/unknowns: number(A)=2/(A) * (B) (C)")
    assert checks_fired(report) == [("wrong_variant_number", ["A1"])]
    assert "number(B)=1, number(C)=0" in report.notes[0]


@pytest.mark.parametrize("name", ["double", "blind-spot", "one-liar", "letters"])
def test_unique_and_the_layouts_agree_with_trying_every_set_of_mines(name):
    rng = random.Random(2)
    for seed in range(5):
        layout = played(name, seed, side=3).layout
        safe = sorted(set(layout.geometry.squares) - layout.mines)
        position = layout.showing(rng.sample(safe, len(safe) - 1))
        fitting = []
        for states in product("*_", repeat=len(position.covered)):
            cells = dict(zip(position.covered, map(Mark, states), strict=True))
            if fitting_layout(position.showing(cells)) is not None:
                fitting.append(position.geometry.names(square for square in cells if cells[square] == "*"))
        report = cogsweeper.check(position)
        assert report.unique == (len(fitting) == 1)
        assert all(mines in fitting for mines in report.layouts)
        assert cogsweeper.verify(report).valid


def test_an_unused_letter_does_not_make_a_second_solution():
    assert cogsweeper.check(board("(A) * ~ (A) #", None, ["letters"])).unique


def test_a_simulation_under_double_counts_its_squares_and_resumes(tmp_path):
    arguments = ["simulate", "--level", "3x3/4", "--rules", "double", "--jobs", 1, "--json", "--games"]
    first = json.loads(run(*arguments, 12, "--checkpoint", tmp_path / "run.json").out)
    assert first["wins"] and 1 <= first["mean_uncovered"] <= 7
    assert json.loads(run(*arguments, 13, "--checkpoint", tmp_path / "run.json").out)["games"] == 13


@pytest.mark.parametrize("command", [["bayes", "-"], ["explain", "-", "--noise", 0.1], ["learn", "patterns", "-"]])
def test_what_cannot_take_unknowns_says_so(command):
    outcome = run(*command, stdin="mines: 2\nrules: double\n#2#\n")
    assert outcome.status == 2 and "unknowns" in outcome.err


def test_stored_files_with_unknowns_open_whole():
    layout_text = (ROOT / "tests/stored/3/unknowns-layout.txt").read_text(encoding="utf-8")
    assert run("convert", "-", stdin=layout_text).out == layout_text
    log_text = (ROOT / "tests/stored/3/unknowns-game.jsonl").read_text(encoding="utf-8")
    [log] = read_games(log_text)
    assert log.end.unknowns and check_log(log).passed
    assert resumed(log, log.header.rulebook()).log().end.unknowns == log.end.unknowns
