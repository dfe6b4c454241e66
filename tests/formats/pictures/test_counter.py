"""Reading the mine counter, and deciding whether the total is sure."""

import io
import random

import numpy as np
import pytest
from drawn_counters import icon, ink_of, lamps, side_by_side, text, window
from drawn_screens import ROWS, SKINS, file_of
from PIL import Image, ImageDraw

from cogsweeper.board.doubts import TOTAL
from cogsweeper.formats.pictures.numbers import Shown, numbers_round
from cogsweeper.formats.pictures.pixels import Lattice
from cogsweeper.formats.pictures.totals import Tally, total_of
from cogsweeper.formats.read_any import ReadOptions, read_data

FLAGS = sum(row.count("F") for row in ROWS)
STANDARD = 10
TEMPTING_TIME = STANDARD - FLAGS
"""A timer that shows this would give the standard total, if it were taken for the counter."""
TIME_WORDS = ["Time:", "Timer", "Seconds:", "Elapsed:", "Clock", "Minutes"]


def bar_of(style, mines, seconds, ink, rng):
    """The counter and the timer of one kind of game."""
    left = mines - FLAGS
    if style == "red lamps":
        return lamps(left), lamps(seconds)
    if style == "green lamps":
        return lamps(left, "#00f000", "black"), lamps(seconds, "#00f000", "black")
    if style == "panels":
        return text(f"{left}", "white", "#2c4c94"), text(f"{seconds}", "white", "#2c4c94")
    if style == "icons":
        counter = side_by_side(icon(rng.choice(["mine", "flag"]), ink), text(f"{left}", ink))
        return counter, side_by_side(icon("clock", ink), text(f"{seconds}", ink))
    if style == "words":
        return text(f"Mines: {left}", ink), text(f"{rng.choice(TIME_WORDS)} {seconds}", ink)
    if style == "fixed total":
        return side_by_side(icon("mine", ink), text(f"{mines}", ink)), text(f"0:{seconds:02}", ink)
    if style == "fraction":
        return text(f"{rng.choice([FLAGS, left])}/{mines}", ink), text(f"0:{seconds:02}", ink)
    return text(f"{left}", ink), text(f"{seconds}", ink)


def drawn_game(style, mines, seconds, rng, is_counter_hidden=False):
    """Lamps and panels stand where their games put them. Anything else stands either way round, above or below."""
    skin = {"panels": "flat", "red lamps": "bevel", "green lamps": "bevel"}.get(style) or rng.choice(list(SKINS))
    counter, timer = bar_of(style, mines, seconds, ink_of(skin), rng)
    if is_counter_hidden:
        counter = None
    if style.endswith("lamps"):
        is_counter_left, is_below = True, False
    elif style == "panels":
        is_counter_left, is_below = False, True
    else:
        is_counter_left, is_below = rng.random() < 0.5, rng.random() < 0.3
    left, right = (counter, timer) if is_counter_left else (timer, counter)
    return window(ROWS, left, right, skin, rng.randint(20, 40), is_below)


def total_on(image, box):
    numbers = numbers_round(np.asarray(image), Lattice.filling(box, 9, 9))
    return total_of(numbers, Tally(9, 9, FLAGS))


def compressed(image, quality):
    return Image.open(io.BytesIO(file_of(image, "JPEG", quality=quality)))


STYLES = ["red lamps", "green lamps", "panels", "icons", "words", "fixed total", "fraction", "bare"]


@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_total_is_never_sure(style):
    rng = random.Random(style)
    for _ in range(12):
        mines = rng.randint(11, 30)
        seconds = rng.choice([TEMPTING_TIME, rng.randint(0, 30)])
        image, box = drawn_game(style, mines, seconds, rng, is_counter_hidden=rng.random() < 0.3)
        if rng.random() < 0.5:
            image = compressed(image, rng.randint(40, 90))
        total = total_on(image, box)
        assert total.mines == mines or not total.is_sure, (mines, seconds, total)


@pytest.mark.parametrize("style", ["red lamps", "panels", "icons", "fraction"])
def test_a_standard_total_is_confirmed_whatever_the_timer_shows(style):
    rng = random.Random(style)
    for _ in range(6):
        total = total_on(*drawn_game(style, STANDARD, rng.randint(0, 59), rng))
        assert total[:3] == (STANDARD, "counter", True)


@pytest.mark.parametrize("style", ["red lamps", "fraction"])
def test_lamps_and_fractions_establish_any_total(style):
    rng = random.Random(style)
    for mines in rng.sample(range(12, 31), 8):
        total = total_on(*drawn_game(style, mines, TEMPTING_TIME, rng))
        assert total[:3] == (mines, "counter", True)


def test_lamps_are_read_whatever_they_show():
    rng = random.Random(1)
    for _ in range(15):
        left, right = rng.randint(-99, 99), rng.randint(0, 999)
        image, box = window(ROWS, lamps(left), lamps(right), side=rng.randint(16, 40))
        numbers = numbers_round(np.asarray(image), Lattice.filling(box, 9, 9))
        in_order = sorted(numbers, key=lambda shown: shown.box)
        assert [(shown.number, shown.is_clear) for shown in in_order if shown.lamps] == [(left, True), (right, True)]


def test_a_pointer_on_the_lamps_makes_no_wrong_total_sure():
    rng = random.Random(1)
    for _ in range(25):
        mines = rng.randint(12, 30)
        image, box = window(ROWS, lamps(mines - FLAGS), lamps(TEMPTING_TIME))
        x, y = box[0] + rng.randint(10, 60), box[1] - rng.randint(25, 60)
        ImageDraw.Draw(image).polygon([(x, y), (x, y + 19), (x + 13, y + 13)], "white", "black")
        total = total_on(image, box)
        assert total.mines == mines or not total.is_sure, (mines, total)


@pytest.mark.parametrize(("counter", "total", "is_in_doubt"), [(lamps(12 - FLAGS), 12, False), (None, STANDARD, True)])
def test_the_position_holds_the_total_and_its_doubt(counter, total, is_in_doubt):
    image, _ = window(ROWS, counter, lamps(TEMPTING_TIME))
    position = read_data(file_of(image), "shot", ReadOptions()).content
    assert (position.total, TOTAL in position.doubts) == (total, is_in_doubt)


def left(number, **details):
    return Shown(number, (0, -2, 2, -1), **details)


def right(number, **details):
    return Shown(number, (14, -2, 16, -1), **details)


STANDARD_BOARD = Tally(16, 16, flags=4)
CUSTOM_BOARD = Tally(16, 10, flags=4)


@pytest.mark.parametrize(
    ("numbers", "tally", "wanted"),
    [
        ([], STANDARD_BOARD, (40, False)),
        ([], CUSTOM_BOARD, None),
        # Fractions.
        ([left(4, out_of=25)], CUSTOM_BOARD, (25, True)),
        ([left(21, out_of=25)], CUSTOM_BOARD, (25, True)),
        ([left(9, out_of=25)], CUSTOM_BOARD, None),
        ([left(9, out_of=25, subject="mines")], CUSTOM_BOARD, (25, False)),
        ([left(4, out_of=25, is_clear=False)], CUSTOM_BOARD, (25, False)),
        ([left(4, out_of=25), right(4, out_of=30)], CUSTOM_BOARD, (25, False)),
        ([left(1, out_of=25)], Tally(16, 10, flags=1), (25, False)),
        # Lamps.
        ([left(20, lamps="red"), right(36, lamps="red")], STANDARD_BOARD, (24, True)),
        ([right(36, lamps="red")], STANDARD_BOARD, (40, False)),
        ([left(36, lamps="red", subject="time"), right(20, lamps="red")], STANDARD_BOARD, (40, False)),
        ([left(20, lamps="red", is_clear=False)], CUSTOM_BOARD, (24, False)),
        ([left(20, lamps="red")], Tally(16, 10, flags=4, hidden_flags=1), (24, False)),
        ([left(37, lamps="red")], STANDARD_BOARD, (41, False)),
        ([left(37, lamps="red")], Tally(16, 16, flags=4, doubtful_flags=1), (40, False)),
        ([left(900, lamps="red")], CUSTOM_BOARD, None),
        ([left(20, lamps="green"), right(36, lamps="green")], STANDARD_BOARD, (40, True)),
        ([left(20, panel="plain"), right(36, lamps="green", panel="plain")], STANDARD_BOARD, (40, False)),
        # Print.
        ([left(36), Shown(20, (5, -2, 7, -1), has_zeros_in_front=True)], STANDARD_BOARD, (40, True)),
        ([left(20), Shown(36, (5, -2, 7, -1), has_zeros_in_front=True)], STANDARD_BOARD, (24, False)),
        ([left(36, subject="mines", has_clear_icon=True)], STANDARD_BOARD, (40, True)),
        ([left(36, subject="mines"), right(5, subject="time")], STANDARD_BOARD, (40, True)),
        ([left(36), right(0, subject="time", has_colon=True)], STANDARD_BOARD, (40, True)),
        ([left(36), right(20, subject="time")], STANDARD_BOARD, (40, False)),
        ([left(36, subject="mines")], STANDARD_BOARD, (40, False)),
        ([left(36, subject="mines"), right(20, subject="mines")], STANDARD_BOARD, (40, False)),
        ([left(36), right(20)], STANDARD_BOARD, (40, False)),
        ([left(40, subject="mines")], STANDARD_BOARD, (40, False)),
        ([left(17, subject="time"), right(20, subject="mines")], CUSTOM_BOARD, (24, False)),
        ([left(900, subject="mines")], CUSTOM_BOARD, None),
    ],
)
def test_what_the_numbers_round_a_board_say_of_its_total(numbers, tally, wanted):
    total = total_of(numbers, tally)
    assert (total and (total.mines, total.is_sure)) == wanted
