"""What only the static site has: its build, its workers and its copy for use offline."""

import json
import subprocess
import sys

import pytest
from browser_fixtures import SITE
from browser_support import drop, probe, settle, square
from drawn_replays import lost_evf
from PIL import Image
from site_hosts import hosting
from spellings import REPLAYS
from support import ROOT

from cogsweeper.api.reviews import review_reading
from cogsweeper.formats.read_any import read_data

expect = pytest.importorskip("playwright.sync_api").expect
MOVE_TEXTS = "frames => frames.map(({ content }) => content.children[1].textContent)"
SLOW_LAYOUT = bytes([250, 250, *divmod(8929, 256)]) + bytes(
    part for at in range(3, 250**2, 7) for part in divmod(at, 250)
)
"""An MBF file that the agent needs minutes to play."""


def test_the_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    built = subprocess.run([sys.executable, SITE / "build.py", tmp_path], capture_output=True, text=True)
    assert built.returncode == 2 and "empty folder" in built.stderr and "Traceback" not in built.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_pins_name_no_registry():
    assert "resolved" not in (SITE / "package-lock.json").read_text()
    pins = [line for line in (SITE / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert pins and all("==" in line and "--hash=sha256:" in line for line in pins)


def test_it_shows_a_board_at_once_and_works_offline_after_one_visit(visit, built_site):
    with hosting(built_site.parent) as url:
        page = visit(f"{url}/{built_site.name}/")
        expect(page.locator("#busy")).to_contain_text("the engine")
        expect(page.locator("#game td")).to_have_count(81)
        probe(page, "E5")
        expect(page.locator("#toast")).to_contain_text("works offline")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        for icon in json.loads(manifest["data"])["icons"]:
            assert "{}x{}".format(*Image.open(built_site / icon["src"]).size) == icon["sizes"]
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(square(page, "E5")).not_to_have_attribute("data-cell", "#")
    settle(page)
    # These need the SAT solver and NumPy, which the first visit never asked for.
    names = ("l-shapes.txt", "l-shapes.yaml")
    drop(page, {name: (ROOT / "examples" / "variants" / name).read_bytes() for name in names})
    expect(page.locator("#result .cw-summary")).to_contain_text("l-shapes")
    # Binary replays are read by another library than on the command line, and must give the same review.
    replays = {"drawn.evf": lost_evf()}
    if REPLAYS.is_dir():
        replays |= {name: (REPLAYS / name).read_bytes() for name in ("lost.avf", "beginner.rmv")}
    for name, data in replays.items():
        drop(page, {name: data})
        expect(page.locator("#result:not([inert]) .cw-summary")).to_contain_text(name)
        review = review_reading(read_data(data, name))
        said = page.locator("#result template").evaluate_all(MOVE_TEXTS)
        assert said == [*(move.text for move in review.moves), review.summary.headline]
    drop(page, {"game.mvf": b"\x11M" + bytes(80)})
    expect(page.locator("#trouble")).to_contain_text("cogsweeper serve")


def test_slow_work_is_stopped_and_the_app_goes_on(visit, site_url):
    page = visit(f"{site_url}#analyse")
    expect(page.locator("#result h1")).to_contain_text("safe")
    drop(page, {"large.mbf": SLOW_LAYOUT})
    expect(page.locator("#board-text")).to_have_value("")
    [worker] = page.workers
    with worker.expect_event("close", timeout=0):
        page.click("#busy button")
        expect(page.locator("#trouble")).to_contain_text("Stopped")
        page.click("#undo-work")
    expect(page.locator("#result:not([inert]) h1")).to_contain_text("safe")
