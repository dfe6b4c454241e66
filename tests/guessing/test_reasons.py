"""The reason that a guess gives is the one that decided it."""

import re
from collections import Counter

import pytest
from support import ROOT, board, rules_from

import cogsweeper
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.guessing.from_odds import RoughRanking, seeing_clues
from cogsweeper.guessing.guess import choose_guess, first_guess
from cogsweeper.guessing.guesser import ONE_MOVE, Guesser, row_length, settled
from cogsweeper.guessing.policy import policy_of
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.assessment import Assessment

METHOD_WORDS = {
    "endgame": "With perfect play|The game hangs on it",
    "region": "Nothing elsewhere can shed light|Waiting cannot help",
    "unavoidable": "Waiting cannot avoid that 50/50",
    "play-out": "Played out to the end, it wins at least .* squares tried",
    "dead-square": "can only show",
    "shortlist": "first rough look",
    "tie": "would do as well",
    "only-choice": "the only square",
}


def guess(position):
    odds = Assessment(position).odds
    return choose_guess(position, odds.by_square, odds.error)


def guesses_met(rules, level, games):
    for seed in range(games):
        for turn in autoplay(Game(level, rules, seed), explains=False):
            if turn.guess and turn.position.clues:
                yield turn.position, turn.guess


def leads(position, square, rival):
    """The difference in score, worked out afresh at each depth that the player uses."""
    policy, counter = policy_of(position.rules), settled(position)
    if counter is None:
        ranking = RoughRanking(position, Assessment(position).odds.by_square, policy)
        scores = {each.square: each.score for each in ranking.ranked()}
        return [scores[square] - scores[rival]]
    guesser = Guesser(counter, policy, row_length(position.geometry))
    guesser.choose()
    depths = (ONE_MOVE, policy.spec.line_chance)
    return [guesser.candidate(square, depth).score - guesser.candidate(rival, depth).score for depth in depths]


@pytest.mark.parametrize(
    ("names", "level", "games", "kinds"),
    [
        ([], Level(16, 12, 42), 45, 8),
        (["outlook"], Level(16, 12, 42), 20, 5),
        (["hex"], Level(10, 10, 24), 8, 3),
        (["liar"], Level(5, 5, 5), 6, 2),
    ],
)
def test_each_guesss_stated_reason_is_its_deciding_one(names, level, games, kinds):
    rules = load_rules(names)
    metrics = {metric.name: metric for metric in policy_of(rules).metrics}
    says = {metric.name: metric.say for metric in policy_of(rules).spec.metrics} | {"safety": "safety decides"}
    seen = Counter()
    for position, chosen in guesses_met(rules, level, games):
        seen[chosen.decided_by] += 1
        cited = {name for name, say in says.items() if say in chosen.text}
        assert ("network" in chosen.text) == (chosen.decided_by == "outlook")
        assert chosen.rival != chosen.square
        assert "{" not in chosen.text
        if chosen.margins is None:
            assert re.search(METHOD_WORDS[chosen.decided_by], chosen.text)
            assert not cited
            continue
        assert chosen.margins.keys() == metrics.keys()
        assert chosen.margins[chosen.decided_by] == max(chosen.margins.values()) > 0
        assert cited == {chosen.decided_by} or (chosen.decided_by == "safety" and "it is safer" in chosen.text)
        assert re.search(rf"\b{chosen.rival}\b", chosen.text)
        lead, find = sum(chosen.margins.values()), position.geometry.find
        assert lead > 0
        assert pytest.approx(lead, abs=1e-8) in leads(position, find(chosen.square), find(chosen.rival))
    assert len(seen) >= kinds
    assert ("outlook" in seen) == (names == ["outlook"])


def test_a_metric_that_outweighs_the_rest_is_the_one_named():
    rows = "1########" + "/#########" * 8
    for value in ("dice", "row * row + column * column / 3", "reach"):
        rules = rules_from(f"guessing: {{metrics: [{{name: own, value: {value}, weight: 30, say: I like it}}]}}")
        chosen = guess(board(rows, 16, rules))
        assert chosen.decided_by == "own"
        assert "because I like it" in chosen.text


def test_a_corner_is_called_a_corner():
    chosen = cogsweeper.explain(cogsweeper.read_position(ROOT / "tests" / "faults" / "corner-guess.txt")).guess
    assert chosen.square == "AD1"
    assert "corner" in chosen.text
    assert "likeliest to open an area: 50.3% of the time" in chosen.text
    assert "50/50" not in chosen.text


def test_a_fifty_fifty_that_a_number_could_settle_is_not_called_hopeless():
    rules = rules_from("guessing: {metrics: [{name: own, value: risk, weight: 100}], margin: 1, shortlist: 99}")
    rows = ["2###########", "*###########", *["#" * 12] * 5]
    chosen = guess(board("/".join(rows), 14, rules))
    assert "B1 and B2 are a 50/50 for now; a number at A3, B3 or C3 could still settle it." in chosen.text


def test_a_square_in_a_clues_line_of_sight_is_seen_by_it():
    rules = rules_from("use: [eyesight]\nguessing: {metrics: [{name: own, value: -abs(column - 3) - row, weight: 9}]}")
    chosen = guess(board("4####" + "/#####" * 4, 7, rules))
    assert (chosen.square, chosen.scope) == ("C1", "local")
    assert "the 4 at A1" in chosen.text
    assert sorted(seeing_clues(board("2####" + "/#####" * 4, 7, rules))) == [1, 2, 5, 10]


def test_with_no_odds_the_guess_is_blind_and_says_so():
    position = board("2###/####/####", 3)
    chosen = choose_guess(position, None, None, mines=[position.geometry.find("D1")])
    assert (chosen.decided_by, chosen.basis, chosen.square) == ("blind", "blind", "D3")
    assert "no odds" in chosen.text
    assert choose_guess(board("1###/####/####"), None, None).square in ("B1", "A2", "B2")
    assert choose_guess(board("1#"), None, None, mines=[1]) is None


@pytest.mark.parametrize("name", ["snake", "outside"])
def test_a_promised_first_probe_needs_no_odds(name):
    rules = load_rules([name])
    chosen = first_guess(Position.untouched(make_grid(30, 16, rules), 99, rules), "safe")
    assert (chosen.square, chosen.mine_probability, chosen.decided_by) == ("A1", 0, "blind")
    assert "blind" in chosen.text


def test_clues_in_the_margin_and_on_covered_squares_are_named():
    chosen = guess(board("####/####/####", 6).with_clue("row 2", 1))
    assert chosen.square in ("A2", "D2")
    assert "the 1 for row 2" in chosen.text
    assert "the 1 at A1" in guess(board("1###/####/####", 6, ["mosaic"])).text


def test_a_rule_file_may_reword_a_guess():
    assert "guess.stuck" in built_in("guess-wording").file.wording
    assert guess(board("1###/####/####", 3, rules_from("wording: {guess.stuck: Stuck.}"))).text.startswith("Stuck. ")


def test_a_play_out_among_dead_squares_names_a_rival():
    rules = rules_from("guessing: {solve_layouts: 0, fifty_fifties: false}")
    chosen = guess(board("#1/#1", 1, rules))
    assert {chosen.square, chosen.rival} == {"A1", "A2"}
