"""What the app is made of. A part called NAME has `templates/NAME.html`, `static/NAME.js` and `static/NAME.css`."""

from types import ModuleType
from typing import NamedTuple

from cogsweeper.app import advising, analysing, coach, doubts, generating, playing, screenshot, train
from cogsweeper.app.messages import Request


class Part(NamedTuple):
    name: str
    title: str | None
    """The words on a section's tab. A part with none is a panel of the Analyse section."""
    modules: tuple[ModuleType, ...]
    """Each has a table of `REQUESTS`, and perhaps a function `page_values` that gives more values to the template."""


PARTS = (
    Part("play", "Play", (playing, advising)),
    Part("analyse", "Analyse", (analysing,)),
    Part("doubts", None, (doubts,)),
    Part("screenshot", None, (screenshot,)),
    Part("generate", "Make", (generating,)),
    Part("train", "Train", (train, coach)),
)
REQUESTS: dict[str, Request] = {
    name: request for part in PARTS for module in part.modules for name, request in module.REQUESTS.items()
}
