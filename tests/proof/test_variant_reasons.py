"""Under a variant, a step shows its working where a reader would otherwise have to take it on trust."""

from dataclasses import replace

import pytest
from support import board, rules_from

import cogsweeper
from cogsweeper.proof.prover import prove


def first_step(rows, variant):
    return prove(replace(board(rows, 12, [variant]), trust_flags=True), lists_flags=False).steps[0]


@pytest.mark.parametrize(
    ("rows", "variant", "working"),
    [
        (
            "0_#_1_/__#__F/1##F5F/###5FF/##2#F4/###3F_",
            "threes-in-line",
            "only with mines at B4 and B5, or with mines at A6 and C6.",
        ),
        ("#1#_0_/#1#22_/#3#F_F/####3F/23#3F2/F2###1", "partition", "as it has a mine at D3 and only C3 left."),
        (
            "0_1F3F/_1__F_/1F_3_#/##F_F#/00##3#/##00##",
            "negation",
            "four mines (E4, D5, F5 and E6) against one mine (F4)",
        ),
        ("##2#3#/#2#2##/#2_#_#/##3F#1/##_331/###F##", "ships", "B1 and D1 are safe, since they touch C2 at a corner"),
    ],
)
def test_the_working_is_shown(rows, variant, working):
    assert working in first_step(rows, variant).text


def test_a_parity_that_needs_a_tally_gives_way_to_a_supposition():
    assert first_step("#0F0F_/##2##2/#011_#/F__1_2/01#_#F/FF#2#2", "modulo").kind == "suppose"


def test_a_clue_that_passes_over_some_neighbours_is_not_said_to_touch_only_the_others():
    position = board("2#/##", rules=rules_from("clue: {over: sides}"))
    assert "The 2 at A1 counts only two covered squares" in cogsweeper.explain(position).steps[0].text
