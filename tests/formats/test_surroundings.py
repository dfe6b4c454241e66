"""What stands round a board is read, refused or named: never dropped in silence, nor taken for squares."""

import json

import pytest
from spellings import OPENING, log_text

from cogsweeper import limits
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import ReadOptions, read_text

ROWS = ["001#", "012#", "01F#"]
BOARD = "\n".join(ROWS)
SPACED = "\n".join(map(" ".join, ROWS))


def labelled(header, labels):
    return "\n".join([header, *(f"{label} {' '.join(row)}" for label, row in zip(labels.split(), ROWS, strict=True))])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mines: 3\nOOl##\n001##\n0012#", "line 2: 'O'"),
        ("001#\n012#\nOlF#", "line 3: 'O'"),
        ("001##\n012##\nOOl#", "line 3: 'O'"),
        ("001#\n012#\nXXXX", "flag=X"),
        ("001#\n012#\nZZZZ", "'Z' at A3"),
        (labelled("  1 2 3 4", "1 3 4"), "labels"),
    ],
)
def test_the_stranger_is_named(text, words):
    with pytest.raises(InputError) as caught:
        read_text(text)
    assert words in str(caught.value)


@pytest.mark.parametrize("line", ["abc#", "qwer", "OOl#\n", "Help"])
def test_a_skipped_line_that_may_be_a_row_is_named(line):
    for text in (f"{line}\n{BOARD}", f"{BOARD}\n{line[::-1]}"):
        reading = read_text(text)
        assert reading.content.lines() == ROWS
        assert len(reading.notes) == 1 and "was skipped" in reading.notes[0]


@pytest.mark.parametrize("title", ["Game 12", "Stuck, any ideas?", "My board\n====", "Puzzle #3", "2026-03-01"])
def test_a_plain_title_needs_no_note(title):
    for rows in (BOARD, SPACED):
        reading = read_text(f"{title}\n{rows}")
        assert (reading.content.lines(), reading.notes) == (ROWS, [])


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (labelled("  1 2 3 4", "A B C"), "labels"),
        (labelled("  6 7 8 9", "c d e"), "labels"),
        (labelled("  F G H I", "7 8 9"), "named from A1"),
        (labelled("  A B C D", "3 2 1"), "named from A1"),
        (labelled("   1 2 3 4", "1: 2: 3:"), "labels"),
        (labelled("", "7: 8: 9:"), "labels"),
        (labelled("", "A B C"), "labels"),
        (labelled("", "1 2 3") + "\n  1 2 3 4", "labels"),
        ("  0 1 2 3\n0|0 0 1 #\n1|0 1 2 #\n2|0 1 F #", "labels"),
        (f"1 2 3 4\n-------\n{SPACED}", "labels"),
    ],
)
def test_labels_are_set_aside(text, word):
    reading = read_text(text)
    assert reading.content.lines() == ROWS
    assert word in reading.notes[0]


@pytest.mark.parametrize("text", [f"1 2 3 4\n{SPACED}", f"{SPACED}\n1 2 3 4", f"1234\n{BOARD}"])
def test_column_numbers_that_may_be_clues_get_a_note(text):
    reading = read_text(text)
    assert "1234" in reading.content.lines()
    assert "If it is column numbers" in reading.notes[0]


@pytest.mark.parametrize("header", ["1 2 3 4 5 6 7 8 9 10 11", "12345678901"])
def test_column_numbers_that_cannot_be_clues_are_set_aside(header):
    row = (" " if " " in header else "").join("0000000001#")
    assert read_text(f"{header}\n{row}\n{row}").content.lines() == ["0000000001#"] * 2


@pytest.mark.parametrize("rows", [["1##", "2##", "3##"], ["2##", "1##", "0##"], ["1#", "0#"]])
def test_a_bar_between_all_squares_marks_no_label(rows):
    assert read_text("\n".join(map(" | ".join, rows))).content.lines() == rows


@pytest.mark.parametrize(
    "line", ["2 mines", "(2 mines total)", "4x3/2", "4x3, 2 bombs", "Two mines.", "Puzzle 7: 2 mines", "4x3 mines: 2"]
)
def test_a_total_in_words_is_read(line):
    for text in (f"{line}\n{BOARD}", f"{BOARD}\n{line}", f"{line}\n```\n{BOARD}\n```"):
        reading = read_text(text)
        assert (reading.content.lines(), reading.content.total) == (ROWS, 2)
        assert len(reading.notes) == 1 and "a total of 2 mines" in reading.notes[0]
    reading = read_text(f"{line}\n{BOARD}", ReadOptions(mines=3))
    assert (reading.content.total, reading.notes) == (3, [])
    assert read_text(f"{line}\nmines: 3\n{BOARD}").content.total == 3


@pytest.mark.parametrize(
    "line",
    [
        *("2 mines left", "Expert, 99 mines", "Beginner, 10 mines", "9x9/10", "13 mines", "1-2 mines", "2 mines?"),
        *(
            "2 mines next to B3",
            "2 mines\n3 mines",
            "1/2 mines",
            "2.5 mines",
            "The column on the right holds\n  2 mines.",
        ),
    ],
)
def test_a_doubtful_total_is_skipped_with_a_note(line):
    reading = read_text(f"{line}\n{BOARD}")
    assert reading.content.total is None
    assert "was skipped" in reading.notes[0]


@pytest.mark.parametrize("rule", ["|-|-|-|-|", "|:-:|:-:|:-:|:-:|", "| :- | -: | - | --- |", "| - | - | - | - |"])
def test_a_markdown_rule_is_no_row(rule):
    first, *others = (f"|{'|'.join(row)}|" for row in ROWS)
    for lines in ([first, rule, *others], ["|A|B|C|D|", rule, first, *others], [rule, first, *others]):
        reading = read_text("\n".join(lines))
        assert (reading.content.lines(), reading.notes) == (ROWS, [])


def test_dashes_further_down_a_table_are_squares():
    reading = read_text("|?|?|\n|-|-|\n|1|1|\n|-|-|")
    assert reading.content.lines() == ["##", "11", "00"]


@pytest.mark.parametrize(("out", "status", "word"), [("x.json", 2, "not written"), ("x.dat", 0, "board text")])
def test_an_ending_that_is_not_written(out, status, word, tmp_path, capsys):
    (tmp_path / "in").write_text(BOARD)
    assert main(["convert", str(tmp_path / "in"), str(tmp_path / out)]) == status
    assert word in capsys.readouterr().err
    assert (tmp_path / out).exists() == (status == 0)


def test_a_long_log_is_refused_before_its_lines_are_read(monkeypatch):
    text = log_text(OPENING, {"type": "flag", "square": "D1"})
    monkeypatch.setattr(limits, "GAME_EVENTS", 3)
    assert len(read_text(text).content.moves) == 2
    array = json.dumps([*map(json.loads, text.splitlines()), {"type": "nonsense"}])
    for long in (text.replace("flag", "nonsense") + "\n{}\n", array):
        with pytest.raises(InputError, match="limit of 3 lines"):
            read_text(long)
