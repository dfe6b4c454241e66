"""Listing, reading and testing rule files."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook.language import LanguageName
from cogsweeper.rulebook.library import built_in_names, shelf_of, shelves
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.schema import json_schema
from cogsweeper.rulebook.source import Source, parse_source

if TYPE_CHECKING:
    from cogsweeper.board.position import Position
    from cogsweeper.rulecheck.testing import RuleTests
    from cogsweeper.trace.steps import Step

__all__ = [
    "SHELF_TITLES",
    "BuiltInFile",
    "PatternSpec",
    "Reference",
    "Source",
    "built_in_named",
    "built_in_rules",
    "check_rules",
    "check_rules_by",
    "pattern_named",
    "pattern_names",
    "read_rule_files",
    "rule_file",
    "rule_file_in_text",
    "rule_file_schema",
    "worked_example",
]

_Named = TypeVar("_Named")

SHELF_TITLES = {
    "variants": "Variants, for --rules",
    "puzzles": "Kinds of clue that puzzle files use",
    "reasoning": "Reasoning, always in use",
    "players": "Other ways to guess, for --rules",
    "wording": "Sentences, which a rule file may replace",
    "checks": "Checks, used by check and bot",
    "bugs": "Known engine bugs, which check can name as a cause",
}


class BuiltInFile(NamedTuple):
    name: str
    kind: str
    about: str | None
    code: str | None
    """Its name in *14 Minesweeper Variants*, which `--rules` also takes."""


def built_in_rules() -> list[BuiltInFile]:
    """Every rule file that ships with the package, grouped by kind in the order of `SHELF_TITLES`."""
    order = sorted(shelves(), key=lambda shelf: [*SHELF_TITLES, shelf].index(shelf))
    files = [(shelf, source.file) for shelf in order for source in shelf_of(shelf)]
    return [BuiltInFile(file.name, shelf, file.about, file.code) for shelf, file in files]


def rule_file(reference: Reference) -> Source:
    """One file, by name or path. It is validated together with those that it uses."""
    return load_rules([reference]).sources[-1]


def rule_file_in_text(text: str, origin: str) -> Source:
    """A rule file that is not on disk. Messages about it call it `origin`."""
    return parse_source(text, origin, "input")


def read_rule_files(references: Iterable[Reference]) -> None:
    """Read these rule files, and those that they use, and raise InputError if one is faulty.

    A command calls this before it looks at its outputs, since no output may replace a file that has been read.
    """
    load_rules(references)


def rule_file_schema() -> dict[str, Any]:
    """The JSON Schema of rule files, for editors."""
    return json_schema()


def built_in_named(name: str) -> Source | PatternSpec:
    """The built-in rule file of this name, or else the built-in pattern. Raises InputError if there is neither."""
    from cogsweeper.reviewing.pattern_names import LONG_DEDUCTION, SINGLE_CLUE, clue_count_of

    if name.strip().lower() in built_in_names():
        return rule_file(name)
    if pattern := pattern_named(name):
        return pattern
    if name.lower() == SINGLE_CLUE:
        raise InputError(f"a {SINGLE_CLUE} settles its squares by itself, in one of two patterns: show B1 or B2")
    if name.lower() == LONG_DEDUCTION or clue_count_of(name.lower()) is not None:
        raise InputError(f"{quoted(name)} has no picture: it is any proof from that many clues that has no name")
    hint = nearest(name, [*built_in_names(), *map(str.lower, pattern_names())])
    raise InputError(f"there is no built-in rule file or pattern called {quoted(name)}; `rules list` has them.{hint}")


def pattern_names() -> list[str]:
    """The names of the built-in patterns, such as 1-2-1."""
    return [spec.name for spec in CLASSIC.patterns]


def pattern_named(name: str) -> PatternSpec | None:
    """A built-in pattern, however its name is capitalised or spaced."""
    from cogsweeper.drills.topics import normalised

    return next((spec for spec in CLASSIC.patterns if normalised(spec.name) == normalised(name)), None)


def worked_example(spec: PatternSpec, language: LanguageName | None = None) -> tuple["Position", list["Step"]]:
    """A pattern's picture as a board, and the proof of what it settles."""
    from cogsweeper.drills.building import as_drawn
    from cogsweeper.proof.prover import prove

    drill = as_drawn(spec, random.Random(0))
    return drill.position.in_language(language), prove(drill.known.in_language(language)).steps


def check_rules(files: Reference | Iterable[Reference] = ()) -> "RuleTests":
    """Validate rule files, prove their reasoning sound and run their examples; by default, all the built-in ones.

    Among several files, one that cannot be loaded is reported as such. Alone, it raises InputError.
    """
    return check_rules_by(lambda reference: reference, as_references(files))


def check_rules_by(resolve: Callable[[_Named], Reference], files: Sequence[_Named]) -> "RuleTests":
    """As `check_rules`, where `resolve` turns each of the `files` into a reference, and may find it faulty."""
    from cogsweeper.audit.examples import run_examples
    from cogsweeper.rulecheck.testing import RuleTests, not_loaded, tested

    results = []
    for file in files:
        try:
            results.append(tested(load_rules([resolve(file)]), run_examples))
        except InputError as error:
            if len(files) == 1:
                raise
            results.append(not_loaded(file.file.name if isinstance(file, Source) else str(file), error))
    if not files:
        results = [tested(load_rules([name]), run_examples) for name in built_in_names()]
    return RuleTests(passed=not any(result.failures for result in results), files=results)
