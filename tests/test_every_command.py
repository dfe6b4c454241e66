"""One run of each command, so that each library is called. CI runs this on the oldest releases allowed, too."""

import json
import shutil
from urllib.request import Request, urlopen

import pytest
from browser_fixtures import serving
from support import ROOT, run


@pytest.mark.parametrize(
    "line",
    [
        "explain beginner.txt --html page.html --odds",
        "explain guess.txt --noise 0.01",
        "explain variants/l-shapes.txt --hint 3",
        "grade beginner.txt --safe G3 --because E2,F2,total",
        "rules test variants/l-shapes.yaml",
        "check lost-game.jsonl --fairness",
        "replay lost-game.jsonl --html page.html --bayes",
        "play --auto --seed 1 --rules pairs --level 6x6/6",
        "simulate --level beginner --games 5 --versus csp",
        "bayes endgame.txt",
        "explain screenshot.png --image reply.png",
        "generate --level 5x5/6 --seed 1 --html sheet.html",
        "train --pattern 1-2-1 --count 1 --progress progress.json",
        "convert lost-game.jsonl layout.mbf",
    ],
)
def test_a_command_runs(line, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    result = run(*line.split())
    assert result.status == 0, result.err


def test_the_app_is_served(tmp_path):
    with serving(tmp_path) as url, urlopen(url) as page:
        assert b"Cogsweeper" in page.read()
        hint = Request(f"{url}/v1/hint", b'{"board": "0#", "grade": 3}', {"content-type": "application/json"})
        with urlopen(hint) as answer, urlopen(f"{url}/openapi.json") as description:
            assert json.load(answer)["squares"] == ["B1"]
            assert "/v1/hint" in json.load(description)["paths"]
