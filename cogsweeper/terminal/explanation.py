"""An explanation for the terminal: what to do now, the board, and then the reasons."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from cogsweeper.agent.doubts import is_skin_unknown
from cogsweeper.agent.hints import nothing_left
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, percent
from cogsweeper.estimates import accuracy, figure, is_usable, likeliest, rounded
from cogsweeper.proof.wording.conditions import odds_assumption
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.terminal.steps import FOLD_ABOVE, step_lines, worth_showing
from cogsweeper.trace.answer import Answer
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step

_NARROWEST_TEXT = 44
_GUTTER = 3
_SMALL_BOARD = 12
_WORTH_CUTTING = 0.7
_FOLLOWED_SQUARES = 14
_LARGEST_PICTURE = 10_000
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")


def explanation_lines(position: Position, explanation: Explanation, colour: bool, unfolded: bool = False) -> list[str]:
    warning, notes = explanation.warning, explanation.notes
    if not explanation.consistent:
        return _impossible(position, explanation, notes, colour)
    guess, steps = explanation.guess, explanation.steps
    squares = {
        **board_text.conclusions_of(steps),
        board_text.GUESS: [guess.square] if guess else [],
    }
    shown, paragraphs = worth_showing(steps, unfolded), []
    if len(shown) < len(steps):
        paragraphs.append("Use --why SQUARE for one square's whole chain, or --all for every step.")
    if guess:
        paragraphs.append(guess.text)
    lines = [*_heading([warning], colour), ""] if warning else []
    lines += _heading(_what_to_do(position, explanation, unfolded), colour)
    # A guess is weighed against the whole board, so that is not cut down.
    picture = _illustrated(position, _marks(position, squares), colour, steps, shown, paragraphs, is_whole=bool(guess))
    lines += ["", *picture]
    if closing := [*_odds_summary(position, explanation), *_suspects(explanation), *notes]:
        lines += ["", *(line for text in closing for line in wrapped(text))]
    return lines


def _impossible(position: Position, explanation: Explanation, notes: list[str], colour: bool) -> list[str]:
    finding = explanation.findings[0]
    marks = _marks(position, {board_text.WRONG: finding.squares})
    paragraphs = [finding.text, *notes]
    if (finding.squares or not finding.rules) and not explanation.warning:
        paragraphs.append("Run `cogsweeper check` on it for the smallest repairs.")
    is_the_rules = finding.rules and not finding.squares
    headline = "The rules cannot be kept on this board." if is_the_rules else "This board is impossible."
    if explanation.warning:
        headline = explanation.warning
        if is_skin_unknown(position):
            marks, paragraphs = {}, []  # A proof about numbers that are not on the screen helps nobody.
    return [*_heading([headline], colour), "", *_illustrated(position, marks, colour, paragraphs=paragraphs)]


def answer_lines(position: Position, answer: Answer, colour: bool, unfolded: bool = False) -> list[str]:
    headline, steps = _heading([answer.text], colour), answer.steps
    if not steps and not answer.squares:
        return headline
    shown = worth_showing(steps, unfolded)
    squares = {
        board_text.LIT: [clue for step in shown for clue in step.clues] if steps else answer.squares,
        **board_text.conclusions_of(steps),
    }
    if answer.guess:
        squares = {board_text.GUESS: [answer.guess]}
    picture = _illustrated(position, _marks(position, squares), colour, steps, shown, is_whole=bool(answer.guess))
    return [*headline, "", *picture]


def _what_to_do(position: Position, explanation: Explanation, unfolded: bool) -> list[str]:
    most = 10**9 if unfolded else 30
    flagged = set(position.geometry.names(position.flags))
    unflagged = [mine for mine in explanation.mines if mine not in flagged]
    lines = []
    for flag in explanation.flags.wrong[:most]:
        step = next(step for step in explanation.steps if flag in step.safe)
        lines.append(f"The flag at {flag} is wrong: step {step.id} proves that square safe.")
    lines.append(
        f"Probe {listed(explanation.safe, most=most)}." if explanation.safe else _no_probe(position, explanation)
    )
    if unflagged:
        is_few = unfolded or len(unflagged) <= FOLD_ABOVE
        lines.append(f"Flag {listed(unflagged, most=most) if is_few else f'the {len(unflagged)} mines marked M'}.")
    lines += [moves.text for moves in explanation.conditional]
    if explanation.flags.unproven:
        lines.append(f"Flags that nothing proves, taken as covered: {listed(explanation.flags.unproven, most=most)}.")
    return lines


def _no_probe(position: Position, explanation: Explanation) -> str:
    """What to do when no square is certainly safe."""
    guess = explanation.guess
    none_safe = "No square is certainly safe." if explanation.complete else "No safe square was found."
    if guess is None:
        return nothing_left(position) if len(explanation.mines) == len(position.covered) else none_safe
    if explanation.first_probe:
        return f"Start at {guess.square}."
    if guess.basis == "blind":
        return f"{none_safe} Guess {guess.square}, blind."
    if explanation.suspects is not None and not (guess.mine_probability or guess.assumes):
        return f"Probe {guess.square}: it is safe whatever the numbers say."
    proviso = ", if the board was read rightly" if guess.assumes else ""
    return f"{none_safe} Guess {guess.square} ({figure(1 - guess.mine_probability, guess.error)} safe{proviso})."


def _illustrated(
    position: Position,
    marks: Mapping[int, str],
    colour: bool,
    steps: Sequence[Step] = (),
    shown: Sequence[Step] = (),
    paragraphs: Sequence[str] = (),
    is_whole: bool = False,
) -> list[str]:
    """The part of the board that matters, with the text to its right if there is room, else below."""
    window = None if is_whole else _window(position, marks, shown)
    lines = _beside(_picture(position, marks, colour, window), steps, shown, paragraphs)
    if window:
        corners = (f"{column_name(window.columns[end])}{window.rows[end] + 1}" for end in (0, -1))
        lines.append(f"Part of the board is shown: {' to '.join(corners)}.")
    return lines


def _beside(board: list[str], steps: Sequence[Step], shown: Sequence[Step], paragraphs: Sequence[str]) -> list[str]:
    widths = [len(_COLOUR_CODE.sub("", line)) for line in board]
    widest = max(widths, default=0)
    room = columns() - widest - _GUTTER
    is_beside = bool(board) and room >= _NARROWEST_TEXT
    width = room if is_beside else None
    text = step_lines(steps, shown, width) + [line for paragraph in paragraphs for line in wrapped(paragraph, width)]
    if not (board and text):
        return board + text
    if not is_beside:
        return [*board, "", *text]
    padded = [line + " " * (widest - width) for line, width in zip(board, widths, strict=True)]
    return [
        f"{left:{widest}}{' ' * _GUTTER}{right}".rstrip() for left, right in zip_longest(padded, text, fillvalue="")
    ]


def _window(position: Position, marks: Mapping[int, str], steps: Sequence[Step]) -> board_text.Window | None:
    """The marks and what the steps speak of; None for a small board, or if that is most of it anyway."""
    grid = position.geometry
    if not isinstance(grid, Grid) or max(grid.width, grid.height) <= _SMALL_BOARD:
        return None
    places = {*marks, *(grid.find_place(clue) for step in steps for clue in step.clues)}
    seen = (position.clue(place).looks_at for place in places if place in position.clues)
    named = (each.squares + each.minus for step in steps for said in step.sentences for each in said.sets)
    few = [map(grid.find, names) for names in named if len(names) <= _FOLLOWED_SQUARES]
    window = board_text.window_round(grid, places.union(*seen, *few))
    return window if window and len(window.columns) * len(window.rows) <= _WORTH_CUTTING * grid.size else None


def _picture(position: Position, marks: Mapping[int, str], colour: bool, window: board_text.Window | None) -> list[str]:
    if not isinstance(position.geometry, Grid):
        return []
    if (len(window.columns) * len(window.rows) if window else position.geometry.size) > _LARGEST_PICTURE:
        return ["(The board is too large to draw.)"]
    return board_text.board_lines(position, marks, colour, window=window)


def odds_lines(position: Position, odds: Odds) -> list[str]:
    """The board with each covered square's chance of a mine, in percent."""
    if not is_usable(odds.error):
        return []
    grid = position.geometry.grid("a picture")
    labels = {grid.find(name): _short_percent(rounded(chance, odds.error)) for name, chance in odds.squares.items()}
    lines = [*board_text.board_lines(position, labels=labels), "  Chance of a mine in percent; S safe, M mine."]
    return lines + (wrapped(odds_assumption(position), lead="  ") if odds.assumes else [])


def _short_percent(chance: float) -> str:
    return {0.0: "S", 1.0: "M"}.get(chance) or f"{min(max(round(100 * chance), 1), 99)}%"


def _odds_summary(position: Position, explanation: Explanation) -> list[str]:
    odds = explanation.odds
    if odds is None or explanation.first_probe:
        return []
    sentences = [_how_odds_were_found(odds)]
    if is_usable(odds.error) and (spread := _spread(odds)):
        sentences.append(f"On the undecided squares the chance of a mine is {spread}; --odds shows them all.")
    if odds.assumes:
        sentences.append(odds_assumption(position))
    return [" ".join(sentences)]


def _how_odds_were_found(odds: Odds) -> str:
    if odds.error is not None:
        return accuracy(odds.error)
    if odds.layouts is not None and odds.layouts < 10**24:
        return f"{counted(odds.layouts, 'layout')} {'fits' if odds.layouts == 1 else 'fit'}."
    if odds.layouts_log10 is not None:
        return f"About {10 ** (odds.layouts_log10 % 1):.2f} x 10^{int(odds.layouts_log10)} layouts fit."
    return "The odds are exact."


def _spread(odds: Odds) -> str:
    """The least and greatest chances of the undecided squares. Estimates cannot tell which squares have them."""
    undecided = sorted((chance, name) for name, chance in odds.squares.items() if 0 < chance < 1)
    if not undecided:
        return ""
    (low, safest), (high, riskiest) = undecided[0], undecided[-1]
    if high - low < (odds.error or 1e-9):
        return figure(low, odds.error)
    if odds.error is not None:
        return f"from {figure(low, odds.error)} to {figure(high, odds.error)}"
    return f"from {percent(low)} ({safest}) to {percent(high)} ({riskiest})"


def _suspects(explanation: Explanation) -> list[str]:
    named = likeliest(explanation.suspects or {}, explanation.odds.error if explanation.odds else None, most=3)
    return [f"Likeliest to be wrong: {named}."] if named else []


def _marks(position: Position, names_by_mark: Mapping[str, Iterable[str]]) -> dict[int, str]:
    return {position.geometry.find_place(name): mark for mark, names in names_by_mark.items() for name in names}


def _heading(paragraphs: Iterable[str], colour: bool) -> list[str]:
    return [paint(line, "bold", colour) for text in paragraphs for line in wrapped(text)]
