"""Rank guesses from the odds alone, where the kernels cannot look ahead: variants, and no total."""

import heapq
import math
from array import array
from collections.abc import Collection, Mapping
from functools import cache
from itertools import takewhile

from cogsweeper.board.position import Position
from cogsweeper.board.squares import Clue
from cogsweeper.guessing.guesser import Candidate, dice, row_length
from cogsweeper.guessing.policy import LineEnd, Policy
from cogsweeper.rulebook.guessing import TRAITS

_MOST_CANDIDATES = 2_000  # Only the safest squares are scored.
_LEAST_DOUBT = 0.001
_RISK_TRAITS = [name for name in TRAITS if name.startswith(("guess_", "frontier_"))]


def seeing_clues(position: Position) -> dict[int, list[int]]:
    """For each square, the places of the clues that a mine there could change."""
    seeing: dict[int, list[int]] = {}
    for place in position.clues:
        for square in _in_sight(position.clue(place)):
            seeing.setdefault(square, []).append(place)
    return seeing


def _in_sight(clue: Clue) -> Collection[int]:
    """A line of sight ends at a mine, and cannot be longer than the number says."""
    if clue.kind.read != "sight" or not clue.on_square or not isinstance(clue.shows, int):
        return clue.looks_at
    longest, mines = clue.shows - min(clue.kind.off_by), clue.position.given_mines
    return [
        square
        for ray in clue.reader.rays(clue.place)
        for square in takewhile(lambda each: each not in mines, ray[:longest])
    ]


def rough_odds(position: Position, mines: Collection[int]) -> dict[int, float]:
    """For a blind guess: the highest share of mines that any one count gives a square, or else the board's share."""
    doubtful = [square for square in position.covered if square not in mines and square not in position.given_mines]
    found = len(position.given_mines.union(mines))
    share = position.density or 0.5
    if position.total is not None:
        share = (position.total - found) / max(len(doubtful), 1)
    local: dict[int, float] = {}
    for clue in map(position.clue, position.clues):
        if clue.mines_needed is not None:
            squares = [square.index for square in clue.covered if square.index not in mines]
            needed = clue.mines_needed - len(clue.covered) + len(squares)
            for square in squares:
                local[square] = max(local.get(square, 0.0), needed / len(squares))
    # Nothing here is proven, so no share may read as a certainty.
    return {square: min(max(local.get(square, share), _LEAST_DOUBT), 1 - _LEAST_DOUBT) for square in doubtful}


class RoughRanking:
    """What lies ahead is taken roughly: neighbours are independent, and only an opening gives a safe move."""

    def __init__(
        self, position: Position, odds: Mapping[int, float], policy: Policy, among: Collection[int] | None = None
    ) -> None:
        """Only the squares `among` these are ranked, if they are given."""
        self.position, self.odds, self.policy = position, odds, policy
        size = position.geometry.size
        self.doubtful = {square: risk for square, risk in odds.items() if risk < 1 and square < size}
        self.candidates = self.doubtful.keys() if among is None else among
        self.seeing = seeing_clues(position)
        self.least = min(self.doubtful.values(), default=0.0)
        self._traits = cache(self._traits_with)

    def ranked(self) -> list[Candidate]:
        """Best first."""
        doubtful, width = self.doubtful, row_length(self.position.geometry)
        valuation = self.policy.later.valuation()
        board = {
            "covered": len(doubtful),
            "mines_left": sum(doubtful.values()),
            "entropy": sum(map(_entropy, doubtful.values())),
        }
        safest = heapq.nsmallest(_MOST_CANDIDATES, self.candidates, key=lambda each: (round(doubtful[each], 10), each))
        ranked = []
        for square in safest:
            risk, clues = doubtful[square], len(self.seeing.get(square, ()))
            measures = board | self._lookahead(square) | {"risk": risk, "local_risk": risk, "clues": clues}
            measures |= {"column": square % width + 1, "row": square // width + 1, "dice": dice(square, len(self.odds))}
            measures["prospects"] = sum(share * valuation.worth(traits) for share, traits in self.line_ends(square))
            ranked.append(Candidate(square, self.policy.score(measures), measures))
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def line_ends(self, square: int, line_chance: float = 1.0) -> list[LineEnd]:
        """The two things that may follow: an opening, which frees the neighbours, or nothing. No line goes further."""
        near, opening = self._opening(square)
        return [(opening, self._traits(self._area_opened(near, opening))), (1 - opening, self._traits(0))]

    def _area_opened(self, near: int, opening: float) -> int:
        """About how many squares an opening frees, if each ring of them is as likely to open another as this square.

        Where openings are likely, one therefore frees about as much from a corner as from anywhere else.
        """
        rings = 1 / max(1 - opening, _LEAST_DOUBT)
        return min(round(near * rings), len(self.doubtful))

    def _traits_with(self, free: int) -> "array[float]":
        """The traits of a later position with this many free squares, whose guesses are as safe as today's safest."""
        traits = dict.fromkeys(_RISK_TRAITS, min(self.least, 0.5)) | {"survival": 1, "doubtful": 1, "free": free}
        return array("d", [traits.get(name, 0) for name in TRAITS])

    def _opening(self, square: int) -> tuple[int, float]:
        """How many neighbours are in doubt, and the chance that all are safe."""
        near = [self.odds[other] for other in self.position.geometry.neighbours(square) if self.odds.get(other, 1) < 1]
        return len(near), math.prod(1 - risk for risk in near) if near else 0.0

    def _lookahead(self, square: int) -> dict[str, float]:
        """Rough stand-ins for the measures that the kernels find by counting."""
        near, opening = self._opening(square)
        next_risk = (1 - opening) * self.least
        return {
            "neighbours": near,
            "numbers": near + 1,
            "information": math.log2(near + 1),
            "opening": opening,
            "progress": opening,
            "freed": opening * near,
            "next_risk": next_risk,
            "second_risk": next_risk,
            "outlook": 1 - next_risk,
            "relief": 0.0,
            "corner_relief": 0.0,
        }


def _entropy(risk: float) -> float:
    return -sum(side * math.log2(side) for side in (risk, 1 - risk) if side > 0)
