"""Under each built-in variant, the time to make a minimal 8x8 puzzle and to deal an 8x8 game that needs no guess.

python benchmarks/puzzles.py [--seeds N] [--tiny] [VARIANT...]
"""

import argparse
import statistics
import sys
import time
from collections import Counter

import cogsweeper
from cogsweeper.game.levels import Level
from cogsweeper.puzzles.no_guess import no_guess_game
from cogsweeper.rulebook.library import shelves
from cogsweeper.rulebook.loader import load_rules

# 14 Minesweeper Variants puts 26 mines on 8x8; these rules cannot take that many.
MINES = {"pairs-apart": 14, "dual": 20, "balance": 24, "snake": 22, "fours": 24}


def minimal(level: Level, rules: list[str], seed: int) -> tuple[float, str]:
    """The CPU seconds that making one minimal puzzle takes, and the puzzle's difficulty."""
    began = time.process_time()
    puzzle = cogsweeper.generate(str(level), rules, seed, minimal=True)
    return time.process_time() - began, puzzle.difficulty


def no_guess(level: Level, rules: list[str], seed: int) -> float:
    """The CPU seconds that dealing a no-guess game takes, from a corner, which is the hardest place to start."""
    began = time.process_time()
    game = no_guess_game(level, load_rules(rules), seed, "safe")
    if game.layout is None:
        game.apply("probe", 0)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["classic", *shelves()["variants"]])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    seeds = range(1 if args.tiny else args.seeds)
    print("| Variant | Mines | Minimal puzzle: median s | Worst | Grades | No-guess deal: median s | Worst |")
    print("|---|---|---|---|---|---|---|")
    names = ["liar"] if args.tiny else args.variants
    for name in names:
        level = Level(8, 8, MINES.get(name, 26))
        rules = [] if name == "classic" else [name]
        seconds, grades = zip(*(minimal(level, rules, seed) for seed in seeds), strict=True)
        deals = [] if load_rules(rules).clue.covered else [no_guess(level, rules, seed) for seed in seeds]
        graded = ", ".join(f"{count} {grade}" for grade, count in Counter(grades).most_common())
        print(f"| `{name}` | {level.mines} | {spread(list(seconds))} | {graded} | {spread(deals)} |", flush=True)
    if sys.platform == "linux":
        import resource

        print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def spread(seconds: list[float]) -> str:
    """Two cells of a table: the median and the worst of these times."""
    return f"{statistics.median(seconds):.1f} | {max(seconds):.1f}" if seconds else "- | -"


if __name__ == "__main__":
    main()
