"""`cogsweeper learn guesses`: find which metrics and weights win, and write them as a rule file."""

import argparse

from cogsweeper import limits
from cogsweeper.api.guess_weights import Trial, weight_search
from cogsweeper.api.simulation import plan_of
from cogsweeper.cli.commands.simulate import add_game_options
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.errors import InputError
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import print_json, say, warn
from cogsweeper.terminal.simulation import learned_weights_line, trial_line


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "16x16/50", 4000)
    add = parser.add_argument
    add("--start", choices=("blind", "current"), default="blind", help="from random guesses, or the weights in force")
    add("--try", dest="names", action="append", default=[], metavar="METRIC", help="offer only this; may be repeated")
    add(
        "--out",
        "--output",
        "-o",
        default="learned-guesses.yaml",
        metavar="FILE",
        help="the rule file to write (default: %(default)s)",
    )
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Print each trial as it ends, and write the weights that were kept, if any were."""
    if args.out == "-" and args.json:
        raise InputError("--json and --out - would both write to standard output; name a file for --out")
    plan = plan_of(args.level, args.seed, args.rules, args.first_probe)
    require_outputs(args, out=None)
    may_replace = args.force
    tell = warn if args.json or args.out == "-" else say
    from_current = args.start == "current"
    with weight_search(plan, args.games, from_current=from_current, jobs=args.jobs, scheduler=args.scheduler) as search:
        for trial in search.trials(args.names):
            tell(trial_line(trial))
            if trial.kept and args.out != "-":
                # Written at once, so that an interrupted run keeps what it has learned.
                write_file(args.out, search.rule_file(f"Learned in part on {plan.level}."), force=may_replace)
                may_replace = True  # The file is now this run's own.
        learned = search.result()
    conclusion = learned_weights_line(learned)
    tell(conclusion)
    if any(trial.kept for trial in learned.trials):
        comments = "".join(map(_as_comment, learned.trials))
        write_file(args.out, comments + search.rule_file(conclusion[: limits.TEXT_LENGTH]), force=may_replace)
        if args.out != "-":
            tell(f"Wrote {args.out}; use it with --rules {args.out}")
    if args.json:
        print_json(learned)
    return 0


def _as_comment(trial: Trial) -> str:
    """A trial as one line of YAML comment. It is escaped, since a metric's name could hold a line break."""
    escaped = trial_line(trial).encode("unicode_escape").decode("ascii")
    return f"# {escaped}\n"
