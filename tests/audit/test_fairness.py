"""The tests of fairness."""

import json
import random
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from support import ROOT, run

import cogsweeper
from cogsweeper.audit import fairness_statistics
from cogsweeper.audit.deals import Deal
from cogsweeper.audit.fairness import check_fairness
from cogsweeper.game.dealer import deal, kept_clear
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS, Level
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.solver.plain import plain_odds
from cogsweeper.trace.report import FairnessTest


def avoiding(is_avoided):
    def dealer(start, first, promise, rng):
        clear, xy = kept_clear(start, first, promise), start.geometry.xy
        room = [each for each in start.covered if each not in clear and not is_avoided(*xy(each), *xy(first))]
        return frozenset(rng.sample(room, start.total))

    return dealer


def clumping(start, first, promise, rng):
    mines = sorted(deal(start, first, promise, rng))
    spare = [each for each in start.geometry.neighbours(mines[4]) if each not in mines and each != first]
    return frozenset([*mines[:5], spare[0], *mines[6:]]) if spare else frozenset(mines)


def games(count, dealer=deal, promise="safe", play=False, layouts=True, seeds=None):
    found = []
    for seed in seeds or range(count):
        game = Game(LEVELS["beginner"], seed=seed, first_probe=promise, dealer=dealer)
        game.apply("probe", random.Random(seed).randrange(81))
        while play and not game.is_over:
            risks, covered = plain_odds(game.position), game.position.covered
            for square in [each for each in covered if risks[each] == 0] or [max(covered, key=lambda s: risks[s] % 1)]:
                game.apply("probe", square)
        log = game.log(with_layout=True)
        log.end.mines = log.end.mines if layouts else None
        found.append((log, CLASSIC))
    return found


def alarms(report):
    return {test.name for test in report.fairness.tests if (test.corrected_p or 1) <= fairness_statistics.LEVEL}


@pytest.mark.parametrize(
    ("dealer", "tests"),
    [
        (avoiding(lambda x, y, fx, fy: x == fx or y == fy), {"first_row", "first_column"}),
        (avoiding(lambda x, y, fx, fy: x == 8), {"right_edge"}),
        (avoiding(lambda x, y, fx, fy: (x, y) == (4, 5)), {"square"}),
        (avoiding(lambda x, y, fx, fy: (x + y) % 2), {"evenness"}),
        (avoiding(lambda x, y, fx, fy: max(abs(x - fx), abs(y - fy)) == 1), {"distance_1"}),
        (clumping, {"clumping"}),
    ],
)
def test_a_bias_is_found_in_200_games(dealer, tests):
    report = check_fairness(games(200, dealer))
    assert tests <= alarms(report)
    assert not report.consistent and report.fairness.verdict == "biased"
    assert {finding.kind for finding in report.findings} == {"unfair"}


@pytest.mark.parametrize(
    ("is_avoided", "bands"),
    [
        (lambda x, y, *first: y == 2, ["row 3"]),
        (lambda x, y, *first: 3 <= x <= 5, ["columns D to F"]),
        (lambda x, y, *first: y in (1, 6) or x == 3, ["column D", "row 2", "row 7"]),
    ],
)
def test_empty_bands_are_named_and_nothing_else_is_blamed(is_avoided, bands):
    report = check_fairness(games(150, avoiding(is_avoided)))
    said = sorted(finding.text.partition(", where")[0] for finding in report.findings)
    assert said == [f"No mine ever lay in {band}" for band in bands]


def test_a_band_of_a_stored_log_is_named():
    report = cogsweeper.check(ROOT / "tests" / "faults" / "engines" / "mine-free-band.jsonl", fairness=True)
    [finding] = report.findings
    assert finding.text.startswith("No mine ever lay in columns J and K")
    assert [test.name for test in report.fairness.tests if test.is_side_effect] == ["evenness"]


@pytest.mark.parametrize("promise", ["safe", "zero", "any"])
def test_a_fair_dealer_passes_under_its_promise(promise):
    report = check_fairness(games(200, promise=promise, play=True))
    assert report.consistent and report.fairness.verdict == "no_bias_found"
    assert {test.name for test in report.fairness.tests if test.p is None} == (
        {"guesses"} if promise == "zero" else set()
    )


def test_games_without_layouts_are_completed_without_bias():
    report = check_fairness(games(250, play=True, layouts=False))
    assert report.fairness.verdict == "no_bias_found" and "no final layout" in report.notes[0]


def test_guesses_that_lose_too_often_are_found():
    played = games(300, play=True)
    assert "guesses" in alarms(check_fairness([game for game in played if game[0].end.result == "lost"]))


def test_guesses_that_never_lose_may_be_the_doing_of_a_player_who_sees_the_mines():
    rng = random.Random(0)
    lines = []
    for _ in range(30):
        squares = [[x, y] for x in range(4) for y in range(4)]
        rng.shuffle(squares)
        mines, safe = squares[:5], squares[5:]
        lines.append({"type": "game", "width": 4, "height": 4, "mines": 5, "flood": False})
        for x, y in safe:
            number = sum(abs(x - a) <= 1 and abs(y - b) <= 1 for a, b in mines)
            lines.append({"type": "probe", "square": [x, y], "shown": {f"{'ABCD'[x]}{y + 1}": number}})
        lines.append({"type": "end", "result": "won", "mines": mines})
    report = json.loads(run("check", "-", "--fairness", "--json", stdin="\n".join(map(json.dumps, lines))).out)
    assert report["fairness"]["verdict"] == "biased"
    assert "or the player knew where the mines were" in report["verdict"]


def test_a_reused_seed_is_found():
    assert "repeats" in alarms(check_fairness(games(0, seeds=[*range(40), 7])))


def test_too_few_games_are_called_so():
    report = check_fairness(games(5))
    assert report.consistent and report.fairness.verdict == "too_few_games" and "Too few games" in report.verdict


def test_rules_that_shape_the_deal_leave_only_the_guesses():
    game = Game(Level(5, 5, 4), load_rules(["pairs"]))
    game.apply("probe", 0)
    report = check_fairness([(game.log(with_layout=True), game.rules)] * 40)
    assert [test.name for test in report.fairness.tests] == ["guesses"] and report.fairness.verdict == "too_few_games"


def test_means_and_variances_match_all_layouts_of_a_small_board(monkeypatch):
    room = np.ones((3, 4), dtype=bool)
    room[0, 1] = False
    deals = []
    for chosen in combinations(np.flatnonzero(room), 4):
        mines = np.zeros(12, dtype=bool)
        mines[list(chosen)] = True
        deals.append(Deal(mines.reshape(3, 4), room, (1, 0)))
    variances = {}
    monkeypatch.setattr(fairness_statistics, "_NORMAL_VARIANCE", 0)
    monkeypatch.setattr(
        fairness_statistics, "_normal_p_value", lambda test, variance: variances.setdefault(test.name, variance)
    )
    tests = {test.name: test for test, _ in fairness_statistics.placed_tests(deals, CLASSIC.wording)}
    for name in ("clumping", "edges", "first_row", "distance_2"):
        count = (
            fairness_statistics._clumping_test if name == "clumping" else partial(fairness_statistics._area_test, name)
        )
        each = [count([one], CLASSIC.wording).observed for one in deals]
        assert tests[name].expected == pytest.approx(sum(each))
        assert variances[name] == pytest.approx(np.var(each) * len(deals))


def test_exact_p_value_of_a_sum():
    guesses = [fairness_statistics.GuessOutcome(0.5, hit_a_mine=index < 25) for index in range(30)]
    test = fairness_statistics.guesses_test(guesses, CLASSIC.wording)
    assert test.p == pytest.approx(2 * 174_437 / 2**30)


def test_holms_correction():
    tests = [FairnessTest(name="", about="", observed=0, expected=0, p=p) for p in (0.03, 0.001, None, 0.02)]
    fairness_statistics.apply_holm_correction(tests)
    assert [test.corrected_p for test in tests] == [
        pytest.approx(0.04),
        pytest.approx(0.003),
        None,
        pytest.approx(0.04),
    ]
