"""A seed gives the same board, puzzle and game in every build, and deals the board that version 1.0 dealt."""

import json

import pytest
from builds import output_of_both_builds
from support import ROOT, run

import cogsweeper
from cogsweeper.api.games import new_game
from cogsweeper.api.stored_games import NewGame, StoredGame
from cogsweeper.kernels.build import are_compiled
from cogsweeper.solver import effort

# Compiled version 1.0 dealt these after a first probe at C3. Never change them.
_DEALS = (ROOT / "tests" / "game" / "first-release-deals.jsonl").read_text(encoding="utf-8")
DEALS = [json.loads(line) for line in _DEALS.splitlines()]
QUICK_SEED = 700_000_001


def mines_dealt(level, seed, rules, first_probe="safe", no_guess=False):
    game = new_game(level, seed, rules, first_probe, no_guess)
    game.apply("probe", game.grid.find("C3"))
    return " ".join(game.grid.names(sorted(game.layout.mines)))


@pytest.mark.skipif(not are_compiled(), reason="too slow where the kernels are not compiled")
@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: " ".join([deal["level"], *deal["rules"]]))
def test_a_seed_deals_what_the_first_release_dealt_even_where_the_effort_is_brief(deal, monkeypatch):
    monkeypatch.setenv(effort.EFFORT_VARIABLE, "brief")
    settings = {key: value for key, value in deal.items() if key != "mines"}
    assert mines_dealt(**settings) == deal["mines"]


@pytest.mark.parametrize(
    ("rule", "mines"),
    [
        ("pairs", "B1 C1 F2 D3 E3 F3 G3 H3 H5 I5 A7 B7"),
        ("connected", "E5 F6 C7 E7 F7 G7 H7 B8 D8 F8 I8 F9"),
    ],
)
def test_a_quick_seed_keeps_its_board_too(rule, mines):
    assert mines_dealt("9x9/12", QUICK_SEED, [rule]) == mines


def test_plain_kernels_deal_and_play_as_compiled_ones_do(tmp_path):
    script = f"""
import cogsweeper
for rule in ("pairs", "connected"):
    game = cogsweeper.Game("9x9/12", seed={QUICK_SEED}, rules=[rule])
    game.autoplay()
    print(game.log().text())
"""
    plain, installed = output_of_both_builds(script, tmp_path)
    assert '"result": "won"' in plain
    assert plain == installed


@pytest.mark.parametrize(
    "command",
    [
        "play --auto --rules connected --level 8x8/20",
        "play --auto --rules pairs --level 7x7/10 --no-guess",
        "generate --rules area --level 4x4/5",
        "generate --rules connected --level 6x6/8 --no-guess",
        "simulate --rules connected --level 8x8/20 --games 1 --jobs 1",
        "train --rules connected --level 6x6/8 --progress progress.json --count 1",
    ],
)
def test_what_has_a_seed_never_asks_for_the_effort_of_the_build(command, monkeypatch, tmp_path):
    def are_compiled():
        raise AssertionError("the build was asked for")

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(effort.EFFORT_VARIABLE, raising=False)
    monkeypatch.setattr(effort, "are_compiled", are_compiled)
    assert run(*command.split(), "--seed", QUICK_SEED).status == 0


@pytest.mark.parametrize("chosen", ["full", "brief"])
def test_a_seed_that_is_picked_for_the_user_has_the_effort_in_force(chosen, monkeypatch):
    monkeypatch.setenv(effort.EFFORT_VARIABLE, chosen)
    for seed in (cogsweeper.Game().seed, StoredGame.dealt(NewGame()).seed):
        with effort.effort_of(seed):
            assert effort.is_brief() == (chosen == "brief")


@pytest.mark.parametrize("seed", [0, 700, 70_000_000, 701_000_000, 7_000_000_001, "1/700000000", "club night"])
def test_other_seeds_have_full_effort(seed, monkeypatch):
    monkeypatch.setenv(effort.EFFORT_VARIABLE, "brief")
    with effort.effort_of(seed):
        assert not effort.is_brief()
    assert effort.is_brief()


def test_the_version_tells_the_build_and_the_effort(monkeypatch):
    kernels = "compiled" if are_compiled() else "plain Python"
    monkeypatch.setenv(effort.EFFORT_VARIABLE, "Brief")
    assert run("--version").out == f"cogsweeper {cogsweeper.__version__} ({kernels} kernels, brief effort)\n"
    monkeypatch.setenv(effort.EFFORT_VARIABLE, "most")
    assert run("--version") == (2, "", "cogsweeper: COGSWEEPER_EFFORT must be full or brief, not 'most'\n")
