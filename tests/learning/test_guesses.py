"""Learning which metrics win."""

import argparse
import json

import pytest

from cogsweeper.cli.commands import learn_guesses
from cogsweeper.errors import InputError
from cogsweeper.guessing.policy import policy_of
from cogsweeper.rulebook.loader import load_rules


@pytest.fixture
def learn(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*options):
        parser = argparse.ArgumentParser()
        learn_guesses.configure(parser)
        assert learn_guesses.run(parser.parse_args(["--json", "--level", "10x10/21", "--games", "600", *options])) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_local_guesses_and_then_exact_risks_beat_blind_ones(learn):
    lesson = learn("--try", "local", "--try", "safety")
    assert [(trial["metric"], trial["kept"]) for trial in lesson["trials"][:2]] == [("local", True), ("safety", True)]
    assert lesson["overall"]["interval"][0] > 0.03
    learned = policy_of(load_rules(["learned-guesses.yaml"]))
    assert {metric.name: metric.weight for metric in learned.metrics} == lesson["weights"]
    assert learned.spec.solve_layouts == 0


def test_a_users_metric_is_kept_with_the_right_sign(learn, tmp_path):
    (tmp_path / "own.yaml").write_text("guessing: {metrics: [{name: danger, value: risk * risk, weight: 0}]}")
    assert learn("--rules", "own.yaml", "--try", "danger")["weights"] == {"danger": -1}
    assert [metric.name for metric in policy_of(load_rules(["learned-guesses.yaml"])).metrics] == ["danger"]


@pytest.mark.parametrize("value", ["dice", "mines_left"])
def test_a_useless_metric_is_not_kept(learn, tmp_path, value):
    (tmp_path / "own.yaml").write_text(f"guessing: {{metrics: [{{name: useless, value: {value}}}]}}")
    assert learn("--rules", "own.yaml", "--try", "useless")["weights"] == {}
    assert not (tmp_path / "learned-guesses.yaml").exists()


def test_an_unknown_metric_is_refused(learn):
    with pytest.raises(InputError, match="Did you mean 'local'"):
        learn("--try", "locale")
