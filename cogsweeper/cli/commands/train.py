"""`cogsweeper train`: drills, from a course, by pattern or difficulty, or from the player's own games."""

import argparse
import random
from pathlib import Path

from cogsweeper.api import drills
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError
from cogsweeper.files import protect_inputs, read_text, source_name
from cogsweeper.saving.writing import require_writable, write_file
from cogsweeper.terminal.drills import KEYS, put_question, standing_lines
from cogsweeper.terminal.output import print_json, say, show, wants_colour, warn
from cogsweeper.terminal.patterns import look_up_lines
from cogsweeper.terminal.typed_commands import typed_lines
from cogsweeper.trace.steps import DIFFICULTIES


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", nargs="*", metavar="GAME", help="your saved games, or a folder: drill their mistakes and long pauses")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--pattern", metavar="NAME", help="drill one pattern, such as 1-2-1; --list names them")
    choice.add_argument("--difficulty", choices=DIFFICULTIES, help="drill any pattern that is this hard")
    add("--count", type=int, default=10, metavar="N", help="how many drills (default: %(default)s)")
    add("--seed", type=int, help="the same seed and progress give the same drills")
    add("--list", action="store_true", help="show the course, the patterns and your progress, and stop")
    add("--json", action="store_true", help="print the next drills with their answers, and record nothing")
    add("--progress", type=Path, metavar="FILE", help="keep progress here, and not in your data folder")
    add("--export", metavar="FILE", help="write a copy of your progress, for the app or another computer, and stop")
    add("--import", dest="imported", metavar="FILE", help="add exported progress to your own, and stop")
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.count < 1:
        raise InputError(f"--count must be at least 1, not {args.count}")
    path = args.progress or drills.progress_path()
    progress = drills.load_progress(path)
    only_shows_progress = args.list or args.json or args.export
    records = args.imported or (args.games and not args.json) or not only_shows_progress
    if records and (args.progress or path.exists()):
        require_writable(path)
    protect_inputs([*args.games, args.imported] if args.imported else args.games)
    require_outputs(args, export=None)
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    trainer = drills.Trainer(progress, args.pattern or args.difficulty, seed)
    if args.imported:
        drills.import_progress(progress, read_text(args.imported), source_name(args.imported))
        drills.save_progress(progress, path)
        warn(f"Added to the progress in {path}.")
    if args.games:
        _study(trainer, args.games)
        if not args.json:
            drills.save_progress(progress, path)
    if args.export:
        write_file(args.export, progress.model_dump_json() + "\n", force=args.force)
    if args.list:
        standings = drills.standings(progress)
        show(standing_lines(standings))
        say(f"\nProgress is kept in {path}.")
        show(look_up_lines(each.topic for each in standings))
    elif args.json:
        print_json(trainer.worksheet(args.count))
    elif not (args.imported or args.export):
        _sit(trainer, args.count, path)
    return 0


def _study(trainer: drills.Trainer, games: list[str]) -> None:
    from cogsweeper.api.reviews import cores, review_many, sources_in
    from cogsweeper.formats.read_any import ReadOptions
    from cogsweeper.terminal.review_report import skipped_lines

    reviews = review_many(sources_in(games), ReadOptions(), cores())
    for line in skipped_lines(reviews.skipped):
        warn(line)
    added, weaknesses = trainer.study(reviews.summary), trainer.progress.weaknesses
    made = f"made {counted(added, 'new drill')}" if added else "found nothing new to drill"
    warn(f"Reviewed {counted(reviews.summary.games, 'game')}, and {made}.")
    warn(f"To work on: {listed(weaknesses)}." if weaknesses else "No weakness stands out, so the course follows.")


def _sit(trainer: drills.Trainer, count: int, path: Path) -> None:
    typed, colour, marks = typed_lines(), wants_colour(), list[bool]()
    if due := trainer.due():
        say(f"{_are_due(due)}{', and new ones follow' if due < count else ''}.")
    elif trainer.progress.cards:
        say("No drill is due, so these are new.")
    say(KEYS)
    for number in range(1, count + 1):
        marking = put_question(trainer, trainer.ask(), f"Drill {number} of {count}", typed, colour)
        if marking is None:
            break
        marks.append(marking.is_right)
        drills.save_progress(trainer.progress, path)
    if marks:
        say(f"\nSolved {sum(marks)} of {len(marks)}.{'' if all(marks) else ' What you missed will come back.'}")
        if due := trainer.due():
            say(f"{_are_due(due)} next time.")


def _are_due(count: int) -> str:
    return f"{counted(count, 'drill')} {'is' if count == 1 else 'are'} due"
