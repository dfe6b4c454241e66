"""The grammar that every message needs: lists, counts, plurals and capitals."""

import re
from collections.abc import Iterable

_NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_HALF_A_DIGIT = 0.0005  # Percentages have one decimal, so a chance this near to 0 or 1 would round to it.


def listed(items: Iterable[str], joiner: str = "and", most: int = 14) -> str:
    """`A, B and C`; a list longer than `most` ends with how many were left out."""
    words = list(items)
    if len(words) > most:
        shown = most - 2
        words[shown:] = [f"{len(words) - shown} more"]
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def spelled(number: int) -> str:
    """A number from 0 to 9 as a word, and any other in digits."""
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else f"{number:,}"


def counted(number: int, noun: str, spell: bool = False) -> str:
    """`1 mine` or `3 mines`; with `spell`, `no mines`, `one mine`, `three mines`."""
    if not spell:
        amount = f"{number:,}"
    elif number == 0:
        amount = "no"
    else:
        amount = spelled(number)
    ending = "" if number == 1 else "s"
    return f"{amount} {noun}{ending}"


def percent(chance: float) -> str:
    """A rounded percentage that never shows a doubt as a certainty."""
    if 0 < chance < _HALF_A_DIGIT:
        return "under 0.1%"
    if 1 - _HALF_A_DIGIT <= chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """The text with a `?` for each control code, so that printing it cannot steer a terminal."""
    return _CONTROL_CODES.sub("?", text)
