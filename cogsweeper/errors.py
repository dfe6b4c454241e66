"""The errors that callers are meant to catch, and the parts of their messages."""

import ast
import re
from collections.abc import Callable, Iterable

from cogsweeper.shell_words import shell_word

_OPTION = r"""`(?P<name>[a-z_]+)=(?P<value>True|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")?`"""
"""What `option` writes."""
_CLOSE_ENOUGH = 0.55
"""How alike, from 0 to 1 by difflib's measure, a choice must be to a mistyped word to be suggested."""


class CogsweeperError(Exception):
    """Base of every error raised on purpose; its text is fit to show a user."""


class InputError(CogsweeperError, ValueError):
    """Input that cannot be read, or a request that cannot be met as asked."""

    def __init__(
        self, cause: str, source: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        """Lines and columns count from 1. The column is for editors, and is left out of the message."""
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column
        place = ", ".join(part for part in (source, f"line {line}" if line else None) if part)
        super().__init__(f"{place}: {cause}" if place else cause)

    def within(self, source: str, line: int | None = None) -> "InputError":
        """The same error, placed in `source` unless it already names a file."""
        return self if self.source else type(self)(self.cause, source, self.line or line, self.column)


class UnsoundRuleError(InputError):
    """A deduction or pattern whose conclusion does not follow."""


class ImpossibleBoardError(CogsweeperError, ValueError):
    """No layout fits the position, so there is nothing to compute."""


class OverBudgetError(CogsweeperError):
    """A search used up its allowance of work."""


class EstimateWarning(UserWarning):
    """Odds that were sampled, not counted."""


class DoubtWarning(UserWarning):
    """Odds that take as read a position that may have been misread."""


class RuleWarning(UserWarning):
    """A rule that is valid, but probably does not say what its writer meant."""


def option(name: str, value: str | bool | None = None) -> str:
    """An option, for a message, as a Python caller writes it: `mines=`, `force=True` or `first='D4'`.

    A message is the same whoever will read it. The command line puts it through `with_flags` before showing it, and
    pages and the app through `with_settings`.
    """
    return f"`{name}={'' if value is None else repr(value)}`"


def with_flags(message: str) -> str:
    """The message with each `option` as it is typed on the command line: --trust-flags, or --first D4."""
    return _respelled(message, lambda name: "--" + name.replace("_", "-"), shell_word)


def _setting_in_english(name: str) -> str:
    return f"the setting '{name.replace('_', ' ')}'"


def with_settings(message: str, spell_name: Callable[[str], str] = _setting_in_english) -> str:
    """The message with each `option` in plain words, for someone who uses a page: the setting 'trust flags'."""
    return _respelled(message, spell_name, lambda value: f'"{value}"' if " " in value else value)


def _respelled(message: str, spell_name: Callable[[str], str], spell_value: Callable[[str], str]) -> str:
    """The message with each `option` rewritten: its name, and then its value if it has one."""

    def respell(found: re.Match[str]) -> str:
        name = spell_name(found["name"])
        if found["value"] in (None, "True"):
            return name
        value = ast.literal_eval(found["value"])
        return f"{name} {spell_value(value)}"

    return re.sub(_OPTION, respell, message)


def nearest(word: str, choices: Iterable[str]) -> str:
    """A closing ` Did you mean ...?`, or nothing when no choice is close."""
    from difflib import get_close_matches  # Only a mistake needs it, and every command imports this module.

    close = get_close_matches(word.lower(), list(choices), n=1, cutoff=_CLOSE_ENOUGH)
    return f" Did you mean '{close[0]}'?" if close else ""


def quoted(text: object, width: int = 40) -> str:
    """A user's value, short enough for a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= width else shown[: width - 3] + "...")
