"""How honest the sampled odds are under rules with unknowns.

Sampling is forced on positions that can still be counted, so that each estimate has an exact answer to meet. The
positions are 6x6 with 13 mines, or the nearest total that the rules allow, and five squares uncovered.

python benchmarks/unknown_estimates.py [--positions N] [--seed N] [--tiny]
"""

import argparse
import random
import statistics
import time
from contextlib import suppress
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.estimates import is_usable
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.game.dealer import deal, with_workable_total
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.counting.wide import count_wide
from cogsweeper.solver.sampling.by_particles import estimate_by_particles

CLUE_RULES = ("letters", "one-liar", "blind-spot")
LAYOUT_RULES = ("", "quad", "connected", "dual", "balance", "threes")
SIDE = 6
MINES = 13
UNCOVERED = 5


class Comparison(NamedTuple):
    seconds: float
    stated_error: float
    worst_miss: float


def position_under(names: list[str], rng: random.Random) -> Position:
    rules = load_rules(names)
    start = with_workable_total(Position.untouched(make_grid(SIDE, SIDE, rules), MINES, rules))
    layout = Layout.of(start.geometry, deal(start, 0, "any", rng), rules)
    return layout.showing(rng.sample([square for square in start.covered if square not in layout.mines], UNCOVERED))


def compared(position: Position) -> Comparison:
    """An estimate against the exact odds. Raises OverBudgetError if either cannot be had."""
    problem = problem_of(position)
    problem = problem.knowing(propagated(problem.facts, problem.known) or {})
    exact = count_wide(problem, limits.WIDE_COUNT_WORK).chances
    assert exact is not None
    began = time.process_time()
    estimate = estimate_by_particles(problem, limits.PARTICLE_WORK)
    miss = max(abs(chance - exact.by_square[square]) for square, chance in estimate.by_square.items())
    return Comparison(time.process_time() - began, estimate.error or 0.0, miss)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--positions", type=int, default=12, help="for each rule about clues")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    print("| Rule | Compared | Median s | Stated error | Worst miss | Usable | Within the error |")
    print("|---|---|---|---|---|---|---|")
    for name in ["blind-spot"] if args.tiny else CLUE_RULES:
        rows = []
        for number in range(1 if args.tiny else args.positions):
            names = list(filter(None, [LAYOUT_RULES[number % len(LAYOUT_RULES)], name]))
            with suppress(OverBudgetError):
                rows.append(compared(position_under(names, random.Random(f"{args.seed} {number}"))))
        if rows:
            seconds, error, miss = map(statistics.median, zip(*rows, strict=True))
            usable = sum(is_usable(row.stated_error) for row in rows)
            within = sum(row.worst_miss <= row.stated_error for row in rows)
            print(f"| `{name}` | {len(rows)} | {seconds:.2f} | {error:.3f} | {miss:.3f} | {usable} | {within} |")


if __name__ == "__main__":
    main()
