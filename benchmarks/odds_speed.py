"""Time `cogsweeper.odds` beside ms-toollib's `cal_probability_onboard`: python benchmarks/odds_speed.py

Times are CPU times of one call on a position that has just been built. Expert positions go to both in this
process. On the harder boards the peer runs in a child process, so that it can be stopped.
"""

import argparse
import multiprocessing
import random
import statistics
import time
import warnings
from collections.abc import Iterator

import ms_toollib

import cogsweeper
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS, Level

PEER_COVERED = 10
PEER_SECONDS = 5.0


def stuck_positions(level: Level, seed: int) -> Iterator[Position]:
    """Each position of one game where nothing is safe. Guesses that would lose are passed over."""
    game = Game(level, seed=seed)
    game.apply("probe", 0)
    mines = game.layout.mines
    while not game.is_over:
        risks = {game.grid.find(name): risk for name, risk in cogsweeper.odds(game.position).items()}
        probes = [square for square, risk in risks.items() if risk == 0]
        if not probes:
            yield game.position
            probes = [min(risks.keys() - mines, key=lambda square: (risks[square], square))]
        for square in probes:
            game.apply("probe", square)


def expert_positions(count: int) -> list[Position]:
    """So many expert positions from play, in each of which no square is safe."""
    positions: list[Position] = []
    seed = 0
    while len(positions) < count:
        positions += stuck_positions(LEVELS["expert"], seed)
        seed += 1
    return positions[:count]


def large_mid_game(seed: int) -> Position:
    """100x100 with 2,000 mines, played until half the safe squares are uncovered."""
    game = Game(Level(100, 100, 2_000), seed=seed, first_probe="zero")
    game.apply("probe", 5_050)
    while game.safe_squares_left > 4_000:
        risks = {game.grid.find(name): risk for name, risk in cogsweeper.odds(game.position).items()}
        safe = [square for square, risk in risks.items() if risk == 0]
        for square in safe or [min(risks.keys() - game.layout.mines, key=lambda each: (risks[each], each))]:
            game.apply("probe", square)
    return game.position


def scattered(seed: int) -> Position:
    """30x30 with 180 mines, and 30% of the safe squares uncovered at random."""
    rng = random.Random(seed)
    grid = make_grid(30, 30)
    mines = set(rng.sample(range(900), 180))
    shown = rng.sample([square for square in range(900) if square not in mines], 216)
    numbers = {square: len(mines.intersection(grid.neighbours(square))) for square in shown}
    return Position.untouched(grid, 180).showing(numbers)


def peer_board(position: Position) -> list[list[int]]:
    """A position as the rows of numbers that ms-toollib takes."""
    width = position.geometry.width
    cells = [PEER_COVERED if isinstance(cell, Mark) else cell for cell in position.cells]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def time_ours(position: Position) -> tuple[float, dict[str, float]]:
    """The CPU seconds that `odds` takes on a fresh copy of the position, and its answer."""
    fresh = position.showing({})
    began = time.process_time()
    odds = cogsweeper.odds(fresh)
    return time.process_time() - began, odds


def time_peer(board: list[list[int]], mines: int) -> tuple[float, list[list[float]] | None]:
    """The CPU seconds that ms-toollib takes, and its odds by row, or None if it fails."""
    began = time.process_time()
    try:
        odds = ms_toollib.cal_probability_onboard(board, mines)[0]
    except Exception:
        odds = None
    return time.process_time() - began, odds


def largest_gap(position: Position, ours: dict[str, float], theirs: list[list[float]]) -> float:
    """The largest difference between the two programs' odds for any one square."""
    places = {name: position.geometry.xy(position.geometry.find(name)) for name in ours}
    return max(abs(ours[name] - theirs[y][x]) for name, (x, y) in places.items())


def compare_on_expert(count: int) -> None:
    """Prints both programs' times on so many stuck expert positions, and their ratio."""
    ours = []
    theirs = []
    gap = 0.0
    for position in expert_positions(count):
        our_time, our_odds = time_ours(position)
        their_time, their_odds = time_peer(peer_board(position), position.total)
        ours.append(our_time)
        theirs.append(their_time)
        gap = max(gap, largest_gap(position, our_odds, their_odds) if their_odds else 0.0)
    print(f"{count} stuck expert positions (largest difference in odds {gap:.1g})")
    for name, summary in (("median", statistics.median), ("total", sum), ("slowest", max)):
        us = 1000 * summary(ours)
        them = 1000 * summary(theirs)
        print(f"  {name:<8} cogsweeper {us:9.3f} ms   ms-toollib {them:10.3f} ms   ratio {us / them:.3f}")


def compare_on_hard(title: str, positions: list[Position]) -> None:
    """Prints both programs' times on hard positions. ms-toollib is stopped after PEER_SECONDS on each."""
    ours = []
    theirs = []
    for position in positions:
        ours.append(time_ours(position)[0])
        with multiprocessing.Pool(1) as pool:
            call = pool.apply_async(time_peer, (peer_board(position), position.total))
            call.wait(PEER_SECONDS)
            seconds, odds = call.get() if call.ready() else (0.0, None)
        if odds:
            theirs.append(seconds)
    print(f"{title}, {len(positions)} boards")
    print(f"  cogsweeper median {1000 * statistics.median(ours):.2f} ms, slowest {1000 * max(ours):.2f} ms, all exact")
    median = f", median of those {1000 * statistics.median(theirs):.2f} ms" if theirs else ""
    print(f"  ms-toollib answered {len(theirs)} within {PEER_SECONDS:.0f} s{median}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--boards", type=int, default=10)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    args = parser.parse_args()
    if args.tiny:
        args.positions = 3
        args.boards = 1
    warnings.simplefilter("error", cogsweeper.EstimateWarning)
    compare_on_expert(args.positions)
    if not args.tiny:
        compare_on_hard("100x100/2000 in mid-game", [large_mid_game(seed) for seed in range(args.boards)])
    compare_on_hard("30x30/180, 30% uncovered at random", [scattered(seed) for seed in range(args.boards)])


if __name__ == "__main__":
    main()
