"""The answer to "why?" for a square that no step settles."""

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.guessing.reasons.phrases import GuessPhrases
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation, Odds


def why_undecided(position: Position, explanation: Explanation, square: int) -> Answer:
    """Why the square could go either way and, where there are odds, what it is worth as a guess."""
    phrases, odds = GuessPhrases(position), explanation.odds
    name = phrases.name(square)
    answer = Answer(text="", squares=[name], verdict="undecided", language=position.rules.language)
    sentences = [_both_ways(phrases, square)]
    if odds is not None and is_usable(odds.error):
        answer.mine_probability, answer.assumes = odds.squares[name], odds.assumes
        sentences.append(_chance(phrases, odds.squares[name], odds.error))
        sentences += _as_a_guess(phrases, explanation, odds, square)
        if odds.assumes:
            sentences.append(odds_assumption(position))
    # The square's own 50/50 may also be the reason for the guess.
    answer.text = phrases.words.paragraph(dict.fromkeys(sentences))
    answer.mentions = phrases.mentions()
    return answer


def _both_ways(phrases: GuessPhrases, square: int) -> str:
    """How two layouts that fit differ around the square, if one has a mine there and the other has none."""
    position, words, name = phrases.position, phrases.words, phrases.name(square)
    try:
        with_mine = fitting_layout(position.showing({square: Mark.MINE}))
        without = fitting_layout(position.showing({square: Mark.BLANK}))
    except OverBudgetError:
        with_mine = without = None
    if with_mine is None or without is None:
        return words.say("why.unsettled", square=name)
    views = [view for place in position.clues if square in (view := position.clue(place).looks_at)]
    if not (views or position.rules.rules):
        return words.say("why.untouched" if position.total is None else "why.untouched_with_total", square=name)
    near = {square}.union(*views or [position.geometry.neighbours(square)])
    first, second = near & (with_mine - without), near & (without - with_mine)
    mines = words.plural("why.mines_at", len(first), squares=phrases.squares(first))
    key = "why.two_layouts" if second else "why.spare_mines"
    return words.say(key, square=name, mines=mines, others=phrases.squares(second))


def _chance(phrases: GuessPhrases, chance: float, error: float | None) -> str:
    words = phrases.words
    key = "why.chance" if error is None else "why.estimate"
    return words.say(key, chance=figure(chance, error, words), error=words.percent(error or 0))


def _as_a_guess(phrases: GuessPhrases, explanation: Explanation, odds: Odds, square: int) -> list[str]:
    """Whether waiting could ever settle the square and, if no square is safe, how it compares with the best guess."""
    from cogsweeper.guessing.guess import compared_with_the_guess
    from cogsweeper.guessing.reasons.fifty_fifties import never_settled
    from cogsweeper.guessing.unavoidable import unavoidable

    position = phrases.position
    sentences = []
    sealed = unavoidable(position, square)
    if sealed and sealed.kind == "fifty-fifty":
        sentences.append(never_settled(phrases, sealed.squares))
    elif sealed:
        sentences.append(phrases.words.say("why.sealed", squares=phrases.first_squares(sealed.squares)))
    if not explanation.safe:
        risks = {position.geometry.find(name): risk for name, risk in odds.squares.items()}
        sentences += compared_with_the_guess(phrases, risks, odds.error, square)
    return sentences
