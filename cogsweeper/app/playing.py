"""The Play section's requests: dealing, moves and saving."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field

from cogsweeper.api import turns
from cogsweeper.api.board_sources import BoardSource
from cogsweeper.api.plain_data import PlainData
from cogsweeper.api.stored_games import NewGame, StoredGame
from cogsweeper.api.turns import Action, GameState
from cogsweeper.app.messages import Reply, Request
from cogsweeper.app.rendering import render
from cogsweeper.pages.drawing import drawing_of, square_texts
from cogsweeper.pages.note_pad import notable_unknowns
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.rendering import board_edition
from cogsweeper.pages.view import described

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording


class Start(PlainData):
    source: BoardSource
    moves: int | None = Field(None, ge=0)


class AboutGame(PlainData):
    game: StoredGame


class TimedGame(AboutGame):
    seconds: float = Field(0, ge=0)


class Playing(TimedGame):
    action: Action


def deal(settings: NewGame, words: "Wording") -> Reply:
    return _reply(turns.deal(settings, words.language), words, with_furniture=True)


def start(request: Start, words: "Wording") -> Reply:
    state = turns.take_up(request.source, request.moves, words.language)
    return _reply(state, words, with_furniture=True) | {"has_other_mines": state.has_other_mines}


def move(request: Playing, words: "Wording") -> Reply:
    state = turns.act(request.game, request.action, request.seconds, words.language)
    return _reply(state, words, with_furniture=request.action.kind == "look")


def redo(request: TimedGame, words: "Wording") -> Reply:
    return _reply(turns.redo(request.game, request.seconds, words.language), words, with_furniture=False)


def title(request: AboutGame, words: "Wording") -> Reply:
    """What the list of earlier games calls a game."""
    state = turns.act(request.game, Action(kind="look"), 0, words.language)
    return {"about": _about(state, words)}


def log_of(request: TimedGame, words: "Wording") -> Reply:
    return {"text": request.game.log_text(request.seconds)}


def for_study(request: AboutGame, words: "Wording") -> Reply:
    return {"text": request.game.text_for_study()}


def _reply(state: GameState, words: "Wording", with_furniture: bool) -> Reply:
    """The `game` for the browser to store, less the source that it has already, and the `state` for it to show."""
    shown = _what_changes(state, words)
    if with_furniture:
        shown |= _furniture(state, words)
    return {"game": state.stored.model_dump(mode="json", exclude={"source"}), "state": shown}


def _what_changes(state: GameState, words: "Wording") -> Reply:
    return {
        "cells": square_texts(state.position),
        "result": state.game.result,
        "started": state.is_started,
        "moves": len(state.stored.moves),
        "can_redo": bool(state.stored.undone),
        "mines_left": state.mines_left,
        "squares_left": state.safe_squares_left,
        "seconds": state.seconds,
        "layout": state.shown_mines,
        "badges": Overlay().with_unknowns(state.position, state.shown_unknowns).model_dump()["badges"],
        "said": _about_guess(state, words),
    }


def _about_guess(state: GameState, words: "Wording") -> str:
    guess = state.guess
    if guess is None:
        return ""
    key = "app.play.agent_guessed" if guess.mine_probability else "app.play.agent_probed"
    return words.paragraph([words.say(key, square=guess.square), guess.text])


def _furniture(state: GameState, words: "Wording") -> Reply:
    """What does not change from move to move."""
    game = state.game
    drawing = drawing_of(game.position)
    if state.has_squares_with_no_number:
        drawing.scene = replace(drawing.scene, shows_zeros=True)  # A blank 0 would look like one of those.
    return {
        "board": render("game_board.html", words, drawing=drawing, scene=Overlay()),
        "edition": board_edition(),
        "about": _about(state, words),
        "rules": state.rules_in_words,
        "places": {game.grid.name(square): square for square in game.grid.squares},
        "mines": game.position.total,
        "unknowns": notable_unknowns(game.position),
        "has_slow_odds": not game.rules.is_plain,
        "language": words.language.code,
    }


def _about(state: GameState, words: "Wording") -> str:
    source = state.stored.source
    about = described(state.game.position, source.name if source else None)
    if state.stored.settings.no_guess:
        return words.say("app.play.about_no_guess", about=about)
    return about


def page_values(words: "Wording") -> Reply:
    """A first visit has a board to show before anything can answer."""
    return {"first_game": deal(NewGame(), words)["state"]}


REQUESTS = {
    "play/deal": Request(NewGame, deal),
    "play/start": Request(Start, start),
    "play/move": Request(Playing, move),
    "play/redo": Request(TimedGame, redo),
    "play/title": Request(AboutGame, title),
    "play/log": Request(TimedGame, log_of),
    "play/study": Request(AboutGame, for_study),
}
