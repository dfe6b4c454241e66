"""A screenshot to a position, which holds every doubt about how it was read."""

from dataclasses import replace

import numpy as np

from cogsweeper.agent.doubts import is_skin_unknown
from cogsweeper.board.cells import Mark
from cogsweeper.board.doubts import TOTAL
from cogsweeper.board.position import Position
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.pictures.blobs import Mask, rims_of
from cogsweeper.formats.pictures.choosing import best_board, labelling_of
from cogsweeper.formats.pictures.decoding import decoded
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.locating import Placing, placed_by_hand
from cogsweeper.formats.pictures.notes import notes_on_reading
from cogsweeper.formats.pictures.pixels import SIDES, Lattice, Pixels
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.formats.pictures.sides import unconfirmed_sides
from cogsweeper.formats.pictures.suspects import doubting_each_conflict, is_impossible, made_possible, suspects_in
from cogsweeper.formats.pictures.totals import Total, total_in
from cogsweeper.formats.pictures.unsure import unflooded_squares, unsure_squares
from cogsweeper.rulebook.rulebook import Rulebook


def read_picture(data: bytes, options: ReadOptions) -> Reading:
    """The board in a picture's file. Raises InputError if the file is damaged, or no board is found."""
    pixels, is_animated = decoded(data)
    reading = read_pixels(pixels, options)
    if is_animated:
        reading.notes.insert(0, options.wording.say("read.picture.animated"))
    return reading


def read_pixels(pixels: Pixels, options: ReadOptions, lattice: Lattice | None = None) -> Reading:
    """The board in a picture, which lies at `lattice` if that is given. Raises InputError if none is found."""
    rules = options.rulebook()
    is_classic = not rules.variants
    if lattice:
        placing = placed_by_hand(pixels, lattice)
        labelling = labelling_of(pixels, placing, is_classic)
    else:
        placing, labelling = best_board(pixels, is_classic)
    unsure = _unsure(placing, labelling, is_classic)
    total = _total(pixels, placing, labelling, unsure, options)

    position = _position_of(labelling, unsure, rules)
    cut_sides = SIDES if options.crop else placing.cut
    if cut_sides:
        position = position.cropped(cut_sides)
    elif total:
        position = replace(position, total=total.mines)
    position = position.doubting(*unconfirmed_sides(pixels, placing, total))
    if total and not total.is_sure:
        position = position.doubting(TOTAL)

    suspects: list[str] = []
    if is_impossible(position):
        position, suspects = _reconsidered(position, labelling, is_total_given=options.mines is not None)
    height, width = pixels.shape[:2]
    screenshot = Screenshot(
        size=(width, height),
        box=placing.lattice.box,
        rows=position.lines(),
        pixels=pixels,
        looks=labelling.looks,
        total_from=total.source if total and position.total is not None else None,
        suspects=tuple(suspects),
    )
    position = replace(position, trust_flags=options.trust_flags, density=options.density, screenshot=screenshot)
    # The caller confirms the doubts that the user has named, but the notes must leave those out already.
    notes = notes_on_reading(position.confirming(*options.confirm), total, options.wording)
    return Reading(position, "screenshot", notes, rules)


def _unsure(placing: Placing, labelling: Labelling, is_classic: bool) -> Mask:
    """The squares that may be misread, with the whole of any outer line that may not be the board's."""
    unsure = unsure_squares(labelling)
    if is_classic:
        unsure |= unflooded_squares(labelling)
    for side, line in zip(SIDES, rims_of(unsure), strict=True):
        if side in placing.doubtful:
            line[:] = True  # The line is a view into `unsure`.
    return unsure


def _total(pixels: Pixels, placing: Placing, labelling: Labelling, unsure: Mask, options: ReadOptions) -> Total | None:
    """The user's total, or else the picture's. A piece of a board has no use for its counter."""
    if options.mines is not None:
        return Total(options.mines, "given", is_sure=True, reason=None)
    if placing.cut or options.crop:
        return None
    return total_in(pixels, placing.lattice, labelling, unsure)


def _position_of(labelling: Labelling, unsure: Mask, rules: Rulebook) -> Position:
    """The squares as they were labelled, with the unsure ones in doubt, the least sure first."""
    position = Position.from_lines(["".join(row) for row in labelling.labels], None, rules)
    least_sure_first = sorted(np.flatnonzero(unsure).tolist(), key=lambda square: labelling.margins.flat[square])
    position = position.doubting(*map(position.geometry.name, least_sure_first))
    if is_skin_unknown(position):
        # With so much misunderstood, the few labels that seem sure deserve no more trust than the others.
        shown = [square for square, cell in enumerate(position.cells) if cell is not Mark.COVERED]
        return position.doubting(*position.geometry.names(shown))
    return position


def _reconsidered(position: Position, labelling: Labelling, is_total_given: bool) -> tuple[Position, list[str]]:
    """An impossible position without the doubtful parts that make it so, if its doubts account for that.

    If they do not, the squares stay as they were seen, so that a faulty game still shows its fault. The likeliest to
    have been misread are then returned too, and come first among the doubts.
    """
    if not is_total_given:
        without_total = replace(position, total=None).confirming(TOTAL)
        if not is_impossible(without_total):
            return without_total, []
    if not is_skin_unknown(position):
        possible = made_possible(position, labelling)
        if possible is not None:
            return possible, []
    suspects = [position.geometry.name(square) for square in suspects_in(position, labelling)]
    # Doubts keep the order in which they were raised, so they are raised anew with the suspects first.
    suspected = position.confirming("all").doubting(*suspects, *position.doubts)
    return doubting_each_conflict(suspected), suspects
