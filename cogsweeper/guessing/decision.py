"""What put a guess above its rival, worked out from the very figures that chose it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cogsweeper.guessing.guesser import Candidate, Guesser, Pick, Round
from cogsweeper.guessing.policy import LineEnd, Policy

SAME = 1e-9
NOTICEABLE = 0.0005  # Less than this would not show in a rounded percentage.


class Scored(NamedTuple):
    measures: dict[str, float]
    ends: Sequence[LineEnd]


@dataclass(frozen=True)
class Decision:
    decided_by: str
    """A method, a metric, or `dead-square`, `shortlist`, `tie` or `only-choice`."""
    rival: int | None = None
    margins: dict[str, float] | None = None
    ours: Scored | None = None
    theirs: Scored | None = None
    equal: int | None = None
    """A square that scored the same."""
    rival_wins: int | None = None
    """After a search, the layouts that the rival wins; None if it is only known to win no more."""
    passed_over: int | None = None
    """A square that is safer than both, and was never in the running."""


def by_metrics(policy: Policy, rounds: list[Round], ends_of: Callable[[int, float], Sequence[LineEnd]]) -> Decision:
    """The rival is the safest square scored, if that is safer, and else the best that is not an equal.

    The two are compared in the last round that both reached, since that is where the rival lost.
    """
    best = rounds[-1].ranked[0]
    last: dict[int, tuple[Candidate, Candidate, float]] = {}
    for ranked, line_chance in reversed(rounds):
        ours = next(each for each in ranked if each.square == best.square)
        for theirs in ranked:
            last.setdefault(theirs.square, (ours, theirs, line_chance))
    del last[best.square]
    equal = next((square for square, (ours, theirs, _) in last.items() if ours.score - theirs.score < SAME), None)
    beaten = [duel for duel in last.values() if duel[0].score - duel[1].score >= SAME]
    if not beaten:
        return Decision("only-choice") if equal is None else Decision("tie", equal)
    safest = min(beaten, key=lambda duel: round(duel[1].measures["risk"], 9))
    is_safer = safest[1].measures["risk"] < best.measures["risk"] - NOTICEABLE
    ours, theirs, line_chance = safest if is_safer else beaten[0]
    winner, loser = (
        Scored(each.measures, ends_of(each.square, line_chance) if "prospects" in each.measures else ())
        for each in (ours, theirs)
    )
    behind = policy.parts(*loser)
    margins = {name: round(part - behind[name], 12) + 0.0 for name, part in policy.parts(*winner).items()}
    return Decision(max(margins, key=margins.__getitem__), theirs.square, margins, winner, loser, equal)


def decision_of(guesser: Guesser, pick: Pick) -> Decision:
    """It asks the guesser about the pick and its rival, so the field must be as it was."""
    risk = guesser.swaps.risk
    others = [square for square in guesser.field.undecided_squares() if square != pick.square]

    def safest(squares: Sequence[int]) -> int | None:
        return min(squares, key=lambda square: round(risk[square], 9), default=None)

    def if_safer(square: int | None) -> int | None:
        return square if square is not None and risk[square] < risk[pick.square] - NOTICEABLE else None

    safer = if_safer(safest(others))
    if pick.method == "unavoidable":
        members = guesser.swaps.found[-1][1]
        return Decision(pick.method, safest([each for each in members if each in others]) if safer is None else safer)
    if pick.method in ("endgame", "region"):
        rival = safest([square for square in guesser.searched_squares() if square != pick.square])
        wins = None if rival is None else guesser.wins_after(rival, pick)
        passed_over = safer if pick.method == "region" and safer not in guesser.searched_squares() else None
        return Decision(pick.method, rival, rival_wins=wins, passed_over=passed_over)
    decision = _by_play_out(guesser, pick, if_safer(safest(pick.searched))) if pick.searched[1:] else None
    decision = decision or by_metrics(guesser.policy, pick.rounds, guesser.line_ends)
    if decision.decided_by == "only-choice" and others:
        decision = _against_unlisted(guesser, pick, min(others, key=lambda square: round(risk[square], 9)))
    if safer is None or not _was_left_out_as_dead(guesser, pick, safer):
        return decision
    if if_safer(decision.rival) is None:
        return Decision("dead-square", safer)
    return decision if decision.rival == safer else replace(decision, passed_over=safer)


def _by_play_out(guesser: Guesser, pick: Pick, safer: int | None) -> Decision:
    """Of squares that win equally many layouts, the one that scores best was taken."""
    rival = next(square for square in pick.searched if square != pick.square) if safer is None else safer
    wins = guesser.wins_after(rival, pick)
    if wins != pick.wins:
        return Decision(pick.method, rival, rival_wins=wins if wins is not None and wins < pick.wins else None)
    pair = [each for each in pick.rounds[0].ranked if each.square in (pick.square, rival)]
    if pair[0].square != pick.square:
        return Decision(pick.method, rival)
    return replace(by_metrics(guesser.policy, [Round(pair)], guesser.line_ends), rival_wins=wins)


def _against_unlisted(guesser: Guesser, pick: Pick, rival: int) -> Decision:
    """No other square was scored: each was just like the pick, dead, or far behind by the rough score."""
    if not guesser.policy.looks_ahead:
        return Decision("tie", rival)
    if _was_left_out_as_dead(guesser, pick, rival):
        return Decision("dead-square", rival)
    ours, theirs = pick.rounds[0].ranked[0], guesser.candidate(rival)
    if theirs is None or theirs.score > ours.score + SAME:
        return Decision("shortlist", rival)
    return by_metrics(guesser.policy, [Round([ours, theirs])], guesser.line_ends)


def _was_left_out_as_dead(guesser: Guesser, pick: Pick, square: int) -> bool:
    if not guesser.policy.looks_ahead or any(each.square == square for each in pick.rounds[0].ranked):
        return False
    theirs = guesser.measure(square)
    return theirs is not None and theirs["numbers"] == 1 < pick.rounds[0].ranked[0].measures.get("numbers", 0)
