"""Positions and explanations as a notebook shows them: the same view as a page's, with no script."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from cogsweeper.board.position import Position
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.passages import Passage
from cogsweeper.pages.rendering import VIEW_STYLES, render, styles
from cogsweeper.pages.scene import BORDER_COLOURS
from cogsweeper.pages.view import described, explanation_view
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import position_of

_MOST_LIT_PASSAGES = 200  # Each needs style rules of its own, which slow a notebook down.
_CLUE_LOOK = "--face:var(--warn-wash);--ring:var(--amber);--ringed:1"
_SHARED_LOOK = "--hatch:var(--hatching)"
_DIMMED_LOOK = "opacity:.5"


def position_html(position: Position) -> str:
    """The board, with a line about it."""
    html = render(
        "position.html",
        position.wording,
        drawing=drawing_of(position),
        overlay=Overlay(doubted=list(position.doubts)),
        about=described(position),
        style=styles(*VIEW_STYLES, "notebook"),
    )
    return str(html)


def explanation_html(explanation: Explanation) -> str | None:
    """The board and the steps, which light their squares by CSS alone. None if the explanation holds no position."""
    if explanation.position is None:
        return None
    view = explanation_view(position_of(explanation.position).in_language(explanation.language), explanation)
    html = view.html(live=False)
    # The id keeps these style rules from reaching the other boards of the notebook.
    view_id = f"cw-{hashlib.sha256(html.encode()).hexdigest()[:12]}"
    rules: list[str] = []
    for index, passage in enumerate(view.passages[:_MOST_LIT_PASSAGES]):
        rules += _passage_rules(view_id, index, passage)
        rules += _sentence_rules(view_id, index, passage)
    style = styles(*VIEW_STYLES, "notebook") + Markup("".join(rules))
    wrapper = Markup('<style>{}</style><div id="{}" class="cw cw-notebook" lang="{}">{}</div>')
    return str(wrapper.format(style, view_id, explanation.language.code, html))


def _passage_rules(view_id: str, index: int, passage: Passage) -> Iterator[str]:
    """CSS rules that light a passage's squares, and dim the others, while the pointer or the keyboard is on it."""
    while_read = f'#{view_id}:has([data-step="{index}"]:is(:hover,:focus))'
    involved = [*passage.clues, *passage.shared, *passage.safe, *passage.mines]
    if involved:
        yield f"{while_read} td:not({_selector(involved)}){{{_DIMMED_LOOK}}}"
    if passage.clues:
        yield f"{while_read} td:is({_selector(passage.clues)}){{{_CLUE_LOOK}}}"
    if passage.shared:
        yield f"{while_read} td:is({_selector(passage.shared)}){{{_SHARED_LOOK}}}"


def _sentence_rules(view_id: str, index: int, passage: Passage) -> Iterator[str]:
    """CSS rules that ring the squares of each set in a sentence, in the set's colour, while the pointer is on it."""
    if not passage.borders:
        return
    for sentence_index, sentence in enumerate(passage.sentences):
        while_pointed_at = f'#{view_id}:has([data-sentence="{index}.{sentence_index}"]:hover)'
        for set_index, square_set in enumerate(sentence.sets):
            if names := [*square_set.squares, *square_set.minus]:
                look = f"--ring:var(--box-{set_index % BORDER_COLOURS});--ringed:1;opacity:1"
                yield f"{while_pointed_at} td:is({_selector(names)}){{{look}}}"


def _selector(names: Iterable[str]) -> str:
    """A CSS selector for the squares with these names."""
    return ",".join(f'[data-square="{_css_escaped(name)}"]' for name in names)


def _css_escaped(name: str) -> str:
    """A name with all but its letters and digits escaped, since a graph's nodes are named by the user."""
    return re.sub(r"[^A-Za-z0-9]", lambda character: f"\\{ord(character[0]):06x}", name)
