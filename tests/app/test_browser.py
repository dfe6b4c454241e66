"""The app in headless Chromium, used as a player would use it."""

import json

import pytest
from browser_support import MARKUP, fits_the_window, square, squares_with
from support import ROOT, board

from cogsweeper.agent.advice import advise
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS

expect = pytest.importorskip("playwright.sync_api").expect
REPLAYS = ROOT.parent / "shared" / "replays"
ENGINES = ("zero", "binary", "set", "complete")
SEED = "39"
"""From H8 on an intermediate board, each engine finds something that the one before it does not."""


def settle(page):
    page.locator('#game[aria-busy="false"]:not([data-moving])').wait_for()


def deal(page, level="beginner", seed="1", ticked=(), unticked=()):
    settle(page)
    page.click("#new-game")
    for selector in (f"[value={level}]", *ticked):
        page.check(f"#dealing {selector}")
    for selector in unticked:
        page.uncheck(f"#dealing {selector}")
    page.select_option("[name=first_probe]", "zero")
    page.fill("[name=seed]", seed)
    page.keyboard.press("Enter")
    expect(page.locator("#dealing")).to_be_hidden()
    settle(page)


def probe(page, name):
    square(page, name).click()
    expect(square(page, name)).not_to_have_attribute("data-cell", "#")
    settle(page)


def flip(page, switch):
    page.click(f"#switches [name={switch}]")
    settle(page)


def position_on(page, width, total):
    cells = "".join(page.locator("#game td").evaluate_all("all => all.map(cell => cell.dataset.cell)"))
    return board("/".join(cells[start : start + width] for start in range(0, len(cells), width)), total)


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
    assert squares_with(page, "[data-lit=clue]") == step.clues
    assert squares_with(page, "[data-lit=shared]") == step.shared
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
    square(page, "G7").dispatch_event("pointerdown", {"pointerType": "touch"})
    expect(square(page, "G7")).to_have_attribute("data-cell", "F")
    page.tap("#play-on")
    expect(page.locator("#game")).not_to_have_attribute("data-result", "unfinished")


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
    assert page.input_value("#board-text") == "mines: 2\n#####\n11211\n"
    page.click("#rule-text .ace_content")
    page.keyboard.type("clue: {over: hexx}")
    expect(page.locator("#trouble")).to_contain_text("line 1")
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
    game = Game(LEVELS["beginner"], seed=2)
    list(autoplay(game))
    page = app()
    settle(page)
    drop = """([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, [MARKUP, list(game.log().text().encode("utf-16"))])
    expect(page.locator("#result .cw-summary")).to_contain_text(MARKUP)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#result .cw-panel h2")).to_contain_text("Move 2:")
    page.evaluate(drop, [MARKUP, [0, 1, 2]])
    expect(page.locator("#trouble")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


@pytest.mark.skipif(not REPLAYS.is_dir(), reason="the real replays are not here")
def test_a_real_replay_is_opened(app):
    pytest.importorskip("ms_toollib")
    page = app("#analyse")
    page.set_input_files("[name=file]", REPLAYS / "lost.avf")
    expect(page.locator("#result .cw-panel")).to_contain_text("C7 is a mine")
    page.set_input_files("[name=file]", REPLAYS / "cut-short.avf")
    expect(page.locator("#trouble")).to_contain_text("cut-short.avf")
