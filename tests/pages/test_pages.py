"""Self-contained pages and notebook views, as a browser shows them."""

import re
from dataclasses import replace

import pytest
from browser_support import MARKUP, fits_the_window, square, squares_with
from spellings import REPLAYS, with_real_replays
from support import board

from cogsweeper import limits
from cogsweeper.agent.advice import advise
from cogsweeper.board.cells import Mark, cell_text
from cogsweeper.board.geometry import GraphBoard
from cogsweeper.board.position import Position
from cogsweeper.cli.main import main
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS
from cogsweeper.pages.page import explanation_page, review_page
from cogsweeper.reviewing.games import review_game

ONE_TWO_ONE = "mines: 2/#####/11211"


@pytest.fixture
def show(visit, tmp_path):
    def shown(html, **options):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        return visit((tmp_path / "page.html").as_uri(), **options)

    return shown


def page_from(tmp_path, command, *texts, options=()):
    files = [tmp_path / f"board{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text.replace("/", "\n"), encoding="utf-8")
    main([command, *map(str, files), "--html", str(tmp_path / "out.html"), *options])
    return (tmp_path / "out.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def careless_game():
    """An opening, a wrong flag, a few safe probes, and then a mine."""
    game = Game(LEVELS["intermediate"], seed=5, first_probe="zero")
    game.apply("probe", 100)
    safe = [each for each in game.position.covered if each not in game.layout.mines]
    game.apply("flag", safe.pop())
    for each in safe[::40]:
        game.apply("probe", each)
    game.apply("probe", min(game.layout.mines))
    return game


def test_each_sentence_lights_what_it_names(show, tmp_path):
    page = show(page_from(tmp_path, "explain", ONE_TWO_ONE))
    steps = advise(board(ONE_TWO_ONE)).steps
    assert squares_with(page, "[data-mark=mine]") == ["B1", "D1"]
    assert page.locator(".cw-sentence").count() > len(steps)
    for _ in range(page.locator(".cw-sentence").count()):
        page.keyboard.press("ArrowRight")
        step = steps[int(page.inner_text(".cw-step[aria-current] .cw-number")) - 1]
        sentence = page.inner_text(".cw-sentence[aria-current]")
        assert set(squares_with(page, "[data-named]")) == set(re.findall(r"\b[A-E][12]\b", sentence))
        told = next(each for each in step.sentences if each.text == sentence.strip())
        assert set(squares_with(page, "[data-lit=clue]")) == set(told.clues)
        boxed = [] if step.is_routine else told.sets
        boxes = page.locator("[data-box]").evaluate_all("all => all.map(box => box.dataset.box.split(' '))")
        assert boxes == [part for each in boxed for part in (each.squares, each.minus) if part]
        assert set(page.locator(".cw-boxes text").all_text_contents()) == {each.label for each in boxed}
        later = {name for each in steps[step.id :] for name in each.safe + each.mines}
        assert later.isdisjoint(squares_with(page, "[data-mark]"))
    page.keyboard.press("Escape")
    assert squares_with(page, "[data-lit]") == []


def test_no_meaning_rests_on_colour_alone(show, careless_game):
    page = show(review_page(review_game(careless_game.log())))
    shapes = page.locator(".cw-legend i").evaluate_all(
        """signs => signs.map(sign => {
            sign.parentElement.hidden = false;
            const [ring, face, symbol] = [null, "::before", "::after"].map(part => getComputedStyle(sign, part));
            const form = [ring.backgroundImage, face.top, face.backgroundImage, face.boxShadow, symbol.maskImage];
            form.push(symbol.content, ring.boxShadow);
            return [sign.parentElement.dataset.for, form.join().replace(/rgba?\\([^)]*\\)/g, "")];
        })"""
    )
    # A number in question and a cited clue share a form: both are the numbers that the text is about.
    forms = [form for meaning, form in shapes if meaning != "wrong"]
    assert len(set(forms)) == len(forms) > 8
    assert all(page.locator(".cw-signs button").all_inner_texts())


def test_odds_fill_the_squares_and_are_exact_on_hover(show):
    position = board("mines: 2/1##/###")
    page = show(explanation_page(position, advise(position)))
    square(page, "B1").hover()
    assert page.inner_text(".cw-readout").startswith("B1: covered, 33.33% chance of a mine")
    face = "cell => getComputedStyle(cell, '::before').backgroundImage"
    assert "33%" in square(page, "B2").evaluate(face)
    page.keyboard.press("o")
    assert "33%" not in square(page, "B2").evaluate(face)


def test_a_review_shows_every_position_and_its_odds(show, careless_game):
    review = review_game(careless_game.log())
    page = show(review_page(review))
    assert page.inner_text(".cw-panel h2").startswith(f"Move {review.summary.deciding_move}:")
    page.keyboard.press("Home")
    position = Position.untouched(careless_game.grid, 40)
    for move, played in zip(review.moves, careless_game.moves, strict=True):
        drawn = page.locator("td").evaluate_all("all => all.map(td => [td.dataset.cell, td.style.cssText])")
        assert [text for text, _ in drawn] == list(map(cell_text, position.cells))
        for index in position.covered if move.odds else ():
            chance = move.odds.squares.get(careless_game.grid.name(index), move.odds.elsewhere)
            assert float(re.search(r"[0-9.]+", drawn[index][1])[0]) == pytest.approx(100 * chance, abs=1)
        assert squares_with(page, "[data-played]") == [move.square]
        flag = {careless_game.grid.find(move.square): Mark.FLAG} if move.type == "flag" else {}
        position = position.showing(played.reports(careless_game.grid) | flag)
        page.keyboard.press("ArrowRight")
    assert len(squares_with(page, "[data-mark=laid]")) == 39


def test_the_timeline_goes_from_mistake_to_mistake(show, careless_game):
    review = review_game(careless_game.log())
    mistakes = [move.number for move in review.moves if move.is_mistake or move.exploded]
    page = show(review_page(review, 1), width=390, height=844)
    assert fits_the_window(page) and len(mistakes) > 1
    for number in mistakes:
        page.keyboard.press("n")
        assert page.inner_text(".cw-panel h2").startswith(f"Move {number}:")
    page.click(f'.cw-signs [data-move="{mistakes[0]}"]')
    assert page.input_value(".cw-timeline input") == str(mistakes[0])


@with_real_replays
def test_real_games(show, tmp_path):
    pytest.importorskip("ms_toollib")
    main(["replay", str(REPLAYS / "expert.avf"), "--html", str(tmp_path / "expert.html")])
    assert (tmp_path / "expert.html").stat().st_size < 1_000_000
    main(["replay", str(REPLAYS / "lost.avf"), "--html", str(tmp_path / "lost.html")])
    page = show((tmp_path / "lost.html").read_text(encoding="utf-8"))
    assert "C7 is a mine" in page.inner_text(".cw-panel")
    assert squares_with(page, "[data-played][data-mark=mine]") == ["C7"]


def test_a_check_draws_each_board_with_its_conflict(show, tmp_path):
    page = show(page_from(tmp_path, "check", ONE_TWO_ONE, "###/310"))
    assert page.locator(".cw-board").count() == 2
    wrong = squares_with(page, "[data-mark=wrong]")
    page.keyboard.press("ArrowDown")
    assert "A2" in wrong and squares_with(page, "[data-lit=clue]") == wrong


def test_a_layout_that_needs_a_guess_shows_both_ways(show, tmp_path):
    page = show(page_from(tmp_path, "check", "001*/0011", options=["--no-guess", "--first", "A1"]))
    ways = []
    for passage in page.locator("[data-laid]").all():
        passage.click()
        ways += squares_with(page, "[data-mark=laid]")
    assert sorted(ways) == ["D1", "D2"]


def test_names_stay_text(show, careless_game):
    review = review_game(careless_game.log())
    review.source = f"</script></template>{MARKUP}"
    assert review.source in show(review_page(review)).inner_text(".cw-summary")
    names = [f"'\"></style></script>{MARKUP}", "b", "c"]
    position = Position(GraphBoard(names, [(0, 1), (1, 2)]), (Mark.COVERED, 2, Mark.COVERED), 2)
    for html in (explanation_page(position, advise(position)), advise(position)._repr_html_()):
        page = show(html)
        assert page.locator("img").count() == 0 and page.locator("line").count() == 2
        assert squares_with(page, "[data-mark=mine]") == [names[0], "c"]


def test_a_notebook_view_needs_no_script(show):
    position = board(ONE_TWO_ONE)
    explanation = advise(position)
    html = position._repr_html_() + explanation._repr_html_()
    assert "<script" not in html
    page = show(html, java_script_enabled=False)
    alone, explained = square(page, "A2").all()
    assert alone.bounding_box()["width"] > 20 and alone.inner_text() == "1"
    step = next(step for step in explanation.steps if "A2" in step.clues)
    page.hover(f'[data-step="{step.id - 1}"]')
    assert step.text.startswith(page.inner_text(".cw-step:hover p"))
    ringed = "cell => getComputedStyle(cell).getPropertyValue('--ringed')"
    assert (explained.evaluate(ringed), alone.evaluate(ringed)) == ("1", "")


def test_a_huge_board_is_drawn_round_its_first_safe_square():
    position = replace(board("/".join(["#" * 300] * 300)), total=None).showing({250 * 300 + 250: 0})
    explanation = advise(position)
    html = explanation_page(position, explanation)
    assert html.count("<td ") == limits.PAGE_SQUARES
    assert f'data-square="{explanation.safe[0]}"' in html and "too large for a page" in html
