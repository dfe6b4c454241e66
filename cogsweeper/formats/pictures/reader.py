"""A screenshot to a position, with notes on all that was assumed."""

from dataclasses import replace

import numpy as np

from cogsweeper.agent.screenshot_doubts import is_skin_unknown
from cogsweeper.board.names import square_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed
from cogsweeper.errors import option
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.pictures.blobs import Mask, rims_of
from cogsweeper.formats.pictures.choosing import best_board, labelling_of
from cogsweeper.formats.pictures.decoding import decoded
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.locating import SIDES, Placing, placed_by_hand
from cogsweeper.formats.pictures.pixels import Lattice, Pixels
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.formats.pictures.sides import unconfirmed_sides
from cogsweeper.formats.pictures.suspects import is_impossible, suspects_in
from cogsweeper.formats.pictures.totals import Total, total_in
from cogsweeper.formats.pictures.unsure import unsure_squares
from cogsweeper.trace.reading import PictureReading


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
        labelling = labelling_of(pixels, placing, is_classic)
    else:
        placing, labelling = best_board(pixels, is_classic)
    lattice, rows = placing.lattice, ["".join(row) for row in labelling.labels]
    whole = Position.from_lines(rows, None, rules)
    unsure = unsure_squares(pixels, lattice, labelling)
    for side, line in zip(SIDES, rims_of(unsure), strict=True):
        line |= side in placing.doubtful
    if options.mines is not None:
        total: Total | None = Total(options.mines, "given", True, "")
    else:
        total = None if placing.cut or options.crop else total_in(pixels, lattice, labelling, unsure)
    unconfirmed = unconfirmed_sides(pixels, placing, total)
    cut = [side for side in SIDES if options.crop or side in placing.cut or side in unconfirmed]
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
        unsure=_least_sure_first(unsure, labelling, suspects),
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
