"""Making moves at a table, and what the browser is told of the result."""

from dataclasses import replace
from typing import Any

from cogsweeper import limits
from cogsweeper.agent.autoplay import Agent
from cogsweeper.app.messages import Action
from cogsweeper.app.rules import references_of
from cogsweeper.app.tables import Table
from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.errors import InputError
from cogsweeper.game.dealer import deal
from cogsweeper.game.engine import Dealer, Game
from cogsweeper.game.levels import parse_level
from cogsweeper.pages.drawing import Scene, drawing_of
from cogsweeper.pages.rendering import render
from cogsweeper.pages.view import described
from cogsweeper.puzzles.no_guess import deal_no_guess
from cogsweeper.rulebook.loader import load_rules

Reply = dict[str, Any]


def game_at(table: Table) -> Game:
    """The game, played again from its first move."""
    settings, mines = table.settings, table.mines
    level = parse_level(settings.level)
    if level.width * level.height > limits.APP_GAME_SQUARES:
        raise InputError(f"a game in the browser has at most {limits.APP_GAME_SQUARES:,} squares")
    dealer: Dealer = deal_no_guess if settings.no_guess else deal
    if mines is not None:
        dealer = lambda *_: mines  # noqa: E731
    rules = load_rules(references_of(settings.rules), folder=None)
    game = Game(level, rules, table.seed, settings.first_probe, flood=settings.flood, dealer=dealer)
    for move in table.moves:
        game.apply(*move)
    return game


def saved(table: Table) -> str:
    """The game's log. It has the mines only once the game is over."""
    return game_at(table).log().text()


def act(table: Table, action: Action, seconds: float) -> tuple[Table, Reply]:
    game, questions, said = game_at(table), set(table.questions), ""
    squares = [game.grid.find(name) for name in action.squares]
    if action.kind not in ("look", "undo") and len(game.moves) >= limits.APP_GAME_MOVES:
        raise InputError(f"this game has reached the limit of {limits.APP_GAME_MOVES:,} moves")
    match action.kind:
        case "probe" | "chord":
            for square in squares:
                game.apply(action.kind, square, seconds)
        case "sweep":
            _sweep(game, squares, seconds)
        case "mark" if not game.is_over:
            for square in squares:
                _mark(game, square, questions, action.question_marks, seconds)
        case "turn" if not game.is_over:
            said = _take_turn(game, seconds)
        case "undo":
            if game.is_over:
                raise InputError("the mines have been shown, so a finished game cannot be taken back")
            game.undo()
    table = _recorded(table, game, questions)
    return table, _state(table, game, seconds) | {"said": said} | (_furniture(game) if action.kind == "look" else {})


def _sweep(game: Game, squares: list[int], seconds: float) -> None:
    for square in squares:
        game.apply("unflag", square, seconds)
        game.apply("probe", square, seconds)


def _mark(game: Game, square: int, questions: set[int], with_questions: bool, seconds: float) -> None:
    if square in questions:
        questions.remove(square)
    elif not game.apply("flag", square, seconds) and game.apply("unflag", square, seconds) and with_questions:
        questions.add(square)


def _take_turn(game: Game, seconds: float) -> str:
    turn = Agent(game.first_probe).turn(game.position)
    for square in turn.flag:
        game.apply("flag", square, seconds)
    _sweep(game, turn.probe, seconds)
    if not turn.probe:
        raise InputError("the agent can neither prove a square safe nor find the odds here; the move is yours")
    if turn.guess is None:
        return ""
    return f"The agent {'guessed' if turn.guess.mine_probability else 'probed'} {turn.guess.square}. {turn.guess.text}"


def _recorded(table: Table, game: Game, questions: set[int]) -> Table:
    """Once every probe is taken back the mines are dealt afresh, so that the next first probe keeps its promise."""
    layout = game.layout if any(move.shown for move in game.moves) else None
    cells = game.position.cells
    return replace(
        table,
        mines=layout.mines if layout else None,
        moves=tuple((move.type, game.grid.find(move.square), move.time) for move in game.moves),
        questions=frozenset(square for square in questions if cells[square] is Mark.COVERED),
    )


def _state(table: Table, game: Game, seconds: float) -> Reply:
    position = game.position.showing(dict.fromkeys(table.questions, Mark.QUESTION))
    return {
        "cells": [cell_text(cell) for cell in position.cells],
        "result": game.result,
        "started": table.mines is not None,
        "moves": len(game.moves),
        "mines_left": 0 if game.result == "won" else game.level.mines - len(position.flags),
        "squares_left": game.safe_squares_left,
        "seconds": game.moves[-1].time if game.is_over else seconds,
        "layout": game.grid.names(table.mines or ()) if game.is_over else None,
    }


def _furniture(game: Game) -> Reply:
    """What does not change from move to move."""
    position = game.position
    rules = [source.file.about for source in game.rules.sources if source.file.changes_game]
    return {
        "board": str(render("table.html", drawing=drawing_of(position), scene=Scene())),
        "about": described(position),
        "rules": " ".join(filter(None, rules)),
        "mines": game.level.mines,
        "has_slow_odds": not game.rules.is_plain,
    }
