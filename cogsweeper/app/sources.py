"""Reading what the user typed, pasted or dropped, with the settings that belong to it."""

import re
from pathlib import PurePosixPath

from cogsweeper.app.messages import Analysis, RuleChoice
from cogsweeper.app.rules import references_of, rule_file
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import Reading, ReadOptions, position_in, read_data, read_text
from cogsweeper.formats.writers import write_position
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulecheck.soundness import require_sound


def read(source: Analysis) -> tuple[Reading, ReadOptions]:
    options = options_of(source)
    name = source.name or "the board"
    try:
        reading = read_text(source.text, options) if source.data is None else read_data(source.data, name, options)
    except InputError as error:
        raise error.within(name) from None
    if any(not rule_file.built_in for rule_file in reading.rules.sources):
        require_sound(reading.rules)  # The board may name variants of its own.
    return reading, options


def options_of(source: Analysis) -> ReadOptions:
    return ReadOptions(
        mines=source.mines,
        rules=references_of(source.rules),
        dialect=source.dialect,
        symbols=source.symbols,
        crop=source.crop,
        trust_flags=source.trust_flags,
        density=source.density,
        folder=None,
        rule_files={name: rule_file(name, text) for name, text in source.rule_files.items() if _names(source, name)},
    )


def _names(source: Analysis, rule_file_name: str) -> bool:
    """Whether the board names the file. No other is parsed, since a fault in one of those is not this board's."""
    stem = PurePosixPath(rule_file_name).stem
    word = rule_file_name if stem.lower() in built_in_names() else stem
    text = source.text or (source.data or b"").decode("utf-8", "ignore")
    named = " ".join(line[:1000] for line in text.splitlines() if "rules" in line[:1000].lower())
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", named, re.IGNORECASE) is not None


def editable_text(source: Analysis) -> str:
    """The source's text, or its position as board text if it came as a file. Rules chosen beside it stay out."""
    if source.data is None:
        return source.text
    return write_position(position_in(*read(source.model_copy(update={"rules": RuleChoice()}))))
