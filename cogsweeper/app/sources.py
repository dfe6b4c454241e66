"""Reading what the user typed, pasted or dropped, with the settings that belong to it."""

from cogsweeper.app.messages import Analysis, RuleChoice
from cogsweeper.app.rules import references_of
from cogsweeper.board.position import Position
from cogsweeper.formats.reader import Reading, ReadOptions, read_data
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulecheck.soundness import require_sound


def read(source: Analysis) -> tuple[Reading, ReadOptions]:
    options = options_of(source)
    data = source.text.encode("utf-8", "replace") if source.data is None else source.data
    reading = read_data(data, source.name or "the board", options)
    if any(not rule_file.built_in for rule_file in reading.rules.sources):
        require_sound(reading.rules)  # The board may name variants of its own.
    return reading, options


def options_of(source: Analysis) -> ReadOptions:
    return ReadOptions(
        mines=source.mines,
        rules=references_of(source.rules),
        dialect=source.dialect,
        crop=source.crop,
        trust_flags=source.trust_flags,
        density=source.density,
        folder=None,
    )


def as_text(position: Position, chosen: RuleChoice) -> str:
    return header_of(position, chosen) + "".join(f"{row.rstrip()}\n" for row in position.lines())


def header_of(position: Position, chosen: RuleChoice) -> str:
    """The lines above the rows, were the board written as text. Rules chosen beside it stay out."""
    apart = load_rules(references_of(chosen), folder=None).names
    named = ", ".join(name for name in position.rules.names if name not in apart and name in built_in_names())
    total = "" if position.total is None else f"mines: {position.total}\n"
    return total + (f"rules: {named}\n" if named else "")
