import io
import json
import math
import os
import random
import tempfile
from collections import Counter

import pytest
from spellings import OPENING, REPLAYS, log_text, rawvf, with_real_replays
from support import ROOT, all_layouts, cases

from cogsweeper import limits
from cogsweeper.board.cells import Mark
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.formats.read_any import read_data, read_text
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log import End
from cogsweeper.reviewing.clicks import clicks_needed
from cogsweeper.reviewing.games import review_game, review_layout
from cogsweeper.reviewing.retracing import position_before
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.record import position_of
from cogsweeper.verifier.checker import check_steps

EXPECTED = json.loads((REPLAYS / "expected.json").read_text()) if REPLAYS.is_dir() else {}
BBBV = {"beginner.avf": 28, "expert.avf": 212, "expert.evf": 167, "expert.mvf": 125, "lost.avf": 180, "tall.avf": 47}
EXAMPLE = str(ROOT / "examples" / "lost-game.jsonl")


def reviewed(content):
    reading = read_text(content) if isinstance(content, str) else read_data(content, "misnamed.txt")
    return review_game(reading.content, reading.rules)


def assert_proofs_hold(review):
    for move in (move for move in review.moves if move.steps):
        assert position_of(move.position).cells == position_before(review, move.number).cells
        assert check_steps(position_of(move.position), move.steps) == []
    for move in (move for move in review.moves if move.verdict == "proven"):
        assert set(move.targets) <= {
            name for step in move.steps for name in (step.mines if move.type == "flag" else step.safe)
        }


def careless_game(seed, rules):
    rng = random.Random(seed)
    game = Game(Level(4, 4, 4), rules, seed)
    for second in range(60):
        kind, square = rng.choice(["probe", "flag", "flag", "unflag", "chord", "chord", "chord"]), rng.randrange(16)
        spared = game.layout and (square in game.layout.mines) == (kind == "probe") and kind in ("probe", "flag")
        if not spared or rng.random() < 0.2:
            game.apply(kind, square, float(second))
    return game


@pytest.mark.parametrize("variant", [(), ("hex",), ("liar",), ("multiple",)])
def test_verdicts_agree_with_trying_every_layout(variant):
    seen = Counter()
    for seed in range(8 if variant else 50):
        game = careless_game(seed, load_rules(variant))
        review = review_game(game.log(with_layout=True))
        assert (review.consistent, review.result, len(review.moves)) == (True, game.result, len(game.moves))
        assert_proofs_hold(review)
        for move in review.moves:
            position = position_before(review, move.number)
            if not position.clues:
                assert move.verdict in ("first", "unproven_flag", "wrong_flag", "unflag")
                continue
            layouts, targets = all_layouts(position), set(map(game.grid.find, move.targets))
            risk = sum(bool(targets & mines) for mines in layouts) / len(layouts)
            assert move.mine_probability == pytest.approx(risk)
            assert move.verdict == true_verdict(move.type, targets, position, layouts, game.layout.mines)
            seen[move.type, move.verdict] += 1
    assert variant or len(seen) >= 11


def true_verdict(kind, targets, position, layouts, mines):
    always, ever = frozenset.intersection(*layouts), frozenset.union(*layouts)
    if kind == "unflag":
        return "unflag"
    if kind == "flag":
        return "proven" if targets <= always else "unproven_flag" if targets <= mines else "wrong_flag"
    if targets & always or not targets & ever:
        return "proven_mine" if targets & always else "proven"
    return "needless_guess" if set(position.covered) - ever else "forced_guess"


def test_bbbv_is_the_number_of_clicks_that_clear_a_layout():
    for seed in range(30):
        dealt = Game(Level(8, 6, 3 + seed % 9), seed=seed)
        dealt.apply("probe", 0)
        game, mines = Game.on_layout(dealt.layout), dealt.layout.mines
        zeros_first = sorted(set(range(48)) - mines, key=lambda square: len(mines & set(game.grid.neighbours(square))))
        assert len(clicks_needed(game.grid, mines)) == sum(bool(game.apply("probe", square)) for square in zeros_first)


def test_a_fatal_chord_is_traced_to_its_flag():
    review = reviewed(rawvf("lc 0 0", "lr 0 0", "rc 3 2", "rr 3 2", "rc 3 0", "rr 3 0", "mc 2 1", "mr 2 1"))
    assert [move.verdict for move in review.moves] == ["first", "wrong_flag", "unproven_flag", "proven_mine"]
    assert review.summary.deciding_text == (
        "Move 4 lost it. The chord opened C3, which was provably a mine, from a single clue. "
        "The chord relied on the wrong flag at D3 (move 2). That gave up 100% in winning chances."
    )
    assert (review.summary.luck.mines_hit, review.summary.skill.avoidable_risk) == (0, 1)


def test_luck_skill_and_hesitation():
    guess = {"type": "probe", "square": "D2", "time": 7.5, "shown": {"D2": 2}}
    summary = (review := reviewed(log_text(OPENING | {"time": 1}, guess))).summary
    assert (review.result, review.moves[1].verdict, review.moves[1].best.square) == (
        "unfinished",
        "needless_guess",
        "D3",
    )
    assert (summary.luck.survival, summary.skill.avoidable_risk, summary.seconds) == (0.5, 0.5, 6.5)
    assert [each.moves for each in summary.missed_patterns] == [[2]]
    assert [(each.move, each.seconds, each.steps[-1].safe) for each in summary.hesitations] == [(2, 6.5, ["D3"])]


def test_moves_that_change_nothing_are_left_out_and_a_win_needs_no_end_line():
    probes = [{"type": "probe", "square": name, "shown": {name: number}} for name, number in (("d3", 1), ("d2", 2))]
    review = reviewed(log_text(OPENING, {"type": "probe", "square": "A1", "shown": {}}, *probes))
    assert ([move.square for move in review.moves], review.result, review.summary.bbbv) == (
        ["A1", "D3", "D2"],
        "won",
        3,
    )


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["bug"])
def test_a_buggy_game_is_caught_at_its_line(case):
    review = reviewed("\n" + "\n".join(map(json.dumps, case["log"])))
    assert review.consistent == (case["first_bad_line"] is None)
    assert [finding.line - 1 for finding in review.findings[:1]] == [case["first_bad_line"]] * (not review.consistent)


def test_a_wrong_report_in_a_rawvf_file_is_caught_at_its_move():
    review = reviewed(rawvf("lc 0 0", "lr 0 0", "lc 3 2", "lr 3 2", "number4 4 3"))
    assert (review.consistent, review.findings[0].move, review.findings[0].line) == (False, 2, None)


def test_a_long_game_keeps_its_verdicts_and_proves_the_move_asked_for(monkeypatch):
    log = read_data((ROOT / EXAMPLE).read_bytes(), "a").content
    whole = review_game(log)
    focus = next(move.number for move in whole.moves if move.verdict == "proven")
    monkeypatch.setattr(limits, "REVIEW_DETAIL", 0)
    brief = review_game(log, focus=focus)
    assert [move.verdict for move in brief.moves] == [move.verdict for move in whole.moves]
    assert [move.number for move in brief.moves if move.steps and move.verdict == "proven"] == [focus]
    monkeypatch.setattr(limits, "REVIEW_WORK", 0)
    pairs = list(zip(review_game(log).moves, whole.moves, strict=True))
    assert all(starved.verdict in ("undecided", move.verdict) for starved, move in pairs)
    assert (pairs[-1][0].verdict, pairs[-1][0].cost) == ("undecided", None)


def test_the_board_reported_as_needing_a_guess_needs_none():
    review = review_layout(read_text("9x9:4,4,m00b7d48a3e0231c419200").content)
    assert (review.result, set(review.summary.verdicts), review.moves[0].square) == ("won", {"first", "proven"}, "E5")
    assert_proofs_hold(review)


def test_the_agent_reviews_its_own_lost_game():
    reviews = [review_layout(read_text(f"first: A1\n{rows}").content) for rows in ("01*\n011", "011\n01*")]
    lost = next(review for review in reviews if review.result == "lost")
    assert (lost.moves[-1].verdict, lost.moves[-1].mine_probability, lost.summary.luck.mines_hit) == (
        "forced_guess",
        0.5,
        1,
    )


def test_squares_that_start_uncovered_are_not_guesses():
    review = review_layout(read_text("opened: C1 D3\n001*\n0122\n01*1").content)
    assert [move.verdict for move in review.moves[:2]] == ["first", "first"]


def test_the_command(capsys, monkeypatch, tmp_path):
    assert main(["replay", EXAMPLE, "--json", "--html", str(tmp_path / "a.html")]) == 0
    printed = capsys.readouterr().out
    review = json.loads(printed)
    assert (review["format"], review["result"]) == (1, "lost")
    assert {"type", "square", "verdict", "mine_probability", "text", "steps"} <= set(review["moves"][0])
    assert "<html" in (tmp_path / "a.html").read_text(encoding="utf-8")
    (tmp_path / "a.json").write_text(printed)
    assert main(["verify", str(tmp_path / "a.json")]) == 0
    assert main(["replay", EXAMPLE, "--move", "999"]) == 2
    capsys.readouterr()

    monkeypatch.setattr("sys.stdin", io.StringIO("\n\nb\nb\nwhat\nd\n3\n"))
    assert main(["replay", EXAMPLE, "--move", "1", "--step"]) == 0
    shown = [int(line.split()[1]) for line in capsys.readouterr().out.splitlines() if line.startswith("Move ")]
    assert shown == [1, 2, 3, 2, 1, review["summary"]["deciding_move"], 3]


@with_real_replays
@pytest.mark.parametrize("name", EXPECTED)
def test_real_games(name):
    review, expected = reviewed((REPLAYS / name).read_bytes()), EXPECTED[name]
    probes = [move for move in review.moves if move.type == "probe"]
    assert expected == {
        **review.model_dump(include={"width", "height", "mines", "result"}),
        "moves": Counter(move.type for move in review.moves),
        "probe_verdicts": Counter(move.verdict for move in probes),
        "last_probe": [probes[-1].square, probes[-1].verdict],
    }
    assert review.consistent
    assert review.summary.bbbv == BBBV.get(name, review.summary.bbbv)
    assert math.isfinite(review.summary.seconds)
    assert_proofs_hold(review)


@with_real_replays
def test_the_lost_game_ends_on_its_proof(capsys):
    assert main(["replay", str(REPLAYS / "lost.avf")]) == 0
    assert "so C7 is a mine" in capsys.readouterr().out


@with_real_replays
@pytest.mark.parametrize(
    ("name", "result", "moves"),
    [("tatham.sav", "unfinished", 40), ("marks.rawvf", "won", 24), ("nested.rawvf", "won", 35)],
)
def test_real_text_games(name, result, moves):
    review = reviewed((REPLAYS / name).read_bytes())
    assert (review.result, len(review.moves), review.consistent) == (result, moves, True)
    assert position_before(review, moves + 1).cells.count(Mark.MINE) == 0


def refused_without_trace(data, name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    with pytest.raises(InputError, match="cut short or damaged"):
        read_data(data, name)
    return os.listdir(folder) == []


@with_real_replays
@pytest.mark.parametrize("name", ["cut-short.avf", "beginner.rmv", "expert.evf", "expert.mvf"])
def test_truncated_replays_leave_nothing_behind(name, tmp_path, monkeypatch):
    data = (REPLAYS / name).read_bytes()
    assert refused_without_trace(data if "cut" in name else data[: len(data) // 2], "a.bin", tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("data", "name"), [(b"*rmv\0\1\0\0", "a"), (b"\x08\x08\1\0\0\1" * 40, "old.mvf"), (b"\xff\0\0\0\1", "a.avf")]
)
def test_damaged_replays_leave_nothing_behind(data, name, tmp_path, monkeypatch):
    assert refused_without_trace(data, name, tmp_path, monkeypatch)


def test_a_win_that_was_not_earned_is_not_headed_as_one():
    game = Game(Level(5, 5, 8), seed=1, flood=False)
    game.apply("probe", 0)
    log = game.log()
    log.end = End(result="won")
    assert review_game(log).summary.headline.startswith("Called won")
