"""Checking game logs."""

import json
import random

import pytest
from audit_support import end, flag, header, probe, random_game, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ALL_VARIANTS, all_layouts, cases, rules_from, run

from cogsweeper.audit.auditor import Auditor
from cogsweeper.audit.games import check_log
from cogsweeper.errors import InputError, OverBudgetError
from cogsweeper.game.log_text import parse_line, read_games
from cogsweeper.game.playback import changes_by_move
from cogsweeper.rulebook.rulebook import CLASSIC


def found(*lines, rules=None):
    report = check_log(text_of(lines), rules)
    assert report.error is None
    return [(finding.line, finding.check, finding.squares) for finding in report.findings]


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["bug"])
def test_first_bad_line_and_cause(case):
    report = check_log(text_of(case["log"]))
    assert report.consistent == (case["bug"] == "none")
    assert (report.findings[0].line if report.findings else None) == case["first_bad_line"]
    assert report.causes == ([case["cause"]] if case["cause"] else [])
    assert [finding.line for finding in report.findings] == sorted(finding.line for finding in report.findings)


@pytest.mark.parametrize("case", cases("games")[::3], ids=lambda case: case["bug"])
def test_the_live_auditor_finds_the_same_as_the_whole_log(case):
    first, *rest = map(parse_line, text_of(case["log"]).splitlines())
    auditor = Auditor(first, CLASSIC)
    live = [finding for line, entry in enumerate(rest, 2) for finding in auditor.feed(entry, line)]
    assert live == check_log(text_of(case["log"])).findings


@pytest.mark.parametrize("variant", [None, *ALL_VARIANTS])
def test_honest_games_are_never_blamed(variant):
    level = {"quad": "5x5/8", "fours": "6x6/8", "segment": "6x6/9", "no-three-alike": "6x6/14"}.get(variant, "6x6/6")
    for seed in range(4 if variant else 60):
        promise = "safe" if variant else ("safe", "zero", "any")[seed % 3]
        log = random_game(seed, level, [variant] if variant else [], promise, seed % 4 > 0).log(with_layout=True)
        if seed % 2:
            log.end.mines = None
        report = check_log(log.text())
        assert report.consistent and report.complete, report.findings


@pytest.mark.parametrize("rules", [(), ("liar",), ("wall",), ("connected",)])
def test_first_impossible_line_matches_brute_force(rules):
    rng, caught = random.Random(1), 0
    for seed in range(20):
        game = random_game(seed, "4x3/3", rules, flood=False, care=1)
        log = game.log()
        log.moves, log.end = [move for move in log.moves if move.type == "probe"], None
        move = rng.choice(log.moves)
        move.shown[move.square] = rng.randint(0, 3)
        position, expected = log.header.start(game.rules), None
        for line, (_, changes) in enumerate(changes_by_move(log, position), 2):
            position = position.showing(changes)
            expected = expected or (None if all_layouts(position) else line)
        findings = check_log(log, game.rules).findings
        assert (findings[0].line if findings else None) == expected
        caught += bool(expected)
    assert caught > 4


def test_rules_that_no_layout_obeys_fail_on_the_first_line():
    assert found(header(4, 4, 3, rules=["pairs"]), probe("A1", A1=1)) == [(1, "conflict", [])]


def test_a_number_beyond_its_neighbourhood_is_a_conflict_of_one():
    report = check_log(text_of([header(3, 3, 5), probe("A1", A1=4)]))
    assert [(finding.kind, finding.squares) for finding in report.findings] == [("conflict", ["A1"])]
    assert "at most 3" in report.findings[0].text


def test_a_game_may_resend_the_whole_board_but_a_change_is_found_once():
    board = {"A1": "#", "B1": 1, "C1": "#", "D1": "#", "E1": "#", "F1": "#"}
    moves = [probe("B1", **board), probe("D1", **board | {"D1": 1, "B1": 2})]
    moves.append(probe("F1", **board | {"D1": 1, "B1": 2, "F1": 1}))
    assert found(header(6, 1, 2), *moves) == [(3, "changed_number", ["B1"])]


def test_chords():
    start = [header(3, 2, 1, flood=False), probe("A1", A1=1)]
    assert found(*start, flag("A2"), probe("A1", "chord", B1=1, B2=1)) == []
    assert found(*start, probe("A1", "chord")) == []
    assert found(*start, probe("A1", "chord", B1=1)) == [(3, "overreaching_flood", ["B1"])]
    assert found(*start, flag("A2"), probe("A1", "chord", B1=1)) == [(4, "probe_ignored", ["B2"])]


def test_dying_by_a_wrong_flag_is_the_players_fault():
    lines = [header(3, 2, 1), probe("A1", A1=1), flag("B1"), probe("A1", "chord", A2="*"), end("lost", "A2")]
    report = check_log(text_of(lines))
    assert report.consistent and "player" in report.verdict
    assert [(finding.kind, finding.line, finding.squares) for finding in report.findings] == [("wrong_flag", 3, ["B1"])]


def test_wrong_flags_come_last_and_one_taken_off_is_forgotten():
    lines = [header(5, 1, 1), flag("E1"), flag("D1"), flag("D1", "unflag"), probe("A1", A1=1), end("won")]
    assert found(*lines) == [(6, "early_win", []), (2, "flag_on_safe_square", ["E1"])]


def test_a_zero_does_not_flood_where_it_proves_nothing():
    assert found(header(3, 1, 1, rules=["liar"]), probe("A1", A1=0)) == []
    assert found(header(4, 1, 1, flood=False), probe("A1", A1=0, B1=0)) == [(2, "overreaching_flood", ["B1"])]


def test_a_win_may_show_the_mines():
    assert found(header(2, 1, 1), probe("A1", A1=1, B1="*"), end("won")) == []


def test_two_mines_on_one_square_and_a_win_by_the_announced_total():
    lines = [header(4, 1, 2), probe("B1", B1=1), probe("C1", C1=0, D1=0)]
    assert check_log(text_of(lines)).causes[0] == "fewer-mines"
    lines = [header(4, 1, 2), probe("A1", A1=1), probe("C1", C1=1), end("won", "B1", "b1")]
    report = check_log(text_of(lines))
    assert "mine_listed_twice" in [finding.check for finding in report.findings] and report.causes == ["fewer-mines"]


def test_a_cause_must_explain_the_floods_and_the_final_layout():
    log = next(case["log"] for case in cases("games") if case["bug"] == "torus")
    assert check_log(text_of([log[0] | {"flood": True}, *log[1:]])).causes == []
    assert check_log(text_of([*log[:-1], log[-1] | {"result": "lost"}])).causes == []
    assert check_log(text_of([*log[:-1], log[-1] | {"mines": log[-1]["mines"][1:]}])).causes == []


def test_a_users_check_sees_each_move():
    rules = rules_from(
        "checks: [{name: reckless, each: move, blame: player, squares: square, say: Reckless.,"
        " when: size(proven_mines(square)) > 0 and type == 'probe'}]"
    )
    assert found(header(3, 1, 1), probe("A1", A1=1), probe("B1", B1="*"), rules=rules) == [(3, "reckless", ["B1"])]


def test_running_out_of_work_is_undecided(monkeypatch):
    def give_up(position):
        raise OverBudgetError("out of work")

    for module in ("auditor", "games"):
        monkeypatch.setattr(f"cogsweeper.audit.{module}.fitting_layout", give_up)
    report = check_log(text_of([header(4, 1, 1), probe("A1", A1=1), probe("D1", D1=1)]))
    assert not report.complete and not report.findings and "undecided" in report.notes[0]


def test_several_games_keep_their_lines_and_share_only_common_causes():
    by_bug = {case["bug"]: case for case in cases("games")}
    honest, torus, sides = (by_bug[bug] for bug in ("none", "torus", "no-diagonals"))
    report = check_log(text_of(honest["log"] + torus["log"]))
    assert [part.consistent for part in report.reports] == [True, False]
    assert report.findings[0].line == len(honest["log"]) + torus["first_bad_line"]
    assert report.causes == ["torus"]
    assert check_log(text_of(torus["log"] + sides["log"])).causes == []


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"type": "probe", "square": "C1", "sho', "cut off"),
        ('{"type": "prob", "square": "C1"}', "Did you mean 'probe'"),
        ('{"type": "probe", "square": "Z9", "shown": {}}', "off the board"),
        ('{"type": "probe", "square": "C1", "shown": {"C1": "F"}}', "a game reports a number"),
        ('{"type": "probe", "square": "C1", "shown": {"C1": [1, 1]}}', "several numbers"),
        ('{"type": "probe", "square": "C1", "shown": {"C1": 1.5}}', "shown.C1"),
        ('{"type": "probe", "square": "C1"}', 'no "shown"'),
        ('{"type": "end", "result": "won", "mines": ["Q1"]}', "off the board"),
    ],
)
def test_a_bad_line_is_named_and_what_came_before_is_reported(bad, cause):
    before = text_of([header(7, 1, 2), probe("B1", B1=1), probe("D1", D1=1, B1=2)])
    report = check_log(f"{before}{bad}\n{text_of([flag('G1')])}", source="game.jsonl")
    report = (report.reports or [report])[0]
    assert report.error.startswith("game.jsonl, line 4: ") and cause in report.error
    assert [finding.line for finding in report.findings] == [3] and not report.complete


def test_reading_resumes_at_the_next_game():
    report = check_log('{"type": "flag", "square": "A1"}\n[]\n' + text_of([header(2, 1, 1), probe("A1", A1="*")]))
    assert "line 1" in report.error and [finding.line for finding in report.findings] == [4]


def test_both_sides_of_a_bots_talk_may_be_in_the_log():
    assert found(header(3, 1, 1), flag("A1", "probe"), probe("A1", A1=1), flag("C1", "probe")) == []


def test_lines_as_other_languages_write_them():
    loose = [
        {"type": " Game", "format": 1.0, "width": "3", "height": 1.0, "mines": 1, "rules": None, "first_probe": "SAFE"},
        {"type": "PROBE", "square": "a1", "time": None, "shown": {"A1": 1.0}},
        {"type": "chord", "square": "A1", "shown": []},
    ]
    tidy = [header(3, 1, 1), probe("a1", A1=1), probe("A1", "chord")]
    assert [parse_line(json.dumps(line)) for line in loose] == [parse_line(json.dumps(line)) for line in tidy]


def test_an_empty_log_is_refused():
    with pytest.raises(InputError, match="empty"):
        check_log("\n")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
SQUARES = st.sampled_from(["A1", "b1", "C1", "A2", "B2", "C2", "C3", "A0", ""])
CELLS = st.integers(-1, 4) | st.sampled_from(["*", "#", "_", "1", "1,1", [1, 2], [], 10**7])
VARIANTS = st.lists(st.sampled_from([*ALL_VARIANTS, "nothing"]), max_size=2)
HEADERS = st.fixed_dictionaries(
    {"type": st.just("game"), "width": st.integers(1, 4), "height": st.integers(1, 3), "mines": st.integers(0, 5)},
    optional={
        "rules": VARIANTS,
        "flood": st.booleans(),
        "first_probe": st.sampled_from(["safe", "zero", "any"]),
        "holes": st.lists(SQUARES, max_size=2),
    },
)
MOVES = st.fixed_dictionaries(
    {"type": st.sampled_from(["probe", "probe", "flag", "unflag", "chord"]), "square": SQUARES},
    optional={"shown": st.dictionaries(SQUARES, CELLS, max_size=3), "time": st.floats(0, 9)},
)
ENDS = st.fixed_dictionaries(
    {"type": st.just("end"), "result": st.sampled_from(["won", "lost", "unfinished"])},
    optional={"mines": st.lists(SQUARES, max_size=4)},
)


@st.composite
def damaged_logs(draw):
    if draw(st.booleans()):
        lines = [draw(HEADERS), *draw(st.lists(MOVES, max_size=5)), *draw(st.lists(ENDS | HEADERS, max_size=1))]
    else:
        rules = draw(st.sampled_from([(), (), ("liar",), ("wall",), ("pairs",), ("eyesight",), ("torus",)]))
        text = random_game(draw(st.integers(0, 99)), "4x3/2", rules).log(with_layout=True).text()
        lines = list(map(json.loads, text.splitlines()))
        line = draw(st.sampled_from(lines))
        line.get("shown", {}).update(draw(st.dictionaries(SQUARES, CELLS, max_size=2)))
    if draw(st.booleans()):
        line = draw(st.sampled_from(lines))
        line[draw(st.sampled_from([*line, "variants", "format"]))] = draw(ANYTHING)
    text = text_of(lines)
    cut = draw(st.integers(1, 4 * len(text)))
    return text[:cut] + draw(st.text(max_size=2)) + text[cut + draw(st.integers(0, 400)) :]


def check_survives(text):
    """Any text gives a report that can be written out, and its errors and findings name lines that exist."""
    report = check_log(text)
    json.dumps(report.model_dump(mode="json"))
    assert report.error is None or "line " in report.error
    assert all(1 <= finding.line <= len(text) and finding.text for finding in report.findings)
    assert report.consistent == all(finding.blame == "player" for finding in report.findings)
    for game in read_games(text):
        for _, entry in getattr(game, "entries", ()):
            assert parse_line(entry.json_line()) == entry


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(damaged_logs())
def test_no_log_crashes_the_audit(text):
    check_survives(text)


def test_a_last_probe_with_no_report_is_not_passed_as_checked():
    report = check_log('{"type": "game", "width": 4, "height": 3, "mines": 2}\n{"type": "probe", "square": "A1"}')
    assert not report.complete
    assert "line 2" in report.notes[0]


def test_an_overlong_log_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr("cogsweeper.limits.GAME_EVENTS", 3)
    assert "longer than the limit" in check_log("not even JSON\n" * 4).error
    for ending in ("\n", "\r", "\r\n"):
        assert "longer than the limit" in check_log(ending.join(["not even JSON"] * 4)).error


@pytest.mark.parametrize("rows", [["001", "012"], ["01#", "012#", "01##"], ["000", "011", "12#", "###"]])
def test_a_whole_board_of_the_wrong_shape_is_bad_input_and_not_the_games_fault(rows):
    lines = [{"type": "game", "width": 4, "height": 3, "mines": 2}, {"type": "probe", "square": [0, 0], "shown": rows}]
    text = "\n".join(map(json.dumps, lines))
    for command in (["check", "-"], ["bot", "--quiet"]):
        result = run(*command, stdin=text)
        assert result.status == 2
        assert "line 2: shown: the whole board is 3 rows of 4" in result.err


def test_a_slip_in_the_rules_of_a_log_is_named_by_its_key():
    header = {"type": "game", "width": 4, "height": 3, "mines": 2, "variants": [{"clue": {"ovr": "sides"}}]}
    with pytest.raises(InputError, match=r"variants: clue.ovr: unknown key. Did you mean 'over'"):
        parse_line(json.dumps(header))
