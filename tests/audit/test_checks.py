"""The built-in checks and bugs, and the vocabulary that checks are written in."""

import json

import pytest
from audit_support import end, flag, header, probe, text_of
from support import ROOT, board, rules_from, run

from cogsweeper.audit.boards import check_position
from cogsweeper.audit.examples import run_examples
from cogsweeper.audit.fairness import check_fairness
from cogsweeper.audit.games import check_log
from cogsweeper.game.log_text import read_games
from cogsweeper.rulebook.checks import NAMES, vocabulary_of
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.source import parse_source

SOURCES = [*shelf_of("checks"), *shelf_of("bugs")]


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.file.name)
def test_examples_pass_and_show_each_part_firing_and_not(source):
    assert run_examples(source) == []
    names = {part.name for part in (*source.file.checks, *source.file.bugs)}
    assert names <= {name for example in source.file.check_examples for name in example.fires}
    assert names <= {name for example in source.file.check_examples for name in example.never}


def test_a_failing_example_is_reported_with_its_line():
    text = """checks:
  - {name: crowded, each: layout, when: size(mines) > 1, say: Crowded.}
check_examples:
  - {layout: "*1", fires: [crowded]}
  - {layout: "**", never: [crowded, crowdd]}
  - {log: "{", never: [crowded]}
"""
    failures = run_examples(parse_source(text, "mine.yaml", "mine"))
    assert failures[0] == "mine.yaml, line 4: check_examples[1]: crowded should fire, but does not"
    assert "line 5" in failures[1] and "should not" in failures[1]
    assert "Did you mean 'crowded'" in failures[2]
    assert "cut off" in failures[3]


@pytest.mark.parametrize("subject", NAMES)
def test_every_name_and_function_works_and_is_documented(subject):
    language = vocabulary_of(subject)
    samples = {"set": "covered", "number": "2", "text": "'mine'"}
    supplied = {name: function for name, function in language.functions.items() if function.run is None}
    calls = [f"{name}({', '.join(samples[kind] for kind in function.takes)})" for name, function in supplied.items()]
    say = " ".join(f"{{{name}}}" for name in [*language.names, *calls])
    rules = rules_from(json.dumps({"use": ["triplet"], "checks": [{"name": "all", "each": subject, "say": say}]}))
    log = text_of([header(5, 1, 2), probe("B1", B1=1), flag("A1"), end("unfinished", "A1", "E1")])
    reports = [check_log(log, rules), *(check_position(board(rows, None, rules)) for rows in ("##/12", "FF/11"))]
    if subject == "test":
        rules = rules_from(json.dumps({"checks": [{"name": "all", "each": subject, "say": say}]}))
        reports = [check_fairness([(game, rules) for game in read_games(log * 2)])]
    assert any(finding.check == "all" for report in reports for finding in report.findings)
    manual = (ROOT / "docs" / "reference" / "checks.md").read_text(encoding="utf-8")
    assert [name for name in (*language.names, *language.functions) if f"`{name}" not in manual] == []


def test_a_users_check_on_numbers_applies_to_a_position():
    folder = ROOT / "tests" / "faults" / "rules"
    checked = run("check", folder / "own-check.txt", "--rules", folder / "own-check.yaml", "--json")
    report = json.loads(checked.out)
    assert [(finding["check"], finding["squares"]) for finding in report["findings"]] == [("no_sevens", ["B2"])]
    assert (checked.status, report["causes"]) == (1, [])
    assert report["verdict"] == "This position is possible, but it fails a check of yours."


def test_a_users_check_runs_without_a_layout_if_it_can_and_is_named_if_it_cannot():
    rules = rules_from("""
checks:
  - {name: ones, each: number, when: number == 1, say: One.}
  - {name: crowded, each: layout, when: size(mines) > 0, say: Crowded.}
  - {name: slow, each: move, when: time > 5, say: Slow.}
""")
    log = [header(3, 1, 1), probe("A1", A1=1)]
    position = check_position(board("1##", 1, rules))
    for report in (position, check_log(text_of(log), rules), check_log(text_of([*log, end("unfinished")]), rules)):
        assert [finding.check for finding in report.findings] == ["ones"]
        assert report.notes[0] == "Your check crowded was not run, as it needs to know where the mines are."
    assert position.notes[1] == "Your check slow was not run, as it needs the log of a game."
