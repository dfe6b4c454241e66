"""Advice when any number may be wrong: nothing can be proven, so the answer is the safest move and why."""

from typing import Literal

from cogsweeper.agent.advice import advise, conflict_in
from cogsweeper.agent.doubts import with_conditions
from cogsweeper.board.position import Position
from cogsweeper.english import capitalised, listed, percent
from cogsweeper.errors import ImpossibleBoardError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.solver.noisy import NoisyOdds, noisy_odds
from cogsweeper.trace.explanation import Explanation, Flags, Odds
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.record import record_of

_PLACES = 12  # Odds that agree this far are equal but for rounding.
_SURE = 0.9


def advise_under_noise(position: Position, noise: float) -> Explanation:
    geometry = position.geometry
    if noise == 0:
        result = advise(position)
        result.suspects = dict.fromkeys(geometry.names(position.clues), 0.0) if result.consistent else None
        return result
    try:
        odds = noisy_odds(position, noise)
    except ImpossibleBoardError:
        finding = conflict_in(position.without_clues(position.clues))
        return Explanation(consistent=False, findings=[finding], position=record_of(position))
    result = Explanation(
        odds=Odds(
            method="exact" if odds.error is None else "estimate",
            squares={geometry.name(square): odds.by_square.get(square, 1.0) for square in position.covered},
            error=odds.error,
        ),
        guess=_safest(position, odds),
        flags=Flags(unproven=[] if position.trust_flags else geometry.names(position.flags)),
        suspects={geometry.name(square): chance for square, chance in odds.suspects.items()},
        notes=[position.rules.say("noisy.note", noise=percent(noise))],
        position=record_of(position),
    )
    return with_conditions(result, position)


def _safest(position: Position, odds: NoisyOdds) -> Guess | None:
    risks = {square: risk for square in position.covered if (risk := odds.by_square.get(square, 1.0)) < 1}
    if not risks:
        return None
    ranked = sorted(risks, key=lambda square: (round(risks[square], _PLACES), square))
    best, name = ranked[0], position.geometry.name
    problem = problem_of(position)
    seeing = [fact for fact in problem.facts if fact.origin.clue is not None and best in fact.scope]
    scope: Literal["local", "global"] = "local" if seeing else "global"
    if odds.error is not None:
        return _by_estimate(position, best, risks[best], odds.error, scope)
    say, own_risk = position.rules.say, _risk(position, risks[best])
    sentences = [
        say("noisy.safest", square=name(best), risk=own_risk),
        _reason(position, best, seeing, problem.known, odds),
    ]
    rival = name(ranked[1]) if len(ranked) > 1 else None
    if rival:
        other_risk = _risk(position, risks[ranked[1]])
        sentences.append(say("noisy.tied" if other_risk == own_risk else "noisy.next", square=rival, risk=other_risk))
    return Guess(
        square=name(best),
        scope=scope,
        mine_probability=risks[best],
        text=" ".join(sentences),
        decided_by="safety",
        rival=rival,
        basis="exact",
    )


def _by_estimate(
    position: Position, square: int, risk: float, error: float, scope: Literal["local", "global"]
) -> Guess:
    """Sampled odds cannot rank the safest squares, nor bear out a reason that quotes other squares' chances."""
    name, say = position.geometry.name(square), position.rules.say
    if not is_usable(error):
        text = say("noisy.blind", square=name)
        return Guess(square=name, scope=scope, mine_probability=risk, text=text, decided_by="blind", basis="blind")
    text = say("noisy.among_safest", square=name, risk=say("noisy.estimated_risk", chance=figure(risk, error)))
    return Guess(
        square=name, scope=scope, mine_probability=risk, text=text, decided_by="safety", basis="estimate", error=error
    )


def _risk(position: Position, chance: float) -> str:
    say = position.rules.say
    if chance == 0 or chance >= 0.001:
        return say("noisy.risk", chance=percent(chance))
    return say("noisy.tiny_risk" if chance < 1e-9 else "noisy.small_risk", odds=f"{float(f'{1 / chance:.2g}'):,.0f}")


def _reason(position: Position, square: int, seeing: list[Fact], known: Known, odds: NoisyOdds) -> str:
    say, geometry = position.rules.say, position.geometry
    if odds.by_square[square] == 0:
        return say("noisy.no_mine_left")
    if not seeing:
        return say("noisy.unseen")
    if outright := _clearing(seeing, square, known):
        return say("noisy.many_wrong" if len(outright) > 2 else "noisy.wrong", clues=_clues(position, outright))
    likely = {other: True for other, risk in odds.by_square.items() if risk > _SURE}
    if satisfied := _clearing(seeing, square, {**known, **likely}):
        mines = {other for fact in satisfied for other in fact.scope if other in likely}
        return say(
            "noisy.likely_mines" if len(mines) > 1 else "noisy.likely_mine",
            mines=listed(geometry.names(mines)),
            least=min(99, *(int(100 * odds.by_square[mine]) for mine in mines)),
            square=geometry.name(square),
            clues=_clues(position, satisfied),
        )
    fact = min(seeing, key=lambda fact: odds.suspects[_clue_square(fact)])
    others = sorted(set(fact.scope) - {square} - set(known), key=lambda other: -odds.by_square[other])[:3]
    key = "noisy.trusted"
    if others:
        key = "noisy.spread" if odds.by_square[others[0]] - odds.by_square[square] < 10**-_PLACES else "noisy.elsewhere"
    shares = listed(f"{geometry.name(other)} ({percent(odds.by_square[other])})" for other in others)
    right = percent(1 - odds.suspects[_clue_square(fact)])
    return say(key, clue=capitalised(_clues(position, [fact])), chance=right, places=shares)


def _clearing(facts: list[Fact], square: int, known: Known) -> list[Fact]:
    """The facts that, given `known`, can hold only if the square is safe."""
    return [fact for fact in facts if (fact.forced(known) or {}).get(square) is False]


def _clue_square(fact: Fact) -> int:
    assert fact.origin.clue is not None
    return fact.origin.clue


def _clues(position: Position, facts: list[Fact]) -> str:
    clues = map(position.clue, sorted(map(_clue_square, facts)))
    return listed(f"the {clue.text} {clue.where}" for clue in clues)
