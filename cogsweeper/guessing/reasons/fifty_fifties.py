"""The words for the 50/50s that a square is in, or may come to be in."""

from collections.abc import Sequence

from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.guessing.unavoidable import Swap
from cogsweeper.kernels.counting.field import Field


def never_settled(phrases: GuessPhrases, members: Sequence[int]) -> str:
    key = "guess.fifty-fifty.pair" if len(members) == 2 else "guess.fifty-fifty.group"
    return phrases.words.say(key, squares=phrases.squares(members))


def whenever_a_mine(phrases: GuessPhrases, square: int, swap: Swap) -> str:
    """For a square that is a mine only as part of this swap."""
    words, name = phrases.words, phrases.name(square)
    if len(swap.members) == 2:
        other = phrases.squares(set(swap.members) - {square})
        swapped = words.say("guess.fifty-fifty.moved", other=other)
    else:
        swapped = words.say("guess.fifty-fifty.swapped", squares=phrases.squares(swap.members))
    if not swap.witnesses:
        return words.say("guess.fifty-fifty.whenever", square=name, swapped=swapped)
    gaps = {"square": name, "swapped": swapped, "witnesses": phrases.squares(swap.witnesses)}
    return words.plural("guess.fifty-fifty.whenever-with", len(swap.witnesses), **gaps)


def looming(phrases: GuessPhrases, swap: Swap) -> str:
    """How often the swap turns out to be a 50/50, and what makes it one."""
    words, members = phrases.words, phrases.squares(swap.members)
    chance = words.percent(min(2 * swap.chance, 1))
    if not swap.witnesses:
        return words.say("guess.fifty-fifty.looming", chance=chance, squares=members)
    gaps = {"chance": chance, "squares": members, "witnesses": phrases.squares(swap.witnesses)}
    return words.plural("guess.fifty-fifty.looming-with", len(swap.witnesses), **gaps)


def not_settled_yet(phrases: GuessPhrases, field: Field, pair: Sequence[int]) -> str:
    """For two squares that hold one mine, and are equally likely to."""
    first, second = (set(field.graph.squares_seeing(square)) for square in pair)
    witnesses = [square for square in first ^ second if field.undecided[square] and square not in pair]
    if not witnesses:
        return phrases.words.say("guess.fifty-fifty.open-elsewhere", squares=phrases.squares(pair))
    gaps = {"squares": phrases.squares(pair), "witnesses": phrases.squares(witnesses, "or")}
    return phrases.words.say("guess.fifty-fifty.open", **gaps)
