"""The grammar that every message needs: lists, counts, plurals and capitals."""

import re
from collections.abc import Iterable

_NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(items: Iterable[str], joiner: str = "and", most: int = 14) -> str:
    """`A, B and C`; a list longer than `most` ends with how many were left out."""
    words = list(items)
    if len(words) > most:
        words[most - 2 :] = [f"{len(words) - most + 2} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def spelled(number: int) -> str:
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else f"{number:,}"


def counted(number: int, noun: str, spell: bool = False) -> str:
    """`1 mine` or `3 mines`; with `spell`, `no mines`, `one mine`, `three mines`."""
    amount = ("no" if number == 0 else spelled(number)) if spell else f"{number:,}"
    return f"{amount} {noun}{'' if number == 1 else 's'}"


def percent(chance: float) -> str:
    """A rounded percentage that never shows a doubt as a certainty."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _CONTROL_CODES.sub("?", text)
