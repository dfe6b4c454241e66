"""What differs between operating systems: shells, encodings, and files that are open elsewhere."""

import csv
import os
import shutil
import socket
import subprocess
import sys
import threading

import pytest
from support import ROOT, run
from systems import set_home, windows_only

from cogsweeper.errors import InputError, option, with_flags
from cogsweeper.saving import writing
from cogsweeper.shell_words import shell_command, shell_word

GAME = ROOT / "examples" / "lost-game.jsonl"


def test_the_systems_own_shell_reads_a_printed_command_as_meant(tmp_path):
    words = [
        "my board.png",
        "2L'",
        "a&b",
        "covered=x,h",
        "flag=! zero=|",
        "(1).txt",
        "C:\\games\\a.avf",
        "$5",
        "blank=?",
    ]
    (tmp_path / "echo.py").write_text("import sys; print(*sys.argv[1:], sep='\\n')")
    line = shell_command([sys.executable, "echo.py", *words])
    finished = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert finished.stdout.splitlines() == words


@pytest.mark.parametrize(
    ("text", "for_posix", "for_windows"),
    [
        ("shots/扫雷-1.png", "shots/扫雷-1.png", "shots/扫雷-1.png"),
        ("my board.png", '"my board.png"', '"my board.png"'),
        ("2L'", '"2L\'"', '"2L\'"'),
        ("a\\b $c", "'a\\b $c'", '"a\\b $c"'),
        ("", '""', '""'),
    ],
)
def test_single_quotes_are_a_last_resort_and_never_for_windows(text, for_posix, for_windows, monkeypatch):
    for platform, word in (("darwin", for_posix), ("win32", for_windows)):
        monkeypatch.setattr(sys, "platform", platform)
        assert shell_word(text) == word


def test_an_option_in_a_message_is_quoted_too():
    assert with_flags(f"try {option('symbols', 'blank=?')}") == 'try --symbols "blank=?"'


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    set_home(monkeypatch, tmp_path)
    shutil.copy(GAME, tmp_path / "[old] game.jsonl")
    assert run("replay", "~/[old] game.jsonl").status == 0
    assert run("check", "~/*.jsonl").status == 0


@pytest.mark.parametrize(("name", "has_mark"), [("Jürgen 扫雷.jsonl", True), ("plain.jsonl", False)])
def test_a_table_beyond_ascii_has_the_mark_that_excel_needs(name, has_mark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(GAME, name)
    for _ in range(2):  # The second time, it must be known for our own.
        assert run("replay", name, "--csv", "games.csv").status == 0
    assert (tmp_path / "games.csv").read_bytes().startswith(b"\xef\xbb\xbf") == has_mark
    with open("games.csv", encoding="utf-8-sig", newline="") as table:
        assert [row["file"] for row in csv.DictReader(table)] == [name]


def test_a_folder_is_reviewed_without_the_files_that_systems_hide_in_it(tmp_path):
    shutil.copy(GAME, tmp_path)
    for name in ("desktop.ini", "Thumbs.db", ".DS_Store", "._lost-game.jsonl"):
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    result = run("replay", tmp_path)
    assert (result.status, result.err) == (0, "")


def test_redirected_output_keeps_every_letter():
    command = [sys.executable, "-m", "cogsweeper", "play", "--seed", "1", "--language", "zh"]
    finished = subprocess.run(command, input="\ufeffe5\n雷\n".encode(), capture_output=True, check=True)
    assert "> e5" in finished.stdout.decode()
    assert "> 雷" in finished.stdout.decode()


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert (result.status, "it is in use" in result.err) == (2, True)


def test_a_save_waits_for_a_reader_to_let_go(tmp_path):
    path = tmp_path / "log"
    path.write_text("old")
    with open(path, "rb") as reader:
        closing = threading.Timer(0.2, reader.close)
        closing.start()
        writing.update_file(path, "new")
        closing.join()
    assert path.read_text() == "new"


@windows_only("others let an open file be replaced")
def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_TRIES_ON_WINDOWS", 2)
    path = tmp_path / "games.csv"
    path.write_text("old")
    with open(path, "rb"), pytest.raises(InputError, match="if another program has it open"):
        writing.update_file(path, "new")
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["games.csv"])
