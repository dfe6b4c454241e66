"""Checking what a claim says that one clue, one rule or the total makes of a variant's unknowns."""

import operator
from dataclasses import replace

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.terms import apply
from cogsweeper.trace.claims.subjects import TheClue, TheTotal
from cogsweeper.trace.claims.unknowns import Clashes, Entails
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_total
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope


@check_claim.register
def _entails(claim: Entails, scope: Scope) -> None:
    """Check that the subject, with just what the claim takes as given, settles the claim's squares and options."""
    narrow = _with_just_what_is_given(claim, scope)
    is_otherwise_possible = narrow.all_allow([claim.subject], unless=scope.states_in(claim.so))
    require(not is_otherwise_possible, "its subject can be met with one of those the other way")


@check_claim.register
def _clashes(claim: Clashes, scope: Scope) -> None:
    """Check that the subject cannot be met with just what the claim takes as given."""
    require(not _with_just_what_is_given(claim, scope).all_allow([claim.subject]), "its subject can be met")


def _with_just_what_is_given(claim: Entails | Clashes, scope: Scope) -> Scope:
    """The scope in which only what the claim names is known, once that has been checked to be known."""
    if isinstance(claim.subject, TheTotal):
        check_total(claim.subject, scope)
        require(not (claim.given.squares or claim.true_values), "the total counts all that is known, and names nothing")
        return scope
    given = scope.states_in(claim.given) if claim.given.squares else {}
    for square, state in given.items():
        require(scope.state(square) is state, f"{scope.board.geometry.name(square)} is not known to be so")
    if claim.true_values:
        _check_true_values(claim, scope)
        given |= {square: state for square, state in scope.known.items() if not is_option(square)}
    return replace(scope, known=given)


def _check_true_values(claim: Entails | Clashes, scope: Scope) -> None:
    """Check that a clue's true value, as against what it shows, can only be one that the claim lists."""
    if not isinstance(claim.subject, TheClue):
        raise RejectedError("only a clue has a true value")
    clue = scope.board.position.clue(claim.subject.place)
    values, _ = clue.reader.claims.terms(clue.place)
    require(len(values) == 1 and clue.kind.fits, "that clue has no one true value apart from what it shows")
    formula = scope.board.formula
    known = [formula.literal(square, state) for square, state in scope.known.items()]
    is_unlisted = apply(operator.not_, apply(operator.contains, claim.true_values, values[0]))
    require(not formula.is_possible([formula.term(is_unlisted), *known]), "its true value can be another")
