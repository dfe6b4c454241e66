"""How often a random bug in an engine's floods, first probes, flags, chords or winning is named from 20 games."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from cogsweeper import CheckReport, check_engine

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "helpers"))
from whole_engines import AREAS, BUGS_BY_AREA, Bug, random_engine, unlisted_bugs

GAMES = 20
FIRST_SEED = 20_000
"""The bugs and the bot were developed on lower seeds."""
OUTCOMES = ("Named", "Among several", "Never showed", "No cause", "Named wrongly")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def outcome_of(report: CheckReport, cause: str | None) -> str:
    """How a report fared, given the name of the engine's real bug, which is None if no rule file lists it."""
    if report.consistent:
        return "Never showed"
    if not report.causes:
        return "No cause"
    if cause not in report.causes:
        return "Named wrongly"
    return "Named" if len(report.causes) == 1 else "Among several"


def best_outcome(bug: Bug | None) -> str:
    if bug is None:
        return "Never showed"
    return "Named" if bug.cause else "No cause"


def measure(seeds: range, areas: dict, games: int, lists_misses: bool) -> dict[str, Counter[str]]:
    """The outcomes in each area, which take turns to have a bug planted."""
    tallies = {area: Counter[str]() for area in areas}
    for seed in seeds:
        area = list(areas)[seed % len(areas)]
        engine, bug = random_engine(seed, areas[area])
        report = check_engine(engine, games, **engine.announced)
        outcome = outcome_of(report, bug and bug.cause)
        tallies[area][outcome] += 1
        if lists_misses and outcome != best_outcome(bug):
            print(f"{seed}: {outcome}: {bug} in {engine.style} gave {report.causes}", file=sys.stderr)
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bugs", type=int, default=100)
    parser.add_argument("--others", type=int, default=30, help="so many honest engines, and as many unlisted bugs")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--misses", action="store_true", help="list each engine that did not get the right report")
    parser.add_argument("--tiny", action="store_true", help="a size that only shows that it runs")
    args = parser.parse_args()
    bugs, others, games = (1, 1, 1) if args.tiny else (args.bugs, args.others, GAMES)

    tallies = measure(range(args.seed, args.seed + bugs), BUGS_BY_AREA, games, args.misses)
    tallies["all"] = sum((tallies[area] for area in AREAS), Counter[str]())
    row("Bug in", *OUTCOMES)
    for area, tally in tallies.items():
        row(area, *(tally[outcome] for outcome in OUTCOMES))

    seeds = range(args.seed + bugs, args.seed + bugs + others)
    for title, bugs_of in (("nothing: honest engines", None), ("something that no file lists", unlisted_bugs)):
        tally = measure(seeds, {title: bugs_of}, games, args.misses)[title]
        row(title, *(tally[outcome] for outcome in OUTCOMES))
    print(f"CPU: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
