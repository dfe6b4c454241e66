"""`explain` and `verify`, as a user meets them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, board, cases, run

import cogsweeper
from cogsweeper import verify
from cogsweeper.errors import InputError
from cogsweeper.terminal.board import SAFE, board_lines

BEGINNER = ROOT / "examples" / "beginner.txt"


def texts(rows, total=None):
    return [step.text for step in cogsweeper.explain(board(rows, total)).steps]


@pytest.mark.parametrize(
    ("rows", "total", "text"),
    [
        (
            "####/_12_",
            None,
            "The 1 at B2 allows at most one mine in B1 and C1. The 2 at C2 needs two in B1, C1 and D1, so D1 is a "
            "mine. That leaves one in B1 and C1, which satisfies the 1 at B2: A1 is safe. (1-2C pattern)",
        ),
        (
            "1###1/_###_",
            2,
            "2 mines are left. B1 and B2 hold one (the 1 at A1); D1 and D2 hold one (the 1 at E1); that makes two. "
            "That uses up the total, so C1 and C2 must be safe. (Mine counting)",
        ),
        (
            "1#_#/_#__",
            2,
            "2 mines are left. B1 and B2 hold one (the 1 at A1). That leaves one mine for the one square outside, "
            "so D1 is a mine. (Mine counting)",
        ),
        (
            "####/#31_/#1__/#___",
            None,
            "The 1 at C2 allows at most one mine in B1 and C1. The 1 at B3 allows at most one mine in A2 and A3. "
            "The 3 at B2 needs three mines, and gets at most one from B1 and C1, and at most one from A2 and A3. "
            "That leaves one for its only other square, so A1 is a mine. The 3 at B2 needs every mine that it can get, "
            "so B1 and C1 hold exactly one, and A2 and A3 hold exactly one. The 1 at C2 needs one mine, and gets one "
            "from B1 and C1. It can take no more, so D1 is safe. The 1 at B3 needs one mine, and gets one from A2 and "
            "A3. It can take no more, so A4 is safe. (1-3-1 corner)",
        ),
    ],
)
def test_whole_explanations(rows, total, text):
    assert texts(rows, total)[0] == text


@pytest.mark.parametrize(("rows", "total", "safe"), [("#1#1#", 1, "A1"), ("#1#1#", 2, "C1"), ("#_#/1#1/#_#", 2, "B2")])
def test_the_total_settles_overlapping_sets(rows, total, safe):
    result = cogsweeper.explain(board(rows, total))
    assert safe in result.safe
    assert result.steps[0].uses_total
    assert not cogsweeper.explain(board(rows)).steps


def test_a_square_knows_its_properties():
    position = cogsweeper.read_position("mines: 3\n*2#\n#F#")
    square = position["b1"]
    assert (square.coordinates, square.status, square.number, square.mines_needed) == ((1, 0), "uncovered", 2, 1)
    assert {other.name for other in square.covered_neighbours} == {"C1", "A2", "B2", "C2"}
    assert square.covered_neighbours & position["A2"].covered_neighbours == {position["B2"]}
    assert set(position.geometry.graph()["A1"]) == {"B1", "A2", "B2"}


def test_flags_are_claims_until_trusted():
    assert json.loads(run("explain", "-", "--json", stdin="mines: 2\n1F_F0_F#").out)["flags"] == {
        "wrong": ["D1"],
        "unproven": ["G1"],
    }
    trusted = run("explain", "-", "--json", "--trust-flags", stdin="mines: 1\nF1#").out
    assert [step["safe"] for step in json.loads(trusted)["steps"]] == [[], ["C1"]]
    assert verify(trusted).valid


def test_hints_give_away_one_grade_at_a_time():
    first, second, third = (run("explain", BEGINNER, "--hint", grade).out for grade in (1, 2, 3))
    assert first == "There is a certain move: a square can be proven safe. Hint 2 says where to look.\n"
    assert "E2 and F2" in second
    assert "G3" not in second
    assert "G3 is safe" in third
    assert "G3" not in run("explain", BEGINNER, "--hint", 1, "--json").out


def test_why_gives_only_the_chain_or_says_what_is_open():
    chain = run("explain", BEGINNER, "--why", "f3").out
    assert "2. The 1 at G2" in chain
    assert "E3 is safe" not in chain
    assert "fits both ways" in run("explain", BEGINNER, "--why", "C1").out
    assert "no number touches it" in run("explain", BEGINNER, "--why", "A5").out
    assert run("explain", BEGINNER, "--why", "Z9").status == 2


def test_a_long_proof_leads_with_the_move_and_is_folded():
    case = max(cases("classic"), key=lambda case: len(case["mines"]) * bool(case["safe"]))
    folded, whole = (run("explain", "-", *flags, stdin=case["board"]).out for flags in ((), ("--all",)))
    assert folded.startswith("Probe ")
    assert len(folded.splitlines()) < 55 < len(whole.splitlines())
    assert "\x1b" not in folded


def test_colour_adds_nothing_but_colour():
    plain, coloured = (board_lines(board("1#"), {1: SAFE}, colour) for colour in (False, True))
    assert plain[1] == "1  1 S"
    assert "\x1b[" in coloured[1]


@pytest.mark.parametrize(
    ("engines", "kinds"), [("none", 0), ("zero", 1), ("binary", 2), ("binary,set", 3), ("complete", 4)]
)
def test_each_engine_adds_its_own_steps(engines, kinds):
    result = run("explain", "-", "--json", "--engines", engines, stdin="mines: 3\n0#_1#__###_#_#1#\n_______11_______")
    assert len(json.loads(result.out)["steps"]) == kinds


def test_without_a_total_it_says_so_and_needs_a_density_for_odds():
    assert "only the clues" in run("explain", "-", stdin="#1##").out
    assert json.loads(run("explain", "-", "--json", stdin="#1##").out)["odds"] is None
    result = json.loads(run("explain", "-", "--json", "--density", 0.2, stdin="#1##").out)
    assert result["odds"]["squares"] == {"A1": 0.5, "C1": 0.5, "D1": 0.2}
    assert (result["guess"]["square"], result["guess"]["scope"]) == ("D1", "global")


def test_the_api_refuses_odds_for_an_impossible_board():
    with pytest.raises(cogsweeper.ImpossibleBoardError, match="The 2 at A1"):
        cogsweeper.odds(board("2#", 1))


def trace(path=BEGINNER):
    return json.loads(run("explain", path, "--json").out)


@pytest.mark.parametrize(
    ("path", "index", "change", "complaint"),
    [
        ("beginner.txt", 0, {"clues": ["E2"]}, "does not follow"),
        ("beginner.txt", 1, {"after": []}, "does not follow"),
        ("beginner.txt", 0, {"safe": ["D3"], "mines": ["G3"]}, "does not follow"),
        ("beginner.txt", 0, {"after": [2]}, "does not come before"),
        ("beginner.txt", 1, {"safe": ["G3"]}, "concluded already"),
        ("beginner.txt", 0, {"safe": ["A1"]}, "not covered"),
        ("beginner.txt", 0, {"clues": ["A5"]}, "shows no number"),
        ("beginner.txt", 0, {"rules": ["pairs"]}, "does not have"),
        ("endgame.txt", -1, {"uses_total": False}, "does not follow"),
        ("variants/pairs-apart.txt", 3, {"rules": []}, "does not follow"),
    ],
)
def test_verify_rejects_a_step_that_was_tampered_with(path, index, change, complaint):
    content = trace(ROOT / "examples" / path)
    assert run("verify", "-", stdin=json.dumps(content)).status == 0
    content["steps"][index] |= change
    result = run("verify", "-", stdin=json.dumps(content))
    assert result.status == 1
    assert complaint in result.out


@pytest.mark.parametrize(
    "text", ["", "{}", "[1]", '{"format": 1}', '{"format": 2, "steps": []}', "[" * 100_000], ids=len
)
def test_verify_refuses_what_is_no_trace(text):
    result = run("verify", "-", stdin=text)
    assert (result.status, result.err.count("\n")) == (2, 1)


ODD_VALUES = st.sampled_from([None, -1, 0, 10**30, "", "Z99", [], ["A1"], [[]], [0], {}, True, ["1#", "#"], ["~"]])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_no_damaged_trace_crashes_the_checker(data):
    content = json.loads(json.dumps(PAIRS_TRACE))
    part = data.draw(
        st.sampled_from([content, content["position"], content["position"]["variants"][0], *content["steps"]])
    )
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(ODD_VALUES)
    with suppress(InputError):
        assert verify(json.dumps(content)).format == 1


PAIRS_TRACE = trace(ROOT / "examples" / "variants" / "pairs-apart.txt")


def test_a_clash_of_bounds_is_argued_without_cases():
    assert cogsweeper.explain(board("####/#61#/####")).findings[0].text == (
        "The 6 at B2 and the 1 at C2 cannot both be right. The 1 at C2 allows at most one mine in B1, C1, B3 and C3. "
        "But the 6 at B2 needs six mines, and gets at most one from B1, C1, B3 and C3. "
        "That leaves five to find in only A1, A2 and A3."
    )


def test_a_conflict_that_rests_on_flags_says_so():
    trusting = run("explain", "-", "--trust-flags", "--json", stdin="mines: 2\nF###\n_12_")
    assert json.loads(trusting.out)["flags"]["wrong"] == ["A1"]
    assert "the flag at A1" in json.loads(trusting.out)["findings"][0]["text"]
    assert "likeliest" not in run("check", "-", "--trust-flags", stdin="mines: 2\nF###\n_12_").out
    assert "cannot all be right" in run("explain", "-", stdin="mines: 2\n#FF#\n_12_").out


def test_the_api_names_an_argument_of_the_wrong_type():
    for call in (lambda: cogsweeper.read_position("1#", mines="2"), lambda: cogsweeper.explain("1#")):
        with pytest.raises(InputError, match=r"not (the )?str"):
            call()


def test_rules_may_be_listed_with_commas():
    result = json.loads(run("explain", "-", "--rules", "quad,wall", "--json", stdin="1#\n##").out)
    assert [variant["name"] for variant in result["position"]["variants"]] == ["quad", "wall"]


def test_a_run_clue_without_spaces_gets_a_hint():
    assert "needs spaces" in run("explain", "-", "--rules", "wall", stdin="###\n#1,3#\n###").err


@pytest.mark.parametrize(("total", "words"), [(4, "which share about 3 mines"), (2, "which share about 1 mine")])
def test_a_global_guess_says_what_is_left_for_the_squares_that_no_number_touches(total, words):
    text = cogsweeper.explain(board("1#####/######/######/######", total)).guess.text
    assert f"it is one of 20 squares that no number touches, {words}." in text


def test_options_may_stand_between_file_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("convert", BEGINNER, "--to", "position", "copy.txt").status == 0
    assert len(json.loads(run("check", BEGINNER, "--json", "copy.txt").out)["reports"]) == 2
    assert len(json.loads(run("rules", "test", "quad", "--json", "wall").out)["files"]) == 2
    assert "unrecognized arguments: copy.txt" in run("explain", BEGINNER, "--all", "copy.txt").err
    assert "not allowed with" in run("check", BEGINNER, "--clipboard", "copy.txt").err
    (tmp_path / "copy.txt").rename(tmp_path / "-copy.txt")
    assert run("explain", "--", "-copy.txt").status == 0
