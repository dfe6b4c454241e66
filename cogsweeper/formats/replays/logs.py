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
_SPREAD = re.compile(r'\s*+\{[ \t]*+\n[^{}]{0,2000}?"type"\s*+:\s*+"(?i:game)"')


def is_log(text: str) -> bool:
    return bool(_START.search(text, 0, 100_000) or _ARRAY.match(text) or _SPREAD.match(text))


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
    notes = (
        [rules.wording.plural("review.file.one_of_several", len(games), game=options.game)] if len(games) > 1 else []
    )
    return Reading(game, "a game log", notes, rules)


def rules_of(header: Header, options: ReadOptions) -> Rulebook:
    """A log that carries its variants needs no rule file."""
    if not header.variants:
        return options.rulebook(header.rules)
    carried = header.rulebook()
    again = {name.lower() for name in carried.names} & set(built_in_names())
    chosen = [rule for rule in options.rules if not (isinstance(rule, str) and rule.lower() in again)]
    return replace(options, rules=[*carried.sources, *chosen]).rulebook()


def without_title(text: str) -> str:
    """Text above the first line of JSON is blanked, as are code fences, so that line numbers stay right."""
    check_length(line_count(text))
    if _ARRAY.match(text):
        return _array_as_lines(text)
    if _SPREAD.match(text):
        return _each_on_one_line(text)
    start = re.search(r"^[ \t]*+\{", text, re.M)
    assert start is not None
    return "\n" * text.count("\n", 0, start.start()) + re.sub(r"(?m)^```$", "", text[start.start() :])


def _each_on_one_line(text: str) -> str:
    """A log as `jq` prints it. Each object is drawn up onto the line that it starts on."""

    def drawn_up(found: re.Match[str]) -> str:
        return found[0].replace("\n", "") + "\n" * found[0].count("\n")

    return re.sub(r"(?m)^\{[ \t]*+(?:\n[ \t].*+)*+\n\}", drawn_up, text)


def _array_as_lines(text: str) -> str:
    """A log saved as one JSON array. Each item counts as a line."""
    try:
        items = json.loads(text)
        lines = [json.dumps(item) for item in items] if len(items) <= limits.GAME_EVENTS else []
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} at column {error.colno}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or a number is too long") from None
    check_length(len(items))
    return "\n".join(lines)
