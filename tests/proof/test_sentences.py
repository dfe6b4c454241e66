"""Each sentence of a step holds by itself, and the steps read as a player would put them."""

import random
import re
from dataclasses import replace
from itertools import filterfalse

import pytest
from made_up_language import english_in, made_up
from support import FIRST_TWO_SETS, ROOT, all_layouts, board, cases, random_position, random_rules, rules_from

import cogsweeper
from cogsweeper.agent.advice import advise
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Origin
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.solver.survey import solve
from cogsweeper.trace.claims.counts import Need
from cogsweeper.trace.steps import DIFFICULTIES, SquareSet, hardest

CLUMSY = re.compile(r"at (most|least) no|\b0 mines are|\b1 (are|mines|squares)\b|\{[a-z]|  | [,.]|\(\)|\) \(less")


def as_fact(position, squares, denied=False):
    plus, minus = (tuple(map(position.geometry.find, names)) for names in (squares.squares, squares.minus))
    counts = tuple(n for n in range(-len(minus), len(plus) + 1) if (n in squares.counts) != denied)
    return Count(Origin(), plus + minus, counts, (1,) * len(plus) + (-1,) * len(minus) if minus else None)


def faults_in(position, steps, skipping=lambda step: False):
    """The sentences that do not follow from their own clues, the steps cited, and the sentences in force."""
    problem, find = problem_of(position), position.geometry.find
    concluded = {step.id: {find(s): s in step.mines for s in step.safe + step.mines} for step in steps}
    for step in filterfalse(skipping, steps):
        known = {**problem.known, **{s: mine for earlier in step.after for s, mine in concluded[earlier].items()}}
        rules = [fact for fact in problem.facts if fact.origin.rule and fact.origin.rule.variant in step.rules]
        scopes, refuted = [[]], None
        for sentence in step.sentences:
            assert set(sentence.clues) <= set(step.clues)
            assert step.uses_total or not sentence.uses_total
            if sentence.role == "suppose":
                assert sentence.depth == len(scopes)
                scopes.append([as_fact(position, each) for each in sentence.sets])
                continue
            while len(scopes) > sentence.depth + 1:
                assert refuted, "a supposition is dropped only once it has failed"
                supposed = scopes.pop()[0]
                scopes[-1].append(Count(Origin(), supposed.squares, (1 - supposed.totals[0],)))
            places = set(map(position.geometry.find_place, sentence.clues))
            facts = [fact for fact in problem.facts if fact.origin.clue in places]
            facts += [fact for fact in rules if sentence.uses_total or not fact.origin.from_total]
            facts += [fact for scope in scopes for fact in scope]
            total = problem.total if sentence.uses_total else None
            refuted = sentence.role == "contradiction"
            for denial in [[]] if refuted else [[as_fact(position, each, denied=True)] for each in sentence.sets]:
                if solve(replace(problem.knowing(known), facts=facts + denial, total=total)) is not None:
                    yield f"{sentence.text} In: {step.text}"
            scopes[-1] += [as_fact(position, each) for each in sentence.sets]
        said = [each for sentence in step.sentences if not sentence.depth for each in sentence.sets if not each.minus]
        assert set(step.safe) <= {square for each in said if each.counts == [0] for square in each.squares}
        assert set(step.mines) <= {s for each in said if each.counts == [len(each.squares)] for s in each.squares}
        assert step.text.startswith(" ".join(sentence.text for sentence in step.sentences))
        assert not CLUMSY.search(step.text), step.text


@pytest.fixture(scope="module", params=["classic", "variants", "more-variants"])
def proofs(request):
    positions = [cogsweeper.read_position(case["board"], rules=case.get("rules", ())) for case in cases(request.param)]
    return request.param, [(position, prove(position).steps) for position in positions]


def test_each_sentence_of_the_cases_holds_by_itself(proofs):
    for position, steps in proofs[1]:
        assert list(faults_in(position, steps, skipping=lambda step: step.is_routine and step.id > 3)) == []


def test_hardly_any_step_is_left_without_an_argument(proofs):
    unargued = [step for _, steps in proofs[1] for step in steps if "search confirms" in step.text]
    assert len(unargued) <= (proofs[0] == "more-variants")


def test_a_made_up_language_gets_the_same_proofs_and_no_english(proofs):
    for position, steps in proofs[1]:
        foreign = prove(position.in_language(made_up())).steps
        assert [(step.argument, step.after, step.pattern) for step in foreign] == [
            (step.argument, step.after, step.pattern) for step in steps
        ]
        assert english_in(" ".join(step.text for step in foreign)) == []


@pytest.mark.parametrize("name", ["classic", "variants", "conflicts"])
def test_the_terminal_has_no_english_left_in_a_made_up_language(name):
    for case in cases(name)[::10]:
        position = cogsweeper.read_position(case["board"], rules=case.get("rules", ()), language=made_up())
        last = position.geometry.name(position.covered[-1])
        doubtful = position.doubting(last, "total", "bottom")
        answers = [cogsweeper.explain(position), cogsweeper.why(position, last), cogsweeper.explain(doubtful)]
        answers += [cogsweeper.hint(position, grade) for grade in (1, 2, 3)]
        assert english_in("\n".join(map(str, answers)), position.rules.names) == []


@pytest.mark.parametrize("seed", range(60))
def test_each_sentence_holds_under_any_rules(seed):
    rng = random.Random(f"sentences {seed}")
    rules = random_rules(rng) if seed % 2 else load_rules([rng.choice(FIRST_TWO_SETS)])
    position = random_position(rng, rules, 4, 4, 10)
    steps = prove(position).steps if all_layouts(position) else []
    assert list(faults_in(position, steps)) == []
    assert cogsweeper.verify(advise(position, guess=False)).problems == []


def test_a_false_sentence_is_caught_though_the_conclusion_stands():
    position = board("####/_12_")
    (step,) = prove(position).steps
    step.sentences[0].sets[0].counts = [1]
    assert len(list(faults_in(position, [step]))) == 1


def first_step(rows, total=None, rules=()):
    return next(step for step in prove(board(rows, total, rules)).steps if not step.is_routine)


def test_alike_squares_replace_a_case_split():
    step = first_step("1####/##3##/111##/1#1##/#####")
    assert step.pattern == "Alike squares"
    assert not any(sentence.depth for sentence in step.sentences)


def test_a_local_pattern_comes_before_the_total():
    step = first_step("####/_12_", total=2)
    assert (step.kind, step.uses_total, step.safe, step.mines) == ("overlap", False, ["A1"], ["D1"])
    assert [(each.squares, each.label) for each in step.sentences[0].sets] == [(["B1", "C1"], "≤1")]


def test_parity():
    step = first_step("###_#/#####/##3##/3_3#4/####3", 10, ["torus"])
    assert (step.kind, step.safe) == ("parity", ["C5"])


def test_a_clue_of_runs_is_used_as_the_count_that_it_implies():
    steps = prove(board("# _ 2 # #/# # # # #/# # # # 1/1,1 # # # #/# # _ 1 0", 10, ["wall"])).steps
    assert any(need.is_implied for step in steps for claim in step.argument for need in claim.parts(Need))
    assert sum("Rule:" in step.text for step in steps) == 1


def test_a_sight_clue_says_how_far_it_sees_each_way():
    (step,) = prove(board("#2#/~_~", rules=["eyesight"])).steps
    assert "would see at least 3 (itself, 1 left, 1 down)" in step.text


@pytest.mark.parametrize(
    ("counts", "minus", "label"),
    [
        ([2], [], "2"),
        ([0, 1], [], "≤1"),
        ([2, 3], [], "≥2"),
        ([1, 2], [], "1-2"),
        ([0, 2], [], "0/2"),
        ([0], ["A2"], "="),
    ],
)
def test_labels(counts, minus, label):
    assert SquareSet(squares=["A1", "B1", "C1"], counts=counts, minus=minus).label == label


def test_difficulty_follows_how_much_a_step_combines():
    steps = [first_step("####/_12_"), first_step("####/#31_/#1__/#___"), *prove(board("#1")).steps]
    assert [DIFFICULTIES[step.difficulty - 1] for step in steps] == ["medium", "hard", "easy"]
    assert hardest(steps) is steps[1]


@pytest.mark.parametrize(("name", "rows"), [("sums", "####/#31_/#1__/#___"), ("parity", "#1_/#_#/1_1/_#_")])
def test_a_rule_file_can_leave_a_kind_of_argument_out(name, rows):
    usual, without = (prove(board(rows, rules=rules)).steps for rules in ((), rules_from(f"without: [{name}]")))
    assert (usual[0].kind, without[0].kind) == ({"sums": "bounds"}.get(name, name), "suppose")


def test_a_rule_that_no_mine_can_obey_is_blamed_in_place_of_the_board():
    rules = rules_from("rules: [{count: {around_mine: sides, is: [4]}}]")
    finding = cogsweeper.explain(board("###/#1#/###", 1, rules)).findings[0]
    assert finding.squares == []
    assert "the fault is in the rules" in finding.text


def test_squares_past_a_cropped_edge_are_told_by_where_they_lie():
    text = " ".join(step.text for step in prove(board("__/1_/4*/#*").cropped(["left"])).steps)
    assert "the unseen squares left of A2, A3 and A4" in text
    assert "allows no mine in the unseen squares left of A2 and A3" in text


@pytest.mark.parametrize("case", cases("classic")[:30])
def test_no_sentence_about_a_piece_has_a_name_that_is_not_on_it(case):
    for step in prove(board(case["board"]).cropped()).steps:
        assert not re.search(r"(left|right|above|below)-|(at most|only) no", step.text)


@pytest.mark.parametrize(
    ("looks_at", "rows", "words"),
    [
        ("corners", "*_/_*", "at its corners"),
        ("sides", "**/__", "at its sides"),
        ("king", "**/__", "around it"),
        ("right", "*_*", "in B1 and C1"),
    ],
)
def test_a_rule_about_each_mine_is_told_by_the_squares_that_it_looks_at(looks_at, rows, words):
    rules = rules_from(f"rules: [{{each: mine, holds: mines({looks_at}) == 0, say: Mines keep apart.}}]")
    assert f"may have no mines {words}" in cogsweeper.explain(board(rows, rules=rules)).findings[0].text


def test_a_clue_of_runs_says_why_it_has_only_one_way():
    (step,) = prove(board("_2_/_##", rules=["wall"])).steps
    assert "With B2 or C2 safe, the 2 at B1 would have no room for its two mines, so" in step.text


def test_a_sum_says_what_its_last_number_gets_from_each_set():
    steps = prove(board("##3#3#/#2####/###3#3/#33#3#/#3####/1#2###", 12, ["quad"])).steps
    assert any(
        re.search(r"B2 needs two mines, and gets one from B3 and C3, and one from B1 and C2\. It can", s.text)
        for s in steps
    )


def read(name):
    return cogsweeper.read_position(ROOT / "tests" / "faults" / "words" / f"{name}.txt")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("modulo", "has two mines (D2 and E2), and cannot reach four"),
        ("negation", "E1 would cancel E2"),
        ("wall", "a run through D4, C5 and E6 would be at least six long"),
        ("working-back", "so AB6 and AC6 hold exactly one. The 2 at AC5 needs two mines, and gets one from AC4 and"),
        ("mines-left", "6 mines are left. From left to right, P16, Q16 and R16 hold two"),
        ("counting-off", "N16 and O16 hold one (the 3 at N15); Q16 and R16 hold one (the 3 at Q15);"),
    ],
)
def test_a_hard_step_is_argued_as_a_player_would(name, words):
    answer = cogsweeper.hint(read(name), 3)
    assert words in " ".join(step.text for step in answer.steps)
    assert cogsweeper.verify(answer).problems == []


@pytest.mark.parametrize(
    ("name", "words", "never"),
    [
        (
            "folded-rule",
            'Rule: "Each 2x2 block holds a mine." The block D2-E3',
            "One number at a time: mines at A5, B6 and D2",
        ),
        ("misnamed-rows", "in row", "the block"),
        ("garbled-cases", "the 2 at A1 would have", "or with no more mines"),
    ],
)
def test_a_rule_is_credited_and_named_by_what_it_is_about(name, words, never):
    said = " ".join(line[20:].strip() for line in str(cogsweeper.explain(read(name))).splitlines())
    assert words in said and never not in said


def test_mines_are_counted_from_the_figure_on_the_counter():
    flagged = prove(board("F1_1##/_1_1#F", 2)).steps[-1]
    assert "1 mine is left (the counter's 0, plus the unproven flag at F2)" in flagged.text
    (_, counting) = prove(board("#1_1##/_1_1##", 2)).steps
    assert "1 mine is left (the total of 2, less the mine at A1)" in counting.text


def test_explain_starts_from_the_right_flags_and_marks_the_hard_step():
    said = str(cogsweeper.explain(read("counting-off")))
    assert "of your flags, which are right." in " ".join(said.split())
    assert re.search(r" 1\. 9 mines are left", said)
    marked = str(cogsweeper.explain(board("#1_####/_1__12_")))
    assert "The hard step is number 2." in marked and ">2. " in marked
