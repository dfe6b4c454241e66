"""Words for the rules that join mines, or safe squares, into groups."""

from cogsweeper.facts.connect import Connect, Reason
from cogsweeper.facts.crossing import NoCrossing
from cogsweeper.facts.fact import Known
from cogsweeper.proof.wording.lines import Statement, claims_of
from cogsweeper.proof.wording.phrases import BRIEF, Phrases


def joining_lines(phrases: Phrases, fact: Connect, known: Known, settled: Known) -> list[Statement]:
    alike: dict[Reason, dict[int, bool]] = {}
    unsaid = dict(settled)
    for reason in fact.reasons(known):
        if squares := {square: unsaid.pop(square) for square in reason.squares if square in unsaid}:
            alike.setdefault(reason._replace(squares=()), {}).update(squares)
    return [
        Statement(_joining(phrases, fact, reason._replace(squares=tuple(squares))), [fact], claims_of(squares))
        for reason, squares in alike.items()
    ]


def failed_connection(phrases: Phrases, fact: Connect, known: Known) -> str:
    reasons = fact.reasons(known)
    for reason in reasons:
        if not reason.squares:
            ends = _ends(phrases, fact, reason)
            return phrases.say(f"fails.{reason.kind}", squares=phrases.names(reason.ends), **ends)
    bridges = {reason.squares: reason for reason in reasons if reason.kind == "bridge"}
    for reason in reasons:
        if reason.kind == "closes_ring" and reason.squares in bridges:
            ends = _ends(phrases, fact, bridges[reason.squares])
            return phrases.say("fails.bridge_closes_ring", squares=phrases.names(reason.squares), **ends)
    return phrases.say("fails.other", subject=phrases.subject(fact))


def crossing_line(phrases: Phrases, fact: NoCrossing, known: Known, settled: Known) -> Statement:
    ((square, mine),) = settled.items()
    crossing = failed_crossing(phrases, fact, {**known, square: not mine})
    key = "connect.crossing_if_safe" if mine else "connect.crossing_if_mine"
    text = phrases.say(key, square=phrases.name(square), crossing=crossing, conclusion=phrases.they_are(1, mine))
    return Statement(text, [fact], claims_of(settled))


def failed_crossing(phrases: Phrases, fact: NoCrossing, known: Known) -> str:
    assert fact.origin.with_rule is not None
    walls = fact.origin.with_rule.spec.connect
    assert walls is not None
    return phrases.say(
        "fails.crossing_of_mines" if walls.what == "mines" else "fails.crossing_of_safe",
        mines=phrases.names(square for square in fact.scope if known[square]),
        safe=phrases.names(square for square in fact.scope if not known[square]),
        joined=phrases.say("connect.both_reach_edge" if walls.to else "connect.joined_elsewhere"),
    )


def _ends(phrases: Phrases, fact: Connect, reason: Reason) -> dict[str, str]:
    key, edge = "connect.mine" if fact.member else "connect.safe", phrases.say("connect.edge")
    ends = [phrases.say(key, square=phrases.name(square)) for square in reason.ends]
    return {"start": ends[-1] if ends else "", "goal": edge if fact.edge is not None or not ends else ends[0]}


def _joining(phrases: Phrases, fact: Connect, reason: Reason) -> str:
    mine, key = fact.member == (reason.kind == "bridge"), f"connect.{reason.kind}"
    ends = _ends(phrases, fact, reason)
    if reason.kind == "bridge" and phrases.brevity >= BRIEF:
        key = "connect.bridge_of_mines" if fact.member else "connect.safe_bridge"
        ends["start"] = phrases.name(reason.ends[-1])
        if fact.edge is None:
            ends["goal"] = phrases.name(reason.ends[0])
    return phrases.say(
        key,
        squares=phrases.names(reason.squares),
        ends=phrases.names(reason.ends),
        others=phrases.say("connect.safe_squares" if fact.member else "connect.mines"),
        conclusion=phrases.they_are(len(reason.squares), mine),
        **ends,
    )
