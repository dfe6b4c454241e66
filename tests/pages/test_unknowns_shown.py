"""How letters, and what is known of the unknowns, are shown in the terminal, on pages and in pictures."""

import pytest
from support import board, run

from cogsweeper.board.unknown_badges import badges_of

LETTERS = "rules: letters\n(F) * ~ (F) # ~ (B) #\n"
DOUBLE = "mines: 2\nrules: double\n2##\n"


@pytest.mark.parametrize(
    ("rules", "chosen", "texts"),
    [
        ("double", ["second(B1)"], {"B1": "\N{MULTIPLICATION SIGN}2"}),
        ("one-liar", ["liar(A2)"], {"A2": "L"}),
        ("double-letters", ["high(B)=5", "low(B)=2", "high(C)=7"], {"(B)": "2/5", "(C)": "?/7"}),
        ("blind-spot", ["ignored=up"], {}),
    ],
)
def test_badges(rules, chosen, texts):
    position = board("##/##", 1, [rules])
    badges = badges_of(position.geometry, chosen, position.wording)
    assert {bearer: badge.text for bearer, badge in badges.items()} == texts


def test_the_terminal_states_the_values_and_keeps_letters_apart_from_flags():
    out = run("explain", "-", stdin=LETTERS).out
    assert "Also proven: B stands for 0; F stands for 1." in out
    assert "f *   f M   b S" in out and "Letter clues are in lower case." in out
    out = run("explain", "-", stdin=DOUBLE).out
    assert "Mx2" in out and "Also proven: there is a second mine at B1." in out


def test_a_safe_square_is_not_said_to_lack_a_second_mine():
    assert "second mine at B1" not in run("explain", "-", stdin="rules: double\n0#\n").out


def test_the_agent_does_not_prove_a_value_again_in_a_later_turn():
    out = " ".join(run("play", "--auto", "--level", "4x4/3", "--rules", "blind-spot", "--seed", 1).out.split())
    assert "Proven earlier: the ignored direction is" in out


def test_a_picture_has_the_badges(tmp_path):
    run("explain", "-", "--image", tmp_path / "move.svg", stdin=DOUBLE)
    assert "\N{MULTIPLICATION SIGN}2" in (tmp_path / "move.svg").read_text(encoding="utf-8")


def test_a_page_shows_a_badge_only_once_the_reader_has_come_to_its_step(tmp_path, visit):
    run("explain", "-", "--html", tmp_path / "page.html", stdin=LETTERS)
    page = visit((tmp_path / "page.html").as_uri())

    def badges():
        script = "signs => signs.map((sign) => sign.parentElement.dataset.square + ' ' + sign.dataset.badge)"
        return page.locator("td [data-badge]").evaluate_all(script)

    assert badges() == ["A1 1", "D1 1", "G1 0"]
    assert "F stands for 1" in page.locator('[data-square="D1"]').get_attribute("aria-label")
    assert all(page.locator(".cw-verdict").all_text_contents())
    page.locator(".cw-step:has(.cw-verdict:text('F stands for 1')) .cw-sentence").last.click()
    assert badges() == ["A1 1", "D1 1"]
