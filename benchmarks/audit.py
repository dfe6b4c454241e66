"""Measures the audit: `python benchmarks/audit.py honest|bugs|causes|bot|fairness|speed`. Times are CPU time."""

import argparse
import json
import random
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from scipy import stats

from cogsweeper import check_engine
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.audit.bot import Bot
from cogsweeper.audit.fairness import Observed, judge, observe
from cogsweeper.audit.games import check_log
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FIRST_PROBES, LEVELS, parse_level
from cogsweeper.game.log import GameLog
from cogsweeper.game.log_text import parse_line, read_games
from cogsweeper.rulebook.library import shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.source import parse_source
from cogsweeper.solver.plain import plain_odds
from cogsweeper.trace.report import CheckReport

sys.path.insert(0, str(Path(__file__).parent.parent / "examples"))
sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "helpers"))
import faulty_engines
from buggy_engine import BUGS, Engine, audit

MINES = {"quad": 12, "fours": 8, "segment": 12, "zero-sum": 8, "threes-in-line": 9}
"""On 6x6, for the variants that cannot take 6 or that it would make trivial."""


def row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def honest(share: float = 1) -> None:
    """Checks the logs of the agent's games on our own engine, none of which should have a finding.

    Every other log is checked without its final layout. `share` scales the numbers of games.
    """
    variants = [[name] for name in shelves()["variants"]] + [["quad", "wall"]]
    plans = [("beginner", [], 700), ("intermediate", [], 200), ("expert", [], 100)]
    plans += [(f"6x6/{MINES.get(names[0], 6)}", names, 50) for names in variants]
    row("Level", "Rules", "Games", "Lines", "With a finding", "Undecided")
    for level, names, games in plans:
        games = int(games * share)
        reports = []
        lines = 0
        for seed in range(games):
            promise = "safe" if names else FIRST_PROBES[seed % 3]
            game = Game(parse_level(level), load_rules(names), seed, promise, flood=seed % 5 > 0)
            list(autoplay(game, explains=False))
            log = game.log()
            if log.end and seed % 2:
                log.end.mines = None
            lines += len(log.moves) + 2
            reports.append(check_log(log.text()))
        faulty = sum(bool(each.findings) for each in reports)
        undecided = sum(not each.complete for each in reports)
        row(level, " ".join(names), games, lines, faulty, undecided)


def played_by_bot(engine: Engine) -> tuple[CheckReport | None, int]:
    """Lets the bot play one game. Returns its report of a fault, if any, and how many probes it had made."""
    bot = Bot(explains=False)
    line = engine.header()
    probes = 0
    while True:
        reply = bot.hear(parse_line(json.dumps(line)), probes + 1)
        if reply.fault or line["type"] == "end":
            return reply.fault, probes
        if engine.looks_over() or reply.move is None:
            line = engine.end()
        else:
            line = engine.probe(reply.move.square)
            probes = probes + 1


def bugs(games: int = 100, planted: Iterable[str] = BUGS) -> None:
    """For each bug of the example engine, prints how often and how soon the bot catches it, and what cause it names."""
    row("Bug", "Games caught", "Probes until caught: median", "90th percentile", "Cause named", "Other causes named")
    for bug in (None, *planted):
        results = [played_by_bot(Engine(16, 16, 40, seed, bug)) for seed in range(games)]
        caught = [(report, probes) for report, probes in results if report]
        probes = sorted(count for _, count in caught)
        spread = (statistics.median_low(probes), probes[len(probes) * 9 // 10]) if probes else ("", "")
        named = sum(bug in report.causes for report, _ in caught)
        others = sum(bool(set(report.causes) - {bug}) for report, _ in caught)
        row(f"`{bug}`" if bug else "none", len(caught), *spread, named or "", others or "")


def by_lowest_risk(game: Game, first: int) -> Game:
    """Plays a game out from the square `first`, by every safe square or else the least risky one, and returns it."""
    game.apply("probe", first)
    while not game.is_over and (risks := plain_odds(game.position)):
        covered = game.position.covered
        for square in [each for each in covered if risks[each] == 0] or [min(covered, key=risks.__getitem__)]:
            game.apply("probe", square)
    return game


def fair_game(seed: int) -> Observed:
    """What the tests of fairness see of one fair beginner game.

    The games mix all three promises and start anywhere, and one in four lacks its final layout.
    """
    game = Game(LEVELS["beginner"], seed=seed, first_probe=FIRST_PROBES[seed % 3])
    log = by_lowest_risk(game, random.Random(seed).randrange(81)).log()
    if log.end and seed % 4 == 0:
        log.end.mines = None
    return observe(log, CLASSIC, seed)


def biased_game(seed: int, level: str) -> Observed:
    """What the tests of fairness see of a game whose dealer keeps the first probe's row and column clear."""
    engine = Engine(*LEVELS[level], seed, "row-and-column")
    lines = [engine.header(), engine.probe(random.Random(-seed).choice(list(engine.squares))), engine.end()]
    [game] = read_games("\n".join(map(json.dumps, lines)))
    assert isinstance(game, GameLog)
    return observe(game, CLASSIC, seed)


def alarms(dealer: str, pool: list[Observed], sizes: Iterable[int], batches: int) -> None:
    """For each size of batch, prints how often a random batch of games from the pool is called biased."""
    for games in sizes:
        rng = random.Random(games)
        raised = sum(not judge(rng.sample(pool, games)).consistent for _ in range(batches))
        low, high = stats.binomtest(raised, batches).proportion_ci()
        row(dealer, games, batches, f"{raised / batches:.1%} ({low:.1%} to {high:.1%})")


def fairness(share: float = 1, largest_batch: int = 200) -> None:
    """Prints how often fair and biased dealers are called biased. `share` scales the numbers of games."""
    row("Dealer", "Games in a batch", "Batches", "Called biased (95% interval)")
    alarms(
        "Fair, beginner",
        [fair_game(seed) for seed in range(max(int(20_000 * share), largest_batch))],
        (30, largest_batch),
        int(2_000 * share),
    )
    for level in ("beginner", "expert"):
        pool = [biased_game(seed, level) for seed in range(max(int(2_000 * share), largest_batch))]
        alarms(f"First row and column kept clear, {level}", pool, (3, 5, 10, largest_batch), max(int(200 * share), 1))


def speed(games: int = 20) -> None:
    """Times the check of won expert games with every mine flagged, which are the longest logs there are."""
    logs = []
    seed = 0
    while len(logs) < games:
        game = Game(LEVELS["expert"], seed=seed)
        seed += 1
        list(autoplay(game))
        if game.result == "won":
            logs.append(game.log())
    whole = [log.text() for log in logs]
    bare = [text[: text.rindex('{"type": "end"')] for text in whole]
    altered = []
    for text in bare:
        lines = list(map(json.loads, text.splitlines()))
        move = next(line for line in lines[len(lines) * 3 // 4 :] if line["type"] == "probe")
        move["shown"][move["square"]] += 1
        altered.append("\n".join(map(json.dumps, lines)))
    check_log(altered[0])
    row("Expert log", "Lines, median", "Median", "Slowest")
    for kind, texts in (("Honest", whole), ("Honest, no final layout", bare), ("One number altered", altered)):
        times = [timed(lambda text=text: check_log(text)) for text in texts]
        lines_each = statistics.median_low(text.count("\n") for text in texts)
        row(kind, lines_each, f"{statistics.median(times):.3f} s", f"{max(times):.3f} s")


def causes(bugs: int = 200) -> None:
    """Random bugs, each in 20 intermediate games. A cause is right if its rule file counts as the engine does."""
    outcomes = ("Named", "Among several", "Never showed", "No cause", "Named wrongly")
    tallies = {kind: Counter[str]() for kind in (*faulty_engines.KINDS, "all")}
    for seed in range(bugs):
        kind = faulty_engines.KINDS[seed % len(faulty_engines.KINDS)]
        miscount = faulty_engines.Miscount(16, 16, kind, random.Random(f"bug {seed}"))
        report = check_engine(faulty_engines.Engine(miscount, 40, seed), games=20)
        named = [cause for cause in report.inferred if cause.name in report.causes]
        is_right = any(miscount.is_played_by(load_rules([parse_source(each.rule_file, "", "")])) for each in named)
        if report.consistent or not report.causes:
            outcome = "Never showed" if report.consistent else "No cause"
        elif is_right:
            outcome = "Named" if len(report.causes) == 1 else "Among several"
        else:
            outcome = "Named wrongly"
        tallies[kind][outcome] += 1
        tallies["all"][outcome] += 1
    row("Kind of bug", *outcomes)
    for kind, tally in tallies.items():
        row(kind, *(tally[outcome] for outcome in outcomes))
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def bot(games: int = 200) -> None:
    """Prints the CPU time a game of the real `bot` command, over pipes, less that of a run with one game."""
    used = [0.0]
    for count in (1, games + 1):
        assert audit([Engine(30, 16, 99, seed) for seed in range(count)]) is None
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        used.append(usage.ru_utime + usage.ru_stime)
    row("Expert games", "CPU a game", "Peak memory")
    row(games, f"{1000 * (used[2] - 2 * used[1]) / games:.0f} ms", f"{usage.ru_maxrss // 1024} MB")


def every_part_at_a_tiny_size() -> None:
    honest(share=0.002)
    bugs(games=1, planted=list(BUGS)[:1])
    causes(bugs=1)
    bot(games=1)
    fairness(share=0.0005, largest_batch=30)
    speed(games=1)


if __name__ == "__main__":
    parts = {"honest": honest, "bugs": bugs, "causes": causes, "bot": bot, "fairness": fairness, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--tiny", action="store_true", help="every part, at a size that only shows that it runs")
    args = parser.parse_args()
    if args.tiny:
        every_part_at_a_tiny_size()
    else:
        for name, part in parts.items():
            if args.part in (None, name):
                part()
