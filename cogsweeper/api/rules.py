"""Listing, reading and testing rule files."""

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper.rulebook.language import LanguageName, load_language
from cogsweeper.rulebook.library import built_in_names, shelf_of, shelves
from cogsweeper.rulebook.loader import Reference, as_references, load_rules
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.source import Source

if TYPE_CHECKING:
    from cogsweeper.board.position import Position
    from cogsweeper.rulecheck.testing import RuleTests
    from cogsweeper.trace.steps import Step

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


def built_in_rules() -> list[BuiltInFile]:
    order = sorted(shelves(), key=lambda shelf: [*SHELF_TITLES, shelf].index(shelf))
    return [BuiltInFile(source.file.name, shelf, source.file.about) for shelf in order for source in shelf_of(shelf)]


def rule_file(reference: Reference) -> Source:
    """One file, by name or path. It is validated together with those that it uses."""
    return load_rules([reference]).sources[-1]


def language_file(language: LanguageName) -> str:
    """Every sentence of a language as one YAML file, from which a translator can start another."""
    from cogsweeper.rulebook.translatable import as_one_file

    return as_one_file(load_language(language))


def pattern_names() -> list[str]:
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
    """Validate rule files, prove their reasoning sound and run their examples; by default, all the built-in ones."""
    from cogsweeper.audit.examples import run_examples
    from cogsweeper.rulecheck.testing import RuleTests, tested

    references = as_references(files)
    results = [tested(load_rules([reference]), run_examples) for reference in references or built_in_names()]
    return RuleTests(passed=not any(result.failures for result in results), files=results)
