"""Learning patterns from saved games, or from games that the agent plays."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError, option
from cogsweeper.formats.options_and_result import Reading
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FIRST_PROBES, FirstProbe, parse_level
from cogsweeper.game.log import GameLog
from cogsweeper.game.playback import changes_by_move
from cogsweeper.learning.patterns import PatternCollector, PatternReport, effort, hard_positions, rule_file
from cogsweeper.progress import progress
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source
from cogsweeper.rulecheck.soundness import require_sound
from cogsweeper.solver.survey import fitting_layout

__all__ = ["FIRST_PROBES", "LearnedPatterns", "PatternReport", "learn_patterns"]


class LearnedPatterns(NamedTuple):
    report: PatternReport
    rule_file: str | None
    """The patterns as YAML; None if none was learned."""


def learn_patterns(
    saved: Sequence[Reading] = (),
    *,
    level: str = "expert",
    games: int = 100,
    seed: int = 0,
    first_probe: FirstProbe = "safe",
    rules: Sequence[Reference] = (),
    from_scratch: bool = False,
    top: int = 40,
    folder: Path = Path(),
) -> LearnedPatterns:
    """Find the proofs that recur in the `saved` games, and return them as a report and as a rule file.

    With nothing `saved`, the agent plays, and then tries what it learned on fresh games. Up to `top` patterns of two
    clues are kept, and as many larger. `folder` is where the rule file will be kept, since it names other files by
    their path from there.
    """
    most = limits.PATTERNS_PER_FILE // 2
    if games < 1 or not 1 <= top <= most:
        raise InputError(f"{option('games')} must be 1 or more, and {option('top')} from 1 to {most}")
    read = [_positions_in(reading) for reading in saved]
    book = _rulebook([positions[0].rules for positions in read if positions] or [load_rules(rules)], from_scratch)

    def played(purpose: str, count: int) -> Iterator[list[Position]]:
        """Yields the hard positions of so many games. Each `purpose` has a series of boards of its own."""
        with progress("Playing", count) as advance:
            for number in range(count):
                yield hard_positions(Game(parse_level(level), book, f"{purpose} {seed} {number}", first_probe))
                advance()

    collector = PatternCollector(book)
    for positions in read or played("learn", games):
        collector.study(position.under(book) for position in positions)
    report = PatternReport(games=collector.games, proofs=collector.counts.total(), patterns=collector.commonest(top))
    if not report.patterns:
        return LearnedPatterns(report, None)
    if not saved:
        learned = parse_source(rule_file(report.patterns, collector.games, []), "learned patterns", "learned-patterns")
        report.unseen_games = max(games // 2, 1)
        unseen = [position for game in played("unseen", report.unseen_games) for position in game]
        report.before = effort(unseen, book)
        report.after = effort(unseen, Rulebook([*book.sources, learned]))
    return LearnedPatterns(report, rule_file(report.patterns, collector.games, _uses(book, folder)))


def _rulebook(books: list[Rulebook], from_scratch: bool) -> Rulebook:
    """The one set of rules that all the games share, less its patterns if learning is to start from scratch."""
    if any(book.names != books[0].names for book in books):
        raise InputError("the files are games under different rules; learn from one variant at a time")
    if books[0].unknowns or books[0].symbols:
        raise InputError(
            "a pattern is a picture of numbers, so none can be learned under rules with unknowns or letters"
        )
    require_sound(books[0])
    if not from_scratch:
        return books[0]
    return Rulebook([*books[0].sources, parse_source("without: [patterns]", "learning from scratch", "from-scratch")])


def _uses(rules: Rulebook, folder: Path) -> list[str]:
    """The variants that the patterns were proven under, as the new file must name them."""
    return [
        source.file.name if source.built_in else _path_from(folder, source.origin)
        for source in rules.sources
        if source.file.changes_game and source.text
    ]


def _path_from(folder: Path, file: str) -> str:
    """The way from a folder to a file. It is a full path on Windows if they are on different drives."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:
        return Path(file).absolute().as_posix()


def _positions_in(reading: Reading) -> list[Position]:
    """The possible positions that a file gives: itself, each one of its game, or the hard ones of its layout."""
    if isinstance(reading.content, Position):
        positions = [reading.content]
    elif isinstance(reading.content, GameLog):
        positions = [reading.content.header.start(reading.rules)]
        for move, changes in changes_by_move(reading.content, positions[0]):
            if move.shown:
                positions.append(positions[-1].showing(changes))
    else:
        positions = hard_positions(Game.on_layout(reading.content))
    return [position for position in positions if fitting_layout(position) is not None]
