"""Rules that are chosen by a built-in name or given as text. No file on disk is opened for them."""

from functools import lru_cache
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from pydantic import Field

from cogsweeper import limits
from cogsweeper.api.plain_data import FileName, PlainData, Word
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import Source, parse_source
from cogsweeper.rulebook.wording import Wording
from cogsweeper.rulecheck.soundness import require_sound

RuleText = Annotated[str, Field(max_length=limits.RULE_FILE_BYTES)]


class RuleChoice(PlainData):
    """Some built-in variants, and perhaps one rule file of the user's own."""

    variants: tuple[Word, ...] = Field((), max_length=limits.RULE_FILES)
    rule_text: RuleText = ""
    rule_name: FileName = "my-rules.yaml"


class Variant(NamedTuple):
    name: str
    about: str
    text: str
    """Its rule file."""


def built_in_variants(words: Wording) -> list[Variant]:
    """The variants that a choice may name, each with what it says of itself in this language."""
    sources = shelf_of("variants")
    return [Variant(source.file.name, words.translated(source.file.about or ""), source.text) for source in sources]


def chosen_rules(choice: RuleChoice, language: Language = ENGLISH) -> Rulebook:
    """The rules of a choice. Raises InputError for a name that is not built in, or a faulty or unsound rule file."""
    return load_rules(references_of(choice), folder=None, language=language)


@lru_cache(maxsize=16)
def references_of(choice: RuleChoice) -> tuple[Reference, ...]:
    """A choice as `load_rules` takes it. The result is kept, so that a rule file is not checked again at each click."""
    if not choice.rule_text.strip():
        return choice.variants
    own_file = parsed_rule_file(choice.rule_name, choice.rule_text)
    references: tuple[Reference, ...] = (*choice.variants, own_file)
    require_sound(load_rules(references, folder=None))
    return references


@lru_cache(maxsize=64)
def parsed_rule_file(name: str, text: str) -> Source:
    """The rule file with this name and text, parsed.

    The same object is returned each time, so that a file that is both chosen and named by the board counts once.
    """
    return parse_source(text, name, PurePosixPath(name).stem)
