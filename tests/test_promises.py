"""What users stored, and the names that their programs use, must keep working. `tests/stored/` only ever grows."""

import inspect
import json
import re
import shutil

import pytest
from support import ROOT, run

import cogsweeper

STORED = ROOT / "tests" / "stored" / "1"
RELEASED_NAMES = """
    Answer CheckReport Clue CogsweeperError EstimateWarning Explanation Game ImpossibleBoardError InputError Position
    Puzzle Review Reviews RuleTests RuleWarning Simulation Square Step Verification check check_engine check_rules
    explain generate hint odds position_on_graph read_position review simulate verify why
"""


def test_every_name_that_the_docs_show_is_public():
    docs = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    called = set(re.findall(r"\bcogsweeper\.([A-Za-z]\w*)\(", docs))
    assert called
    assert called <= set(cogsweeper.__all__)


def test_every_name_that_was_released_is_still_there():
    assert set(RELEASED_NAMES.split()) <= set(cogsweeper.__all__)
    assert all(getattr(cogsweeper, name).__name__ == name for name in cogsweeper.__all__)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("read_position", ["text", "mines", "rules"]),
        ("position_on_graph", ["graph", "shown", "mines", "rules"]),
        ("explain", ["position"]),
        ("check", ["position"]),
        ("odds", ["position"]),
        ("why", ["position", "square"]),
        ("hint", ["position", "grade"]),
        ("grade", ["position", "safe", "mine", "because"]),
        ("verify", ["result"]),
        ("check_engine", ["engine", "games"]),
        ("simulate", ["level"]),
        ("generate", ["level"]),
        ("Game", ["level", "seed", "rules"]),
    ],
)
def test_the_public_signatures(name, parameters):
    assert list(inspect.signature(getattr(cogsweeper, name)).parameters)[: len(parameters)] == parameters


@pytest.mark.parametrize("path", sorted(STORED.parent.glob("*/options.json")), ids=lambda path: path.parent.name)
def test_every_option_that_was_released_is_still_there(path):
    for command, options in json.loads(path.read_text()).items():
        assert set(options) <= set(run(*command.split(), "--help").out.replace(",", " ").split()), command


def keys_within(old, new):
    if isinstance(old, list) and old and new:
        return keys_within(old[0], new[0])
    return not isinstance(old, dict) or all(key in new and keys_within(old[key], new[key]) for key in old)


def test_a_stored_board_and_rule_file_give_the_stored_answer():
    old, new = json.loads((STORED / "explanation.json").read_text()), run("explain", STORED / "board.txt", "--json")
    assert json.loads(new.out)["odds"].items() >= old["odds"].items()
    assert json.loads(new.out)["position"]["rows"] == old["position"]["rows"]
    assert keys_within(old, json.loads(new.out))
    assert cogsweeper.Explanation.model_validate(old).mines
    assert run("rules", "test", STORED / "rules.yaml").status == 0


@pytest.mark.parametrize(
    "name",
    [
        *("1/explanation", "1/review"),
        *("2/explanation", "2/puzzle", "2/sheet"),
        *("3/explanation", "3/puzzle", "3/review"),
    ],
)
def test_stored_traces_verify(name):
    result = json.loads(run("verify", STORED.parent / f"{name}.json", "--json").out)
    assert result["valid"]
    assert result["steps"] > 0


def test_a_stored_conflict_verifies():
    assert cogsweeper.verify(STORED.parent / "3" / "conflict.json").valid


def test_a_stored_rule_file_with_unknowns_and_groups_passes_its_example():
    assert "1 example passed" in run("rules", "test", STORED.parent / "3" / "rules.yaml").out


def test_a_stored_language_is_spoken():
    language = STORED.parent / "3" / "language"
    result = run("explain", "-", "--rules", "quad", "--language", language, stdin="__#\n_##\n1##")
    assert "no such sentence" not in result.err
    assert "Elk blok van 2x2" in result.out
    assert "Open B3." in result.out


def test_a_stored_table_is_still_known_for_ours(tmp_path):
    table = shutil.copy(STORED.parent / "2" / "table.csv", tmp_path)
    assert run("replay", STORED / "game.jsonl", "--csv", table).status == 0


def test_stored_games_and_layouts_open_whole():
    old, new = json.loads((STORED / "review.json").read_text()), run("replay", STORED / "game.jsonl", "--json")
    assert [move["verdict"] for move in json.loads(new.out)["moves"]] == [move["verdict"] for move in old["moves"]]
    assert run("convert", STORED / "game.jsonl", "--to", "layout").out == (STORED / "layout.txt").read_text()
    assert run("check", STORED / "layout.txt", STORED / "unfinished.jsonl").status == 0
    assert "3 safe squares to go" in run("play", STORED / "unfinished.jsonl").out


def test_a_stored_board_keeps_its_doubts():
    path = STORED.parent / "3" / "doubts.txt"
    position = cogsweeper.read_position(path)
    assert (position.total, position.doubts) == (2, ("C2", "bottom", "total"))
    assert run("convert", path).out == path.read_text()
    assert cogsweeper.explain(position).safe == []
    assert cogsweeper.explain(cogsweeper.read_position(path, confirm="all")).safe == ["D3"]


def test_a_stored_log_of_a_puzzle_opens_whole():
    log = STORED.parent / "2" / "puzzle-game.jsonl"
    assert cogsweeper.check(log).consistent
    review = cogsweeper.review(log)
    assert (review.result, cogsweeper.verify(review).valid) == ("won", True)
    assert "Won" in run("play", log).out


def test_a_stored_sheet_of_drills_and_its_answers_get_the_stored_marks():
    folder = STORED.parent / "3"
    stored = json.loads((folder / "marks.json").read_text())
    marks = json.loads(run("grade", folder / "sheet.json", "--answers", folder / "answers.jsonl", "--json").out)
    assert keys_within(stored, marks)
    assert [grade["passed"] for grade in marks["grades"]] == [grade["passed"] for grade in stored["grades"]]
    assert cogsweeper.verify(folder / "sheet.json").valid and cogsweeper.verify(folder / "marks.json").valid


def test_a_stored_log_with_flags_and_chords_and_a_stored_description_of_an_engine_open():
    folder = STORED.parent / "3"
    assert cogsweeper.check(folder / "flags-and-chords.jsonl").passed
    assert cogsweeper.review(folder / "flags-and-chords.jsonl").moves
    log = ROOT / "tests" / "faults" / "engines" / "flood-from-number.jsonl"
    assert cogsweeper.check(log, rules=folder / "engine.yaml").passed
