"""Naming bugs that no rule file lists."""

import json
import random

import pytest
from audit_support import end, header, probe, text_of
from faulty_engines import KINDS, Engine, Miscount
from support import ROOT, rules_from, run

import cogsweeper

FAULTS = ROOT / "tests" / "faults"


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "square"])
def test_a_random_bug_is_named_and_its_rule_file_counts_as_the_engine_does(kind):
    miscount = Miscount(8, 7, kind, random.Random(kind))
    report = cogsweeper.check_engine(Engine(miscount, 9, seed=1), games=20)
    assert not report.consistent
    [cause] = report.inferred
    assert report.causes == [cause.name]
    assert miscount.is_played_by(rules_from(cause.rule_file))


@pytest.mark.parametrize("kind", ["offset", "two offsets", "added offset", "edge", "added edge"])
def test_a_saved_cause_clears_the_engine_that_it_came_from(kind, tmp_path):
    miscount = Miscount(8, 7, kind, random.Random(kind))
    report = cogsweeper.check_engine(Engine(miscount, 9, seed=1), games=8)
    assert "== Game " in str(report)
    assert "--all" not in str(report)
    (tmp_path / "cause.yaml").write_text(report.inferred[0].rule_file)
    assert cogsweeper.check_engine(Engine(miscount, 9, seed=1), games=8, rules=tmp_path / "cause.yaml").consistent


def test_faults_with_no_cause_are_summed_up_by_kind():
    class MinesAsMinusOne(Engine):
        def probe(self, x, y):
            return {square: -1 if shown == "*" else shown for square, shown in super().probe(x, y).items()}

    said = " ".join(str(cogsweeper.check_engine(MinesAsMinusOne(Miscount(8, 7), 16, seed=1), games=8)).split())
    assert "by kind: number out of range" in said
    assert "If that stands for a mine, report * in its place." in said


def test_a_layout_in_another_form_is_refused_by_name():
    class GivesRows(Engine):
        def layout(self):
            return [[(x, y) in self.hidden for x in range(8)] for y in range(7)]

    with pytest.raises(cogsweeper.InputError, match=r"layout\(\) must give each mine's \(x, y\)"):
        cogsweeper.check_engine(GivesRows(Miscount(8, 7), 9, seed=1))


def test_a_bug_is_named_without_any_layout():
    class Secretive(Engine):
        def __getattribute__(self, name):
            if name == "layout":
                raise AttributeError(name)
            return super().__getattribute__(name)

    miscount = Miscount(8, 7, "offset", random.Random(2))
    report = cogsweeper.check_engine(Secretive(miscount, 9, seed=1), games=20)
    assert miscount.is_played_by(rules_from(report.inferred[0].rule_file))


def test_an_honest_engine_raises_nothing():
    report = cogsweeper.check_engine(Engine(Miscount(9, 9), 10, seed=1), games=20)
    assert (report.consistent, report.findings, report.causes, report.inferred) == (True, [], [], [])


def test_one_layout_names_its_cause_and_says_what_would_settle_it(tmp_path):
    layout, cause = FAULTS / "last-square-ignored.txt", tmp_path / "cause.yaml"
    report = json.loads(run("check", layout, "--json", "--save-cause", cause).out)
    assert report["causes"][:2] == ["skips-last-square", "skips-first-and-last-squares"]
    assert "a mine on A1" in report["notes"][-1]
    assert run("check", layout, "--rules", cause).status == 0


def test_a_known_bug_is_not_named_alone_when_a_slip_fits_too():
    report = cogsweeper.check(FAULTS / "last-square-ignored.jsonl")
    assert {"fewer-mines", "skips-last-square"} <= set(report.causes)


def test_one_wrong_number_names_no_cause():
    report = json.loads(run("check", "-", "--json", stdin="00000\n01110\n01*10\n01100\n00000\n").out)
    assert (report["consistent"], report["causes"]) == (False, [])


def test_squares_may_be_coordinates_and_reports_whole_grids():
    named = [header(3, 2, 1), probe("A1", A1=0, B1=1, A2=0, B2=1), probe("C2", C2="*"), end("lost", "C2")]
    plain = [
        header(3, 2, 1),
        {"type": "probe", "square": [0, 0], "shown": [[0, 1, None], [0, 1, "#"]]},
        {"type": "probe", "square": [2, 1], "shown": ["01F", "01*"]},
        {"type": "end", "result": "lost", "mines": [[2, 1]]},
    ]
    reviews = [json.loads(run("replay", "-", "--json", stdin=text_of(lines)).out) for lines in (named, plain)]
    assert reviews[0] == reviews[1]
    plain[1]["shown"][0][2] = -1
    assert "-1 at C1 could be covered or a mine" in run("check", "-", stdin=text_of(plain)).err


def test_many_games_in_order_point_to_the_test_of_fairness():
    game = [header(2, 1, 1), probe("A1", A1=1), end("won", "B1")]
    assert "--fairness" in run("check", "-", stdin=text_of(game * 10)).out
    assert "--fairness" not in run("check", "-", stdin=text_of(game * 2)).out


def test_a_test_of_fairness_keeps_the_inferred_cause(tmp_path):
    games = [
        [header(3, 3, 1, flood=False), probe(square, **{square: 0}), end("unfinished", "C3")]
        for square in ("B2", "C2", "B3")
    ]
    log, cause = text_of(line for game in games for line in game), tmp_path / "cause.yaml"
    inferred = json.loads(run("check", "-", "--json", stdin=log).out)["inferred"]
    report = json.loads(run("check", "-", "--json", "--fairness", "--save-cause", cause, stdin=log).out)
    assert inferred and report["inferred"] == inferred
    assert cause.read_text() == inferred[0]["rule_file"]
