"""How positions and results show themselves to `str()` and to notebooks.

The views lie in the top layers, above the things that they show. They are imported only when something is shown,
and that is the one import in the package which runs upwards.
"""


class Displayable:
    """A base for whatever prints as the terminal would print it, and draws itself in a notebook."""

    def __str__(self) -> str:
        from cogsweeper.str_and_html import text_of

        return text_of(self) or repr(self)

    def _repr_html_(self) -> str | None:
        from cogsweeper.str_and_html import html_of

        return html_of(self)
