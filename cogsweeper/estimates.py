"""How a chance that was sampled, and not counted, may be shown."""

from collections.abc import Mapping
from itertools import islice

from cogsweeper.rulebook.wording import Wording

_UNITS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
"""What an estimate may be rounded to. An error past the last leaves no figure worth showing."""


def is_usable(error: float | None) -> bool:
    """Whether chances with this 95% error, which is None for exact ones, say anything at all."""
    return error is None or error <= _UNITS[-1]


def rounded(chance: float, error: float | None) -> float:
    """A chance with a usable error, no finer than that error. Rounding never turns a doubt into a certainty."""
    if error is None or chance in (0, 1):
        return chance
    unit = next(unit for unit in _UNITS if unit >= error)
    nearest = round(chance / unit) * unit
    return round(min(max(nearest, unit), 1 - unit), 3)


def figure(chance: float, error: float | None, words: Wording) -> str:
    """`12.3%` for an exact chance, and `about 10%` for one with a usable error."""
    if error is None or chance in (0, 1):
        return words.percent(chance)
    return words.say("percent.about", percent=words.percent(rounded(chance, error)))


def accuracy(error: float, words: Wording) -> str:
    """A sentence on how far estimated odds can be trusted."""
    if not is_usable(error):
        return words.say("estimate.too_rough")
    return words.say("estimate.accuracy", points=words.decimal(100 * error, 1))


def likeliest(chances: Mapping[str, float], error: float | None, most: int, words: Wording) -> str:
    """`B2 (41%) and C2 (12.5%)`: the names with the greatest chances, less any that the error could account for."""
    if not is_usable(error):
        return ""
    ranked = sorted((name for name in chances if chances[name] > (error or 0)), key=lambda name: -chances[name])
    named = (words.say("estimate.named", name=name, figure=figure(chances[name], error, words)) for name in ranked)
    return words.listed(islice(named, most))
