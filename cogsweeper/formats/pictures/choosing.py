"""Choosing the game among the grids that a picture holds.

The tuned numbers here were set by trial on drawn and real screenshots.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from cogsweeper.errors import InputError
from cogsweeper.formats.pictures.bands import without_lines, without_margins
from cogsweeper.formats.pictures.blobs import rims_of
from cogsweeper.formats.pictures.labelling import Labelling, labelled
from cogsweeper.formats.pictures.locating import Placing, placings
from cogsweeper.formats.pictures.odd_lines import NEARLY_ALL, odd_lines
from cogsweeper.formats.pictures.pixels import SIDES, Lattice, Pixels, Pyramid
from cogsweeper.formats.pictures.surround import Surround
from cogsweeper.formats.pictures.texture import Texture, texture_of
from cogsweeper.formats.pictures.tiles import looks_of
from cogsweeper.formats.pictures.totals import usual_total
from cogsweeper.formats.pictures.unsure import NUMBERS, SURE
from cogsweeper.trace.reading import Side

_BOARDS_TRIED = 3
_NO_BOARD = (
    "no Minesweeper board was found in this picture: its skin may be unknown, or its squares slanted or under 12 "
    "pixels wide. Type or paste the board as text instead, a line for each row, as in 012F#: 0 is an empty square, "
    "F a flag and # a covered square"
)

_FAR_BETTER = 2.5 * SURE
"""By how much the score of a board must rise for a line to be added to it."""
_BROKEN_ON_A_SHORT_BOARD = 2
"""So many broken numbers along a side suggest that a line is missing there."""
_ROOM_FOR_A_LINE = 0.9
"""In squares."""

_COST_OF_BROKEN = 2
"""How many fitting numbers make up for one that its neighbours cannot satisfy."""
_FITTING_BY_CHANCE = 3
_FITTING_BEYOND_DOUBT = 8
"""How many fitting numbers any grid may show, and how many hardly any but a game does."""
_SQUARE_SHAPES = (0.85, 1.18)
"""The least and greatest width, as a share of the height, at which squares count as square."""
_SMALLEST_GAME_PITCH = 10
"""In pixels. A finer grid is likelier to be text."""
_GRAINS_TO_A_SQUARE = 2.5
"""More than 2, since a chequered board also repeats at twice its pitch."""
_UNPLAYED_SURE_SHARE = 0.9
_UNPLAYED_FEWEST_SQUARES = 20
_UNPLAYED_LEAST_STRENGTH = 0.05
"""What is asked of a grid that has too few numbers to prove itself a game."""


@dataclass(frozen=True)
class _Candidate:
    """A grid that has been read as if it were a game."""

    placing: Placing
    labelling: Labelling
    strength: float
    """How well the picture repeats at the grid's pitch."""
    texture: Texture
    is_first_there: bool
    """Whether no likelier grid is its rival for the same place."""

    @property
    def broken(self) -> int:
        """How many numbers their neighbours cannot satisfy."""
        return int(self.labelling.broken.sum())

    @property
    def evidence(self) -> int:
        """How many numbers are read surely and suit their neighbours, less a price for those that cannot."""
        labelling = self.labelling
        is_fitting = np.isin(labelling.labels, NUMBERS) & (labelling.margins >= SURE) & ~labelling.broken
        return int(is_fitting.sum()) - _COST_OF_BROKEN * self.broken

    @property
    def is_forced(self) -> bool:
        """Whether the numbers fit only because many were called something else, as a table's can be made to."""
        labelling = self.labelling
        overruled_digits = labelling.overruled & np.char.isdigit(labelling.seen)
        return bool(overruled_digits.sum() > np.isin(labelling.labels, NUMBERS).sum() / 2)

    @property
    def has_game_shape(self) -> bool:
        """Whether the squares are square, and as large as a game's."""
        lattice = self.placing.lattice
        is_square = _SQUARE_SHAPES[0] < lattice.across / lattice.down < _SQUARE_SHAPES[1]
        return is_square and lattice.across >= _SMALLEST_GAME_PITCH

    @property
    def is_like_text(self) -> bool:
        return self.texture == "print" or not self.has_game_shape

    @property
    def is_played(self) -> bool:
        """Whether the numbers prove the grid to be a game."""
        # A finer grid laid over a game's squares takes bits of their digits for numbers, and some of those fit.
        by_chance = _FITTING_BY_CHANCE if self.is_first_there else _FITTING_BEYOND_DOUBT
        return self.evidence > by_chance and not self.is_forced

    @property
    def is_begun(self) -> bool:
        """Whether the grid looks in every way like a game, as one must that has few numbers or none."""
        if not self.is_first_there or self.texture == "none":
            return False
        is_sure = self.labelling.margins >= SURE
        is_grid = self.has_game_shape and self.strength >= _UNPLAYED_LEAST_STRENGTH
        is_clear = is_sure.size >= _UNPLAYED_FEWEST_SQUARES and is_sure.mean() > _UNPLAYED_SURE_SHARE
        return bool(is_grid and is_clear and self.broken <= 1 and not self.is_forced)

    @property
    def is_untouched_level(self) -> bool:
        """Whether the grid is a standard level's blank tiles. In a flat skin, only the size shows a game."""
        lattice = self.placing.lattice
        is_level = usual_total(lattice.columns, lattice.rows) is not None and not self.placing.cut
        is_tiled = self.is_first_there and self.texture == "tiles" and self.has_game_shape
        return is_level and is_tiled and self.labelling.is_untouched

    @property
    def ends_the_search(self) -> bool:
        """Whether this is so plainly the game that no other grid need be read."""
        is_convincing = self.evidence >= _FITTING_BEYOND_DOUBT or self.is_begun
        return is_convincing and not self.broken and not self.is_like_text


def best_board(pixels: Pixels, is_classic: bool) -> tuple[Placing, Labelling]:
    """Where the game lies, and what its squares show. A picture that holds no game raises `InputError`.

    Other grids, such as tables and keypads, are told from a game by numbers that do not suit their neighbours.
    """
    pyramid = Pyramid(pixels)
    games = _games_in(pyramid, is_classic)
    if not games:
        raise InputError(_NO_BOARD)
    best = max(games, key=_merit)
    if best.is_like_text:
        # Text can hold a real position, as a solver's log does, but the game beside it is what the user means.
        drawn_elsewhere = [game for game in games if game.is_first_there and not game.is_like_text]
        best = max(drawn_elsewhere, key=_merit, default=best)
    placing = _without_needless_doubts(pyramid, best.placing)
    return _with_hidden_sides(pixels, placing, best.labelling, is_classic)


def labelling_of(pixels: Pixels, placing: Placing, is_classic: bool, hidden: Collection[Side] = ()) -> Labelling:
    """What each square of a placed board shows. Numbers may count mines past the picture, or past `hidden` sides."""
    open_sides = {*placing.cut, *placing.flush, *hidden}
    return labelled(looks_of(pixels, placing.lattice), [side in open_sides for side in SIDES], is_classic)


def _games_in(pyramid: Pyramid, is_classic: bool) -> list[_Candidate]:
    """Those of the picture's likeliest grids that may be games. The search ends at one that surely is."""
    tried: list[Lattice] = []
    games = []
    for found, repeat in islice(placings(pyramid), _BOARDS_TRIED):
        is_first_there = not any(_are_rivals(found.lattice, earlier) for earlier in tried)
        tried.append(found.lattice)
        placing, labelling = _with_needed_lines(pyramid, without_margins(pyramid, found), is_classic)
        placing, labelling = _without_odd_lines(pyramid, placing, labelling, is_classic)
        texture = texture_of(pyramid, placing.lattice)
        candidate = _Candidate(placing, labelling, repeat.strength, texture, is_first_there)
        if candidate.is_played or candidate.is_begun or candidate.is_untouched_level:
            games.append(candidate)
            if candidate.ends_the_search:
                break
    return games


def _merit(game: _Candidate) -> tuple[int, float]:
    """How likely a grid is to be the game's own, as a key to sort by.

    A grid of a slightly wrong pitch can fit as many numbers, but they drift across its squares and so look unalike. A
    finer grid can too, so larger squares break a tie.
    """
    labelling = game.labelling
    odd_numbers = labelling.outliers & np.isin(labelling.labels, NUMBERS)
    return game.evidence - int(odd_numbers.sum()), game.placing.lattice.across


def _are_rivals(lattice: Lattice, earlier: Lattice) -> bool:
    """Whether two grids lie in one place. A far finer one is only the grain of a close-up's squares."""
    is_grain = lattice.across > _GRAINS_TO_A_SQUARE * earlier.across
    return not is_grain and (lattice.holds(*earlier.middle) or earlier.holds(*lattice.middle))


def _with_needed_lines(pyramid: Pyramid, placing: Placing, is_classic: bool) -> tuple[Placing, Labelling]:
    """Where the numbers make far better sense with one more line of squares on a side, the board has that line."""
    pixels = pyramid.pixels
    labelling = labelling_of(pixels, placing, is_classic)
    for index, side in enumerate(SIDES):
        has_room = placing.lattice.room(pixels)[index] > _ROOM_FOR_A_LINE
        seems_short = rims_of(labelling.broken)[index].sum() >= _BROKEN_ON_A_SHORT_BOARD
        if side in placing.loose or (seems_short and has_room):
            lattice = placing.lattice.grown_at(side, 1)
            doubtful = tuple(each for each in SIDES if each == side or each in placing.doubtful)
            grown = replace(placing, lattice=lattice, surround=Surround(pyramid, lattice), doubtful=doubtful)
            relabelled = labelling_of(pixels, grown, is_classic)
            if relabelled.score > labelling.score + _FAR_BETTER:
                placing, labelling = grown, relabelled
    return placing, labelling


def _without_odd_lines(
    pyramid: Pyramid, placing: Placing, labelling: Labelling, is_classic: bool
) -> tuple[Placing, Labelling]:
    """The board less its outer lines that are a header, a margin or a cover, and what its squares then show."""
    trimmed = without_lines(pyramid, placing, odd_lines(labelling, is_classic))
    if trimmed is placing:
        return placing, labelling
    # A dropped line may have hidden real squares, and the numbers beside those must not be held against the grid.
    return _with_hidden_sides(pyramid.pixels, trimmed, labelling_of(pyramid.pixels, trimmed, is_classic), is_classic)


def _without_needless_doubts(pyramid: Pyramid, placing: Placing) -> Placing:
    """A side is settled when its last line looks like the board's other squares, and the frame runs along it."""
    doubtful = []
    for side in placing.doubtful:
        last_line = Surround(pyramid, placing.lattice.grown_at(side, -1)).outside[side]
        if last_line.squares < NEARLY_ALL or not placing.surround.is_framed(side):
            doubtful.append(side)
    return replace(placing, doubtful=tuple(doubtful))


def _with_hidden_sides(
    pixels: Pixels, placing: Placing, labelling: Labelling, is_classic: bool
) -> tuple[Placing, Labelling]:
    """Reads the squares again as if the board went on past sides that may hide some, and keeps the better reading."""
    closed = [side for side in SIDES if side not in placing.cut + placing.flush]
    troubled = _troubled_squares(labelling)
    hidden = [side for side in closed if troubled[side] or not placing.surround.is_framed(side)]
    if not hidden:
        return placing, labelling
    relabelled = labelling_of(pixels, placing, is_classic, hidden)
    if relabelled.score < labelling.score + SURE:
        return placing, labelling
    still_troubled = _troubled_squares(relabelled)
    overrun = tuple(side for side in hidden if still_troubled[side] < troubled[side])
    return replace(placing, overrun=overrun), relabelled


def _troubled_squares(labelling: Labelling) -> dict[Side, int]:
    """How many squares along each side break the rules, or had to be read against their looks to keep them."""
    rims = rims_of(labelling.broken | labelling.overruled)
    return {side: int(rim.sum()) for side, rim in zip(SIDES, rims, strict=True)}
