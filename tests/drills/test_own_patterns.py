"""`train --rules` drills the patterns of a user's file, under that file's variant."""

import json

import pytest
from support import all_layouts, certain_in, run

import cogsweeper

CLASSIC_PATTERNS = """
patterns:
  - {name: fork, about: The 2 needs both ends., grid: "S M S M S\\n- 1 2 1 -"}
  - {name: last two, mines_left: 1, grid: "S # #\\n- - 1"}
"""
UNDER_QUAD = 'use: [quad]\npatterns: [{name: ledge, grid: "# # S\\n- 1 -"}]'
UNDER_WALL = 'use: [wall]\npatterns: [{name: two singles, grid: "M S M\\n- 1,1 -"}]'


@pytest.fixture
def train(tmp_path):
    def under(text, *options, **typed):
        (tmp_path / "mine.yaml").write_text(text)
        files = ["--rules", tmp_path / "mine.yaml", "--progress", tmp_path / "progress.json"]
        return run("train", *files, "--seed", 1, *options, **typed)

    return under


@pytest.mark.parametrize(
    ("text", "level", "titles"),
    [
        (CLASSIC_PATTERNS, "5x3/4", ["fork", "last two", "fork"]),
        (UNDER_QUAD, "4x4/6", ["ledge"] * 3),
        (UNDER_WALL, "4x4/5", ["two singles"] * 3),
    ],
)
def test_each_pattern_is_drilled_in_turn_and_its_answers_are_certain(train, text, level, titles):
    printed = train(text, "--json", "--count", 3, "--level", level).out
    drills = json.loads(printed)["drills"]
    assert [drill["question"]["title"] for drill in drills] == titles
    assert titles[0] in drills[0]["question"]["hints"][0]["text"]
    assert run("verify", "-", stdin=printed).status == 0
    for drill in drills:
        position = cogsweeper.read_position(drill["board"].replace("F", "*"))
        certain = certain_in(position, all_layouts(position))
        is_mine = drill["question"]["drill"]["goal"] == "mine"
        assert {certain[position.geometry.find(name)] for name in drill["solution"]["answers"]} == {is_mine}


def test_a_sitting_on_one_pattern_teaches_it_and_records_nothing(train, tmp_path):
    out = train(CLASSIC_PATTERNS, "--pattern", "FORK", "--count", 1, stdin="hint\nshow\n").out
    assert "It takes the fork pattern. The 2 needs both ends." in out
    assert json.loads((tmp_path / "progress.json").read_text())["cards"] == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--pattern", "frok"], "Did you mean 'fork'?"), (["--level", "3x3/2"], "no drill on 'fork' was found")],
)
def test_what_cannot_be_drilled_is_refused(train, options, cause):
    outcome = train(CLASSIC_PATTERNS, "--json", *options)
    assert outcome.status == 2
    assert cause in outcome.err
