"""How honest and how tight the sampled odds are, and how long a deal takes.

python benchmarks/estimates.py [--tiny | POSITIONS]

Sampling is forced on positions that can still be counted, so that each estimate has an exact answer to meet.
"""

import random
import statistics
import sys
import time
from contextlib import suppress

from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.problem import propagated
from cogsweeper.rulebook.library import shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.counting.exact import Tally, diagrams_of
from cogsweeper.solver.position_survey import survey
from cogsweeper.solver.sampling.drawing import draw_layout
from cogsweeper.solver.sampling.estimate import estimate_odds
from cogsweeper.solver.sat.backbone import backbone

MINES = {"pairs-apart": 14, "dual": 20, "pairs": 20, "balance": 24, "snake": 22, "fours": 24}
deals: dict[str, list[float]] = {}


def scattered(name: str, width: int, height: int, mines: int, share: float, seed: int) -> Position:
    """A random position under the variant `name`, with a share of its safe squares uncovered at random.

    The time that its deal took is added to `deals`.
    """
    rules = load_rules([name] if name else [])
    rng = random.Random(seed)
    start = Position.untouched(make_grid(width, height, rules), mines, rules)
    began = time.process_time()
    layout = draw_layout(problem_of(start), rng)
    deals.setdefault(f"{width}x{height}", []).append(time.process_time() - began)
    assert layout is not None
    reader = ClueReader(start.geometry, rules.clue)
    safe = [square for square in start.covered if square not in layout]
    opened = rng.sample(safe, int(share * len(safe)))
    return start.showing({square: rng.choice(reader.may_show(square, layout)) for square in opened})


def against_counting(label: str, positions: list[Position]) -> None:
    """Prints a row that compares the sampled odds of these positions with their exact ones."""
    rows = []
    for position in positions:
        problem = problem_of(position)
        problem = problem.knowing(propagated(problem.facts, problem.known) or {})
        found = backbone(problem, use_total=True)
        problem = problem.knowing({**problem.known, **found.certain})
        with suppress(OverBudgetError):
            exact = Tally(problem, diagrams_of(problem, limits.COUNT_STATES)).chances()
            began = time.process_time()
            estimate = estimate_odds(problem, found.witnesses, False, states=0)
            if exact and estimate.error is not None:
                miss = max(abs(chance - exact.by_square[square]) for square, chance in estimate.by_square.items())
                rows.append((time.process_time() - began, estimate.error, miss))
    seconds, error, miss = map(statistics.median, zip(*rows, strict=True))
    within = sum(miss <= error for _, error, miss in rows)
    print(f"| {label} | {seconds:.2f} | {error:.3f} | {miss:.3f} | {within} of {len(rows)} |", flush=True)


def as_used(label: str, positions: list[Position]) -> None:
    """Prints a row on the time and error of the odds, for those positions that are sampled in ordinary use."""
    rows = []
    for position in positions:
        found = survey(position)
        began = time.process_time()
        odds = found.odds()
        if odds and odds.error is not None:
            rows.append((time.process_time() - began, odds.error))
    figures = "- | - | - | -"
    if rows:
        seconds, errors = zip(*rows, strict=True)
        figures = f"{statistics.median(seconds):.1f} | {max(seconds):.1f} | {statistics.median(errors):.3f}"
        figures += f" | {max(errors):.3f}"
    print(f"| {label} | {len(rows)} of {len(positions)} | {figures} |", flush=True)


def main() -> None:
    print("| Positions | Seconds | Stated error | Worst square's miss | All squares within |\n|---|---|---|---|---|")
    if "--tiny" in sys.argv:
        against_counting("pairs, 5x5/6", [scattered("pairs", 5, 5, 6, 0.1, 0)])
        return
    seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else 4)
    names = [name for name in shelves()["variants"] if not load_rules([name]).clue.covered]
    small = [scattered(name, 8, 8, MINES.get(name, 26), 0.2, seed) for name in names for seed in seeds]
    against_counting(f"The {len(names)} variants, 8x8, 20% uncovered", small)
    for name, mines, share in (("", 110, 0.3), ("pairs", 80, 0.3), ("pairs-apart", 80, 0.2)):
        positions = [scattered(name, 30, 16, mines, share, seed) for seed in seeds]
        against_counting(f"{name or 'classic'}, 30x16/{mines}, {share:.0%} uncovered", positions)
    print("\n| Positions | Sampled | Median s | Worst | Median error | Worst |\n|---|---|---|---|---|---|")
    as_used("pairs, 30x16/80, untouched", [scattered("pairs", 30, 16, 80, 0, 0)])
    for name, share in (("pairs", 0.01), ("pairs", 0.05), ("pairs", 0.15), ("pairs-apart", 0.05)):
        positions = [scattered(name, 30, 16, 80, share, seed) for seed in seeds]
        as_used(f"{name}, 30x16/80, {share:.0%} uncovered", positions)
    for mines in (2000, 3000):
        as_used(f"classic, 100x100/{mines}, 35% uncovered", [scattered("", 100, 100, mines, 0.35, s) for s in (0, 1)])
    print()
    for size in ("8x8", "30x16"):
        print(f"A deal on {size}: at worst {max(deals[size]):.2f} s")


if __name__ == "__main__":
    main()
