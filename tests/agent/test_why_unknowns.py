"""Asking why of a variant's unknown, and how steps about unknowns read."""

import json

import pytest
from support import run

import cogsweeper
from cogsweeper.errors import InputError

LETTERS = "mines: 2\nrules: letters\n(A) * ~ (A) # ~ (B) #\n"
LIARS = "mines: 9\nrules: one-liar\n021#1\n13#3#\n##3##\n##4#0\n##2##\n"


def asked(text, question, **options):
    answer = cogsweeper.why(cogsweeper.read_position(text), question, **options)
    assert cogsweeper.verify(answer).valid
    return answer


@pytest.mark.parametrize(
    ("text", "question", "unknowns", "sentence"),
    [
        (LETTERS, "A", {"number(A)=1": True}, "A stands for 1."),
        (LETTERS, "Number(b)", {"number(B)=0": True}, "B stands for 0."),
        (LETTERS, "number(A) = 4", {"number(A)=4": False}, "A does not stand for 4."),
        (LIARS, "liar(A2)", {"liar(A2)": True}, "There is a liar at A2."),
        (LIARS, "liar(C2)", {"liar(C2)": False}, "There is no liar at C2."),
    ],
)
def test_a_certain_value_gets_its_proof(text, question, unknowns, sentence):
    answer = asked(text, question)
    assert answer.unknowns == unknowns and answer.text == sentence
    assert set(unknowns) <= {*answer.steps[-1].chosen, *answer.steps[-1].excluded}


def test_an_open_value_gets_its_odds():
    answer = asked(LETTERS, "C")
    assert answer.unknown_odds == pytest.approx({f"number(C)={number}": 1 / 7 for number in range(2, 9)})
    assert "C stands for 2 to 8" in answer.text and not answer.steps
    assert "两种情况都说得通" in asked("mines: 2\nrules: double\n#2#\n", "second(A1)", language="zh").text


def test_an_uncovered_square_has_no_second_mine():
    answer = asked("rules: double\n#2#\n", "second(B1)")
    assert answer.unknowns == {"second(B1)": False} and not answer.steps


def test_a_forged_verdict_is_rejected():
    stored = json.loads(run("explain", "-", "--why", "C", "--json", stdin=LETTERS).out)
    stored["unknowns"]["number(C)=2"] = True
    assert run("verify", "-", stdin=json.dumps(stored)).status == 1


def test_a_wrong_name_is_met_with_right_ones():
    with pytest.raises(InputError, match=r"write number\(A\) or number\(A\)=0"):
        asked(LETTERS, "digit(A)")


def test_a_proof_leaves_out_the_values_that_it_does_not_use():
    answer = asked(LIARS, "liar(E4)")
    assert "liar(A3)" not in [option for step in answer.steps for option in step.excluded]


def test_a_clue_that_is_known_to_be_true_still_counts_its_safe_squares():
    text = " ".join(step.text for step in asked(LIARS, "E2").steps)
    assert "counts only one covered square besides the safe D1" in text


def test_a_squares_mines_are_told_in_one_clause():
    steps = cogsweeper.explain(cogsweeper.read_position("rules: double\n1#_#2\n")).steps
    assert "B1 holds just one mine" in steps[0].text and "D1 holds two mines" in steps[1].text


def test_letters_that_lack_the_same_number_share_a_clause():
    text = asked(LETTERS, "number(C)=1").steps[-1].text
    assert "B does not stand for 1 (and likewise for C, D, E, F, G, H and I)" in text


def test_a_player_can_ask_in_a_game():
    out = run("play", "--level", "3x3/2", "--rules", "letters", "--seed", 1, stdin="A1\nwhy number(B)\n").out
    assert "B stands for" in out
