"""Hints and answers start from the player's right flags, and give away no more than they say."""

import json
import random

import pytest
from support import ROOT, all_layouts, board, cases, certain_in, random_position, run

import cogsweeper
from cogsweeper import verify
from cogsweeper.agent import hints
from cogsweeper.board.cells import Mark
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.explanation import Explanation

LONG = ROOT / "tests" / "faults" / "long-hint.txt"


def test_a_hint_does_not_prove_the_players_flags_again():
    position = cogsweeper.read_position(LONG.read_text())
    answer = cogsweeper.hint(position, 3)
    assert (answer.squares, answer.verdict, len(answer.steps)) == (["L2"], "safe", 1)
    assert answer.right_flags == ["H1", "H2", "N2", "I3", "J3"]
    assert cogsweeper.hint(position, 2).squares == ["J1", "L1", "N1", "I2"]


def test_the_terminal_shows_the_part_of_the_board_that_matters_within_80_columns():
    lines = run("explain", LONG, "--hint", 3).out.splitlines()
    assert len(lines) < 15
    assert any(line.startswith("   G  H  I") for line in lines)
    for options in ([], ["--odds"], ["--why", "A16"]):
        assert max(map(len, run("explain", LONG, *options).out.splitlines())) <= 80


def test_a_hint_as_json_can_be_verified():
    assert verify(run("explain", LONG, "--hint", 3, "--json").out).valid


def test_every_grade_warns_of_a_wrong_flag():
    position = board("F####/11211/00000", 2)
    first, second, third = (cogsweeper.hint(position, grade) for grade in (1, 2, 3))
    assert first.text.startswith("One of your flags is wrong.")
    assert (first.squares, first.steps, second.steps) == ([], [], [])
    assert third.text == "A1 is safe, so its flag is wrong."


def test_a_flag_is_not_explained_by_one_that_follows_from_it():
    answer = cogsweeper.why(board("F_F/_2_"), "A1")
    assert (answer.verdict, answer.right_flags, answer.steps[-1].mines) == ("mine", [], ["A1", "C1"])


@pytest.mark.parametrize("promise", ["safe", "zero"])
def test_before_a_promised_first_probe_nothing_is_a_guess(promise):
    position = board("#####/#####/#####/#####", 4)
    assert "promises" in cogsweeper.hint(position, 1, first_probe=promise).text
    assert cogsweeper.why(position, "B2", first_probe=promise).verdict == "safe"
    assert set(cogsweeper.explain(position, first_probe=promise).odds.squares.values()) == {0}
    assert "you have to guess" in cogsweeper.hint(position, 1).text


def test_a_solved_board_does_not_ask_for_a_total():
    result = cogsweeper.explain(board("#1"))
    assert (result.notes, result.odds.squares) == ([], {"A1": 1})


@pytest.mark.parametrize("seed", range(40))
def test_answers_are_right_and_verified_whatever_is_flagged(seed):
    rng = random.Random(seed)
    position = next(p for _ in range(99) if all_layouts(p := random_position(rng, load_rules(), 4, 4, 8)))
    certain = certain_in(position, all_layouts(position))
    flags = [square for square in position.covered if rng.random() < (0.7 if certain.get(square) else 0.15)]
    position = position.showing(dict.fromkeys(flags, Mark.FLAG))
    find, name = position.geometry.find, position.geometry.name
    for square in position.covered:
        answer = cogsweeper.why(position, name(square))
        assert answer.verdict == {True: "mine", False: "safe", None: "undecided"}[certain.get(square)]
        assert all(certain[find(flag)] for flag in answer.right_flags)
        assert name(square) not in answer.right_flags
        assert verify(Explanation(steps=answer.steps, position=answer.position).model_dump_json()).valid
    answer = cogsweeper.hint(position, 3)
    assert (answer.verdict == "safe") == (False in certain.values())


def test_a_player_who_must_guess_is_told_so_though_a_mine_is_unflagged():
    position = board("#1_##/11_##/___1#", 3)
    first, second, third = (cogsweeper.hint(position, grade) for grade in (1, 2, 3))
    explanation = cogsweeper.explain(position)
    assert (explanation.safe, explanation.mines) == ([], ["A1"])
    assert "you have to guess" in first.text
    assert (first.guess, second.guess, third.text) == (None, explanation.guess.square, explanation.guess.text)
    assert "G guess" in str(second)


@pytest.mark.parametrize(("rows", "total"), [("####/_12_", 2), ("1#/##", 1), ("#1", 1)])
def test_each_hint_but_the_last_names_the_next(rows, total):
    texts = [cogsweeper.hint(board(rows, total), grade).text for grade in (1, 2, 3)]
    assert ("Hint 2" in texts[0], "Hint 3" in texts[1], "Hint" in texts[2]) == (True, True, False)


def test_a_piece_of_a_board_is_never_finished_and_never_forces_a_guess():
    finished, stuck = board("000/011/01F").cropped(), board("##/1#").cropped()
    for text in (str(cogsweeper.explain(finished)), cogsweeper.hint(finished, 1).text):
        assert text.startswith("No safe square is left in this piece")
    assert "have to guess" not in cogsweeper.hint(stuck, 1).text


@pytest.mark.parametrize(
    ("text", "question", "data"),
    [
        ("mines: 2\n####\n_12_", "--hint 1", (None, "safe", [], None)),
        ("mines: 2\n####\n_12_", "--hint 2", (None, "safe", ["B2", "C2"], None)),
        ("mines: 2\n####\n_12_", "--hint 3", ("safe", "safe", ["A1"], 0)),
        ("mines: 2\n####\n_12_", "--why D1", ("mine", None, ["D1"], 1)),
        ("mines: 2\n####\n_12_", "--why B1", ("undecided", None, ["B1"], 0.5)),
        ("mines: 1\n##\n11", "--hint 3", ("undecided", "guess", ["A1"], 0.5)),
        ("1#", "--hint 1", (None, "mine", [], None)),
        ("mines: 1\n1F", "--hint 1", (None, None, [], None)),
    ],
)
def test_the_json_of_an_answer_holds_its_data(text, question, data):
    out = run("explain", "-", *question.split(), "--json", stdin=text).out
    answer = json.loads(out)
    assert (answer["verdict"], answer["leads_to"], answer["squares"], answer["mine_probability"]) == data
    assert answer["notes"] == [answer["text"]]
    assert run("verify", "-", stdin=out).status == 0


def test_a_quick_hint_is_the_one_that_the_whole_explanation_gives():
    rng = random.Random(0)
    compared = 0
    for case in rng.sample(cases("classic"), 30):
        position = cogsweeper.read_position(case["board"], trust_flags=rng.random() < 0.2)
        flagged = rng.sample(case["mines"], len(case["mines"]) // 2) + rng.sample(list(case["odds"]), rng.randint(0, 1))
        position = position.showing({position[name]: Mark.FLAG for name in flagged})
        explanation = cogsweeper.explain(position)
        for grade in (1, 2, 3):
            if quick := hints.quick_hint(position, grade):
                assert quick == hints.hint(position, explanation, grade)
                compared += 1
    assert compared >= 30
