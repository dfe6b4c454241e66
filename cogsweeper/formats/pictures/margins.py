"""Comparing the margins of two sides of a board where they meet.

A frame, or the margin of a board that has none, goes round the corners. A toolbar or a window that hides part of the
board does not: it looks unlike the margins of the next sides, and it cuts them off where it meets them.

A margin is an array of colours, one for each depth from the board outwards. Distances are in samples, `SAMPLES` to a
square, and colours are in levels of 255. The tuned numbers were set by trial on real and drawn screenshots, whole and
with sides hidden.
"""

from dataclasses import dataclass

import numpy as np

from cogsweeper.formats.pictures.blobs import Mask, runs_of
from cogsweeper.formats.pictures.networks import Floats, strongest

SAMPLES = 20
REACH = 2 * SAMPLES
"""How far outside the board the picture is looked at."""
BLUR = 2
"""Blur, and a lattice that is a pixel off, bring the colours of one place this far into the next."""
FRAME_DEPTH = 6
"""A side is compared with the next one this far out. Further out, a game's header or side panel may begin."""
PAST_CORNER = 3
"""How far past a corner a margin must run on. Real margins can be as thin as this."""
SAME_COLOUR = 7
"""Compression moves a colour by less than this."""
LIKE_COLOUR = 12
"""Shadows and shading make the sides of one frame differ by up to this much."""

_SHARED_DEPTH = 12
"""How far out two margins are searched for a colour that they share."""
_THINNEST_STRIPE = 2
_LINE_CONTRAST = 25
_LAYER_CONTRAST = 21
_FRAME_LAYERS = 3
"""A raised or sunken frame has a lit face, a top and a shaded face. A toolbar has one colour and at most a rule."""
_SMOOTHING = 5
_NEAR_CORNER = 2 * SAMPLES
"""Margins are compared this near to where they meet, since a background may shade from one colour to another."""
_STEADY_SHARE = 0.9
_FLAT = 0.5
_FAINTEST_STEP = 1.5
"""Where colours vary by less than the first, a step of more than the second is neither noise nor a gradient's band."""


@dataclass(frozen=True)
class Corner:
    """What one side of the board shows where it meets the next."""

    is_alike: bool
    """Both sides have the same frame or margin."""
    is_lined: bool
    """Both sides have a line close along them, which may be lit on one side and shaded on the other."""
    shares_colour: bool
    """They have some colour at the same depth."""
    cuts_off: bool
    """What lies along this side runs on past the corner, across the margin of the next side."""
    stops: bool
    """What lies along this side ends at the corner."""

    @property
    def is_crossed(self) -> bool:
        """Whether something seems to lie across the corner. A line that turns the corner shows that nothing does."""
        return self.cuts_off and not (self.is_alike and self.is_lined)


def is_same_colour(first: Floats | None, second: Floats | None) -> bool:
    """Whether both colours are known, and no more apart than compression would make them."""
    if first is None or second is None:
        return False
    return bool(strongest(first - second) < SAME_COLOUR)


def is_all(colours: Floats, colour: Floats) -> bool:
    """Whether a stretch of a margin has one colour throughout, but for shading."""
    return bool((strongest(colours - colour) < LIKE_COLOUR).all())


def is_layered(margin: Floats) -> bool:
    """Whether a margin begins with stripes of flat colour, as a raised or sunken frame does."""
    near = margin[:SAMPLES]
    is_flat = strongest(np.diff(near, axis=0)) < SAME_COLOUR
    starts, _ = runs_of(is_flat[None])
    is_new_layer = strongest(np.diff(near[starts], axis=0)) > _LAYER_CONTRAST
    return bool(1 + is_new_layer.sum() >= _FRAME_LAYERS)


def margin_of(strip: Floats) -> Floats:
    """The median colour of each row of a strip, as far as the picture goes. Places off the picture are NaN."""
    seen = _seen_part(strip)
    if not seen.size:
        return np.empty((0, 3), np.float32)
    margin: Floats = np.median(_smoothed(seen), axis=1)
    return margin


def bottom_left_corner(picture: Floats) -> Corner | None:
    """What that corner of a board says of its bottom; None if the corner is not in the picture.

    `picture` holds the board with `REACH` samples all round it.
    """
    bottom = len(picture) - REACH
    # In both strips, each row runs along the board, and the first row is the nearest to it.
    below = picture[bottom:, REACH:-REACH]
    beside = picture[:, REACH - 1 :: -1].swapaxes(0, 1)
    own = margin_of(below[:, :_NEAR_CORNER])
    other = margin_of(beside[:, bottom - _NEAR_CORNER : bottom])
    depth = min(len(own), len(other))
    if depth <= BLUR:
        return None
    beside = beside[: len(other)]
    # A header's lettering can fill the stretch near a corner, and then the whole sides tell more.
    is_alike = _are_alike(own, other) or _are_alike(margin_of(below), margin_of(beside[:, REACH:bottom]))
    is_shared = strongest(own[:depth] - other[:depth]) < SAME_COLOUR
    diagonal = min(PAST_CORNER, depth - 1)
    return Corner(
        is_alike=is_alike,
        is_lined=_has_line(own) and _has_line(other),
        shares_colour=bool(is_shared[BLUR:_SHARED_DEPTH].sum() >= _THINNEST_STRIPE),
        cuts_off=_cuts_off(own, other, beside) or _has_rule(beside) or _has_faint_step(beside),
        stops=not is_same_colour(own[diagonal], beside[diagonal, bottom + diagonal]),
    )


def _seen_part(strip: Floats) -> Floats:
    """A strip without the rows and columns that lie off the picture."""
    is_seen = ~np.isnan(strip[..., 0])
    seen: Floats = strip[is_seen.any(axis=1)][:, is_seen.any(axis=0)]
    return seen


def _smoothed(strip: Floats) -> Floats:
    """With each run of a few samples along the rows as its mean, which evens out dithering and noise."""
    runs = strip.shape[1] // _SMOOTHING
    means: Floats = strip[:, : runs * _SMOOTHING].reshape(len(strip), runs, _SMOOTHING, 3).mean(axis=2)
    return means


def _are_alike(first: Floats, second: Floats) -> bool:
    """Whether two margins have the same colours at about the same depths, close to the board."""
    depth = min(len(first), len(second), FRAME_DEPTH)
    in_second = _is_found_in(first[:depth], second, LIKE_COLOUR)
    in_first = _is_found_in(second[:depth], first, LIKE_COLOUR)
    return bool((in_second & in_first)[BLUR:].all())


def _has_line(margin: Floats) -> bool:
    contrast = np.ptp(margin[1:FRAME_DEPTH], axis=0).max()
    return bool(contrast > _LINE_CONTRAST)


def _cuts_off(own: Floats, other: Floats, beside: Floats) -> bool:
    """Whether, just past a corner, a colour of one margin takes the place of stripes of the other.

    `beside` is the strip along the other side, which runs on for `REACH` samples past each of its ends.
    """
    corner = beside.shape[1] - REACH
    along = _smoothed(_seen_part(beside[:, REACH:corner]))
    # Lettering and buttons come and go along a margin, so only the stripes that are steady must run on.
    is_steady = (strongest(along - other[:, None]) < LIKE_COLOUR).mean(axis=1) > _STEADY_SHARE
    # A toolbar of the margin's own colour shows only by the thin rule along its edge, so each depth is tried.
    for depth in range(min(len(own), PAST_CORNER + 1)):
        past_corner = beside[:, corner + depth]
        is_own_colour = strongest(past_corner - own[depth]) < SAME_COLOUR
        is_new = (strongest(along - past_corner[:, None]) >= SAME_COLOUR).mean(axis=1) > _STEADY_SHARE
        is_replaced = is_steady & is_own_colour & is_new & ~_is_found_in(past_corner, other, SAME_COLOUR)
        # Next to the board, a frame has turned the corner already.
        if is_replaced[PAST_CORNER + BLUR :].sum() > _THINNEST_STRIPE:
            return True
    return False


def _has_rule(beside: Floats) -> bool:
    """Whether a thin line, level with the board's edge, runs right across the strip along the next side."""
    corner = beside.shape[1] - REACH
    stripes = beside[PAST_CORNER:]
    if len(stripes) < FRAME_DEPTH:
        return False
    before = stripes[:, corner - PAST_CORNER]
    after = stripes[:, corner + PAST_CORNER]
    is_unchanged = strongest(after - before) < SAME_COLOUR
    between = stripes[:, corner - BLUR : corner + BLUR]
    is_ruled = strongest(between - before[:, None]).max(axis=1) > LIKE_COLOUR
    return bool((is_unchanged & is_ruled).mean() > _STEADY_SHARE)


def _has_faint_step(beside: Floats) -> bool:
    """Whether the strip along the next side changes from one flat colour to a like one, level with the board's edge.

    That is all that shows of a toolbar of nearly the margin's colour, and only in a picture with no noise.
    """
    corner = beside.shape[1] - REACH
    stripes = beside[PAST_CORNER + BLUR : SAMPLES // 2]
    if not len(stripes):
        return False
    before = stripes[:, corner - SAMPLES : corner - PAST_CORNER]
    after = stripes[:, corner + PAST_CORNER : corner + FRAME_DEPTH]
    is_flat = np.ptp(before, axis=(0, 1)).max() < _FLAT and np.ptp(after, axis=(0, 1)).max() < _FLAT
    return bool(is_flat and _FAINTEST_STEP < strongest(after[0, 0] - before[0, 0]) < LIKE_COLOUR)


def _is_found_in(colours: Floats, margin: Floats, tolerance: float) -> Mask:
    """For the colour at each depth, whether a margin has it at about that depth, or a blend that gives it."""
    padded = np.pad(margin, ((BLUR, BLUR), (0, 0)), mode="edge")
    nearby = np.stack([padded[shift : shift + len(colours)] for shift in range(2 * BLUR + 1)])
    excess = np.maximum(nearby.min(axis=0) - colours, colours - nearby.max(axis=0))
    is_found: Mask = excess.max(axis=1) < tolerance
    return is_found
