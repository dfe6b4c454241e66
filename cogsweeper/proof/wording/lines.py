"""A sentence of a proof while squares are still numbers: its words, what it uses, and what it claims."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from cogsweeper.facts.fact import Fact, Known

_SENTENCE_START = re.compile(r'(^|[.!]"? |\w\?"? )([a-z])')  # A ? that follows no word is part of a clue.
_BOUND_ON_NOTHING = re.compile(r"\b(?:at most|only) (?=no mines|none\b)")  # A rule file's words must suit every number.


class Claim(NamedTuple):
    """The mines in `squares`, less those in `minus`, come to one of `counts`."""

    squares: Collection[int]
    counts: Sequence[int]
    minus: Collection[int] = ()


class Statement(NamedTuple):
    text: str
    facts: Sequence[Fact] = ()
    claims: Sequence[Claim] = ()
    role: Literal["rule", "assumption", "fact", "suppose", "contradiction"] = "fact"
    depth: int = 0

    @property
    def sentence(self) -> str:
        """With its capital and its full stop, which a clause lacks so that it can be joined to another."""
        text = _SENTENCE_START.sub(lambda start: start[1] + start[2].upper(), " ".join(self.text.split()))
        text = _BOUND_ON_NOTHING.sub("", text).replace(") (", ", ")  # Two asides about one clue share their brackets.
        return text if text.endswith((".", "?", "!", '."', ":")) else f"{text}."


def claims_of(settled: Known) -> list[Claim]:
    mines, safe = ([square for square in settled if settled[square] == mine] for mine in (True, False))
    return [claim for claim in (Claim(mines, [len(mines)]), Claim(safe, [0])) if claim.squares]


def paragraph(lines: Iterable[Statement]) -> str:
    return " ".join(line.sentence for line in lines)


def word_count(lines: Iterable[Statement]) -> int:
    return sum(len(line.text.split()) for line in lines)
