"""Which of the numbers round a board is its mine counter.

It is told by its look, its place and its caption. A number is never chosen because it suits the board's size, since
a timer passes through every value.
"""

from enum import IntEnum
from typing import NamedTuple

from cogsweeper.formats.pictures.numbers import Shown
from cogsweeper.formats.pictures.text_lines import height_of, shared_height

# The first three distances are in squares. They are generous measures of the games that the code below names.
_BAR_REACH = 4
"""How far above or below the board the bar with the counter and the timer may be."""
_OVERHANG = 1.5
"""How far past the board's side that bar may reach."""
_OFF_CENTRE = 1.5
"""By how much the middle of a pair of numbers may miss the middle of the board."""
_LEVEL_SHARE = 0.6
"""The share of their height that two numbers on one line have in common."""
_GAPS_IN_GOOGLES = (2, 7)
"""The least and most room between its counter and its timer, in heights of a digit. A stopwatch stands there."""


class Evidence(IntEnum):
    """How well a number is known to be the counter."""

    GUESSED = 1
    """It is the likeliest number, but it could be the timer."""
    TOLD_FROM_TIMER = 2
    """It is not the timer. It may still be a score, a count of the flags, or a total that never counts down."""
    MINES_LEFT = 3
    """It is the left row of red lamps, which shows the mines less the flags in the Windows game and its copies."""


class Counter(NamedTuple):
    shown: Shown
    evidence: Evidence


def counter_among(numbers: list[Shown], columns: int, rows: int, possible: range) -> Counter | None:
    """The number with the best claim to be the counter of a board, on which a counter could show any `possible` value.

    Fractions such as `12/40` are left out, as they speak for themselves.
    """
    singles = [shown for shown in numbers if shown.out_of is None]
    within_sides = [shown for shown in singles if shown.box[0] > -_OVERHANG and shown.box[2] < columns + _OVERHANG]
    above = [shown for shown in within_sides if -_BAR_REACH < shown.box[3] < 0.5]
    below = [shown for shown in within_sides if -0.5 < shown.box[1] - rows < _BAR_REACH]

    if counter := _as_in_windows_xp(above, columns):
        return counter

    # Where one of the Windows games has its timer, a number is the timer, even if the counter is hidden.
    timers = [shown for shown in singles if shown.subject == "time"]
    timers += [shown for shown in above if shown.lamps == "red" and not shown.has_clear_icon]
    timers += [shown for shown in below if shown.panel == "blue" and shown.box[2] < columns / 2]
    candidates = [shown for shown in singles if shown not in timers and shown.number in possible]

    top_pair = _mirrored_pair(above, columns)
    bottom_pair = _mirrored_pair(below, columns)
    if top_pair and top_pair[1] in candidates and _is_as_in_winemine(top_pair):
        return Counter(top_pair[1], Evidence.TOLD_FROM_TIMER)
    if bottom_pair and bottom_pair[1] in candidates and _is_as_in_windows_7(bottom_pair):
        return Counter(bottom_pair[1], Evidence.TOLD_FROM_TIMER)
    for shown in candidates:
        if _is_as_in_googles(shown, above):
            return Counter(shown, Evidence.TOLD_FROM_TIMER)
    if counter := _by_caption(candidates, singles):
        return counter
    alone_with_timer = [shown for shown in candidates if _is_alone_with_timer(shown, above + below)]
    if len(alone_with_timer) == 1:
        return Counter(alone_with_timer[0], Evidence.TOLD_FROM_TIMER)
    if top_pair and top_pair[0] in candidates:
        return Counter(top_pair[0], Evidence.GUESSED)
    return None


def _as_in_windows_xp(above: list[Shown], columns: int) -> Counter | None:
    """The one row of red lamps over the left half of the board, unless captions say that the sides are swapped."""
    red_lamps = [shown for shown in above if shown.lamps == "red"]
    on_left = [shown for shown in red_lamps if shown.box[2] < columns / 2]
    if len(on_left) != 1 or on_left[0].subject == "time":
        return None
    counter = on_left[0]
    rivals = [shown for shown in red_lamps if shown is not counter and shown.subject == "mines"]
    if any(shown.has_clear_icon for shown in rivals):
        return None
    # What looks like a word beside the other lamps is most often an unlit digit or the panel's rim.
    return Counter(counter, Evidence.TOLD_FROM_TIMER if rivals else Evidence.MINES_LEFT)


def _is_as_in_googles(shown: Shown, above: list[Shown]) -> bool:
    """Google's game has its timer just to the right of its counter, and fills only the timer up with zeros."""
    if shown not in above or shown.has_zeros_in_front or shown.lamps:
        return False
    least_gap, most_gap = _GAPS_IN_GOOGLES
    for other in above:
        gap = (other.box[0] - shown.box[2]) / height_of(shown.box)
        is_next = least_gap < gap < most_gap and _are_level(shown, other)
        if is_next and other.has_zeros_in_front and other.subject != "mines":
            return True
    return False


def _is_as_in_winemine(pair: tuple[Shown, Shown]) -> bool:
    """WineMine has green lamps straight on a black bar, and its counter is on the right."""
    timer, counter = pair
    return counter.lamps == "green" and counter.panel is None and timer.subject != "mines"


def _is_as_in_windows_7(pair: tuple[Shown, Shown]) -> bool:
    """Windows 7 has two blue panels under the board, and its counter is on the right."""
    timer, counter = pair
    are_swapped = timer.subject == "mines" and timer.has_clear_icon
    return timer.panel == "blue" and counter.panel == "blue" and not are_swapped


def _by_caption(candidates: list[Shown], numbers: list[Shown]) -> Counter | None:
    """The number whose caption speaks of mines or flags.

    The network knows a mine from a clock, but takes some words, such as "Seconds", for "Mines". So a word tells a
    number from the timer only if the timer is seen beside it.
    """
    captioned = [shown for shown in candidates if shown.subject == "mines"]
    if not captioned:
        return None
    best = max(captioned, key=lambda shown: (shown.is_clear, shown.has_clear_icon))
    others = [shown for shown in numbers if shown is not best]
    rivals = [shown for shown in others if shown.subject == "mines" and (shown.is_clear or _are_level(shown, best))]
    is_timer_seen = any(_is_timer(shown, beside=best) for shown in others)
    if not rivals and (best.has_clear_icon or is_timer_seen):
        return Counter(best, Evidence.TOLD_FROM_TIMER)
    return Counter(best, Evidence.GUESSED)


def _is_alone_with_timer(shown: Shown, in_bars: list[Shown]) -> bool:
    """Whether a number shares its bar with just one other, which is the timer beyond doubt."""
    if shown not in in_bars:
        return False
    others = [other for other in in_bars if other is not shown and _are_level(shown, other)]
    if len(others) != 1:
        return False
    timer = others[0]
    return timer.subject == "time" and (timer.has_colon or timer.has_clear_icon)


def _is_timer(shown: Shown, beside: Shown) -> bool:
    """Whether a number has a colon or a caption for time, and is on the same line as another or in the same column."""
    is_same_column = shown.box[0] < beside.box[2] and beside.box[0] < shown.box[2]
    return shown.subject == "time" and (_are_level(shown, beside) or is_same_column)


def _are_level(first: Shown, second: Shown) -> bool:
    """Whether two numbers are of one size and on one line."""
    taller = max(height_of(first.box), height_of(second.box))
    return shared_height(first.box, second.box) > _LEVEL_SHARE * taller


def _mirrored_pair(numbers: list[Shown], columns: int) -> tuple[Shown, Shown] | None:
    """The left and right of two numbers that balance each other about the board's middle, if just two do."""
    middle = columns / 2
    on_left = [shown for shown in numbers if shown.box[2] < middle]
    on_right = [shown for shown in numbers if shown.box[0] > middle]
    pairs = []
    for left in on_left:
        for right in on_right:
            middle_of_pair = (left.box[0] + right.box[2]) / 2
            if abs(middle_of_pair - middle) < _OFF_CENTRE and _are_level(left, right):
                pairs.append((left, right))
    return pairs[0] if len(pairs) == 1 else None
