"""Choosing the language of an answer, and starting a translation."""

from cogsweeper.rulebook.language import ENGLISH, Language, LanguageName, load_language

__all__ = ["ENGLISH", "Language", "language_file", "load_language"]


def language_file(language: LanguageName) -> str:
    """Every sentence of a language as one YAML file, from which a translator can start another."""
    from cogsweeper.rulebook.translatable import as_one_file

    return as_one_file(load_language(language))
