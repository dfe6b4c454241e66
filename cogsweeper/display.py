"""How positions and results show themselves. The package's top layer supplies the views, which lie above them."""

from collections.abc import Callable
from typing import Literal

Form = Literal["text", "html"]
viewers: list[Callable[[object, Form], str | None]] = []


def shown(value: object, form: Form) -> str | None:
    """What the terminal would print, or what a notebook would draw; None if it has no such view."""
    return next((view for viewer in viewers if (view := viewer(value, form)) is not None), None)


class Shown:
    """A base for whatever prints readably, and draws itself in a notebook."""

    def __str__(self) -> str:
        return shown(self, "text") or repr(self)

    def _repr_html_(self) -> str | None:
        return shown(self, "html")
