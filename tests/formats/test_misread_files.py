"""Files that were once misread or refused, and others of their kinds."""

import json
import random
import re
from datetime import UTC, datetime

import pytest
from made_up_language import english_in, made_up
from spellings import rawvf, tatham_save
from support import ROOT

from cogsweeper import read_position, review
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.formats import registry
from cogsweeper.formats.read_any import ReadOptions, layout_in, read_boards, read_text
from cogsweeper.formats.writers import write_log, write_position
from cogsweeper.reviewing.games import review_game
from cogsweeper.solver.position_survey import survey

FILES = ROOT / "tests" / "faults" / "formats"
PUZZLE = ["00##", "#0#1", "2#3#", "##3#"]


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


def mines_of(layout):
    return sorted(layout.geometry.names(layout.mines))


def offers(text):
    with pytest.raises(InputError) as caught:
        read_text(text)
    return re.findall("symbols='(.*?)'", str(caught.value))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (text_of("tatham-lost.txt"), ["001F#", "001*#"]),
        ("-1!?\n-11?", ["01*#", "011#"]),
        ("1!?\n11?", ["1*#", "11#"]),
        ("-2*\n-2!", ["02F", "02*"]),
        ("-2!?\n-2!?", ["02F#", "02F#"]),  # With no chord, only one mine can go off.
        ("01!?\n011?", ["01F#", "011#"]),
    ],
)
def test_the_mine_that_went_off_in_tathams_text(text, rows):
    assert read_position(text).lines() == rows


def test_the_mine_that_went_off_is_not_to_be_probed():
    position = read_position(FILES / "tatham-lost.txt")
    assert position.geometry.names(survey(position).certain) == ["D1"]


@pytest.mark.parametrize("dressing", ["{}", "Stuck:\n```\n{}```\n", "```{}```", "\n{}\nThanks!", "Today||||\n||||\n{}"])
def test_a_copied_mosaic(dressing):
    reading = read_text(dressing.format(text_of("tatham-mosaic-copy.txt")))
    assert reading.content == read_position("3x3:2c5c3")
    assert "Mosaic" in reading.notes[0]


def test_other_squares_between_their_own_bars_are_no_mosaic():
    position = read_position("|0||0||0|\n|1||1||1|\n|#||#||#|")
    assert (position.lines(), position.rules.names) == (["000", "111", "###"], [])


def test_undone_deaths_are_told_instead_of_luck():
    summary = review(FILES / "tatham-3-deaths.sav").summary
    assert summary.luck.undone_deaths == 3
    assert summary.luck.text.startswith("3 deaths were undone")
    assert "no guess" not in summary.deciding_text
    assert "踩雷3次" in review(FILES / "tatham-3-deaths.sav", language="zh").summary.luck.text


def test_undone_deaths_survive_conversion_and_follow_the_language():
    saved = read_text(text_of("tatham-3-deaths.sav"))
    reading = read_text(write_log(saved.content, saved.rules), ReadOptions(language=made_up()))
    luck = review_game(reading.content, reading.rules).summary.luck
    assert luck.undone_deaths == 3
    assert english_in(f"{luck.text} {reading.notes[0]}") == []


@pytest.mark.parametrize(
    ("deaths", "live", "undone"), [("D0", 1, None), ("D1", 2, None), ("D1", 1, 1), ("D3", 2, 2), ("Dx", 1, None)]
)
def test_the_death_that_ended_a_game_was_not_undone(deaths, live, undone):
    text = tatham_save("O0,0", "O3,0", live=live) + f"UI      :2:{deaths}\n"
    assert read_text(text).content.header.undone_deaths == undone


@pytest.mark.parametrize("text", [text_of("question-marks.txt"), "?,?,#\n?,1,?\n?,?,?", "?0?■\n??1■\n???■"])
def test_many_question_marks_are_asked_about(text):
    as_blank, as_mark = (read_position(text, symbols=symbols) for symbols in offers(text))
    assert (as_blank.cells[0], as_mark.cells[0]) == (Mark.BLANK, Mark.QUESTION)


@pytest.mark.parametrize("text", ["mines: 1\n??#\n?1?\n???\n", "1 ? #\n1 # #"])
def test_question_marks_that_may_be_ours_are_read_with_a_note(text):
    reading = read_text(text)
    assert Mark.QUESTION in reading.content.cells
    assert "blank=?" in reading.notes[0]
    assert read_text(f"symbols: question=?\n{text}").notes == []


def test_a_zero_beside_a_covered_square_is_asked_about():
    text = "1x..\n12..\n.1.."
    assert any("covered=." in offer for offer in offers(text))


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("inside", ["||{}||", "|| {} ||"])
@pytest.mark.parametrize("fence", ["```{}```", "```\n{}```", "Try this: ```{}``` Good luck", "`{}`"])
def test_backticks_round_spoilers_are_no_squares(gap, inside, fence):
    rows = [(":boom:", ":one:", ":zero:"), (":one:", ":one:", ":zero:")]
    layout = read_text(fence.format("\n".join(gap.join(map(inside.format, row)) for row in rows))).content
    assert layout == read_text(text_of("inline-fence.txt")).content
    assert (layout.geometry.width, layout.geometry.height, mines_of(layout), layout.opened) == (3, 2, ["A1"], set())


@pytest.mark.parametrize("name", ["position.mine", "game.rawvf", "layout.mgb", "game-id.txt"])
def test_any_format_may_stand_in_an_inline_fence(name):
    text = (ROOT / "examples" / "formats" / name).read_text()
    assert read_text(f"```{text.strip()}```").content == read_text(text).content


@pytest.mark.parametrize("rows", [["001##", "012##", "01F##"], ["##F##", "12321", "#F1F#"]])
@pytest.mark.parametrize(("covered", "flag"), ["vT", "vF", "qw", "nk"])
def test_a_writers_own_letters_are_read_or_asked_about(rows, covered, flag):
    text = "\n".join(rows).replace("#", covered).replace("F", flag)
    try:
        position = read_position(text)
    except InputError:
        position = read_position(text, symbols=offers(text)[0])
    assert position.lines() == rows


def test_own_letters():
    assert read_position(FILES / "own-letters.txt").lines() == ["001##", "012##", "01F##"]


@pytest.mark.parametrize(
    "text", [text_of("spaced-rows.txt"), "#1 # #\n# #1 #\n", "#2 1\n* _\n", "# # #\n#1 #2 #1\n1 1 1\n"]
)
def test_spaces_part_squares_that_bear_clues(text):
    rows = [row.split() for row in text.splitlines()]
    assert [row.split() for row in read_position(text).lines()] == rows


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        (text_of("bracket-fragment.txt"), {"left", "right", "bottom"}),
        ("... # # # # # ...\n... 1 1 2 1 1 ...\n... 0 0 0 0 0 ...", {"left", "right"}),
        ("# # # # #\n1 1 2 1 1 \u2026\n0 0 0 0 0", {"right"}),
        ("  \u22ee   \u22ee\n# # # # #\n1 1 2 1 1\n0 0 0 0 0\n...", {"top", "bottom"}),
        ("... #####\n... 11211\n... 00000", {"left"}),
        (".....\n11211\n00000", set()),
        ("... ..\n112 11\n000 00", set()),
    ],
)
def test_dots_round_a_board_crop_it(text, sides):
    position = read_position(text)
    assert (position.lines(), set(position.cropped_sides)) == (["#####", "11211", "00000"], sides)


@pytest.mark.parametrize(
    "text",
    [
        text_of("puzzlink-url.txt"),
        text_of("pzprv3.txt"),
        "Try http://puzzles.example/p.html?mines_edit/4/4/00i0g12g3i3g.",
        "https://puzzles.example/p?mines%2F4%2F4%2F00i0g12g3i3g",
        text_of("pzprv3.txt").replace("pzprv3", "pzprv3.1") + "history:{\n}\n",
    ],
)
def test_a_puzzle_of_puzzlink(text):
    reading = read_text(text)
    assert (reading.content.lines(), reading.content.total) == (PUZZLE, None)
    assert mines_of(layout_in(reading, solve=True)) == ["A4", "B4", "D3", "D4"]


def test_puzzlink_boards_of_any_shape():
    rng = random.Random(4)
    for _ in range(40):
        width, height = rng.randint(1, 30), rng.randint(1, 9)
        rows = ["".join(rng.choices("#1238_", [20, 1, 1, 1, 1, 1], k=width)) for _ in range(height)]
        runs = re.sub("#{1,20}", lambda run: chr(ord("f") + len(run[0])), "".join(rows))
        assert read_position(f"https://puzz.link/p?mines/{width}/{height}/{runs.replace('_', '.')}").lines() == rows
        clues = [" ".join(row).replace("#", ".").replace("_", "-") for row in rows]
        assert read_position("\n".join(["pzprv3", "mines", str(height), str(width), *clues])).lines() == rows


def test_the_players_marks_in_a_pzprv3_file_prove_nothing():
    assert read_position("pzprv3\nmines\n1\n3\n. 1 .\n# . +\n").lines() == ["F1#"]


def test_a_minegauler_layout():
    text = text_of("minegauler.mgb")
    assert mines_of(read_text(text).content) == ["A4", "B4", "D3", "D4"]
    wide = json.dumps({"mine_coords": [[4.0, 1]], "x_size": "5", "y_size": 2, "per_cell": 3}, indent=2)
    assert mines_of(read_text(wide).content) == ["E2"]
    assert "several mines" in read_text(wide).notes[0]
    assert len(read_boards((text * 2).encode(), "a")) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_of("legup.xml"), "XML of a format that is not known"),
        ('<?xml version="1.0"?>\n<board><row>01#</row></board>', "XML of a format that is not known"),
        ('<puzzle name="Minesweeper"><cell value="1"/></puzzle>', "XML of a format that is not known"),
        (text_of("minegauler.mgb").replace("[1, 3]", "[0, 3], [0, 3]"), "3 mines on A4"),
        (text_of("minegauler.mgb").replace("[1, 3]", "[4, 3]"), "off the board"),
        (text_of("minegauler.mgb").replace("[1, 3]", "[-1, 3]"), "off the board"),
        (text_of("minegauler.mgb").replace("[1, 3]", "[true, 3]"), "not a pair"),
        (text_of("minegauler.mgb").replace('"y_size": 4,', ""), 'no "y_size"'),
        (text_of("minegauler.mgb")[:-9], "not valid JSON"),
        ("https://puzz.link/p?nurikabe/4/4/00i0g12g3i3g", "'nurikabe'"),
        ("https://puzz.link/p?mines/4/4/00i0g12", "16 squares, but this address gives 9"),
        ("https://puzz.link/p?mines/4/4/z", "more than the 16 squares"),
        ("https://puzz.link/p?mines/2/1/a1", "'a'"),
        ("pzprv3\nmines\n2\n2\n1 .\n", "line 3: .* 2 rows"),
        ("pzprv3\nmines\n2\n2\n1 .\n.\n", "line 6: this row has 1 square"),
        ("pzprv3\nmines\n1\n2\n1 x\n", "line 5: 'x'"),
        ("|2|| || |\n| ||5|\n| || ||3|", "line 2: row 2 has 2 squares"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_file_that_cannot_be_read_is_told_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_a_refusal_names_the_file(capsys):
    assert main(["explain", str(FILES / "legup.xml")]) == 2
    assert "legup.xml: this is XML" in capsys.readouterr().err


@pytest.mark.parametrize(
    "timestamp",
    [
        *("2021-10-16T16:06:24", "2021-10-16 16:06:24", "2021-10-16T18:06:24+02:00", "2021-10-16T16:06:24.500Z"),
        *("1634400384", "1634400384000000", "16.10.2021.16:06:24:6606", "2021/10/16 16:06:24"),
    ],
)
def test_the_date_of_a_rawvf_replay(timestamp):
    game = read_text(rawvf("lc 0 0", "lr 0 0", header=f"Timestamp: {timestamp}")).content
    assert game.header.played == datetime(2021, 10, 16, 16, 6, 24, tzinfo=UTC)


@pytest.mark.parametrize("timestamp", ["yesterday", "01/02/2021 10:00:00", "0001-01-01T00:00:00+05:00", "9" * 40])
def test_a_date_that_cannot_be_read_costs_only_a_note(timestamp):
    reading = read_text(rawvf("lc 0 0", "lr 0 0", header=f"Timestamp: {timestamp}"))
    assert (reading.content.header.played, len(reading.content.moves)) == (None, 1)
    assert "no date" in reading.notes[0]


def test_a_dark_colour_of_tametsi_has_its_own_name():
    level = (ROOT / "examples" / "levels" / "octagons.puz").read_text()
    level = level.replace("<COLOR>YELLOW</COLOR>", "<COLOR>RED</COLOR><IS_DARK>True</IS_DARK>")
    position = read_position(write_position(read_position(level)))
    assert {"red", "dark red"} < {position.clue(place).name for place in position.clues}


def test_our_own_text_needs_no_other_reader(monkeypatch):
    monkeypatch.delattr(registry, "_other_text_formats")
    assert read_position("mines: 1\n1#\n") == Position.from_rows([[1, Mark.COVERED]], 1)
