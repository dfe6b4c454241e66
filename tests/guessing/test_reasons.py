"""The reason that a guess gives is the one that decided it."""

import json
import re
from collections import Counter

import pytest
from made_up_language import english_in, made_up
from support import ROOT, board, rules_from

import cogsweeper
from cogsweeper.agent.advice import advise
from cogsweeper.agent.autoplay import autoplay
from cogsweeper.agent.undecided import why_undecided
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
    "play-out": "Played out to the end, \\w+ wins at least .* squares tried",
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
    assert "a 0 (50% of the time) opens an area" in chosen.text
    assert "because it is a corner" in chosen.text
    assert "In 1.3% of layouts, mines at AB1 and AB2 seal AC1 and AD1 into a 50/50." in chosen.text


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


def fault(name):
    return cogsweeper.read_position(ROOT / "tests" / "faults" / f"{name}.txt")


def test_a_riskier_guess_says_which_numbers_help_it_and_what_it_frees():
    assert cogsweeper.explain(fault("riskier-guess")).guess.text == (
        "No square is certainly safe. X7 is 76.7% safe, a local guess: the 3 at Y6 still needs one mine among X6 and"
        " X7. A mine at X7 would clear X6, so the 3 at W5 would still need two mines among V4, V5 and V6. One mine at"
        " X6 does the work of two, so it lies there in 77% of layouts. If X7 is safe, then whatever it shows, X6 is a"
        " mine, and V6 is safe. V6 and X7 are safe together or mines together, so opening either one gives both. Y11"
        " is safer (89.6% safe), but X7 is a little better because it leads to fewer or safer guesses later: X7 always"
        " gives a safe move, and Y11 only 9% of the time. If Y11 is safe, a 1 (9% of the time) frees X10, X11, Z11, X12"
        " and 3 more; a 3 (35%) frees nothing, and the safest square is then X11, at 82%."
    )


def test_why_compares_a_square_with_the_guess_and_lists_what_it_names():
    position = fault("riskier-guess")
    other = cogsweeper.why(position, "M9")
    assert "the best guess is X7 (76.7% safe). M9 is safer (81.2% safe), but X7 is better because" in other.text
    assert "B1 is only 66.7% safe, and safety decides." in cogsweeper.why(position, "B1").text
    own = cogsweeper.why(position, "X7")
    assert "this one is the best guess" in own.text
    assert (own.squares, own.verdict) == (["X7"], "undecided")
    assert {"V6", "X7"} <= set(own.mentions)


def test_why_names_a_fifty_fifty_while_safe_moves_remain():
    answer = cogsweeper.why(fault("fifty-fifty"), "F6")
    assert "F6 and G6 are a 50/50 that nothing can ever settle" in answer.text
    assert "best guess" not in answer.text
    assert answer.mentions == ["F6", "G6"]


def test_why_compares_under_a_variant_too():
    position = board("2###/####/####", 3, ["liar"])
    best = cogsweeper.explain(position).guess.square
    for name in position.geometry.names(position.covered):
        text = cogsweeper.why(position, name).text
        assert ("this one is the best guess" if name == best else f"the best guess is {best} ") in text


def test_a_metric_under_another_name_is_worded_the_same():
    built_in_metrics = built_in("guessing").file.guessing.metrics
    renamed = [metric.model_dump() | {"name": f"my-{metric.name}"} for metric in built_in_metrics]
    names = [metric.name for metric in built_in_metrics]
    rules = rules_from(json.dumps({"without": names, "guessing": {"metrics": renamed}}))
    seen = set()
    for position, chosen in guesses_met(load_rules([]), Level(16, 12, 42), 12):
        other = guess(position.under(rules))
        assert (other.square, other.text) == (chosen.square, chosen.text)
        seen.add(other.decided_by)
    assert {"my-safety", "my-next-guesses"} <= seen


@pytest.mark.parametrize(
    ("names", "level", "games"),
    [([], Level(12, 9, 24), 20), (["outlook"], Level(16, 12, 42), 3), (["liar"], Level(5, 5, 5), 3)],
)
def test_guesses_and_whys_leave_no_english_in_another_language(names, level, games):
    def decisions(chosen):
        return chosen.model_dump(exclude={"text", "language"})

    for position, chosen in guesses_met(load_rules(names), level, games):
        foreign = position.in_language(made_up())
        translated = guess(foreign)
        assert decisions(translated) == decisions(chosen)
        assert english_in(translated.text) == []
        answer = why_undecided(foreign, advise(foreign, guess=False), position.geometry.find(chosen.rival))
        assert english_in(answer.text) == []


def test_first_blind_estimated_and_noisy_guesses_leave_no_english_in_another_language():
    start = Position.untouched(make_grid(9, 9), 10).in_language(made_up())
    position = board("2###/####/####", 3, ["liar"]).in_language(made_up())
    guesses = [first_guess(start, "safe"), first_guess(start, "zero"), guess(start), choose_guess(position, None, None)]
    guesses.append(choose_guess(position, Assessment(position).odds.by_square, 0.05))
    guesses.append(guess(board("####/####/####", 6).with_clue("row 2", 1).in_language(made_up())))
    texts = [each.text for each in guesses]
    for rows in ("0##/###/###", "1##/###/###", "1#1/1#1/###"):
        noisy = cogsweeper.explain(board(rows, 2).in_language(made_up()), noise=0.01)
        texts += [noisy.guess.text, *noisy.notes]
    assert english_in(" ".join(texts)) == []


def test_why_offers_no_comparison_for_a_mine_that_the_engines_allowed_cannot_prove():
    answer = cogsweeper.why(board("1#1##/111##", 2), "B1", engines=[])
    assert (answer.verdict, answer.mine_probability) == ("undecided", 1)
    assert "best guess" not in answer.text


def test_a_square_past_a_cropped_edge_is_mentioned_by_the_one_beside_it():
    answer = cogsweeper.why(cogsweeper.read_position("1####\n#####\n#####", density=0.2, crop=True), "B1")
    assert "unseen square" in answer.text
    assert set(answer.mentions) == set(re.findall(r"[A-E][1-3]", answer.text))


def expert(*rows):
    """The rows are the top left corner of an expert board."""
    return board("/".join(row.ljust(30, "#") for row in [*rows, *[""] * (16 - len(rows))]), 99)


TWINS = ("001*", "1112", "*101", "1101", "1101", "*211")


def test_a_square_that_is_safe_just_when_the_guess_is_is_no_rival():
    chosen = guess(expert(*TWINS))
    assert chosen.square == "A7"
    assert "A7 and D7 are safe together or mines together, so opening either one gives both." in chosen.text
    assert chosen.rival != "D7"
    answer = cogsweeper.why(expert(*TWINS), "D7").text
    assert "A7 and D7 are safe together" in answer
    assert "better" not in answer


def test_with_the_odds_alone_an_equally_safe_square_is_not_called_worse():
    position = cogsweeper.read_position("\n".join(row.ljust(7, "#") for row in [*TWINS, "", ""]), density=0.2)
    assert "D7 is as safe, but the choice goes to A7 because" in cogsweeper.why(position, "D7").text


def test_a_mirror_image_is_called_equal_and_the_rivals_numbers_are_told():
    corners = "1" + "#" * 28 + "1"
    chosen = guess(expert(corners, *[""] * 14, "2" + corners[1:]))
    assert chosen.square == "AB1"
    assert chosen.rival not in ("C1", "AD14", "AD3", "AB16")
    assert "would do about as well as AB1" in chosen.text
    assert f"If {chosen.rival} is safe, a " in chosen.text


def test_a_low_risk_is_explained_by_what_a_mine_there_would_force():
    assert (
        "A mine at A7 would clear B7 and C7, so the 1 at C6 would need another mine, at D7."
        in guess(expert(*TWINS)).text
    )


def test_a_corners_plain_advantage_comes_before_its_rare_fifty_fifty():
    text = guess(expert("1")).text
    assert text.index("50% of the time, and C1 only 17%") < text.index("50/50")


def test_no_built_in_reason_speaks_of_a_score_and_a_safer_rival_gets_its_numbers():
    compared = 0
    for _, chosen in guesses_met(load_rules([]), Level(16, 12, 42), 15):
        assert "score" not in chosen.text
        if chosen.margins and f"{chosen.rival} is safer" in chosen.text:
            compared += 1
            assert re.search(rf"If {chosen.rival} is safe|{chosen.rival} can only show", chosen.text)
    assert compared
