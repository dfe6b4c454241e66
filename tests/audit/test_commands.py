"""`check` and `bot`, run as a user would."""

import importlib.util
import io
import json
import subprocess
import sys

import pytest
from audit_support import end, header, probe, random_game, text_of
from support import ROOT, cases

from cogsweeper.audit.bot import Bot
from cogsweeper.cli.main import main
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log_text import parse_line
from cogsweeper.rulebook.loader import load_rules

_spec = importlib.util.spec_from_file_location("buggy_engine", ROOT / "examples" / "buggy_engine.py")
example = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(example)

IMPOSSIBLE = "mines: 1\n##\n12\n"
LAYOUT = "001*\n0122\n01*1\n"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line among the given files, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin="", **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(line.split()), *capsys.readouterr()

    return run


def test_an_impossible_position_is_marked_argued_and_repaired(command):
    status, out, _ = command("check -", IMPOSSIBLE)
    assert status == 1 and "[ ] in conflict" in out and "[2]" in out and "It fits if B2 shows 1" in out


def test_json_has_the_fixed_keys(command):
    report = json.loads(command("check - --json", IMPOSSIBLE)[1])
    assert (report["format"], report["consistent"], report["causes"]) == (1, False, [])
    assert {"kind", "squares", "uses_total", "line", "text"} <= set(report["findings"][0])


def test_a_wrong_flag_exits_0(command):
    status, out, _ = command("check -", "F##\n111\n")
    assert status == 0 and "(F)" in out and "player is at fault" in out


def test_layouts_take_a_total_and_rules(command):
    assert command("check -", LAYOUT)[0] == 0
    assert "total is given as 3" in command("check - --mines 3", LAYOUT)[1]
    assert "rule of connected is broken" in command("check - --rules connected", LAYOUT)[1]


def test_a_users_check_applies_to_a_log(command):
    rule = "checks: [{name: slow, each: move, when: time > 5, say: 'Slow at {square}.'}]"
    log = text_of([header(3, 1, 1), probe("A1", A1=1) | {"time": 9}])
    status, out, _ = command("check log --rules slow", log=log, slow=rule)
    assert status == 1 and "Line 2: Slow at A1." in out


def test_a_cut_off_log_exits_2_and_still_reports(command):
    case = next(case for case in cases("games") if case["bug"] == "changed-number")
    status, out, err = command("check log --json", log=text_of(case["log"][:8])[:-9])
    assert status == 2 and err == "cogsweeper: log, line 8: not valid JSON: the line is cut off\n"
    assert json.loads(out)["findings"][0]["line"] == case["first_bad_line"]


def test_several_files_give_one_object_and_a_bad_one_spoils_no_other(command):
    status, out, err = command("check good missing bad --json", good=LAYOUT, bad=IMPOSSIBLE)
    parts = json.loads(out)["reports"]
    assert status == 2 and "missing: cannot be read" in err
    assert [(part["source"], part["consistent"]) for part in parts[::2]] == [("good", True), ("bad", False)]
    assert command("check g* bad")[0] == 1
    assert command("check missing --json")[:2] == (2, "")


def test_html_is_written(command, tmp_path):
    assert command("check - --html page.html", IMPOSSIBLE)[0] == 1
    assert "B2 shows 1" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_no_guess(command):
    status, out, _ = command("check - --no-guess --first a1 --json", LAYOUT)
    assert status == 0 and json.loads(out)["no_guess"] is True and json.loads(out)["steps"]
    status, out, _ = command("check - --no-guess --first A1 --json", "01*\n011\n")
    assert status == 1 and json.loads(out)["layouts"] == [["C1"], ["C2"]]
    assert "--first" in command("check - --no-guess", LAYOUT)[2]
    assert "where the mines are" in command("check - --no-guess", "1#\n##\n")[2]


def test_no_guess_reads_the_layout_of_a_won_game(command):
    log = text_of([header(3, 2, 1), probe("A1", A1=0, A2=0, B1=1, B2=1), probe("C2", C2=1), end("won")])
    assert "A guess is needed" in command("check - --no-guess", log)[1]


def test_fairness(command):
    def log(bug):
        engines = [example.Engine(seed=seed, bug=bug) for seed in range(40)]
        return text_of(line for each in engines for line in (each.header(), each.probe("C4"), each.end()))

    status, out, _ = command("check --fairness -", log("row-and-column"))
    assert status == 1 and "- Mines in the first probe's row: 0, where a fair game gives about 40." in out
    assert command("check --fairness -", log(None))[0] == 0


def test_the_bot_plays_to_the_end_and_saves_a_log_that_checks(tmp_path, command):
    log = tmp_path / "games.jsonl"
    assert example.audit([example.Engine(seed=seed) for seed in range(3)], ["--quiet", "--save", str(log)]) is None
    assert command("check games.jsonl")[:2] == (0, "Of 3 checked: 3 in order.\n")


def test_the_example_names_its_bug():
    script = [sys.executable, str(ROOT / "examples" / "buggy_engine.py"), "--bug", "wrap-rows"]
    result = subprocess.run(script, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1 and "fit: wrap-rows" in result.stdout


@pytest.mark.parametrize("bug", sorted(set(example.BUGS) - {"row-and-column"}))
def test_the_bot_catches_each_bug_of_the_example(bug):
    def faults(engine):
        bot, line = Bot(), engine.header()
        for number in range(1, 200):
            reply = bot.hear(parse_line(json.dumps(line)), number)
            if reply.fault or line["type"] == "end":
                return reply.fault
            line = engine.end() if engine.looks_over() else engine.probe(reply.move.square)
        raise AssertionError("the game never ended")

    assert any(faults(example.Engine(6, 6, 6, seed, bug)) for seed in range(40))


@pytest.mark.parametrize("rules", [(), ("knight",), ("liar",), ("pairs",)])
def test_the_bot_falls_silent_when_the_game_is_over(rules):
    game, bot = Game(Level(6, 6, 4), load_rules(rules), 2, flood=not rules), Bot()
    reply = bot.hear(game.log().header, 1)
    while not game.is_over:
        reply = bot.hear(game.apply("probe", game.grid.find(reply.move.square)), len(game.moves) + 1)
    assert reply.move is None and reply.fault is None
    assert bot.hear(game.log().end, len(game.moves) + 2).remarks == [f"The game is {game.result}. No fault found."]


def test_the_bot_writes_an_error_line_and_keeps_words_off_its_output(command):
    talk = text_of([header(9, 9, 10), probe("A1", A1=4)])
    status, out, err = command("bot", talk)
    first, error = map(json.loads, out.splitlines())
    assert status == 1 and first == {"type": "probe", "square": "A1"} and "at most 3" in err
    assert error["type"] == "error" and error["findings"][0]["line"] == 2
    assert command("bot --quiet", talk) == (1, out, "")


@pytest.mark.parametrize(
    ("talk", "complaint"),
    [
        ([probe("A1", A1=1)], "line 1: a game starts with"),
        ([header(9, 9, 10), probe("B2", B2=1)], "line 2: the bot probed A1"),
        ([header(9, 9, 10), end("unfinished"), probe("A1", A1=1)], "line 3: this follows the end"),
        ([header(0, 9, 10)], "line 1: a board of 0x9"),
    ],
)
def test_the_bot_refuses_a_broken_protocol(command, talk, complaint):
    status, _, err = command("bot --quiet", text_of(talk))
    assert status == 2 and complaint in err


def test_a_log_as_windows_saves_it(command, tmp_path):
    text = random_game(1).log(with_layout=True).text()
    (tmp_path / "log").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert command("check log") == command("check -", text)


def test_a_log_saved_as_one_array(command):
    lines = next(case["log"] for case in cases("games") if case["bug"] == "short-flood")
    assert command("check -", json.dumps(lines, indent=2)) == command("check -", text_of(lines))
    assert command("check -", json.dumps(lines)[:-5])[0] == 2
