"""Rules of play that every front end gets from the engine."""

import pytest
from support import board, run

import cogsweeper
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.audit.games import check_log
from cogsweeper.board.layout import Layout
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log_text import read_games
from cogsweeper.game.playback import last_position, opened_game
from cogsweeper.game.resuming import resumed
from cogsweeper.rulebook.loader import load_rules


@pytest.mark.parametrize("variant", ["partition", "wall", "multiple", "longest-wall", "knight"])
def test_a_chord_on_true_flags_never_opens_a_mine(variant):
    chorded = 0
    for seed in range(12):
        game = Game(Level(5, 5, 7), load_rules([variant]), seed, flood=False)
        game.apply("probe", 12)
        for mine in [mine for mine in game.grid.neighbours(12) if mine in game.layout.mines]:
            game.apply("flag", mine)
            chorded += bool(game.apply("chord", 12))
        assert game.result != "lost"
    assert chorded or variant in ("partition", "longest-wall")


def test_a_puzzle_is_logged_checked_and_resumed_with_its_own_clues():
    start = board("###/###/###").with_clue("row 1", 1).with_clue("column C", 2)
    layout = Layout(
        start.geometry,
        frozenset({2, 8}),
        opened=frozenset({0, 8}),
        silent=frozenset({3}),
        posted=start.posted,
        tells_total=False,
    )
    game = opened_game(layout)
    assert (game.position.lines(), game.position.total, game.moves) == (["0##", "###", "##*"], None, [])
    game.apply("probe", 3)
    [log] = read_games(game.log(with_layout=True).text())
    assert last_position(log, game.rules).clues == game.position.clues
    again = resumed(log, game.rules)
    assert again.position.lines() == ["0##", "_##", "##*"]
    list(autoplay(again))
    assert again.result == "won"
    text = again.log().text()
    assert check_log(text).findings == []
    review = run("replay", "-", "--json", stdin=text)
    assert review.err == ""
    assert cogsweeper.verify(review.out).problems == []
