"""`cogsweeper learn patterns`: find the proofs that recur in play, and write them as a rule file."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from cogsweeper.api.learning import FIRST_PROBES, PatternReport, learn_patterns
from cogsweeper.api.rules import read_rule_files
from cogsweeper.cli.inputs import load
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import print_json, say, warn

_PATTERNS_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="saved games or positions to read; with none, the agent plays")
    add("--level", default="expert", help="a level's name or WIDTHxHEIGHT/MINES (default: %(default)s)")
    add("--games", type=int, default=100, metavar="N", help="games to play (default: %(default)s)")
    add("--seed", type=int, default=0, metavar="N", help="each seed has its own series of boards (default: 0)")
    add("--first-probe", choices=FIRST_PROBES, default="safe", help="what the game promises (default: safe)")
    add_rules_option(parser)
    add("--from-scratch", action="store_true", help="take the built-in patterns away first")
    add("--top", type=int, default=40, metavar="N", help="keep this many of two clues, and as many larger")
    add(
        "--out",
        "--output",
        "-o",
        default="learned-patterns.yaml",
        metavar="FILE",
        help="the rule file to write (default: %(default)s)",
    )
    add("--json", action="store_true", help="print the report as JSON")
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Learn patterns from the files or from fresh games, write them as a rule file, and print the report."""
    if args.out == "-" and args.json:
        raise InputError("--json and --out - would both write to standard output; name a file for --out")
    saved = [load(path, args) for path in args.files]
    read_rule_files(args.rules)
    require_outputs(args, out=None)
    report, text = learn_patterns(
        saved,
        level=args.level,
        games=args.games,
        seed=args.seed,
        first_probe=args.first_probe,
        rules=args.rules,
        from_scratch=args.from_scratch,
        top=args.top,
        folder=Path(args.out).parent,
    )
    if text:
        write_file(args.out, text, force=args.force)
    if args.json:
        print_json(report)
    else:
        tell = warn if args.out == "-" else say
        tell("\n".join(_summary(report, args.out)))
    return 0


def _summary(report: PatternReport, out: str) -> Iterator[str]:
    """Lines that say what was learned, how much it helps, and that it was written to `out`."""
    found = f"{counted(report.proofs, 'proof')} from several facts in {counted(report.games, 'game')}"
    if not report.patterns:
        yield f"Met {found}, but no new one recurred, so nothing was written. Try more games."
        return
    yield f"Met {found}; {counted(len(report.patterns), 'new pattern')} recurred and were proven. The commonest:"
    for pattern in report.patterns[:_PATTERNS_SHOWN]:
        yield f"\n{pattern.name}, seen {pattern.seen} times"
        yield from (f"  {row}" for row in pattern.grid.splitlines())
    if report.before and report.after:
        before = report.before
        after = report.after
        yield (
            f"\nOn {counted(report.unseen_games, 'unseen game')}, steps that needed a search went "
            f"from {before.searched} to {after.searched}, the search's work from {before.work:,} to {after.work:,}, "
            f"and steps with a name from {before.named} to {after.named}."
        )
    if out != "-":
        yield f"Wrote {out}; use it with --rules {out}"
