"""The fewest changes that make an impossible position possible.

A repair must change something in every conflict, so this is a search for a smallest hitting set: it takes a conflict
that no change has touched yet, and tries changing each of its members.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.cells import Labelled, Mark, Number, cell_text, kind_of, sum_of
from cogsweeper.board.geometry.unknowns import mines_among
from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.reading import ClueReader
from cogsweeper.board.squares import Clue
from cogsweeper.errors import OverBudgetError
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.report import Finding

Mines = frozenset[int]
Changes = frozenset[int]
"""What a repair changes: the places of clues, the squares of mines that were given, and perhaps `_TOTAL`."""
Solver = Callable[[Position], Mines | None]
ConflictFinder = Callable[[Position], Finding | None]

_TOTAL = -1  # Stands for the total of mines among the places that a repair changes.
_NEARBY_TOTALS = 3  # Totals this close to the claimed one are each tried, before any bisection.
_MOST_COMPOUND_REPAIRS = 3  # Repairs of several changes are many and alike, so only a few are sought.
_LARGEST_NUMBER_TRIED = 24  # That of a 5 by 5 neighbourhood.

# Work is counted in squares, over all the boards that are solved.
_WORK = 300_000
_LEAST_COST_OF_A_BOARD = 200
_VARIANT_COST_FACTOR = 10
_BOARDS_ALWAYS_ALLOWED = 4
_BOARDS_TO_FIND_A_CONFLICT = 10
_COST_OF_A_BRANCH = 10


class _Repair(NamedTuple):
    size: int
    """By how much it changes the numbers, in all."""
    text: str


def number_range(reader: ClueReader, square: int) -> tuple[int, int]:
    """A lower and an upper bound on the number that a clue on this square can show, whatever the layout."""
    spec = reader.spec
    if reader.counts_mines:
        return 0, len(reader.looks_at(square))
    is_off_the_board = square >= reader.geometry.size
    if spec.value or spec.fits or is_off_the_board:
        return -limits.CLUE_VALUE, limits.CLUE_VALUE
    least, most = _true_value_range(reader, square)
    if spec.read == "sum" and reader.geometry.unknowns:
        mines_a_square = 1 + len(reader.geometry.unknowns.extra_mines_at(square))
        least *= mines_a_square
        most *= mines_a_square
    return least + min(spec.off_by), most + max(spec.off_by)


def _true_value_range(reader: ClueReader, square: int) -> tuple[int, int]:
    """Bounds on the value of a variant's clue on this square, before any lie is added to it."""
    spec = reader.spec
    if spec.read == "sight":
        in_sight = {other for ray in reader.rays(square) for other in ray}
        return 1, 1 + len(in_sight)  # Such a clue counts its own square too.
    if spec.read != "sum":
        return 0, sum(other is not None for other in reader.ring(square))
    if not spec.is_weighted:
        return 0, len(reader.looks_at(square))
    weights = [reader.weight(other, square) for other in reader.looks_at(square)]
    least = sum(weight for weight in weights if weight < 0)
    most = sum(weight for weight in weights if weight > 0)
    if spec.unsigned:
        return 0, max(most, -least)
    return least, most


def fitting_total(position: Position, signs: tuple[int, ...] = (-1, 1), solve: Solver = fitting_layout) -> int | None:
    """A total of mines with which a layout fits, close to the position's own total. None if none is found.

    `signs` says where to look: below the position's total (-1), above it (1), or both.
    """
    claimed = position.total
    if claimed is None:
        return None
    any_layout = solve(replace(position, total=None))
    if any_layout is None:
        return None

    def fits(total: int) -> bool:
        return total >= 0 and solve(replace(position, total=total)) is not None

    for distance in range(1, _NEARBY_TOTALS + 1):
        for sign in signs:
            if fits(claimed + sign * distance):
                return claimed + sign * distance

    # Bisect between a total that is known to fit and the claimed one.
    fitting, failing = mines_among(any_layout), claimed
    if not any((fitting - claimed) * sign > 0 for sign in signs):
        return None
    while abs(fitting - failing) > 1:
        middle = (fitting + failing) // 2
        if fits(middle):
            fitting = middle
        else:
            failing = middle
    return fitting


def smallest_repairs(position: Position, conflict: Finding, find_conflict: ConflictFinder) -> list[str]:
    """The ways to make an impossible position possible with the fewest changes, in words, the slightest first.

    `conflict` is one that the position is known to have. If the work runs out, these are the repairs found so far.
    """
    search = _RepairSearch(position, conflict, find_conflict)
    repairs: list[_Repair] = []
    with suppress(OverBudgetError):
        for count in range(1, limits.REPAIR_CHANGES + 1):
            wanted = None if count == 1 else _MOST_COMPOUND_REPAIRS
            for changes, layout in islice(search.completions(frozenset(), count), wanted):
                repairs.append(search.described(changes, layout))
            if repairs:
                break
    repairs.sort(key=lambda repair: repair.size)
    return [repair.text for repair in repairs]


class _RepairSearch:
    """Finds and words the repairs of one position. Each method raises OverBudgetError once the work is spent."""

    def __init__(self, position: Position, conflict: Finding, find_conflict: ConflictFinder) -> None:
        self._position = position
        self._words = position.wording
        self._find_conflict = find_conflict
        self._cost_of_a_board = max(position.geometry.size, _LEAST_COST_OF_A_BOARD)
        if position.rules.rules:
            self._cost_of_a_board *= _VARIANT_COST_FACTOR
        self._budget = limits.Budget(max(_WORK, _BOARDS_ALWAYS_ALLOWED * self._cost_of_a_board))
        self._conflicts = [self._members_of(conflict)]
        self._tried: set[tuple[Changes, int]] = set()

    def completions(self, changes: Changes, more: int) -> Iterator[tuple[Changes, Mines]]:
        """Each way to add `more` changes to these so that a layout fits, together with such a layout."""
        if (changes, more) in self._tried:
            return
        self._tried.add((changes, more))
        self._budget.spend(_COST_OF_A_BRANCH)
        untouched = next((members for members in self._conflicts if changes.isdisjoint(members)), None)
        if more == 0:
            layout = self._solve(self._without(changes)) if untouched is None else None
            if layout is not None:
                yield changes, layout
            return
        if untouched is None:
            untouched = self._new_conflict_despite(changes)
        for member in untouched:
            yield from self.completions(changes | {member}, more - 1)

    def described(self, changes: Changes, layout: Mines) -> _Repair:
        """The size and the words of the repair that changes these places so as to agree with this layout."""
        is_only_change = len(changes) == 1
        parts = [self._described_change(place, layout, is_only_change) for place in sorted(changes)]
        return _Repair(sum(part.size for part in parts), self._words.listed(part.text for part in parts))

    def _new_conflict_despite(self, changes: Changes) -> list[int]:
        """Find and remember the members of a conflict that remains after these changes. Empty if none does."""
        self._budget.spend(_BOARDS_TO_FIND_A_CONFLICT * self._cost_of_a_board)
        conflict = self._find_conflict(self._without(changes))
        members = self._members_of(conflict) if conflict else []
        if members:
            self._conflicts.append(members)
        return members

    def _described_change(self, place: int, layout: Mines, is_only_change: bool) -> _Repair:
        """How the total, a clue or a given mine must change to agree with this layout: by how much, and in words."""
        position, words = self._position, self._words
        if place == _TOTAL:
            nearest_total = fitting_total(position, solve=self._solve) if is_only_change else None
            total = mines_among(layout) if nearest_total is None else nearest_total
            return _Repair(abs(total - (position.total or 0)), words.say("repair.total", total=total))
        if place in position.clues:
            return self._described_clue_change(position.clue(place), layout, is_only_change)
        key = "repair.flag_off" if place in position.flags else "repair.not_a_mine"
        return _Repair(0, words.say(key, square=position.geometry.name(place)))

    def _described_clue_change(self, clue: Clue, layout: Mines, is_only_change: bool) -> _Repair:
        """What a clue must show to agree with this layout. For a repair's only change, every number that would do."""
        words = self._words
        name = place_in_words(clue.name, words)
        values = clue.may_show(layout)
        if is_only_change and isinstance(clue.shows, int):
            values += self._other_fitting_numbers(clue, values)
        elif is_only_change and clue.kind.symbols and not clue.kind.shows_lists:
            symbols = (Labelled(kind_of(clue.shows), (), symbol) for symbol in clue.kind.symbols)
            values = [each for each in symbols if each in values or self._fits_showing(clue, each)]
        if not values:
            key = "repair.no_clue_at" if clue.on_square else "repair.no_clue_for"
            return _Repair(sum_of(clue.shows), words.say(key, place=name))
        values.sort(key=lambda value: (sum_of(value), cell_text(value)))
        size = min(abs(sum_of(value) - sum_of(clue.shows)) for value in values)
        return _Repair(size, words.say("repair.shows", place=name, values=words.listed(map(cell_text, values), "or")))

    def _other_fitting_numbers(self, clue: Clue, known: list[Number]) -> list[int]:
        """The numbers, besides the `known` ones, that would make the position possible if this clue showed them."""
        position = self._position
        least, most = number_range(clue.reader, clue.place)
        if clue.counts_mines:
            most = sum(other not in position.uncovered for other in clue.looks_at)
        in_range = range(max(least, 0), min(most, _LARGEST_NUMBER_TRIED) + 1)
        untried = [number for number in in_range if number != clue.shows and number not in known]
        return [number for number in untried if self._fits_showing(clue, number)]

    def _fits_showing(self, clue: Clue, number: Number) -> bool:
        """Whether the position would be possible if this clue showed `number`."""
        return self._solve(_with_number(self._position, clue.place, number)) is not None

    def _members_of(self, conflict: Finding) -> list[int]:
        """What a repair may change to end a conflict: the total, its clues, and the given mines that it relies on."""
        position = self._position
        clues = [position.geometry.find_place(name) for name in conflict.squares]

        mine_marks = (Mark.MINE, Mark.FLAG) if position.trust_flags else (Mark.MINE,)
        mines = [square for square, cell in enumerate(position.cells) if cell in mine_marks]
        is_about_whole_board = conflict.uses_total or conflict.rules
        if not is_about_whole_board:
            counted = {other for clue in clues if clue in position.clues for other in position.clue(clue).looks_at}
            mines = [square for square in mines if square in counted]

        members = clues + mines
        if conflict.uses_total or (conflict.rules and position.total is not None):
            members.insert(0, _TOTAL)
        return list(dict.fromkeys(members))

    def _without(self, changes: Changes) -> Position:
        """The position without what these changes name: clues are dropped, given mines covered, the total unknown."""
        clues = changes.intersection(self._position.clues)
        mines = changes - clues - {_TOTAL}
        position = self._position.without_clues(clues).showing(dict.fromkeys(mines, Mark.COVERED))
        return replace(position, total=None if _TOTAL in changes else self._position.total)

    def _solve(self, position: Position) -> Mines | None:
        """A layout that fits, or None if there is none. The search is charged to the budget."""
        self._budget.spend(self._cost_of_a_board)
        return fitting_layout(position)


def _with_number(position: Position, place: int, number: Number) -> Position:
    """The position with the clue at this place changed to `number`, whether it is on an uncovered square or not."""
    if place in position.posted:
        return replace(position, posted={**position.posted, place: number})
    return position.showing({place: number})
