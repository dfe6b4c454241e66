"""No file may crash a reader. FUZZ_EXAMPLES=20000 makes these a long, random run."""

import json
import os
import re
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from spellings import DRESSINGS, OPENING, SEPARATORS, SYMBOLS, log_text, rawvf, spelt, tatham_save
from support import ROOT

from cogsweeper import read_position
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import (
    ReadOptions,
    layout_in,
    position_in,
    read_boards,
    read_data,
    read_text,
)
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.formats.writers import write_layout, write_position
from cogsweeper.game.log import GameLog
from cogsweeper.reviewing.games import review_game

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
fuzz = settings(
    max_examples=LONG_RUN or 40,
    derandomize=not LONG_RUN,
    deadline=None,
    database=None,
    phases=list(Phase) if LONG_RUN else [Phase.generate],
    suppress_health_check=list(HealthCheck),
)

SEEDS = {
    **{path.name: path.read_text() for path in (ROOT / "examples" / "formats").iterdir() if path.suffix != ".mbf"},
    **{path.name: path.read_text() for path in (ROOT / "examples" / "levels").iterdir()},
    **{path.name: path.read_text() for path in (ROOT / "tests" / "faults" / "formats").iterdir()},
    **{name: (ROOT / "tests" / "stored" / "3" / name).read_text() for name in ("doubts.txt", "unknowns-layout.txt")},
    "margins": "row clues: 1 .\nregion red: 1 in A1-B1; at 1 2; colour red\n#2 1\n* _\n",
    "own rules": "crop: top\n1#\n##\n---\nname: a\nclue: {over: sides}\n",
    "several": "2\n2 3\n*..\n...\n1 4\n...*\n0 0\n",
    "picture": "Stuck?\n```\n   A B C\n1 | 0 1 #\n2 | [1] 2 S\n```\n",
    "variant": "mines: 3\nrules: wall, quad\n1,3 # ~\n_ ? *\n",
    "spreadsheet": 'mines;2;;\n;;;\n"0";;1;\n;1;2;\n',
    "exercism": "  1*\n 122\n 1*1\n",
    "address": "https://boards.example/?b=43&m=20g",
    "hex dump": "04 03 00 02 03 00 02 02",
    "both blocks": "mines: 1\n[real]\n1*\n11\n[view]\n1U\nUU\n",
    "object": '{"board": ["01#", "01#"], "mines": 1, "rules": ["hex"]}',
    "trace": '{"position": {"rows": ["01#", "01#"], "mines": 1, "crop": false, "variants": []}}',
    "restart": tatham_save("O0,0", "F3,0;C2,0", ("RESTART", "0,0,u102"), ("SOLVE", "S")),
    "reports": rawvf(
        "lc 3 1",
        "lr 3 1",
        "number2 4 2",
        "lc 3 0",
        "lr 3 0",
        "blast 4 1",
        header="SquareSize: 16\nTimestamp: 2021-10-16T16:06:24",
    ),
    "log": log_text(
        OPENING | {"time": 0.5},
        {"type": "flag", "square": "D2", "time": 2},
        {"type": "chord", "square": "C1", "time": 9, "shown": {"D1": "*"}},
        {"type": "end", "result": "lost", "mines": ["D1", "C3"]},
    ),
}
PIECES = [
    *"0123489#F?_*~.-xXHMUE@ \t\n\n,;:|\"'[](){}`>=&\\/\u2b1c\U0001f4a3\u20e3\u00b2\u0663\u0130\u2028\ud800",
    *("", "10", "-1", "1e999", "99999999999", "9" * 5000, "```", "||", "A1", "D3", "null", "true", "[view]", "[real]"),
    *("mines: ", "rules: ", "first: ", "opened: ", "width: 1\n", "Board:", "A B", ":boom:", "liar", '"#"'),
    *(" .. ", "!", "|2|", "pzprv3\n", '"mine_coords"'),
    *("x+", "On", "|c", "<NODE>", "</NODE>", ":apart", "nan", "\n---\n", "crop: left\n", "symbols: mine=1\n"),
]
edits = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 1, 1, 2, 5, 40, 999]), st.sampled_from(PIECES)), max_size=4
)
options = st.builds(
    ReadOptions,
    mines=st.sampled_from([None, None, 0, 3, 99]),
    rules=st.sampled_from([(), (), (), ("liar",), ("torus",)]),
    dialect=st.sampled_from([None] * 30 + list(DIALECTS)),
    symbols=st.sampled_from([None] * 9 + ["covered=1", "zero=space mine=x", "number=#"]),
    crop=st.sampled_from([False] * 5 + [True]),
    folder=st.none(),
)


def use(read, options):
    """Everything that a command would do with a file, up to a clear refusal."""
    try:
        reading = read()
    except InputError as error:
        assert error.cause and len(str(error)) < 600
        return
    with suppress(InputError):
        assert position_in(reading, options).cells
    with suppress(InputError):
        if isinstance(reading.content, GameLog) and reading.content.header.width * reading.content.header.height < 200:
            assert len(review_game(reading.content, reading.rules).moves) <= len(reading.content.moves)
    with suppress(InputError):
        if (layout := layout_in(reading)) and layout.geometry.size < 200:
            assert write_layout(layout).count("*") == len(layout.mines)


@pytest.mark.parametrize("seed", sorted(SEEDS))
@fuzz
@given(edits=edits, options=options)
def test_damaged_files(seed, edits, options):
    text = SEEDS[seed]
    for place, removed, added in edits:
        at = int(place * len(text))
        text = text[:at] + added + text[at + removed :]
    use(lambda: read_boards(text.encode(errors="replace"), "a", options)[-1], options)


@fuzz
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(), options)
def test_any_text(text, options):
    use(lambda: read_text(text, options), options)


@fuzz
@given(st.binary(max_size=20) | st.lists(st.integers(0, 4), max_size=12).map(bytes), st.sampled_from(["a", "a.mbf"]))
def test_any_bytes(data, name):
    use(lambda: read_data(data, name), ReadOptions())


keys = st.sampled_from(["board", "rows", "mines", "rules", "position", "graph", "type", "square", "shown"])
values = st.none() | st.integers(-1, 17) | st.floats() | st.sampled_from(["game", "1", "#", "M", "01#", "", "A1"])


@fuzz
@given(
    st.recursive(values, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)), options
)
def test_any_json(content, options):
    use(lambda: read_text(json.dumps(content), options), options)


def grids(cells, smallest=1):
    def rows(width):
        return st.lists(st.lists(st.sampled_from(cells), min_size=width, max_size=width), min_size=smallest, max_size=7)

    return st.integers(smallest, 6).flatmap(rows)


@fuzz
@given(grids([*Mark, 0, 1, 2, 3, 4, 10, 11, -1, (1, 3)]), st.none() | st.integers(0, 9))
def test_what_we_write_is_read_back(rows, total):
    position = Position.from_rows(rows, total)
    assert read_position(write_position(position)) == position


@fuzz
@given(grids("0011223##F", 3), *(st.sampled_from(list(each)) for each in (SYMBOLS, SEPARATORS, DRESSINGS)))
def test_no_spelling_is_misread(rows, symbols, gap, dressing):
    rows[-1][-1], rows[-2][-1], rows[-1][0] = "0", "#", "1"
    rows = ["".join(row) for row in rows]
    text = spelt(rows, symbols, gap, dressing)
    try:
        position = read_position(text)
    except InputError as question:  # Most of these boards are impossible, so another reading may fit better.
        position = read_position(text, symbols=re.findall("symbols='(.*?)'", str(question))[0])
    assert position.lines() == rows


@pytest.mark.parametrize(
    "text",
    ["mines: 1{}x", "region a: 1 in A1{}B1; x", "row clues: 1{}1 1", "{}\n\nOops"],
)
@pytest.mark.parametrize("piece", [" ", "1x", "- ", ".. ", "|1|"])
def test_a_long_run_does_not_stall_a_pattern(text, piece):
    began = time.process_time()
    use(lambda: read_text(text.format(piece * (90_000 // len(piece))) + "\n1#\n##\n"), ReadOptions())
    assert time.process_time() - began < 3
