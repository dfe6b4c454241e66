"""`cogsweeper simulate`: many games, with the win rate and how sure it is."""

import argparse
from collections.abc import Callable
from pathlib import Path

from cogsweeper import limits
from cogsweeper.api import simulation as api
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.english import counted
from cogsweeper.errors import CogsweeperError, InputError, quoted
from cogsweeper.terminal.output import print_json, say, warn
from cogsweeper.terminal.simulation import simulation_lines, singer_lines

_MOST_DIGITS = 19
"""Python refuses to convert a very long number, so its length is looked at first."""


def whole_number(most: int) -> Callable[[str], int]:
    """A type for argparse that takes a number from 1 to `most`, with or without commas."""

    def parse(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) <= _MOST_DIGITS and 1 <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most:,}, not {quoted(text)}")
        return int(digits)

    return parse


def add_game_options(parser: argparse.ArgumentParser, level: str, games: int) -> None:
    """Declare the options that say which games to play and where, with these defaults."""
    add = parser.add_argument
    add("--level", default=level, help="a level's name or WIDTHxHEIGHT/MINES (default: %(default)s)")
    add(
        "--games",
        type=whole_number(limits.GAMES),
        default=games,
        metavar="N",
        help="how many games (default: %(default)s)",
    )
    add("--seed", type=int, default=0, metavar="N", help="each seed has its own series of boards (default: 0)")
    add("--first-probe", choices=api.FIRST_PROBES, default="safe", help="what the game promises (default: safe)")
    add_rules_option(parser)
    add("--jobs", type=whole_number(limits.JOBS), default=1, metavar="N", help="processes; results do not depend on it")
    add("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print one JSON object")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "expert", 1000)
    add = parser.add_argument
    add("--player", default="best", help=f"{', '.join(api.PLAYERS)} (default: best)")
    add("--versus", metavar="PLAYER", help="a second player, on the same boards")
    add("--versus-rules", action="append", default=[], metavar="FILE", help="a guessing file for the second player")
    add("--resume", "--checkpoint", type=Path, metavar="FILE", help="save progress here, and go on from what it holds")
    add("--calibration", action="store_true", help="list predicted and real losses by stated risk")
    add("--singer", action="store_true", help="Singer's table: all five players on easy, medium and hard")


def run(args: argparse.Namespace) -> int:
    """Play the games and print the win rate. If that is cut short, save and print the games that were finished."""
    if args.singer:
        return _run_table(args)
    plan = api.plan_of(args.level, args.seed, args.rules, args.first_probe, args.player, args.versus, args.versus_rules)
    simulation = api.Run(plan, args.resume)
    if simulation.sums.games:
        then = "" if simulation.plan == plan else ", with the player that began it (--rules outlook)"
        warn(f"{args.resume}: going on after {counted(simulation.sums.games, 'game')}{then}")
    try:
        _print(api.finish(simulation, args.games, args.jobs, args.scheduler), args)
    except (KeyboardInterrupt, CogsweeperError) as error:
        if simulation.sums.games and not isinstance(error, InputError):
            _keep(simulation)
            _print(simulation.report(args.games), args)
        raise
    return 0


def _keep(simulation: api.Run) -> None:
    """Save an unfinished simulation, and tell the user how to go on with it."""
    finished = counted(simulation.sums.games, "game")
    try:
        warn(f"Saved {finished}. To go on, give the same options with --resume {simulation.keep()}")
    except InputError as error:
        warn(str(error))


def _print(report: api.Simulation, args: argparse.Namespace) -> None:
    if args.json:
        print_json(report)
    else:
        say("\n".join(simulation_lines(report, args.games, args.calibration)))


def _run_table(args: argparse.Namespace) -> int:
    """Play and print Singer's table. Returns the exit status."""
    if args.rules or args.versus or args.versus_rules or args.resume:
        raise InputError("--singer plays classic games with all five players; leave out --rules, --versus and --resume")
    table = api.singer_table(args.games, args.first_probe, args.seed, args.jobs, args.scheduler)
    if args.json:
        print_json(table)
    else:
        say("\n".join(singer_lines(table)))
    return 0
