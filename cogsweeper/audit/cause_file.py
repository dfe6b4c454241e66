"""An inferred cause as a rule file: the variant that a miscounting engine really plays, or how an engine acts."""

from collections.abc import Sequence
from functools import reduce

import yaml

from cogsweeper.audit.slips import (
    COUNTED_TOO,
    COUNTED_TWICE,
    NEIGHBOUR_OFFSETS,
    NEVER_COUNTED,
    SIDES,
    Condition,
    Offset,
    Slip,
    name_of,
    slips_in_words,
)
from cogsweeper.rulebook.engines import EngineBug, EngineSpec
from cogsweeper.rulebook.expressions import filled
from cogsweeper.rulebook.wording import Wording

_LONGEST_NAME = 60
_LINE_WIDTH = 110
_MEASURE_EXPRESSIONS = {
    "dx": "dx",
    "dy": "dy",
    "left": "x",
    "top": "y",
    "right": "width - 1 - x",
    "bottom": "height - 1 - y",
    "clue_left": "clue_x",
    "clue_top": "clue_y",
    "clue_right": "width - 1 - clue_x",
    "clue_bottom": "height - 1 - clue_y",
}
_LOOKS_ACROSS = {
    "top": "clue_y + dy < 0",
    "bottom": "clue_y + dy >= height",
    "left": "clue_x + dx < 0",
    "right": "clue_x + dx >= width",
}


def rule_file(slips: Sequence[Slip], words: Wording) -> str:
    """The YAML of a variant whose numbers count as they do in an engine with these slips."""
    content: dict[str, object] = {
        "name": name_of(slips)[:_LONGEST_NAME].rstrip("-"),
        "about": words.say("cause.about_file", slips=slips_in_words(slips, words)),
    }
    if any(slip.crosses for slip in slips):
        content["board"] = {"wrap": True}

    clue: dict[str, object] = {}
    weight = _weight_expression(slips)
    if weight:
        clue["weight"] = weight
    added = _added_offsets(slips)
    if added:
        clue["over"] = [list(offset) for offset in dict.fromkeys(NEIGHBOUR_OFFSETS + added)]
    if clue:
        content["clue"] = clue

    # The engine's floods may or may not share its slips.
    content["without"] = ["short_flood", "overreaching_flood"]
    return _as_yaml(content)


def engine_file(name: str, bugs: Sequence[EngineBug], words: Wording) -> str:
    """The YAML that describes an engine with these bugs."""
    engine = reduce(EngineSpec.followed_by, (bug.engine for bug in bugs))
    content: dict[str, object] = {
        "name": name[:_LONGEST_NAME].rstrip("-"),
        "about": words.say("cause.about_engine", bug=bugs_in_words(bugs, words)),
        "engine": engine.model_dump(mode="json", exclude_none=True),
    }
    return _as_yaml(content)


def bugs_in_words(bugs: Sequence[EngineBug], words: Wording) -> str:
    """A clause that says what an engine with all these bugs does wrong."""
    clauses = []
    for bug in bugs:
        clause = words.without_stop(words.translated(bug.spec.say))
        clauses.append(filled(clause, {"case": words.translated(bug.case)}))
    return words.say("slip.and").join(clauses)


def _as_yaml(content: dict[str, object]) -> str:
    return yaml.safe_dump(content, sort_keys=False, default_flow_style=None, width=_LINE_WIDTH, allow_unicode=True)


def _added_offsets(slips: Sequence[Slip]) -> list[Offset]:
    """The offsets beyond its neighbours at which a number counts mines, under these slips."""
    conditions = [dict(condition) for slip in slips if slip.weight == COUNTED_TOO for condition in slip.conditions]
    return [(condition["dx"], condition["dy"]) for condition in conditions]


def _weight_expression(slips: Sequence[Slip]) -> str | None:
    """A rule file's expression for what a mine adds to a number under these slips. None if each mine adds 1."""
    tests: dict[int, list[str]] = {NEVER_COUNTED: [], COUNTED_TWICE: []}
    for slip in slips:
        if slip.weight in tests:
            tests[slip.weight] += map(_condition_expression, slip.conditions)
    crossed = {side for slip in slips for side in slip.crosses}
    if crossed:
        # A board can only wrap at all its sides, so mines across the other sides are given no weight.
        tests[NEVER_COUNTED] += [_LOOKS_ACROSS[side] for side in SIDES if side not in crossed]
    branches = [f"{weight} if {' or '.join(cases)}" for weight, cases in tests.items() if cases]
    return " else ".join([*branches, "1"]) if branches else None


def _condition_expression(condition: Condition) -> str:
    """A slip's condition as a rule file writes it, such as `x == 0 and y == 0`."""
    return " and ".join(f"{_MEASURE_EXPRESSIONS[measure]} == {value}" for measure, value in condition)
