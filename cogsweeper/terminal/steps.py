"""Numbered steps for the terminal, with runs of easy ones folded and further suppositions indented."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogsweeper.rulebook.wording import Wording
from cogsweeper.terminal.output import wrapped
from cogsweeper.trace.steps import Step

_FOLD_ABOVE = 12
_MOST_HARD_STEPS = 40
_FEWEST_EASY_STEPS = 3
_DEEPEST_INDENT = 5
_FOLDED_SQUARES = 8
_HARD_MARK = ">"


def worth_showing(steps: Sequence[Step], unfolded: bool = False) -> list[Step]:
    """The steps to print in full: all of a short or `unfolded` proof.

    Of a long one they are the hard steps, those that quote a rule or find an unknown's value, a few that find a safe
    square, and the last.
    """
    if unfolded or len(steps) <= _FOLD_ABOVE:
        return list(steps)
    hard = [step for step in steps if not _is_easy(step)][:_MOST_HARD_STEPS]
    quoting = [step for step in steps if any(sentence.role == "rule" for sentence in step.sentences)]
    choosing = [step for step in steps if step.chosen][:_MOST_HARD_STEPS]
    freeing = [step for step in steps if _is_easy(step) and step.safe]
    room = max(_FOLD_ABOVE - len(hard), _FEWEST_EASY_STEPS)
    ids = {step.id for step in (*hard, *quoting, *choosing, *freeing[:room], steps[-1])}
    return [step for step in steps if step.id in ids]


def step_lines(
    steps: Sequence[Step],
    shown: Sequence[Step],
    words: Wording,
    width: int | None = None,
    indent: int = 0,
    hard_step: int | None = None,
) -> list[str]:
    """The numbered steps as lines. Those that are `shown` are given in full, and each run of others is summed up.

    The step numbered `hard_step` is marked, and is always given in full.
    """
    ids = {hard_step, *(step.id for step in shown)}
    lines: list[str] = []
    for (is_shown, _), run in groupby(steps, key=lambda step: (step.id in ids, bool(step.assumes))):
        group = list(run)
        if is_shown or len(group) == 1:
            for step in group:
                label = f"{_HARD_MARK if step.id == hard_step else ''}{step.id}"
                lines += _in_full(step, words, width, _lead(label, indent))
        else:
            lines += wrapped(_folded(group, words), width, _lead(f"{group[0].id}-{group[-1].id}", indent))
    return lines


def _is_easy(step: Step) -> bool:
    """Whether it takes one clue, or one use of a rule, and is no part of a larger pattern."""
    return step.run is None and step.fact_count == 1 and not step.uses_total


def _lead(label: str, indent: int) -> str:
    return f"{' ' * indent}{label}. " if indent else f"{label}. ".rjust(4)


def _in_full(step: Step, words: Wording, width: int | None, lead: str) -> Iterator[str]:
    """Yields the lines of one step. A supposition within another starts a new paragraph, further indented."""
    if all(sentence.depth < 2 for sentence in step.sentences):
        yield from wrapped(step.text, width, lead)
        return
    for index, (depth, sentences) in enumerate(groupby(step.sentences, key=lambda sentence: sentence.depth)):
        margin = (" " * len(lead) if index else lead) + "  " * min(max(depth - 1, 0), _DEEPEST_INDENT)
        yield from wrapped(words.paragraph(sentence.text for sentence in sentences), width, margin)


def _folded(steps: list[Step], words: Wording) -> str:
    """One sentence that sums up a run of steps by the squares that they settle."""
    squares_by_key = {
        "folded.mines": [square for step in steps for square in step.mines],
        "folded.safe": [square for step in steps for square in step.safe],
        "folded.confirmed": [square for step in steps for square in step.confirms],
    }
    clauses = [
        words.plural(key, len(squares), squares=words.listed(squares, most=_FOLDED_SQUARES))
        for key, squares in squares_by_key.items()
        if squares
    ]
    if any(step.chosen or step.excluded for step in steps):
        clauses.append(words.say("folded.unknowns"))
    found = words.clauses(clauses)
    if steps[0].assumes:
        return words.say("folded.if_right", found=found)
    if all(step.is_routine for step in steps):
        return words.say("folded.routine", found=found)
    return words.say("folded.easy" if all(map(_is_easy, steps)) else "folded.further", found=found)
