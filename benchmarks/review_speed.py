"""Time the review of expert games, one and many: python benchmarks/review_speed.py [GAME ...] [--games N] [--tiny]

Each run is the whole command in a new process, start-up and the replay reader's child processes included. With no
GAME, the agent plays the games, and those that it loses early are left out. Needs a system that has `os.wait4`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from cogsweeper.agent.autoplay import autoplay
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS

JOBS = 2
SHORTEST = 100  # moves


def report(title: str, games: int, arguments: list[str]) -> None:
    """Runs `replay` with these arguments, and prints a row on its time and memory for so many games."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "cogsweeper", "replay", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"cogsweeper replay {' '.join(arguments)} failed")
    clock = time.perf_counter() - began
    cpu = usage.ru_utime + usage.ru_stime
    largest = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    # The system reports only the largest process, so the sum is bounded by as many of those as ran.
    memory = largest * (1 if games == 1 else 1 + JOBS)
    print(f"{title:<22}{games:>6}{clock:>9.1f}{cpu:>8.1f}{cpu / games:>12.2f}{memory:>12.0f}", flush=True)


def own_games() -> Iterator[tuple[str, bytes]]:
    """Yields without end a file name and the log of an expert game that the agent played, if it was long."""
    for seed in count():
        game = Game(LEVELS["expert"], seed=seed)
        list(autoplay(game, explains=False))
        if len(game.moves) >= SHORTEST:
            yield "agent.jsonl", game.log().text().encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="GAME", help="reviewed over and over")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    total = 2 if args.tiny else args.games
    games = cycle((path.name, path.read_bytes()) for path in args.files) if args.files else own_games()
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        page = ["--html", str(Path(folder, "page.html"))]
        for number, (name, data) in enumerate(islice(games, total)):
            paths.append(str(Path(folder, f"{number}-{name}")))
            Path(paths[-1]).write_bytes(data)
        print(f"{'':<22}{'games':>6}{'clock s':>9}{'CPU s':>8}{'CPU a game':>12}{'MB at most':>12}")
        report("one game, with --html", 1, [paths[0], *page])
        sizes = [total] if args.tiny else [total // 4, total]
        for size in sizes:
            report("report, with --html", size, [*paths[:size], *page, "--jobs", str(JOBS)])
        if not args.tiny:
            report("with --json", total, [*paths, "--json", "--jobs", str(JOBS)])


if __name__ == "__main__":
    main()
