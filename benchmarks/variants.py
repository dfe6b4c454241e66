"""Time `explain` under each variant, on puzzle-like 8x8 positions and on 30x16 games with pairs.

python benchmarks/variants.py [--tiny | POSITIONS [VARIANT...]]
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator

from cogsweeper.agent.advice import advise
from cogsweeper.agent.autoplay import Agent, play_turn
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.rulebook.library import shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.verifier.checker import check_steps

# 14 Minesweeper Variants puts 26 mines on 8x8; these rules cannot take that many.
MINES = {"pairs-apart": 14, "dual": 20, "balance": 24, "snake": 22, "fours": 24}


def puzzles(name: str, count: int) -> Iterator[Position]:
    """Yields 8x8 positions under a variant, with 30% to 60% of the safe squares uncovered and 30% of those blank."""
    for seed in range(count):
        rng = random.Random(seed)
        game = Game(Level(8, 8, MINES.get(name, 26)), load_rules([name]), seed, flood=False)
        game.apply("probe", rng.randrange(64))
        assert game.layout is not None
        safe = [square for square in range(64) if square not in game.layout.mines]
        opened = rng.sample(safe, round(len(safe) * rng.uniform(0.3, 0.6)))
        for square in opened:
            game.apply("probe", square)
        yield game.position.showing({square: Mark.BLANK for square in opened if rng.random() < 0.3})


def games(name: str, count: int) -> Iterator[Position]:
    """A game from an opening, played by the agent for 0 to 2 turns, while most of the board is still open."""
    for seed in range(count):
        game = Game(Level(30, 16, 80), load_rules([name]), seed, "zero")
        agent = Agent()
        game.apply("probe", game.grid.find("O8"))
        position = game.position
        for _ in range(seed % 3):
            play_turn(game, agent.turn(game.position))
            position = position if game.is_over else game.position
        yield position


def report(label: str, positions: Iterator[Position]) -> None:
    """Explains and verifies these positions, and prints a row on the time taken and on what was left incomplete."""
    seconds = []
    incomplete = 0
    errors = []
    unargued = 0
    steps = 0
    for position in positions:
        start = time.process_time()
        explanation = advise(position)
        seconds.append(time.process_time() - start)
        assert explanation.odds is not None
        assert not check_steps(position, explanation.steps)
        incomplete += not explanation.complete
        if explanation.odds.error is not None:
            errors.append(explanation.odds.error)
        steps += len(explanation.steps)
        unargued += sum("too many to spell out" in step.text for step in explanation.steps)
    error = f" (±{statistics.median(errors):.3f})" if errors else ""
    timing = f"{statistics.median(seconds):.2f} | {max(seconds):.2f}"
    print(f"| {label} | {timing} | {incomplete} | {len(errors)}{error} | {unargued} of {steps} |", flush=True)


def main() -> None:
    arguments = ["1", "liar"] if "--tiny" in sys.argv else sys.argv[1:]
    count = int(arguments[0]) if arguments else 12
    names = arguments[1:] or [name for name in shelves()["variants"] if not load_rules([name]).clue.covered]
    print("| Variant | Median s | Worst s | Incomplete | Estimated (median error) | Steps too long to argue |")
    print("|---|---|---|---|---|---|")
    for name in names:
        report(f"`{name}`", puzzles(name, count))
    for name in (name for name in ("pairs", "pairs-apart") if name in names):
        report(f"`{name}`, 30x16/80", games(name, count))
    if sys.platform == "linux":
        import resource

        print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
