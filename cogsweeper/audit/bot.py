"""Playing someone else's game, line by line, and auditing each report before trusting it."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

from cogsweeper import limits
from cogsweeper.agent.autoplay import Agent
from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.boards import check_position
from cogsweeper.audit.casebook import Casebook
from cogsweeper.audit.games import RulesFor, report_on, sighting_of
from cogsweeper.audit.verdicts import combined
from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.errors import ImpossibleBoardError, InputError
from cogsweeper.game.log import End, GameLog, Header, Move, Outcome
from cogsweeper.guessing.guess import quick_guess
from cogsweeper.trace.report import CheckReport


@dataclass
class Reply:
    """A probe, or a report of the game's fault, or neither when the game is over."""

    probe: Move | None = None
    fault: CheckReport | None = None
    words: list[str] = field(default_factory=list)


class Bot:
    def __init__(self, rules_for: RulesFor = Header.rulebook, explains: bool = True, plays_on: bool = False) -> None:
        """One that `plays_on` keeps faults for `finish`, and so has the evidence of every game for their cause."""
        self._rules_for, self._explains, self._plays_on = rules_for, explains, plays_on
        self._sitting: _Sitting | None = None
        self._casebook = Casebook()
        self._faults: list[CheckReport] = []
        self.games = self.faulty_games = 0
        self.is_complete = True
        """False if some game was too hard to check wholly."""

    @property
    def is_waiting(self) -> bool:
        """Whether a probe has not been answered."""
        return self._sitting is not None and self._sitting.asked is not None

    @property
    def header(self) -> Header | None:
        return self._sitting.game.header if self._sitting else None

    @property
    def state(self) -> Outcome:
        """How the present game stands, by its reports."""
        return self._sitting.auditor.state if self._sitting else "unfinished"

    def hear(self, entry: Header | Move | End, line: int) -> Reply:
        """Raises InputError for a line that breaks the protocol."""
        if isinstance(entry, Header):
            self._close_game()
            auditor, agent = Auditor(entry, self._rules_for(entry), line), Agent(entry.first_probe, self._explains)
            self._sitting = _Sitting(GameLog(entry, lines=[line]), auditor, agent, self.games)
            self.games += 1
        elif self._sitting is None:
            raise InputError('a game starts with a line of type "game"')
        else:
            self._sitting.take(entry, line)
        if not self._sitting.auditor.consistent and not self._plays_on:
            return Reply(fault=self.finish())
        try:
            return self._sitting.reply()
        except ImpossibleBoardError:
            return Reply(fault=check_position(self._sitting.auditor.position))

    def finish(self) -> CheckReport | None:
        """The report on the faulty games, if there were any."""
        self._close_game()
        if not self._faults:
            return None
        report = combined(self._faults)
        if self._plays_on:
            played = counted(self.games, "game")
            report.verdict = f"The game is at fault: it broke its own rules in {self.faulty_games:,} of {played}."
        return self._casebook.with_causes(report)

    def _close_game(self) -> None:
        sitting, self._sitting = self._sitting, None
        if sitting is None:
            return
        auditor, report = sitting.auditor, CheckReport()
        self.is_complete = self.is_complete and auditor.checklist.complete
        if not auditor.consistent:
            self.faulty_games += 1
            if len(self._faults) >= limits.FAULTY_GAMES_KEPT:
                return
            report = report_on(auditor, sitting.game)
            report.source = f"Game {self.games:,}"
            self._faults.append(report)
        evidence = partial(sighting_of, sitting.game, auditor.position.rules, report)
        self._casebook.add(auditor.consistent, sitting.grid.size, evidence)


class _Sitting:
    """One game."""

    def __init__(self, game: GameLog, auditor: Auditor, agent: Agent, games_before: int) -> None:
        self.game, self.auditor, self.agent, self.grid = game, auditor, agent, auditor.ledger.grid
        self.asked: int | None = None
        self._games_before = games_before
        self._queue: deque[int] = deque()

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
        if end:
            verdict = "No fault found." if auditor.checklist.complete else " ".join(auditor.checklist.notes)
            return Reply(words=[f"The game is {end.result}. {verdict if auditor.consistent else 'It is at fault.'}"])
        if auditor.state != "unfinished":
            return Reply()
        if len(self.game.moves) > self.grid.size:
            return Reply(fault=report_on(auditor, self.game))  # It ignores probes, so it would never end.
        while self._queue and not auditor.ledger.is_covered(self._queue[0]):
            self._queue.popleft()
        words = [] if self._queue else self._think()
        self.asked = self._queue.popleft()
        return Reply(Move(type="probe", square=self.grid.name(self.asked)), words=words)

    def _think(self) -> list[str]:
        auditor = self.auditor
        if auditor.following and not self.agent.explains:
            self._queue.extend(auditor.following.safe_squares())
            if not self._queue and (guess := quick_guess(auditor.position)) is not None:
                self._queue.append(guess)
            if self._queue:
                return []
        position = auditor.position
        if not auditor.is_possible:
            self._queue.append(_likeliest_safe(position))
            return [f"The numbers cannot be trusted, so {self.grid.name(self._queue[0])} is only a hunch."]
        turn = self.agent.turn(position)
        self._queue.extend(turn.probe or [_likeliest_safe(position)])
        if not self.game.moves and not position.rules.names and not self.grid.holes and self._games_before % 4:
            self._queue[0] = self._mirrored(self._queue[0])
            return [f"{self.grid.name(self._queue[0])} is as good a start as any, and tries another part of the board."]
        return [step.text for step in turn.steps] + ([turn.guess.text] if turn.guess else [])

    def _mirrored(self, square: int) -> int:
        """A square that is always probed first never holds a mine, so a bug in counting one there would never show."""
        x, y = self.grid.xy(square)
        if self._games_before % 2:
            x = self.grid.width - 1 - x
        if self._games_before % 4 > 1:
            y = self.grid.height - 1 - y
        return y * self.grid.width + x


def _likeliest_safe(position: Position) -> int:
    """By each number alone. It only has to keep a game going, so that the game shows more numbers."""
    neighbours, cells = position.geometry.neighbours, position.cells
    covered = {clue: [other for other in neighbours(clue) if cells[other] is Mark.COVERED] for clue in position.numbers}
    numbers = {clue: number for clue, number in position.numbers.items() if isinstance(number, int) and covered[clue]}
    mines = {square for clue, number in numbers.items() if number >= len(covered[clue]) for square in covered[clue]}
    shares: dict[int, list[float]] = {}
    for clue, number in numbers.items():
        rest = [square for square in covered[clue] if square not in mines]
        for square in rest:
            shares.setdefault(square, []).append((number - len(covered[clue]) + len(rest)) / len(rest))
    density = (position.total or 0) / len(cells)

    def risk(square: int) -> float:
        seen = shares.get(square, [density])
        if square in mines:
            return 1.0
        return 0.0 if min(seen) <= 0 else max(seen)

    return min(position.covered, key=risk)
