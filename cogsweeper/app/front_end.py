"""The page and its files, which a server sends and a static site holds."""

from importlib.resources import files
from typing import Literal

from cogsweeper import limits
from cogsweeper.app.parts import PARTS
from cogsweeper.app.rendering import render
from cogsweeper.game.levels import LEVELS
from cogsweeper.pages.rendering import PAGE_STYLES
from cogsweeper.rulebook.library import shelf_of

POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'"
)
EDITOR_FILES = ("ace.js", "mode-yaml.js")
"""The rule editor's library, Ace. It is not in this package: the server and the site each find a copy."""


def page(transport: Literal["server", "workers"], policy: str | None = None) -> str:
    """`transport` names the script that carries requests. `policy` is for a host that sends no headers of ours."""
    values: dict[str, object] = {"levels": LEVELS, "variants": shelf_of("variants"), "limits": limits}
    for module in (module for part in PARTS for module in part.modules if hasattr(module, "page_values")):
        values |= module.page_values()
    styles = [*PAGE_STYLES, "app", *(part.name for part in PARTS)]
    values["scripts"] = [
        entry.name for entry in (files("cogsweeper.app") / "static").iterdir() if entry.name.endswith(".js")
    ]
    return str(render("app.html", parts=PARTS, styles=styles, transport=transport, policy=policy, **values))


def assets() -> dict[str, bytes]:
    folders = [files(f"cogsweeper.{package}") / "static" for package in ("pages", "app")]
    return {entry.name: entry.read_bytes() for folder in folders for entry in folder.iterdir()}
