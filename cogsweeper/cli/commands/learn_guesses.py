"""`cogsweeper learn guesses`: find which metrics and weights win, and write them as a rule file."""

import argparse

from cogsweeper.api.simulation import plan_of
from cogsweeper.cli.commands.simulate import add_game_options
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.errors import InputError
from cogsweeper.guessing.policy import policy_of
from cogsweeper.learning.guesses import Learner, blinded, rule_file
from cogsweeper.progress import progress
from cogsweeper.saving.writing import write_file
from cogsweeper.simulation.plan import rulebook_of
from cogsweeper.simulation.workers import workers
from cogsweeper.terminal.output import print_json, say, warn
from cogsweeper.terminal.simulation import learned_weights_line, trial_line


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, "16x16/50", 4000)
    add = parser.add_argument
    add("--start", choices=("blind", "current"), default="blind", help="from random guesses, or the weights in force")
    add("--try", dest="names", action="append", default=[], metavar="METRIC", help="offer only this; may be repeated")
    add("--out", "--output", "-o", default="learned-guesses.yaml", metavar="FILE", help="default: %(default)s")
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.out == "-" and args.json:
        raise InputError("--json and --out - would both write to standard output; name a file for --out")
    plan = plan_of(args.level, args.seed, args.rules, args.first_probe)
    require_outputs(args, out=None)
    may_replace = args.force
    spec = policy_of(rulebook_of(plan.entrants[0].rules)).spec
    spec = blinded(spec) if args.start == "blind" else spec
    tell = warn if args.json or args.out == "-" else say
    with workers(args.jobs, args.scheduler) as pool, progress("Playing") as advance:
        learner = Learner(plan, spec, args.games, pool, advance)
        for trial in learner.learn(args.names):
            tell(trial_line(trial))
            if trial.kept and args.out != "-":
                # Written at once, so that an interrupted run keeps what it has learned.
                so_far = rule_file(spec, learner.weights, f"Learned in part on {plan.level}.")
                write_file(args.out, so_far, force=may_replace)
                may_replace = True  # The file is now this run's own.
        learned = learner.learned_weights()
    tell(learned_weights_line(learned))
    if any(trial.kept for trial in learned.trials):
        report = "".join(f"# {ascii(trial_line(trial))[1:-1]}\n" for trial in learned.trials)
        write_file(
            args.out, report + rule_file(spec, learner.weights, learned_weights_line(learned)[:1000]), force=may_replace
        )
        if args.out != "-":
            tell(f"Wrote {args.out}; use it with --rules {args.out}")
    if args.json:
        print_json(learned)
    return 0
