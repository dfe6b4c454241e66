"""The training scripts, at a size that only shows that they work."""

import json
import subprocess
import sys

from support import ROOT, board, rules_from

from cogsweeper.guessing.formulas import network_of
from cogsweeper.guessing.guesser import ONE_MOVE, Guesser, settled
from cogsweeper.guessing.policy import policy_of


def run(script, *arguments):
    command = [sys.executable, ROOT / "training" / script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def worth(network, position):
    guesser = Guesser(settled(position), policy_of(position.rules), 16)
    guesser.begin()
    return sum(share * network.worth(traits) for share, traits in guesser.line_ends(15, ONE_MOVE))


def test_a_network_is_trained_from_nothing(tmp_path):
    run("train_outlook.py", tmp_path / "net.json", "--games", 200, "--rounds", 1, "--epochs", 60)
    stored = json.loads((tmp_path / "net.json").read_text())
    assert stored["inputs"] == json.loads((ROOT / "rules" / "outlook.json").read_text())["inputs"]
    network, rows = network_of(stored).valuation(), "1" + "#" * 15 + ("/" + "#" * 16) * 15
    assert worth(network, board(rows, 35)) > worth(network, board(rows, 60))


def test_fitted_weights_are_a_rule_file():
    policy = policy_of(rules_from(run("fit_metrics.py", "--games", 12)))
    assert {metric.name: metric.weight for metric in policy.metrics}["safety"] == 1
    assert policy.spec != policy_of(rules_from("name: same")).spec
