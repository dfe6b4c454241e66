"""Under each built-in variant, the time to make a minimal 8x8 puzzle and to deal an 8x8 game that needs no guess.

python benchmarks/puzzles.py [--seeds N] [--seed N] [--puzzles-only] [--tiny] [VARIANT...]
"""

import argparse
import statistics
import time
from collections import Counter

from variants import SIDE, print_peak_memory, starting_position

import cogsweeper
from cogsweeper.game.levels import Level
from cogsweeper.puzzles.no_guess import no_guess_game
from cogsweeper.rulebook.library import shelves
from cogsweeper.rulebook.loader import load_rules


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
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--puzzles-only", action="store_true", help="leave out the deals that need no guess")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + (1 if args.tiny else args.seeds))
    print("| Variant | Mines | Minimal puzzle: median s | Worst | Grades | No-guess deal: median s | Worst |")
    print("|---|---|---|---|---|---|---|")
    names = ["liar"] if args.tiny else args.variants
    for name in names:
        rules = [] if name == "classic" else [name]
        level = Level(SIDE, SIDE, starting_position(rules).total or 0)
        seconds, grades = zip(*(minimal(level, rules, seed) for seed in seeds), strict=True)
        skips_deals = args.puzzles_only or load_rules(rules).clue.covered
        deals = [] if skips_deals else [no_guess(level, rules, seed) for seed in seeds]
        graded = ", ".join(f"{count} {grade}" for grade, count in Counter(grades).most_common())
        print(f"| `{name}` | {level.mines} | {spread(list(seconds))} | {graded} | {spread(deals)} |", flush=True)
    print_peak_memory()


def spread(seconds: list[float]) -> str:
    """Two cells of a table: the median and the worst of these times."""
    return f"{statistics.median(seconds):.1f} | {max(seconds):.1f}" if seconds else "- | -"


if __name__ == "__main__":
    main()
