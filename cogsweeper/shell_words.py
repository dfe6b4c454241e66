"""Quoting for the commands and options that a user is told to type, in whichever shell they have."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w./:=+-]+")
# Within double quotes, a POSIX shell still gives these a meaning. It takes `!` for history unless a space follows.
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`\\]|!\S')


def shell_word(text: str) -> str:
    """The text, quoted if need be so that a shell takes it as one word.

    Double quotes are used wherever they will do. cmd knows no others, and a page may be read on another system.
    """
    if _PLAIN.fullmatch(text):
        return text
    if sys.platform == "win32":
        return '"' + text.replace('"', '\\"') + '"'
    if _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return shlex.quote(text)
    return f'"{text}"'


def shell_command(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))
