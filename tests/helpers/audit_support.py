"""Shared by the tests of the audit: short ways to write logs, and honest games played at random."""

import json
import random

from cogsweeper.game.engine import Game
from cogsweeper.game.levels import parse_level
from cogsweeper.rulebook.loader import load_rules


def text_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def header(width, height, mines, **more):
    return {"type": "game", "width": width, "height": height, "mines": mines, **more}


def probe(square, kind="probe", **shown):
    return {"type": kind, "square": square, "shown": shown}


def flag(square, kind="flag"):
    return {"type": kind, "square": square}


def end(result, *mines):
    return {"type": "end", "result": result, **({"mines": list(mines)} if mines else {})}


def random_game(seed, level="6x6/6", rules=(), first_probe="safe", flood=True, care=0.93):
    """A game with probes, flags and chords. The player peeks, so that most games last."""
    rng = random.Random(seed)
    game = Game(parse_level(level), load_rules(rules), seed, first_probe, flood=flood)
    for _ in range(6 * game.grid.size):
        square = rng.choice(game.grid.squares)
        kind = rng.choice(["probe"] * 5 + ["flag", "unflag", "chord", "chord"])
        if game.layout and rng.random() < care and kind in ("probe", "flag"):
            kind = "flag" if square in game.layout.mines else "probe"
        game.apply(kind, square)
    return game
