"""Splitting a log into its games, keeping line numbers and whatever precedes a bad line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cogsweeper.errors import InputError
from cogsweeper.files import plain_newlines
from cogsweeper.game.log import End, GameLog, Header, Move, check_length, line_count, parse_line


@dataclass
class Transcript:
    """One game's lines, each with its number in the file."""

    header: Header
    line: int = 1
    entries: list[tuple[int, Move | End]] = field(default_factory=list)
    error: InputError | None = None
    """What was wrong with the line after the last entry."""

    @classmethod
    def of(cls, log: GameLog, lines: Sequence[int] | None = None) -> "Transcript":
        """`lines` place the header and each entry in a file; without them, they count as in our own log."""
        entries: list[Move | End] = [*log.moves, *([log.end] if log.end else [])]
        if lines is None or len(lines) != len(entries) + 1:
            lines = range(1, len(entries) + 2)
        return cls(log.header, lines[0], list(zip(lines[1:], entries, strict=True)))

    @property
    def end(self) -> End | None:
        last = self.entries[-1][1] if self.entries else None
        return last if isinstance(last, End) else None

    def add(self, line: int, entry: Move | End) -> None:
        """A probe without `shown` is a request, as a bot writes it; the game's answer takes its place."""
        if self.end:
            raise InputError('this follows the end of the game; a new one starts with a line of type "game"')
        if self.entries and _is_request(request := self.entries[-1][1]) and isinstance(entry, Move):
            assert isinstance(request, Move)
            if (entry.type, entry.square.upper()) == (request.type, request.square.upper()):
                self.entries.pop()
        self.entries.append((line, entry))


def _is_request(entry: Move | End) -> bool:
    return isinstance(entry, Move) and entry.type in ("probe", "chord") and entry.shown is None


def read_games(text: str) -> Iterator[Transcript | InputError]:
    """Each game; and an error for each run of lines that belongs to none. After a bad line, the next game is read."""
    text = plain_newlines(text)
    try:
        check_length(line_count(text))
    except InputError as too_long:
        yield too_long
        return
    game: Transcript | None = None
    is_skipping = False
    for line, content in enumerate(text.split("\n"), 1):
        try:
            entry = parse_line(content) if content.strip() else None
            if isinstance(entry, Header):
                yield from [game] if game else []
                game, is_skipping = Transcript(entry, line), False
            elif entry and not is_skipping:
                if game is None:
                    raise InputError('a log starts with a line of type "game"')
                game.add(line, entry)
        except InputError as failure:
            error = InputError(failure.cause, line=line)
            if game and not game.end and not is_skipping:
                game.error = error
            elif not is_skipping:
                yield from [game] if game else []
                yield error
                game = None
            is_skipping = True
    yield from [game] if game else []
