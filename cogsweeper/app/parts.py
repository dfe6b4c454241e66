"""What the app is made of. A part called NAME has `templates/NAME.html`, `static/NAME.js` and `static/NAME.css`."""

from types import ModuleType
from typing import NamedTuple

from cogsweeper.app import advising, analysing, claim, coach, doubts, generating, playing, screenshot, train, work_file
from cogsweeper.app.messages import Request


class Part(NamedTuple):
    name: str
    is_section: bool
    """A section has a tab, whose words are at the key `app.section.NAME`. Any other part is a panel of Analyse."""
    modules: tuple[ModuleType, ...]
    """Each has a table of `REQUESTS`, and perhaps a function `page_values` that gives more values to the template."""


PARTS = (
    Part("play", True, (playing, advising)),
    Part("analyse", True, (analysing,)),
    Part("doubts", False, (doubts,)),
    Part("notes", False, ()),
    Part("screenshot", False, (screenshot,)),
    Part("claim", False, (claim,)),
    Part("generate", True, (generating,)),
    Part("train", True, (train, coach)),
)


def _all_requests() -> dict[str, Request]:
    requests = dict(work_file.REQUESTS)
    for part in PARTS:
        for module in part.modules:
            requests |= module.REQUESTS
    return requests


REQUESTS = _all_requests()
