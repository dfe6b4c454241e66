"""Boards of any tiling, clues off the squares, and proofs by cases, as a browser shows them."""

import pytest
from browser_support import fits_the_window, settle, square, squares_with
from support import ROOT, board

from cogsweeper import read_position
from cogsweeper.agent.advice import advise
from cogsweeper.board.cells import cell_text
from cogsweeper.formats.read_any import layout_in, read_text
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.page import explanation_page
from cogsweeper.pages.passages import Passage
from cogsweeper.pages.plane import plane_of
from cogsweeper.pages.polygons import bounds, middle
from cogsweeper.trace.steps import Sentence

LEVELS = ROOT / "examples" / "levels"
_START = "async (text) => (await import(new URL('static/sections.js', location))).sections.play.start({ text })"


@pytest.fixture
def explained(visit, tmp_path):
    def shown(source, **options):
        position = read_position(source)
        (tmp_path / "page.html").write_text(explanation_page(position, advise(position)), encoding="utf-8")
        return position, visit((tmp_path / "page.html").as_uri(), **options)

    return shown


@pytest.mark.parametrize("level", ["octagons.puz", "honeycomb.hexcells"])
def test_a_click_inside_an_outline_lands_on_its_square(explained, level):
    position, page = explained(LEVELS / level, width=390)
    assert fits_the_window(page)
    grid = position.geometry
    outlines = {each: plane_of(grid).outline(each) for each in grid.squares}
    first = grid.squares[0]
    box, (left, _, right, _), (x, y) = (
        square(page, grid.name(first)).bounding_box(),
        bounds(outlines[first]),
        middle(outlines[first]),
    )
    pitch = (box["width"] + 2) / (right - left)
    origin = box["x"] + box["width"] / 2 - pitch * x, box["y"] + box["height"] / 2 - pitch * y
    points, names = [], []
    for each, outline in outlines.items():
        for corner in outline:
            points.append(
                [start + pitch * (a + b) / 2 for start, a, b in zip(origin, middle(outline), corner, strict=True)]
            )
            names.append(grid.name(each))
    assert (
        page.evaluate("all => all.map(at => document.elementFromPoint(...at).closest('td')?.dataset.square)", points)
        == names
    )


def test_line_and_colour_clues_show_their_squares(explained):
    position, page = explained(LEVELS / "octagons.puz")
    for place in position.posted:
        clue = page.locator(f'[data-place="{position.geometry.name(place)}"]')
        assert clue.locator("b").inner_text() == position.clue(place).text
        clue.hover()
        assert page.get_attribute("[data-box]", "data-box").split() == position.geometry.names(
            position.clue(place).looks_at
        )
    assert len(squares_with(page, "[data-hue]")) == 7
    square(page, "A1").focus()
    for key, name in (("ArrowDown", "A3"), ("ArrowUp", "A1"), ("ArrowRight", "C1")):
        page.keyboard.press(key)
        assert squares_with(page, ":focus") == [name]


def test_margin_clues_line_up_and_light_up(explained):
    _, page = explained("row clues: . 0\ncolumn clues: . 1 .\n#1 # #\n# # #")
    row, column = (page.locator(f'[data-place="{name}"]').bounding_box() for name in ("row 2", "column B"))
    box = square(page, "B2").bounding_box()
    assert (row["y"], column["x"]) == pytest.approx((box["y"], box["x"]), abs=1)
    assert square(page, "A1").locator("b").inner_text() == "1"
    page.keyboard.press("ArrowDown")
    assert page.get_attribute(".cw-region[data-lit=clue]", "data-place") == "row 2"


def test_squares_that_keep_to_no_columns_bear_their_names():
    squares = {"A1": (0, 0, 3), "B1": (3, 0, 1), "A2": (0, 3, 1), "B2": (1, 3, 1)}
    lines = (
        f"    {name}: {{touches: [], outline: {[[x, y], [x + side, y], [x + side, y + side], [x, y + side]]}}}"
        for name, (x, y, side) in squares.items()
    )
    position = read_position("##\n##\n---\nboard:\n  squares:\n" + "\n".join(lines))
    assert drawing_of(position).scene.column_labels == {}
    assert list(drawing_of(board("##/##")).scene.column_labels) == ["A", "B"]


def test_cases_are_indented_under_their_supposition():
    told = [("suppose", 1), ("fact", 1), ("suppose", 2), ("contradiction", 2), ("suppose", 2), ("fact", 2), ("fact", 0)]
    sentences = [Sentence(text="", role=role, depth=depth) for role, depth in told]
    runs = Passage("1", "", "", sentences=sentences).paragraphs
    assert [(depth, len(run)) for depth, run in runs] == [(0, 2), (1, 2), (1, 2), (0, 1)]


@pytest.mark.parametrize("level", ["octagons.puz", "honeycomb.hexcells"])
def test_a_level_is_played_by_clicks_in_the_app(app, level):
    from playwright.sync_api import expect

    text = (LEVELS / level).read_text()
    layout, page = layout_in(read_text(text)), app("#play")
    settle(page)
    page.evaluate(_START, text)
    name = layout.geometry.name
    for mine in layout.mines & layout.kinds.keys():
        square(page, name(mine)).click(button="right")
        expect(square(page, name(mine)).locator("b")).to_have_text(layout.showing([mine]).clue(mine).text)
    for safe in sorted(set(layout.geometry.squares) - layout.mines)[:3]:
        settle(page)
        if square(page, name(safe)).get_attribute("data-cell") == "#":
            square(page, name(safe)).click()
        expect(square(page, name(safe))).to_have_attribute("data-cell", cell_text(layout.cell(safe)))
    assert squares_with(page, "[data-cell='*']") == []
