"""A drill's hints point to its answer, its credit goes to the proof shown, and a mistake's drill is about it."""

import random

import pytest
from spellings import REPLAYS, with_real_replays
from support import ROOT

import cogsweeper
from cogsweeper.drills import topics
from cogsweeper.drills.building import as_drawn, dealt_drill, turned
from cogsweeper.drills.models import Drill
from cogsweeper.drills.own_games import varied_drills
from cogsweeper.drills.questions import marking_of, question_of
from cogsweeper.reviewing.models import HABITS
from cogsweeper.reviewing.pattern_names import deduction_name
from cogsweeper.rulebook.rulebook import CLASSIC


def test_the_part_that_a_hint_points_to_holds_an_answer():
    drills = [dealt_drill("single clue", random.Random(seed)) for seed in range(25)]
    drills += [as_drawn(spec, random.Random(0)) for spec in CLASSIC.patterns[:12]]
    for drill in drills:
        part = question_of(drill, 0, "").hints[1].part
        assert set(part) & set(marking_of(drill, None).answers), drill.rows


def test_a_right_answer_is_credited_to_its_own_proof():
    drill = Drill(topic="single clue", goal="mine", rows=["####__#", "_12___1"])
    assert marking_of(drill, "G1").text == "Right: G1 is a mine, by a single clue."
    assert marking_of(drill, "D1").text == "Right: D1 is a mine, by the 1-2C pattern."


@pytest.mark.parametrize(
    "path", [ROOT / "examples" / "lost-game.jsonl", pytest.param(REPLAYS / "lost.avf", marks=with_real_replays)]
)
def test_the_drill_from_a_fatal_move_is_about_that_move(path):
    report = cogsweeper.review([path]).summary
    [fatal] = [moment for cause in report.causes for moment in cause.moves if moment.is_fatal]
    [drill] = varied_drills([fatal], report)
    assert {fatal.square, fatal.best} & set(marking_of(drill, None).answers)
    if path.suffix == ".avf":
        assert (drill.goal, drill.square) == ("mine", "C7") and "Look between" in question_of(drill, 0, "").text
    for times in (1, 2, 3):
        shown = turned(drill, times)
        assert marking_of(shown, marking_of(shown, None).answers[0]).is_right


def test_every_line_of_a_report_on_classic_games_has_drills():
    for name in (*HABITS, *(spec.name for spec in CLASSIC.patterns), *map(deduction_name, range(2, 12))):
        assert topics.topic_named(topics.topic_for_lesson(name), CLASSIC.wording)
