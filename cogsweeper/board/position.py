"""A position: everything that the player can see, and nothing else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from cogsweeper.board.cells import HIDDEN, Cell, Mark, Number, cell_text, kind_of, parse_square
from cogsweeper.board.doubts import TOTAL, doubt_named
from cogsweeper.board.geometry import SIDES, CroppedGrid, Geometry, Grid, Region, SquareName, make_grid
from cogsweeper.board.place_words import squares_in_words
from cogsweeper.board.squares import Clue, SquareTable
from cogsweeper.board.squares import Square as Square
from cogsweeper.display import Displayable
from cogsweeper.errors import InputError
from cogsweeper.rulebook.language import LanguageName
from cogsweeper.rulebook.rulebook import CLASSIC, Rulebook
from cogsweeper.rulebook.wording import Wording

if TYPE_CHECKING:
    from cogsweeper.formats.pictures.screenshot import Screenshot

_NOT_UNCOVERED = HIDDEN | {Mark.MINE, Mark.HOLE}


@dataclass(frozen=True)
class Position(Displayable):
    """All that the player sees. `position[square]` gives one `Square`."""

    geometry: Geometry
    cells: tuple[Cell, ...]
    """What each square shows, by index."""
    total: int | None = None
    """All the mines on the board, flagged and shown ones included."""
    rules: Rulebook = field(default=CLASSIC, repr=False)
    trust_flags: bool = False
    density: float | None = None
    """Each square's prior chance of a mine, for odds when the total is unknown."""
    posted: Mapping[int, Number] = field(default_factory=dict, hash=False)
    """By place, the clues that do not come of uncovering a square: on regions, covered squares and mines."""
    doubts: tuple[str, ...] = ()
    """The squares that may have been misread, the least sure first; the sides at which the board may go on; and
    `total`, if that is unconfirmed."""
    screenshot: "Screenshot | None" = field(default=None, compare=False, repr=False)
    """The picture that it was read from, if any."""

    def __post_init__(self) -> None:
        if self.total is not None and self.total < 0:
            raise InputError(f"the total of mines cannot be {self.total}")
        if self.density is not None and not 0 < self.density < 1:
            raise InputError(f"the density must lie between 0 and 1, as in 0.2, but it is {self.density}")

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Cell]], total: int | None = None, rules: Rulebook = CLASSIC
    ) -> "Position":
        """The position on a grid with these rows of cells. Raises InputError unless all are of one length."""
        if not rows:
            raise InputError("the board is empty")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InputError(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}")
        cells = tuple(cell for row in rows for cell in row)
        holes = (index for index, cell in enumerate(cells) if cell is Mark.HOLE)
        return cls(make_grid(len(rows[0]), len(rows), rules, holes), cells, total, rules)._as_rules_read_it()

    @classmethod
    def from_lines(cls, lines: Iterable[str], total: int | None = None, rules: Rulebook = CLASSIC) -> "Position":
        """From clean rows of our own board text. Files that people wrote go through `formats`."""
        kept = [line for line in lines if line.strip()]
        spaced = any(" " in line for line in kept)
        rows = [list(map(parse_square, line.split() if spaced else line)) for line in kept]
        position = cls.from_rows([[cell for cell, _ in row] for row in rows], total, rules)
        clues_on_marks = (number for row in rows for _, number in row)
        posted = {square: number for square, number in enumerate(clues_on_marks) if number is not None}
        return replace(position, posted={**position.posted, **posted}) if posted else position

    @classmethod
    def untouched(cls, geometry: Geometry, total: int | None, rules: Rulebook = CLASSIC) -> "Position":
        """The position before the first probe, with every square covered."""
        cells: list[Cell] = [Mark.HOLE] * geometry.size
        for square in geometry.squares:
            cells[square] = Mark.COVERED
        return cls(geometry, tuple(cells), total, rules)

    def tokens(self) -> list[str]:
        """Each square as board text writes it."""
        tokens = list(map(cell_text, self.cells))
        for place, number in self.posted.items():
            if place < len(tokens):
                tokens[place] = self._mark_before_clue(place) + cell_text(number)
        return tokens

    def _mark_before_clue(self, square: int) -> str:
        """What board text writes before a clue on a covered square or a mine: nothing, if the rules imply the mark."""
        cell = self.cells[square]
        if self.rules.clue.covered and cell is Mark.COVERED:
            return ""
        return cell_text(Mark.COVERED if cell is Mark.QUESTION else cell)

    def lines(self) -> list[str]:
        """The rows as board text, spaced only if a clue needs it."""
        width = self.geometry.grid("board text").width
        tokens = self.tokens()
        gap = " " if len("".join(tokens)) > len(tokens) else ""
        ending = gap if width == 1 else ""  # A row of one square needs a space to show that it is not several.
        return [gap.join(tokens[start : start + width]) + ending for start in range(0, len(tokens), width)]

    def showing(self, changes: Mapping[int, Cell]) -> "Position":
        """The same position with these squares changed, and so no longer in doubt."""
        cells = list(self.cells)
        for square, cell in changes.items():
            cells[square] = cell
        changed = replace(self, cells=tuple(cells))
        return changed.confirming(*self.geometry.names(changes)) if self.doubts else changed

    def doubting(self, *doubts: str) -> "Position":
        """With these squares, sides or `total` in doubt as well. What is unknown already needs no doubt."""
        unknown = {*self.cropped_sides, TOTAL} if self.total is None else set(self.cropped_sides)
        names = dict.fromkeys([*self.doubts, *(doubt_named(self, doubt) for doubt in doubts)])
        return replace(self, doubts=tuple(name for name in names if name not in unknown))

    def confirming(self, *doubts: str) -> "Position":
        """With these squares, sides or `total` taken as they were read. `all` stands for every doubt."""
        if "all" in map(str.lower, doubts):
            return replace(self, doubts=())
        confirmed = {doubt_named(self, doubt) for doubt in doubts}
        return replace(self, doubts=tuple(doubt for doubt in self.doubts if doubt not in confirmed))

    def with_clue(self, where: SquareName | Region, number: Number) -> "Position":
        """With one more clue: on a square as it is, on a line such as `row 3`, or on a region."""
        return self.with_clues([(where, number)])

    def with_clues(self, clues: Sequence[tuple[SquareName | Region, Number]]) -> "Position":
        """The same position with more clues, each placed as by `with_clue` but far sooner than one by one.

        Raises InputError if a place would have two.
        """
        geometry = self.geometry
        posted = dict(self.posted)
        regions = [where if isinstance(where, Region) else geometry.line(where) for where, _ in clues]
        if any(regions):
            geometry = geometry.with_regions(list(filter(None, regions)))
        for where, number in clues:
            place = geometry.find_place(where.name if isinstance(where, Region) else where)
            if place in posted or place in self.numbers:
                raise InputError(f"{geometry.name(place)} has two clues")
            posted[place] = number
        return replace(self, geometry=geometry, posted=posted) if clues else self

    def without_clues(self, places: Iterable[int]) -> "Position":
        """The same position without the clues at these places. Uncovered squares stay so, but are blank."""
        gone = set(places)
        posted = {place: number for place, number in self.posted.items() if place not in gone}
        return replace(self.showing(dict.fromkeys(gone & self.numbers.keys(), Mark.BLANK)), posted=posted)

    def in_language(self, language: LanguageName | None) -> "Position":
        """The same position, with answers about it worded in another language. None leaves it as it is."""
        rules = self.rules.in_language(language)
        return self if rules is self.rules else replace(self, rules=rules)

    @property
    def wording(self) -> Wording:
        return self.rules.wording

    def in_words(self, squares: Iterable[int], joiner: str = "and") -> str:
        """`A1, B1 and C1`, in reading order and in the position's language."""
        return self.wording.listed(squares_in_words(self.geometry, squares, self.wording), joiner)

    def under(self, rules: Rulebook) -> "Position":
        """The same squares, read by other rules."""
        geometry = self.geometry
        if isinstance(geometry, Grid):
            geometry = make_grid(geometry.width, geometry.height, rules, geometry.holes).with_regions(geometry.regions)
        moved = replace(self, geometry=geometry, rules=rules)._as_rules_read_it()
        return moved.cropped(self.cropped_sides) if self.is_cropped else moved

    def _as_rules_read_it(self) -> "Position":
        """The same position with its numbers in the form that its rules give them.

        A number whose kind leaves its square covered is moved to `posted`, and a list that has no order is sorted.
        Raises InputError if there is a square where the rules' board has none.
        """
        rules = self.rules
        if rules.board.is_tiled and isinstance(self.geometry, Grid):
            if filled_holes := [hole for hole in self.geometry.holes if self.cells[hole] is not Mark.HOLE]:
                raise InputError(
                    f"the rules' board has no square {self.geometry.name(min(filled_holes))}; write ~ there"
                )
        if not (rules.clue.covered or rules.clue.is_unordered or rules.clue.symbols or rules.kinds):
            return self
        kinds = {"", *rules.kinds}
        clues = [Clue(self, square, number) for square, number in self.numbers.items() if kind_of(number) in kinds]
        staying = {clue.place: clue.shows for clue in clues if clue.kind.covered}
        ordered = {clue.place: clue.reader.in_order(clue.shows) for clue in clues}
        return replace(self.showing(ordered | dict.fromkeys(staying, Mark.COVERED)), posted={**self.posted, **staying})

    def cropped(self, sides: Iterable[str] = SIDES) -> "Position":
        """The same squares as a piece of a larger board, cut on these sides. Its total says nothing about them."""
        grid = self.geometry.grid("cropping")
        if cause := self.why_not_cropped():
            raise InputError(cause)
        piece = CroppedGrid(grid.width, grid.height, grid.holes, grid.over, sides)
        return replace(self, geometry=piece, total=None).confirming(TOTAL, *piece.sides)

    def why_not_cropped(self) -> str | None:
        """What stops this from being read as a piece of a larger board, if anything does."""
        grid = self.geometry.grid("cropping")
        rules = self.rules
        kinds = [rules.clue, *rules.kinds.values()]
        sees_far = any(kind.read == "sight" or kind.transposed or kind.has_expressions for kind in kinds)
        if rules.rules or grid.wrap or rules.board.is_tiled or sees_far or rules.kinds:
            return f"a cropped board cannot be read under {', '.join(rules.names)}"
        if grid.regions:
            return "a cropped board cannot have clues in its margin or on regions"
        return None

    def is_shaded(self, square: int) -> bool:
        """Whether a board draws this square shaded. It does so with the odd ones, if the rules speak of them."""
        geometry = self.geometry
        return self.rules.is_chequered and isinstance(geometry, Grid) and geometry.is_odd(square)

    @property
    def is_cropped(self) -> bool:
        return isinstance(self.geometry, CroppedGrid)

    @property
    def cropped_sides(self) -> tuple[str, ...]:
        return self.geometry.sides if isinstance(self.geometry, CroppedGrid) else ()

    @property
    def is_plain(self) -> bool:
        """Whether all that it shows are uncovered squares that count their neighbours, on a whole board."""
        return self.rules.is_plain and not self.posted and not self.is_cropped

    @property
    def mined_squares(self) -> int | None:
        """How many squares hold mines. The total does not tell that where a square may hold several."""
        return None if self.rules.has_extra_mines else self.total

    @property
    def options(self) -> Collection[int]:
        """The values that the rules' unknowns may have, by index. The solver takes each as a covered square."""
        return self.geometry.unknowns.options.keys() if self.geometry.unknowns else ()

    @cached_property
    def absent_options(self) -> frozenset[int]:
        """The options that are seen to be false: a second mine on an uncovered square, say, or a liar on a mine."""
        absent: set[int] = set()
        for unknown in self.geometry.unknowns or ():
            if unknown.needs_mine is not None:
                unfit_squares = self.uncovered if unknown.needs_mine else self.shown_mines
                if unknown.square in unfit_squares:
                    absent.update(unknown.options)
        return frozenset(absent)

    @cached_property
    def covered(self) -> list[int]:
        """The covered squares, flagged ones included."""
        return [square for square, cell in enumerate(self.cells) if cell in HIDDEN]

    @cached_property
    def uncovered(self) -> frozenset[int]:
        """The squares that are seen to be safe."""
        return frozenset([square for square, cell in enumerate(self.cells) if cell not in _NOT_UNCOVERED])

    @cached_property
    def flags(self) -> list[int]:
        return [square for square in self.covered if self.cells[square] is Mark.FLAG]

    @cached_property
    def shown_mines(self) -> list[int]:
        """The squares that the game has shown to be mines."""
        if Mark.MINE not in self.cells:
            return []
        return [square for square, cell in enumerate(self.cells) if cell is Mark.MINE]

    @cached_property
    def given_mines(self) -> frozenset[int]:
        """The mines that the game has shown, and the flags if they are trusted."""
        return frozenset(self.shown_mines + self.flags if self.trust_flags else self.shown_mines)

    @cached_property
    def in_question(self) -> frozenset[int]:
        """The squares that may go either way, those just beyond a cropped board included."""
        geometry = self.geometry
        beyond = len(geometry.margin) if isinstance(geometry, CroppedGrid) else 0
        return frozenset(self.covered).union(range(geometry.size, geometry.size + beyond)) - self.given_mines

    @cached_property
    def numbers(self) -> dict[int, Number]:
        """What the uncovered squares show."""
        return {square: cell for square, cell in enumerate(self.cells) if not isinstance(cell, Mark)}

    @cached_property
    def clues(self) -> dict[int, Number]:
        """What every clue shows, by place."""
        return dict(sorted({**self.posted, **self.numbers}.items())) if self.posted else self.numbers

    def clue(self, place: int | SquareName) -> Clue:
        """The clue at a place, which is given by index or by name. Raises InputError if there is none."""
        place = place if isinstance(place, int) else self.geometry.find_place(place)
        if place not in self.clues:
            raise InputError(f"{self.geometry.name(place)} shows no number")
        if place not in self._clue_table:
            self._clue_table[place] = Clue(self, int(place), self.clues[place])
        return self._clue_table[place]

    def __getitem__(self, name: SquareName) -> Square:
        return self.square(self.geometry.find(name))

    def square(self, index: int) -> Square:
        return self._square_table[index]

    def squares_at(self, indices: Iterable[int]) -> frozenset[Square]:
        return frozenset(map(self._square_table.__getitem__, indices))

    @property
    def squares(self) -> list[Square]:
        return list(map(self.square, self.geometry.squares))

    @cached_property
    def _square_table(self) -> SquareTable:
        return SquareTable(self)

    @cached_property
    def _clue_table(self) -> dict[int, Clue]:
        return {}
