"""The Make section, in headless Chromium."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_puzzle_is_made_at_the_size_and_under_the_rules_chosen(app):
    page = app("#generate")
    for name, value in (("width", "5"), ("height", "4"), ("mines", "7"), ("seed", "1")):
        page.fill(f"#generate [name={name}]", value)
    page.locator("#generate [name=variant][value=quad]").evaluate("box => box.click()")
    with page.expect_request(lambda request: "5x4/7" in (request.post_data or "")) as asking:
        page.locator("#generate form").first.evaluate("form => form.requestSubmit()")
    assert asking.value.post_data_json["rules"]["variants"] == ["quad"]
    expect(page.locator("#generate article h2")).to_contain_text("5x4/7 quad")
    expect(page.locator("#generate article [data-board] > *").first).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 720)])
def test_the_button_that_makes_a_puzzle_is_in_view(app, width, height):
    page = app("#generate", width, height)
    expect(page.locator("#generate form .cw-primary")).to_be_in_viewport(ratio=1, timeout=10_000)
