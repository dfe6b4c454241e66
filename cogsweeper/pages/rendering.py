"""Templates, styles and scripts, from the package's data. Templates escape everything that they are given."""

import re
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cogsweeper.english import counted, percent, printable

VIEW_STYLES = ("theme", "icons", "board", "tiling", "squares", "legend", "steps", "view")
PAGE_STYLES = (*VIEW_STYLES, "controls", "timeline", "review-report")
_PAGE_SCRIPTS = ("boxes", "board", "proof", "timeline", "view", "page")
_MODULE_SYNTAX = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


def _figure(chance: float) -> int:
    """A whole percentage that never shows a doubt as a certainty."""
    return min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else round(100 * chance)


@cache
def environment(*packages: str) -> Environment:
    """For the pages' templates, and those of any `packages` that build on them."""
    made = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "cogsweeper.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    made.filters.update(counted=counted, percent=percent, figure=_figure)
    return made


def render(template: str, **values: object) -> Markup:
    return Markup(environment().get_template(template).render(values))


def _static(name: str) -> str:
    return (files("cogsweeper.pages") / "static" / name).read_text(encoding="utf-8")


@cache
def styles(*names: str) -> Markup:
    return Markup("".join(_static(f"{name}.css") for name in names))


@cache
def page_script() -> Markup:
    """The view's modules as one, since a page that stands alone has nothing to import them from."""
    return Markup(_MODULE_SYNTAX.sub("", "".join(_static(f"{name}.js") for name in _PAGE_SCRIPTS)))
