"""Positions and explanations as a notebook shows them: the same view, with no script."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from cogsweeper.board.position import Position
from cogsweeper.pages.drawing import drawing_of
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.passages import Passage
from cogsweeper.pages.rendering import VIEW_STYLES, render, styles
from cogsweeper.pages.view import described, explanation_view
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import position_of

_LIT_PASSAGES = 200
_BOX_COLOURS = 8  # in squares.css
_LOOKS = {"clues": "--face:var(--warn-wash);--ring:var(--amber);--ringed:1", "shared": "--hatch:var(--hatching)"}


def position_html(position: Position) -> str:
    drawing, style = drawing_of(position), styles(*VIEW_STYLES, "notebook")
    return str(render("position.html", drawing=drawing, scene=Overlay(), about=described(position), style=style))


def explanation_html(explanation: Explanation) -> str | None:
    if explanation.position is None:
        return None
    view = explanation_view(position_of(explanation.position), explanation)
    html = view.html(live=False)
    key = f"cw-{hashlib.sha256(html.encode()).hexdigest()[:12]}"
    style = styles(*VIEW_STYLES, "notebook") + Markup("".join(_lighting(key, view.passages)))
    return str(Markup('<style>{}</style><div id="{}" class="cw cw-notebook">{}</div>').format(style, key, html))


def _lighting(key: str, passages: Sequence[Passage]) -> Iterator[str]:
    """Rules that light a step's squares while the pointer or the keyboard is on it."""
    for index, passage in enumerate(passages[:_LIT_PASSAGES]):
        while_read = f'#{key}:has([data-step="{index}"]:is(:hover,:focus))'
        involved = [*passage.clues, *passage.shared, *passage.safe, *passage.mines]
        if involved:
            yield f"{while_read} td:not({_selector(involved)}){{opacity:.5}}"
        for role, names in (("clues", passage.clues), ("shared", passage.shared)):
            if names:
                yield f"{while_read} td:is({_selector(names)}){{{_LOOKS[role]}}}"
        for number, sentence in enumerate(passage.sentences if passage.has_boxes else ()):
            pointed_at = f'#{key}:has([data-sentence="{index}.{number}"]:hover)'
            for colour, each in enumerate(sentence.sets):
                if names := [*each.squares, *each.minus]:
                    look = f"--ring:var(--box-{colour % _BOX_COLOURS});--ringed:1;opacity:1"
                    yield f"{pointed_at} td:is({_selector(names)}){{{look}}}"


def _selector(names: Sequence[str]) -> str:
    """A graph's nodes are named by the user, so all but letters and digits is escaped."""
    escaped = (re.sub(r"[^A-Za-z0-9]", lambda sign: f"\\{ord(sign[0]):06x}", name) for name in names)
    return ",".join(f'[data-square="{name}"]' for name in escaped)
