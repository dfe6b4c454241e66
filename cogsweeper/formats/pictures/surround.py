"""What the pixels just outside a block of squares show: more squares, the board's frame, or something in front of it.

The units and the tuned numbers are as in `margins`.
"""

from dataclasses import dataclass

import numpy as np

from cogsweeper.formats.pictures.margins import (
    BLUR,
    FRAME_DEPTH,
    LIKE_COLOUR,
    PAST_CORNER,
    REACH,
    SAME_COLOUR,
    SAMPLES,
    Corner,
    bottom_left_corner,
    is_all,
    is_layered,
    margin_of,
)
from cogsweeper.formats.pictures.networks import Floats, strongest
from cogsweeper.formats.pictures.pixels import Lattice, Pixels, Pyramid
from cogsweeper.trace.reading import Side

_LINES_AT_AN_END = 17
"""A large board is looked at only this far from its corners, which bounds the time and the memory."""

MOST_OF_A_SIDE = 0.5
"""Where squares are seen along more than this share of a side, the board goes on there."""
_SLIVER_DEPTHS = (4, 7, 11, 16)
"""The depths to which what lies outside is compared with the board's own squares."""
_SEAM_DEPTH = 5
_MOST_SQUARES_COMPARED = 150
_WORST_MATCH = 14
_CLOSER_MATCH = 0.5
_MATCH_NOISE = 1.0
"""A place shows a square when its distance from one, plus the noise, is under both the worst match and that share
of its distance from a margin."""

_GROUND_SHARE = 0.3
"""The colour that a board is drawn on shows at more than this share of the points where four squares meet."""


@dataclass(frozen=True)
class Outside:
    """What lies outside one side of the board."""

    squares: float
    """The share of the side along which more squares, or parts of them, are seen."""
    has_seams: bool
    """Whether the lines between the board's squares run on outside it. They show even where a shadow dims a sliver."""
    corners: dict[Side, Corner]
    """By the side that is met there. A corner that the picture does not show is left out."""
    margin: Floats
    """The usual colour at each depth, as far as the picture goes."""

    @property
    def colour(self) -> Floats | None:
        """The colour next to the board, or None if the picture ends there."""
        near = self.margin[BLUR:FRAME_DEPTH]
        return np.median(near, axis=0) if len(near) else None

    def begins_with(self, colour: Floats) -> bool:
        """Whether nothing but this colour lies next to the board."""
        return is_all(self.margin[BLUR:FRAME_DEPTH], colour)

    def ends_with(self, colour: Floats) -> bool:
        """Whether nothing but this colour lies at the far end of the margin."""
        return is_all(self.margin[-FRAME_DEPTH:], colour)

    def is_cut_by(self, colour: Floats) -> bool:
        """Whether parts of more squares lie along the side, and then this colour."""
        return self.squares > MOST_OF_A_SIDE and self.ends_with(colour)


class Surround:
    """A block of squares with all that lies near it."""

    def __init__(self, pyramid: Pyramid, lattice: Lattice) -> None:
        self._junctions = _junctions(pyramid.pixels, lattice)
        picture = _picture_round(pyramid, lattice)
        turned = picture.swapaxes(0, 1)
        self.outside: dict[Side, Outside] = {
            "left": _below(turned[::-1], "top", "bottom"),
            "top": _below(picture[::-1], "left", "right"),
            "right": _below(turned, "top", "bottom"),
            "bottom": _below(picture, "left", "right"),
        }

    def is_framed(self, side: Side) -> bool:
        """Whether the board's own frame or margin runs along a side, and no more squares are seen there."""
        outside = self.outside[side]
        if outside.squares > 0 or outside.colour is None:
            return False
        if self._is_cut_short(side):
            return False
        # A side on which the board goes on has no frame to compare with.
        corners = {met: each for met, each in outside.corners.items() if self.outside[met].squares < MOST_OF_A_SIDE}
        # To look like a side that is itself hidden or snipped is no sign of a frame.
        witnesses = [corner for met, corner in corners.items() if not self._is_cut_short(met)]
        if any(corner.is_alike for corner in witnesses):
            return True
        if outside.has_seams:
            return False
        looks_like_frame = is_layered(outside.margin) or any(corner.shares_colour for corner in witnesses)
        if len(corners) == 2:
            return looks_like_frame and any(corner.is_lined for corner in corners.values())
        if len(corners) == 1:
            return looks_like_frame
        return looks_like_frame or self.is_ground(outside.colour)

    def has_header(self) -> bool:
        """Whether a bar just as wide as the board lies on top of it."""
        top = self.outside["top"]
        ends_at_corners = sum(corner.stops and not corner.cuts_off for corner in top.corners.values())
        return ends_at_corners == 2 and top.squares == 0 and not top.has_seams

    def is_ground(self, colour: Floats) -> bool:
        """Whether the board is drawn on this colour, so that it shows between the squares."""
        is_that_colour = strongest(self._junctions - colour) < SAME_COLOUR
        return bool(is_that_colour.any(axis=1).mean() > _GROUND_SHARE)

    def _is_cut_short(self, side: Side) -> bool:
        """Whether what lies along a side seems to be in front of the board, or to be the canvas round a snip."""
        return self._is_crossed(side) or self._is_on_canvas(side)

    def _is_crossed(self, side: Side) -> bool:
        """Whether what lies along a side runs on across the next one's margin. It may run on past a header."""
        crossed = {met for met, corner in self.outside[side].corners.items() if corner.is_crossed}
        if self.has_header():
            crossed.discard("top")
        return bool(crossed)

    def _is_on_canvas(self, side: Side) -> bool:
        """Whether the plain colour along a side also lies round or across a frame, or bits of squares, on another side.

        That is how a snip looks in a viewer, a chat or a document.
        """
        colour = self.outside[side].colour
        if colour is None or not self.outside[side].begins_with(colour):
            return False
        if any(outside.is_cut_by(colour) for outside in self.outside.values()):
            return True
        if self.is_ground(colour):
            return False  # That is most likely the board's own margin.
        # The top is passed over, since a header may be there.
        others = [outside for each, outside in self.outside.items() if each not in (side, "top")]
        unlike = [other for other in others if not other.begins_with(colour)]
        alike = [each for each, outside in self.outside.items() if outside.begins_with(colour)]
        if unlike and any(map(self._is_crossed, alike)):
            return True
        # A wide margin puts the canvas out of reach, but then it is plain that this side lacks that margin.
        return any(other.ends_with(colour) or self._is_own_margin(other) for other in unlike)

    def _is_own_margin(self, outside: Outside) -> bool:
        """Whether the colour that the board is drawn on runs on past a side."""
        colour = outside.colour
        return colour is not None and outside.squares == 0 and self.is_ground(colour)


def _picture_round(pyramid: Pyramid, lattice: Lattice) -> Floats:
    """The board with `REACH` samples all round it, less the middle of a large one. Places off the picture are NaN."""
    window = lattice.grown(REACH // SAMPLES)
    bands = []
    for top, bottom in _ends_of(window.rows):
        parts = [window.part(left, top, right, bottom) for left, right in _ends_of(window.columns)]
        bands.append(np.hstack([_seen_samples(pyramid, part) for part in parts]))
    return np.vstack(bands)


def _ends_of(lines: int) -> list[tuple[int, int]]:
    """Which of so many lines are looked at, as spans."""
    if lines <= 2 * _LINES_AT_AN_END:
        return [(0, lines)]
    return [(0, _LINES_AT_AN_END), (lines - _LINES_AT_AN_END, lines)]


def _seen_samples(pyramid: Pyramid, lattice: Lattice) -> Floats:
    picture = pyramid.sampled(lattice, SAMPLES)
    seen_rows, seen_columns = lattice.seen(pyramid.pixels, SAMPLES)
    picture[~seen_rows] = np.nan
    picture[:, ~seen_columns] = np.nan
    return picture


def _junctions(pixels: Pixels, lattice: Lattice) -> Floats:
    """For each point where four squares meet, the colours of the three by three pixels there."""
    height, width = pixels.shape[:2]
    nudges = np.array([-1, 0, 1])
    xs = lattice.left + lattice.across * np.arange(1, max(2, lattice.columns))
    ys = lattice.top + lattice.down * np.arange(1, max(2, lattice.rows))
    columns = np.add.outer(xs.astype(int), nudges).clip(0, width - 1)
    rows = np.add.outer(ys.astype(int), nudges).clip(0, height - 1)
    patches = pixels[rows[:, None, :, None], columns[None, :, None, :]]
    colours: Floats = patches.reshape(-1, len(nudges) ** 2, 3).astype(np.float32)
    return colours


def _below(picture: Floats, at_left: Side, at_right: Side) -> Outside:
    """What lies below the board in a turned picture, given which sides have come to lie at its left and its right."""
    margin = margin_of(picture[-REACH:, REACH:-REACH])
    corners = {at_left: bottom_left_corner(picture), at_right: bottom_left_corner(picture[:, ::-1])}
    return Outside(
        squares=_share_of_squares(picture, len(margin)),
        has_seams=_has_seams(picture, len(margin)),
        corners={side: corner for side, corner in corners.items() if corner},
        margin=margin,
    )


def _has_seams(picture: Floats, seen_depth: int) -> bool:
    """Whether what lies just below the board changes colour at the same place under most of its squares."""
    if seen_depth < _SEAM_DEPTH:
        return False
    bottom = len(picture) - REACH
    strip = picture[bottom + BLUR : bottom + _SEAM_DEPTH, REACH:-REACH].mean(axis=0)
    under_a_square = np.median(strip.reshape(-1, SAMPLES, 3), axis=0)
    return bool(np.ptp(under_a_square, axis=0).max() > LIKE_COLOUR)


def _share_of_squares(picture: Floats, seen_depth: int) -> float:
    """The share of the places below the board that look more like the tops of its squares than like a margin."""
    bottom = len(picture) - REACH
    with_next_row = picture[REACH : bottom + SAMPLES, REACH:-REACH]
    rows = len(with_next_row) // SAMPLES
    squares = with_next_row.reshape(rows, SAMPLES, -1, SAMPLES, 3).swapaxes(1, 2)
    places = squares[-1]
    nearest_squares = squares[-2::-1].reshape(-1, SAMPLES, SAMPLES, 3)[:_MOST_SQUARES_COMPARED]
    # A margin runs on past one end of the side at least.
    past_ends = picture[bottom : bottom + SAMPLES, [REACH - PAST_CORNER, PAST_CORNER - REACH - 1]]
    margins = np.repeat(past_ends.swapaxes(0, 1)[:, :, None], SAMPLES, axis=2)

    depths = {min(depth, seen_depth) for depth in _SLIVER_DEPTHS if seen_depth > BLUR}
    best_share = 0.0
    for depth in depths:
        slivers = places[:, BLUR:depth]
        from_squares = _least_distances(slivers, nearest_squares[:, BLUR:depth])
        from_stripes = np.abs(slivers - np.median(slivers, axis=2, keepdims=True)).mean(axis=(1, 2, 3))
        from_ends = _least_distances(slivers, margins[:, BLUR:depth])
        from_margin = np.fmax(from_stripes, from_ends)
        is_square = from_squares + _MATCH_NOISE < np.minimum(_CLOSER_MATCH * from_margin, _WORST_MATCH)
        best_share = max(best_share, float(is_square.mean()))
    return best_share


def _least_distances(slivers: Floats, others: Floats) -> Floats:
    """For each sliver, its mean difference from the nearest of some others; NaN if no pair lies on the picture."""
    distances = np.abs(slivers[:, None] - others[None]).mean(axis=(2, 3, 4))
    least: Floats = np.fmin.reduce(distances, axis=1)
    return least
