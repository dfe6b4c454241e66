"""`cogsweeper play`"""

import argparse
import json
import sys

from cogsweeper.agent.autoplay import autoplay
from cogsweeper.api.games import Saver, game_from, new_game, random_seed
from cogsweeper.api.reading import errors_in
from cogsweeper.cli.inputs import load
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.errors import InputError
from cogsweeper.files import source_name
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FIRST_PROBES, LEVELS
from cogsweeper.game.log import GameLog
from cogsweeper.terminal.assistant_parts import add_engines_option
from cogsweeper.terminal.bayes_updates import Commentary
from cogsweeper.terminal.board import board_lines
from cogsweeper.terminal.game import TerminalGame
from cogsweeper.terminal.narration import outcome, turn_lines
from cogsweeper.terminal.output import say, show, wants_colour, warn


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("saved", nargs="?", metavar="FILE", help="the same as --resume FILE")
    add("--level", default="beginner", help=f"{', '.join(LEVELS)}, or WIDTHxHEIGHT/MINES (default: %(default)s)")
    add("--seed", type=int, help="the same seed and first probe deal the same board")
    add("--first-probe", choices=FIRST_PROBES, default="safe", help="safe, opens an area, or may be a mine")
    add_rules_option(parser)
    add("--no-guess", action="store_true", help="deal a board that logic alone can finish")
    add("--save", metavar="FILE", help="write the game's log here, however it ends")
    add("--resume", metavar="FILE", help="go on with a saved game, or play a given layout")
    add("--auto", action="store_true", help="the agent plays the whole game, and says why")
    add("--all", action="store_true", help="with --auto, tell the routine steps too")
    add("--bayes", action="store_true", help="after each probe, show which odds it shifted, by Bayes' rule")
    add("--json", action="store_true", help="with --auto, print the turns as JSON")
    add_engines_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.json and not args.auto:
        raise InputError("--json goes with --auto")
    seed = random_seed() if args.seed is None else args.seed
    saved = args.resume or args.saved
    if saved:
        reading = load(saved, args)
        with errors_in(saved):
            game = game_from(reading, seed=seed)
        log = reading.content if isinstance(reading.content, GameLog) else None
        if log and not (log.end and log.end.mines is not None) and any(move.shown for move in log.moves):
            warn(f"{source_name(saved)} does not say where the mines are, so they were dealt to fit what it shows.")
        saver = Saver(game, saved, log)
    else:
        game = new_game(args.level, seed, args.rules, args.first_probe, args.no_guess)
        saver = Saver(game)
    if args.save:
        saver.require_writable(args.save)
    if not args.json:
        rules = "".join(f", {name}" for name in game.rules.names)
        say(f"{game.level}{rules}{'' if saved else f', seed {seed}'}.{'' if args.auto else ' Type help for commands.'}")
    try:
        if args.json:
            _report(game, Commentary(game) if args.bayes else None)
        elif args.auto:
            _narrate(game, args.all, Commentary(game) if args.bayes else None)
        else:
            TerminalGame(game, args.engines, saver, args.save, args.bayes).play()
    finally:
        if args.save and (game.moves or sys.exc_info()[0] is None):
            saver.save(args.save)
    return 0


def _narrate(game: Game, unfolded: bool, commentary: Commentary | None) -> None:
    for number, turn in enumerate(autoplay(game), 1):
        show([*turn_lines(turn, number, unfolded), *(commentary.lines() if commentary else [])])
    show(["", *board_lines(game.position, colour=wants_colour()), outcome(game)])


def _report(game: Game, commentary: Commentary | None) -> None:
    turns = [
        {
            "steps": [step.model_dump(mode="json") for step in turn.steps],
            "guess": turn.guess and turn.guess.model_dump(mode="json"),
            "moves": [move.model_dump(mode="json", exclude_none=True) for move in turn.moves],
            **({"bayes": [update.model_dump(mode="json") for update in commentary.updates()]} if commentary else {}),
        }
        for turn in autoplay(game)
    ]
    print(json.dumps({"format": 1, "result": game.result, "turns": turns}))
