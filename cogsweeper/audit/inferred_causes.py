"""Inferring a bug that no rule file lists: the fewest slips in what numbers count that explain every number seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsweeper import limits
from cogsweeper.audit.casebook import Sighting
from cogsweeper.audit.clue_square_pairs import ClueSquarePairs, Mask, Numbers
from cogsweeper.audit.slips import LEFT_OUT, Slip, common_slips, name_of, rule_file, slips_at, words_of
from cogsweeper.board.geometry import Grid
from cogsweeper.english import spelled
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Origin
from cogsweeper.solver.survey import solve
from cogsweeper.trace.report import CheckReport, InferredCause

Cause = frozenset[Slip]
_BEYOND_COUNTING = {"changed_number", "covered_again", "wrong_total"}
"""Kinds of finding that no way of counting explains."""
_KNOWN_AS = {"skips-diagonals": "no-diagonals", "wraps-top-bottom-left-right": "torus"}


def with_inferred_causes(report: CheckReport, sightings: Sequence[Sighting]) -> CheckReport:
    """Adds the causes that fit all the `sightings`, honest ones included, and what would tell them apart."""
    if report.consistent or not _BEYOND_COUNTING.isdisjoint(finding.kind for finding in report.findings):
        return report
    if not sightings or not all(map(_is_classic, sightings)):
        return report
    search = _Search(sightings)
    try:
        search.run(1 if report.causes else limits.SLIPS)
    except OverBudgetError:
        report.notes.append("The search for a cause ran out of work, so there may be others.")
    known = {name.removesuffix("-in-numbers") for name in report.causes}
    causes = [slips for slips in search.distinct_causes() if _KNOWN_AS.get(name_of(slips)) not in known]
    report.inferred = [
        InferredCause(name=name_of(slips), text=f"Every number fits if {words_of(slips)}.", rule_file=rule_file(slips))
        for slips in causes[: limits.CAUSES_LISTED]
    ]
    if report.inferred and search.evidence < 2 and not report.causes:
        report.notes.append(
            "One wrong number is too little to name a cause from. More games would show whether it recurs."
        )
        return report
    report.cause_texts |= {cause.name: cause.text for cause in report.inferred}
    report.causes = list(report.cause_texts)
    if causes and len(report.causes) > 1:
        report.notes.append(_telling_apart(causes, len(causes) + len(known), sightings))
    return report


def _is_classic(sighting: Sighting) -> bool:
    position = sighting.position
    is_plain = (
        position.is_plain and not position.rules.names and all(type(each) is int for each in position.clues.values())
    )
    return is_plain and isinstance(position.geometry, Grid) and not position.geometry.holes


def _board(sighting: Sighting) -> tuple[int, int, list[int], list[int]]:
    position = sighting.position
    grid, mines = position.geometry.grid("a cause"), sighting.mines
    possible = [*position.covered, *position.shown_mines]
    return grid.width, grid.height, list(position.clues), possible if mines is None else list(mines)


def _every_pair(sighting: Sighting) -> ClueSquarePairs:
    grid = sighting.position.geometry.grid("a cause")
    return ClueSquarePairs([(grid.width, grid.height, grid.squares, grid.squares)])


class _Search:
    """Takes a number that is still wrong, and tries each slip that could mend it."""

    def __init__(self, sightings: Sequence[Sighting]) -> None:
        laid_out = [each for each in sightings if each.mines is not None]
        self._sightings, self._pairs = sightings, ClueSquarePairs(map(_board, laid_out))
        self._shown = np.array([number for each in laid_out for number in each.position.clues.values()], np.int64)
        hidden = sorted((each for each in sightings if each.mines is None), key=lambda each: not each.suspects)
        self._hidden = [(each, ClueSquarePairs([_board(each)])) for each in hidden]
        self._budget = limits.Budget(limits.INFERENCE_WORK)
        self._found: list[Cause] = []
        self.evidence = int(np.count_nonzero(self._errors(frozenset()))) + sum(bool(each.suspects) for each in hidden)
        """Wrong numbers, and faulty games whose layout is unknown."""

    def run(self, most: int) -> None:
        """Finds the smallest causes. Where the layouts make it cheap, also their rivals with one slip more."""
        level: list[Cause] = [frozenset()]
        most = min(most, max(self.evidence // 2, 1))  # Enough slips could explain any few numbers.
        for size in range(most + 1):
            following: dict[Cause, None] = {}
            is_last = size == most or bool(self._found)
            for cause in level:
                if any(found <= cause for found in self._found):
                    continue
                mending = self._mending(cause, is_last, size + 1 == most)
                if mending is None:
                    self._found.append(cause)
                else:
                    following |= dict.fromkeys(cause | {slip} for slip in mending if slip not in cause)
            if is_last or (self._found and not self._pairs.clues):
                return
            level = list(following)

    def distinct_causes(self) -> list[list[Slip]]:
        """The simplest first, and only one of any that count alike everywhere."""
        ranked = sorted(
            (sorted(cause, key=lambda slip: slip.name) for cause in self._found if cause),
            key=lambda slips: (len(slips), sum(slip.oddness for slip in slips)),
        )
        pairs, causes = _every_pair(self._sightings[0]), dict[bytes, list[Slip]]()
        for slips in ranked:
            causes.setdefault(pairs.weights(slips).astype(np.int8).tobytes(), slips)
        return list(causes.values())

    def _errors(self, cause: Cause) -> Numbers:
        pairs = self._pairs
        self._budget.spend(1 + len(pairs.clue) // 1_000)
        return self._shown - np.bincount(pairs.clue, pairs.weights(cause), pairs.clues).astype(np.int64)

    def _mending(self, cause: Cause, is_last: bool, must_finish: bool) -> list[Slip] | None:
        """None if the cause explains everything. Otherwise the slips that bear on something that it does not."""
        pairs, errors = self._pairs, self._errors(cause)
        wrong = np.flatnonzero(errors)
        if len(wrong):
            if is_last:
                return []
            slips = _slips_touching(pairs, pairs.clue == wrong[0])
            slips = [slip for slip in slips if (slip.weight == LEFT_OUT) == (errors[wrong[0]] < 0)]
            if must_finish:
                return [slip for slip in slips if wrong[-1] in pairs.clue[pairs.touched_by(slip)]]
            return slips
        for sighting, near in self._hidden:
            if not self._has_layout(sighting, near, cause):
                suspects = list(sighting.suspects)
                is_suspect = np.isin(near.place, suspects) | np.isin(near.square, suspects)
                return [] if is_last else _slips_touching(near, is_suspect)
        return None

    def _has_layout(self, sighting: Sighting, pairs: ClueSquarePairs, cause: Cause) -> bool:
        position, weights = sighting.position, pairs.weights(cause)
        counts: dict[int, dict[int, int]] = {clue: {} for clue in position.clues}
        for clue, square, weight in zip(
            *(each[weights > 0].tolist() for each in (pairs.place, pairs.square, weights)), strict=True
        ):
            counts[clue][square] = counts[clue].get(square, 0) + weight
        facts = [
            Count(Origin(clue), tuple(counts[clue]), (number,), tuple(counts[clue].values()))
            for clue, number in position.clues.items()
            if isinstance(number, int) and (number or counts[clue])
        ]
        self._budget.spend(5 + len(facts) // 4)
        return solve(replace(problem_of(position), facts=facts)) is not None


def _slips_touching(pairs: ClueSquarePairs, chosen: Mask) -> list[Slip]:
    is_corner = (
        np.minimum(pairs.measures["left"], pairs.measures["right"])
        + np.minimum(pairs.measures["top"], pairs.measures["bottom"])
        == 0
    )
    singled = chosen & ~is_corner
    places = dict.fromkeys(
        zip(pairs.measures["left"][singled].tolist(), pairs.measures["top"][singled].tolist(), strict=True)
    )
    common = [slip for slip in common_slips() if pairs.touched_by(slip)[chosen].any()]
    return common + [slip for x, y in places for slip in slips_at(x, y)]


def _telling_apart(causes: list[list[Slip]], fitting: int, sightings: Sequence[Sighting]) -> str:
    said = f"{spelled(fitting).capitalize()} causes fit."
    if len(causes) > 1:
        grid, pairs = sightings[0].position.geometry.grid("a cause"), _every_pair(sightings[0])
        first, second = pairs.weights(causes[0]), pairs.weights(causes[1])
        at = int(np.flatnonzero(first != second)[0])
        mine, clue = grid.name(int(pairs.square[at])), grid.name(int(pairs.place[at]))
        said += (
            f" A game with a mine on {mine} and a number at {clue} would tell two of them apart: that mine counts"
            f" {first[at]} there under {name_of(causes[0])}, and {second[at]} under {name_of(causes[1])}."
        )
    if any(each.mines is None for each in sightings):
        said += ' Ending each game with its "mines" would narrow them down.'
    return f"{said} Check more games together, or let the bot play on."
