"""Checking what a claim says that one clue or rule settles by itself."""

from cogsweeper.trace.claims.claim import Settled
from cogsweeper.trace.claims.one_fact import Forces, Otherwise, Surrounds, Ways, Weighs
from cogsweeper.trace.claims.subjects import TheClue
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_weighing
from cogsweeper.verifier.rejection import require
from cogsweeper.verifier.scope import Scope
from cogsweeper.verifier.subjects import Constraint


@check_claim.register
def _otherwise(claim: Otherwise, scope: Scope) -> None:
    """Check that the claim's failure comes about if any one of the squares that it settles is the other way."""
    require(not (claim.so.safe and claim.so.mines), "it settles squares both ways")
    scope.states_in(claim.so)  # This rejects a conclusion that is empty or malformed.
    for square in claim.so.safe:
        check_claim(claim.failure, scope.knowing(Settled(mines=(square,))))
    for square in claim.so.mines:
        check_claim(claim.failure, scope.knowing(Settled(safe=(square,))))


@check_claim.register
def _weighs(claim: Weighs, scope: Scope) -> None:
    """Check that a weighted sum is as the claim says, and that it alone settles the claim's squares."""
    check_weighing(claim.subject, claim.weighing, scope)
    _require_forced(scope.applying(claim.subject), claim.so, scope)


@check_claim.register
def _forces(claim: Forces, scope: Scope) -> None:
    """Check that one clue or rule alone settles the claim's squares."""
    scope.known_as(claim.mines, True)
    _require_forced(scope.applying(claim.subject), claim.so, scope)


@check_claim.register
def _ways(claim: Ways, scope: Scope) -> None:
    """Check that the claim lists every way to meet its subject, and that all of them agree on its conclusion."""
    constraint = scope.applying(claim.subject)
    settled = scope.states_in(claim.so)
    ways = [scope.states_in(way) for way in claim.ways]
    require(ways and all(settled.items() <= way.items() for way in ways), "its ways do not agree on that")
    require(not scope.allows(constraint, *map(scope.board.formula.not_all, ways)), "there is another way")
    if claim.are_whole:
        require(isinstance(claim.subject, TheClue), "only a clue has whole ways")
        assert isinstance(claim.subject, TheClue)
        looks_at = scope.board.position.clue(claim.subject.place).looks_at
        undecided = {square for square in looks_at if scope.state(square) is None}
        require(all(undecided <= way.keys() for way in ways), "a way leaves a square open")


@check_claim.register
def _surrounds(claim: Surrounds, scope: Scope) -> None:
    """Check that a rule about each mine's surroundings, taken over the whole board, settles a group's squares.

    The mines that the claim calls the group must be known, and lie round the mine that it is about.
    """
    constraint = scope.applying(claim.subject)
    constraints = scope.board.constraints
    spec = constraints.spec_of(claim.subject)
    require(spec.words and constraint.trigger, "that rule has no words for a mine's surroundings")
    assert constraint.trigger is not None
    group = scope.squares(claim.group)
    centre = constraint.trigger[0]
    require(centre in group and group - {centre} <= constraint.weights.keys(), "that is not the mine's group")
    scope.known_as(scope.board.geometry.names(group - {centre}), True)
    _require_forced(Constraint(lambda formula: formula.rule(spec)), claim.so, scope)


def _require_forced(constraint: Constraint, so: Settled, scope: Scope) -> None:
    """Raises RejectedError if the constraint can be met with any square of `so` the other way."""
    is_otherwise = scope.board.formula.not_all(scope.states_in(so))
    require(
        not scope.allows(constraint, is_otherwise), "its subject can be met with one of those squares the other way"
    )
