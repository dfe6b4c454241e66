"""The picture to post in reply."""

import io
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image
from support import run

import cogsweeper
from cogsweeper.errors import InputError
from cogsweeper.pages.picture import picture_file
from cogsweeper.pages.picture_story import story_of
from cogsweeper.pages.polygons import area, borders, inset

ONE_TWO = "mines: 5\n######\n######\n112111\n000000"
SVG = "{http://www.w3.org/2000/svg}"


def drawn(position, square=None):
    return ElementTree.fromstring(picture_file(position, cogsweeper.explain(position), "a.SVG", square))


def words(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def test_each_set_has_a_colour_and_a_label_and_the_sentences_follow():
    position = cogsweeper.read_position("####\n1221\n0000")
    story = story_of(position, cogsweeper.explain(position))
    svg = drawn(position)
    colours = {shape.get("stroke") for shape in svg.iter(f"{SVG}polygon") if shape.get("fill") == "none"}
    assert len(colours - {"#ffffff", "#1d2733"}) == len(story.boxes) > 0
    assert all(box.label in words(svg) for box in story.boxes)
    assert all(line.text in " ".join(words(svg)) for line in story.lines)


def test_it_is_cropped_to_the_argument():
    position = cogsweeper.read_position("\n".join(["#" * 30] * 14 + ["#" * 27 + "#11", "#" * 27 + "#10"]))
    assert "AD" in words(drawn(position))
    assert "A" not in words(drawn(position))


def test_the_players_own_flags_are_not_proven_again():
    position = cogsweeper.read_position("1F#\n11#\n01#")
    assert len(story_of(position, cogsweeper.explain(position)).marks) == 3


def test_a_chosen_square_a_guess_and_a_conflict_each_have_a_heading():
    assert "B1 is a mine" in words(drawn(cogsweeper.read_position("1#\n11"), "b1"))
    assert words(drawn(cogsweeper.read_position("mines: 1\n1#\n##")))[0].startswith("Best guess: ")
    assert words(drawn(cogsweeper.read_position("3#\n11")))[0] == "No layout fits this board"


def test_names_on_a_graph_stay_text():
    position = cogsweeper.position_on_graph(nx.path_graph(["<a>", "b&", "c"]), {"<a>": 0})
    assert words(drawn(position))[0] == "b& is safe"


@pytest.mark.parametrize("rules", [(), ("hex",), ("torus",)])
def test_a_png_is_marked_as_ours(rules):
    position = cogsweeper.read_position("####\n#2##\n12##\n####", rules=rules)
    image = Image.open(io.BytesIO(picture_file(position, cogsweeper.explain(position), "a.png")))
    assert (image.width, image.info["Software"]) == (640, "Cogsweeper")


def test_other_endings_are_refused():
    position = cogsweeper.read_position(ONE_TWO)
    with pytest.raises(InputError, match=r"ends in \.png or \.svg"):
        picture_file(position, cogsweeper.explain(position), "a.jpg")


def squares(*places):
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x, y in places]


def test_a_border_goes_round_a_set_and_its_holes_and_parts_squares_that_meet_at_a_corner():
    ring = borders(squares(*((x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1))))
    assert sorted(map(area, ring)) == [-1, 9]
    assert sorted(area(inset(loop, 0.25)) for loop in ring) == [-2.25, 6.25]
    assert [area(loop) for loop in borders(squares((0, 0), (1, 1)))] == [1, 1]


@pytest.mark.parametrize("name", ["hint.svg", "hint.html"])
def test_a_hint_with_no_proof_is_headed_as_a_hint(name, tmp_path):
    option = "--image" if name.endswith("svg") else "--html"
    run("explain", "-", "--hint", 1, option, tmp_path / name, stdin="####\n_12_")
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert "Hint 1 of 3" in text
    assert "No move" not in text
    assert "No square is proven safe" not in text
