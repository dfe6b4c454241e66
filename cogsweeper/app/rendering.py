"""The app's templates, which may use those of the pages."""

from markupsafe import Markup

from cogsweeper.pages.rendering import environment
from cogsweeper.rulebook.wording import Wording


def render(template: str, **values: object) -> Markup:
    return Markup(environment("cogsweeper.app").get_template(template).render({"words": Wording(), **values}))
