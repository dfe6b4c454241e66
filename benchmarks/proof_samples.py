"""Hard steps drawn at random, each with its board and nothing else, for a reader to rate.

    python benchmarks/proof_samples.py [--steps 50] [--seed 1] [--variants] [--language en] [--tiny]

Classic steps come from expert games that the agent plays, and those under variants from puzzles that it makes. A step
is hard if it combines three facts or more, or needs a sum, a parity or a supposition. Each board shows what the
earlier steps have settled: their mines as flags, and their safe squares as uncovered with no number. No pattern is
drawn twice, even turned or mirrored.
"""

import argparse
import random
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

import cogsweeper
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.terminal.marked_part import marked_lines
from cogsweeper.terminal.output import wrapped
from cogsweeper.trace.steps import Step

PUZZLE_LEVEL = "6x6/12"


def is_hard(step: Step) -> bool:
    return step.fact_count > 2 or step.kind in ("bounds", "parity", "suppose")


def hard_steps(position: Position) -> Iterator[tuple[Position, Step]]:
    """Each hard step as it is told to a player who has made the moves of all the steps before it."""
    find = position.geometry.find
    position = position.showing(dict.fromkeys(position.shown_mines, Mark.FLAG))
    for step in prove(replace(position, trust_flags=True), lists_flags=False).steps:
        if is_hard(step):
            retold = next(iter(prove(replace(position, trust_flags=True), lists_flags=False).steps), None)
            if retold and is_hard(retold):
                yield position, retold
        moves = dict.fromkeys(map(find, step.safe), Mark.BLANK) | dict.fromkeys(map(find, step.mines), Mark.FLAG)
        position = position.showing(moves)


def variants_to_draw() -> list[str]:
    """A board cannot show what earlier steps have found of a variant's unknowns, so those variants are left out."""
    files = (source.file for source in shelf_of("variants"))
    return [file.name for file in files if file.name != "mosaic" and not file.unknowns]


def positions(rng: random.Random, under_variants: bool) -> Iterator[Position]:
    """One position from each game or puzzle."""
    variants = variants_to_draw()
    while True:
        seed = rng.randrange(10**9)
        if under_variants:
            variant = rng.choice(variants)
            with suppress(cogsweeper.InputError):  # Some rules have no layout with this many mines.
                yield cogsweeper.generate(PUZZLE_LEVEL, [variant], seed, minimal=True).position
        else:
            turns = autoplay(Game(LEVELS["expert"], seed=seed))
            hard = [turn.position for turn in turns if any(map(is_hard, turn.steps))]
            if hard:
                yield rng.choice(hard)


def pattern_of(position: Position, step: Step) -> Hashable:
    """What a step looks at, in a form that is the same wherever it lies, and however it is turned or mirrored."""
    grid = position.geometry.grid("a sample")
    places = {grid.find_place(name) for name in [*named_in(step), *step.safe, *step.mines]}
    cells = [(*grid.xy(place), str(position.cells[place])) for place in places if place < grid.size]
    views = []
    for across, down, is_swapped in product((1, -1), (1, -1), (False, True)):
        turned = [(across * (y if is_swapped else x), down * (x if is_swapped else y), cell) for x, y, cell in cells]
        left, top, _ = min(turned)
        views.append(tuple(sorted((x - left, y - top, cell) for x, y, cell in turned)))
    return min(views)


def named_in(step: Step) -> list[str]:
    return [*step.clues, *(square for sentence in step.sentences for each in sentence.sets for square in each.squares)]


def distinct(drawn: Iterator[tuple[Position, Step]]) -> Iterator[tuple[Position, Step]]:
    seen = set()
    for position, step in drawn:
        pattern = pattern_of(position, step)
        if pattern not in seen:
            seen.add(pattern)
            yield position, step


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--variants", action="store_true")
    parser.add_argument("--language", default="en")
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    found = (list(hard_steps(each.in_language(args.language))) for each in positions(rng, args.variants))
    drawn = distinct(rng.choice(steps) for steps in found if steps)
    for number, (position, step) in enumerate(islice(drawn, 1 if args.tiny else args.steps), 1):
        left = "" if position.total is None else f" The counter shows {position.total - len(position.flags)}."
        print(f"## {number}.{left}")
        print("\n".join(marked_lines(position, {}, False, named_in(step))))
        print("\n".join(wrapped(step.text, 110)), end="\n\n")


if __name__ == "__main__":
    main()
