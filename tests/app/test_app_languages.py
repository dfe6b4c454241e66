"""The app follows the browser's language, has a switch, and leaves no English behind."""

import re

import pytest
from browser_support import analysed, deal, fits_the_window, go_to, probe, settle, square
from made_up_language import english_in, made_up

from cogsweeper.api.rule_choices import built_in_variants
from cogsweeper.app.front_end import page_in
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.rulebook.rulebook import CLASSIC

expect = pytest.importorskip("playwright.sync_api").expect
VARIANTS = [variant.name for variant in built_in_variants(CLASSIC.wording)]
KEYS = ["Enter", "Esc", "Shift"]
PRODUCTS = ["Cogsweeper", "English", "Safari", "JavaScript"]
EXAMPLES = ["covered=x", "use: [torus]", "clue:", "off_by:"]
NAMES = sorted([*VARIANTS, *DIALECTS, *KEYS, *PRODUCTS, *EXAMPLES], key=len, reverse=True)
ALL_WORDS = """(visibleOnly) => {
    const texts = [];
    for (const element of document.body.querySelectorAll(":not(script, noscript, textarea, .rule-lines *)")) {
        if (visibleOnly && !element.checkVisibility()) continue;
        texts.push(...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data));
        texts.push(...["title", "aria-label", "placeholder"].map((name) => element.getAttribute(name) ?? ""));
    }
    return texts.join("\\n");
}"""


def english_on(page, visible_only=False):
    return english_in(page.evaluate(ALL_WORDS, visible_only), NAMES)


def test_every_label_of_the_page_comes_from_the_language(visit):
    page = visit("data:text/html,")
    html = page_in(CLASSIC.in_language(made_up()).wording, "server")
    page.set_content(re.sub(r"<(link|script type=\"module\")[^>]*>", "", html))
    assert english_on(page) == []


def test_the_app_follows_the_browser_and_every_section_is_translated(app):
    page = app("#play", width=390, height=720, locale="zh-CN")
    deal(page)
    probe(page, "E5")
    page.click("#hint")
    expect(page.locator("#answer-heading")).to_contain_text("提示")
    go_to(page, "analyse")
    analysed(page)
    go_to(page, "generate")
    page.click("#generate .fields .cw-primary")
    expect(page.locator("#generate article")).to_be_visible()
    go_to(page, "train")
    expect(page.locator("#drill[data-open]")).to_be_visible()
    page.click("#drill-show")
    expect(page.locator("#drill .cw-notice")).to_be_visible()
    assert english_on(page) == [] and fits_the_window(page)


def test_the_switch_rewords_what_is_on_the_screen_and_is_remembered(app):
    page = app("#play")
    deal(page)
    probe(page, "E5")
    page.select_option("#language", "zh")
    expect(page.locator("#answer-heading")).to_contain_text("为什么安全")
    settle(page)
    assert english_on(page, visible_only=True) == [], "what is hidden is reworded when it is shown"
    page.reload()
    expect(page.locator("#new-game")).to_have_text("新游戏")
    page.select_option("#language", "en")
    expect(page.locator("#answer-heading")).to_contain_text("is safe")
    expect(square(page, "E5")).to_have_attribute("data-cell", "0")
