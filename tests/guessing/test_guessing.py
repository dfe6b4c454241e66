"""The guesses that `explain` gives, and their reasons."""

import pytest
from support import board, cases, rules_from

import cogsweeper
from cogsweeper import limits
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.guessing.guess import choose_guess
from cogsweeper.guessing.policy import policy_of
from cogsweeper.solver.position_survey import survey


def guess(position, promise="any"):
    return choose_guess(position, survey(position).odds().by_square, None, promise)


def with_metric(value, weight=1000):
    return rules_from(f"guessing: {{metrics: [{{name: own, value: '{value}', weight: {weight}, say: I like it}}]}}")


def corner_one(rules=()):
    return board("1########" + "/#########" * 8, 16, rules)


@pytest.mark.parametrize("case", cases("endgames"))
def test_endgames_are_solved_exactly(case):
    chosen = cogsweeper.explain(board(case["board"])).guess
    assert chosen.square in case["best"]
    assert chosen.win_probability == pytest.approx(case["win_probability"])
    assert ("is safer" in chosen.text) >= case["safest_is_not_best"]


def test_a_safer_square_that_teaches_nothing_is_named():
    text = guess(board(cases("endgames")[1]["board"])).text
    assert "wins 2 of the 6 layouts that fit (33.3%)" in text
    assert "K1 is safer (66.7% safe), but can only show a 5, so its number would teach nothing: it wins" in text


def test_stated_risks_are_the_exact_odds():
    stuck = [case for case in cases("classic") if not case["safe"]]
    assert stuck
    for case in stuck:
        position = board(case["board"])
        chosen = guess(position)
        assert chosen.mine_probability == pytest.approx(case["odds"][chosen.square], abs=1e-6)
        touches = any(other.number is not None for other in position[chosen.square].neighbours)
        assert chosen.scope == ("local" if touches else "global")
        assert f"a {chosen.scope} guess" in chosen.text


def test_there_is_no_guess_while_a_square_is_safe_or_none_is_left():
    assert guess(board("0#/##/##", 1)) is None
    assert guess(board("1#", 1)) is None


def test_a_walled_off_pair_is_guessed_first():
    rows = ["2#*#########", "*#*#########", "***#########", *["#" * 12] * 4]
    chosen = guess(board("/".join(rows), 22))
    assert chosen.square in ("B1", "B2")
    assert chosen.decided_by == "region"
    assert "B1 and B2 are a 50/50 that nothing can ever settle" in chosen.text


def test_a_fifty_fifty_is_taken_at_once_unless_a_square_could_still_settle_it():
    # B1 and B2 hold one mine. C1 and C2 see both, and only the squares of row 3 can see B2 alone.
    rows = ["2###########", "*###########", "***#########", *["#" * 12] * 4]
    chosen = guess(board("/".join(rows), 20))
    assert chosen.square == "B1"
    assert (chosen.decided_by, chosen.margins) == ("unavoidable", None)
    assert "B1 and B2 are a 50/50 that nothing can ever settle" in chosen.text
    rows[2] = "*###########"
    assert guess(board("/".join(rows), 20)).mine_probability < 0.5


def test_the_first_probe_follows_the_promise():
    start = Position.untouched(make_grid(30, 16), 99)
    assert (guess(start, "safe").square, guess(start, "safe").mine_probability) == ("A1", 0)
    assert guess(start, "zero").square == "D4"
    assert guess(start).mine_probability == pytest.approx(99 / 480)
    assert "49.8% of the time none is a mine" in guess(start).text


def test_a_users_metric_steers_the_guess_and_is_given_as_the_reason():
    chosen = guess(corner_one(with_metric("row - column")))
    assert chosen.square == "A9"
    assert chosen.decided_by == "own"
    assert "A9 is better because I like it (worth " in chosen.text
    blind = "without: [guessing]\nguessing: {metrics: [{name: own, value: column + row}]}"
    assert guess(corner_one(rules_from(blind))).square == "I9"


def test_a_weight_can_be_changed_and_a_metric_left_out():
    policy = policy_of(rules_from("without: [reserve]\nguessing: {metrics: [{name: local, weight: 3}]}"))
    weights = {metric.name: metric.weight for metric in policy.metrics}
    assert weights["local"] == 3
    assert "reserve" not in weights


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("guessing: {metrics: [{name: own, value: rsik}]}", "Did you mean 'risk'"),
        ("guessing: {metrics: [{name: safty, weight: 2}]}", "Did you mean 'safety'"),
        ("guessing: {metrics: [{name: own, value: risk > 1}]}", "a number is needed"),
        ("guessing: {metrics: [{name: own, value: risk, weight: .nan}]}", "weight"),
        ("guessing: {metrics: [{name: own, value: risk * density}]}", "a metric of its own"),
        ("guessing: {search_layouts: 999999999}", "search_layouts"),
    ],
)
def test_a_bad_guessing_section_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=f"custom.yaml, line 1.*{cause}"):
        policy_of(rules_from(text))


@pytest.mark.parametrize("name", ["covered", "doubtful"])
def test_a_metric_that_overflows_counts_for_nothing(name):
    huge = " * ".join([f"({name} * 999999999)"] * 20)
    assert guess(corner_one(with_metric(huge))).square == guess(corner_one()).square


def test_a_search_that_runs_out_claims_no_exact_chance(monkeypatch):
    monkeypatch.setattr(limits, "ENDGAME_WORK", 10)
    monkeypatch.setattr("cogsweeper.guessing.guesser.PLAY_OUT_WORK", 10)
    assert guess(board(cases("endgames")[14]["board"])).win_probability is None


def test_following_lines_decides_a_close_call_unless_its_work_runs_out(monkeypatch):
    rows = "001###4#3#/0013######/0013#44##2/113#######/1#3#######/1133######/112#######/##2#######"
    one_move = guess(board(rows, 20, rules_from("use: [outlook]\nguessing: {finalists: 1}")))
    assert (guess(board(rows, 20, ["outlook"])).square, one_move.square) == ("J8", "D8")
    monkeypatch.setattr(limits, "LINES_WORK", 0)
    assert guess(board(rows, 20, ["outlook"])) == one_move


def test_variants_get_a_justified_guess_from_the_odds():
    position = board("2###/####/####", 3, ["liar"])
    odds = survey(position).odds().by_square
    chosen = choose_guess(position, odds, 0.01)
    assert chosen.mine_probability == pytest.approx(min(odds.values()))
    assert "an estimated" in chosen.text


def weights_under(text):
    return {metric.name: metric.weight for metric in policy_of(rules_from(text)).metrics}


def test_the_default_player_never_asks_the_network(monkeypatch):
    monkeypatch.setattr("cogsweeper.guessing.guesser.outlook_network", None)
    assert guess(corner_one()).margins


def test_files_that_speak_of_the_outlook_change_the_player_that_they_were_written_for():
    released = {"safety": 1, "sheltered": 0.02, "next-safety": 0.4, "fifty-fifty": 0.85}
    assert weights_under("use: [outlook]") == released | {"outlook": 0.6}
    assert weights_under("without: [outlook]") == released
    assert weights_under("guessing: {metrics: [{name: outlook, weight: 2}]}") == released | {"outlook": 2}
    assert weights_under("guessing: {metrics: [{name: own, value: outlook}]}") == released | {"outlook": 0.6, "own": 1}
    assert weights_under("use: [outlook]\nguessing: {metrics: [{name: reserve, weight: 1}]}")["reserve"] == 1


def test_a_users_metric_of_later_positions_steers_the_guess():
    assert guess(corner_one()).square == "I1"
    chosen = guess(corner_one(with_metric("corners  # keep them", 5)))
    assert chosen.square not in ("I1", "A9", "I9")
