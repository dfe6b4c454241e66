"""The Play section in headless Chromium, used as a player would use it."""

import json

import pytest
from browser_fixtures import serving
from browser_storage import second_tab
from browser_support import (
    Fingers,
    analysed,
    cells,
    deal,
    drop,
    fits_the_window,
    in_view,
    probe,
    settle,
    square,
    squares_with,
)
from support import board

from cogsweeper.agent.advice import advise

expect = pytest.importorskip("playwright.sync_api").expect
ENGINES = ("zero", "binary", "set", "complete")
SEED = "39"
"""From H8 on an intermediate board, each engine finds something that the one before it does not."""


def flip(page, switch):
    page.click(f"#switches [name={switch}]")
    settle(page)


def position_on(page, width, total):
    cells = "".join(page.locator("#game td").evaluate_all("all => all.map(cell => cell.dataset.cell)"))
    return board("/".join(cells[start : start + width] for start in range(0, len(cells), width)), total)


@pytest.mark.site
def test_the_green_square_wins_a_game_by_keyboard(app):
    page = app()
    deal(page, ticked=["[name=no_guess]"])
    for arrow, name in (("Right", "B1"), ("Down", "B2"), ("Left", "A2"), ("Left", "A2"), ("Up", "A1")):
        page.keyboard.press(f"Arrow{arrow}")
        assert squares_with(page, ":focus") == [name]
    while page.get_attribute("#game", "data-result") == "unfinished":
        [best] = squares_with(page, "[data-best]")
        page.keyboard.press("g")
        page.keyboard.press("Enter")
        expect(square(page, best)).not_to_have_attribute("data-cell", "#")
        settle(page)
    expect(page.locator("#status")).to_contain_text("Cleared")
    expect(page.locator("#squares-left")).to_have_text("0")
    expect(page.locator(".shades")).to_be_visible()
    with page.expect_download() as saving:
        page.keyboard.press("s")
    assert json.loads(saving.value.path().read_text().splitlines()[-1])["result"] == "won"
    page.click("#study")
    expect(page.locator("#result h1")).to_contain_text("Won")


def test_each_switch_has_its_effect(app):
    page = app()
    deal(page, "intermediate", SEED, unticked=["[name=flood]"])
    for switch in (*ENGINES, "odds", "recommend"):
        flip(page, switch)
    probe(page, "H8")
    assert squares_with(page, ":is([data-mark], [data-best], [data-figure])") == []
    flip(page, "zero")
    assert len(squares_with(page, "[data-mark=safe]")) == 8
    flip(page, "autoplay")
    assert squares_with(page, "[data-mark]") == [] and int(page.inner_text("#squares-left")) < 216 - 9
    flip(page, "autoplay")
    position, marked = position_on(page, 16, 40), set()
    for count, engine in enumerate(ENGINES[1:], 2):
        flip(page, engine)
        steps = advise(position, frozenset(ENGINES[:count]))
        assert marked < (marked := set(squares_with(page, "[data-mark]"))) == {*steps.safe, *steps.mines}
    flip(page, "odds")
    assert squares_with(page, "[data-figure]")
    flip(page, "recommend")
    assert len(squares_with(page, "[data-best][data-mark=safe]")) == 1
    flip(page, "assistant")
    assert squares_with(page, ":is([data-mark], [data-best], [data-figure])") == []


def test_hints_and_why(app):
    page = app()
    deal(page, "intermediate", SEED)
    probe(page, "H8")
    flip(page, "assistant")
    for grade, lit in enumerate((False, True, True), 1):
        page.keyboard.press("h")
        expect(page.locator("#answer-heading")).to_have_text(f"Hint {grade} of 3")
        assert bool(squares_with(page, "[data-named]")) == lit
        assert (page.locator("#answer [data-safe]").count() > 0) == (grade == 3)
    explanation = advise(position_on(page, 16, 40))
    step = next(step for step in explanation.steps if step.shared)
    name = (step.safe + step.mines)[0]
    square(page, name).click(modifiers=["Shift"])
    expect(page.locator("#answer-heading")).to_have_text(f"Why {name}?")
    for _ in range(page.locator("#answer .cw-sentence:visible").count() - 1):
        page.keyboard.press(".")
    assert set(squares_with(page, "[data-lit=clue]")) <= set(step.clues)
    assert set(squares_with(page, "[data-lit]")) >= {*step.clues, *step.shared}
    assert page.locator("#game [data-box]").count() > 0
    assert name in squares_with(page, "[data-mark]")
    square(page, "P16").press("w")
    expect(page.locator("#answer")).to_contain_text("P16 cannot be decided")


def test_flags_question_marks_chords_undo_and_reload(app):
    page = app()
    deal(page, "intermediate", SEED)
    probe(page, "H8")
    position = position_on(page, 16, 40)
    mines = set(advise(position).mines)
    around = {clue.name: {each.name for each in clue.covered_neighbours} for clue in position.squares if clue.number}
    clue = next(name for name, near in around.items() if position[name].number == len(near & mines) == 1 < len(near))
    [mine] = around[clue] & mines
    for cell, left in (("F", "39"), ("?", "40"), ("#", "40"), ("F", "39")):
        square(page, mine).click(button="right")
        expect(square(page, mine)).to_have_attribute("data-cell", cell)
        expect(page.locator("#mines-left")).to_have_text(left)
    opened = square(page, min(around[clue] - mines))
    square(page, clue).click()
    expect(opened).not_to_have_attribute("data-cell", "#")
    page.keyboard.press("u")
    expect(opened).to_have_attribute("data-cell", "#")
    page.reload()
    expect(square(page, mine)).to_have_attribute("data-cell", "F")
    expect(page.locator("#clock")).not_to_have_text("0:00")


def test_the_agent_plays_on_hexagons_on_a_phone(app):
    page = app("", 390, 844, has_touch=True, color_scheme="dark")
    deal(page, ticked=["[value=hex]"])
    first, second = (square(page, name).bounding_box() for name in ("A1", "A2"))
    assert second["x"] - first["x"] == pytest.approx(first["width"] / 2, abs=2)
    assert "polygon" in square(page, "A1").evaluate("cell => getComputedStyle(cell).clipPath")
    assert fits_the_window(page)
    page.tap("[name=tool][value=mark]")
    square(page, "C3").tap()
    expect(square(page, "C3")).to_have_attribute("data-cell", "F")
    page.tap("#play-on")
    expect(page.locator("#game")).not_to_have_attribute("data-result", "unfinished")


def test_a_game_and_its_settings_survive_a_new_deal_and_a_reload(app):
    page = app()
    deal(page, "intermediate", SEED, ticked=["[value=torus]"])
    probe(page, "H8")
    opened = cells(page)
    page.keyboard.press("a")
    expect(page.locator("#mines-left")).not_to_have_text("40")
    settle(page)
    page.keyboard.press("u")
    expect(page.locator("#mines-left")).to_have_text("40")
    assert cells(page) == opened, "one undo takes back the agent's whole turn"

    page.keyboard.press("r")
    expect(page.locator("#squares-left")).to_have_text("216")
    settle(page)
    flip(page, "odds")
    page.get_by_text("Bring it back").click()
    expect(square(page, "H8")).not_to_have_attribute("data-cell", "#")
    page.reload()
    settle(page)
    assert cells(page) == opened and not page.is_checked("[name=odds]")
    page.click("#new-game")
    assert page.is_checked("#dealing [value=torus]") and page.input_value("#dealing [name=seed]") == SEED
    page.keyboard.press("Enter")
    expect(page.locator("#squares-left")).to_have_text("216")
    page.click("#new-game")
    page.click("#earlier-games summary")
    page.click("#earlier-games button:first-child")
    expect(page.locator("#dealing")).to_be_hidden()
    assert cells(page) == opened


def test_a_game_outlives_the_server(visit, tmp_path):
    with serving(tmp_path) as url:
        page = visit(url)
        deal(page, "intermediate", SEED)
        probe(page, "H8")
    opened, [best] = cells(page), squares_with(page, "[data-best]")
    square(page, best).click()
    expect(page.locator("#status")).to_contain_text("does not answer")
    with serving(tmp_path, url.rpartition(":")[2]):
        page.reload()
        settle(page)
        assert cells(page) == opened
        probe(page, best)


@pytest.mark.site
def test_a_deal_that_cannot_be_made_keeps_the_game_and_offers_one_that_can(app):
    page = app(width=390, height=700)
    deal(page)
    probe(page, "E5")
    opened, refusal = cells(page), page.locator("#dealing [role=alert]")
    page.click("#new-game")
    for ticked, words in ((["[name=own_rules]"], "is empty"), (["[value=hex]", "[value=knight]"], "be combined")):
        for selector in ticked:
            page.check(f"#dealing {selector}")
        page.click("#dealing .cw-primary")
        expect(refusal).to_contain_text(words)
        assert in_view(refusal) and "rules/" not in refusal.inner_text() and cells(page) == opened
        for selector in ticked:
            page.uncheck(f"#dealing {selector}")
    for name in ("quad", "wall"):
        page.check(f"#dealing [value={name}]")
    page.click("#dealing .cw-primary")
    expect(refusal).to_contain_text("open an area")
    page.select_option("#dealing [name=first_probe]", "safe")
    page.click("#dealing .cw-primary")
    refusal.locator("button").click()
    expect(page.locator("#about")).to_contain_text("quad")
    assert int(page.inner_text("#mines-left")) > 16, "with 16 there is only one layout"

    page.click("#new-game")
    for name in ("quad", "wall"):
        page.uncheck(f"#dealing [value={name}]")
    page.fill("#dealing [name=mines]", "200")
    page.click("#dealing .cw-primary")
    refusal.locator("button").click()
    expect(page.locator("#about")).not_to_contain_text("quad")
    assert int(page.inner_text("#mines-left")) < 27


@pytest.mark.site
def test_an_expert_board_fits_a_laptop_and_holds_still(app):
    page = app()
    deal(page, "expert")
    place = square(page, "AD16").bounding_box()
    assert not squares_with(page, "[title]") and "chance" not in square(page, "E5").get_attribute("aria-label")
    probe(page, "H8")
    page.check("[name=tool][value=why]")
    for grade in (1, 2, 3):
        page.keyboard.press("h")  # A tool has the focus.
        expect(page.locator("#answer-heading")).to_have_text(f"Hint {grade} of 3")
        assert square(page, "AD16").bounding_box() == place
    assert squares_with(page, "[data-lit=clue]"), "a proof is lit as soon as it is asked for"
    assert all(in_view(page.locator(part)) for part in ("#game [data-square=AD16]", "#undo", "#hint", "#switches"))
    page.locator("#status").evaluate("notice => { notice.hidden = false; notice.append('A long guess. '.repeat(200)) }")
    assert all(in_view(page.locator(part)) for part in ("#undo", "#save", "#study", "#hint"))
    page.click("#study")
    expect(page.locator("#result td")).to_have_count(480)
    assert all(
        in_view(page.locator(part)) for part in ("#result [data-square=AD16]", "#brushes", "#result .cw-reading")
    )


def test_on_a_phone_a_proof_is_read_with_its_squares_in_view(app):
    page = app(width=390, height=700, has_touch=True)
    deal(page, "expert")
    probe(page, "X13")
    fingers = Fingers(page)
    for grade in (1, 2, 3):
        fingers.tap(page.locator("#hint"))
        expect(page.locator("#answer-heading")).to_have_text(f"Hint {grade} of 3")
    for section in ("#game", "#result"):
        if section == "#result":
            fingers.tap(page.locator("#study"))
        for _ in range(1 if section == "#game" else 3):
            fingers.tap(page.locator(f"{section} [data-read='1']"))
            lit = page.locator(f"{section} td:is([data-lit], [data-named])").all()
            others = [page.locator(f"{section} {part}") for part in (".cw-spoken", "[data-read='1']")]
            column = page.locator(f"{section} .cw-letters th").nth(lit[0].evaluate("cell => cell.cellIndex"))
            assert all(map(in_view, [*lit, *others, column]))


def clock_of(page):
    minutes, seconds = page.inner_text("#clock").split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.site
def test_flags_clocks_and_saved_games_stay_true(app):
    page = app()
    deal(page, "intermediate", SEED, unticked=["[name=question_marks]"])
    probe(page, "H8")
    [safe] = squares_with(page, "[data-best]")
    # This is what Safari sends for Ctrl+click.
    for kind in ("pointerdown", "contextmenu", "pointerup", "click"):
        square(page, safe).dispatch_event(kind, {"pointerType": "mouse", "isPrimary": True, "detail": 1})
    expect(square(page, safe)).to_have_attribute("data-cell", "F")
    for _ in range(3):
        page.click("#hint")
    expect(page.locator("#answer-heading")).to_have_text("Hint 3 of 3")
    expect(page.locator("#answer")).to_contain_text("wrong")
    square(page, safe).click(button="right")
    expect(page.locator("#answer")).not_to_contain_text("wrong")
    page.click("#undo")
    expect(square(page, safe)).to_have_attribute("data-cell", "F")
    square(page, safe).click(button="right")
    expect(square(page, safe)).to_have_attribute("data-cell", "#")

    # An hour passes in this window, and another one is opened on the time that was last stored.
    other = second_tab(page)
    page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 3600e3 }")
    square(other, safe).click(button="right")
    expect(square(page, safe)).to_have_attribute("data-cell", "F")
    assert clock_of(page) >= 3600
    expect(other.locator("#clock")).to_contain_text("60:")
    other.close()

    with page.expect_download() as saving:
        page.click("#save")
    log = saving.value.path().read_text()
    lines = log.splitlines()
    assert len(json.loads(lines[-1])["mines"]) == 40
    for text, has_other_mines in ((log, False), ("\n".join(lines[:-1]), True)):
        drop(page, {"game.jsonl": text})
        expect(page.locator("#board-text")).to_have_value(text)
        analysed(page)
        page.click("#play-board")
        settle(page)
        assert ("dealt again" in page.text_content("#status")) == has_other_mines
        assert has_other_mines or clock_of(page) >= 3600
