"""A pytest recipe for game developers: copy this file and `buggy_engine.py`, then put your engine behind `Engine`.

pytest examples/test_your_engine.py
"""

import json
import subprocess
import sys

import pytest
from buggy_engine import Engine, audit, name

import cogsweeper

GAMES = 200


class Adapter:
    """All that `check_engine` needs of an engine in Python."""

    width, height, mines = 9, 9, 10
    seed = 0

    def reset(self):
        self.seed += 1
        self.engine = Engine(self.width, self.height, self.mines, self.seed)

    def probe(self, x, y):
        return self.engine.probe(name((x, y)))["shown"]

    def layout(self):
        return self.engine.mines


def test_in_this_process():
    report = cogsweeper.check_engine(Adapter(), games=50)
    assert report.consistent, report


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bot's complaint, if it has one, and the log of its games."""
    log = tmp_path_factory.mktemp("games") / "games.jsonl"
    return audit([Engine(seed=seed) for seed in range(GAMES)], ["--quiet", "--save", str(log)]), log


def test_every_report_is_possible(played):
    error, _ = played
    assert error is None, f"{[finding['text'] for finding in error['findings']]}; known bugs: {error['causes']}"


def test_the_deal_is_fair(played):
    _, log = played
    command = [sys.executable, "-m", "cogsweeper", "check", "--fairness", "--json", str(log)]
    report = json.loads(subprocess.run(command, capture_output=True, timeout=600).stdout)
    assert report["fairness"]["verdict"] == "no_bias_found", [finding["text"] for finding in report["findings"]]


def test_the_audit_would_notice_a_bug():
    """Shows that the wiring works. With your own engine, plant a bug of your own."""
    error = audit([Engine(seed=seed, bug="wrap-rows") for seed in range(20)])
    assert "wrap-rows" in error["causes"]
