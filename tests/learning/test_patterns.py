"""`learn patterns`"""

import json

import pytest
from support import ROOT, board, run

from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.learning.patterns import PatternCollector, effort, hard_positions, rule_file
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source


def test_from_scratch_it_finds_the_basic_patterns_again(tmp_path):
    path = tmp_path / "learned.yaml"
    result = run("learn", "patterns", "--from-scratch", "--games", 12, "--level", "16x16/50", "-o", path, "--json")
    report = json.loads(result.out)
    assert {"1-1", "1-2"} <= {pattern["name"] for pattern in report["patterns"]}
    assert report["before"]["named"] < report["after"]["named"]
    assert run("rules", "test", path).status == 0


@pytest.mark.parametrize("variant", ["quad", "knight", "multiple"])
def test_a_pattern_learned_under_a_variant_is_named_from_then_on(variant):
    rules = load_rules([variant])
    games = [hard_positions(Game(Level(7, 7, 18 if variant == "quad" else 10), rules, seed)) for seed in range(8)]
    collector = PatternCollector(rules)
    for positions in games * 2:
        collector.study(positions)
    learned = parse_source(rule_file(collector.commonest(20), 8, []), "learned.yaml", "learned")
    positions = [position for game in games for position in game]
    before, after = effort(positions, rules), effort(positions, Rulebook([*rules.sources, learned]))
    assert after.named > before.named
    assert after.work <= before.work


def test_a_learned_pattern_is_recalled_without_search():
    position = board((ROOT / "examples" / "expert.txt").read_text(encoding="utf-8"))
    collector = PatternCollector(position.rules)
    for _ in range(2):
        collector.study([position])
    learned = Rulebook([parse_source(rule_file(collector.commonest(5), 2, []), "learned.yaml", "learned")])
    before, after = effort([position], position.rules), effort([position], learned)
    assert (before.searched, before.recalled, after.searched, after.recalled) == (1, 0, 0, 1)


def test_it_learns_from_saved_games_and_positions(tmp_path):
    files = [ROOT / "examples" / name for name in ("lost-game.jsonl", "endgame.txt", "endgame.txt")]
    report = json.loads(run("learn", "patterns", *files, "--from-scratch", "-o", tmp_path / "out.yaml", "--json").out)
    assert report["games"] == 3
    assert "1-1" in {pattern["name"] for pattern in report["patterns"]}
    assert "1-1" in (tmp_path / "out.yaml").read_text()


def test_nothing_is_written_when_nothing_recurs(tmp_path):
    result = run("learn", "patterns", ROOT / "examples" / "endgame.txt", "-o", tmp_path / "out.yaml")
    assert "nothing was written" in result.out
    assert not (tmp_path / "out.yaml").exists()
