"""Bayes' rule move by move: the figures, what is recounted, and the options of play and replay."""

import io
import json
import random

import pytest
from support import all_layouts, board, random_position, random_rules

from cogsweeper.board.cells import Mark
from cogsweeper.board.reading import ClueReader
from cogsweeper.cli.main import main
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.bayes.tracker import Tracker
from cogsweeper.solver.position_survey import survey


def test_priors_likelihoods_and_posteriors_match_brute_force():
    rng, checked = random.Random(3), 0
    while checked < 60:
        before = random_position(rng, random_rules(rng), covered=8)
        if before.total is None or not (layouts := all_layouts(before)):
            continue
        truth, square = rng.choice(layouts), rng.choice(before.covered)
        reader = ClueReader(before.geometry, before.rules.clue)
        shown = {square: Mark.MINE if square in truth else rng.choice(reader.may_show(square, truth))}
        fitting = set(all_layouts(before.showing(shown)))
        update = Tracker().update(before, shown)
        assert update.chance == pytest.approx(len(fitting) / len(layouts))
        for shift in update.shifts:
            for other in map(before.geometry.find, shift.squares):
                mined = {mines for mines in layouts if other in mines}
                assert shift.prior == pytest.approx(len(mined) / len(layouts))
                assert shift.if_mine == pytest.approx(len(mined & fitting) / len(mined))
                assert shift.if_safe == pytest.approx(len(fitting - mined) / (len(layouts) - len(mined)))
                assert shift.posterior == pytest.approx(len(mined & fitting) / len(fitting))
                checked += 1


@pytest.mark.parametrize("name", [None, "wall", "liar", "pairs-apart"])
def test_kept_counts_stay_right_through_a_whole_game(name):
    rng, tracker = random.Random(4), Tracker()
    game = Game(Level(10, 5, 10), load_rules([name] if name else []), 4, flood=False)
    game.apply("probe", 0)
    safe = [square for square in game.position.covered if square not in game.layout.mines]
    for square in rng.sample(safe, len(safe)):
        game.apply("probe", square)
        assert tracker.count(game.position).chances.by_square == pytest.approx(survey(game.position).odds().by_square)


def test_only_the_part_that_a_move_touches_is_recounted_and_each_shift_has_its_route():
    before = board("1#######1/#########/2########/#########", 7)
    update = Tracker().update(before, {before.geometry.find("B4"): 1})
    assert (update.recounted, update.kept) == (7, 3)
    why = {name: shift.why for shift in update.shifts for name in shift.squares}
    assert why["C4"] == "seen by the 1 at B4"
    assert why["A2"] == "tied to B4 by the 2 at A3"
    assert why["B1"] == "tied to A2 by the 1 at A1"
    assert why["F3"] == "only through the total of mines"


def test_the_words_give_the_ratio_of_the_likelihoods():
    # 12 of the 28 layouts fit: 4 of the 7 with a mine at B1, and 8 of the other 21.
    assert Tracker().update(board("####/####", 2), {0: 1}).text == (
        "Seeing 1 at A1 had a chance of 42.9%. It is 1.50 times as likely with a mine at B1 as without, "
        "so B1 rises from 25% to 33.3%."
    )


def test_a_report_that_cannot_be_true_is_said_to_be_so():
    update = Tracker().update(board("1#/##", 1), {3: 3})
    assert update.chance is None and "No layout fits" in update.text


def test_play_switches_it_on_and_off_and_follows_an_undo(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("a1\nundo\na1\nbayes\nundo\na1\nbayes on\nundo\na1\n"))
    assert main(["play", "--bayes", "--seed", "1"]) == 0
    told = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  Bayes:")]
    assert len(told) == 3 and len(set(told)) == 1


def test_replay_tells_what_play_told(tmp_path, capsys):
    saved = str(tmp_path / "game.jsonl")
    assert main(["play", "--auto", "--bayes", "--json", "--seed", "2", "--level", "6x6/6", "--save", saved]) == 0
    played = [update for turn in json.loads(capsys.readouterr().out)["turns"] for update in turn["bayes"]]
    assert main(["replay", saved, "--bayes", "--json"]) == 0
    assert [move["bayes"] for move in json.loads(capsys.readouterr().out)["moves"] if move["bayes"]] == played
    assert played[0]["shifts"][0]["prior"] == pytest.approx(6 / 35)  # The first square was promised safe.
    assert main(["replay", saved, "--bayes", "--move", "1"]) == 0
    assert "Posterior" in capsys.readouterr().out


def test_play_counts_the_clues_that_a_puzzle_starts_with(tmp_path, capsys):
    puzzle, saved = tmp_path / "puzzle.txt", str(tmp_path / "game.jsonl")
    puzzle.write_text("mines: 3\nopened: A1 B1\n1 1 1 _\n1 * 2 1\n2 3 * 1\n* 2 1 1\n")
    assert main(["play", str(puzzle), "--auto", "--bayes", "--json", "--save", saved]) == 0
    played = [update for turn in json.loads(capsys.readouterr().out)["turns"] for update in turn["bayes"]]
    assert main(["replay", saved, "--bayes", "--json"]) == 0
    assert [move["bayes"] for move in json.loads(capsys.readouterr().out)["moves"] if move["bayes"]] == played
