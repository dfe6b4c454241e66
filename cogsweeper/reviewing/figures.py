"""The figures of reviews as a player reads them. One that was estimated is shown no finer than its error."""

from collections.abc import Iterable
from itertools import count

from cogsweeper.estimates import figure, is_usable
from cogsweeper.rulebook.wording import Wording

_LEAST_PERCENTAGE = 0.0005  # A smaller chance, or one as near to 1, has no figure: it is "under 0.1%".
_ROUND_STEPS = (1, 2, 5)  # times a power of ten


def total_error(errors: Iterable[float | None]) -> float | None:
    """A bound on the error of a sum, given those of its terms. None stands for an exact figure."""
    estimated = [error for error in errors if error is not None]
    return sum(estimated) if estimated else None


def chance_phrase(chance: float, words: Wording, is_estimate: bool = False) -> str:
    """`a 20% chance`, or for an estimate, `about a 20% chance`."""
    percentage = words.percent(chance)
    if 0 < chance < _LEAST_PERCENTAGE or 1 - _LEAST_PERCENTAGE <= chance < 1:
        return words.say("review.chance.tiny", figure=percentage)
    whole_percent = int(round(100 * chance, 1))
    takes_other_article = str(whole_percent) in words.say("review.article.other_before").split()
    article = words.say("review.article.other" if takes_other_article else "review.article.usual")
    return words.say("review.chance.about" if is_estimate else "review.chance", a=article, figure=percentage)


def percentage(chance: float, error: float | None, words: Wording) -> str:
    """`12.3%` for an exact chance, `about 10%` for an estimate, and `undecided` if the error is too large."""
    if not is_usable(error):
        return words.say("review.figure.undecided")
    return figure(chance, error, words)


def number_of_games(games: float, error: float | None, places: int, words: Wording) -> str:
    """A sum of chances, such as the expected wins, to so many decimal places; or more roughly, if its error demands."""
    if error is None or error <= 10**-places:
        return decimal(games, places, words)
    round_numbers = ((step * 10.0**power, power) for power in count(-places) for step in _ROUND_STEPS)
    unit, power = next((unit, power) for unit, power in round_numbers if unit >= error)
    rounded = round(games / unit) * unit
    if rounded == 0:
        return words.say("review.figure.under", figure=decimal(2 * unit, max(-power, 0), words))
    return words.say("review.figure.about", figure=decimal(rounded, max(-power, 0), words))


def decimal(value: float, places: int, words: Wording) -> str:
    """`1,234.50`, with the language's own marks for thousands and decimals."""
    marks = {ord(","): words.say("number.thousands"), ord("."): words.say("number.point")}
    return f"{value:,.{places}f}".translate(marks)


def seconds(time: float, places: int, words: Wording) -> str:
    """`4.70 s`."""
    return words.say("review.figure.seconds", figure=decimal(time, places, words))
