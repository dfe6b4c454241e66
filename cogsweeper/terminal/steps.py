"""Numbered steps for the terminal, with routine runs folded and further suppositions indented."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogsweeper.english import listed
from cogsweeper.terminal.output import wrapped
from cogsweeper.trace.steps import Step

FOLD_ABOVE = 12
_MOST_STEPS = 40
_DEEPEST_INDENT = 5


def worth_showing(steps: Sequence[Step], unfolded: bool = False) -> list[Step]:
    """In a long proof: the steps that take thought, a few routine ones that free a square, and the last."""
    if unfolded or len(steps) <= FOLD_ABOVE:
        return list(steps)
    hard = [step for step in steps if not step.is_routine]
    freeing = [step for step in steps if step.is_routine and step.safe]
    ids = {step.id for step in (*hard[:_MOST_STEPS], *freeing[: max(FOLD_ABOVE - len(hard), 3)], steps[-1])}
    return [step for step in steps if step.id in ids]


def step_lines(steps: Sequence[Step], shown: Sequence[Step], width: int | None = None, indent: int = 0) -> list[str]:
    """Each run of steps that are not among those `shown` becomes a line."""
    ids, lines = {step.id for step in shown}, list[str]()
    for (is_shown, _), run in groupby(steps, key=lambda step: (step.id in ids, bool(step.assumes))):
        group = list(run)
        if is_shown or len(group) == 1:
            lines += (line for step in group for line in _told(step, width, indent))
        else:
            lines += wrapped(_folded(group), width, _lead(f"{group[0].id}-{group[-1].id}", indent))
    return lines


def _lead(label: str, indent: int) -> str:
    return f"{' ' * indent}{label}. " if indent else f"{label}. ".rjust(4)


def _told(step: Step, width: int | None, indent: int) -> Iterator[str]:
    lead = _lead(str(step.id), indent)
    if all(sentence.depth < 2 for sentence in step.sentences):
        yield from wrapped(step.text, width, lead)
        return
    for index, (depth, sentences) in enumerate(groupby(step.sentences, key=lambda sentence: sentence.depth)):
        margin = (" " * len(lead) if index else lead) + "  " * min(max(depth - 1, 0), _DEEPEST_INDENT)
        yield from wrapped(" ".join(sentence.text for sentence in sentences), width, margin)


def _folded(steps: list[Step]) -> str:
    mines = [square for step in steps for square in step.mines]
    safe = [square for step in steps for square in step.safe]
    found = []
    if mines:
        found.append(f"{'mines' if len(mines) > 1 else 'a mine'} at {listed(mines, most=8)}")
    if safe:
        found.append(f"{listed(safe, most=8)} safe")
    if confirmed := [square for step in steps for square in step.confirms]:
        found.append(f"{listed(confirmed, most=8)} settled without reading {'them' if confirmed[1:] else 'it'}")
    how = "One number at a time" if all(step.is_routine for step in steps) else "Further steps"
    if steps[0].assumes:
        how += ", if the board was read rightly"
    return f"{how}: {'; '.join(found)}."
