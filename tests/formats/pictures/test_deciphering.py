"""A skin whose drawings the network does not know is read from the rules of the game."""

from itertools import product

import numpy as np
import pytest
from certain_moves import moves_of, on_real_board, true_moves
from drawn_screens import file_of
from strange_skins import in_a_strange_skin

import cogsweeper
from cogsweeper.board.doubts import doubted_squares
from cogsweeper.formats.pictures import deciphering
from cogsweeper.formats.pictures.labels import COVERED, FLAG, LABELS
from cogsweeper.formats.pictures.likeness import thumbnails_of
from cogsweeper.formats.pictures.neighbours import NeighbourRules
from cogsweeper.formats.pictures.pixels import Lattice
from cogsweeper.formats.pictures.tiles import looks_of

SMALL = [(9, 9, 10), (12, 10, 22)]


def closed_board(shape):
    return NeighbourRules(np.ones(shape, bool), [False] * 4, is_classic=True)


@pytest.mark.parametrize("seed", range(3))
def test_what_is_not_in_doubt_is_read_rightly(seed):
    scene = in_a_strange_skin("undamaged", seed, SMALL)
    position = cogsweeper.read_position(file_of(scene.image))
    read, true = "".join(position.lines()), "".join(scene.rows)
    doubted = set(doubted_squares(position))
    assert {square for square, symbol in enumerate(true) if read[square] != symbol} <= doubted
    assert not any(true[square] in "01" for square in doubted)


@pytest.mark.parametrize("damage", ["hidden", "marked", "marked and degraded"])
def test_damage_gives_no_false_certain_move(damage):
    scene = in_a_strange_skin(damage, 0, SMALL)
    position = cogsweeper.read_position(file_of(scene.image))
    result = cogsweeper.explain(position)
    offered = on_real_board(moves_of(result.safe, result.mines), position, scene.box, scene.rows)
    assert offered <= true_moves(scene.rows, scene.total)


def test_a_key_that_swaps_the_covered_and_the_empty_squares_is_not_believed():
    scene = in_a_strange_skin("marked, snipped and degraded", "9503-95")
    result = cogsweeper.explain(cogsweeper.read_position(file_of(scene.image)))
    assert result.safe == result.mines == []


def test_a_blank_square_that_noise_makes_like_a_number_is_in_doubt():
    position = cogsweeper.read_position(file_of(in_a_strange_skin("degraded", "9503-108").image))
    assert "E6" in position.doubts


def test_a_grid_of_drawings_that_is_no_game_is_refused():
    scene = in_a_strange_skin("undamaged", 0, SMALL)
    pixels = np.array(scene.image)
    left, top, right, bottom = scene.box
    side = round(scene.pitch)
    corners = list(product(range(top, bottom, side), range(left, right, side)))
    squares = [pixels[y : y + side, x : x + side].copy() for y, x in corners]
    for (y, x), square in zip(corners, np.random.default_rng(0).permutation(squares), strict=True):
        pixels[y : y + side, x : x + side] = square
    looks = looks_of(pixels, Lattice.filling(scene.box, len(scene.rows[0]), len(scene.rows)))
    rules = closed_board(looks.of_square.shape)
    assert deciphering.deciphered(looks, thumbnails_of(looks.tiles), rules) is None


def test_no_key_is_better_than_the_one_that_is_found():
    scene = in_a_strange_skin("undamaged", 1, [(7, 7, 5)])
    looks = looks_of(np.asarray(scene.image), Lattice.filling(scene.box, 7, 7))
    thumbnails = thumbnails_of(looks.tiles)
    drawing_of = deciphering._drawings(looks, thumbnails)
    cryptogram = deciphering._Cryptogram(drawing_of, looks, thumbnails, closed_board((7, 7)))
    every_key = np.array(list(product([0, 1, 2, 3, COVERED, FLAG], repeat=drawing_of.max() + 1)))
    assert cryptogram.score(cryptogram.best_key()) >= cryptogram._scores(every_key).max() - 1e-3


@pytest.mark.parametrize(
    ("rows", "proven"),
    [
        (["00000", "01221", "01##1"], [1, 2]),
        (["0000", "2112", "####"], []),  # No 1 is pinned, so they could all be 2s.
        (["0000", "0111", "01#2", "02##"], [1]),
        (["0122", "01##"], []),  # Unseen squares may lie beyond any edge.
    ],
)
def test_a_number_is_proven_by_a_square_with_no_room_for_more(rows, proven):
    labels = np.array([[LABELS.index(symbol) for symbol in row] for row in rows])
    key, drawing_of = np.unique(labels, return_inverse=True)
    least_room = deciphering._least_room(drawing_of.reshape(labels.shape), key)
    assert deciphering._proven_numbers(key, least_room) == proven


def test_a_2_that_looks_much_like_the_1_is_not_proven_with_it(monkeypatch):
    scene = in_a_strange_skin("undamaged", 0, SMALL)
    looks = looks_of(np.asarray(scene.image), Lattice.filling(scene.box, len(scene.rows[0]), len(scene.rows)))
    thumbnails = thumbnails_of(looks.tiles)
    true = np.array([[LABELS.index(symbol) for symbol in row] for row in scene.rows])
    drawing_of = deciphering._drawings(looks, thumbnails)
    true_key = np.array([true[drawing_of == drawing][0] for drawing in range(drawing_of.max() + 1)])
    monkeypatch.setattr(deciphering._Cryptogram, "best_key", lambda _: np.where(true_key == 2, 1, true_key))
    monkeypatch.setattr(deciphering._Cryptogram, "mismatches", lambda _, keys: np.zeros(keys.shape, bool))
    monkeypatch.setattr(deciphering, "_is_a_game", lambda *_: True)
    found = deciphering.deciphered(looks, thumbnails, closed_board(true.shape))
    assert found.is_proven[true == 1].all()
    assert (true == 2).any()
    assert not found.is_proven[true == 2].any()
