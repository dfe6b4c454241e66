"""Choosing the language of an answer, wording a front end's own labels, and starting a translation."""

from cogsweeper.rulebook.language import (
    ENGLISH,
    Language,
    LanguageName,
    built_in_codes,
    built_in_language,
    load_language,
    without_form,
)
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.rulebook.wording import Wording

__all__ = [
    "ENGLISH",
    "Language",
    "Wording",
    "built_in_wording",
    "built_in_wordings",
    "language_file",
    "load_language",
    "sentences_under",
]


def language_file(language: LanguageName) -> str:
    """Every sentence of a language as one YAML file, from which a translator can start another."""
    from cogsweeper.rulebook.translatable import as_one_file

    return as_one_file(load_language(language))


def built_in_wording(code: str) -> Wording:
    """The sentences of a built-in language. No user's file is opened, so the code may come from a request."""
    return CLASSIC.in_language(built_in_language(code)).wording


def built_in_wordings() -> list[Wording]:
    """The sentences of each built-in language, English first."""
    return [built_in_wording(code) for code in built_in_codes()]


def sentences_under(prefixes: tuple[str, ...], language: Language) -> dict[str, str]:
    """The sentences whose keys start with one of the prefixes, unfilled. Those that the language lacks are English."""
    own = {key: text for key, text in language.sentences.items() if key.startswith(prefixes)}
    translated = {without_form(key) for key in own}
    english = {key: text for key, text in ENGLISH.sentences.items() if key.startswith(prefixes)}
    untranslated = {key: text for key, text in english.items() if without_form(key) not in translated}
    return own | untranslated
