import csv
import io
import json
import shlex
import shutil
from datetime import UTC, datetime

import pytest
from scripted_players import game_blind_to, write_games
from spellings import OPENING, log_text
from support import ROOT
from systems import posix_only

from cogsweeper import limits
from cogsweeper.api.reviews import review
from cogsweeper.cli.main import main
from cogsweeper.errors import InputError
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import Level
from cogsweeper.proof.prover import prove
from cogsweeper.reviewing.digest import digest_of
from cogsweeper.reviewing.report import report_on
from cogsweeper.reviewing.retracing import game_before, position_before
from cogsweeper.reviewing.shell_commands import replay_command
from cogsweeper.reviewing.tally import GameTally
from cogsweeper.rulebook.rulebook import CLASSIC
from cogsweeper.terminal.review import move_lines

EXAMPLE = ROOT / "examples" / "lost-game.jsonl"
HIT = {"type": "probe", "square": "D2", "shown": {"D2": "*"}}


@pytest.fixture(scope="module")
def games():
    return [game_blind_to("1-2-1", seed) for seed in range(20)]


def test_a_planted_weakness_is_ranked_first_and_drilled(games, tmp_path, capsys):
    folder = write_games(tmp_path / "games", games)
    summary = review(folder).summary
    worst = summary.causes[0]
    assert worst.name.removesuffix("R") == "1-2-1"
    assert sum(cause.cost for cause in summary.causes if cause.name.startswith("1-2-1")) > 0.6 * summary.cost
    record = next(each for each in summary.patterns if each.pattern == worst.name)
    assert record.met >= record.missed == len(worst.moves)
    assert main(["train", str(folder), "--json", "--count", "3", "--progress", str(tmp_path / "p.json")]) == 0
    drills = [each["question"]["drill"] for each in json.loads(capsys.readouterr().out)["drills"]]
    assert drills[0]["topic"] == worst.name
    assert any(drill["origin"] for drill in drills)


def test_the_report_adds_up_its_games_whatever_the_detail_and_the_processes(games, monkeypatch):
    whole = review(games[:6])
    monkeypatch.setattr(limits, "GAMES_IN_FULL", 0)
    brief = review(games[:6], jobs=2)
    assert brief.summary == whole.summary
    told = {"moves": {"__all__": {"verdict", "cost", "text", "pattern", "lesson"}}}
    assert [game.model_dump(include=told) for game in brief.games] == [g.model_dump(include=told) for g in whole.games]
    summary = whole.summary
    assert summary.won == sum(game.result == "won" for game in games[:6])
    assert sum(period.expected_wins for period in summary.trend) == pytest.approx(summary.expected_wins)
    assert sum(cause.cost for cause in summary.causes) == pytest.approx(summary.cost)
    assert all(0 <= row.cost <= 1 and 0 <= row.risk <= 1 for row in summary.rows)
    assert summary.lost == len(summary.bad_luck) + sum(cause.games_lost for cause in summary.causes)
    for cause in summary.causes:
        assert {whole.games[each.game - 1].moves[each.move - 1].lesson for each in cause.moves} == {cause.name}


def test_the_trend_goes_by_date(tmp_path):
    for number, day in enumerate((3, 1, 2)):
        (tmp_path / f"{number}.jsonl").write_text(log_text(OPENING, played=f"2024-05-0{day}T10:00:00Z"))
    trend = review(tmp_path).summary.trend
    assert [(each.label, each.games) for each in trend] == [
        ("2024-05-01", [2]),
        ("2024-05-02", [3]),
        ("2024-05-03", [1]),
    ]


def test_games_with_no_date_are_set_apart_or_the_order_is_owned_up_to(tmp_path):
    for name, day in (("a", 2), ("b", None), ("c", 1)):
        (tmp_path / name).write_text(log_text(OPENING, played=day and f"2024-05-0{day}T10:00:00Z"))
    summary = review(tmp_path).summary
    assert [(each.label, each.games, each.is_in_order) for each in summary.trend] == [
        ("2024-05-01", [3], True),
        ("2024-05-02", [1], True),
        ("no date", [2], False),
    ]
    assert summary.trend_text.startswith("1 game has no date")
    (tmp_path / "a").write_text(log_text(OPENING))
    summary = review(tmp_path).summary
    assert [each.label for each in summary.trend] == ["game 1", "game 2", "game 3"]
    assert "may not be the order of play" in summary.trend_text


def test_a_damaged_game_is_told_from_a_file_that_is_no_game(tmp_path, capsys):
    folder = tmp_path / "games"
    folder.mkdir()
    shutil.copy(EXAMPLE, folder)
    files = {"README.md": "My games", "board.txt": "01#", "cut.avf": "\0", "log.txt": log_text({"type": "probe"})}
    for name, text in files.items():
        (folder / name).write_text(text)
    assert [each.is_game for each in review(folder).skipped] == [False, True, True, False]
    assert review([EXAMPLE, folder / "README.md"]).skipped[0].is_game
    for command in (["replay", "--html", tmp_path / "a.html"], ["train", "--list", "--progress", tmp_path / "p"]):
        assert main([*map(str, command), str(folder)]) == 0
        err = capsys.readouterr().err
        assert (err.count("Skipped"), "2 files with no game: board.txt and README.md" in err) == (2, True)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "2 games could not be read" in page
    assert "cogsweeper rules show" in page


@posix_only("the quoting is another shell's")
def test_each_game_has_the_command_that_opens_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-my $games").write_text(log_text(OPENING) + log_text(OPENING, HIT))
    command = replay_command(review(["-my $games"]).summary.rows[1].file)
    assert command == "cogsweeper replay './-my $games' --game 2"
    assert main(shlex.split(command)[1:]) == 0
    assert replay_command("game 1") is None


def test_a_tally_that_the_app_stored_still_gives_its_report():
    tally = GameTally.model_validate_json((ROOT / "tests" / "stored" / "app" / "tally.json").read_text())
    summary = report_on(tally, CLASSIC.wording).summary
    assert (summary.lost, summary.expected_wins, summary.causes[0].name) == (1, 0, "1-2-1")


def test_a_move_on_a_large_board_shows_the_part_that_matters():
    game = Game(Level(30, 16, 99), seed=1, first_probe="zero")
    game.apply("probe", 0)
    game.apply("probe", game.grid.find(prove(game.position).steps[0].mines[0]))
    lines = move_lines(review(game), 2, False)
    assert sum(line.startswith("    Part of the board") for line in lines) == 1
    rows = [line.split()[0] for line in lines if line[:2].strip().isdecimal()]
    assert 0 < len(rows) == len(set(rows)) < 16
    assert not any("Part of" in line for line in move_lines(review(EXAMPLE), 17, False))


def test_the_command_skips_what_it_cannot_read_and_writes_its_reports(tmp_path, capsys):
    folder = tmp_path / "games"
    folder.mkdir()
    shutil.copy(EXAMPLE, folder / "10.jsonl")
    (folder / "9.jsonl").write_text(log_text(OPENING) + log_text(OPENING, HIT) + log_text({"type": "probe"}), "utf-16")
    (folder / "=1+1 é&.jsonl").write_text(log_text(OPENING, HIT))
    (folder / "notes.txt").write_text("Nothing to see.")
    outputs = ["--html", str(folder / "a.html"), "--csv", str(folder / "a.csv")]
    for _ in range(2):
        assert main(["replay", str(folder), "--json", *outputs]) == 0
        out, err = capsys.readouterr()
    result = json.loads(out)
    assert out.isascii()
    assert [game["source"] for game in result["games"]] == [
        "9.jsonl, game 1",
        "9.jsonl, game 2",
        "10.jsonl",
        "=1+1 é&.jsonl",
    ]
    assert "9.jsonl, game 3: line 7" in err
    assert "notes.txt" in err
    assert len(result["skipped"]) == 2
    assert "é&amp;.jsonl" in (folder / "a.html").read_text("utf-8")
    rows = list(csv.DictReader((folder / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["result"] for row in rows] == ["unfinished", "lost", "lost", "lost"]
    assert rows[2]["costliest"] == "'1-2-1"
    (tmp_path / "trace.json").write_text(out)
    assert main(["verify", str(tmp_path / "trace.json")]) == 0
    assert main(["replay", str(folder), "--all"]) == 0
    assert "10.jsonl #17" in capsys.readouterr().out


def test_a_file_name_is_not_a_formula_in_the_csv(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "=cmd.jsonl")
    assert main(["replay", "=cmd.jsonl", "--csv", "-"]) == 0
    assert ",'=cmd.jsonl," in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["--html", "--csv"])
@pytest.mark.parametrize("inputs", [["b"], ["a"], ["b", "c"], ["a", "b"], ["."]])
def test_a_report_never_replaces_a_game(flag, inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        shutil.copy(EXAMPLE, name)
    assert main(["replay", flag, "a", *inputs]) == 2
    assert (tmp_path / "a").read_bytes() == EXAMPLE.read_bytes()


def test_nothing_to_review_is_refused(tmp_path):
    with pytest.raises(InputError, match="folder with no files"):
        review(tmp_path)
    with pytest.raises(InputError, match=r"gone\.avf: cannot be read"):
        review([tmp_path / "gone.avf"])
    with pytest.raises(InputError, match="item 1 is int"):
        review([3])


@pytest.mark.parametrize("knows_mines", [True, False])
def test_a_game_can_be_tried_again_from_any_move(games, knows_mines):
    result = review(next(game for game in games if game.result == "lost"))
    if not knows_mines:
        result.log.end = None
    for number in (1, 2, len(result.moves) // 2, len(result.moves)):
        game = game_before(result, number)
        assert game.position.cells == position_before(result, number).cells
        assert not game.is_over
    game.apply("probe", game.grid.find(result.moves[-1].square))
    assert game.result == "lost"


def test_trying_again_in_the_terminal(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("g2\nquit\n"))
    assert main(["replay", str(EXAMPLE), "--move", "17", "--again"]) == 0
    assert "before move 17, with the same mines" in capsys.readouterr().out


def test_a_game_in_progress_is_reviewed_without_its_mines():
    game = Game(Level(6, 6, 8), seed=1)
    game.apply("probe", 0)
    assert (review(game).result, review(game).layout) == ("unfinished", None)


@pytest.mark.parametrize("name", ["mosaic.txt", "octagons.puz", "honeycomb.hexcells"])
def test_a_puzzle_is_proved_from_its_first_move_and_can_be_tried_again(name):
    result = review(ROOT / "examples" / "levels" / name)
    assert (result.result, set(result.summary.verdicts)) == ("won", {"proven"})
    assert game_before(result, 5).position.cells == position_before(result, 5).cells


def test_flags_set_before_the_first_probe_are_no_mistakes():
    result = review(ROOT / "tests" / "reviewing" / "flags-before-the-first-probe.jsonl")
    assert [(move.verdict, move.grade) for move in result.moves[:2]] == [("unproven_flag", "sound")] * 2
    assert "before the first probe" in result.moves[0].text
    assert result.summary.lessons == []


def test_a_layout_among_games_is_not_the_players_win(tmp_path):
    layout = tmp_path / "board.mbf"
    layout.write_bytes(bytes([9, 9, 0, 1, 8, 8]))
    mixed = review([layout, EXAMPLE])
    assert (mixed.summary.games, mixed.summary.won, len(mixed.games)) == (1, 0, 1)
    assert [(each.file, each.is_game) for each in mixed.skipped] == [("board.mbf", False)]
    assert "the agent played it" in review([layout, layout]).summary.notes[0].text


def test_a_game_saved_in_two_formats_counts_once_and_keeps_its_readers_notes(tmp_path, capsys):
    rawvf = (ROOT / "examples" / "formats" / "game.rawvf").read_text()
    (tmp_path / "b.rawvf").write_text(rawvf.replace("Board:", "Mode: UPK\nBoard:"))
    (tmp_path / "a.jsonl").write_text(review(tmp_path / "b.rawvf").log.text())
    shutil.copy(EXAMPLE, tmp_path / "c.jsonl")
    result = review(tmp_path)
    assert [row.file for row in result.summary.rows] == [game.source for game in result.games] == ["a.jsonl", "c.jsonl"]
    seen_before, saved_twice = result.summary.notes
    assert ("seen this layout before" in seen_before.text, seen_before.games) == (True, [1])
    assert ("b.rawvf" in saved_twice.text, saved_twice.games) == (True, [1])
    assert main(["replay", str(tmp_path), "--html", str(tmp_path / "a.html")]) == 0
    assert "seen this layout before" in capsys.readouterr().out
    assert "seen this layout before" in (tmp_path / "a.html").read_text("utf-8")


def test_the_same_clicks_on_another_day_are_another_game():
    tally = GameTally()
    for file_format, day in (("AVF", 1), ("RMV", 9), ("EVF", 9)):
        digest = digest_of(review(EXAMPLE), file_format, [])
        digest.row.played = datetime(2024, 5, day, tzinfo=UTC)
        tally.add(digest)
    assert (len(tally.rows), list(tally.copies)) == (2, [2])


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jsonl", "b.jsonl"):
        shutil.copy(EXAMPLE, name)
    assert main(["replay", "*.jsonl"]) == 0
    assert capsys.readouterr().out.startswith("2 games")
    assert main(["train", "*.jsonl", "--list", "--progress", "p.json"]) == 0
    assert "Reviewed 2 games" in capsys.readouterr().err
    assert main(["replay", "*.avf"]) == 2
    assert "*.avf" in capsys.readouterr().err


def report_with_error(error):
    """On ten copies of a lost game, as if the odds of its one guess had been sampled."""
    game = review(EXAMPLE)
    game.moves[1].error = error
    tally = GameTally()
    for _ in range(10):
        tally.add(digest_of(game, "a game log", []))
    return report_on(tally, CLASSIC.wording)


def test_the_report_shows_no_figure_finer_than_its_error():
    exact, sampled, rough = (" ".join(str(report_with_error(error)).split()) for error in (None, 0.04, 0.3))
    assert "poor guess 1.26 " in exact
    assert "Mistakes cost 94.9% a game" in exact
    assert "poor guess about 1.5 " in sampled
    assert "in games: about 9.5 in all" in sampled
    assert "Mistakes cost about 95% a game" in sampled
    assert "Missing the 1-2-1 pattern about 8.0 " in sampled
    assert "poor guess under 10 " in rough
    assert "%" not in rough.partition("Trend")[2]


def test_a_risk_that_is_unknown_leaves_luck_unjudged(games):
    won = review(next(game for game in games if game.result == "won"))
    next(move for move in won.moves[1:] if move.uncovers).mine_probability = None
    tally = GameTally()
    for _ in range(4):
        tally.add(digest_of(won, "a game log", []))
    summary = report_on(tally, CLASSIC.wording).summary
    assert summary.expected_wins_error == pytest.approx(summary.expected_wins)
    assert "too uncertain" in summary.luck_text
