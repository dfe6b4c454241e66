"""axe-core finds nothing serious in any section, in the light theme or the dark."""

import pytest
from browser_fixtures import SITE, missing
from browser_support import analysed, deal, drop, go_to, probe
from drawn_screens import file_of, screen
from support import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
AXE = SITE / "node_modules" / "axe-core" / "axe.min.js"
LOG = (ROOT / "examples" / "lost-game.jsonl").read_text()
SERIOUS_FAULTS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`);
}"""


def test_nothing_serious_is_found(app):
    if not AXE.exists():
        missing("axe-core has not been fetched; run `python site/build.py FOLDER` once")
    page = app(is_first_visit=True)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = []

    def check(state):
        # Only colours differ between the themes.
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            faults.extend(f"{state}, {scheme}: {fault}" for fault in page.evaluate(SERIOUS_FAULTS, options))

    check("first page")
    deal(page)
    probe(page, "E5")
    check("game")
    page.click("#new-game")
    check("new game")
    page.keyboard.press("Escape")
    drop(page, {"a.png": file_of(screen()[0])})
    page.click("#screenshot summary")
    for tool in ("text", "rules", "edit"):
        page.click(f"#study-tools [value={tool}]")
    analysed(page)
    check("screenshot")
    drop(page, {"game.jsonl": LOG})
    expect(page.locator("#result:not([inert]) h1")).to_contain_text("Lost")
    check("review")
    go_to(page, "generate")
    page.click("#generate .fields .cw-primary")
    expect(page.locator("#generate article")).to_be_visible()
    check("puzzle")
    go_to(page, "train")
    expect(page.locator("#train[aria-busy=false] #drill[data-open]")).to_be_visible()
    page.click("#drill-rules summary")
    check("drill")
    page.check("[name=train-view][value=games]")
    drop(page, {"game.jsonl": LOG})
    page.click("#coach [data-cause] > summary")
    check("report")
    assert not faults, "\n".join(faults)
