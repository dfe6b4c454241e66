"""An explanation for the terminal: what to do now, the board, and then the reasons."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from cogsweeper.agent.summary import about_odds, about_suspects, hard_step_of, hides_its_conflict, summary_of
from cogsweeper.board.geometry import Grid
from cogsweeper.board.position import Position
from cogsweeper.errors import with_flags
from cogsweeper.estimates import is_usable, rounded
from cogsweeper.line_breaks import columns_of
from cogsweeper.rulebook.statement import statement_after
from cogsweeper.sentences.conditions import odds_assumption
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.terminal.steps import step_lines, worth_showing
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step, chosen_by

if TYPE_CHECKING:
    from cogsweeper.trace.answer import Answer

_NARROWEST_TEXT = 44
_GUTTER = 3
_SMALL_BOARD = 12
"""A board with no side longer than this is always drawn whole."""
_WORTH_CUTTING = 0.7
"""The share of a board that a part may take up, and still be drawn in place of the whole."""
_FOLLOWED_SQUARES = 14
"""A larger set in a sentence, such as all that the total is spread over, need not be in the picture."""
_LARGEST_PICTURE = 10_000
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_Text = Callable[[int | None], list[str]]
"""Gives the lines of some text for a width, or with None, for the terminal's."""


def explanation_lines(position: Position, explanation: Explanation, colour: bool, unfolded: bool = False) -> list[str]:
    """What `explain` prints: the moves, the board beside the steps, and then the odds and notes.

    Unless it is `unfolded`, routine steps are cut short.
    """
    words = position.wording
    summary = summary_of(position, explanation, unfolded)
    if not explanation.consistent:
        lines = [*_heading(summary.moves, colour), "", *_conflict(position, explanation, colour)]
        statement = statement_after(position.rules, [explanation.findings[0].text])
        return [*lines, "", *wrapped(statement)] if statement else lines
    guess = explanation.guess
    shown = worth_showing(summary.steps, unfolded)
    squares = {**board_text.conclusions_of(explanation.steps), board_text.GUESS: [guess.square] if guess else []}
    marks = _marks(position, squares)
    paragraphs = [words.say("terminal.see_more")] if len(shown) < len(summary.steps) else []
    if guess:
        paragraphs.append(guess.text)

    def reasons(width: int | None) -> list[str]:
        opening = _paragraphs([words.paragraph(summary.about_steps)], width)
        steps = step_lines(summary.steps, shown, words, width, hard_step=summary.hard_step)
        return [*opening, *steps, *_paragraphs(paragraphs, width)]

    # A guess is weighed against the whole board, so that is not cut down.
    concluded = _marks(position, board_text.conclusions_of(summary.steps))
    window = None if guess else _window(position, concluded, shown)
    lines = [*_heading([explanation.warning], colour), ""] if explanation.warning else []
    illustrated = _illustrated(position, marks, colour, reasons, window, chosen_by(explanation.steps))
    lines += [*_heading(summary.moves, colour), "", *illustrated]
    closing = [
        statement_after(position.rules, (step.text for step in shown)),
        _odds_paragraph(position, explanation),
        *about_suspects(explanation, words),
        *map(with_flags, explanation.notes),
    ]
    return [*lines, "", *_paragraphs(closing)] if any(closing) else lines


def answer_lines(position: Position, answer: "Answer", colour: bool, unfolded: bool = False) -> list[str]:
    """What a hint or `--why` prints: its text, and if it names any squares, the board beside its steps."""
    headline = _heading([answer.text], colour)
    steps = answer.steps
    if not steps and not answer.squares:
        return headline
    shown = worth_showing(steps, unfolded)
    squares = {
        board_text.LIT: [clue for step in shown for clue in step.clues] if steps else answer.squares,
        **board_text.conclusions_of(steps),
    }
    marks = _marks(position, {board_text.GUESS: [answer.guess]} if answer.guess else squares)

    def reasons(width: int | None) -> list[str]:
        return step_lines(steps, shown, position.wording, width, hard_step=hard_step_of(steps))

    window = None
    if not answer.guess:
        mentioned = map(position.geometry.find_place, answer.mentions)
        window = _window(position, [*marks, *mentioned], shown)
    return [*headline, "", *_illustrated(position, marks, colour, reasons, window, chosen_by(steps))]


def odds_lines(position: Position, odds: Odds) -> list[str]:
    """The board with each covered square's chance of a mine, in percent."""
    if not is_usable(odds.error):
        return []
    grid = position.geometry.grid("a picture")
    labels = {grid.find(name): _short_percent(rounded(chance, odds.error)) for name, chance in odds.squares.items()}
    lines = board_text.board_lines(position, labels=labels)
    lines += wrapped(position.wording.say("terminal.odds_legend"), lead="  ")
    if odds.assumes:
        lines += wrapped(odds_assumption(position), lead="  ")
    return lines


def _conflict(position: Position, explanation: Explanation, colour: bool) -> list[str]:
    """The board of an impossible position with its conflicting clues marked, beside the argument."""
    finding = explanation.findings[0]
    marks = _marks(position, {board_text.WRONG: finding.squares})
    paragraphs = [finding.text, *map(with_flags, explanation.notes)]
    if (finding.squares or not finding.rules) and not explanation.warning:
        paragraphs.append(position.wording.say("terminal.see_repairs"))
    if hides_its_conflict(position, explanation):
        marks = {}
        paragraphs = []
    window = _window(position, marks, [])
    return _illustrated(position, marks, colour, lambda width: _paragraphs(paragraphs, width), window)


def _odds_paragraph(position: Position, explanation: Explanation) -> str:
    """The paragraph on the odds, with how to see them all if any square is undecided. It may be empty."""
    sentences = about_odds(position, explanation)
    odds = explanation.odds
    if sentences and odds and is_usable(odds.error) and any(0 < chance < 1 for chance in odds.squares.values()):
        sentences.append(position.wording.say("terminal.see_odds"))
    return position.wording.paragraph(sentences)


def _illustrated(
    position: Position,
    marks: Mapping[int, str],
    colour: bool,
    text: _Text,
    window: board_text.Window | None,
    chosen: Sequence[str] = (),
) -> list[str]:
    """The board, or a part of it, with the text to its right if there is room, and else below."""
    lines = _beside(_picture(position, marks, colour, window, chosen), text)
    if window:
        lines.append(board_text.part_shown(position, window))
    return lines


def _beside(board: list[str], text: _Text) -> list[str]:
    """The board's lines with the text to their right, or below them if the terminal is too narrow."""
    widths = [columns_of(_COLOUR_CODE.sub("", line)) for line in board]
    margin = max(widths, default=0) + _GUTTER
    room = columns() - margin
    if not board or room < _NARROWEST_TEXT:
        below = text(None)
        return [*board, "", *below] if board and below else board + below
    padded = [line + " " * (margin - width) for line, width in zip(board, widths, strict=True)]
    return [((left or " " * margin) + right).rstrip() for left, right in zip_longest(padded, text(room), fillvalue="")]


def _window(position: Position, places: Iterable[int], steps: Sequence[Step]) -> board_text.Window | None:
    """The part of the board that holds these places and all that the steps speak of.

    None, which stands for the whole, if the board is small or that part is most of it.
    """
    grid = position.geometry
    if not isinstance(grid, Grid) or max(grid.width, grid.height) <= _SMALL_BOARD:
        return None
    wanted = {*places, *(grid.find_place(clue) for step in steps for clue in step.clues)}
    seen = [position.clue(place).looks_at for place in wanted if place in position.clues]
    sets = (each.squares + each.minus for step in steps for sentence in step.sentences for each in sentence.sets)
    named = [map(grid.find, names) for names in sets if len(names) <= _FOLLOWED_SQUARES]
    window = board_text.window_round(grid, wanted.union(*seen, *named))
    if window and len(window.columns) * len(window.rows) <= _WORTH_CUTTING * grid.size:
        return window
    return None


def _picture(
    position: Position, marks: Mapping[int, str], colour: bool, window: board_text.Window | None, chosen: Sequence[str]
) -> list[str]:
    """The lines that draw a grid, or its `window`; a sentence if that is too large; nothing for a graph."""
    if not isinstance(position.geometry, Grid):
        return []
    squares = len(window.columns) * len(window.rows) if window else position.geometry.size
    if squares > _LARGEST_PICTURE:
        return [position.wording.say("terminal.too_large")]
    return board_text.board_lines(position, marks, colour, window=window, chosen=chosen)


def _short_percent(chance: float) -> str:
    """A chance of a mine to write on a square: S if it is safe, M if it is a mine, and else 1% to 99%."""
    if chance == 0:
        return "S"
    if chance == 1:
        return "M"
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _marks(position: Position, names_by_mark: Mapping[str, Iterable[str]]) -> dict[int, str]:
    """The mark of each place, from the names that have each mark. A later mark replaces an earlier one."""
    return {position.geometry.find_place(name): mark for mark, names in names_by_mark.items() for name in names}


def _paragraphs(texts: Iterable[str], width: int | None = None) -> list[str]:
    return [line for text in texts if text for line in wrapped(text, width)]


def _heading(texts: Iterable[str], colour: bool) -> list[str]:
    return [paint(line, "bold", colour) for line in _paragraphs(texts)]
