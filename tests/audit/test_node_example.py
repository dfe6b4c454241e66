"""The example in JavaScript, which audits an engine with flags and chords and asks the service for a hint."""

import json
import os
import re
import shutil
import subprocess
import sysconfig

import pytest
from support import ROOT, run

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def example(*options):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = ["node", ROOT / "examples" / "audit_engine.mjs", *options]
    return subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True, timeout=300)


def test_the_honest_engine_passes_with_every_kind_of_move_and_gets_a_true_hint(tmp_path):
    log = tmp_path / "games.jsonl"
    result = example("--games", "6", "--save", log)
    assert result.returncode == 0, result.stderr
    verdict, board, hint = result.stdout.split("\n\n", 2)
    assert verdict == "No fault in 6 games."
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert {line["type"] for line in lines} == {"game", "probe", "flag", "unflag", "chord", "end"}
    assert run("check", log).status == 0

    squares = re.match(r"Hint: (.*) \(safe\)", hint)[1].split(", ")
    assert set(squares) <= set(json.loads(run("explain", "-", "--mines", 12, "--json", stdin=board).out)["safe"])


def test_a_bug_in_its_chords_is_named():
    result = example("--bug", "eager-chord", "--games", "10")
    assert result.returncode == 1, result.stderr
    assert re.findall(r"Possible cause: (\S+)\.", result.stdout) == ["chord-needs-no-flags"]
