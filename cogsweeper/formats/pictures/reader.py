"""A screenshot to a position, with notes on all that was assumed."""

from dataclasses import replace
from itertools import islice

import numpy as np

from cogsweeper.agent.screenshot_doubts import is_skin_unknown
from cogsweeper.board.names import square_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import InputError, option
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.counter import numbers_round
from cogsweeper.formats.pictures.decoding import decoded
from cogsweeper.formats.pictures.labelling import Labelling, labelled
from cogsweeper.formats.pictures.locating import SIDES, Placing, placed_by_hand, placings
from cogsweeper.formats.pictures.pixels import Lattice, Pixels
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.formats.pictures.suspects import is_impossible, suspects_in
from cogsweeper.formats.pictures.tiles import looks_of
from cogsweeper.formats.pictures.totals import Total, total_of, usual_total
from cogsweeper.trace.reading import PictureReading, Side

_SURE = 3.5
"""The log odds by which a label must beat every other."""
_BOARDS_TRIED = 3
_NUMBERS = [*"12345678"]
_NO_BOARD = (
    "no Minesweeper board was found in this picture: its skin may be unknown, or its squares slanted or under 12 "
    "pixels wide. Type or paste the board as text instead, a line for each row, as in 012F#: 0 is an empty square, "
    "F a flag and # a covered square"
)


def read_picture(data: bytes, options: ReadOptions) -> Reading:
    pixels, notes = decoded(data)
    reading = read_pixels(pixels, options)
    reading.notes[:0] = notes
    return reading


def read_pixels(pixels: Pixels, options: ReadOptions, lattice: Lattice | None = None) -> Reading:
    """With a `lattice`, the board is taken to lie there."""
    rules = options.rulebook()
    is_classic = not rules.variants
    if lattice:
        placing = placed_by_hand(pixels, lattice)
        labelling = _labelling(pixels, placing, is_classic)
    else:
        placing, labelling = _best_board(pixels, is_classic)
    lattice, rows = placing.lattice, ["".join(row) for row in labelling.labels]
    whole = Position.from_lines(rows, None, rules)
    total = _total(pixels, placing, labelling, options)
    cut = list(SIDES) if options.crop else _cut_sides(placing, whole, total)
    position = whole.cropped(cut) if cut else replace(whole, total=total and total.mines)
    notes = [f"A board of {lattice.columns}x{lattice.rows} was read from the picture."]
    if cut:
        total, unseen = None, f"The picture may cut the board off at the {listed(cut)}, so no total is used."
        notes.append(unseen if placing.cut or options.crop else f"{unseen} If it is whole, give {option('mines')}.")
    elif total is None:
        notes.append(
            f"No mine counter could be read, and the size is no standard one; {option('mines')} gives a total."
        )
    elif total.source != "given":
        if is_impossible(position) and not is_impossible(whole):
            notes.append(
                f"No total is used: {total.mines} does not fit, though {total.reason}. Give {option('mines')}."
            )
            position, total = whole, None
        else:
            notes.append(f"The total is taken as {counted(total.mines, 'mine')}: {total.reason}.")
    suspects = suspects_in(position, labelling)
    reading = PictureReading(
        box=tuple(round(side, 1) for side in lattice.box),
        cut=cut,
        unsure=_least_sure_first(_unsure(placing, labelling, suspects), labelling, suspects),
        suspects=[*map(position.geometry.name, suspects)],
        total_from=total and total.source,
        is_total_sure=total is None or total.is_sure,
    )
    notes += _doubts(placing, labelling, reading)
    if is_skin_unknown(position, reading):
        notes.insert(0, "This skin is not understood, so much of what follows is guesswork.")
    screenshot = Screenshot((pixels.shape[1], pixels.shape[0]), rows, reading, pixels, labelling.looks)
    position = replace(position, trust_flags=options.trust_flags, density=options.density, screenshot=screenshot)
    return Reading(position, "a screenshot", notes, rules)


def _labelling(pixels: Pixels, placing: Placing, is_classic: bool) -> Labelling:
    open_sides = [side in placing.cut + placing.flush for side in SIDES]
    return labelled(looks_of(pixels, placing.lattice), open_sides, is_classic)


def _with_needed_lines(pixels: Pixels, placing: Placing, is_classic: bool) -> tuple[Placing, Labelling]:
    """Where the numbers make far better sense with one more line of squares on a side, the board has that line."""
    labelling = _labelling(pixels, placing, is_classic)
    for index, side in enumerate(SIDES):
        lattice = placing.lattice
        if side in placing.loose or (_rims(labelling.broken)[index].sum() >= 2 and lattice.room(pixels)[index] > 0.9):
            left, top, right, bottom = (int(each == side) for each in SIDES)
            wider = lattice.part(-left, -top, lattice.columns + right, lattice.rows + bottom)
            grown = replace(placing, lattice=wider, doubtful=tuple(dict.fromkeys([*placing.doubtful, side])))
            relabelled = _labelling(pixels, grown, is_classic)
            if relabelled.score > labelling.score + 2.5 * _SURE:
                placing, labelling = grown, relabelled
    return placing, labelling


def _rims(squares: Mask) -> tuple[Mask, ...]:
    """Views of the outermost line on each of `SIDES`."""
    return squares[:, 0], squares[0], squares[:, -1], squares[-1]


def _best_board(pixels: Pixels, is_classic: bool) -> tuple[Placing, Labelling]:
    """Other grids, such as tables and keypads, are told from a game by numbers that do not suit their neighbours."""
    boards = []
    for rank, found in enumerate(islice(placings(pixels), _BOARDS_TRIED)):
        placing, labelling = _with_needed_lines(pixels, found, is_classic)
        is_sure = labelling.margins >= _SURE
        is_number = np.isin(labelling.labels, _NUMBERS)
        fitting, broken = (is_number & is_sure & ~labelling.broken).sum(), labelling.broken.sum()
        # A table's numbers can be made to fit by calling enough of them flags.
        is_forced = (labelling.overruled & np.char.isdigit(labelling.seen)).sum() > is_number.sum() / 2
        is_played = fitting > 3 + 2 * broken and not is_forced
        is_square = 0.85 < placing.lattice.across / placing.lattice.down < 1.18
        is_begun = rank == 0 and is_square and is_sure.mean() > 0.9 and is_sure.size >= 20 and broken <= 1
        if is_played or (is_begun and not is_forced):
            boards.append((fitting - 2 * broken, placing, labelling))
            if (fitting >= 8 or is_begun) and not broken:
                break
    if not boards:
        raise InputError(_NO_BOARD)
    return max(boards, key=lambda board: board[0])[1:]


def _total(pixels: Pixels, placing: Placing, labelling: Labelling, options: ReadOptions) -> Total | None:
    if options.mines is not None:
        return Total(options.mines, "given", True, "")
    if placing.cut or options.crop:
        return None
    lattice, flags = placing.lattice, int((labelling.labels == "F").sum())
    return total_of(numbers_round(pixels, lattice), lattice.columns, lattice.rows, flags)


def _cut_sides(placing: Placing, whole: Position, total: Total | None) -> list[Side]:
    """Where the picture ends just as the squares do, only a standard size or a known total shows the board whole."""
    is_standard = usual_total(placing.lattice.columns, placing.lattice.rows) is not None
    if (
        not placing.cut
        and total
        and (total.source == "given" or ((is_standard or total.is_sure) and not is_impossible(whole)))
    ):
        return []
    return [side for side in SIDES if side in placing.cut + placing.flush]


def _unsure(placing: Placing, labelling: Labelling, suspects: list[int]) -> Mask:
    unsure = (labelling.margins < _SURE) | (labelling.overruled & (labelling.margins < 4 * _SURE))
    if (labelling.inferred & np.isin(labelling.labels, _NUMBERS)).sum() >= 5:
        # Meanings that were inferred from each other can all be wrong together, whatever their margins.
        unsure |= labelling.seen != "blank"
    flags, mines, covered = (labelling.labels == label for label in "F*#")
    if (flags & ~labelling.inferred).any() or flags.sum() > covered.sum():
        unsure |= flags & labelling.inferred  # a second kind of flag may be a covered square that is surely a mine
    if mines.sum() > covered.sum() and not flags.any():
        unsure |= mines  # some games draw a flag as a mine
    unsure.flat[suspects] = True
    for side, line in zip(SIDES, _rims(unsure), strict=True):
        line |= side in placing.doubtful
    return unsure


def _names(squares: Mask) -> list[str]:
    return [square_name(x, y) for y, x in np.argwhere(squares).tolist()]


def _least_sure_first(unsure: Mask, labelling: Labelling, suspects: list[int]) -> list[str]:
    by_margin = sorted(np.flatnonzero(unsure).tolist(), key=lambda square: labelling.margins.flat[square])
    names = _names(np.ones_like(unsure))
    return [names[square] for square in dict.fromkeys([*suspects, *by_margin])]


def _doubts(placing: Placing, labelling: Labelling, reading: PictureReading) -> list[str]:
    notes = []
    if placing.doubtful:
        notes.append(f"It is unclear where the board ends at the {listed(placing.doubtful)}; check its size.")
    if labelling.overruled.any():
        overruled = listed(_names(labelling.overruled), most=6)
        notes.append(f"At {overruled}, the reading goes by the numbers nearby and by like squares, not by looks alone.")
    if reading.unsure:
        read_as = dict(zip(_names(np.ones_like(labelling.broken)), labelling.labels.flat, strict=True))
        notes.append(
            f"These may be misread: {listed((f'{name} as {read_as[name]}' for name in reading.unsure), most=10)}."
        )
    return notes
