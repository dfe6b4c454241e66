"""`cogsweeper play`: a game in the terminal, played by the user or by the agent."""

import argparse
import json
from collections.abc import Callable, Iterator

from cogsweeper.api import games
from cogsweeper.api.assistant_in_play import OddsFollower
from cogsweeper.api.games import FIRST_PROBES, LEVELS, GameInPlay, Turn
from cogsweeper.api.reading import errors_in
from cogsweeper.api.saved_games import Saver, game_to_resume
from cogsweeper.cli.inputs import load
from cogsweeper.cli.language_option import add_language_option, chosen_language
from cogsweeper.cli.outputs import add_force_option
from cogsweeper.cli.rules_option import add_rules_option
from cogsweeper.errors import InputError
from cogsweeper.files import source_name
from cogsweeper.saving.writing import is_stream
from cogsweeper.terminal.assistant_parts import add_engines_option
from cogsweeper.terminal.bayes_updates import commentary_lines
from cogsweeper.terminal.board import board_lines
from cogsweeper.terminal.game import TerminalGame
from cogsweeper.terminal.narration import outcome, statement_lines, turn_lines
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
    add_language_option(parser)
    add_force_option(parser)


def run(args: argparse.Namespace) -> int:
    """Start or resume a game, and let the player or the agent play it. It is saved however the command ends."""
    if args.json and not args.auto:
        raise InputError("--json goes with --auto")
    seed = games.random_seed() if args.seed is None else args.seed
    saved = args.resume or args.saved
    if args.game is not None and not saved:
        raise InputError("--game goes with --resume FILE")
    if saved:
        game, saver = _resume(saved, seed, args)
    else:
        game = games.new_game(args.level, seed, args.rules, args.first_probe, args.no_guess, chosen_language(args))
        saver = Saver(game)
    if args.save:
        saver.prepare(args.save, args.force)
    if not args.json:
        say(_opening_line(game, None if saved else seed, offers_help=not args.auto))
        if statement := statement_lines(game):
            show(statement)

    def autosave() -> None:
        if args.save:
            saver.autosave(args.save)

    follower = OddsFollower(game) if args.bayes and args.auto else None
    try:
        if args.json:
            _print_turns_as_json(game, _saved_turns(game, autosave), follower)
        elif args.auto:
            _narrate(game, _saved_turns(game, autosave), args.all, follower)
        else:
            TerminalGame(game, args.engines, saver, args.save, args.bayes, autosave).play()
    finally:
        autosave()
        if args.save and is_stream(args.save):
            saver.save(args.save)
    return 0


def _resume(path: str, seed: int, args: argparse.Namespace) -> tuple[GameInPlay, Saver]:
    """The game or layout in a file, ready to play on, and what will save it. `seed` deals any mines that it lacks."""
    if args.game is None:
        args.game = game_to_resume(path)
    reading = load(path, args)
    with errors_in(path):
        game = games.game_from(reading, seed=seed)
    log = games.log_in(reading)
    if log and games.mines_are_redealt(log):
        warn(game.rules.wording.say("play.start.redealt", file=source_name(path)))
    return game, Saver(game, path, log)


def _opening_line(game: GameInPlay, seed: int | None, offers_help: bool) -> str:
    """A game's level, its variants and any seed, such as `9x9/10, torus, seed 7.`"""
    words = game.rules.wording
    settings = [str(game.level), *game.rules.names]
    if seed is not None:
        settings.append(words.say("play.start.seed", seed=seed))
    sentences = [words.sentence(words.say("list.comma").join(settings))]
    if offers_help:
        sentences.append(words.say("play.start.help"))
    return words.paragraph(sentences)


def _saved_turns(game: GameInPlay, autosave: Callable[[], None]) -> Iterator[Turn]:
    """Yields the agent's turns, saving the game before each is handed on."""
    for turn in games.autoplay(game):
        autosave()
        yield turn


def _narrate(game: GameInPlay, turns: Iterator[Turn], unfolded: bool, follower: OddsFollower | None) -> None:
    """Tell each of the agent's turns as it is played, and then show the last position and the outcome."""
    for number, turn in enumerate(turns, 1):
        show(list(turn_lines(turn, number, unfolded)))
        if follower and (updates := commentary_lines(follower)):
            show(updates)
    show(["", *board_lines(game.position, colour=wants_colour()), outcome(game)])


def _print_turns_as_json(game: GameInPlay, turns: Iterator[Turn], follower: OddsFollower | None) -> None:
    """Play out the agent's turns, and print them and the game's result as one JSON object."""
    records = []
    for turn in turns:
        record = {
            "steps": [step.model_dump(mode="json") for step in turn.steps],
            "guess": turn.guess.model_dump(mode="json") if turn.guess else None,
            "moves": [move.model_dump(mode="json", exclude_none=True) for move in turn.moves],
        }
        if follower:
            record["bayes"] = [update.model_dump(mode="json") for update in follower.updates()]
        records.append(record)
    print(json.dumps({"format": 1, "language": game.rules.language.code, "result": game.result, "turns": records}))
