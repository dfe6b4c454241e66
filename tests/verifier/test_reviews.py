"""A review verifies only if its positions are the game's, and its verdicts are proved."""

import json

import pytest
from audit_support import random_game
from support import ROOT, run

import cogsweeper

VERDICTS = ("first", "proven", "forced_guess", "needless_guess", "proven_mine")


def finished_game():
    game = cogsweeper.Game("beginner", seed=1, no_guess=True)
    game.autoplay()
    return game


def review_of(game):
    return json.loads(run("replay", "-", "--json", stdin=game.log().text()).out)


def problems(review):
    return cogsweeper.verify(json.dumps(review)).problems


@pytest.mark.parametrize("name", ["forged-replay.json", "forged-impossible.json"])
def test_a_forgery_is_rejected(name):
    assert run("verify", ROOT / "tests" / "faults" / name).status == 1


@pytest.mark.parametrize("rules", [(), ("partition",), ("liar",), ("pairs",)])
def test_true_reviews_verify(rules):
    for seed in range(3):
        assert problems(review_of(random_game(seed, "5x5/4", rules))) == []


def test_no_probe_can_be_given_a_verdict_that_its_position_refutes():
    tried = 0
    for seed in range(4):
        review = review_of(random_game(seed, "5x5/4"))
        for move in [move for move in review["moves"] if move["type"] == "probe"][2:]:
            true, by_clues = move["verdict"], not any(step["uses_total"] for step in move["steps"])
            for move["verdict"] in VERDICTS:
                is_also_true = move["verdict"] == true or (move["verdict"], true) == ("needless_guess", "proven_mine")
                if not is_also_true and (by_clues or move["verdict"] != "forced_guess"):
                    tried += 1
                    assert problems(review), (seed, move["square"], true, move["verdict"])
            move["verdict"] = true
    assert tried > 20


def test_a_proof_from_another_position_is_rejected():
    review = review_of(finished_game())
    proven = [move for move in review["moves"] if move["steps"]]
    proven[0]["position"] = proven[-1]["position"]
    assert "is not the one that the earlier moves lead to" in problems(review)[0]


def test_a_sound_move_stored_without_its_proof_is_checked_afresh():
    review = review_of(finished_game())
    for move in review["moves"]:
        if move["verdict"] == "proven":
            move["steps"], move["position"] = [], None
    assert problems(review) == []
