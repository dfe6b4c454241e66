"""How long the app takes to answer a click on an expert board: `python benchmarks/app_speed.py [http|browser|cpu]`.

A real server is started. Each click is on the recommended square, with every switch on, and is timed until the new
board, its marks, odds, recommendation and proof have all arrived; with `browser`, until Chromium has drawn them.
`cpu` does the same work with no server, and counts CPU time, which holds still on a busy machine.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

import httpx

from cogsweeper.app.answering import answer
from cogsweeper.app.rehearsal import rehearse

if TYPE_CHECKING:
    from playwright.sync_api import Page

QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
CLICK_IN_PAGE = """async (most) => {
    const game = document.querySelector("#game");
    const isIdle = () => game.ariaBusy === "false" && !game.hasAttribute("data-moving");
    const idle = () => new Promise((done) => new MutationObserver((_, watcher) => {
        if (isIdle()) done(watcher.disconnect());
    }).observe(game, { attributes: true }));
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (!isIdle()) await idle();
    const times = [];
    while (game.dataset.result === "unfinished" && times.length < most) {
        const start = performance.now();
        game.querySelector("td[data-best]").click();
        await idle();
        await drawn();
        times.push(performance.now() - start);
    }
    return times;
}"""


def chromium_program() -> str | None:
    """The whole browser, as visitors have it, or else the shell that the tests use."""
    return shutil.which("chromium") or shutil.which("chromium-headless-shell")


def over_http(url: str, games: int) -> Iterator[float]:
    """Yields the milliseconds that each click takes, as requests to the server at `url`."""
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:

        def ask(name: str, **message: object) -> dict:
            return client.post(f"/api/play/{name}", json=message).raise_for_status().json()

        yield from timed_clicks(ask, games, time.perf_counter)


def timed_clicks(ask: Callable[..., dict], games: int, clock: Callable[[], float]) -> Iterator[float]:
    """Plays expert games on the recommended squares, and yields the milliseconds of each move with its advice.

    `ask` sends one request to the app, and `clock` gives the time in seconds.
    """
    for seed in range(games):
        game = ask("deal", level="expert", first_probe="zero", seed=str(seed))["game"]
        advice = ask("advice", game=game)
        while best := advice["scene"].get("best"):
            start = clock()
            game = ask("move", game=game, action={"kind": "probe", "squares": [best]})["game"]
            advice = ask("advice", game=game)
            yield 1000 * (clock() - start)


def expert_clicks(page: "Page", games: int, most: int = 1000) -> Iterator[float]:
    """Plays expert games in the page, at most `most` clicks each, and yields the milliseconds of each click."""
    for seed in range(games):
        page.click("#new-game")
        page.check("#dealing [value=expert]")
        page.select_option("#dealing [name=first_probe]", "zero")
        page.fill("#dealing [name=seed]", str(seed))
        page.keyboard.press("Enter")
        page.locator("#dealing").wait_for(state="hidden")
        yield from page.evaluate(CLICK_IN_PAGE, most)


def in_browser(url: str, games: int) -> Iterator[float]:
    """Yields the milliseconds that each click takes in Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium_program(), args=QUIET_FLAGS).new_page()
        page.goto(url)
        page.locator("body[data-started]").wait_for()
        yield from expert_clicks(page, games)


def in_process(games: int) -> Iterator[float]:
    """Yields the milliseconds of CPU that each click takes, with no server."""

    def ask(name: str, **message: object) -> dict:
        _, reply = answer(f"play/{name}", json.dumps(message))
        return json.loads(reply)

    rehearse()
    yield from timed_clicks(ask, games, time.process_time)


def served(way: str, games: int) -> Iterator[float]:
    """Starts a server, yields the times of the clicks by `http` or in a `browser`, and stops it again."""
    command = [sys.executable, "-m", "cogsweeper", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            yield from (in_browser if way == "browser" else over_http)(url, games)
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", nargs="?", choices=["http", "browser", "cpu"], default="http")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--tiny", action="store_true", help="only the first three clicks")
    args = parser.parse_args()
    games = 1 if args.tiny else args.games
    with closing(in_process(games) if args.way == "cpu" else served(args.way, games)) as clicks:
        times = list(islice(clicks, 3 if args.tiny else None))
    cuts = statistics.quantiles(times, n=100)
    print(f"{len(times):,} clicks in {games} expert games, in ms")
    print(f"median {cuts[49]:.0f}, 95th percentile {cuts[94]:.0f}, 99th {cuts[98]:.0f}, worst {max(times):.0f}")


if __name__ == "__main__":
    main()
