"""The errors that callers are meant to catch."""

from collections.abc import Iterable
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Literal

caller: ContextVar[Literal["python", "command line", "app"]] = ContextVar("caller", default="python")
"""Who reads the messages. A front end sets it, so that they name settings as its user knows them."""


class CogsweeperError(Exception):
    """Base of every error raised on purpose; its text is fit to show a user."""


class InputError(CogsweeperError, ValueError):
    """Input that cannot be read, or a request that cannot be met as asked."""

    def __init__(
        self, cause: str, source: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        """Lines and columns count from 1. The column is for editors, and is left out of the message."""
        self.cause, self.source, self.line, self.column = cause, source, line, column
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


def option(name: str, value: object = None) -> str:
    """A setting in a message: `--trust-flags` on the command line, `trust_flags=` in Python, plain words in the app."""
    if caller.get() == "python":
        return f"{name}={'' if value is None else repr(value)}"
    label = (
        f"--{name.replace('_', '-')}" if caller.get() == "command line" else f"the setting '{name.replace('_', ' ')}'"
    )
    if value is None or value is True:
        return label
    return f'{label} "{value}"' if " " in str(value) else f"{label} {value}"


def nearest(word: str, choices: Iterable[str]) -> str:
    """A closing ` Did you mean ...?`, or nothing when no choice is close."""
    close = get_close_matches(word.lower(), list(choices), n=1, cutoff=0.55)
    return f" Did you mean '{close[0]}'?" if close else ""


def quoted(text: object, width: int = 40) -> str:
    """A user's value, short enough for a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= width else shown[: width - 3] + "...")
