"""What an answer says of a screenshot that may have been misread."""

import shlex
from dataclasses import replace

from drawn_screens import file_of, screen
from PIL import Image
from support import board, run

import cogsweeper
from cogsweeper.formats.pictures.screenshot import Screenshot
from cogsweeper.trace.reading import PictureReading

WALL = "############/111111111111/000000000000"


def as_if_read(rows, unsure, suspects=()):
    position = board(rows)
    reading = PictureReading(box=(0, 0, 1, 1), unsure=unsure, suspects=[*suspects])
    return replace(position, screenshot=Screenshot((1, 1), position.lines(), reading))


def flat(result):
    return " ".join(str(result).split())


def test_moves_that_rest_on_an_unsure_square_stand_apart_with_the_least_sure_first():
    text = flat(cogsweeper.explain(as_if_read("0#__#0_1/_______#", ["F1", "E1", "H1"])))
    assert text.startswith(
        "Probe B1. Check F1 (read as 0) and E1 (read as covered) before you probe E1. "
        "Check H1 (read as 1) before you flag H2."
    )


def test_an_unknown_skin_is_owned_up_to_before_any_move():
    position = as_if_read(WALL, [f"{column}2" for column in "ABCDEFGHIJKL"])
    for result in (cogsweeper.explain(position), cogsweeper.hint(position, 1), cogsweeper.why(position, "A1")):
        assert flat(result).startswith("This skin is not understood")
        assert flat(result).count("This skin") == 1
    assert cogsweeper.explain(as_if_read(WALL, ["A2"])).reading.warning is None


def test_a_likely_misreading_comes_before_the_proof_and_an_unknown_skin_gets_no_proof():
    rows = WALL.replace("/111", "/511")
    text = flat(cogsweeper.explain(as_if_read(rows, ["A2"], ["A2"])))
    assert text.startswith("The picture was probably misread, most likely at A2 (read as 5).")
    assert "The 5 at A2" in text
    text = flat(cogsweeper.explain(as_if_read(rows, [f"{column}2" for column in "ABCDEFGHIJKL"])))
    assert "Type or paste the board" in text
    assert "The 5 at A2" not in text


def test_the_command_that_corrects_a_reading_is_printed_and_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image, (left, top, _, _) = screen()
    (tmp_path / "clear.png").write_bytes(file_of(image))
    assert "convert" not in run("explain", "clear.png").err
    blot = Image.effect_mandelbrot((28, 28), (-2, -1.5, 1, 1.5), 9).convert("RGB")
    image.paste(blot, (left + 32 * 3 + 2, top + 32 * 2 + 2))
    (tmp_path / "my shot.png").write_bytes(file_of(image))
    err = run("explain", "my shot.png", "--mines", 11).err
    assert "These may be misread: D3" in err
    assert run(*shlex.split(err.splitlines()[-1])[1:]).status == 0
    assert (tmp_path / "my shot-read.txt").read_text().startswith("mines: 11")
