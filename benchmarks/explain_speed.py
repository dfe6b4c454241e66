"""`explain` as a whole process, beside a process that only imports our libraries; and a fully explained game.

    python benchmarks/explain_speed.py [--tiny]

It needs a Unix-like system.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = Path(__file__).parent.parent / "tests" / "cases" / "classic.jsonl"
COMMAND = [sys.executable, "-m", "cogsweeper"]


def cost(command: list[str]) -> tuple[float, float]:
    """Runs a command, and returns its CPU seconds and peak megabytes."""
    usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    boards = [case["board"] for case in map(json.loads, CASES.read_text().splitlines()) if "mines: 99" in case["board"]]
    is_tiny = "--tiny" in sys.argv
    runs = []
    peers = []
    with tempfile.TemporaryDirectory() as folder:
        chosen = boards[:1] if is_tiny else boards[::2]
        for board in chosen:
            Path(folder, "board.txt").write_text(board)
            runs.append(cost([*COMMAND, "explain", str(Path(folder, "board.txt"))]))
            peers.append(cost([sys.executable, "-c", "import pydantic, networkx, yaml"])[0])
    peer = statistics.median(peers)
    seconds = sorted(run[0] for run in runs)
    median = statistics.median(seconds)
    ninetieth = seconds[len(seconds) * 9 // 10]
    print(f"Importing the libraries: {peer:.3f} s")
    print(f"explain, {len(runs)} expert positions: median {median:.3f} s ({median / peer:.2f} times that)")
    print(f"  90th percentile {ninetieth / peer:.2f} times, worst {seconds[-1] / peer:.2f} times")
    print(f"  peak memory {max(run[1] for run in runs):.0f} MB")
    play = [*COMMAND, "play", "--auto", "--all", "--level", "expert", "--first-probe", "zero", "--seed"]
    games = [cost([*play, str(seed)])[0] for seed in range(1 if is_tiny else 20)]
    median = statistics.median(games)
    worst = max(games)
    print(f"play --auto --all, {len(games)} expert games: median {median:.2f} s, worst {worst:.2f} s")


if __name__ == "__main__":
    main()
