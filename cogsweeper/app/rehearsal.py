"""Playing a little, so that the modules, rule files and templates are loaded before the first real click."""

import json

from cogsweeper.app.answering import answer

_TURNS = 4


def rehearse() -> None:
    _, reply = answer("play/deal", json.dumps({"seed": "rehearsal"}))
    for _ in range(_TURNS):
        game = json.loads(reply)["game"]
        answer("play/advice", json.dumps({"game": game}))
        _, reply = answer("play/move", json.dumps({"game": game, "action": {"kind": "turn"}}))
