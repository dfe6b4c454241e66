"""Time `explain` on mid-game 8x8 positions, under every built-in variant and under pairs of them.

A pair is a rule about the layout with a rule about the clues, both from 14 Minesweeper Variants 1 or 2. Times are CPU
seconds, without start-up. Beside them stand the answers that were complete, the odds that were exact and the squares
that only a search confirms, since any of those could be given up for speed.

python benchmarks/variants.py [--positions N] [--pairs N] [--seed N] [--verify] [--tiny] [VARIANT[+VARIANT]...]
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from cogsweeper.agent.advice import advise
from cogsweeper.board.cells import Mark
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.layout import Layout
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.game.dealer import deal, with_workable_total
from cogsweeper.rulebook.library import built_in, shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.claims.arguments import NoneFits, Searched
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.checker import check_steps

SIDE = 8
USUAL_MINES = 26  # As in 14 Minesweeper Variants.
# These rules can take that many only in a few crowded layouts, if at all. Any other gets the nearest total that works.
FEWER_MINES = {"pairs-apart": 14, "anti-knight": 16, "apart": 18, "ships": 18, "dual": 20, "snake": 22}
SLOWEST_LISTED = 8


class Timing(NamedTuple):
    label: str
    seconds: float
    is_complete: bool
    has_exact_odds: bool
    squares: int
    unargued_squares: int


def starting_position(names: Sequence[str]) -> Position:
    """The untouched 8x8 board under these variants, with a total that the first of them allows."""
    rules = load_rules(list(names))
    return Position.untouched(make_grid(SIDE, SIDE, rules), total_under(tuple(names[:1])), rules)


@cache
def total_under(names: tuple[str, ...]) -> int | None:
    rules = load_rules(list(names))
    mines = min((FEWER_MINES.get(name, USUAL_MINES) for name in names), default=USUAL_MINES)
    return with_workable_total(Position.untouched(make_grid(SIDE, SIDE, rules), mines, rules)).total


@cache
def dealt(names: tuple[str, ...], seed: int) -> frozenset[int]:
    """A random layout's mines, with the true options of any unknowns."""
    return deal(starting_position(names), 0, "any", random.Random(seed))


def mid_game(names: Sequence[str], seed: int) -> Position:
    """A position with 30% to 60% of its clues' squares uncovered, of which 30% show no number.

    Dealing takes longer than explaining, so the pairs of one layout rule share a layout unless they have unknowns.
    """
    start = starting_position(names)
    dealt_under = names if start.options else names[:1]
    layout = Layout.of(start.geometry, dealt(tuple(dealt_under), seed), start.rules)
    is_covered = start.rules.clue.covered
    places = [square for square in start.covered if is_covered or square not in layout.mines]
    rng = random.Random(f"{names} {seed}")
    opened = rng.sample(places, round(len(places) * rng.uniform(0.3, 0.6)))
    silent = [square for square in opened if rng.random() < 0.3]
    if is_covered:
        return replace(start, posted={place: layout.number(place) for place in opened if place not in silent})
    return layout.showing(opened).showing(dict.fromkeys(silent, Mark.BLANK))


def published_pairs() -> list[list[str]]:
    """Each layout rule with each clue rule, of the built-in variants that have a code in the two games."""
    published = [name for name in shelves()["variants"] if built_in(name).file.code]
    about_clues = [name for name in published if built_in(name).file.clue]
    about_layouts = [name for name in published if name not in about_clues]
    return [list(pair) for pair in product(about_layouts, about_clues)]


def is_unargued(step: Step) -> bool:
    """Whether the step, or a part of it, says only that a search confirms it."""
    return any(any(claim.parts(NoneFits)) or any(claim.parts(Searched)) for claim in step.argument)


def timed(label: str, position: Position, verifies: bool) -> Timing:
    began = time.process_time()
    answer = advise(position)
    seconds = time.process_time() - began
    assert answer.consistent, label
    assert not (verifies and check_steps(position, answer.steps)), label
    has_exact_odds = answer.odds is not None and answer.odds.method == "exact"
    unargued = sum(len(step.safe) + len(step.mines) for step in answer.steps if is_unargued(step))
    return Timing(label, seconds, answer.complete, has_exact_odds, len(answer.safe) + len(answer.mines), unargued)


def timings(rule_sets: list[list[str]], seeds: range, verifies: bool) -> list[Timing]:
    """One timing for each set of rules and each seed. Each is also told on standard error as it comes."""
    found = []
    for names, seed in product(rule_sets, seeds):
        label = f"{'+'.join(names)}, seed {seed}"
        try:
            position = mid_game(names, seed)
        except InputError as error:
            print(f"{label}: {error}", file=sys.stderr)
            continue
        found.append(timed(label, position, verifies))
        print(found[-1], file=sys.stderr, flush=True)
    return found


def row(title: str, found: list[Timing]) -> str:
    seconds = sorted(timing.seconds for timing in found)
    cells = [
        title,
        len(found),
        f"{statistics.median(seconds):.2f}",
        f"{seconds[len(seconds) * 9 // 10]:.2f}",
        f"{seconds[-1]:.2f}",
        sum(each > 2 for each in seconds),
        sum(timing.is_complete for timing in found),
        sum(timing.has_exact_odds for timing in found),
        f"{sum(timing.unargued_squares for timing in found)} of {sum(timing.squares for timing in found)}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def print_peak_memory() -> None:
    if sys.platform == "linux":
        import resource

        print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variants", nargs="*", help="only these; join the two of a pair with +")
    parser.add_argument("--positions", type=int, default=1, help="for each variant and each pair")
    parser.add_argument("--pairs", type=int, help="a random sample of so many pairs, in place of them all")
    parser.add_argument("--seed", type=int, default=0, help="of the first position")
    parser.add_argument("--verify", action="store_true", help="check every step too, which is not timed")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()

    pairs = published_pairs()
    if args.pairs is not None:
        pairs = random.Random(args.seed).sample(pairs, min(args.pairs, len(pairs)))
    groups = {"One variant": [[name] for name in shelves()["variants"]], "A pair": pairs}
    if args.variants or args.tiny:
        groups = {each: [each.split("+")] for each in args.variants or ["quad+wall"]}

    # This loads the modules that a hard step needs, which is a part of start-up.
    advise(mid_game(["liar"], seed=-1))
    print("| Rules | Positions | Median s | 90th percentile | Worst | Over 2 s | Complete | Exact odds | Unargued |")
    print("|---|---|---|---|---|---|---|---|---|")
    everything: list[Timing] = []
    for title, rule_sets in groups.items():
        if found := timings(rule_sets, range(args.seed, args.seed + args.positions), args.verify):
            print(row(title, found), flush=True)
            everything += found
    print("\nSlowest:")
    for timing in sorted(everything, key=lambda timing: -timing.seconds)[:SLOWEST_LISTED]:
        print(f"- {timing.label}: {timing.seconds:.2f} s")
    inexact = [timing.label for timing in everything if not (timing.has_exact_odds and timing.is_complete)]
    print(f"\nIncomplete, or without exact odds: {'; '.join(inexact) or 'none'}")
    print_peak_memory()


if __name__ == "__main__":
    main()
