"""An explanation for the terminal: what to do now, the board, and then the reasons."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from cogsweeper.agent.hints import Answer, nothing_left
from cogsweeper.agent.screenshot_doubts import as_read, is_skin_unknown, to_check
from cogsweeper.board.geometry import Grid
from cogsweeper.board.names import column_name
from cogsweeper.board.position import Position
from cogsweeper.english import counted, estimated_odds, listed, percent
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.terminal.steps import FOLD_ABOVE, step_lines, worth_showing
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.reading import PictureReading
from cogsweeper.trace.steps import Step

_NARROWEST_TEXT = 44
_GUTTER = 3
_DOUBTS_APART = 2
_SMALL_BOARD = 12
_WORTH_CUTTING = 0.7
_FOLLOWED_SQUARES = 14
_LARGEST_PICTURE = 10_000
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")


def explanation_lines(position: Position, explanation: Explanation, colour: bool, unfolded: bool = False) -> list[str]:
    warning = explanation.reading.warning if explanation.reading else None
    notes = [note for note in explanation.notes if note != warning]
    if not explanation.consistent:
        return _impossible(position, explanation, notes, colour)
    guess, steps = explanation.guess, explanation.steps
    squares = {
        board_text.SAFE: explanation.safe,
        board_text.MINE: explanation.mines,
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
    if closing := [*_odds_summary(explanation), *_suspects(explanation), *notes]:
        lines += ["", *(line for text in closing for line in wrapped(text))]
    return lines


def _impossible(position: Position, explanation: Explanation, notes: list[str], colour: bool) -> list[str]:
    finding, reading = explanation.findings[0], explanation.reading
    marks = _marks(position, {board_text.WRONG: finding.squares})
    paragraphs = [finding.text, *notes]
    if finding.squares or not finding.rules:
        paragraphs.append("Run `cogsweeper check` on it for the smallest repairs.")
    is_the_rules = finding.rules and not finding.squares
    headline = "The rules cannot be kept on this board." if is_the_rules else "This board is impossible."
    if reading and reading.warning:
        headline, paragraphs[0] = reading.warning, f"As it was read, the board is impossible. {finding.text}"
        if is_skin_unknown(position, reading):
            marks, paragraphs = {}, []  # A proof about numbers that are not on the screen helps nobody.
    return [*_heading([headline], colour), "", *_illustrated(position, marks, colour, paragraphs=paragraphs)]


def answer_lines(position: Position, answer: Answer, colour: bool, unfolded: bool = False) -> list[str]:
    headline, steps = _heading([answer.text], colour), answer.steps
    if not steps and not answer.squares:
        return headline
    shown = worth_showing(steps, unfolded)
    squares = {
        board_text.LIT: [clue for step in shown for clue in step.clues] if steps else answer.squares,
        board_text.SAFE: [square for step in steps for square in step.safe],
        board_text.MINE: [square for step in steps for square in step.mines],
    }
    if answer.guess:
        squares = {board_text.GUESS: [answer.guess]}
    picture = _illustrated(position, _marks(position, squares), colour, steps, shown, is_whole=bool(answer.guess))
    return [*headline, "", *picture]


def _what_to_do(position: Position, explanation: Explanation, unfolded: bool) -> list[str]:
    most = 10**9 if unfolded else 30
    flagged = set(position.geometry.names(position.flags))
    unflagged = [mine for mine in explanation.mines if mine not in flagged]
    reading = explanation.reading
    doubtful = reading.doubtful_moves if reading else {}
    lines = []
    for flag in explanation.flags.wrong[:most]:
        step = next(step for step in explanation.steps if flag in step.safe)
        proviso = ", if the picture was read right" if flag in doubtful else ""
        lines.append(f"The flag at {flag} is wrong{proviso}: step {step.id} proves that square safe.")
    if explanation.safe:
        if sure := [square for square in explanation.safe if square not in doubtful]:
            lines.append(f"Probe {listed(sure, most=most)}.")
        lines += _after_checking(position, reading, "probe", explanation.safe, most, _DOUBTS_APART)
    elif explanation.guess and explanation.first_probe:
        lines.append(f"Start at {explanation.guess.square}.")
    elif explanation.guess and explanation.suspects is not None and not explanation.guess.mine_probability:
        lines.append(f"Probe {explanation.guess.square}: it is safe whatever the numbers say.")
    elif explanation.guess:
        certainty = "No square is certainly safe" if explanation.complete else "No safe square was found"
        guess = explanation.guess
        odds = ", blind" if guess.basis == "blind" else f" ({percent(1 - guess.mine_probability)} safe)"
        lines.append(f"{certainty}. Guess {guess.square}{odds}.")
    elif len(explanation.mines) == len(position.covered):
        lines.append(nothing_left(position))
    else:
        lines.append("No square is certainly safe." if explanation.complete else "No safe square was found.")
    if sure := [mine for mine in unflagged if mine not in doubtful]:
        is_few = unfolded or len(sure) <= FOLD_ABOVE or sure != unflagged
        lines.append(f"Flag {listed(sure, most=most) if is_few else f'the {len(sure)} mines marked M'}.")
    lines += _after_checking(position, reading, "flag", unflagged, most, 0)
    if explanation.flags.unproven:
        lines.append(f"Flags that nothing proves, taken as covered: {listed(explanation.flags.unproven, most=most)}.")
    return lines


def _after_checking(
    position: Position, reading: PictureReading | None, verb: str, squares: list[str], most: int, apart: int
) -> list[str]:
    """The moves that rest on a doubtful reading. So many of the least sure squares get a line `apart`."""
    if reading is None:
        return []
    waiting = [square for square in squares if square in reading.doubtful_moves]
    lines = list[str]()
    while waiting:
        least_sure = to_check(reading, waiting)[0]
        moves = [move for move in waiting if len(lines) == apart or least_sure in reading.doubtful_moves[move]]
        doubts = as_read(position, to_check(reading, moves), most=3)
        lines.append(f"Check {doubts} before you {verb} {listed(moves, most=most)}.")
        waiting = [move for move in waiting if move not in moves]
    return lines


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
    grid = position.geometry.grid("a picture")
    labels = {grid.find(name): _short_percent(chance) for name, chance in odds.squares.items()}
    return [*board_text.board_lines(position, labels=labels), "  Chance of a mine in percent; S safe, M mine."]


def _short_percent(chance: float) -> str:
    return {0.0: "S", 1.0: "M"}.get(chance) or f"{min(max(round(100 * chance), 1), 99)}%"


def _odds_summary(explanation: Explanation) -> list[str]:
    odds = explanation.odds
    if odds is None or explanation.first_probe:
        return []
    doubtful = sorted((chance, name) for name, chance in odds.squares.items() if 0 < chance < 1)
    if odds.error is not None:
        text = estimated_odds(odds.error)
    elif odds.layouts is not None and odds.layouts < 10**24:
        text = f"{counted(odds.layouts, 'layout')} {'fits' if odds.layouts == 1 else 'fit'}."
    elif odds.layouts_log10 is not None:
        text = f"About {10 ** (odds.layouts_log10 % 1):.2f} x 10^{int(odds.layouts_log10)} layouts fit."
    else:
        text = "The odds are exact."
    if doubtful:
        (low, safest), (high, riskiest) = doubtful[0], doubtful[-1]
        spread = (
            f"{percent(low)}"
            if high - low < 1e-9
            else f"from {percent(low)} ({safest}) to {percent(high)} ({riskiest})"
        )
        text += f" On the undecided squares the chance of a mine is {spread}; --odds shows them all."
    return [text]


def _suspects(explanation: Explanation) -> list[str]:
    ranked = sorted((item for item in (explanation.suspects or {}).items() if item[1]), key=lambda item: -item[1])[:3]
    named = listed(f"{name} ({percent(chance)})" for name, chance in ranked)
    return [f"Likeliest to be wrong: {named}."] if ranked else []


def _marks(position: Position, names_by_mark: Mapping[str, Iterable[str]]) -> dict[int, str]:
    return {position.geometry.find_place(name): mark for mark, names in names_by_mark.items() for name in names}


def _heading(paragraphs: Iterable[str], colour: bool) -> list[str]:
    return [paint(line, "bold", colour) for text in paragraphs for line in wrapped(text)]
