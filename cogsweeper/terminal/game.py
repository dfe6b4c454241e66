"""The game in the terminal: one typed command at a time."""

import argparse
from collections.abc import Callable

from cogsweeper.api.assistant_in_play import OddsFollower, agent_for, odds_in_play, probe_proven_squares
from cogsweeper.api.engines import ALL_ENGINES
from cogsweeper.api.positions import hint, why
from cogsweeper.api.saved_games import Saver
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.errors import CogsweeperError, InputError, with_flags
from cogsweeper.estimates import accuracy, figure, is_usable
from cogsweeper.game.engine import Game
from cogsweeper.game.log import MoveType
from cogsweeper.terminal.assistant_parts import AUTOPLAY, parse_engines
from cogsweeper.terminal.bayes_updates import commentary_lines
from cogsweeper.terminal.board import board_lines
from cogsweeper.terminal.explanation import answer_lines, odds_lines
from cogsweeper.terminal.narration import outcome, statement_lines, turn_lines
from cogsweeper.terminal.output import say, show, wants_colour, wrapped
from cogsweeper.terminal.typed_commands import help_text, parse_typed, square_names, typed_lines

_HINT_GRADES = ("1", "2", "3")
_LONGEST_COUNT = 8  # digits


class TerminalGame:
    """A game that a player plays by typing. It speaks the language of the game's rules."""

    def __init__(
        self,
        game: Game,
        engines: frozenset[str] = ALL_ENGINES,
        saver: Saver | None = None,
        save_to: str | None = None,
        bayes: bool = False,
        autosave: Callable[[], None] = lambda: None,
    ) -> None:
        """`autosave` is called whenever the game has changed, before the change is shown."""
        self.game = game
        self.engines = engines
        self.saver = saver or Saver(game)
        self.save_to = save_to
        self._autosave = autosave
        self._words = game.rules.wording
        self.colour = wants_colour()
        self._follower = OddsFollower(game) if bayes else None
        self._hints_given = 0
        self._agent_turns = 0
        self._agent = agent_for(game)
        self._undo_points = list(range(len(game.moves)))
        """How many moves had been made before each command that changed the board."""
        self._commands: dict[str, Callable[[str], None]] = {
            "probe": lambda rest: self._move("probe", rest),
            "flag": lambda rest: self._move("flag", rest),
            "chord": lambda rest: self._move("chord", rest),
            "hint": self._hint,
            "why": self._why,
            "odds": self._odds,
            "bayes": self._bayes,
            "auto": self._auto,
            "engines": self._engines,
            "undo": self._undo,
            "save": self._save,
            "board": lambda _: self.draw(),
            "rules": lambda _: show(statement_lines(game) or wrapped(self._words.say("play.rules.classic"))),
            "help": lambda _: say(help_text(self._words)),
        }

    def play(self) -> None:
        """Carry out typed commands until the player quits or the input ends. After each change, save and draw."""
        self.draw()
        for line in filter(str.strip, typed_lines()):
            moves_before = len(self.game.moves)
            try:
                typed = parse_typed(line, self._words)
                if typed.note:
                    say(typed.note)
                if typed.verb == "quit":
                    return
                self._commands[typed.verb](typed.rest)
            except (CogsweeperError, argparse.ArgumentTypeError) as error:
                show(wrapped(str(error)))
            if len(self.game.moves) > moves_before:
                self._undo_points.append(moves_before)
            if len(self.game.moves) != moves_before:
                self._hints_given = 0
                self._autosave_or_warn()
                self._show_bayes_updates()
                self.draw()

    def draw(self) -> None:
        """Print the board, and under it the game's outcome or what is left to find."""
        game = self.game
        position = game.position
        words = self._words
        show(["", *board_lines(position, colour=self.colour)])
        if game.is_over:
            say(words.paragraph([outcome(game), words.say("play.over.choices")]))
        elif position.total is not None:
            unflagged = position.total - len(position.flags) - len(position.given_mines)
            mines = words.counted(unflagged, "mine")
            if game.tells_safe_squares:
                safe = words.plural("play.status.safe", game.safe_squares_left)
                say(words.say("play.status", mines=mines, safe=safe))
            else:
                say(words.say("play.status.one_each", mines=mines))

    def _autosave_or_warn(self) -> None:
        """Saves the game. A failure is shown, but the game goes on, so that the player can save it elsewhere."""
        try:
            self._autosave()
        except InputError as error:
            show(wrapped(self._words.say("play.save.failed", error=with_flags(str(error)))))

    def _squares(self, text: str) -> list[int]:
        """The squares that typed text names."""
        return [self.game.grid.find(name) for name in square_names(text, self._words)]

    def _require_unfinished(self) -> None:
        if self.game.is_over:
            raise InputError(self._words.paragraph(map(self._words.say, ("play.over", "play.over.choices"))))

    def _move(self, kind: MoveType, rest: str) -> None:
        """Probe, flag or chord each square named, or say why that does nothing. To flag a flag takes it off."""
        self._require_unfinished()
        for square in self._squares(rest):
            cell = self.game.position.cells[square]
            move = self.game.apply("unflag" if kind == "flag" and cell is Mark.FLAG else kind, square)
            if move or self.game.is_over:
                continue
            name = self.game.grid.name(square)
            if kind == "chord":
                say(self._words.say("play.idle.chord", square=name))
            elif cell in HIDDEN:
                say(self._words.say("play.idle.flagged", square=name))
            else:
                say(self._words.say("play.idle.uncovered", square=name))
        if kind != "flag":
            self._probe_proven_squares()

    def _probe_proven_squares(self) -> None:
        """If the assistant's autoplay is on, probe all that its other parts prove safe, until they prove no more."""
        probed = []
        while AUTOPLAY in self.engines and not self.game.is_over:
            self._autosave_or_warn()
            squares = probe_proven_squares(self.game, self.engines)
            if not squares:
                break
            probed += squares
        if probed:
            show(wrapped(self._words.say("play.assistant.probed", squares=self._words.listed(probed))))

    def _hint(self, rest: str) -> None:
        """Show a hint of the grade that was typed, or else one grade fuller than the last hint on this position."""
        self._require_unfinished()
        if rest and rest not in _HINT_GRADES:
            raise InputError(self._words.say("play.hint.usage"))
        self._hints_given = int(rest) if rest else min(self._hints_given + 1, len(_HINT_GRADES))
        position = self.game.position
        answer = hint(position, self._hints_given, engines=self.engines, first_probe=self.game.first_probe)
        show(answer_lines(position, answer, self.colour))

    def _why(self, rest: str) -> None:
        """Explain an unknown, or each square that is named. A mine that has gone off is taken as still covered."""
        position = self.game.position
        unknowns = position.geometry.unknowns
        if unknowns and unknowns.asked_about(rest):
            show(answer_lines(position, why(position, rest, engines=self.engines), self.colour))
            return
        for square in self._squares(rest):
            asked = position.showing({square: Mark.COVERED}) if position.cells[square] is Mark.MINE else position
            answer = why(asked, self.game.grid.name(square), engines=self.engines, first_probe=self.game.first_probe)
            show(answer_lines(asked, answer, self.colour))

    def _odds(self, rest: str) -> None:
        """Show the chance of a mine on each square that is named or, if none is, on the whole board."""
        words = self._words
        squares = self._squares(rest) if rest else []
        odds = odds_in_play(self.game, self.engines)
        if odds is None or not is_usable(odds.error):
            raise InputError(words.say("play.odds.undecided"))
        for name in self.game.grid.names(squares):
            if name in odds.squares:
                say(words.say("play.odds.of_square", square=name, chance=figure(odds.squares[name], odds.error, words)))
            else:
                say(words.say("play.odds.uncovered", square=name))
        if not squares:
            show(odds_lines(self.game.position, odds))
        if odds.error is not None:
            say(accuracy(odds.error, words))

    def _bayes(self, rest: str) -> None:
        """Turn on or off the account of each probe by Bayes' rule. With neither word typed, switch it over."""
        if rest.lower() not in ("", "on", "off"):
            raise InputError(self._words.say("play.bayes.usage"))
        is_wanted = rest.lower() == "on" if rest else self._follower is None
        self._follower = OddsFollower(self.game) if is_wanted else None
        say(self._words.say("play.bayes.is_on" if is_wanted else "play.bayes.is_off"))

    def _show_bayes_updates(self) -> None:
        """If Bayes' rule is on, show how the moves since the last call changed the odds."""
        if self._follower and (lines := commentary_lines(self._follower)):
            show(lines)

    def _auto(self, rest: str) -> None:
        """Let the agent play and explain as many turns as were typed: one by default, or `all`."""
        self._require_unfinished()
        if rest.lower() == "all":
            most_turns = self.game.grid.size
        elif not rest:
            most_turns = 1
        elif rest.isdecimal() and len(rest) <= _LONGEST_COUNT:
            most_turns = int(rest)
        else:
            raise InputError(self._words.say("play.auto.usage"))
        for _ in range(most_turns):
            turn = self._agent.play(self.game)
            self._autosave_or_warn()
            self._agent_turns += 1
            if not turn.moves:
                say(self._words.say("play.auto.undecided"))
                return
            show(list(turn_lines(turn, self._agent_turns)))
            self._show_bayes_updates()
            if self.game.is_over:
                return

    def _engines(self, rest: str) -> None:
        """Set the parts of the assistant, if any were typed, and say which are in use."""
        if rest:
            self.engines = parse_engines(rest)
        say(self._words.plural("play.engines", len(self.engines), names=self._words.listed(sorted(self.engines))))
        self._probe_proven_squares()

    def _undo(self, _: str) -> None:
        """Take back all the moves of the last command that made any."""
        if not self._undo_points:
            raise InputError(self._words.say("play.undo.nothing"))
        moves_to_keep = self._undo_points.pop()
        while len(self.game.moves) > moves_to_keep:
            self.game.undo()
        self._agent = agent_for(self.game)  # What it proved may have rested on those moves.

    def _save(self, rest: str) -> None:
        """Save the game to the file that was typed, perhaps with `--force` after it, or else to that of `--save`."""
        force = rest.endswith("--force")
        path = rest.removesuffix("--force").strip().strip("\"'") or self.save_to
        if not path:
            raise InputError(self._words.say("play.save.which_file"))
        if not self.game.moves:
            raise InputError(self._words.say("play.save.no_move"))
        self.saver.save(path, force)
        say(self._words.say("play.save.done", file=path))
