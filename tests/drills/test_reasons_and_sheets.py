"""Drills that ask for a reason, and sheets of drills at a level or under a variant."""

import json

import pytest
from support import ROOT, all_layouts, certain_in, run

import cogsweeper
from cogsweeper.api.drills import Trainer, load_progress
from cogsweeper.drills.models import Drill, Progress
from cogsweeper.drills.questions import question_of

DRILL = Drill(topic="1-1", goal="safe", rows=["####", "1121", "0000"], mines=2)
TEACHERS_SHEET = ("train", "--json", "--level", "5x5/9", "--rules", "quad", "--count", 3, "--seed", 1)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)


@pytest.mark.parametrize(
    ("square", "reason", "is_right", "words"),
    [
        ("C1", "A2 B2", True, "Your reason shows it."),
        ("C1", "A2 B2 D2", True, "You do not need the 1 at D2."),
        ("C1", "B2", False, "your reason does not show it"),
        ("C1", "", False, "With no number cited"),
        ("C1", "A2 B2 C2 D2 A3 B3 total", False, "does not count as solved"),
        ("B1", "A2 B2", False, "No: B1 is a mine."),
    ],
)
def test_a_right_square_counts_only_with_a_reason_that_shows_it(square, reason, is_right, words):
    trainer = Trainer(Progress())
    marking = trainer.answer(question_of(DRILL, DRILL.key, ""), square, reason=reason)
    assert marking.is_right == is_right and words in marking.text
    assert (trainer.progress.scores["1-1"].solved, len(trainer.progress.cards)) == (is_right, not is_right)


def test_the_terminal_asks_for_the_numbers(tmp_path):
    options = ("train", "--pattern", "1-2", "--seed", 1, "--count", 1)
    solution = json.loads(run(*options, "--json").out)["drills"][0]["solution"]
    square, clues = solution["answers"][0], solution["steps"][0]["clues"]
    lucky = run(*options, "--reasons", "--progress", tmp_path / "lucky.json", stdin=f"{square}\n{clues[0]}\n").out
    assert all(text in lucky for text in (f"Which numbers prove {square}?", "( ) missing", "Solved 0 of 1"))
    typed = f"{square}\n{square}\n{' '.join(clues)}\n"
    sound = run(*options, "--reasons", "--progress", tmp_path / "sound.json", stdin=typed).out
    assert "which shows no number" in sound and "Solved 1 of 1" in sound
    assert load_progress(tmp_path / "sound.json").scores["1-2"].solved == 1


@pytest.mark.parametrize("rules", ["quad", "wall", "knight", "connected"])
def test_a_drill_under_a_variant_uses_its_rules_and_has_the_true_answer(rules):
    out = run("train", "--json", "--level", "4x4/6", "--rules", rules, "--count", 2, "--seed", 1).out
    assert cogsweeper.verify(out).valid
    for exercise in json.loads(out)["drills"]:
        position, solution = cogsweeper.read_position(exercise["board"]), exercise["solution"]
        assert (position.rules.names, position.total, solution["steps"][0]["rules"]) == ([rules], 6, [rules])
        certain = certain_in(position, all_layouts(position))
        assert all(certain[flag] for flag in position.flags)
        for answer in solution["answers"]:
            assert certain[position[answer]] == (exercise["question"]["drill"]["goal"] == "mine")


def test_a_drill_under_rules_with_unknowns_is_verified_and_its_own_proof_passes():
    sheet = Trainer(Progress(), level="4x4/5", rules=["double"]).worksheet(1)
    [exercise] = sheet.drills
    drill, solution = exercise.question.drill, exercise.solution
    assert drill.mines == 5 and cogsweeper.verify(sheet).valid
    move = {
        drill.goal: solution.answers[0],
        "because": ["rules", *(clue for step in solution.steps for clue in step.clues)],
    }
    assert cogsweeper.grade(cogsweeper.read_position(exercise.board), **move).passed


@pytest.mark.parametrize("topic", ["1-2-1", "1-3-1 corner"])
def test_a_drill_at_a_level_has_its_size_and_total(topic):
    drill = Trainer(Progress(), topic, level="10x7/15").ask().drill
    assert (drill.topic, len(drill.rows[0]), len(drill.rows), drill.mines) == (topic, 10, 7, 15)


def test_drills_under_a_variant_are_not_recorded(tmp_path):
    out = run("train", "--rules", "quad", "--count", 1, "--seed", 1, stdin="show\n").out
    assert "2x2" in out and out.endswith("Solved 0 of 1.\n")
    assert load_progress(tmp_path / "training.json") == Progress()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--level 100x100/9", "limit"),
        ("--level 3x3/2 --pattern 1-2-2-1", "no drill"),
        ("--rules mosaic", "generate"),
        ("--rules quad --level beginner", "9x9/"),
        ("--rules quad --pattern 50/50", "classic"),
    ],
)
def test_drills_that_cannot_be_set_are_refused(options, cause):
    result = run("train", "--json", *options.split())
    assert (result.status, result.out) == (2, "") and cause in result.err


def test_the_teachers_example_gives_the_marks_that_the_manual_shows(tmp_path):
    sheet = tmp_path / "sheet.json"
    sheet.write_text(run(*TEACHERS_SHEET).out)
    answers = ROOT / "examples" / "answers.jsonl"
    status, out, _ = run("grade", sheet, "--answers", answers)
    manual = (ROOT / "docs" / "guide" / "teaching.md").read_text(encoding="utf-8")
    assert status == 1 and out in manual and answers.read_text() in manual
    assert cogsweeper.verify(run("grade", sheet, "--answers", answers, "--json").out).valid
    assert "has 3 drills" in run("grade", sheet, "--answers", "-", stdin='{"drill": 4, "safe": "A1"}').err
