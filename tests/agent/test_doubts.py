"""Doubts are part of a position, and no route offers a move as certain unless it holds whatever they hide."""

import json
import random
import shlex
from dataclasses import replace

import pytest
from drawn_screens import file_of, screen
from PIL import ImageDraw
from support import all_layouts, board, certain_in, random_position, run

import cogsweeper
from cogsweeper.agent.summary import summary_of
from cogsweeper.board.cells import Mark
from cogsweeper.formats.editing import with_confirmed, with_squares
from cogsweeper.formats.read_any import ReadOptions
from cogsweeper.formats.writers import write_position
from cogsweeper.pages.picture_story import story_of
from cogsweeper.pages.view import explanation_view
from cogsweeper.rulebook.loader import load_rules

WALL = "############/111111111111/000000000000"
ENDS_AT_ROW_2 = "mines: 1\ndoubts: bottom\n1#\n1#\n"


def flat(result):
    return " ".join(str(result).split())


def certain_moves(position):
    layouts = all_layouts(position)
    return {position.geometry.name(square): mine for square, mine in certain_in(position, layouts).items()}


def with_a_row_below(position):
    """The brute-force twin of a doubted bottom edge: one more row, of which nothing is known, and no total."""
    rows = position.lines()
    return board("/".join([*rows, "#" * len(rows[0])]), None, position.rules)


@pytest.mark.parametrize("seed", range(120))
def test_the_certain_moves_are_exactly_those_that_hold_whatever_the_doubts(seed):
    rng = random.Random(seed)
    rules = load_rules(rng.choice([[], [], ["quad"]]))
    drawn = (random_position(rng, rules, width=3, height=4, covered=5) for _ in range(20))
    as_read = next(filter(all_layouts, drawn))
    squares = rng.sample(range(12), rng.randint(0, 2))
    others = rng.sample(["total", "bottom"], rng.randint(0, 2))
    position = as_read.doubting(*as_read.geometry.names(squares), *others)
    weak = as_read.showing(dict.fromkeys(squares, Mark.COVERED))
    if "total" in others:
        weak = replace(weak, total=None)
    if "bottom" in others:
        weak = with_a_row_below(weak)
    covered = set(as_read.geometry.names(as_read.covered))
    wanted = {name: mine for name, mine in certain_moves(weak).items() if name in covered}
    if "bottom" in others and rules.rules:
        wanted = {}

    result = cogsweeper.explain(position)
    assert dict.fromkeys(result.safe, False) | dict.fromkeys(result.mines, True) == wanted
    concluded = {name: name in step.mines for step in result.steps for name in step.safe + step.mines}
    assert concluded == certain_moves(as_read)
    assert cogsweeper.verify(result).problems == []
    for name in covered:
        answer = cogsweeper.why(position, name)
        assert answer.verdict == {True: "mine", False: "safe", None: "undecided"}[wanted.get(name)]
        assert cogsweeper.verify(answer).valid
    hint = cogsweeper.hint(position, 3)
    assert hint.verdict != "safe" or set(hint.squares) <= set(result.safe)


def test_a_conditional_move_stands_apart_with_its_condition():
    result = cogsweeper.explain(board("#1/#1/#_/#_", 1).doubting("total"))
    assert (result.safe, result.conditional[0].safe) == (["A3"], ["A4"])
    assert "If the total of mines is 1, A4 is safe too." in flat(result)
    assert json.loads(result.model_dump_json())["safe"] == ["A3"]


def test_no_headline_drops_the_condition():
    position = board("0#").doubting("A1")
    result = cogsweeper.explain(position)
    assert flat(result).startswith("No square is certainly safe. If A1 shows 0, B1 is safe.")
    assert explanation_view(position, result).title == "No square is certainly safe until the reading is confirmed"
    assert explanation_view(position, result).scene.marks == {"B1": "safe-if"}
    assert story_of(position, result).heading == "If the board was read rightly, B1 is safe"
    assert cogsweeper.why(position, "B1").text == "If A1 shows 0, B1 is safe."
    assert cogsweeper.hint(position, 1).text.startswith("No square is certainly safe, but one can be proven safe if")


def test_a_guess_and_its_odds_say_what_they_assume():
    position = cogsweeper.read_position(ENDS_AT_ROW_2)
    result = cogsweeper.explain(position)
    assert result.guess.assumes == result.odds.assumes == ["bottom"]
    assert result.guess.text.endswith("This guess assumes that the board ends at row 2.")
    with pytest.warns(cogsweeper.DoubtWarning, match="the board ends at row 2"):
        cogsweeper.odds(position)


def test_board_text_holds_doubts_until_they_are_confirmed(tmp_path):
    position = cogsweeper.read_position("mines: 1\nDoubts: a1, BOTTOM\ndoubts: total\n1#\n1#\n")
    assert position.doubts == ("A1", "bottom", "total")
    text = write_position(position)
    assert cogsweeper.read_position(text).doubts == position.doubts
    assert cogsweeper.read_position(text, mines=1, confirm="a1").doubts == ("bottom",)
    assert cogsweeper.read_position(text, crop=True).doubts == ("A1",)
    assert with_confirmed(text, ReadOptions(), ["total", "A1"]) == ENDS_AT_ROW_2
    assert "doubts: bottom total\n" in with_squares(text, ReadOptions(), {"A1": "1"})
    assert "doubts" not in run("convert", "-", "--confirm", "all", stdin=text).out


@pytest.mark.parametrize(
    ("key", "complaint"),
    [("doubts: C9", "off the board"), ("doubts: middle", "cannot be in doubt"), ("doubt: A1", "Did you mean 'doubts'")],
)
def test_a_doubt_that_cannot_be_read_is_refused_with_its_line(key, complaint):
    with pytest.raises(cogsweeper.InputError, match=f"line 2.*{complaint}"):
        cogsweeper.read_position(f"mines: 1\n{key}\n1#\n1#\n")


@pytest.mark.parametrize("target", ["mine", "mbf", "layout", "sheet"])
def test_a_format_that_cannot_hold_doubts_is_not_written(target):
    text = "mines: 1\ndoubts: A1\n1#\n__\n"
    assert run("convert", "-", "--to", target, stdin=text).status == 2
    assert run("convert", "-", "--to", "mine", "--confirm", "A1", stdin=text.replace("_", "1")).status == 0


def test_a_conflict_that_rests_on_a_doubt_never_blames_the_game():
    position = board(WALL.replace("/111", "/511")).doubting("A2")
    for result in (cogsweeper.explain(position), cogsweeper.check(position)):
        assert not result.consistent
        assert {(finding.blame, *finding.assumes) for finding in result.findings} == {("reading", "A2")}
        assert "The board was probably misread, since no layout fits it. Check A2 (read as 5)" in flat(result)
        assert "at fault" not in flat(result)


def test_a_conflict_that_stands_whatever_the_doubts_still_blames_it():
    report = cogsweeper.check(board(WALL.replace("/111", "/511")).doubting("L2"))
    assert "the game is at fault" in report.verdict


def test_a_flag_is_not_called_wrong_on_the_word_of_a_doubt():
    position = board("0F").doubting("A1")
    assert cogsweeper.explain(position).flags.wrong == []
    assert cogsweeper.check(position).findings == []
    assert cogsweeper.check(position).unique is None
    assert cogsweeper.check(position.confirming("A1")).findings[0].kind == "wrong_flag"


def test_verify_rejects_a_step_that_hides_what_it_assumes():
    trace = cogsweeper.explain(board("0#").doubting("A1")).model_dump(mode="json")
    assert not cogsweeper.verify(json.dumps(trace | {"safe": ["B1"]})).valid
    trace["steps"][0]["assumes"] = []
    assert not cogsweeper.verify(json.dumps(trace)).valid


def test_an_unknown_skin_is_owned_up_to_before_any_move():
    position = board(WALL).doubting(*(f"{column}2" for column in "ABCDEFGHIJKL"))
    for result in (cogsweeper.explain(position), cogsweeper.hint(position, 1), cogsweeper.why(position, "A1")):
        assert flat(result).startswith("This skin is not understood")
        assert flat(result).count("This skin") == 1
    assert cogsweeper.explain(board(WALL).doubting("A2")).warning is None


def test_an_impossible_board_in_an_unknown_skin_gets_no_proof():
    position = board(WALL.replace("/111", "/511")).doubting(*(f"{column}2" for column in "ABCDEFGHIJKL"))
    text = flat(cogsweeper.explain(position))
    assert "Type or paste the board" in text
    assert "The 5 at A2" not in text


def test_the_command_that_corrects_a_reading_is_printed_though_no_move_rests_on_the_square(tmp_path):
    image, (left, top, _, _) = screen()
    x, y = left + 32 * 8, top + 32 * 8
    ImageDraw.Draw(image).line((x + 6, y + 6, x + 25, y + 25), "#00a020", 3)
    (tmp_path / "shot.png").write_bytes(file_of(image))
    err = run("explain", tmp_path / "shot.png", "--mines", 11).err
    assert "These may be misread: I9" in err
    assert "cogsweeper convert" in err


def test_the_command_that_corrects_a_reading_is_printed_and_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image, (left, top, _, _) = screen(counter="7")
    (tmp_path / "clear.png").write_bytes(file_of(image))
    assert "convert" not in run("explain", "clear.png").err
    x, y = left + 32 * 2, top + 32 * 6
    ImageDraw.Draw(image).line((x + 6, y + 6, x + 9, y + 25), "#00a020", 3)
    (tmp_path / "my shot.png").write_bytes(file_of(image))
    err = run("explain", "my shot.png", "--mines", 11).err
    assert "These may be misread: C7" in err
    assert run(*shlex.split(err.splitlines()[-1])[1:]).status == 0
    assert (tmp_path / "my shot-read.txt").read_text().startswith("mines: 11\ndoubts: C7")


def test_a_proof_says_that_it_treats_a_doubted_number_as_covered():
    position = cogsweeper.read_position("doubts: B2\n001#\n012#\n01##")
    summary = summary_of(position, cogsweeper.explain(position))
    assert "B2 is in doubt, so the proof treats it as covered at first." in summary.about_steps
