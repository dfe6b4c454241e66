"""Screenshots in, as a user would give them."""

import random
from contextlib import suppress

import numpy as np
import pytest
from drawn_screens import ROWS, SKINS, file_of, screen
from PIL import Image, ImageDraw

import cogsweeper
from cogsweeper import limits
from cogsweeper.errors import InputError
from cogsweeper.formats.pictures import networks
from cogsweeper.formats.pictures.decoding import decoded
from cogsweeper.formats.pictures.pixels import Lattice
from cogsweeper.formats.pictures.reader import read_pixels
from cogsweeper.formats.read_any import ReadOptions, read_data


def read(image, kind="PNG", **options):
    return read_data(file_of(image, kind), "shot", ReadOptions(**options))


def with_square(name, cell):
    x, y = "ABCDEFGHI".index(name[0]), int(name[1:]) - 1
    return [row[:x] + cell + row[x + 1 :] if down == y else row for down, row in enumerate(ROWS)]


@pytest.mark.parametrize(
    ("skin", "kind", "side"), [*zip(SKINS, ["PNG", "JPEG", "WEBP", "GIF"], [16, 40, 61, 30], strict=True)]
)
def test_a_board_is_found_on_a_desktop_in_any_skin_and_format(skin, kind, side):
    image, box = screen(skin=skin, side=side, size=(1000, 800))
    position = read(image, kind).content
    assert position.lines() == ROWS
    reading = cogsweeper.explain(position).reading
    assert reading.box == pytest.approx(box, abs=side / 8)
    assert (reading.unsure, reading.cut) == ([], [])


def test_squares_need_not_be_square_nor_a_whole_number_of_pixels():
    image = screen()[0]
    assert read(image.resize((round(image.width * 0.83), round(image.height * 1.07)))).content.lines() == ROWS


def test_question_marks_and_shown_mines_are_read():
    rows = [*ROWS[:7], "#?####*##", "###*##?##"]
    assert read(screen(rows, "flat")[0]).content.lines() == rows


def test_an_untouched_board_is_all_covered():
    assert read(screen(["#" * 9] * 9)[0]).content.lines() == ["#" * 9] * 9


@pytest.mark.parametrize(
    ("counter", "options", "total", "source"),
    [
        (None, {}, 10, "size"),
        ("7", {}, 10, "counter"),
        ("Mines: 12", {}, 15, "counter"),
        ("3/14", {}, 14, "counter"),
        ("7", {"mines": 20}, 20, "given"),
    ],
)
def test_the_total_comes_from_the_counter_or_else_the_size(counter, options, total, source):
    position = read(screen(skin="flat", counter=counter)[0], **options).content
    assert (position.total, cogsweeper.explain(position).reading.total_from) == (total, source)


def test_with_no_counter_and_an_odd_size_there_is_no_total():
    reading = read(screen([f"{row}##" for row in ROWS])[0])
    assert reading.content.total is None
    assert any("No mine counter" in note for note in reading.notes)


def test_a_board_that_is_cut_off_is_open_on_those_sides_only():
    image, (left, top, _, _) = screen(counter="7")
    position = read(image.crop((0, 0, left + 32 * 6.5, top + 32 * 4.5))).content
    assert position.lines() == [row[:6] for row in ROWS[:4]]
    assert (position.cropped_sides, position.total) == (("right", "bottom"), None)
    assert cogsweeper.explain(position).consistent


def test_a_picture_that_ends_with_the_squares_is_whole_only_if_something_shows_it():
    image, box = screen([f"{row}##" for row in ROWS])
    sides = {"left", "top", "right", "bottom"}
    assert sides <= set(read(image.crop(box)).content.doubts)
    assert sides <= set(read(image.crop(box), mines=15).content.doubts)
    image, box = screen()
    assert sides <= set(read(image.crop(box)).content.doubts)
    assert read(image.crop(box), mines=10).content.doubts == ()


def test_an_impossible_reading_is_suspected_and_not_repaired():
    rows = with_square("B4", "3")
    position = read(screen(rows)[0]).content
    assert position.lines() == rows
    explanation = cogsweeper.explain(position)
    assert not explanation.consistent
    assert explanation.reading.suspects[0] == "B4"
    assert explanation.reading.unsure[0] == "B4"
    assert "probably misread, since no layout fits it. Check B4 (read as 3)" in explanation.reading.warning
    assert "misread" in cogsweeper.check(position).verdict


@pytest.mark.parametrize(("skin", "square", "number"), [("flat", "C5", "4"), ("dark", "A4", "3"), ("lawn", "C2", "3")])
def test_a_faulty_number_that_is_plainly_seen_is_kept_in_any_skin(skin, square, number):
    rows = with_square(square, number)
    position = read(screen(rows, skin)[0]).content
    assert position.lines() == rows
    assert not cogsweeper.explain(position).consistent
    assert square in position.doubts


def test_a_hidden_square_is_unsure_and_taken_as_covered():
    image, (left, top, _, _) = screen()
    x, y = left + 32 * 3, top + 32 * 2
    image.paste(Image.effect_mandelbrot((28, 28), (-2, -1.5, 1, 1.5), 9).convert("RGB"), (x + 2, y + 2))
    position = read(image).content
    assert position.lines() == with_square("D3", "#")
    explanation = cogsweeper.explain(position)
    assert explanation.reading.unsure == ["D3"]
    assert explanation.notes[0].startswith("In doubt: D3")


def test_a_marked_number_is_unsure_and_so_are_the_moves_that_rest_on_it():
    image, (left, top, _, _) = screen()
    x, y = left + 32 * 2, top + 32 * 6
    ImageDraw.Draw(image).line((x + 6, y + 6, x + 9, y + 25), "#00a020", 3)
    position = read(image).content
    assert position.lines() == ROWS
    explanation = cogsweeper.explain(position)
    assert explanation.reading.unsure == ["C7"]
    assert "C7" in explanation.reading.doubtful_moves["B8"]
    assert "B8" not in explanation.safe


def test_a_position_that_is_played_on_no_longer_speaks_for_the_picture():
    position = read(screen()[0]).content
    assert cogsweeper.explain(position.showing({position.geometry.find("I9"): 1})).reading is None


def test_a_grid_that_the_user_placed_is_read_as_it_lies():
    image, (left, top, _, _) = screen()
    position = read_pixels(np.asarray(image), ReadOptions(), Lattice(left, top, 32, 32, 5, 3)).content
    assert position.lines() == [row[:5] for row in ROWS[:3]]


def table_of_numbers():
    image, rng = Image.new("RGB", (420, 420), "white"), random.Random(1)
    draw = ImageDraw.Draw(image)
    for x in range(30, 390, 40):
        for y in range(30, 390, 40):
            draw.rectangle((x, y, x + 40, y + 40), None, "black")
            draw.text((x + 20, y + 20), str(rng.randint(1, 8)), "black", anchor="mm", font_size=26)
    return image


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3000, 25), "red"),
        Image.new("RGBA", (300, 200)),
        Image.fromarray(np.random.default_rng(1).integers(0, 255, (200, 300, 3), np.uint8)),
        Image.effect_mandelbrot((400, 300), (-2, -1.5, 1, 1.5), 40),
        table_of_numbers(),
    ],
)
def test_a_picture_with_no_board_is_refused(image):
    with pytest.raises(InputError, match="shot: no Minesweeper board was found"):
        read(image)


def test_damaged_and_oversized_files_are_refused(monkeypatch):
    data = file_of(screen()[0])
    with pytest.raises(InputError, match="damaged or cut short"):
        read_data(data[: len(data) // 2], "shot")
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1000)
    with pytest.raises(InputError, match="past the limit of 1,000"):
        read_data(data, "shot")


def test_a_photo_that_is_stored_on_its_side_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = file_of(screen()[0].rotate(90, expand=True), "JPEG", exif=exif, quality=90)
    assert read_data(data, "shot").content.lines() == ROWS


def test_a_bitmap_is_read():
    assert read(screen()[0], "BMP").content.lines() == ROWS


def test_a_photo_that_holds_a_preview_is_not_called_animated():
    image = screen()[0]
    assert decoded(file_of(image, "MPO", save_all=True, append_images=[image]))[1] is False
    animation = file_of(image, "GIF", save_all=True, append_images=[image.rotate(180)])
    assert "animated" in read_data(animation, "a.gif").notes[0]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "MPO", "WEBP", "GIF", "BMP"])
def test_no_damage_to_a_picture_crashes_its_decoding(kind):
    image, exif, rng = screen()[0].resize((12, 12)), Image.Exif(), random.Random(kind)
    exif.update({0x0112: 6, 0x011A: 72.0, 0x0131: "camera"})
    frames = {} if kind in ("JPEG", "BMP") else {"save_all": True, "append_images": [image.rotate(180)]}
    whole = file_of(image, kind, exif=exif, **frames)
    for place in range(len(whole)):
        for data in (whole[:place], whole[:place] + bytes([rng.choice([0, 2, 7, 255])]) + whole[place + 1 :]):
            with suppress(InputError):
                assert decoded(data)[0].shape[2] == 3


def test_the_networks_are_small():
    assert networks.WEIGHTS.stat().st_size < 1_000_000
