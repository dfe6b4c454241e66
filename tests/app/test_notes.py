"""A player's notes on unknowns, in headless Chromium."""

import pytest
from browser_support import analysed, fits_the_window, paste, settle, square

expect = pytest.importorskip("playwright.sync_api").expect
DOUBLE = "mines: 3\nrules: double\nunknowns: second(A1)\nopened: B1\n*2000\n22011\n0001*\n"
LETTERS = "rules: letters\n(F) * ~ (F) # ~ (B) #\n"


def signs(page, kind):
    script = "signs => signs.map((sign) => sign.parentElement.dataset.square + ' ' + sign.dataset.KIND)"
    return page.locator(f"td:visible [data-{kind}]").evaluate_all(script.replace("KIND", kind))


def test_a_square_is_flagged_twice_and_the_assistant_is_not_told(app):
    page = app()
    settle(page)
    page.evaluate(
        "text => import('./static/sections.js').then(({ sections }) => sections.play.start({ text }))", DOUBLE
    )
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    for mines_left in ("2", "1"):
        square(page, "A2").click(button="right")
        expect(page.locator("#mines-left")).to_have_text(mines_left)
    page.reload()
    settle(page)
    assert signs(page, "note") == ["A2 \N{MULTIPLICATION SIGN}2"]
    assert page.locator("#mines-left").text_content() == "1"
    assert page.locator("#squares-left").text_content() == "?"
    assert sent and not any("second(A2)" in body for body in sent)

    # While a click makes a note, it probes nothing.
    page.check("#game [name=noting]")
    square(page, "C1").click()
    expect(square(page, "C1").locator("[data-note]")).to_have_count(1)
    assert square(page, "C1").get_attribute("data-cell") == "#"
    page.uncheck("#game [name=noting]")
    square(page, "A2").click(button="right")
    expect(square(page, "A2").locator("[data-note]")).to_have_count(0)

    square(page, "A1").click()
    expect(page.locator("#game")).to_have_attribute("data-result", "lost")
    assert (signs(page, "note"), signs(page, "badge")) == ([], ["A1 \N{MULTIPLICATION SIGN}2"])


def test_a_letter_is_given_a_number_in_analyse_and_a_wrong_one_changes_nothing(app):
    page = app("#analyse", width=390)
    analysed(page)
    paste(page, LETTERS)
    page.locator('#notes .owner:has-text("F") select').select_option("number(F)=7")
    expect(square(page, "D1").locator("[data-note]")).to_have_count(1)
    square(page, "G1").press("x")
    expect(square(page, "G1").locator("[data-note]")).to_have_count(1)
    page.reload()
    analysed(page)
    assert signs(page, "note") == ["A1 7", "D1 7", "G1 0"]
    assert signs(page, "badge") == ["A1 1", "D1 1", "G1 0"]
    assert "your note: F stands for 7" in square(page, "A1").get_attribute("aria-label")
    assert fits_the_window(page)
