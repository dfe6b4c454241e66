"""Time and memory of `explain` on large and hard boards, each in a process of its own.

    python benchmarks/large_boards.py [--tiny | SIDE:MINES:UNCOVERED[:SEED]...]

UNCOVERED is the share of safe squares uncovered at random. It needs a Unix-like system.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from whole_command import run

from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level

BOARDS = [f"{size}:0.35:{seed}" for size in ("100:2000", "200:8000") for seed in range(5)]
BOARDS += ["1000:200000:0.0001", "1000:200000:0.35"]


def scattered(side: int, mines: int, share: float, seed: int = 0) -> str:
    """The text of a square board with this share of its safe squares uncovered at random."""
    game = Game(Level(side, side, mines), seed=seed, flood=False)
    game.apply("probe", 0)
    assert game.layout is not None
    safe = [square for square in range(side * side) if square not in game.layout.mines]
    for square in random.Random(seed).sample(safe, round(share * len(safe))):
        game.apply("probe", square)
    return "\n".join([f"mines: {mines}", *game.position.lines()])


def main() -> None:
    print("| Board | CPU s | MB | Steps | Complete | Odds |\n|---|---|---|---|---|---|")
    boards = ["12:25:0.35"] if "--tiny" in sys.argv else sys.argv[1:] or BOARDS
    for board in boards:
        side, mines, share = board.split(":")[:3]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "board.txt")
            # Dealt by a child, since a process starts with the peak memory of the one that it was forked from.
            subprocess.run([sys.executable, __file__, "--write", board, str(path)], check=True)
            done = run("explain", "--json", path)
        result = json.loads(done.output)
        odds = result["odds"] or {"method": "undecided", "error": None}
        error = f" (±{odds['error']:.3f})" if odds["error"] else ""
        cost = f"{done.seconds:.1f} | {done.megabytes}"
        label = f"{side}x{side}/{mines}, {100 * float(share):g}% uncovered"
        print(f"| {label} | {cost} | {len(result['steps']):,} | {result['complete']} | {odds['method']}{error} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        side, mines, share, *seed = sys.argv[2].split(":")
        Path(sys.argv[3]).write_text(scattered(int(side), int(mines), float(share), *map(int, seed)))
    else:
        main()
