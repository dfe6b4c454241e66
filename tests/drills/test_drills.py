import io
import json
import random
import shutil
from datetime import UTC, datetime, timedelta
from itertools import combinations, product

import pytest
from scripted_players import game_blind_to
from support import ROOT

from cogsweeper.api import drills as api
from cogsweeper.api.reviews import review
from cogsweeper.cli.main import main
from cogsweeper.drills import schedule, topics
from cogsweeper.drills.building import dealt_drill, turned
from cogsweeper.drills.easiest_deduction import easiest_move
from cogsweeper.drills.models import GUESS_TOPICS, Drill, Progress
from cogsweeper.drills.own_games import games_in_turn, varied_drills
from cogsweeper.drills.questions import marking_of, question_of
from cogsweeper.errors import InputError
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.steps import DIFFICULTIES
from cogsweeper.verifier.checker import check_steps

NOW = datetime(2030, 1, 1, tzinfo=UTC)
STORED = ROOT / "tests" / "stored" / "2" / "training.json"


def settles_something(clues):
    """By trying every filling of their squares."""
    squares = sorted({square.index for clue in clues for square in clue.covered})
    sets = [([squares.index(square.index) for square in clue.covered], clue.mines_needed) for clue in clues]
    fillings = product((0, 1), repeat=len(squares))
    fitting = [each for each in fillings if all(sum(each[at] for at in places) == need for places, need in sets)]
    return any(len(set(column)) == 1 for column in zip(*fitting, strict=True))


@pytest.mark.parametrize("topic", sorted({*topics.course(), "T-pattern", "1>2<1"} - {*GUESS_TOPICS}))
def test_a_drill_needs_its_pattern_and_nothing_easier_will_do(topic, monkeypatch):
    if topic == "1>2<1":  # too rare to deal, so it is shown as it is drawn
        monkeypatch.setattr("cogsweeper.drills.building.MOST_DEALS", 0)
    drill = turned(dealt_drill(topic, random.Random(topic)), len(topic))
    position, need, solution = drill.known, easiest_move(drill.known), marking_of(drill, None)
    assert need.pattern == drill.topic == topic
    assert check_steps(position, solution.steps) == []
    assert marking_of(drill, solution.answers[0]).is_right
    if topic != "single clue":
        clues = [clue for clue in map(position.clue, position.clues) if clue.covered]
        pairs = [pair for pair in combinations(clues, 2) if pair[0].covered & pair[1].covered]
        assert not any(settles_something([clue]) for clue in clues)
        assert all({clue.name for clue in pair} <= set(need.clues) for pair in pairs if settles_something(pair))


@pytest.mark.parametrize("grade", range(1, 5))
def test_drills_by_difficulty(grade):
    drill = dealt_drill(DIFFICULTIES[grade - 1], random.Random(grade))
    assert easiest_move(drill.known).steps[0].difficulty == grade


@pytest.mark.parametrize("topic", ["1-2", *GUESS_TOPICS])
def test_every_answer_is_marked_by_what_is_true(topic):
    drill = dealt_drill(topic, random.Random(0))
    position, now = drill.known, Assessment(drill.known)
    right = {square for square in position.covered if marking_of(drill, position.geometry.name(square)).is_right}
    assert 0 < len(right) < len(position.covered)
    if topic == "1-2":
        assert right == (now.safe if drill.goal == "safe" else now.mines)
    else:
        assert not (now.safe or now.mines)
    if topic == "50/50":
        assert [now.odds.by_square[square] for square in right] == pytest.approx([0.5] * len(right))
    hints = question_of(drill, 0, "").hints
    assert set(hints[1].part) >= set(hints[2].clues if hints[2:] else marking_of(drill, None).answers[:1])


def test_a_turn_always_changes_the_board_and_never_stands_a_wide_one_on_end():
    small, wide = (
        Drill(topic="", goal="safe", rows=["1" + "#" * width, "#" * width + "#", "#" * width + "2"])
        for width in (3, 29)
    )
    assert len({tuple(turned(small, times).rows) for times in range(8)}) == 8
    assert turned(small, 0) == small
    assert {len(turned(wide, times).rows) for times in range(8)} == {3}


@pytest.mark.parametrize("goal", ["safe", "mine"])
def test_a_drill_has_its_answer_however_it_is_turned(goal):
    drill = Drill(topic="single clue", goal=goal, rows=["#1__F1#", "_______"])
    for times in range(8):
        shown = turned(drill, times)
        solution = marking_of(shown, None)
        assert marking_of(shown, solution.answers[0]).is_right
        assert question_of(shown, 0, "").hints[2].clues == solution.steps[-1].clues


def test_a_miss_comes_back_turned_and_then_at_ever_longer_intervals():
    progress = Progress()
    missed = schedule.next_question(progress, NOW, "1-1")
    schedule.record(progress, missed, False, 0, NOW)
    assert schedule.next_question(progress, NOW, "1-1", [missed.key]).key != missed.key
    assert schedule.next_question(progress, NOW, "1-2").key != missed.key
    now, shown, waits = NOW, missed.drill.rows, []
    for _ in range(5):
        again = schedule.next_question(progress, now)
        assert (again.key, again.drill.rows != shown) == (missed.key, True)
        schedule.record(progress, again, True, 0, now)
        assert schedule.next_question(progress, now).key != missed.key
        waits.append(progress.cards[0].memory.due - now)
        now, shown = now + waits[-1], again.drill.rows
    assert waits == sorted(waits)
    assert waits[-1] > timedelta(days=3)


def test_the_course_moves_on_only_for_answers_found_unaided():
    trainer = api.Trainer(Progress())
    served = []
    for hints in (1, 0, 0, 0):
        question = trainer.ask()
        served.append(question.drill.topic)
        trainer.answer(question, marking_of(question.drill, None).answers[0], hints)
    assert served == ["single clue", "single clue", "single clue", "1-1"]
    assert len(trainer.progress.cards) == 1


def train(monkeypatch, capsys, *arguments, typed=""):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status = main(["train", *map(str, arguments)])
    return status, "".join(capsys.readouterr())


def test_the_command_keeps_progress_in_the_data_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "new" / "cogsweeper")
    options = ("--pattern", "1-1", "--seed", 3)
    sheet = json.loads(train(monkeypatch, capsys, *options, "--json", "--count", 1)[1])
    answer = sheet["drills"][0]["solution"]["answers"][0]
    status, out = train(monkeypatch, capsys, *options, typed=f"hint\nzz99\n\n{answer.lower()}\nshow\nq\n")
    assert (status, "Hint 1 of 3" in out, f"Right: {answer}" in out, "Solved 1 of 2" in out) == (0, True, True, True)
    assert "met before" in train(monkeypatch, capsys)[1]
    assert train(monkeypatch, capsys, "--export", tmp_path / "out.json")[0] == 0
    assert train(monkeypatch, capsys, "--progress", tmp_path / "other.json", "--import", tmp_path / "out.json")[0] == 0
    assert api.load_progress(tmp_path / "other.json") == api.load_progress(api.progress_path())
    assert "0 of 2" in train(monkeypatch, capsys, "--list")[1]


def test_a_sitting_counts_its_drills_and_says_what_is_due(tmp_path, monkeypatch, capsys):
    options = ("--pattern", "1-1", "--seed", 3, "--count", 2, "--progress", tmp_path / "p.json")
    out = train(monkeypatch, capsys, *options, typed="show\nq\n")[1]
    assert all(text in out for text in ("Drill 1 of 2", "Drill 2 of 2", "1 drill is due next time."))
    assert train(monkeypatch, capsys, *options)[1].startswith("1 drill is due, and new ones follow.")


def test_a_deduction_missed_again_and_again_is_one_drill_and_games_take_turns():
    report = review([game_blind_to("1-2-1", seed) for seed in range(20)]).summary
    moments = [moment for cause in report.causes for moment in cause.moves if moment.position and moment.pattern]
    drills = varied_drills(games_in_turn(moments), report)
    games = [drill.origin.partition(",")[0] for drill in drills]
    answers = [(game, *easiest_move(drill.known).safe) for game, drill in zip(games, drills, strict=True)]
    assert len(set(answers)) == len(answers) < len(moments)
    assert len(set(games[:3])) == 3
    progress = Progress()
    assert schedule.study(progress, report, NOW) > 0
    assert schedule.study(progress, report, NOW) == 0


def test_stored_progress_opens_and_its_cards_are_served():
    progress = api.load_progress(STORED)
    assert schedule.next_question(progress, NOW).key in {card.drill.key for card in progress.cards}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer version"),
        (lambda text: text.replace('"format":1', '"format":null'), "damaged (format"),
        (lambda text: text.replace('"solved":0', f'"solved":{10**400}'), "damaged (scores"),
        (lambda text: text.replace("#", "x"), "not board text"),
        (lambda _: '{"format": 1, "steps": []}', "not training progress"),
    ],
)
def test_progress_that_cannot_be_read_is_left_alone(spoil, cause, tmp_path, monkeypatch, capsys):
    path = tmp_path / "p.json"
    path.write_text(text := spoil(STORED.read_text()))
    status, out = train(monkeypatch, capsys, "--progress", path, typed="show\n")
    assert (status, cause in out, path.read_text()) == (2, True, text)


def test_two_sittings_at_once_lose_nothing(tmp_path):
    path = shutil.copy(STORED, tmp_path / "p.json")
    trainers = [api.Trainer(api.load_progress(path), topic) for topic in ("T1", "T2")]
    for trainer in trainers:
        trainer.answer(trainer.ask(), None)
        api.save_progress(trainer.progress, path)
    assert len(api.load_progress(path).cards) == len(api.load_progress(STORED).cards) + 2


def test_an_unknown_pattern_is_refused_with_the_nearest():
    assert api.Trainer(Progress(), "121r").topic == "1-2-1R"
    with pytest.raises(InputError, match="Did you mean 'mine counting'"):
        api.Trainer(Progress(), "counting")


@pytest.mark.parametrize("change", [{"mines": 0}, {"rows": ["1#", "##"], "mines": 1}])
def test_a_stored_drill_with_no_answer_does_not_bar_the_others(change):
    progress = api.load_progress(STORED)
    spoilt, sound = progress.cards[0].model_copy(), progress.cards[0]
    spoilt.drill = sound.drill.model_copy(update=change)
    progress.cards = [spoilt, sound]
    question = schedule.next_question(progress, NOW)
    assert (question.key, question.drill.mines) == (sound.drill.key, sound.drill.mines)
