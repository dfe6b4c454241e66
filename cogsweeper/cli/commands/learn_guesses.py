"""`cogsweeper learn guesses`: find which metrics and weights win, and write them as a rule file."""

import argparse

from cogsweeper.cli.commands.simulate import add_game_options, progress_bar
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError
from cogsweeper.files import write_file
from cogsweeper.game.levels import parse_level
from cogsweeper.guessing.policy import policy_of
from cogsweeper.learning.guesses import Learner, Lesson, Trial, blinded, rule_file
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.simulation.results import Paired
from cogsweeper.simulation.runs import Entrant, Plan, rule_texts
from cogsweeper.simulation.workers import workers
from cogsweeper.terminal.output import print_json, say, warn


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "16x16/50", 4000)
    add = parser.add_argument
    add("--start", choices=("blind", "current"), default="blind", help="from random guesses, or the weights in force")
    add("--try", dest="names", action="append", default=[], metavar="METRIC", help="offer only this; may be repeated")
    add("--out", "--output", "-o", default="learned-guesses.yaml", metavar="FILE", help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    if args.out == "-" and args.json:
        raise InputError("--json and --out - would both write to standard output; name a file for --out")
    rules = load_rules(args.rules)
    spec = policy_of(rules).spec
    spec = blinded(spec) if args.start == "blind" else spec
    plan = Plan(parse_level(args.level), (Entrant("best", rule_texts(rules)),), args.first_probe, args.seed)
    tell = warn if args.json or args.out == "-" else say
    with workers(args.jobs, args.scheduler) as pool, progress_bar(None) as advance:
        learner = Learner(plan, spec, args.games, pool, advance)
        for trial in learner.learn(args.names):
            tell(_trial_line(trial))
            if trial.kept and args.out != "-":
                # Written at once, so that an interrupted run keeps what it has learned.
                write_file(args.out, rule_file(spec, learner.weights, f"Learned in part on {plan.level}."))
        lesson = learner.lesson()
    tell(_summary(lesson))
    if any(trial.kept for trial in lesson.trials):
        report = "".join(f"# {ascii(_trial_line(trial))[1:-1]}\n" for trial in lesson.trials)
        write_file(args.out, report + rule_file(spec, learner.weights, _summary(lesson)[:1000]))
        if args.out != "-":
            tell(f"Wrote {args.out}; use it with --rules {args.out}")
    if args.json:
        print_json(lesson)
    return 0


def _points(paired: Paired) -> str:
    low, high = (100 * end for end in paired.interval)
    return f"{100 * paired.difference:+.2f} points ({low:+.2f} to {high:+.2f})"


def _trial_line(trial: Trial) -> str:
    verdict = "kept   " if trial.kept else "refused"
    if trial.fresh is None:
        return (
            f"{verdict} {trial.metric}: no {'other ' if trial.old_weight else ''}weight won more on the training boards"
        )
    change = f"{trial.metric}, weight {trial.old_weight:g} to {trial.weight:g}"
    return f"{verdict} {change}: {100 * trial.training_gain:+.2f} in training, {_points(trial.fresh)} on fresh boards"


def _summary(lesson: Lesson) -> str:
    boards = f"{counted(2 * lesson.games, 'unseen board')} of {lesson.level}"
    if not any(trial.kept for trial in lesson.trials):
        return f"Nothing was kept, so no file is written. The player wins {lesson.win_rate_before:.1%} of {boards}."
    rates = f"from {lesson.win_rate_before:.1%} to {lesson.win_rate_after:.1%}"
    used = listed(lesson.weights) or "no metric"
    return f"With {used}, the win rate on {boards} goes {rates}: {_points(lesson.overall)}."
