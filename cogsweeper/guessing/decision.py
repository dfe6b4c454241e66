"""What put a guess above its rival, worked out from the very figures that chose it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse, islice
from typing import NamedTuple

from cogsweeper.guessing.guesser import ONE_MOVE, SAME, Candidate, Guesser, Pick, Round
from cogsweeper.guessing.policy import LineEnd, Measures, Policy, is_built_in
from cogsweeper.guessing.twins import twins_of

NOTICEABLE = 0.0005  # A difference in risk below this would not show in a rounded percentage.
_HAIR = 0.002  # With the built-in metrics, a lead this small is about one game in a thousand.

LineEnds = Callable[[int, float], Sequence[LineEnd]]
"""The positions that a square leads to, when its lines are followed while they have this chance."""


@dataclass(frozen=True)
class Decision:
    decided_by: str
    """A method, a metric, or `dead-square`, `shortlist`, `tie` or `only-choice`."""
    rival: int | None = None
    margins: dict[str, float] | None = None
    """If metrics decided, each one's part of the lead in score."""
    ours: Measures = field(default_factory=dict)
    theirs: Measures = field(default_factory=dict)
    """If metrics decided, the measures of the guess and of the rival."""
    is_runner_up: bool = True
    """False for a rival that a player asked about."""
    equal: int | None = None
    """A square that scored the same, or within a hair of it."""
    twins: frozenset[int] = frozenset()
    """The squares that are safe just when the guess is. None of them is the rival, unless a player asked about it."""
    rival_wins: int | None = None
    """After a search, the layouts that the rival wins; None if it is only known to win no more."""
    passed_over: int | None = None
    """A square that is safer than both, and was never in the running."""


class _Pairing(NamedTuple):
    """The guess and another square, scored on the same terms."""

    ours: Candidate
    theirs: Candidate
    line_chance: float

    @property
    def lead(self) -> float:
        return self.ours.score - self.theirs.score

    @property
    def is_level(self) -> bool:
        return self.lead < SAME

    @property
    def extra_risk(self) -> float:
        """How much riskier the other square is."""
        return self.theirs.measures["risk"] - self.ours.measures["risk"]


def by_metrics(policy: Policy, rounds: list[Round], line_ends: LineEnds, twins: Collection[int] = ()) -> Decision:
    """Why the best square of the last round won.

    The rival is the safest square scored, if that is at least as safe, and else the next best. The square's `twins`
    and its equals are the same choice over again, so they are no rivals.
    """
    best = rounds[-1].ranked[0]
    pairings = [pairing for square, pairing in _pairings(rounds, best.square).items() if square not in twins]
    beaten = [pairing for pairing in pairings if not pairing.is_level]
    if not beaten:
        return Decision("tie", pairings[0].theirs.square) if pairings else Decision("only-choice")
    if all(map(is_built_in, policy.metrics)):
        unlike = [pairing for pairing in beaten if pairing.lead >= _HAIR or abs(pairing.extra_risk) >= NOTICEABLE]
        beaten = unlike or beaten
    equal = next((pairing.theirs.square for pairing in pairings if pairing not in beaten), None)
    safest = min(beaten, key=lambda pairing: round(pairing.extra_risk, 9))
    is_next_best_as_safe = beaten[0].extra_risk - safest.extra_risk < NOTICEABLE
    is_obvious = safest.extra_risk < NOTICEABLE and not is_next_best_as_safe
    return replace(_by_margins(policy, safest if is_obvious else beaten[0], line_ends), equal=equal)


def decision_of(guesser: Guesser, pick: Pick) -> Decision:
    """Why the pick was made, against the rival that a player would think of. The field must be as it was."""
    twins = twins_of(guesser, pick.square)
    return replace(_against_the_obvious_rival(guesser, pick, twins), twins=twins)


def _against_the_obvious_rival(guesser: Guesser, pick: Pick, twins: frozenset[int]) -> Decision:
    safest = _safest(guesser, _unlike_squares(guesser, pick, twins))
    safer = safest if _is_safer(guesser, safest, pick) else None
    if pick.method == "unavoidable":
        _, members, _ = guesser.swaps.found[-1]
        partner = _safest(guesser, (square for square in members if square != pick.square))
        return Decision(pick.method, partner if safer is None else safer)
    if pick.method in ("endgame", "region"):
        searched = guesser.searched_squares()
        rival = _safest(guesser, (square for square in searched if square != pick.square and square not in twins))
        wins = None if rival is None else guesser.wins_after(rival, pick)
        return Decision(pick.method, rival, rival_wins=wins, passed_over=None if safer in searched else safer)
    decision = _by_play_out_or_score(guesser, pick, safest, twins)
    if safer is None or not _was_left_out_as_dead(guesser, pick, safer):
        return decision
    if not _is_safer(guesser, decision.rival, pick):
        return Decision("dead-square", safer)
    return decision if decision.rival == safer else replace(decision, passed_over=safer)


def decision_against(guesser: Guesser, pick: Pick, rival: int) -> Decision:
    """Why the pick was made instead of this undecided square. The field must be as it was."""
    twins = twins_of(guesser, pick.square)
    if rival in twins:
        decision = Decision("tie", rival, twins=twins)
    elif pick.method == "unavoidable":
        decision = Decision(pick.method, rival)
    elif pick.method in ("endgame", "region"):
        decision = Decision(pick.method, rival, rival_wins=guesser.wins_after(rival, pick))
    elif rival in pick.searched:
        decision = _by_play_out(guesser, pick, rival)
    elif pairing := _pairings(pick.rounds, pick.square).get(rival):
        decision = _by_pairing(guesser, pairing)
    elif _is_riskier(guesser, rival, pick) and (theirs := guesser.candidate(rival)):
        # Whether such a square is dead as well is beside the point, unless it would otherwise have won.
        decision = _by_pairing(guesser, _Pairing(_first_score(pick), theirs, ONE_MOVE))
        if decision.margins is None:
            decision = _against_unlisted(guesser, pick, rival)
    else:
        decision = _against_unlisted(guesser, pick, rival)
    return replace(decision, is_runner_up=False)


def _pairings(rounds: list[Round], square: int) -> dict[int, _Pairing]:
    """Each other square against this one, best first, in the last round that it reached, which is where it lost."""
    pairings: dict[int, _Pairing] = {}
    for ranked, line_chance in reversed(rounds):
        ours = next(each for each in ranked if each.square == square)
        for theirs in ranked:
            pairings.setdefault(theirs.square, _Pairing(ours, theirs, line_chance))
    del pairings[square]
    return pairings


def _by_margins(policy: Policy, pairing: _Pairing, line_ends: LineEnds) -> Decision:
    """The metric with the largest part of the lead decides."""

    def parts_of(candidate: Candidate) -> dict[str, float]:
        has_lines = "prospects" in candidate.measures
        return policy.parts(candidate.measures, line_ends(candidate.square, pairing.line_chance) if has_lines else ())

    ours, theirs = parts_of(pairing.ours), parts_of(pairing.theirs)
    # Adding zero turns a rounded -0.0 into 0.0.
    margins = {name: round(ours[name] - theirs[name], 12) + 0.0 for name in ours}
    largest = max(margins, key=margins.__getitem__)
    return Decision(largest, pairing.theirs.square, margins, pairing.ours.measures, pairing.theirs.measures)


def _by_pairing(guesser: Guesser, pairing: _Pairing) -> Decision:
    """A rival that scores higher can have lost only by never being weighed in full."""
    if pairing.theirs.score > pairing.ours.score + SAME:
        return Decision("shortlist", pairing.theirs.square)
    if pairing.is_level:
        return Decision("tie", pairing.theirs.square)
    return _by_margins(guesser.policy, pairing, guesser.line_ends)


def _by_play_out_or_score(guesser: Guesser, pick: Pick, safest: int | None, twins: frozenset[int]) -> Decision:
    if len(pick.searched) > 1:
        others = [square for square in pick.searched if square != pick.square and square not in twins]
        rival = _safest(guesser, others)
        if rival is None:
            return Decision(pick.method)
        return _by_play_out(guesser, pick, rival if _is_safer(guesser, rival, pick) else others[0])
    decision = by_metrics(guesser.policy, pick.rounds, guesser.line_ends, twins)
    if decision.decided_by != "only-choice" or safest is None:
        return decision
    return _against_unlisted(guesser, pick, safest) if guesser.policy.looks_ahead else Decision("tie", safest)


def _by_play_out(guesser: Guesser, pick: Pick, rival: int) -> Decision:
    """Of squares that win equally many layouts, the one that scores best was taken."""
    wins = guesser.wins_after(rival, pick)
    if wins != pick.wins:
        return Decision(pick.method, rival, rival_wins=wins if wins is not None and wins < pick.wins else None)
    pair = [each for each in pick.rounds[0].ranked if each.square in (pick.square, rival)]
    if pair[0].square != pick.square:
        return Decision(pick.method, rival)
    return replace(by_metrics(guesser.policy, [Round(pair)], guesser.line_ends), rival_wins=wins)


def _against_unlisted(guesser: Guesser, pick: Pick, rival: int) -> Decision:
    """The rival was never scored: it was just like another square, or dead, or far behind by the rough score."""
    if _was_left_out_as_dead(guesser, pick, rival):
        return Decision("dead-square", rival)
    theirs = guesser.candidate(rival)
    if theirs is None:
        return Decision("shortlist", rival)
    return _by_pairing(guesser, _Pairing(_first_score(pick), theirs, ONE_MOVE))


def _was_left_out_as_dead(guesser: Guesser, pick: Pick, square: int) -> bool:
    if not guesser.policy.looks_ahead or any(each.square == square for each in pick.rounds[0].ranked):
        return False
    theirs = guesser.measure(square)
    is_dead = theirs is not None and theirs["numbers"] == 1
    return is_dead and _first_score(pick).measures.get("numbers", 0) > 1


def _first_score(pick: Pick) -> Candidate:
    """The pick as it was scored one move ahead."""
    return next(each for each in pick.rounds[0].ranked if each.square == pick.square)


def _unlike_squares(guesser: Guesser, pick: Pick, twins: frozenset[int]) -> list[int]:
    """The undecided squares but the pick and its twins, in order. One will do for all that no number sees."""
    field = guesser.field
    others = list(filterfalse(twins.__contains__, field.undecided_squares()))
    others.remove(pick.square)
    first_unseen = islice(filterfalse(field.clues_seeing, others), 1)
    return sorted([*filter(field.clues_seeing, others), *first_unseen])


def _safest(guesser: Guesser, squares: Iterable[int]) -> int | None:
    """The first of those with the least risk."""
    squares = list(squares)
    risks = list(map(guesser.swaps.risk.__getitem__, squares))
    least = min(risks, default=0.0)
    return next((square for square, risk in zip(squares, risks, strict=True) if risk < least + SAME), None)


def _is_safer(guesser: Guesser, square: int | None, pick: Pick) -> bool:
    risk = guesser.swaps.risk
    return square is not None and risk[square] < risk[pick.square] - NOTICEABLE


def _is_riskier(guesser: Guesser, square: int, pick: Pick) -> bool:
    risk = guesser.swaps.risk
    return risk[square] > risk[pick.square] + NOTICEABLE
