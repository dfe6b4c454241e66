"""The game in the terminal: one typed command at a time."""

import argparse
from collections.abc import Callable

from cogsweeper.agent.advice import advise
from cogsweeper.agent.autoplay import Agent
from cogsweeper.api.positions import hint, why
from cogsweeper.api.saved_games import Saver
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.english import counted, listed
from cogsweeper.errors import CogsweeperError, InputError
from cogsweeper.estimates import accuracy, figure, is_usable
from cogsweeper.game.engine import Game
from cogsweeper.game.log import MoveType
from cogsweeper.proof.prover import ALL_ENGINES, prove
from cogsweeper.terminal.assistant_parts import AUTOPLAY, parse_engines
from cogsweeper.terminal.bayes_updates import Commentary
from cogsweeper.terminal.board import board_lines
from cogsweeper.terminal.explanation import answer_lines, odds_lines
from cogsweeper.terminal.narration import outcome, turn_lines
from cogsweeper.terminal.output import say, show, wants_colour, wrapped
from cogsweeper.terminal.typed_commands import HELP, parse_typed, square_names, typed_lines
from cogsweeper.trace.steps import safe_by


class TerminalGame:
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
        self.colour = wants_colour()
        self._commentary = Commentary(game) if bayes else None
        self._hints_given = 0
        self._turns = 0
        self._agent = Agent(game.first_probe)
        self._marks = list(range(len(game.moves)))
        """How many moves had been made before each command that changed the board."""
        self._actions: dict[str, Callable[[str], None]] = {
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
            "help": lambda _: say(HELP),
        }

    def play(self) -> None:
        self.draw()
        for line in filter(str.strip, typed_lines()):
            moves = len(self.game.moves)
            try:
                typed = parse_typed(line)
                if typed.note:
                    say(typed.note)
                if typed.verb == "quit":
                    return
                self._actions[typed.verb](typed.rest)
            except (CogsweeperError, argparse.ArgumentTypeError) as error:
                show(wrapped(str(error)))
            if len(self.game.moves) != moves:
                self._keep()
                if len(self.game.moves) > moves:
                    self._marks.append(moves)
                self._hints_given = 0
                self._comment()
                self.draw()

    def draw(self) -> None:
        game, position = self.game, self.game.position
        show(["", *board_lines(position, colour=self.colour)])
        if game.is_over:
            say(f"{outcome(game)} You can undo, save or quit.")
        elif position.total is not None:
            mines = counted(position.total - len(position.flags) - len(position.given_mines), "mine")
            say(f"{mines} not flagged; {counted(game.safe_squares_left, 'safe square')} to go.")

    def _keep(self) -> None:
        """A failure to save is told, but the game goes on, so that the player can save it elsewhere."""
        try:
            self._autosave()
        except InputError as error:
            show(wrapped(f"The game was not saved. {error}. Type save FILE to keep it elsewhere."))

    def _squares(self, text: str) -> list[int]:
        return [self.game.grid.find(name) for name in square_names(text)]

    def _require_unfinished(self) -> None:
        if self.game.is_over:
            raise InputError("The game is over. You can undo, save or quit.")

    def _move(self, kind: MoveType, rest: str) -> None:
        self._require_unfinished()
        for square in self._squares(rest):
            cell, name = self.game.position.cells[square], self.game.grid.name(square)
            if self.game.apply("unflag" if kind == "flag" and cell is Mark.FLAG else kind, square) or self.game.is_over:
                continue
            if kind == "chord":
                say(f"Nothing to chord at {name}: it takes a number whose flags are all placed, with squares to open.")
            else:
                say(
                    f"{name} has a flag; take it off with f {name}."
                    if cell in HIDDEN
                    else f"{name} is uncovered already."
                )
        if kind != "flag":
            self._autoplay()

    def _autoplay(self) -> None:
        game, probed = self.game, []
        while AUTOPLAY in self.engines and not game.is_over:
            self._keep()
            safe = safe_by(prove(game.position, engines=self.engines).steps)
            # The player's flags are left alone, even wrong ones.
            moves = [move for name in safe if (move := game.apply("probe", game.grid.find(name)))]
            if not moves:
                break
            probed += [move.square for move in moves]
        if probed:
            show(wrapped(f"The assistant probed {listed(probed)}."))

    def _hint(self, rest: str) -> None:
        self._require_unfinished()
        if rest not in ("", "1", "2", "3"):
            raise InputError("A hint's grade is 1, 2 or 3.")
        self._hints_given = int(rest or min(self._hints_given + 1, 3))
        position = self.game.position
        answer = hint(position, self._hints_given, engines=self.engines, first_probe=self.game.first_probe)
        show(answer_lines(position, answer, self.colour))

    def _why(self, rest: str) -> None:
        position = self.game.position
        for square in self._squares(rest):
            asked = position.showing({square: Mark.COVERED}) if position.cells[square] is Mark.MINE else position
            answer = why(asked, self.game.grid.name(square), engines=self.engines, first_probe=self.game.first_probe)
            show(answer_lines(asked, answer, self.colour))

    def _odds(self, rest: str) -> None:
        squares = self._squares(rest) if rest else []
        odds = advise(self.game.position, self.engines, False, self.game.first_probe).odds
        if odds is None or not is_usable(odds.error):
            raise InputError("The odds are undecided: this board is too large to count or sample.")
        for name in self.game.grid.names(squares):
            say(
                f"{name}: {figure(odds.squares[name], odds.error)} chance of a mine."
                if name in odds.squares
                else f"{name} is uncovered."
            )
        if not squares:
            show(odds_lines(self.game.position, odds))
        if odds.error is not None:
            say(accuracy(odds.error))

    def _bayes(self, rest: str) -> None:
        if rest.lower() not in ("", "on", "off"):
            raise InputError("Say bayes on, bayes off, or just bayes to switch.")
        is_wanted = rest.lower() == "on" if rest else self._commentary is None
        self._commentary = Commentary(self.game) if is_wanted else None
        say("Bayes' rule is on: each probe will show which odds it moved." if is_wanted else "Bayes' rule is off.")

    def _comment(self) -> None:
        if self._commentary and (lines := self._commentary.lines()):
            show(lines)

    def _auto(self, rest: str) -> None:
        self._require_unfinished()
        if rest.lower() not in ("", "all") and not (rest.isdecimal() and len(rest) < 9):
            raise InputError("Say auto for one turn, auto 5 for five, or auto all.")
        for _ in range(self.game.grid.size if rest.lower() == "all" else int(rest or 1)):
            turn = self._agent.play(self.game)
            self._keep()
            self._turns += 1
            show(list(turn_lines(turn, self._turns)) if turn.moves else ["The agent can decide nothing here."])
            self._comment()
            if self.game.is_over or not turn.moves:
                return

    def _engines(self, rest: str) -> None:
        self.engines = parse_engines(rest) if rest else self.engines
        say(f"Engines: {listed(sorted(self.engines)) or 'none'}.")
        self._autoplay()

    def _undo(self, _: str) -> None:
        if not self._marks:
            raise InputError("There is nothing to undo.")
        keep = self._marks.pop()
        while len(self.game.moves) > keep:
            self.game.undo()
        self._agent = Agent(self.game.first_probe)  # What it proved may have rested on those moves.

    def _save(self, rest: str) -> None:
        force = rest.endswith("--force")
        path = rest.removesuffix("--force").strip().strip("\"'") or self.save_to
        if not path:
            raise InputError("Save to which file? As in: save game.jsonl")
        if not self.game.moves:
            raise InputError("There is no move to save yet.")
        self.saver.save(path, force)
        say(f"Saved to {path}.")
