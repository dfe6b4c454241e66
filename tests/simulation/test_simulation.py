"""Bulk play: the players, the statistics, resuming, and other processes."""

import json
import shutil
import sys

import pytest
from support import ROOT

from cogsweeper.agent.advice import advise
from cogsweeper.api import simulation as api
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS, Level
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.simulation import players as simulation_players
from cogsweeper.simulation import runs as simulation
from cogsweeper.simulation.plan import Entrant, Plan
from cogsweeper.simulation.players import PLAYERS, bulk_player
from cogsweeper.simulation.results import paired, wilson
from cogsweeper.simulation.runs import Run
from cogsweeper.simulation.workers import Workers, workers

SMALL = ["--level", "9x9/14"]


@pytest.fixture
def simulate(capsys):
    def run(*options, status=0):
        assert main(["simulate", "--json", *map(str, options)]) == status
        output = capsys.readouterr()
        if status == 2:
            return output.err
        return {key: value for key, value in json.loads(output.out).items() if "seconds" not in key}

    return run


def test_better_players_win_more(simulate):
    rows = simulate("--singer", "--first-probe", "any", "--games", 60)["rows"]
    wins = {(row["level"], row["player"]): row["wins"] for row in rows}
    assert list(wins) == [(level, player) for level in ("easy", "medium", "hard") for player in PLAYERS]
    assert wins["medium", "random"] < wins["medium", "single-point"] < wins["medium", "csp"]
    assert rows[2]["singer"]["wins"] == 76


def test_bulk_play_follows_the_advice_that_users_get():
    level = Level(10, 8, 15)
    player = bulk_player(level, CLASSIC, "safe", "best")
    for seed in range(10):
        game, risks = Game(level, seed=seed), []
        game.apply("probe", 0)
        while not game.is_over:
            advice = advise(game.position)
            risks += [advice.guess.mine_probability] if advice.guess else []
            for name in [advice.guess.square] if advice.guess else [s for step in advice.steps for s in step.safe]:
                game.apply("probe", game.grid.find(name))
        played = player.play(str(seed))
        assert (played.won, played.risks) == (game.result == "won", pytest.approx(risks))


@pytest.mark.parametrize("player", ["random", "corner", "single-point"])
def test_the_kernels_and_the_engine_play_alike(player, monkeypatch):
    fast = bulk_player(LEVELS["beginner"], CLASSIC, "any", player)
    monkeypatch.setattr(simulation_players.Assessment, "kernel_counter", lambda _: None)
    slow = bulk_player(LEVELS["beginner"], CLASSIC, "any", player)
    assert [fast.play(str(seed)) for seed in range(30)] == [slow.play(str(seed)) for seed in range(30)]


def test_stated_risks_are_calibrated(simulate):
    report = simulate(*SMALL, "--games", 1000, "--player", "csp", "--first-probe", "any")
    whole = report["calibration"]
    assert whole["losses"] == report["games"] - report["wins"]
    for band in (whole, *whole["bands"]):
        assert abs(band["losses"] - band["predicted_losses"]) < 3.5 * band["deviation"]


@pytest.mark.parametrize("rules", ["liar", "torus", "pairs"])
def test_variants_are_played(simulate, rules):
    report = simulate("--level", "6x6/4", "--games", 6, "--rules", rules)
    assert report["rules"] == [rules]
    assert report["wins"] >= 2


@pytest.mark.parametrize("level", ["1x1/0", "2x1/1", "1x9/3", "3x3/8", "5x5/0", "4x4/14"])
def test_odd_boards_are_played(simulate, level):
    for player in PLAYERS:
        assert simulate("--level", level, "--games", 3, "--player", player)["games"] == 3


def test_results_do_not_depend_on_jobs(simulate):
    options = [*SMALL, "--games", 60, "--versus", "csp"]
    alone = simulate(*options)
    assert simulate(*options, "--jobs", 2) == alone
    assert alone["paired"]["only_first"] - alone["paired"]["only_second"] == alone["wins"] - alone["versus"]["wins"]
    assert simulate(*options, "--seed", 1)["mean_uncovered"] != alone["mean_uncovered"]


def test_an_interrupted_run_is_kept_and_resumes(simulate, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole, play = simulate(*SMALL, "--games", 50), simulation.play_games

    def interrupt(plan, numbers):
        if numbers.start > 5:
            raise KeyboardInterrupt
        return play(plan, numbers)

    with monkeypatch.context() as patch:
        patch.setattr(simulation, "play_games", interrupt)
        part = simulate(*SMALL, "--games", 50, status=130)
    assert not part["complete"]
    assert 5 < part["games"] < 50
    [saved] = tmp_path.iterdir()
    assert simulate(*SMALL, "--games", 50, "--resume", saved) == whole
    assert "other options" in simulate("--games", 50, "--resume", saved, status=2)
    assert "already holds 50 games" in simulate(*SMALL, "--games", 9, "--resume", saved, status=2)


def test_another_file_is_never_overwritten_by_progress(simulate, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "not a saved simulation" in simulate("--resume", notes, status=2)
    assert notes.read_text() == "mine"


def test_impossible_requests_are_refused(simulate, monkeypatch):
    assert "do not fit" in simulate("--level", "3x3/7", "--first-probe", "zero", status=2)
    assert "not the game" in simulate("--versus-rules", "liar", status=2)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "cogsweeper[dask]" in simulate("--scheduler", "unused", status=2)


def test_statistics_have_their_textbook_values():
    assert wilson(41, 100) == pytest.approx((0.3187, 0.5080), abs=1e-4)
    assert (wilson(0, 10)[0], wilson(7, 7)[1], wilson(0, 0)) == (0, 1, (0, 1))
    assert paired(9, 2, 5000).p_value == pytest.approx(2 * (1 + 11 + 55) / 2**11)
    assert paired(0, 0, 10).p_value == 1
    assert paired(900, 800, 5000).interval == pytest.approx((0.0038, 0.0361), abs=1e-4)


def test_python_gets_the_commands_result_and_messages_about_arguments(simulate):
    report = api.simulate("9x9/14", games=20, seed=3, versus="csp").model_dump(mode="json")
    assert simulate(*SMALL, "--games", 20, "--seed", 3, "--versus", "csp").items() <= report.items()
    for wrong in ({"games": 0}, {"games": 2.5}, {"seed": "x"}, {"player": "bets"}, {"first_probe": None}, {"jobs": -1}):
        with pytest.raises(InputError, match=f"^`{next(iter(wrong))}=` takes"):
            api.simulate("beginner", **wrong)


@pytest.fixture
def released(tmp_path):
    """The first 30 games of `--level 10x10/22 --versus csp`, as version 1.0.0 saved them."""
    return shutil.copy(ROOT / "tests" / "stored" / "1" / "simulation.json", tmp_path / "saved.json")


def test_a_simulation_saved_by_the_first_release_resumes_with_the_network_player(simulate, released):
    options = ["--level", "10x10/22", "--versus", "csp", "--resume", released]
    assert simulate(*options, "--games", 45)["rules"] == ["outlook"]
    report = simulate(*options, "--games", 60)
    # What that version gave for all 60.
    assert (report["wins"], report["mean_uncovered"], report["mean_guesses"]) == pytest.approx((28, 56.4, 163 / 60))
    assert simulate(*options, "--games", 60, "--rules", "outlook") == report
    assert simulate(*options[:4], "--games", 60)["mean_uncovered"] != report["mean_uncovered"]
    assert "other options" in simulate(*options, "--seed", 1, status=2)


@pytest.mark.parametrize("release", ["2", "3"])
def test_a_simulation_saved_by_a_later_release_goes_on_as_that_release_would_have(simulate, release, tmp_path):
    saved = shutil.copy(ROOT / "tests" / "stored" / release / "simulation.json", tmp_path)
    options = ["--level", "10x10/22", "--versus", "csp", "--resume", saved]
    assert simulate(*options, "--games", 45)["rules"] == []
    report = simulate(*options, "--games", 60)
    assert (report["wins"], report["mean_uncovered"], report["mean_guesses"]) == pytest.approx((30, 3308 / 60, 2.6))
    assert "other options" in simulate(*options, "--seed", 1, status=2)


@pytest.mark.parametrize(
    "change",
    [
        {"wins": 31},
        {"wins": 0},
        {"sole_wins": 29},
        {"sole_wins": 0, "wins": 1},
        {"uncovered": 10**9},
        {"uncovered": 0},
        {"guesses": 0},
        {"guesses": 10**9},
        {"bands": [{"guesses": 1, "losses": 2}] * 7},
        {"bands": [{"guesses": 1, "risk": 10**12}] * 7},
    ],
)
def test_a_saved_run_with_impossible_counts_is_refused_and_left_alone(simulate, released, change):
    saved = json.loads(released.read_text())
    saved["sums"]["players"][0] |= change
    released.write_text(json.dumps(saved))
    assert "is damaged" in simulate("--level", "10x10/22", "--versus", "csp", "--resume", released, status=2)
    assert json.loads(released.read_text()) == saved


def test_dask_gives_the_same_result_though_a_worker_is_killed():
    distributed, psutil = pytest.importorskip("distributed"), pytest.importorskip("psutil")
    plan = Plan(Level(9, 9, 14), (Entrant("csp"),))
    alone, shared = Run(plan), Run(plan)
    alone.play_until(1500, Workers())
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as ours:
        victims = [psutil.Process(ours.workers[0].pid)]

        def kill_midway(_):
            if shared.sums.games > 100 and victims:
                victims.pop().kill()

        with workers(scheduler=ours.scheduler_address) as pool:
            shared.play_until(1500, pool, kill_midway)
    assert not victims
    assert shared.sums.players == alone.sums.players


def test_the_place_of_damage_in_a_saved_run_is_named(simulate, released):
    released.write_text(released.read_text().replace('"wins":15', '"wins":-1'))
    assert "damaged (sums.players.0.wins: " in simulate("--resume", released, status=2)
