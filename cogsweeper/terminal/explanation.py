"""An explanation for the terminal: what to do now, the board, and then the reasons."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from cogsweeper.agent.hints import Answer
from cogsweeper.board.position import Position
from cogsweeper.english import counted, listed, percent
from cogsweeper.terminal import board as board_text
from cogsweeper.terminal.output import columns, paint, wrapped
from cogsweeper.trace.explanation import Explanation, Odds
from cogsweeper.trace.steps import Step

_FOLD_ABOVE = 12
_MOST_STEPS = 40
_NARROWEST_TEXT = 56
_LARGEST_PICTURE = 10_000
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")


def explanation_lines(position: Position, explanation: Explanation, colour: bool, unfolded: bool = False) -> list[str]:
    if not explanation.consistent:
        finding = explanation.findings[0]
        marks = _marks(position, {board_text.WRONG: finding.squares})
        advice = "Run `cogsweeper check` on it for the smallest repairs."
        return [
            _heading("This board is impossible.", colour),
            "",
            *beside(position, marks, [finding.text, *explanation.notes, advice], colour),
        ]
    guess = explanation.guess
    squares = {
        board_text.SAFE: explanation.safe,
        board_text.MINE: explanation.mines,
        board_text.GUESS: [guess.square] if guess else [],
    }
    paragraphs = step_paragraphs(explanation.steps, unfolded) + ([guess.text] if guess else [])
    closing = [*_odds_summary(explanation), *_suspects(explanation), *explanation.notes]
    return [
        *(_heading(line, colour) for text in what_to_do(position, explanation, unfolded) for line in wrapped(text)),
        "",
        *beside(position, _marks(position, squares), paragraphs, colour),
        *[""] * bool(closing),
        *(line for text in closing for line in wrapped(text)),
    ]


def answer_lines(position: Position, answer: Answer, colour: bool) -> list[str]:
    headline = [_heading(line, colour) for line in wrapped(answer.text)]
    if not answer.steps and not answer.squares:
        return headline
    steps = answer.steps
    squares = {
        board_text.LIT: [clue for step in steps for clue in step.clues] if steps else answer.squares,
        board_text.SAFE: [square for step in steps for square in step.safe],
        board_text.MINE: [square for step in steps for square in step.mines],
    }
    paragraphs = step_paragraphs(steps, unfolded=True)
    return [*headline, "", *beside(position, _marks(position, squares), paragraphs, colour)]


def what_to_do(position: Position, explanation: Explanation, unfolded: bool = False) -> list[str]:
    most = 10**9 if unfolded else 30
    flagged = set(position.geometry.names(position.flags))
    unflagged = [mine for mine in explanation.mines if mine not in flagged]
    lines = []
    for flag in explanation.flags.wrong[:most]:
        step = next(step for step in explanation.steps if flag in step.safe)
        lines.append(f"The flag at {flag} is wrong: step {step.id} proves that square safe.")
    if explanation.safe:
        lines.append(f"Probe {listed(explanation.safe, most=most)}.")
    elif explanation.guess and explanation.suspects is not None and not explanation.guess.mine_probability:
        lines.append(f"Probe {explanation.guess.square}: it is safe whatever the numbers say.")
    elif explanation.guess:
        certainty = "No square is certainly safe" if explanation.complete else "No safe square was found"
        guess = explanation.guess
        lines.append(f"{certainty}. Guess {guess.square} ({percent(1 - guess.mine_probability)} safe).")
    elif len(explanation.mines) == len(position.covered):
        lines.append("Every safe square is uncovered: the board is finished.")
    else:
        lines.append("No square is certainly safe." if explanation.complete else "No safe square was found.")
    if unflagged:
        is_few = unfolded or len(unflagged) <= _FOLD_ABOVE
        lines.append(f"Flag {listed(unflagged, most=most) if is_few else f'the {len(unflagged)} mines marked M'}.")
    if explanation.flags.unproven:
        lines.append(f"Flags that nothing proves, taken as covered: {listed(explanation.flags.unproven, most=most)}.")
    return lines


def step_paragraphs(steps: Sequence[Step], unfolded: bool = False, say_how_to_unfold: bool = True) -> list[str]:
    """Numbered steps. In a long proof, each run of routine ones becomes a line."""
    shown = set(_worth_showing(steps)) if not unfolded and len(steps) > _FOLD_ABOVE else {step.id for step in steps}
    paragraphs: list[str] = []
    folded: list[Step] = []
    for step in [*steps, None]:
        if step is not None and step.id not in shown:
            folded.append(step)
            continue
        paragraphs += [_folded(folded)] if len(folded) > 1 else [f"{each.id}. {each.text}" for each in folded]
        folded = []
        if step is not None:
            paragraphs.append(f"{step.id}. {step.text}")
    if say_how_to_unfold and len(shown) < len(steps):
        paragraphs.append("Use --why SQUARE for one square's whole chain, or --all for every step.")
    return paragraphs


def _worth_showing(steps: Sequence[Step]) -> Iterable[int]:
    hard = [step for step in steps if not step.is_routine]
    freeing = [step for step in steps if step.is_routine and step.safe]
    return (step.id for step in (*hard[:_MOST_STEPS], *freeing[: max(_FOLD_ABOVE - len(hard), 3)], steps[-1]))


def _folded(steps: list[Step]) -> str:
    mines = [square for step in steps for square in step.mines]
    safe = [square for step in steps for square in step.safe]
    found = [f"{'mines' if len(mines) > 1 else 'a mine'} at {listed(mines, most=8)}"] * bool(mines)
    found += [f"{listed(safe, most=8)} safe"] * bool(safe)
    how = "One number at a time" if all(step.is_routine for step in steps) else "Further steps"
    return f"{steps[0].id}-{steps[-1].id}. {how}: {'; '.join(found)}."


def beside(position: Position, marks: Mapping[int, str], paragraphs: Sequence[str], colour: bool) -> list[str]:
    """The board with text to its right if there is room, else below."""
    if position.geometry.size > _LARGEST_PICTURE:
        board = ["(The board is too large to draw.)"]
    else:
        board = board_text.board_lines(position, marks, colour)
    widths = [len(_COLOUR_CODE.sub("", line)) for line in board]
    room = columns() - max(widths) - 4
    is_beside = room >= _NARROWEST_TEXT
    text = []
    for paragraph in paragraphs:
        number = re.match(r"[0-9-]+\. ", paragraph)
        lead = number[0].rjust(4) if number else ""
        text += wrapped(paragraph[number.end() if number else 0 :], room if is_beside else None, lead)
    if not is_beside or not text:
        return [*board, *[""] * bool(text), *text]
    padded = [line + " " * (max(widths) - width) for line, width in zip(board, widths, strict=True)]
    return [f"{left or ' ' * max(widths)}    {right or ''}".rstrip() for left, right in zip_longest(padded, text)]


def odds_lines(position: Position, odds: Odds) -> list[str]:
    """The board with each covered square's chance of a mine, in percent."""
    grid = position.geometry.grid("a picture")
    labels = {grid.find(name): _short_percent(chance) for name, chance in odds.squares.items()}
    return [*board_text.board_lines(position, labels=labels), "  Chance of a mine in percent; S safe, M mine."]


def _short_percent(chance: float) -> str:
    return {0.0: "S", 1.0: "M"}.get(chance) or f"{min(max(round(100 * chance), 1), 99)}%"


def _odds_summary(explanation: Explanation) -> list[str]:
    odds = explanation.odds
    if odds is None:
        return []
    doubtful = sorted((chance, name) for name, chance in odds.squares.items() if 0 < chance < 1)
    if odds.error is not None:
        text = f"The odds are estimates, each within {100 * odds.error:.1f} points (95% bound)."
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
    return [f"Likeliest to be wrong: {listed(f'{name} ({percent(p)})' for name, p in ranked)}."] * bool(ranked)


def _marks(position: Position, names_by_mark: Mapping[str, Iterable[str]]) -> dict[int, str]:
    return {position.geometry.find(name): mark for mark, names in names_by_mark.items() for name in names}


def _heading(text: str, colour: bool) -> str:
    return paint(text, "bold", colour)
