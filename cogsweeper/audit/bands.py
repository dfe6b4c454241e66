"""Bands, which are runs of whole rows or of whole columns, and the one whose share of mines is the most unusual."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from cogsweeper.audit.deals import Deal, Mask
from cogsweeper.board.names import column_name
from cogsweeper.rulebook.wording import Wording

Lines = Literal["rows", "columns"]

_TIE = 1e-9


class Band(NamedTuple):
    lines: Lines
    first: int
    last: int

    def mask(self, deal: Deal) -> Mask:
        """The band's squares on the board of this deal."""
        y, x = np.indices(deal.mines.shape)
        line = y if self.lines == "rows" else x
        return np.isin(line, range(self.first, self.last + 1))

    def in_words(self, words: Wording) -> str:
        """Such as `row 3`, `columns J and K` or `rows 2 to 5`."""
        first, last = (column_name(line) if self.lines == "columns" else line + 1 for line in (self.first, self.last))
        form = {0: "single", 1: "pair"}.get(self.last - self.first, "run")
        return words.say(f"fairness.band.{self.lines}.{form}", first=first, last=last)


def oddest_band(deals: Sequence[Deal], lines: Lines) -> tuple[Band | None, int]:
    """The band whose mines are furthest from their share, and how many bands it was chosen from.

    A band is at most half the board, since a wider one only mirrors the rest. Of equals, the narrowest is taken.
    """
    across = 1 if lines == "rows" else 0
    length = max(deal.mines.shape[1 - across] for deal in deals)
    observed, expected = np.zeros(length), np.zeros(length)
    for deal in deals:
        mines = deal.mines.sum(axis=across)
        observed[: len(mines)] += mines
        expected[: len(mines)] += deal.eligible.sum(axis=across) * deal.mine_count / deal.eligible_count
    observed_before = [0.0, *observed.cumsum().tolist()]
    expected_before = [0.0, *expected.cumsum().tolist()]

    oddest, greatest, bands = None, -1.0, 0
    for width in range(1, length // 2 + 1):
        for first in range(length - width + 1):
            bands += 1
            inside = observed_before[first + width] - observed_before[first]
            share = expected_before[first + width] - expected_before[first]
            oddness = deviance(inside, share, observed_before[-1])
            if share > _TIE and oddness > greatest + _TIE:
                oddest, greatest = Band(lines, first, first + width - 1), oddness
    return oddest, bands


def deviance(observed: float, expected: float, total: float) -> float:
    """Half the G statistic for an area that got `observed` of `total` mines. It ranks areas of any size alike."""
    inside_and_outside = ((observed, expected), (total - observed, total - expected))
    return sum(got * math.log(got / share) for got, share in inside_and_outside if got > 0 and share > _TIE)
