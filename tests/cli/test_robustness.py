"""The world going wrong round a command: no traceback, and nothing lost."""

import errno
import os
import signal
import subprocess
import sys

import pytest
from support import ROOT, run
from systems import linux_only, posix_only

from cogsweeper.cli.main import COMMANDS

COMMAND = [sys.executable, "-m", "cogsweeper"]
BOARD = ROOT / "examples" / "beginner.txt"
GAME = ROOT / "examples" / "lost-game.jsonl"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_refuses_an_unknown_option(name):
    assert run(name, "--help").out.startswith(f"usage: cogsweeper {name}")
    refusal = run(name, "--no-such-option")
    assert (refusal.status, refusal.err.count("\n")) == (2, 1)


@pytest.mark.parametrize("name", ["explain", "verify", "check", "replay", "bayes"])
def test_a_missing_file_or_a_folder_is_named(name, tmp_path):
    for path in (tmp_path / "absent.txt", tmp_path):
        result = run(name, path)
        assert (result.status, result.err.count("\n")) == (2, 1)
        assert str(path) in result.err


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean 'explain'" in run("explian").err


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize(
    "arguments",
    [("explain", BOARD, "--html"), ("replay", GAME, "--html"), ("play", "--auto", "--seed", 1, "--save")],
    ids=lambda arguments: arguments[0],
)
def test_a_failed_write_leaves_the_old_file_whole(arguments, code, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "kept"
    assert run(*arguments, path).status == 0
    old = path.read_text()
    monkeypatch.setattr(os, "fsync", fail)
    result = run(*arguments, path)
    assert result.status == 2
    assert f"{path}: cannot be written" in result.err
    assert (path.read_text(), list(tmp_path.iterdir())) == (old, [path])


def test_a_closed_pipe_is_silent_and_the_game_is_still_saved(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = ["play", "--auto", "--all", "--level", "expert", "--seed", "1", "--first-probe", "zero"]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    result = subprocess.run(
        [*COMMAND, *arguments, "--save", tmp_path / "log"], stdout=writer, stderr=subprocess.PIPE, env=environment
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
    assert run("check", tmp_path / "log").status == 0


@linux_only("it needs a device that is always full")
def test_output_to_a_full_disk_is_one_message():
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, "explain", BOARD], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "cogsweeper: output: no space left on device\n")


@posix_only("it sends a signal")
def test_ctrl_c_saves_the_game(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test runner in the background may ignore the signal, and children would inherit that.
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        [*COMMAND, "play", "--seed", "3", "--save", tmp_path / "log"], text=True, **pipes, **hearing
    ) as game:
        game.stdin.write("e5\nhint\n")
        game.stdin.flush()
        next(line for line in game.stdout if "certain" in line)
        game.send_signal(signal.SIGINT)
        assert (game.wait(), game.stderr.read()) == (130, "cogsweeper: interrupted\n")
    assert '"square": "E5"' in (tmp_path / "log").read_text()


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_users_text_stays_text_on_any_console(encoding, tmp_path):
    rules = tmp_path / "règles.yaml"
    rules.write_text('rules: [{count: {window: row, is: [1]}, say: "地雷 \\e[2J one a row"}]', encoding="utf-16")
    result = subprocess.run(
        [*COMMAND, "explain", "-", "--rules", rules],
        input=b"_#",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"one a row" in result.stdout
    assert b"\x1b" not in result.stdout


@posix_only("its shell closes the streams")
@pytest.mark.parametrize(
    ("arguments", "closed", "status"),
    [("explain -", "<&-", 2), ("play --seed 1", "<&-", 0), ("bot", "<&-", 0), (f"explain '{BOARD}'", ">&-", 2)],
)
def test_a_closed_stream_gives_no_traceback(arguments, closed, status):
    line = f"'{sys.executable}' -m cogsweeper {arguments} {closed}"
    result = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (status, status // 2)


@posix_only("it needs a pseudo-terminal")
def test_long_work_shows_progress_on_a_terminal_and_clears_it():
    import pty

    script = (
        "import time; from cogsweeper.terminal import progress_bar; from cogsweeper.progress import progress\n"
        "progress_bar._PATIENCE = 0\n"
        "with progress_bar.progress_shown(), progress('Dealing', 4) as advance:\n"
        "    advance(); input(); print('done')"
    )
    screen, terminal = pty.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen([sys.executable, "-c", script], env={**os.environ, "TERM": "xterm"}, **streams) as child:
        os.close(terminal)
        shown = b""
        while b"Dealing 1 of 4" not in shown:
            shown += os.read(screen, 4096)
        child.communicate(b"\n")
        while b"done" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert shown.rindex(b"\x1b[2K") > shown.rindex(b"Dealing")


def test_a_board_past_the_limit_is_refused():
    assert "past the limit" in run("explain", "-", stdin="#" * 2001).err
    assert "past the limit" in run("play", "--level", "2000x2000/5").err
