"""The app for someone who holds a phone and a screenshot, with real touches. Each test is one visit, to save time."""

import pytest
from browser_storage import rest
from browser_support import (
    Fingers,
    analysed,
    deal,
    drop,
    fits_the_window,
    in_view,
    middle_of,
    paste,
    settle,
    square,
    squares_with,
)
from drawn_screens import ROWS, file_of, screen

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True, "is_first_visit": True}
COVERED_CONTROLS = """() => {
    const toast = document.querySelector("#toast");
    const { left, top, right, bottom } = toast.getBoundingClientRect();
    const controls = [...document.querySelectorAll("button, a, input, select, summary")];
    return controls.filter((control) => {
        const box = control.getBoundingClientRect();
        const overlaps = box.left < right && box.right > left && box.top < bottom && box.bottom > top;
        return overlaps && control.checkVisibility({ visibilityProperty: true }) && !toast.contains(control);
    }).map((control) => control.outerHTML);
}"""


def rows_of(page):
    analysed(page)
    return [line for line in page.input_value("#board-text").splitlines() if ":" not in line]


def correct(page, fingers, place, cell):
    fingers.tap(page.locator(f"#screenshot [data-at='{place}']"))
    fingers.tap(page.locator(f"#screenshot-symbols [value='{cell}']"))
    expect(page.locator(f"#screenshot [data-at='{place}']")).to_have_attribute("data-cell", cell)


def two_taps_give_the_move_on_the_picture(page):
    assert all(map(in_view, page.locator("#welcome li").all())) and page.locator("#welcome li").count() == 4
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Open a screenshot").tap()
    choosing.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": file_of(screen()[0])})
    expect(page.locator("#result .photo")).to_be_visible()
    [move] = squares_with(page, "[data-best][data-seen][data-mark=safe]")
    assert page.inner_text("#result .cw-reasons h2") == f"Why {move} is safe"
    assert in_view(square(page, move)) and in_view(page.locator("#result .cw-step > p").first)
    assert page.evaluate("scrollY") == 0 and fits_the_window(page)
    assert page.locator(":is(#brushes, #board-text, #rule-text):visible").count() == 0


def the_digits_in_view_correct_the_reading(page, fingers):
    fingers.tap(page.locator("#study-tools [value=edit]"))
    fingers.tap(page.locator("[name=brush][value='8']"))
    fingers.tap(page.locator("#screenshot summary"))
    expect(page.locator("#brushes")).to_be_hidden()
    assert page.is_checked("[name=brush][value='']")
    fingers.tap(page.locator("#screenshot [data-at='3,0']"))
    assert all(map(in_view, page.locator("#screenshot-symbols button").all()))
    # The flags all look alike, but one that the user has set keeps what they gave it.
    correct(page, fingers, "3,0", "?")
    flags = [(x, y) for y, row in enumerate(ROWS) for x, cell in enumerate(row) if cell == "F"]
    assert all(rows_of(page)[y][x] == "?" for x, y in flags)
    x, y = flags[-1]
    correct(page, fingers, f"{x},{y}", "F")
    assert rows_of(page)[0][3] == "?"


def a_finger_drags_the_grid(page, fingers):
    fingers.tap(page.locator("#screenshot-move"))
    grid, corner = page.locator("#screenshot .grid"), page.locator("#screenshot .handle").last
    before, scrolled = grid.bounding_box(), page.evaluate("scrollY")
    assert corner.bounding_box()["width"] >= 44
    x, y = middle_of(corner)
    fingers.drag((x, y), (x - 60, y - 70))
    assert grid.bounding_box()["height"] == pytest.approx(before["height"] - 70, abs=2)
    x, y = middle_of(grid)
    fingers.drag((x, y), (x, y + 50))
    assert grid.bounding_box()["y"] == pytest.approx(before["y"] + 50, abs=2) and page.evaluate("scrollY") == scrolled


def the_grid_goes_with_its_picture(page):
    paste(page, "mines: 30\n1" + "#" * 9 + "\n" + ("#" * 10 + "\n") * 19)
    expect(page.locator("#result td")).to_have_count(200)
    expect(page.locator("#screenshot")).to_be_hidden()


def a_square_that_is_asked_about_stays_in_view_and_outlasts_a_reload(page, fingers):
    fingers.tap(page.locator("#study-tools [value=text]"))
    fingers.tap(square(page, "E16"))
    expect(page.locator("#result .cw-spoken")).to_contain_text("E16")
    assert in_view(square(page, "E16"))
    rest(page)
    page.reload()
    expect(page.locator("#result .cw-spoken")).to_contain_text("E16")
    expect(page.locator("#welcome")).to_be_hidden()


@pytest.mark.site
def test_a_stuck_player_gets_a_move_and_corrects_the_reading(app):
    page = app(**PHONE)
    fingers = Fingers(page)
    two_taps_give_the_move_on_the_picture(page)
    the_digits_in_view_correct_the_reading(page, fingers)
    a_finger_drags_the_grid(page, fingers)
    the_grid_goes_with_its_picture(page)
    a_square_that_is_asked_about_stays_in_view_and_outlasts_a_reload(page, fingers)


@pytest.mark.site
def test_a_rule_file_that_comes_with_a_screenshot_applies_to_it(app):
    page = app(**PHONE)
    drop(page, {"a.png": file_of(screen()[0]), "mine.yaml": "use: [torus]\n"})
    expect(page.locator("#result .cw-summary")).to_contain_text("torus")
    assert page.locator("#study-tools [value=rules][data-in-use]").count() == 1


@pytest.mark.site
def test_touches_in_a_game_do_what_was_meant(app):
    page = app(**PHONE)
    deal(page)
    fingers = Fingers(page)
    one, other = middle_of(square(page, "C3")), middle_of(square(page, "G7"))
    fingers.press(one)
    fingers.press(one, other)
    page.wait_for_timeout(600)
    fingers.lift()
    fingers.press(middle_of(square(page, "A1")))
    expect(square(page, "A1")).to_have_attribute("data-cell", "F")
    fingers.lift()
    settle(page)
    assert squares_with(page, ':not([data-cell="#"])') == ["A1"], "a pinch does nothing, and a long press only flags"

    page.tap("[name=tool][value=mark]")
    page.tap("#smiley")
    expect(page.locator("#toast")).to_be_visible()
    settle(page)
    assert page.evaluate(COVERED_CONTROLS) == []
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)))")
    assert page.evaluate(COVERED_CONTROLS) == []
    rest(page)
    page.reload()
    expect(page.locator("[name=tool][value=mark]")).to_be_checked()


def test_two_taps_with_a_key_between_them_both_count(app):
    page = app(**PHONE)
    paste(page, "mines: 2\n####\n1221\n")
    switch = page.locator("#study-tools [value=edit]")

    def press_a_key():
        expect(switch).to_have_attribute("aria-pressed", "true")
        page.keyboard.press("Shift")

    Fingers(page).double_tap(switch, between=press_a_key)
    assert switch.get_attribute("aria-pressed") == "false"


def test_a_double_tap_counts_once_and_zooms_nothing(app):
    page = app(**PHONE)
    fingers = Fingers(page)
    saved = []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    deal(page)
    for name in ("A1", "B1", "C1"):
        square(page, name).click(button="right")
    expect(page.locator("#mines-left")).to_have_text("7")
    fingers.double_tap(page.locator("#undo"))
    expect(page.locator("#mines-left")).to_have_text("9")  # This one is pressed quickly on purpose.
    with page.expect_download():
        fingers.double_tap(page.locator("#save"))

    paste(page, "mines: 2\ndoubts: B2 C2 total\n####\n1221\n")
    fingers.double_tap(page.locator("#doubts button").first)
    expect(page.locator("#doubts [value=B2]")).to_have_count(0)
    fingers.double_tap(page.locator("#study-tools [value=text]"))
    expect(page.locator("#board-text")).to_be_visible()
    fingers.double_tap(page.locator("#result h1"))
    assert "doubts: C2 total" in page.input_value("#board-text") and saved == ["cogsweeper-game.jsonl"]
    assert page.evaluate("visualViewport.scale") == 1
    sizes = "fields => fields.map((field) => parseFloat(getComputedStyle(field).fontSize))"
    assert min(page.locator("input, select, textarea").evaluate_all(sizes)) >= 16, "or Safari zooms in on a field"
