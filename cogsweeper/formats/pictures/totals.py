"""The total of mines for a board in a screenshot: from its counter, or else from its size."""

from typing import NamedTuple

from cogsweeper.english import counted
from cogsweeper.formats.pictures.blobs import Mask
from cogsweeper.formats.pictures.counter import Shown, numbers_round
from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.pixels import Lattice, Pixels
from cogsweeper.trace.reading import TotalSource

USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (8, 10): 10, (16, 16): 40, (14, 18): 40, (16, 30): 99, (20, 24): 99}
"""By the shorter side and the longer: the levels of the Windows game and of Google's, which most others copy."""
_DENSITIES = (0.06, 0.3)


class Total(NamedTuple):
    mines: int
    source: TotalSource
    is_sure: bool
    """Whether two things in the picture agree on it."""
    reason: str


def usual_total(columns: int, rows: int) -> int | None:
    return USUAL_TOTALS.get((min(columns, rows), max(columns, rows)))


def total_of(numbers: list[Shown], columns: int, rows: int, flags: int) -> Total | None:
    """A counter shows the mines less the flags; a pair such as `12/40` shows the total outright."""
    usual = usual_total(columns, rows)

    def is_plausible(mines: int) -> bool:
        return _DENSITIES[0] <= mines / (columns * rows) <= _DENSITIES[1]

    def from_mines_left(shown: Shown, is_sure: bool) -> Total:
        reason = f"the counter shows {shown.number}" + (f", with {counted(flags, 'flag')} placed" if flags else "")
        return Total(shown.number + flags, "counter", is_sure, reason)

    for shown in numbers:
        if shown.out_of and flags in (shown.number, shown.out_of - shown.number) and shown.out_of < columns * rows:
            return Total(shown.out_of, "counter", True, f"the counter shows {shown.number}/{shown.out_of}")
    singles = [shown for shown in numbers if shown.out_of is None and shown.label != "t"]
    for shown in singles:
        if shown.number + flags == usual:
            return from_mines_left(shown, True)
    counters = _left_of_a_pair(singles) or [shown for shown in singles if shown.label == "m"]
    counters = [shown for shown in counters if is_plausible(shown.number + flags)]
    if len(counters) == 1 and not (usual and counters[0].label and counters[0].number in (usual, flags)):
        return from_mines_left(counters[0], False)
    if usual:
        return Total(usual, "size", False, f"that is usual for {columns}x{rows}, and no counter could be read")
    return None


def _left_of_a_pair(numbers: list[Shown]) -> list[Shown]:
    """Of two rows of lamps side by side, the left counts mines and the right seconds, as in the Windows game."""
    lamps = sorted((shown for shown in numbers if shown.digits >= 3 and not shown.label), key=lambda shown: shown.box)
    is_level = len(lamps) == 2 and abs(lamps[0].box[1] - lamps[1].box[1]) < (lamps[0].box[3] - lamps[0].box[1]) / 2
    return lamps[:1] if is_level or len(lamps) == 1 else []


def total_in(pixels: Pixels, lattice: Lattice, labelling: Labelling, unsure: Mask) -> Total | None:
    """The total that the picture gives, if the board lies whole within `lattice`. `unsure` squares may be flags."""
    flags = int((labelling.labels == "F").sum())
    return total_of(numbers_round(pixels, lattice), lattice.columns, lattice.rows, flags)
