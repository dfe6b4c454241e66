"""Rank guesses from the odds alone, where the kernels cannot look ahead: variants, and no total."""

import heapq
import math
from collections.abc import Mapping

from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.guessing.guesser import Candidate, dice
from cogsweeper.guessing.policy import Policy

_MOST_CANDIDATES = 2_000


def seeing_clues(position: Position) -> dict[int, list[int]]:
    """For each square, the clues that look at it."""
    reader = ClueReader(position.geometry, position.rules.clue)
    seeing: dict[int, list[int]] = {}
    for clue in position.clues:
        for square in reader.looks_at(clue):
            seeing.setdefault(square, []).append(clue)
    return seeing


def rank_by_odds(position: Position, odds: Mapping[int, float], policy: Policy) -> list[Candidate]:
    """Best first. Measures of what lies ahead are rough: neighbours are taken to be independent."""
    geometry = position.geometry
    doubtful = {square: risk for square, risk in odds.items() if risk < 1 and square < geometry.size}
    seeing = seeing_clues(position)
    least = min(doubtful.values(), default=0.0)
    width = geometry.width if isinstance(geometry, Grid) else geometry.size
    board = {
        "covered": len(doubtful),
        "mines_left": sum(doubtful.values()),
        "entropy": sum(map(_entropy, doubtful.values())),
    }
    ranked = []
    for square in heapq.nsmallest(_MOST_CANDIDATES, doubtful, key=lambda each: (round(doubtful[each], 10), each)):
        near = [odds[other] for other in geometry.neighbours(square) if odds.get(other, 1) < 1]
        measures = board | _rough_lookahead(near, least)
        measures |= {"risk": odds[square], "local_risk": odds[square], "clues": len(seeing.get(square, ()))}
        measures |= {"column": square % width + 1, "row": square // width + 1, "dice": dice(square, len(odds))}
        ranked.append(Candidate(square, policy.score(measures), measures))
    return sorted(ranked, key=lambda candidate: -candidate.score)


def _rough_lookahead(near: list[float], least_risk: float) -> dict[str, float]:
    opening = math.prod(1 - risk for risk in near) if near else 0.0
    next_risk = (1 - opening) * least_risk
    return {
        "neighbours": len(near),
        "numbers": len(near) + 1,
        "information": math.log2(len(near) + 1),
        "opening": opening,
        "progress": opening,
        "freed": opening * len(near),
        "next_risk": next_risk,
        "second_risk": next_risk,
        "outlook": 1 - next_risk,
        "relief": 0.0,
    }


def _entropy(risk: float) -> float:
    return -sum(side * math.log2(side) for side in (risk, 1 - risk) if side > 0)
