"""A header or a margin that was taken for lines of squares is dropped from the board."""

import numpy as np
import pytest

from cogsweeper.formats.pictures.labelling import Labelling
from cogsweeper.formats.pictures.likeness import SIDE
from cogsweeper.formats.pictures.odd_lines import odd_lines
from cogsweeper.formats.pictures.pixels import SIDES
from cogsweeper.formats.pictures.unsure import unflooded_squares

BOARD = ["1232##", "1FFF##", "1232##", "0001##", "0001##", "1101##", "#101##", "#201##"]


def labelling_of(rows):
    """`o` is an empty square and `x` a covered one, of which the reader is unsure, and `f` such a flag.

    `:` is covered, but not clearly.
    """
    written = np.array([list(row) for row in rows])
    labels = np.select([written == "o", written == "f", np.isin(written, ["x", ":"])], ["0", "F", "#"], written)
    nowhere = np.zeros(written.shape, bool)
    return Labelling(
        score=0,
        labels=labels,
        seen=np.where(np.isin(labels, ["0", "#"]), "blank", labels),
        runners_up=labels,
        margins=np.where(np.isin(written, ["o", "x", "f"]), 1, 20),
        overruled=nowhere,
        inferred=nowhere,
        broken=nowhere,
        outliers=nowhere,
        clear=~np.isin(written, ["x", ":"]),
        thumbnails=np.zeros((*written.shape, SIDE, SIDE, 3), np.float32),
    )


@pytest.mark.parametrize(
    ("above", "dropped"),
    [
        ([], 0),
        (["######"], 0),
        (["::::::"], 0),  # The network is unclear about the covered squares of some skins.
        (["xx####"], 0),  # A pointer or a tooltip.
        (["xxxx##"], 1),
        (["xxxxxx", "xoxx:#", "::::::"], 3),  # A title bar, a menu and a header.
        (["xxxxxx", "######", "######"], 1),
        (["######", "xxxxxx"], 2),  # A canvas of the colour of covered squares, and the page.
        (["oooooo", "oooooo"], 2),
        (["000000"], 1),  # Those would have opened the covered squares below them.
        (["ffffff", "000000", "000000"], 3),  # A phone's bar of keys, and the page.
    ],
)
@pytest.mark.parametrize("turns", range(4))
def test_lines_that_are_not_the_boards_are_found_on_any_side(above, dropped, turns):
    turned = np.rot90([list(row) for row in [*above, *BOARD]], -turns)
    side = SIDES[(SIDES.index("top") + turns) % len(SIDES)]
    assert odd_lines(labelling_of(turned), is_classic=True) == {**dict.fromkeys(SIDES, 0), side: dropped}


@pytest.mark.parametrize(("beside", "dropped"), [("#", 1), ("###", 3), ("f", 1), ("F", 0)])
def test_covered_lines_that_empty_squares_would_have_opened_are_not_the_boards(beside, dropped):
    rows = [beside + row for row in BOARD]
    assert odd_lines(labelling_of(rows), is_classic=True) == {**dict.fromkeys(SIDES, 0), "left": dropped}


def test_a_standard_level_keeps_a_line_of_which_only_half_is_marked():
    rows = ["xxxxx####", *(row + "###" for row in BOARD)]
    assert not any(odd_lines(labelling_of(rows), is_classic=True).values())


def test_empty_lines_stay_in_a_game_that_does_not_flood():
    rows = ["000000", *BOARD, "#200##"]
    assert not any(odd_lines(labelling_of(rows), is_classic=True).values())


def test_empty_lines_stay_under_a_variant():
    assert not any(odd_lines(labelling_of(["000000", *BOARD]), is_classic=False).values())


def test_a_whole_patch_of_empty_squares_is_in_doubt_if_it_has_left_squares_covered():
    found = unflooded_squares(labelling_of(["001110", "00##10", "001110"]))
    assert ["".join(row) for row in np.where(found, "u", ".")] == ["uu...."] * 3
    assert not unflooded_squares(labelling_of(BOARD)).any()
