"""Templates, styles and scripts, from the package's data. Templates escape everything that they are given.

A template takes every word from `words`, the `Wording` that it is rendered with: `{{ words.say("page.board") }}`.
Macros see `words` only if they are imported `with context`. A script takes its words from an element:
`data-words='{{ words | for_scripts("key", ...) }}'` in the template, and `new Words(element)` of words.js.
"""

import re
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from cogsweeper.english import printable
from cogsweeper.rulebook.wording import Wording, capitalised

VIEW_STYLES = ("theme", "icons", "board", "tiling", "squares", "legend", "steps", "view")
PAGE_STYLES = (*VIEW_STYLES, "controls", "timeline", "review-report")
_PAGE_SCRIPTS = ("words", "boxes", "board", "proof", "timeline", "view", "page")
"""Each comes after those that it imports."""
_IMPORT_OR_EXPORT = re.compile(r"^import .*\n|^export ", re.MULTILINE)
_JSON_WITHOUT_SPACES: dict[str, Any] = {"separators": (",", ":")}


@cache
def environment(*packages: str) -> Environment:
    """The Jinja environment for the pages' templates, and for those of any `packages` that build on them."""
    jinja = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "cogsweeper.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_control_characters,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.policies["json.dumps_kwargs"] = _JSON_WITHOUT_SPACES
    jinja.filters.update(whole_percent=_whole_percent, for_scripts=_for_scripts, capitalised=capitalised)
    return jinja


def render(template: str, words: Wording, **values: object) -> Markup:
    """The HTML of one of the pages' templates, in the language of `words`."""
    return Markup(environment().get_template(template).render(values, words=words))


@cache
def styles(*names: str) -> Markup:
    """The style sheets with these names, one after another."""
    return Markup("".join(_static_file(f"{name}.css") for name in names))


@cache
def page_script() -> Markup:
    """The view's modules as one script, since a page that stands alone has nothing to import them from."""
    modules = "".join(_static_file(f"{name}.js") for name in _PAGE_SCRIPTS)
    return Markup(_IMPORT_OR_EXPORT.sub("", modules))


@cache
def board_edition() -> int:
    """A number that changes with the script that works a drawn board, so that a stored drawing can be known as old."""
    return zlib.crc32(_static_file("board.js").encode())


def _static_file(name: str) -> str:
    return (files("cogsweeper.pages") / "static" / name).read_text(encoding="utf-8")


def _without_control_characters(value: object) -> object:
    """What a template prints for a value: plain text is made printable, and HTML and all else is left as it is."""
    return printable(value) if type(value) is str else value


def _whole_percent(chance: float) -> int:
    """A chance as a whole percentage, which is 0 or 100 only for a certainty."""
    percent = round(100 * chance)
    return min(max(percent, 1), 99) if 0 < chance < 1 else percent


def _for_scripts(words: Wording, *keys: str) -> Markup:
    """The sentences at these keys with their gaps unfilled, as JSON that is safe in a single-quoted attribute."""
    return htmlsafe_json_dumps({key: words.say(key) for key in keys}, **_JSON_WITHOUT_SPACES)
