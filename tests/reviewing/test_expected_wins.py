import random

import pytest

from cogsweeper.reviewing.expected_wins import Risks, chances_of_winning
from cogsweeper.reviewing.report_models import GameRow


def played(risks, rng):
    """A game that runs these risks, by stage, until one fails."""
    run = {}
    for stage, risk in sorted(risks.items()):
        run[stage] = risk
        if rng.random() < risk:
            return "lost", Risks(by_stage=run, last_stage=stage)
    return "won", Risks(by_stage=run, last_stage=100)


def chances(games, widths=()):
    figures = {"height": 9, "mines": 10, "moves": 0, "mistakes": 0, "cost": 0, "risk": 0}
    rows = [
        GameRow(game=number, result=result, width=widths[number] if widths else 9, **figures)
        for number, (result, _) in enumerate(games)
    ]
    return list(chances_of_winning(rows, {number: risks for number, (_, risks) in enumerate(games)}).values())


def test_two_coin_tosses_win_a_quarter_however_early_the_game_ended():
    rng = random.Random(0)
    assert chances([played({5: 0.5, 9: 0.5}, rng) for _ in range(20)]) == pytest.approx([0.25] * 20)


def test_the_expected_wins_of_a_careless_player_are_not_biased():
    rng = random.Random(0)
    plans = [{stage: rng.choice([0.1, 0.2, 0.5, 1]) for stage in range(70) if rng.random() < 0.04} for _ in range(5000)]
    truth = sum(Risks(by_stage=plan).survival for plan in plans)
    assert sum(chances([played(plan, rng) for plan in plans])) == pytest.approx(truth, rel=0.05)


def test_a_game_that_none_on_its_board_outlasted_goes_on_by_good_play():
    lost = ("lost", Risks(by_stage={3: 0.2}, last_stage=3, outlook=0.5))
    won = ("won", Risks(by_stage={8: 0.1}, last_stage=50))
    assert chances([lost, won, ("unfinished", Risks())], widths=[30, 9, 9]) == pytest.approx([0.4, 0.9])
    assert chances([lost, won]) == pytest.approx([0.72, 0.9])
