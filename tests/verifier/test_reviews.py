"""A review verifies only if its positions are the game's, and its verdicts are proved."""

import json
import random

import pytest
from audit_support import random_game
from support import ROOT, all_layouts, board, certain_in, random_position, run

import cogsweeper
from cogsweeper.guessing.unavoidable import unavoidable
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.verifier.guesses import is_forced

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


@pytest.mark.parametrize("rules", [(), ("pairs",)])
def test_no_probe_can_be_given_a_verdict_that_its_position_refutes(rules):
    tried = 0
    for seed in range(4):
        review = review_of(random_game(seed, "5x5/4", rules))
        for move in [move for move in review["moves"] if move["type"] == "probe"][2:]:
            true = move["verdict"]
            for move["verdict"] in VERDICTS:
                is_also_true = move["verdict"] == true or (move["verdict"], true) == ("needless_guess", "proven_mine")
                if not is_also_true:
                    tried += 1
                    assert problems(review), (seed, move["square"], true, move["verdict"])
            move["verdict"] = true
    assert tried > 20


@pytest.mark.parametrize("rules", [(), ("liar",), ("pairs",), ("connected",)])
def test_a_guess_is_forced_just_when_brute_force_finds_no_safe_square(rules):
    rng, answers = random.Random(str(rules)), []
    for _ in range(60):
        position = random_position(rng, load_rules(rules), covered=rng.choice([6, 10, 13]))
        if layouts := all_layouts(position):
            certain, target = certain_in(position, layouts), rng.choice(position.covered)
            answers.append(is_forced(position, [target], []))
            assert answers[-1] == (all(certain.values()) and target not in certain), position.lines()
    assert set(answers) == {True, False}


def test_squares_are_sealed_only_if_no_safe_move_could_tell_them_apart():
    rng, kinds = random.Random(0), set()
    for _ in range(400):
        position = random_position(rng, load_rules([]), covered=rng.choice([5, 7]))
        if position.total is None or not all_layouts(position):
            continue
        for square in position.covered:
            if found := unavoidable(position, square):
                kinds.add(found.kind)
                assert is_forced(position, [square], found.squares), position.lines()
            elif not is_forced(position, [square], []):
                assert not is_forced(position, [square], [square]), position.lines()
    assert kinds == {"fifty-fifty", "region"}
    told_apart_by_c1 = board("###\n1__", total=1)
    assert not is_forced(told_apart_by_c1, [0], [0, 1])
    assert is_forced(board("##*#\n1___", total=2), [0], [0, 1])


def test_a_review_whose_moves_are_argued_on_an_impossible_board_is_rejected():
    review = review_of(finished_game())
    review["start"]["mines"] = 1
    for move in review["moves"]:
        move["position"], move["steps"] = None, [step for step in move["steps"] if not step["uses_total"]]
    assert "no layout fits the board, so its steps prove nothing" in problems(review)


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
