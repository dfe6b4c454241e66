"""The Play section's requests: dealing, moves and saving."""

from pydantic import Field

from cogsweeper import limits
from cogsweeper.agent.autoplay import Agent
from cogsweeper.app import work_file
from cogsweeper.app.messages import Action, Analysis, Message, NewGame, Reply, Request
from cogsweeper.app.rendering import render
from cogsweeper.app.saved_games import SavedGame
from cogsweeper.board.cells import Mark
from cogsweeper.errors import InputError
from cogsweeper.formats.writers import write_position
from cogsweeper.game.engine import Game
from cogsweeper.pages.drawing import drawing_of, square_texts
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.view import described


class Start(Message):
    source: Analysis
    moves: int | None = Field(None, ge=0)


class AboutGame(Message):
    game: SavedGame


class TimedGame(AboutGame):
    seconds: float = Field(0, ge=0)


class Playing(TimedGame):
    action: Action


def deal(settings: NewGame) -> tuple[SavedGame, Reply]:
    return act(SavedGame.dealt(settings), Action(kind="look"), 0)


def start(request: Start) -> tuple[SavedGame, Reply]:
    saved = SavedGame(source=request.source, source_moves=request.moves)
    game = saved.game()
    if game.is_over:
        raise InputError("this game is over; go back to one of its moves to play on from there")
    return act(saved, Action(kind="look"), max((move.time or 0 for move in game.moves), default=0))


def log_of(request: AboutGame) -> Reply:
    """The game's log. It has the mines only once the game is over."""
    return {"text": request.game.game().log().text()}


def for_study(request: AboutGame) -> Reply:
    """What Analyse is given: the log of a game that is over, or else the position. Each holds its own rules."""
    game = request.game.game()
    return {"text": game.log().text() if game.is_over else write_position(game.position)}


def act(saved: SavedGame, action: Action, seconds: float) -> tuple[SavedGame, Reply]:
    """The game after the action, and what the player now sees."""
    game, said = saved.game(), ""
    if action.kind == "undo":
        if game.is_over:
            raise InputError("the mines have been shown, so a finished game cannot be taken back")
        saved = saved.before_last_turn()
        game = saved.game()
    elif action.kind != "look" and not game.is_over:
        made, questions = len(game.moves), set(map(game.grid.find, saved.questions))
        said = _play(game, action, questions, seconds)
        saved = _recorded(saved, game, made, questions, action.follows_on)
    state = _state(saved, game, seconds) | {"said": said}
    if action.kind == "look":
        state |= _unchanging(saved, game)
    return saved, state


def redo(request: TimedGame) -> tuple[SavedGame, Reply]:
    """The game after the turn that was last taken back, and what the player now sees."""
    saved = request.game.after_undone_turn()
    return saved, _state(saved, saved.game(), request.seconds) | {"said": ""}


def _play(game: Game, action: Action, questions: set[int], seconds: float) -> str:
    if len(game.moves) >= limits.APP_GAME_MOVES:
        raise InputError(f"this game has reached the limit of {limits.APP_GAME_MOVES:,} moves")
    squares = [game.grid.find(name) for name in action.squares]
    match action.kind:
        case "probe" | "chord":
            for square in squares:
                game.apply(action.kind, square, seconds)
        case "sweep":
            for square in squares:
                game.probe_through_flag(square, seconds)
        case "mark":
            for square in squares:
                _mark(game, square, questions, action.question_marks, seconds)
        case "turn":
            return _take_turn(game, seconds)
    return ""


def _mark(game: Game, square: int, questions: set[int], with_questions: bool, seconds: float) -> None:
    if square in questions:
        questions.remove(square)
    elif not game.apply("flag", square, seconds) and game.apply("unflag", square, seconds) and with_questions:
        questions.add(square)


def _take_turn(game: Game, seconds: float) -> str:
    turn = Agent(game.first_probe).play(game, seconds)
    if not turn.probe:
        raise InputError("the agent can neither prove a square safe nor find the odds here; the move is yours")
    if turn.guess is None:
        return ""
    return f"The agent {'guessed' if turn.guess.mine_probability else 'probed'} {turn.guess.square}. {turn.guess.text}"


def _recorded(saved: SavedGame, game: Game, made: int, questions: set[int], follows_on: bool) -> SavedGame:
    """`made` is how many moves the game had before this turn."""
    moves = tuple((move.type, move.square, move.time) for move in game.moves[made:])
    is_new_turn = moves and not (follows_on and saved.turns)
    layout, cells = game.layout, game.position.cells
    changes = {
        "mines": tuple(game.grid.names(layout.mines)) if layout and saved.source is None else None,
        "moves": saved.moves + moves,
        "turns": (*saved.turns, len(saved.moves)) if is_new_turn else saved.turns,
        "undone": () if moves else saved.undone,
        "questions": tuple(game.grid.names(square for square in questions if cells[square] is Mark.COVERED)),
    }
    return saved.model_copy(update=changes)


def _state(saved: SavedGame, game: Game, seconds: float) -> Reply:
    position, layout = game.position, game.layout
    questions = [square for square in map(game.grid.find, saved.questions) if position.cells[square] is Mark.COVERED]
    position = position.showing(dict.fromkeys(questions, Mark.QUESTION))
    if game.is_over and game.moves:
        seconds = game.moves[-1].time or 0
    return {
        "cells": square_texts(position),
        "result": game.result,
        "started": saved.mines is not None or bool(saved.source and saved.moves),
        "moves": len(saved.moves),
        "can_redo": bool(saved.undone),
        "mines_left": _mines_left(game),
        "squares_left": None if position.total is None else game.safe_squares_left,
        "seconds": seconds,
        "layout": game.grid.names(layout.mines) if layout and game.is_over else None,
    }


def _mines_left(game: Game) -> int | None:
    """Some puzzles do not tell their total."""
    position = game.position
    if game.result == "won":
        return 0
    return None if position.total is None else position.total - len(position.flags) - len(game.start.given_mines)


def _unchanging(saved: SavedGame, game: Game) -> Reply:
    """What does not change from move to move."""
    position = game.position
    rules = [source.file.about for source in game.rules.sources if source.file.changes_game]
    drawing = drawing_of(position)
    drawing.shows_zeros |= bool(game.layout and game.layout.silent)  # or a 0 would look like a square with no number
    about = described(position, saved.source.name if saved.source else None)
    return {
        "board": str(render("game_board.html", drawing=drawing, scene=Overlay())),
        "about": f"{about} · no guessing" if saved.settings.no_guess else about,
        "rules": " ".join(filter(None, rules)),
        "places": {game.grid.name(square): square for square in game.grid.squares},
        "mines": position.total,
        "has_slow_odds": not game.rules.is_plain,
    }


def _for_keeping(saved: SavedGame, state: Reply) -> Reply:
    return {"game": saved.model_dump(mode="json", exclude={"source"}), "state": state}


def page_values() -> Reply:
    """A first visit has a board to show before anything can answer."""
    return {"first_game": deal(NewGame())[1]}


REQUESTS = {
    "play/deal": Request(NewGame, lambda settings: _for_keeping(*deal(settings))),
    "play/start": Request(Start, lambda request: _for_keeping(*start(request))),
    "play/move": Request(Playing, lambda request: _for_keeping(*act(request.game, request.action, request.seconds))),
    "play/redo": Request(TimedGame, lambda request: _for_keeping(*redo(request))),
    "play/log": Request(AboutGame, log_of),
    "play/study": Request(AboutGame, for_study),
    **work_file.REQUESTS,
}
