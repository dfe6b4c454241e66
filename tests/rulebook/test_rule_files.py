"""Rule files: they drive the agent, are proven before use, and fail with a message that helps."""

import json
from contextlib import suppress

import jsonschema
import networkx as nx
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, board, rules_from, run

import cogsweeper
from cogsweeper import verify
from cogsweeper.errors import InputError, UnsoundRuleError
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.expressions import ARITHMETIC, ExpressionError, Vocabulary
from cogsweeper.rulebook.library import built_in, built_in_names, shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.schema import json_schema
from cogsweeper.rulecheck.soundness import require_sound

EXAMPLE_VARIANTS = sorted((ROOT / "examples" / "variants").glob("*.yaml"))
OVERLAP = "####/_12_"


@pytest.mark.parametrize("reference", [*built_in_names(), *map(str, EXAMPLE_VARIANTS)])
def test_shipped_files_are_sound_and_their_examples_hold(reference):
    result = run("rules", "test", reference)
    assert result.status == 0, result.out


@pytest.mark.parametrize("name", shelves()["variants"])
def test_each_variant_has_examples_that_fire_and_that_do_not(name):
    examples = built_in(name).file.examples
    assert any(example.fires for example in examples)
    assert any(example.never or example.undecided for example in examples)


def test_the_shipped_schema_is_current_and_accepts_every_shipped_file():
    schema = json.loads((ROOT / "rules" / "rule-file.schema.json").read_text(encoding="utf-8"))
    assert schema == json.loads(json.dumps(json_schema())), "run: cogsweeper rules schema > rules/rule-file.schema.json"
    validator = jsonschema.Draft202012Validator(schema)
    for path in [*(ROOT / "rules").glob("*/*.yaml"), *EXAMPLE_VARIANTS]:
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
    assert not validator.is_valid({"clue": {"over": "kings"}})


def test_taking_a_deduction_out_changes_the_trace_but_not_the_answer():
    before = prove(board(OVERLAP)).steps
    after = prove(board(OVERLAP, rules=rules_from("without: [overlap]"))).steps
    assert [step.kind for step in before] == ["overlap"]
    assert [step.kind for step in after] == ["bounds"]
    assert {name for step in after for name in step.safe + step.mines} == {"A1", "D1"}


def test_a_deduction_or_a_sentence_can_be_reworded():
    rules = rules_from("""
        deductions:
          - {name: full, given: [A], when: need(A) == size(A), mines: A, say: "Flag {where(A)}, says {A}."}
        wording: {rule: "Remember: {rule}!"}
        use: [liar]
    """)
    assert prove(board("0#", rules=rules)).steps[0].text == (
        "Remember: Each clue is off by exactly 1! Flag B1, says the 0 at A1 (really 1)."
    )


def test_a_users_deduction_over_three_sets_is_used():
    rules = rules_from("""
        deductions:
          - name: pincer
            given: [A, B, C]
            when: size(A - B - C) > 0 and need(A) == need(B) + need(C) + size(A - B - C)
            mines: A - B - C
            say: "{B} and {C} leave {A} short, so {conclusion}."
    """)
    step = cogsweeper.explain(board("####/#31_/#1__/#___", rules=rules)).steps[0]
    assert (step.kind, step.mines) == ("pincer", ["A1"])


@pytest.mark.parametrize(
    "text",
    [
        "deductions: [{name: x, given: [A], when: need(A) == 1, safe: A, say: x}]",
        "deductions: [{name: x, given: [A, B], when: need(A) == need(B), safe: B - A, say: x}]",
        "deductions: [{name: x, given: [A, B, C], when: need(A) == need(B) + need(C), safe: A - B - C, say: x}]",
        "deductions: [{name: x, given: [SETS, TOTAL], when: need(SETS) == need(TOTAL), safe: TOTAL - SETS, say: x}]",
        "deductions: [{name: x, given: [TOTAL], when: size(TOTAL) > 20, safe: TOTAL, say: x}]",
        "deductions: [{name: x, given: [A, B, C], when: size(A) == 8, safe: A, say: x}]",
        'patterns: [{name: x, grid: "S # # S\\n- 1 1 -"}]',
    ],
)
def test_an_unsound_rule_is_refused_with_a_board(text):
    with pytest.raises(
        UnsoundRuleError, match=r"(?s)custom.yaml, line 1.*unsound.*(fits too:\n.*[*_]|overlap like this)"
    ):
        cogsweeper.explain(board("1#", rules=rules_from(text)))


def test_a_deduction_that_never_applies_is_not_called_proven():
    with pytest.raises(UnsoundRuleError, match="unproven"):
        require_sound(rules_from("deductions: [{name: x, given: [A], when: need(A) > size(A), safe: A, say: x}]"))


def test_a_deduction_that_fails_only_on_large_sets_is_caught_when_it_fires():
    rules = rules_from("""
        rules: [{count: {window: row, is: [0, 1, 2]}}, {count: {window: row, is: [2]}}]
        deductions: [{name: x, given: [A, B], when: size(A) == 200 or need(A) == 0, safe: A - B, say: x}]
    """)
    require_sound(rules)
    with pytest.raises(UnsoundRuleError, match="does not follow"):
        cogsweeper.explain(board("#" * 200 + "/1" + "#" * 199, rules=rules))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: x\nclue:\n  ovr: king", r"line 3: clue.ovr: unknown key. Did you mean 'over'\?"),
        ("clue: {over: kings}", r"line 1: clue.over: .*Did you mean 'king'"),
        ("clue: {read: sigth}", r"clue.read: .*Did you mean 'sight'"),
        ("rules:\n  - count: {window: king}", r"line 2: rules\[1\].count: the key 'is' is missing"),
        ("rules:\n  - count: {window: [[0, 0]], is: [2]}", "no layout can satisfy"),
        ("use: [piars]", r"use\[1\]: .*Did you mean 'pairs'"),
        ("use: [knight, cross]", r"clue.over: 'cross' and 'knight' set this differently"),
        ("use: [wall, multiple]", r"custom.yaml, line 1: use\[2\]: clue.weight: this cannot be combined"),
        ("name: x\nuse:\n  - knight\n  - cross", r"custom.yaml, line 4: use\[2\]"),
        ("use: [knight]\nclue: {over: sides}", "custom.yaml, line 2: clue.over"),
        ("clue: {over: knight}", r"a variant, not a shape; write `use: \[knight\]`"),
        ("rules: [quad, wall]", r"write `use: \[quad\]`"),
        ("clue:\n  say: Rule: no lies", 'line 2: say: .* must be in quotes, as in say: "Rule: no lies"'),
        ("clue: {say: One, and only one}", "text that holds a comma or a colon must be in quotes"),
        ("clue: {value: around}", r"did you mean mines\(around\)"),
        ("clue: {value: mines(around) / 2}", "divide with //"),
        ("clue: {value: minse(around)}", r"The nearest are mines?\(\), mines?\(\), "),
        ("clue: {value: 'sum(mines(s) for s in 3)'}", "'3' is a number, where a set or a list is needed"),
        ("clue: {value: mines(here.rwo)}", "a square has no 'rwo'.*Did you mean 'row'"),
        ("clue: {value: mines(row(mines(around)))}", r"the values given to row\(\) cannot depend on the mines"),
        ("clue: {holds: shown == 1}", "line 1: clue.holds: 'shown' is unknown"),
        ("clue: {symbols: A1}", "'1' will not do as a symbol"),
        ("use: [letters, one-liar, colours]", "cannot be combined with 'clue.value'"),
        ("unknowns: {row: {}}", "unknowns.row: expressions already use this word"),
        ("unknowns: {My-Liar: {}}", "will not do as a name"),
        ("unknowns: {digit: {each: letter}}", "no clue shows letters"),
        ("unknowns: {shift: {values: [1, 1]}}", "a value is listed twice"),
        ("unknowns: {second: {in_total: true}}", "`in_total` goes with `each: mine`"),
        ("unknowns: {liar: {words: {is: '{who}', is_not: x}}}", "unknowns.liar.words.is"),
        ("clue: {value: 'mines(at(mines(up), 0))'}", r"at\(\) cannot depend on the mines"),
        ("clue: {value: mines(up if mines(down) > 1 else left)}", "cannot depend on the mines"),
        ("clue: {weight: mines(king)}", "there is no function 'mines' here"),
        ("clues: {two words: {}}", "will not do as a name"),
        ("rules: [{each: mine}]", "`each` needs `holds`"),
        ("rules: [{each: mines, holds: true}]", "Did you mean 'mine'"),
        ("rules: [{each: mine, holds: mines(king)}]", "is a number, where a condition is needed"),
        ("rules: [{connect: {what: mines}, by: king}]", "is it indented too little"),
        ("rules: [{groups: {fleet: [[[0, 0], [2, 0]]]}}]", "is not one group"),
        ("board: {squares: {first: {touches: []}}}", "is not the name of a square"),
        ("name: a\nname: b", "line 2: name: this key is given twice"),
        ("rules: [", "line 2: not valid YAML"),
        ("", "is empty"),
        ("format: 2", "format: '2' is not one of 1"),
        ("without: [overlp]", "Did you mean 'overlap'"),
        ("wording: {rule: '{rul}'}", "Did you mean 'rule'"),
        ("name: !!python/name:os.system x", "has no meaning"),
        ("a: " + "[" * 5000, "nested deeper|nesting depth"),
        ("a: &a [*a]", "expands past the limit"),
        (
            "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "expands past the limit",
        ),
        ("deductions: [{name: x, given: [A], when: 'A.__class__', safe: A, say: x}]", "not part of the expression"),
        ("deductions: [{name: x, given: [A], when: 'sise(A) > 1', safe: A, say: x}]", r"nearest are size\(\)"),
        ("deductions: [{name: x, given: [A], when: 'A > 1', safe: A, say: x}]", "is a number, where a set"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_gets_one_message_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        rules_from(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [("clue:\n  over: kings", (2, 3)), ("rules:\n  - {each: mine, holds: x}", (2, 18)), ("a: b: c", (1, 5))],
)
def test_an_error_gives_an_editor_its_line_and_column(text, place):
    with pytest.raises(InputError) as caught:
        rules_from(text)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    ("count", "advice"),
    [("{window: king, is: [1]}", "leaves the centre out"), ("{window: row, is: [2, 0, 3, 1]}", "row clues: 2 0 3 1")],
)
def test_a_misleading_count_draws_a_warning(count, advice, tmp_path):
    (tmp_path / "mine.yaml").write_text(f"name: mine\nrules: [{{count: {count}}}]")
    result = run("explain", "-", "--rules", tmp_path / "mine.yaml", stdin="###\n###\n###")
    assert result.status == 0
    assert result.err.count("warning: ") == 1
    assert "mine.yaml, line 2" in result.err
    assert advice in result.err


def test_a_block_has_its_centre():
    rules = rules_from("rules: [{count: {window: block, is: [1]}}]")
    assert cogsweeper.explain(board("___/_#_/___", rules=rules)).mines == ["B2"]


@pytest.mark.parametrize("rule", ["count: {around_mine: sides, is: [5]}", "{each: mine, holds: longest(sides) > 4}"])
def test_a_rule_that_no_mine_can_obey_is_blamed_and_not_the_board(rule):
    with pytest.raises(InputError, match=r"custom.yaml, line 2: rules\[1\]: no mine can obey"):
        cogsweeper.explain(board("1#/##", rules=rules_from(f"rules:\n- {rule}")))


def test_a_board_too_small_for_a_rule_is_still_read():
    rules = rules_from("rules: [{count: {around_mine: sides, is: [4]}}]")
    assert sorted(cogsweeper.explain(board("##", rules=rules)).safe) == ["A1", "B1"]


def test_a_square_with_no_partner_is_safe():
    result = cogsweeper.explain(board("#~##/~___", 2, ["pairs"]))
    assert (result.safe, result.mines) == (["A1"], ["C1", "D1"])


def test_a_file_pasted_from_a_chat_is_read():
    assert rules_from("```yaml\nuse:\u00a0[pairs]\n```\n").names == ["pairs"]


def test_a_cycle_of_uses_is_spelt_out(tmp_path):
    (tmp_path / "a.yaml").write_text("use: [b.yaml]")
    (tmp_path / "b.yaml").write_text("use: [a]")
    with pytest.raises(InputError, match=r"cycle: .*a.yaml -> .*b.yaml -> .*a.yaml"):
        load_rules([tmp_path / "a.yaml"])


def test_rules_that_nothing_satisfies_are_reported(tmp_path):
    path = tmp_path / "never.yaml"
    path.write_text("use: [pairs]\nrules: [{count: {around_mine: king, is: [0]}}]")
    assert "no layout" in run("rules", "test", path).out
    finding = cogsweeper.explain(board("###/###", 2, [path])).findings[0]
    assert "the fault is in the rules" in finding.text


def test_the_two_stories_about_pairs_read_as_a_player_tells_them():
    assert prove(board("#_##/_*##/#_##", rules=["pairs"])).steps[0].text == (
        'Rule: "Mines come in pairs, side by side." '
        "The mine at B2 has three safe sides, so its partner is on the fourth: C2 is a mine."
    )
    assert prove(board("####/#**#/####", rules=["pairs-apart"])).steps[0].text == (
        'Rule: "Pairs cannot touch, so each mine touches exactly one other, its partner." '
        "B2 and C2 make a finished pair, so all round it is safe: A1, B1, C1, D1, A2, D2, A3, B3, C3 and D3."
    )


@pytest.mark.parametrize("rules", [(), ("dual",), ("pairs", "connected")])
def test_any_graph_is_a_board(rules):
    result = cogsweeper.explain(cogsweeper.position_on_graph(nx.cycle_graph("abcdef"), {"a": 1, "b": 0}, 2, rules))
    assert result.odds.squares == {"c": 0, "d": 0 if rules else 0.5, "e": 1 if rules else 0.5, "f": 1}
    assert verify(result.model_dump_json()).valid


KEYS = ["name", "use", "board", "wrap", "clue", "over", "read", "weight", "odd", "off_by", "rules", "count", "window"]
KEYS += ["is", "around_mine", "connect", "what", "tile", "patterns", "grid", "deductions", "given", "when", "say"]
WORDS = ["king", "hex", "line", "share", "mines", "sight", "run_count", "A", "size(A)", "S 1", "pairs", "{", ""]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=10,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2).map(yaml.safe_dump) | st.text(max_size=30))
def test_no_rule_text_crashes_the_loader(text):
    with suppress(InputError):
        assert cogsweeper.explain(board("1#/##", 1, rules_from(text))).format == 1


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *[
                    "n",
                    "S",
                    "(",
                    ")",
                    "+",
                    "-",
                    "*",
                    "/",
                    "&",
                    "|",
                    "<",
                    "==",
                    "0",
                    "1",
                    ",",
                    "if",
                    "else",
                    "not",
                    "and",
                    "min",
                    "**",
                    ".",
                    "'x'",
                    "1e999",
                ]
            ]
        )
    )
)
def test_an_expression_is_either_refused_or_evaluates_to_its_kind(tokens):
    with suppress(ExpressionError):
        parsed = Vocabulary({"n": "number", "S": "set"}, ARITHMETIC).parse(" ".join(tokens))
        kinds = {"number": int | float, "set": frozenset, "condition": bool, "text": str}
        assert isinstance(parsed.evaluate({"n": 0, "S": frozenset({1})}), kinds[parsed.kind])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("board: {layer: [2]}", r"board\.layer: the list is too short$"),
        (f"clue: {{over: [[1, {10**400}]]}}", r"clue\.over: .{,50} reaches further"),
    ],
    ids=["short list", "long number"],
)
def test_a_bad_pair_is_refused_in_a_few_plain_words(text, cause):
    with pytest.raises(InputError, match=cause):
        rules_from(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("examples:\n  - board: ###/_2_", "A # starts a comment"),
        ("rules:\n  - each: row\n    holds: mines <= 2", "mines is a function"),
        ("rules:\n  - each: row\n    holds: mines(row) = 2", "to compare, write =="),
        ("rules:\n  - tile: [[0, 0], [1, 0]]\n  say: Pairs.", "check the indentation"),
        ("rules:\n  - tile: [[0, 0], [1, 0]]\n  - say: Pairs.", "remove its dash"),
    ],
)
def test_the_commonest_slips_are_told_how_to_mend(text, advice):
    with pytest.raises(cogsweeper.InputError, match=advice):
        rules_from(text)


def test_a_two_clue_pattern_is_named_however_many_squares_are_left_over():
    names = [prove(board(rows)).steps[0].pattern for rows in ("_###/_11#/____", "_###/_13#/____")]
    assert names == ["1-1+", "1-2+"]
