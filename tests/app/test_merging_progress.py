"""An import of drill progress loses nothing of either side."""

import json

from support import ROOT

from cogsweeper.app.answering import answer

STORED = json.loads((ROOT / "tests" / "stored" / "2" / "training.json").read_text())


def merged(own, other):
    message = {"progress": json.dumps(own), "text": json.dumps(other), "name": "training.json"}
    status, reply = answer("train/import", json.dumps(message))
    assert status == 200, reply
    return json.loads(json.loads(reply)["progress"])


def test_a_passed_stage_stays_passed():
    passed = STORED | {"scores": {"1-1": {"tried": 2, "solved": 2}}}
    struggling = STORED | {"scores": {"1-1": {"tried": 9, "solved": 1}}}
    for own, other in ((passed, struggling), (struggling, passed)):
        once = merged(own, other)
        assert once["scores"] == {"1-1": {"tried": 9, "solved": 2}}
        assert merged(once, other) == once


def test_no_drill_is_dropped_to_make_room():
    card = STORED["cards"][0]
    cards = [card | {"drill": card["drill"] | {"rows": [f"{number:04o}"]}} for number in range(800)]
    assert len(merged(STORED | {"cards": cards[:400]}, STORED | {"cards": cards[400:]})["cards"]) == 800
