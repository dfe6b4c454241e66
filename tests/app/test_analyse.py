"""The Analyse section in headless Chromium: it loses nothing, and hides no setting."""

import base64
import zlib
from urllib.parse import urlencode

import pytest
from browser_storage import rest
from browser_support import (
    MARKUP,
    analysed,
    deal,
    drop,
    fits_the_window,
    go_to,
    paste,
    probe,
    settle,
    square,
    squares_with,
)
from support import ROOT

from cogsweeper import limits

expect = pytest.importorskip("playwright.sync_api").expect
BOARD = "mines: 2\n#####\n11211\n"
ANSWER = "A1, C1 and E1 are safe"
LOG = (ROOT / "examples" / "lost-game.jsonl").read_text()
L_SHAPES = {name: (ROOT / "examples" / "variants" / name).read_text() for name in ("l-shapes.txt", "l-shapes.yaml")}
UNSOUND = "patterns:\n  - name: hopeful\n    grid: |\n      M S\n      1 -\n"


def rule_text(page):
    return page.input_value("#rule-text textarea")


def rule_files(page):
    return page.locator("#rule-choice option").all_inner_texts()


@pytest.mark.site
def test_a_board_is_pasted_edited_and_read_under_new_rules(app):
    page = app("#analyse")
    headline = page.locator("#result h1")
    expect(headline).to_contain_text("safe")
    page.fill("#board-text", "5x2x2\nHHHHH\n11211")
    expect(headline).to_have_text("A1, C1 and E1 are safe")
    square(page, "A1").click()
    assert "A1" in page.inner_text("#result .cw-step[aria-current]")
    square(page, "A2").press("3")
    expect(headline).to_contain_text("impossible")
    assert "A2" in squares_with(page, "[data-mark=wrong]") and squares_with(page, ":focus") == ["A2"]
    page.check('[name=brush][value="1"]')
    square(page, "A2").click()
    expect(headline).to_have_text("A1, C1 and E1 are safe")
    expect(page.locator("#board-text")).to_have_value("mines: 2\n#####\n11211\n")
    page.click("#rule-text textarea")
    page.keyboard.type("clue: {over: hexx}")
    expect(page.locator("#trouble")).to_contain_text("line 1")
    expect(page.locator("#rule-text .faulty-line")).to_be_visible()
    page.select_option("#rule-starts", label="hex")
    expect(page.locator("#result .cw-board")).to_have_attribute("data-shape", "hex")
    expect(page.locator("#trouble")).to_be_hidden()


def test_why_of_an_undecided_square_on_a_blank_board(app):
    page = app("#analyse", 390, 844)
    page.click("text=Start a blank board")
    page.click("[name=blank]")
    expect(page.locator("#result td")).to_have_count(81)
    square(page, "A1").press("1")
    expect(square(page, "B2")).to_have_attribute("data-figure", "33")
    square(page, "B2").click()
    expect(page.locator("#result .cw-sentence[aria-current]")).to_contain_text("B2 cannot be decided")
    assert fits_the_window(page)


def test_a_dropped_game_is_reviewed_and_its_name_stays_text(app):
    page = app()
    settle(page)
    drop(page, {MARKUP: LOG.encode("utf-16")})
    expect(page.locator("#result .cw-summary")).to_contain_text(MARKUP)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#result .cw-panel h2")).to_contain_text("Move 2:")
    drop(page, {MARKUP: bytes([0, 1, 2])})
    expect(page.locator("#trouble")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_nothing_that_goes_wrong_loses_the_board(app):
    page = app("#analyse")
    text, trouble = page.locator("#board-text"), page.locator("#trouble")
    text.fill(BOARD)
    expect(page.locator("#result h1")).to_have_text(ANSWER)
    place = square(page, "A1").bounding_box()
    drop(page, {"cut-short.avf": bytes([52, 0, 0, 0, 0, 3, 1, 2])})
    expect(trouble).to_contain_text("cut-short.avf")
    assert square(page, "A1").bounding_box() == place, "a notice does not move the board"
    for stray in ("see you at the station", "2024"):
        trouble.get_by_text("Close").click()
        paste(page, stray)
        expect(trouble).to_contain_text("as it was")
    assert text.input_value() == BOARD

    text.fill(f"{BOARD}11")
    expect(trouble).to_contain_text("row")
    page.check('[name=brush][value="3"]')
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + 1.8 * place["height"])
    page.reload()
    expect(text).to_have_value(f"{BOARD}11")
    page.keyboard.press("Control+z")
    expect(text).to_have_value(BOARD)
    page.click("#redo-work")
    expect(text).to_have_value(f"{BOARD}11")


def test_rule_files_are_kept_and_apply_only_to_their_board(app):
    page = app("#analyse")
    about = page.locator("#result .cw-summary")
    drop(page, L_SHAPES)
    expect(about).to_contain_text("l-shapes")
    square(page, "F6").press("f")
    expect(page.locator("#board-text")).to_have_value(L_SHAPES["l-shapes.txt"][:-2] + "F\n")
    paste(page, BOARD)
    expect(about).to_contain_text(ANSWER)
    assert not page.is_checked("#rules-apply") and rule_text(page) == L_SHAPES["l-shapes.yaml"]
    page.fill("#board-text", L_SHAPES["l-shapes.txt"])
    expect(page.locator("#rules-state")).to_have_text("The board names it")

    page.select_option("#rule-starts", label="knight")
    drop(page, {"game.jsonl": LOG})
    expect(about).to_contain_text("Lost")
    assert "knight" not in about.inner_text()
    go_to(page, "play")
    deal(page)
    probe(page, "E5")
    page.click("#study")
    expect(about).to_contain_text("9x9")
    assert rule_files(page) == ["l-shapes.yaml", "my-knight.yaml"] and "knight" in rule_text(page)

    drop(page, {"l-shapes.yaml": UNSOUND})
    expect(page.locator("#rule-trouble")).to_contain_text("unsound")
    assert len(page.inner_text("#rule-trouble").splitlines()) >= 3, "the counter-example keeps its rows"
    assert "l-shapes-2.yaml" in rule_files(page)


def test_settings_belong_to_their_board(app):
    page = app("#analyse")
    headline = page.locator("#result h1")
    page.fill("#board-text", "ooooo\n11211")
    page.fill("[name=symbols]", "covered=o")
    page.fill("#source [name=mines]", "3")
    expect(headline).to_contain_text("impossible")
    square(page, "A1").press("f")
    expect(page.locator("[name=symbols]")).to_have_value("")
    assert page.input_value("#source [name=mines]") == "3" and page.input_value("[name=dialect]") == ""
    page.fill("#board-text", "5x2x2\nHHHHH\n11211")
    expect(headline).to_have_text(ANSWER)
    assert page.input_value("#source [name=mines]") == ""
    page.click("#undo-work")
    expect(page.locator("#source [name=mines]")).to_have_value("3")


def test_the_editor_takes_every_click(app):
    page = app("#analyse")
    page.fill("#board-text", "mines: 20\nrules: torus\n" + "#########\n" * 9)
    expect(page.locator("#result td")).to_have_count(81)
    page.check("[name=brush][value=F]")
    boxes = [square(page, f"{column}{row}").bounding_box() for row in (2, 3) for column in "ABCDE"]
    for box in boxes:
        page.mouse.click(box["x"] + 9, box["y"] + 9, delay=130)
        page.wait_for_timeout(200)
    rows = ["#" * 9, "FFFFF####", "FFFFF####", *["#" * 9] * 6]
    expect(page.locator("#board-text")).to_have_value("\n".join(["mines: 20", "rules: torus", *rows, ""]))


def test_a_link_carries_a_board_as_text_and_within_limits(app):
    page = app("#analyse", permissions=["clipboard-read", "clipboard-write"])
    drop(page, L_SHAPES)
    expect(page.locator("#result .cw-summary")).to_contain_text("l-shapes")
    page.click("#share-board")
    expect(page.locator("#toast")).to_contain_text("copied")
    link = page.evaluate("navigator.clipboard.readText()")

    other = app(link[link.index("#") :])
    expect(other.locator("#result h1")).to_have_text(page.inner_text("#result h1"))
    assert other.url.endswith("#analyse") and other.input_value("#board-text") == L_SHAPES["l-shapes.txt"]
    huge = base64.urlsafe_b64encode(zlib.compress(b"board=" + b"1" * 20 * limits.APP_LINK_BYTES)).decode().rstrip("=")
    for query, words in ((f"z={huge}", "limit"), (link.partition("?")[2][:-30], "cut short")):
        other.evaluate("query => location.hash = `analyse?${query}`", query)
        expect(other.locator("#toast")).to_contain_text(words)
    marked_up = {"board": BOARD, "rules": f"name: '{MARKUP}'\nclue: {{over: king, say: x}}", "name": MARKUP}
    other.evaluate("query => location.hash = `analyse?${query}`", urlencode(marked_up))
    expect(other.locator("#result .cw-summary")).to_contain_text(MARKUP)
    assert other.locator("img[src=x]").count() == 0
    other.click("#undo-work")
    expect(other.locator("#board-text")).to_have_value(L_SHAPES["l-shapes.txt"])


def test_two_tabs_hold_the_same_work(app):
    page = app("#analyse")
    other = page.context.new_page()
    other.goto(page.url)
    analysed(other)
    page.fill("#board-text", BOARD)
    expect(other.locator("#result h1")).to_have_text(ANSWER)


@pytest.mark.site
def test_links_pictures_rule_files_and_reloads_keep_to_what_is_open(app):
    page = app("#analyse", permissions=["clipboard-read", "clipboard-write"])
    headline = page.locator("#result:not([inert]) h1")
    drop(page, {"game.jsonl": LOG})
    expect(headline).to_contain_text("Lost")
    page.fill("#rule-text textarea", "use: [torus]")
    expect(page.locator("#rules-state")).to_have_text("The answer does not use it")
    analysed(page)
    page.click("#result [data-go='-1']")
    move = page.inner_text("#result .cw-panel h2")
    rest(page)
    page.reload()
    expect(page.locator("#result .cw-panel h2")).to_have_text(move)
    assert "torus" not in page.inner_text("#result .cw-summary")

    page.fill("#board-text", "mines: 3\n######\n11####\n######\n")
    expect(page.locator("#result td")).to_have_count(18)
    square(page, "F3").click()
    expect(page.locator("#result .answer")).to_contain_text("F3 cannot be decided")
    with page.expect_response("**/api/screenshot/draw") as drawing:
        page.click("#copy-picture")
    assert "F3" in drawing.value.json()["svg"]
    page.fill("#source [name=mines]", "999")
    expect(headline).to_contain_text("A total of 999 mines is impossible")
    page.fill("#source [name=mines]", "2.5")
    expect(page.locator("#trouble")).to_contain_text("must be a whole number")

    files = {"a.yaml": "use: [torus]\n", "b.yaml": "use: [quad]\n"}
    drop(page, {"board.txt": "rules: a.yaml, b.yaml\n####\n#4##\n####\n####\n", **files})
    expect(page.locator("#result .cw-summary")).to_contain_text("torus · quad")
    about = page.inner_text("#result .cw-summary")
    page.click("#share-board")
    expect(page.locator("#toast")).to_contain_text("link is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    other = app(link[link.index("#") :])
    expect(other.locator("#result .cw-summary")).to_have_text(about, use_inner_text=True)
    assert sorted(rule_files(other)) == sorted(files)
