"""`check`, `bot` and `check_engine` in other languages: the same findings, and no English left."""

import json
import random
import re

import pytest
from audit_support import end, header, probe, text_of
from faulty_engines import Engine, Miscount
from made_up_language import english_in, made_up, made_up_folder
from support import ROOT, board, cases, rules_from, run

import cogsweeper
from cogsweeper.audit.cause_file import rule_file
from cogsweeper.audit.games import check_log
from cogsweeper.audit.slips import common_slips, slips_at
from cogsweeper.game.engine import Game
from cogsweeper.game.levels import LEVELS
from cogsweeper.rulebook.expressions import gaps
from cogsweeper.rulebook.language import ENGLISH, load_language
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.check_report import report_lines

CHECKS = [check for source in shelf_of("checks") for check in source.file.checks]
EXAMPLES = [each for shelf in ("checks", "bugs") for source in shelf_of(shelf) for each in source.file.check_examples]
LOG_KEYS = ['"shown"', '"mines"', '"won_by"']


def parts_of(report):
    return [report, *report.reports]


def decisions(report):
    """All that a report decides, without its words."""
    return [
        (
            part.model_dump(include={"consistent", "complete", "causes", "suspects", "unique", "layouts", "no_guess"}),
            [(each.check, each.kind, each.squares, each.line, len(each.repairs)) for each in part.findings],
            [cause.name for cause in part.inferred],
            [(step.safe, step.mines) for step in part.steps],
            part.fairness and [(test.name, test.corrected_p) for test in part.fairness.tests],
            len(part.notes),
        )
        for part in parts_of(report)
    ]


def without_proofs(report):
    """The report with the sentences that the prover wrote blanked, since those have their own tests."""
    for part in parts_of(report):
        for step in part.steps:
            step.text = ""
        for finding in part.findings:
            if finding.check == "conflict":
                finding.text = ""
            elif finding.check in (
                "flag_on_safe_square",
                "flags_clash",
                "safe_square_exploded",
                "mine_did_not_explode",
            ):
                finding.text = finding.text.partition(". ")[0]
    return report


def assert_only_the_words_differ(report_in, names=()):
    english, foreign = report_in(ENGLISH), report_in(made_up())
    assert decisions(foreign) == decisions(english)
    assert all(part.language is made_up() for part in parts_of(foreign))
    causes = {name for part in parts_of(foreign) for name in part.causes}
    foreign = without_proofs(foreign)
    printed = " ".join([*str(foreign).split(), *report_lines(foreign, everything=True)])
    assert english_in(printed, [*sorted(causes, key=len, reverse=True), *LOG_KEYS, *names]) == []
    return english


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Writes texts to files whose names hold no word."""
    monkeypatch.chdir(tmp_path)

    def save(*texts):
        for number, text in enumerate(texts):
            (tmp_path / str(number)).write_text(text, encoding="utf-8")
        return [str(number) for number in range(len(texts))]

    return save


def test_the_shared_games(saved):
    files = saved(*(text_of(case["log"]) for case in cases("games")))
    report = assert_only_the_words_differ(lambda language: cogsweeper.check(files, language=language))
    assert sum(not part.consistent for part in report.reports) > 5


def test_the_shared_impossible_boards():
    for case in cases("conflicts")[::3] + cases("noisy"):
        assert_only_the_words_differ(
            lambda language, case=case: cogsweeper.check(board(case["board"]), language=language)
        )


def test_the_shared_variants_as_positions_and_as_faulty_layouts(saved):
    for case in (cases("variants") + cases("more-variants"))[::6]:
        all_mined = case["board"].replace("#", "*").replace("_", "1")
        files = saved(case["board"], all_mined)

        def report_in(language, files=files, rules=case["rules"]):
            return cogsweeper.check(files, rules=rules, language=language)

        assert_only_the_words_differ(report_in, names=load_rules(case["rules"]).names)


def test_every_example_of_a_check_or_a_bug(saved):
    for example in EXAMPLES:
        files = saved((example.log or example.board or example.layout) * (example.copies or 1))
        options = {"mines": example.total, "rules": example.rules, "fairness": bool(example.copies)}

        def report_in(language, files=files, options=options):
            return cogsweeper.check(files, language=language, **options)

        assert_only_the_words_differ(report_in, names=example.rules)


def test_games_in_which_no_bias_is_found(saved):
    games = [Game(LEVELS["beginner"], seed=seed) for seed in range(32)]
    for game in games:
        game.apply("probe", 0)
    files = saved("".join(game.log(with_layout=game is not games[0]).text() for game in games))
    report = assert_only_the_words_differ(lambda language: cogsweeper.check(files, fairness=True, language=language))
    assert report.fairness.verdict == "no_bias_found"


@pytest.mark.parametrize(("layout", "no_guess"), [("001*\n0011\n0000\n", True), ("001*\n0011\n", False)])
def test_whether_a_guess_is_needed(saved, layout, no_guess):
    files = saved(layout)
    report = assert_only_the_words_differ(
        lambda language: cogsweeper.check(files, no_guess=True, first="A1", language=language)
    )
    assert report.no_guess is no_guess


@pytest.mark.parametrize(("kind", "games"), [(None, 2), ("edge", 8), ("offset", 4)])
def test_an_engine(kind, games):
    def report_in(language):
        engine = Engine(Miscount(8, 7, kind, random.Random(kind or 0)), 9, seed=1)
        return cogsweeper.check_engine(engine, games=games, language=language)

    assert assert_only_the_words_differ(report_in).consistent is (kind is None)


def test_every_slip_and_its_rule_file():
    words = Wording(made_up())
    for slip in [*common_slips(), *slips_at(2, 3)]:
        assert english_in(slip.in_words(words)) == []
    chinese = rules_from(rule_file(common_slips()[:1], Wording(load_language("zh"))))
    assert "右下角" in chinese.sources[-1].file.about


def test_the_commands_take_a_language(tmp_path):
    fault = ROOT / "tests" / "faults" / "last-square-ignored.jsonl"
    checked = run("check", fault, "--language", "zh", "--json", "--save-cause", tmp_path / "cause.yaml")
    report = json.loads(checked.out)
    assert (checked.status, report["language"]) == (1, "zh")
    assert english_in(report["verdict"]) == []
    assert "写入" in checked.err

    played = run("bot", "--language", made_up_folder(), stdin=text_of([header(2, 1, 2)]))
    [finding] = json.loads(played.out)["findings"]
    assert (played.status, finding["check"]) == (1, "too_many_mines")
    assert english_in(played.err + finding["text"], names=["more-mines", "fewer-mines"]) == []


def test_a_position_keeps_its_own_language():
    position = board("##/11").in_language("zh")
    assert cogsweeper.check(position).verdict.startswith("这个局面是可能出现的。")
    assert cogsweeper.check(position, language="en").verdict.startswith("This position is possible.")


def test_the_built_in_checks_have_no_prose_in_their_gaps_and_have_names():
    words = Wording()
    for check in CHECKS:
        assert words.has(f"finding.check.{check.name}") and words.has(f"finding.kind.{check.kind or check.name}")
        for gap in gaps(" ".join([check.say, *(case.say for case in check.say_instead)])):
            for noun in re.findall(r"'([^']*)'", gap):
                assert gap.startswith("counted(") and words.has(f"noun.{noun.replace(' ', '_')}.several")


def test_a_users_check_may_keep_prose_in_its_gaps():
    rules = rules_from("""
checks:
  - name: own
    each: layout
    say: >-
      {mines} {plural(mines, 'is', 'are')} {counted(size(mines), 'mine')}, {counted(2, 'sea urchin')},
      {counted(total / 2, 'square')}{' and more' if false else ''}, {has_total}.
""")
    log = text_of([header(2, 1, 1), probe("A1", A1=1), end("won", "B1")])
    assert check_log(log, rules).findings[0].text == "B1 is 1 mine, 2 sea urchins, 0.5 squares, yes."
    assert ", 2 sea urchins," in check_log(log, rules.in_language("zh")).findings[0].text


@pytest.mark.parametrize(
    ("case", "cause"),
    [("{when: mines, say: x}", "where a condition is needed"), ("{when: 'true', say: '{mnies}'}", "mean 'mines'")],
)
def test_a_faulty_case_of_a_check_is_refused_with_its_line(case, cause):
    with pytest.raises(cogsweeper.InputError, match=f"line 5.*{cause}"):
        rules_from(f"checks:\n  - name: own\n    each: layout\n    say: x\n    say_instead: [{case}]\n")
