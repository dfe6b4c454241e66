"""Are the steps right, as small as they can be, and short?

    python benchmarks/proof_quality.py [GAMES] [--tiny]

The agent plays expert games, and each move is held against the hidden layout. Then each step from several clues, in
those games and in tests/cases/classic.jsonl, is held against every smaller set of clues. A hard step is one that
combines three facts or more, or that needs a sum, parity or a supposition.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import comb
from pathlib import Path
from statistics import median

import cogsweeper
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS
from cogsweeper.proof.prover import prove
from cogsweeper.solver.survey import survey_problem
from cogsweeper.trace.steps import Step
from cogsweeper.verifier.checker import check_steps

CASES = Path(__file__).parent.parent / "tests" / "cases"
MOST_SUBSETS = 4_000


def connected_sets(facts: list[Fact], open_squares: dict[Fact, set[int]], size: int) -> set[frozenset[Fact]]:
    """The sets of up to `size` facts that overlap in a chain. It stops early once there are over MOST_SUBSETS."""
    touching = {a: [b for b in facts if open_squares[a] & open_squares[b]] for a in facts}
    found = level = {frozenset([fact]) for fact in facts}
    for _ in range(size - 1):
        level = {group | {other} for group in level for fact in group for other in touching[fact]} - found
        found = found | level
        if len(found) > MOST_SUBSETS:
            break
    return found


def verdict(position: Position, step: Step) -> str:
    """Whether a step is `smallest`, or fewer clues prove some square. The total is allowed if the step uses it."""
    problem = problem_of(position)
    open_squares = {fact: set(fact.open_squares(problem.known)) for fact in problem.facts}
    facts = [fact for fact in problem.facts if open_squares[fact]]
    fewer = len(step.clues) - 1
    if step.uses_total:
        subsets = list(map(frozenset, combinations(facts, fewer))) if comb(len(facts), fewer) <= MOST_SUBSETS else None
    else:
        subsets = list(connected_sets(facts, open_squares, fewer))
    if subsets is None or len(subsets) > MOST_SUBSETS:
        return "too many subsets to try"
    for subset in subsets:
        unknown = problem.unknown if step.uses_total else sorted(set().union(*map(open_squares.get, subset)))
        known = {s: problem.known[s] for fact in subset for s in fact.scope if s in problem.known}
        part = replace(problem, facts=list(subset), unknown=unknown)
        if survey_problem(part if step.uses_total else replace(part, known=known, total=None)).certain:
            return "not smallest"
    return "smallest"


def verdicts(position: Position, steps: list[Step]) -> Iterator[str]:
    """Yields the verdict on each step from several clues, in the position that the earlier steps leave."""
    find = position.geometry.find
    for step in steps:
        if len(step.clues) > 1:
            yield verdict(position, step)
        marks = dict.fromkeys(map(find, step.safe), Mark.BLANK) | dict.fromkeys(map(find, step.mines), Mark.MINE)
        position = position.showing(marks)


def lengths(steps: list[Step]) -> str:
    """A line on how many of these steps are hard, and how many words those take."""
    hard = [step for step in steps if step.fact_count > 2 or step.kind in ("bounds", "parity", "suppose")]
    words = [len(step.text.split()) for step in hard] or [0]
    nested = sum(any(sentence.depth > 1 for sentence in step.sentences) for step in hard)
    return (
        f"{len(hard)} hard steps of {len(steps)}; words: median {median(words):.0f}, most {max(words)}, "
        f"{sum(n > 90 for n in words)} over 90, {sum(n > 150 for n in words)} over 150; {nested} with cases"
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="?", type=int, default=1000)
    parser.add_argument("--tiny", action="store_true")
    args = parser.parse_args()
    for name in ("classic", "variants"):
        tally: Counter[str] = Counter()
        told: list[Step] = []
        for case in map(json.loads, (CASES / f"{name}.jsonl").read_text().splitlines()[: 2 if args.tiny else None]):
            position = cogsweeper.read_position(case["board"], rules=case.get("rules", ()))
            steps = prove(position).steps
            told += steps
            if not position.rules.rules:
                tally.update(verdicts(position, steps))
        print(f"{name}.jsonl: {lengths(told)}")
        print("  Steps from several clues, where no rule limits the layouts:", dict(tally), flush=True)
    tally = Counter()
    told = []
    moves: Counter[str] = Counter()
    games = 1 if args.tiny else args.games
    for seed in range(games):
        game = Game(LEVELS["expert"], seed=seed)
        for turn in autoplay(game):
            assert game.layout is not None
            certain = [] if turn.guess else turn.probe
            moves["certain moves"] += len(certain) + len(turn.flag)
            moves["wrong"] += len(game.layout.mines.intersection(certain)) + len(set(turn.flag) - game.layout.mines)
            moves["guesses"] += bool(turn.guess)
            moves["needless guesses"] += bool(turn.guess) and 0 in cogsweeper.odds(turn.position).values()
            told += turn.steps
            if seed < games // 10:
                moves["rejected by verify"] += len(check_steps(turn.position, turn.steps))
                tally.update(verdicts(turn.position, turn.steps))
    print(f"{games} games:", dict(moves))
    print(f"  {lengths(told)}")
    print(f"Steps from several clues in the first {games // 10}:", dict(tally))


if __name__ == "__main__":
    main()
