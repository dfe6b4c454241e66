"""The bot, for a game that speaks in lines of JSON."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from cogsweeper.api.reading import Tell, options_of
from cogsweeper.audit.bot import Bot
from cogsweeper.errors import InputError
from cogsweeper.formats.replays.log_file import GrowingLog, LogFile
from cogsweeper.formats.replays.logs import rules_of
from cogsweeper.game.log import Move, MoveType
from cogsweeper.game.log_text import parse_line
from cogsweeper.rulebook.language import Language
from cogsweeper.rulebook.loader import Reference
from cogsweeper.saving.writing import is_stream, write_errors_in
from cogsweeper.trace.report import CheckReport

TakeLine = Callable[[str], object]


class BotConversation:
    """The bot's side of one exchange of lines with a game, which may hold any number of games."""

    def __init__(
        self, rules: Iterable[Reference], language: Language, tell: Tell | None = None, plays_on: bool = False
    ) -> None:
        """`tell` is given the bot's reasons; without it, none are worked out. Raises InputError for a bad rule file.

        A bot that `plays_on` does not stop at the first fault, so that it has more evidence for the cause.
        """
        options = options_of(rules=rules, language=language)
        self._words = options.rulebook().wording
        self._tell = tell
        self._bot = Bot(partial(rules_of, options=options), explains=tell is not None, plays_on=plays_on)

    def play(self, lines: Iterable[str], source: str, send: TakeLine, save: TakeLine | None) -> CheckReport | None:
        """Answer the game's lines with moves, through `send`, and return the report on its faults, if it has any.

        `save` is given each line before it is read. Raises InputError, placed in `source`, for a line that is bad.
        """
        for number, text in enumerate(lines, start=1):
            if save:
                save(text)
            if not text:
                continue
            try:
                reply = self._bot.hear(parse_line(text, self._bot.header), number)
            except InputError as error:
                raise error.within(source, number) from None
            if reply.fault:
                return reply.fault
            if self._tell:
                for remark in reply.remarks:
                    self._tell(remark)
            if reply.move:
                send(_move_line(reply.move.type, reply.move.square))
            elif reply.end:
                send(reply.end.json_line())
        if self._bot.is_waiting and self._tell:
            self._tell(self._words.say("bot.input_ended"))
        return self._bot.finish()


@contextmanager
def line_saver(path: str | None, force: bool) -> Iterator[TakeLine | None]:
    """Gives a function that at once adds a line to the log or the stream at `path`; or None if there is no path."""
    if not path:
        yield None
    elif is_stream(path):
        with write_errors_in(path), open(path, "w", encoding="utf-8", newline="\n") as stream:
            yield partial(print, file=stream, flush=True)
    else:
        yield GrowingLog(LogFile(path, force)).add


@lru_cache(maxsize=4096)
def _move_line(move_type: MoveType, square: str) -> str:
    """The line of JSON that makes this move. It is cached, since the same few are sent game after game."""
    return Move(type=move_type, square=square).json_line()
