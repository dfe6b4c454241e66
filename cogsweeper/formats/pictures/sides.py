"""Whether a screenshot shows where the board ends."""

from cogsweeper.formats.pictures.locating import SIDES, Placing
from cogsweeper.formats.pictures.pixels import Pixels
from cogsweeper.formats.pictures.totals import Total, usual_total
from cogsweeper.trace.reading import Side


def unconfirmed_sides(pixels: Pixels, placing: Placing, total: Total | None) -> list[Side]:
    """The sides on which the board is not seen to go on, but on which nothing shows that it ends."""
    usual = usual_total(placing.lattice.columns, placing.lattice.rows)
    if total and total.source != "size" and total.mines == usual:
        return list(placing.doubtful)
    return [side for side in SIDES if side in placing.flush + placing.doubtful]
