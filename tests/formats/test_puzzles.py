"""Mosaic, Tametsi and Hexcells files, and board text that stands alone."""

import json

import pytest
from spellings import OPENING, log_text
from support import ROOT, cases

from cogsweeper import explain, read_position, verify
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.formats.editing import with_squares
from cogsweeper.formats.read_any import ReadOptions, layout_in, read_boards, read_text
from cogsweeper.formats.writers import write_layout, write_position
from cogsweeper.puzzles.solvable import check_no_guess
from cogsweeper.solver.position_survey import survey
from cogsweeper.trace.record import record_of

LEVELS = {path.name: path.read_text() for path in (ROOT / "examples" / "levels").iterdir()}
OCTAGONS, HONEYCOMB = LEVELS["octagons.puz"], LEVELS["honeycomb.hexcells"]
SIDES = "name: sides\nclue: {over: sides}\n"


def square_level(hints=""):
    """Two by two, with a mine at B1."""
    nodes = (
        f"<NODE><ID>n{at}</ID><EDGES>{','.join(f'n{other}' for other in range(4) if other != at)}</EDGES>"
        f"<POS>{at % 2 * 10},{at // 2 * 10}</POS><POLY><POINTS>-4,-4,4,-4,4,4,-4,4</POINTS></POLY>"
        f"<has_mine>{at == 1}</has_mine></NODE>"
        for at in range(4)
    )
    return f"<?xml version='1.0' encoding='utf-16'?>\n<PUZZLE><NEW/>{''.join(nodes)}{hints}</PUZZLE>"


def clues_of(position):
    return {clue.name: clue.text for clue in map(position.clue, position.clues)}


@pytest.mark.parametrize("case", cases("mosaic"), ids=lambda case: case["id"][:12])
def test_a_mosaic_has_its_one_solution(case):
    layout = layout_in(read_text(case["id"]))
    assert layout.geometry.names(layout.mines) == case["mines"]
    assert layout.start().total is None
    assert verify(explain(read_position(case["id"]))).valid


def test_a_mosaic_in_an_address_and_a_mines_id_that_looks_like_one():
    assert read_position("https://puzzles.example/mosaic.html#2x2%3A4c").lines() == ["4#", "##"]
    assert read_text("4x3:u102").content.mines == {3, 10}


@pytest.mark.parametrize("case", cases("hexcells"), ids=lambda case: case["level"].split("\n")[1])
def test_what_is_certain_in_hexcells(case):
    position = read_position(case["level"])
    certain = list(survey(position).certain.values())
    assert (certain.count(False), certain.count(True)) == (case["certain_safe"], case["certain_mines"])


def test_hexcells_as_a_forum_shows_it():
    pasted = "Try this:\n\n" + "".join(f"    {line}\n" for line in HONEYCOMB.split("\n") if line)
    assert record_of(read_position(pasted)) == record_of(read_position(HONEYCOMB))
    assert [each.line for each in read_boards(f"{HONEYCOMB}\n{HONEYCOMB}".encode(), "a")] == [1, 40]


def test_tametsi_hints_get_names_that_a_reader_can_find():
    assert {"red", "yellow", "row 3", "line C1-G5"} < clues_of(read_position(OCTAGONS)).keys()


def test_a_tametsi_level_of_plain_squares_is_a_plain_board():
    hints = "<COLUMN_HINT><IDS>n1,n3</IDS><TEXT_LOCATION>10,-9</TEXT_LOCATION></COLUMN_HINT>"
    hints += "<HINT><IDS>n0,n3</IDS><COLOR>#2040FF</COLOR></HINT>"
    text = write_position(read_position(square_level(hints)))
    assert text == "mines: 1\ncolumn clues: . 1\nregion blue: 0 in A1 B2; colour blue\n##\n##\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5x5:2b10b4a2a23b1a12e", "25 squares, but this ID gives 24"),
        (OCTAGONS[:-40], "cut off"),
        (OCTAGONS.replace("<EDGES>1,", "<EDGES>99,"), "'99', which is the ID of no NODE"),
        (OCTAGONS.replace("<ID>1<", "<ID>0<"), "two NODEs"),
        (OCTAGONS.replace("<POS>0,0", "<POS>nan,0"), "POS of NODE '0'"),
        (OCTAGONS.replace(">true<", ">maybe<"), "true or false"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><PUZZLE>&b;</PUZZLE>', "undefined entity"),
        (HONEYCOMB.replace("x+", "z+"), "'z\\+', at character"),
        (HONEYCOMB.replace("x+", "x"), "65 characters"),
        (HONEYCOMB.replace("v1", "v2"), "v1"),
        ("row clues: 1 2 3\n##\n##", "line 1: this gives 3 clues, but the board has 2 rows"),
        ("##\n##\nregion top: 1 in A1 C1", "line 3: C1 is off the board"),
        ("crop: middle\n1#", "line 1: 'middle' is no side"),
        ("1#\n##\n---\nname: odd\nclue: {ovr: sides}", "^line 5: .*'over'"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_broken_puzzle_is_refused_with_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_text(text)


def test_margin_and_region_clues_decide_squares():
    position = read_position("row clues: 1 .\ncolumn clues: . . 0\nregion Left: 2 in A1-A2\n###\n###")
    assert clues_of(position) == {"row 1": "1", "column C": "0", "Left": "2"}
    assert survey(position).certain == {0: True, 1: False, 2: False, 3: True, 5: False}


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_written_as_board_text_is_the_same_level(name):
    layout = layout_in(read_text(LEVELS[name]))
    again = read_text(write_layout(layout), ReadOptions(folder=None)).content
    for squares in (layout.opened, layout.geometry.squares[::2], layout.geometry.squares[1:]):
        record = record_of(layout.showing(squares))
        assert record_of(again.showing(squares)) == record
        assert record_of(read_position(write_position(layout.showing(squares)))) == record
    assert again.opened == layout.opened


def test_a_users_rules_travel_inside_the_board(tmp_path):
    (tmp_path / "sides.yaml").write_text(f"use: [quad]\n{SIDES}")
    rules = [tmp_path / "sides.yaml"]
    text = write_position(read_position("1#\n##", 2, rules))
    assert text == "mines: 2\nrules: quad\n1#\n##\n---\nname: sides\nclue:\n  over: sides\n"
    assert read_position(text, rules=rules).rules.names == ["quad", "sides"]
    boards = read_boards(f"{text}\n{text}".encode(), "a", ReadOptions(folder=None))
    assert [(each.line, each.content.rules.names) for each in boards] == [
        (1, ["quad", "sides"]),
        (10, ["quad", "sides"]),
    ]


def test_a_game_under_a_users_rules_converts_to_a_layout(tmp_path, capsys):
    end = {"type": "end", "result": "unfinished", "mines": ["D1", "C3"]}
    variants = [{"name": "sides", "clue": {"over": "sides"}}]
    (tmp_path / "game").write_text(log_text({**OPENING, "shown": {"A1": 0}}, end, rules=["sides"], variants=variants))
    assert main(["convert", str(tmp_path / "game"), "--to", "layout"]) == 0
    layout = read_text(capsys.readouterr().out).content
    assert (layout.mines, layout.rules.names, layout.numbers[5]) == ({3, 10}, ["sides"], 0)


def test_cut_sides_are_kept():
    position = read_position("1#\n1#").cropped(["top", "left"])
    assert read_position(write_position(position)).cropped_sides == ("left", "top")


def test_an_mbf_file_says_what_it_drops(tmp_path, capsys):
    (tmp_path / "id").write_text("4x3:0,0,m6a4")
    assert main(["convert", str(tmp_path / "id"), str(tmp_path / "a.mbf")]) == 0
    assert "drops the first probe: give it again with --first A1" in capsys.readouterr().err
    assert main(["convert", str(ROOT / "examples/levels/octagons.puz"), str(tmp_path / "b.mbf")]) == 2


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("Help!\nmines: 2\n0 1 #\n0 1 #\n", "Help!\nmines: 2\n0 1 F\n0 1 #\n"),
        (f"01#\n01#\n---\n{SIDES}", f"01F\n01#\n---\n{SIDES}"),
        ("mines: 2\nrules: quad\n.1x\n.1x", "mines: 2\nrules: quad\n01F\n01#\n"),
    ],
)
def test_editing_keeps_the_texts_own_keys_and_adds_none(text, edited):
    assert with_squares(text, ReadOptions(mines=5, rules=["triplet"]), {"C1": "F"}) == edited


@pytest.mark.parametrize("case", cases("hexcells"), ids=lambda case: case["level"].split("\n")[1])
def test_hexcells_is_explained_and_played_with_verified_proofs(case):
    assert verify(explain(read_position(case["level"]))).valid
    assert check_no_guess(layout_in(read_text(case["level"]))).no_guess == case["no_guess"]


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_is_explained_checked_and_replayed(name, capsys):
    path = ROOT / "examples" / "levels" / name
    assert verify(explain(read_position(path))).valid
    assert main(["check", "--no-guess", str(path)]) == 0
    capsys.readouterr()
    assert main(["replay", "--json", str(path)]) == 0
    review = json.loads(capsys.readouterr().out)
    assert (review["result"], {move["verdict"] for move in review["moves"][1:]}) == ("won", {"proven"})


def test_stored_board_text_that_stands_alone_opens_whole():
    layout = read_text((ROOT / "tests/stored/2/level.txt").read_text(), ReadOptions(folder=None)).content
    names, start = layout.geometry.names, layout.start()
    assert (len(layout.mines), start.total, names(layout.opened), layout.rules.names) == (
        7,
        7,
        ["D6"],
        ["hexcells", "tiling"],
    )
    assert clues_of(start) == {"D6": "-3-", "column C": "1", "line A3-E7": "0"}
    assert (layout.kinds[layout.geometry.find("D4")], len(layout.geometry.outlines)) == ("flower", 19)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Region a: 1 IN A2 B2", "region a: 1 in A2 B2"),
        ("region a 1 in A2 - B2", "region a: 1 in A2 B2"),
        ("region Bob's corner: 1 in B2", "region Bob's corner: 1 in B2"),
        ("region Row1: 1 in A1 B1", "row clues: 1 ."),
        ("region a\x1b[2J: 1 in B2", "region a?[2J: 1 in B2"),
        ("row clues 1 .", "row clues: 1 ."),
        ("row clues,.,1", "row clues: . 1"),
        ("column clues: [1, 0]", "column clues: 1 0"),
        ("rules hex", "rules: hex"),
        ("crop top left", "crop: left top"),
        ("mines: 1\ncrop:", "mines: 1"),
    ],
)
def test_a_key_is_read_as_people_type_it(written, read):
    assert write_position(read_position(f"{written}\n1#\n##\n")) == f"{read}\n1#\n##\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("region a: 1 A2 B2", "not a region's clue"),
        ("region: 1 in A2 B2", "needs a name"),
        ("red: 1 in A2 B2", "Did you mean 'region NAME'"),
        ("col clues: 1 1", "Did you mean 'column clues'"),
        ("rows: 1 1", "Did you mean 'row clues'"),
        ("row cleus: 1 .", "Did you mean 'row clues'"),
        ("row 2: 1", "Did you mean 'row clues'"),
        ("minws: 1", "Did you mean 'mines'"),
        ("rulws: hex", "Did you mean 'rules'"),
        ("opend: A1", "Did you mean 'opened'"),
        ("clue: {over: sides}", "belongs in a rule file"),
        ("crop: 1", "no side of a board"),
    ],
)
def test_a_spoilt_key_is_not_taken_for_a_title(line, cause):
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        read_position(f"{line}\n1#\n##\n")


@pytest.mark.parametrize("title", ["Region: Europe", "Rows: 2", "Minutes: 3", "First click: A1", "Rules of thumb"])
def test_a_title_is_not_taken_for_a_key(title):
    assert write_position(read_position(f"{title}\n1#\n##\n")) == "1#\n##\n"


@pytest.mark.parametrize("margin", ["", "    ", "> "])
@pytest.mark.parametrize("start", ["---", "--- # my rules", "---\nformat: 1", "---\n\nwithout: []"])
def test_rules_below_a_board_are_found_however_they_start(start, margin):
    text = "".join(f"{margin}{line}".rstrip() + "\n" for line in f"1#\n##\n{start}\n{SIDES}".splitlines())
    assert read_position(text).rules.clue.over == "sides"


def test_rules_below_a_board_that_start_with_a_misspelt_key_are_refused():
    with pytest.raises(InputError, match="line 4: cleu: unknown key"):
        read_position("1#\n##\n---\ncleu: {over: sides}\n")


def test_many_clues_are_read_in_time_and_too_many_are_refused(monkeypatch):
    rows = ("#" * 500 + "\n") * 500
    assert len(read_position(f"row clues: {'1 ' * 500}\ncolumn clues: {'1 ' * 500}\n{rows}").clues) == 1000
    assert "region no 9000" in clues_of(read_position(square_level("<HINT><IDS>n0</IDS></HINT>" * 9000)))
    with pytest.raises(InputError, match="limit of 64 rule files"):
        read_position("1#\n##\n" + "---\nname: a\n" * 20_000)
    monkeypatch.setattr("cogsweeper.limits.REGION_SQUARES", 7)
    with pytest.raises(InputError, match="line 2: the regions have more than the limit of 7 squares"):
        read_position("region a: 1 in A1-B2\nregion b: 1 in A1-B2\n##\n##\n")


@pytest.mark.parametrize("first", ["Q...o+..x...", "...o+..x...", "....o+..x... x"])
def test_a_spoilt_first_row_of_hexcells_is_not_taken_for_the_heading(first):
    with pytest.raises(InputError, match=r"line 4: .* is not a row of 6 cells"):
        read_text(f"Hexcells level v1\nTitle\nAuthor\n{first}\n......o+....\n")
