"""Finding named patterns on the board. A match only proposes; it counts once the real facts bear it out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from cogsweeper import limits
from cogsweeper.board.cells import Cell, parse_cell
from cogsweeper.board.geometry import Grid
from cogsweeper.board.shapes import SYMMETRIES, offsets_of
from cogsweeper.errors import OverBudgetError
from cogsweeper.facts.fact import Fact
from cogsweeper.proof.fewest_clues.trial_layouts import Trials
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.rulebook import patterns as symbols
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.shapes import Offset

_Sizes = tuple[tuple[int, int], tuple[int, int], int]
"""Of two clues: for each, how many squares it has alone and how many mines it needs; then how many they share."""
_PROOF_WORK = 2_000
"""For proving one square of a match."""
_MARKS = (symbols.SAFE, symbols.MINE, symbols.COVERED, symbols.KNOWN_MINE, symbols.ANYTHING)


@dataclass(frozen=True, eq=False)
class _Orientation:
    """One turn or mirror image of a pattern."""

    spec: PatternSpec
    clues: tuple[tuple[Offset, Cell, Cell], ...]
    """Each clue's place, what it shows, and what it needs once the pattern's known mines are subtracted."""
    marks: tuple[tuple[Offset, str], ...]


@dataclass(frozen=True)
class Match:
    """A place where a pattern fits the board: its clues' facts, what it would settle, and its covered squares."""

    spec: PatternSpec
    facts: list[Fact]
    settled: dict[int, bool]
    squares: set[int]
    rank: tuple[int, int, int]
    """Greater for the better name: more clues, then numbers that are just as drawn, then drawn mines."""


class _Catalogue:
    """The patterns in force, indexed for matching."""

    def __init__(self, rules: Rulebook) -> None:
        self._drawn = [_as_drawn(spec, rules) for spec in rules.patterns]
        self._by_need: dict[tuple[Cell, int | None], list[tuple[_Orientation, Offset]]] = {}
        self.clue_counts = {len(image.clues) for image in self._drawn}
        self.by_sizes: dict[_Sizes, str] = {}
        self.by_kind: dict[object, str] = {}
        """The names of the two-clue patterns that hold in any shape, by their sets' sizes and by their kind."""
        for image in self._drawn:
            if image.spec.any_shape and len(image.clues) == 2:
                self.by_sizes.setdefault(_drawn_sizes(image), image.spec.name)
                self.by_kind.setdefault(_kind(_drawn_sizes(image)), image.spec.name)

    def with_need(self, need: Cell, clue_count: int | None) -> list[tuple[_Orientation, Offset]]:
        """Each image that has a clue with this need, and that clue's place.

        With a `clue_count`, only the images of that many clues whose first clue has the need.
        """
        if (need, clue_count) not in self._by_need:
            self._by_need[need, clue_count] = list(self._images_with_need(need, clue_count))
        return self._by_need[need, clue_count]

    def _images_with_need(self, need: Cell, clue_count: int | None) -> Iterator[tuple[_Orientation, Offset]]:
        considered = slice(None) if clue_count is None else slice(1)
        for drawn in self._drawn:
            if clue_count not in (None, len(drawn.clues)):
                continue
            if all(clue_need != need for _, _, clue_need in drawn.clues[considered]):
                continue
            for image in _turns_of(drawn):
                for place, _, clue_need in image.clues[considered]:
                    if clue_need == need:
                        yield image, place


_catalogue = lru_cache(maxsize=16)(_Catalogue)


def _as_drawn(spec: PatternSpec, rules: Rulebook) -> _Orientation:
    """A pattern's clues and marks, the way up that its rule file draws it."""
    grid = spec.symbols
    clues = []
    for (x, y), symbol in grid.items():
        if symbols.is_clue(symbol):
            shown = need = parse_cell(symbol)
            if isinstance(need, int) and rules.clue.counts_mines:
                around = [grid.get((x + dx, y + dy)) for dx, dy in offsets_of(rules.clue.over, y)]
                need -= around.count(symbols.KNOWN_MINE)
            clues.append(((x, y), shown, need))
    marks = [(place, symbol) for place, symbol in grid.items() if symbol in _MARKS]
    # Recall starts from the first clue and looks only near certain squares, so the first is the nearest to one.
    proven = [place for place, symbol in marks if symbol in (symbols.SAFE, symbols.MINE)]
    clues.sort(key=lambda clue: min(_kings_distance(clue[0], place) for place in proven))
    return _Orientation(spec, tuple(clues), tuple(marks))


@lru_cache(maxsize=512)
def _turns_of(drawn: _Orientation) -> list[_Orientation]:
    """The different images that turning and mirroring make of a pattern."""
    places = [place for place, _, _ in drawn.clues] + [place for place, _ in drawn.marks]
    images = {}
    for turn in SYMMETRIES:
        turned = [turn(x, y) for x, y in places]
        left = min(x for x, _ in turned)
        top = min(y for _, y in turned)
        moved = {place: (x - left, y - top) for place, (x, y) in zip(places, turned, strict=True)}
        clues = tuple([(moved[place], shown, need) for place, shown, need in drawn.clues])
        marks = tuple([(moved[place], symbol) for place, symbol in drawn.marks])
        images[frozenset(clues), frozenset(marks)] = _Orientation(drawn.spec, clues, marks)
    return list(images.values())


def _kings_distance(first: Offset, second: Offset) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def _sizes(first: frozenset[object], first_need: int, second: frozenset[object], second_need: int) -> _Sizes:
    """The sizes and needs of two overlapping sets, in a form that does not depend on which comes first."""
    low, high = sorted([(len(first - second), first_need), (len(second - first), second_need)])
    return low, high, len(first & second)


def _kind(sizes: _Sizes) -> object:
    """A key that is equal for the two-clue patterns which players call by one name.

    To a player it is all the same whether the larger clue has two squares of its own or five.
    """
    low, (left_over, need), shared = sizes
    _, low_need = low
    return low, left_over > 1, need == low_need, shared


def _drawn_sizes(image: _Orientation) -> _Sizes:
    """The sizes and needs of the two sets in a pattern of two clues."""
    covered = [place for place, symbol in image.marks if symbol in (symbols.SAFE, symbols.MINE, symbols.COVERED)]
    first, second = (
        frozenset(each for each in covered if _kings_distance(each, place) == 1) for place, _, _ in image.clues
    )
    first_need, second_need = (need if isinstance(need, int) else -1 for _, _, need in image.clues)
    return _sizes(first, first_need, second, second_need)


class Matcher:
    """Finds where the patterns in force fit the board, given what is known so far."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.catalogue = _catalogue(knowledge.position.rules)
        self._subtracts = knowledge.position.rules.clue.counts_mines

    def best_for(self, inference: Inference) -> Match | None:
        """The largest pattern of which this inference is a step."""
        clues = [fact for fact in inference.facts if fact.origin.clue is not None]
        if not clues:
            return None
        matches = [
            match
            for match in self._through(clues[0])
            if set(clues) <= set(match.facts)
            and (match.spec.mines_left is not None) == inference.uses_total
            and match.settled.keys() & inference.settled.keys()
        ]
        matches.sort(key=lambda match: match.rank, reverse=True)
        return next(filter(self.is_borne_out, matches), None)

    def name_by_sizes(self, inference: Inference) -> str | None:
        """The name of the two-clue pattern, of any shape, whose sets are sized like this inference's; or None."""
        sets = [self.knowledge.mine_set(fact) for fact in inference.facts if fact.origin.clue is not None]
        if inference.uses_total or len(inference.facts) != 2 or len(sets) != 2:
            return None
        first, second = sets
        if not (first and second):
            return None
        sizes = _sizes(first, first.need, second, second.need)
        return self.catalogue.by_sizes.get(sizes) or self.catalogue.by_kind.get(_kind(sizes))

    def starting_at(self, fact: Fact, clue_count: int) -> Iterator[Match]:
        """The matches with so many clues whose first clue is this fact's."""
        if fact.origin.clue is not None and clue_count in self.catalogue.clue_counts:
            yield from self._through(fact, clue_count)

    def support(self, match: Match) -> list[Fact]:
        """The match's clues, and the rules' facts on its squares."""
        rules = [fact for fact in self.knowledge.overlapping(match.squares) if fact.origin.rule]
        return match.facts + [fact for fact in rules if fact.open_squares(self.knowledge.known)]

    def is_borne_out(self, match: Match) -> bool:
        """Whether the facts on the board really prove every square that a match would settle."""
        facts = self.support(match)
        with_total = match.spec.mines_left is not None
        return all(self.proves(facts, square, mine, with_total) for square, mine in match.settled.items())

    def proves(self, facts: list[Fact], square: int, mine: bool, with_total: bool = False) -> bool:
        """Whether these facts prove that `square` is a mine, or is safe. False if a short search cannot tell."""
        known = self.knowledge.known
        trials = Trials(self.knowledge, (each for fact in facts for each in fact.scope if known.get(each)))
        try:
            return not trials.can_escape(facts, {square: not mine}, with_total, limits.Budget(_PROOF_WORK))
        except OverBudgetError:
            return False

    def _need(self, fact: Fact) -> Cell:
        """What a clue stands for in a pattern: the mines that it still needs if it counts mines, else what it shows."""
        assert fact.origin.clue is not None
        given = self.knowledge.mine_set(fact) if self._subtracts else None
        return given.need if given else self.knowledge.position.cells[fact.origin.clue]

    def _through(self, fact: Fact, clue_count: int | None = None) -> Iterator[Match]:
        """Each way to lay a pattern on the board with one of its clues on this fact's number."""
        position = self.knowledge.position
        grid = position.geometry
        if not isinstance(grid, Grid) or grid.outlines or fact.origin.clue not in position.numbers:
            return
        assert fact.origin.clue is not None
        x, y = grid.xy(fact.origin.clue)
        need_at = cache(partial(self._need_at, grid))
        for image, (dx, dy) in self.catalogue.with_need(self._need(fact), clue_count):
            left, top = x - dx, y - dy
            for (column, row), _, need in image.clues:
                if need_at(left + column, top + row) != need:
                    break
            else:
                if match := self._fit(grid, image, left, top):
                    yield match

    def _need_at(self, grid: Grid, x: int, y: int) -> Cell | None:
        """What the uncovered number there still needs; None if there is no such number."""
        square = grid.at(x, y)
        if square is None or square not in self.knowledge.by_clue or square in self.knowledge.position.posted:
            return None
        return self._need(self.knowledge.by_clue[square])

    def _fit(self, grid: Grid, image: _Orientation, left: int, top: int) -> Match | None:
        """The match of an image whose clues all need what the board's do, if its other squares fit as well."""
        knowledge = self.knowledge
        if image.spec.mines_left not in (None, knowledge.mines_left):
            return None
        facts = []
        is_literal = True
        for (x, y), shown, _ in image.clues:
            square = grid.at(left + x, top + y)
            assert square is not None
            facts.append(knowledge.by_clue[square])
            is_literal = is_literal and knowledge.position.cells[square] == shown
        settled = {}
        covered = set()
        has_mines = False
        for (x, y), symbol in image.marks:
            square = grid.at(left + x, top + y)
            if symbol == symbols.KNOWN_MINE:
                has_mines = True
                if square is None or not knowledge.known.get(square):
                    is_literal = False
            elif square is not None and square in knowledge.unknown:
                covered.add(square)
                if symbol in (symbols.SAFE, symbols.MINE) and square < grid.size:
                    settled[square] = symbol == symbols.MINE
            # Players still call it 1-2-1 when a wall takes the place of its outer safe squares.
            elif symbol != symbols.ANYTHING and not (symbol == symbols.SAFE and len(facts) > 2):
                return None
        scopes = [fact.open_squares(knowledge.known) for fact in facts]
        if not settled or not all(scope and covered.issuperset(scope) for scope in scopes):
            return None
        return Match(image.spec, facts, settled, covered, (len(facts), is_literal, has_mines))
