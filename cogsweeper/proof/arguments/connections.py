"""What a rule of connection settles, and how it fails."""

from cogsweeper.facts.connect import Connect, Reason
from cogsweeper.facts.fact import Known
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.claims.failures import CutOff, Ring, Unmet
from cogsweeper.trace.claims.one_fact import Joins


def joining_claims(rule: Connect, view: View, settled: Known) -> list[Claim]:
    """One claim for each reason by which a rule of connection settles any of these squares.

    Reasons that differ only in their squares share one claim.
    """
    remaining = dict(settled)
    by_reason: dict[Reason, dict[int, bool]] = {}
    for reason in rule.reasons(view.known):
        if squares := {square: remaining.pop(square) for square in reason.squares if square in remaining}:
            by_reason.setdefault(reason._replace(squares=()), {}).update(squares)
    return [_joins(rule, reason, view, squares) for reason, squares in by_reason.items()]


def broken_connection(rule: Connect, view: View) -> list[Claim]:
    """The claims that show that a rule of connection cannot hold. The last of them is the contradiction."""
    subject = view.the_rule(rule)
    reasons = rule.reasons(view.known)
    name = view.position.geometry.name
    for reason in reasons:
        if reason.kind == "ring":
            return [Ring(subject=subject, squares=view.names(reason.ends))]
        if reason.kind == "apart":
            goal = name(reason.ends[0]) if rule.edge is None else None
            return [CutOff(subject=subject, start=name(reason.ends[-1]), goal=goal)]
    closing = {reason.squares for reason in reasons if reason.kind == "closes_ring"}
    for reason in reasons:
        if reason.kind == "bridge" and reason.squares in closing:
            bridge = dict.fromkeys(reason.squares, rule.member)
            return [_joins(rule, reason, view, bridge), *broken_connection(rule, view.knowing(bridge))]
    return [Unmet(subject=subject)]


def _joins(rule: Connect, reason: Reason, view: View, settled: Known) -> Joins:
    """The claim that a rule of connection settles these squares for this reason."""
    assert reason.kind in ("bridge", "stranded", "closes_ring")
    ends = tuple(map(view.position.geometry.name, reason.ends))
    return Joins(subject=view.the_rule(rule), reason=reason.kind, ends=ends, so=view.settled(settled))
