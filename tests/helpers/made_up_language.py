"""A language made from English by writing each of its words backwards in Greek letters, so that English stands out."""

import functools
import re
import tempfile
from pathlib import Path

import yaml

from cogsweeper.api.languages import language_file
from cogsweeper.rulebook.language import load_language

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = str.maketrans(_LATIN + _LATIN.upper(), "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
_GAP_OR_WORD = re.compile(r"""\{[^{}]*\}|`[^`]*`|--[a-z-]+|[A-Za-z]+""")
_NO_PROSE = re.compile(r"`[^`]*`|--[a-z-]+|\b[a-z_]+=|\bcogsweeper [^\n]*|\S+\.(?:jsonl?|txt|yaml|avf|rawvf|png)\b")
_folder = tempfile.TemporaryDirectory()


def _made_up(text):
    def word(match):
        is_kept = not match[0][0].isalpha()
        return match[0] if is_kept else match[0][::-1].translate(_GREEK) * 2

    return _GAP_OR_WORD.sub(word, text)


@functools.cache
def made_up_folder():
    """Its words are twice as long as the English ones, and it has plural forms of its own."""
    content = yaml.safe_load(language_file("en"))
    content["language"] = {"code": "xx", "name": "Xx", "plural_forms": ["one", "several"], "plural_rule": "n > 2"}
    for section in ("wording", "translations"):
        content[section] = {key: _made_up(text) for key, text in content[section].items()}
    (Path(_folder.name) / "all.yaml").write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")
    return _folder.name


@functools.cache
def made_up():
    return load_language(made_up_folder())


def english_in(text, names=()):
    """The English words left in a text. Commands, options, file names and the given `names` do not count."""
    prose = _NO_PROSE.sub("", text)
    for name in names:
        prose = prose.replace(name, "")
    return sorted(set(re.findall(r"[A-Za-z]*[a-z]{2,}|\ba\b", prose)))
