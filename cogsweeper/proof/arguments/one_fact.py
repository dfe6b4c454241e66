"""Proof from one clue, or one rule, by itself."""

from dataclasses import dataclass

from cogsweeper.board.geometry import Grid
from cogsweeper.facts.cases import Cases
from cogsweeper.facts.compile import as_settled
from cogsweeper.facts.connect import Connect
from cogsweeper.facts.count import Count
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.proof.arguments.argument import Argument
from cogsweeper.proof.arguments.connections import broken_connection, joining_claims
from cogsweeper.proof.arguments.failures import failure_if, failure_of, mines_to_name, weighing_of
from cogsweeper.proof.arguments.quotas import Quota
from cogsweeper.proof.arguments.unknowns import clash, entailment
from cogsweeper.proof.knowledge import Inference, Knowledge
from cogsweeper.proof.view import View
from cogsweeper.trace.claims.arguments import Likewise
from cogsweeper.trace.claims.claim import Claim
from cogsweeper.trace.claims.counts import Settles
from cogsweeper.trace.claims.failures import Failure, WrongRuns, by_weight
from cogsweeper.trace.claims.one_fact import Forces, Otherwise, Surrounds, Ways, Weighs

_LISTED_WAYS = 3
_SQUARES_IN_A_WAY = 4
"""A way that does not fill all the open squares is listed only if it names no more than this."""
_LISTED_WEIGHTS = 3
_SEPARATE_FAILURES = 2
"""If the squares have more different failures than this, the ways to meet the fact are shorter to tell."""


@dataclass(frozen=True)
class OneFact(Argument):
    """The argument that one clue, or one placement of a rule, settles some squares by itself."""

    fact: Fact

    @property
    def kind(self) -> str:
        if self.fact.origin.rule:
            return "rule"
        return "total" if self.fact.origin.clue is None else "clue"

    @property
    def facts(self) -> list[Fact]:
        return [self.fact]

    def claims(self, view: View, settled: Known) -> list[Claim]:
        return settling_claims(self.fact, view, settled)


@dataclass(frozen=True)
class Surroundings(Argument):
    """The argument that a rule settles the squares round a mine, or round its group, in the rule file's own words."""

    counts: tuple[Count, ...]

    @property
    def kind(self) -> str:
        return "rule"

    @property
    def facts(self) -> list[Fact]:
        return list(self.counts)

    def claims(self, view: View, settled: Known) -> list[Claim]:
        first = self.counts[0]
        assert first.trigger is not None
        centre, _ = first.trigger
        group = view.names([centre, *view.known_mines(first)])
        return [Surrounds(subject=view.the_rule(first), group=group, so=view.settled(settled))]


def from_one_fact(knowledge: Knowledge, fact: Fact) -> Inference | None:
    """The inference of what one fact settles by itself; None if it settles nothing on the board."""
    settled = fact.forced(knowledge.known) or {}
    if settled and isinstance(fact, Connect):
        # Such a rule may settle squares all over the board, and a step takes one reason.
        first_reason = fact.reasons(knowledge.known)[0]
        settled = {square: settled[square] for square in first_reason.squares}
    return knowledge.inference(OneFact(fact), settled)


def in_the_rules_words(knowledge: Knowledge, fact: Fact) -> Inference | None:
    """The inference of what a rule settles round one mine, worded by the rule's own `words`.

    None if the fact settles nothing, or if its rule has no words for what it settles.
    """
    rule = fact.origin.rule
    grid = knowledge.position.geometry
    known = knowledge.known
    if not (rule and rule.spec.words and isinstance(fact, Count) and fact.trigger and isinstance(grid, Grid)):
        return None
    settled = dict(fact.forced(known) or {}) if fact.applies(known) else {}
    partners = [square for square in fact.squares if known.get(square)]
    if any(settled.values()):
        return knowledge.inference(Surroundings((fact,)), settled) if rule.spec.words.mines else None
    if not (settled and partners and rule.spec.words.safe):
        return None
    # A finished group is cleared in one step, rather than once for each of its mines.
    counts = [fact]
    for other in knowledge.overlapping(near for partner in partners for near in grid.around(partner, "king")):
        if isinstance(other, Count) and other.origin.rule is rule and other.origin.centre in partners:
            forced = other.forced(known)
            if forced and not any(forced.values()):
                counts.append(other)
                settled |= forced
    return knowledge.inference(Surroundings(tuple(counts)), settled)


def failing_claims(fact: Fact, view: View) -> list[Claim]:
    """The claims that show a fact to fail, of which the last is the contradiction."""
    if fact.has_options:
        plainer = as_settled(fact, view.position, view.known)
        if plainer is fact or plainer.forced(view.known) is not None:
            return [clash(fact, view)]
        fact = plainer
    return broken_connection(fact, view) if isinstance(fact, Connect) else [failure_of(fact, view)]


def settling_claims(fact: Fact, view: View, settled: Known) -> list[Claim]:
    """The claims that show a fact to settle these squares, which it must do."""
    if fact.has_options:
        plainer = as_settled(fact, view.position, view.known)
        if plainer is fact or not settled.items() <= (plainer.forced(view.known) or {}).items():
            return [entailment(fact, view, settled)]
        fact = plainer
    if isinstance(fact, Connect):
        return joining_claims(fact, view, settled)
    centre = fact.origin.centre
    if centre is not None and centre in settled and not _applies_anyway(fact):
        return _square_by_square(fact, view, settled)
    if isinstance(fact, Count) and fact.weights:
        return _weighted(fact, view, settled)
    if isinstance(fact, Count):
        need = view.need(Quota.of(view.position, fact, view.known))
        return [Settles(need=need, so=view.settled(settled))]
    failures = {failure_if(fact, view, square, not mine) for square, mine in settled.items()}
    if all(map(_is_plain, failures)) and len(failures) <= _SEPARATE_FAILURES:
        return _square_by_square(fact, view, settled)
    if isinstance(fact, Cases) and (ways := _ways(fact, view, settled)):
        return [ways]
    if failures == {None}:
        return [Forces(subject=view.subject(fact), mines=mines_to_name(fact, view), so=view.settled(settled))]
    return _square_by_square(fact, view, settled)


def _is_plain(failure: Failure | None) -> bool:
    """Whether there is a failure that a player can see at a glance. One that takes two measures of runs is not."""
    if isinstance(failure, WrongRuns):
        return not failure.given or bool(failure.mines)
    return failure is not None


def _applies_anyway(fact: Fact) -> bool:
    """Whether a rule's fact holds whatever its centre is, and not only for a mine or for a safe square there."""
    return fact.origin.rule is not None and fact.origin.rule.spec.centre == "square"


def _square_by_square(fact: Fact, view: View, settled: Known) -> list[Claim]:
    """Claims that settle these squares by saying what would go wrong if each were the other way.

    Squares with the same failure share a claim. Those with a precise failure go first, since settling them may give the
    rest one.
    """
    claims: list[Claim] = []
    remaining = dict(settled)
    while remaining:
        failures = {}
        for square, is_mine in remaining.items():
            if precise := failure_if(fact, view, square, not is_mine):
                failures[square] = precise
        if not failures and claims:
            return [*claims, Forces(subject=view.subject(fact), so=view.settled(remaining))]
        groups: dict[tuple[bool, Failure], dict[int, bool]] = {}
        for square in failures or remaining:
            failure = failures.get(square) or failure_of(fact, view.knowing({square: not remaining[square]}))
            groups.setdefault((remaining[square], failure), {})[square] = remaining[square]
        (_, failure), squares = max(groups.items(), key=lambda group: len(group[1]))
        claims.append(Otherwise(failure=failure, so=view.settled(squares)))
        view = view.knowing(squares)
        remaining = {square: mine for square, mine in remaining.items() if square not in squares}
    return claims


def _weighted(count: Count, view: View, settled: Known) -> list[Claim]:
    """Claims that settle these squares from a count whose mines have weights.

    They list the ways to make up the sum if those are few, and else say what goes wrong for one square of each weight.
    """
    weighing = weighing_of(count, view)
    groups = by_weight(weighing.room)
    if weighing.cancels:
        is_direct = len(count.forced(view.known) or {}) == len(weighing.room)
    else:
        is_direct = len(groups) <= _LISTED_WEIGHTS and len(weighing.ways()) <= _LISTED_WAYS
    if is_direct:
        return [Weighs(subject=view.subject(count), weighing=weighing, so=view.settled(settled))]
    claims: list[Claim] = []
    for names in groups.values():
        alike = [square for square in map(view.position.geometry.index_of, names) if square in settled]
        if alike:
            first, *others = alike
            claims += _square_by_square(count, view, {first: settled[first]})
            if others:
                so = view.settled(dict.fromkeys(others, settled[first]))
                claims.append(Likewise(subjects=(view.subject(count),), so=so))
    return claims


def _ways(fact: Cases, view: View, settled: Known) -> Ways | None:
    """The claim that lists all the ways to meet a fact.

    None unless the ways are few and short, or are the places for a piece.
    """
    ways = [
        dict.fromkeys(fact.members(mines), True) | dict.fromkeys(fact.members(safe), False)
        for mines, safe in dict.fromkeys(fact.live_cases(view.known))
    ]
    clue = view.clue_of(fact)
    undecided = {square for square in clue.looks_at if len(view.states(square)) > 1} if clue else set()
    are_whole = clue is not None and all(way.keys() >= undecided for way in ways)
    # Ways that are told apart by one square going both ways come of how the fact is stored, and explain nothing.
    states = {state for way in ways for state in way.items()}
    are_alternatives = not any((square, not is_mine) in states for square, is_mine in states)
    are_short = are_whole or (are_alternatives and all(0 < len(way) <= _SQUARES_IN_A_WAY for way in ways))
    is_a_piece = fact.origin.rule is not None and fact.origin.rule.spec.tile is not None
    if not is_a_piece and not (are_short and 1 < len(ways) <= _LISTED_WAYS):
        return None
    listed = tuple(map(view.settled, ways))
    return Ways(subject=view.subject(fact), ways=listed, are_whole=are_whole, so=view.settled(settled))
