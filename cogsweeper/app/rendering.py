"""The app's templates, which may use those of the pages."""

from typing import TYPE_CHECKING

from cogsweeper.pages.rendering import environment

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording


def render(template: str, words: "Wording", **values: object) -> str:
    """The HTML of one of the app's templates, in the language of `words`."""
    return environment("cogsweeper.app").get_template(template).render(values, words=words)
