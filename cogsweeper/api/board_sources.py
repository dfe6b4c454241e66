"""Reading and editing what a user has typed, pasted or dropped. No file on disk is opened for it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from pydantic import Base64Bytes, Field

from cogsweeper import limits
from cogsweeper.api.plain_data import FileName, PlainData, Word
from cogsweeper.api.rule_choices import RuleChoice, RuleText, parsed_rule_file, references_of
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.formats.editing import with_confirmed, with_squares
from cogsweeper.formats.read_any import Reading, ReadOptions, as_text, position_in, read_data, read_text
from cogsweeper.formats.text.dialects import DIALECTS
from cogsweeper.formats.writers import write_position
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.source import Source
from cogsweeper.rulecheck.soundness import require_sound

_LONGEST_RULES_LINE = 1000  # characters that are searched for the names of rule files


class BoardSource(PlainData):
    """A board or a game as the user gave it, with the settings for reading it."""

    text: str = ""
    data: Base64Bytes | None = None
    """A file's bytes, in place of `text`."""
    name: FileName = ""
    rules: RuleChoice = RuleChoice()
    rule_files: dict[FileName, RuleText] = Field({}, max_length=limits.APP_RULE_FILES)
    """The user's rule files by name. One is in force only if the board names it."""
    mines: int | None = None
    density: float | None = None
    dialect: Word | None = None
    symbols: str | None = Field(None, max_length=400)
    crop: bool = False
    trust_flags: bool = False


def dialect_names() -> list[str]:
    """The values that a source's `dialect` may have."""
    return list(DIALECTS)


def text_of_file(data: bytes) -> str | None:
    """A file's text, in whatever encoding, for the user to edit. None if it holds no text."""
    return as_text(data)


def read_source(source: BoardSource, language: Language = ENGLISH) -> tuple[Reading, ReadOptions]:
    """What a source holds, and the options that it was read with. Any InputError names the source."""
    options = _options_for(source, language)
    name = source.name or "the board"
    try:
        if source.data is None:
            reading = read_text(source.text, options)
        else:
            reading = read_data(source.data, name, options)
    except InputError as error:
        raise error.within(name) from None
    # The chosen rules are sound by themselves, but the board may name others.
    require_sound(reading.rules)
    return reading, options


def position_in_source(source: BoardSource, language: Language = ENGLISH) -> Position:
    """The position that a source holds, or that its layout or game leads to."""
    reading, options = read_source(source, language)
    return position_in(reading, options)


def edit_squares(source: BoardSource, squares: Mapping[str, str]) -> str:
    """The source as board text, in which each of the named squares shows the symbol that is given for it."""
    return with_squares(_editable_text(source), _options_for(source), squares)


def confirm_doubts(source: BoardSource, doubts: Iterable[str]) -> str:
    """The source as board text, with these doubts taken off."""
    return with_confirmed(_editable_text(source), _options_for(source), doubts)


def _editable_text(source: BoardSource) -> str:
    """The source's text, or its position as board text if it came as a file. Rules chosen beside it stay out."""
    if source.data is None:
        return source.text
    without_chosen_rules = source.model_copy(update={"rules": RuleChoice()})
    return write_position(position_in_source(without_chosen_rules))


def _options_for(source: BoardSource, language: Language = ENGLISH) -> ReadOptions:
    return ReadOptions(
        mines=source.mines,
        rules=references_of(source.rules),
        dialect=source.dialect,
        symbols=source.symbols,
        crop=source.crop,
        trust_flags=source.trust_flags,
        density=source.density,
        folder=None,
        rule_files=_named_rule_files(source),
        language=language,
    )


def _named_rule_files(source: BoardSource) -> dict[str, Source]:
    """The user's rule files that the board names. No other is parsed, since a fault in it is not this board's."""
    return {name: parsed_rule_file(name, source.rule_files[name]) for name in rule_files_named_by(source)}


def rule_files_named_by(source: BoardSource) -> list[str]:
    """The names of those of the user's rule files that the board names for itself."""
    text = source.text or (source.data or b"").decode("utf-8", "ignore")
    lines = [line[:_LONGEST_RULES_LINE] for line in text.splitlines()]
    rules_lines = " ".join(line for line in lines if "rules" in line.lower())
    return [name for name in source.rule_files if _mentions(rules_lines, name)]


def _mentions(text: str, file_name: str) -> bool:
    """Whether the text has a rule file's name as a whole word. Its ending is needed only if the rest is built in."""
    stem = PurePosixPath(file_name).stem
    word = file_name if stem.lower() in built_in_names() else stem
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text, re.IGNORECASE) is not None
