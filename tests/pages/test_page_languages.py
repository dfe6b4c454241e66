"""Pages, pictures and puzzle sheets hold no English when they are asked for in another language."""

import re
from html.parser import HTMLParser

import pytest
from made_up_language import english_in, made_up_folder
from scripted_players import game_blind_to, write_games
from support import ROOT, run

from cogsweeper.saving.own_outputs import DRAWN_BY

LOG = ROOT / "examples" / "lost-game.jsonl"
ROWS = "########\n########\n11212###\n00001###\n01111###\n01######\n"
BOARDS = {
    "moves": f"mines: 9\n{ROWS}",
    "doubts": f"mines: 9\ndoubts: C3 right total\n{ROWS}",
    "guess": "mines: 1\n1#\n##\n",
    "no total": "1#\n##\n",
    "wrong flag": "mines: 2\nF####\n11211\n",
    "impossible": "3#\n11\n",
}
FILE_NAME = re.compile(r"[\w./-]+\.jsonl", re.ASCII)
NAMES = (DRAWN_BY, "Cogsweeper", "Esc", "JavaScript")


class _Words(HTMLParser):
    """Gathers what a reader sees or a screen reader says."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self._tag = None

    def handle_starttag(self, tag, attrs):
        self._tag = tag
        self.texts += [value for name, value in attrs if name in ("title", "aria-label", "placeholder") and value]

    def handle_endtag(self, tag):
        self._tag = None

    def handle_data(self, data):
        if self._tag not in ("script", "style", "desc", "metadata"):
            self.texts.append(data)


def words_of(path):
    parser = _Words()
    parser.feed(path.read_text(encoding="utf-8"))
    return "\n".join(parser.texts)


def assert_translated(path):
    words = words_of(path)
    assert not words.isascii() and english_in(FILE_NAME.sub("", words), NAMES) == []
    assert "=`" not in words, "an option is named as a setting"


@pytest.fixture(params=["made up", "zh"])
def language(request):
    return made_up_folder() if request.param == "made up" else request.param


@pytest.mark.parametrize("name", BOARDS)
def test_the_page_and_the_picture_of_a_board(name, language, tmp_path):
    page, picture = tmp_path / "a.html", tmp_path / "a.svg"
    run("explain", "-", "--language", language, "--html", page, "--image", picture, stdin=BOARDS[name])
    assert_translated(page)
    assert_translated(picture)


def test_the_pages_of_a_check_a_review_a_report_and_a_puzzle(language, tmp_path, monkeypatch):
    monkeypatch.chdir(write_games(tmp_path / "games", (game_blind_to("1-2-1", seed) for seed in (4, 5))))
    (tmp_path / "board.txt").write_text(BOARDS["impossible"])
    puzzle = ("generate", "--level", "5x5/6", "--seed", 1)
    commands = (("check", "../board.txt"), ("replay", LOG), ("replay", "."), puzzle)
    for number, command in enumerate(commands):
        page = tmp_path / f"{number}.html"
        run(*command, "--language", language, "--html", page)
        assert_translated(page)


def test_a_note_names_an_option_as_a_setting(tmp_path):
    page, picture = tmp_path / "a.html", tmp_path / "a.svg"
    run("explain", "-", "--html", page, "--image", picture, stdin=BOARDS["no total"])
    for path in (page, picture):
        assert "the setting 'density'" in " ".join(words_of(path).split())


def test_a_side_that_is_in_doubt_is_drawn(tmp_path):
    page, picture = tmp_path / "a.html", tmp_path / "a.svg"
    run("explain", "-", "--html", page, "--image", picture, stdin="doubts: right\n1#\n11\n")
    assert page.read_text(encoding="utf-8").count('data-side="right" role') == 1
    assert "dashed" in words_of(picture)
