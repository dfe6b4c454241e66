import json
import random
from dataclasses import replace
from itertools import product

import pytest
from spellings import (
    DRESSINGS,
    ENCODINGS,
    KEYCAPS,
    OPENING,
    SEPARATORS,
    SYMBOLS,
    log_text,
    masked,
    ptt_digits,
    rawvf,
    spelt,
    tatham_save,
)
from support import ROOT, board, cases

from cogsweeper import read_position
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions, layout_in, position_in, read_data, read_text
from cogsweeper.formats.writers import write_layout
from cogsweeper.rulebook.language import built_in_language
from cogsweeper.solver.position_survey import survey
from cogsweeper.terminal.board import board_lines

ROWS = ["001#", "012#", "01F#"]
MINES = {3, 10}


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        read_data(text.encode() if isinstance(text, str) else text, "a.txt", ReadOptions(**options))
    assert str(caught.value).startswith("a.txt")
    return str(caught.value)


def moves_in(text):
    return [f"{move.type} {move.square}" for move in read_text(text).content.moves]


@pytest.mark.parametrize("case", cases("boards"), ids=lambda case: case["form"])
def test_one_position_in_many_spellings(case):
    data = case["text"].encode(case["encoding"])
    if "refused_naming" in case:
        assert case["refused_naming"] in refusal(data)
        return
    position = read_data(data, case["file"], ReadOptions(mines=int(case["args"][1]) if case["args"] else None)).content
    assert position.total == 12
    assert position.geometry.names(s for s, mine in survey(position).certain.items() if not mine) == case["safe"]


@pytest.mark.parametrize("kind", ["classic", "variants", "conflicts", "endgames", "noisy"])
def test_board_text_is_read_as_it_stands(kind):
    for case in cases(kind):
        reading = read_text(case["board"], ReadOptions(rules=case.get("rules", ())))
        assert (reading.content, reading.notes) == (board(case["board"], rules=case.get("rules", ())), [])


@pytest.mark.parametrize("dressing", DRESSINGS)
def test_every_spelling_gives_the_clean_board(dressing):
    rng = random.Random(dressing)
    for rows, symbols, gap in product([ROWS, ["1#10", "#F21", "1121", "001#"]], SYMBOLS, SEPARATORS):
        text = spelt(rows, symbols, gap, dressing).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        assert read_data(text.encode(rng.choice(ENCODINGS)), "a").content.lines() == rows, text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("mines: 2\n~1#\n_?*\n", ["~1#", "_?*"]),
        ("rules: wall\n1,3 # 1,1,2\n# 2 #", ["1,3 # 1,1,2", "# 2 #"]),
        ("rules: wall\n1,1 1,2\n1,1 #", ["1,1 1,2", "1,1 #"]),
        ('rules: wall\n"1,3",#\n#,2', ["1,3 #", "# 2"]),
        ("rules: multiple\n10 # 11\n# # #", ["10 # 11", "# # #"]),
        ("width: 1\n1,3", ["1,3 "]),
        ("width: 1\n1\n1\n#", ["1", "1", "#"]),
        ("10 \n# \n", ["10 ", "# "]),
        ("1#", ["1#"]),
        ("\x1b[94m1\x1b[0m #", ["1#"]),
        ("1\n#\n", ["1", "#"]),
        ("1#\n2#\n3#\n", ["1#", "2#", "3#"]),
        ("1 # #\n2 # #\n", ["1##", "2##"]),
        ("  1#\n 12#\n 1F#", ROWS),
        (",,1,#\n,1,2,#\n,1,F,#", ROWS),
        ("\t\t\n1\t2\t1\n0\t0\t0", ["###", "121", "000"]),
        ("Title,,,,\n,,,,\n,0,0,1,#\n,0,1,2,#\n,0,1,F,#\n,,,,", ROWS),
        ('sep=;\n"0";"0";"1";"#"\n0.0;1.0;2.0;#\n0;1;F;#', ROWS),
        ("|   | A | B |\n|---|---|---|\n| 1 | 1 | # |\n| 2 | 1 | # |", ["1#", "1#"]),
        ("  A B C D\n1 0 0 1 # 1\n2 0 1 2 # 2\n3 0 1 F # 3\n  A B C D", ROWS),
        ("  0 1 2 3\n0 0 0 1 #\n1 0 1 2 #\n2 0 1 F #", ROWS),
        ("Board\n-----\n001#\n012#\n01F#", ROWS),
        ("----\n1111\n????", ["0000", "1111", "####"]),
        ("1x2x1\n11211\n.....", ["1#2#1", "11211", "00000"]),
        ("4x3x2\n001m\n012?\n01Mh\nwritten by a program", ROWS),
        ("001#\n012#\n01F#\nfrom 4x3:0,0,u102", ROWS),
        ("\uff10\uff11\uff03\n\u200b01#", ["01#", "01#"]),
        ("[[0,0,1,10],[0,1,2,12],[0,1,14,10],]", ROWS),
        ("0,0,1,10\n0,1,2,10\n0,1,11,10", ROWS),
        ("board = [['B','1','E'],['B','1','X']]", ["01#", "01*"]),
        ('["001#", "012#", "01F#"]', ROWS),
        ('{"board": "001#\\n012#\\n01F#", "mines": 2}', ROWS),
        ("# MINESWEEPER-BOARD v0.1\n[view]\n1X?\n#@U", ["1*?", "F*#"]),
    ],
)
def test_awkward_positions(text, rows):
    assert read_position(text).lines() == rows


@pytest.mark.parametrize(
    "line", ["MINES = 2", "mines:2", "mines: 2;;;", "mines,2", '"mines: 2",,', "# mines: 2", "mines 2"]
)
def test_the_total_is_found_however_it_is_typed(line):
    assert read_position(f"{line}\n001#\n012#").total == read_position(f"001#\n012#\n{line}").total == 2


def test_our_own_picture_is_read_back():
    position = board("001#/012#/01F#")
    for marks in ({}, {3: "mine", 7: "safe", 11: "guess"}, {2: "lit", 6: "lit", 10: "wrong"}):
        text = "\n".join(
            [*board_lines(position, marks), "", "1. The 1 at B3 touches only one covered square, namely", "   C3."]
        )
        assert read_position(text).lines() == ROWS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1?\n1*", ["mine=*", "flag=*"]),
        ("01#\n0.#", ["covered=."]),
        ("1,#,\n#,#,", ["zero=space"]),
        ("NaN;0;1;\n0;1;2;", ["line 1", "'NaN'"]),
        ("001#  <- is this one safe?\n012#\n01F#", ["line 1", "text beside"]),
        ("0 0 1 #\n0 1 2 #\n0 1 F #   stuck on this row", ["line 3", "text beside"]),
        ("0Z1#\n012#\n01F#", ["line 1", "'Z' at B1"]),
        ("0abc1####\n00123####\n00111####", ["line 1", "'a'"]),
        ("001#\nand another:\n012#", ["line 2", "one board"]),
        ("mine: 2\n01#", ["line 1", "'mines'"]),
        ("rule: pairs\n01#", ["'rules'"]),
        ("mines left: 1\n01#", ["flagged ones included"]),
        ("mines: 2\nmines: 3\n01#", ["line 2", "'2' above"]),
        ("mines: -1\n01#", ["'-1'"]),
        ("  A B C\n1 0 1\n2 0 1 #", ["row"]),
        ("5x3x2\n001H\n012H\n01FH", ["5 columns"]),
        ("4x3x2\n001H\n012H\nwritten by a program", ["3 rows"]),
        ("[[0,1],[0,[1]]]", ["nested too deeply"]),
        ("[[0,1],[0,", ["cut off"]),
        ("[" * 100_000, ["nested too deeply"]),
        ("#" * 2001, ["limit"]),
        ("#\n" * 2001, ["limit"]),
        ("9x9n35#1234", ["seed", "no layout"]),
        ("9x9:r10,u,1f2e", ["no layout"]),
        ("4x3:0,0,u10", ["3 hex digits"]),
        ("4x3:7,0,u102", ["off the board"]),
        ("?b=43&m=20", ["3 digits"]),
        ("?b=43", ["no layout"]),
        ("||:one:||||:cat:||||:boom:||||:zero:||", ["':cat:' at B1"]),
        (b"\x04\x03\x00\x02\x03\x00\x03\x00", ["D1 twice"]),
        (b"\x89PNG\r\n\x1a\n\0\0", ["picture"]),
        (log_text(OPENING)[:-20], ["line 2", "cut off"]),
        (log_text({"type": "flag", "square": "Z9"}), ["line 2", "Z9"]),
        (tatham_save("O0,0", "F2,2")[:-3], ["cut off"]),
        (tatham_save("O0,0", live=3), ["cut off"]),
        (tatham_save("O9,0"), ["not a move"]),
        (rawvf("lc 0 0")[:-4], ["cut off"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_doubt_is_named_and_never_guessed_at(text, words):
    message = refusal(text)
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("text", "dialect", "rows"),
    [
        ("1?\n1*", "tatham", ["1#", "1F"]),
        ("1?\n1*", "cogsweeper", ["1?", "1*"]),
        ("1 x\n1 1", "minesweepr", ["1#", "11"]),
        ("1..\n...", "blank-covered", ["1##", "###"]),
        ("1,#,\n#,#,", "blank-zero", ["1#0", "##0"]),
        ("1,#,\n#,#,", "cogsweeper", ["1#", "##"]),
    ],
)
def test_a_dialect_settles_it(text, dialect, rows):
    assert read_text(text, ReadOptions(dialect=dialect)).content.lines() == rows


@pytest.mark.parametrize("extra", [[], ["--odds"]])
def test_what_explain_prints_is_read_back(extra, tmp_path, capsys):
    for text in [case["board"] for case in cases("classic")[::12] + cases("variants")[:1]] + [
        "mines: 2\n001#\n012#\n01F#"
    ]:
        (tmp_path / "in").write_text(text)
        main(["explain", str(tmp_path / "in"), *extra])
        position = read_position(capsys.readouterr().out)
        if position.is_cropped:
            assert all(any(part in row for row in board(text).lines()) for part in position.lines())
        else:
            assert position.cells == board(text).cells
        assert position.total in (None, board(text).total)


def test_an_impossible_board_is_read_by_its_symbols_all_the_same():
    reading = read_text("..8\n.xx")
    assert reading.content.lines() == ["008", "0##"]
    assert "'.' is a zero" in reading.notes[0]


DISCORD = "\n".join("".join(f"||{KEYCAPS.get(cell, ':boom:')}||" for cell in row) for row in ("001*", "0122", "01*1"))


@pytest.mark.parametrize(
    "content",
    [
        "001*\n0122\n01*1",
        "  1*\n 122\n 1*1\n",
        "..1*\n.122\n.1*1",
        "0 0 1 x\n0 1 2 2\n0 1 x 1",
        '["  1*", " 122", " 1*1"]',
        "...*\n....\n..*.",
        "   *\n    \n  * \n",
        "[[0,0,1,-1],[0,1,2,2],[0,1,-1,1]]",
        f"Today's board, with 2 :boom:\n{DISCORD}",
        bytes.fromhex("04 03 00 02 03 00 02 02"),
        "04 03 00 02 03 00 02 02\n",
        "4x3:0,0,u102",
        "4X3:0,0,M6A4",
        "Try https://puzzles.example/mines.html#4x3:0%2C0%2Cm6a4",
        "?b=43&m=20g",
        "https://boards.example/#/editor?m=20g&b=43",
        "# MINESWEEPER-BOARD v0.1\nrows: 3\ncolumns: 4\n[real]\n001*\n0122\n01*1",
        "Width: 4\nBoard:\n000*\n0000\n00*0\n",
    ],
)
def test_one_layout_in_many_spellings(content):
    layout = read_data(content.encode() if isinstance(content, str) else content, "a.avf").content
    assert isinstance(layout, Layout)
    assert (layout.geometry.width, layout.geometry.height, layout.mines) == (4, 3, MINES)
    assert not layout.numbers or [layout.numbers[square] for square in (0, 2, 6)] == [0, 1, 2]


def test_blank_rows_and_columns_of_a_numbered_grid_are_kept():
    layout = read_text("    \n  11\n  1*\n").content
    assert (layout.geometry.width, layout.geometry.height, layout.mines) == (4, 3, {11})


def test_spaces_between_mines_are_squares():
    assert read_text(" * * ").content.mines == {1, 3}
    rng = random.Random(2)
    for _ in range(300):
        width, height = rng.randint(2, 9), rng.randint(2, 9)
        mines = frozenset(rng.sample(range(width * height), rng.randint(1, 3)))
        rows = write_layout(Layout(make_grid(width, height), mines)).replace("0", " ").split("\n")[1:]
        layout = read_text("\n".join(rows)).content
        assert (layout.geometry.size, layout.mines) == (width * height, mines), rows


def test_bitmaps_of_any_size():
    rng = random.Random(1)
    for width, height in [(1, 1), (3, 3), (9, 9), (9, 12), (30, 16), (45, 31)]:
        size = width * height
        mines = set(rng.sample(range(size), size // 4))
        assert read_text(f"{width}x{height}:0,0,m{masked(mines, size)}").content.mines == mines
        assert read_text(f"?b={width}{height}&m={ptt_digits(mines, size)}").content.mines == mines
    assert read_text(f"?b=3&m={ptt_digits({479}, 480)}").content.geometry.name(479) == "AD16"


@pytest.mark.parametrize(
    "text",
    [
        "4x3:0,0,u102",
        "first: A1\n001*\n0122\n01*1",
        DISCORD[2:].replace("||", "", 1),
        log_text(OPENING),
        rawvf("lc 0 0", "lr 0 0"),
    ],
)
def test_a_layout_or_a_game_gives_what_the_player_sees(text):
    position = read_position(text)
    assert (position.lines(), position.total) == (["001#", "012#", "01##"], 2)


def test_a_layout_with_no_start_gives_no_position():
    with pytest.raises(InputError, match="this is a layout"):
        read_position("?b=43&m=20g")


def test_a_wrong_number_in_a_layout_is_kept():
    assert read_position("first: A1\n001*\n0132\n01*1").lines()[1] == "013#"


def test_files_with_both_views_give_both():
    for text in (
        "[view]\n001U\n012U\n01UU\n[real]\n001*\n0122\n01*1",
        json.dumps([list("BB1M"), list("B12E"), list("B1ME")]),
    ):
        reading = read_text(text)
        assert (reading.content.lines(), layout_in(reading).mines) == (["001#", "012#", "01##"], MINES)


def test_options_reach_the_position():
    options = ReadOptions(mines=3, trust_flags=True, density=0.2)
    for text in ("mines: 2\n01#", log_text(OPENING), "4x3:0,0,u102"):
        position = position_in(read_text(text, options), options)
        assert (position.total, position.trust_flags, position.density) == (3, True, 0.2)
    assert read_text("mines: 2\n01#", ReadOptions(crop=True)).content.is_cropped


def test_rule_files_are_found_beside_the_board_unless_the_disk_is_closed(tmp_path, monkeypatch):
    (tmp_path / "my rules.yaml").write_text("name: mine\nclue: {over: sides}\n")
    for text in ("rules: my rules.yaml, quad\n1#", log_text(rules=["my rules.yaml", "quad"])):
        assert read_text(text, ReadOptions(folder=tmp_path, rules=["quad", "triplet"])).rules.names == [
            "mine",
            "quad",
            "triplet",
        ]
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            assert "no built-in rule" in refusal(text, folder=None)
    assert read_text("rules: my rules.yaml\n1#", ReadOptions(folder=tmp_path)).rules.names == ["mine"]
    assert "no built-in rule" in refusal("1#", folder=None, rules=[str(tmp_path / "my rules.yaml")])
    assert read_position("rules: quad wall\n1#").rules.names == ["quad", "wall"]


@pytest.mark.parametrize(
    ("events", "header", "moves"),
    [
        ("rc 2 2, rr 2 2, lc 1 2, rc 1 2, rr 1 2, lr 3 2", "", ["flag C3"]),
        ("rc 3 0, rr 3 0, lc 2 0, rc 2 0, lr 2 0, rr 2 0", "", ["flag D1", "chord C1"]),
        ("rc 3 0, lc 2 0, lr 2 0, rr 2 0", "", ["flag D1", "chord C1"]),
        ("rc 3 0, rr 3 0, mc 2 0, mr 2 0", "", ["flag D1", "chord C1"]),
        ("rc 3 0, rr 3 0, lc 2 0, lr 2 0", "", ["flag D1"]),
        ("rc 3 0, rr 3 0, lc 2 0, lr 2 0", "SuperClick: On", ["flag D1", "chord C1"]),
        ("lc 3 1, lr 4 1, lc 3 1, lr -1 1, lc 0 0, lr 3 1", "", ["probe D2"]),
        ("rc 3 1, rr 3 1, " * 3 + "lc 3 1, lr 3 1", "", ["flag D2", "unflag D2", "flag D2"]),
        ("rc 3 1, rr 3 1, " * 3 + "lc 3 1, lr 3 1", "Marks: On", ["flag D2", "unflag D2", "probe D2"]),
        ("lc 7 3, lr 7 3", "SquareSize: 32", ["probe D2"]),
    ],
)
def test_mouse_buttons(events, header, moves):
    assert moves_in(rawvf("lc 0 0", "lr 0 0", *events.split(", "), header=header)) == ["probe A1", *moves]


def test_a_flood_stops_at_a_flag():
    assert read_position(rawvf("rc 0 2", "rr 0 2", "lc 0 0", "lr 0 0")).lines()[2] == "F1##"


def test_a_games_own_reports_replace_ours():
    assert read_text(rawvf("lc 3 1", "lr 3 1", "number5 4 2")).content.moves[0].shown == {"D2": 5}


def test_tatham_moves():
    assert moves_in(tatham_save("O0,0", "F3,0;C2,0", "F3,0", "O3,2", live=3)) == [
        "probe A1",
        "flag D1",
        "chord C1",
        "unflag D1",
    ]
    assert moves_in(tatham_save("O0,0", "F3,0", ("RESTART", "0,0,u102"), "O3,1")) == ["probe A1", "probe D2"]
    assert moves_in(tatham_save("O0,0", ("SOLVE", "S"), "O3,1")) == ["probe A1"]


def test_one_game_of_several():
    text = log_text(OPENING) + "\n" + log_text({"type": "flag", "square": "b2"})
    reading = read_text(text, ReadOptions(game=2))
    assert (reading.content.moves[0].square, reading.content.lines) == ("b2", [4, 5])
    assert "2 games" in refusal(text, game=3)


def test_a_board_of_a_million_squares_opens():
    position = read_position("mines: 5\n" + ("0" * 499 + "1" + "#" * 500 + "\n") * 1000)
    assert (position.geometry.size, position["SF1000"].number) == (1_000_000, 1)


@pytest.mark.parametrize("path", sorted((ROOT / "examples" / "formats").iterdir()), ids=lambda path: path.name)
def test_every_example_converts_and_reads_back_the_same(path, tmp_path):
    assert main(["convert", str(path), str(tmp_path / "out")]) == 0
    assert read_data((tmp_path / "out").read_bytes(), "out").content == _comparable(read_data(path.read_bytes(), "in"))


def _comparable(reading):
    """A layout is written with all its numbers and its total."""
    if not isinstance(reading.content, Layout):
        return reading.content
    return replace(reading.content, total=2, numbers=read_text("001*\n0122\n01*1").content.numbers)


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        ("mines: 2\n001#\n012?\n01F#", ["--to", "mine"], b"4x3x2\n001H\n012H\n01FH\n"),
        ("4x3:0,0,m6a4", ["--to", "mbf"], bytes.fromhex("04 03 00 02 03 00 02 02")),
        ("4x3:0,0,m6a4", [], b"mines: 2\nfirst: A1\n001*\n0122\n01*1\n"),
        ("?b=43&m=20g", ["--to", "position", "--first", "a1"], b"mines: 2\n001#\n012#\n01##\n"),
        (rawvf("lc 0 0", "lr 0 0"), ["--to", "mbf"], bytes.fromhex("04 03 00 02 03 00 02 02")),
        ("# 1,3\n~ #", ["--rules", "wall"], b"rules: wall\n# 1,3\n~ #\n"),
    ],
)
def test_convert(text, arguments, expected, tmp_path):
    (tmp_path / "in").write_text(text)
    assert main(["convert", str(tmp_path / "in"), "-o", str(tmp_path / "out"), *arguments]) == 0
    assert (tmp_path / "out").read_bytes() == expected


@pytest.mark.parametrize(
    ("out", "word"), [("a.mine", "--mines"), ("a.mbf", "no layout"), ("a.jsonl", "no moves"), ("a.avf", "not written")]
)
def test_a_refused_conversion_leaves_the_old_file(out, word, tmp_path, capsys):
    (tmp_path / "in").write_text("01#\n01#")
    (tmp_path / out).write_text("old")
    assert main(["convert", str(tmp_path / "in"), str(tmp_path / out), "--force"]) == 2
    assert word in capsys.readouterr().err
    assert (tmp_path / out).read_text() == "old"


def test_a_log_as_jq_prints_it_keeps_its_line_numbers():
    text = log_text(OPENING, {"type": "flag", "square": "D1"})
    spread = "\n".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines())
    game = read_text(spread).content
    assert game == read_text(text).content
    assert game.lines == [number for number, line in enumerate(spread.split("\n"), 1) if line == "{"]


def test_a_fault_in_the_rules_that_a_log_carries_names_the_file():
    variants = [{"name": "a", "clue": {"over": "sides"}}, {"name": "b", "clue": {"over": "corners"}}]
    header = {"type": "game", "width": 2, "height": 2, "mines": 1, "variants": variants}
    with pytest.raises(InputError, match=r"^game\.jsonl, line 1: clue\.over"):
        read_data(json.dumps(header).encode(), "game.jsonl")


def test_a_click_with_a_spoilt_time_is_not_skipped():
    with pytest.raises(InputError, match="is not an event"):
        read_text(rawvf("lc 0 0", "lr 0 0") + "\nO.5 rc (56 8)\n")


def test_an_old_mvf_is_not_called_a_damaged_evf():
    with pytest.raises(InputError, match="Clone before 0\\.97"):
        read_data(bytes([8, 8, 0, 1] * 10), "old.mvf")


@pytest.mark.parametrize("entry", ['"mineCount": 1', '"mines": [[0, 1]]'])
def test_a_total_that_json_gives_in_another_way_is_not_dropped_in_silence(entry):
    assert "was skipped" in read_text(f'{{"board": ["1#", "##"], {entry}}}').notes[-1]


def test_a_readers_notes_are_in_the_language_asked_for():
    text = "3 2 1\n.1x\n.1x\nHow are these 2 mines placed?\n"
    english = read_text(text).notes
    chinese = read_text(text, ReadOptions(language=built_in_language("zh"))).notes
    assert english[0] == "'3 2 1', above the rows, was read as the size and a total of 1 mine."
    assert len(chinese) == len(english) == 2 and "'.'是0" in chinese[1] and "read" not in "".join(chinese)
