"""A board that may have been misread, in a browser. Its doubts are typed, so no test rests on the picture reader's."""

import re

import pytest
from browser_support import analysed, drop, fits_the_window, in_view, square, squares_with
from drawn_screens import ROWS, file_of, screen
from support import ROOT

import cogsweeper

expect = pytest.importorskip("playwright.sync_api").expect
ROWS_TYPED = "########\n########\n11212###\n00001###\n01111###\n01######\n"
DOUBTED = f"mines: 9\ndoubts: C3 right total\n{ROWS_TYPED}"
CERTAIN = "C2, D6 and E6 are safe"
CONDITIONAL = "If C3 shows 2, B2 and D2 are mines, and A2 and E2 are safe too."
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def with_doubted_board(app, **options):
    page = app("#analyse", **options)
    page.fill("#board-text", DOUBTED)
    expect(page.locator("#result:not([inert]) h1")).to_have_text(CERTAIN)
    return page


def words_of_copied_picture(page):
    with page.expect_response("**/api/screenshot/draw") as drawing:
        page.click("#copy-picture")
    expect(page.locator("#toast")).to_contain_text("The picture is copied")
    return " ".join(re.findall(r"<text[^>]*>([^<]*)", drawing.value.json()["svg"]))


def test_the_headline_and_the_picture_keep_conditional_moves_apart(app):
    page = with_doubted_board(app, permissions=CLIPBOARD)
    expect(page.locator("#result .cw-notice").first).to_have_text(CONDITIONAL)
    assert squares_with(page, "[data-mark=safe]") == ["C2", "D6", "E6"]
    assert squares_with(page, "[data-mark=safe-if]") == ["A2", "E2"]
    assert squares_with(page, "[data-mark=mine-if]") == ["B2", "D2"]
    assert squares_with(page, "[data-doubted]") == ["C3"]
    words = words_of_copied_picture(page)
    assert words.startswith("D6 is safe") and CONDITIONAL in words

    square(page, "A2").click()
    assert "A2" not in squares_with(page, "[data-mark=safe]")
    words = words_of_copied_picture(page)
    assert words.startswith("If the board was read rightly") and "This assumes that C3 shows 2." in words


def test_the_whole_key_is_in_view_on_a_phone(app):
    page = with_doubted_board(app, width=390, height=720)
    page.locator("#result .cw-legend").scroll_into_view_if_needed()
    signs = page.locator("#result .cw-legend li:visible").all()
    assert len(signs) == 7 and all(map(in_view, signs)) and fits_the_window(page)


def test_doubts_are_confirmed_in_quick_succession_and_undo_brings_one_back(app):
    page = with_doubted_board(app)
    page.evaluate("for (const name of ['total', 'C3']) document.querySelector(`#doubts [value=${name}]`).click()")
    expect(page.locator("#board-text")).to_have_value(f"mines: 9\ndoubts: right\n{ROWS_TYPED}")
    expect(page.locator("#result h1")).to_have_text("5 squares are safe")
    page.get_by_role("button", name="The board ends at column H").click()
    expect(page.locator("#doubts")).to_be_hidden()
    assert page.input_value("#board-text") == f"mines: 9\n{ROWS_TYPED}"
    page.click("#undo-work")
    expect(page.locator("#doubts button")).to_have_count(1)


def test_the_doubts_of_an_explanation_in_json_can_be_confirmed(app):
    page = app("#analyse")
    drop(page, {"trace.json": cogsweeper.explain(cogsweeper.read_position(DOUBTED)).model_dump_json()})
    page.get_by_role("button", name="All 3 are right").click()
    expect(page.locator("#board-text")).to_have_value(f"mines: 9\n{ROWS_TYPED}")


def test_confirming_a_square_of_a_cropped_board_leaves_its_total_in_doubt(app):
    page = app("#analyse")
    page.fill("#board-text", f"crop: right\n{DOUBTED}")
    page.get_by_role("button", name="C3 shows 2").click()
    expect(page.locator("#board-text")).to_have_value(f"crop: right\nmines: 9\ndoubts: right total\n{ROWS_TYPED}")


def test_a_link_keeps_the_doubts(app):
    page = with_doubted_board(app, permissions=CLIPBOARD)
    page.click("#share-board")
    expect(page.locator("#toast")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")
    other = app(link[link.index("#") :])
    expect(other.locator("#result h1")).to_have_text(CERTAIN)
    assert other.input_value("#board-text") == DOUBTED


def test_a_screenshot_with_no_counter_offers_no_mine_as_safe(app):
    page = app("#analyse")
    page.set_input_files("#picker", ROOT / "tests" / "faults" / "doubt" / "no-counter.png")
    expect(page.locator("#result td[data-square]")).to_have_count(81)
    safe = squares_with(page, "[data-mark=safe]")
    assert safe and not {"E1", "H1"} & set(safe)


def move_grid(page, columns, rows):
    """Take the grid's top left corner in by whole squares, or out."""
    page.click("#screenshot-move")
    across, down = (int(page.input_value(f"#screenshot-{side}")) for side in ("across", "down"))
    grid = page.locator("#screenshot .grid").bounding_box()
    page.locator("#screenshot .handle").first.hover()
    page.mouse.down()
    page.mouse.move(grid["x"] + grid["width"] * columns / across, grid["y"] + grid["height"] * rows / down, steps=3)
    page.mouse.up()
    page.fill("#screenshot-across", str(across - columns))
    page.fill("#screenshot-down", str(down - rows))
    page.click("#screenshot-read")
    expect(page.locator("#screenshot [data-at]")).to_have_count((across - columns) * (down - rows))
    analysed(page)
    return page.input_value("#board-text").splitlines()


def test_moving_the_grid_keeps_the_corrections_made_by_hand(app):
    page = app("#analyse")
    page.set_input_files("#picker", {"name": "a.png", "mimeType": "image/png", "buffer": file_of(screen()[0])})
    page.click("#screenshot summary")
    page.uncheck("#screenshot-alike")
    for place, cell in (("0,4", "?"), ("3,5", "#")):
        page.click(f"#screenshot [data-at='{place}']")
        page.click(f"#screenshot-symbols [value='{cell}']")
    page.check("#screenshot-cut [value=bottom]")
    page.focus("#board-text")
    page.locator("#board-text").evaluate(r"box => box.setSelectionRange(0, box.value.match(/^(mines.*\n)?/)[0].length)")
    page.keyboard.insert_text("mines: 13\n")
    analysed(page)
    corrected = [*ROWS[:4], "?2112####", "##1#2####", *ROWS[6:]]

    assert move_grid(page, 2, 1)[-8:] == [row[2:] for row in corrected[1:]]
    # The correction that lay outside the smaller grid comes back too.
    page.reload()
    page.click("#screenshot summary")
    lines = move_grid(page, -2, -1)
    assert lines[-9:] == corrected and "mines: 13" in lines
    expect(page.locator("#screenshot-cut [value=bottom]")).to_be_checked()
