"""Pointing to the numbers that prove a move, in Analyse and in Train."""

import pytest
from browser_support import fits_the_window, in_view

from cogsweeper.drills.models import Drill
from cogsweeper.drills.questions import marking_of

expect = pytest.importorskip("playwright.sync_api").expect


def pick(place, *names):
    for name in names:
        place.locator(f'[data-square="{name}"]').click()


def squares_with(place, selector):
    return place.locator(f"td{selector}").evaluate_all("cells => cells.map(cell => cell.dataset.square)")


@pytest.mark.site
def test_a_claim_is_graded_drawn_and_mended(app):
    page = app("#analyse", width=390)
    page.fill("#board-text", "mines: 2\n####\n_12_")
    expect(page.locator("#result:not([inert]) h1")).to_have_text("A1 is safe")
    page.click("#test-claim")
    dialog = page.locator("#claim-dialog")
    check = dialog.get_by_role("button", name="Check")
    verdict = dialog.locator(".cw-panel .cw-notice").first
    expect(check).to_be_disabled()
    assert squares_with(dialog, "[data-mark]") == []

    pick(dialog, "A1", "B2")
    check.click()
    expect(verdict).to_contain_text("The 2 at C2 rules that out")
    assert (squares_with(dialog, "[data-mark=laid]"), squares_with(dialog, "[data-mark=wrong]")) == (["A1"], ["C2"])
    assert in_view(verdict) and fits_the_window(page)

    pick(dialog, "C2")
    expect(verdict).to_be_hidden()
    check.click()
    expect(verdict).to_have_text("Proven: A1 is safe, and your reason shows it.")
    dialog.get_by_label("Mine", exact=True).check()
    check.click()
    expect(verdict).to_contain_text("Wrong: A1 is safe.")


def solution_of_open_drill(page):
    page.locator("#train[aria-busy=false] #drill[data-open] .claim-form").wait_for()
    rows = page.locator("#drill tr:has(td)").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => cell.dataset.cell).join(''))"
    )
    goal = "safe" if "safe" in page.locator("#drill h1").inner_text() else "mine"
    solution = marking_of(Drill(topic="", goal=goal, rows=rows), None)
    return solution.answers[0], solution.steps[0].clues


def test_a_lucky_click_does_not_solve_a_drill_that_asks_for_its_reason(app):
    page = app("#train")
    drill = page.locator("#drill")
    page.locator("#train[aria-busy=false] #drill[data-open]").wait_for()
    page.select_option("#drill-topic", "1-1")
    expect(drill.locator(".cw-summary")).to_contain_text("1-1")
    page.check("#drill-reasons")
    square, clues = solution_of_open_drill(page)
    pick(drill, square, clues[0])
    drill.get_by_role("button", name="Check").click()
    expect(drill.locator(".cw-notice").first).to_contain_text("your reason does not show it")
    expect(page.locator("#standings")).to_contain_text("0 of 1")

    page.reload()
    square, clues = solution_of_open_drill(page)
    pick(drill, square, *clues)
    drill.get_by_role("button", name="Check").click()
    expect(drill.locator(".cw-notice")).to_contain_text("Your reason shows it.")
    expect(page.locator("#standings")).to_contain_text("1 of 2")
