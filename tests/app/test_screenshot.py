"""The screenshot panel and the Copy button, in a browser."""

import base64
import io
import re

import pytest
from drawn_screens import ROWS, file_of, screen
from PIL import Image

expect = pytest.importorskip("playwright.sync_api").expect

PASTE = """async (encoded) => {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def paste(page, image):
    page.evaluate(PASTE, base64.b64encode(file_of(image)).decode())


def expect_board(page, rows):
    """Which squares, sides and total are in doubt is the reader's to decide, so the lines above the rows are free."""
    text = "".join(f"{row}\n" for row in rows)
    expect(page.locator("#board-text")).to_have_value(re.compile(rf"^(.*:.*\n)*{re.escape(text)}$"))


@pytest.mark.site
def test_a_pasted_screenshot_is_read_and_its_move_is_copied_as_a_picture(app):
    page = app("#play", permissions=["clipboard-read", "clipboard-write"])
    paste(page, screen(skin="lawn")[0])
    expect_board(page, ROWS)
    expect(page.locator("#result td[data-seen]")).to_have_count(81)
    page.click("#copy-picture")
    expect(page.locator("#toast")).to_contain_text("The picture is copied")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save it too").click()
    picture = Image.open(io.BytesIO(saved.value.path().read_bytes())).convert("RGB")
    lawn = {colour: count for count, colour in picture.getcolors(1 << 24)}.get((0xA2, 0xD1, 0x49), 0)
    assert lawn > 5000


def test_squares_are_corrected_singly_or_with_all_alike_and_that_is_kept(app):
    page = app("#analyse")
    page.set_input_files("#picker", {"name": "a.png", "mimeType": "image/png", "buffer": file_of(screen()[0])})
    page.click("#screenshot summary")
    page.click("#screenshot [data-at='3,0']")
    page.click("#screenshot-symbols [value='?']")
    doubted = [row.replace("F", "?") for row in ROWS]
    expect_board(page, doubted)
    page.uncheck("#screenshot-alike")
    page.click("#screenshot [data-at='3,0']")
    page.keyboard.press("f")
    expect_board(page, [ROWS[0], *doubted[1:]])
    page.reload()
    page.click("#screenshot summary")
    expect(page.locator("#screenshot [data-at='3,0']")).to_have_attribute("aria-label", "D1: flag")
    page.click("#undo-work")
    expect_board(page, doubted)


def test_the_grid_is_dragged_to_a_part_of_the_board(app):
    page = app("#analyse")
    paste(page, screen()[0])
    expect_board(page, ROWS)
    page.click("#screenshot summary")
    page.click("#screenshot-move")
    grid, corner = page.locator("#screenshot .grid").bounding_box(), page.locator("#screenshot .handle").last
    corner.hover()
    page.mouse.down()
    page.mouse.move(grid["x"] + grid["width"] * 6 / 9, grid["y"] + grid["height"] * 4 / 9, steps=3)
    page.mouse.up()
    page.fill("#screenshot-across", "6")
    page.fill("#screenshot-down", "4")
    page.click("#screenshot-read")
    expect_board(page, [row[:6] for row in ROWS[:4]])
    assert {"right", "bottom"} <= set(page.input_value("#board-text").split())


def test_a_picture_with_no_board_leaves_the_board_alone_and_offers_the_grid(app):
    page = app("#analyse")
    before = page.input_value("#board-text")
    paste(page, Image.new("RGB", (300, 200), "teal"))
    expect(page.locator("#screenshot-doubts")).to_contain_text("No Minesweeper board was found")
    expect(page.locator("#screenshot .handle")).to_have_count(2)
    page.click("#screenshot-cancel")
    expect(page.locator("#screenshot")).to_be_hidden()
    assert page.input_value("#board-text") == before
