"""Which grid of a screenshot is taken for the board, and which of its edges are believed."""

import random
from itertools import product

import numpy as np
import pytest
from drawn_screens import ROWS, SKINS, file_of, screen
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont, ImageOps

from cogsweeper.formats.options_and_result import ReadOptions
from cogsweeper.formats.pictures.decoding import decoded
from cogsweeper.formats.pictures.pixels import SIDES, Lattice, Pyramid
from cogsweeper.formats.pictures.reader import read_picture
from cogsweeper.formats.pictures.texture import texture_of

PITCH = 24
COVER_COLOURS = ["white", "black", "#3c4043", "#d1d4db", "#2a62c9"]


def read(image, kind="PNG", **options):
    return read_picture(file_of(image, kind), ReadOptions(**options)).content


def open_sides(position):
    """The sides on which the board goes on, or may."""
    return {side for side in SIDES if side in position.cropped_sides or side in position.doubts}


def game(seed, width=13, height=11):
    """The rows of a possible position. The usual size here is no standard level's."""
    rng = random.Random(seed)
    squares = list(product(range(width), range(height)))
    mines = set(rng.sample(squares, len(squares) // 7))

    def around(x, y):
        return set(product((x - 1, x, x + 1), (y - 1, y, y + 1))).intersection(squares)

    uncovered = set()
    waiting = [square for square in rng.sample(squares, len(squares) // 5) if square not in mines]
    while waiting:
        square = waiting.pop()
        if square not in uncovered and not around(*square) & mines:
            waiting += sorted(around(*square))
        uncovered.add(square)

    def cell(x, y):
        return str(len(around(x, y) & mines)) if (x, y) in uncovered else "#"

    return ["".join(cell(x, y) for x in range(width)) for y in range(height)]


def moved_in(box, side, squares):
    """Where one side of a box lies when it is moved inwards by so many squares."""
    inwards = 1 if side in ("left", "top") else -1
    return round(box[SIDES.index(side)] + inwards * squares * PITCH)


def draw_cover(image, box, side, kind, rng):
    """Hides two or three lines of a board on one side."""
    cover = [0, 0, *image.size]
    if kind == "window":
        cover = [moved_in(box, each, -rng.uniform(1, 2)) for each in SIDES]
    cover[SIDES.index(side) - 2] = moved_in(box, side, rng.choice([2, 3, 2.4]))
    if kind == "window":
        shadow = Image.new("L", image.size)
        ImageDraw.Draw(shadow).rectangle(cover, 140)
        image.paste("black", mask=shadow.filter(ImageFilter.BoxBlur(4)))
    draw = ImageDraw.Draw(image)
    draw.rectangle(cover, rng.choice(COVER_COLOURS))
    if kind == "keyboard":
        for x, y in product(range(cover[0] + 6, cover[2] - 30, 33), range(cover[1] + 6, cover[3] - 40, 44)):
            draw.rounded_rectangle((x, y, x + 27, y + 36), 4, "#9a9da3")
            draw.text((x + 9, y + 9), rng.choice("qwerty"), "black", font_size=15)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("skin", SKINS)
def test_a_whole_board_has_no_edge_in_doubt(skin, kind):
    rows = game(skin)
    position = read(screen(rows, skin, PITCH, "Mines: 20", (460, 460))[0], kind)
    assert position.lines() == rows
    assert open_sides(position) == set()


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("kind", ["toolbar", "window", "keyboard"])
def test_a_board_may_go_on_under_whatever_lies_over_a_side(kind, side):
    rng = random.Random(kind + side)
    image, box = screen(game(kind + side), rng.choice(list(SKINS)), PITCH, "Mines: 20", (460, 460))
    draw_cover(image, box, side, kind, rng)
    assert side in open_sides(read(image, rng.choice(["PNG", "JPEG"])))


def test_a_toolbar_of_the_margins_colour_shows_by_its_rule_and_leaves_the_other_sides_confirmed():
    image, box = screen(game(1), "flat", PITCH, "Mines: 20")
    top = moved_in(box, "bottom", 3)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, top, *image.size), SKINS["flat"][0])
    draw.line((0, top, image.width, top), "gray")
    assert open_sides(read(image)) == {"bottom"}


@pytest.mark.parametrize("seed", range(12))
def test_a_snip_may_go_on_wherever_it_was_cut_even_on_a_canvas(seed):
    rng = random.Random(seed)
    image, box = screen(game(seed), rng.choice(list(SKINS)), PITCH, "Mines: 20")
    cut = rng.sample(SIDES, rng.randint(1, 4))
    snip = [0, 0, *image.size]
    for side in cut:
        snip[SIDES.index(side)] = moved_in(box, side, rng.choice([2, 2, 1.5, 1.9, 2.2]))
    canvas = rng.choice([0, 40])
    image = ImageOps.expand(image.crop(snip), canvas, rng.choice(COVER_COLOURS))
    assert open_sides(read(image)) >= set(cut)


@pytest.mark.parametrize("skin", SKINS)
def test_a_toolbar_of_nearly_the_margins_colour_shows_in_a_clean_picture(skin):
    image, box = screen([*game(1)[:5], *["#" * 13] * 6], skin, PITCH, "Mines: 20")
    colour = tuple(level - 3 for level in ImageColor.getrgb(SKINS[skin][0]))
    ImageDraw.Draw(image).rectangle((0, moved_in(box, "bottom", 2), *image.size), colour)
    assert open_sides(read(image)) == {"bottom"}


@pytest.mark.parametrize("skin", SKINS)
def test_a_pasted_snip_that_keeps_a_header_may_go_on(skin):
    rows = [*(f"###{row[3:10]}###" for row in game(2)[:8]), *["#" * 13] * 3]
    image, box = screen(rows, skin, PITCH, "     Mines: 20")
    snip = image.crop((moved_in(box, "left", 1), 0, moved_in(box, "right", 2), moved_in(box, "bottom", 2)))
    assert open_sides(read(ImageOps.expand(snip, 40, "#2a62c9"))) >= {"left", "right", "bottom"}


@pytest.mark.parametrize("skin", SKINS)
def test_an_untouched_level_is_read_with_no_square_in_doubt(skin):
    rows = ["#" * 9] * 9
    position = read(screen(rows, skin, PITCH, "10")[0])
    assert position.lines() == rows
    assert set(position.doubts) <= {"total"}


def test_a_standard_size_confirms_the_edges_only_with_its_own_total():
    image, box = screen(game(2, 16, 16), "bevel", PITCH)
    assert open_sides(read(image.crop(box))) == set(SIDES)
    assert open_sides(read(image.crop(box), mines=36)) == set(SIDES)
    assert open_sides(read(image.crop(box), mines=40)) == set()


def test_a_level_that_fits_inside_another_with_its_total_is_not_confirmed_by_that_total():
    image, (left, top, right, bottom) = screen(side=PITCH)
    eight_by_eight = image.crop((left, top, right - PITCH, bottom - PITCH))
    assert open_sides(read(eight_by_eight, mines=10)) >= {"right", "bottom"}


@pytest.mark.parametrize("skin", SKINS)
def test_a_board_that_fills_a_phones_width_is_whole(skin):
    rows = game(skin, 12, 14)
    window, (left, _, right, _) = screen(rows, skin, 30, "Mines: 24")
    phone = Image.new("RGB", (360, 780), SKINS[skin][0])
    phone.paste(window.crop((left, 0, right, window.height)), (0, 90))
    position = read(phone)
    assert position.lines() == rows
    assert open_sides(position) == set()


@pytest.mark.parametrize("skin", SKINS)
def test_a_board_that_loses_a_few_pixels_is_not_cut_off(skin):
    rows = game(skin)
    image, (left, _, right, bottom) = screen(rows, skin, PITCH)
    position = read(image.crop((left + 2, 0, right - 3, bottom - 3)))
    assert position.lines() == rows
    assert not position.is_cropped


@pytest.mark.parametrize("resampling", [Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
@pytest.mark.parametrize("skin", ["bevel", "flat"])
def test_a_close_up_is_read_at_the_size_of_its_squares(skin, resampling):
    image, (left, top, _, _) = screen(skin=skin, side=16)
    close_up = image.crop((left + 16 * 2, top + 16 * 4, left + 16 * 5, top + 16 * 7))
    position = read(close_up.resize((384, 384), resampling))
    assert position.lines() == [row[2:5] for row in ROWS[4:7]]
    assert open_sides(position) == set(SIDES)


@pytest.mark.parametrize("pitch", [(10, 18), (18, 18)])
def test_a_game_is_preferred_to_a_larger_position_in_a_terminal(pitch):
    desktop = Image.new("RGB", (760, 460), "black")
    draw = ImageDraw.Draw(desktop)
    font = ImageFont.load_default(15)
    for y, row in enumerate(game(3, 22, 24)):
        for x, cell in enumerate(row):
            draw.text((14 + x * pitch[0], 14 + y * pitch[1]), cell, "#dddddd", font, "mm")
    desktop.paste(screen(side=PITCH)[0], (470, 60))
    assert read(desktop).lines() == ROWS


def test_tiles_are_told_from_a_blank_and_from_enlarged_pixels():
    lattice = Lattice(0, 0, PITCH, PITCH, 9, 9)
    image, box = screen(["#" * 9] * 9, "lawn", PITCH)
    noise = np.random.default_rng(1).integers(0, 255, (9, 9, 3), np.uint8)
    enlarged = noise.repeat(PITCH, axis=0).repeat(PITCH, axis=1)
    assert texture_of(Pyramid(np.asarray(image.crop(box))), lattice) == "tiles"
    assert texture_of(Pyramid(enlarged), lattice) == "none"
    assert texture_of(Pyramid(np.full_like(enlarged, 200)), lattice) == "none"


def test_a_board_is_found_inside_a_transparent_border():
    desktop = screen(side=16, size=(500, 400))[0].convert("RGBA")
    assert read(ImageOps.expand(desktop, 40, (0, 0, 0, 0))).lines() == ROWS


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\xff\x7f", b"Exif\0\0MM\0*\0\0\0\x08\0\x09\x01"]
)
def test_a_picture_with_bad_exif_data_is_accepted(kind, exif):
    image = Image.new("RGB", (30, 20), "red")
    assert decoded(file_of(image, kind, exif=exif))[0].shape == (20, 30, 3)
