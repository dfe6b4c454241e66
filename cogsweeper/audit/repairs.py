"""The fewest changes that make an impossible position possible.

A repair must change something in every conflict, so the search picks one member of a conflict that is still whole.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from cogsweeper import limits
from cogsweeper.board.cells import Mark, cell_text, sum_of
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.english import listed
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import Finding

_TOTAL = -1
_NEARBY = 3
_COMPOUND_REPAIRS = 3
Solver = Callable[[Position], frozenset[int] | None]
ConflictFinder = Callable[[Position], Finding | None]


def number_range(reader: ClueReader, square: int) -> tuple[int, int]:
    """Bounds on the number that a square can show, whatever the layout."""
    spec = reader.spec
    if reader.counts_mines:
        return 0, len(reader.looks_at(square))
    if spec.value or square >= reader.geometry.size:
        return -limits.CLUE_VALUE, limits.CLUE_VALUE
    if spec.read == "sight":
        least, most = 1, 1 + len({seen for ray in reader.rays(square) for seen in ray})
    elif spec.read == "sum" and spec.is_weighted:
        weights = [reader.weight(other, square) for other in reader.looks_at(square)]
        least = sum(min(weight, 0) for weight in weights)
        most = sum(max(weight, 0) for weight in weights)
        least, most = (0, max(most, -least)) if spec.unsigned else (least, most)
    else:
        least = 0
        most = len(reader.looks_at(square) if spec.read == "sum" else _on_board(reader.ring(square)))
    return least + min(spec.off_by), most + max(spec.off_by)


def _on_board(ring: list[int | None]) -> list[int]:
    return [square for square in ring if square is not None]


def fitting_total(position: Position, ways: tuple[int, ...] = (-1, 1), solve: Solver = fitting_layout) -> int | None:
    """A total that fits, close to the position's own, and below it (-1) or above it (1) as `ways` allows."""
    claimed = position.total
    layout = None if claimed is None else solve(replace(position, total=None))
    if claimed is None or layout is None:
        return None

    def fits(total: int) -> bool:
        return total >= 0 and solve(replace(position, total=total)) is not None

    for total in (claimed + way * gap for gap in range(1, _NEARBY + 1) for way in ways):
        if fits(total):
            return total
    good, bad = len(layout), claimed
    if not any((good - bad) * way > 0 for way in ways):
        return None
    while abs(good - bad) > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if fits(middle) else (good, middle)
    return good


def smallest_repairs(position: Position, conflict: Finding, find_conflict: ConflictFinder) -> list[str]:
    """Each repair in words, the slightest first. Once the allowance is spent, those found so far."""
    search = _Search(position, conflict, find_conflict)
    found: list[tuple[int, str]] = []
    with suppress(OverBudgetError):
        for size in range(1, limits.REPAIR_CHANGES + 1):
            for changed, layout in islice(search.repairs(frozenset(), size), None if size == 1 else _COMPOUND_REPAIRS):
                found.append(search.described(changed, layout))
            if found:
                break
    return [text for _, text in sorted(found, key=lambda repair: repair[0])]


class _Search:
    def __init__(self, position: Position, conflict: Finding, find_conflict: ConflictFinder) -> None:
        self.position, self.find_conflict = position, find_conflict
        self.cost = max(position.geometry.size, 200) * (10 if position.rules.rules else 1)
        self.budget = limits.Budget(max(limits.REPAIR_WORK, 4 * self.cost))
        self.conflicts = [self._members(conflict)]
        self.tried: set[tuple[frozenset[int], int]] = set()

    def repairs(self, changed: frozenset[int], more: int) -> Iterator[tuple[frozenset[int], frozenset[int]]]:
        """Each way to free `more` further squares so that a layout fits, with that layout."""
        if (changed, more) in self.tried:
            return
        self.tried.add((changed, more))
        self.budget.spend(10)
        whole = next((members for members in self.conflicts if changed.isdisjoint(members)), None)
        if more == 0:
            if whole is None and (layout := self._solve(self._freed(changed))) is not None:
                yield changed, layout
            return
        if whole is None:
            self.budget.spend(10 * self.cost)
            conflict = self.find_conflict(self._freed(changed))
            whole = self._members(conflict) if conflict else []
            if whole:
                self.conflicts.append(whole)
        for member in whole:
            yield from self.repairs(changed | {member}, more - 1)

    def described(self, changed: frozenset[int], layout: frozenset[int]) -> tuple[int, str]:
        """How large the change is, and its words."""
        changes = [self._change(member, layout, alone=len(changed) == 1) for member in sorted(changed)]
        return sum(size for size, _ in changes), listed(text for _, text in changes)

    def _change(self, member: int, layout: frozenset[int], alone: bool) -> tuple[int, str]:
        if member == _TOTAL:
            total = fitting_total(self.position, solve=self._solve) if alone else None
            total = len(layout) if total is None else total
            return abs(total - (self.position.total or 0)), f"the total is {total}"
        position, name = self.position, self.position.geometry.name(member)
        if member not in position.clues:
            return 0, f"the flag at {name} is taken off" if member in position.flags else f"{name} is not a mine"
        clue = position.clue(member)
        values = clue.may_show(layout)
        if alone and isinstance(clue.shows, int):
            least, most = number_range(clue.reader, member)
            if clue.counts_mines:
                most = sum(other not in position.uncovered for other in clue.looks_at)
            others = [value for value in range(max(least, 0), min(most, 24) + 1) if value not in (clue.shows, *values)]
            values += [value for value in others if self._solve(_with_number(position, member, value)) is not None]
        if not values:
            return sum_of(clue.shows), f"the clue {clue.where} is left out"
        values.sort(key=lambda value: (sum_of(value), cell_text(value)))
        gap = min(abs(sum_of(value) - sum_of(clue.shows)) for value in values)
        return gap, f"{name} shows {listed(map(cell_text, values), 'or')}"

    def _members(self, conflict: Finding) -> list[int]:
        """What a repair may change: the total, the conflict's clues, and the given mines that they rely on."""
        position = self.position
        clues = [position.geometry.find_place(name) for name in conflict.squares]
        near = {other for clue in clues if clue in position.clues for other in position.clue(clue).looks_at}
        anywhere = conflict.uses_total or conflict.rules
        given = (Mark.MINE, Mark.FLAG) if position.trust_flags else (Mark.MINE,)
        mines = [square for square, cell in enumerate(position.cells) if cell in given and (anywhere or square in near)]
        uses_total = conflict.uses_total or (conflict.rules and position.total is not None)
        return list(dict.fromkeys([*([_TOTAL] if uses_total else []), *clues, *mines]))

    def _freed(self, changed: frozenset[int]) -> Position:
        clues = changed.intersection(self.position.clues)
        freed = self.position.without_clues(clues).showing(dict.fromkeys(changed - clues - {_TOTAL}, Mark.COVERED))
        return replace(freed, total=None if _TOTAL in changed else self.position.total)

    def _solve(self, position: Position) -> frozenset[int] | None:
        self.budget.spend(self.cost)
        return fitting_layout(position)


def _with_number(position: Position, place: int, number: int) -> Position:
    if place in position.posted:
        return replace(position, posted={**position.posted, place: number})
    return position.showing({place: number})
