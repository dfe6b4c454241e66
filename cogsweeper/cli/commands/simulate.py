"""`cogsweeper simulate`: many games, with the win rate and how sure it is."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cogsweeper import limits
from cogsweeper.english import counted
from cogsweeper.errors import CogsweeperError, InputError, nearest, quoted
from cogsweeper.game.levels import FIRST_PROBES, parse_level
from cogsweeper.guessing.policy import policy_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.simulation.players import PLAYERS, Player
from cogsweeper.simulation.results import Paired, Score, Simulation
from cogsweeper.simulation.runs import Entrant, Plan, Run, rule_texts
from cogsweeper.simulation.singer import TABLE_LEVELS, SingerTable, singer_table
from cogsweeper.simulation.workers import workers
from cogsweeper.terminal.output import print_json, say, warn


def whole_number(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most:,}, not {quoted(text)}")
        return int(digits)

    return parse


def add_game_options(parser: argparse.ArgumentParser, level: str, games: int) -> None:
    add = parser.add_argument
    add("--level", default=level, help="a level's name or WIDTHxHEIGHT/MINES (default: %(default)s)")
    add("--games", type=whole_number(limits.GAMES), default=games, metavar="N", help="default: %(default)s")
    add("--seed", type=int, default=0, metavar="N", help="each seed has its own series of boards (default: 0)")
    add("--first-probe", choices=FIRST_PROBES, default="safe", help="what the game promises (default: safe)")
    add("--rules", action="append", default=[], metavar="NAME_OR_FILE", help="a variant or rule file; may be repeated")
    add("--jobs", type=whole_number(limits.JOBS), default=1, metavar="N", help="processes; results do not depend on it")
    add("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print one JSON object")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "expert", 1000)
    add = parser.add_argument
    add("--player", type=_player, default="best", help=f"{', '.join(PLAYERS)} (default: best)")
    add("--versus", type=_player, metavar="PLAYER", help="a second player, on the same boards")
    add("--versus-rules", action="append", default=[], metavar="FILE", help="a guessing file for the second player")
    add("--resume", "--checkpoint", type=Path, metavar="FILE", help="save progress here, and go on from what it holds")
    add("--calibration", action="store_true", help="list predicted and real losses by stated risk")
    add("--singer", action="store_true", help="Singer's table: all five players on easy, medium and hard")


def _player(text: str) -> Player:
    for player in PLAYERS:
        if player == text.strip().lower():
            return player
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not one of {', '.join(PLAYERS)}.{nearest(text, PLAYERS)}")


def run(args: argparse.Namespace) -> int:
    if args.singer:
        return _run_table(args)
    simulation = Run(_plan(args), args.resume)
    if simulation.sums.games:
        warn(f"{args.resume}: going on after {counted(simulation.sums.games, 'game')}")
    try:
        with workers(args.jobs, args.scheduler) as pool, progress_bar(args.games, simulation.sums.games) as advance:
            simulation.play_until(args.games, pool, advance)
    except (KeyboardInterrupt, CogsweeperError) as error:
        if simulation.sums.games and not isinstance(error, InputError):
            _keep(simulation)
            _print(simulation, args)
        raise
    _print(simulation, args)
    return 0


@contextmanager
def progress_bar(total: int | None, done: int = 0) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield int
        return
    from tqdm import tqdm

    with tqdm(total=total, initial=done, unit=" games", leave=False, ascii=os.name == "nt" or None) as bar:
        yield bar.update


def _plan(args: argparse.Namespace) -> Plan:
    rules = load_rules(args.rules)
    policy_of(rules)
    entrants = [Entrant(args.player, rule_texts(rules))]
    if args.versus or args.versus_rules:
        theirs = load_rules([*args.rules, *args.versus_rules])
        policy_of(theirs)
        if theirs.variants != rules.variants:
            raise InputError("--versus-rules may change how to guess, but not the game; give variants with --rules")
        player: Player = args.versus or "best"
        added = [source.file.name for source in theirs.sources[len(rules.sources) :]]
        entrants.append(Entrant(player, rule_texts(theirs), " with ".join([player, *added])))
    return Plan(parse_level(args.level), tuple(entrants), args.first_probe, args.seed)


def _keep(simulation: Run) -> None:
    """Finished games are saved even when the user named no file for them."""
    if simulation.checkpoint is None:
        simulation.checkpoint = Path(f"simulation-{simulation.plan.fingerprint()[:8]}-{simulation.sums.games}.json")
    try:
        simulation.save()
    except InputError as error:
        warn(str(error))
        return
    finished = counted(simulation.sums.games, "game")
    warn(f"Saved {finished}. To go on, give the same options with --resume {simulation.checkpoint}")


def _print(simulation: Run, args: argparse.Namespace) -> None:
    report = simulation.report(args.games)
    if args.json:
        print_json(report)
        return
    unfinished = "" if report.complete else f" of {args.games:,}"
    say(f"{counted(report.games, 'game')}{unfinished}: {simulation.about()}")
    for each in filter(None, (report, report.versus)):
        say("\n".join(_score_lines(each, args.calibration)))
    if report.paired and report.versus:
        say(_comparison(report, report.versus, report.paired))
    say(f"{report.seconds:,.1f} s; {1000 * report.cpu_seconds / report.games:,.2f} ms of CPU a game")


def _score_lines(score: Score, by_risk: bool) -> Iterator[str]:
    low, high = score.interval
    yield f"{score.player} won {score.wins:,}: {score.win_rate:.2%} (95% interval {low:.2%} to {high:.2%})"
    yield f"  a game uncovered {score.mean_uncovered:,.1f} squares and took {score.mean_guesses:.2f} guesses on average"
    if whole := score.calibration:
        predicted = f"{whole.predicted_losses:,.0f} losses (give or take {whole.deviation:,.0f})"
        yield f"  the stated risks predicted {predicted}, and there were {whole.losses:,}"
        for band in whole.bands if by_risk else ():
            risks = f"{band.risks[0]:.0%} to {band.risks[1]:.0%}"
            predicted = f"{band.predicted_losses:>11,.1f} +/- {band.deviation:<6,.1f}"
            yield f"    risk {risks:<12}guesses{band.guesses:>10,}, predicted{predicted} lost{band.losses:>9,}"


def _comparison(first: Simulation, second: Score, paired: Paired) -> str:
    low, high = (100 * end for end in paired.interval)
    better = first.player if paired.difference > 0 else second.player
    verdict = f"{better} is better" if paired.p_value < 0.05 else "these games do not tell them apart"
    return (
        f"Only {first.player} won {counted(paired.only_first, 'board')}, only {second.player} {paired.only_second:,}\n"
        f"  difference {100 * paired.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f}, "
        f"p = {paired.p_value:.2g}): {verdict}"
    )


def _run_table(args: argparse.Namespace) -> int:
    if args.rules or args.versus or args.versus_rules or args.resume:
        raise InputError("--singer plays classic games with all five players; leave out --rules, --versus and --resume")
    total = args.games * len(PLAYERS) * len(TABLE_LEVELS)
    with workers(args.jobs, args.scheduler) as pool, progress_bar(total) as advance:
        table = singer_table(args.games, args.first_probe, args.seed, pool, advance)
    if args.json:
        print_json(table)
    else:
        say("\n".join(_table_lines(table, args.games)))
    return 0


def _table_lines(table: SingerTable, games: int) -> Iterator[str]:
    yield f"{counted(games, 'game')} a row, first probe {table.first_probe}, beside Singer's 100 (first probe any)"
    yield f"{'level':<8}{'player':<14}{'won':>7}  {'95% interval':<18}{'Singer':>6}  {'uncovered':>10}{'Singer':>8}"
    for row in table.rows:
        interval = f"{row.interval[0]:.2%} to {row.interval[1]:.2%}"
        wins, tiles = (f"{row.singer.wins}%", row.singer.mean_uncovered) if row.singer else ("-", "-")
        mark = "*" if row.singer and not row.singer.agrees else " "
        ours = f"{row.level:<8}{row.player:<14}{row.win_rate:>7.2%}  {interval:<18}"
        yield f"{ours}{wins:>6}{mark} {row.mean_uncovered:>10.1f}{tiles:>8}"
    yield "* our rate is outside the 95% interval of his 100 games"
