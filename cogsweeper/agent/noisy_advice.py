"""Advice when any number may be wrong: nothing can be proven, so the answer is the safest move and why."""

from typing import Literal

from cogsweeper.agent.advice import advise, conflict_in
from cogsweeper.agent.doubts import with_conditions
from cogsweeper.board.position import Position
from cogsweeper.errors import ImpossibleBoardError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.facts.compile import problem_of
from cogsweeper.facts.fact import Fact, Known
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.rulebook.wording import Wording, capitalised
from cogsweeper.solver.noisy import NoisyOdds, noisy_odds
from cogsweeper.trace.explanation import Explanation, Flags, Odds
from cogsweeper.trace.guess import Guess
from cogsweeper.trace.record import record_of

_PLACES = 12  # Odds that agree this far are equal but for rounding.
_PROBABLY_A_MINE = 0.9
_LEAST_PERCENTAGE = 0.001  # A smaller risk is given as "1 in N",
_LEAST_ONE_IN = 1e-9  # and one below this as "under 1 in a billion".
_LIKELIEST_NAMED = 3
_MOST_PERCENT = 99  # No chance is rounded up to a certainty.


def advise_under_noise(position: Position, noise: float) -> Explanation:
    """The odds and the safest square, if each number is wrong with the chance `noise`."""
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
        notes=[position.wording.say("noisy.note", noise=position.wording.percent(noise))],
        position=record_of(position),
    )
    return with_conditions(result, position)


def _safest(position: Position, odds: NoisyOdds) -> Guess | None:
    """The safest covered square, with its reason; None if every one is a mine."""
    risks = {square: odds.by_square.get(square, 1.0) for square in position.covered}
    risks = {square: risk for square, risk in risks.items() if risk < 1}
    if not risks:
        return None
    ranked = sorted(risks, key=lambda square: (round(risks[square], _PLACES), square))
    best = ranked[0]
    phrases = GuessPhrases(position)
    words = position.wording
    problem = problem_of(position)
    seeing = [fact for fact in problem.facts if fact.origin.clue is not None and best in fact.scope]
    scope: Literal["local", "global"] = "local" if seeing else "global"
    if odds.error is not None:
        return _by_estimate(phrases, best, risks[best], odds.error, scope)
    own_risk = _risk(words, risks[best])
    sentences = [
        words.say("noisy.safest", square=phrases.name(best), risk=own_risk),
        _reason(phrases, best, seeing, problem.known, odds),
    ]
    rival = phrases.name(ranked[1]) if len(ranked) > 1 else None
    if rival:
        other_risk = _risk(words, risks[ranked[1]])
        key = "noisy.tied" if other_risk == own_risk else "noisy.next"
        sentences.append(words.say(key, square=rival, risk=other_risk))
    return Guess(
        square=phrases.name(best),
        scope=scope,
        mine_probability=risks[best],
        text=words.paragraph(sentences),
        mentions=phrases.mentions(),
        decided_by="safety",
        rival=rival,
        basis="exact",
    )


def _by_estimate(
    phrases: GuessPhrases, square: int, risk: float, error: float, scope: Literal["local", "global"]
) -> Guess:
    """The guess of a square whose risk was sampled. It names no rival and no reason, which such odds cannot support."""
    name = phrases.name(square)
    words = phrases.words
    guess = Guess(square=name, scope=scope, mine_probability=risk, text="", mentions=[name])
    if not is_usable(error):
        guess.text = words.say("noisy.blind", square=name)
        guess.decided_by = "blind"
        guess.basis = "blind"
        return guess
    estimate = words.say("noisy.estimated_risk", chance=figure(risk, error, words))
    guess.text = words.say("noisy.among_safest", square=name, risk=estimate)
    guess.decided_by = "safety"
    guess.basis = "estimate"
    guess.error = error
    return guess


def _risk(words: Wording, chance: float) -> str:
    """A chance of a mine in words: as a percentage, or as "1 in N" if it is very small."""
    if chance == 0 or chance >= _LEAST_PERCENTAGE:
        return words.say("noisy.risk", chance=words.percent(chance))
    if chance < _LEAST_ONE_IN:
        return words.say("noisy.tiny_risk")
    to_two_figures = float(f"{1 / chance:.2g}")
    return words.say("noisy.small_risk", odds=words.digits(round(to_two_figures)))


def _reason(phrases: GuessPhrases, square: int, seeing: list[Fact], known: Known, odds: NoisyOdds) -> str:
    """Why the square is so safe: the numbers that a mine there would make wrong, or else where their mines lie."""
    words = phrases.words
    if odds.by_square[square] == 0:
        return words.say("noisy.no_mine_left")
    if not seeing:
        return words.say("noisy.unseen")
    if outright := _clearing(seeing, square, known):
        key = "noisy.many_wrong" if len(outright) > 2 else "noisy.wrong"
        return words.say(key, clues=phrases.clues(map(_clue_square, outright)))
    likely = {other: True for other, risk in odds.by_square.items() if risk > _PROBABLY_A_MINE}
    if satisfied := _clearing(seeing, square, {**known, **likely}):
        mines = {other for fact in satisfied for other in fact.scope if other in likely}
        return words.say(
            "noisy.likely_mines" if len(mines) > 1 else "noisy.likely_mine",
            mines=phrases.squares(mines),
            least=min(_MOST_PERCENT, *(int(100 * odds.by_square[mine]) for mine in mines)),
            square=phrases.name(square),
            clues=phrases.clues(map(_clue_square, satisfied)),
        )
    most_trusted = min(seeing, key=lambda fact: odds.suspects[_clue_square(fact)])
    return _where_its_mines_lie(phrases, square, most_trusted, known, odds)


def _where_its_mines_lie(phrases: GuessPhrases, square: int, fact: Fact, known: Known, odds: NoisyOdds) -> str:
    """How far to trust a number that sees the square, and which of its other squares are likeliest to be mines."""
    words = phrases.words
    risk = odds.by_square
    place = _clue_square(fact)
    gaps = {"clue": capitalised(phrases.clue(place)), "chance": words.percent(1 - odds.suspects[place])}
    others = sorted(set(fact.scope) - {square} - set(known), key=lambda other: -risk[other])
    if not others:
        return words.say("noisy.trusted", **gaps)
    if risk[others[0]] - risk[square] < 10**-_PLACES:
        return words.say("noisy.spread", **gaps)
    places = [
        words.say("estimate.named", name=phrases.squares([other]), figure=words.percent(risk[other]))
        for other in others[:_LIKELIEST_NAMED]
    ]
    return words.say("noisy.elsewhere", places=words.listed(places), **gaps)


def _clearing(facts: list[Fact], square: int, known: Known) -> list[Fact]:
    """The facts that, given `known`, can hold only if the square is safe."""
    return [fact for fact in facts if (fact.forced(known) or {}).get(square) is False]


def _clue_square(fact: Fact) -> int:
    assert fact.origin.clue is not None
    return fact.origin.clue
