"""The answer to "why?" for a square that no step settles."""

from cogsweeper.board.cells import Mark
from cogsweeper.board.position import Position
from cogsweeper.errors import OverBudgetError
from cogsweeper.estimates import figure, is_usable
from cogsweeper.proof.wording.conditions import odds_assumption
from cogsweeper.solver.survey import fitting_layout
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation


def why_undecided(position: Position, explanation: Explanation, square: int) -> Answer:
    """Why the square could go either way, and its chance of a mine where that is known."""
    words, name, odds = position.wording, position.geometry.name(square), explanation.odds
    sentences = [_both_ways(position, square)]
    if odds is None or not is_usable(odds.error):
        return Answer(text=words.paragraph(sentences), squares=[name], verdict="undecided")
    chance = odds.squares[name]
    key = "why.chance" if odds.error is None else "why.estimate"
    sentences.append(words.say(key, chance=figure(chance, odds.error, words), error=words.percent(odds.error or 0)))
    if odds.assumes:
        sentences.append(odds_assumption(position))
    text = words.paragraph(sentences)
    return Answer(text=text, squares=[name], verdict="undecided", mine_probability=chance, assumes=odds.assumes)


def _both_ways(position: Position, square: int) -> str:
    say = position.rules.say
    geometry = position.geometry
    name = position.geometry.name(square)
    try:
        with_mine, without = (fitting_layout(position.showing({square: mark})) for mark in (Mark.MINE, Mark.BLANK))
    except OverBudgetError:
        with_mine = without = None
    if with_mine is None or without is None:
        return say("why.unsettled", square=name)
    views = [view for place in position.clues if square in (view := position.clue(place).looks_at)]
    if not (views or position.rules.rules):
        return say("why.untouched" if position.total is None else "why.untouched_with_total", square=name)
    near = {square}.union(*views or [geometry.neighbours(square)])
    first, second = near & (with_mine - without), near & (without - with_mine)
    mines = say("mines.a" if len(first) == 1 else "mines.some", squares=position.in_words(first))
    key = "why.two_layouts" if second else "why.spare_mines"
    return say(key, square=name, mines=mines, others=position.in_words(second))
