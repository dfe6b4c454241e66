"""Playing someone else's game, line by line, and auditing each report before trusting it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from cogsweeper import limits
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.boards import check_position
from cogsweeper.audit.bot_player import BotPlayer
from cogsweeper.audit.final_boards import FinalBoards
from cogsweeper.audit.games import RulesFor, final_board_of, report_on
from cogsweeper.audit.verdicts import combined
from cogsweeper.errors import ImpossibleBoardError, InputError
from cogsweeper.game.log import End, GameLog, Header, Move, Outcome
from cogsweeper.trace.report import CheckReport

_MOST_MOVES_FOR_EACH_SQUARE = 20


@dataclass
class Reply:
    """A move, or a request for the game's last line, or a report of its fault; or none when the game is over."""

    move: Move | None = None
    end: End | None = None
    """Sent in place of a move to a game that would otherwise go on waiting for one."""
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
        self._tried: Counter[str] = Counter()
        self.games = 0
        self.faulty_games = 0
        self.is_complete = True
        """False if some game was too hard to check wholly."""

    @property
    def is_waiting(self) -> bool:
        """Whether the bot has sent a move that the game has not answered."""
        return self._current is not None and self._current.unanswered is not None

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
            auditor = Auditor(entry, self._rules_for(entry), line)
            player = BotPlayer(auditor, self._explains, self.games, self._tried)
            self._current = _GameInPlay(auditor, player, line)
            self.games += 1
        elif self._current is None:
            raise InputError('a game starts with a line of type "game"')
        else:
            self._current.record(entry, line)
        if not self._current.auditor.consistent and not self._plays_on:
            return Reply(fault=self.finish())
        try:
            reply = self._current.reply()
        except ImpossibleBoardError:
            return Reply(fault=check_position(self._current.auditor.position))
        if reply.end and not self._current.log.header.lockstep and not self._current.auditor.consistent:
            return Reply(fault=self.finish())  # It ignores probes, and does not expect to be asked for its end.
        return reply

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
    """One game of the bot's: its log so far, its audit, and its player."""

    def __init__(self, auditor: Auditor, player: BotPlayer, line: int) -> None:
        self.log = GameLog(auditor.game.header, lines=[line])
        self.auditor = auditor
        self.grid = auditor.game.grid
        self.words = auditor.position.wording
        self.unanswered: Move | None = None
        self._player = player

    def record(self, entry: Move | End, line: int) -> None:
        """Audit and log a line from the game. Raises InputError for a move that does not answer the bot's."""
        if isinstance(entry, Move) and self.unanswered:
            self._require_answer(entry, self.unanswered)
        self.unanswered = None
        self.auditor.feed(entry, line)
        self.log.add(line, entry)

    def _require_answer(self, entry: Move, request: Move) -> None:
        """Raises InputError unless the game has sent the bot's move back, with what it showed if it may open any."""
        is_that_move = entry.type == request.type and self.grid.find(entry.square) == self.grid.find(request.square)
        if request.type in ("flag", "unflag"):
            if not is_that_move:
                raise InputError(f'the bot sent "{request.type}" for {request.square}; send that line back')
        elif not is_that_move or entry.shown is None:
            verb = "probed" if request.type == "probe" else "chorded on"
            raise InputError(f'the bot {verb} {request.square}; send that line back with "shown"')

    def reply(self) -> Reply:
        """The bot's next move, with any reasons; or, once the game has sent its last line, a closing remark."""
        if self.log.end:
            return Reply(remarks=[self._closing_remark(self.log.end)])
        state = self.auditor.state
        may_go_on = state == "unfinished" and len(self.log.moves) < _MOST_MOVES_FOR_EACH_SQUARE * self.grid.size
        move = self._player.next_move() if may_go_on else None
        if move:
            move_type, square = move
            self.unanswered = Move(type=move_type, square=self.grid.name(square))
            return Reply(self.unanswered, remarks=self._player.take_remarks())
        if state == "unfinished" and self.auditor.game.safe_squares_left > 0:
            return Reply(end=End(result=state), remarks=[self.words.say("bot.gives_up")])
        return Reply(end=End(result=state) if self.log.header.lockstep else None)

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
