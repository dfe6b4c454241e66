"""Playing someone else's game, line by line, and auditing each report before trusting it."""

from collections import deque
from dataclasses import dataclass, field

from cogsweeper.agent.autoplay import Agent
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.boards import check_position
from cogsweeper.audit.games import RulesFor, report_on
from cogsweeper.errors import ImpossibleBoardError, InputError
from cogsweeper.game.log import End, GameLog, Header, Move
from cogsweeper.trace.report import CheckReport


@dataclass
class Reply:
    """A probe, or a report of the game's fault, or neither when the game is over."""

    probe: Move | None = None
    fault: CheckReport | None = None
    words: list[str] = field(default_factory=list)


class Bot:
    def __init__(self, rules_for: RulesFor = Header.rulebook) -> None:
        self._rules_for = rules_for
        self._sitting: _Sitting | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether a probe has not been answered."""
        return self._sitting is not None and self._sitting.asked is not None

    def hear(self, entry: Header | Move | End, line: int) -> Reply:
        """Raises InputError for a line that breaks the protocol."""
        if isinstance(entry, Header):
            self._sitting = _Sitting(GameLog(entry, lines=[line]), Auditor(entry, self._rules_for(entry), line))
        elif self._sitting is None:
            raise InputError('a game starts with a line of type "game"')
        else:
            self._sitting.take(entry, line)
        return self._sitting.reply()


class _Sitting:
    """One game."""

    def __init__(self, game: GameLog, auditor: Auditor) -> None:
        self.game, self.auditor, self.grid = game, auditor, auditor.ledger.grid
        self.agent = Agent(game.header.first_probe)
        self.asked: int | None = None
        self.queue: deque[int] = deque()

    def take(self, entry: Move | End, line: int) -> None:
        if isinstance(entry, Move) and self.asked is not None:
            is_answer = entry.type == "probe" and self.grid.find(entry.square) == self.asked
            if not is_answer or entry.shown is None:
                raise InputError(f'the bot probed {self.grid.name(self.asked)}; send that line back with "shown"')
        self.asked = None
        self.auditor.feed(entry, line)
        self.game.add(line, entry)

    def reply(self) -> Reply:
        auditor, end = self.auditor, self.game.end
        if not auditor.consistent:
            return Reply(fault=report_on(auditor, self.game))
        if end:
            verdict = "No fault found." if auditor.checklist.complete else " ".join(auditor.checklist.notes)
            return Reply(words=[f"The game is {end.result}. {verdict}"])
        if auditor.state != "unfinished":
            return Reply()
        while self.queue and not auditor.ledger.is_covered(self.queue[0]):
            self.queue.popleft()
        try:
            words = [] if self.queue else self._think()
        except ImpossibleBoardError:
            return Reply(fault=check_position(auditor.position))
        self.asked = self.queue.popleft()
        return Reply(Move(type="probe", square=self.grid.name(self.asked)), words=words)

    def _think(self) -> list[str]:
        position = self.auditor.position
        turn = self.agent.turn(position)
        words = [step.text for step in turn.steps] + ([turn.guess.text] if turn.guess else [])
        self.queue.extend(turn.probe)
        if not self.queue:
            blind = min(position.covered, key=lambda square: square in self.agent.mines)
            self.queue.append(blind)
            words.append(f"No square could be shown safe, nor its odds worked out, so {self.grid.name(blind)} it is.")
        return words
