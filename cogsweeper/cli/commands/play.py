"""`cogsweeper play`"""

import argparse
import json
from collections.abc import Callable, Iterator

from cogsweeper.agent.autoplay import Turn, autoplay
from cogsweeper.api.games import game_from, new_game, random_seed
from cogsweeper.api.reading import errors_in
from cogsweeper.api.saved_games import Saver, game_to_resume
from cogsweeper.cli.inputs import load
from cogsweeper.cli.outputs import add_force_option
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.errors import InputError
from cogsweeper.files import source_name
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import FIRST_PROBES, LEVELS
from cogsweeper.game.log import GameLog
from cogsweeper.saving.writing import is_stream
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
    add("--save", metavar="FILE", help="add the game to this log, and save it after each move")
    add("--resume", metavar="FILE", help="go on with a saved game, or play a given layout")
    add("--game", type=int, metavar="N", help="which game of the log to resume (default: its first unfinished one)")
    add("--auto", action="store_true", help="the agent plays the whole game, and says why")
    add("--all", action="store_true", help="with --auto, tell the routine steps too")
    add("--bayes", action="store_true", help="after each probe, show which odds it shifted, by Bayes' rule")
    add("--json", action="store_true", help="with --auto, print the turns as JSON")
    add_engines_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.json and not args.auto:
        raise InputError("--json goes with --auto")
    seed = random_seed() if args.seed is None else args.seed
    saved = args.resume or args.saved
    if args.game is not None and not saved:
        raise InputError("--game goes with --resume FILE")
    if saved:
        if args.game is None:
            args.game = game_to_resume(saved)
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
        saver.prepare(args.save, args.force)
    if not args.json:
        rules = "".join(f", {name}" for name in game.rules.names)
        say(f"{game.level}{rules}{'' if saved else f', seed {seed}'}.{'' if args.auto else ' Type help for commands.'}")

    def autosave() -> None:
        if args.save:
            saver.autosave(args.save)

    commentary = Commentary(game) if args.bayes and args.auto else None
    try:
        if args.json:
            _report(game, _saved_turns(game, autosave), commentary)
        elif args.auto:
            _narrate(game, _saved_turns(game, autosave), args.all, commentary)
        else:
            TerminalGame(game, args.engines, saver, args.save, args.bayes, autosave).play()
    finally:
        autosave()
        if args.save and is_stream(args.save):
            saver.save(args.save)
    return 0


def _saved_turns(game: Game, autosave: Callable[[], None]) -> Iterator[Turn]:
    """The agent's turns, each saved before it is told."""
    for turn in autoplay(game):
        autosave()
        yield turn


def _narrate(game: Game, turns: Iterator[Turn], unfolded: bool, commentary: Commentary | None) -> None:
    for number, turn in enumerate(turns, 1):
        show([*turn_lines(turn, number, unfolded), *(commentary.lines() if commentary else [])])
    show(["", *board_lines(game.position, colour=wants_colour()), outcome(game)])


def _report(game: Game, turns: Iterator[Turn], commentary: Commentary | None) -> None:
    records = [
        {
            "steps": [step.model_dump(mode="json") for step in turn.steps],
            "guess": turn.guess and turn.guess.model_dump(mode="json"),
            "moves": [move.model_dump(mode="json", exclude_none=True) for move in turn.moves],
            **({"bayes": [update.model_dump(mode="json") for update in commentary.updates()]} if commentary else {}),
        }
        for turn in turns
    ]
    print(json.dumps({"format": 1, "result": game.result, "turns": records}))
