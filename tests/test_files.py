"""No command loses a user's file, and every usual encoding gives the same text."""

import json
import os
import random
import shutil

import pytest
from audit_support import header, probe, random_game, text_of
from PIL import Image
from support import ROOT, run

from cogsweeper.files import decode
from cogsweeper.game.log_text import read_games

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


@pytest.mark.parametrize(
    "line",
    [
        "explain b.txt --html b.txt",
        "explain b.txt --html link.txt",
        "explain b.txt --rules shy.yaml --html shy.yaml",
        "explain b.txt --html notes.txt",
        "explain b.txt --image shot.png",
        "check g.jsonl --html g.jsonl",
        "check --html a.jsonl g.jsonl",
        "check --html wide.jsonl g.jsonl",
        "replay --html a.jsonl g.jsonl",
        "learn patterns --rules shy.yaml -o shy.yaml --games 2",
        "convert b.txt link.txt",
        "convert g.jsonl shy.yaml --to layout",
        "convert b.txt notes.txt",
        "convert g.jsonl a.jsonl --to mbf",
        "bayes b.txt --export b.txt",
        "play --auto --save b.txt",
        "bot --save shy.yaml",
    ],
)
def test_an_input_or_a_file_of_another_kind_is_never_replaced(line, folder):
    before, result = contents(folder), run(*line.split())
    assert result.status == 2
    assert "another name" in result.err.splitlines()[-1]
    assert contents(folder) == before


@pytest.mark.parametrize(
    "line",
    [
        "explain b.txt --html out",
        "check g.jsonl --html out",
        "explain b.txt --image out.png",
        "explain b.txt --image out.svg",
        "bayes b.txt --export out",
        "play --auto --seed 1 --save out",
        *(f"convert g.jsonl out --to {kind}" for kind in ("position", "layout", "log", "mine", "mbf")),
    ],
)
def test_a_command_may_replace_its_own_earlier_output(line, folder):
    assert [run(*line.split()).status for _ in range(2)] == [0, 0]
    assert next(folder.glob("out*")).stat().st_size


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
        for encoding in ("utf-16-le", "utf-16-be"):
            assert decode(f"mines: 2\n{rows}".encode(encoding), "") == f"mines: 2\n{rows}"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("Мины не касаются сторонами", "cp1251"), ("Minen berühren sich nie", "cp1252"), ("Côté à côté", "cp1252")],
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
