import json

import pytest
from browser_storage import rest
from browser_support import drop, drop_folder, go_to, squares_with
from scripted_players import game_blind_to, write_games
from support import ROOT

from cogsweeper.drills.models import Drill
from cogsweeper.drills.questions import marking_of

expect = pytest.importorskip("playwright.sync_api").expect
EXAMPLE = ROOT / "examples" / "lost-game.jsonl"
OWN_PATTERN = "patterns:\n  - name: ledge\n    grid: |\n      S M S M S\n      - 1 2 1 -\n"


def drill_on(page):
    """The open drill, as read off the page."""
    expect(page.locator("#train[aria-busy=false] #drill[data-open]")).to_be_visible()
    rows = page.locator("#drill tr:has(td)").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => cell.dataset.cell).join(''))"
    )
    goal = "safe" if "safe" in page.locator("#drill h1").inner_text() else "mine"
    return Drill(topic="", goal=goal, rows=rows)


def with_a_fixed_seed(page):
    """Each browser draws a seed of its own for the drills."""
    page.evaluate("import('./static/work.js').then(({ keep }) => keep('train').set({ seed: '1' }))")
    return page


def pick(page, name):
    page.locator(f'#drill [data-square="{name}"]').click()


def images(rows):
    for flipped in (rows, rows[::-1]):
        for mirrored in (flipped, [row[::-1] for row in flipped]):
            yield from (mirrored, ["".join(column) for column in zip(*mirrored, strict=True)])


@pytest.mark.site
def test_finish_a_drill_miss_one_and_meet_it_again_after_a_reload(app):
    page = with_a_fixed_seed(app("#train"))
    drill_on(page)
    page.select_option("#drill-topic", "1-1")
    expect(page.locator("#drill .cw-summary")).to_contain_text("1-1")
    drill = drill_on(page)
    page.keyboard.press("Escape")
    page.click("#drill-hint")
    expect(page.locator("#drill .cw-panel")).to_contain_text("It takes the 1-1 pattern")
    rest(page)
    page.reload()
    expect(page.locator("#drill .cw-panel")).to_contain_text("It takes the 1-1 pattern")
    page.click("#drill-hint")
    expect(page.locator("#drill .cw-step")).to_have_count(2)
    assert any(marking_of(drill, name).is_right for name in squares_with(page, '[data-lit][data-cell="#"]'))
    place = page.locator("#drill table").bounding_box()
    pick(page, marking_of(drill, None).answers[0])
    expect(page.locator("#drill .cw-notice")).to_contain_text("Right")
    assert page.locator("#drill .cw-tag").first.inner_text() in page.inner_text("#drill .cw-notice")
    assert page.locator("#drill table").bounding_box() == place

    page.click("#drill-next")
    missed = drill_on(page)
    names = missed.known.geometry.names(missed.known.covered)
    pick(page, next(name for name in names if not marking_of(missed, name).is_right))
    expect(page.locator("#drill .cw-notice")).to_contain_text("No:")

    page.reload()
    again = drill_on(page)
    assert again.rows != missed.rows
    assert again.rows in images(missed.rows)
    with page.expect_download() as saving:
        page.click("#train-export")
    assert json.loads(saving.value.path().read_text())["scores"]["1-1"]["tried"] == 2


@pytest.mark.site
def test_many_files_give_a_report_that_leads_to_its_moves_and_to_drills(app, tmp_path):
    folder = write_games(tmp_path / "games", (game_blind_to("1-2-1", seed) for seed in range(4, 9)))
    (folder / "notes.txt").write_text("Nothing to see.")
    page = app("#play")
    (folder / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes())
    drop_folder(page, folder)
    expect(page.locator("#coach h1").first).to_contain_text("6 games")
    expect(page.locator("#coach details.cw-notice")).to_contain_text("notes.txt")
    expect(page.locator("#coach")).to_contain_text("too few games")
    assert page.locator("#coach figure").count() == 0
    page.click("#coach .cw-games summary")
    expect(page.locator("#coach .cw-games .cw-visit").first).to_be_visible()
    expect(page.locator("#coach .cw-games code").first).to_be_hidden()
    line = page.locator('#coach [data-cause="1-2-1"]')
    line.locator("summary").first.click()
    line.locator("li", has_text="lost-game.jsonl").locator(".cw-visit").click()
    expect(page.locator("#result .cw-panel h2")).to_contain_text("Move 17")

    page.click("#result [data-again]")
    expect(page.locator('nav [aria-current="page"]')).to_have_text("Play")
    board = page.locator('[data-part="play"]')
    expect(board.locator('[data-square="G1"]')).to_have_attribute("data-cell", "#")
    expect(board.locator('[data-square="D4"]')).not_to_have_attribute("data-cell", "#")

    go_to(page, "train")
    line.locator("[data-drill]").click()
    drill_on(page)
    expect(page.locator("#drill .cw-summary")).to_contain_text("1-2-1")
    page.check("[name=train-view][value=games]")
    page.reload()
    page.click("#coach-study")
    drill_on(page)
    expect(page.locator("#drill .cw-summary")).to_contain_text(".jsonl, move")


@pytest.mark.site
def test_the_drill_from_a_fatal_move_is_about_that_move(app):
    page = app("#train")
    page.check("[name=train-view][value=games]")
    drop(page, {EXAMPLE.name: EXAMPLE.read_bytes()})
    page.click("#coach-study")
    drill_on(page)
    expect(page.locator("#drill .cw-summary")).to_contain_text("lost-game.jsonl, move 17")
    page.click("#drill-show")
    # That move probed G1, when the 1-2-1 beside it proved G2 safe.
    expect(page.locator("#drill .cw-panel")).to_contain_text("G2")
    expect(page.locator("#drill .cw-tag").first).to_contain_text("1-2-1")


@pytest.mark.site
def test_a_pattern_of_ones_own_is_drilled_and_not_recorded(app):
    page = with_a_fixed_seed(app("#analyse"))
    drop(page, {"mine.yaml": OWN_PATTERN})
    expect(page.locator("#rule-choice")).to_have_value("mine.yaml")
    go_to(page, "train")
    page.click("#drill-rules summary")
    page.check("#drill-rules [name=own_rules]")
    expect(page.locator("#drill .cw-summary")).to_contain_text("ledge")
    first = drill_on(page)
    rest(page)
    page.reload()
    expect(page.locator("#drill-rules summary")).to_have_text("Rules: mine.yaml")
    assert drill_on(page) == first

    page.click("#drill-show")
    expect(page.locator("#drill h2")).to_have_text("Not this time")
    assert page.locator("#standings small").count() == 0
    page.click("#drill-next")
    assert drill_on(page) != first
    page.click("#standings [data-topic='1-1']")
    expect(page.locator("#drill .cw-summary")).to_contain_text("1-1")
    expect(page.locator("#drill-rules summary")).to_have_text("Rules: classic")
