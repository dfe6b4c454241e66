"""What only the static site has: its build, its workers and its copy for use offline."""

import subprocess
import sys

import pytest
from browser_fixtures import SITE, hosting
from browser_support import drop, probe, settle, square
from support import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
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


def test_it_shows_a_board_at_once_and_works_offline_after_one_visit(visit, site_folder):
    with hosting(site_folder) as url:
        page = visit(f"{url}/some/path/")
        expect(page.locator("#busy")).to_contain_text("the engine")
        expect(page.locator("#game td")).to_have_count(81)
        probe(page, "E5")
        page.evaluate("navigator.serviceWorker.ready")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(square(page, "E5")).not_to_have_attribute("data-cell", "#")
    settle(page)
    # These need the SAT solver and NumPy, which the first visit never asked for.
    names = ("l-shapes.txt", "l-shapes.yaml")
    drop(page, {name: (ROOT / "examples" / "variants" / name).read_bytes() for name in names})
    expect(page.locator("#result .cw-summary")).to_contain_text("l-shapes")
    drop(page, {"game.avf": bytes([52, 0, 0, 0, 0, 3, *range(200)])})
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
