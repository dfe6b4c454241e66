"""Board text that stands alone: after its rows comes a line of `---`, and then a rule file. There may be several."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.text.board_text import read_board_text
from cogsweeper.formats.text.lines import Line, pieces_at
from cogsweeper.rulebook.library import built_in, built_in_names
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Source, parse_source
from cogsweeper.trace.record import dump_variant

# What a rule file starts with, and a signature or the next board does not.
_FIRST_KEY = "|".join(
    [
        *(f"{key} *+:" for key in RuleFile.model_fields if key not in ("format", "rules")),
        r"format *+: *+[0-9]++ *+(?:#.*+)?\n",
        r"rules *+: *+[\n\[#]",
        r"\w++: *+(?:\{|\n\1 ++\w++:)",  # a misspelt key, which is then refused
    ]
)
_RULE_FILE = re.compile(
    rf"^([ \t>]*+)---[ \t]*+(?:#.*+)?\n(?=(?:[ \t>]*+(?:#.*+)?\n){{0,20}}+\1 *+(?:{_FIRST_KEY}))", re.M
)
_NEXT_BOARD = re.compile(r"(?<=\n\n)(?=(?:mines|width|rules): \w)")


def has_own_rules(text: str) -> bool:
    """Whether the text has a board, and below it a line of `---` that starts a rule file."""
    found = _RULE_FILE.search(text)
    return found is not None and re.search(r"^[^a-z\n]*[0-9#*]", text[: found.start()], re.M) is not None


def split_boards(text: str) -> list[Line]:
    """Cut a text of several boards, each with its rules below it, where a key follows a blank line."""
    first_rule_file = text.find("---")
    starts = [found.start() for found in _NEXT_BOARD.finditer(text) if found.start() > first_rule_file]
    return pieces_at(text, starts)


def read_with_own_rules(text: str, options: ReadOptions) -> Reading:
    """The board of a text, under the rule files that follow it and any that the options choose."""
    board, *files = pieces_at(text, [found.start() for found in _RULE_FILE.finditer(text)])
    if len(files) > limits.RULE_FILES:
        raise InputError(f"holds more than the limit of {limits.RULE_FILES} rule files")
    origin = str((options.folder or Path()) / "the board")  # paths in `use` start from the board's folder
    try:
        sources = []
        for line, file in files:
            padded = "\n" * line + _below_dashes(file)  # so that a fault is given its line in the whole text
            sources.append(parse_source(padded, origin, "the board's rules"))
        chosen = options.rulebook().variants
        own = [source for source in sources if source.file.variant() not in chosen]
        return read_board_text(board.text, replace(options, rules=[*own, *options.rules]))
    except InputError as error:
        if error.source != origin:
            raise
        raise type(error)(error.cause, line=error.line) from None  # The caller knows the file's real name.


def _below_dashes(file: str) -> str:
    """The lines of a rule file after its `---`, without the indentation or `>` quoting that the dashes have."""
    dashes, *lines = file.split("\n")
    margin = dashes.partition("-")[0]
    return "\n".join("" if line == margin.rstrip() else line.removeprefix(margin) for line in lines)


def built_in_rules(rules: Rulebook) -> list[str]:
    """The names of the built-in rules among these, for the `rules` key."""
    return [source.file.name for source in rules.sources if _is_built_in(source)]


def own_rules(rules: Rulebook) -> Iterator[str]:
    """The YAML to write below a board's rows: one document for each file of the user's that changes the game."""
    for source in rules.sources:
        if source.file.changes_game and not _is_built_in(source):
            content = {key: value for key, value in dump_variant(source.file.variant()).items() if value}
            if source.file.about:
                content = {"name": source.file.name, "about": source.file.about} | content
            yield yaml.dump(
                content, Dumper=_Dumper, explicit_start=True, sort_keys=False, width=2**20, allow_unicode=True
            )


def _is_built_in(source: Source) -> bool:
    """Whether a rule file is a built-in one, or a copy of one, as a log or a trace may carry."""
    name = source.file.name
    return source.built_in or (name in built_in_names() and built_in(name).file.variant() == source.file.variant())


class _Dumper(yaml.SafeDumper):
    """Keeps each square of a tiling, and each list of offsets, on one line."""

    def represent_data(self, data: Any) -> yaml.Node:
        """Represent a value as usual, but on one line if it is a list without mappings or a square of a tiling."""
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            is_flat_list = isinstance(data, list) and not any(isinstance(each, dict) for each in data)
            node.flow_style = is_flat_list or "touches" in data
        return node
