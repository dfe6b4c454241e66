"""All that a translator needs, as one file of a language."""

from collections.abc import Iterator

import yaml
from pydantic import BaseModel

from cogsweeper.rulebook.arguments import ArgumentNames
from cogsweeper.rulebook.language import ENGLISH, Language, on_one_line, without_form
from cogsweeper.rulebook.library import built_in, built_in_names
from cogsweeper.rulebook.patterns import PatternSpec, has_words
from cogsweeper.rulebook.rule_specs import RuleWords
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.unknowns import UnknownWords


def texts_of_rule_files() -> list[str]:
    """What the built-in rule files say to a player, in English, each on one line."""
    texts = (text for name in built_in_names() for text in _texts_in(built_in(name).file))
    return list(dict.fromkeys(map(on_one_line, texts)))


def as_one_file(language: Language) -> str:
    """The YAML of a whole language. Whatever it has not translated is there in English."""
    translated = set(map(without_form, language.sentences))
    in_english = {key: text for key, text in ENGLISH.sentences.items() if without_form(key) not in translated}
    content = {
        "language": language.spec.model_dump(mode="json"),
        "wording": language.sentences | in_english,
        "translations": {text: language.translations.get(text, text) for text in texts_of_rule_files()},
    }
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=120)


def _texts_in(part: object) -> Iterator[str]:
    """The texts that a player may read, anywhere within this part of a rule file."""
    if isinstance(part, dict):
        yield from _texts_in(tuple(part.values()))
    elif isinstance(part, tuple):
        for each in part:
            yield from _texts_in(each)
    elif isinstance(part, BaseModel):
        for name, value in part:
            if isinstance(value, str) and _is_shown(part, name, value):
                yield value
            else:
                yield from _texts_in(value)


def _is_shown(part: BaseModel, field: str, text: str) -> bool:
    """Whether a player reads this field."""
    if isinstance(part, PatternSpec):
        return field == "about" or (field == "name" and has_words(text))
    if isinstance(part, RuleFile):
        return field == "about" and part.changes_game
    if isinstance(part, RuleWords | UnknownWords | ArgumentNames):
        return True
    return field == "say" or (field == "pattern" and has_words(text))
