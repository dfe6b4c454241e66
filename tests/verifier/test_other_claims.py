"""All that a trace says besides its claims: its words, conflicts, flags and verdicts, in each kind of trace."""

import json

import pytest
from made_up_language import made_up
from support import ROOT, board, cases, rules_from, run

import cogsweeper

FAULTS = ROOT / "tests" / "faults" / "words"


def as_json(result):
    return json.loads(result.model_dump_json())


def problems(trace):
    return " ".join(cogsweeper.verify(json.dumps(trace)).problems)


@pytest.mark.parametrize(
    ("name", "cause"), [("forged-conflict", "a layout fits it"), ("forged-flag", "no step proves that square safe")]
)
def test_a_forged_finding_is_rejected(name, cause):
    status, out, _ = run("verify", FAULTS / f"{name}.json")
    assert (status, cause in out) == (1, True)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_changed_figure_in_a_sentence_is_rejected(language):
    trace = as_json(cogsweeper.explain(board("####/_12_"), language=language))
    assert problems(trace) == ""
    (step,) = trace["steps"]
    step["sentences"][0]["text"] = step["sentences"][0]["text"].replace("B1", "A1")
    assert "where its claims say" in problems(trace)


def test_a_changed_text_or_quotation_is_rejected():
    trace = as_json(cogsweeper.explain(board("#3#", rules=["liar"])))
    (step,) = trace["steps"]
    assert "is not its sentences" in problems(trace | {"steps": [step | {"text": "A1 is safe."}]})
    step["sentences"][0]["text"] = 'Rule: "Each clue is true."'
    assert "misquotes" in problems(trace)


@pytest.mark.parametrize(
    "position",
    [board("####/_12_").in_language(made_up()), board("####/_12_", rules=rules_from("wording: {mines.a: x}"))],
)
def test_other_wording_has_its_sets_checked_and_is_said_to_be_unread(position):
    trace = as_json(cogsweeper.explain(position))
    verification = cogsweeper.verify(json.dumps(trace))
    assert verification.valid and "the words of 1 step" in str(verification)
    trace["steps"][0]["sentences"][0]["sets"][0]["counts"] = [0]
    assert "does not follow" in problems(trace)


def test_it_says_what_it_did_not_check():
    said = str(cogsweeper.verify(cogsweeper.explain(board("1###/####/####", 3))))
    assert "Not checked: " in said and "the odds" in said and "the guess" in said


@pytest.mark.parametrize("case", cases("conflicts")[::4])
def test_a_conflict_is_verified_and_one_with_a_clue_more_or_less_is_not(case):
    position = cogsweeper.read_position(case["board"])
    for result in (cogsweeper.check(position), cogsweeper.explain(position)):
        trace = as_json(result)
        assert problems(trace) == ""
    (finding,) = trace["findings"]
    spare = next(name for name in position.geometry.names(position.clues) if name not in finding["squares"])
    assert "can be left out" in problems(trace | {"findings": [finding | {"squares": [*finding["squares"], spare]}]})
    assert "can all hold" in problems(trace | {"findings": [finding | {"squares": finding["squares"][1:]}]})


def test_a_right_flag_that_a_check_calls_wrong_is_rejected():
    trace = as_json(cogsweeper.check(board("F1#/_1_")))
    trace["findings"] = [{"kind": "wrong_flag", "squares": ["A1"], "text": "", "blame": "player"}]
    assert "A1 can be a mine" in problems(trace)


@pytest.mark.parametrize(
    ("square", "false"), [("A1", "mine"), ("D1", "undecided"), ("B1", "safe"), ("B1", "uncovered")]
)
def test_a_false_verdict_is_rejected(square, false):
    trace = as_json(cogsweeper.why(board("####/_12_"), square))
    assert problems(trace) == ""
    assert "that is not so" in problems(trace | {"verdict": false})


def test_the_flags_that_a_hint_calls_right_must_be_provable():
    trace = as_json(cogsweeper.hint(board("F1#/11#/__#"), 3))
    assert trace["right_flags"] == ["A1"] and problems(trace) == ""
    trace["position"]["rows"] = ["F1#", "__#", "__#"]
    assert "not all provably right" in problems(trace)


@pytest.mark.parametrize("options", [[], ["--played"], ["--rules", "quad", "--minimal"], ["--count", "2"]])
def test_a_puzzle_is_verified_and_a_wrong_solution_is_not(options):
    printed = run("generate", "--level", "6x6/12", "--seed", 1, "--json", *options).out
    verification = cogsweeper.verify(printed)
    assert verification.valid and verification.steps and "the words" not in str(verification)
    trace = json.loads(printed)
    trace.get("puzzles", [trace])[0]["mines"].pop()
    assert "do not fit" in problems(trace)


def test_drills_are_verified_and_a_wrong_answer_is_not(tmp_path):
    trace = json.loads(run("train", "--json", "--seed", 1, "--count", 6, "--progress", tmp_path / "none.json").out)
    assert problems(trace) == ""
    trace["drills"][0]["solution"]["answers"] = ["Z9"]
    assert "drill 1, its answers" in problems(trace)


def test_the_steps_that_finish_a_layout_are_verified(tmp_path):
    (tmp_path / "layout.txt").write_text(cogsweeper.generate("8x8/10", seed=3, played=True).layout_text)
    trace = json.loads(run("check", tmp_path / "layout.txt", "--no-guess", "--json").out)
    verification = cogsweeper.verify(json.dumps(trace))
    assert trace["no_guess"] and verification.valid and verification.steps == len(trace["steps"])
    assert "do not lead to its position" in problems(trace | {"steps": trace["steps"][:1]})
