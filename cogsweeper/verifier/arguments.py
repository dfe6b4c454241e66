"""Checking an argument, claim by claim."""

from collections.abc import Collection, Sequence

from cogsweeper.trace.claims.arguments import Deduced, Likewise, NoneFits, Refuted, Searched, Trusted
from cogsweeper.trace.claims.claim import Claim, Conclusion, Contradiction
from cogsweeper.trace.claims.subjects import Subject, TheClue, TheRule, TheTotal
from cogsweeper.verifier import failures, one_fact, paths, sums, unknowns  # noqa: F401 (they register their checks)
from cogsweeper.verifier.dispatch import check_claim
from cogsweeper.verifier.needs import check_need, check_total
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope


def check_argument(claims: Sequence[Claim], scope: Scope, ends_in_contradiction: bool) -> None:
    """Check some claims in order, each resting on those before. Raises RejectedError at the first that fails."""
    require(claims, "its argument is empty")
    for number, claim in enumerate(claims, 1):
        is_the_end = ends_in_contradiction and number == len(claims)
        try:
            is_in_place = isinstance(claim, Contradiction) == is_the_end
            require(is_in_place, "only a supposition ends in a contradiction, and must")
            check_claim(claim, scope)
        except RejectedError as fault:
            raise RejectedError(f"claim {number} ({claim.kind}): {fault}") from None
        if isinstance(claim, Conclusion):
            scope = scope.knowing(claim.so)
        else:
            scope = scope.with_bounds(claim.bounds())


def require_cited(claims: Sequence[Claim], clues: Collection[str], rules: Collection[str], uses_total: bool) -> None:
    """Raises RejectedError if these claims use a clue, a rule or the total that their step does not cite."""
    for subject in (subject for claim in claims for subject in claim.parts(Subject)):
        require(uses_total or not subject.uses_total, "its argument uses the total, which it does not cite")
        if isinstance(subject, TheClue):
            require(subject.place in clues, f"its argument uses the clue at {subject.place}, which it does not cite")
        elif isinstance(subject, TheRule):
            require(subject.variant in rules, f"its argument uses the rule '{subject.variant}', which it does not cite")


@check_claim.register
def _deduced(claim: Deduced, scope: Scope) -> None:
    """Check that a deduction's sets are true, and that they alone settle its squares. Its own rule is not needed."""
    needs = [need for members in claim.given for need in members]
    require(needs and all(claim.given), "it is given no sets")
    for need in needs:
        check_need(need, scope)
        require(len(need.counts) == 1 and not need.is_implied, "a deduction takes only exact counts")
    subjects = [need.subject for need in needs]
    require(not scope.all_allow(subjects, unless=scope.states_in(claim.so)), "its sets do not settle that")


@check_claim.register
def _refuted(claim: Refuted, scope: Scope) -> None:
    """Check that supposing the opposite of a claim's conclusion leads to a contradiction."""
    require(len(scope.states_in(claim.so)) == 1, "a supposition is about one square")
    check_argument(claim.then, scope.knowing(claim.so.opposite()), ends_in_contradiction=True)


@check_claim.register
def _follows_from_subjects(claim: Likewise | Searched, scope: Scope) -> None:
    """Check that the clues, rules or total that a claim names leave its squares no other way to be."""
    _check_totals(claim.subjects, scope)
    require(not scope.all_allow(claim.subjects, unless=scope.states_in(claim.so)), "its subjects do not settle that")


@check_claim.register
def _none_fits(claim: NoneFits, scope: Scope) -> None:
    """Check that the clues, rules or total that a claim names cannot all be met."""
    _check_totals(claim.subjects, scope)
    require(not scope.all_allow(claim.subjects), "its subjects can all be met")


@check_claim.register
def _trusted(claim: Trusted, scope: Scope) -> None:
    """Check that the squares which a claim takes on trust are flags, on a board whose flags are trusted."""
    require(scope.states_in(claim.so).items() <= scope.board.given.items(), "those are no trusted flags")


def _check_totals(subjects: Sequence[Subject], scope: Scope) -> None:
    """Check the figures of each of these subjects that is the total."""
    for subject in subjects:
        if isinstance(subject, TheTotal):
            check_total(subject, scope)
