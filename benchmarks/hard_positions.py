"""Time and memory of whole commands under rules about the whole board.

python benchmarks/hard_positions.py [--tiny]
"""

import json
import sys
from pathlib import Path

from whole_command import Run, run

FAULTS = Path(__file__).parent.parent / "tests" / "faults"
POSITIONS = ("connected-30", "snake-16", "snake-30", "outside-30")
GAMES = (("snake", "intermediate"), ("outside", "expert"))


def row(label: str, done: Run, outcome: str) -> None:
    print(f"| {label} | {done.seconds:.1f} | {done.megabytes} | {outcome} |", flush=True)


def main() -> None:
    is_tiny = "--tiny" in sys.argv
    print("| Command | CPU s | MB | Outcome |\n|---|---|---|---|")
    names = ("pairs-island",) if is_tiny else POSITIONS
    for name in names:
        done = run("explain", FAULTS / f"{name}.txt", "--json")
        result = json.loads(done.output)
        squares = sum(len(step["safe"] + step["mines"]) for step in result["steps"])
        odds = f"±{result['odds']['error']}" if result["odds"]["error"] else "exact"
        completeness = "complete" if result["complete"] else "incomplete"
        row(f"`explain {name}.txt`", done, f"{completeness}: {squares} squares; odds {odds}")
    if not is_tiny:
        done = run("replay", FAULTS / "outside-16x16-game.jsonl", "--json")
        row("`replay outside-16x16-game.jsonl`", done, f"{len(json.loads(done.output)['moves'])} moves")
    games = [("snake", "5x5/6")] if is_tiny else GAMES
    for rules, level in games:
        done = run("play", "--auto", "--rules", rules, "--level", level, "--seed", 1, "--json")
        row(f"`play --auto`, `{rules}`, {level}: a whole game", done, json.loads(done.output)["result"])


if __name__ == "__main__":
    main()
