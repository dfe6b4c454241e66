"""The engine, the terminal game and the agent's narration."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import run

from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level, parse_level
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.typed_commands import parse_typed

START = ("play", "--seed", 3, "--first-probe", "zero")


def small_game(rules=()):
    book = load_rules(rules)
    return Game.on_layout(Layout(make_grid(4, 3, book), frozenset({3, 10}), book))


def test_a_zero_floods_but_stops_at_a_flag():
    game = small_game()
    game.apply("flag", 8)
    assert game.apply("probe", 0).shown == {"A1": 0, "B1": 0, "A2": 0, "B2": 1, "C1": 1, "C2": 2, "B3": 1}
    assert game.position.cells[8] is Mark.FLAG


@pytest.mark.parametrize("name", ["liar", "negation", "eyesight"])
def test_nothing_floods_where_a_zero_proves_nothing(name):
    assert len(small_game([name]).apply("probe", 0).shown) == 1


def test_a_chord_needs_its_flags_and_a_wrong_one_loses():
    game = small_game()
    game.apply("probe", 0)
    assert game.apply("chord", 2) is None
    game.apply("flag", 7)
    assert game.apply("chord", 2).shown == {"D1": "*"}
    assert game.result == "lost"
    game.undo()
    assert (game.result, game.safe_squares_left) == ("unfinished", 2)


def test_first_probe_promises_are_kept():
    firsts = {
        promise: {
            Game(Level(5, 5, 12), seed=seed, first_probe=promise).apply("probe", 12).shown["C3"] for seed in range(40)
        }
        for promise in ("safe", "zero", "any")
    }
    assert firsts["zero"] == {0}
    assert "*" in firsts["any"] - firsts["safe"]
    with pytest.raises(InputError, match="do not fit"):
        Game(Level(3, 3, 1), first_probe="zero").apply("probe", 4)


@pytest.mark.parametrize(
    ("text", "message"), [("exprt", "Did you mean 'expert'"), ("3x3/9", "no square"), ("0x3/0", "no squares")]
)
def test_bad_levels_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_level(text)


@pytest.mark.parametrize(
    ("line", "verb", "rest"),
    [
        ("r c4", "probe", "c4"),
        ("( r c 4 )", "probe", "c 4"),
        ("C4 d5", "probe", "C4 d5"),
        ("c 4", "probe", "c 4"),
        ("c c4", "chord", "c4"),
        ("auto 5", "auto", "5"),
        ("falg a1", "flag", "a1"),
        ("QUIT", "quit", ""),
    ],
)
def test_typed_commands(line, verb, rest):
    assert parse_typed(line, Wording())[:2] == (verb, rest)


def test_a_whole_game_with_the_assistant(tmp_path):
    path = tmp_path / "game.jsonl"
    out = run(
        *START, stdin=f"r e 5\nhnit\nhint\nhint\nwhy a1\nodds a1\nr z9\nblah\nf a1\nauto\nundo\nsave {path}\n"
    ).out
    for expected in ("There is a certain move", "Look at the number at D2", "C1, C2 and C3 are safe", "off the board"):
        assert expected in out
    assert "A1: 16.7% chance" in out
    assert [json.loads(line)["type"] for line in path.read_text().splitlines()] == ["game", "probe", "flag", "end"]
    assert "Won" in run("play", "--resume", path, "--save", path, stdin="auto all\n").out
    assert run("check", path).status == 0


def test_autoplay_probes_only_what_its_engines_prove():
    assert "The assistant probed" not in run(*START, "--engines", "autoplay,zero", stdin="e5\n").out
    assert "Won" in run(*START, "--engines", "autoplay,binary", stdin="e5\n").out


@pytest.mark.parametrize(
    "rules", [(), ("--rules", "pairs"), ("--rules", "liar"), ("--rules", "hex", "--rules", "wall")]
)
def test_the_agent_narrates_a_repeatable_honest_game(tmp_path, rules):
    arguments = ("play", "--auto", "--level", "7x6/8", "--seed", 5, "--save", tmp_path / "log.jsonl", *rules)
    first = run(*arguments)
    assert first.status == 0
    assert first == run(*arguments)
    assert "Turn 1: probe" in first.out
    assert run("check", tmp_path / "log.jsonl").status == 0
    assert run("play", tmp_path / "log.jsonl").status == 0


@pytest.mark.parametrize(("rules", "level", "better"), [("quad", "6x6/5", "6x6/11"), ("pairs", "6x6/7", "6x6/6")])
def test_a_total_that_the_rules_cannot_meet_is_refused_with_one_that_they_can(rules, level, better):
    result = run("play", "--auto", "--rules", rules, "--level", level)
    assert result.status == 2
    assert f"try {better}" in result.err


WORDS = [
    "r",
    "f",
    "c",
    "c4",
    "a",
    "1",
    "z99",
    "a0",
    "hint",
    "why",
    "odds",
    "auto",
    "undo",
    "engines",
    "zero",
    "(",
    "²",
    ",",
]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.lists(st.sampled_from(WORDS) | st.text("ab1 -\x1b\u202e", max_size=4), max_size=3).map(" ".join), max_size=8
    )
)
def test_nothing_typed_crashes_the_game(lines):
    result = run("play", "--level", "5x5/4", "--seed", 1, stdin="\n".join(lines))
    assert (result.status, result.err) == (0, "")
    assert "\x1b" not in result.out
