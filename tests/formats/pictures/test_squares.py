"""What each square is read as, and which are doubted, on drawn boards whose grid is known."""

import random
from itertools import product

import numpy as np
import pytest
from drawn_screens import ROWS, SKINS, screen
from marked_boards import ARROW, MARKS, degraded, marked, random_game
from PIL import Image, ImageDraw

from cogsweeper.formats.pictures.labelling import labelled
from cogsweeper.formats.pictures.labels import LABELS
from cogsweeper.formats.pictures.likeness import alike_groups, thumbnails_of
from cogsweeper.formats.pictures.neighbours import count_around
from cogsweeper.formats.pictures.pixels import Lattice
from cogsweeper.formats.pictures.tiles import looks_of
from cogsweeper.formats.pictures.unsure import unsure_squares

SIDE = 32


def grid_of(rows):
    return np.array([list(row) for row in rows])


def indices_of(rows):
    return np.array([[LABELS.index(cell) for cell in row] for row in rows])


def looks_in(image, box, rows):
    return looks_of(np.asarray(image), Lattice.filling(box, len(rows[0]), len(rows)))


def read(image, box, rows, is_classic=True):
    """Each square's label, and whether it is in doubt."""
    labelling = labelled(looks_in(image, box, rows), [False] * 4, is_classic)
    return labelling.labels, unsure_squares(labelling)


def corner_of(box, row, column):
    return box[0] + SIDE * column, box[1] + SIDE * row


def random_screen(rng, skin):
    rows = random_game(rng, rng.randint(9, 12), rng.randint(9, 11))
    side = rng.choice([16, 24, 32])
    return rows, side, *screen(rows, skin, side)


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("mark", MARKS)
def test_no_square_is_misread_under_a_mark_without_being_doubted(skin, mark):
    rng = random.Random(f"{skin} {mark.__name__}")
    for is_degraded in (False, True):
        rows, side, image, box = random_screen(rng, skin)
        image = marked(marked(image, box, side, rng, mark), box, side, rng, mark)
        if is_degraded:
            image, box = degraded(image, box, side, rng)
        labels, unsure = read(image, box, rows)
        assert unsure[labels != grid_of(rows)].all()
        assert unsure.mean() < 1 / 3


@pytest.mark.parametrize("skin", SKINS)
def test_scaling_and_jpeg_alone_put_no_number_in_doubt(skin):
    rng = random.Random(skin)
    for _ in range(4):
        rows, side, image, box = random_screen(rng, skin)
        labels, unsure = read(*degraded(image, box, side, rng), rows)
        assert (labels == grid_of(rows)).all()
        assert not unsure[np.char.isdigit(labels)].any()
        assert unsure.mean() < 0.03


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("rows", [ROWS, [row.replace("F", "#") for row in ROWS]], ids=["flags", "no flags"])
def test_a_pointer_inside_a_covered_square_is_doubted_and_nothing_else_is(skin, rows):
    image, box = screen(rows, skin)
    x, y = corner_of(box, 3, 5)
    corners = [(x + 11 + across * 20, y + 6 + down * 20) for across, down in ARROW]
    ImageDraw.Draw(image).polygon(corners, "black", "white")
    assert np.argwhere(read(image, box, rows)[1]).tolist() == [[3, 5]]


@pytest.mark.parametrize("skin", ["flat", "lawn"])
def test_a_true_digit_on_a_covered_face_is_doubted(skin):
    image, box = screen(skin=skin)
    x, y = corner_of(box, 3, 5)
    ImageDraw.Draw(image).text((x + 16, y + 16), "1", "#1a3fe0", anchor="mm", font_size=23, stroke_width=0.7)
    assert read(image, box, ROWS)[1][3, 5]


@pytest.mark.parametrize("skin", ["flat", "dark"])
def test_a_pointer_on_a_1_does_not_pass_for_a_digit_that_is_met_nowhere_else(skin):
    for across, down in product(range(4, 20, 4), range(2, 14, 4)):
        image, box = screen(skin=skin)
        x, y = corner_of(box, 6, 2)
        corners = [(x + across + right * 22, y + down + low * 22) for right, low in ARROW]
        ImageDraw.Draw(image).polygon(corners, "white", "black")
        labels, unsure = read(image, box, ROWS)
        assert unsure[labels != grid_of(ROWS)].all()


def test_dimmed_numbers_are_not_doubted():
    image, box = screen(skin="flat")
    draw = ImageDraw.Draw(image, "RGBA")
    for row, column in [(0, 2), (1, 2), (3, 0), (3, 1)]:
        x, y = corner_of(box, row, column)
        draw.rectangle((x + 4, y + 4, x + 27, y + 27), SKINS["flat"][2] + "b0")
    labels, unsure = read(image, box, ROWS)
    assert (labels == grid_of(ROWS)).all()
    assert not unsure.any()


@pytest.mark.parametrize("scale", [0.5, 0.75, 1.5])
def test_a_crossed_out_mine_is_a_wrong_flag(scale):
    rows = [*ROWS[:5], "*#1F2*###", "#*112*###", "####*###*", "*########"]
    image, box = screen(rows)
    x, y = corner_of(box, 6, 1)
    draw = ImageDraw.Draw(image)
    draw.line((x + 5, y + 6, x + 28, y + 28), "red", 3)
    draw.line((x + 5, y + 28, x + 28, y + 6), "red", 3)
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    expected = grid_of(rows)
    expected[6, 1] = "F"
    assert (read(image, [side * scale for side in box], rows)[0] == expected).all()


@pytest.mark.parametrize(("red_squares", "is_in_doubt"), [([(5, 5)], False), ([(5, 5), (6, 0)], True)])
def test_one_mine_on_red_is_the_one_that_exploded(red_squares, is_in_doubt):
    rows = ["001F#####", "0012*####", "00012*###", "11001####", "F1112####", "##1F2*###", "*#112###*", "######*##"]
    image, box = screen(rows)
    pixels = np.array(image)
    for row, column in red_squares:
        x, y = corner_of(box, row, column)
        square = pixels[y + 2 : y + SIDE, x + 2 : x + SIDE]
        square[square[..., 0] > 150] = (255, 0, 0)
    labelling = labelled(looks_in(pixels, box, rows), [False] * 4)
    assert (labelling.labels == grid_of(rows)).all()
    # In some skins, a mine on red differs enough from the others to be an outlier.
    for square in red_squares:
        labelling.outliers[square] = True
    assert unsure_squares(labelling).any() == is_in_doubt


def test_a_bold_red_three_is_no_cross():
    rows = ["###", "#3#", "###"]
    image, box = screen(rows)
    x, y = corner_of(box, 1, 1)
    draw = ImageDraw.Draw(image)
    draw.rectangle((x + 4, y + 4, x + 30, y + 30), SKINS["bevel"][2])
    for left, top, right, bottom in [(6, 6, 24, 9), (12, 14, 24, 17), (6, 22, 24, 25), (20, 8, 25, 23)]:
        draw.rectangle((x + left, y + top, x + right, y + bottom), "red")
    assert read(image, box, rows)[0][1, 1] == "3"


@pytest.mark.parametrize("rows", [["1####", "2##3#", "#33#3", "#####", "#3###"], ["1F###", "2##3F", "F33#3", "##F##"]])
def test_under_variant_rules_the_only_plain_face_is_the_covered_one(rows):
    image, box = screen([row.replace("#", "0").replace("F", "0") for row in rows], "flat")
    with_flags = screen(rows, "flat")[0]
    for row, column in np.argwhere(grid_of(rows) == "F"):
        x, y = corner_of(box, row, column)
        image.paste(with_flags.crop((x, y, x + SIDE, y + SIDE)), (x, y))
    assert (read(image, box, rows, is_classic=False)[0] == grid_of(rows)).all()


@pytest.mark.parametrize("skin", SKINS)
def test_under_variant_rules_two_plain_faces_are_still_told_apart(skin):
    assert (read(*screen(skin=skin), ROWS, is_classic=False)[0] == grid_of(ROWS)).all()


@pytest.mark.parametrize("skin", SKINS)
def test_each_symbol_of_a_clean_board_is_one_look(skin):
    looks = labelled(looks_in(*screen(skin=skin), ROWS), [False] * 4).looks
    assert len(set(zip(looks.flat, grid_of(ROWS).flat, strict=True))) == len(set(looks.flat)) == len(set("".join(ROWS)))


def test_small_digits_on_one_large_drawing_are_not_one_look_though_given_one_label():
    rows = ["1231", "3212", "2133"]
    image, box = screen(["0000"] * 3, "flat")
    draw = ImageDraw.Draw(image)
    for (row, column), digit in np.ndenumerate(grid_of(rows)):
        x, y = corner_of(box, row, column)
        draw.rectangle((x + 8, y + 7, x + 23, y + 24), "white", "#603010", 2)
        draw.text((x + 16, y + 16), digit, "black", anchor="mm", font_size=13, stroke_width=0.3)
    groups = alike_groups(thumbnails_of(looks_in(image, box, rows).tiles), indices_of(["0000"] * 3))
    assert len(set(zip(groups.flat, grid_of(rows).flat, strict=True))) == len(set(groups.flat)) == 3


def test_neighbours_are_counted_as_by_brute_force():
    boards = np.random.default_rng(0).random((5, 4, 6)) < 0.5
    for (board, row, column), count in np.ndenumerate(count_around(boards)):
        block = boards[board, max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
        assert count == block.sum() - boards[board, row, column]
