"""Time `explain --noise` on expert boards, and see how often the top suspect is the clue that was altered.

python benchmarks/noisy.py [--tiny | GAMES]
"""

import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from whole_command import run

from cogsweeper import read_position
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.solver.noisy import noisy_odds

NOISE = 0.05
HALF_THE_SAFE_SQUARES = 190
USUAL_GAMES = 20
CONFLICTS = Path(__file__).parent.parent / "tests" / "cases" / "conflicts.jsonl"


def noisy_expert(seed: int, is_scattered: bool) -> Position:
    """An expert position with half of its safe squares uncovered, in which each number is wrong at the rate NOISE.

    They are uncovered outwards from an opening, or anywhere if `is_scattered`.
    """
    rng = random.Random(seed)
    game = Game(Level(30, 16, 99), seed=seed, first_probe="zero", flood=not is_scattered)
    game.apply("probe", game.grid.find("O8"))
    assert game.layout is not None
    while game.safe_squares_left > HALF_THE_SAFE_SQUARES:
        clues = game.position.clues
        safe = [square for square in game.position.covered if square not in game.layout.mines]
        near = [square for square in safe if any(other in clues for other in game.grid.neighbours(square))]
        game.apply("probe", rng.choice(safe if is_scattered or not near else near))
    wrong = [item for item in game.position.clues.items() if rng.random() < NOISE]
    return game.position.showing({square: rng.choice([n for n in range(9) if n != clue]) for square, clue in wrong})


def time_command(label: str, positions: list[Position]) -> None:
    """Prints a row on the CPU time and memory of the whole command for these positions, start-up included."""
    seconds = []
    errors = []
    memory = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        for position in positions:
            path.write_text("\n".join(["mines: 99", *position.lines()]), encoding="utf-8")
            done = run("explain", path, "--noise", NOISE, "--json")
            seconds.append(done.seconds)
            memory = max(memory, done.megabytes)
            if error := json.loads(done.output)["odds"]["error"]:
                errors.append(error)
    estimated = f"{len(errors)} of {len(positions)}" + (f" (±{statistics.median(errors):.2f})" if errors else "")
    print(f"| {label} | {statistics.median(seconds):.2f} | {max(seconds):.2f} | {memory} | {estimated} |", flush=True)


def rank_suspects() -> None:
    """Prints how high the altered clue ranks among the suspects, over the tests' impossible boards."""
    alone = level = top_three = 0
    cases = [json.loads(line) for line in CONFLICTS.read_text(encoding="utf-8").splitlines()]
    for case in cases:
        position = read_position(case["board"])
        suspects = noisy_odds(position, 0.01).suspects
        altered = suspects.pop(position.geometry.find(case["altered"]))
        as_high = sum(chance > altered - 1e-9 for chance in suspects.values())
        alone += as_high == 0
        level += as_high > 0 and max(suspects.values()) < altered + 1e-9
        top_three += as_high < 3
    print(f"\nOf {len(cases)} altered clues: top suspect {alone}, tied for top {level}, in the top three {top_three}")


def main() -> None:
    is_tiny = "--tiny" in sys.argv
    if is_tiny:
        seeds = range(1)
    else:
        seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else USUAL_GAMES)
    print("| Expert, half uncovered | Median s | Worst s | Peak MB | Estimated (median error) |\n|---|---|---|---|---|")
    time_command("outwards from an opening", [noisy_expert(seed, False) for seed in seeds])
    if not is_tiny:
        time_command("at random", [noisy_expert(seed, True) for seed in seeds[::4]])
        rank_suspects()


if __name__ == "__main__":
    main()
