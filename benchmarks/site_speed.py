"""What the static site costs a visitor: `python benchmarks/site_speed.py [--site FOLDER]`.

The site is built, served from loopback with gzip, and opened in headless Chromium with nothing cached. It reports the
download, the time to a first explanation, and the time of an expert click until its marks and proof are drawn.
The browser's CPU time is given beside the clock's, since it holds still on a busy machine.
"""

import argparse
import gzip
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from app_speed import QUIET_FLAGS, chromium_program, expert_clicks
from playwright.sync_api import Browser, sync_playwright

BUILD = Path(__file__).parents[1] / "site" / "build.py"
BUILT = Path(__file__).parents[1] / "build" / "site"


class Compressing(SimpleHTTPRequestHandler):
    """Serves files that are gzipped already, and notes on the server which it has sent."""

    def __init__(self, packed: dict[str, bytes], *arguments: object) -> None:
        self.packed = packed
        super().__init__(*arguments)

    def do_GET(self) -> None:
        name = self.path.lstrip("/") or "index.html"
        if name not in self.packed:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("content-type", self.guess_type(name))
        self.send_header("content-encoding", "gzip")
        self.send_header("content-length", str(len(self.packed[name])))
        self.end_headers()
        self.server.sent.append(name)
        self.wfile.write(self.packed[name])
        return None

    def log_message(self, *_: object) -> None:
        pass


def cpu_seconds(browser: Browser) -> float:
    """The CPU time that all the browser's processes have used so far."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def measure(folder: Path, visits: int, games: int, clicks: int) -> None:
    """Serves the site in `folder`, and prints its download, its time to a first answer and its time for a click."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    packed = {path.relative_to(folder).as_posix(): gzip.compress(path.read_bytes(), 6) for path in files}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Compressing, packed)) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        browser = driver.chromium.launch(executable_path=chromium_program(), args=QUIET_FLAGS)
        clocks = []
        cpus = []
        for _ in range(visits):
            for context in browser.contexts:
                context.close()
            server.sent = []
            page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
            page.set_default_timeout(300_000)
            clock = time.perf_counter()
            cpu = cpu_seconds(browser)
            page.goto(f"{url}#analyse")
            page.locator("#result .cw-step").first.wait_for()
            clocks.append(time.perf_counter() - clock)
            cpus.append(cpu_seconds(browser) - cpu)
        page.evaluate("navigator.serviceWorker.ready")
        first = server.sent[: server.sent.index("offline.js")]
        print(f"download, compressed: {sum(len(packed[name]) for name in first) / 1e6:.1f} MB before the first answer")
        print(f"download, compressed: {sum(map(len, packed.values())) / 1e6:.1f} MB in all")
        print(f"first explanation: {statistics.median(clocks):.1f} s, with {statistics.median(cpus):.1f} s of CPU")
        page.click("nav [href='#play']")
        cpu = cpu_seconds(browser)
        times = list(expert_clicks(page, games, clicks))
        cuts = statistics.quantiles(times, n=20)
        cpu = 1000 * (cpu_seconds(browser) - cpu) / len(times)
        print(f"{len(times)} expert clicks: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
        print(f"mean CPU a click: {cpu:.0f} ms")
        server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is built already")
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--clicks", type=int, default=1000, help="at most, in each game")
    parser.add_argument("--tiny", action="store_true", help="one visit and three clicks, on build/site if that exists")
    args = parser.parse_args()
    if args.tiny and args.site is None and BUILT.is_dir():
        args.site = BUILT
    with tempfile.TemporaryDirectory() as folder:
        if args.site is None:
            subprocess.run([sys.executable, BUILD, folder], check=True, stdout=subprocess.DEVNULL)
        sizes = (1, 1, 3) if args.tiny else (args.visits, args.games, args.clicks)
        measure(args.site or Path(folder), *sizes)


if __name__ == "__main__":
    main()
