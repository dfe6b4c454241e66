"""`cogsweeper train`: drills, from a course, by pattern or difficulty, or from the player's own games."""

import argparse
from pathlib import Path

from cogsweeper.api import drills
from cogsweeper.api.games import random_seed
from cogsweeper.cli.inputs import read_options
from cogsweeper.cli.language_option import add_language_option, chosen_language
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.cli.wildcards import expand_wildcards
from cogsweeper.errors import InputError
from cogsweeper.files import protect_inputs, read_text, source_name
from cogsweeper.saving.writing import require_writable, write_file
from cogsweeper.terminal.drills import run_sitting, standing_lines
from cogsweeper.terminal.output import print_json, say, show, warn
from cogsweeper.terminal.patterns import look_up_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", nargs="*", metavar="GAME", help="your saved games, or a folder: drill their mistakes and long pauses")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--pattern", metavar="NAME", help="drill one pattern, such as 1-2-1; --list names them")
    choice.add_argument("--difficulty", choices=drills.DIFFICULTIES, help="drill any pattern that is this hard")
    add("--reasons", action="store_true", help="point to the numbers that prove each move, or it does not count")
    add("--level", help="the size of the boards: a level's name, or WIDTHxHEIGHT/MINES")
    add_rules_option(parser)
    add("--count", type=int, default=10, metavar="N", help="how many drills (default: %(default)s)")
    add("--seed", type=int, help="the same seed and progress give the same drills")
    add("--list", action="store_true", help="show the course, the patterns and your progress, and stop")
    add("--json", action="store_true", help="print the next drills with their answers, and record nothing")
    add("--progress", type=Path, metavar="FILE", help="keep progress here, and not in your data folder")
    add("--export", metavar="FILE", help="write a copy of your progress, for the app or another computer, and stop")
    add("--import", dest="imported", metavar="FILE", help="add exported progress to your own, and stop")
    add_language_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Take in any exported progress and games; then list, print or export as asked, or else drill the player."""
    if args.count < 1:
        raise InputError(f"--count must be at least 1, not {args.count}")
    if args.games and (args.level or args.rules):
        raise InputError("drills from your own games keep their boards, so they take neither --level nor --rules")
    args.games = expand_wildcards(args.games)
    path = args.progress or drills.progress_path()
    progress = drills.load_progress(path)
    if _changes_progress(args) and (args.progress or path.exists()):
        require_writable(path)
    protect_inputs([*args.games, args.imported] if args.imported else args.games)
    require_outputs(args, export=None)
    seed = random_seed() if args.seed is None else args.seed
    topic = args.pattern or args.difficulty
    trainer = drills.Trainer(progress, topic, seed, chosen_language(args), args.level, args.rules)
    if args.imported:
        drills.import_progress(progress, read_text(args.imported), source_name(args.imported))
        drills.save_progress(progress, path)
        warn(trainer.wording.say("review.sitting.imported", file=path))
    if args.games:
        _study_games(trainer, args)
        if not args.json:
            drills.save_progress(progress, path)
    if args.export:
        write_file(args.export, progress.model_dump_json() + "\n", force=args.force)
    if args.list:
        _list_topics(trainer, path)
    elif args.json:
        print_json(trainer.worksheet(args.count))
    elif not (args.imported or args.export):
        run_sitting(trainer, args.count, save=lambda: drills.save_progress(progress, path), asks_reasons=args.reasons)
    return 0


def _changes_progress(args: argparse.Namespace) -> bool:
    """Whether the command, with these options, will write the file of progress."""
    if args.imported or (args.games and not args.json):
        return True
    return not (args.list or args.json or args.export)


def _study_games(trainer: drills.Trainer, args: argparse.Namespace) -> None:
    """Review the player's games, make drills from them, and say on standard error what was found."""
    from cogsweeper.api.game_sources import sources_in
    from cogsweeper.api.reviews import cores, review_many
    from cogsweeper.terminal.review_report import skipped_lines

    words = trainer.wording
    reviews = review_many(sources_in(args.games), read_options(args), cores())
    for line in skipped_lines(reviews):
        warn(line)
    added = trainer.study(reviews.summary)
    warn(words.plural("review.sitting.studied", added, games=words.counted(reviews.summary.games, "game")))
    if weaknesses := trainer.weaknesses():
        warn(words.say("review.sitting.weaknesses", topics=words.listed(weaknesses)))
    else:
        warn(words.say("review.sitting.no_weakness"))


def _list_topics(trainer: drills.Trainer, path: Path) -> None:
    """Print the player's progress in every topic, and the `path` of the file that keeps it."""
    words = trainer.wording
    standings = drills.standings(trainer.progress, words.language)
    show([*standing_lines(standings, words), ""])
    say(words.say("review.sitting.kept_in", file=path))
    show(look_up_lines((each.topic for each in standings), words))
