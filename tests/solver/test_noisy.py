"""Odds when numbers may be wrong, against the known cases and against weighing every layout."""

import json
import random
from dataclasses import replace

import pytest
from support import all_layouts, board, cases, random_position

from cogsweeper.agent.noisy_advice import advise_under_noise
from cogsweeper.board.cells import Mark
from cogsweeper.board.reading import ClueReader
from cogsweeper.cli.main import main
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.noisy import noisy_odds


def meanings(reader, shown):
    """The true values that a shown number may stand for."""
    return [shown - error for error in reader.spec.off_by] if isinstance(shown, int) else [reader.in_order(shown)]


def by_brute_force(position, noise):
    reader, weights, wrong = ClueReader(position.geometry, position.rules.clue), {}, {}
    for mines in all_layouts(position.showing(dict.fromkeys(position.clues, Mark.BLANK))):
        wrong[mines] = [
            s for s, clue in position.clues.items() if reader.true_value(s, mines) not in meanings(reader, clue)
        ]
        prior = (position.density / (1 - position.density)) ** len(mines) if position.total is None else 1
        weights[mines] = prior * (noise / 8 / (1 - noise)) ** len(wrong[mines])
    whole = sum(weights.values())
    if not whole:
        return None
    odds = {square: sum(w for mines, w in weights.items() if square in mines) / whole for square in position.covered}
    suspects = {s: sum(w for mines, w in weights.items() if s in wrong[mines]) / whole for s in position.clues}
    return odds, suspects


def altered(rng, rules):
    position = replace(random_position(rng, rules, covered=8), density=0.3)
    return position.showing({square: rng.randint(0, 4) for square in list(position.clues)[:1]})


@pytest.mark.parametrize("case", cases("noisy"), ids=lambda case: str(case["noise"]))
def test_the_known_cases_through_the_command(case, tmp_path, capsys):
    (tmp_path / "board.txt").write_text(case["board"], encoding="utf-8")
    assert main(["explain", str(tmp_path / "board.txt"), "--noise", str(case["noise"]), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["consistent"] and result["steps"] == [] and result["odds"]["method"] == "exact"
    assert result["odds"]["squares"] == pytest.approx(case["odds"], abs=1e-9)
    assert result["suspects"] == pytest.approx(case["suspects"], abs=1e-9)
    assert result["guess"]["mine_probability"] == pytest.approx(min(case["odds"].values()), abs=1e-9)


@pytest.mark.parametrize("name", [None, "liar", "negation", "wall", "quad", "pairs-apart"])
def test_exact_odds_match_brute_force_at_any_noise(name):
    rng, rules = random.Random(2), load_rules([name] if name else [])
    for noise in (1e-4, 0.01, 0.3, 8 / 9, 0.97) * 3:
        position = altered(rng, rules)
        if expected := by_brute_force(position, noise):
            found = noisy_odds(position, noise)
            assert found.error is None
            assert found.by_square == pytest.approx(expected[0], abs=1e-9)
            assert found.suspects == pytest.approx(expected[1], abs=1e-9)


@pytest.mark.parametrize(("name", "work"), [(None, 0), ("wall", 0), ("connected", 10**9)])
def test_past_the_budget_or_under_a_global_rule_the_answer_is_a_labelled_estimate(name, work):
    position = board("2#12#/#12##/1#2##/22##2", 5, [name] if name else [])
    odds, suspects = by_brute_force(position, 0.1)
    found = noisy_odds(position, 0.1, work)
    assert 0 < found.error < 0.15
    assert found.by_square == pytest.approx(odds, abs=found.error)
    assert found.suspects == pytest.approx(suspects, abs=found.error)


def test_the_shortened_total_loses_nothing_on_a_large_board():
    """With almost no noise, the odds of a possible board are the ordinary ones."""
    case = next(case for case in cases("classic") if case["board"].startswith("mines: 99") and case["mines"])
    position = board(case["board"])
    found = noisy_odds(position, 1e-14)
    named = {name: found.by_square[position.geometry.find(name)] for name in case["odds"]}
    assert found.error is None and named == pytest.approx(case["odds"], abs=1e-8)
    assert all(0 < chance < 1 for chance in found.by_square.values())


def test_the_altered_clue_is_usually_the_top_suspect():
    tops = 0
    for case in cases("conflicts"):
        position = board(case["board"])
        suspects = noisy_odds(position, 0.01).suspects
        tops += suspects[position.geometry.find(case["altered"])] > max(suspects.values()) - 1e-9
    assert tops >= 11


def test_the_safest_move_names_the_numbers_that_vouch_for_it():
    guess = advise_under_noise(board("00##/00##/####", 3), 0.05).guess
    assert guess.text.startswith(f"{guess.square} is the safest square") and guess.scope == "local"
    assert "A mine there would make the 0 at B1 and the 0 at B2 wrong." in guess.text


def test_only_the_total_can_make_a_noisy_board_impossible():
    assert advise_under_noise(board("8#/##", 1), 0.05).suspects == {"A1": 1.0}
    assert advise_under_noise(board("1#/##", 4), 0.05).findings[0].uses_total


def test_no_noise_is_ordinary_reasoning():
    assert advise_under_noise(board("1##", 1), 0).safe == ["C1"]


@pytest.mark.parametrize("noise", ["-0.1", "1", "nan"])
def test_a_noise_that_is_no_probability_is_refused(noise, tmp_path, capsys):
    (tmp_path / "board.txt").write_text("mines: 1\n1#\n##\n", encoding="utf-8")
    assert main(["explain", str(tmp_path / "board.txt"), f"--noise={noise}"]) == 2
    assert "between 0 and 1" in capsys.readouterr().err
