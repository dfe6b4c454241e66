"""The CPU time of one justified guess on stuck expert positions: python benchmarks/guess_speed.py"""

import argparse
import statistics
import time

from odds_speed import expert_positions

from cogsweeper.guessing.guess import choose_guess
from cogsweeper.kernels.counting import counter
from cogsweeper.solver.plain import plain_odds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--tiny", action="store_true", help="only see that it runs")
    args = parser.parse_args()
    times = []
    for position in expert_positions(3 if args.tiny else args.positions):
        risks = plain_odds(position)
        began = time.process_time()
        choose_guess(position, {square: risks[square] for square in position.covered}, error=None)
        times.append(1000 * (time.process_time() - began))
    kind = "uncompiled" if counter.__file__.endswith(".py") else "compiled"
    median = statistics.median(times)
    most = statistics.quantiles(times, n=20)[-1]
    print(
        f"{len(times)} guesses, {kind}: median {median:.1f} ms, 95% within {most:.0f} ms, slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    main()
