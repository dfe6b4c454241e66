"""Each field of each kind of claim is changed to a false value, and the trace must then be rejected.

The edition is taken off first, so that it is the check of the claim that objects, and not the comparison of words.
"""

import copy
import json
import random
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from unittest import mock

import pytest
from support import FIRST_TWO_SETS, board, cases, random_position, rules_from

import cogsweeper
from cogsweeper import limits
from cogsweeper.agent.advice import advise
from cogsweeper.proof.arguments import sums
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.trace.claims.claim import Claim, Settled
from cogsweeper.verifier import arguments

SAMPLES = 2
ABSTRACT = {"conclusion", "contradiction", "failure", "subject"}
KINDS = {kind: model for kind, model in Claim.kinds.items() if kind not in ABSTRACT}
FIELDS = [(kind, field) for kind, model in KINDS.items() for field in model.model_fields]
assert arguments, "importing the verifier has loaded every kind of claim"

HAND_PICKED = [
    ("####/#31_/#1__/#___", None, ()),
    ("1####/##3##/111##/1#1##/#####", None, ()),
    ("#1_/#_#/1_1/_#_", None, ()),
    ("_1_/#_#/1_1/_#_", None, ()),
    ("F1##/_1##/####", 2, ()),
    ("**_/**_/___", None, ["snake"]),
    ("F1_1##/_1_1#F", 2, ()),
    ("*_*/___/###", None, ["connected"]),
    ("###/###/###", 4, ["balance"]),
    ("#1#/###/###", 3, ["balance"]),
    ("#*_/#**/_#_", None, ["pairs"]),
    ("# 1 #/# # #", None, ["sight-difference"]),
    ("2 #/# #/# #", None, ["sight-difference"]),
    ("#_#/_#_/#__", None, ["threes-in-line"]),
    ("#2#/~_~", None, ["eyesight"]),
    ("_**/_2*/_#_", None, ["wall"]),
    ("_*_/#3_/_*#", None, ["wall"]),
    ("*__/#2_/___", None, ["partition"]),
    ("0_#_1_/__#__*/1##*5*/###5**/##2#*4/###3*_", 12, ["threes-in-line"]),
]


def trace_of(position):
    return json.loads(advise(position, guess=False).model_dump_json())


def traces():
    for rows, total, rules in HAND_PICKED:
        yield trace_of(board(rows, total, rules))
    yield trace_of(replace(board("F1#/_1#"), trust_flags=True))
    yield trace_of(board("_2_/*##/___", rules=rules_from("clue: {value: 'nearest(1) + 2'}")))
    yield trace_of(board("#_##/####/####/####", rules=rules_from("rules: [{groups: {fleet: [4, 4]}}]")))
    with mock.patch.object(sums.Orders, "easiest", return_value=None):
        yield trace_of(board("####/#31_/#1__/#___"))
        yield trace_of(board("_###/_11_", rules=rules_from("without: [intersection]")))
        yield trace_of(board("####/#41_/#1__/#___"))
    with mock.patch.object(limits, "ARGUMENT_CASES", 0):
        yield trace_of(board("####/#41_/#1__/#___"))
    searched = trace_of(board("####/_12_"))
    (step,) = searched["steps"]
    subjects = [need["subject"] for needs in step["argument"][0]["given"] for need in needs]
    step |= {"argument": [{"kind": "searched", "subjects": subjects, "so": step["argument"][0]["so"]}], "edition": ""}
    yield searched
    for case in cases("classic")[:12] + cases("variants")[::5]:
        yield trace_of(cogsweeper.read_position(case["board"], rules=case.get("rules", ())))
    for rules in (["2B"], ["2L"], ["2E"], ["2I"]):
        case = next(case for case in cases("third-set") if case["rules"] == rules)
        yield trace_of(cogsweeper.read_position(case["board"], rules=rules))
    for seed, name in enumerate(FIRST_TWO_SETS * 3):
        yield trace_of(random_position(random.Random(seed), load_rules([name]), 4, 4, 10))


def claims_in(value, path=()):
    if isinstance(value, dict):
        if value.get("kind") in KINDS and "argument" in path:
            yield path, value
        for key, part in value.items():
            yield from claims_in(part, (*path, key))
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from claims_in(part, (*path, index))


@pytest.fixture(scope="module")
def samples():
    """For each field of each kind, a few true traces, each with the path to a claim of that kind."""
    found = defaultdict(list)
    with warnings.catch_warnings(action="ignore"):
        for trace in traces():
            for holder in trace["steps"] + trace["findings"]:
                holder["edition"] = ""
            for path, claim in claims_in(trace):
                for field in KINDS[claim["kind"]].model_fields:
                    kept = found[claim["kind"], field]
                    is_new = all(trace is not other for other, _ in kept)
                    if len(kept) < SAMPLES and is_new and falsified(claim, field, trace) is not None:
                        kept.append((trace, path))
    return found


def squares_showing(trace, symbols):
    rows = [row.split() if " " in row else row for row in trace["position"]["rows"]]
    places = [(x, y) for y, row in enumerate(rows) for x, token in enumerate(row) if token[0] in symbols]
    return [f"{chr(ord('A') + x)}{y + 1}" for x, y in places if x < 26]


def falsified(claim, field, trace):
    """A value for the field that makes the claim false, or None if this claim has no use for the field."""
    value, kind = claim[field], claim["kind"]
    uncovered = [square for square in squares_showing(trace, "_0123456789") if square not in json.dumps(claim)]
    if kind == "settled":
        # The squares of the other half, or none at all.
        other_half = {"safe": "mines", "mines": "safe", "chosen": "excluded", "excluded": "chosen"}
        return claim[other_half[field]] if value else None
    if field in ("are_marked", "are_whole", "with_total"):
        is_unused = field == "with_total" and trace["position"]["mines"] is not None
        return (
            True if not value and not is_unused and (field != "are_whole" or "place" not in claim["subject"]) else None
        )
    if value is None or value == []:
        return None
    if isinstance(value, dict) and value["kind"] == "settled":
        opposite = Settled.model_validate(value).opposite()
        return opposite.model_dump(mode="json") if opposite.squares else None
    if field == "lengths":
        return [[77], *value[1:]]
    if field == "safe" and kind == "unmet":
        return ["Z77"]
    if field == "true_values":
        return [77]
    if field in ("subject", "walls"):
        return value | ({"mines": value["mines"] + 1} if "mines" in value else {"shows": "77", "index": 77})
    if field in ("failure", "need"):
        return value | {"subject": falsified(value, "subject", trace)}
    if isinstance(value, dict):
        inner = {"bound": "counts", "weighing": "allowed", "balance": "least", "even_count": "total"}[value["kind"]]
        return value | {inner: falsified(value, inner, trace)}
    if field in ("counts", "allowed", "sizes"):
        return [value[-1] + 1]
    if field == "nearest":
        return value + (9 if value > claim["wanted"] else -9)
    if isinstance(value, int):
        return value + (77 if field in ("index", "piece", "item") else 1)
    if field in ("views", "room", "mines") and isinstance(value[0], list):
        (square, figure), *others = value
        return [[square, [77] if field == "views" else figure + 1], *others]
    if field == "given" and kind == "wrong_runs":
        return [value[0], value[1] + 1]
    if field == "given" or (isinstance(value, list) and isinstance(value[0], dict)):
        return value[:-1] if field not in ("sets", "exact") else [value[0] | {"counts": [77]}]
    others = {
        "measure": "count" if value != "count" else "mines",
        "reason": "stranded" if value == "bridge" else "bridge",
    }
    if field in others:
        return others[field]
    if field in ("shows", "variant", "deduction"):
        return "77"
    if field == "values":
        return ["77"]
    if field == "lines":
        return ["row 77"]
    if field == "safe":
        return claim["squares"][:1] if "squares" in claim else claim["mines"]
    if field in ("start", "goal", "ends", "place", "square"):
        # An uncovered square would do as the end of a safe path, or as another clue, so one off the board is taken.
        return ["Z77"] if field == "ends" else "Z77"
    if not uncovered:
        return None
    return uncovered[-1] if isinstance(value, str) else [uncovered[-1], *value[1:]]


@pytest.mark.parametrize(("kind", "field"), FIELDS)
def test_a_false_value_is_rejected(samples, kind, field):
    assert samples[kind, field], "no trace has such a claim"
    for trace, path in samples[kind, field]:
        forged = claim = copy.deepcopy(trace)
        for key in path:
            claim = claim[key]
        claim[field] = falsified(claim, field, trace)
        assert not cogsweeper.verify(json.dumps(forged)).valid, claim


def test_the_true_traces_are_accepted(samples):
    for trace in {id(trace): trace for kept in samples.values() for trace, _ in kept}.values():
        assert cogsweeper.verify(json.dumps(trace)).problems == []


ODD_VALUES = [
    None,
    -1,
    0,
    10**30,
    "",
    "Z99",
    "A1",
    "row",
    "row 1",
    [],
    ["A1"],
    ["row 1"],
    [[]],
    [0],
    [["A1", 0]],
    {},
    True,
]


def test_no_damaged_claim_crashes_the_checker(samples):
    rng = random.Random(0)
    for (_, field), kept in samples.items():
        for value in rng.sample(ODD_VALUES, 3):
            trace, path = kept[0]
            forged = claim = copy.deepcopy(trace)
            for key in path:
                claim = claim[key]
            claim[field] = value
            with suppress(cogsweeper.InputError):
                assert cogsweeper.verify(json.dumps(forged)).format == 1
