"""`cogsweeper learn patterns`"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.cli.inputs import load
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.files import require_writable, write_file
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FIRST_PROBES, parse_level
from cogsweeper.game.log import GameLog
from cogsweeper.game.playback import changes_by_move
from cogsweeper.learning.patterns import Miner, PatternReport, effort, hard_positions, rule_file
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source
from cogsweeper.rulecheck.soundness import require_sound
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.terminal.output import print_json, say, warn

_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="saved games or positions to read; with none, the agent plays")
    add("--level", default="expert", help="default: %(default)s")
    add("--games", type=int, default=100, metavar="N", help="games to play (default: %(default)s)")
    add("--seed", type=int, default=0)
    add("--first-probe", choices=FIRST_PROBES, default="safe")
    add("--rules", action="append", default=[], metavar="NAME_OR_FILE", help="a variant or rule file; may be repeated")
    add("--from-scratch", action="store_true", help="take the built-in patterns away first")
    add("--top", type=int, default=40, metavar="N", help="keep this many of two clues, and as many larger")
    add("--out", "--output", "-o", default="learned-patterns.yaml", metavar="FILE", help="default: %(default)s")
    add("--json", action="store_true", help="print the report as JSON")


def run(args: argparse.Namespace) -> int:
    if args.games < 1 or not 1 <= args.top <= limits.PATTERNS_PER_FILE // 2:
        raise InputError(f"--games must be 1 or more, and --top from 1 to {limits.PATTERNS_PER_FILE // 2}")
    if args.out == "-" and args.json:
        raise InputError("--json and --out - would both write to standard output; name a file for --out")
    require_writable(args.out)
    saved = [list(_positions_in(path, args)) for path in args.files]
    rules = _rules(args, saved)
    miner = Miner(rules)
    for positions in saved or _played(args, rules, "learn", args.games):
        miner.study(position.under(rules) for position in positions)
    report = PatternReport(games=miner.games, proofs=miner.counts.total(), patterns=miner.commonest(args.top))
    if report.patterns:
        write_file(args.out, rule_file(report.patterns, miner.games, _uses(rules, Path(args.out).parent)))
    if report.patterns and not saved:
        learned = parse_source(rule_file(report.patterns, miner.games, []), args.out, "learned-patterns")
        report.unseen_games = max(args.games // 2, 1)
        unseen = [position for game in _played(args, rules, "unseen", report.unseen_games) for position in game]
        report.before, report.after = effort(unseen, rules), effort(unseen, Rulebook([*rules.sources, learned]))
    if args.json:
        print_json(report)
    else:
        (warn if args.out == "-" else say)("\n".join(_summary(report, args.out)))
    return 0


def _rules(args: argparse.Namespace, saved: list[list[Position]]) -> Rulebook:
    books = [positions[0].rules for positions in saved if positions] or [load_rules(args.rules)]
    if any(book.names != books[0].names for book in books):
        raise InputError("the files are games under different rules; learn from one variant at a time")
    require_sound(books[0])
    scratch = [parse_source("without: [patterns]", "--from-scratch", "from-scratch")] * args.from_scratch
    return Rulebook([*books[0].sources, *scratch])


def _uses(rules: Rulebook, folder: Path) -> list[str]:
    """The variants that the patterns were proven under, as the new file must name them."""
    return [
        source.file.name if source.built_in else Path(os.path.relpath(source.origin, folder)).as_posix()
        for source in rules.sources
        if source.file.changes_game and source.text
    ]


def _played(args: argparse.Namespace, rules: Rulebook, purpose: str, games: int) -> Iterator[list[Position]]:
    level = parse_level(args.level)
    for number in tqdm(range(games), unit="game", leave=False, disable=None):
        yield hard_positions(Game(level, rules, f"{purpose} {args.seed} {number}", args.first_probe))


def _positions_in(path: str, args: argparse.Namespace) -> Iterator[Position]:
    reading = load(path, args)
    if isinstance(reading.content, Position):
        positions = [reading.content]
    elif isinstance(reading.content, GameLog):
        positions = [reading.content.header.start(reading.rules)]
        for move, changes in changes_by_move(reading.content, positions[0]):
            positions += [positions[-1].showing(changes)] * bool(move.shown)
    else:
        positions = hard_positions(Game.on_layout(reading.content))
    return (position for position in positions if fitting_layout(position) is not None)


def _summary(report: PatternReport, out: str) -> Iterator[str]:
    found = f"{counted(report.proofs, 'proof')} from several facts in {counted(report.games, 'game')}"
    if not report.patterns:
        yield f"Met {found}, but no new one recurred, so nothing was written. Try more games."
        return
    yield f"Met {found}; {counted(len(report.patterns), 'new pattern')} recurred and were proven. The commonest:"
    for pattern in report.patterns[:_SHOWN]:
        yield f"\n{pattern.name}, seen {pattern.seen} times"
        yield from (f"  {row}" for row in pattern.grid.splitlines())
    if report.before and report.after:
        before, after = report.before, report.after
        yield (
            f"\nOn {counted(report.unseen_games, 'unseen game')}, steps that needed a search went "
            f"from {before.searched} to {after.searched}, the search's work from {before.work:,} to {after.work:,}, "
            f"and steps with a name from {before.named} to {after.named}."
        )
    if out != "-":
        yield f"Wrote {out}; use it with --rules {out}"
