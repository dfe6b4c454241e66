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
    phrases = GuessPhrases(position)
    odds = explanation.odds
    name = phrases.name(square)
    answer = Answer(text="", squares=[name], verdict="undecided", language=position.rules.language)
    sentences = [_both_ways(phrases, square)]
    if odds is not None and is_usable(odds.error):
        answer.mine_probability = odds.squares[name]
        answer.assumes = odds.assumes
        sentences.append(_chance(phrases, odds.squares[name], odds.error))
        sentences += _as_a_guess(phrases, explanation, odds, square)
        if odds.assumes:
            sentences.append(odds_assumption(position))
    # The square's own 50/50 may also be the reason for the guess.
    answer.text = phrases.words.paragraph(dict.fromkeys(sentences))
    answer.mentions = phrases.mentions()
    return answer


def _both_ways(phrases: GuessPhrases, square: int) -> str:
    """A sentence on how two layouts that fit differ near the square, one with a mine there and one without."""
    position = phrases.position
    words = phrases.words
    name = phrases.name(square)
    try:
        with_mine = fitting_layout(position.showing({square: Mark.MINE}))
        without = fitting_layout(position.showing({square: Mark.BLANK}))
    except OverBudgetError:
        with_mine = without = None
    if with_mine is None or without is None:
        return words.say("why.unsettled", square=name)
    clue_areas = [position.clue(place).looks_at for place in position.clues]
    areas = [area for area in clue_areas if square in area]
    if not (areas or position.rules.rules):
        return words.say("why.untouched" if position.total is None else "why.untouched_with_total", square=name)
    if not areas:
        areas = [position.geometry.neighbours(square)]
    near = {square}.union(*areas)
    only_with = near & (with_mine - without)
    only_without = near & (without - with_mine)
    mines = words.plural("why.mines_at", len(only_with), squares=phrases.squares(only_with))
    key = "why.two_layouts" if only_without else "why.spare_mines"
    return words.say(key, square=name, mines=mines, others=phrases.squares(only_without))


def _chance(phrases: GuessPhrases, chance: float, error: float | None) -> str:
    """The sentence that gives a square's chance of a mine, with the error if it is an estimate."""
    words = phrases.words
    key = "why.chance" if error is None else "why.estimate"
    return words.say(key, chance=figure(chance, error, words), error=words.percent(error or 0))


def _as_a_guess(phrases: GuessPhrases, explanation: Explanation, odds: Odds, square: int) -> list[str]:
    """Sentences on whether waiting could ever settle the square, and how it compares with the best guess."""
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
