"""The total of mines for a board in a screenshot, from its counter or else from its size, and whether that is sure."""

from dataclasses import dataclass
from typing import NamedTuple

from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.counter import Counter, Evidence, counter_among
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.numbers import Shown, numbers_round
from cogsweeper.formats.pictures.pixels import Lattice, Pixels
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.reading import TotalSource

USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
"""By the shorter side and the longer: the levels of the Windows game and of Google's, which most others copy."""
_POSSIBLE_DENSITIES = (0.03, 0.5)
"""A single number that gives a share of mines outside these is not taken for a counter."""
_COMMON_DENSITIES = (0.07, 0.4)
"""Outside these, a lost or stray digit is as likely as such a game."""
_FEWEST_TELLING_FLAGS = 2
"""With fewer flags than this, a fraction such as `1/20` may agree with them by chance."""


class Reason(NamedTuple):
    """Why a total was taken. Its clause, at the key `read.total.KIND`, completes "The total is taken as 10 mines"."""

    kind: str
    shown: str = ""
    """What the counter shows."""
    flags: int = 0
    size: str = ""

    def in_words(self, words: Wording) -> str:
        flags = words.counted(self.flags, "flag")
        return words.say(f"read.total.{self.kind}", shown=self.shown, flags=flags, size=self.size)


class Total(NamedTuple):
    mines: int
    source: TotalSource
    is_sure: bool
    """Whether the picture establishes it. If not, it is only the likeliest total."""
    reason: Reason | None
    """None if the user gave it."""


@dataclass(frozen=True)
class Tally:
    """What the squares of a board say about its total."""

    columns: int
    rows: int
    flags: int
    doubtful_flags: int = 0
    """How many of the `flags` may be something else."""
    hidden_flags: int = 0
    """How many other squares may be flags, or may have been until the game was lost."""

    @property
    def usual(self) -> int | None:
        return usual_total(self.columns, self.rows)

    @property
    def are_flags_sure(self) -> bool:
        return self.doubtful_flags == 0 and self.hidden_flags == 0

    def may_have_flags(self, flags: int) -> bool:
        return self.flags - self.doubtful_flags <= flags <= self.flags + self.hidden_flags

    def totals_within(self, densities: tuple[float, float]) -> range:
        """The totals that give the board a share of mines between a least and a greatest."""
        least, greatest = (round(density * self.columns * self.rows) for density in densities)
        return range(max(least, 1), greatest + 1)


def usual_total(columns: int, rows: int) -> int | None:
    """The total of the standard level of this size, either way round, if there is one."""
    return USUAL_TOTALS.get((min(columns, rows), max(columns, rows)))


def total_in(pixels: Pixels, lattice: Lattice, labelling: Labelling, unsure: Mask) -> Total | None:
    """The total that the picture gives, if the board lies whole within `lattice`. `unsure` squares may be flags."""
    is_flag = labelling.labels == "F"
    # Some games show a mine in place of each flag when the game is lost. A flag that still stands rules that out.
    keeps_flags = (is_flag & ~unsure).any()
    may_have_been_flag = (labelling.labels == "*") & ~keeps_flags
    tally = Tally(
        lattice.columns,
        lattice.rows,
        flags=int(is_flag.sum()),
        doubtful_flags=int((is_flag & unsure).sum()),
        hidden_flags=int(((unsure | may_have_been_flag) & ~is_flag).sum()),
    )
    return total_of(numbers_round(pixels, lattice), tally)


def total_of(numbers: list[Shown], tally: Tally) -> Total | None:
    """The likeliest total, given the numbers round a board. It is in doubt if two establish different totals."""
    claims = []
    for shown in numbers:
        if total := _from_fraction(shown, tally):
            claims.append(total)

    possible = tally.totals_within(_POSSIBLE_DENSITIES)
    possible_mines_left = range(possible.start - tally.flags, possible.stop - tally.flags)
    counter = counter_among(numbers, tally.columns, tally.rows, possible_mines_left)
    if counter and (total := _from_counter(counter, tally)):
        # Lamps are a likelier source than a fraction, and a fraction is likelier than a printed number.
        place = 0 if counter.evidence == Evidence.MINES_LEFT else len(claims)
        claims.insert(place, total)

    if not claims:
        return _from_size(tally, Reason("size"))
    sure_claims = [total for total in claims if total.is_sure]
    if not sure_claims:
        return claims[0]
    best = sure_claims[0]
    is_disputed = any(total.mines != best.mines for total in sure_claims)
    return best._replace(is_sure=not is_disputed)


def _from_size(tally: Tally, reason: Reason) -> Total | None:
    if tally.usual is None:
        return None
    return Total(tally.usual, "size", False, reason._replace(size=f"{tally.columns}x{tally.rows}"))


def _from_fraction(shown: Shown, tally: Tally) -> Total | None:
    """A fraction such as `12/40` gives the total outright, after either the flags placed or the mines left.

    It is sure only if its first number suits the flags on the board, which tells it from a level, a date or a score.
    """
    mines = shown.out_of
    if not mines or shown.subject == "time" or mines >= tally.columns * tally.rows:
        return None
    implied_flags = (shown.number, mines - shown.number)
    is_captioned = shown.subject == "mines"
    if not is_captioned and not any(tally.may_have_flags(flags) for flags in implied_flags):
        return None

    is_usual = mines == tally.usual
    is_no_accident = is_captioned or is_usual or tally.flags >= _FEWEST_TELLING_FLAGS
    is_counter = tally.flags in implied_flags and is_no_accident
    # When the first number is the mines left, the flags check both numbers.
    is_checked = tally.flags > 0 and shown.number + tally.flags == mines and shown.number != tally.flags
    is_common = mines in tally.totals_within(_COMMON_DENSITIES)
    is_well_read = is_usual or (is_common and (is_checked or shown.is_clear))
    return Total(mines, "counter", is_counter and is_well_read, Reason("counter", f"{shown.number}/{mines}"))


def _from_counter(counter: Counter, tally: Tally) -> Total | None:
    """A single number is taken as the mines less the flags, unless it looks like the flags or the fixed total.

    It is sure if it is not the timer and gives the standard total for the board's size, since neither a misread digit
    nor a misread flag would do so. Any other total is sure only from clear red lamps and flags that are beyond doubt.
    """
    shown = counter.shown
    mines = shown.number + tally.flags
    reason = Reason("counter_and_flags" if tally.flags else "counter", str(shown.number), tally.flags)

    if mines == tally.usual:
        return Total(mines, "counter", counter.evidence >= Evidence.TOLD_FROM_TIMER, reason)
    if tally.usual and tally.may_have_flags(tally.usual - shown.number):
        return _from_size(tally, Reason("size_and_counter", str(shown.number)))
    if counter.evidence == Evidence.MINES_LEFT:
        if mines not in tally.totals_within(_POSSIBLE_DENSITIES):
            return None
        return Total(mines, "counter", _are_lamps_enough(shown, tally), reason)

    if shown.number == tally.flags:
        return None  # It is more likely to count the flags placed.
    if shown.number == tally.usual:
        return Total(shown.number, "counter", False, Reason("counter_is_usual", str(shown.number)))
    is_convincing = shown.is_clear and (shown.subject == "mines" or counter.evidence == Evidence.TOLD_FROM_TIMER)
    if tally.usual and not is_convincing:
        return None  # The standard total is the better guess.
    return Total(mines, "counter", False, reason)


def _are_lamps_enough(shown: Shown, tally: Tally) -> bool:
    """Whether lamps that show the mines left establish a total that is not the standard one."""
    mines = shown.number + tally.flags
    # One flag that was misread unnoticed is likelier than a game that is one mine off a standard level.
    is_near_miss = tally.usual is not None and abs(mines - tally.usual) == 1
    is_common = mines in tally.totals_within(_COMMON_DENSITIES)
    return shown.is_clear and tally.are_flags_sure and is_common and not is_near_miss
