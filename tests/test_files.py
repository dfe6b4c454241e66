"""No command loses a user's file, and every usual encoding gives the same text."""

import json
import os
import random
import shutil

import pytest
from audit_support import header, probe, random_game, text_of
from PIL import Image
from support import ROOT, run
from systems import set_home

from cogsweeper.api.simulation import plan_of
from cogsweeper.files import decode
from cogsweeper.formats.read_any import as_text
from cogsweeper.game.log_text import read_games
from cogsweeper.report_names import report_names
from cogsweeper.simulation.runs import Run

SHY = "name: shy\nrules:\n  - count: {around_mine: sides, is: [0]}\n    say: %s\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / "beginner.txt", "b.txt")
    for name in ("a.jsonl", "g.jsonl"):
        shutil.copy(ROOT / "examples" / "lost-game.jsonl", name)
    (tmp_path / "shy.yaml").write_text("# Mines keep apart.\n" + SHY % "No two mines share a side")
    (tmp_path / "notes.txt").write_text("My own notes.\n")
    (tmp_path / "wide.jsonl").write_text((tmp_path / "g.jsonl").read_text(), encoding="utf-16")
    Image.new("RGB", (9, 9)).save("shot.png")
    os.link("b.txt", "link.txt")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize(
    "line",
    [
        "explain b.txt --html b.txt",
        "explain b.txt --html link.txt",
        "explain b.txt --rules shy.yaml --html shy.yaml",
        "check g.jsonl --html g.jsonl",
        "check g.jsonl --rules shy.yaml --save-cause shy.yaml",
        "replay a.jsonl g.jsonl --csv a.jsonl",
        "replay a.jsonl g.jsonl --rules shy.yaml --html shy.yaml",
        "learn patterns --rules shy.yaml -o shy.yaml --games 2",
        "generate --rules shy.yaml -o shy.yaml",
        "convert b.txt link.txt",
        "convert g.jsonl g.jsonl",
        "bayes b.txt --export b.txt",
        "play --auto --rules shy.yaml --save shy.yaml",
        "bot --rules shy.yaml --save shy.yaml",
        "train g.jsonl --progress p.json --export g.jsonl",
    ],
)
def test_an_input_is_never_replaced(line, force, folder):
    before, result = contents(folder), run(*line.split(), *force)
    assert result.status == 2
    assert "is being read" in result.err.splitlines()[-1]
    assert contents(folder) == before


OWN_PAGE = '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>Me · Cogsweeper</title>\n'
SOMEONES_FILES = [
    ("explain b.txt --html index.html", OWN_PAGE),
    ("check g.jsonl --html index.html", OWN_PAGE),
    ("replay g.jsonl --html index.html", OWN_PAGE),
    ("convert puzzle.txt index.html", OWN_PAGE),
    ("explain b.txt --image own.svg", '<svg xmlns="http://www.w3.org/2000/svg"><text>Drawn by Cogsweeper</text></svg>'),
    ("replay g.jsonl --csv own.csv", "game,file,notes\n1,g.jsonl,tired\n"),
    ("convert b.txt own.txt", "mines: 1\n1#\n"),
    ("generate --level 4x4/3 --seed 1 -o own.txt", "mines: 1\n1#\n"),
    ("check miscounted.txt --save-cause own.yaml", SHY),
    ("learn patterns --level 16x16/50 --games 3 --from-scratch -o own.yaml", SHY),
    ("bayes b.txt --export own.bif", "network own {\n}\n"),
    ("train --progress p.json --export own.json", '{"format": 1}'),
    ("play --auto --seed 1 --save own.txt", "My notes.\n"),
    ("convert g.jsonl own.jsonl", 'A log starts:\n{"type": "game", "width": 2}\nand so on.\n'),
    ("convert g.jsonl own.jsonl", '[\n{"type": "game", "width": 2, "height": 1, "mines": 1}\n]\n'),
]


@pytest.mark.parametrize(("line", "content"), SOMEONES_FILES, ids=[line for line, _ in SOMEONES_FILES])
def test_someones_own_file_needs_force_and_must_be_writable(line, content, folder):
    shutil.copy(ROOT / "examples" / "miscounted.txt", folder)
    (folder / "puzzle.txt").write_text("mines: 1\n1#\n")
    target = folder / line.split()[-1]
    target.write_text(content, encoding="utf-8")
    before, refusal = contents(folder), run(*line.split())
    assert (refusal.status, refusal.out) == (2, "")
    assert f"{target.name}: " in refusal.err and "--force" in refusal.err

    target.chmod(0o444)
    assert "read-only" in run(*line.split(), "--force").err
    assert contents(folder) == before

    target.chmod(0o644)
    assert run(*line.split(), "--force").status in (0, 1)
    assert target.read_text(encoding="utf-8") != content


@pytest.mark.parametrize(
    "line",
    [
        "explain b.txt --html out",
        "check g.jsonl --html out",
        "replay g.jsonl --html out",
        "replay a.jsonl g.jsonl --csv out",
        "generate --level 4x4/3 --seed 1 --html out",
        "explain b.txt --image out.png",
        "explain b.txt --image out.svg",
        *(f"bayes --experiment --games 1 --plot out.{ending}" for ending in ("png", "svg", "pdf")),
    ],
)
def test_a_command_replaces_its_own_earlier_page_picture_or_table(line, folder):
    assert [run(*line.split()).status for _ in range(2)] == [0, 0]
    assert next(folder.glob("out*")).stat().st_size


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_someones_own_plot_is_kept(ending, folder):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1, 1))
    figure.suptitle("Cogsweeper")
    figure.savefig(f"own.{ending}")
    assert "--force" in run("bayes", "--experiment", "--plot", f"own.{ending}").err


def test_the_pages_and_tables_of_version_1_are_known(folder):
    (folder / "old.html").write_text(
        '<!doctype html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src">\n"""
        '<title>1 puzzle · Cogsweeper</title>\n<link rel="icon" href="data:,">\n',
        encoding="utf-8",
    )
    (folder / "old.csv").write_text(
        "game,file,played,width,height,mines,result,moves,mistakes,cost,risk,costliest,seconds,bbbv,bbbv_solved,"
        "bbbv_per_second,zini,clicks,wasted_clicks,ioe,path,consistent\n"
    )
    assert run("replay", "g.jsonl", "--html", "old.html", "--csv", "old.csv").status == 0


def test_two_outputs_cannot_share_a_file(folder):
    result = run("explain", "b.txt", "--html", "out.svg", "--image", "./out.svg", "--force")
    assert (result.status, "a file each" in result.err) == (2, True)


def test_an_interrupted_simulation_is_kept_under_a_name_of_its_own(folder):
    plan = plan_of("beginner", 0, [], "safe")
    first = Run(plan).keep()
    first.write_text("Resumed since.")
    assert Run(plan).keep() != first
    assert first.read_text() == "Resumed since."


@pytest.mark.parametrize("command", ["replay", "check"])
@pytest.mark.parametrize("start", ["elsewhere", "."])
def test_no_report_tells_the_users_name(command, start, folder, monkeypatch):
    games = folder / "alice" / "games"
    games.mkdir(parents=True)
    shutil.copy("g.jsonl", games)
    (games / "cut.jsonl").write_text('{"type": "game"')
    (games / "ruled.jsonl").write_text(text_of([header(2, 1, 1) | {"rules": ["broken.yaml"]}]))
    (games / "broken.yaml").write_text("clew: 1")
    (folder / start).mkdir(exist_ok=True)
    monkeypatch.chdir(folder / start)
    set_home(monkeypatch, games.parent)
    table = ["--csv", "out.csv"] if command == "replay" else []
    result = run(command, *sorted(games.glob("*.jsonl")), "--json", "--html", "out.html", *table)
    for report in (result.out, *(path.read_text(encoding="utf-8") for path in (folder / start).glob("out.*"))):
        assert "g.jsonl" in report and "alice" not in report


def test_files_of_one_name_are_told_apart_in_a_report(folder, monkeypatch):
    set_home(monkeypatch, os.path.abspath("/home/alice"))
    paths = ["/home/alice/g.jsonl", "/home/alice/may/g.jsonl", "/data/june/g.jsonl", str(folder / "here" / "g.jsonl")]
    names = report_names({path: os.path.dirname(path) for path in paths})
    assert list(names.values()) == ["~/g.jsonl", "may/g.jsonl", "june/g.jsonl", "here/g.jsonl"]


def test_saving_into_the_resumed_log_keeps_every_game_and_move(folder):
    assert run("play", "--seed", 3, "--save", "m.jsonl", stdin="e5\n").status == 0
    others = "".join(random_game(seed).log(with_layout=True).text() for seed in range(5))
    path = folder / "m.jsonl"
    start = path.read_text().replace('"type": "probe"', '"mood": "bold", "type": "probe"')
    path.write_text(start + others)
    assert run("play", "--resume", path, "--save", path, stdin="auto\n").status == 0
    games = list(read_games(path.read_text()))
    assert (len(games), len(games[0].moves) > 1) == (6, True)
    assert path.read_text().endswith(others) and '"mood": "bold"' in path.read_text()

    before = path.read_text()
    assert run("play", path, stdin=f"undo\nsave {path}\n").status == 0
    assert path.read_text().endswith(before)
    assert len(next(read_games(path.read_text())).moves) == len(games[0].moves) - 1


def test_boards_in_any_symbols_survive_every_unicode_encoding():
    rng, symbols = random.Random(1), "⬜🚩❓💣■□·•█é\u00a0Я地0123#Fx_~"
    for _ in range(300):
        used, width = rng.sample(symbols, rng.randint(1, 5)), rng.randint(1, 9)
        rows = "".join("".join(rng.choices(used, k=width)) + "\n" for _ in range(rng.randint(1, 6)))
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
            assert decode(rows.encode(encoding), "") == rows


def test_no_mbf_layout_is_taken_for_text():
    rng = random.Random(0)
    for _ in range(300):
        width, height = rng.choice([(4, 3), (9, 9), (30, 16), (40, 40)])
        mines = rng.sample(range(width * height), rng.randint(1, min(99, width * height // 3)))
        places = b"".join(bytes([mine % width, mine // width]) for mine in mines)
        assert as_text(bytes([width, height, 0, len(mines)]) + places) is None


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_needs_no_byte_order_mark(encoding):
    board = "mines: 2\n001#\n012#\n01F■\n"
    assert decode(board.encode(encoding), "") == board


@pytest.mark.parametrize(
    "text", ["~{##~}", "\x1b[31m1\x1b[0m#\n", "# coding: latin-1\nname: é", "#" * 300_000 + "é"], ids=range(4)
)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "") == text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Мины не касаются сторонами", "cp1251"),
        ("Minen berühren sich nie", "cp1252"),
        ("Côté à côté", "cp1252"),
        ("地雷互不相邻", "gbk"),
    ],
)
def test_a_rule_file_from_windows_keeps_its_words(words, encoding, tmp_path):
    (tmp_path / "shy.yaml").write_bytes((SHY % words).encode(encoding))
    assert words in run("explain", "-", "--rules", tmp_path / "shy.yaml", "--json", stdin="*#\n").out.encode().decode(
        "unicode_escape"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_bot_reads_what_check_reads(encoding, folder):
    lines = text_of([header(2, 1, 1), probe("A1", A1=2)]).replace("\n", "\r\n")
    result = run("bot", "--quiet", "--save", "heard.jsonl", stdin=lines.encode(encoding))
    assert (result.status, json.loads(result.out.splitlines()[-1])["findings"][0]["line"]) == (1, 2)
    assert (folder / "heard.jsonl").read_text() == lines.replace("\r", "")
