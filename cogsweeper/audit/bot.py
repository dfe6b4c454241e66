"""Playing someone else's game, line by line, and auditing each report before trusting it."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

from cogsweeper import limits
from cogsweeper.agent.autoplay import Agent
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.boards import check_position
from cogsweeper.audit.final_boards import FinalBoards
from cogsweeper.audit.games import RulesFor, final_board_of, report_on
from cogsweeper.audit.verdicts import combined
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError, InputError
from cogsweeper.game.log import End, GameLog, Header, Move, Outcome
from cogsweeper.guessing.guess import quick_guess
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.trace.report import CheckReport

_REFLECTIONS = ((False, False), (True, False), (False, True), (True, True))
"""For game after game, whether its first probe is reflected from left to right, and from top to bottom."""


@dataclass
class Reply:
    """A probe, or a report of the game's fault, or neither when the game is over."""

    probe: Move | None = None
    fault: CheckReport | None = None
    remarks: list[str] = field(default_factory=list)
    """What the bot has to say to a person, such as its reasons."""


class Bot:
    """Answers the lines that a game sends, game after game."""

    def __init__(self, rules_for: RulesFor = Header.rulebook, explains: bool = True, plays_on: bool = False) -> None:
        """One that `plays_on` keeps faults for `finish`, and so has the evidence of every game for their cause."""
        self._rules_for = rules_for
        self._explains = explains
        self._plays_on = plays_on
        self._current: _GameInPlay | None = None
        self._final_boards = FinalBoards()
        self._faults: list[CheckReport] = []
        self.games = 0
        self.faulty_games = 0
        self.is_complete = True
        """False if some game was too hard to check wholly."""

    @property
    def is_waiting(self) -> bool:
        """Whether the bot has sent a probe that the game has not answered."""
        return self._current is not None and self._current.unanswered_probe is not None

    @property
    def header(self) -> Header | None:
        """The first line of the game in play, if there is one."""
        return self._current.log.header if self._current else None

    @property
    def state(self) -> Outcome:
        """How the game in play stands, by its reports."""
        return self._current.auditor.state if self._current else "unfinished"

    def hear(self, entry: Header | Move | End, line: int) -> Reply:
        """Check one line from the game, and answer it. Raises InputError for a line that breaks the protocol."""
        if isinstance(entry, Header):
            self._close_game()
            self._current = _GameInPlay(entry, self._rules_for(entry), line, self._explains, self.games)
            self.games += 1
        elif self._current is None:
            raise InputError('a game starts with a line of type "game"')
        else:
            self._current.record(entry, line)
        if not self._current.auditor.consistent and not self._plays_on:
            return Reply(fault=self.finish())
        try:
            return self._current.reply()
        except ImpossibleBoardError:
            return Reply(fault=check_position(self._current.auditor.position))

    def finish(self) -> CheckReport | None:
        """End the game in play, and report on all the faulty games and their causes. None if there were none."""
        self._close_game()
        if not self._faults:
            return None
        report = combined(self._faults)
        if self._plays_on:
            words = report.wording
            games = words.counted(self.games, "game")
            report.verdict = words.say("bot.faulty_games", count=words.digits(self.faulty_games), games=games)
        return self._final_boards.with_causes(report)

    def _close_game(self) -> None:
        """Put away the game in play, if any, keeping its report if it is at fault, and its board for finding causes."""
        game = self._current
        if game is None:
            return
        self._current = None
        auditor = game.auditor
        if not auditor.checklist.complete:
            self.is_complete = False
        report = CheckReport()
        if not auditor.consistent:
            self.faulty_games += 1
            if len(self._faults) >= limits.FAULTY_GAMES_KEPT:
                return
            report = report_on(auditor, game.log)
            report.source = game.words.say("bot.game_title", number=game.words.digits(self.games))
            self._faults.append(report)
        get_board = partial(final_board_of, game.log, auditor.position.rules, report)
        self._final_boards.add(auditor.consistent, game.grid.size, get_board)


class _GameInPlay:
    """One game of the bot's: its log so far, its audit, and the probes that the bot means to make next."""

    def __init__(self, header: Header, rules: Rulebook, line: int, explains: bool, games_before: int) -> None:
        self.log = GameLog(header, lines=[line])
        self.auditor = Auditor(header, rules, line)
        self.grid = self.auditor.game.grid
        self.words = rules.wording
        self.unanswered_probe: int | None = None
        self._agent = Agent(header.first_probe, explains)
        self._games_before = games_before
        self._planned_probes: deque[int] = deque()

    def record(self, entry: Move | End, line: int) -> None:
        """Audit and log a line from the game. Raises InputError for a move that does not answer the bot's probe."""
        probed = self.unanswered_probe
        if isinstance(entry, Move) and probed is not None:
            is_that_probe = entry.type == "probe" and self.grid.find(entry.square) == probed
            if not is_that_probe or entry.shown is None:
                raise InputError(f'the bot probed {self.grid.name(probed)}; send that line back with "shown"')
        self.unanswered_probe = None
        self.auditor.feed(entry, line)
        self.log.add(line, entry)

    def reply(self) -> Reply:
        """The bot's next probe, with any reasons; or, once the game has sent its last line, a closing remark."""
        if self.log.end:
            return Reply(remarks=[self._closing_remark(self.log.end)])
        if self.auditor.state != "unfinished":
            return Reply()
        if len(self.log.moves) > self.grid.size:
            return Reply(fault=report_on(self.auditor, self.log))  # It ignores probes, so it would never end.
        # A flood may have opened some of the squares that were planned.
        while self._planned_probes and not self.auditor.game.is_covered(self._planned_probes[0]):
            self._planned_probes.popleft()
        reasons: list[str] = []
        if not self._planned_probes:
            probes, reasons = self._choose_probes()
            self._planned_probes.extend(probes)
        self.unanswered_probe = self._planned_probes.popleft()
        return Reply(Move(type="probe", square=self.grid.name(self.unanswered_probe)), remarks=reasons)

    def _closing_remark(self, end: End) -> str:
        """The result that the game claims, followed by whether a fault was found or what was left unchecked."""
        checklist = self.auditor.checklist
        sentences = [self.words.say(f"bot.result.{end.result}")]
        if not checklist.consistent:
            sentences.append(self.words.say("bot.at_fault"))
        elif checklist.complete:
            sentences.append(self.words.say("bot.no_fault"))
        else:
            sentences += checklist.notes
        return self.words.paragraph(sentences)

    def _choose_probes(self) -> tuple[list[int], list[str]]:
        """One or more squares to probe next, and the reasons for them in words."""
        quick_probes = self._probes_without_reasons()
        if quick_probes:
            return quick_probes, []
        position = self.auditor.position
        if not self.auditor.is_possible:
            square = _likeliest_safe(position)
            return [square], [self.words.say("bot.hunch", square=self.grid.name(square))]

        turn = self._agent.turn(position)
        probes = list(turn.probe) or [_likeliest_safe(position)]
        if self._should_reflect_first_probe():
            probes[0] = self._reflected(probes[0])
            return probes, [self.words.say("bot.other_start", square=self.grid.name(probes[0]))]
        reasons = [step.text for step in turn.steps]
        if turn.guess:
            reasons.append(turn.guess.text)
        return probes, reasons

    def _probes_without_reasons(self) -> list[int]:
        """For a bot that need not explain: the safe squares that the auditor's solver knows, or else a quick guess.

        Empty if the bot must explain, or if neither is to be had.
        """
        following = self.auditor.following
        if self._agent.explains or not following:
            return []
        safe_squares = list(following.safe_squares())
        if safe_squares:
            return safe_squares
        guess = quick_guess(self.auditor.position)
        return [] if guess is None else [guess]

    def _should_reflect_first_probe(self) -> bool:
        """Whether this is the first move on a symmetrical board, in a game that is due to start somewhere else.

        A square that is always probed first never holds a mine, so a bug in counting a mine there would never show.
        """
        is_symmetrical = not self.auditor.position.rules.names and not self.grid.holes
        return not self.log.moves and is_symmetrical and self._games_before % len(_REFLECTIONS) != 0

    def _reflected(self, square: int) -> int:
        """The mirror image of a square. Successive games take the four reflections of the board in turn."""
        left_to_right, top_to_bottom = _REFLECTIONS[self._games_before % len(_REFLECTIONS)]
        x, y = self.grid.xy(square)
        if left_to_right:
            x = self.grid.width - 1 - x
        if top_to_bottom:
            y = self.grid.height - 1 - y
        return y * self.grid.width + x


def _likeliest_safe(position: Position) -> int:
    """The covered square that looks safest by each number alone, on a board whose numbers may contradict each other.

    It only has to keep a faulty game going, so that the game shows more numbers.
    """
    numbers_with_covered: list[tuple[int, list[int]]] = []
    mines: set[int] = set()
    for clue, number in position.numbers.items():
        covered = [other for other in position.geometry.neighbours(clue) if position.cells[other] is Mark.COVERED]
        if isinstance(number, int):
            numbers_with_covered.append((number, covered))
            if number >= len(covered):
                mines.update(covered)

    # Each number spreads the mines that it still needs evenly over its other covered neighbours.
    chances: dict[int, list[float]] = {}
    for number, covered in numbers_with_covered:
        undecided = [square for square in covered if square not in mines]
        still_needed = number - (len(covered) - len(undecided))
        for square in undecided:
            chances.setdefault(square, []).append(still_needed / len(undecided))
    density = (position.total or 0) / len(position.cells)

    def risk(square: int) -> float:
        """A rough chance of a mine: 0 if any number beside the square is satisfied, else the most that one gives it."""
        if square in mines:
            return 1.0
        by_each_number = chances.get(square, [density])
        return 0.0 if min(by_each_number) <= 0 else max(by_each_number)

    return min(position.covered, key=risk)
