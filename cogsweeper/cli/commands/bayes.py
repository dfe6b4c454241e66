"""`cogsweeper bayes`: a position's Bayesian network by three methods, or the table-size experiment."""

import argparse
import json

from cogsweeper.cli.inputs import add_board_options, add_file_argument, load_position
from cogsweeper.cli.outputs import add_force_option, require_outputs
from cogsweeper.errors import ImpossibleBoardError, InputError, OverBudgetError
from cogsweeper.files import source_name
from cogsweeper.saving.own_outputs import is_our_picture
from cogsweeper.saving.writing import write_file
from cogsweeper.terminal.output import print_json, show, warn


def configure(parser: argparse.ArgumentParser) -> None:
    subject = add_file_argument(parser, "a board")
    subject.add_argument("--experiment", action="store_true", help="table sizes over random 10x10 and 20x20 games")
    add_board_options(parser)
    parser.add_argument("--export", metavar="FILE.bif", help="write the network, for pyAgrum and other tools")
    parser.add_argument("--games", type=int, default=20, metavar="N", help="games of each size in the experiment (20)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of the experiment (0)")
    parser.add_argument("--plot", metavar="FILE", help="draw the experiment as .png, .svg or .pdf; needs matplotlib")
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Report on one board's network, or run the experiment. Returns the exit status."""
    if args.experiment and args.export:
        raise InputError("--export writes the network of one board, so give a FILE in place of --experiment")
    if args.plot and not args.experiment:
        raise InputError("--plot draws the experiment, so it goes with --experiment")
    if args.experiment:
        _experiment(args)
    else:
        _network(args)
    return 0


def _network(args: argparse.Namespace) -> None:
    """Print the report on one board's network, and export the network if that is asked for."""
    from cogsweeper.api.bayes import bayes
    from cogsweeper.terminal.bayes import network_lines

    if args.export == "-" and args.json:
        raise InputError("--json and --export - cannot share standard output")
    position = load_position(args.file, args)
    require_outputs(args, export=None)
    try:
        analysis = bayes(position, export=bool(args.export))
    except InputError as error:
        raise error.within(source_name(args.file)) from None
    except OverBudgetError as error:
        raise InputError(str(error), source_name(args.file)) from None
    except ImpossibleBoardError:
        if args.json:
            print(json.dumps({"format": 1, "consistent": False}))
        raise
    if analysis.warning:
        warn(analysis.warning)
    if analysis.bif is not None:
        write_file(args.export, analysis.bif, force=args.force)
    if args.json:
        print_json(analysis.report)
    elif args.export != "-":
        show(network_lines(position, analysis.report))
    if args.export and args.export != "-":
        warn(f"The network is in {args.export}. Set each node named seen_... to yes.")


def _experiment(args: argparse.Namespace) -> None:
    """Run the table-size experiment, print its result, and draw it if that is asked for."""
    from cogsweeper.api.bayes import table_size_experiment
    from cogsweeper.pages.bayes_plot import check_plot, plot_file
    from cogsweeper.terminal.bayes import experiment_lines

    if args.plot:
        check_plot(args.plot)
    require_outputs(args, plot=is_our_picture)
    experiment = table_size_experiment(args.games, args.seed)
    if args.json:
        print_json(experiment)
    else:
        show(experiment_lines(experiment))
    if args.plot:
        write_file(args.plot, plot_file(args.plot, experiment), is_our_picture, args.force)
        warn(f"The plot is in {args.plot}.")
    elif not args.json:
        show(["", "--plot FILE.png draws the curves."])
