"""Floods, first probes, flags, chords and winning: the bot's use of them, their description, and their bugs."""

import json
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from audit_support import end, flag, header, probe, text_of
from made_up_language import english_in, made_up
from support import ROOT, rules_from, run
from whole_engines import AREAS, BUGS_BY_AREA, WAYS_TO_WIN, Engine, Style, random_engine

import cogsweeper
from cogsweeper.audit.bot import Bot
from cogsweeper.audit.cause_file import bugs_in_words
from cogsweeper.audit.games import check_log
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.game.log import Move
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.wording import Wording

FAULTS = ROOT / "tests" / "faults" / "engines"
ALL_MOVES = ["flag", "unflag", "chord"]
PLAIN = Style((7, 7, 7), "safe", "uncovering", *[False] * 7)


def audited(faults, games=8, rules=(), **style):
    engine = Engine(replace(PLAIN, **style), faults, seed=1)
    return cogsweeper.check_engine(engine, games, rules=rules, **engine.announced)


def checks_fired(*lines, rules=None):
    report = check_log(text_of(lines), rules)
    assert report.error is None
    return [finding.check for finding in report.findings if finding.blame == "game"]


def played_by_bot(bot, game, **announced):
    """The log of one of our own games, and the bot's remarks."""
    log = game.log()
    log.header = log.header.model_copy(update=announced)
    reply, remarks = bot.hear(log.header, 1), []
    while reply.move:
        remarks += reply.remarks
        move = reply.move
        report = game.apply(move.type, game.grid.find(move.square))
        log.moves.append(report or Move(type=move.type, square=move.square, shown={}))
        reply = bot.hear(log.moves[-1], len(log.moves) + 1)
    log.end = game.log(with_layout=True).end
    assert reply.fault is None and bot.hear(log.end, len(log.moves) + 2).fault is None
    return log, remarks


@pytest.mark.parametrize("area", AREAS)
def test_a_random_bug_is_named_and_its_rule_file_clears_the_engine(area, tmp_path):
    engine, bug = random_engine(1, BUGS_BY_AREA[area])
    style = replace(engine.style, level=(8, 8, 10))
    report = cogsweeper.check_engine(Engine(style, bug.faults, 0), 20, **engine.announced)
    [cause] = [each for each in report.inferred if each.name == bug.cause]
    assert bug.cause in report.causes and len(report.causes) <= 2
    (tmp_path / "cause.yaml").write_text(cause.rule_file)
    again = cogsweeper.check_engine(Engine(style, bug.faults, 1), 6, rules=tmp_path / "cause.yaml", **engine.announced)
    assert again.consistent


@pytest.mark.parametrize("won_by", WAYS_TO_WIN)
def test_honest_engines_raise_nothing(won_by):
    style = replace(Style.drawn(random.Random(won_by)), level=(7, 6, 6), won_by=won_by)
    engine = Engine(style, {}, seed=1)
    report = cogsweeper.check_engine(engine, 10, **engine.announced)
    assert (report.consistent, report.findings, report.causes) == (True, [], [])


@pytest.mark.parametrize("gives_layout", [True, False])
def test_a_mine_that_is_moved_without_recounting_is_named(gives_layout):
    style = replace(PLAIN, level=(6, 6, 9), moves_mines=True)
    engine = Engine(style, {"keeps old counts": True, "adds no counts": True}, seed=1)
    if not gives_layout:
        engine = SimpleNamespace(width=6, height=6, mines=9, probe=engine.probe, reset=engine.reset)
    assert cogsweeper.check_engine(engine, 20).causes[0] == "moved-mine-not-recounted"


def test_two_bugs_at_once_are_named_together_and_saved_as_one_file(tmp_path):
    faults = {"flood loses": [(1, 1)], "flood bounds": (0, 1, 0, 0)}
    (tmp_path / "quicker.yaml").write_text("without: [flood-size, flood-depth, chord-bugs, result-bugs]")
    [cause] = audited(faults, rules=tmp_path / "quicker.yaml").inferred
    assert set(cause.name.split("-and-")) == {"flood-misses-down-right", "flood-misses-first-row"}
    (tmp_path / "cause.yaml").write_text(cause.rule_file)
    assert audited(faults, rules=tmp_path / "cause.yaml").consistent
    assert not audited({}, rules=tmp_path / "cause.yaml").consistent


def test_a_fault_that_strikes_at_random_gets_no_cause():
    report = audited({"chord drops": 0.4})
    assert (report.consistent, report.causes) == (False, [])


def test_a_probed_number_that_opens_its_neighbours_is_named_with_or_without_layouts():
    lines = list(map(json.loads, (FAULTS / "flood-from-number.jsonl").read_text().splitlines()))
    without_layouts = [end(line["result"]) if line["type"] == "end" else line for line in lines]
    for log in (lines, without_layouts):
        assert json.loads(run("check", "-", "--json", stdin=text_of(log)).out)["causes"] == ["flood-from-probed-number"]


def test_a_user_can_add_a_bug_of_their_own(tmp_path):
    (tmp_path / "own.yaml").write_text("""
engine_bugs:
  - name: flood-loses-three
    engine: {flood: {opens: "usually and not (dx + dy < 0)"}}
    say: a flood never goes up or left
""")
    report = audited({"flood loses": [(-1, -1), (0, -1), (-1, 0)]}, rules=tmp_path / "own.yaml")
    assert report.cause_texts == {"flood-loses-three": "Everything fits if a flood never goes up or left."}


def test_a_description_can_be_stricter_than_the_default(tmp_path):
    (tmp_path / "strict.yaml").write_text("engine: {chord: {fires: flags == number}}")
    assert audited({}, chords_with_spare_flags=True).consistent
    assert audited({}, rules=tmp_path / "strict.yaml").consistent
    report = audited({}, 20, rules=tmp_path / "strict.yaml", chords_with_spare_flags=True)
    assert report.causes == ["chord-with-spare-flags"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("engine: {flood: {spreads: nmuber == 0}}", "engine.flood.spreads.*Did you mean 'number'"),
        ("engine: {won: safe_left}", "engine.won.*where a condition is needed"),
        ("engine: {won: 'flags == {case}'}", "belongs only in a bug"),
        ("engine: {flod: {}}", "Did you mean 'flood'"),
        ("engine_bugs: [{name: a, engine: {}, say: b}]", "must say how the engine differs"),
        ("engine_bugs: [{name: a, numbers: [1, 2], engine: {won: '{case}'}, say: '{case}'}]", "a condition is needed"),
        ("engine_bugs: [{name: a, numbers: [1, 2], engine: {won: false}, say: b}]", "has the gap"),
    ],
)
def test_a_faulty_description_is_refused_with_its_line(text, complaint):
    with pytest.raises(cogsweeper.InputError, match=f"line 1.*{complaint}"):
        rules_from(text)


def test_every_bug_can_be_said_in_another_language():
    words = Wording(made_up())
    for source in shelf_of("bugs"):
        for spec in source.file.engine_bugs:
            assert english_in(" ".join(bugs_in_words([bug], words) for bug in spec.forms())) == []


@pytest.mark.parametrize(
    ("won_by", "by_uncovering", "by_flagging"),
    [(None, True, False), ("flagging", False, True), ("both", False, False), ("either", True, True)],
)
def test_the_game_line_says_how_a_game_is_won(won_by, by_uncovering, by_flagging):
    start = [header(4, 1, 1, won_by=won_by), probe("A1", A1=1)]
    uncover = probe("D1", D1=0, C1=1)
    assert checks_fired(*start, uncover, end("won")) == ([] if by_uncovering else ["early_win"])
    assert checks_fired(*start, uncover, end("unfinished")) == (["missed_win"] if by_uncovering else [])
    assert checks_fired(*start, flag("B1"), end("won")) == ([] if by_flagging else ["early_win"])
    assert checks_fired(*start, flag("C1"), end("won")) == ["early_win"]
    assert checks_fired(*start, uncover, flag("B1"), end("won")) == []


def test_a_lucky_flag_wins_unless_the_layout_says_that_it_is_wrong():
    lines = [header(3, 1, 1, won_by="flagging"), probe("B1", B1=1), flag("A1")]
    assert checks_fired(*lines, end("won")) == checks_fired(*lines, end("unfinished")) == []
    assert checks_fired(*lines, end("won", "C1")) == ["early_win"]
    assert checks_fired(*lines, end("unfinished", "A1")) == ["missed_win"]


def test_only_a_game_that_takes_flags_and_chords_is_held_to_them():
    ignored_chord = [probe("B1", B1=1), flag("A1"), probe("B1", "chord")]
    probed_flag = [probe("B1", B1=1), flag("C1"), probe("C1", C1=1)]
    assert checks_fired(header(5, 1, 2), *ignored_chord) == checks_fired(header(5, 1, 2), *probed_flag) == []
    assert checks_fired(header(5, 1, 2, takes=ALL_MOVES), *ignored_chord) == ["probe_ignored"]
    assert checks_fired(header(5, 1, 2, takes=ALL_MOVES), *probed_flag) == ["overreaching_flood"]


@pytest.mark.parametrize("takes", [None, ["flag"], ["flag", "chord"], ALL_MOVES])
def test_the_bot_makes_only_the_moves_that_are_taken_and_the_same_ones_when_quiet(takes):
    talking, quiet, types = Bot(explains=True), Bot(explains=False), set()
    for seed in range(4):
        log, remarks = played_by_bot(talking, Game(Level(8, 8, 13), seed=seed), takes=takes)
        quiet_log, no_remarks = played_by_bot(quiet, Game(Level(8, 8, 13), seed=seed), takes=takes)
        assert log.moves == quiet_log.moves and remarks and not no_remarks
        types |= {move.type for move in log.moves}
    assert types == {"probe", *(takes or ())}


@pytest.mark.parametrize("rules", [(), ("knight",), ("liar",)])
def test_the_bots_games_with_flags_and_chords_can_be_checked_and_reviewed(rules, tmp_path):
    bot = Bot(explains=False)
    logs = [played_by_bot(bot, Game(Level(6, 6, 4), load_rules(rules), seed), takes=ALL_MOVES)[0] for seed in range(4)]
    paths = [tmp_path / f"{number}.jsonl" for number in range(len(logs))]
    for path, log in zip(paths, logs, strict=True):
        path.write_text(log.text())
    assert run("check", *paths).status == 0
    assert [cogsweeper.review(path).result for path in paths] == [log.end.result for log in logs]


def test_in_lockstep_the_bot_answers_the_report_that_ends_a_game():
    for lockstep, answers in ((None, ["probe"]), (True, ["probe", "end"])):
        talk = text_of([header(2, 1, 1, lockstep=lockstep), probe("A1", A1=1), end("won")])
        status, out, _ = run("bot", "--quiet", stdin=talk)
        assert (status, [json.loads(line)["type"] for line in out.splitlines()]) == (0, answers)


def test_the_bot_flags_for_a_game_that_needs_it_and_wants_its_line_back():
    start = [header(2, 1, 1, won_by="both"), probe("A1", A1=1)]
    played = run("bot", "--quiet", stdin=text_of([*start, flag("B1"), end("won")]))
    assert (played.status, json.loads(played.out.splitlines()[-1])) == (0, flag("B1"))
    assert 'the bot sent "flag" for B1' in run("bot", stdin=text_of([*start, probe("B1", B1="*")])).err


def test_an_engine_that_lacks_a_move_or_has_an_odd_result_is_refused():
    engine = Engine(PLAIN, {}, seed=1)
    engine.chord = None
    with pytest.raises(cogsweeper.InputError, match="no method chord"):
        cogsweeper.check_engine(engine, takes=ALL_MOVES)
    with pytest.raises(cogsweeper.InputError, match=r"takes.0: .*'chord'"):
        cogsweeper.check_engine(engine, takes=["cord"])
    engine.finish = lambda move, shown: setattr(engine, "result", 2) or shown
    with pytest.raises(cogsweeper.InputError, match="result must be"):
        cogsweeper.check_engine(engine, won_by="uncovering")
