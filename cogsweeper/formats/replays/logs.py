"""Our own game logs. A file may hold several games, as a bot's does."""

import json
import re
from dataclasses import replace

from cogsweeper import limits
from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.game.log import Header
from cogsweeper.game.log_text import check_length, line_count
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.rulebook import Rulebook

_START = re.compile(r'^[ \t]*+\{(?=[^\n]*?"type"\s*+:\s*+"(?i:game|probe|flag|unflag|chord|end)")', re.M)
_ARRAY = re.compile(r'\s*+\[\s*+\{[^{}]{0,2000}?"type"\s*+:\s*+"(?i:game)"')
_HEAD_LENGTH = 100_000  # characters, within which the first line of JSON must start
_SPREAD = re.compile(r'\s*+\{[ \t]*+\n[^{}]{0,2000}?"type"\s*+:\s*+"(?i:game)"')


def is_log(text: str) -> bool:
    """Whether the text is our game log: one JSON object a line, or spread over several lines, or in one array."""
    return bool(_START.search(text, 0, _HEAD_LENGTH) or _ARRAY.match(text) or _SPREAD.match(text))


def read_log(text: str, options: ReadOptions) -> Reading:
    """The game that the options choose. A bad line in it is refused, wherever it stands."""
    from cogsweeper.audit.games import readable_part
    from cogsweeper.game.log_text import read_games

    games = list(read_games(without_title(text)))
    if not 1 <= options.game <= len(games):
        raise InputError(f"there is no game {options.game}: the log holds {counted(len(games), 'game')}")
    game = games[options.game - 1]
    if isinstance(game, InputError):
        raise game
    try:
        rules = rules_of(game.header, options)
        game, _ = readable_part(game, rules)
    except InputError as error:
        raise error if error.source else InputError(error.cause, line=game.line) from None
    if game.error:
        raise game.error
    notes = []
    if len(games) > 1:
        notes.append(rules.wording.plural("review.file.one_of_several", len(games), game=options.game))
    if game.header.undone_deaths:
        notes.append(rules.wording.plural("review.file.undone_deaths", game.header.undone_deaths))
    return Reading(game, "game_log", notes, rules)


def rules_of(header: Header, options: ReadOptions) -> Rulebook:
    """The rules of a logged game, together with those that the options choose.

    A log that carries its variants written out needs no rule file. A built-in one that is chosen again counts once.
    """
    if not header.variants:
        return options.rulebook(header.rules)
    carried = header.rulebook()
    carried_built_ins = {name.lower() for name in carried.names} & set(built_in_names())
    chosen = [rule for rule in options.rules if not (isinstance(rule, str) and rule.lower() in carried_built_ins)]
    return replace(options, rules=[*carried.sources, *chosen]).rulebook()


def without_title(text: str) -> str:
    """A log with one JSON object a line, and nothing else.

    Code fences, and any text above the first object, are blanked rather than cut, so that line numbers stay right.
    """
    check_length(line_count(text))
    if _ARRAY.match(text):
        return _array_as_lines(text)
    if _SPREAD.match(text):
        return _each_on_one_line(text)
    start = re.search(r"^[ \t]*+\{", text, re.M)
    assert start is not None
    return "\n" * text.count("\n", 0, start.start()) + re.sub(r"(?m)^```$", "", text[start.start() :])


def _each_on_one_line(text: str) -> str:
    """Put each object of a log that `jq` printed on the line that it starts on. Blank lines keep the numbering."""

    def on_one_line(found: re.Match[str]) -> str:
        return found[0].replace("\n", "") + "\n" * found[0].count("\n")

    return re.sub(r"(?m)^\{[ \t]*+(?:\n[ \t].*+)*+\n\}", on_one_line, text)


def _array_as_lines(text: str) -> str:
    """A log that was saved as one JSON array, with each item on a line of its own."""
    try:
        items = json.loads(text)
        lines = [json.dumps(item) for item in items[: limits.GAME_EVENTS]]
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} at column {error.colno}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    check_length(len(items))
    return "\n".join(lines)
