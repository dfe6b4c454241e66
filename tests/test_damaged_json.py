"""Files that are JSON or YAML, with one value changed: each is used, or refused by name. Nothing crashes."""

import copy
import json
import random

import pytest
import yaml
from spellings import log_text
from support import ROOT, run

from cogsweeper.english import printable

STORED = ROOT / "tests" / "stored"
ODD_VALUES = [
    *(None, True, -1, 0, 2, 99, 10**400, 0.5, 1e308, float("nan")),
    *("", "A1", "ZZ99", "#", "{x}", "\x1b[2J", "9999-12-31T23:59:59-23:00"),
    *([], {}, [[]], [0, 0], [99, 99], ["A1", "A1"], {"A1": 1}),
]


def slots(value, path=()):
    """Each value's holder and key, under a path in which all the items of a list count as one."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    for key in keys:
        inner = (*path, key if isinstance(key, str) else "")
        yield inner, value, key
        yield from slots(value[key], inner)


def damaged(content, rng):
    content = copy.deepcopy(content)
    found = list(slots(content))
    chosen = rng.choice(sorted({path for path, _, _ in found}))
    holder, key = rng.choice([(holder, key) for path, holder, key in found if path == chosen])
    if rng.random() < 0.1:
        del holder[key]
    else:
        alike = [value for value in ODD_VALUES if type(value) is type(holder[key])]
        holder[key] = rng.choice(rng.choice([alike or ODD_VALUES, ODD_VALUES]))
    return content


def survives(content, path, *arguments, typed="", write=json.dumps, times=60):
    rng = random.Random(0)
    for _ in range(times):
        path.write_text(text := write(damaged(content, rng)))
        status, out, err = run(*arguments, stdin=text if typed is None else typed)
        assert printable(out + err) == out + err, text
        assert status != 2 or path.name in err or "standard input" in err, text


@pytest.fixture
def path(tmp_path):
    return tmp_path / "damaged"


def test_training_progress(path):
    progress = json.loads((STORED / "2" / "training.json").read_text())
    del progress["cards"][1:]
    survives(progress, path, "train", "--progress", path, "--count", 1, "--seed", 1, typed="hint\nshow\n")


def test_a_saved_simulation(path):
    options = ["--level", "10x10/22", "--versus", "csp", "--games", 30, "--jobs", 1]
    survives(json.loads((STORED / "1" / "simulation.json").read_text()), path, "simulate", *options, "--resume", path)


@pytest.mark.parametrize(("command", "file"), [("explain", "2/level.txt"), ("replay", "1/game.jsonl")])
def test_a_trace(command, file, path):
    survives(json.loads(run(command, STORED / file, "--json").out), path, "verify", path, times=30)


def test_a_trace_whose_own_rules_are_damaged_is_refused_by_name(path):
    trace = run("explain", "-", "--rules", "one-liar", "--json", stdin="12##\n1###").out
    path.write_text(trace.replace('"unknowns": {"liar"', '"unknowns": {"fibber"'))
    status, _, err = run("verify", path)
    assert status == 2
    assert f"{path.name}: clue.fits: there is no function 'liar'" in err


@pytest.mark.parametrize("drill", [1, 1.0, "1"])
def test_an_answer_as_a_form_writes_it(drill, path):
    path.write_text(json.dumps({"name": None, "drill": drill, "safe": "D1", "because": ["E1"]}))
    assert run("grade", STORED / "3" / "sheet.json", "--answers", path).out.startswith("Line 1 (drill 1): passed.")


def test_a_class_s_answers(path):
    lines = list(map(json.loads, (STORED / "3" / "answers.jsonl").read_text().splitlines()))
    arguments = ["grade", STORED / "3" / "sheet.json", "--answers", path]
    survives(lines, path, *arguments, write=lambda lines: "\n".join(map(json.dumps, lines)), times=20)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("range(1.5)", "whole numbers"),
        ("range(width / 2)", "whole numbers"),
        ("range(99999 * 99999 * 99999 * 99999)", "at most"),
    ],
)
def test_a_range_of_no_whole_numbers_or_too_many_is_refused(values, cause, path):
    path.write_text(f"unknowns:\n  shift:\n    values: {values}\nclue:\n  fits: shown == value + shift\n")
    status, _, err = run("explain", "-", "--rules", path, stdin="1##\n###")
    assert status == 2
    assert cause in err


@pytest.mark.parametrize("command", ["check", "bot"])
def test_a_log_of_coordinates_and_whole_boards(command, path):
    text = log_text(
        {"type": "probe", "square": [0, 0], "shown": [[0, 0, 1, None], [0, 1, 2, "#"], "01##"]},
        {"type": "probe", "square": [3, 0], "time": 1.5, "shown": ["001*", "012#", "0 1 # #"]},
        {"type": "end", "result": "lost", "mines": [[3, 0], [2, 2]]},
    )
    arguments = ["check", path] if command == "check" else ["bot"]
    lines = list(map(json.loads, text.splitlines()))
    survives(lines, path, *arguments, typed=None, write=lambda lines: "\n".join(map(json.dumps, lines)))


@pytest.mark.parametrize("name", ["battleships", "l-shapes", "lighthouses", "tapa", "triangles"])
def test_a_rule_file(name, path):
    content = yaml.safe_load((ROOT / "examples" / "variants" / f"{name}.yaml").read_text())
    content.pop("examples", None)
    survives(content, path, "explain", "-", "--rules", path, typed="1###\n####\n", write=yaml.safe_dump, times=30)
