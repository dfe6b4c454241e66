import io
import json

import pytest
from made_up_language import english_in, made_up, made_up_folder
from scripted_players import game_blind_to
from spellings import OPENING, log_text
from support import ROOT

import cogsweeper
from cogsweeper.api.reviews import add_bayes_updates
from cogsweeper.cli.main import main
from cogsweeper.drills import topics
from cogsweeper.reviewing.csv_table import as_csv
from cogsweeper.reviewing.figures import chance_phrase
from cogsweeper.reviewing.pattern_names import clue_count_of, deduction_name, pattern_phrase, pattern_title
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.review import review_lines
from cogsweeper.terminal.review_report import report_lines

EXAMPLE = ROOT / "examples" / "lost-game.jsonl"
COMMANDS = ("hint", "odds", "bayes", "auto", "engines", "undo", "save", "board", "rules", "help", "quit", "why")
BOARD_KEY = ("G guess",)
WORDED = {"language", "headline", "title", "label", "sentences", "edition"}


def decisions(value):
    """JSON without its words."""
    if isinstance(value, list):
        return [decisions(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: decisions(each) for key, each in value.items() if key not in WORDED and not key.endswith("text")}


def texts(value):
    """The words in JSON, less those of proofs, which have their own tests."""
    if isinstance(value, list):
        return [text for each in value for text in texts(each)]
    if not isinstance(value, dict):
        return []
    own = [each for key, each in value.items() if key in ("title", "headline") or key.endswith("text")]
    return own + texts([each for key, each in value.items() if key != "steps"])


def output_of(capsys, monkeypatch, *args, typed=""):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert main([*map(str, args), "--language", made_up_folder()]) == 0
    lines = "".join(capsys.readouterr()).splitlines()
    return "\n".join(line for line in lines if not line.startswith("> "))


@pytest.fixture(scope="module")
def games():
    return [game_blind_to("1-2-1", seed) for seed in range(4)] + [EXAMPLE]


def test_reviews_and_their_report_decide_the_same_in_any_language(games):
    english, other = cogsweeper.review(games), cogsweeper.review(games, language=made_up())
    assert decisions(other.model_dump(mode="json")) == decisions(english.model_dump(mode="json"))
    assert as_csv(other.summary.rows) == as_csv(english.summary.rows)
    assert english_in("\n".join(report_lines(other, every=True)), ["examples/", "lost-"]) == []
    for game in other.games:
        assert english_in("\n".join(review_lines(game, every=True))) == []


def test_the_mouse_and_its_wasted_clicks_are_worded(tmp_path, capsys, monkeypatch):
    idle = [{"button": button, "square": "A1", "after": 1, "time": 1} for button in ("left", "right", "double")]
    mouse = {"left": 3, "right": 1, "double": 1, "path": 9, "idle": [*idle, {"button": "left", "after": 1}]}
    *moves, end = map(json.loads, EXAMPLE.read_text().splitlines())
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, [*moves, end | {"mouse": mouse}])))
    result = cogsweeper.review(tmp_path / "a.jsonl", language=made_up())
    assert [click.kind for click in result.summary.wasted[:3]] == ["idle probe", "idle flag", "idle chord"]
    assert english_in("\n".join(review_lines(result, every=True))) == []


def test_the_command_words_its_report_and_its_stepping(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1.jsonl").write_text(log_text(OPENING) * 2)
    assert english_in(output_of(capsys, monkeypatch, "replay", ".")) == []
    stepped = output_of(capsys, monkeypatch, "replay", "1.jsonl", "--step", typed="n\nm\nd\n7\n!\ns\nt\nquit\n")
    assert english_in(stepped, BOARD_KEY) == []


def test_bayes_rule_is_worded():
    result = cogsweeper.review(EXAMPLE, language=made_up())
    add_bayes_updates(result)
    assert any(move.bayes and move.bayes.shifts for move in result.moves)
    assert english_in("\n".join(review_lines(result, every=True))) == []


def test_a_game_is_reviewed_in_its_own_language_unless_another_is_asked_for():
    game = cogsweeper.Game(seed=1, language="zh")
    game.probe("E5")
    assert game.position.wording.language.code == "zh"
    assert cogsweeper.review(game).moves[0].text.startswith("第一下点在E5")
    assert cogsweeper.review(game, language="en").moves[0].text.startswith("The first probe, at E5")


def test_the_terminal_game_leaves_no_english(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = (
        "undo\nsave\nhelp\n!!\nf\nf 5\nf a1\na1\nf a1\nhint 7\ne5\ne5\nc e5\nodds e5\nauto x\nsave 1.jsonl\nbayes 3\n"
    )
    typed += "engines none\n" + "".join(f"{column}{row}\n" for column in "abc" for row in range(1, 10))
    assert english_in(output_of(capsys, monkeypatch, "play", "--seed", 1, typed=typed), COMMANDS) == []


def test_the_agent_plays_the_same_game_in_any_language(capsys, monkeypatch):
    assert main(["play", "--seed", "3", "--auto", "--json"]) == 0
    english = json.loads(capsys.readouterr().out)
    other = json.loads(output_of(capsys, monkeypatch, "play", "--seed", 3, "--auto", "--json"))
    assert [turn["moves"] for turn in other["turns"]] == [turn["moves"] for turn in english["turns"]]
    narration = output_of(capsys, monkeypatch, "play", "--seed", 3, "--auto").splitlines()
    assert english_in("\n".join(line for line in narration if not line.startswith(" "))) == []


@pytest.mark.parametrize("topic", ["single clue", "1-3-1 corner", "three-clue deduction", "50/50"])
def test_drills_are_the_same_in_any_language(topic, tmp_path, capsys, monkeypatch):
    options = ["train", "--json", "--count", "1", "--seed", "1", "--pattern", topic, "--progress", str(tmp_path / "p")]
    assert main(options) == 0
    [english] = json.loads(capsys.readouterr().out)["drills"]
    [other] = json.loads(output_of(capsys, monkeypatch, *options))["drills"]
    assert other["question"]["drill"] == english["question"]["drill"]
    assert other["solution"]["answers"] == english["solution"]["answers"]
    assert english_in("\n".join([*texts(other), other["question"]["lesson"]])) == []


def test_a_sitting_is_worded_and_its_progress_is_not(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1.jsonl").write_bytes(EXAMPLE.read_bytes())
    sitting = output_of(capsys, monkeypatch, "train", "1.jsonl", "--progress", "1.json", typed="hint\nhint\nhint\nq\n")
    listing = output_of(capsys, monkeypatch, "train", "--list", "--progress", "1.json")
    assert english_in(sitting + listing) == []
    stored = json.loads((tmp_path / "1.json").read_text())
    assert stored["weaknesses"] == ["1-2-1", "best guess"]
    assert stored["cards"][0]["drill"]["origin"] == "1.jsonl, move 17"


def test_every_name_of_a_pattern_has_words_in_any_language():
    words = Wording(made_up())
    for name in (
        *topics.patterns()[:12],
        *topics.patterns()[14:],
        "many-clue deduction",
        "variant rule",
        "A and B rule",
    ):
        assert english_in(pattern_title(name, words) + pattern_phrase(name, words)) == []
    assert [clue_count_of(deduction_name(count)) for count in range(2, 30)] == list(range(2, 30))
    assert topics.topic_named("数雷", cogsweeper.Game(language="zh").position.wording) == "Mine counting"


def test_english_has_the_article_that_the_sound_needs():
    names = ["eight-clue deduction", "three-clue deduction", "snake rule", "1-2-1", "T-pattern"]
    assert [pattern_phrase(name, Wording()) for name in names] == [
        "an eight-clue deduction",
        "a three-clue deduction",
        "the snake rule",
        "the 1-2-1 pattern",
        "the T-pattern",
    ]
    chances = [chance_phrase(chance, Wording()) for chance in (0.0796, 0.07996, 0.11, 0.12, 0.008, 0.899, 0.0001)]
    assert [phrase.split()[0] for phrase in chances] == ["an", "an", "an", "a", "a", "an", "a"]
