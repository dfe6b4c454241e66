"""Time the review of saved games, and the opening of large boards: python benchmarks/review_speed.py [GAME ...]

Each review is the whole command in a new process, start-up and the reader's child process included. With no GAME,
the agent's own expert game is reviewed. Peak memory needs a system that has `os.wait4`.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cogsweeper.agent.autoplay import autoplay
from cogsweeper.formats.reader import read_data
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS

RUNS = 5
SIDE = 1000


def measured(arguments: list[str]) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of CPU, and megabytes at the peak."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "cogsweeper", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"cogsweeper {' '.join(arguments)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def own_game(folder: Path) -> Path:
    for seed in range(100):
        game = Game(LEVELS["expert"], seed=seed)
        list(autoplay(game))
        if game.result == "won":
            break
    path = folder / "agent-expert.jsonl"
    path.write_text(game.log().text())
    return path


def time_reviews(games: list[Path], folder: Path) -> None:
    print(f"{'game':<20}{'clock s':>9}{'CPU s':>8}{'peak MB':>9}{'page kB':>9}   (median of {RUNS})")
    page = folder / "page.html"
    for game in games:
        runs = [measured(["replay", str(game), "--html", str(page)]) for _ in range(RUNS)]
        clock, cpu, memory = map(statistics.median, zip(*runs, strict=True))
        print(f"{game.name:<20}{clock:>9.2f}{cpu:>8.2f}{memory:>9.0f}{page.stat().st_size / 1000:>9.0f}")


def time_large_boards() -> None:
    rng = random.Random(0)
    rows = [rng.choices("0123##F", k=SIDE) for _ in range(SIDE)]
    codes = {"#": 10, "F": 11}
    spellings = {
        "board text": "\n".join(map("".join, rows)),
        "with spaces": "\n".join(map(" ".join, rows)),
        "CSV": "\n".join(map(",".join, rows)),
        ".mine": f"{SIDE}x{SIDE}x9\n" + "\n".join(map("".join, rows)).replace("#", "H"),
        "integer array": json.dumps([[codes.get(cell) or int(cell) for cell in row] for row in rows]),
        "game ID": f"{SIDE}x{SIDE}:0,0,m{rng.randbytes(SIDE * SIDE // 8).hex()}",
    }
    print(f"\n{f'{SIDE}x{SIDE} board':<20}{'CPU s':>9}")
    for name, text in spellings.items():
        began = time.process_time()
        read_data(text.encode(), name)
        print(f"{name:<20}{time.process_time() - began:>9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=Path, metavar="GAME")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        time_reviews(games or [own_game(Path(folder))], Path(folder))
    time_large_boards()


if __name__ == "__main__":
    main()
