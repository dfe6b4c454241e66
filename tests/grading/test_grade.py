"""Grading as a user meets it: the words, the drawing, the command, and files of answers."""

import json

import pytest
from made_up_language import english_in, made_up
from support import ROOT, board, run

import cogsweeper
from cogsweeper import limits

BOARD = "mines: 2\n####\n_12_\n"
BEGINNER = ROOT / "examples" / "beginner.txt"


def graded(text=BOARD, **move):
    return cogsweeper.grade(cogsweeper.read_position(text), **move)


@pytest.mark.parametrize(
    ("move", "text"),
    [
        ({"safe": "A1"}, "Proven: A1 is safe."),
        ({"safe": "A1", "because": []}, "Proven: A1 is safe."),
        ({"safe": "a1", "because": "b2 c2"}, "Proven: A1 is safe, and your reason shows it."),
        (
            {"mine": (3, 0), "because": [(1, 1), "C2", "Total"]},
            "Proven: D1 is a mine, and your reason shows it. You do not need the total of 2.",
        ),
        (
            {"safe": "A1", "because": "B2"},
            "A1 is safe, but your reason does not show it. Your number also allows a mine at A1, with B1 and C1 safe. "
            "The 2 at C2 rules that out: it would have room for only one mine.",
        ),
        (
            {"mine": "D1", "because": "C2"},
            "D1 is a mine, but your reason does not show it. Your number also allows D1 to be safe, with mines at B1 "
            "and C1. The 1 at B2 rules that out: that would give it two mines.",
        ),
        ({"mine": "A1"}, "Wrong: A1 is safe. The 1 at B2 and the 2 at C2 prove that."),
        (
            {"safe": "B1", "because": "B2"},
            "Not proven: B1 could be either. The whole board also allows mines at B1 and D1, with A1 and C1 safe. "
            "The chance of a mine at B1 is 50%.",
        ),
    ],
)
def test_the_words_of_a_grade(move, text):
    assert graded(**move).text == text


def test_the_command_draws_the_arrangement_and_gives_it_as_data():
    status, out, _ = run("grade", "-", "--safe", "A1", "--because", "B2", stdin=BOARD)
    assert status == 1
    assert "1  M  S  S  #\n2  _ [1](2) _\n   S safe  M mine  [ ] cited  ( ) missing\n" in out
    assert out == f"{graded(safe='A1', because='B2')}\n"
    data = json.loads(run("grade", "-", "--safe", "A1", "--because", "B2", "--json", stdin=BOARD).out)
    promised = {"format": 1, "verdict": "proven", "follows": False, "spare": [], "missing": ["C2"]}
    assert data.items() >= {**promised, "counterexample": ["A1"]}.items()
    assert run("grade", "-", "--safe", "A1", "--because", "B2", "--because", "C2", stdin=BOARD).status == 0


def test_a_flag_counts_only_if_it_is_right_and_never_for_itself():
    assert graded("mines: 2\n###F\n_12_", safe="A1", because="C2,total,D1").follows
    assert graded("mines: 2\n###F\n_12_", mine="D1", because="C2").missing == ["B2"]
    hopeful = graded("mines: 2\n#F##\n_12_", safe="C1", because="B2")
    assert hopeful.verdict == "unproven" and "Your flag at B1 is not proven" in hopeful.text
    trusted = cogsweeper.read_position("mines: 2\n#F##\n_12_", trust_flags=True)
    assert cogsweeper.grade(trusted, safe="C1", because="B2").passed
    assert cogsweeper.grade(trusted, mine="B1").verdict == "unproven"


def test_a_move_that_rests_on_a_doubt_is_not_called_proven():
    grade = graded("doubts: C2 total\n" + BOARD, safe="A1", because="B2,C2")
    assert (grade.verdict, grade.assumes, grade.passed) == ("undecided", ["C2"], False)
    assert grade.text == "If C2 shows 2, A1 is safe. Your reason then shows it."
    assert graded("doubts: total\n" + BOARD, safe="A1", because="B2,C2").passed


def test_a_counterexample_may_lie_beyond_a_cropped_board():
    piece = cogsweeper.read_position("#1\n11", crop=True)
    grade = cogsweeper.grade(piece, mine="A1", because="B2")
    assert grade.verdict == "unproven" and "unseen square" in grade.text
    assert "A1" not in grade.counterexample and "A  B" in str(grade)


def test_a_counterexample_says_what_it_takes_the_unknowns_to_be():
    grade = graded("rules: double\n#2#", mine="A1", because="B1")
    assert (grade.counterexample, grade.unknowns) == (["C1"], ["second(C1)"])
    assert "In that arrangement, there is a second mine at C1." in grade.text


def test_clues_in_the_margin_are_cited_by_their_line():
    position = board("##/##").with_clues([("row 1", 2), ("column A", 1)])
    assert cogsweeper.grade(position, safe="A2", because="Row 1").missing == ["column A"]
    assert cogsweeper.grade(position, safe="A2", because="row 1 column a").passed


def test_a_search_that_runs_out_says_so_and_still_names_enough(monkeypatch):
    position = cogsweeper.read_position(BEGINNER)
    monkeypatch.setattr(limits, "GRADE_WORK", 10)
    grade = cogsweeper.grade(position, mine="C3", because="D2")
    assert not grade.complete and "ran out" in grade.text
    assert cogsweeper.grade(position, mine="C3", because=["D2", *grade.missing]).follows


@pytest.mark.parametrize("move", [{"safe": "G3"}, {"mine": "G3"}, {"mine": "C2"}, {"mine": "C3"}, {"safe": "E3"}])
def test_no_word_of_a_grade_is_left_in_english(move):
    for because in (None, "rules", "total", "E2,F2,G2,total"):
        grade = cogsweeper.grade(cogsweeper.read_position(BEGINNER), **move, because=because, language=made_up())
        assert english_in(str(grade)) == []


@pytest.mark.parametrize(
    "forgery",
    [{"verdict": "wrong"}, {"follows": True}, {"missing": ["total"]}, {"counterexample": ["A1", "B1"]}],
)
def test_the_checker_rejects_a_forged_grade(forgery):
    assert not cogsweeper.verify(graded(safe="A1", because="B2").model_copy(update=forgery)).valid


@pytest.mark.parametrize(
    ("text", "options", "status", "cause"),
    [
        (BOARD, "--safe B2", 2, "B2 is not covered"),
        (BOARD, "--safe Z9", 2, "off the board"),
        (BOARD, "--safe A1 --because A2", 2, "A2, which shows no number"),
        ("####\n_12_", "--safe A1 --because total", 2, "--mines"),
        (BOARD, "--because B2", 2, "name the move"),
        (BOARD, "", 2, "name the move"),
        ("mines: 1\n####\n_12_", "--safe A1", 1, "no layout fits"),
    ],
)
def test_a_refusal_names_its_cause(text, options, status, cause):
    result = run("grade", "-", *options.split(), stdin=text)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_many_answers_are_marked_and_a_bad_line_stops_no_other():
    answers = [
        {"pupil": "A", "board": BOARD, "safe": "A1", "because": ["B2", "C2"]},
        {"pupil": "B", "board": BOARD, "safe": "A1", "becuase": "B2"},
        {"board": "##\n##", "rules": ["quad"], "mines": 1, "mine": "A1", "because": "total"},
    ]
    text = "\r\n".join([*map(json.dumps, answers), "", "{"])
    status, out, err = run("grade", "-", "--json", stdin=text.encode("utf-8-sig"))
    marks = json.loads(out)
    assert (status, marks["passed"]) == (2, 1)
    assert [(each["line"], each["labels"], each["verdict"]) for each in marks["grades"]] == [
        (1, {"pupil": "A"}, "proven"),
        (3, {}, "unproven"),
    ]
    assert [each["line"] for each in marks["errors"]] == [2, 5]
    assert "line 2: there is no key 'becuase'. Did you mean 'because'?" in err
    assert cogsweeper.verify(out).valid
    assert "Line 1 (A): passed." in run("grade", "-", stdin=text).out


def test_answers_may_share_one_board():
    right, lucky = '{"safe": "G3", "because": "E2,F2"}\n', '{"safe": "G3", "because": "G2"}\n'
    assert run("grade", BEGINNER, "--answers", "-", stdin=right).status == 0
    status, out, _ = run("grade", BEGINNER, "--answers", "-", stdin=right + lucky)
    assert status == 1 and out.endswith("1 of 2 answers passed.\n")
