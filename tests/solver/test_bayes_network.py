"""The Bayesian network: three methods against counting, the export against pyAgrum, and the command."""

import json
import random

import networkx as nx
import numpy as np
import pytest
from support import all_layouts, board, cases, random_position

from cogsweeper.api.bayes import bayes, table_size_experiment
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.facts.compile import problem_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.bayes.experiment import curves
from cogsweeper.solver.bayes.export import to_bif
from cogsweeper.solver.bayes.inference import infer, junction_tree
from cogsweeper.solver.bayes.methods import METHODS, factors, period, rank, undirected_graph
from cogsweeper.solver.bayes.network import network_of
from cogsweeper.solver.bayes.report import compare_methods
from cogsweeper.solver.position_survey import survey

LOCAL_RULES = [(), ("liar",), ("negation",), ("multiple",), ("wall",), ("eyesight",), ("quad",), ("dual",)]
SMALL = "mines: 4\n1###\n12##\n#2##\n####\n"


def test_every_method_matches_the_known_odds_of_classic_positions():
    for case in cases("classic")[::10]:
        position = board(case["board"])
        _, report = compare_methods(position)
        for method in report.methods:
            assert method.difference < 1e-9
            assert {name: method.odds[name] for name in case["odds"]} == pytest.approx(case["odds"], abs=1e-9)


@pytest.mark.parametrize("names", LOCAL_RULES, ids=str)
def test_every_method_matches_brute_force(names):
    rng, rules, tried = random.Random(1), load_rules(names), 0
    while tried < 8:
        position = random_position(rng, rules)
        if position.total is not None and (layouts := all_layouts(position)):
            tried += 1
            expected = {each: sum(each in mines for mines in layouts) / len(layouts) for each in position.covered}
            for method in METHODS:
                assert infer(network_of(problem_of(position)), method).odds == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("total", [19, 20, 150, 369, 370])
def test_roots_of_unity_keep_their_digits_when_the_evidence_is_improbable(total):
    position = board("/".join(["#" * 20, "#7#6###5#7##########", *["#" * 20] * 17]), total)
    expected = survey(position).odds().by_square
    for method in METHODS:
        assert infer(network_of(problem_of(position)), method).odds == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("mines", range(9))
def test_an_observed_clue_needs_fewer_terms_and_they_add_up_to_its_table(mines):
    network = network_of(problem_of(board(f"###/#{mines}#/###", mines)))
    (clue,) = network.observations
    assert rank(clue, "rank-one") == 9
    assert rank(clue, "observed") == (1 if mines in (0, 8) else max(mines, 8 - mines) + 1)
    for method in METHODS:
        operands = [part for nodes, table in factors(network, method) for part in (table, [n + 1 for n in nodes])]
        assert np.einsum(*operands, [n + 1 for n in clue.parents]) == pytest.approx(clue.likelihood, abs=1e-12)


def test_a_clue_with_several_meanings_has_the_rank_of_its_period():
    assert period([False, True, False, True, False]) == 2


@pytest.mark.parametrize("method", METHODS)
def test_the_cliques_are_those_of_a_triangulation_and_form_a_junction_tree(method):
    network = network_of(problem_of(board("#1###2/##2###/1###3#/##2###/#3##1#/###2##", 9)))
    tree, graph = junction_tree(network, method), undirected_graph(network, method)
    filled = nx.compose_all([nx.complete_graph(clique.nodes) for clique in tree.cliques])
    assert nx.is_chordal(filled) and all(filled.has_edge(*edge) for edge in graph.edges)
    assert {frozenset(clique.nodes) for clique in tree.cliques} == set(map(frozenset, nx.find_cliques(filled)))
    assert nx.is_tree(tree.tree)
    for node in graph:
        holding = [index for index, clique in enumerate(tree.cliques) if node in clique.nodes]
        assert nx.is_weakly_connected(tree.tree.subgraph(holding))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "position",
    [
        board(SMALL),
        board("1###/12##/#2##/####", 5, ["liar"]),
        board("1###/12##/#2##/####", 4, ["dual"]),
        board("0001#####/0012#####/001######/012######/01#######/01#######/01#######/#########/#########", 10),
    ],
)
def test_pyagrum_gets_the_same_odds_from_the_export(position, tmp_path):
    agrum = pytest.importorskip("pyagrum")
    path = tmp_path / "position.bif"
    path.write_text(to_bif(network_of(problem_of(position))), encoding="utf-8")
    network = agrum.loadBN(str(path))
    engine = agrum.LazyPropagation(network)
    engine.setEvidence({name: "yes" for name in network.names() if name.startswith("seen_")})
    for square, chance in survey(position).odds().by_square.items():
        assert engine.posterior(position.geometry.name(square))[1] == pytest.approx(chance, abs=1e-9)


def test_the_experiment_starts_from_lone_squares_and_repeats():
    result = curves(6, 5, games=3, seed=1)
    assert [sizes[0] for sizes in result.sizes.values()] == [72, 72, 72]
    assert result.probes[-1] == 31 and result.sizes["observed"][-1] == 10
    assert result == curves(6, 5, games=3, seed=1)


def run(tmp_path, text, *options):
    (tmp_path / "board.txt").write_text(text, encoding="utf-8")
    return main(["bayes", str(tmp_path / "board.txt"), *options])


def test_the_command_reports_each_method_and_exports(tmp_path, capsys):
    assert run(tmp_path, SMALL, "--json", "--export", str(tmp_path / "net.bif")) == 0
    report = json.loads(capsys.readouterr().out)
    assert [each["method"] for each in report["methods"]] == list(METHODS)
    assert [each["total_states"] for each in report["methods"]] == [13, 13, 9]
    assert "seen_total" in (tmp_path / "net.bif").read_text(encoding="utf-8")
    assert run(tmp_path, SMALL) == 0
    assert "Total table size" in capsys.readouterr().out


def test_the_command_takes_a_density_and_a_finished_board(tmp_path, capsys):
    assert run(tmp_path, "1##\n", "--density", "0.25", "--json") == 0
    assert json.loads(capsys.readouterr().out)["methods"][2]["odds"] == pytest.approx({"B1": 1, "C1": 0.25})
    assert run(tmp_path, "mines: 0\n00\n00\n", "--export", str(tmp_path / "empty.bif")) == 0


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("mines: 1\n3#\n##\n", (), 1, "no layout fits"),
        ("1#\n##\n", (), 2, "needs the total"),
        (SMALL, ("--rules", "connected"), 2, "whole board"),
        (SMALL, ("--plot", "x.png"), 2, "--experiment"),
    ],
)
def test_the_command_refuses_clearly(tmp_path, capsys, text, options, status, words):
    assert run(tmp_path, text, *options) == status
    assert words in capsys.readouterr().err


def test_the_experiment_prints_both_boards_and_draws_them(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    assert main(["bayes", "--experiment", "--games", "1", "--plot", str(tmp_path / "sizes.png")]) == 0
    assert capsys.readouterr().out.count("At its peak") == 2
    assert (tmp_path / "sizes.png").read_bytes().startswith(b"\x89PNG")


def test_the_api_gives_each_methods_odds_and_the_export_only_when_asked():
    position = board("#1#", 1)
    analysis = bayes(position)
    assert [each.odds for each in analysis.report.methods] == [pytest.approx({"A1": 0.5, "C1": 0.5})] * len(METHODS)
    assert (analysis.bif, analysis.warning) == (None, None)
    assert "variable seen_B1" in bayes(position, export=True).bif
    assert "B1" in bayes(position.doubting("B1")).warning
    with pytest.raises(InputError, match="must lie between 1 and 10,000, but it is 0"):
        table_size_experiment(0, seed=0)
