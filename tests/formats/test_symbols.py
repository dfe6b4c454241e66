"""Other people's symbols, sizes above the rows, arrays, and several boards in a file."""

import random
import re
from itertools import product

import numpy as np
import pytest
from support import cases

from cogsweeper import read_position
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions, layout_in, read_boards, read_text
from cogsweeper.formats.writers import write_layout
from cogsweeper.solver.position_survey import survey

POSITION = ["0001#####", "00023####", "1111#####", "1F223####", "112#2####", "11324####", "1#2#2####"]
LAYOUT = ["001*1", "01221", "01*10"]


def respelt(rows, symbols, gap=""):
    return "\n".join(gap.join(symbols.get(cell, cell) for cell in row) for row in rows)


def offers(text):
    with pytest.raises(InputError) as caught:
        read_text(text)
    return re.findall("symbols='(.*?)'", str(caught.value))


@pytest.mark.parametrize("case", cases("pasted"), ids=lambda case: case["form"])
def test_pasted_boards(case):
    for symbols in (None, case["symbols"]):
        board = read_text(case["text"], ReadOptions(symbols=symbols)).content
        if "layout" in case:
            assert sorted(board.geometry.names(board.mines)) == case["layout"]
        else:
            assert board.geometry.names(s for s, mine in survey(board).certain.items() if not mine) == case["safe"]


@pytest.mark.parametrize("covered", "#?.-xXHU+_*■")
def test_any_usual_symbols_for_a_position(covered):
    for zero, flag, gap in product("0/", "F!P🚩", ("", " ", ",")):
        text = respelt(POSITION, {"#": covered, "0": zero, "F": flag}, gap)
        reading = read_text(text)
        assert reading.content.lines() == POSITION, text
        assert read_text(text, ReadOptions(symbols=reading.symbols)).content == reading.content


@pytest.mark.parametrize("mine", "*xXMB@9💣🌵")
def test_any_usual_symbols_for_a_layout(mine):
    for zero, gap in product("0.", ("", " ", ",")):
        assert layout_in(read_text(respelt(LAYOUT, {"*": mine, "0": zero}, gap))).mines == {3, 12}, (zero, gap)


@pytest.mark.parametrize(
    ("safe", "mine"), ["0*", "01", ".*", ".X", "-X", ".#", "ox", "-M", "FT", ("false", "true"), ("False", "True")]
)
def test_a_bare_map(safe, mine):
    rows = [[mine if cell == "*" else safe for cell in row] for row in LAYOUT]
    for text in ("\n".join(map(" ".join, rows)), str(rows), str(rows).replace("'", "")):
        layout = read_text(text).content
        assert (layout.mines, layout.numbers) == ({3, 12}, {}), text


def test_each_offer_can_be_copied():
    text = respelt(POSITION, {"#": ".", "0": "-"})
    boards = [read_text(text, ReadOptions(symbols=symbols)).content.lines() for symbols in offers(text)]
    assert len(boards) == 2 and POSITION in boards


def test_the_game_is_not_blamed_while_another_likely_reading_fits():
    assert offers("0 1 x\n0 1 x") == ["mine=x", "covered=x"]


def test_a_wrong_number_is_never_explained_away():
    rng = random.Random(3)
    for _ in range(60):
        mines = frozenset(rng.sample(range(36), 5))
        rows = write_layout(Layout(make_grid(6, 6), mines)).split()[2:]
        y, x = rng.choice([(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in "123"])
        rows[y] = rows[y][:x] + str(int(rows[y][x]) + 1) + rows[y][x + 1 :]
        for symbols, gap in (({}, ""), ({"0": "."}, ""), ({"*": "x"}, " "), ({"*": "9"}, " ")):
            layout = read_text(respelt(rows, symbols, gap)).content
            assert (layout.mines, layout.numbers[6 * y + x]) == (mines, int(rows[y][x]))


@pytest.mark.parametrize(
    ("symbols", "text", "rows"),
    [
        ("covered=q flag=w", "01qw\n01qq", ["01#F", "01##"]),
        ("covered=c,d, zero=space", " 1cd\n 1dc", ["01##", "01##"]),
        ("COVERED=x,flag=!", "1X!", ["1#F"]),
        ("covered=0 zero=.", ".10\n.10", ["01#", "01#"]),
        ("covered=9 flag=-2", "0 1 9\n0 1 -2", ["01#", "01F"]),
        (None, "symbols: covered=*\n01*\n01*", ["01#", "01#"]),
    ],
)
def test_given_roles(symbols, text, rows):
    assert read_position(text, symbols=symbols).lines() == rows


@pytest.mark.parametrize(
    ("symbols", "word"), [("x", "gives no symbol a role"), ("coverd=x", "'covered'"), ("mine=x flag=x", "both")]
)
def test_roles_that_make_no_sense(symbols, word):
    with pytest.raises(InputError, match=word):
        read_position("01x", symbols=symbols)


@pytest.mark.parametrize(
    ("heading", "total"),
    [("12", 12), ("9 7", None), ("7 9", None), ("9x7", None), ("7,9,12", 12), ("12 9 7", 12), ("7\n9\n12", 12)],
)
def test_a_size_or_total_above_the_rows(heading, total):
    for gap in ("", " "):
        reading = read_text(f"{heading}\n{respelt(POSITION, {}, gap)}")
        assert (reading.content.lines(), reading.content.total) == (POSITION, total)
        assert "above the rows" in reading.notes[0]


@pytest.mark.parametrize("heading", ["3 3\n010\n000\n000", "2 2\n. *\n. .", "3 3 1\n. * .\n. . .\n. . ."])
def test_a_size_as_wide_as_a_row_of_a_map_is_still_the_size(heading):
    assert read_text(heading).content.mines == {1}


@pytest.mark.parametrize(
    "text",
    [
        "    1   2   3\n  +---+---+---+\n1 | 0 | 1 |   |\n  +---+---+---+\n2 | 0 | 1 | F |\n  +---+---+---+",
        " \u2502123\u2502\n\u2014\u2502\u2014\u2014\u2014\u2502\n1\u2502/1.\u2502\n2\u2502/1F\u2502",
        "\u2554\u2550\u2566\u2550\u2557\n\u2551 0 \u2551 1 \u2551 # \u2551\n\u2551 0 \u2551 1 \u2551 F \u2551",
        "+---+\n|.1#|\n|.1F|\n+---+",
        "   01 02 03\n01  0  1  .\n02  0  1  F",
    ],
)
def test_boards_as_console_games_print_them(text):
    assert read_position(text).lines() == ["01#", "01F"]


@pytest.mark.parametrize("heading", ["9 8", "0001", "111"])
def test_a_short_first_row_is_not_a_size(heading):
    with pytest.raises(InputError, match="line 1"):
        read_text("\n".join([heading, *POSITION]))


@pytest.mark.parametrize(
    "source",
    [
        [[0, 1, "#"], [0, 1, "F"]],
        ((0, 1, None), (0, 1, "F")),
        ["01#", "01F"],
        np.array([[0, 1, 10], [0, 1, 11]]),
        np.array([[0.0, 1, 10], [0, 1, 11]]),
        np.array([list("01#"), list("01F")]),
        "[[ 0  1 10]\n [ 0  1 11]]",
        "array([[0, 1, 10],\n       [0, 1, 11]])",
        "['0', '1', '#']\n['0', '1', 'F']",
        "char b[2][3] = {{'0','1','#'},{'0','1','F'}};",
        "[0][1][ ]\n[0][1][F]",
        '{"grid": [[0, 1, 10], [0, 1, 11]]}',
    ],
    ids=repr,
)
def test_rows_and_arrays(source):
    assert read_position(source).lines() == ["01#", "01F"]


@pytest.mark.parametrize(
    "text",
    [
        "2 3\n*..\n...\n1 4\n...*\n0 0\n",
        "2\n2 3\n*..\n...\n1 4\n...*\n",
        "Field #1:\n*10\n110\n\nField #2:\n001*\n",
        "*10\n110\n\n01*\n011\n",
        "mines: 1\n*10\n110\nmines: 1\n01*\n011\n",
        "```\n*10\n110\n```\nand\n```\n01*\n011\n```\n",
        "[[[1,0,0],[0,0,0]],[[0,0,1],[0,0,0]]]",
        "[[1,0,0],[0,0,0]]\n[[0,0,1],[0,0,0]]\n",
        "3x2:1,1,u80\n3x2:0,0,u20\n",
    ],
)
def test_several_boards(text):
    first, second = (reading.content for reading in read_boards(text.encode(), "a"))
    assert (first.mines, second.mines) == ({0}, {second.geometry.width - 1})


def test_one_board_with_blank_lines_stays_one():
    for text in ("\n\n".join(POSITION), "mines: 12\n" + "\n".join([*POSITION[:3], "", *POSITION[3:]])):
        assert [each.content.lines() for each in read_boards(text.encode(), "a")] == [POSITION]


def test_a_fault_in_a_later_board_names_its_line():
    with pytest.raises(InputError, match="a, line 6: row 2"):
        read_boards(b"*10\n110\n\nNext:\n01*\n01\n011\n", "a")
    with pytest.raises(InputError, match="holds 2 boards"):
        read_text("2 3\n*..\n...\n1 4\n...*\n")
