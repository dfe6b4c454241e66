"""The table of requests, driven as a worker drives it: JSON in, JSON out, and nothing kept."""

import json
import subprocess
import sys

import pytest
from support import ROOT

from cogsweeper.app.answering import answer
from cogsweeper.app.front_end import app_files
from cogsweeper.app.parts import PARTS
from cogsweeper.game.levels import LEVELS

LOG = (ROOT / "examples" / "lost-game.jsonl").read_text()


def ask(name, message, status=200):
    answered, reply = answer(name, json.dumps(message))
    assert answered == status, reply
    return json.loads(reply)


def move(game, kind, *squares, **more):
    reply = ask("play/move", {"game": game, "action": {"kind": kind, "squares": squares, **more}})
    return game | reply["game"], reply["state"]


def dealt(**settings):
    return ask("play/deal", settings)["game"]


def test_the_app_loads_no_transport_and_nothing_that_a_browser_lacks():
    code = "import sys, cogsweeper.app.answering; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    unwanted = {"starlette", "anyio", "scipy", "PIL", "ms_toollib", "rich", "numpy", "networkx", "pysat"}
    assert "cogsweeper.app.parts" in loaded and not unwanted & set(loaded)


def test_each_part_has_its_files():
    assert {f"static/{part.name}.{kind}" for part in PARTS for kind in ("js", "css")} <= app_files("server").keys()


def test_a_chord_opens_no_proven_mine():
    game = dealt(rules={"variants": ["partition"]}, first_probe="zero", seed="p2")
    for kind, name in (("probe", "E5"), ("mark", "B5"), ("chord", "C5")):
        game, state = move(game, kind, name)
    assert state["result"] == "unfinished"


@pytest.mark.parametrize("settings", [{}, {"first_probe": "zero"}, {"no_guess": True, "first_probe": "any"}])
def test_a_promised_first_probe_is_no_guess_and_has_no_risk(settings):
    game = dealt(**settings)
    scene = ask("play/advice", {"game": game})["scene"]
    assert scene["best"] and "odds" not in scene
    for question in ({"grade": 1}, {"grade": 3}, {"square": "E5"}):
        said = ask("play/question", {"game": game, "question": question})["html"]
        assert "first" in said and "have to guess" not in said and "12%" not in said


def test_a_first_probe_that_may_be_a_mine_has_its_risk():
    odds = ask("play/advice", {"game": dealt(first_probe="any")})["scene"]["odds"]
    assert odds["elsewhere"] == pytest.approx(10 / 81, abs=1e-5)


def test_undo_takes_back_a_whole_turn_with_what_followed_on():
    game, boards = dealt(level="intermediate", first_probe="zero", seed="39"), []
    for kind, squares in (("probe", ["H8"]), ("turn", []), ("turn", [])):
        boards.append(move(game, "look")[1]["cells"])
        game, _ = move(game, kind, *squares)
        game, _ = move(game, "turn", follows_on=True)
    while boards:
        game, state = move(game, "undo")
        assert state["cells"] == boards.pop()
    assert game["mines"] is None


def test_a_game_is_taken_up_from_one_of_its_moves():
    source, moves = {"text": LOG}, [json.loads(line) for line in LOG.splitlines()[1:-1]]
    assert "over" in ask("play/start", {"source": source}, 400)["error"]
    started = ask("play/start", {"source": source, "moves": len(moves) - 1})
    game = started["game"] | {"source": source}
    assert move(game, "undo")[1]["cells"] == started["state"]["cells"]
    assert move(game, "probe", moves[-1]["square"])[1]["result"] == "lost"


def test_redo_makes_each_undone_turn_again_until_a_new_move_is_made():
    games = [dealt(seed="1")]
    for kind, name in (("mark", "A1"), ("mark", "A1"), ("probe", "E5"), ("mark", "I9")):
        games.append(move(games[-1], kind, name)[0])
    game = games[-1]
    for earlier in reversed([games[0], *games[:-1]]):
        game, state = move(game, "undo")
        assert state["cells"] == move(earlier, "look")[1]["cells"] and state["can_redo"]
    assert not move(game, "probe", "A9")[1]["can_redo"]
    for later in [*games[1:], games[-1]]:
        game = ask("play/redo", {"game": game})["game"]
        assert game | {"undone": []} == later


def test_a_stored_game_opens():
    game = json.loads((ROOT / "tests" / "stored" / "app" / "game.json").read_text())
    state = move(game, "look")[1]
    assert state["moves"] == 2 and state["cells"].count("F") == 1 and state["cells"][40] == "0"


@pytest.mark.parametrize("keys", ["mines: 3\n", "rules: torus\n", "mines: 3\nrules: hex\n", "rules: own.yaml\n"])
def test_editing_keeps_a_boards_own_lines_whatever_is_set_beside_it(keys):
    own = "use: [hex]\n"
    source = {"text": f"{keys}####\n1###\n####\n", "mines": 5, "rule_files": {"own.yaml": own, "broken.yaml": "{"}}
    source["rules"] = {"rule_text": own, "rule_name": "own.yaml"}
    assert ask("analysis/edit", {"source": source, "squares": {"B1": "F"}})["text"] == f"{keys}#F##\n1###\n####\n"


def test_a_fault_in_a_rule_file_has_its_place():
    fault = ask("analysis/rules", {"rule_text": "name: a\nclew: {}", "rule_name": "a.yaml"}, 400)
    assert (fault["source"], fault["line"]) == ("a.yaml", 2) and "clew" in fault["cause"]


@pytest.mark.parametrize(("level", "variants"), [("beginner", ["quad", "wall"]), ("expert", ["pairs-apart"])])
def test_a_total_that_cannot_be_dealt_is_refused_with_one_that_can(level, variants):
    settings = {"level": level, "rules": {"variants": variants}, "seed": "1"}
    total = ask("play/deal", settings, 400)["total"]
    width, height, _ = LEVELS[level]
    game = dealt(**settings | {"level": f"{width}x{height}/{total}"})
    assert move(game, "probe", "A1")[1]["result"] == "unfinished"


def test_a_no_guess_game_that_one_probe_cannot_start_begins_with_squares_open():
    game = dealt(level="6x6/7", rules={"variants": ["liar"]}, no_guess=True, seed="1")
    state = move(game, "look")[1]
    assert set(state["cells"]) != {"#"}
    while state["result"] == "unfinished":
        game, state = move(game, "turn")
        assert state["said"] == ""
    assert state["result"] == "won"


@pytest.mark.parametrize("name", ["octagons.puz", "honeycomb.hexcells", "mosaic.txt"])
def test_a_puzzle_is_played_to_the_end_and_reviewed(name):
    source = {"text": (ROOT / "examples" / "levels" / name).read_text()}
    assert ask("analysis", source)["is_playable"]
    started = ask("play/start", {"source": source})
    game, state = started["game"] | {"source": source}, started["state"]
    while state["result"] == "unfinished":
        assert ask("analysis", ask("play/study", {"game": game}))["kind"] == "position"
        game, state = move(game, "probe", ask("play/advice", {"game": game})["scene"]["best"])
    assert state["result"] == "won" and ask("analysis", ask("play/study", {"game": game}))["kind"] == "game"


@pytest.mark.parametrize(
    "settings",
    [{"rules": {"variants": ["quad", "wall"]}}, {"level": "9x9/200"}, {"level": "9x9/75", "first_probe": "zero"}],
)
def test_the_total_that_is_offered_makes_a_game(settings):
    total = ask("play/deal", settings, 400)["total"]
    game = dealt(**settings | {"level": f"9x9/{total}", "seed": "1"})
    layouts = set()
    for name in ("A1", "B2", "D4", "F2", "H8"):
        played, state = move(game, "probe", name)
        assert state["result"] == "unfinished"
        layouts.add(tuple(played["mines"]))
    assert len(layouts) > 1 and total < 27


def test_a_first_probe_that_cannot_be_kept_safe_is_refused_with_a_better_total():
    game = dealt(level="9x9/16", rules={"variants": ["quad"]})
    assert ask("play/move", {"game": game, "action": {"kind": "probe", "squares": ["B2"]}}, 400)["total"] > 16


def test_a_wrong_total_is_not_blamed_on_the_game():
    html = ask("analysis", {"text": "####\n1221", "mines": 999})["html"]
    assert "A total of 999 mines is impossible" in html and "at fault" not in html
    refusal = ask("analysis", {"text": "####\n1221", "mines": 2.5}, 400)["error"]
    assert refusal == "the setting 'mines' must be a whole number, not '2.5'"


def test_drills_are_set_under_a_variant_but_never_under_a_file_on_disk(tmp_path):
    sitting = {"rules": {"variants": ["cross"]}, "seed": "1"}
    first, second = (ask("train/next", sitting | {"earlier_drills": done})["question"] for done in (0, 1))
    assert first["title"] == "Cross" and first["key"] != second["key"]
    assert first["text"].startswith(first["task"]) and first["text"] != first["task"]
    path = tmp_path / "a.yaml"
    path.write_text("use: [cross]\n")
    ask("train/next", {"rules": {"variants": [str(path)]}}, 400)
