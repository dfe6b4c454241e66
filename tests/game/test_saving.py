"""A log keeps every game, whoever else is saving to it and however the process ends."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from audit_support import random_game
from support import run
from systems import posix_only

from cogsweeper import Game, InputError
from cogsweeper.files import read_text
from cogsweeper.formats.replays.log_file import GrowingLog, LogFile
from cogsweeper.formats.replays.logs import without_title
from cogsweeper.game.log_text import read_games

COMMAND = [sys.executable, "-u", "-m", "cogsweeper"]
OLD_GAME = random_game(0).log(with_layout=True).text()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


def games_in(path):
    return list(read_games(without_title(read_text(path))))


def squares_in(path):
    return [[move.square for move in game.moves] for game in games_in(path)]


def start_playing(stack, *options):
    command = [*COMMAND, "play", *map(str, options)]
    process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    wait_for_board(process)
    return process


def wait_for_board(process):
    assert any("to go." in line for line in process.stdout)


def type_in(process, command):
    print(command, file=process.stdin, flush=True)
    wait_for_board(process)


@posix_only("Windows has neither signal")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP"])
def test_a_game_survives_the_end_of_its_process(ending, log):
    log.write_text(OLD_GAME)
    with ExitStack() as stack:
        player = start_playing(stack, "--level", "expert", "--seed", 1, "--save", log)
        for command in ("e5", "f AD16", "f AD15", "undo"):
            type_in(player, command)
        player.send_signal(getattr(signal, ending))
    assert log.read_text().startswith(OLD_GAME)
    assert squares_in(log)[1:] == [["E5", "AD16"]]
    assert os.listdir(log.parent) == [log.name]


def test_the_agents_game_survives_a_kill(log):
    command = [*COMMAND, "play", "--auto", "--level", "100x100/1200", "--first-probe", "zero", "--seed", "1"]
    with subprocess.Popen([*command, "--save", log], stdout=subprocess.PIPE) as agent:
        for _ in range(10):
            agent.stdout.readline()
        agent.kill()
    (game,) = games_in(log)
    assert game.moves and game.end.result == "unfinished"
    assert run("play", "--save", log, stdin="e5\n").status == 0
    assert os.listdir(log.parent) == [log.name]


def test_two_players_who_resume_one_game_both_keep_theirs(log):
    run("play", "--level", "expert", "--seed", 1, "--save", log, stdin="e5\n")
    with ExitStack() as stack:
        first, second, idle = (start_playing(stack, log, "--save", log) for _ in range(3))
        for player, command in ((first, "f AD1"), (second, "f AD9"), (first, "f AD2"), (second, "f AD10")):
            type_in(player, command)
    assert idle.returncode == 0
    assert squares_in(log) == [["E5", "AD1", "AD2"], ["E5", "AD9", "AD10"]]


def test_agents_that_save_at_once_each_leave_one_whole_game(log):
    commands = [["play", "--auto", "--level", "intermediate", "--seed", seed, "--save"] for seed in "112"]
    agents = [subprocess.Popen([*COMMAND, *command, log], stdout=subprocess.DEVNULL) for command in commands]
    assert [agent.wait() for agent in agents] == [0, 0, 0]
    alone = log.with_name("alone.jsonl")
    for command in commands:
        run(*command, alone)
    assert sorted(squares_in(log)) == sorted(squares_in(alone))
    assert len(games_in(log)) == 3


def test_the_lines_of_two_bots_are_never_mixed(log):
    texts = [random_game(seed).log(with_layout=True).text() for seed in (1, 2, 3, 4)]
    heard = [(texts[0] + texts[1]).splitlines(), (texts[2] + texts[3]).splitlines()]
    bots = [GrowingLog(LogFile(log)) for _ in heard]
    while any(heard):
        for bot, lines in zip(bots, heard, strict=True):
            if lines:
                bot.add(lines.pop(0))
    assert sorted(game.text() for game in games_in(log)) == sorted(texts)


@pytest.mark.parametrize(
    "old",
    [
        OLD_GAME.replace("\n", "\r\n").encode(),
        OLD_GAME.encode("utf-8-sig"),
        OLD_GAME.replace("\n", "\r\n").encode("utf-16"),
        OLD_GAME.encode("utf-16-be"),
        OLD_GAME.rstrip().encode(),
        f"Mes parties préférées\n```\n{OLD_GAME}```\n".encode("cp1252"),
        "".join(json.dumps(json.loads(line), indent=2) + "\n" for line in OLD_GAME.splitlines()).encode(),
    ],
    ids=["crlf", "bom", "utf-16", "utf-16-be", "no-last-newline", "title", "jq"],
)
def test_a_log_can_be_added_to_however_it_was_saved(old, log):
    log.write_bytes(old)
    header = {"type": "game", "width": 2, "height": 1, "mines": 1}
    heard = [header, {"type": "probe", "square": "A1", "shown": {"A1": 1}}, {"type": "end", "result": "won"}]
    assert run("play", "--seed", 1, "--save", log, stdin="e5\n").status == 0
    assert run("bot", "--save", log, stdin="\n".join(map(json.dumps, heard))).status == 0
    assert log.read_bytes().startswith(old)
    assert squares_in(log)[1:] == [["E5"], ["A1"]]
    assert run("check", log).status == 0


def test_a_game_with_no_move_adds_nothing(log):
    assert run("play", "--save", log).status == 0
    assert run("bot", "--save", log, stdin=OLD_GAME.splitlines()[0]).status == 0
    assert not log.exists()
    log.write_text(OLD_GAME)
    assert run("play", "--save", log, stdin="e5\nundo\n").status == 0
    assert log.read_text() == OLD_GAME


def test_the_first_unfinished_game_is_resumed_unless_another_is_chosen(log):
    run("play", "--auto", "--seed", 1, "--save", log)
    for square in ("A1", "B2"):
        run("play", "--level", "expert", "--seed", 1, "--save", log, stdin=f"{square}\n")
    run("play", log, "--save", log, stdin="f AD16\n")
    run("play", log, "--game", 3, "--save", log, stdin="f AD15\n")
    assert squares_in(log)[1:] == [["A1", "AD16"], ["B2", "AD15"]]


def test_a_move_taken_back_and_made_again_leaves_one_game(log):
    run("play", "--level", "expert", "--seed", 1, "--save", log, stdin="e5\nf AD16\n")
    run("play", log, "--save", log, stdin="undo\nf AD16\nf AD15\n")
    assert squares_in(log) == [["E5", "AD16", "AD15"]]


def test_python_adds_a_game_once_and_keeps_other_files(log):
    log.write_text(OLD_GAME)
    game = Game("expert", seed=1)
    game.probe("E5")
    game.save(log)
    game.flag("AD16")
    game.save(log)
    assert squares_in(log)[1:] == [["E5", "AD16"]]

    notes = log.with_name("notes.txt")
    notes.write_text("My notes.")
    with pytest.raises(InputError, match="force=True"):
        game.save(notes)
    assert notes.read_text() == "My notes."
    game.save(notes, force=True)
    assert squares_in(notes) == [["E5", "AD16"]]
